//! The seam between a class and whatever it was set.

use std::sync::Arc;

use super::{Exhibit, Fit, PartNumber, PartResult, Settings};
use crate::base::diagnostic::{Diagnostic, Lang, Text};
use crate::base::source::Source;
use crate::lang::program::{Loaded, Refusal};
use crate::lang::syntax::ParseOptions;

/// One part of a task.
#[derive(Clone, Debug)]
pub struct Brief {
    pub part: PartNumber,
    pub title: Text,
    pub cases: usize,
}

/// A student's program for one part, and how to read it.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub part: PartNumber,
    pub source: Arc<Source>,
    pub parse: ParseOptions,
}

/// Its cases are made once, and shared by every thread.
pub trait Task: Sync {
    fn title(&self) -> Text;

    /// The parts that are being graded, in order.
    fn parts(&self) -> &[Brief];

    fn settings(&self) -> &Settings;

    /// The built-ins that every solution must call by the same names.
    fn commands(&self) -> &[&str];

    /// The text that the students were given, if the task holds it.
    fn statement(&self) -> Option<&str> {
        None
    }

    /// What is doubtful in the teacher's own files.
    fn warnings(&self) -> &[Diagnostic];

    /// Reads a program for this task's world.
    fn compile(&self, attempt: &Attempt) -> Result<Loaded, Refusal>;

    /// Runs a few quick cases of a part, to compare two readings of one text.
    fn try_out(&self, part: PartNumber, program: &Loaded) -> Fit;

    /// Runs, validates and scores every case of one of [`Self::parts`]. [`super::grade`] adds what the text shows.
    fn examine(&self, part: PartNumber, program: &Loaded) -> PartResult;

    /// A page that steps through the program on an exhibit of this task. `title` names the program.
    fn replay(&self, attempt: &Attempt, exhibit: &Exhibit, title: &str, lang: Lang) -> Result<String, Diagnostic>;
}
