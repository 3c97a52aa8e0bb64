use std::io::IsTerminal;

use super::console::{Console, Outcome, Status};
use super::run::lab;
use crate::session::debugger;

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
    debugger::run(launch, std::io::stdin().is_terminal(), Box::new(Console::new(console.lang)))?;
    Ok(Status::Success)
}
