//! What a user does with a program, besides grading it. Nothing here touches a disk, a terminal or a clock.

pub mod check;
pub mod config;
pub mod debugger;
pub mod game;
pub mod repl;
pub mod run;
pub mod shell;
pub mod tournament;
