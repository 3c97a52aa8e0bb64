//! Assignment, compound assignment, `++` and `--`.

use super::arithmetic::cast;
use super::borrowed::View;
use super::ty::Ty;
use super::{Typer, pass_through, take};
use crate::base::source::Span;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

/// Whether working out a place twice is the same as once.
pub fn is_plain_place(place: &Expr) -> bool {
    match &place.kind {
        ExprKind::Name(_) | ExprKind::This | ExprKind::Int(_) | ExprKind::Char(_) | ExprKind::Text(_) => true,
        ExprKind::Member { object, .. } => is_plain_place(object),
        ExprKind::Index { object, index } => is_plain_place(object) && is_plain_place(index),
        _ => false,
    }
}

/// Whether a store in either place leaves the other where it was: two variables, or two items that only variables
/// lead to.
pub fn are_independent(a: &Expr, b: &Expr) -> bool {
    fn is_simple(index: &Expr) -> bool {
        match &index.kind {
            ExprKind::Name(_) | ExprKind::Int(_) => true,
            ExprKind::Binary { left, right, .. } => is_simple(left) && is_simple(right),
            ExprKind::Cast { value, .. } => is_simple(value),
            _ => false,
        }
    }
    fn is_item(place: &Expr) -> bool {
        matches!(&place.kind, ExprKind::Index { object, index } if is_simple(index) && (object.as_name().is_some() || is_item(object)))
    }
    a.as_name().is_some() && b.as_name().is_some() || is_item(a) && is_item(b)
}

impl Typer {
    /// Notes that `target` is given a value of this type. `var sum = 0` followed by `sum += 0.5` would not compile
    /// in C# or Pascal, and then the variable takes whatever it is given.
    pub fn note_store(&mut self, target: &Expr, given: &Ty) {
        if let ExprKind::Tuple(parts) = &target.kind {
            return parts.iter().enumerate().for_each(|(at, part)| self.note_store(part, &given.part(at)));
        }
        let Some(variable) = target.as_name().and_then(|name| self.variable(name)) else { return };
        let converts = self.is(Dialect::Cpp) || self.is(Dialect::Java);
        let fits = match (&variable.ty, given.unboxed()) {
            (Ty::Int(_), Ty::Int(_)) => true,
            (own, given) => own == given || converts && self.promoted(given).is_some(),
        };
        self.loose.extend(variable.inferred_at.filter(|_| !fits));
    }

    pub fn assignment(&mut self, whole: &mut Expr) -> Ty {
        let span = whole.span;
        let ExprKind::Assign { target, op, value } = &mut whole.kind else { return Ty::Dynamic };
        // A variable that is given another value is no longer the view that it was.
        if let Some(name) = target.as_name().filter(|_| self.view(target).is_some() && !self.is(Dialect::Cpp))
            && let Some(variable) = self.scopes.iter_mut().rev().find_map(|scope| scope.variables.get_mut(name))
        {
            variable.view = variable.view.take().map(View::renewed);
        }
        let ty = self.expr(target);
        if self.is(Dialect::Kumir)
            && matches!(&value.kind, ExprKind::Call { callee, .. } if callee.is_helper(Helper::ReadAs))
        {
            self.choose_reading(value, &ty);
            return ty;
        }
        // After the colon of a constructor, where nothing is assigned yet.
        if let ExprKind::Call { callee, arguments } = &mut value.kind
            && callee.is_helper(Helper::CFirstValue)
        {
            **value = arguments.remove(0);
            let given = self.expr(value);
            self.initialise(value, &given, &ty);
            return ty;
        }
        let types = [ty.clone(), self.callback_for(value, &ty)];
        self.note_store(target, &types[1]);
        if let ExprKind::Index { object, .. } = &target.kind {
            self.note_change(object, None);
        }
        if let Some(sign @ (BinaryOp::Add | BinaryOp::Subtract)) = *op
            && ty.name().is_some_and(|name| name.starts_with(DELEGATE))
        {
            let arguments =
                vec![Expr::clone(target), take(value), Expr::new(ExprKind::Bool(sign == BinaryOp::Add), span)];
            *whole = Expr::assign(take(target), None, Expr::builtin(Helper::CCombined, arguments, span));
            return ty;
        }
        let sign = format!("{}=", op.map_or("", BinaryOp::sign));
        if let Some((call, result)) = self.operator(&sign, &mut [target, value], &types, span) {
            *whole = call;
            return result;
        }
        let is_indirect = matches!(target.kind, ExprKind::Deref(_)) && ty.scalar().is_some();
        match (*op, &types) {
            // A pointer does not know the type of its place.
            (None, _) if is_indirect => self.force(value, &types[1], &ty),
            // That would end a temporary, or run the own assignment of a part.
            (None, [Ty::Class(class), given])
                if !self.methods(class, DESTRUCTOR).is_empty() && (given.scalar().is_some() || *given == Ty::Text)
                    || self.copies_a_part(class, &|part| !self.methods(part, "operator =").is_empty()) =>
            {
                **value = Expr::refusal(format!("{class}::operator= = default"), span)
            }
            (None, _) => self.copy(value, &types[1], &ty),
            // A number is the code of a character.
            (Some(BinaryOp::Add), [Ty::Text, Ty::Int(_)]) if self.is(Dialect::Cpp) => cast(value, Type::Char),
            (Some(BinaryOp::Add), [Ty::Text, given]) => self.show(value, given),
            (Some(op), _)
                if self.needs_spelling_out(op, [target, value], &types)
                    || self.is_enum(&ty)
                    || self.nullable_number(&ty).is_some() && self.is(Dialect::CSharp)
                    || ty.is_vague() && is_plain_place(target) && self.hides_width(op, [target, value], &types)
                    || matches!(ty, Ty::Class(_)) && self.has_operator(op.sign(), &types)
                    || is_indirect && types[1] != Ty::Dynamic
                    || ty == Ty::Pointer(Ty::Char.into()) =>
            {
                *whole = self.spelled_out(take(target), op, take(value), types);
            }
            _ => {}
        }
        ty
    }

    /// `target op= value` as `target = target op value`.
    fn spelled_out(&mut self, target: Expr, op: BinaryOp, value: Expr, types: [Ty; 2]) -> Expr {
        let (span, ty) = (target.span.to(value.span), types[0].clone());
        let (place, body) = self.held_place(target);
        let mut result = Expr::binary(op, place.clone(), value);
        let given = self.binary(&mut result, types, [false; 2]);
        self.force(&mut result, &given, &ty);
        after(body, Expr::assign(place, None, result), span)
    }

    /// A place that can be named twice, and the statements that find it.
    pub fn held_place(&mut self, place: Expr) -> (Expr, Block) {
        if is_plain_place(&place) {
            return (place, Vec::new());
        }
        let (span, pattern) = (place.span, self.temporary(place.span));
        let declaration = Declaration {
            pattern: pattern.clone(),
            ty: Type::Inferred,
            value: Some(place),
            binding: Binding::Reference,
        };
        (pattern, vec![Stmt::new(StmtKind::Declare(Box::new(declaration)), span)])
    }

    pub fn step(&mut self, whole: &mut Expr) -> Ty {
        let span = whole.span;
        let &mut ExprKind::Step { ref mut target, by, gives_old } = &mut whole.kind else { return Ty::Dynamic };
        let (ty, sign) = (self.expr(target), if by > 0 { "++" } else { "--" });
        match &ty {
            _ if self.is_enum(&ty) => *whole = self.step_member(take(target), &ty, by, gives_old),
            // The form that gives the old value has a parameter that it does not use.
            Ty::Class(_) if self.is(Dialect::Cpp) => {
                let (mut unused, count) = (Expr::int(0, span), 1 + usize::from(gives_old));
                let types = [ty.clone(), Ty::INT];
                if let Some((call, result)) =
                    self.operator(sign, &mut [&mut **target, &mut unused][..count], &types[..count], span)
                {
                    *whole = call;
                    return result;
                }
            }
            Ty::Class(_) if self.has_operator(sign, std::slice::from_ref(&ty)) => {
                let ((place, mut body), old) = (self.held_place(take(target)), self.temporary(span));
                body.push(Stmt::declare(old.clone(), Type::Inferred, Some(place.clone()), span));
                if let Some((next, _)) = self.operator(sign, &mut [&mut place.clone()], std::slice::from_ref(&ty), span)
                {
                    body.push(Stmt::expr(Expr::assign(place.clone(), None, next)));
                }
                *whole = after(body, if gives_old { old } else { place }, span);
            }
            // It may hold a whole string, which first becomes a pointer to its start.
            Ty::Pointer(item) if **item == Ty::Char && is_plain_place(target) => {
                let mut start = Expr::clone(target);
                pass_through(&mut start, Helper::CPointer);
                let body = vec![Stmt::expr(Expr::assign(Expr::clone(target), None, start))];
                *whole = after(body, take(whole), span);
            }
            _ => {}
        }
        ty
    }
}

pub fn after(body: Block, value: Expr, span: Span) -> Expr {
    if body.is_empty() { value } else { Expr::new(ExprKind::Do { body, value: Box::new(value) }, span) }
}
