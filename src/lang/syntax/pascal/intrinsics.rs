//! Standard routines that no library function could be: they assign to their arguments, take a type, or jump.

use super::expressions::lone_operand;
use super::operators::{member_list, method_call, shown};
use super::scope::{Declared, KnownType, Typed};
use super::types::{array_of, files};
use super::{Lowering, Pair, Result, Rule, lower};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, Bounds, Expr, ExprKind, Helper, Stmt, StmtKind, Storage, Type};
use crate::lang::syntax::pairs::{PairExt, PairsExt};

messages! {
    new_needs_record() => "`new` is supported only for a pointer to a record",
        "`new` поддерживается только для указателя на запись";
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
            ("exit" | "return", None) => StmtKind::Return(result.map(|result| result.expr)),
            ("exit", Some(value)) => {
                let value = self.argument(value)?.expr;
                StmtKind::Return(Some(self.fitted(value, &result.map(|result| result.shape).unwrap_or_default())))
            }
            _ => return Ok(None),
        }))
    }

    /// An argument that is assigned to.
    fn place(&mut self, argument: &Pair) -> Result<Typed> {
        let mut parts = argument.clone().into_inner();
        parts.optional(Rule::name);
        self.target(parts.required())
    }

    /// An argument that is read and then assigned to, and so is copied into the tree twice.
    fn changed_place(&mut self, argument: &Pair) -> Result<Typed> {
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
        arguments.iter().map(|argument| Ok(self.argument(argument.clone())?.expr)).collect()
    }

    /// `place := function(place, arguments…)`.
    fn update(&mut self, place: &Pair, function: Helper, mut arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let place = self.changed_place(place)?.expr;
        arguments.insert(0, place.clone());
        Ok(Expr::assign(place, None, Expr::builtin(function, arguments, span)))
    }

    /// Lowers a call of `name`, which the program does not define, if it is one of these routines.
    pub fn intrinsic(&mut self, name: &str, arguments: &[Pair], span: Span) -> Result<Option<Typed>> {
        let expr = match (name, arguments) {
            ("read" | "readln", _) => self.read(arguments, name == "readln", span)?,
            ("write" | "writeln", _) => self.write(arguments, name == "writeln", span)?,
            ("inc" | "dec", [place, amount @ ..]) if amount.len() < 2 => {
                let op = if name == "inc" { BinaryOp::Add } else { BinaryOp::Subtract };
                let amount = self.values(amount)?.pop().unwrap_or_else(|| Expr::int(1, span));
                let place = self.changed_place(place)?;
                match place.shape {
                    KnownType::Char => Expr::assign(place.expr.clone(), None, moved(place, op, amount).expr),
                    _ => Expr::assign(place.expr, Some(op), amount),
                }
            }
            ("succ" | "pred", [value]) => {
                let op = if name == "succ" { BinaryOp::Add } else { BinaryOp::Subtract };
                return Ok(Some(moved(self.argument(value.clone())?, op, Expr::int(1, span))));
            }
            ("low" | "high" | "default", [ty]) => return Ok(self.of_type(name, ty, span)),
            ("swap", [first, second]) => {
                let (first, second) = (self.changed_place(first)?.expr, self.changed_place(second)?.expr);
                let pair = |first, second| Expr::new(ExprKind::Tuple(vec![first, second]), span);
                Expr::assign(pair(first.clone(), second.clone()), None, pair(second, first))
            }
            ("include" | "exclude", [set, item]) => {
                let (set, item) = (self.place(set)?.expr, self.argument(item.clone())?.expr);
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
                let byte = self.argument(byte.clone())?.expr;
                self.update(place, Helper::FillBytes, vec![byte], span)?
            }
            ("setlength", [place, sizes @ ..]) if !sizes.is_empty() => self.set_length(place, sizes, span)?,
            ("str", [value, place]) => {
                let text = self.written(value)?;
                Expr::assign(self.place(place)?.expr, None, Expr::new(ExprKind::Format(vec![text]), span))
            }
            ("val", [text, number, code]) => {
                let (text, number) = (self.argument(text.clone())?.expr, self.place(number)?);
                let is_real = Expr::new(ExprKind::Bool(matches!(number.shape, KnownType::Real)), span);
                let places = Expr::new(ExprKind::Tuple(vec![number.expr, self.place(code)?.expr]), span);
                Expr::assign(places, None, Expr::builtin(Helper::Val, vec![text, is_real], span))
            }
            ("new", [pointer]) => {
                let pointer = self.place(pointer)?;
                let target = if let KnownType::Pointer(name) = &pointer.shape { self.type_named(name) } else { None };
                let Some(Declared { ty, shape: KnownType::Class(_), .. }) = target else {
                    return Err(Diagnostic::unsupported(new_needs_record()).at(span));
                };
                let record = ExprKind::New { ty: Box::new(ty), arguments: Vec::new(), shared: true };
                Expr::assign(pointer.expr, None, Expr::new(record, span))
            }
            ("assign" | "assignfile" | "reset" | "rewrite" | "openread" | "openwrite", [_, ..]) => {
                return Err(Diagnostic::unsupported(files()).at(span));
            }
            _ => return Ok(None),
        };
        Ok(Some(Typed::unknown(expr)))
    }

    fn of_type(&self, function: &str, ty: &Pair, span: Span) -> Option<Typed> {
        let declared = self.type_named(ty.as_str().trim())?;
        let (mut expr, shape) = match (function, declared.range, declared.ty) {
            ("default", _, ty) => (
                Expr::new(ExprKind::New { ty: Box::new(ty), arguments: Vec::new(), shared: false }, span),
                declared.shape,
            ),
            (_, Some(range), _) => (if function == "low" { &range.0 } else { &range.1 }.clone(), declared.shape),
            (_, None, Type::Array { bounds, .. }) => match bounds.into_iter().next()? {
                Bounds::Between(first, last) => (if function == "low" { first } else { last }, KnownType::Int),
                Bounds::Length(_) => return None,
            },
            _ => return None,
        };
        expr.span = span;
        Some(Typed::new(expr, shape))
    }

    fn read(&mut self, arguments: &[Pair], whole_line: bool, span: Span) -> Result<Expr> {
        let mut reads = Vec::new();
        for argument in arguments {
            let Typed { expr: place, shape } = self.place(argument)?;
            let read = |function: &str, arguments| Expr::builtin(function, arguments, span);
            let value = match shape {
                KnownType::Int => read("ReadInteger", Vec::new()),
                KnownType::Real => read("ReadReal", Vec::new()),
                KnownType::Char => read("ReadChar", Vec::new()),
                KnownType::Text => read(Helper::ReadToLineEnd.name(), Vec::new()),
                KnownType::Enum(members) => read(Helper::ReadMember.name(), vec![member_list(&members, span)]),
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
        let span = value.expr.span;
        Ok(match value.shape {
            KnownType::Bool | KnownType::Real | KnownType::Unknown if self.classic => {
                Expr::builtin(Helper::ClassicText, vec![value.expr], span)
            }
            _ => shown(value),
        })
    }

    fn write(&mut self, arguments: &[Pair], ends_line: bool, span: Span) -> Result<Expr> {
        let mut parts: Vec<Expr> = arguments.iter().map(|argument| self.written(argument)).collect::<Result<_>>()?;
        parts.extend(ends_line.then(|| Expr::text("\n", span)));
        Ok(Expr::builtin("Write", parts, span))
    }

    /// Makes an array of the new size, and moves the old items into it.
    fn set_length(&mut self, place: &Pair, sizes: &[Pair], span: Span) -> Result<Expr> {
        let (place, mut sizes) = (self.changed_place(place)?, self.values(sizes)?);
        let mut item = Declared::new(Type::INT, place.shape.clone());
        for _ in &sizes {
            item = match &item.shape {
                KnownType::Items(inner) => Declared::clone(inner),
                _ => Declared::new(Type::Inferred, KnownType::Unknown),
            };
        }
        if matches!(item.ty, Type::Inferred) {
            item.ty = match item.shape {
                KnownType::Bool => Type::Bool,
                KnownType::Text => Type::Text(Storage::Value),
                _ => Type::INT,
            };
        }
        let fresh = match (&place.shape, self.classic) {
            (KnownType::Text, _) => sizes.remove(0),
            _ => {
                let ty = array_of(item, sizes.into_iter().map(Bounds::Length).collect(), Storage::Shared).ty;
                Expr::new(ExprKind::New { ty: Box::new(ty), arguments: Vec::new(), shared: false }, span)
            }
        };
        Ok(Expr::assign(place.expr.clone(), None, Expr::builtin(Helper::Resized, vec![place.expr, fresh], span)))
    }
}

/// The ordinal value that is `amount` after or before this one.
fn moved(value: Typed, op: BinaryOp, amount: Expr) -> Typed {
    let span = value.expr.span;
    let expr = match value.shape {
        KnownType::Char => {
            Expr::builtin("Chr", vec![Expr::binary(op, Expr::builtin("Ord", vec![value.expr], span), amount)], span)
        }
        _ => Expr::binary(op, value.expr, amount),
    };
    Typed::new(expr, value.shape)
}
