//! Maps and sets of our own words. No input chooses their keys, so they can do with a cheap hash.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

pub type WordMap<Word, Value> = HashMap<Word, Value, BuildHasherDefault<WordHasher>>;
pub type WordSet<Word> = HashSet<Word, BuildHasherDefault<WordHasher>>;

/// FNV-1a, which is the same on every machine and with every release of Rust.
pub struct WordHasher(u64);

impl Default for WordHasher {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Hasher for WordHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    /// Positions and discriminants must hash alike where `usize` is narrower.
    fn write_usize(&mut self, value: usize) {
        self.write(&(value as u64).to_le_bytes());
    }

    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}
