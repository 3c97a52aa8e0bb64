use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::console::{Console, Outcome, Status};
use super::live::{Live, next_line, unusable};
use super::run::lab;
use crate::base::diagnostic::Diagnostic;
use crate::session::debugger::{self, Commands};

const PROMPT: &str = "debug> ";

/// Run a program step by step, forwards and backwards
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    lab: lab::Arguments,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    let launch = match arguments.lab.load_leaving_stdin(console)? {
        Ok(launch) => launch,
        Err(error) => {
            console.report(&error);
            return Ok(Status::ProgramFailed);
        }
    };
    console.warn(&launch.submission.compiled.warnings);
    let shell = Live::new(console.lang);
    let is_typed = shell.is_typed;
    let commands: Commands = if is_typed { typed_commands()? } else { Box::new(|| Ok(next_line())) };
    debugger::run(launch, Box::new(shell), commands, is_typed)?;
    Ok(Status::Success)
}

fn typed_commands() -> Result<Commands, Diagnostic> {
    let mut editor = DefaultEditor::new().map_err(unusable)?;
    Ok(Box::new(move || {
        loop {
            match editor.readline(PROMPT) {
                Ok(line) => return editor.add_history_entry(&line).map(|_| Some(line)).map_err(unusable),
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Eof) => return Ok(None),
                Err(cause) => return Err(unusable(cause)),
            }
        }
    }))
}
