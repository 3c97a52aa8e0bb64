//! `sharik task`.

use std::path::{Path, PathBuf};

use super::console::{Console, Outcome, Status};
use super::disk::{Disk, write_atomically};
use crate::base::diagnostic::{Diagnostic, Text, safe_line};
use crate::base::files::Files;
use crate::judge::{Task, shell_word};
use crate::session::config::{Config, Flags};
use crate::tasks::stdio::{Finding, StdioTask, template};

messages! {
    in_use(path) => "`{path}` exists and is not an empty folder", "`{path}` уже существует, и это не пустая папка";
    name_a_new_folder() => "name a new folder", "укажите новую папку";
    wrote_task(folder) => "A task is in {folder}. Change its files, then run `sharik task check {folder}`.",
        "Задача записана в {folder}. Измените её файлы и выполните `sharik task check {folder}`.";
    wrote_handout(folder) => "The statement and the samples are in {folder}.", "Условие и открытые тесты записаны в {folder}.";
    tally(right, run, skipped) => "Programs with their stated verdict: {right} of {run}. Not run: {skipped}.",
        "Программ с заявленным вердиктом: {right} из {run}. Не запускались: {skipped}.";
}

/// Write, check or share a task of your own
#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write a small task that works, to change into your own
    New {
        /// A new folder
        #[arg(value_name = "DIR")]
        out: PathBuf,
    },
    /// Run a task's solution and sample submissions on its tests
    Check {
        /// The task: a folder, or a zip of one
        #[arg(value_name = "DIR")]
        task: PathBuf,
    },
    /// Write a copy for students, with the statement and the samples and nothing secret
    Share {
        /// The task: a folder, or a zip of one
        #[arg(value_name = "DIR")]
        task: PathBuf,
        /// A new folder
        out: PathBuf,
    },
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    super::pool(None)?.install(|| match &arguments.command {
        Command::New { out } => write(out, template(console.lang), wrote_task(word(out)), console),
        Command::Check { task } => check(&open(task, console)?, console),
        Command::Share { task, out } => write(out, open(task, console)?.handout()?, wrote_handout(word(out)), console),
    })
}

fn word(path: &Path) -> String {
    shell_word(&path.display().to_string())
}

fn open(path: &Path, console: &Console) -> Result<StdioTask, Diagnostic> {
    let task = Config::for_task(&Disk, Some(path), None, &Flags::default())?.own_task(None)?.expect("a task was named");
    console.warn(task.warnings());
    Ok(task)
}

fn write(folder: &Path, files: Vec<(String, String)>, done: Text, console: &Console) -> Outcome {
    if Disk.kind(folder).is_ok() && !Disk.list(folder).is_ok_and(|entries| entries.is_empty()) {
        return Err(Diagnostic::error(in_use(folder.display())).with_hint(name_a_new_folder()));
    }
    files.iter().try_for_each(|(name, text)| write_atomically(&folder.join(name), text))?;
    console.print(&(safe_line(done.get(console.lang)) + "\n"))?;
    Ok(Status::Success)
}

fn check(task: &StdioTask, console: &Console) -> Outcome {
    let print = |mark: &str, text: &Text| console.print(&format!("{mark}{}\n", safe_line(text.get(console.lang))));
    let findings = task.audit();
    for finding in &findings {
        match finding {
            Finding::Fact(text) => print("", text)?,
            Finding::AsStated(text) => print("  + ", text)?,
            Finding::Skipped(text) => print("  ? ", text)?,
            Finding::NotAsStated(text) => print("  - ", text)?,
            Finding::Warning(text) => console.report(&Diagnostic::warning(text.clone())),
        }
    }
    let count = |is_counted: fn(&&Finding) -> bool| findings.iter().filter(is_counted).count();
    let right = count(|finding| matches!(finding, Finding::AsStated(_)));
    let wrong = count(|finding| matches!(finding, Finding::NotAsStated(_)));
    print("", &tally(right, right + wrong, count(|finding| matches!(finding, Finding::Skipped(_)))))?;
    Ok(if wrong == 0 { Status::Success } else { Status::ProgramFailed })
}
