//! The order in which Java's `HashMap` and `HashSet`, and Python's `set`, give their keys. Programs print them, and lean
//! on it unawares.

use super::Vm;
use crate::lang::bytecode::ShapeId;
use crate::lang::runtime::{Entry, Handle, KnownHash, Result, Table, Value};

/// How many slots after the first CPython tries before it jumps.
const NEARBY_SLOTS: usize = 9;
/// Up to one key in this many may be new and get its place by the tree.
const NEW_SHARE: usize = 16;

/// Puts a whole number where CPython's table would.
fn place_as_cpython(slots: &mut [Option<Entry>], entry: Entry) {
    let hash = match entry.key.as_int().unwrap_or(0) % ((1 << 61) - 1) {
        -1 => -2,
        hash => hash,
    };
    let (mask, mut noise, mut start) = (slots.len() - 1, hash as u64, hash as usize);
    loop {
        start &= mask;
        let last = if start + NEARBY_SLOTS <= mask { start + NEARBY_SLOTS } else { start };
        if let Some(free) = slots[start..=last].iter_mut().find(|slot| slot.is_none()) {
            *free = Some(entry);
            return;
        }
        noise >>= 5;
        start = (5 * start + 1).wrapping_add(noise as usize);
    }
}

impl Vm {
    /// Puts whole numbers in the order that they would have if they had been added to a set of CPython's one by one.
    pub(super) fn sort_as_cpython(&mut self, handle: Handle<Table>) -> Result<()> {
        let table = &mut self.heap[handle];
        if table.ordered as usize >= table.slots().len() {
            return Ok(());
        }
        let mut slots = vec![None; 8];
        for (count, &entry) in (1usize..).zip(table.entries()) {
            place_as_cpython(&mut slots, entry);
            if 5 * count >= 3 * (slots.len() - 1) {
                let old = std::mem::replace(&mut slots, vec![None; (4 * count + 1).next_power_of_two()]);
                old.into_iter().flatten().for_each(|entry| place_as_cpython(&mut slots, entry));
            }
        }
        table.replace(slots.into_iter().flatten().collect());
        table.ordered = table.len() as u32;
        self.charge(8 * self.heap[handle].len())
    }

    /// What `hashCode` gives, for the values whose code Java's documentation fixes.
    pub fn hash_code(&mut self, value: Value) -> Result<Option<i32>> {
        let folded = |bits: u64| (bits ^ bits >> 32) as i32;
        let next = |code: i32, item: i32| code.wrapping_mul(31).wrapping_add(item);
        let value = self.whole(value)?;
        Ok(match value {
            Value::Nil => Some(0),
            Value::True | Value::False => Some(if value == Value::True { 1231 } else { 1237 }),
            Value::Real(real) => Some(folded(real.get().to_bits())),
            Value::Int(_) | Value::Char(_) => value.as_int().map(|int| int.try_into().unwrap_or(folded(int as u64))),
            Value::Text(text) => {
                let work = |vm: &mut Self| {
                    vm.charge(vm.heap[text].length() / 2)?;
                    Ok(vm.heap.text(text).encode_utf16().map(i32::from).fold(0, next) as u32)
                };
                let code = match self.long_text(value) {
                    Some(_) => self.hashed_once(KnownHash::Java(text.number()), work)?,
                    None => work(self)?,
                };
                Some(code as i32)
            }
            Value::List(list) if self.heap[list].element == ShapeId::UNTYPED => {
                let codes = self.items(value)?.into_iter().map(|item| self.deeper(|vm| vm.hash_code(item)));
                codes.collect::<Result<Option<Vec<i32>>>>()?.map(|codes| codes.into_iter().fold(1, next))
            }
            _ => None,
        })
    }

    pub(super) fn java_bucket(&mut self, key: Value, bits: u8) -> Result<u32> {
        let code = self.hash_code(key)?.unwrap_or(0) as u32;
        Ok((code ^ code >> 16) & ((1 << bits) - 1))
    }

    /// Whether it has outgrown its buckets, or has too many new keys to find each one's place by itself.
    pub(super) fn needs_new_buckets(&self, handle: Handle<Table>) -> bool {
        let table = &self.heap[handle];
        let slots = table.slots().len();
        let placed = if table.is_ranked() {
            table.first_unranked().map_or(slots, |first| first.0)
        } else {
            table.ordered as usize
        };
        placed < slots && (is_outgrown(table) || NEW_SHARE * (slots - placed) > table.len())
    }

    /// Puts the entries in the order of their buckets, and within one in that of their arrival.
    pub(super) fn sort_by_buckets(&mut self, handle: Handle<Table>) -> Result<()> {
        if self.heap[handle].is_ranked() {
            self.charge(self.heap[handle].slots().len())?;
            self.heap[handle].compact();
        }
        let table = &mut self.heap[handle];
        if table.ordered as usize >= table.slots().len() {
            return Ok(());
        }
        while is_outgrown(table) {
            table.form.bucket_bits += 1;
        }
        let (bits, entries) = (table.form.bucket_bits, Vec::from_iter(table.entries().copied()));
        self.charge(12 * entries.len())?;
        let mut placed: Vec<(u32, Entry)> = Vec::with_capacity(entries.len());
        for entry in entries {
            placed.push((self.java_bucket(entry.key, bits)?, entry));
        }
        placed.sort_by_key(|(bucket, _)| *bucket);
        let table = &mut self.heap[handle];
        table.replace(placed.into_iter().map(|(_, entry)| entry).collect());
        table.ordered = table.len() as u32;
        Ok(())
    }
}

fn is_outgrown(table: &Table) -> bool {
    4 * table.len() as u64 > 3 << table.form.bucket_bits
}
