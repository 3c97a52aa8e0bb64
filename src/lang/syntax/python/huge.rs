//! `10**100` and a long row of nines, which pupils write for "more than anything".
//!
//! We have no long integers, but a real compares just as well. Arithmetic on one stays unsupported.

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, Block, Expr, ExprKind, VisitMut, walk_mut};

/// The powers of ten that fit a real but not 64 bits.
const EXPONENTS: std::ops::RangeInclusive<i64> = 19..=308;

messages! {
    approximated() =>
        "this number is longer than 64 bits, so it is kept as an approximate real",
        "это число длиннее 64 бит, поэтому хранится приближённо, как дробное";
    infinity_hint() =>
        "for a number greater than any other, write `float('inf')`",
        "если нужно число больше любого другого, пишите `float('inf')`";
}

/// Reads `99…9` or `100…0`, if it is too long, as a power of ten.
pub fn literal(text: &str, span: Span) -> Option<Expr> {
    let digits = text.replace('_', "");
    let (tail, repeated) = digits.strip_prefix('1').map_or((&*digits, '9'), |zeros| (zeros, '0'));
    let exponent = tail.len() as i64;
    (EXPONENTS.contains(&exponent) && tail.chars().all(|digit| digit == repeated))
        .then(|| Expr::binary(BinaryOp::Power, Expr::int(10, span), Expr::int(exponent, span)))
}

pub fn approximate(program: &mut Block, warnings: &mut Vec<Diagnostic>) {
    Approximate(warnings).block(program);
}

fn exponent(expr: &Expr) -> Option<i64> {
    let ExprKind::Binary { op: BinaryOp::Power, left, right } = &expr.kind else { return None };
    match (&left.kind, &right.kind) {
        (ExprKind::Int(10), &ExprKind::Int(exponent)) if EXPONENTS.contains(&exponent) => Some(exponent),
        _ => None,
    }
}

struct Approximate<'a>(&'a mut Vec<Diagnostic>);

impl VisitMut for Approximate<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        if let Some(real) = exponent(expr).and_then(|exponent| format!("1e{exponent}").parse().ok()) {
            expr.kind = ExprKind::Real(real);
            self.0.push(Diagnostic::warning(approximated()).at(expr.span).with_hint(infinity_hint()));
        } else if let ExprKind::Binary { left, right, .. } = &mut expr.kind {
            [left, right].into_iter().filter(|operand| exponent(operand).is_none()).for_each(|other| self.expr(other));
        } else {
            walk_mut::expr(self, expr);
        }
    }
}
