//! `sharik grade`.

use std::num::NonZeroU16;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use encoding_rs::Encoding;

use super::console::{Console, Outcome, Status};
use super::disk::Disk;
use super::reports::Reports;
use super::values;
use crate::base::diagnostic::{Diagnostic, safe_line};
use crate::base::files::Files;
use crate::base::parallel;
use crate::class::{Class, Decisions, Intake, Marker, Note, Paper, Person, Pile, Roster, Rubric, Student, report};
use crate::judge::{PartNumber, Task};
use crate::lang::syntax::Dialect;
use crate::session::config::{Config, Flags};

messages! {
    grading() => "Grading", "Проверка";
    open_overview(path) => "Open {path} in a browser.", "Откройте {path} в браузере.";
    how_to_get_feedback() =>
        "Add `--html DIR` for a page of feedback for each student, or `--feedback` to print it here.",
        "Разбор для каждого ученика: `--html ПАПКА` запишет страницы, а `--feedback` выведет его здесь.";
}

/// Grade one file, one student's folder, or a whole class
#[derive(clap::Args)]
pub struct Arguments {
    /// Programs or reports, students' folders, or folders and archives of students
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Grade on a task of your own, in place of the match-3 lab: a folder, or a zip of one
    #[arg(long, value_name = "DIR", conflicts_with_all = ["tests", "reading"])]
    task: Option<PathBuf>,
    /// Grade only this part; the lab has 1 to 5
    #[arg(long, value_name = "N", value_parser = values::part_number)]
    part: Option<PartNumber>,
    /// Use your own cases: a folder of partN/NAME.in and NAME.ans
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// A TOML file with weights, gate, readings, limits, seed, aliases and the scale of marks
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A TOML file with your own decisions: scores, comments, and whose each file is
    #[arg(long, value_name = "FILE")]
    decisions: Option<PathBuf>,
    /// The class list, one student a row: it gives the names and their order, and shows who handed in nothing
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// List whose file is which part, and why, and run nothing
    #[arg(long, conflicts_with_all = ["feedback", "Reports"])]
    plan: bool,
    /// Pin a reading of the task: pop=chain|cross, score=largest|total, into-empty=swap|never|fall
    #[arg(long, value_name = "NAME=VALUE")]
    reading: Vec<String>,
    /// The seed of the generated cases; 1 by default
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The number of threads; by default one for each core
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Read every program in this language instead of detecting it
    #[arg(long, value_name = "NAME", value_parser = values::dialect)]
    dialect: Option<Dialect>,
    /// Read every file in this encoding instead of detecting it: utf-8, utf-16, windows-1251, cp866
    #[arg(long, value_name = "NAME", value_parser = values::encoding)]
    encoding: Option<&'static Encoding>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Print each student's feedback before the table
    #[arg(long, conflicts_with = "json")]
    feedback: bool,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    let config = arguments.config()?;
    let decisions = arguments.decisions.as_ref().map(|path| Decisions::parse(&Disk.source(path, None)?));
    let decisions = decisions.transpose()?.unwrap_or_default();
    let roster = arguments.roster.as_ref().map(|path| Roster::parse(&*Disk.source(path, None)?)).transpose()?;
    let own_files = arguments.own_files(&config);
    super::pool(arguments.jobs)?.install(|| {
        let intake = Intake {
            titles: config.titles(),
            part: arguments.part,
            encoding: config.encoding,
            placements: decisions.placements(),
            roster,
            ignored: own_files.iter().chain(arguments.reports.earlier()).cloned().collect(),
        };
        let pile = Pile::open(&Disk, &arguments.paths, intake)?;
        if arguments.plan {
            let plan = pile.plan(console.lang);
            return console
                .print(&if arguments.json { plan.json() } else { plan.table(console.lang) })
                .map(|()| Status::Success);
        }
        let part = arguments.part.or(pile.lone_part);
        let task = config.task(&Disk, part)?;
        task.warnings().iter().for_each(|warning| console.report(warning));

        let rubric = Rubric::of(&*task, config.scale.clone(), config.run_flags());
        // A slip in the teacher's files is better found before the class is run.
        decisions.share_out(&Vec::from_iter(pile.students.iter().map(Person::from)), rubric.weights.len())?;
        let worksheet = arguments.reports.prepare(pile.students.len())?;

        let papers = mark_all(&*task, &pile, arguments.reports.html.is_some(), console);
        let class = Class::settle(&rubric, &papers, &Vec::from_iter(pile.remarks.iter().map(Note::from)), &decisions)?;
        let inputs = [&arguments.paths[..], &own_files[..]].concat();
        let mut failures = arguments.reports.write(&class, worksheet.as_ref(), &inputs, console);
        failures.extend(show(&arguments, &class, console, failures.is_empty()).err());
        let last = failures.pop();
        failures.iter().for_each(|failure| console.report(failure));
        last.map_or(Ok(Status::Success), Err)
    })
}

fn mark_all(task: &dyn Task, pile: &Pile, with_replays: bool, console: &Console) -> Vec<Paper> {
    let replays = Vec::from_iter(with_replays.then_some(console.lang));
    let marker = Marker { task, replays: &replays, is_class: pile.students.len() > 1 };
    let progress = console.progress(grading(), pile.students.len() as u64);
    let papers = parallel::map(&pile.students, |student| {
        let paper = mark(&marker, pile, student);
        progress.inc(1);
        paper
    });
    progress.finish_and_clear();
    papers
}

fn mark(marker: &Marker, pile: &Pile, student: &Student) -> Paper {
    let prepared = shielded(|| marker.prepare(student, &pile.handin(student)));
    let Some((mut paper, mut jobs)) = prepared else { return marker.crashed(student) };
    shielded(|| marker.settle_notation(&mut jobs));
    let findings = parallel::map(jobs, |job| shielded(|| marker.judge(job)));
    findings.into_iter().flatten().for_each(|finding| paper.record(finding));
    paper
}

/// A fault of ours must cost no more than the work that it happened on.
fn shielded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

fn show(arguments: &Arguments, class: &Class, console: &Console, is_written: bool) -> Result<(), Diagnostic> {
    if arguments.json {
        return console.print(&report::json(class, console.lang));
    }
    console.print(&report::terminal(class, console.lang, console.colour(), arguments.feedback))?;
    let advice = match &arguments.reports.html {
        Some(folder) => is_written.then(|| open_overview(folder.join(report::OVERVIEW_FILE).display())),
        None => (class.students.len() > 1 && !arguments.feedback).then(how_to_get_feedback),
    };
    if let Some(advice) = advice {
        console.note(&format!("\n{}\n", safe_line(advice.get(console.lang))));
    }
    Ok(())
}

impl Arguments {
    fn config(&self) -> Result<Config, Diagnostic> {
        let Self { seed, dialect, encoding, .. } = *self;
        let flags =
            Flags { seed, dialect, encoding, readings: self.reading.clone(), tests: self.tests.clone(), steps: None };
        let file = values::config_file(self.config.as_deref())?;
        let config = Config::for_task(&Disk, self.task.as_deref(), file.as_ref(), &flags)?;
        config.check_part(self.part).map(|()| config)
    }

    /// The teacher's inputs: no hand-in is among them, and no report may replace them.
    fn own_files(&self, config: &Config) -> Vec<PathBuf> {
        let files =
            [&self.config, &self.task, &config.settings.tests, &self.decisions, &self.roster, &self.reports.worksheet];
        files.into_iter().flatten().cloned().collect()
    }
}
