//! `sharik grade` as a teacher uses it.

mod archives;
mod config;
mod copies;
mod decisions;
mod layouts;
mod overwriting;
mod pending;
mod reports;
mod sections;
pub mod support;
mod worksheet;
