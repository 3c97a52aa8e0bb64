//! Changing a list's items.

use std::hint::black_box;
use std::ops::{DerefMut, Range};

use super::store::{Item, Store, with_slots};
use super::{Items, LEAST_UNTOUCHED};
use crate::lang::runtime::Value;

/// A gap at the front is never closed for fewer slots than this.
const LEAST_GAP: usize = 16;

/// Writing in place.
impl Items {
    /// Gives up on an item that is not stored yet, and on a value of another kind than the packed ones.
    #[inline(always)]
    pub fn try_set(&mut self, position: usize, value: Value) -> Option<()> {
        if self.whole.get().is_some() {
            return None;
        }
        match &mut self.store {
            Store::Values { values, .. } => *values.get_mut(position)? = value,
            Store::Ints(ints) => *ints.get_mut(position)? = Item::of(value)?,
            other => with_slots!(black_box(other), |slots, start| {
                *slots.get_mut(position.checked_add(start)?)? = Item::of(value)?
            }),
        }
        Some(())
    }

    /// Does nothing at a position outside.
    pub fn set(&mut self, position: usize, value: Value) {
        if self.try_set(position, value).is_none() && position < self.len() {
            self.touch(position);
            if self.try_set(position, value).is_none() {
                self[position] = value;
            }
        }
    }

    /// Overwrites the items from a position on.
    pub fn set_part(&mut self, start: usize, values: &[Value]) {
        (start..).zip(values).for_each(|(position, &value)| self.set(position, value));
    }

    /// Stores the items up to this one and some way past it.
    fn touch(&mut self, position: usize) {
        let stored = self.store.len();
        if let Some(tail) = self.tail.as_mut().filter(|_| position >= stored && self.whole.get().is_none()) {
            let wanted = (position + 1 - stored).max(stored).max(LEAST_UNTOUCHED).min(tail.count);
            with_slots!(&mut self.store, |slots| slots.reserve_exact(wanted));
            self.store.pad(tail.filler, wanted);
            tail.count -= wanted;
            self.tail.take_if(|tail| tail.count == 0);
        }
    }

    pub fn fill_part(&mut self, part: Range<usize>, value: Value) {
        if self.whole.get().is_some() {
            return self[part].fill(value);
        }
        let covers_tail = part.start <= self.store.len() && part.end == self.len();
        let is_of_kind = value.is_immediate() && self.store.pad(value, 0).is_some();
        match &mut self.tail {
            Some(tail) if tail.filler == value || (covers_tail && is_of_kind) => tail.filler = value,
            _ => self.touch(part.end.saturating_sub(1)),
        }
        let stored = self.store.len();
        let (from, until) = (part.start.min(stored), part.end.min(stored));
        let filled = with_slots!(&mut self.store, |slots, start| {
            Item::of(value).map(|item| slots[start + from..start + until].fill(item))
        });
        if filled.is_none() {
            self[part].fill(value);
        }
    }

    pub fn swap(&mut self, first: usize, second: usize) {
        if let (Some(a), Some(b)) = (self.at(first), self.at(second)) {
            self.set(first, b);
            self.set(second, a);
        }
    }

    pub fn reverse(&mut self) {
        if self.is_stored() {
            with_slots!(&mut self.store, |slots, start| slots[start..].reverse())
        } else {
            self[..].reverse()
        }
    }

    /// Whether the store has all the items, and nothing else has.
    #[inline(always)]
    fn is_stored(&self) -> bool {
        self.tail.is_none() && self.whole.get().is_none()
    }

    /// All the items as values, and the gap before them.
    #[inline(always)]
    pub(in crate::lang::runtime) fn slots(&mut self) -> (&mut Vec<Value>, usize) {
        if self.tail.is_some() || !matches!(self.store, Store::Values { .. } | Store::Queue { .. }) {
            self.unpack();
        }
        match &mut self.store {
            Store::Values { values, .. } => (values, 0),
            Store::Queue { start, slots } => (slots, *start as usize),
            _ => unreachable!("it was just unpacked"),
        }
    }

    #[cold]
    fn unpack(&mut self) {
        let values = self.whole.take().map_or_else(|| self.to_vec(), |whole| whole.0);
        (self.store, self.tail) = (Store::Values { was_packed: true, values }, None);
    }
}

/// Changing the length.
impl Items {
    /// The items with no gap, for a change that takes as long as they are anyway.
    pub fn as_vec(&mut self) -> &mut Vec<Value> {
        if let Store::Queue { start, slots } = &mut self.store {
            slots.drain(..*start as usize);
            self.store = Store::Values { was_packed: true, values: std::mem::take(slots) };
        }
        self.slots().0
    }

    fn set_gap(&mut self, gap: usize) {
        match &mut self.store {
            Store::Queue { start, .. } => *start = gap as u32,
            _ => self.store = Store::Queue { start: gap as u32, slots: std::mem::take(self.slots().0) },
        }
    }

    #[inline(always)]
    pub fn push(&mut self, item: Value) {
        match (&mut self.store, &self.tail) {
            (Store::Values { values, .. }, None) => values.push(item),
            _ => self.push_to_other(item),
        }
    }

    #[inline(never)]
    fn push_to_other(&mut self, item: Value) {
        if !self.is_stored()
            || with_slots!(&mut self.store, |slots| Item::of(item).map(|item| slots.push(item))).is_none()
        {
            self.store_all();
            if self.store.pad(item, 1).is_none() {
                self.slots().0.push(item);
            }
        }
    }

    /// Leaves the items packed if it can.
    fn store_all(&mut self) {
        if self.whole.get().is_some() {
            self.unpack();
        }
        self.touch(self.len());
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Value> {
        match (&mut self.store, &self.tail) {
            (Store::Values { values, .. }, None) => values.pop(),
            _ => self.back().inspect(|_| self.truncate(self.len() - 1)),
        }
    }

    #[inline(always)]
    pub fn extend(&mut self, items: impl IntoIterator<Item = Value>) {
        self.slots().0.extend(items);
    }

    #[inline]
    pub fn extend_from_slice(&mut self, items: &[Value]) {
        self.slots().0.extend_from_slice(items);
    }

    pub fn insert(&mut self, position: usize, item: Value) {
        let (slots, mut gap) = self.slots();
        if position == 0 && gap == 0 && slots.len() > LEAST_GAP {
            gap = slots.len() / 2;
            slots.splice(..0, std::iter::repeat_n(Value::Nil, gap));
        }
        if position == 0 && gap > 0 {
            slots[gap - 1] = item;
            self.set_gap(gap - 1);
        } else {
            slots.insert(gap + position, item);
        }
    }

    pub fn remove(&mut self, position: usize) -> Value {
        let (slots, gap) = self.slots();
        if position > 0 {
            return slots.remove(gap + position);
        }
        let (item, left) = (slots[gap], slots.len() - gap - 1);
        self.set_gap(gap + 1);
        if gap >= left + LEAST_GAP {
            self.as_vec();
        }
        item
    }

    /// Puts `items` in the place of a part.
    pub fn splice(&mut self, part: Range<usize>, items: impl IntoIterator<Item = Value>) {
        let (slots, gap) = self.slots();
        slots.splice(gap + part.start..gap + part.end, items);
    }

    pub fn drain(&mut self, part: Range<usize>) {
        self.splice(part, []);
    }

    pub fn truncate(&mut self, length: usize) {
        if length < self.len() {
            self.store_all();
            with_slots!(&mut self.store, |slots, start| slots.truncate(start + length));
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.clear_keeping(usize::MAX);
    }

    /// A buffer of up to `most` values stays.
    #[inline]
    pub fn clear_keeping(&mut self, most: usize) {
        match (&mut self.store, &self.tail) {
            (Store::Values { was_packed, values }, None) if values.capacity() <= most => {
                values.clear();
                *was_packed = false;
            }
            _ => *self = Self::default(),
        }
    }
}

impl DerefMut for Items {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Value] {
        let (slots, gap) = self.slots();
        &mut slots[gap..]
    }
}
