//! The languages, from a text to a running program.

pub mod bytecode;
pub mod compile;
pub mod mend;
pub mod program;
pub mod runtime;
pub mod stdlib;
pub mod syntax;
pub mod trace;
pub mod types;
pub mod vm;
pub mod work;
