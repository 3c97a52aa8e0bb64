//! Lists, tuples, sets, tables and format strings.

use std::collections::HashSet;

use super::Result;
use super::call::is_plain;
use super::expr::literal;
use super::unit::Unit;
use crate::base::source::Span;
use crate::lang::bytecode::{Constant, Instruction, Register};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{Entry, Expr, ExprKind};

/// A literal with more items than this is built one item at a time, to spare registers.
const MOST_AT_ONCE: usize = 16;

/// The items as one constant, if each is a literal or something that `nested` makes a constant of.
pub fn constant_tuple(items: &[Expr], nested: impl Fn(&Expr) -> Option<Constant>) -> Option<Constant> {
    if items.len() > MOST_AT_ONCE {
        return None;
    }
    items.iter().map(|item| literal(item).or_else(|| nested(item))).collect::<Option<_>>().map(Constant::Tuple)
}

impl Unit<'_> {
    /// Evaluates expressions into registers in a row, which start at `to` if that is the last temporary.
    pub fn in_a_row<'a>(&mut self, items: impl IntoIterator<Item = &'a Expr>, to: Register) -> Result<Register> {
        self.reuse(to);
        let first = self.next_register();
        for item in items {
            let register = self.temporary(item.span);
            self.value_into(item, register)?;
        }
        Ok(first)
    }

    /// Frees `to` for the operands of the instruction that will write it, if it is the last temporary.
    pub fn reuse(&mut self, to: Register) {
        if self.is_temporary(to) && usize::from(to) + 1 == self.mark() {
            self.release(to.into());
        }
    }

    pub fn sequence(&mut self, items: &[Expr], to: Register, span: Span) -> Result<()> {
        if items.len() > MOST_AT_ONCE || !items.iter().all(is_plain) {
            return self.one_by_one(items, |to| Instruction::NewList { to, first: 0, count: 0 }, to, span);
        }
        self.scratch(|unit| {
            let first = if let [only] = items { unit.value_near(only, to)? } else { unit.in_a_row(items, to)? };
            unit.emit(Instruction::NewList { to, first, count: items.len() as u8 }, span);
            Ok(())
        })
    }

    pub fn tuple(&mut self, items: &[Expr], to: Register, span: Span) -> Result<()> {
        let inner =
            |item: &Expr| if let ExprKind::Tuple(items) = &item.kind { constant_tuple(items, |_| None) } else { None };
        // Elsewhere a tuple can change, and a REPL may go on in another language.
        let is_fixed = self.served == Dialect::Python && !self.exports;
        if is_fixed && let Some(constant) = constant_tuple(items, inner) {
            self.load(to, constant, span);
        } else if items.len() > MOST_AT_ONCE || !items.iter().all(is_plain) {
            self.sequence(items, to, span)?;
            self.emit(Instruction::ToTuple { register: to }, span);
        } else {
            let first = self.in_a_row(items, to)?;
            self.emit(Instruction::NewTuple { to, first, count: items.len() as u8 }, span);
        }
        Ok(())
    }

    pub fn set(&mut self, items: &[Expr], to: Register, span: Span) -> Result<()> {
        self.one_by_one(items, |to| Instruction::NewSet { to }, to, span)
    }

    pub fn one_by_one<'a>(
        &mut self,
        items: impl IntoIterator<Item = &'a Expr>,
        new: fn(Register) -> Instruction,
        to: Register,
        span: Span,
    ) -> Result<()> {
        self.apart(to, span, |unit, container| {
            unit.emit(new(container), span);
            items.into_iter().try_for_each(|item| {
                unit.scratch(|unit| {
                    let instruction = match &item.kind {
                        ExprKind::Spread(items) => Instruction::Extend { container, items: unit.value(items)? },
                        _ => Instruction::Insert { container, item: unit.value(item)? },
                    };
                    unit.emit(instruction, item.span);
                    Ok(())
                })
            })
        })
    }

    pub fn table(
        &mut self,
        entries: &[Entry],
        new: fn(Register) -> Instruction,
        to: Register,
        span: Span,
    ) -> Result<()> {
        self.apart(to, span, |unit, object| {
            unit.emit(new(object), span);
            entries.iter().try_for_each(|entry| {
                unit.scratch(|unit| {
                    let instruction = match entry {
                        Entry::Pair(key, value) => Instruction::SetIndex {
                            object,
                            index: unit.value_before(key, value)?,
                            from: unit.value(value)?,
                        },
                        Entry::Spread(items) => Instruction::Extend { container: object, items: unit.value(items)? },
                    };
                    unit.emit(instruction, span);
                    Ok(())
                })
            })
        })
    }

    pub fn object(&mut self, entries: &[Entry], to: Register, span: Span) -> Result<()> {
        let mut names = HashSet::new();
        let named = entries.iter().map(|entry| match entry {
            Entry::Pair(key @ Expr { kind: ExprKind::Text(name), .. }, value)
                if name.parse::<i64>().is_err() && names.insert(name) =>
            {
                Some([key, value])
            }
            _ => None,
        });
        let Some(pairs) = named.collect::<Option<Vec<_>>>().filter(|pairs| 2 * pairs.len() <= MOST_AT_ONCE) else {
            return self.table(entries, |to| Instruction::NewObject { to, first: 0, count: 0 }, to, span);
        };
        let first = self.in_a_row(pairs.iter().flatten().copied(), to)?;
        self.emit(Instruction::NewObject { to, first, count: pairs.len() as u8 }, span);
        Ok(())
    }

    pub fn format(&mut self, parts: &[Expr], to: Register, span: Span) -> Result<()> {
        let (head, tail) = parts.split_at(parts.len().min(MOST_AT_ONCE));
        self.reuse(to);
        let first = self.temporary(span);
        let mut count = head.len() as u8;
        self.scratch(|unit| unit.in_a_row(head, first))?;
        for more in tail.chunks(MOST_AT_ONCE) {
            self.emit(Instruction::Join { to: first, first, count }, span);
            self.scratch(|unit| {
                let second = unit.temporary(span);
                unit.in_a_row(more, second)
            })?;
            count = 1 + more.len() as u8;
        }
        self.emit(Instruction::Join { to, first, count }, span);
        Ok(())
    }
}
