//! The player's `KEY=VALUE` options, and the files that they name.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::diagnostic::{Diagnostic, Text, did_you_mean};

messages! {
    not_an_option(word) => "`{word}` is not an option", "`{word}` не похоже на параметр";
    option_form() =>
        "write an option as KEY=VALUE, with no spaces, such as size=20",
        "параметр пишется как ИМЯ=ЗНАЧЕНИЕ, без пробелов, например size=20";
    given_twice(name) => "the option `{name}` is given twice", "параметр `{name}` указан дважды";
    unknown_option(name) => "this game has no option `{name}`", "у этой игры нет параметра `{name}`";
    known_options(names) => "its options are: {names}", "её параметры: {names}";
    no_options() =>
        "it asks for no options before its first frame",
        "до первого кадра она не запрашивает никаких параметров";
    unusable(name, value, reason) => "cannot use `{name}={value}`: {reason}", "`{name}={value}` не подходит: {reason}";
    unusable_default(name, reason) => "the option `{name}`: {reason}", "параметр `{name}`: {reason}";
}

const TAB_STOP: usize = 8;

/// Gives the text of a file that the player has named.
pub type ReadFile = fn(&str) -> Result<String, Diagnostic>;

/// What keeps the game from its options is the player's mistake and not the program's, so the first such
/// `complaint` is kept here for the host.
#[derive(Clone, Debug)]
pub struct Options {
    read_file: ReadFile,
    given: BTreeMap<String, String>,
    asked: BTreeSet<String>,
    pub complaint: Option<Diagnostic>,
}

impl Options {
    /// A program that asks for endless different names must not fill the host's memory.
    const MOST_REMEMBERED: usize = 100;

    pub fn parse(words: &[String], read_file: ReadFile) -> Result<Self, Diagnostic> {
        let mut given = BTreeMap::new();
        for word in words {
            let pair = word.split_once('=').filter(|(name, value)| !name.is_empty() && !value.is_empty());
            let (name, value) = pair.ok_or_else(|| Diagnostic::error(not_an_option(word)).with_hint(option_form()))?;
            if given.insert(name.to_lowercase(), value.to_owned()).is_some() {
                return Err(Diagnostic::error(given_twice(name)));
            }
        }
        Ok(Self { read_file, given, asked: BTreeSet::new(), complaint: None })
    }

    pub fn value(&mut self, name: &str) -> Option<String> {
        let name = name.to_lowercase();
        let value = self.given.get(&name).cloned();
        if value.is_some() || (self.asked.len() < Self::MOST_REMEMBERED && name.len() < Self::MOST_REMEMBERED) {
            self.asked.insert(name);
        }
        value
    }

    /// The lines of the file that the player named, if they named one.
    pub fn file(&mut self, name: &str) -> Result<Option<Vec<String>>, Diagnostic> {
        let Some(path) = self.value(name) else { return Ok(None) };
        Ok(Some((self.read_file)(&path)?.lines().map(as_it_looks).collect()))
    }

    pub fn rejection(&mut self, name: &str, reason: Text) -> Diagnostic {
        Diagnostic::error(match self.value(name) {
            Some(value) => unusable(name, value, reason),
            None => unusable_default(name, reason),
        })
    }

    /// Fails if the player gave an option that the game has not asked for.
    pub fn check_all_asked(&self) -> Result<(), Diagnostic> {
        let Some(name) = self.given.keys().find(|name| !self.asked.contains(*name)) else { return Ok(()) };
        let known: Vec<&str> = self.asked.iter().map(String::as_str).collect();
        let list = || if known.is_empty() { no_options() } else { known_options(known.join(", ")) };
        let hint = did_you_mean(name, known.iter().copied()).unwrap_or_else(list);
        Err(Diagnostic::error(unknown_option(name)).with_hint(hint))
    }
}

/// A line as an editor shows it, so that a game counts the columns that the player sees.
fn as_it_looks(line: &str) -> String {
    let mut signs = Vec::new();
    for sign in line.chars() {
        match sign {
            '\t' => signs.resize((signs.len() / TAB_STOP + 1) * TAB_STOP, ' '),
            '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            _ if sign.is_whitespace() => signs.push(' '),
            _ => signs.push(sign),
        }
    }
    signs.iter().collect::<String>().trim_end().to_owned()
}
