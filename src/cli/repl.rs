use std::io::IsTerminal;
use std::path::PathBuf;

use super::console::{Console, Outcome, Status};
use super::live::{Echo, next_line};
use super::values;
use crate::base::diagnostic::{Diagnostic, Lang};
use crate::lang::runtime::LineSource;
use crate::lang::syntax::Dialect;
use crate::session::repl::{self, Host, Start};
use crate::worlds::field::{Field, Part};

/// Try commands one at a time and watch the field
#[derive(clap::Args)]
pub struct Arguments {
    /// The field: rows of digits, top row first. By default it comes from the seed
    #[arg(long, value_name = "FILE")]
    field: Option<PathBuf>,
    /// Lock the commands of later parts
    #[arg(long, value_name = "N", value_parser = values::part)]
    part: Option<Part>,
    /// The language to type in
    #[arg(long, value_name = "NAME", value_parser = values::dialect, default_value = "pseudo")]
    dialect: Dialect,
    /// The seed of new fields and of random numbers
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    let mut warnings = Vec::new();
    let field = Field::chosen(arguments.field.as_deref(), None, &mut warnings)?;
    warnings.iter().for_each(|warning| console.report(warning));
    let start = Start { field, part: arguments.part, dialect: arguments.dialect, seed: arguments.seed };
    let is_whole = repl::run(start, std::io::stdin().is_terminal(), console)?;
    Ok(if is_whole { Status::Success } else { Status::ProgramFailed })
}

impl Host for Console {
    fn lang(&self) -> Lang {
        self.lang
    }

    fn colour(&self) -> bool {
        Console::colour(self)
    }

    fn print(&self, text: &str) -> Result<(), Diagnostic> {
        Console::print(self, text)
    }

    fn report(&self, diagnostic: &Diagnostic) {
        Console::report(self, diagnostic);
    }

    fn lines(&self) -> LineSource {
        Box::new(next_line)
    }

    fn echo(&self) -> Box<dyn std::io::Write> {
        Box::new(Echo)
    }
}
