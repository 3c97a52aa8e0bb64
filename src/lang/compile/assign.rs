//! Assignment, unpacking, and references to places.

use super::call::is_plain;
use super::known::shape_of_result;
use super::scope::{Storage, Symbol, Variable};
use super::unit::Unit;
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{ConstantId, ErrorKind, Instruction, Register, Shape, ShapeId, SiteId};
use crate::lang::syntax::ast::*;

/// More targets than this do not fit in registers.
const MOST_TARGETS: usize = 100;

/// A target whose parts have been worked out.
#[derive(Clone, Copy)]
enum Place {
    Variable(Variable),
    Index { object: Register, index: Register },
    Member { object: Register, name: ConstantId, site: SiteId },
    Reference(Register),
}

fn is_pattern(target: &Expr) -> bool {
    matches!(target.kind, ExprKind::Tuple(_) | ExprKind::List(_) | ExprKind::Object(_))
}

/// Whether both name one variable, field or item, and neither does anything else.
pub fn is_same_place(a: &Expr, b: &Expr) -> bool {
    match (&a.kind, &b.kind) {
        (ExprKind::Member { object: a, name: first }, ExprKind::Member { object: b, name: second }) => {
            first.text == second.text && is_same_place(a, b)
        }
        (ExprKind::Index { object: a, index: first }, ExprKind::Index { object: b, index: second }) => {
            is_same_place(a, b) && is_same_place(first, second)
        }
        (ExprKind::Name(_) | ExprKind::This | ExprKind::Int(_), _) => a.kind == b.kind,
        _ => false,
    }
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
    /// `later` is worked out between this and the store.
    fn place(&mut self, target: &Expr, later: &Expr) -> Result<Option<Place>> {
        Ok(Some(match (self.static_symbol(target)?, &target.kind) {
            (Some(Symbol::Variable(variable)), _) => Place::Variable(variable),
            (Some(Symbol::Member { .. }), ExprKind::Name(name)) => {
                return self
                    .place(&Expr::member(Expr::new(ExprKind::This, target.span), Name::new(name, target.span)), later);
            }
            (_, ExprKind::Index { object, index }) => {
                let object = self.value_before(object, index)?;
                Place::Index { object: self.protect(object, later), index: self.value_before(index, later)? }
            }
            (None, ExprKind::Member { object, name }) => {
                let object = self.owner(object, None)?;
                let object = self.protect(object, later);
                Place::Member { object, name: self.compiler.pool.text(&name.text), site: self.member_site(name)?.0 }
            }
            (_, ExprKind::Deref(pointer)) => Place::Reference(self.pointed_at(pointer, target.span)?),
            (_, ExprKind::Declare(declaration)) => {
                self.inline_declaration(declaration, target.span)?;
                return self.place(&declaration.pattern, later);
            }
            _ => return Ok(None),
        }))
    }

    /// A new temporary with a reference to what a pointer points at.
    pub fn pointed_at(&mut self, pointer: &Expr, span: Span) -> Result<Register> {
        let (pointer, decays) = match &pointer.kind {
            ExprKind::Cast { ty, value } if matches!(**ty, Type::Pointer(_)) => (&**value, true),
            _ => (pointer, false),
        };
        let to = self.temporary(span);
        let from = self.value_near(pointer, to)?;
        self.emit(Instruction::ToReference { to, from, decays }, span);
        Ok(to)
    }

    fn writable_place(&mut self, target: &Expr, later: &Expr) -> Result<Place> {
        let place = match (self.place(target, later)?, target.as_name()) {
            (Some(Place::Variable(Variable { is_constant: true, .. })), Some(name)) if !self.builder().initialising => {
                self.fail_as(ErrorKind::Type, Diagnostic::error(messages::constant_assigned(name)).at(target.span))?;
                None
            }
            (None, Some(name)) => {
                self.fail(Diagnostic::error(messages::not_a_variable(name)).at(target.span))?;
                None
            }
            (None, None) => return Err(Diagnostic::error(messages::not_assignable()).at(target.span)),
            (place, _) => place,
        };
        Ok(place.unwrap_or_else(|| Place::Reference(self.temporary(target.span))))
    }

    /// A register with what a place holds.
    fn fetch(&mut self, place: Place, span: Span) -> Register {
        if let Place::Variable(Variable { storage: Storage::Register(register), .. }) = place {
            self.check_set(register, span);
            return register;
        }
        let to = self.temporary(span);
        match place {
            Place::Variable(variable) => self.read_variable(variable, to, span),
            Place::Index { object, index } => self.emit(Instruction::GetIndex { to, object, index }, span),
            Place::Member { object, name, site } => self.emit(Instruction::GetMember { to, object, name, site }, span),
            Place::Reference(reference) => self.emit(Instruction::Load { to, reference }, span),
        }
        to
    }

    /// Gives the register that holds the value as it was stored.
    fn store(&mut self, place: Place, mut from: Register, span: Span) -> Register {
        match place {
            Place::Variable(Variable { storage: Storage::Register(register), shape, .. }) => {
                self.conform(register, from, shape, span);
                return register;
            }
            Place::Variable(variable) => {
                if variable.shape != ShapeId::UNTYPED {
                    let converted = self.temporary(span);
                    self.conform(converted, from, variable.shape, span);
                    from = converted;
                }
                self.write_variable(variable, from, span);
            }
            Place::Index { object, index } => self.emit(Instruction::SetIndex { object, index, from }, span),
            Place::Member { object, name, site } => {
                self.emit(Instruction::SetMember { object, from, name, site }, span)
            }
            Place::Reference(reference) => self.emit(Instruction::StoreThrough { reference, from }, span),
        }
        from
    }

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

    /// Assigns a value that is already in a register.
    pub fn assign_from(&mut self, target: &Expr, from: Register) -> Result<()> {
        let span = target.span;
        self.scratch(|unit| match &target.kind {
            ExprKind::Undefined => Ok(()),
            ExprKind::Tuple(targets) | ExprKind::List(targets) => unit.unpack(targets, from, false, span),
            ExprKind::Object(entries) => unit.unpack_by_key(entries, from, span),
            ExprKind::Assign { target, value: default, .. } => {
                let (value, given) = (unit.temporary(span), unit.label());
                unit.copy(value, from, span);
                unit.emit_jump(Instruction::JumpIfGiven { a: value, offset: 0 }, given, span);
                unit.value_into(default, value)?;
                unit.bind(given);
                unit.assign_from(target, value)
            }
            _ => {
                if !unit.store_item(target, from)? {
                    let place = unit.writable_place(target, &Expr::int(0, span))?;
                    unit.store(place, from, span);
                }
                Ok(())
            }
        })
    }

    /// `a, b = b, a + b`. Where every target is a variable of its own, the last value goes straight to its place.
    fn assign_together(&mut self, targets: &[Expr], values: &[Expr], span: Span) -> Result<()> {
        let registers: Option<Vec<Register>> = targets.iter().map(|target| self.untyped_register(target)).collect();
        let direct = registers.and_then(|mut others| others.pop().filter(|last| !others.contains(last)));
        let (spare, staged) = (self.temporary(span), targets.len() - usize::from(direct.is_some()));
        let first = self.in_a_row(&values[..staged], spare)?;
        if let Some(last) = direct {
            self.value_into(&values[staged], last)?;
        }
        self.assign_each(&targets[..staged], first)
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

    fn assign_each(&mut self, targets: &[Expr], first: Register) -> Result<()> {
        if self.is_out_of_registers() {
            return Ok(());
        }
        targets.iter().zip(first..).try_for_each(|(target, from)| match &target.kind {
            ExprKind::Spread(rest) => self.assign_from(rest, from),
            _ => self.assign_from(target, from),
        })
    }

    /// The register of a variable that takes any value as it is.
    fn untyped_register(&self, target: &Expr) -> Option<Register> {
        match self.resolve(target.as_name()?, target.span).ok()?? {
            Symbol::Variable(Variable {
                storage: Storage::Register(register),
                shape: ShapeId::UNTYPED,
                is_constant,
                ..
            }) => (!is_constant || self.builder().initialising).then_some(register),
            _ => None,
        }
    }

    /// The first register, if the targets are untyped variables that lie in a row.
    fn adjacent_registers(&self, targets: &[Expr]) -> Option<Register> {
        let register = |target| self.untyped_register(target);
        let first = register(targets.first()?)?;
        targets
            .iter()
            .enumerate()
            .all(|(place, target)| register(target).map(usize::from) == Some(usize::from(first) + place))
            .then_some(first)
    }

    fn unpack(&mut self, targets: &[Expr], from: Register, is_last_use: bool, span: Span) -> Result<()> {
        if targets.len() > MOST_TARGETS {
            return Err(Diagnostic::error(messages::too_many_variables(MOST_TARGETS)).at(span));
        }
        let count = targets.len() as u8;
        if let Some(first) = self.adjacent_registers(targets) {
            self.emit(Instruction::Unpack { first, from, count, is_last_use }, span);
            return Ok(());
        }
        let first = self.temporaries(targets.len(), span);
        let instruction = match targets.iter().position(|target| !is_plain(target)) {
            Some(rest) => Instruction::UnpackRest { first, from, before: rest as u8, after: count - rest as u8 - 1 },
            None => Instruction::Unpack { first, from, count, is_last_use },
        };
        self.emit(instruction, span);
        self.assign_each(targets, first)
    }

    fn unpack_by_key(&mut self, entries: &[Entry], from: Register, span: Span) -> Result<()> {
        let (object, to) = (self.temporary(span), self.temporary(span));
        self.copy(object, from, span);
        for entry in entries {
            match entry {
                Entry::Pair(Expr { kind: ExprKind::Text(name), span, .. }, _) if name.parse::<i64>().is_err() => {
                    let (name, site) = (self.compiler.pool.text(name), self.member_site(&Name::new(name, *span))?.0);
                    self.emit(Instruction::GetMember { to, object, name, site }, *span);
                }
                Entry::Pair(key, _) => {
                    self.value_into(key, to)?;
                    self.emit(Instruction::GetIndex { to, object, index: to }, key.span);
                }
                Entry::Spread(_) => {
                    self.emit(Instruction::NewObject { to, first: 0, count: 0 }, span);
                    self.emit(Instruction::Extend { container: to, items: object }, span);
                    for entry in entries {
                        let Entry::Pair(key, _) = entry else { continue };
                        let index = self.value(key)?;
                        self.emit(Instruction::DeleteIndex { object: to, index }, span);
                    }
                }
            }
            let (Entry::Pair(_, target) | Entry::Spread(target)) = entry;
            self.assign_from(target, to)?;
        }
        Ok(())
    }

    /// A reference to a place, or the plain value of anything else.
    pub fn reference_into(&mut self, expr: &Expr, to: Register) -> Result<()> {
        let span = expr.span;
        if let ExprKind::Reference(inner) = &expr.kind {
            return self.reference_into(inner, to);
        }
        if matches!(&expr.kind, ExprKind::Member { .. }) && self.library_path(expr).is_some() {
            return self.value_into(expr, to);
        }
        self.scratch(|unit| {
            match unit.place(expr, &Expr::int(0, span))? {
                Some(Place::Variable(Variable { storage: Storage::Global(global), .. })) => {
                    unit.emit(Instruction::ReferToGlobal { to, global }, span)
                }
                Some(
                    Place::Variable(Variable { storage: Storage::Indirect(from) | Storage::Register(from), .. })
                    | Place::Reference(from),
                ) => {
                    unit.copy(to, from, span);
                }
                Some(Place::Index { object, index }) => {
                    unit.emit(Instruction::ReferToIndex { to, object, index }, span)
                }
                Some(Place::Member { object, site, .. }) => {
                    unit.emit(Instruction::ReferToMember { to, object, site }, span)
                }
                None => unit.value_into(expr, to)?,
            }
            Ok(())
        })
    }
}
