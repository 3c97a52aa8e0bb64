//! The seam between a class and whatever it was set.

use std::sync::Arc;

use super::{Exhibit, PartNumber, PartResult, Settings};
use crate::base::diagnostic::{Diagnostic, Lang, Text};
use crate::base::source::Source;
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

    fn grade(&self, attempt: &Attempt) -> PartResult;

    /// A page that steps through the program on an exhibit of this task. `title` names the program.
    fn replay(&self, attempt: &Attempt, exhibit: &Exhibit, title: &str, lang: Lang) -> Result<String, Diagnostic>;
}
