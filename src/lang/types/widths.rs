//! Arithmetic of Java and C# on a number whose type was not found, such as a field of a generic class. It may be an `int`, so a
//! result that would overflow one is refused.

use super::ty::Ty;
use super::{Typer, take};
use crate::lang::syntax::ast::*;

const CHECKED: [(BinaryOp, char); 3] = [(BinaryOp::Add, '+'), (BinaryOp::Subtract, '-'), (BinaryOp::Multiply, '*')];

impl Typer {
    /// `whole` is a `Binary`, whose operands have been read and have these types.
    pub fn check_width(&self, whole: &mut Expr, types: &[Ty; 2]) {
        let (span, ExprKind::Binary { op, left, right }) = (whole.span, &mut whole.kind) else { return };
        let may_be_int = |operand: &Expr, ty: &Ty| {
            self.promoted(ty) == Some(Ty::INT) || ty.is_vague() && !ty.is_object() && !self.is_untyped(operand)
        };
        if let Some(&(_, sign)) = CHECKED.iter().find(|(checked, _)| checked == op)
            && self.is_managed()
            && !self.survey.uses_world
            && may_be_int(left, &types[0])
            && may_be_int(right, &types[1])
        {
            let sign = Expr::new(ExprKind::Char(sign), span);
            *whole = Expr::builtin(Helper::OfUnknownWidth, vec![take(left), take(right), sign], span);
        }
    }

    /// Whether a value whose type was not found may be an `Integer`.
    pub fn may_be_boxed(&self, value: &Expr) -> bool {
        let is_named = match &value.kind {
            ExprKind::Call { callee, .. } => !matches!(callee.kind, ExprKind::Builtin(_)),
            kind => matches!(kind, ExprKind::Name(_) | ExprKind::Member { .. } | ExprKind::Index { .. }),
        };
        is_named && !self.is_untyped(value) && !self.survey.uses_world
    }

    /// Whether a value has no type in the real language either, so that no compiler would take it.
    fn is_untyped(&self, value: &Expr) -> bool {
        match &value.kind {
            ExprKind::Name(name) => self.variable(name).is_none_or(|variable| variable.is_untyped),
            ExprKind::Index { object: inner, .. } | ExprKind::Unary { operand: inner, .. } => self.is_untyped(inner),
            ExprKind::Binary { left, right, .. } => self.is_untyped(left) || self.is_untyped(right),
            _ => false,
        }
    }
}

/// Takes those checks out of a value that is stored in an `int`, which wraps it in any case.
pub fn stop_checking(value: &mut Expr) {
    if let ExprKind::Call { callee, arguments } = &mut value.kind
        && callee.is_helper(Helper::OfUnknownWidth)
        && let [left, right, sign] = &mut arguments[..]
        && let Some(&(op, _)) = CHECKED.iter().find(|&&(_, own)| sign.kind == ExprKind::Char(own))
    {
        stop_checking(left);
        stop_checking(right);
        *value = Expr::binary(op, take(left), take(right));
    }
}
