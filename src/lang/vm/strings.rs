//! Joining, cutting and changing strings, each at the cost of what it touches.

use std::cmp::Ordering;
use std::ops::Range;

use super::Vm;
use crate::lang::bytecode::Register;
use crate::lang::runtime::{Handle, Heap, OBJECT_BYTES, Result, Str, VALUE_BYTES, Value};

/// A string of more bytes than this is not short, whatever its letters.
const LONG_BYTES: usize = 4 * Str::SHORT;
const SEARCHED_BYTES_PER_STEP: usize = 8;
/// One byte in this many of a buffer may be of no use to a string that shares it.
const FREE_SHARE: usize = 8;

impl Vm {
    pub(super) fn concatenate(&mut self, a: Value, b: Value, in_place: bool) -> Result<Value> {
        let mut text = String::new();
        match (a, b) {
            (Value::Text(first), _) if in_place && self.heap[first].by_value => {
                self.charge(6)?;
                self.append_text(&mut text, b)?;
                return self.push_text(a, &text).map(|()| a);
            }
            _ if let Some(second) = self.long_text(b).filter(|_| self.bytes_in(a) < self.bytes_in(b) / FREE_SHARE) => {
                self.append_text(&mut text, a)?;
                return self.preceded(second, &text).map(Value::Text);
            }
            _ if let Some(first) = self.long_text(a) => {
                self.append_text(&mut text, b)?;
                return self.lengthened(first, &text).map(Value::Text);
            }
            (Value::Text(a), Value::Text(b)) => {
                self.reserve_bytes(OBJECT_BYTES + self.heap[a].byte_length() + self.heap[b].byte_length())?;
                let fill =
                    |heap: &Heap, new: &mut Str| [a, b].into_iter().for_each(|part| new.push_str(heap.text(part)));
                return Ok(Value::Text(self.heap.make_from(fill)));
            }
            _ => {}
        }
        self.append_text(&mut text, a)?;
        self.append_text(&mut text, b)?;
        self.new_text(&text)
    }

    fn bytes_in(&self, value: Value) -> usize {
        if let Value::Text(text) = value { self.heap[text].byte_length() } else { 0 }
    }

    /// The text of some registers. The longest string among them grows as it does by `+`.
    pub(super) fn joined(&mut self, first: Register, count: u8) -> Result<Value> {
        let longest = (0..count).rev().max_by_key(|part| self.bytes_in(self.get(first + part)));
        let core = longest.and_then(|part| Some((part, self.long_text(self.get(first + part))?)));
        let (mut before, mut after) = (String::new(), String::new());
        for part in 0..count {
            match core.map(|(middle, _)| part.cmp(&middle)) {
                Some(Ordering::Equal) => {}
                Some(Ordering::Greater) => self.append_text(&mut after, self.get(first + part))?,
                _ => self.append_text(&mut before, self.get(first + part))?,
            }
        }
        let Some((_, mut text)) = core else { return self.new_text(&before) };
        if !before.is_empty() {
            text = self.preceded(text, &before)?;
        }
        if !after.is_empty() {
            text = self.lengthened(text, &after)?;
        }
        Ok(Value::Text(text))
    }

    /// A long string that cannot change.
    pub(super) fn long_text(&self, value: Value) -> Option<Handle<Str>> {
        let Value::Text(text) = value else { return None };
        (!self.heap[text].mutable && self.heap[text].byte_length() > LONG_BYTES).then_some(text)
    }

    fn lengthened(&mut self, mut start: Handle<Str>, more: &str) -> Result<Handle<Str>> {
        self.grow(more.len())?;
        loop {
            if let Some(longer) = self.heap.appended(start, more) {
                return Ok(longer);
            }
            self.reserve_bytes(OBJECT_BYTES + self.heap[start].byte_length())?;
            start = self.heap.buffered(start, 0);
        }
    }

    fn preceded(&mut self, mut end: Handle<Str>, more: &str) -> Result<Handle<Str>> {
        self.reserve_bytes(more.len())?;
        loop {
            if let Some(longer) = self.heap.prepended(end, more) {
                return Ok(longer);
            }
            // Only a string that has grown before is likely to again.
            let bytes = self.heap[end].byte_length();
            let spare = if self.heap[end].is_shared() { bytes / FREE_SHARE } else { 0 };
            self.reserve_bytes(OBJECT_BYTES + bytes)?;
            end = self.heap.buffered(end, more.len() + spare);
        }
    }

    /// Some characters of a string, with no copy if they are many. Unless it `is_view`, that is only where the string cannot
    /// change, and few other letters are kept alive.
    pub fn shared_part(&mut self, text: Value, positions: Range<usize>, is_view: bool) -> Result<Option<Value>> {
        let (Value::Text(text), true) = (text, positions.len() > Str::SHORT) else { return Ok(None) };
        let (bytes, behind) = (self.heap.bytes_of(text, positions.clone()).len(), self.heap.bytes_behind(text));
        if bytes <= LONG_BYTES || !(is_view || !self.heap[text].mutable && bytes >= behind - behind / FREE_SHARE) {
            return Ok(None);
        }
        self.reserve_bytes(2 * OBJECT_BYTES)?;
        Ok(Some(Value::Text(self.heap.shared_part(text, positions))))
    }

    /// A string of a value type with the text of any value. Pascal and KuMir copy a string in constant time.
    pub(super) fn own_text(&mut self, value: Value) -> Result<Value> {
        if let Value::Text(text) = value
            && self.heap[text].byte_length() > LONG_BYTES
            && self.user_rules().text_base > 0
        {
            self.reserve_bytes(2 * OBJECT_BYTES)?;
            return Ok(Value::Text(self.heap.shared_copy(text)));
        }
        let text = self.text(value)?;
        self.new_mutable_text(&text, true)
    }

    /// Readies a string for a change.
    fn mutable_text(&mut self, text: Value) -> Result<Handle<Str>> {
        match text {
            Value::Text(handle) if self.heap[handle].mutable && self.heap[handle].is_shared() => {
                self.grow(self.heap[handle].byte_length())?;
                self.heap.unshare(handle);
                Ok(handle)
            }
            Value::Text(handle) if self.heap[handle].mutable => Ok(handle),
            _ => Err(self.unchangeable(text)),
        }
    }

    /// Changes a mutable string as a whole. `growth` is at most how many bytes that adds.
    pub fn edit_text<T>(&mut self, text: Value, growth: usize, change: impl FnOnce(&mut String) -> T) -> Result<T> {
        let handle = self.mutable_text(text)?;
        self.grow(growth)?;
        self.charge(self.heap[handle].byte_length() / VALUE_BYTES)?;
        Ok(self.heap[handle].edit(change))
    }

    /// Adds at the end of a mutable string.
    pub fn push_text(&mut self, text: Value, more: &str) -> Result<()> {
        let handle = self.mutable_text(text)?;
        self.grow(more.len()).map(|()| self.heap[handle].push_str(more))
    }

    /// Puts `new` in the place of some characters of a mutable string.
    pub fn splice_text(&mut self, text: Value, positions: Range<usize>, new: &str) -> Result<()> {
        let handle = self.mutable_text(text)?;
        let length = self.heap[handle].byte_length();
        if let Some(moved) = self.heap[handle].splice_apart(positions.clone(), new) {
            self.charge(moved / 4)?;
            return self.grow(self.heap[handle].byte_length().saturating_sub(length));
        }
        let (bytes, old) = (self.heap.bytes_of(handle, positions), &self.heap[handle]);
        let moved = if bytes.len() == new.len() { new.len() } else { old.byte_length() - bytes.start };
        self.charge(moved / if old.is_ascii() { VALUE_BYTES } else { SEARCHED_BYTES_PER_STEP })?;
        self.grow(new.len().saturating_sub(bytes.len()))?;
        self.heap[handle].splice(bytes, new);
        Ok(())
    }

    /// A string, or a character as one.
    pub fn text_handle(&mut self, value: Value) -> Result<Handle<Str>> {
        if let Value::Text(text) = value {
            return Ok(text);
        }
        let letter = self.string(value)?.into_owned();
        Ok(self.heap.make(|new: &mut Str| new.push_str(&letter)))
    }

    /// Some characters of a string, cut to its length.
    pub fn part_of_text(&mut self, text: Value, positions: Range<usize>) -> Result<String> {
        let text = self.text_handle(text)?;
        let bytes = self.heap.bytes_of(text, positions);
        self.charge(2 + bytes.len() / VALUE_BYTES)?;
        Ok(self.heap.text(text)[bytes].to_owned())
    }

    /// The position at which `part` first stands within some characters of a string, or with `last` the last.
    pub fn find_in_text(&mut self, text: Value, part: &str, within: Range<usize>, last: bool) -> Result<Option<usize>> {
        let handle = self.text_handle(text)?;
        let positions = within.start..within.end.min(self.heap[handle].length());
        if positions.start > positions.end {
            return Ok(None);
        }
        let searched = &self.heap.text(handle)[self.heap.bytes_of(handle, positions.clone())];
        let found = if last { searched.rfind(part) } else { searched.find(part) };
        let passed = found.map_or(searched, |at| if last { &searched[at..] } else { &searched[..at] });
        let count = if self.heap[handle].is_ascii() { passed.len() } else { passed.chars().count() };
        self.charge(part.len() + passed.len() / SEARCHED_BYTES_PER_STEP)?;
        Ok(found.map(|_| if last { positions.end - count } else { positions.start + count }))
    }
}
