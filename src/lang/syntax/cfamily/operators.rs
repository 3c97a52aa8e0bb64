//! Binary operators and their precedence.

use std::iter::Peekable;

use super::creation::builtin_call;
use super::scope::Builder;
use super::{Built, Pair, Pairs, Rule, messages, nil, sequence, unsupported, word};
use crate::lang::syntax::ast::{
    BinaryOp, CompareOp, Expr, ExprKind, Helper, LogicalOp, Name, Stmt, StmtKind, Type, UnaryOp, Visit, walk,
};
use crate::lang::syntax::limits;
use crate::lang::syntax::pairs::PairExt;
use crate::lang::types::Ty;

/// Assignment and `?:`, which both group to the right.
const LOOSEST: u8 = 0;

fn level(operator: &Pair) -> u8 {
    match (operator.as_rule(), word(operator)) {
        (Rule::switch_arms | Rule::with_changes, _) => 13,
        (Rule::type_test | Rule::conversion, _) | (_, "<" | "<=" | ">" | ">=") => 8,
        (_, "*" | "/" | "%") => 12,
        (_, "+" | "-") => 11,
        (_, "<<" | ">>" | ">>>") => 10,
        (_, "<=>") => 9,
        (_, "==" | "!=") => 7,
        (_, "&") => 6,
        (_, "^") => 5,
        (_, "|") => 4,
        (_, "&&" | "and") => 3,
        (_, "||" | "or") => 2,
        (_, "??") => 1,
        _ => LOOSEST,
    }
}

pub fn arithmetic(sign: &str) -> Option<BinaryOp> {
    Some(match sign {
        "+" => BinaryOp::Add,
        "-" => BinaryOp::Subtract,
        "*" => BinaryOp::Multiply,
        "/" => BinaryOp::DivideTruncate,
        "%" => BinaryOp::Remainder,
        "&" => BinaryOp::BitAnd,
        "|" => BinaryOp::BitOr,
        "^" => BinaryOp::BitXor,
        "<<" => BinaryOp::ShiftLeft,
        ">>" => BinaryOp::ShiftRight,
        ">>>" => BinaryOp::ShiftRightUnsigned,
        _ => return None,
    })
}

pub fn comparison(sign: &str) -> Option<CompareOp> {
    Some(match sign {
        "==" => CompareOp::Equal,
        "!=" => CompareOp::NotEqual,
        "<" => CompareOp::Less,
        "<=" => CompareOp::LessEqual,
        ">" => CompareOp::Greater,
        ">=" => CompareOp::GreaterEqual,
        _ => return None,
    })
}

impl Builder<'_> {
    /// Operands with commas between them.
    pub fn expression(&mut self, pair: Pair) -> Built<Expr> {
        let parts = pair.into_inner().map(|part| self.chain(part)).collect::<Built<Vec<_>>>()?;
        Ok(comma(parts))
    }

    pub fn chain(&mut self, pair: Pair) -> Built<Expr> {
        limits::check_chain(&pair)?;
        self.climb(&mut pair.into_inner().peekable(), LOOSEST)
    }

    fn climb(&mut self, parts: &mut Peekable<Pairs>, lowest: u8) -> Built<Expr> {
        let mut left = self.term(parts.next().expect("an operand follows every operator"))?;
        while let Some(operator) = parts.next_if(|operator| level(operator) >= lowest) {
            let (level, span) = (level(&operator), left.span.to(operator.span()));
            left = match operator.as_rule() {
                Rule::type_test => self.type_test(left, operator.first())?,
                Rule::conversion if self.survey.interfaces.contains(word(&operator.clone().first())) => {
                    let (interface, mut body) = (operator.first(), Vec::new());
                    let held = self.hold(left, &mut body);
                    let fits = self.implements(&held, word(&interface), &interface).unwrap_or(nil(span));
                    sequence(body, Expr::conditional(fits, held, nil(span)), span)
                }
                Rule::conversion => {
                    let ty = self.ty(operator.first())?;
                    self.cast_or_null(ty, left, span)
                }
                Rule::switch_arms => self.switch_arms(left, operator)?,
                Rule::with_changes => self.initialised(
                    Expr::builtin(Helper::CClone, vec![left], span),
                    &Type::Inferred,
                    operator.first(),
                )?,
                Rule::choice => {
                    let then = self.expression(operator.first())?;
                    Expr::conditional(self.tested(left), then, self.climb(parts, LOOSEST)?)
                }
                _ if level == LOOSEST => {
                    let value = self.climb(parts, LOOSEST)?;
                    self.assignment(left, word(&operator).trim_end_matches('='), value)?
                }
                _ => {
                    let right = self.climb(parts, level + 1)?;
                    self.binary(left, word(&operator), right)?
                }
            };
        }
        Ok(left)
    }

    fn term(&mut self, pair: Pair) -> Built<Expr> {
        let span = pair.span();
        match pair.as_rule() {
            Rule::arrow_lambda => self.arrow_lambda(pair),
            Rule::query => self.query(pair),
            Rule::thrown => {
                let thrown = StmtKind::Throw(Some(self.operand(pair.first())?));
                Ok(sequence(vec![Stmt::new(thrown, span)], nil(span), span))
            }
            _ => self.operand(pair),
        }
    }

    fn binary(&mut self, left: Expr, sign: &str, right: Expr) -> Built<Expr> {
        match sign {
            "&&" | "and" => return Ok(Expr::logical(LogicalOp::And, self.tested(left), self.tested(right))),
            "||" | "or" => return Ok(Expr::logical(LogicalOp::Or, self.tested(left), self.tested(right))),
            "??" => return Ok(Expr::logical(LogicalOp::Coalesce, left, right)),
            "<<" if self.is_stream(&left) => return Ok(self.insertion(left, right)),
            ">>" if self.is_stream(&left) => return self.extraction(left, right),
            "==" | "!=" => return Ok(self.equality(left, sign == "==", right)),
            _ => {}
        }
        // This is a pointer, which a number moves. So is a literal, but with a variable after it a hand-in means to join the two.
        let is_c_text = ["c_str", "data"].iter().any(|method| self.library_method(&left, method).is_some())
            || matches!(left.kind, ExprKind::Text(_)) && matches!(right.kind, ExprKind::Int(_));
        if self.is_cpp() && sign == "+" && is_c_text && matches!(self.types.of(&right), Ty::Int(_)) {
            let start = Expr::builtin(Helper::CPointer, vec![left.clone()], left.span);
            return Ok(Expr::binary(BinaryOp::Add, start, right));
        }
        let joins = sign == "+" && !matches!(right.kind, ExprKind::Int(_));
        let (left, right) = match joins {
            true => (self.c_text_beside(left, &right), self.c_text(right)),
            false if comparison(sign).is_some() => (self.enum_as_number(left), self.enum_as_number(right)),
            false => (left, right),
        };
        match (comparison(sign), arithmetic(sign)) {
            (Some(op), _) => Ok(Expr::compare(op, left, right)),
            (_, Some(op)) => Ok(Expr::binary(op, left, right)),
            _ => Err(unsupported(sign, left.span.to(right.span))),
        }
    }

    fn equality(&mut self, left: Expr, equal: bool, right: Expr) -> Expr {
        let span = left.span.to(right.span);
        // A position in a sorted container is costly to find, and `s.find(x) != s.end()` needs none.
        if let (Some((container, [key])), Some((_, []))) =
            (self.library_method(&left, "find"), self.library_method(&right, "end"))
        {
            let count = super::method_call(container.clone(), "count", vec![key.clone()], span);
            return Expr::compare(
                if equal { CompareOp::Equal } else { CompareOp::NotEqual },
                count,
                Expr::int(0, span),
            );
        }
        let is_literal = |expr: &Expr| matches!(expr.kind, ExprKind::Text(_));
        // In C# a class's own `Equals` serves its containers, and not the operator.
        let has_equals = self.is_sharp()
            && self.survey.functions.contains("Equals")
            && !self.survey.functions.contains("operator ==");
        let by_identity = self.is_java() || has_equals && (self.is_object(&left) || self.is_object(&right));
        let op = match (by_identity, equal) {
            (true, true) => CompareOp::Same,
            (true, false) => CompareOp::NotSame,
            (false, true) => CompareOp::Equal,
            (false, false) => CompareOp::NotEqual,
        };
        if self.is_java() && (is_literal(&left) || is_literal(&right)) {
            self.warn(messages::compares_places(), messages::compare_with("a.equals(b)"), span);
            // A string that the program did not read itself may well have been a literal.
            if self.survey.scans {
                let same = Expr::builtin(Helper::CIdentical, vec![left, right], span);
                return if equal { same } else { Expr::unary(UnaryOp::Not, same, span) };
            }
        }
        if is_literal(&right) && self.is_char_array(&left) {
            self.warn(messages::compares_places(), messages::compare_with("strcmp(a, b) == 0"), span);
            return Expr::compare(op, left, right);
        }
        let left = self.c_text_beside(left, &right);
        let right = self.c_text_beside(right, &left);
        // `p == make_pair(1, 2)` needs nothing, but C#'s `d == 0` on an enum does.
        match right.kind {
            ExprKind::Int(_) => Expr::compare(op, self.enum_as_number(left), right),
            _ => Expr::compare(op, left, right),
        }
    }

    /// Colours, encodings and cultures change nothing that is judged.
    fn is_console_setting(&self, target: &Expr) -> bool {
        let ExprKind::Member { object, .. } = &target.kind else { return false };
        matches!(self.library_name(object), Some("Console" | "Thread" | "CultureInfo"))
            || self.is_console_setting(object)
    }

    /// The receiver and the arguments, if `call` calls this method of the library's.
    fn library_method<'e>(&self, call: &'e Expr, method: &str) -> Option<(&'e Expr, &'e [Expr])> {
        let ExprKind::Call { callee, arguments } = &call.kind else { return None };
        let ExprKind::Member { object, name } = &callee.kind else { return None };
        (name.text == method && !self.survey.functions.contains(method)).then_some((object, arguments))
    }

    /// Whether working out `value` may store in a variable.
    fn may_change(&self, value: &Expr, variable: &str) -> bool {
        struct Finder<'f>(&'f dyn Fn(&Expr) -> bool, bool);
        impl<'a> Visit<'a> for Finder<'_> {
            fn expr(&mut self, expr: &'a Expr) {
                self.1 |= self.0(expr);
                walk::expr(self, expr);
            }
        }
        let changes = |part: &Expr| match &part.kind {
            ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } => target.as_name() == Some(variable),
            ExprKind::Call { callee, .. } => {
                self.types.is_global(variable)
                    && callee.as_name().is_some_and(|name| self.survey.functions.contains(name))
            }
            _ => false,
        };
        let mut finder = Finder(&changes, false);
        finder.expr(value);
        finder.1
    }

    /// The call that stores in a static property with code of its own, and gives the new value.
    pub fn static_store(&mut self, target: &Expr, sign: &str, value: &Expr) -> Option<Expr> {
        let ExprKind::Call { callee, arguments } = &target.kind else { return None };
        let (span, mut setter) = (target.span.to(value.span), Expr::clone(callee));
        let (ExprKind::Name(name) | ExprKind::Member { name: Name { text: name, .. }, .. }) = &mut setter.kind else {
            return None;
        };
        if !arguments.is_empty() || !self.survey.static_getters.contains(name) {
            return None;
        }
        name.insert_str(0, super::properties::STATIC_SETTER);
        let mut body = Vec::new();
        let value = self.hold(
            arithmetic(sign).map_or(value.clone(), |op| Expr::binary(op, target.clone(), value.clone())),
            &mut body,
        );
        body.push(Stmt::expr(Expr::call(setter, vec![value.clone()], span)));
        Some(sequence(body, value, span))
    }

    /// `sign` is what stands before the `=`.
    pub fn assignment(&mut self, target: Expr, sign: &str, value: Expr) -> Built<Expr> {
        let span = target.span.to(value.span);
        if self.is_console_setting(&target) {
            return Ok(nil(span));
        }
        if let Some(call) = self.static_store(&target, sign, &value) {
            return Ok(call);
        }
        // C++ works out the right side of `a += f()` before it reads the left one.
        if self.is_cpp() && !sign.is_empty() && target.as_name().is_some_and(|name| self.may_change(&value, name)) {
            let mut body = Vec::new();
            let value = self.hold(value, &mut body);
            return Ok(sequence(body, self.assignment(target, sign, value)?, span));
        }
        if sign == "??" {
            let mut body = Vec::new();
            let target = self.hold_place(target, &mut body);
            let store = Expr::assign(target.clone(), None, value);
            return Ok(sequence(body, Expr::logical(LogicalOp::Coalesce, target, store), span));
        }
        // Only the operator itself knows what to do with null.
        if self.is_sharp()
            && target.as_name().is_some()
            && self.is_nullable(&target)
            && let Some(op) = arithmetic(sign)
        {
            return Ok(Expr::assign(target.clone(), None, Expr::binary(op, target, value)));
        }
        let ty = self.types.of(&target);
        let value = match (&ty, builtin_call(&value, Helper::CUntypedNew)) {
            // Only the store knows what kind of container the place holds, so the items are added after it.
            (Ty::Items(..) | Ty::Map(..), Some([arguments, Expr { kind: ExprKind::Braces(members), .. }]))
                if arguments.kind == ExprKind::Braces(Vec::new()) =>
            {
                let made = Expr::assign(target, None, arguments.clone());
                return self.with_members(made, &self.types.spell(&ty, span), members.clone(), span);
            }
            (Ty::Items(..), _) if matches!(arithmetic(sign), Some(BinaryOp::ShiftLeft | BinaryOp::ShiftRight)) => value,
            // A `bitset` keeps its size.
            (Ty::Items(_, item), _)
                if self.is_cpp()
                    && **item == Ty::Bool
                    && matches!(value.kind, ExprKind::Int(_) | ExprKind::Name(_)) =>
            {
                Expr::builtin(Helper::CBits, vec![Expr::cast(Type::Inferred, target.clone(), span), value], span)
            }

            _ => self.fit(value, &self.types.spell(&ty, span))?,
        };
        let target = self.place(target);
        if !matches!(target.kind, ExprKind::Tuple(_)) {
            return Ok(Expr::assign(target, arithmetic(sign), value));
        }

        // `(int a, int b) = …` declares its variables first.
        let mut declared = Vec::new();
        let target = split_declarations(target, &mut declared);
        let value = match value.kind {
            ExprKind::Cast { value, .. } if matches!(value.kind, ExprKind::Tuple(_)) => *value,
            _ => value,
        };
        let store = Expr::assign(target, None, value);
        Ok(declared.into_iter().fold(store, |store, declared| Expr::logical(LogicalOp::And, whatever(declared), store)))
    }
}

fn split_declarations(target: Expr, declared: &mut Vec<Expr>) -> Expr {
    match target.kind {
        ExprKind::Tuple(items) => {
            let items = items.into_iter().map(|item| split_declarations(item, declared)).collect();
            Expr::new(ExprKind::Tuple(items), target.span)
        }
        ExprKind::Declare(ref declaration) => {
            let variable = declaration.pattern.clone();
            declared.push(target);
            variable
        }
        _ => target,
    }
}

/// The comma operator.
pub fn comma(mut parts: Vec<Expr>) -> Expr {
    let last = parts.pop().expect("an expression has an operand");
    match parts.first().map(|first| first.span.to(last.span)) {
        Some(span) => sequence(parts.into_iter().map(Stmt::expr).collect(), last, span),
        None => last,
    }
}

/// Runs `effect` and is true. Unlike `Do`, it leaves what `effect` declares in the enclosing block.
pub fn whatever(effect: Expr) -> Expr {
    let span = effect.span;
    let is_null = Expr::compare(CompareOp::Same, effect, nil(span));
    Expr::logical(LogicalOp::Or, is_null, Expr::new(ExprKind::Bool(true), span))
}
