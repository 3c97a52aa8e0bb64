//! C#'s operators on a nullable number, which give null, or false, where an operand is null.

use super::assignments::after;
use super::ty::Ty;
use super::{Typer, take};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{CompareOp, Expr, ExprKind, LogicalOp, NULLABLE, NULLABLE_REAL, Stmt, Type};

impl Typer {
    /// Guards `whole`, an operation or an ordering of two operands with these types, if either may be null.
    pub fn lift(&mut self, whole: &mut Expr, types: &[Ty; 2]) -> Option<Ty> {
        let is_nullable = |ty: &Ty| matches!(ty.name(), Some(NULLABLE | NULLABLE_REAL));
        let nullable = types
            .iter()
            .filter(|ty| is_nullable(ty))
            .max_by_key(|ty| ty.name())
            .filter(|_| self.is(Dialect::CSharp))?;
        if !types.iter().all(|ty| is_nullable(ty) || *ty == Ty::Null || self.promoted(ty).is_some()) {
            return None;
        }
        let span = whole.span;
        let (operands, otherwise, result) = match &mut whole.kind {
            ExprKind::Binary { left, right, .. } => ([&mut **left, right], ExprKind::Nil, nullable.clone()),
            ExprKind::Compare { first, links } => match &mut links[..] {
                [(CompareOp::Less | CompareOp::LessEqual | CompareOp::Greater | CompareOp::GreaterEqual, second)] => {
                    ([&mut **first, second], ExprKind::Bool(false), Ty::Bool)
                }
                _ => return None,
            },
            _ => return None,
        };
        let mut body = Vec::new();
        let [first, second] = operands.map(|operand| {
            let held = self.temporary(span);
            body.push(Stmt::declare(held.clone(), Type::Opaque, Some(std::mem::replace(operand, held.clone())), span));
            Expr::compare(CompareOp::Same, held, Expr::new(ExprKind::Nil, span))
        });
        let guarded =
            Expr::conditional(Expr::logical(LogicalOp::Or, first, second), Expr::new(otherwise, span), take(whole));
        *whole = after(body, guarded, span);
        Some(result)
    }
}
