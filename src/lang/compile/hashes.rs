//! An unsigned number past 63 bits lies on the heap. A formula such as `hash * 31 + letter` comes to the same bits in
//! signed numbers, so only its result need go there.

use super::unit::Unit;
use crate::lang::bytecode::{Overflow, Shape, ShapeId};
use crate::lang::syntax::ast::*;

/// No deeper is looked.
const DEPTH: u32 = 6;

impl Unit<'_> {
    /// A formula with a product and more, for an unsigned variable of 64 bits, with its unsigned operands taken as signed.
    pub fn in_signed_numbers(&self, formula: &Expr) -> Option<Expr> {
        let ExprKind::Binary { op, left, right } = &formula.kind else { return None };
        let is_product = |expr: &Expr| matches!(expr.kind, ExprKind::Binary { op: BinaryOp::Multiply, .. });
        let is_hash = match op {
            BinaryOp::Multiply => matches!(left.kind, ExprKind::Binary { .. }),
            _ => is_product(left) || is_product(right),
        };
        if is_hash && self.meaning.rules.overflow == Overflow::Wraps { self.signed(formula, DEPTH) } else { None }
    }

    fn signed(&self, expr: &Expr, depth: u32) -> Option<Expr> {
        use BinaryOp::*;
        let is_text = |expr| {
            self.shape_of(expr).is_some_and(|shape| matches!(self.compiler.pool.code.shape(shape), Shape::Text(_)))
        };
        match (&expr.kind, self.shape_of(expr)) {
            (_, Some(ShapeId::SIZE)) => Some(Expr::cast(Type::LONG, expr.clone(), expr.span)),
            (_, Some(ShapeId::INT | ShapeId::LONG | ShapeId::UNSIGNED | ShapeId::CHAR)) | (ExprKind::Char(_), _) => {
                Some(expr.clone())
            }
            (ExprKind::Index { object, .. }, _) if is_text(object) => Some(expr.clone()),
            (&ExprKind::Binary { op: op @ (Add | Subtract | Multiply | BitXor), ref left, ref right }, _) => {
                let side = |side| self.signed(side, depth.checked_sub(1)?).map(Box::new);
                Some(Expr::new(ExprKind::Binary { op, left: side(left)?, right: side(right)? }, expr.span))
            }
            _ => None,
        }
    }
}
