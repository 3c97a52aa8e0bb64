//! The items of a list or a tuple.

mod store;
#[cfg(test)]
mod tests;
mod write;

use std::cell::OnceCell;
use std::hint::{black_box, cold_path};
use std::ops::{Deref, Range};

use self::store::{Item, Store, with_slots};
use super::{VALUE_BYTES, Value};
use crate::lang::bytecode::ShapeId;

/// A shorter list is never packed.
const LEAST_PACKED: usize = 64;
/// An array shorter than this is stored whole from the start, and a longer one by at least this many items at a time.
const LEAST_UNTOUCHED: usize = 256;

/// A slice of values that grows and shrinks at both ends in amortised constant time.
///
/// A long list of a declared type is packed: an `int` takes four bytes. The end of a long array is not stored until
/// something writes there, so declaring one takes no time. The methods here work on it as it is. Taking it as a slice
/// of values always works too, but stores it all, unpacked, for good.
#[derive(Clone, Debug)]
pub struct Items {
    store: Store,
    /// Never after a queue.
    tail: Option<Box<Tail>>,
    /// All the items, once packed or untouched ones have been read as a slice. The next write stores them.
    whole: OnceCell<Box<Whole>>,
}

/// Copies of one scalar that follow the stored items. It is of the store's kind.
#[derive(Clone, Debug)]
struct Tail {
    count: usize,
    filler: Value,
}

#[derive(Clone, Debug)]
struct Whole(Vec<Value>);

/// Making them, and their size.
impl Items {
    /// For a list of `element`s. `filler` must not be on the heap.
    pub fn filled(element: ShapeId, filler: Value, count: usize) -> Self {
        let stored = if count < LEAST_UNTOUCHED { count } else { 0 };
        let packed = Store::packing(element).filter(|_| count >= LEAST_PACKED);
        let packed = packed.and_then(|mut store| store.pad(filler, stored).map(|()| store));
        let tail = (stored < count).then(|| Box::new(Tail { count, filler }));
        Self { store: packed.unwrap_or_else(|| Store::of(vec![filler; stored])), tail, whole: OnceCell::new() }
    }

    /// Packs a list of `element`s that has grown long.
    #[inline]
    pub fn pack(&mut self, element: ShapeId) {
        if let (Store::Values { was_packed: false, values }, None) = (&self.store, &self.tail)
            && values.len() >= LEAST_PACKED
            && let Some(mut packed) = Store::packing(element)
            && with_slots!(&mut packed, |slots| values
                .iter()
                .try_for_each(|&item| Item::of(item).map(|item| slots.push(item))))
            .is_some()
        {
            self.store = packed;
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.store.len() + self.tail.as_ref().map_or(0, |tail| tail.count)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many items take no room yet.
    #[inline]
    pub fn untouched_count(&self) -> usize {
        self.tail.as_ref().filter(|_| self.whole.get().is_none()).map_or(0, |tail| tail.count)
    }

    /// The bytes of each of the others.
    #[inline]
    pub fn width(&self) -> usize {
        if self.whole.get().is_some() { VALUE_BYTES } else { self.store.width() }
    }
}

/// Reading.
impl Items {
    /// The items that are stored as values, and so all that can be on the heap.
    #[inline(always)]
    pub fn unpacked(&self) -> &[Value] {
        match &self.store {
            Store::Values { values, .. } => values,
            Store::Queue { start, slots } => &slots[*start as usize..],
            _ => &[],
        }
    }

    /// `at`, for an item that can only be on the heap. It gives up on a queue.
    #[inline(always)]
    pub fn row(&self, position: usize) -> Option<&Value> {
        if let Store::Values { values, .. } = &self.store { values.get(position) } else { None }
    }

    #[inline(always)]
    pub fn at(&self, position: usize) -> Option<Value> {
        macro_rules! give {
            ($item:expr) => {
                if let Some(item) = $item {
                    return Some(item.value());
                }
            };
        }
        match &self.store {
            Store::Values { values, .. } => give!(values.get(position)),
            Store::Ints(ints) => give!(ints.get(position)),
            // Hidden, or the two usual cases would go through this one's jump table as well.
            other => with_slots!(black_box(other), |slots, start| give!(slots.get(position.checked_add(start)?))),
        }
        cold_path();
        let tail = self.tail.as_ref()?;
        (position - self.store.len() < tail.count).then_some(tail.filler)
    }

    #[inline]
    pub fn values(&self) -> impl Iterator<Item = Value> {
        (0..).map_while(|position| self.at(position))
    }

    #[inline]
    pub fn front(&self) -> Option<Value> {
        self.at(0)
    }

    #[inline]
    pub fn back(&self) -> Option<Value> {
        self.at(self.len().checked_sub(1)?)
    }

    /// A copy of the items at some positions, which must be inside.
    pub fn part(&self, part: Range<usize>) -> Vec<Value> {
        let (stored, mut copy) = (self.store.len(), Vec::with_capacity(part.len()));
        let (from, until) = (part.start.min(stored), part.end.min(stored));
        with_slots!(&self.store, |slots, start| {
            copy.extend(slots[start + from..start + until].iter().map(|item| item.value()))
        });
        if let Some(tail) = &self.tail {
            copy.resize(part.len(), tail.filler);
        }
        copy
    }

    pub fn to_vec(&self) -> Vec<Value> {
        self.part(0..self.len())
    }

    #[cold]
    fn as_whole(&self) -> &[Value] {
        &self.whole.get_or_init(|| Box::new(Whole(self.to_vec()))).0
    }
}

impl Default for Items {
    #[inline]
    fn default() -> Self {
        Vec::new().into()
    }
}

impl Deref for Items {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        match (&self.store, &self.tail) {
            (Store::Values { values, .. }, None) => values,
            (Store::Queue { .. }, _) => self.unpacked(),
            _ => self.as_whole(),
        }
    }
}

impl From<Vec<Value>> for Items {
    #[inline]
    fn from(values: Vec<Value>) -> Self {
        Self { store: Store::of(values), tail: None, whole: OnceCell::new() }
    }
}

impl FromIterator<Value> for Items {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}
