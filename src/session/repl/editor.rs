//! Reading lines: history, completion and highlighting in a terminal, and plain lines from a pipe.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::PathBuf;

use crossterm::style::Stylize;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context};

use super::commands::COMMANDS;
use super::session::Session;
use super::{Host, Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::lang::runtime::LineSource;
use crate::lang::stdlib::Role;
use crate::lang::syntax::{self, Dialect};

const PROMPT: &str = "sharik> ";
const CONTINUATION: &str = "   ...> ";

pub enum Typed {
    Line(String),
    Interrupt,
    End,
}

pub enum Editor {
    Terminal(Box<rustyline::Editor<Words, FileHistory>>),
    Piped(LineSource),
}

fn history_file() -> Option<PathBuf> {
    std::env::var_os("SHARIK_HISTORY")
        .map(PathBuf::from)
        .or_else(|| Some(std::env::home_dir()?.join(".sharik_history")))
}

fn unusable(cause: ReadlineError) -> Diagnostic {
    Diagnostic::error(messages::cannot_read(cause))
}

impl Editor {
    pub fn terminal(host: &dyn Host) -> Result<Self> {
        let config =
            Config::builder().completion_type(CompletionType::List).max_history_size(1000).map_err(unusable)?;
        let mut editor = rustyline::Editor::with_config(config.build()).map_err(unusable)?;
        editor.set_helper(Some(Words { colour: host.colour(), ..Words::default() }));
        // There is no history on the first run, and none is no reason to refuse.
        history_file().map(|file| editor.load_history(&file));
        Ok(Self::Terminal(Box::new(editor)))
    }

    pub fn read(&mut self, session: &Session, starts_block: bool) -> Result<Typed> {
        let editor = match self {
            Self::Piped(lines) => return Ok(lines().map_or(Typed::End, |line| Typed::Line(line.trim_end().to_owned()))),
            Self::Terminal(editor) => editor,
        };
        editor.helper_mut().into_iter().for_each(|words| words.learn(session));
        match editor.readline(if starts_block { PROMPT } else { CONTINUATION }) {
            Ok(line) => Ok(Typed::Line(line.trim_end().to_owned())),
            Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
            Err(ReadlineError::Eof) => Ok(Typed::End),
            Err(cause) => Err(unusable(cause)),
        }
    }

    /// Saves at once, so that closing the window loses nothing. A home that cannot be written only costs the history.
    pub fn remember(&mut self, entry: &str) {
        if let (Self::Terminal(editor), Some(file)) = (self, history_file()) {
            let _ = editor.add_history_entry(entry.trim_end()).and_then(|_| editor.append_history(&file));
        }
    }
}

/// The words that completion offers and highlighting knows.
#[derive(Default)]
pub struct Words {
    colour: bool,
    dialect: Option<Dialect>,
    built_ins: BTreeSet<&'static str>,
    members: BTreeSet<&'static str>,
    variables: Vec<String>,
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl Words {
    fn learn(&mut self, session: &Session) {
        self.variables = session.variables().into_keys().map(str::to_owned).collect();
        if self.dialect.replace(session.dialect) != Some(session.dialect) {
            let names = |roles: [Role; 2]| {
                session.listings().filter(|listing| roles.contains(&listing.role)).map(|listing| listing.name).collect()
            };
            (self.built_ins, self.members) =
                (names([Role::Function, Role::Constant]), names([Role::Method, Role::Property]));
        }
    }

    fn paint(&self, token: &str) -> String {
        match token.chars().next() {
            Some('"' | '\'') => token.dark_green().to_string(),
            Some('#') => token.dark_grey().to_string(),
            Some('0'..='9') => token.dark_yellow().to_string(),
            _ if self.variables.iter().any(|variable| variable == token) => token.to_owned(),
            _ if token.chars().count() > 1 && syntax::keywords().contains(&token) => token.magenta().to_string(),
            _ if self.built_ins.contains(token) => token.dark_cyan().to_string(),
            _ => token.to_owned(),
        }
    }
}

/// The length of the word, string, comment or single sign that `text` starts with.
fn token_length(text: &str, first: char) -> usize {
    match first {
        '#' => text.len(),
        '"' | '\'' => text[1..].find(first).map_or(text.len(), |closing| closing + 2),
        _ if is_word(first) => text.find(|letter| !is_word(letter)).unwrap_or(text.len()),
        _ => first.len_utf8(),
    }
}

impl Highlighter for Words {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if !self.colour || line.starts_with(':') {
            return line.into();
        }
        let (mut painted, mut rest) = (String::new(), line);
        while let Some(first) = rest.chars().next() {
            let (token, after) = rest.split_at(token_length(rest, first));
            painted += &self.paint(token);
            rest = after;
        }
        painted.into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.colour && kind != CmdKind::MoveCursor
    }
}

impl Completer for Words {
    type Candidate = Pair;

    fn complete(&self, line: &str, position: usize, context: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let pair = |word: &str| Pair { display: word.to_owned(), replacement: word.to_owned() };
        let typed = &line[..position];
        let before = typed.trim_end_matches(is_word);
        let (start, choices): (usize, BTreeSet<&str>) = match typed.split_once(' ') {
            // At the start of a line, Tab indents.
            _ if typed.trim().is_empty() => return Ok((position, vec![pair("    ")])),
            Some((":load" | ":save" | ":run", _)) => return FilenameCompleter::new().complete(line, position, context),
            Some((":dialect", _)) => (before.len(), Dialect::ALL.map(Dialect::name).into()),
            None if typed.starts_with(':') => (0, COMMANDS.iter().map(|command| command.name).collect()),
            _ if before.ends_with('.') => (before.len(), self.members.clone()),
            _ => {
                let words = self.built_ins.iter().chain(syntax::keywords()).copied();
                (before.len(), words.chain(self.variables.iter().map(String::as_str)).collect())
            }
        };
        Ok((start, choices.into_iter().filter(|choice| choice.starts_with(&typed[start..])).map(pair).collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}

impl rustyline::validate::Validator for Words {}

impl rustyline::Helper for Words {}
