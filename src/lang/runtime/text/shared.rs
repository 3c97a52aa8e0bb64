//! Long strings that share their letters.
//!
//! A string that cannot change still grows at either end in constant time. It is a stretch of a buffer that no program
//! sees: `s + x` adds to the buffer if `s` ends where that does, and gives a longer stretch. A part of a string may be
//! a shorter one. Where a copy must take constant time, it and the original share a buffer until they change.

use std::ops::Range;

use super::{Str, count_chars};
use crate::lang::runtime::{Handle, Heap};

impl Heap {
    /// A string that can grow, with a copy of another's letters and `room` bytes free before them.
    pub fn buffered(&mut self, handle: Handle<Str>, room: usize) -> Handle<Str> {
        let buffer = self.make_from(|heap, buffer: &mut Str| {
            buffer.reserve(room + heap[handle].byte_length());
            buffer.push_str(&" ".repeat(room));
            buffer.push_str(heap.text(handle));
            (buffer.start, buffer.room) = (room as u32, Some(room as u32));
        });
        let Str { chars, bytes, .. } = self[handle];
        self.add(Str { buffer: Some(buffer.small()), start: room as u32, chars, bytes, ..Str::default() })
    }

    /// `handle + more`, if its buffer ends where it does. The caller counts the new bytes.
    pub fn appended(&mut self, handle: Handle<Str>, more: &str) -> Option<Handle<Str>> {
        let Str { buffer, start, skipped, chars, bytes, .. } = self[handle];
        let letters =
            Some(&mut self[buffer?.handle()]).filter(|all| all.room.is_some() && all.bytes == start + bytes)?;
        letters.push_str(more);
        let (chars, bytes) = (chars + count_chars(more), bytes + more.len() as u32);
        Some(self.add(Str { buffer, start, skipped, chars, bytes, ..Str::default() }))
    }

    /// `more + handle`, if its buffer has room just before it.
    pub fn prepended(&mut self, handle: Handle<Str>, more: &str) -> Option<Handle<Str>> {
        let Str { buffer, start: end, skipped, chars, bytes, .. } = self[handle];
        let letters = Some(&mut self[buffer?.handle()]).filter(|all| all.room == Some(end))?;
        let (start, added) = (end.checked_sub(more.len() as u32)?, count_chars(more));
        letters.text.replace_range(start as usize..end as usize, more);
        (letters.room, letters.chars) = (Some(start), letters.chars + added - more.len() as u32);
        let (skipped, chars, bytes) = (skipped - added as i32, chars + added, bytes + more.len() as u32);
        Some(self.add(Str { buffer, start, skipped, chars, bytes, ..Str::default() }))
    }

    /// How many bytes of letters a part of this string would keep alive.
    pub fn bytes_behind(&self, handle: Handle<Str>) -> usize {
        let letters = self[handle].buffer.map_or(&self[handle], |buffer| &self[buffer.handle()]);
        letters.byte_length() - letters.room.unwrap_or(0) as usize
    }

    /// A string that cannot change, of some characters of another. They must lie inside, and be many.
    pub fn shared_part(&mut self, handle: Handle<Str>, positions: Range<usize>) -> Handle<Str> {
        let bytes = self.bytes_of(handle, positions.clone());
        let whole = self.sharing(handle);
        self.add(Str {
            start: whole.start + bytes.start as u32,
            skipped: whole.skipped + positions.start as i32,
            chars: positions.len() as u32,
            bytes: bytes.len() as u32,
            ..whole
        })
    }

    /// A string of a value type with the letters of a long one, which it shares with that.
    pub fn shared_copy(&mut self, handle: Handle<Str>) -> Handle<Str> {
        let whole = self.sharing(handle);
        self.add(Str { mutable: true, by_value: true, ..whole })
    }

    /// One that can change hands its letters over to a buffer. Any other serves as one itself.
    fn sharing(&mut self, handle: Handle<Str>) -> Str {
        let Str { buffer, start, skipped, chars, bytes, mutable, .. } = self[handle];
        let buffer = buffer.unwrap_or_else(|| {
            if !mutable {
                return handle.small();
            }
            self[handle].join();
            let (text, marks) = (std::mem::take(&mut self[handle].text), std::mem::take(&mut self[handle].marks));
            let buffer = self.add(Str::default());
            self[buffer] = Str { text, chars, bytes, marks, ..Str::default() };
            *self[handle].buffer.insert(buffer.small())
        });
        Str { buffer: Some(buffer), start, skipped, chars, bytes, ..Str::default() }
    }

    /// Gives a string a copy of the letters that it shares.
    pub fn unshare(&mut self, handle: Handle<Str>) {
        let text = self.text(handle).to_owned();
        let own = &mut self[handle];
        (own.text, own.buffer, own.start, own.skipped) = (text, None, 0, 0);
    }
}
