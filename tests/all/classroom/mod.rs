//! `sharik grade` as a teacher uses it.

mod archives;
mod config;
mod copies;
mod decisions;
mod documents;
mod layouts;
mod overwriting;
mod owners;
mod pending;
mod piles;
mod reports;
mod sections;
pub mod support;
mod worksheet;
