//! The REPL: takes lines, gathers them into blocks, and keeps the variables and the field between them.

mod block;
mod commands;
mod help;
mod messages;
mod session;
mod words;

use std::rc::Rc;

use self::block::Block;
use self::session::Session;
pub use self::session::listings;
pub use self::words::{Completion, WordKind, Words};
use super::shell::Shell;
use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::{self, Dialect};
use crate::worlds::field::{Field, Part};

type Result<T> = std::result::Result<T, Diagnostic>;

/// Other languages' REPLs are left with these, with or without brackets.
const WAYS_OUT: [&str; 3] = ["exit", "quit", "выход"];

pub struct Start {
    /// Made from the seed when absent.
    pub field: Option<Field>,
    pub part: Option<Part>,
    pub dialect: Dialect,
    pub seed: u64,
    /// Whether a person types the lines, and so can be offered their indentation.
    pub is_typed: bool,
}

/// What the REPL waits for after a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prompt {
    Fresh,
    /// More of a block. The next line should start with this indentation.
    Within(String),
    Left,
}

/// An `Err` from it is the shell's own failure to show something.
pub struct Repl {
    session: Session,
    block: Block,
    is_typed: bool,
    /// What has been run, for the shell's history.
    entries: Vec<String>,
}

impl Repl {
    pub fn new(start: Start, shell: Rc<dyn Shell>) -> Result<Self> {
        let is_typed = start.is_typed;
        let mut session = Session::new(start, shell)?;
        if is_typed {
            session.say(messages::greeting())?;
            session.draw(&[])?;
        }
        Ok(Self { session, block: Block::default(), is_typed, entries: Vec::new() })
    }

    /// Takes a line as it stood when Enter was pressed, with the indentation that was offered for it.
    pub fn enter(&mut self, line: &str) -> Result<Prompt> {
        let line = line.trim_end();
        let is_command = line.starts_with(':');
        if !self.block.is_empty() && (is_command || self.ends_block(line)) {
            self.end_block()?;
        }
        if is_command {
            self.entries.push(line.to_owned());
            return commands::obey(&mut self.session, line);
        }
        if self.block.is_empty() && line.is_empty() {
            return Ok(Prompt::Fresh);
        }
        if self.block.is_empty() && self.is_way_out(line) {
            return Ok(Prompt::Left);
        }
        if let Some(name) = self.asked_about(line).filter(|_| self.block.is_empty()) {
            return self.enter(&format!(":help {name}"));
        }

        self.block.push(line);
        if syntax::is_unfinished(self.block.text(), &self.session.parse_options()) {
            return Ok(Prompt::Within(if self.is_typed { self.block.offer_indent() } else { String::new() }));
        }
        let text = self.take_block();
        self.session.evaluate(&text).map(|()| Prompt::Fresh)
    }

    /// A line as `enter` would indent it, so that the shell can show it so.
    pub fn placed<'l>(&self, line: &'l str) -> &'l str {
        self.block.placed(line.trim_end())
    }

    /// Drops the lines of a block that has not been run.
    pub fn abandon(&mut self) {
        self.block = Block::default();
    }

    /// There will be no more lines. Gives false if they ended inside a block.
    pub fn close(mut self) -> Result<bool> {
        if self.block.is_empty() { Ok(true) } else { self.end_block() }
    }

    /// The blocks and commands that have been run since this was last asked.
    pub fn take_entries(&mut self) -> Vec<String> {
        std::mem::take(&mut self.entries)
    }

    pub fn field(&mut self) -> &Field {
        self.session.field()
    }

    pub fn words(&self) -> Words {
        let variables = self.session.variables().into_keys().map(str::to_owned).collect();
        Words::new(self.session.dialect, variables)
    }

    fn ends_block(&self, line: &str) -> bool {
        if line.is_empty() {
            return !syntax::is_inside_brackets(self.block.text());
        }
        // Piped text has no empty line after a block, so the next statement ends it.
        let starts_statement = || !line.starts_with([' ', '\t']) && syntax::block_role(line).stays_inside();
        !self.is_typed && starts_statement() && self.session.is_whole(line) && self.session.is_whole(self.block.text())
    }

    fn is_way_out(&self, line: &str) -> bool {
        let word = line.trim().trim_end_matches(';').trim_end_matches("()");
        WAYS_OUT.contains(&word.to_lowercase().as_str()) && !self.session.variables().contains_key(word)
    }

    /// The name in Python's `help(name)`, or nothing for `help` alone.
    fn asked_about<'l>(&self, line: &'l str) -> Option<&'l str> {
        let rest = line.strip_prefix("help").filter(|_| !self.session.variables().contains_key("help"))?;
        if rest.is_empty() {
            Some(rest)
        } else {
            rest.strip_prefix('(')?.strip_suffix(')').filter(|name| !name.contains(['(', ')']))
        }
    }

    fn take_block(&mut self) -> String {
        let text = std::mem::take(&mut self.block).text().to_owned();
        self.entries.push(text.clone());
        text
    }

    fn end_block(&mut self) -> Result<bool> {
        let text = self.take_block();
        let indented = block::with_body_indented(&text).filter(|_| !self.session.is_whole(&text));
        self.session.finish(&indented.filter(|indented| self.session.is_whole(indented)).unwrap_or(text))
    }
}
