//! The command line. Each subcommand has a file with its arguments and a `run` function.

mod arena;
mod check;
mod console;
mod debug;
mod generate;
mod grade;
mod play;
mod repl;
mod run;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::console::{Console, Outcome};
use crate::diagnostic::Lang;

#[derive(Parser)]
#[command(name = "sharik", version)]
struct Arguments {
    #[arg(long, global = true, value_parser = ["en", "ru"])]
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
    Repl(repl::Arguments),
    Debug(debug::Arguments),
    Play(play::Arguments),
    Arena(arena::Arguments),
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let lang = if arguments.lang.as_deref() == Some("ru") { Lang::Ru } else { Lang::En };
    let console = Console::new(lang);
    console.finish(match arguments.command {
        Command::Run(arguments) => run::run(arguments, &console),
        Command::Solve(arguments) => solve::run(arguments, &console),
        Command::Check(arguments) => check::run(arguments, &console),
        Command::Gen(arguments) => generate::run(arguments, &console),
        Command::Grade(arguments) => grade::run(arguments, &console),
        Command::Repl(arguments) => repl::run(arguments, &console),
        Command::Debug(arguments) => debug::run(arguments, &console),
        Command::Play(arguments) => play::run(arguments, &console),
        Command::Arena(arguments) => arena::run(arguments, &console),
    })
}
