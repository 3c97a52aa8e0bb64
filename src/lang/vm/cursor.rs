//! Where a loop is in a dictionary or a set. It all fits the one whole number that any loop keeps as its position.

use super::{Vm, messages};
use crate::lang::bytecode::ErrorKind;
use crate::lang::runtime::{Handle, Interrupt, Label, Result, Table, Value};

const SLOT_BITS: u32 = 32;
const PART_BITS: u32 = 2;

/// What a loop takes of each entry.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Key,
    Value,
    Both,
}

/// From the lowest bits: the next slot, the [`Part`], and one more than the size that the table must keep, or else 0.
#[derive(Clone, Copy)]
pub struct Cursor(pub i64);

impl Cursor {
    fn new(part: Part, size: Option<usize>) -> Self {
        Self((size.map_or(0, |size| size as i64 + 1) << PART_BITS | part as i64) << SLOT_BITS)
    }

    #[inline]
    pub fn slot(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline]
    fn part(self) -> Part {
        match self.0 >> SLOT_BITS & ((1 << PART_BITS) - 1) {
            0 => Part::Key,
            1 => Part::Value,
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
            _ if table.form.pairs || !self.allows(table) => None,
            Part::Key => Some(entry.key),
            Part::Value => Some(entry.value),
            Part::Both => None,
        }
    }
}

impl Vm {
    /// What a loop over a `walkable` value goes through, and its first position.
    pub(super) fn start_of_loop(&self, items: Value) -> (Value, Value) {
        let (items, part) = match items {
            Value::List(view) if let (Some(table), Some(label)) = (self.heap[view].owner, self.heap[view].label) => {
                let part = match label {
                    Label::DictKeys => Part::Key,
                    Label::DictValues => Part::Value,
                    _ => Part::Both,
                };
                (Value::Dict(table.handle()), part)
            }
            _ => (items, Part::Key),
        };
        let (Value::Dict(table) | Value::Set(table)) = items else { return (items, Value::Int(0)) };
        (items, Value::Int(Cursor::new(part, self.rules().loops_fix_size.then(|| self.heap[table].len())).0))
    }

    /// The next item of a loop over `items`, whose table this is, and the position after it.
    pub(super) fn next_entry(
        &mut self,
        items: Value,
        table: Handle<Table>,
        cursor: Cursor,
    ) -> Result<Option<(Value, i64)>> {
        if !cursor.allows(&self.heap[table]) {
            let name = if matches!(items, Value::Set(_)) { "Set" } else { "dictionary" };
            return Err(self.resized_in_loop(items).known_as(format!("{name} changed size during iteration")));
        }
        let mut next = cursor.slot();
        let Some(key) = self.next_item(items, &mut next)? else { return Ok(None) };
        let value = self.heap[table].slots()[next - 1].value;
        let item = match cursor.part() {
            Part::Key => key,
            Part::Value => value,
            Part::Both => self.new_pair(key, value),
        };
        Ok(Some((item, cursor.0 + (next - cursor.slot()) as i64)))
    }

    pub fn resized_in_loop(&self, items: Value) -> Interrupt {
        Interrupt::error(ErrorKind::Runtime, messages::resized_in_loop(self.kind_name(items)))
            .with_hint(messages::resized_in_loop_hint())
    }
}
