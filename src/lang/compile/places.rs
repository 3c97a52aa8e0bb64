//! Variables, items and fields as places: reading one, writing to it and referring to it.

use super::scope::{Storage, Symbol, Variable};
use super::unit::Unit;
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{ConstantId, ErrorKind, Instruction, Register, ShapeId, SiteId};
use crate::lang::syntax::ast::*;

/// A target whose parts have been worked out.
#[derive(Clone, Copy)]
pub enum Place {
    Variable(Variable),
    Index { object: Register, index: Register },
    Member { object: Register, name: ConstantId, site: SiteId },
    Reference(Register),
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

    pub fn writable_place(&mut self, target: &Expr, later: &Expr) -> Result<Place> {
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
    pub fn fetch(&mut self, place: Place, span: Span) -> Register {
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
    pub fn store(&mut self, place: Place, mut from: Register, span: Span) -> Register {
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
