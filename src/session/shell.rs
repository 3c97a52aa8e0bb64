//! What the REPL and the debugger need from whatever they run in: a terminal, or a page.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::drawing::Grid;
use crate::base::files::Files;
use crate::lang::runtime::LineSource;
use crate::tasks::match3::{Answer, Case};

/// Something for the user to see. Text that quotes a program is not escaped: that is the shell's job.
pub enum Event {
    /// The session's own words, as a line.
    Said(Text),
    /// A line that is the same in any language, such as a value.
    Line(String),
    /// The field, with the cells that have changed marked.
    Field(Grid),
    /// The right answer to a case, to be drawn step by step.
    Solution(Case, Answer),
    Problem(Diagnostic),
}

pub trait Shell {
    /// Events come as they happen, so that they keep their place among a running program's output.
    /// An error ends the session.
    fn show(&self, event: Event) -> Result<(), Diagnostic>;

    /// What a program reads.
    fn input(&self) -> LineSource;

    /// Where a program's own output goes.
    fn output(&self) -> Box<dyn Write>;

    /// Set when the user asks to stop a running program. `None` if they have no way to.
    fn interrupt(&self) -> Option<Arc<AtomicBool>>;

    /// The files that commands can name.
    fn files(&self) -> &dyn Files;

    fn save(&self, name: &str, text: &str) -> Result<(), Diagnostic>;
}
