//! Arithmetic of Java and C# on a number whose type was not found, such as a field of a generic class. It may be an `int`, so a
//! result that would overflow one is refused.

use super::ty::Ty;
use super::{Typer, take};
use crate::lang::syntax::ast::*;

const CHECKED: [(BinaryOp, char); 3] = [(BinaryOp::Add, '+'), (BinaryOp::Subtract, '-'), (BinaryOp::Multiply, '*')];

impl Typer {
    /// Whether an operation on operands of these types, which have no common one, may be on `int`s.
    pub fn hides_width(&self, op: BinaryOp, operands: [&Expr; 2], types: &[Ty; 2]) -> bool {
        let may_be_int = |(operand, ty): (&Expr, &Ty)| {
            self.promoted(ty) == Some(Ty::INT) || ty.is_vague() && !ty.is_object() && !self.is_untyped(operand)
        };
        CHECKED.iter().any(|&(checked, _)| checked == op)
            && self.is_managed()
            && !self.survey.uses_world
            && operands.into_iter().zip(types).all(may_be_int)
    }

    /// `whole` is a `Binary`, whose operands have been read and have these types.
    pub fn check_width(&self, whole: &mut Expr, types: &[Ty; 2]) {
        let (span, ExprKind::Binary { op, left, right }) = (whole.span, &mut whole.kind) else { return };
        if let Some(&(_, sign)) = CHECKED.iter().find(|(checked, _)| checked == op)
            && self.hides_width(*op, [left, right], types)
        {
            let sign = Expr::new(ExprKind::Char(sign), span);
            *whole = Expr::builtin(Helper::OfUnknownWidth, vec![take(left), take(right), sign], span);
        }
    }

    /// An `auto` parameter has no type here, which shows in arithmetic on an unsigned number or a `float`.
    pub fn check_open_parameters(&self, callee: &Expr, arguments: &mut [Expr], given: &[Ty]) {
        let open = callee.as_name().and_then(|name| self.variable(name)).map_or(&[][..], |own| &own.open_parameters);
        for &at in open.iter().filter(|&&at| given.get(at).is_some_and(Ty::needs_type)) {
            arguments[at] = Expr::refusal("[](auto x) { … x - y … }(unsigned or float)", arguments[at].span);
        }
    }

    /// Whether a value whose type was not found may be an `Integer`.
    pub fn may_be_boxed(&self, value: &Expr) -> bool {
        let is_named = match &value.kind {
            ExprKind::Call { callee, .. } => super::guards::holder(callee).is_some_and(|method| {
                self.members.contains(method)
                    || ["get", "orElse", "apply"].iter().any(|start| method.starts_with(start))
            }),
            ExprKind::Spread(_) => true,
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

/// The positions of a lambda's parameters that have no type, and are operands of a difference or a product.
pub fn open_parameters(lambda: &Function) -> Vec<usize> {
    #[derive(Default)]
    struct Operands<'a>(Vec<&'a str>);
    impl<'a> Visit<'a> for Operands<'a> {
        fn expr(&mut self, expr: &'a Expr) {
            if let ExprKind::Binary { op: BinaryOp::Subtract | BinaryOp::Multiply, left, right } = &expr.kind {
                self.0.extend([left, right].into_iter().filter_map(|operand| operand.as_name()));
            }
            walk::expr(self, expr);
        }
    }
    let mut operands = Operands::default();
    operands.block(&lambda.body);
    let is_open = |own: &Parameter| {
        own.ty == Type::Inferred && own.pattern.as_name().is_some_and(|name| operands.0.contains(&name))
    };
    (0..lambda.parameters.len()).filter(|&at| is_open(&lambda.parameters[at])).collect()
}
