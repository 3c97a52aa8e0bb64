//! Assignment, `++` and `swap`.

use super::Result;
use super::call::is_plain;
use super::known::shape_of_result;
use super::places::{Place, is_same_place};
use super::scope::{Storage, Symbol, Variable};
use super::unit::Unit;
use super::unpack::MOST_TARGETS;
use crate::base::source::Span;
use crate::lang::bytecode::{Instruction, Register, Shape, ShapeId};
use crate::lang::syntax::ast::*;

fn is_pattern(target: &Expr) -> bool {
    matches!(target.kind, ExprKind::Tuple(_) | ExprKind::List(_) | ExprKind::Object(_))
}

/// What follows the string `target` in `target + a + b`.
fn added_to(target: &Expr, sum: &Expr) -> Option<Expr> {
    let ExprKind::Binary { op: BinaryOp::Add, left, right } = &sum.kind else { return None };
    if is_same_place(left, target) {
        return Some((**right).clone());
    }
    // Starting from an empty string keeps two characters or numbers from being added up.
    let start = Expr::binary(BinaryOp::Add, Expr::text("", left.span), added_to(target, left)?);
    Some(Expr::binary(BinaryOp::Add, start, (**right).clone()))
}

impl Unit<'_> {
    /// `result` gets the value assigned.
    pub fn assignment(
        &mut self,
        target: &Expr,
        op: Option<BinaryOp>,
        value: &Expr,
        result: Option<Register>,
    ) -> Result<()> {
        let span = target.span.to(value.span);
        let grows_in_place = self.holds_own_text(target)?;
        let stored = match (op, &target.kind, &value.kind) {
            (None, ..)
                if grows_in_place
                    && let Some(added) = added_to(target, self.as_sum(value).as_ref().unwrap_or(value)) =>
            {
                return self.assignment(target, Some(BinaryOp::Add), &added, result);
            }
            (Some(op), ..) => {
                let place = match self.writable_place(target, value)? {
                    Place::Variable(variable) if grows_in_place && op == BinaryOp::Add => {
                        Place::Variable(Variable { shape: ShapeId::UNTYPED, ..variable })
                    }
                    place => place,
                };
                let old = self.fetch(place, target.span);
                let a = self.protect(old, value);
                match place {
                    Place::Variable(variable)
                        if variable.shape == ShapeId::INT && self.operate_in_32_bits(op, old, a, value, span)? =>
                    {
                        self.store(Place::Variable(Variable { shape: ShapeId::UNTYPED, ..variable }), old, target.span)
                    }
                    _ => {
                        let place = match place {
                            Place::Variable(variable) if self.keeps_shape(variable.shape, op, value) => {
                                Place::Variable(Variable { shape: ShapeId::UNTYPED, ..variable })
                            }
                            place => place,
                        };
                        self.operate(op, old, a, value, true, span)?;
                        self.store(place, old, target.span)
                    }
                }
            }
            (
                None,
                ExprKind::Tuple(targets) | ExprKind::List(targets),
                ExprKind::Tuple(values) | ExprKind::List(values),
            ) if result.is_none()
                && targets.len() == values.len()
                && targets.len() <= MOST_TARGETS
                && targets.iter().chain(values).all(is_plain) =>
            {
                return self.assign_together(targets, values, span);
            }
            _ if is_pattern(target) => {
                let from = self.temporary(span);
                let from = if result.is_none() {
                    self.value_near(value, from)?
                } else {
                    self.value_into(value, from).map(|()| from)?
                };
                match &target.kind {
                    ExprKind::Tuple(targets) | ExprKind::List(targets) => {
                        let is_last_use = result.is_none() && self.is_temporary(from);
                        self.scratch(|unit| unit.unpack(targets, from, is_last_use, target.span))?
                    }
                    _ => self.assign_from(target, from)?,
                }
                from
            }
            _ if target.as_name().is_none() && (self.meaning.value_first || self.order_is_free(target, value)) => {
                let from = match self.converting_shape(target, value) {
                    Some(element) => {
                        let to = self.temporary(span);
                        self.shaped_value(value, element, to).map(|()| to)?
                    }
                    None => self.value_before(value, target)?,
                };
                if result.is_none() {
                    return self.assign_from(target, from);
                }
                if self.store_item(target, from)? {
                    from
                } else {
                    let place = self.writable_place(target, &Expr::int(0, span))?;
                    self.store(place, from, target.span)
                }
            }
            _ => match self.writable_place(target, value)? {
                Place::Variable(Variable { storage: Storage::Register(register), shape, .. }) => {
                    self.shaped_value(value, shape, register).map(|()| register)?
                }
                Place::Variable(variable) if variable.shape != ShapeId::UNTYPED => {
                    let from = self.temporary(span);
                    self.shaped_value(value, variable.shape, from)?;
                    self.write_variable(variable, from, target.span);
                    from
                }
                place => {
                    let from = self.value(value)?;
                    self.store(place, from, target.span)
                }
            },
        };
        result.into_iter().for_each(|result| self.copy(result, stored, span));
        Ok(())
    }

    /// Whether `target = value` comes to the same whichever side is worked out first.
    fn order_is_free(&self, target: &Expr, value: &Expr) -> bool {
        let is_quiet = match &value.kind {
            // As in `a[i] = b[j] = 0`, which changes no variable.
            ExprKind::Assign { target: inner, op: None, value } => {
                let reads_no_item = matches!(&target.kind, ExprKind::Index { object, index }
                    if object.as_name().is_some() && self.is_of_variables(index));
                reads_no_item && self.order_is_free(inner, value)
            }
            _ => self.is_quiet(value),
        };
        matches!(target.kind, ExprKind::Index { .. }) && is_quiet && self.is_quiet(target)
    }

    fn is_of_variables(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Cast { value, .. } => self.is_of_variables(value),
            ExprKind::Binary { left, right, .. } => self.is_of_variables(left) && self.is_of_variables(right),
            _ => matches!(expr.kind, ExprKind::Name(_) | ExprKind::Int(_)),
        }
    }

    /// Whether `variable op= value` leaves a variable of this shape with a value of it.
    fn keeps_shape(&self, shape: ShapeId, op: BinaryOp, value: &Expr) -> bool {
        let is_positive = self.immediate(value).is_some_and(|int| int > 0);
        let result = self.shape_of(value).and_then(|right| shape_of_result(op, shape, right, is_positive));
        result.is_some_and(|result| self.stores_as_is(result, shape))
    }

    /// Pascal's `Concat(a, b)` as `a + b`.
    fn as_sum(&self, value: &Expr) -> Option<Expr> {
        let ExprKind::Call { callee, arguments } = &value.kind else { return None };
        callee.as_name().filter(|name| name.eq_ignore_ascii_case("concat") && !self.facts.bound.contains_key(*name))?;
        arguments.iter().cloned().reduce(|sum, part| Expr::binary(BinaryOp::Add, sum, part))
    }

    /// Whether a place has a string of its own, which `+=` lengthens with no copy.
    fn holds_own_text(&self, target: &Expr) -> Result<bool> {
        let shape = match target.as_name().map(|name| self.resolve(name, target.span)).transpose()?.flatten() {
            Some(Symbol::Variable(variable)) => Some(variable.shape),
            _ => self.shape_of(target),
        };
        let own = Shape::Text(crate::lang::syntax::ast::Storage::Value);
        Ok(shape.is_some_and(|shape| *self.compiler.pool.code.shape(shape) == own))
    }

    /// `++` and `--`. `result` says where the value goes, and whether it is the old one.
    pub fn step(&mut self, target: &Expr, by: i8, result: Option<(Register, bool)>, span: Span) -> Result<()> {
        let place = self.writable_place(target, &Expr::int(0, span))?;
        let value = self.fetch(place, target.span);
        if let Some((to, true)) = result {
            self.copy(to, value, span);
        }
        let is_int = matches!(place, Place::Variable(Variable { shape: ShapeId::INT, .. }));
        self.emit(
            if is_int {
                Instruction::AddInt32 { to: value, a: value, b: by.into() }
            } else {
                Instruction::Step { to: value, a: value, by }
            },
            span,
        );
        // The step itself keeps these in their range.
        let place = match place {
            Place::Variable(variable) if [ShapeId::INT, ShapeId::LONG, ShapeId::COPIED].contains(&variable.shape) => {
                Place::Variable(Variable { shape: ShapeId::UNTYPED, ..variable })
            }
            place => place,
        };
        let stored = self.store(place, value, target.span);
        if let Some((to, false)) = result {
            self.copy(to, stored, span);
        }
        Ok(())
    }

    /// `swap(a[i], a[j])` or `swap(a, b)` of two numbers, with no pointers. Says whether the arguments are such.
    pub fn swap_in_place(&mut self, arguments: &[Expr], span: Span) -> Result<bool> {
        let [Expr { kind: ExprKind::AddressOf(a), .. }, Expr { kind: ExprKind::AddressOf(b), .. }] = arguments else {
            return Ok(false);
        };
        let (a, b) = (Expr::clone(a), Expr::clone(b));
        let are_apart =
            a.as_name().is_some() == b.as_name().is_some() && self.is_at_variables(&a) && self.is_at_variables(&b);
        let is_plain =
            are_apart && self.shape_of(&a).is_some_and(|shape| shape.is_scalar() && self.shape_of(&b) == Some(shape));
        if is_plain {
            self.scratch(|unit| unit.assign_together(&[a.clone(), b.clone()], &[b, a], span))?;
        }
        Ok(is_plain)
    }

    /// Whether it is a variable, or an item of one whose indices read no item.
    fn is_at_variables(&self, place: &Expr) -> bool {
        match &place.kind {
            ExprKind::Index { object, index } => self.is_at_variables(object) && self.is_of_variables(index),
            kind => matches!(kind, ExprKind::Name(_)),
        }
    }
}
