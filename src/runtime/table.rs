//! The ordered hash table behind dictionaries, sets and objects.
//!
//! It knows hashes but not equality, which can need the heap and the program: see `vm::keys`.

use hashbrown::HashTable;

use super::Value;
use super::objects::OBJECT_BYTES;
use super::slab::Collected;
use crate::bytecode::{ClassId, ShapeId};

/// Up to this many entries are searched one by one, with no index.
const SMALL: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// `Unset` once the entry is removed.
    pub key: Value,
    pub value: Value,
    pub hash: u32,
}

/// What reading an absent key does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Missing {
    /// Whatever the reader's rules say.
    #[default]
    Absent,
    /// Gives this and adds nothing, as a `Counter` does.
    Gives(Value),
    /// Adds the result of calling this, as a `defaultdict` does.
    Calls(Value),
    /// Adds the default of the value's shape, as C++'s `map` does.
    AddsDefault,
}

/// Everything about a table except its entries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Form {
    pub missing: Missing,
    pub class: ClassId,
    pub key: ShapeId,
    /// Of a dictionary's values. For an object, anything but `UNTYPED` says that its fields have shapes.
    pub value: ShapeId,
    /// Copied on assignment.
    pub by_value: bool,
    /// `|=` and the like make a new set rather than change this one.
    pub frozen: bool,
    /// Loops go by the order of the keys, not of their arrival.
    pub sorted: bool,
    /// A loop over a dictionary gives keys with their values.
    pub pairs: bool,
    /// Lists, tables and objects as keys are told apart by identity.
    pub by_identity: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    entries: Vec<Entry>,
    index: HashTable<u32>,
    removed: u32,
    /// How many leading entries are known to be in order of their keys.
    pub ordered: u32,
    pub form: Form,
}

impl Table {
    pub const ENTRY_BYTES: usize = size_of::<Entry>() + 8;

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len() - self.removed as usize
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every slot, removed entries included.
    #[inline]
    pub fn slots(&self) -> &[Entry] {
        &self.entries
    }

    /// In order of arrival. For a sorted table call `Vm::arrange` first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !matches!(entry.key, Value::Unset))
    }

    #[inline]
    pub fn value_mut(&mut self, slot: usize) -> &mut Value {
        &mut self.entries[slot].value
    }

    /// The slot with this hash whose key passes `matches`.
    #[inline]
    pub fn find(&self, hash: u32, mut matches: impl FnMut(Value) -> bool) -> Option<usize> {
        let mut fits = |entry: &Entry| entry.hash == hash && matches(entry.key);
        if self.index.is_empty() {
            return self.entries.iter().position(fits);
        }
        self.index.find(spread(hash), |&slot| fits(&self.entries[slot as usize])).map(|&slot| slot as usize)
    }

    /// The slot of a member whose name is this very string, in a small object.
    #[inline]
    pub fn find_interned(&self, name: Value) -> Option<usize> {
        let Value::Text(name) = name else { return None };
        self.entries
            .get(..2 * SMALL)
            .unwrap_or(&self.entries)
            .iter()
            .position(|entry| matches!(entry.key, Value::Text(key) if key == name))
    }

    /// Adds a key that is not in the table.
    #[inline]
    pub fn add(&mut self, entry: Entry) {
        self.entries.push(entry);
        if self.entries.len() > SMALL || !self.index.is_empty() {
            self.index_last();
        }
    }

    fn index_last(&mut self) {
        if self.index.is_empty() || self.removed as usize > self.entries.len() / 2 + SMALL {
            return self.compact();
        }
        let (entries, slot) = (&self.entries, self.entries.len() - 1);
        self.index.insert_unique(spread(entries[slot].hash), slot as u32, |&slot| spread(entries[slot as usize].hash));
    }

    /// Other entries keep their slots, so a loop over the table goes on undisturbed.
    pub fn remove(&mut self, slot: usize) -> Entry {
        let entry = self.entries[slot];
        if let Ok(found) = self.index.find_entry(spread(entry.hash), |&other| other as usize == slot) {
            found.remove();
        }
        if slot + 1 == self.entries.len() {
            self.entries.pop();
            self.ordered = self.ordered.min(slot as u32);
            return entry;
        }
        self.entries[slot] = Entry { key: Value::Unset, value: Value::Unset, hash: 0 };
        self.removed += 1;
        entry
    }

    /// Closes the gaps, so that an entry's slot is its position.
    pub fn compact(&mut self) {
        let live = |entry: &Entry| !matches!(entry.key, Value::Unset);
        self.ordered = self.entries.iter().take(self.ordered as usize).filter(|entry| live(entry)).count() as u32;
        self.entries.retain(live);
        self.removed = 0;
        self.index.clear();
        if self.entries.len() > SMALL {
            let hash_of = |slot: &u32| spread(self.entries[*slot as usize].hash);
            for slot in 0..self.entries.len() as u32 {
                self.index.insert_unique(hash_of(&slot), slot, hash_of);
            }
        }
    }

    /// Takes other entries, whose keys must be distinct.
    pub fn replace(&mut self, entries: Vec<Entry>) {
        (self.entries, self.ordered) = (entries, 0);
        self.index = HashTable::new();
        self.compact();
    }

    pub fn clear(&mut self) {
        self.replace(Vec::new());
    }
}

impl Collected for Table {
    fn bytes(&self) -> usize {
        2 * OBJECT_BYTES + self.entries.len() * Self::ENTRY_BYTES
    }

    fn trace(&self, found: &mut impl FnMut(Value)) {
        for entry in &self.entries {
            found(entry.key);
            found(entry.value);
        }
        if let Missing::Gives(value) | Missing::Calls(value) = self.form.missing {
            found(value);
        }
    }

    fn release(&mut self) {
        if self.entries.capacity() > SMALL {
            (self.entries, self.index) = (Vec::new(), HashTable::new());
        }
        self.entries.clear();
        (self.removed, self.ordered, self.form) = (0, 0, Form::default());
    }
}

const ODD_GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// hashbrown reads both the lowest and the highest bits.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Never 0, which marks a removed entry.
#[inline]
pub fn hash_int(int: i64) -> u32 {
    let product = u128::from(int as u64) * u128::from(ODD_GOLDEN_RATIO);
    let folded = (product >> 64) as u64 ^ product as u64;
    ((folded >> 32) as u32 ^ folded as u32).max(1)
}

#[inline]
pub fn mix_hashes(so_far: u32, next: u32) -> u32 {
    hash_int((u64::from(so_far) << 32 | u64::from(next)) as i64)
}

pub fn hash_text(text: &str) -> u32 {
    let word = |chunk: &[u8]| chunk.iter().fold(0u64, |word, &byte| word << 8 | u64::from(byte));
    let mixed = text
        .as_bytes()
        .chunks(8)
        .fold(text.len() as u64, |so_far, chunk| (so_far.rotate_left(29) ^ word(chunk)).wrapping_mul(ODD_GOLDEN_RATIO));
    hash_int(mixed as i64)
}
