//! The tasks that a class can be set.

pub mod match3;
pub mod replay;
pub mod stdio;
