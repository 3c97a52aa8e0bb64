//! What a program acts on: the field, the screen or the arena.
//!
//! A world is a `Library` that goes to the compiler, and the state that its built-ins find through `Vm::world`.

pub mod arena;
mod directions;
pub mod field;
pub mod screen;
