//! Values, the heap that holds them, and a program's input, output and limits.

mod cache;
mod fault;
mod heap;
mod io;
mod limits;
mod objects;
mod slab;
mod table;
mod value;

pub use fault::{Cause, Fault, FaultKind, Interrupt, Result};
pub use heap::Heap;
pub use io::{Input, LineSource, Output};
pub use limits::Limits;
pub use objects::{
    Bound, Closure, Generator, GeneratorState, OBJECT_BYTES, Place, Range, Seq, Slice, Str, VALUE_BYTES,
};
pub use slab::Handle;
pub use table::{Entry, Form, Missing, Table, hash_int, hash_text, mix_hashes};
pub use value::Value;
