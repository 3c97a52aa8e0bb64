pub mod lab;
mod task;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::console::{Console, Outcome, Status};
use super::disk::{Disk, write_atomically};
use super::live::{Echo, next_line};
use crate::base::diagnostic::{Diagnostic, Severity, safe_line};
use crate::base::drawing::side_by_side;
use crate::base::files::Files;
use crate::judge::Verdict;
use crate::lang::runtime::{self, FaultKind};
use crate::lang::syntax::traps;
use crate::session::run::Finished;
use crate::tasks::match3::replay::Recording;

messages! {
    replay_written(file) => "the replay is in {file}; open it in a browser", "просмотр по шагам записан в {file}; откройте его в браузере";
    replay_over_input(file) => "the replay would replace {file}, which this run reads; name another file, such as out.html",
        "просмотр затёр бы файл {file}, нужный для этого запуска; укажите другой, например out.html";
}

const COLUMNS: usize = 80;

/// Run a program; with --part, also judge its result
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    lab: lab::Arguments,
    /// Judge the program on a task of your own, in place of the match-3 lab
    #[arg(long, value_name = "DIR", conflicts_with_all = ["field", "rows", "input", "reading"])]
    task: Option<PathBuf>,
    /// Run only this test of the task
    #[arg(long, value_name = "NAME", requires = "task")]
    test: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write a page that replays the run step by step
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Collect garbage at every chance, to test the interpreter
    #[arg(long, hide = true)]
    collect_always: bool,
    /// Run as the browser app does, to test the interpreter
    #[arg(long, hide = true)]
    switch_only: bool,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    let task = arguments.task.as_ref().map(|task| Disk.canonical(task));
    let is_of_task = |file: &Path| {
        let is_page = file.extension().is_some_and(|extension| extension == "html");
        !is_page && task.as_ref().is_some_and(|task| Disk.canonical(file).starts_with(task))
    };
    if let Some(file) = arguments.replay.as_ref().filter(|file| arguments.lab.reads(file) || is_of_task(file)) {
        return Err(Diagnostic::error(replay_over_input(file.display())));
    }
    if let Some(path) = &arguments.task {
        return task::run(&arguments, path, console);
    }
    let mut launch = match arguments.lab.load(console)? {
        Ok(launch) => launch,
        Err(error) => return refuse(&arguments, &error, console),
    };
    console.warn(&launch.submission.compiled.warnings);

    let reads_stdin = launch.lacks_input();
    let has_screen = runtime::Screen::may_be_used(&launch.submission.parsed.source.text);
    let vm = launch.prepare();
    (vm.collect_always, vm.switch_only) = (arguments.collect_always, arguments.switch_only);
    if reads_stdin {
        vm.input = runtime::Input::on_demand(Box::new(next_line));
    }
    // A terminal shows prompts as they come. Elsewhere one write at the end is quicker.
    let is_shown = std::io::stdout().is_terminal();
    let is_live = !arguments.json && (is_shown || has_screen || (reads_stdin && std::io::stdin().is_terminal()));
    if is_live {
        // Only a terminal obeys control characters. A pipe or a file gets the program's own text.
        vm.output.echo = Some(if is_shown { Box::new(Echo) } else { Box::new(std::io::stdout()) });
    }
    let recording = arguments.replay.as_ref().map(|file| (file, Recording::start(&mut launch)));
    let run = launch.run();
    if let Some(fault) = run.fault.as_ref().filter(|fault| fault.kind == FaultKind::Cancelled) {
        return Err(fault.diagnostic.clone());
    }
    let shown = runtime::Output::with_prompts(&run.output, &launch.machine().output.prompts);
    if !is_live && !arguments.json {
        console.print(&shown)?;
    }

    let judgement = launch.judge(&run)?;
    let finished = Finished { launch: &launch, run: &run, judgement: judgement.as_ref() };
    if arguments.json {
        console.print(&format!("{}\n", finished.to_json(console.lang)))?;
    } else {
        let shows_field = judgement.is_some() || run.touched_field || arguments.lab.gives_field();
        let summary = summary(&finished, shows_field, console);
        let ends_mid_line = !shown.is_empty() && !shown.ends_with('\n');
        console.print(&format!("{}{summary}", if ends_mid_line && !summary.is_empty() { "\n" } else { "" }))?;
    }
    finished.error().into_iter().for_each(|error| console.report(error));
    let failed = finished.has_failed();
    if failed && launch.scene.part.is_some() {
        traps::find(&launch.submission.parsed).iter().for_each(|trap| console.report(trap));
    }
    if let Some((file, recording)) = recording {
        let page = recording.page(&mut launch, &run, judgement.as_ref(), &arguments.lab.file_name(), console.lang);
        write_replay(file, page, console)?;
    }
    // The process is about to end, and freeing a large heap object by object takes a twentieth of the time.
    std::mem::forget(launch);
    Ok(if failed { Status::ProgramFailed } else { Status::Success })
}

fn write_replay(file: &Path, page: String, console: &Console) -> Result<(), Diagnostic> {
    write_atomically(file, page)?;
    console.note(&format!("{}\n", safe_line(replay_written(file.display()).get(console.lang))));
    Ok(())
}

fn refuse(arguments: &Arguments, error: &Diagnostic, console: &Console) -> Outcome {
    console.report(error);
    if arguments.json {
        let verdict = if error.severity == Severity::Unsupported { Verdict::Unsupported } else { Verdict::SyntaxError };
        let part = arguments.lab.part().map(|part| part.number());
        let report =
            json!({"format": 1, "part": part, "verdict": verdict.name(), "error": error.to_json(console.lang)});
        console.print(&format!("{report}\n"))?;
    }
    Ok(Status::ProgramFailed)
}

fn summary(finished: &Finished, shows_field: bool, console: &Console) -> String {
    let panels = finished.panels().into_iter().filter(|_| shows_field);
    let drawings = panels.map(|(title, grid)| grid.draw(console.colour()).titled(title.get(console.lang)));
    let text = side_by_side(drawings, COLUMNS).to_string();
    finished.lines(shows_field).iter().fold(text, |text, line| text + &safe_line(line.get(console.lang)) + "\n")
}
