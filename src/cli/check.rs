use std::path::PathBuf;

use super::console::{Console, Outcome, Status};
use super::values;
use crate::diagnostic::safe_line;
use crate::source::read_source;
use crate::syntax::{self, Dialect, ParseOptions};

messages! {
    read_as(file, dialect, reason) => "{file}: {dialect} ({reason})", "{file}: {dialect} ({reason})";
}

/// Find errors and traps in programs without running them
#[derive(clap::Args)]
pub struct Arguments {
    /// The programs to check
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The language of the program, instead of detecting it
    #[arg(long, value_parser = values::dialect)]
    dialect: Option<Dialect>,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    let options = ParseOptions { dialect: arguments.dialect, ..ParseOptions::default() };
    let mut status = Status::Success;
    for path in &arguments.files {
        let source = read_source(path, None)?;
        match syntax::parse(&source, &options) {
            Ok(parsed) => {
                console.print(&format!(
                    "{}\n",
                    read_as(safe_line(&source.name), parsed.dialect.title(), parsed.reason.clone()).get(console.lang)
                ))?;
                parsed.warnings.iter().chain(&syntax::traps::find(&parsed)).for_each(|warning| console.report(warning));
            }
            Err(error) => {
                console.report(&error);
                status = Status::ProgramFailed;
            }
        }
    }
    Ok(status)
}
