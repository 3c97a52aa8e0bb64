//! A handle heap with mark and sweep.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::cache::Cache;
use super::interned::Interned;
use super::slab::{Collected, Slab};
use super::*;
use crate::lang::bytecode::ClassId;
use std::collections::HashMap;

/// Collecting sooner would cost more than it frees; later, and new objects fall out of the cache.
const LEAST_GROWTH: usize = 512 << 10;

/// A hash that takes long to work out, by the number of an object that cannot change.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum KnownHash {
    OfText(usize),
    OfSet(usize),
    Java(usize),
}

/// A kind of object, and so the slab that holds it.
pub trait Stored: Collected {
    const REGION: usize;

    fn slab(heap: &Heap) -> &Slab<Self>;
    fn slab_mut(heap: &mut Heap) -> &mut Slab<Self>;
}

macro_rules! heap {
    ($($slab:ident: $kind:ty = $($variant:ident)|+;)*) => {
        /// The regions of the cache model. Those after the slabs' hold the content of one object each.
        #[allow(non_camel_case_types)]
        pub(super) enum Region {
            $($slab,)*
            Content,
        }

        #[derive(Default)]
        pub struct Heap {
            $($slab: Slab<$kind>,)*
            /// What was live at the last collection, and all that was allocated since.
            pub bytes: usize,
            /// The size at which to collect next.
            pub threshold: usize,
            pub cache: Cache,
            /// Not where a program can tell two equal strings apart, as Java's `==` does.
            pub interns: bool,
            pub(super) interned: Interned,
            /// The latest long string that a regular expression went through, and its letters. Mostly it is next as well.
            pub searched: Option<(Value, Arc<[char]>)>,
            /// What has just been moved out of its variable, so that storing it takes no copy.
            pub unowned: Vec<Value>,
            /// Since the latest collection.
            pub known_hashes: HashMap<KnownHash, u32>,
            /// For each class, an object whose numbers are zeros and whose other fields are null. Its names are constants.
            pub blanks: Vec<Table>,
            /// The name of the field that gives a view its length, if the program has it.
            pub sized_by: Option<Handle<Str>>,
            worklist: Vec<Value>,
        }

        $(impl Stored for $kind {
            const REGION: usize = Region::$slab as usize;

            #[inline]
            fn slab(heap: &Heap) -> &Slab<Self> {
                &heap.$slab
            }

            #[inline]
            fn slab_mut(heap: &mut Heap) -> &mut Slab<Self> {
                &mut heap.$slab
            }
        })*

        impl Heap {
            /// Frees everything that `roots` do not reach. A worklist, not recursion, follows a long chain.
            /// Gives the number of jumps from one object to a distant one.
            pub fn collect(&mut self, roots: impl IntoIterator<Item = Value>) -> u64 {
                let on_heap = |value: &Value| matches!(value, $($(Value::$variant(_))|+)|*);
                let mut worklist = std::mem::take(&mut self.worklist);
                worklist.extend(roots.into_iter().filter(on_heap));
                self.bytes = 0;
                $(self.$slab.clear_marks();)*
                while let Some(value) = worklist.pop() {
                    let mut found = |held: Value| if on_heap(&held) { worklist.push(held) };
                    self.bytes += match value {
                        $($(Value::$variant(handle))|+ => self.$slab.mark(handle, &mut found),)*
                        _ => 0,
                    };
                }
                self.interned.forget_unmarked(&self.texts);
                self.unowned.clear();
                self.known_hashes = HashMap::new();
                self.searched.take_if(|(text, _)| !matches!(*text, Value::Text(text) if self.texts.is_marked(text)));
                $(self.$slab.sweep();)*
                self.worklist = worklist;
                self.threshold = self.bytes + self.bytes.max(LEAST_GROWTH);
                0 $(+ self.$slab.jumps)*
            }
        }
    };
}

heap! {
    texts: Str = Text;
    bigs: Big = Big;
    seqs: Seq = List | Tuple;
    tables: Table = Dict | Set | Object;
    ranges: Range = Range;
    slices: Slice = Slice;
    places: Place = Reference | Pointer;
    closures: Closure = Closure;
    bounds: Bound = Bound;
    generators: Generator = Generator;
}

impl Heap {
    /// Allocates a default object, lets `fill` complete it, and counts its bytes.
    #[inline(always)]
    pub fn make<T: Stored>(&mut self, fill: impl FnOnce(&mut T)) -> Handle<T> {
        let (handle, object) = T::slab_mut(self).allocate();
        fill(object);
        self.bytes += object.bytes();
        handle
    }

    /// `make`, for an object whose content comes from others on the heap.
    #[inline]
    pub fn make_from<T: Stored>(&mut self, fill: impl FnOnce(&Self, &mut T)) -> Handle<T> {
        let (handle, slot) = T::slab_mut(self).allocate();
        let mut object = std::mem::take(slot);
        fill(self, &mut object);
        self.bytes += object.bytes();
        self[handle] = object;
        handle
    }

    /// A list or a tuple of a few items.
    #[inline(always)]
    pub fn make_seq(&mut self, items: &[Value]) -> Handle<Seq> {
        let (handle, seq) = self.seqs.allocate();
        seq.set_few(items);
        self.bytes += OBJECT_BYTES + size_of_val(items);
        handle
    }

    /// `make_seq`, of a part of another.
    #[inline(always)]
    pub fn make_seq_from(&mut self, source: Handle<Seq>, part: std::ops::Range<usize>) -> Handle<Seq> {
        let (handle, seq, source) = self.seqs.allocate_beside(source);
        self.bytes += OBJECT_BYTES + part.len() * VALUE_BYTES;
        match source.items.unpacked().get(part.clone()) {
            Some(items) => seq.set_few(items),
            None => seq.items = source.items.part(part).into(),
        }
        handle
    }

    /// A copy of a class's blank, with these values in its first fields.
    #[inline(always)]
    pub fn make_object(&mut self, class: ClassId, fields: &[Value]) -> Handle<Table> {
        let (handle, object) = self.tables.allocate();
        object.copy_fields(&self.blanks[usize::from(class)]);
        fields.iter().enumerate().for_each(|(slot, &field)| *object.value_mut(slot) = field);
        self.bytes += object.bytes();
        handle
    }

    /// A new object with the very same fields as another.
    #[inline]
    pub fn copy_object(&mut self, source: Handle<Table>) -> Handle<Table> {
        let (handle, object, source) = self.tables.allocate_beside(source);
        object.copy_fields(source);
        self.bytes += object.bytes();
        handle
    }

    #[inline]
    pub fn add<T: Stored>(&mut self, object: T) -> Handle<T> {
        self.make(|slot| *slot = object)
    }

    /// Puts `other` in the place of an object, which gets a new handle.
    pub fn exchange<T: Stored>(&mut self, handle: Handle<T>, other: T) -> Handle<T> {
        let new = self.add(other);
        let taken = std::mem::take(&mut self[new]);
        self[new] = std::mem::replace(&mut self[handle], taken);
        new
    }

    /// An object, read in a way that the cache model does not see.
    #[inline(always)]
    pub fn unnoted<T: Stored>(&self, handle: Handle<T>) -> &T {
        T::slab(self).get(handle)
    }

    #[inline(always)]
    pub fn unnoted_mut<T: Stored>(&mut self, handle: Handle<T>) -> &mut T {
        T::slab_mut(self).get_mut(handle)
    }

    /// `unnoted`, with no code for a panic.
    #[inline(always)]
    pub fn find<T: Stored>(&self, handle: Handle<T>) -> Option<&T> {
        T::slab(self).find(handle)
    }

    #[inline(always)]
    pub fn find_mut<T: Stored>(&mut self, handle: Handle<T>) -> Option<&mut T> {
        T::slab_mut(self).find_mut(handle)
    }

    /// Every object of this kind has a smaller number.
    pub fn extent<T: Stored>(&self) -> usize {
        T::slab(self).extent()
    }

    /// What the memory limit counts, just after a collection.
    pub fn counted_bytes(&self) -> usize {
        self.bytes - self.seqs.spared
    }

    #[inline]
    pub fn wants_collecting(&self) -> bool {
        self.bytes > self.threshold
    }
}

impl<T: Stored> Index<Handle<T>> for Heap {
    type Output = T;

    #[inline(always)]
    fn index(&self, handle: Handle<T>) -> &T {
        self.note_object(handle);
        T::slab(self).get(handle)
    }
}

impl<T: Stored> IndexMut<Handle<T>> for Heap {
    #[inline(always)]
    fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
        self.note_object(handle);
        T::slab_mut(self).get_mut(handle)
    }
}
