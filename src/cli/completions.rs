//! `sharik completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::console::{Console, Outcome, Status};
use super::help;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
pub struct Arguments {
    /// The shell that the script is for
    shell: Shell,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    let mut script = Vec::new();
    let mut command = help::in_language(super::Arguments::command(), console.lang);
    clap_complete::generate(arguments.shell, &mut command, "sharik", &mut script);
    console.print(&String::from_utf8_lossy(&script))?;
    Ok(Status::Success)
}
