//! A model of a processor's cache. It counts the same misses on every machine, so they can be charged for.

use std::cell::Cell;
use std::hint::cold_path;

use super::heap::{Region, Stored};
use super::{Handle, Heap, Seq, Table};

const LINE_BYTES: usize = 64;
const LINES: usize = (1 << 20) / LINE_BYTES;
/// This much of an object's content comes with the object.
const HEAD_BYTES: usize = 512;
/// A processor fetches ahead of a walk. Here a walk is reads within a stretch of lines that was read a moment ago.
const STRETCH_LINES: u32 = 64;
/// Prime, so that two lines which push each other out do not push out each other's stretches as well.
const STRETCHES: usize = 61;

#[derive(Default)]
pub struct Cache {
    /// Reads are followed only while this is set.
    pub is_watching: bool,
    /// What each slot holds. Both are empty until the first watch.
    lines: Vec<Cell<u32>>,
    stretches: Vec<Cell<u32>>,
    misses: Cell<u64>,
}

impl Cache {
    pub fn watch(&mut self) {
        self.lines.resize(LINES, Cell::new(0));
        self.stretches.resize(STRETCHES, Cell::new(0));
        self.is_watching = true;
    }

    /// The misses since the last call.
    pub fn take_misses(&mut self) -> u64 {
        self.misses.take()
    }

    /// Reads a line of a region, which makes for `misses` if it is not at hand. Any number can name a region.
    #[inline(never)]
    fn read(&self, region: usize, line: usize, misses: u64) {
        let start = ((region as u64 + 1).wrapping_mul(super::table::ODD_GOLDEN_RATIO) >> 32) as u32;
        let line = start.wrapping_add(line as u32);
        let stretch = line / STRETCH_LINES;
        if self.lines[line as usize % LINES].replace(line) != line
            && self.stretches[stretch as usize % STRETCHES].replace(stretch) != stretch
        {
            self.misses.set(self.misses.get() + misses);
        }
    }
}

impl Heap {
    #[inline(always)]
    pub fn note_object<T: Stored>(&self, handle: Handle<T>) {
        if self.cache.is_watching {
            cold_path();
            // One miss for the slot, and one for the buffer that it points to.
            self.cache.read(T::REGION, handle.number(), 2);
        }
    }

    /// Tells the cache model of a read this many bytes into an object's content.
    #[inline(always)]
    pub fn note_content<T: Stored>(&self, handle: Handle<T>, offset: impl FnOnce() -> usize) {
        if self.cache.is_watching {
            cold_path();
            self.read_content(handle.number() * Region::Content as usize + T::REGION, offset());
        }
    }

    #[inline(never)]
    fn read_content(&self, object: usize, offset: usize) {
        if offset >= HEAD_BYTES {
            self.cache.read(Region::Content as usize + object, offset / LINE_BYTES, 1);
        }
    }

    /// Tells the cache model of a read of a list's or a tuple's item.
    #[inline]
    pub fn note_item(&self, handle: Handle<Seq>, position: usize) {
        self.note_object(handle);
        self.note_content(handle, || position * self.unnoted(handle).items.width());
    }

    /// Tells the cache model of a search for a key.
    #[inline(always)]
    pub fn note_search(&self, handle: Handle<Table>, hash: u32) {
        self.note_content(handle, || Table::slab(self).get(handle).offset_of(hash));
    }
}
