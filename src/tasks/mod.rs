//! The tasks that a class can be set.

pub mod match3;
