use super::console::{Console, Outcome};
use crate::diagnostic::{Diagnostic, Text};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _console: &Console) -> Outcome {
    Err(Diagnostic::error(Text::new("this command is not available", "эта команда недоступна")))
}
