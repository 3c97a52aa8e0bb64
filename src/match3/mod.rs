//! The match-3 lab: its field, rules and solver. Nothing here knows of the interpreter.

mod cascade;
mod dice;
mod draw;
mod explain;
mod field;
mod file;
mod reading;
mod rules;
mod solver;
pub mod suite;
mod task;

pub use dice::Dice;
pub use draw::{Drawing, side_by_side};
pub use explain::explain;
pub use field::{Cell, Direction, Field, Move};
pub use reading::{IntoEmpty, Pop, Reading, Readings, Score};
pub use rules::AXES;
pub use solver::{Solution, scored_moves, scored_swaps, solve};
pub use task::{Answer, Case, Input, Part};
