//! Short strings with the same letters are mostly one object, so that a key is found without reading them.

use super::slab::{Collected, Slab, SmallHandle};
use super::{Handle, Heap, Stored, Str};

/// A longer string seldom comes twice.
const MOST_BYTES: usize = 16;
const SLOTS: usize = 1 << 10;

/// The latest string of each hash. It keeps none alive, and is empty until the first.
#[derive(Default)]
pub(super) struct Interned(Vec<Option<SmallHandle<Str>>>);

impl Interned {
    /// Call it between marking and sweeping.
    pub fn forget_unmarked(&mut self, texts: &Slab<Str>) {
        for slot in &mut self.0 {
            slot.take_if(|text| !texts.is_marked(text.handle()));
        }
    }
}

impl Heap {
    /// Takes the string that was made last, which must be unable to change, and gives it or an older one like it.
    #[inline]
    pub fn intern(&mut self, new: Handle<Str>) -> Handle<Str> {
        let texts = Str::slab(self);
        if !self.interns || texts.get(new).byte_length() > MOST_BYTES {
            return new;
        }
        let hash = texts.get(new).short_hash();
        let is_same = |old: &Str| old.short_hash() == hash && old.equals(texts.get(new));
        if let Some(Some(old)) = self.interned.0.get(hash as usize % SLOTS).copied()
            && is_same(texts.get(old.handle()))
        {
            self.bytes -= texts.get(new).bytes();
            Str::slab_mut(self).take_back(new);
            return old.handle();
        }
        self.interned.0.resize(SLOTS, None);
        self.interned.0[hash as usize % SLOTS] = Some(new.small());
        new
    }
}
