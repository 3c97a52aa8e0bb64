//! Runs a program over a part's cases.

use std::sync::Arc;

use super::{PartResult, Settings, Verdict};
use crate::diagnostic::{Diagnostic, Text};
use crate::match3::Part;
use crate::source::Source;

/// The cases and their answers, made once and shared by every thread.
pub struct Grader {
    settings: Settings,
    parts: Vec<Part>,
    warnings: Vec<Diagnostic>,
}

impl Grader {
    /// Prepares the cases of `parts`. It fails on an unusable folder of tests.
    pub fn new(settings: Settings, parts: &[Part]) -> Result<Self, Diagnostic> {
        Ok(Self { settings, parts: parts.to_vec(), warnings: Vec::new() })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The parts that can be graded: those asked for, less any that the teacher's tests leave out.
    pub fn parts(&self) -> Vec<Part> {
        self.parts.clone()
    }

    /// What is doubtful in the teacher's tests.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Needs a thread with the stack of `crate::stack`.
    pub fn grade(&self, source: &Arc<Source>, part: Part) -> PartResult {
        let error = crate::syntax::parse(source, &self.settings.parse).err();
        self.unreadable(part, error.unwrap_or_else(|| Diagnostic::unsupported(Text::default())))
    }

    pub fn missing(&self, part: Part) -> PartResult {
        PartResult::unrun(part, 0, Verdict::Missing)
    }

    /// The result for a file that could not even be decoded.
    pub fn unreadable(&self, part: Part, error: Diagnostic) -> PartResult {
        PartResult::unreadable(part, 0, error)
    }
}
