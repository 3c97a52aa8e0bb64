//! Judges one program on one part, and adds a student's parts up.

mod answer;
mod files;
mod grader;
mod result;
mod settings;
mod suite;

pub use files::write_tests;
pub use grader::Grader;
pub use result::{Counterexample, Diagnosis, PartResult, StudentResult, Verdict};
pub use settings::{Limits, Settings};
