//! Grades a class: takes the pile of hand-ins as it comes, marks it, and writes the reports.

mod config;

pub use config::{Config, dialect_named};
