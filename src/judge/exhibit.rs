//! A counterexample as data, which the terminal and the pages each draw.

use std::any::Any;
use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::drawing::Grid;

/// A failed case, as small as the task could make it.
#[derive(Clone, Debug)]
pub struct Exhibit {
    pub title: Text,
    /// Side by side: the case, the right result and the program's.
    pub panels: Vec<Panel>,
    /// Why the program gave no answer: an error, a limit, or an unclear answer.
    pub failure: Option<Diagnostic>,
    /// The end of what the program printed.
    pub output: String,
    /// The case and its answers for scripts, in the order that JSON lists them.
    pub facts: Vec<(&'static str, serde_json::Value)>,
    /// What `sharik run PROGRAM` must be told in order to meet this case.
    pub run_flags: String,
    /// The case is for the teacher alone: a student sees only the title.
    pub is_secret: bool,
    /// The task's own form of the case, for [`super::Task::replay`].
    pub case: Arc<dyn Any + Send + Sync>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Panel {
    pub title: Text,
    pub caption: Option<Text>,
    pub grid: Option<Grid>,
    /// Lines to show as they stand, already cut to a length that can be read.
    pub text: Option<String>,
}

impl Exhibit {
    /// The command that shows the failure again.
    pub fn command(&self, program: &str) -> String {
        format!("sharik run {} {}", shell_word(program), self.run_flags)
    }
}

/// A name as one word of a command, in any shell.
pub fn shell_word(name: &str) -> String {
    let plain = |letter: char| letter.is_alphanumeric() || "._-/".contains(letter);
    // Inside double quotes no shell gives the other characters a meaning.
    let safe = name.replace(|letter: char| letter.is_control() || "\"$`%!".contains(letter), "_");
    let safe = safe.trim_end_matches('\\');
    if safe.chars().all(plain) { safe.to_owned() } else { format!("\"{safe}\"") }
}
