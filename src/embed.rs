//! What the browser app in `web/` is built from. It changes with that app, and is no promise to anybody else.

pub use crate::base::diagnostic::{Diagnostic, Kind, Lang, Severity, Text, safe_line, safe_text, shorten};
pub use crate::base::drawing::Grid;
pub use crate::base::files::{Entry, FileKind, Files, MemoryFiles, Stream};
pub use crate::base::source::Source;
pub use crate::class::{
    Class, Decision, Decisions, Finding, Intake, Marker, Note, Paper, Person, Pile, Program, Roster as ClassList,
    Rubric, Settled, Standing, Student,
};
pub use crate::judge::{Attempt, Panel, PartNumber, Run, Task, Verdict, read_as_graded};
pub use crate::lang::runtime::{Input, LineSource};
pub use crate::lang::stdlib::Role;
pub use crate::lang::syntax::traps::find as find_traps;
pub use crate::lang::syntax::{Dialect, ParseOptions, keywords};
pub use crate::lang::vm::Vm;
pub use crate::session::check::{Checked, check};
pub use crate::session::config::{Config, Flags};
pub use crate::session::game::{Game, State as GameState, catalogue};
pub use crate::session::repl::{Prompt, Repl, Start, listings};
pub use crate::session::run::Finished;
pub use crate::session::shell::{Event, Shell};
pub use crate::tasks::match3::Case;
pub use crate::tasks::match3::grade::{Launch, Scene};
pub use crate::tasks::match3::replay::Recording;
pub use crate::tasks::replay::{Cap, Recorder};
pub use crate::tasks::stdio::StdioTask;
pub use crate::worlds::field::{Cell, Direction, Field, Move, Part, Reading};
pub use crate::worlds::screen::{Colour, Key, Keys, Options as GameOptions, Screen};

pub mod match3 {
    pub use crate::tasks::match3::suite::sample;
    pub use crate::tasks::match3::{solve, steps};
}

pub mod report {
    pub use crate::class::report::{Worksheet, csv, json, pages};
}

pub mod tournament {
    pub use crate::session::tournament::{BUNDLED, Detail, Entrant, Report, Roster, Tournament};
}
