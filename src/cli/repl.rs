mod editor;

use std::path::PathBuf;
use std::rc::Rc;

use self::editor::{Editor, Typed};
use super::console::{Console, Outcome, Status};
use super::live::{Live, next_line};
use super::values;
use crate::lang::syntax::Dialect;
use crate::session::repl::{Prompt, Repl, Start};
use crate::worlds::field::Part;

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
    let field = values::field(arguments.field.as_deref(), None, console)?;
    let shell = Live::new(console.lang);
    let mut editor = shell.is_typed.then(|| Editor::new(console.colour())).transpose()?;
    let Arguments { part, dialect, seed, .. } = arguments;
    let start = Start { field, part, dialect, seed, is_typed: shell.is_typed };
    let mut repl = Repl::new(start, Rc::new(shell))?;

    let mut prompt = Prompt::Fresh;
    while prompt != Prompt::Left {
        let typed = match &mut editor {
            Some(editor) => editor.read(&prompt, repl.words())?,
            None => next_line().map_or(Typed::End, Typed::Line),
        };
        prompt = match typed {
            Typed::Line(line) => {
                editor.iter().try_for_each(|editor| editor.redraw(&line, repl.placed(&line)))?;
                repl.enter(&line)?
            }
            Typed::Interrupt => {
                repl.abandon();
                Prompt::Fresh
            }
            Typed::End => return Ok(if repl.close()? { Status::Success } else { Status::ProgramFailed }),
        };
        for entry in repl.take_entries() {
            editor.iter_mut().for_each(|editor| editor.remember(&entry));
        }
    }
    Ok(Status::Success)
}
