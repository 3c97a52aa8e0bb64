//! Operators on sets and counters.

use super::Vm;
use crate::lang::bytecode::Mixing;
use crate::lang::runtime::{Entry, Handle, Missing, Result, Table, Value};
use crate::lang::syntax::ast::BinaryOp;

/// A set this many times the size of another is only searched, never gone through.
const MUCH_LARGER: usize = 4;

impl Vm {
    pub(super) fn on_sets(
        &mut self,
        op: BinaryOp,
        first: Handle<Table>,
        second: Handle<Table>,
        in_place: bool,
    ) -> Result<Option<Value>> {
        let spelt_as_arithmetic = self.rules().mixing != Mixing::Strict;
        // Whether to keep what is only in the first, in both, and only in the second.
        let (only_first, both, only_second) = match op {
            BinaryOp::BitOr => (true, true, true),
            BinaryOp::Add if spelt_as_arithmetic => (true, true, true),
            BinaryOp::BitAnd => (false, true, false),
            BinaryOp::Multiply if spelt_as_arithmetic => (false, true, false),
            BinaryOp::Subtract => (true, false, false),
            BinaryOp::BitXor => (true, false, true),
            _ => return Ok(None),
        };
        let is_new = !in_place || self.heap[first].form.frozen;
        if is_new
            && !only_second
            && let Some(few) = self.few_of(first, second, both)?
        {
            return Ok(Some(few));
        }
        let others = self.items(Value::Set(second))?;
        let result = if is_new { self.shallow_copy(Value::Set(first))? } else { Value::Set(first) };
        let table = self.table(result)?;
        if !only_first {
            for item in self.items(result)? {
                if self.find(second, item)?.is_none() {
                    self.remove(table, item)?;
                }
            }
            return Ok(Some(result));
        }
        for item in others {
            let was_there = !both && self.remove(table, item)?.is_some();
            if only_second && !was_there {
                self.insert(table, item, Value::Nil)?;
            }
        }
        Ok(Some(result))
    }

    /// The items of `first` that are `among` those of `second`, or are not, if they can be found by going through a
    /// much smaller set.
    fn few_of(&mut self, first: Handle<Table>, second: Handle<Table>, among: bool) -> Result<Option<Value>> {
        let (own, others) = (self.heap[first].len(), self.heap[second].len());
        let mut kept: Vec<Entry> = Vec::new();
        if MUCH_LARGER * own < others {
            for entry in self.map_entries(first, |entry| *entry)? {
                kept.extend((self.find(second, entry.key)?.is_some() == among).then_some(entry));
            }
        } else if among && MUCH_LARGER * others < own {
            let mut slots = Vec::new();
            for (key, _) in self.pairs(second)? {
                slots.extend(self.find(first, key)?);
            }
            slots.sort_unstable();
            slots.dedup();
            kept.extend(slots.into_iter().filter_map(|slot| self.heap[first].slots().get(slot)));
        } else {
            return Ok(None);
        }
        self.reserve_bytes(kept.len() * Table::ENTRY_BYTES)?;
        let form = self.heap[first].form;
        Ok(Some(Value::Set(self.heap.make(|set: &mut Table| {
            set.form = form;
            set.replace(kept);
        }))))
    }

    /// Only what comes out above zero stays.
    pub(super) fn on_counters(&mut self, op: BinaryOp, first: Handle<Table>, second: Handle<Table>) -> Result<Value> {
        let (result, zero) = (self.new_table(), Value::Int(0));
        self.heap[result].form.missing = Missing::Gives(zero);
        for (key, _) in [self.pairs(first)?, self.pairs(second)?].concat() {
            let (a, b) = (self.lookup(first, key)?.unwrap_or(zero), self.lookup(second, key)?.unwrap_or(zero));
            let count = match op {
                BinaryOp::Add | BinaryOp::Subtract => self.binary(op, a, b)?,
                _ if self.order(a, b)?.is_gt() == (op == BinaryOp::BitOr) => a,
                _ => b,
            };
            if self.order(count, zero)?.is_gt() {
                self.insert(result, key, count)?;
            }
        }
        Ok(Value::Dict(result))
    }
}
