//! What a user does with a program, besides grading it.

pub mod config;
pub mod debugger;
pub mod game;
pub mod repl;
pub mod tournament;
