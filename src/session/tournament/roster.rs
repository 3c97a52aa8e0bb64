//! Finding and compiling the bots.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::rules::MAX_BOTS;
use crate::base::diagnostic::{Diagnostic, did_you_mean};
use crate::base::source::{Source, cannot_read, io_cause, read_source};
use crate::lang::compile::{Entry, Options, compile};
use crate::lang::syntax::{Dialect, ParseOptions, parse};
use crate::lang::vm::Program;
use crate::worlds::arena::LIBRARY;

macro_rules! bundled {
    ($($file:literal),*) => { &[$(($file, include_str!(concat!("../../../programs/bots/", $file)))),*] };
}

const BUNDLED: &[(&str, &str)] =
    bundled!["banker.m3", "bulwark.js", "farmer.js", "gambler.js", "reaper.js", "sentry.py", "vulture.js"];

messages! {
    wrong_count(count, most) =>
        "a tournament takes from 2 to {most} bots, not {count}",
        "в турнире участвуют от 2 до {most} ботов, а не {count}";
    add_bundled() =>
        "`--bundled` adds the bots that come with sharik",
        "флаг `--bundled` добавляет ботов, встроенных в sharik";
    empty_folder(path) => "there are no programs in `{path}`", "в папке `{path}` нет программ";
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
    /// Each path is a file, a folder of files, or the name of a bundled bot.
    pub fn load(
        paths: &[PathBuf],
        with_bundled: bool,
        options: &ParseOptions,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Diagnostic> {
        let (mut files, mut bundled) = (Vec::new(), Vec::from_iter(BUNDLED.iter().filter(|_| with_bundled)));
        for path in paths {
            let is_named = |(file, _): &&(&str, &str)| Path::new(file).file_stem() == Some(path.as_os_str());
            match (path.metadata(), BUNDLED.iter().find(is_named)) {
                (Ok(found), _) if found.is_dir() => files.extend(programs_in(path)?),
                (Ok(_), _) => files.push(path.clone()),
                (Err(_), Some(bot)) => bundled.push(bot),
                (Err(cause), None) => return Err(unreadable(path, &cause)),
            }
        }
        let count = files.len() + bundled.len();
        if !(2..=MAX_BOTS).contains(&count) {
            return Err(Diagnostic::error(wrong_count(count, MAX_BOTS)).with_hint((count < 2).then(add_bundled)));
        }

        let mut roster = Self::default();
        for path in files {
            roster.enter(path.display().to_string(), read_source(&path, encoding), options);
        }
        for &(file, text) in bundled {
            roster.enter(file.to_owned(), Ok(Arc::new(Source::new(file, text))), &ParseOptions::default());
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

fn unreadable(path: &Path, cause: &std::io::Error) -> Diagnostic {
    Diagnostic::error(cannot_read(path.display(), io_cause(cause)))
}

fn programs_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|cause| unreadable(folder, &cause))?;
    files.retain(|file| {
        let is_hidden = file.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        let is_program = Dialect::from_extension(&extension).is_some() || extension.eq_ignore_ascii_case("txt");
        is_program && !is_hidden && file.is_file()
    });
    files.sort();
    if files.is_empty() { Err(Diagnostic::error(empty_folder(folder.display()))) } else { Ok(files) }
}

fn compile_bot(source: &Arc<Source>, options: &ParseOptions) -> Result<Bot, Diagnostic> {
    let path = Path::new(&source.name);
    // A bot with a slip in it is named, not guessed at as pseudo-code.
    let dialect = options.dialect.or_else(|| Dialect::from_extension(path.extension()?.to_str()?));
    let parsed = parse(source, &ParseOptions { dialect, ..options.clone() })?;
    let compiled = compile(&parsed, &Options { world: Some(&LIBRARY), entry: Entry::Bot, ..Options::default() })?;
    let name = compiled.entry.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '$', "_");
    Ok(Bot { name, file: source.name.clone(), dialect: parsed.dialect, program: compiled.program })
}
