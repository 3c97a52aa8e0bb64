//! The match-3 lab: its field, rules and solver. Nothing here knows of the interpreter.

mod draw;
mod field;
mod reading;
mod task;

pub use draw::{Drawing, side_by_side};
pub use field::{Cell, Direction, Field, Move};
pub use reading::{IntoEmpty, Pop, Reading, Readings, Score};
pub use task::{Answer, Case, Input, Part};
