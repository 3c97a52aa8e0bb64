//! Strings.
//!
//! A string that cannot change still grows in constant time. A long one is the start of a buffer that no program sees:
//! `s + x` adds to the buffer if `s` ends where that does, and gives a longer start of it.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;

use super::slab::Collected;
use super::{Handle, Heap, Input, OBJECT_BYTES, Value, hash_text};

const KEPT_CAPACITY: usize = 32;
/// The offset of every character this far from the last is remembered.
const MARK_SPACING: usize = 16;

#[derive(Debug, Default)]
pub struct Str {
    /// Empty where there is a buffer.
    text: String,
    buffer: Option<Handle<Str>>,
    chars: u32,
    bytes: u32,
    /// 0 until it is asked for.
    hash: Cell<u32>,
    /// As far as a text that is not ASCII has been indexed. Boxed, since few strings need it.
    marks: OnceCell<Box<RefCell<Vec<u32>>>>,
    /// Can change in place. Constants never can.
    pub mutable: bool,
    /// Copied on assignment.
    pub by_value: bool,
}

#[inline]
fn count_chars(text: &str) -> u32 {
    (if text.is_ascii() { text.len() } else { text.chars().count() }) as u32
}

impl Str {
    /// A string of up to this many characters has no buffer.
    pub const SHORT: usize = 64;

    /// The length in characters.
    #[inline]
    pub fn length(&self) -> usize {
        self.chars as usize
    }

    #[inline]
    pub fn byte_length(&self) -> usize {
        self.bytes as usize
    }

    #[inline]
    pub fn is_ascii(&self) -> bool {
        self.chars == self.bytes
    }

    /// `Heap::text_hash`, for a short string.
    #[inline(always)]
    pub fn short_hash(&self) -> u32 {
        self.hash_of(&self.text)
    }

    #[inline(always)]
    fn hash_of(&self, text: &str) -> u32 {
        if self.hash.get() == 0 {
            self.hash.set(hash_text(text));
        }
        self.hash.get()
    }

    /// For two strings of which one is short. Two pieces that overlap cover it, which spares a call of `memcmp`.
    #[inline(always)]
    pub fn equals(&self, other: &Str) -> bool {
        fn ends<const N: usize>(bytes: &[u8]) -> (Option<&[u8; N]>, Option<&[u8; N]>) {
            (bytes.first_chunk(), bytes.last_chunk())
        }
        let (own, theirs) = (self.text.as_bytes(), other.text.as_bytes());
        match own.len() {
            length if length != theirs.len() => false,
            0..2 => own.first() == theirs.first() && self.chars == other.chars,
            2..4 => ends::<2>(own) == ends::<2>(theirs),
            4..8 => ends::<4>(own) == ends::<4>(theirs),
            8..=16 => ends::<8>(own) == ends::<8>(theirs),
            _ => own == theirs,
        }
    }

    /// For a new string or a mutable one, as are the other changes.
    #[inline]
    pub fn push_str(&mut self, text: &str) {
        self.text.push_str(text);
        (self.chars, self.bytes) = (self.chars + count_chars(text), self.text.len() as u32);
        self.hash.set(0);
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.text.reserve_exact(bytes);
    }

    /// Fills a new string from two short ones, the second of `added` characters.
    #[inline]
    pub fn set_joined(&mut self, first: &Str, second: &str, added: usize) {
        // Room for any short string, so that the buffer can be used again.
        self.text.reserve_exact(KEPT_CAPACITY.max(first.text.len() + second.len()));
        self.text.push_str(&first.text);
        self.text.push_str(second);
        (self.chars, self.bytes) = (first.chars + added as u32, self.text.len() as u32);
    }

    /// The byte at a position of an ASCII string that has no buffer.
    #[inline(always)]
    pub fn ascii_at(&self, position: usize) -> Option<u8> {
        if self.is_ascii() { self.text.as_bytes().get(position).copied() } else { None }
    }

    /// Replaces one letter of an ASCII string with another such.
    pub fn set_ascii(&mut self, position: usize, byte: u8) -> Option<()> {
        self.ascii_at(position).filter(|_| byte.is_ascii())?;
        self.text.replace_range(position..=position, char::from(byte).encode_utf8(&mut [0; 4]));
        self.hash.set(0);
        Some(())
    }

    pub fn edit<T>(&mut self, change: impl FnOnce(&mut String) -> T) -> T {
        let result = change(&mut self.text);
        (self.chars, self.bytes) = (count_chars(&self.text), self.text.len() as u32);
        self.hash.set(0);
        self.marks.take();
        result
    }

    /// Reads a mutable string as input, from a byte on. Gives the byte after what was read.
    pub fn read_from<T>(&mut self, at: usize, take: impl FnOnce(&mut Input) -> T) -> (T, usize) {
        Input::over(&mut self.text, at, take)
    }

    /// Puts `new` in the place of some bytes. What follows moves only if the length changes.
    pub fn splice(&mut self, bytes: Range<usize>, new: &str) {
        let (removed, added) = (count_chars(&self.text[bytes.clone()]), count_chars(new));
        if (removed, added, bytes.len()) != (1, 1, new.len())
            && let Some(marks) = self.marks.get_mut()
        {
            let marks = marks.get_mut();
            marks.truncate(marks.partition_point(|&mark| mark as usize <= bytes.start));
        }
        self.text.replace_range(bytes, new);
        (self.chars, self.bytes) = (self.chars - removed + added, self.text.len() as u32);
        self.hash.set(0);
    }

    fn marked_offset(&self, index: usize) -> usize {
        let onward = |from: usize, by: usize| {
            self.text[from..].char_indices().nth(by).map_or(self.text.len(), |(offset, _)| from + offset)
        };
        if index < MARK_SPACING {
            return onward(0, index);
        }
        let mut marks = self.marks.get_or_init(Box::default).borrow_mut();
        while marks.len() <= index / MARK_SPACING {
            let next = marks.last().map_or(0, |&last| onward(last as usize, MARK_SPACING));
            marks.push(next as u32);
        }
        onward(marks[index / MARK_SPACING] as usize, index % MARK_SPACING)
    }
}

impl Collected for Str {
    fn bytes(&self) -> usize {
        OBJECT_BYTES + self.text.len()
    }

    fn trace(&self, found: &mut impl FnMut(Value)) {
        self.buffer.map(Value::Text).into_iter().for_each(found);
    }

    #[inline]
    fn release(&mut self) {
        if self.text.capacity() > KEPT_CAPACITY {
            self.text = String::new();
        }
        self.text.clear();
        (self.buffer, self.chars, self.bytes, self.hash, self.marks, self.mutable, self.by_value) = Default::default();
    }
}

impl Heap {
    #[inline]
    pub fn text(&self, handle: Handle<Str>) -> &str {
        let own = &self[handle];
        own.buffer.map_or(&own.text[..], |buffer| &self[buffer].text[..own.byte_length()])
    }

    pub fn text_hash(&self, handle: Handle<Str>) -> u32 {
        self[handle].hash_of(self.text(handle))
    }

    /// The byte at which character `index` starts, in amortised constant time; the end for any index past it.
    pub fn offset(&self, handle: Handle<Str>, index: usize) -> usize {
        let own = &self[handle];
        if index >= own.length() {
            return own.byte_length();
        }
        if own.is_ascii() {
            return index;
        }
        own.buffer.map_or(own, |buffer| &self[buffer]).marked_offset(index)
    }

    /// The bytes of some characters, cut to the text.
    pub fn bytes_of(&self, handle: Handle<Str>, positions: Range<usize>) -> Range<usize> {
        self.offset(handle, positions.start)..self.offset(handle, positions.end.max(positions.start))
    }

    /// The buffer that ends where this string does.
    pub fn open_buffer(&self, handle: Handle<Str>) -> Option<Handle<Str>> {
        self[handle].buffer.filter(|&buffer| self[buffer].bytes == self[handle].bytes)
    }

    /// A string of all that a buffer holds now, which must not be short.
    pub fn start_of(&mut self, buffer: Handle<Str>) -> Handle<Str> {
        let (chars, bytes) = (self[buffer].chars, self[buffer].bytes);
        self.make(|new: &mut Str| (new.buffer, new.chars, new.bytes) = (Some(buffer), chars, bytes))
    }
}
