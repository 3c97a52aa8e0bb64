//! Values, the heap that holds them, and a program's input, output and limits.

mod cache;
mod fault;
mod heap;
mod interned;
mod io;
mod items;
mod limits;
mod objects;
mod power;
mod ranks;
mod screen;
mod slab;
mod table;
mod text;
mod value;

pub use self::power::power;
pub use self::screen::Screen;
pub use fault::{Cause, Fault, FaultKind, Interrupt, Result};
pub use heap::{Heap, KnownHash, Stored};
pub use io::{Input, LineSource, Output};
pub use items::{Code as LetterCode, Item, Items, Packing};
pub use limits::{Limits, size_from};
pub use objects::{
    Big, Bound, Closure, Generator, GeneratorState, Label, OBJECT_BYTES, Place, Range, Seq, Sizing, Slice, VALUE_BYTES,
};
pub use slab::Handle;
pub use table::{Entry, Form, Missing, Table, hash_int, hash_text, mix_hashes};
pub use text::Str;
pub use value::{Letter, Value};
