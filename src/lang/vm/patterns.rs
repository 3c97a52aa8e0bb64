//! A large array of records, strings or containers is declared as one pattern. Its items are copied from that when
//! they are first used, so `Point queue[1000000]` costs what is put in it.
//!
//! Only a variable's own array is made so, never one inside another value. Whatever takes a list whole calls `make_all`.

use super::Vm;
use crate::lang::runtime::{Handle, Items, Result, Seq, VALUE_BYTES, Value, size_from};

/// A smaller array is made at once.
const LEAST_BYTES: usize = 1 << 20;
const LEAST_ITEMS: usize = 32;
/// This many more than are asked for are made, to spare the next few reads a slow path.
const SPARE_ITEMS: usize = 7;

impl Vm {
    /// The items of a new array, if they can wait. Rows of numbers take no room anyway.
    pub(super) fn patterned(&mut self, item: Value, count: usize) -> Result<Option<Items>> {
        let inner = |&row: &Value| if let Value::List(row) = row { self.heap[row].items.front() } else { None };
        if count < LEAST_ITEMS || std::iter::successors(Some(item), inner).any(Value::is_immediate) {
            return Ok(None);
        }
        let before = self.heap.bytes;
        let first = self.distinct_copy(item)?;
        if (self.heap.bytes - before).saturating_mul(count) < LEAST_BYTES {
            return Ok(None);
        }
        let mut items = Items::patterned(item, count);
        items.add_made(first);
        self.has_patterns = true;
        Ok(Some(items))
    }

    /// Makes the items up to a position.
    #[inline]
    pub fn make_items(&mut self, list: Handle<Seq>, last: usize) -> Result<()> {
        if self.has_patterns && self.heap[list].items.pattern().is_some_and(|(_, next)| next <= last) {
            while let Some((pattern, next)) = self.heap[list].items.pattern()
                && next <= last.saturating_add(SPARE_ITEMS)
            {
                let copy = self.distinct_copy(pattern)?;
                self.grow(VALUE_BYTES)?;
                self.heap[list].items.add_made(copy);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn make_all(&mut self, value: Value) -> Result<()> {
        if let Value::List(list) = value { self.make_items(list, usize::MAX) } else { Ok(()) }
    }

    /// Makes what a built-in may reach: an array up to the farthest pointer into it that is passed too, or else all of it.
    #[cold]
    pub(super) fn make_arguments(&mut self, arguments: &[Value]) -> Result<()> {
        for &argument in arguments {
            let Some((Value::List(list), _)) = self.pointee(argument) else { continue };
            let places = arguments.iter().filter(|other| !matches!(other, Value::List(_)));
            let offsets = places.filter_map(|&other| self.pointee(other)).filter(|place| place.0 == Value::List(list));
            self.make_items(list, offsets.map(|place| size_from(place.1)).max().unwrap_or(usize::MAX))?;
        }
        Ok(())
    }
}
