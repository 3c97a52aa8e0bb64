//! `match`, as a ladder of tests that bind names on the way.

use super::expr::expression;
use super::{Pair, Result, Rule, stmt, temporary, unsupported};
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, Block, CompareOp, Entry, Expr, ExprKind, Helper, LogicalOp, Stmt, StmtKind};
use crate::lang::syntax::pairs::{PairExt, PairsExt};

messages! {
    this_pattern() => "this kind of pattern in `case`", "такой образец в `case`";
}

pub fn match_statement(pair: Pair, out: &mut Block) -> Result<()> {
    let span = pair.span();
    let mut parts = pair.into_inner();
    let subject = temporary("subject", parts.required().span());
    out.push(Stmt::expr(Expr::assign(subject.clone(), None, expression(parts.required())?)));
    let branches = parts.map(|case| branch(case, &subject)).collect::<Result<_>>()?;
    out.push(Stmt::new(StmtKind::If { branches, otherwise: Vec::new() }, span));
    Ok(())
}

fn branch(case: Pair, subject: &Expr) -> Result<(Expr, Block)> {
    let mut parts = case.into_inner();
    parts.required();
    let mut condition = test(expression(parts.required())?, subject)?;
    if parts.optional(Rule::kw_as).is_some() {
        condition = both(condition, test(expression(parts.required())?, subject)?);
    }
    if parts.optional(Rule::kw_if).is_some() {
        condition = both(condition, expression(parts.required())?);
    }
    Ok((condition, stmt::block(parts.required().into_inner())?))
}

fn both(left: Expr, right: Expr) -> Expr {
    Expr::logical(LogicalOp::And, left, right)
}

/// Binds a value, and is true whatever the value is.
fn capture(name: Expr, value: Expr) -> Expr {
    let always = Expr::new(ExprKind::Bool(true), name.span);
    Expr::logical(LogicalOp::Or, Expr::assign(name, None, value), always)
}

fn test(pattern: Expr, subject: &Expr) -> Result<Expr> {
    let span = pattern.span;
    let mut subject = subject.clone();
    subject.span = span;
    Ok(match pattern.kind {
        ExprKind::Name(_) if pattern.as_name() == Some("_") => Expr::new(ExprKind::Bool(true), span),
        ExprKind::Name(_) => capture(pattern, subject),
        ExprKind::Nil | ExprKind::Bool(_) => Expr::compare(CompareOp::Same, subject, pattern),
        ExprKind::Int(_) | ExprKind::Real(_) | ExprKind::Text(_) | ExprKind::Unary { .. } | ExprKind::Member { .. } => {
            Expr::compare(CompareOp::Equal, subject, pattern)
        }
        ExprKind::Binary { op: BinaryOp::BitOr, left, right } => {
            Expr::logical(LogicalOp::Or, test(*left, &subject)?, test(*right, &subject)?)
        }
        ExprKind::Tuple(items) | ExprKind::List(items) => sequence(items, subject, span)?,
        ExprKind::Dict(entries) => {
            let mut condition = instance_of(&subject, vec![builtin_type("dict", span)]);
            for entry in entries {
                let Entry::Pair(key, value) = entry else { return Err(unsupported(this_pattern(), span)) };
                let present = Expr::compare(CompareOp::In, key.clone(), subject.clone());
                condition = both(both(condition, present), part(value, Expr::index(subject.clone(), key, span))?);
            }
            condition
        }
        // A built-in type's one pattern is for the whole value.
        ExprKind::Call { callee, mut arguments }
            if matches!(
                callee.as_name(),
                Some("int" | "float" | "str" | "bool" | "list" | "tuple" | "dict" | "set")
            ) && arguments.len() == 1 =>
        {
            both(instance_of(&subject, vec![*callee]), test(arguments.remove(0), &subject)?)
        }
        ExprKind::Call { callee, arguments } => {
            let mut condition = instance_of(&subject, vec![*callee]);
            for (at, argument) in (0..).zip(arguments) {
                let matched = match argument.kind {
                    ExprKind::Keyword { name, value } => part(*value, Expr::member(subject.clone(), name))?,
                    _ => part(
                        argument,
                        Expr::builtin(Helper::MatchedField, vec![subject.clone(), Expr::int(at, span)], span),
                    )?,
                };
                condition = both(condition, matched);
            }
            condition
        }
        _ => return Err(unsupported(this_pattern(), span)),
    })
}

/// Tests a part of the subject, which is worked out once.
fn part(pattern: Expr, value: Expr) -> Result<Expr> {
    let held = temporary("part", pattern.span);
    Ok(both(capture(held.clone(), value), test(pattern, &held)?))
}

fn builtin_type(name: &str, span: Span) -> Expr {
    Expr::new(ExprKind::Builtin(name.to_owned()), span)
}

fn instance_of(subject: &Expr, types: Vec<Expr>) -> Expr {
    Expr::builtin("isinstance", vec![subject.clone(), Expr::new(ExprKind::Tuple(types), subject.span)], subject.span)
}

fn sequence(items: Vec<Expr>, subject: Expr, span: Span) -> Result<Expr> {
    let count = items.len() as i64;
    let star = items.iter().position(|item| matches!(item.kind, ExprKind::Spread(_))).map(|at| at as i64);
    let length = Expr::builtin("len", vec![subject.clone()], span);
    let fits = match star {
        Some(_) => Expr::compare(CompareOp::GreaterEqual, length, Expr::int(count - 1, span)),
        None => Expr::compare(CompareOp::Equal, length, Expr::int(count, span)),
    };
    let types = vec![builtin_type("list", span), builtin_type("tuple", span)];
    let mut condition = both(instance_of(&subject, types), fits);
    for (at, item) in (0..).zip(items) {
        let matched = match item.kind {
            ExprKind::Spread(rest) => {
                let bound = |index| Some(Box::new(Expr::int(index, span)));
                let to = if at + 1 == count { None } else { bound(at + 1 - count) };
                let slice = Expr::new(ExprKind::Slice { from: bound(at), to, step: None }, span);
                part(*rest, Expr::builtin("list", vec![Expr::index(subject.clone(), slice, span)], span))?
            }
            _ => {
                let index = if star.is_some_and(|star| at > star) { at - count } else { at };
                part(item, Expr::index(subject.clone(), Expr::int(index, span), span))?
            }
        };
        condition = both(condition, matched);
    }
    Ok(condition)
}
