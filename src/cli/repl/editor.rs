//! Reading lines in a terminal, with history, completion and highlighting.

use std::borrow::Cow;
use std::path::PathBuf;

use crossterm::cursor::MoveToPreviousLine;
use crossterm::style::{Print, Stylize};
use crossterm::terminal;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::FileHistory;
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Context, Event, EventContext, EventHandler, KeyCode,
    KeyEvent, Modifiers, Movement, RepeatCount,
};

use crate::base::diagnostic::Diagnostic;
use crate::cli::live::unusable;
use crate::session::repl::{Completion, Prompt, WordKind, Words};

type Result<T> = std::result::Result<T, Diagnostic>;

const PROMPT: &str = "sharik> ";
const CONTINUATION: &str = "   ...> ";
const LEVEL: &str = "    ";

pub enum Typed {
    Line(String),
    Interrupt,
    End,
}

pub struct Editor {
    lines: rustyline::Editor<Helper, FileHistory>,
    colour: bool,
}

fn history_file() -> Option<PathBuf> {
    std::env::var_os("SHARIK_HISTORY")
        .map(PathBuf::from)
        .or_else(|| Some(std::env::home_dir()?.join(".sharik_history")))
}

impl Editor {
    pub fn new(colour: bool) -> Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List).indent_size(4);
        let config = config.max_history_size(1000).map_err(unusable)?;
        let mut lines = rustyline::Editor::with_config(config.build()).map_err(unusable)?;
        lines.bind_sequence(KeyEvent(KeyCode::Backspace, Modifiers::NONE), EventHandler::Conditional(Box::new(Dedent)));
        // There is no history on the first run, and none is no reason to refuse.
        history_file().map(|file| lines.load_history(&file));
        Ok(Self { lines, colour })
    }

    pub fn read(&mut self, prompt: &Prompt, words: Words) -> Result<Typed> {
        self.lines.set_helper(Some(Helper { colour: self.colour, words }));
        let (prompt, indent) = match prompt {
            Prompt::Within(indent) => (CONTINUATION, indent.as_str()),
            Prompt::Fresh | Prompt::Left => (PROMPT, ""),
        };
        match self.lines.readline_with_initial(prompt, (indent, "")) {
            Ok(line) => Ok(Typed::Line(line)),
            Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
            Err(ReadlineError::Eof) => Ok(Typed::End),
            Err(cause) => Err(unusable(cause)),
        }
    }

    /// Shows the line that was just entered with the indentation that it is read with.
    pub fn redraw(&self, typed: &str, placed: &str) -> Result<()> {
        // Only a line of one row is known to be where the cursor can go back to.
        let fits = terminal::size().is_ok_and(|(width, _)| CONTINUATION.len() + typed.chars().count() < width.into());
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if placed == typed.trim_end() || placed.is_empty() || typed.contains(['\n', '\t']) || !fits || is_dumb {
            return Ok(());
        }
        let line = self.lines.helper().map_or(placed.into(), |helper| helper.highlight(placed, 0));
        let clear = terminal::Clear(terminal::ClearType::CurrentLine);
        let line = Print(format!("{CONTINUATION}{line}\n"));
        crossterm::execute!(std::io::stdout(), MoveToPreviousLine(1), clear, line)
            .map_err(|cause| unusable(cause.into()))
    }

    /// Saves at once, so that closing the window loses nothing. A home that cannot be written only costs the history.
    pub fn remember(&mut self, entry: &str) {
        if let Some(file) = history_file() {
            let _ = self.lines.add_history_entry(entry.trim_end()).and_then(|_| self.lines.append_history(&file));
        }
    }
}

/// In a line that is only indentation, Backspace takes off a whole level.
struct Dedent;

impl ConditionalEventHandler for Dedent {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        (context.line().ends_with(LEVEL) && context.line().trim().is_empty())
            .then_some(Cmd::Dedent(Movement::WholeLine))
    }
}

struct Helper {
    colour: bool,
    words: Words,
}

impl Helper {
    fn paint(&self, token: &str) -> String {
        match (token.chars().next(), self.words.kind_of(token)) {
            (Some('"' | '\''), _) => token.dark_green().to_string(),
            (Some('#'), _) => token.dark_grey().to_string(),
            (Some('0'..='9'), _) => token.dark_yellow().to_string(),
            (_, WordKind::Keyword) => token.magenta().to_string(),
            (_, WordKind::BuiltIn) => token.dark_cyan().to_string(),
            (_, WordKind::Other) => token.to_owned(),
        }
    }
}

/// The length of the word, string, comment or single sign that `text` starts with.
fn token_length(text: &str, first: char) -> usize {
    match first {
        '#' => text.len(),
        '"' | '\'' => text[1..].find(first).map_or(text.len(), |closing| closing + 2),
        _ if Words::is_letter(first) => text.find(|letter| !Words::is_letter(letter)).unwrap_or(text.len()),
        _ => first.len_utf8(),
    }
}

impl Highlighter for Helper {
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

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, position: usize, context: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let pair = |word: &str| Pair { display: word.to_owned(), replacement: word.to_owned() };
        let typed = &line[..position];
        // At the start of a line, Tab indents.
        if typed.trim().is_empty() {
            return Ok((position, vec![pair(LEVEL)]));
        }
        match self.words.complete(typed) {
            Completion::Words(start, choices) => Ok((start, choices.into_iter().map(pair).collect())),
            Completion::Path => FilenameCompleter::new().complete(line, position, context),
        }
    }
}

impl rustyline::hint::Hinter for Helper {
    type Hint = String;
}

impl rustyline::validate::Validator for Helper {}

impl rustyline::Helper for Helper {}
