//! Grades a class: takes the pile of hand-ins as it comes, marks it, and writes the reports.

mod config;
mod copies;
mod intake;
mod marking;
pub mod report;
mod results;

pub use config::{Config, dialect_named};
pub use intake::{Pile, Reading, read_program};
pub use marking::Marker;
pub use results::{Class, Concern, Marked, Note, Work};
