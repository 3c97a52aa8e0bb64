//! The cases that `threaded` and `dispatch` settle by themselves. Each agrees with the full operation, or gives `None`.
//!
//! None of them takes more than a few steps, whatever its operands.

mod items;
mod members;
mod numbers;
mod operators;
mod typed;

pub use items::*;
pub use members::*;
pub use numbers::*;
pub use operators::*;
pub use typed::*;

/// Steps beyond the instruction's own, so that a step takes about the same time in any loop.
pub const QUICK_STEPS: i64 = 2;
pub const TABLE_STEPS: i64 = 4;
pub const ALLOCATION_STEPS: i64 = 6;

/// The most items that a shortcut copies or compares.
const SHORT_SEQ: usize = 16;
