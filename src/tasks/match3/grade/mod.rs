//! Judges one program on one part.

mod answer;
mod counterexample;
mod diagnose;
mod examine;
mod files;
mod grader;
mod input;
mod launch;
mod layout;
mod runner;
mod session;
mod settings;
mod shrink;
mod suite;

pub use files::test_files;
pub use grader::{Grader, lab_part, numbered, title};
pub use launch::{Judgement, Launch, Scene, load};
pub use runner::Run;
pub use settings::LabSettings;
