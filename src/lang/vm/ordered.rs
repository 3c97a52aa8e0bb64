//! A table's entries by position: in the order of their keys if it is sorted, and otherwise of their arrival.
//!
//! Adding an entry only hashes it. It gets its place when a position is next asked for, so a table that is only
//! searched never pays for an order.

use super::Vm;
use crate::lang::runtime::{Entry, Handle, Result, Table, Value, hash_int};

/// What one level of a search costs beside its comparison.
const LEVEL_STEPS: usize = 2;

impl Vm {
    fn charge_walk(&mut self, table: Handle<Table>) -> Result<()> {
        let table = &self.heap[table];
        let levels = if table.is_ranked() { (table.len() + 1).ilog2() } else { 0 };
        self.charge(levels as usize)
    }

    /// Gives every entry a place.
    pub(super) fn rank_entries(&mut self, handle: Handle<Table>) -> Result<()> {
        let table = &self.heap[handle];
        let (slots, sorted) = (table.slots().len(), table.form.follows_keys());
        if table.form.bucket_bits > 0 && self.needs_new_buckets(handle) {
            return self.arrange(handle);
        }
        let table = &self.heap[handle];
        if !table.is_ranked() {
            let known = if sorted { table.ordered as usize } else { slots };
            if known == slots && table.len() == slots {
                return Ok(());
            }
            if 2 * known <= slots {
                return self.arrange(handle);
            }
            self.charge(2 * known)?;
            self.heap[handle].start_ranking(known);
        }
        while let Some((slot, key)) = self.heap[handle].first_unranked() {
            let rank = match key {
                Value::Unset => None,
                _ if sorted => Some(self.count_below(handle, key, true)?),
                _ => Some(slot),
            };
            self.charge_walk(handle)?;
            self.heap[handle].rank_slot(slot, rank);
        }
        Ok(())
    }

    fn descend(&mut self, table: Handle<Table>, before: impl Fn(&mut Vm, Value) -> Result<bool>) -> Result<usize> {
        let mut descent = self.heap[table].start_descent();
        while let Some(key) = self.heap[table].key_under(&descent) {
            self.charge(LEVEL_STEPS)?;
            let later = before(self, key)?;
            self.heap[table].descend(&mut descent, later);
        }
        Ok(descent.passed)
    }

    /// How many keys of a sorted table are less than this one, or with `inclusive` not greater.
    pub fn keys_below(&mut self, table: Handle<Table>, key: Value, inclusive: bool) -> Result<usize> {
        self.rank_entries(table)?;
        self.count_below(table, key, inclusive)
    }

    /// `keys_below`, among the keys that have their places.
    fn count_below(&mut self, table: Handle<Table>, key: Value, inclusive: bool) -> Result<usize> {
        let bits = self.heap[table].form.bucket_bits;
        let bucket = if bits > 0 { Some(self.java_bucket(key, bits)?) } else { None };
        self.descend(table, |vm, other| {
            let order = match bucket {
                Some(bucket) => vm.java_bucket(other, bits)?.cmp(&bucket),
                None => vm.order(other, key)?,
            };
            Ok(order.is_lt() || (inclusive && order.is_eq()))
        })
    }

    /// How many keys of a table `is_before` holds for, which must be the first ones.
    pub fn keys_before(
        &mut self,
        table: Handle<Table>,
        is_before: impl Fn(&mut Vm, Value) -> Result<bool>,
    ) -> Result<usize> {
        self.rank_entries(table)?;
        self.descend(table, is_before)
    }

    /// The slot of the entry at a position.
    pub fn slot_at(&mut self, table: Handle<Table>, position: usize) -> Result<Option<usize>> {
        self.rank_entries(table)?;
        self.charge_walk(table)?;
        Ok(self.heap[table].slot_at(position))
    }

    pub fn entry_at(&mut self, table: Handle<Table>, position: usize) -> Result<Option<Entry>> {
        Ok(self.slot_at(table, position)?.and_then(|slot| self.heap[table].slots().get(slot).copied()))
    }

    pub fn remove_at(&mut self, table: Handle<Table>, position: usize) -> Result<Option<Entry>> {
        let slot = self.slot_at(table, position)?;
        self.charge_walk(table)?;
        Ok(slot.map(|slot| self.heap[table].remove(slot)))
    }

    pub fn position_of_key(&mut self, table: Handle<Table>, key: Value) -> Result<Option<usize>> {
        self.rank_entries(table)?;
        self.charge_walk(table)?;
        Ok(self.find(table, key)?.map(|slot| self.heap[table].rank_of(slot)))
    }

    /// Puts an item into a sorted set whose order is the caller's to keep. It may hold equal items, and cannot find any.
    pub fn insert_at(&mut self, handle: Handle<Table>, position: usize, item: Value) -> Result<()> {
        self.grow(Table::ENTRY_BYTES)?;
        let hash = hash_int(self.steps() as i64);
        self.heap[handle].add(Entry::new(item, Value::Nil, hash));
        let slot = self.heap[handle].slots().len() - 1;
        if !self.heap[handle].is_ranked() {
            self.charge(2 * slot)?;
            self.heap[handle].start_ranking(slot);
        }
        self.heap[handle].rank_slot(slot, Some(position));
        self.charge_walk(handle)
    }
}
