//! What a user does with a program, besides grading it.

pub mod debugger;
pub mod game;
pub mod repl;
pub mod tournament;
