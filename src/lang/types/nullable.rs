//! C#'s operators on a nullable number, which give null, or false, where an operand is null.

use super::assignments::after;
use super::ty::Ty;
use super::{Typer, take};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{CompareOp, Expr, ExprKind, LogicalOp, NULLABLE, NULLABLE_NUMBERS, Stmt, Type};

impl Typer {
    /// What a nullable number is when it is not null.
    pub fn nullable_number(&mut self, ty: &Ty) -> Option<Ty> {
        NULLABLE_NUMBERS.iter().find(|(name, _)| ty.name() == Some(name)).map(|(_, number)| self.ty(number))
    }

    /// The type of `left ?? right`.
    pub fn coalesced(&mut self, right: &mut Expr, types: [Ty; 2]) -> Ty {
        let Some(number) = self.nullable_number(&types[0]) else { return self.shared(&types) };
        let common = self.widest(&[number, types[1].clone()]);
        self.force(right, &types[1], &common);
        common
    }

    /// Guards `whole`, an operation or an ordering of two operands with these types, if either may be null.
    pub fn lift(&mut self, whole: &mut Expr, types: &[Ty; 2]) -> Option<Ty> {
        let numbers = types.clone().map(|ty| self.nullable_number(&ty).unwrap_or(ty));
        let is_nullable = numbers != *types || types.iter().any(|ty| ty.name() == Some(NULLABLE));
        let is_number = |ty: &Ty| ty.name() == Some(NULLABLE) || *ty == Ty::Null || self.promoted(ty).is_some();
        if !is_nullable || !self.is(Dialect::CSharp) || !numbers.iter().all(is_number) {
            return None;
        }
        let span = whole.span;
        let (operands, otherwise) = match &mut whole.kind {
            ExprKind::Binary { left, right, .. } => ([&mut **left, right], ExprKind::Nil),
            ExprKind::Compare { first, links } => match &mut links[..] {
                [(CompareOp::Less | CompareOp::LessEqual | CompareOp::Greater | CompareOp::GreaterEqual, second)] => {
                    ([&mut **first, second], ExprKind::Bool(false))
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
        let result = match whole.kind {
            ExprKind::Binary { .. } => {
                let known = numbers.iter().all(|number| number.scalar().is_some());
                let number = known.then(|| self.binary(whole, numbers, [false; 2]).scalar()).flatten();
                let name = NULLABLE_NUMBERS.iter().find(|(_, own)| Some(own) == number.as_ref());
                Ty::Other(name.map_or(NULLABLE, |(name, _)| name).into())
            }
            _ => Ty::Bool,
        };
        let guarded =
            Expr::conditional(Expr::logical(LogicalOp::Or, first, second), Expr::new(otherwise, span), take(whole));
        *whole = after(body, guarded, span);
        Some(result)
    }
}
