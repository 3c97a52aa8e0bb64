//! The items of a list or a tuple.

use std::cell::OnceCell;
use std::hint::cold_path;
use std::ops::{Deref, DerefMut, Range};

use super::Value;

/// A gap at the front is never closed for fewer slots than this.
const LEAST_GAP: usize = 16;
/// An array shorter than this is stored whole from the start.
const LEAST_UNTOUCHED: usize = 256;

/// A slice of values that grows and shrinks at both ends in amortised constant time.
///
/// The end of a long array is not stored until something writes there, so declaring one takes no time. `len`, `at` and
/// `at_mut` work on it as it is; taking it as a slice stores it all.
#[derive(Clone, Debug, Default)]
pub struct Items {
    stored: Vec<Value>,
    /// The slots before this one are a gap, for a queue to move through.
    start: usize,
    /// Only where there is no gap.
    tail: Option<Box<Tail>>,
}

/// Copies of one scalar that follow the stored items.
#[derive(Clone, Debug)]
struct Tail {
    count: usize,
    filler: Value,
    /// All the items, once they have been read as a slice. The next write stores them.
    whole: OnceCell<Vec<Value>>,
}

impl Items {
    /// `filler` must not be on the heap.
    pub fn untouched(filler: Value, count: usize) -> Self {
        if count < LEAST_UNTOUCHED {
            return vec![filler; count].into();
        }
        Self { tail: Some(Box::new(Tail { count, filler, whole: OnceCell::new() })), ..Self::default() }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.stored.len() - self.start + self.tail.as_ref().map_or(0, |tail| tail.count)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.stored.len() == self.start && self.tail.is_none()
    }

    /// The leading items, up to the last that may have been written.
    #[inline(always)]
    pub fn stored(&self) -> &[Value] {
        &self.stored[self.start..]
    }

    /// How many items take no room yet.
    pub fn untouched_count(&self) -> usize {
        self.tail.as_ref().filter(|tail| tail.whole.get().is_none()).map_or(0, |tail| tail.count)
    }

    #[inline(always)]
    pub fn at(&self, position: usize) -> Option<&Value> {
        let slot = position.checked_add(self.start)?;
        if slot < self.stored.len() {
            return Some(&self.stored[slot]);
        }
        cold_path();
        self.tail.as_ref().filter(|tail| slot - self.stored.len() < tail.count).map(|tail| &tail.filler)
    }

    pub fn first(&self) -> Option<&Value> {
        self.at(0)
    }

    /// `None` also for an item that needs `touch` first.
    #[inline(always)]
    pub fn at_mut(&mut self, position: usize) -> Option<&mut Value> {
        if self.tail.as_ref().is_some_and(|tail| tail.whole.get().is_some()) {
            return None;
        }
        self.stored.get_mut(position.checked_add(self.start)?)
    }

    /// Stores the items up to this one and some way past it, and says how many that adds.
    pub fn touch(&mut self, position: usize) -> usize {
        let (before, Some(tail)) = (self.stored.len(), &mut self.tail) else { return 0 };
        let wanted = if position < before { 0 } else { (position + 1 - before).max(before).max(LEAST_GAP) };
        if wanted >= tail.count || tail.whole.get().is_some() {
            self.store_tail();
        } else {
            tail.count -= wanted;
            self.stored.resize(before + wanted, tail.filler);
        }
        self.stored.len() - before
    }

    #[cold]
    fn store_tail(&mut self) {
        let Some(tail) = self.tail.take() else { return };
        let Tail { count, filler, whole } = *tail;
        match whole.into_inner() {
            Some(whole) => self.stored = whole,
            None => self.stored.extend(std::iter::repeat_n(filler, count)),
        }
    }

    #[cold]
    fn with_tail<'a>(&'a self, tail: &'a Tail) -> &'a [Value] {
        let fillers = std::iter::repeat_n(tail.filler, tail.count);
        tail.whole.get_or_init(|| self.stored.iter().copied().chain(fillers).collect())
    }

    /// The gap and all the items.
    #[inline(always)]
    fn slots(&mut self) -> &mut Vec<Value> {
        if self.tail.is_some() {
            self.store_tail();
        }
        &mut self.stored
    }

    /// The items with no gap, for a change that takes as long as they are anyway.
    pub fn as_vec(&mut self) -> &mut Vec<Value> {
        self.stored.drain(..std::mem::take(&mut self.start));
        self.slots()
    }

    pub fn fill_part(&mut self, part: Range<usize>, value: Value) {
        if self.tail.as_ref().is_some_and(|tail| tail.filler == value && tail.whole.get().is_none()) {
            self.stored.iter_mut().take(part.end).skip(part.start).for_each(|item| *item = value);
        } else {
            self[part].fill(value);
        }
    }

    #[inline(always)]
    pub fn push(&mut self, item: Value) {
        self.slots().push(item);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Value> {
        if self.is_empty() { None } else { self.slots().pop() }
    }

    #[inline(always)]
    pub fn extend(&mut self, items: impl IntoIterator<Item = Value>) {
        self.slots().extend(items);
    }

    #[inline]
    pub fn extend_from_slice(&mut self, items: &[Value]) {
        self.slots().extend_from_slice(items);
    }

    pub fn insert(&mut self, position: usize, item: Value) {
        if position == 0 && self.start == 0 && self.len() > LEAST_GAP {
            let gap = self.len() / 2;
            self.slots().splice(..0, std::iter::repeat_n(Value::Nil, gap));
            self.start = gap;
        }
        if position == 0 && self.start > 0 {
            self.start -= 1;
            self.stored[self.start] = item;
        } else {
            let slot = self.start + position;
            self.slots().insert(slot, item);
        }
    }

    pub fn remove(&mut self, position: usize) -> Value {
        let slot = self.start + position;
        if position > 0 {
            return self.slots().remove(slot);
        }
        let item = self.slots()[slot];
        self.start += 1;
        if self.start > self.len() + LEAST_GAP {
            self.as_vec();
        }
        item
    }

    /// Puts `items` in the place of a part.
    pub fn splice(&mut self, part: Range<usize>, items: impl IntoIterator<Item = Value>) {
        let slots = self.start + part.start..self.start + part.end;
        self.slots().splice(slots, items);
    }

    pub fn drain(&mut self, part: Range<usize>) {
        self.splice(part, []);
    }

    pub fn truncate(&mut self, length: usize) {
        if length < self.len() {
            let end = self.start + length;
            self.slots().truncate(end);
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.stored.clear();
        (self.start, self.tail) = (0, None);
    }

    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.stored.capacity()
    }
}

impl Deref for Items {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        match &self.tail {
            None => self.stored(),
            Some(tail) => self.with_tail(tail),
        }
    }
}

impl DerefMut for Items {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Value] {
        let start = self.start;
        &mut self.slots()[start..]
    }
}

impl From<Vec<Value>> for Items {
    #[inline]
    fn from(stored: Vec<Value>) -> Self {
        Self { stored, start: 0, tail: None }
    }
}

impl FromIterator<Value> for Items {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}
