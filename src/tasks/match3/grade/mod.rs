//! Judges one program on one part.

mod answer;
mod counterexample;
mod diagnose;
mod files;
mod grader;
mod launch;
mod layout;
mod runner;
mod session;
mod settings;
mod shrink;
mod suite;

pub use files::write_tests;
pub use grader::{Grader, numbered, title};
pub use launch::{Judgement, Launch, Scene};
pub use runner::Run;
pub use settings::LabSettings;
