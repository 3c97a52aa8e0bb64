//! Standard routines that no library function could be: they assign to their arguments, take a type, or jump.

use super::expressions::lone_operand;
use super::operators::{member_list, method_call};
use super::types::{CONSOLE, files};
use super::{Lowering, Pair, Result, Rule, lower};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, Bounds, Expr, ExprKind, Helper, Stmt, StmtKind, Type};
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::types::Ty;

messages! {
    new_needs_record() => "`new` is supported only for a pointer to a record, a number or a string",
        "`new` поддерживается только для указателя на запись, число или строку";
    partial_fill() => "`FillChar` is supported only on a whole variable, as in `FillChar(a, SizeOf(a), 0)`",
        "`FillChar` поддерживается только для всей переменной, например `FillChar(a, SizeOf(a), 0)`";
    changed_argument_too_deep() => "this variable is too complicated to change here; compute its index first",
        "эта переменная слишком сложна, чтобы менять её здесь; сначала вычислите её индекс";
}

fn steps(steps: Vec<Expr>, span: Span) -> Expr {
    let body = steps.into_iter().map(Stmt::expr).collect();
    Expr::new(ExprKind::Do { body, value: Box::new(Expr::new(ExprKind::Nil, span)) }, span)
}

impl Lowering<'_> {
    /// `break`, `continue` or `exit`, which are ordinary names that a program may take for itself.
    pub fn jump(&mut self, expr: &Pair) -> Result<Option<StmtKind>> {
        let Some(mut parts) = lone_operand(expr).map(Pair::into_inner) else { return Ok(None) };
        let Some(word) = parts.optional(Rule::name).map(|name| lower(&name)) else { return Ok(None) };
        let value = parts.optional(Rule::arguments).and_then(|arguments| arguments.into_inner().next());
        if !parts.is_empty() || self.scopes.find(&word).is_some() {
            return Ok(None);
        }
        let result = self.routines.last().and_then(|frame| frame.result.clone());
        Ok(Some(match (word.as_str(), value) {
            ("break", None) => StmtKind::Break(None),
            ("continue", None) => StmtKind::Continue(None),
            ("exit" | "return", None) => StmtKind::Return(result),
            ("exit", Some(value)) => {
                let value = self.argument(value)?;
                StmtKind::Return(Some(
                    self.fitted(value, &result.map(|result| self.types.of(&result)).unwrap_or_default()),
                ))
            }
            _ => return Ok(None),
        }))
    }

    /// Whether an argument is a variable of the type `text`, or `Input` or `Output` from the program's heading.
    fn is_console(&self, argument: &Pair) -> bool {
        let name = lower(argument);
        match self.scopes.find(name.trim_end()) {
            Some(_) => self.types.of(&Expr::name(name.trim_end(), argument.span())).name() == Some(CONSOLE),
            None => self.names_console && matches!(name.trim_end(), "input" | "output"),
        }
    }

    /// An argument that is assigned to.
    fn place(&mut self, argument: &Pair) -> Result<Expr> {
        let mut parts = argument.clone().into_inner();
        parts.optional(Rule::name);
        self.target(parts.required())
    }

    /// An argument that is read and then assigned to, and so is copied into the tree twice.
    fn changed_place(&mut self, argument: &Pair) -> Result<Expr> {
        // Such calls nested in one another would double the tree at each level.
        let is_repeated = |pair: &Pair| {
            pair.as_rule() == Rule::name
                && matches!(
                    lower(pair).as_str(),
                    "swap" | "setlength" | "delete" | "insert" | "fillchar" | "inc" | "dec" | "val"
                )
        };
        if argument
            .clone()
            .into_inner()
            .flatten()
            .skip(4)
            .any(|pair| is_repeated(&pair) && self.scopes.find(pair.as_str()).is_none())
        {
            return Err(Diagnostic::unsupported(changed_argument_too_deep()).at(argument.span()));
        }
        self.place(argument)
    }

    fn values(&mut self, arguments: &[Pair]) -> Result<Vec<Expr>> {
        arguments.iter().map(|argument| self.argument(argument.clone())).collect()
    }

    /// `place := function(place, arguments…)`.
    fn update(&mut self, place: &Pair, function: Helper, mut arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let place = self.changed_place(place)?;
        arguments.insert(0, place.clone());
        Ok(Expr::assign(place, None, Expr::builtin(function, arguments, span)))
    }

    /// Lowers a call of `name`, which the program does not define, if it is one of these routines.
    pub fn intrinsic(&mut self, name: &str, arguments: &[Pair], span: Span) -> Result<Option<Expr>> {
        let takes_file = matches!(name, "read" | "readln" | "write" | "writeln" | "eof" | "eoln" | "seekeof");
        let names_file = takes_file && arguments.first().is_some_and(|first| self.is_console(first));
        let arguments = &arguments[usize::from(names_file)..];
        let expr = match (name, arguments) {
            ("eof" | "eoln" | "seekeof", []) if names_file => Expr::builtin(name, Vec::new(), span),
            ("read" | "readln", _) => self.read(arguments, name == "readln", span)?,
            ("write" | "writeln", _) => self.write(arguments, name == "writeln", span)?,
            ("inc" | "dec", [place, amount @ ..]) if amount.len() < 2 => {
                let op = if name == "inc" { BinaryOp::Add } else { BinaryOp::Subtract };
                let amount = self.values(amount)?.pop().unwrap_or_else(|| Expr::int(1, span));
                let place = self.changed_place(place)?;
                match self.types.of(&place) {
                    Ty::Char => Expr::assign(place.clone(), None, self.moved(place, op, amount)),
                    _ => Expr::assign(place, Some(op), amount),
                }
            }
            ("succ" | "pred", [value]) => {
                let op = if name == "succ" { BinaryOp::Add } else { BinaryOp::Subtract };
                self.argument(value.clone()).map(|value| self.moved(value, op, Expr::int(1, span)))?
            }
            ("low" | "high" | "default", [ty]) => return Ok(self.of_type(name, ty, span)),
            ("sizeof", [what]) => return self.size_of(what, span),
            ("swap", [first, second]) => {
                let (first, second) = (self.changed_place(first)?, self.changed_place(second)?);
                let pair = |first, second| Expr::new(ExprKind::Tuple(vec![first, second]), span);
                Expr::assign(pair(first.clone(), second.clone()), None, pair(second, first))
            }
            ("include" | "exclude", [set, item]) => {
                let (set, item) = (self.place(set)?, self.argument(item.clone())?);
                method_call(set, if name == "include" { "Add" } else { "Remove" }, vec![item], span)
            }
            ("delete", [place, rest @ ..]) => {
                let rest = self.values(rest)?;
                self.update(place, Helper::Deleted, rest, span)?
            }
            ("insert", [part, place, at]) => {
                let rest = self.values(&[part.clone(), at.clone()])?;
                self.update(place, Helper::Inserted, rest, span)?
            }
            ("fillchar" | "fillbyte", [place, size, byte]) => {
                if !lower(size).starts_with("sizeof") || size.as_str().contains(['*', '+', '-']) {
                    return Err(Diagnostic::unsupported(partial_fill()).at(span));
                }
                let byte = self.argument(byte.clone())?;
                self.update(place, Helper::FillBytes, vec![byte], span)?
            }
            ("setlength", [place, sizes @ ..]) if !sizes.is_empty() => {
                let sizes = self.values(sizes)?;
                self.update(place, Helper::Resized, sizes, span)?
            }
            ("str", [value, place]) => {
                let text = self.written(value)?;
                Expr::assign(self.place(place)?, None, Expr::new(ExprKind::Format(vec![text]), span))
            }
            ("val", [text, number, code]) => {
                let (text, number) = (self.argument(text.clone())?, self.place(number)?);
                let is_real = Expr::new(
                    ExprKind::Bool(matches!(self.types.of(&number), Ty::Single | Ty::Real | Ty::Decimal)),
                    span,
                );
                let places = Expr::new(ExprKind::Tuple(vec![number, self.place(code)?]), span);
                Expr::assign(places, None, Expr::builtin(Helper::Val, vec![text, is_real], span))
            }
            ("new", [pointer]) => {
                let pointer = self.place(pointer)?;
                let target = self.types.target(&self.types.of(&pointer));
                let (ty, cell) = (self.types.spell(&target, span), Expr::name("%new", span));
                let made = match target {
                    Ty::Class(_) => ExprKind::New { ty: Box::new(ty), arguments: Vec::new(), shared: true },
                    _ if matches!(target, Ty::Text | Ty::Pointer(_)) || target.scalar().is_some() => {
                        let value = Box::new(Expr::new(ExprKind::AddressOf(Box::new(cell.clone())), span));
                        ExprKind::Do { body: vec![Stmt::declare(cell, ty, None, span)], value }
                    }
                    _ => return Err(Diagnostic::unsupported(new_needs_record()).at(span)),
                };
                Expr::assign(pointer, None, Expr::new(made, span))
            }
            ("assign" | "assignfile" | "reset" | "rewrite" | "append" | "openread" | "openwrite", [_, ..]) => {
                return Err(Diagnostic::unsupported(files()).at(span));
            }
            _ => return Ok(None),
        };
        Ok(Some(expr))
    }

    /// Only of a number, a character or a truth value. `extended` and a subrange are held as other types here.
    fn size_of(&mut self, what: &Pair, span: Span) -> Result<Option<Expr>> {
        let ty = match self.type_named(what.as_str().trim()) {
            Some(declared) => Some(declared.ty),
            None => self.argument(what.clone()).map(|value| self.types.of(&value).scalar())?,
        };
        let is_plain =
            !["extended", "..", "currency", "comp"].iter().any(|word| self.text.to_lowercase().contains(word));
        let bytes = match ty.filter(|_| is_plain) {
            Some(Type::Int { bits, .. }) => bits / 8,
            Some(Type::Bool) => 1,
            Some(Type::Char) if self.classic => 1,
            Some(Type::Single) => 4,
            Some(Type::Real) => 8,
            _ => return Ok(None),
        };
        Ok(Some(Expr::int(bytes.into(), span)))
    }

    fn of_type(&self, function: &str, ty: &Pair, span: Span) -> Option<Expr> {
        let declared = self.type_named(ty.as_str().trim())?;
        let mut expr = match (function, declared.range, declared.ty) {
            ("default", _, ty) => {
                Expr::new(ExprKind::New { ty: Box::new(ty), arguments: Vec::new(), shared: false }, span)
            }
            (_, Some(range), _) => if function == "low" { &range.0 } else { &range.1 }.clone(),
            (_, None, Type::Array { bounds, .. }) => match bounds.into_iter().next()? {
                Bounds::Between(first, _) if function == "low" => first,
                Bounds::Between(_, last) => last,
                Bounds::Length(_) => return None,
            },
            _ => return None,
        };
        expr.span = span;
        Some(expr)
    }

    fn read(&mut self, arguments: &[Pair], whole_line: bool, span: Span) -> Result<Expr> {
        let mut reads = Vec::new();
        for argument in arguments {
            let place = self.place(argument)?;
            let read = |function: &str, arguments| Expr::builtin(function, arguments, span);
            let value = match self.types.of(&place) {
                Ty::Int(_) | Ty::Big => read("ReadInteger", Vec::new()),
                Ty::Single | Ty::Real | Ty::Decimal => read("ReadReal", Vec::new()),
                Ty::Char => read("ReadChar", Vec::new()),
                Ty::Text => read(Helper::ReadToLineEnd.name(), Vec::new()),
                ty if let Some(members) = self.members_of_enum(&ty) => {
                    read(Helper::ReadMember.name(), vec![member_list(members, span)])
                }
                _ => read(Helper::ReadAny.name(), Vec::new()),
            };
            reads.push(Expr::assign(place, None, value));
        }
        if whole_line {
            reads.push(Expr::builtin(Helper::SkipLine, Vec::new(), span));
        }
        Ok(steps(reads, span))
    }

    /// An argument of `write`, ready to be joined into text.
    fn written(&mut self, argument: &Pair) -> Result<Expr> {
        let value = self.argument(argument.clone())?;
        let (span, value) = (value.span, self.shown(value));
        // Free Pascal has its own way with reals and truth values.
        let is_own = self.classic && !matches!(self.types.of(&value), Ty::Int(_) | Ty::Char | Ty::Text);
        if is_own && self.types.of(&value) == Ty::Single {
            return Ok(Expr::builtin(Helper::ClassicSingle, vec![value], span));
        }
        Ok(if is_own { Expr::builtin(Helper::ClassicText, vec![value], span) } else { value })
    }

    fn write(&mut self, arguments: &[Pair], ends_line: bool, span: Span) -> Result<Expr> {
        let mut parts: Vec<Expr> = arguments.iter().map(|argument| self.written(argument)).collect::<Result<_>>()?;
        parts.extend(ends_line.then(|| Expr::text("\n", span)));
        Ok(Expr::builtin("Write", parts, span))
    }

    /// The ordinal value that is `amount` after or before this one.
    fn moved(&self, value: Expr, op: BinaryOp, amount: Expr) -> Expr {
        let span = value.span;
        match self.types.of(&value) {
            Ty::Char => {
                Expr::builtin("Chr", vec![Expr::binary(op, Expr::builtin("Ord", vec![value], span), amount)], span)
            }
            ty if self.members_of_enum(&ty).is_some() => {
                Expr::cast(self.types.spell(&ty, span), Expr::binary(op, value, amount), span)
            }
            _ => Expr::binary(op, value, amount),
        }
    }
}
