//! The command line. Each subcommand has a file with its arguments and a `run` function.

mod arena;
mod check;
mod completions;
mod console;
mod debug;
pub mod disk;
mod generate;
mod grade;
mod help;
mod live;
mod play;
mod repl;
mod reports;
mod run;
mod solve;
pub mod stack;
mod task;
mod usage;
mod values;

use std::ffi::OsString;
use std::num::NonZeroU16;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use self::console::{Console, Outcome, Status};
use crate::base::diagnostic::{Diagnostic, Lang};

messages! {
    no_threads(cause) => "cannot start the worker threads: {cause}", "не удалось запустить рабочие потоки: {cause}";
}

/// An interpreter and judge for school algorithms, in any school language
#[derive(Parser)]
#[command(name = "sharik", bin_name = "sharik", version)]
struct Arguments {
    /// The language of messages; by default the system's
    #[arg(long, global = true, value_parser = ["en", "ru"], display_order = 900)]
    lang: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Arguments),
    Solve(solve::Arguments),
    Check(check::Arguments),
    Gen(generate::Arguments),
    Grade(grade::Arguments),
    Task(task::Arguments),
    Repl(repl::Arguments),
    Debug(debug::Arguments),
    Play(play::Arguments),
    Arena(arena::Arguments),
    Completions(completions::Arguments),
}

pub fn main() -> ExitCode {
    // Windows leaves `*.py` for the program to expand.
    let words: Vec<OsString> = wild::args_os().collect();
    let console = Console::new(language(&words));
    console.finish(match Arguments::try_parse_from(&words) {
        Ok(arguments) => dispatch(arguments.command, &console),
        Err(error) => help_or_refuse(error, &words, &console),
    })
}

fn dispatch(command: Command, console: &Console) -> Outcome {
    match command {
        Command::Run(arguments) => run::run(arguments, console),
        Command::Solve(arguments) => solve::run(arguments, console),
        Command::Check(arguments) => check::run(arguments, console),
        Command::Gen(arguments) => generate::run(arguments, console),
        Command::Grade(arguments) => grade::run(arguments, console),
        Command::Task(arguments) => task::run(arguments, console),
        Command::Repl(arguments) => repl::run(arguments, console),
        Command::Debug(arguments) => debug::run(arguments, console),
        Command::Play(arguments) => play::run(arguments, console),
        Command::Arena(arguments) => arena::run(arguments, console),
        Command::Completions(arguments) => completions::run(arguments, console),
    }
}

/// The threads that `--jobs` asks for. More than a few for each core would only take memory.
fn pool(jobs: Option<NonZeroU16>) -> Result<rayon::ThreadPool, Diagnostic> {
    let most = 4 * std::thread::available_parallelism().map_or(1, usize::from);
    let jobs = jobs.map(|jobs| usize::from(jobs.get()).min(most));
    crate::cli::stack::pool(jobs).map_err(|cause| Diagnostic::error(no_threads(cause)))
}

/// Looks for `--lang` ahead of clap, because help and usage errors need it too.
fn language(words: &[OsString]) -> Lang {
    let words = words.iter().map(|word| word.to_str().unwrap_or("")).take_while(|word| *word != "--");
    let values = words.clone().zip(words.skip(1)).filter_map(|(before, word)| match before {
        "--lang" => Some(word),
        _ => word.strip_prefix("--lang="),
    });
    let chosen = values.last().map(str::to_owned).or_else(sys_locale::get_locale).unwrap_or_default();
    if chosen.split(['-', '_']).next() == Some("ru") { Lang::Ru } else { Lang::En }
}

/// clap reports a request for help as an error.
fn help_or_refuse(error: clap::Error, words: &[OsString], console: &Console) -> Outcome {
    let mut command = help::in_language(Arguments::command(), console.lang);
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            let help = command.try_get_matches_from(words).err().unwrap_or(error).render();
            console.print(&if console.colour() { help.ansi().to_string() } else { help.to_string() })?;
            Ok(Status::Success)
        }
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand | ErrorKind::MissingSubcommand => {
            command.build();
            let named = words.iter().skip(1).find_map(|word| command.find_subcommand(word)).cloned();
            console.note(&format!("{}\n", named.unwrap_or(command).render_help()));
            Err(Diagnostic::error(usage::missing_command()))
        }
        _ => {
            let named = words.iter().skip(1).find_map(|word| command.find_subcommand(word));
            Err(usage::explain(&error, &named.map_or("sharik".into(), |named| format!("sharik {}", named.get_name()))))
        }
    }
}
