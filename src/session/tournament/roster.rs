//! Compiling the bots.

use std::path::Path;
use std::sync::Arc;

use super::rules::MAX_BOTS;
use crate::base::diagnostic::{Diagnostic, did_you_mean};
use crate::base::source::Source;
use crate::lang::compile::{Entry, Options};
use crate::lang::program::Loaded;
use crate::lang::syntax::{Dialect, ParseOptions};
use crate::lang::vm::Program;
use crate::worlds::arena::LIBRARY;

macro_rules! bundled {
    ($($file:literal),*) => { &[$(($file, include_str!(concat!("../../../programs/bots/", $file)))),*] };
}

/// Each file's name and text.
pub const BUNDLED: &[(&str, &str)] =
    bundled!["banker.m3", "bulwark.js", "farmer.js", "gambler.js", "reaper.js", "sentry.py", "vulture.js"];

messages! {
    wrong_count(count, most) =>
        "a tournament takes from 2 to {most} bots, not {count}",
        "в турнире участвуют от 2 до {most} ботов, а не {count}";
    add_bundled() =>
        "`--bundled` adds the bots that come with sharik",
        "флаг `--bundled` добавляет ботов, встроенных в sharik";
    no_such_bot(name) => "no bot in the tournament is called `{name}`", "в турнире нет бота `{name}`";
    bot_names(names) => "the bots are: {names}", "участвуют: {names}";
}

pub struct Bot {
    /// Distinct within a roster, and made of a word's characters alone, so that it is safe in any report.
    pub name: String,
    pub file: String,
    pub dialect: Dialect,
    pub program: Arc<Program>,
}

pub enum Entrant {
    /// A user's file by its name, or why it could not be read.
    File(String, Result<Arc<Source>, Diagnostic>),
    /// A row of [`BUNDLED`], which is read in its own language whatever the options say.
    Bundled(&'static str, &'static str),
}

/// A file that could not be read or compiled.
pub struct LeftOut {
    pub file: String,
    pub error: Diagnostic,
}

#[derive(Default)]
pub struct Roster {
    /// In the order of their names, so that the order of the files changes nothing.
    pub bots: Vec<Bot>,
    pub left_out: Vec<LeftOut>,
}

impl Roster {
    pub fn new(entrants: Vec<Entrant>, options: &ParseOptions) -> Result<Self, Diagnostic> {
        let count = entrants.len();
        if !(2..=MAX_BOTS).contains(&count) {
            return Err(Diagnostic::error(wrong_count(count, MAX_BOTS)).with_hint((count < 2).then(add_bundled)));
        }

        let mut roster = Self::default();
        for entrant in entrants {
            match entrant {
                Entrant::File(file, source) => roster.enter(file, source, options),
                Entrant::Bundled(file, text) => {
                    roster.enter(file.to_owned(), Ok(Arc::new(Source::new(file, text))), &ParseOptions::default());
                }
            }
        }
        roster.bots.sort_by(|one, other| (&one.name, &one.file).cmp(&(&other.name, &other.file)));
        for namesakes in roster.bots.chunk_by_mut(|one, other| one.name == other.name) {
            (2..).zip(&mut namesakes[1..]).for_each(|(number, bot)| bot.name += &format!("#{number}"));
        }
        Ok(roster)
    }

    fn enter(&mut self, file: String, source: Result<Arc<Source>, Diagnostic>, options: &ParseOptions) {
        match source.and_then(|source| compile_bot(&source, options).map_err(|error| error.within(&source))) {
            Ok(bot) => self.bots.push(bot),
            Err(error) => self.left_out.push(LeftOut { file, error }),
        }
    }

    /// The place of the bot with this name or this file.
    pub fn find(&self, name: &str) -> Result<usize, Diagnostic> {
        let position = |is_it: &dyn Fn(&Bot) -> bool| self.bots.iter().position(is_it);
        position(&|bot| bot.name == name).or_else(|| position(&|bot| Path::new(&bot.file).ends_with(name))).ok_or_else(
            || {
                let names: Vec<_> = self.bots.iter().map(|bot| bot.name.as_str()).collect();
                let hint = did_you_mean(name, names.iter().copied()).unwrap_or_else(|| bot_names(names.join(", ")));
                Diagnostic::error(no_such_bot(name)).with_hint(hint)
            },
        )
    }
}

fn compile_bot(source: &Arc<Source>, options: &ParseOptions) -> Result<Bot, Diagnostic> {
    let path = Path::new(&source.name);
    // A bot with a slip in it is named, not guessed at as pseudo-code.
    let dialect = options.dialect.or_else(|| Dialect::from_extension(path.extension()?.to_str()?));
    let reading = ParseOptions { dialect, is_strict: true, ..options.clone() };
    let options = Options { world: Some(&LIBRARY), entry: Entry::Bot, ..Options::default() };
    let Loaded { parsed, compiled } = Loaded::new(source, &reading, &options).map_err(|(_, error)| error)?;
    let name = compiled.entry.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '$', "_");
    Ok(Bot { name, file: source.name.clone(), dialect: parsed.dialect, program: compiled.program })
}
