//! An interpreter and judge for school algorithms.
//!
//! Each folder uses only those above it in this list. `docs/architecture.md` describes them.

// What only the command line uses is found by the default build.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[macro_use]
mod base;

mod lang;

mod worlds;

mod judge;

mod tasks;

mod class;

mod session;

pub mod embed;

#[cfg(feature = "cli")]
mod cli;

#[cfg(test)]
mod fuzz;

/// Runs the `sharik` command with this process's arguments and gives its exit status.
#[cfg(feature = "cli")]
pub fn main() -> std::process::ExitCode {
    cli::stack::with_room(cli::main)
}
