//! Operators: the type that their operands are brought to, and where a result wraps or is rounded.

use super::ty::{Ty, Width};
use super::{Typer, pass_through, take};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{BinaryOp, CompareOp, Expr, ExprKind, Helper, Type, UnaryOp};

pub fn cast(expr: &mut Expr, ty: Type) {
    expr.rewrite(|value, span| Expr::cast(ty, value, span));
}

/// Whether the low bits of the result depend only on the low bits of the operands.
fn is_modular(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply)
}

fn is_shift(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight | BinaryOp::ShiftRightUnsigned)
}

pub fn is_operation(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Binary { op, .. } if is_modular(op))
}

/// Takes back the wrapping that [`Typer::binary`] has just given what was [`is_operation`].
pub fn unwrap_whole(expr: &mut Expr) {
    if let ExprKind::Cast { value, .. } = &mut expr.kind {
        *expr = take(value);
    }
}

fn folded(op: BinaryOp, left: &Expr, right: &Expr) -> Option<i64> {
    let (&ExprKind::Int(left), &ExprKind::Int(right)) = (&left.kind, &right.kind) else { return None };
    match op {
        BinaryOp::Add => left.checked_add(right),
        BinaryOp::Subtract => left.checked_sub(right),
        BinaryOp::Multiply => left.checked_mul(right),
        BinaryOp::ShiftLeft if (0..31).contains(&right) => left.checked_mul(1 << right),
        _ => None,
    }
}

impl Typer {
    /// The type that a number is worked on in, or nothing if it is not known to be one.
    pub fn promoted(&self, ty: &Ty) -> Option<Ty> {
        Some(match ty.unboxed() {
            Ty::Int(width) if self.widens_all && *width != Width::SIZE => Ty::LONG,
            Ty::Int(Width { bits: ..32, .. }) => Ty::INT,
            Ty::Char if !self.is_algol() => Ty::INT,
            Ty::Bool if self.is(Dialect::Cpp) => Ty::INT,
            number @ (Ty::Int(_) | Ty::Big | Ty::Single | Ty::Real | Ty::Decimal) => number.clone(),
            _ => return None,
        })
    }

    /// The type that two numbers are brought to.
    pub fn common(&self, operands: [&Expr; 2], types: &[Ty; 2]) -> Option<Ty> {
        if types.contains(&Ty::Decimal) && types.iter().any(Ty::is_vague) {
            return Some(Ty::Decimal);
        }
        let both = [self.promoted(&types[0])?, self.promoted(&types[1])?];
        // A small unsigned number is promoted to `int`, but fits the other's type as well.
        let is_small = |ty: &Ty| matches!(ty, Ty::Char | Ty::Int(Width { bits: ..32, signed: false }));
        if let Some(at) =
            (0..2).find(|&at| is_small(&types[1 - at]) && matches!(both[at], Ty::Int(Width { signed: false, .. })))
        {
            return Some(both[at].clone());
        }
        let [Ty::Int(left), Ty::Int(right)] = both else {
            return [Ty::Decimal, Ty::Real, Ty::Single, Ty::Big].into_iter().find(|ty| both.contains(ty));
        };
        let (unsigned, signed, operand) =
            if left.signed { (right, left, operands[0]) } else { (left, right, operands[1]) };
        Some(Ty::Int(match () {
            () if left.signed == right.signed => Width { bits: left.bits.max(right.bits), ..left },
            () if signed.bits > unsigned.bits => signed,
            () if self.is(Dialect::Cpp) || signed.bits <= 32 && matches!(operand.kind, ExprKind::Int(0..)) => unsigned,
            // The others find room for both.
            () if unsigned.bits < 64 => Width::LONG,
            () => return None,
        }))
    }

    /// Whether a whole number is known not to be negative.
    pub fn is_natural(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Int(0..) | ExprKind::Char(_) => true,
            ExprKind::Name(name) => self.variable(name).is_some_and(|variable| variable.is_natural),
            ExprKind::Cast { ty, value } if **ty == Type::INT => self.is_natural(value),
            ExprKind::Binary { op: BinaryOp::Add, left, right } => {
                matches!(right.kind, ExprKind::Int(0..1000)) && self.is_natural(left)
            }
            _ => false,
        }
    }

    /// Whether an operand has another value once it is of the common type.
    fn changes(&self, operand: &Expr, ty: &Ty, common: &Ty) -> bool {
        match (ty.unboxed(), common) {
            (Ty::Int(Width { signed: true, .. }), Ty::Int(Width { signed: false, .. })) => !self.is_natural(operand),
            (Ty::Int(Width { bits: 32.., .. }), Ty::Single) => !matches!(operand.kind, ExprKind::Int(0..0x100_0000)),
            _ => false,
        }
    }

    fn bring(&self, operand: &mut Expr, ty: &Ty, common: &Ty) {
        if self.changes(operand, ty, common) {
            common.scalar().into_iter().for_each(|common| cast(operand, common));
        }
    }

    /// Whether `a op= b` differs from doing the operation on the values as they are and storing the result.
    pub fn needs_spelling_out(&self, op: BinaryOp, operands: [&Expr; 2], types: &[Ty; 2]) -> bool {
        match self.common(operands, types) {
            Some(Ty::Decimal) => true,
            Some(_) if is_shift(op) => {
                op == BinaryOp::ShiftRightUnsigned
                    || !self.is(Dialect::Cpp) && self.masks_count(operands[1], Width::INT)
            }
            Some(common) => !is_modular(op) && (0..2).any(|at| self.changes(operands[at], &types[at], &common)),
            None => false,
        }
    }

    /// Only the low bits of a shift's count matter. C++ leaves a long shift undefined, so there the mask is kept only
    /// where it costs nothing.
    fn masks_count(&self, count: &Expr, width: Width) -> bool {
        let is_short = matches!(count.kind, ExprKind::Int(count) if (0..width.bits.into()).contains(&count));
        !is_short && !self.widens_all && (width == Width::INT || !self.is(Dialect::Cpp))
    }

    /// `whole` is a `Binary`, whose operands have been read and have these types. `were_operations` tells
    /// which of them were sums or products as written.
    pub fn binary(&mut self, whole: &mut Expr, types: [Ty; 2], were_operations: [bool; 2]) -> Ty {
        let span = whole.span;
        let ExprKind::Binary { op, left, right } = &mut whole.kind else { return Ty::Dynamic };
        let op = *op;
        if let Some((call, result)) = self.operator(op.sign(), &mut [left, right], &types, span) {
            *whole = call;
            return result;
        }
        if let Some(result) = self.on_members(whole, &types) {
            return result;
        }
        let ExprKind::Binary { left, right, .. } = &mut whole.kind else { return Ty::Dynamic };
        let common = match self.common([left, right], &types) {
            Some(Ty::Int(_)) if is_shift(op) => self.promoted(&types[0]),
            common => common,
        };
        match common {
            None => self.on_others(whole, types),
            Some(Ty::Decimal) => {
                let arguments = vec![Expr::text(op.sign(), span), take(left), take(right)];
                *whole = Expr::builtin(Helper::DecimalOperation, arguments, span);
                Ty::Decimal
            }
            Some(Ty::Single) if op != BinaryOp::Power => {
                self.bring(left, &types[0], &Ty::Single);
                self.bring(right, &types[1], &Ty::Single);
                cast(whole, Type::Single);
                Ty::Single
            }
            Some(_) if op == BinaryOp::Divide => Ty::Real,
            Some(Ty::Int(_)) if op == BinaryOp::Power && !self.is(Dialect::Kumir) => Ty::Dynamic,
            Some(Ty::Int(width)) => self.on_wholes(whole, &types, width, were_operations),
            Some(Ty::Single) => Ty::Real,
            Some(common) => common,
        }
    }

    fn on_wholes(&mut self, whole: &mut Expr, types: &[Ty; 2], width: Width, were_operations: [bool; 2]) -> Ty {
        let (ty, span) = (Ty::Int(width), whole.span);
        let ExprKind::Binary { op, left, right } = &mut whole.kind else { return Ty::Dynamic };
        if let Some(int) = folded(*op, left, right).filter(|&int| width.holds(int)) {
            *whole = Expr::int(int, span);
            return ty;
        }
        // The machine's own numbers wrap at 64 bits.
        let mut may_leave =
            width != Width::LONG && (is_modular(*op) || matches!(op, BinaryOp::ShiftLeft | BinaryOp::Power));
        // In Java the least `int` over -1 is itself.
        may_leave |= width == Width::INT
            && self.is(Dialect::Java)
            && *op == BinaryOp::DivideTruncate
            && !matches!(right.kind, ExprKind::Int(0..))
            && !self.is_natural(left);
        if is_shift(*op) {
            if self.masks_count(right, width) {
                let mask = Expr::int(i64::from(width.bits) - 1, right.span);
                right.rewrite(|count, _| Expr::binary(BinaryOp::BitAnd, count, mask));
            }
            // Free Pascal shifts zeros in.
            if self.widens_all && *op == BinaryOp::ShiftRight && types[0] == Ty::INT && !self.is_natural(left) {
                cast(left, Width { signed: false, ..Width::INT }.declared());
            }
            if *op == BinaryOp::ShiftRightUnsigned {
                cast(left, Width { signed: false, ..width }.declared());
                (*op, may_leave) = (BinaryOp::ShiftRight, true);
            }
        } else {
            for ((operand, own), was_operation) in [left, right].into_iter().zip(types).zip(were_operations) {
                match is_modular(*op) {
                    // Wrapping once, at the end, comes to the same. KuMir stops at the first overflow.
                    true if was_operation && *own == ty && !self.is(Dialect::Kumir) => unwrap_whole(operand),
                    true => {}
                    false => self.bring(operand, own, &ty),
                }
            }
        }
        if may_leave {
            cast(whole, width.declared());
        }
        ty
    }

    fn on_others(&mut self, whole: &mut Expr, types: [Ty; 2]) -> Ty {
        if let Some(result) = self.lift(whole, &types) {
            return result;
        }
        let ExprKind::Binary { op, left, right } = &mut whole.kind else { return Ty::Dynamic };
        let is_text = |ty: &Ty| *ty == Ty::Text || *ty == Ty::Char && self.is_algol();
        match (*op, &types[0], &types[1]) {
            (BinaryOp::Add, ..) if types.iter().any(is_text) => {
                if let (ExprKind::Text(first), ExprKind::Text(second)) = (&mut left.kind, &right.kind) {
                    // Java takes the two for one literal, which `==` can tell.
                    whole.kind = ExprKind::Text(std::mem::take(first) + second);
                } else {
                    self.show(left, &types[0]);
                    self.show(right, &types[1]);
                }
                Ty::Text
            }
            (BinaryOp::Subtract, Ty::Pointer(_) | Ty::Items(..), Ty::Pointer(_) | Ty::Items(..))
                if self.is(Dialect::Cpp) =>
            {
                Ty::LONG
            }
            (BinaryOp::Add | BinaryOp::Subtract, Ty::Pointer(item) | Ty::Items(_, item), Ty::Int(_))
                if self.is(Dialect::Cpp) =>
            {
                if types[0] == Ty::Pointer(Ty::Char.into()) {
                    pass_through(left, Helper::CPointer);
                }
                Ty::Pointer(item.clone())
            }
            (BinaryOp::Multiply, ..) if self.is(Dialect::Pascal) && types.iter().any(is_text) => Ty::Text,
            (_, Ty::Bool, Ty::Bool) if !self.is(Dialect::Cpp) => Ty::Bool,
            _ => {
                self.check_width(whole, &types);
                Ty::Dynamic
            }
        }
    }

    pub fn unary(&mut self, whole: &mut Expr) -> Ty {
        let span = whole.span;
        let ExprKind::Unary { op, operand } = &mut whole.kind else { return Ty::Dynamic };
        let (op, is_literal) = (*op, matches!(operand.kind, ExprKind::Int(_)));
        let given = self.expr(operand);
        if let Some((call, result)) = self.operator(op.sign(), &mut [operand], std::slice::from_ref(&given), span) {
            *whole = call;
            return result;
        }
        match (op, self.promoted(&given)) {
            (UnaryOp::Not, _) => Ty::Bool,
            (UnaryOp::Negate, _) if is_literal && operand.kind == ExprKind::Int(1 << 31) => Ty::INT,
            (UnaryOp::Negate, Some(Ty::Int(Width { bits: 32, signed: false }))) if !self.is(Dialect::Cpp) => Ty::LONG,
            // Free Pascal turns over only the bits that there are.
            (UnaryOp::BitNot, _)
                if self.widens_all
                    && let Ty::Int(width @ Width { signed: false, .. }) = given =>
            {
                cast(whole, width.declared());
                given
            }
            (_, Some(Ty::Int(width))) if !width.signed => {
                cast(whole, width.declared());
                Ty::Int(width)
            }
            // The least `int` is its own opposite. C++ leaves that undefined.
            (UnaryOp::Negate, Some(Ty::Int(Width::INT))) if !is_literal && self.is_managed() => {
                cast(whole, Type::INT);
                Ty::INT
            }
            (_, promoted) => promoted.unwrap_or_default(),
        }
    }

    pub fn comparison(&mut self, whole: &mut Expr) -> Ty {
        let span = whole.span;
        let ExprKind::Compare { first: left, links } = &mut whole.kind else { return Ty::Dynamic };
        let first = self.expr(left);
        let [(op, right)] = &mut links[..] else {
            links.iter_mut().for_each(|link| drop(self.expr(&mut link.1)));
            return Ty::Bool;
        };
        let (op, types) = (*op, [first, self.expr(right)]);
        if let Some(sign) = op.sign()
            && let Some((call, result)) = self.operator(sign, &mut [left, right], &types, span)
        {
            *whole = call;
            return result;
        }
        let is_equality = matches!(op, CompareOp::Same | CompareOp::NotSame | CompareOp::Equal | CompareOp::NotEqual);
        self.make_comparable(left, &types[0], &types[1]);
        self.make_comparable(right, &types[1], &types[0]);
        let compares_objects = types.iter().any(Ty::is_object) && !types.contains(&Ty::Null) && !self.survey.uses_world;
        let is_written = self.is(Dialect::CSharp) == matches!(op, CompareOp::Equal | CompareOp::NotEqual);
        let identity = match &types {
            _ if is_equality && is_written && compares_objects && types.iter().all(|ty| ty.scalar().is_none()) => {
                Some(Helper::CSameBox)
            }
            _ if !self.is(Dialect::Java) || !matches!(op, CompareOp::Same | CompareOp::NotSame) => None,
            [Ty::Boxed(first), Ty::Boxed(second)] if first == second && first.scalar().is_some() => {
                Some(Helper::CSameBox)
            }
            // Whatever a type parameter stands for.
            [first @ Ty::Other(_), second] if first == second && !self.is_enum(first) && !self.survey.uses_world => {
                Some(Helper::CSameBox)
            }
            [Ty::Text, Ty::Text] if !self.survey.uses_world => Some(Helper::CIdentical),
            _ => None,
        };
        match self.common([left, right], &types) {
            _ if let Some(test) = identity => {
                let same = Expr::builtin(test, vec![take(left), take(right)], span);
                *whole = if matches!(op, CompareOp::Same | CompareOp::Equal) {
                    same
                } else {
                    Expr::unary(UnaryOp::Not, same, span)
                };
            }
            Some(Ty::Decimal) if op.sign().is_some() => {
                let arguments = vec![Expr::text(BinaryOp::Subtract.sign(), span), take(left), take(right)];
                let sign =
                    Expr::builtin("decimal.Sign", vec![Expr::builtin(Helper::DecimalOperation, arguments, span)], span);
                *whole = Expr::compare(op, sign, Expr::int(0, span));
            }
            Some(common) => {
                self.bring(left, &types[0], &common);
                self.bring(right, &types[1], &common);
            }
            // What `find` gives is -1 where its string's type is not known, and `npos` must equal that.
            None if types.iter().any(Ty::is_vague) && matches!(op, CompareOp::Equal | CompareOp::NotEqual) => {
                let (sized, other) = if types[0] == Ty::SIZE { (&**left, right) } else { (&*right, &mut **left) };
                if matches!(&sized.kind, ExprKind::Cast { value, .. } if value.kind == ExprKind::Int(-1))
                    && types.contains(&Ty::SIZE)
                {
                    cast(other, Width::SIZE.declared());
                }
            }
            None => drop(self.lift(whole, &types)),
        }
        Ty::Bool
    }

    /// Brings the two values of a conditional to their common type.
    pub fn choice(&mut self, mut values: [&mut Expr; 2]) -> Ty {
        let types = [self.expr(values[0]), self.expr(values[1])];
        let is_literal = |at: usize| matches!(values[at].kind, ExprKind::Int(_));
        let common = match &types {
            [first, second] if first == second => return first.clone(),
            [Ty::Null, other] | [other, Ty::Null] if other.scalar().is_none() => return other.clone(),
            [Ty::Char, Ty::Text] | [Ty::Text, Ty::Char] if self.is_algol() => return Ty::Text,
            [Ty::Char, Ty::Int(_)] if self.is(Dialect::Java) && is_literal(1) => Ty::Char,
            [Ty::Int(_), Ty::Char] if self.is(Dialect::Java) && is_literal(0) => Ty::Char,
            _ if types.iter().any(Ty::is_vague) => return Ty::Dynamic,
            _ => self.common([values[0], values[1]], &types).unwrap_or_default(),
        };
        for (value, ty) in values.iter_mut().zip(&types) {
            self.force(value, ty, &common);
        }
        common
    }
}
