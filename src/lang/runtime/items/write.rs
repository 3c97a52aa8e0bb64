//! Changing a list's items.

use std::hint::black_box;
use std::ops::{DerefMut, Range};

use super::store::{Item, Store, with_slots};
use super::{Items, LEAST_UNTOUCHED, Tail};
use crate::lang::runtime::Value;

/// The room at the front is never closed for fewer slots than this.
const LEAST_ROOM: usize = 16;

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

    /// `try_set`, for a list whose items are stored as `T`.
    #[inline(always)]
    pub fn set_packed<T: Item>(&mut self, position: usize, value: Value) -> Option<()> {
        let slot = T::slots_mut(&mut self.store).filter(|_| self.whole.get().is_none())?.get_mut(position)?;
        T::of(value).map(|item| *slot = item)
    }

    /// Does nothing at a position outside.
    pub fn set(&mut self, position: usize, value: Value) {
        if self.try_set(position, value).is_none() && position < self.len() {
            if let Some(offset) = position.checked_sub(self.store.len())
                && let Some(rest) = self.rest_mut()
            {
                rest[offset] = value;
                return;
            }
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
        if let Some(Tail::Copies { count, filler }) = self.tail.as_deref_mut()
            && position >= stored
            && self.whole.get().is_none()
        {
            let wanted = (position + 1 - stored).max(stored).max(LEAST_UNTOUCHED).min(*count);
            with_slots!(&mut self.store, |slots| slots.reserve_exact(wanted));
            self.store.pad(*filler, wanted);
            *count -= wanted;
            self.tail.take_if(|tail| tail.len() == 0);
        }
    }

    pub fn fill_part(&mut self, part: Range<usize>, value: Value) {
        if self.whole.get().is_some() || self.has_gap() {
            return self[part].fill(value);
        }
        let covers_tail = part.start <= self.store.len() && part.end == self.len();
        let is_of_kind = value.is_immediate() && self.store.pad(value, 0).is_some();
        match self.tail.as_deref_mut() {
            Some(Tail::Copies { filler, .. }) if *filler == value || (covers_tail && is_of_kind) => *filler = value,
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

    /// All the items as values, and the room before them.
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
        if let Some(rest) = self.take_rest() {
            return self.extend(rest);
        }
        let values = self.whole.take().map_or_else(|| self.to_vec(), |whole| whole.0);
        (self.store, self.tail) = (Store::Values { was_packed: true, values }, None);
    }
}

/// Changing the length.
impl Items {
    /// The items with no room before them, for a change that takes as long as they are anyway.
    pub fn as_vec(&mut self) -> &mut Vec<Value> {
        self.slots();
        if let Store::Queue { start, slots } = &mut self.store {
            slots.drain(..*start as usize);
            self.store = Store::Values { was_packed: true, values: std::mem::take(slots) };
        }
        self.slots().0
    }

    fn set_room(&mut self, room: usize) {
        match &mut self.store {
            Store::Queue { start, .. } => *start = room as u32,
            _ => self.store = Store::Queue { start: room as u32, slots: std::mem::take(self.slots().0) },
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
        if let Some(rest) = self.rest_mut() {
            rest.push_back(item);
        } else if !self.is_stored()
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
        if self.whole.get().is_some() || self.has_gap() {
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
        if position > 0 {
            return self.splice(position..position, &[item]);
        }
        self.before_gap(|items| items.prepend(item))
    }

    fn prepend(&mut self, item: Value) {
        let (slots, mut room) = self.slots();
        if room == 0 && slots.len() > LEAST_ROOM {
            room = slots.len() / 2;
            slots.splice(..0, std::iter::repeat_n(Value::Nil, room));
        }
        if room > 0 {
            slots[room - 1] = item;
            self.set_room(room - 1);
        } else {
            slots.insert(0, item);
        }
    }

    pub fn remove(&mut self, position: usize) -> Value {
        if position > 0 {
            let item = self.at(position).unwrap_or_default();
            self.drain(position..position + 1);
            return item;
        }
        if self.has_gap() && self.store.len() == 0 {
            self.move_gap(1);
        }
        self.before_gap(Self::take_first)
    }

    #[inline]
    fn take_first(&mut self) -> Value {
        let (slots, room) = self.slots();
        let (item, left) = (slots[room], slots.len() - room - 1);
        self.set_room(room + 1);
        if room >= left + LEAST_ROOM {
            self.as_vec();
        }
        item
    }

    /// Puts `items` in the place of a part. A packed list stays so if they are of its kind.
    pub fn splice(&mut self, part: Range<usize>, items: &[Value]) {
        fn put<T: Item>(slots: &mut Vec<T>, part: Range<usize>, items: &[Value]) -> Option<()> {
            let items: Vec<T> = items.iter().map(|&item| T::of(item)).collect::<Option<_>>()?;
            slots.splice(part, items);
            Some(())
        }
        self.store_all();
        if with_slots!(&mut self.store, |slots, start| put(slots, start + part.start..start + part.end, items))
            .is_none()
        {
            self.unpack();
            self.splice(part, items);
        }
    }

    pub fn drain(&mut self, part: Range<usize>) {
        self.splice(part, &[]);
    }

    pub fn truncate(&mut self, length: usize) {
        if let Some(kept) = length.checked_sub(self.store.len())
            && let Some(rest) = self.rest_mut()
        {
            rest.truncate(kept);
            self.tail.take_if(|tail| tail.len() == 0);
        } else if length < self.len() {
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
        let (slots, room) = self.slots();
        &mut slots[room..]
    }
}
