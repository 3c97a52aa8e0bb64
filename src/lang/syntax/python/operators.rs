//! Precedence. Operators wait on a stack of our own, so a long chain needs no recursion.

use super::{Pair, Pairs, Result, Rule, expr};
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, CompareOp, Expr, ExprKind, Helper, LogicalOp, UnaryOp};
use crate::lang::syntax::limits::check_chain;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Not,
    Compare,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
}

/// An operator that has all but its last operand.
enum Waiting {
    Prefix(UnaryOp, Span),
    Binary(Expr, BinaryOp),
    Logical(Expr, LogicalOp),
    Compare(Expr, Vec<(CompareOp, Expr)>, CompareOp),
}

impl Waiting {
    fn finish(self, last: Expr) -> Expr {
        match self {
            Self::Prefix(op, start) => {
                let span = start.to(last.span);
                Expr::unary(op, last, span)
            }
            Self::Binary(left, op) => binary(op, left, last),
            Self::Logical(left, op) => Expr::logical(op, left, last),
            Self::Compare(first, mut links, op) => {
                let span = first.span.to(last.span);
                links.push((op, if matches!(op, CompareOp::In | CompareOp::NotIn) { searched(last) } else { last }));
                Expr::new(ExprKind::Compare { first: Box::new(first), links }, span)
            }
        }
    }
}

fn binary(op: BinaryOp, left: Expr, right: Expr) -> Expr {
    let is_formatting =
        matches!(left.kind, ExprKind::Text(_) | ExprKind::Format(_)) || matches!(right.kind, ExprKind::Tuple(_));
    match op {
        BinaryOp::Modulo if is_formatting => {
            let span = left.span.to(right.span);
            Expr::builtin(Helper::Percent, vec![left, right], span)
        }
        // A view is only searched for the items of a small set.
        BinaryOp::BitAnd if let Some(mapping) = receiver(&left, "keys") => {
            let view = Expr::builtin(Helper::View, vec![mapping.clone(), Expr::text("keys", left.span)], left.span);
            Expr::binary(op, view, view_as_set(right))
        }
        BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor | BinaryOp::Subtract => {
            Expr::binary(op, view_as_set(left), view_as_set(right))
        }
        _ => Expr::binary(op, left, right),
    }
}

/// The `d` of `d.method()`.
fn receiver<'a>(call: &'a Expr, method: &str) -> Option<&'a Expr> {
    let ExprKind::Call { callee, arguments } = &call.kind else { return None };
    let ExprKind::Member { object, name } = &callee.kind else { return None };
    (arguments.is_empty() && name.text == method).then_some(object)
}

/// A dictionary's keys are a list here, but Python's also act as a set.
fn view_as_set(operand: Expr) -> Expr {
    let span = operand.span;
    let is_view = receiver(&operand, "keys").or(receiver(&operand, "items")).is_some();
    if is_view { Expr::builtin("set", vec![operand], span) } else { operand }
}

/// An iterator that is kept in a variable is used up.
pub fn kept(value: Expr) -> Expr {
    if matches!(&value.kind, ExprKind::Call { callee, .. } if callee.as_name() == Some("reversed")) {
        let span = value.span;
        return Expr::builtin(Helper::OneWay, vec![value], span);
    }
    value
}

/// `key in d.keys()` and `pair in d.items()` take constant time in Python.
fn searched(container: Expr) -> Expr {
    if let Some(mapping) = receiver(&container, "items") {
        return Expr::builtin(Helper::View, vec![mapping.clone(), Expr::text("items", container.span)], container.span);
    }
    match receiver(&container, "keys").filter(|mapping| mapping.as_name().is_some()) {
        Some(mapping) => Expr::builtin(Helper::Keys, vec![mapping.clone()], container.span),
        None => container,
    }
}

enum Infix {
    Binary(BinaryOp),
    Logical(LogicalOp),
    Compare(CompareOp),
}

fn infix(text: &str) -> (Level, Infix) {
    let compare = |op| (Level::Compare, Infix::Compare(op));
    match text {
        "or" => (Level::Or, Infix::Logical(LogicalOp::Or)),
        "and" => (Level::And, Infix::Logical(LogicalOp::And)),
        "==" => compare(CompareOp::Equal),
        "!=" => compare(CompareOp::NotEqual),
        "<" => compare(CompareOp::Less),
        "<=" => compare(CompareOp::LessEqual),
        ">" => compare(CompareOp::Greater),
        ">=" => compare(CompareOp::GreaterEqual),
        "in" => compare(CompareOp::In),
        "is" => compare(CompareOp::Same),
        _ if text.starts_with("is") => compare(CompareOp::NotSame),
        _ if text.starts_with("not") => compare(CompareOp::NotIn),
        _ => {
            let (level, op) = arithmetic(text);
            (level, Infix::Binary(op))
        }
    }
}

fn arithmetic(text: &str) -> (Level, BinaryOp) {
    match text {
        "|" => (Level::BitOr, BinaryOp::BitOr),
        "^" => (Level::BitXor, BinaryOp::BitXor),
        "&" => (Level::BitAnd, BinaryOp::BitAnd),
        "<<" => (Level::Shift, BinaryOp::ShiftLeft),
        ">>" => (Level::Shift, BinaryOp::ShiftRight),
        "+" => (Level::Sum, BinaryOp::Add),
        "-" => (Level::Sum, BinaryOp::Subtract),
        "*" => (Level::Product, BinaryOp::Multiply),
        "/" => (Level::Product, BinaryOp::Divide),
        "//" => (Level::Product, BinaryOp::DivideFloor),
        "%" => (Level::Product, BinaryOp::Modulo),
        _ => (Level::Power, BinaryOp::Power),
    }
}

/// The operator of `+=` and its kin.
pub fn update(text: &str) -> BinaryOp {
    arithmetic(text.trim_end_matches('=')).1
}

pub fn chain(pair: Pair) -> Result<Expr> {
    check_chain(&pair)?;
    let mut parts = pair.into_inner();
    let mut waiting = Vec::new();
    let mut last = term(&mut parts, &mut waiting)?;
    while let Some(operator) = parts.next() {
        let (level, operator) = infix(operator.as_str());
        let groups_left = !matches!(level, Level::Power | Level::Compare);
        while let Some((_, earlier)) = waiting.pop_if(|(above, _)| *above > level || *above == level && groups_left) {
            last = earlier.finish(last);
        }
        let next = match operator {
            Infix::Binary(op) => Waiting::Binary(last, op),
            Infix::Logical(op) => Waiting::Logical(last, op),
            Infix::Compare(op) => match waiting.pop_if(|(above, _)| *above == Level::Compare) {
                Some((_, Waiting::Compare(first, mut links, earlier))) => {
                    links.push((earlier, last));
                    Waiting::Compare(first, links, op)
                }
                _ => Waiting::Compare(last, Vec::new(), op),
            },
        };
        waiting.push((level, next));
        last = term(&mut parts, &mut waiting)?;
    }
    Ok(waiting.into_iter().rfold(last, |last, (_, earlier)| earlier.finish(last)))
}

fn term(parts: &mut Pairs, waiting: &mut Vec<(Level, Waiting)>) -> Result<Expr> {
    while let Some(prefix) = parts.optional(Rule::prefix) {
        let (level, op) = match prefix.as_str() {
            "-" => (Level::Sign, UnaryOp::Negate),
            "+" => (Level::Sign, UnaryOp::Plus),
            "~" => (Level::Sign, UnaryOp::BitNot),
            _ => (Level::Not, UnaryOp::Not),
        };
        waiting.push((level, Waiting::Prefix(op, prefix.span())));
    }
    expr::primary(parts)
}
