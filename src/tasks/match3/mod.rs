//! The match-3 lab: its cases, its solver, and how a program for it is judged.

mod cascade;
mod case;
mod explain;
pub mod grade;
pub mod replay;
mod solver;
pub mod suite;

pub use case::{Answer, Case, Input};
pub use explain::{explain, steps};
pub use solver::{Solution, scored_moves, scored_swaps, solve};
