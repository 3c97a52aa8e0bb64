//! Grades a class. `intake` takes the pile as it comes, and `marking` runs each student's programs into a
//! [`Paper`]. From there on nothing is run: `settle` applies the gate and the teacher's decisions to the papers,
//! and `report` words the outcome.

mod copies;
mod decisions;
mod intake;
mod marking;
mod paper;
pub mod report;
mod results;
mod review;
mod rubric;
mod scale;
mod settle;

pub use decisions::{Decision, Decisions};
pub use intake::{Intake, Pile, Placement, Program, Roster, Student};
pub use marking::Marker;
pub use paper::{Example, Finding, Note, Paper, Person, Said, Work};
pub use results::{Class, Marked, Settled, Standing};
pub use review::{Concern, Entry};
pub use rubric::Rubric;
pub use scale::Scale;
