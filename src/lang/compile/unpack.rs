//! Assigning to a pattern, or to several targets at once.

use super::call::is_plain;
use super::scope::{Storage, Symbol, Variable};
use super::unit::Unit;
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{Instruction, Register, ShapeId};
use crate::lang::syntax::ast::*;

/// More targets than this do not fit in registers.
pub const MOST_TARGETS: usize = 100;

impl Unit<'_> {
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
    pub fn assign_together(&mut self, targets: &[Expr], values: &[Expr], span: Span) -> Result<()> {
        let registers: Option<Vec<Register>> = targets.iter().map(|target| self.untyped_register(target)).collect();
        let direct = registers.and_then(|mut others| others.pop().filter(|last| !others.contains(last)));
        let (spare, staged) = (self.temporary(span), targets.len() - usize::from(direct.is_some()));
        let first = self.in_a_row(&values[..staged], spare)?;
        if let Some(last) = direct {
            self.value_into(&values[staged], last)?;
        }
        self.assign_each(&targets[..staged], first)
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

    pub fn unpack(&mut self, targets: &[Expr], from: Register, is_last_use: bool, span: Span) -> Result<()> {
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
}
