//! Judges one program on one part, and adds a student's parts up.

mod grader;
mod result;
mod settings;

pub use grader::Grader;
pub use result::{Counterexample, Diagnosis, PartResult, StudentResult, Verdict};
pub use settings::{Limits, Settings};
