mod full_screen;
mod keyboard;
mod painter;
mod terminal;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::console::{Console, Outcome, Status};
use super::disk::Disk;
use super::values;
use crate::base::diagnostic::{Diagnostic, safe_text};
use crate::base::files::Files;
use crate::base::source::Source;
use crate::lang::syntax::{Dialect, ParseOptions};
use crate::session::game::{Game, Script, State, catalogue};
use crate::worlds::screen::{Options, Screen};

/// A replay must come out the same every time.
const HEADLESS_SEED: u64 = 1;

/// Play a game, or list the games.
#[derive(clap::Args)]
pub struct Arguments {
    /// A bundled game's name, or a file with your own.
    #[arg(value_name = "NAME|FILE")]
    game: Option<PathBuf>,
    /// The game's options.
    #[arg(value_name = "KEY=VALUE")]
    options: Vec<String>,
    /// Make the same random choices every time.
    #[arg(long, value_name = "N", requires = "game")]
    seed: Option<u64>,
    /// Print the game's program instead of playing it.
    #[arg(long, requires = "game", conflicts_with = "headless")]
    source: bool,
    /// Run with no terminal and print the last frame.
    #[arg(long, requires = "game", requires = "ticks")]
    headless: bool,
    /// How many frames to run after the first.
    #[arg(long, value_name = "N", requires = "headless")]
    ticks: Option<u64>,
    /// A script of the keys to press on each tick.
    #[arg(long, value_name = "FILE", requires = "headless")]
    keys: Option<PathBuf>,
    /// The most steps that one frame may take.
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// Read the program in this language instead of detecting it.
    #[arg(long, value_name = "NAME", value_parser = values::dialect)]
    dialect: Option<Dialect>,
    /// Read the program in this encoding instead of detecting it.
    #[arg(long, value_name = "NAME", value_parser = values::encoding)]
    encoding: Option<&'static Encoding>,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    let Some(name) = &arguments.game else {
        return console.print(&catalogue::listing(console.lang)).map(|()| Status::Success);
    };
    if arguments.source {
        return console.print(&text_of(name, arguments.encoding)?).map(|()| Status::Success);
    }
    let source = find(name, arguments.encoding)?;
    let screen =
        Screen::new(Options::parse(&arguments.options, |path| Disk.text(Path::new(path), None))?, console.lang);
    let script = arguments.keys.map(|path| Script::parse(&Disk.source(&path, None)?)).transpose()?;
    let fresh_seed = || if arguments.headless { HEADLESS_SEED } else { RandomState::new().hash_one(()) };
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let parse_options = ParseOptions { dialect: arguments.dialect, ..ParseOptions::default() };

    let (state, text) = match Game::new(&source, &parse_options, screen, seed, arguments.max_steps) {
        Ok(mut game) => {
            console.warn(&game.warnings);
            match arguments.ticks {
                Some(ticks) => game.replay(ticks, script.unwrap_or_default())?,
                None => {
                    let state = terminal::play(&mut game, console.colour())?;
                    let text = game.last_words(&state);
                    (state, text)
                }
            }
        }
        Err(error) => (State::Failed(error), String::new()),
    };
    console.print(&text)?;
    if let State::Failed(error) = state {
        console.report(&error);
        return Ok(Status::ProgramFailed);
    }
    Ok(Status::Success)
}

/// A bundled name means the same in every folder; `./snake` is the file.
fn find(name: &Path, encoding: Option<&'static Encoding>) -> Result<Arc<Source>, Diagnostic> {
    match name.to_str().and_then(catalogue::bundled) {
        Some(game) => Ok(game),
        None if name.exists() || name.components().count() > 1 => Disk.source(name, encoding),
        None => Err(catalogue::unknown(&name.to_string_lossy())),
    }
}

/// The text of a game or of a library module, to save and change.
fn text_of(name: &Path, encoding: Option<&'static Encoding>) -> Result<String, Diagnostic> {
    match name.to_str().and_then(catalogue::library_module) {
        Some(text) => Ok(text.to_owned()),
        None => Ok(safe_text(&find(name, encoding)?.text).into_owned()),
    }
}
