//! Strings.
//!
//! A Russian letter takes two bytes and a Latin one only one. A long string in which one keeps replacing the other is held
//! as separate letters for as long as nothing reads it whole.

mod shared;

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;

use super::slab::{Collected, SmallHandle};
use super::{Handle, Heap, Input, OBJECT_BYTES, Value, hash_text};

const KEPT_CAPACITY: usize = 32;
/// The offset of every character this far from the last is remembered.
const MARK_SPACING: usize = 16;
/// A string is taken apart once its changes have shifted its bytes this many times over.
const MOST_SHIFTS: u32 = 8;

#[derive(Debug)]
struct Apart {
    letters: Vec<char>,
    /// Once the string has been read whole. The next change goes back to that.
    joined: OnceCell<String>,
}

/// The offsets of every `MARK_SPACING`th character, both ways from where they are counted.
#[derive(Debug, Default)]
struct Marks {
    onward: Vec<u32>,
    backward: Vec<u32>,
}

#[derive(Debug, Default)]
pub struct Str {
    /// Empty where there is a buffer, or the letters are apart.
    text: String,
    buffer: Option<SmallHandle<Str>>,
    /// The byte of its buffer at which it starts. In a buffer itself, the byte from which characters are counted.
    start: u32,
    /// How many characters after that byte of the buffer it starts, or before.
    skipped: i32,
    /// In a buffer that no program sees, how many of its first bytes are free.
    room: Option<u32>,
    apart: Option<Box<Apart>>,
    /// The bytes that have moved for letters of another width.
    shifted: u32,
    chars: u32,
    bytes: u32,
    /// 0 until it is asked for.
    hash: Cell<u32>,
    /// As far as a text that is not ASCII has been indexed. Boxed, since few strings need it.
    marks: OnceCell<Box<RefCell<Marks>>>,
    /// Can change in place. Constants never can.
    pub mutable: bool,
    /// Copied on assignment.
    pub by_value: bool,
    /// Unless it is 0, this is a member of an enum, whose constant has the index before it. It equals no other string.
    pub member: u16,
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

    /// Whether its letters are in a buffer, and so must be copied before it changes.
    #[inline]
    pub fn is_shared(&self) -> bool {
        self.buffer.is_some()
    }

    /// The letters of one that has no buffer.
    #[inline]
    fn content(&self) -> &str {
        self.apart.as_ref().map_or(&self.text, |apart| apart.joined.get_or_init(|| apart.letters.iter().collect()))
    }

    /// Puts letters that are apart together again.
    #[inline]
    fn join(&mut self) {
        if let Some(apart) = self.apart.take() {
            let Apart { letters, joined } = *apart;
            self.text = joined.into_inner().unwrap_or_else(|| letters.into_iter().collect());
        }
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
            length if length != theirs.len() || self.member != other.member => false,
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
        if self.apart.is_some() && self.splice_apart(self.length()..self.length(), text).is_some() {
            return;
        }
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

    /// Replaces one letter of an ASCII string with another such.
    pub fn set_ascii(&mut self, position: usize, byte: u8) -> Option<()> {
        self.text.as_bytes().get(position).filter(|_| self.is_ascii() && byte.is_ascii())?;
        self.text.replace_range(position..=position, char::from(byte).encode_utf8(&mut [0; 4]));
        self.hash.set(0);
        Some(())
    }

    pub fn edit<T>(&mut self, change: impl FnOnce(&mut String) -> T) -> T {
        self.join();
        let result = change(&mut self.text);
        (self.chars, self.bytes) = (count_chars(&self.text), self.text.len() as u32);
        self.hash.set(0);
        self.marks.take();
        result
    }

    /// Reads a mutable string as input, from a byte on. Gives the byte after what was read.
    pub fn read_from<T>(&mut self, at: usize, take: impl FnOnce(&mut Input) -> T) -> (T, usize) {
        self.join();
        Input::over(&mut self.text, at, take)
    }

    /// `splice` by characters, if the letters are apart and are to stay so. Gives how many of them it moved.
    pub fn splice_apart(&mut self, positions: Range<usize>, new: &str) -> Option<usize> {
        let Some(Apart { letters, .. }) = self.apart.as_deref_mut().filter(|apart| apart.joined.get().is_none()) else {
            self.join();
            return None;
        };
        let (before, start) = (letters.len(), positions.start.min(letters.len()));
        let end = positions.end.clamp(start, before);
        let removed: usize = letters.splice(start..end, new.chars()).map(char::len_utf8).sum();
        (self.chars, self.bytes) = (letters.len() as u32, self.bytes - removed as u32 + new.len() as u32);
        self.hash.set(0);
        if self.length() <= Self::SHORT {
            self.join();
        }
        Some(if self.length() == before { end - start } else { before - start })
    }

    /// Puts `new` in the place of some bytes, after `splice_apart` has declined. What follows moves only if the length changes.
    pub fn splice(&mut self, bytes: Range<usize>, new: &str) {
        let (removed, added) = (count_chars(&self.text[bytes.clone()]), count_chars(new));
        if (removed, added, bytes.len()) != (1, 1, new.len())
            && let Some(marks) = self.marks.get_mut()
        {
            let marks = &mut marks.get_mut().onward;
            marks.truncate(marks.partition_point(|&mark| mark as usize <= bytes.start));
        }
        if removed == added && bytes.len() != new.len() {
            self.shifted = self.shifted.saturating_add(self.bytes - bytes.end as u32);
        }
        self.text.replace_range(bytes, new);
        (self.chars, self.bytes) = (self.chars - removed + added, self.text.len() as u32);
        self.hash.set(0);
        if self.shifted / MOST_SHIFTS > self.bytes && self.length() > Self::SHORT {
            let letters = std::mem::take(&mut self.text).chars().collect();
            self.apart = Some(Box::new(Apart { letters, joined: OnceCell::new() }));
            (self.shifted, self.marks) = Default::default();
        }
    }

    /// The byte at which a character starts. Only a buffer has any before the one numbered 0.
    fn marked_offset(&self, index: isize) -> usize {
        let text = self.content();
        let walk = |from: usize, by: usize| match by.checked_sub(1) {
            Some(back) if index < 0 => text[..from].char_indices().nth_back(back).map_or(0, |(offset, _)| offset),
            _ => text[from..].char_indices().nth(by).map_or(text.len(), |(offset, _)| from + offset),
        };
        let (origin, distance) = (self.start as usize, index.unsigned_abs());
        if distance < MARK_SPACING {
            return walk(origin, distance);
        }
        let mut marks = self.marks.get_or_init(Box::default).borrow_mut();
        let marks = if index < 0 { &mut marks.backward } else { &mut marks.onward };
        while marks.len() <= distance / MARK_SPACING {
            let next = marks.last().map_or(origin, |&last| walk(last as usize, MARK_SPACING));
            marks.push(next as u32);
        }
        walk(marks[distance / MARK_SPACING] as usize, distance % MARK_SPACING)
    }
}

impl Collected for Str {
    fn bytes(&self) -> usize {
        OBJECT_BYTES + if self.is_shared() { 0 } else { self.byte_length() }
    }

    fn trace(&self, found: &mut impl FnMut(Value)) {
        self.buffer.map(|buffer| Value::Text(buffer.handle())).into_iter().for_each(found);
    }

    #[inline]
    fn release(&mut self) {
        if self.text.capacity() > KEPT_CAPACITY {
            self.text = String::new();
        }
        self.text.clear();
        (self.buffer, self.chars, self.bytes, self.hash, self.marks, self.mutable, self.by_value) = Default::default();
        (self.apart, self.shifted, self.start, self.skipped, self.room, self.member) = Default::default();
    }
}

impl Heap {
    #[inline]
    pub fn text(&self, handle: Handle<Str>) -> &str {
        let own = &self[handle];
        own.buffer.map_or_else(
            || own.content(),
            |buffer| &self[buffer.handle()].text[own.start as usize..][..own.byte_length()],
        )
    }

    /// The byte at a position of an ASCII string. The cache model does not see it.
    #[inline(always)]
    pub fn ascii_at(&self, handle: Handle<Str>, position: usize) -> Option<u8> {
        let own = self.find(handle).filter(|own| own.is_ascii())?;
        if let Some(&byte) = own.text.as_bytes().get(position) {
            return Some(byte);
        }
        let buffer = self.find(own.buffer.filter(|_| position < own.byte_length())?.handle())?;
        buffer.text.as_bytes().get(own.start as usize + position).copied()
    }

    pub fn letter_at(&self, handle: Handle<Str>, position: usize) -> Option<char> {
        match &self[handle].apart {
            Some(apart) => apart.letters.get(position).copied(),
            None => self.text(handle)[self.offset(handle, position)..].chars().next(),
        }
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
        let letters = own.buffer.map_or(own, |buffer| &self[buffer.handle()]);
        letters.marked_offset(own.skipped as isize + index as isize) - own.start as usize
    }

    /// The bytes of some characters, cut to the text.
    pub fn bytes_of(&self, handle: Handle<Str>, positions: Range<usize>) -> Range<usize> {
        self.offset(handle, positions.start)..self.offset(handle, positions.end.max(positions.start))
    }
}
