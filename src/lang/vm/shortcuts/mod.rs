//! The cases that the hot loop settles by itself. Each agrees with the full operation, or gives `None`.
//!
//! None of them takes more than a few steps, whatever its operands.

mod items;
mod members;
mod operators;
mod typed;

pub use items::*;
pub use members::*;
pub use operators::*;
pub use typed::*;

/// The most items that a shortcut copies or compares.
const SHORT_SEQ: usize = 16;
