//! A model of a processor's cache. It counts the same misses on every machine, so they can be charged for.

use std::cell::Cell;

/// At 64 bytes a line, a mebibyte.
const LINES: usize = 1 << 14;
/// A processor fetches ahead of a walk. Here a walk is reads within a stretch of lines that was read a moment ago.
const STRETCH_LINES: u32 = 64;
const STRETCHES: usize = 64;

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
    pub(super) fn read(&self, region: usize, line: usize, misses: u64) {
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
