//! Grades a class: takes the pile of hand-ins as it comes, marks it, and writes the reports.

mod copies;
mod intake;
mod marking;
pub mod report;
mod results;
mod scale;

pub use intake::{Intake, Pile, Placement, Program, read_program};
pub use marking::Marker;
pub use results::{Class, Concern, Marked, Note, Work};
pub use scale::Scale;
