//! Judges one program on one part, and adds a student's parts up.

mod answer;
mod diagnose;
mod files;
mod grader;
mod launch;
mod layout;
mod result;
mod runner;
mod session;
mod settings;
mod shrink;
mod suite;

pub use files::write_tests;
pub use grader::Grader;
pub use launch::{Judgement, Launch, Scene};
pub use result::{Counterexample, Diagnosis, PartResult, StudentResult, Verdict};
pub use runner::Run;
pub use settings::{Limits, Settings};
