//! The ordered hash table behind dictionaries, sets and objects.
//!
//! It knows hashes but not equality, which can need the heap and the program: see `vm::keys`.
//!
//! Entries are chained through their own padding. Unlike a general-purpose table, it keeps neighbouring whole numbers
//! in neighbouring buckets, and its work is the same on every machine, so it can be charged for.

mod positions;

use super::objects::OBJECT_BYTES;
use super::ranks::Ranks;
use super::slab::Collected;
use super::{Handle, Str, Value};
use crate::lang::bytecode::{ClassId, ShapeId};

/// Up to this many entries are searched one by one, with no index.
const SMALL: usize = 8;
/// The end of a chain, and past the end of any table.
const NO_SLOT: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// `Unset` once the entry is removed.
    pub key: Value,
    pub value: Value,
    pub hash: u32,
    /// The next slot in its bucket. In a first entry that has been removed, the first slot that has not.
    next: u32,
}

impl Entry {
    #[inline]
    pub fn new(key: Value, value: Value, hash: u32) -> Self {
        Self { key, value, hash, next: NO_SLOT }
    }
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
    /// Looks in this prototype, which may be null.
    Inherits(Value),
}

impl Missing {
    /// That of JavaScript's `Object.prototype`.
    pub const ROOT: Self = Self::Inherits(Value::Undefined);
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
    /// `|=` and the like make a new set rather than change this one. An object ignores writes.
    pub frozen: bool,
    /// Loops go by the order of the keys, not of their arrival.
    pub sorted: bool,
    /// A loop over a dictionary gives keys with their values.
    pub pairs: bool,
    /// It is printed as an `OrderedDict`.
    pub is_ordered_dict: bool,
    /// Lists, tables and objects as keys are told apart by identity.
    pub by_identity: bool,
    /// Unless it is 0, loops go in the order of a hash table of Java's with this power of two of buckets.
    pub bucket_bits: u8,
}

impl Form {
    /// Whether the keys, rather than their arrival, set the order of a loop.
    pub fn follows_keys(&self) -> bool {
        self.sorted || self.bucket_bits > 0
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    entries: Vec<Entry>,
    /// The first slot of each chain. There are none, or a power of two.
    buckets: Vec<u32>,
    removed: u32,
    /// How many leading entries are known to be in order of their keys.
    pub ordered: u32,
    /// Present once a position has been asked for that was not simply a slot.
    ranks: Option<Box<Ranks>>,
    pub form: Form,
}

impl Table {
    pub const ENTRY_BYTES: usize = size_of::<Entry>() + 8;

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len() - self.removed as usize
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn is_small(&self) -> bool {
        self.entries.len() <= SMALL
    }

    /// Every slot, removed entries included.
    #[inline]
    pub fn slots(&self) -> &[Entry] {
        &self.entries
    }

    /// No slot before this one holds an entry.
    #[inline]
    pub fn first_slot(&self) -> usize {
        self.entries.first().filter(|first| first.key == Value::Unset).map_or(0, |first| first.next as usize)
    }

    /// In order of arrival. For a sorted table call `Vm::arrange` first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !matches!(entry.key, Value::Unset))
    }

    #[inline]
    pub fn value_mut(&mut self, slot: usize) -> &mut Value {
        &mut self.entries[slot].value
    }

    /// Whole numbers of one block, as long as the table, never collide. Each block is turned by its own amount.
    #[inline(always)]
    fn bucket(&self, hash: u32) -> usize {
        let last = self.buckets.len().wrapping_sub(1);
        let turn = (u64::from(hash & !(last as u32))).wrapping_mul(ODD_GOLDEN_RATIO);
        (hash as usize).wrapping_add((turn >> 32 ^ turn >> 49) as usize) & last
    }

    /// Roughly how many bytes into the table a search for this hash reads.
    pub(super) fn offset_of(&self, hash: u32) -> usize {
        if self.buckets.is_empty() { 0 } else { self.bucket(hash) * Self::ENTRY_BYTES / 2 }
    }

    /// The slot with this hash whose key passes `matches`, or else how many links were followed, up to `most`.
    #[inline(always)]
    pub fn search(&self, hash: u32, most: usize, mut matches: impl FnMut(Value) -> bool) -> Result<usize, usize> {
        if self.buckets.is_empty() {
            for (slot, entry) in self.entries.iter().enumerate() {
                if entry.hash == hash && matches(entry.key) {
                    return Ok(slot);
                }
            }
            return Err(0);
        }
        let mut slot = self.buckets[self.bucket(hash)] as usize;
        for followed in 0..most {
            let entry = self.entries.get(slot).ok_or(followed)?;
            if entry.hash == hash && matches(entry.key) {
                return Ok(slot);
            }
            slot = entry.next as usize;
        }
        Err(most)
    }

    /// The slot of this very key.
    pub fn find_same(&self, hash: u32, key: Value) -> Option<usize> {
        self.search(hash, usize::MAX, |other| other == key).ok()
    }

    /// The slot of the member whose name is this very string, among an object's first.
    #[inline(always)]
    pub fn field_slot(&self, name: Value) -> Option<usize> {
        self.entries.get(..2 * SMALL).unwrap_or(&self.entries).iter().position(|entry| is_name(entry.key, name))
    }

    /// The member in a slot, if its name is this very string.
    #[inline(always)]
    pub fn field_at(&self, slot: u8, name: Handle<Str>) -> Option<Value> {
        let entry = self.entries.get(usize::from(slot))?;
        if is_name(entry.key, Value::Text(name)) { Some(entry.value) } else { None }
    }

    #[inline(always)]
    pub fn field_at_mut(&mut self, slot: u8, name: Handle<Str>) -> Option<&mut Value> {
        let entry = self.entries.get_mut(usize::from(slot))?;
        if is_name(entry.key, Value::Text(name)) { Some(&mut entry.value) } else { None }
    }

    /// Makes room for the fields of an object, and no more.
    #[inline]
    pub fn reserve(&mut self, entries: usize) {
        self.entries.reserve_exact(entries);
    }

    /// Becomes a copy of an object's table, in the buffer that it has.
    #[inline(always)]
    pub fn copy_fields(&mut self, other: &Table) {
        self.reserve(other.entries.len());
        // For so few, a call of `memcpy` would cost more than the copying.
        match other.entries[..] {
            [a, b] => self.entries.extend([a, b]),
            [a, b, c] => self.entries.extend([a, b, c]),
            _ => self.entries.extend_from_slice(&other.entries),
        }
        if !other.buckets.is_empty() {
            self.buckets.clone_from(&other.buckets);
        }
        (self.removed, self.ordered, self.form) = (other.removed, other.ordered, other.form);
    }

    /// Adds a key that is not in the table.
    #[inline(always)]
    pub fn add(&mut self, entry: Entry) {
        let slot = self.entries.len();
        self.entries.push(entry);
        if 2 * slot < self.buckets.len() {
            self.link(slot);
        } else if slot >= SMALL {
            self.outgrow();
        }
    }

    #[inline(always)]
    fn link(&mut self, slot: usize) {
        let bucket = self.bucket(self.entries[slot].hash);
        self.entries[slot].next = std::mem::replace(&mut self.buckets[bucket], slot as u32);
    }

    #[cold]
    fn outgrow(&mut self) {
        if self.removed as usize > self.entries.len() / 2 + SMALL { self.compact() } else { self.index() }
    }

    /// Makes the buckets anew. At most half are ever taken, and this leaves room for half as many entries again.
    fn index(&mut self) {
        let slots = self.entries.len();
        self.buckets.clear();
        if slots > SMALL {
            self.buckets.resize((3 * slots).next_power_of_two(), NO_SLOT);
            for slot in 0..slots {
                if self.entries[slot].hash != 0 {
                    self.link(slot);
                }
            }
        }
    }

    /// Other entries keep their slots, so a loop over the table goes on undisturbed.
    #[inline]
    pub fn remove(&mut self, slot: usize) -> Entry {
        let entry = self.entries[slot];
        if !self.buckets.is_empty() {
            let bucket = self.bucket(entry.hash);
            let mut link = &mut self.buckets[bucket];
            while *link as usize != slot {
                let earlier = *link as usize;
                link = &mut self.entries[earlier].next;
            }
            *link = entry.next;
        }
        if let Some(ranks) = &mut self.ranks {
            ranks.remove(slot);
            if slot + 1 == self.entries.len() {
                ranks.uncover(slot);
            }
        }
        if slot + 1 == self.entries.len() {
            self.entries.pop();
            self.ordered = self.ordered.min(slot as u32);
            return entry;
        }
        let was_first = slot == self.first_slot();
        self.entries[slot] = Entry::new(Value::Unset, Value::Unset, 0);
        self.removed += 1;
        if was_first {
            let gone = self.entries[slot..].iter().take_while(|entry| entry.key == Value::Unset).count();
            self.entries[0].next = (slot + gone) as u32;
        }
        entry
    }

    /// For a table in the order of arrival. Gives how many slots it went through.
    pub fn move_to_front(&mut self, slot: usize) -> usize {
        let gone = Entry::new(Value::Unset, Value::Unset, 0);
        let (entry, mut work) = (self.remove(slot), (self.len() + 1).ilog2() as usize);
        let mut room = self.first_slot().min(self.entries.len());
        if room == 0 {
            room = self.len() / 2 + 1;
            self.ranks = None;
            self.entries.retain(|entry| entry.key != Value::Unset);
            self.entries.splice(..0, std::iter::repeat_n(gone, room));
            self.removed = room as u32;
            self.index();
            work += 2 * self.entries.len();
        }
        self.entries[0].next = room as u32 - 1;
        self.entries[room - 1] = entry;
        self.removed -= 1;
        if !self.buckets.is_empty() {
            self.link(room - 1);
        }
        if let Some(ranks) = self.ranks.as_mut().filter(|ranks| ranks.covered() >= room) {
            ranks.place(room - 1, 0);
        }
        work
    }

    /// Closes the gaps, so that an entry's slot is its position.
    pub fn compact(&mut self) {
        if let Some(ranks) = self.ranks.take().filter(|_| self.form.follows_keys()) {
            let ranked = ranks.in_order().into_iter().chain(ranks.covered()..self.entries.len());
            (self.entries, self.ordered) = (ranked.map(|slot| self.entries[slot]).collect(), ranks.count() as u32);
        }
        let live = |entry: &Entry| !matches!(entry.key, Value::Unset);
        self.ordered = self.entries.iter().take(self.ordered as usize).filter(|entry| live(entry)).count() as u32;
        self.entries.retain(live);
        self.removed = 0;
        self.index();
    }

    /// Takes other entries, whose keys must be distinct.
    pub fn replace(&mut self, entries: Vec<Entry>) {
        (self.entries, self.ordered, self.ranks) = (entries, 0, None);
        self.buckets = Vec::new();
        self.compact();
    }

    pub fn clear(&mut self) {
        self.replace(Vec::new());
    }
}

#[inline(always)]
fn is_name(key: Value, name: Value) -> bool {
    matches!((key, name), (Value::Text(key), Value::Text(name)) if key == name)
}

impl Collected for Table {
    fn bytes(&self) -> usize {
        2 * OBJECT_BYTES + self.entries.len() * Self::ENTRY_BYTES
    }

    #[inline]
    fn trace(&self, found: &mut impl FnMut(Value)) {
        for entry in &self.entries {
            found(entry.key);
            found(entry.value);
        }
        if let Missing::Gives(value) | Missing::Calls(value) | Missing::Inherits(value) = self.form.missing {
            found(value);
        }
    }

    #[inline]
    fn release(&mut self) {
        if self.entries.capacity() > SMALL {
            (self.entries, self.buckets) = (Vec::new(), Vec::new());
        }
        self.entries.clear();
        (self.removed, self.ordered, self.ranks, self.form) = (0, 0, None, Form::default());
    }
}

pub(super) const ODD_GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Never 0, which marks a removed entry.
#[inline]
fn scramble(word: u64) -> u32 {
    let product = u128::from(word) * u128::from(ODD_GOLDEN_RATIO);
    let folded = (product >> 64) as u64 ^ product as u64;
    ((folded >> 32) as u32 ^ folded as u32).max(1)
}

/// Within 31 bits, neighbouring numbers get neighbouring hashes.
#[inline]
pub fn hash_int(int: i64) -> u32 {
    const HALF: i64 = 1 << 30;
    if (1 - HALF..HALF).contains(&int) { (int + HALF) as u32 } else { scramble(int as u64) }
}

#[inline]
pub fn mix_hashes(so_far: u32, next: u32) -> u32 {
    scramble(u64::from(so_far) << 32 | u64::from(next))
}

#[inline(never)]
pub fn hash_text(text: &str) -> u32 {
    let mix = |so_far: u64, word: u64| (so_far.rotate_left(29) ^ word).wrapping_mul(ODD_GOLDEN_RATIO);
    let (words, rest) = text.as_bytes().as_chunks();
    let mixed = words.iter().fold(text.len() as u64, |so_far, &word| mix(so_far, u64::from_le_bytes(word)));
    // Pieces that overlap cover a tail of any length with no loop.
    let tail = match (rest.first_chunk(), rest.last_chunk()) {
        (Some(&first), Some(&last)) => u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last)),
        _ if rest.is_empty() => 0,
        _ => u32::from_le_bytes([rest[0], rest[rest.len() / 2], rest[rest.len() - 1], 0]).into(),
    };
    scramble(mix(mixed, tail))
}
