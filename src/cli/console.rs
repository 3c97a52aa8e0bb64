//! Standard output and error, and the exit status.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::diagnostic::{Diagnostic, Lang, Text};
use crate::base::source::{cannot_write_output, io_cause};

const MOST_WARNINGS: usize = 20;

messages! {
    more_warnings(count) => "{count} more warnings are not shown", "остальные предупреждения ({count}) не показаны";
}

/// How a command ended. An `Err` is a wrong call or an unusable input, and exits with 2.
pub type Outcome = Result<Status, Diagnostic>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success,
    /// The user's program is wrong or failed, and the command has said why.
    ProgramFailed,
}

pub struct Console {
    pub lang: Lang,
}

impl Console {
    pub fn new(lang: Lang) -> Self {
        Self { lang }
    }

    /// Whether standard output takes colour.
    pub fn colour(&self) -> bool {
        takes_colour(&std::io::stdout())
    }

    /// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe or a full disk.
    pub fn print(&self, text: &str) -> Result<(), Diagnostic> {
        let mut output = std::io::stdout().lock();
        let written = output.write_all(text.as_bytes()).and_then(|()| output.flush());
        written.map_err(|cause| Diagnostic::error(cannot_write_output(io_cause(&cause))))
    }

    /// Writes to standard error. A failure there has nowhere to be reported.
    pub fn note(&self, text: &str) {
        let _ = std::io::stderr().write_all(text.as_bytes());
    }

    pub fn report(&self, diagnostic: &Diagnostic) {
        self.note(&diagnostic.render(self.lang, takes_colour(&std::io::stderr())));
    }

    /// Reports the first of a program's warnings, and counts the rest.
    pub fn warn(&self, warnings: &[Diagnostic]) {
        warnings.iter().take(MOST_WARNINGS).for_each(|warning| self.report(warning));
        if warnings.len() > MOST_WARNINGS {
            self.report(&Diagnostic::warning(more_warnings(warnings.len() - MOST_WARNINGS)));
        }
    }

    /// A bar on standard error, which draws nothing unless that is a terminal.
    pub fn progress(&self, message: Text, total: u64) -> ProgressBar {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}").expect("the template is valid");
        let bar = ProgressBar::new(total).with_style(style.progress_chars("=> "));
        bar.set_message(message.get(self.lang).to_owned());
        bar
    }

    pub fn finish(&self, outcome: Outcome) -> ExitCode {
        match outcome {
            Ok(Status::Success) => ExitCode::SUCCESS,
            Ok(Status::ProgramFailed) => ExitCode::from(1),
            Err(diagnostic) => {
                self.report(&diagnostic);
                ExitCode::from(2)
            }
        }
    }
}

fn takes_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && understands_escapes()
}

/// A Windows console shows escape codes as text until it is asked not to, which this does.
#[cfg(windows)]
fn understands_escapes() -> bool {
    crossterm::ansi_support::supports_ansi()
}

#[cfg(not(windows))]
fn understands_escapes() -> bool {
    std::env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}
