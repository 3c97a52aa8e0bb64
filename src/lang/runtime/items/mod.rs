//! The items of a list or a tuple.

mod gap;
mod store;
#[cfg(test)]
mod tests;
mod truths;
mod write;

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::hint::{black_box, cold_path};
use std::ops::{Deref, Range};

pub use self::store::{Code, Item, Packing};
use self::store::{Store, with_slots};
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
    tail: Option<Box<Tail>>,
    /// All the items, once packed or untouched ones have been read as a slice. The next write stores them.
    whole: OnceCell<Box<Whole>>,
}

/// The items that follow the stored ones.
#[derive(Clone, Debug)]
enum Tail {
    /// Copies of a scalar of the store's kind. Or of a pattern on the heap, which only `Vm::make_items` can copy.
    Copies { count: usize, filler: Value },
    /// Those after the gap of a linked list.
    Rest(VecDeque<Value>),
}

impl Tail {
    #[inline(always)]
    fn len(&self) -> usize {
        match self {
            Self::Copies { count, .. } => *count,
            Self::Rest(rest) => rest.len(),
        }
    }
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
        let tail = (stored < count).then(|| Box::new(Tail::Copies { count, filler }));
        Self { store: packed.unwrap_or_else(|| Store::of(vec![filler; stored])), tail, whole: OnceCell::new() }
    }

    /// Copies of a pattern on the heap, none of which is made yet.
    pub fn patterned(pattern: Value, count: usize) -> Self {
        Self { tail: Some(Box::new(Tail::Copies { count, filler: pattern })), ..Self::default() }
    }

    /// What the items that are yet to be made are copies of, and the position of the first.
    #[inline]
    pub fn pattern(&self) -> Option<(Value, usize)> {
        match **self.tail.as_ref()? {
            Tail::Copies { filler, .. } if !filler.is_immediate() => Some((filler, self.store.len())),
            _ => None,
        }
    }

    /// Takes the next copy of the pattern.
    pub fn add_made(&mut self, copy: Value) {
        if let Some(Tail::Copies { count, .. }) = self.tail.as_deref_mut() {
            *count -= 1;
            self.store.pad(copy, 1);
            self.tail.take_if(|tail| tail.len() == 0);
            self.whole.take();
        }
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
        self.store.len() + self.tail.as_ref().map_or(0, |tail| tail.len())
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many items take no room yet.
    #[inline]
    pub fn untouched_count(&self) -> usize {
        match self.tail.as_deref() {
            Some(Tail::Copies { count, .. }) if self.whole.get().is_none() => *count,
            _ => 0,
        }
    }

    /// The bytes of each of the others.
    #[inline]
    pub fn width(&self) -> usize {
        if self.whole.get().is_some() { VALUE_BYTES } else { self.store.width() }
    }
}

/// Reading.
impl Items {
    /// Calls `found` with every value in it that can be on the heap.
    #[inline]
    pub fn trace(&self, mut found: impl FnMut(Value)) {
        self.unpacked().iter().copied().for_each(&mut found);
        match self.tail.as_deref() {
            Some(Tail::Copies { filler, .. }) => found(*filler),
            Some(Tail::Rest(rest)) => rest.iter().copied().for_each(found),
            None => {}
        }
    }

    /// The first items, as far as they are stored as values.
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

    /// All the items, if they are simply a vector of values.
    #[inline(always)]
    pub fn plain(&self) -> Option<&[Value]> {
        Value::slots(&self.store).filter(|_| self.tail.is_none())
    }

    pub fn packing(&self) -> Packing {
        self.store.kind()
    }

    /// `at`, for a list whose items are stored as `T`. It gives up after a gap.
    #[inline(always)]
    pub fn packed_at<T: Item>(&self, position: usize) -> Option<Value> {
        let slots = T::slots(&self.store)?;
        if let Some(item) = slots.get(position) {
            return Some(item.value());
        }
        cold_path();
        match *self.tail.as_deref()? {
            Tail::Copies { count, filler } if position < slots.len() + count && filler.is_immediate() => {
                T::of(filler).map(T::value)
            }
            _ => None,
        }
    }

    /// `None` outside, and for a copy of a pattern that is yet to be made.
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
        self.in_tail(position.wrapping_sub(self.store.len()))
    }

    #[inline(always)]
    fn in_tail(&self, offset: usize) -> Option<Value> {
        match self.tail.as_deref()? {
            &Tail::Copies { count, filler } => (offset < count && filler.is_immediate()).then_some(filler),
            Tail::Rest(rest) => rest.get(offset).copied(),
        }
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
        match self.tail.as_deref() {
            Some(Tail::Copies { filler, .. }) => copy.resize(part.len(), *filler),
            Some(Tail::Rest(rest)) => {
                copy.extend(rest.range(part.start.max(stored) - stored..part.end.max(stored) - stored))
            }
            None => {}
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
            (Store::Queue { .. }, None) => self.unpacked(),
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
