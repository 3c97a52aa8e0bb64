//! The REPL: reads blocks and commands, and keeps the variables and the field between them.

mod commands;
mod editor;
mod help;
mod messages;
mod session;

use std::ops::ControlFlow;

use self::editor::{Editor, Typed};
use self::session::Session;
use crate::base::diagnostic::{Diagnostic, Lang};
use crate::lang::runtime::LineSource;
use crate::lang::syntax::{self, Dialect};
use crate::worlds::field::{Field, Part};

type Result<T> = std::result::Result<T, Diagnostic>;

/// The process's standard streams.
pub trait Host {
    fn lang(&self) -> Lang;
    fn colour(&self) -> bool;
    fn print(&self, text: &str) -> Result<()>;
    fn report(&self, diagnostic: &Diagnostic);
    fn lines(&self) -> LineSource;
    /// Where a program's own output goes.
    fn echo(&self) -> Box<dyn std::io::Write>;
}

pub struct Start {
    /// Made from the seed when absent.
    pub field: Option<Field>,
    pub part: Option<Part>,
    pub dialect: Dialect,
    pub seed: u64,
}

/// Gives false if the input ended inside a block.
pub fn run(start: Start, is_terminal: bool, host: &dyn Host) -> Result<bool> {
    let mut session = Session::new(start, is_terminal, host)?;
    let mut editor = if is_terminal { Editor::terminal(host)? } else { Editor::Piped(host.lines()) };
    if is_terminal {
        session.say(messages::greeting())?;
        session.draw(&[])?;
    }

    let mut block = String::new();
    loop {
        let line = match editor.read(&session, block.is_empty())? {
            Typed::Line(line) => line,
            Typed::Interrupt => {
                block.clear();
                continue;
            }
            Typed::End => return session.finish(&block),
        };
        let is_command = line.starts_with(':');
        // Piped text has no empty line after a block, so the next statement ends it.
        let starts_statement = !line.starts_with([' ', '\t']) && !line.is_empty() && session.is_whole(&line);
        if !block.is_empty() && (is_command || (!is_terminal && starts_statement && session.is_whole(&block))) {
            editor.remember(&block);
            session.finish(&std::mem::take(&mut block))?;
        }
        if is_command {
            editor.remember(&line);
            if commands::obey(&mut session, &line)? == ControlFlow::Break(()) {
                return Ok(true);
            }
            continue;
        }

        block = if block.is_empty() { line } else { format!("{block}\n{line}") };
        if block.trim().is_empty() {
            block.clear();
        } else if !syntax::is_unfinished(&block, &session.parse_options()) {
            editor.remember(&block);
            session.evaluate(&std::mem::take(&mut block))?;
        }
    }
}
