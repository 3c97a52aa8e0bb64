//! The enums of Java and C#, whose members turn into numbers and back where the types say so.

use super::assignments::after;
use super::ty::Ty;
use super::{Typer, pass_through, take};
use crate::lang::syntax::ast::{BinaryOp, CompareOp, ENUM, Expr, ExprKind, Helper, Stmt, Type};

impl Typer {
    pub fn is_enum(&self, ty: &Ty) -> bool {
        matches!(ty, Ty::Other(name) if self.enums.contains_key(name))
    }

    /// The name that an enum is found by here.
    pub fn unhidden(&self, name: &str) -> String {
        if self.variable(name).is_some() { format!("{ENUM}{name}") } else { name.to_owned() }
    }

    /// Turns a number into the member of `wanted` that has it. A word, which the lab gives for a direction, becomes its namesake.
    pub fn make_member(&self, value: &mut Expr, given: &Ty, wanted: &Ty) {
        let converts =
            matches!(given, Ty::Int(_) | Ty::Char | Ty::Text | Ty::Dynamic) || given.is_object() || self.is_enum(given);
        if let Some(name) = wanted.name().filter(|_| converts && given != wanted && self.is_enum(wanted)) {
            value.rewrite(|value, span| {
                Expr::builtin(Helper::CEnumMember, vec![value, Expr::name(self.unhidden(name), span)], span)
            });
        }
    }

    /// [`Self::make_member`] for what is compared with a member. Only a word needs that.
    pub fn make_comparable(&self, value: &mut Expr, own: &Ty, other: &Ty) {
        if *own == Ty::Text || *own == Ty::Dynamic && self.survey.uses_world {
            self.make_member(value, own, other);
        }
    }

    /// Gives the type that the value has then.
    pub fn make_number(&self, value: &mut Expr, given: &Ty) -> Ty {
        if !self.is_enum(given) {
            return given.clone();
        }
        pass_through(value, Helper::COrdinal);
        Ty::INT
    }

    /// `whole` is a `Binary`, whose operands have been read. Nothing is given unless it is arithmetic on a member.
    pub fn on_members(&mut self, whole: &mut Expr, types: &[Ty; 2]) -> Option<Ty> {
        let own = types.iter().find(|ty| self.is_enum(ty))?;
        let ExprKind::Binary { op, left, right } = &mut whole.kind else { return None };
        if *op == BinaryOp::Add && !types.iter().all(|ty| self.is_enum(ty) || matches!(ty, Ty::Int(_))) {
            return None;
        }
        let gives_member = matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor)
            || matches!(op, BinaryOp::Add | BinaryOp::Subtract) && types[0] != types[1];
        let numbers = [self.make_number(left, &types[0]), self.make_number(right, &types[1])];
        let number = self.binary(whole, numbers, [false; 2]);
        if !gives_member {
            return Some(number);
        }
        self.make_member(whole, &number, own);
        Some(own.clone())
    }

    /// `++` or `--` on a place that has been read.
    pub fn step_member(&mut self, target: Expr, ty: &Ty, by: i8, gives_old: bool) -> Expr {
        let span = target.span;
        let ((place, mut body), old) = (self.held_place(target), self.temporary(span));
        let mut next = Expr::binary(BinaryOp::Add, old.clone(), Expr::int(by.into(), span));
        self.on_members(&mut next, &[ty.clone(), Ty::INT]);
        body.push(Stmt::declare(old.clone(), Type::Opaque, Some(place.clone()), span));
        body.push(Stmt::expr(Expr::assign(place.clone(), None, next)));
        after(body, if gives_old { old } else { place }, span)
    }

    /// The test for a type that must tell a member from a string, if this is one.
    pub fn member_test(&self, value: &mut Expr, tested: &Ty) -> Option<Expr> {
        let name = match tested {
            Ty::Text if !self.enums.is_empty() => "",
            _ => tested.name().filter(|_| self.is_enum(tested))?,
        };
        let span = value.span;
        let own = Expr::builtin(Helper::EnumName, vec![take(value)], span);
        Some(Expr::compare(CompareOp::Equal, own, Expr::text(name, span)))
    }
}
