use std::marker::PhantomData;
use std::num::NonZeroU32;

use super::Value;

/// Objects up to this many slots apart are fetched together.
const NEAR_SLOTS: usize = 16;

/// Names an object on the heap.
///
/// A register above a function's live ones may hold a handle to a freed slot. Nothing reads it, and
/// marking it only keeps an empty or unrelated object a little longer.
pub struct Handle<T>(usize, PhantomData<fn() -> T>);

impl<T> Handle<T> {
    /// Tells objects apart, and is the same on every run.
    #[inline]
    pub fn number(self) -> usize {
        self.0
    }

    /// The one with this `number`, if there is such an object.
    #[inline]
    pub fn numbered(number: usize) -> Self {
        Self(number, PhantomData)
    }

    pub fn small(self) -> SmallHandle<T> {
        SmallHandle(NonZeroU32::MIN.saturating_add(self.0 as u32), PhantomData)
    }
}

/// A handle that takes four bytes, even in an `Option`.
#[derive(Debug)]
pub struct SmallHandle<T>(NonZeroU32, PhantomData<fn() -> T>);

impl<T> SmallHandle<T> {
    #[inline]
    pub fn handle(self) -> Handle<T> {
        Handle(self.0.get() as usize - 1, PhantomData)
    }
}

impl<T> Clone for SmallHandle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for SmallHandle<T> {}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Handle<T> {}

impl<T> std::fmt::Debug for Handle<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "#{}", self.0)
    }
}

/// What the collector needs from a kind of object.
pub trait Collected: Default {
    /// Bytes as the memory limit counts them: by length, so that the allocator has no say.
    fn bytes(&self) -> usize;

    /// How many of those bytes the limit forgives.
    fn spared(&self) -> usize {
        0
    }

    /// May take a smaller form, having survived a collection.
    fn shrink(&mut self) {}

    fn trace(&self, found: &mut impl FnMut(Value));

    /// Becomes the default again. A small buffer may stay, to spare the next object an allocation.
    fn release(&mut self) {
        *self = Self::default();
    }
}

/// The objects of one kind.
#[derive(Default)]
pub struct Slab<T> {
    /// Those past both `marks` and `cursor` are spare, left by an earlier run.
    objects: Vec<T>,
    /// For each slot up to the last survivor of the latest collection, whether it survived.
    marks: Vec<bool>,
    /// Every slot before this one is taken.
    cursor: usize,
    last_marked: usize,
    /// How often this collection has marked an object far from the one before.
    pub jumps: u64,
    /// The sum of `Collected::spared` over what this collection has marked.
    pub spared: usize,
}

impl<T: Collected> Slab<T> {
    /// A default object.
    #[inline(always)]
    pub fn allocate(&mut self) -> (Handle<T>, &mut T) {
        let mut slot = self.cursor;
        while self.marks.get(slot) == Some(&true) {
            slot += 1;
        }
        self.cursor = slot + 1;
        if slot >= self.objects.len() {
            self.grow();
        }
        (Handle(slot, PhantomData), &mut self.objects[slot])
    }

    /// Frees the object that was allocated last.
    #[inline]
    pub fn take_back(&mut self, handle: Handle<T>) {
        self.objects[handle.0].release();
        self.cursor = handle.0;
    }

    #[cold]
    fn grow(&mut self) {
        self.objects.push(T::default());
    }

    #[inline]
    pub fn get(&self, handle: Handle<T>) -> &T {
        &self.objects[handle.0]
    }

    #[inline]
    pub fn get_mut(&mut self, handle: Handle<T>) -> &mut T {
        &mut self.objects[handle.0]
    }

    /// `get`, with no code for a panic. Every handle has an object.
    #[inline(always)]
    pub fn find(&self, handle: Handle<T>) -> Option<&T> {
        self.objects.get(handle.0)
    }

    #[inline(always)]
    pub fn find_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        self.objects.get_mut(handle.0)
    }

    /// A default object, beside another one to fill it from.
    #[inline(always)]
    pub fn allocate_beside(&mut self, source: Handle<T>) -> (Handle<T>, &mut T, &T) {
        let handle = self.allocate().0;
        let [new, source] = self.objects.get_disjoint_mut([handle.0, source.0]).expect("the source is not free");
        (handle, new, source)
    }

    /// No object of this run lies past so many slots.
    pub fn extent(&self) -> usize {
        self.marks.len().max(self.cursor)
    }

    /// Starts a collection.
    pub fn clear_marks(&mut self) {
        let extent = self.extent();
        self.marks.clear();
        self.marks.resize(extent, false);
        (self.last_marked, self.jumps, self.spared) = (0, 0, 0);
    }

    /// Marks an object. The first time, reports what it holds and gives its size.
    #[inline]
    pub fn mark(&mut self, handle: Handle<T>, found: &mut impl FnMut(Value)) -> usize {
        match self.marks.get_mut(handle.0) {
            Some(mark) if !*mark => {
                *mark = true;
                self.jumps += u64::from(self.last_marked.abs_diff(handle.0) > NEAR_SLOTS);
                self.last_marked = handle.0;
                self.objects[handle.0].shrink();
                self.spared += self.objects[handle.0].spared();
                self.objects[handle.0].trace(found);
                self.objects[handle.0].bytes()
            }
            _ => 0,
        }
    }

    pub fn is_marked(&self, handle: Handle<T>) -> bool {
        self.marks.get(handle.0) == Some(&true)
    }

    /// Frees what is not marked.
    pub fn sweep(&mut self) {
        let kept = self.marks.iter().rposition(|&mark| mark).map_or(0, |last| last + 1);
        self.objects[kept..self.marks.len()].iter_mut().for_each(T::release);
        self.marks.truncate(kept);
        self.objects.iter_mut().zip(&self.marks).filter(|(_, mark)| !**mark).for_each(|(object, _)| object.release());
        self.cursor = 0;
    }
}
