//! Finding, adding and removing a table's keys.

use std::num::NonZeroU32;

use super::Vm;
use super::shortcuts::fits;
use crate::lang::bytecode::Platform;
use crate::lang::bytecode::{Kinds, Member, Mixing, ShapeId};
use crate::lang::runtime::{
    Entry, Handle, Heap, KnownHash, Letter, Result, Seq, Str, Table, VALUE_BYTES, Value, hash_int, hash_text,
    mix_hashes,
};
use crate::lang::syntax::ast::Special;

/// The longest tuple that counts as a simple key.
const SIMPLE_TUPLE: usize = 4;
/// A longer search must be paid for.
const LONG_CHAIN: usize = 16;
pub(super) const SMALL_SET_ITEM: i64 = 256;
const LOOKUP_STEPS: usize = 4;
const SEQUENCE_SEED: u32 = 1;

#[inline(always)]
fn scalar_hash(heap: &Heap, key: Value) -> Option<u32> {
    match key {
        Value::Int(int) => Some(hash_int(int)),
        Value::Text(text) => text_hash(&heap[text]),
        _ => None,
    }
}

#[inline(always)]
fn text_hash(text: &Str) -> Option<u32> {
    (text.length() <= Str::SHORT).then(|| text.short_hash())
}

/// Whether a stored key equals a number or a string.
#[inline(always)]
fn is_scalar(heap: &Heap, stored: Value, key: Value) -> bool {
    match (stored, key) {
        (Value::Int(stored), Value::Int(key)) => stored == key,
        (Value::Text(stored), Value::Text(key)) if stored == key => true,
        _ => is_scalar_by_content(heap, stored, key),
    }
}

#[inline(never)]
fn is_scalar_by_content(heap: &Heap, stored: Value, key: Value) -> bool {
    match (stored, key) {
        (Value::Text(stored), Value::Text(key)) => heap[stored].equals(&heap[key]),
        (Value::Char(stored), Value::Text(key)) => heap.text(key).chars().eq([stored.get()]),
        (_, Value::Int(key)) => stored.as_whole() == Some(key),
        _ => false,
    }
}

/// A key's hash and slot, small enough for an `Option` of it to come back in registers.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub hash: NonZeroU32,
    slot: u32,
}

impl Found {
    #[inline(always)]
    fn search(table: &Table, hash: u32, matches: impl FnMut(Value) -> bool) -> Option<Self> {
        let slot = match table.search(hash, LONG_CHAIN, matches) {
            Ok(slot) => slot as u32,
            Err(LONG_CHAIN) => return None,
            Err(_) => u32::MAX,
        };
        Some(Self { hash: NonZeroU32::new(hash)?, slot })
    }

    #[inline(always)]
    pub fn slot(self) -> Option<usize> {
        (self.slot != u32::MAX).then_some(self.slot as usize)
    }
}

/// Looks for a whole number, a short string or a short tuple of those. `None` is for a key that needs the whole machine.
#[inline(always)]
pub(super) fn find_simple(heap: &Heap, handle: Handle<Table>, key: Value) -> Option<Found> {
    let table = &heap[handle];
    let shape = table.form.key;
    let found = match key {
        Value::Int(int) if fits(shape, key) => find_int(table, int),
        Value::Text(text) if !shape.is_scalar() => find_text(heap, table, text),
        Value::Tuple(tuple) if shape == ShapeId::UNTYPED && !heap[tuple].by_value => find_tuple(heap, table, tuple),
        Value::Tuple(tuple) if shape != ShapeId::UNTYPED && shape == heap[tuple].element => {
            find_tuple(heap, table, tuple)
        }
        Value::Char(letter) if shape == ShapeId::CHAR => find_letter(table, letter),
        _ => None,
    }?;
    heap.note_search(handle, found.hash.get());
    Some(found)
}

#[inline(never)]
fn find_int(table: &Table, int: i64) -> Option<Found> {
    Found::search(table, hash_int(int), |stored| {
        matches!(stored, Value::Int(same) if same == int) || stored.as_whole() == Some(int)
    })
}

#[inline(never)]
fn find_text(heap: &Heap, table: &Table, text: Handle<Str>) -> Option<Found> {
    let key = Value::Text(text);
    let own = &heap[text];
    Found::search(
        table,
        text_hash(own)?,
        #[inline(always)]
        |stored| match stored {
            Value::Text(stored) => stored == text || heap[stored].equals(own),
            _ => is_scalar_by_content(heap, stored, key),
        },
    )
}

#[inline(never)]
fn find_letter(table: &Table, letter: Letter) -> Option<Found> {
    Found::search(table, hash_text(letter.get().encode_utf8(&mut [0; 4])), |stored| stored == Value::Char(letter))
}

#[inline(never)]
fn find_tuple(heap: &Heap, table: &Table, tuple: Handle<Seq>) -> Option<Found> {
    let items = Some(&heap[tuple].items[..]).filter(|items| items.len() <= SIMPLE_TUPLE)?;
    let hash =
        items.iter().try_fold(SEQUENCE_SEED, |so_far, &item| Some(mix_hashes(so_far, scalar_hash(heap, item)?)))?;
    Found::search(table, hash, |stored| {
        let (Value::Tuple(stored) | Value::List(stored)) = stored else { return false };
        let stored = &heap[stored].items;
        stored.len() == items.len() && stored.iter().zip(items).all(|(&stored, &item)| is_scalar(heap, stored, item))
    })
}

/// Whether a list holds a whole number, or a pair of them, and the steps that looking took; `None` if that
/// needs the whole machine.
pub(super) fn scan_simple(heap: &Heap, list: Handle<Seq>, item: Value) -> Option<(bool, usize)> {
    let pair =
        |seq: Handle<Seq>| if let [Value::Int(a), Value::Int(b)] = heap[seq].items[..] { Some((a, b)) } else { None };
    for (position, other) in heap[list].items.values().enumerate() {
        let is_equal = match (other, item) {
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Tuple(a), Value::Tuple(b)) | (Value::List(a), Value::List(b)) => pair(a)? == pair(b)?,
            _ => return None,
        };
        if is_equal {
            return Some((true, position));
        }
    }
    Some((false, heap[list].items.len()))
}

impl Vm {
    /// A long string or a frozen set is gone through only once.
    pub(super) fn hashed_once(&mut self, which: KnownHash, work: impl FnOnce(&mut Self) -> Result<u32>) -> Result<u32> {
        if let Some(&hash) = self.heap.known_hashes.get(&which) {
            return self.charge(LOOKUP_STEPS).map(|()| hash);
        }
        let hash = work(self)?;
        self.heap.known_hashes.insert(which, hash);
        Ok(hash)
    }

    /// Equal keys have equal hashes.
    pub fn hash(&mut self, key: Value, by_identity: bool) -> Result<u32> {
        let work = |vm: &mut Self| vm.fresh_hash(key, by_identity);
        match key {
            Value::Text(text) if self.long_text(key).is_some() => {
                self.hashed_once(KnownHash::OfText(text.number()), work)
            }
            Value::Set(set) if self.heap[set].form.frozen && !self.heap[set].is_small() && !by_identity => {
                self.hashed_once(KnownHash::OfSet(set.number()), work)
            }
            _ => self.whole(key).and_then(|key| self.fresh_hash(key, by_identity)),
        }
    }

    /// Python's error for what cannot be a key, unless that is forgiven.
    pub fn check_hashable(&mut self, key: Value) -> Result<()> {
        let kind = match key {
            Value::List(_) => "list",
            Value::Dict(_) => "dict",
            Value::Set(set) if !self.heap[set].form.frozen => "set",
            Value::Object(object)
                if self.rules().platform == Platform::Python
                    && let Some(Member::Static(global)) = self.member_named(key, "__hash__")
                    && self.globals[usize::from(global)].is_nil() =>
            {
                let class = self.code().class(self.heap[object].form.class).name.clone();
                return self.unless_forgiven(|| format!("unhashable type: '{class}'"));
            }
            _ => return Ok(()),
        };
        self.unless_forgiven(|| format!("unhashable type: '{kind}'"))
    }

    fn fresh_hash(&mut self, key: Value, by_identity: bool) -> Result<u32> {
        self.charge(4)?;
        if !by_identity {
            self.check_hashable(key)?;
        }
        Ok(match key {
            Value::Char(letter) => hash_text(letter.get().encode_utf8(&mut [0; 4])),
            Value::Text(text) => {
                self.charge(self.heap[text].length() / VALUE_BYTES)?;
                self.heap.text_hash(text)
            }
            Value::Big(big) => {
                let number = &self.heap[big].number;
                let of_digits = || number.iter_u32_digits().fold(SEQUENCE_SEED, mix_hashes);
                let (hash, work) = (i64::try_from(number).map_or_else(|_| of_digits(), hash_int), super::words(number));
                self.charge_long(work)?;
                hash
            }
            Value::List(list) if by_identity => hash_int(list.number() as i64),
            Value::List(_) | Value::Tuple(_) => {
                let items = self.items(key)?;
                self.deeper(|vm| {
                    items
                        .into_iter()
                        .try_fold(SEQUENCE_SEED, |so_far, item| Ok(mix_hashes(so_far, vm.hash(item, false)?)))
                })?
            }
            // Without a hash of its own, the program's equality must be tried on every key.
            Value::Object(_) if !by_identity && self.special(key, Special::Equal).is_some() => self
                .own_hash(key)
                .map(|name| self.call_named(name, &[key]))
                .transpose()?
                .flatten()
                .and_then(Value::as_int)
                .map_or(1, hash_int),
            Value::Dict(table) | Value::Set(table) | Value::Object(table) => {
                if by_identity || (key.is(Kinds::OBJECT) && !self.is_structural(key)) {
                    return Ok(hash_int(table.number() as i64));
                }
                let mut sum = 0u32;
                for (name, value) in self.pairs(table)? {
                    let entry = self.deeper(|vm| Ok(mix_hashes(vm.hash(name, false)?, vm.hash(value, false)?)))?;
                    sum = sum.wrapping_add(entry);
                }
                sum.max(1)
            }
            Value::Real(real) => hash_int(key.as_whole().unwrap_or(real.get().to_bits() as i64)),
            Value::Closure(closure) => hash_int(closure.number() as i64),
            _ => hash_int(key.as_int().unwrap_or(0)),
        })
    }

    fn own_hash(&self, key: Value) -> Option<&'static str> {
        ["__hash__", "hashCode", "GetHashCode"].into_iter().find(|name| self.member_named(key, name).is_some())
    }

    /// Java and .NET never ask such an object whether it equals another key.
    fn is_hashed_by_place(&self, key: Value) -> bool {
        key.is(Kinds::OBJECT)
            && matches!(self.user_rules().platform, Platform::Java | Platform::DotNet)
            && !self.is_structural(key)
            && self.own_hash(key).is_none()
    }

    /// In a sorted table, an object is the same key as any that comes neither before it nor after.
    fn find_by_order(&mut self, table: Handle<Table>, key: Value) -> Result<Option<usize>> {
        let has_order = [Special::Compare, Special::Less].iter().any(|&own| self.special(key, own).is_some());
        if !has_order || !self.heap[table].form.sorted {
            return Ok(None);
        }
        let position = self.keys_below(table, key, false)?;
        Ok(match self.entry_at(table, position)? {
            Some(next) if !self.is_less(key, next.key)? => self.heap[table].find_same(next.hash, next.key),
            _ => None,
        })
    }

    /// A key equal to the one that the table would store, its hash, and its slot.
    #[inline(always)]
    fn locate_key(&mut self, table: Handle<Table>, key: Value) -> Result<(Value, u32, Option<usize>)> {
        self.charge(LOOKUP_STEPS)?;
        match find_simple(&self.heap, table, key) {
            Some(found) => Ok((key, found.hash.get(), found.slot())),
            None => self.locate_any_key(table, key),
        }
    }

    #[inline(never)]
    fn locate_any_key(&mut self, table: Handle<Table>, key: Value) -> Result<(Value, u32, Option<usize>)> {
        let form = self.heap[table].form;
        let key = if key == Value::Unset { Value::Nil } else { self.conform(key, form.key)? };
        if let Some(found) = find_simple(&self.heap, table, key) {
            return Ok((key, found.hash.get(), found.slot()));
        }
        let by_identity = form.by_identity || self.is_hashed_by_place(key);
        let hash = self.hash(key, by_identity)?;
        self.heap.note_search(table, hash);
        let mut candidates = Vec::new();
        let (Ok(followed) | Err(followed)) = self.heap[table].search(hash, usize::MAX, |stored| {
            candidates.push(stored);
            false
        });
        self.charge(followed.max(candidates.len()))?;
        if candidates.contains(&key) {
            return Ok((key, hash, self.heap[table].find_same(hash, key)));
        }
        for stored in candidates {
            if if by_identity { self.same(stored, key)? } else { self.equal(stored, key)? } {
                return Ok((key, hash, self.heap[table].find_same(hash, stored)));
            }
        }
        Ok((key, hash, self.find_by_order(table, key)?))
    }

    /// The slot of a key.
    #[inline(always)]
    pub fn find(&mut self, table: Handle<Table>, key: Value) -> Result<Option<usize>> {
        Ok(self.locate_key(table, key)?.2)
    }

    #[inline(always)]
    pub fn lookup(&mut self, table: Handle<Table>, key: Value) -> Result<Option<Value>> {
        Ok(self.find(table, key)?.map(|slot| self.heap[table].slots()[slot].value))
    }

    /// Stores a value, which is `Nil` for a set, and gives the one that was there.
    #[inline]
    pub fn insert(&mut self, table: Handle<Table>, key: Value, value: Value) -> Result<Option<Value>> {
        let value = self.conform(value, self.heap[table].form.value)?;
        let (key, hash, slot) = self.locate_key(table, key)?;
        if let Some(slot) = slot {
            return Ok(Some(std::mem::replace(self.heap[table].value_mut(slot), value)));
        }
        // A string or a pair that changes later must not change the key.
        let key = match (key, self.heap[table].form.key) {
            (Value::Text(_), ShapeId::UNTYPED) => self.copied(key)?,
            (Value::Text(_) | Value::Tuple(_), shape) => self.conform(key, shape)?,
            _ => key,
        };
        self.grow(Table::ENTRY_BYTES)?;
        self.heap[table].add(Entry::new(key, value, hash));
        Ok(None)
    }

    /// Gives the value that was there.
    #[inline]
    pub fn remove(&mut self, table: Handle<Table>, key: Value) -> Result<Option<Value>> {
        Ok(self.find(table, key)?.map(|slot| self.heap[table].remove(slot).value))
    }

    /// Whether a loop over a table follows the order of its keys.
    pub(super) fn goes_by_keys(&self, table: Value) -> bool {
        let (Value::Dict(handle) | Value::Set(handle)) = table else { return false };
        let is_whole = |entry: &Entry| matches!(entry.key, Value::Int(_));
        let set = &self.heap[handle];
        set.form.follows_keys()
            || (table.is(Kinds::SET)
                && self.user_rules().mixing == Mixing::Strict
                && set.slots().len() <= SMALL_SET_ITEM as usize
                && set.entries().all(is_whole))
    }

    /// Puts the entries in the order of their keys.
    pub(super) fn sort_entries(&mut self, handle: Handle<Table>) -> Result<()> {
        if self.heap[handle].form.bucket_bits > 0 {
            return self.sort_by_buckets(handle);
        }
        let table = &self.heap[handle];
        if !table.form.sorted {
            return self.sort_as_cpython(handle);
        }
        if table.is_ranked() {
            self.charge(4 * table.slots().len())?;
            self.rank_entries(handle)?;
            self.heap[handle].compact();
        } else if (table.ordered as usize) < table.slots().len() {
            let mut entries: Vec<Entry> = table.entries().copied().collect();
            self.charge(4 * table.slots().len())?;
            self.sort_by(&mut entries, |vm, a, b| Ok(vm.order(a.key, b.key)?.is_lt()))?;
            let table = &mut self.heap[handle];
            table.replace(entries);
            table.ordered = table.len() as u32;
        }
        Ok(())
    }

    /// Makes every entry's slot its position, in the order of the keys if the table is sorted.
    pub fn arrange(&mut self, handle: Handle<Table>) -> Result<()> {
        let slots = self.heap[handle].slots().len();
        if slots != self.heap[handle].len() {
            self.charge(4 * slots)?;
            self.heap[handle].compact();
        }
        if self.heap[handle].form.follows_keys() { self.sort_entries(handle) } else { Ok(()) }
    }

    /// The keys with their values, in the table's order.
    pub fn pairs(&mut self, table: Handle<Table>) -> Result<Vec<(Value, Value)>> {
        self.map_entries(table, |entry| (entry.key, entry.value))
    }

    /// Something of each entry, in the table's order.
    pub fn map_entries<T>(&mut self, table: Handle<Table>, take: impl Fn(&Entry) -> T) -> Result<Vec<T>> {
        if self.heap[table].form.sorted {
            self.arrange(table)?;
        } else if self.heap[table].form.bucket_bits > 0 {
            self.sort_by_buckets(table)?;
        }
        self.charge(self.heap[table].slots().len())?;
        let mut taken = Vec::with_capacity(self.heap[table].len());
        self.heap[table].entries().for_each(|entry| taken.push(take(entry)));
        Ok(taken)
    }

    /// The key for `object[index]`: a whole number or a string, so that `o[1]` and `o["1"]` are one member.
    pub fn member_key(&mut self, index: Value) -> Result<Value> {
        match index {
            Value::Int(_) => Ok(index),
            Value::Text(_) => {
                let text = self.as_short_str(index).unwrap_or_default();
                let number = text.parse::<i64>().ok().filter(|number| number.to_string() == text);
                Ok(number.map_or(index, Value::Int))
            }
            // No two symbols are one key. Each keeps its own, and that keeps it alive.
            Value::Object(symbol) if self.code().class(self.heap[symbol].form.class).name == "JsSymbol" => {
                if self.extra(index, Value::Nil)? == Value::Undefined {
                    let key = format!("{}#{}", self.text(index)?, self.owners_of_extras());
                    let key = self.new_text(&key)?;
                    self.set_extra(index, Value::Nil, key)?;
                }
                self.extra(index, Value::Nil)
            }
            _ => {
                let text = self.text(index)?;
                let text = self.new_text(&text)?;
                self.member_key(text)
            }
        }
    }
}
