//! An interpreter and judge for school algorithms.
//!
//! The product is the `sharik` command; [`main`] is the only public item.
//! `docs/architecture.md` describes the modules.

#[macro_use]
mod diagnostic;
mod source;
mod stack;

mod match3;
mod syntax;

mod bytecode;
mod runtime;
mod vm;

mod stdlib;
mod worlds;

mod compile;

mod arena;
mod classroom;
mod grade;
mod play;
mod repl;
mod trace;

mod cli;

#[cfg(test)]
mod fuzz;

/// Runs the `sharik` command with this process's arguments and gives its exit status.
pub fn main() -> std::process::ExitCode {
    stack::with_room(cli::main)
}
