//! Where a loop is in a dictionary or a set. It all fits the one whole number that any loop keeps as its position.
//!
//! A loop goes through the slots, so a sorted table must first be arranged. That takes as long as the table is, and a loop
//! may stop at its first item. So one that has changed gives its first few by its tree, and the position is then a pair
//! of the cursor and the latest key.

use super::{Vm, messages};
use crate::lang::bytecode::ErrorKind;
use crate::lang::runtime::{Entry, Handle, Interrupt, Label, Result, Table, Value};

const SLOT_BITS: u32 = 32;
const PART_BITS: u32 = 2;
/// One in this many entries may be found by the tree.
const RANKED_SHARE: usize = 32;

/// Likewise a stack is copied, from its top down, only for a loop's second item. These are the positions before that.
pub(super) const BEFORE_TOP: Value = Value::False;
pub(super) const AFTER_TOP: Value = Value::True;

/// What a loop takes of each entry.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    /// What the table's form says.
    Own,
    Key,
    Value,
    Both,
}

impl Part {
    fn of(view: Label) -> Self {
        match view {
            Label::DictKeys => Self::Key,
            Label::DictValues => Self::Value,
            _ => Self::Both,
        }
    }
}

/// From the lowest bits: the next slot, the [`Part`], and one more than the size that the table must keep, or else 0.
#[derive(Clone, Copy)]
pub struct Cursor(pub i64);

impl Cursor {
    fn new(part: Part, size: Option<usize>) -> Self {
        Self((size.map_or(0, |size| size as i64 + 1) << PART_BITS | part as i64) << SLOT_BITS)
    }

    #[inline]
    fn slot(self) -> usize {
        self.0 as u32 as usize
    }

    fn at(self, slot: usize) -> Value {
        Value::Int(self.0 - self.slot() as i64 + slot as i64)
    }

    #[inline]
    fn part(self) -> Part {
        match self.0 >> SLOT_BITS & ((1 << PART_BITS) - 1) {
            0 => Part::Own,
            1 => Part::Key,
            2 => Part::Value,
            _ => Part::Both,
        }
    }

    #[inline]
    fn allows(self, table: &Table) -> bool {
        let size = self.0 >> (SLOT_BITS + PART_BITS);
        size == 0 || size == table.len() as i64 + 1
    }

    /// The next key and value, where the loop takes both as a plain tuple.
    #[inline]
    pub fn plain_pair(self, table: &Table) -> Option<[Value; 2]> {
        let entry = table.slots().get(self.slot()).filter(|entry| !matches!(entry.key, Value::Unset))?;
        (self.part() == Part::Both && !table.form.pairs && self.allows(table)).then_some([entry.key, entry.value])
    }

    /// The next item, unless taking it needs the whole machine.
    #[inline]
    pub fn plain_item(self, table: &Table) -> Option<Value> {
        let entry = table.slots().get(self.slot()).filter(|entry| !matches!(entry.key, Value::Unset))?;
        match self.part() {
            _ if !self.allows(table) => None,
            Part::Own if !table.form.pairs => Some(entry.key),
            Part::Key => Some(entry.key),
            Part::Value => Some(entry.value),
            Part::Own | Part::Both => None,
        }
    }
}

impl Vm {
    /// The dictionary that a list only sends a loop to, and what it shows of that.
    fn viewed(&self, value: Value) -> Option<(Handle<Table>, Part)> {
        let Value::List(view) = value else { return None };
        Some((self.heap[view].owner?.handle(), Part::of(self.heap[view].label.filter(|&label| label != Label::Entry)?)))
    }

    pub(super) fn items_of_view(&mut self, value: Value) -> Result<Option<Vec<Value>>> {
        let Some((table, part)) = self.viewed(value) else { return Ok(None) };
        let entries = self.map_entries(table, |entry| *entry)?;
        self.reserve(if part == Part::Both { 6 * entries.len() } else { 0 })?;
        Ok(Some(entries.into_iter().map(|entry| self.part_of(table, entry, part)).collect()))
    }

    /// What a loop over a value goes through, and its first position.
    pub(super) fn start_of_loop(&mut self, value: Value) -> Result<(Value, Value)> {
        if let Some(start) = self.start_by_places(value)? {
            return Ok((value, start));
        }
        let items = self.own_items(value)?;
        let (items, part) = self.viewed(items).map_or((items, Part::Own), |(table, part)| (Value::Dict(table), part));
        let by_tree = match items {
            Value::Dict(table) | Value::Set(table) if self.is_worth_ranking(table) => {
                self.rank_entries(table)?;
                self.heap[table].is_ranked()
            }
            _ => false,
        };
        if self.is_walked_from_top(items) && self.length(items)? > RANKED_SHARE {
            return Ok((items, BEFORE_TOP));
        }
        let items = if by_tree { items } else { self.walkable(items)? };
        let (Value::Dict(table) | Value::Set(table)) = items else { return Ok((items, Value::Int(0))) };
        let start = Cursor::new(part, self.rules().loops_fix_size.then(|| self.heap[table].len())).at(0);
        Ok((items, if by_tree { self.new_pair(start, Value::Unset) } else { start }))
    }

    fn is_worth_ranking(&self, table: Handle<Table>) -> bool {
        let table = &self.heap[table];
        let has_new_keys = table.is_ranked() || (table.ordered as usize) < table.slots().len();
        table.len() > RANKED_SHARE && (table.form.sorted || (table.form.follows_keys() && has_new_keys))
    }

    /// The next item of a loop over `items`, whose table this is, and the position after it.
    pub(super) fn next_entry(
        &mut self,
        items: Value,
        table: Handle<Table>,
        position: Value,
    ) -> Result<Option<(Value, Value)>> {
        let (cursor, latest) = match position {
            Value::Tuple(pair) => (self.heap[pair].items[0], Some(self.heap[pair].items[1])),
            _ => (position, None),
        };
        let cursor = Cursor(self.int(cursor)?);
        if !cursor.allows(&self.heap[table]) {
            let name = if matches!(items, Value::Set(_)) { "Set" } else { "dictionary" };
            return Err(self.resized_in_loop(items).known_as(format!("{name} changed size during iteration")));
        }
        let mut next = cursor.slot();
        if let Some(latest) = latest {
            if next > 0 && self.entry_at(table, next - 1)?.map(|entry| entry.key) != Some(latest) {
                next = self.keys_below(table, latest, true)?;
            }
            if next <= self.heap[table].len() / RANKED_SHARE {
                let Some(entry) = self.entry_at(table, next)? else { return Ok(None) };
                return Ok(Some((
                    self.part_of(table, entry, cursor.part()),
                    self.new_pair(cursor.at(next + 1), entry.key),
                )));
            }
            self.arrange(table)?;
        }
        let Some(slot) = self.next_slot(table, next)? else { return Ok(None) };
        Ok(Some((self.part_of(table, self.heap[table].slots()[slot], cursor.part()), cursor.at(slot + 1))))
    }

    /// The first slot from this one on that holds an entry.
    pub fn next_slot(&mut self, table: Handle<Table>, from: usize) -> Result<Option<usize>> {
        let from = from.max(self.heap[table].first_slot());
        let slots = self.heap[table].slots().get(from..).unwrap_or_default();
        let skipped = slots.iter().take_while(|entry| entry.key == Value::Unset).count();
        let slot = (skipped < slots.len()).then_some(from + skipped);
        self.charge(skipped).map(|()| slot)
    }

    fn part_of(&mut self, table: Handle<Table>, entry: Entry, part: Part) -> Value {
        match part {
            Part::Own | Part::Both if self.heap[table].form.pairs => self.new_entry(table, entry),
            Part::Own | Part::Key => entry.key,
            Part::Value => entry.value,
            Part::Both => self.new_pair(entry.key, entry.value),
        }
    }

    /// What a loop over a view of a dictionary, or over a set, would take first.
    pub fn first_of_view(&mut self, items: Value, view: Label) -> Result<Option<Value>> {
        let table = self.table(items)?;
        let slot = match self.heap[table].form.sorted || self.is_worth_ranking(table) {
            true => self.slot_at(table, 0)?,
            false => self.walkable(items).and_then(|_| self.next_slot(table, 0))?,
        };
        let part = if matches!(items, Value::Set(_)) { Part::Key } else { Part::of(view) };
        Ok(slot.map(|slot| self.part_of(table, self.heap[table].slots()[slot], part)))
    }

    pub fn resized_in_loop(&self, items: Value) -> Interrupt {
        Interrupt::error(ErrorKind::Runtime, messages::resized_in_loop(self.kind_name(items)))
            .with_hint(messages::resized_in_loop_hint())
    }
}
