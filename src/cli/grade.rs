//! `sharik grade`.

use std::num::NonZeroU16;
use std::path::PathBuf;

use encoding_rs::Encoding;

use super::console::{Console, Outcome, Status};
use super::disk::Disk;
use super::values;
use crate::base::diagnostic::{Diagnostic, Lang, safe_line};
use crate::base::source::write_atomically;
use crate::class::{Class, Intake, Marker, Pile, report};
use crate::judge::Task;
use crate::lang::syntax::Dialect;
use crate::session::config::{Config, Flags};
use crate::tasks::match3::grade::{Grader, numbered, title};
use crate::worlds::field::Part;

messages! {
    grading() => "Grading", "Проверка";
    one_file_one_student(count) =>
        "a Gradescope file holds one student, but there are {count}",
        "файл Gradescope описывает одного ученика, а здесь их {count}";
    name_a_folder() =>
        "give `--gradescope` a folder to get a results.json for each",
        "укажите в `--gradescope` папку, и для каждого появится свой results.json";
    open_overview(path) => "Open {path} in a browser.", "Откройте {path} в браузере.";
    how_to_get_feedback() =>
        "Add `--html DIR` for a page of feedback for each student, or `--feedback` to print it here.",
        "Разбор для каждого ученика: `--html ПАПКА` запишет страницы, а `--feedback` выведет его здесь.";
}

/// Grade one file, one student's folder, or a whole class
#[derive(clap::Args)]
pub struct Arguments {
    /// A program or report, a student's folder, or a folder or zip of students
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Grade only this part, 1 to 5
    #[arg(long, value_name = "N", value_parser = values::part)]
    part: Option<Part>,
    /// Use your own cases: a folder of partN/NAME.in and NAME.ans
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// A TOML file with weights, gate, readings, limits, seed, aliases and the scale of marks
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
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
    /// Write the marks as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Which Excel the CSV is for; `ru` has semicolons and decimal commas. By default it follows --lang
    #[arg(long, value_name = "LANG", value_parser = ["en", "ru"], requires = "csv")]
    csv_style: Option<String>,
    /// Write a class overview and a page for each student
    #[arg(long, value_name = "DIR")]
    html: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write Gradescope's results.json; for a class, a folder with one for each student
    #[arg(long, value_name = "PATH")]
    gradescope: Option<PathBuf>,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    let config = arguments.config()?;
    super::pool(arguments.jobs)?.install(|| {
        let pile = take_in(&arguments, &config)?;
        let part = arguments.part.map(numbered).or(pile.lone_part);
        let parts = Part::ALL.into_iter().filter(|&each| part.is_none_or(|only| only == numbered(each)));
        let grader = Grader::new(config.settings.clone(), &Vec::from_iter(parts), &Disk)?;
        grader.warnings().iter().for_each(|warning| console.report(warning));

        let progress = console.progress(grading(), pile.students.len() as u64);
        let marker = Marker { task: &grader, scale: &config.scale, run_flags: config.run_flags(), part };
        let class = marker.mark(&pile, || progress.inc(1));
        progress.finish_and_clear();
        // One report that cannot be written must not cost the others, nor the marks on the screen.
        let mut failures = arguments.write_reports(&class, console.lang);
        failures.extend(show(&arguments, &class, console, failures.is_empty()).err());
        let last = failures.pop();
        failures.iter().for_each(|failure| console.report(failure));
        last.map_or(Ok(Status::Success), Err)
    })
}

fn take_in(arguments: &Arguments, config: &Config) -> Result<Pile<'static>, Diagnostic> {
    let own = [
        &arguments.config,
        &config.settings.tests,
        &arguments.csv,
        &arguments.html,
        &arguments.junit,
        &arguments.gradescope,
    ];
    let intake = Intake {
        titles: Part::ALL.into_iter().map(title).collect(),
        part: arguments.part.map(numbered),
        encoding: config.encoding,
        placements: Vec::new(),
        ignored: own.into_iter().flatten().cloned().collect(),
    };
    let pile = Pile::open(&Disk, &arguments.paths, intake)?;
    let count = pile.students.len();
    if count > 1
        && arguments
            .gradescope
            .as_ref()
            .is_some_and(|path| path.extension().is_some_and(|extension| extension == "json"))
    {
        return Err(Diagnostic::error(one_file_one_student(count)).with_hint(name_a_folder()));
    }
    Ok(pile)
}

fn show(arguments: &Arguments, class: &Class, console: &Console, is_written: bool) -> Result<(), Diagnostic> {
    if arguments.json {
        return console.print(&report::json(class, console.lang));
    }
    console.print(&report::terminal(class, console.lang, console.colour(), arguments.feedback))?;
    let advice = match &arguments.html {
        Some(folder) => is_written.then(|| open_overview(folder.join("index.html").display())),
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
        Config::new(values::config_file(self.config.as_deref())?.as_ref(), &flags)
    }

    /// Gives what went wrong.
    fn write_reports(&self, class: &Class, lang: Lang) -> Vec<Diagnostic> {
        let style = self.csv_style.as_deref().map_or(lang, |style| if style == "ru" { Lang::Ru } else { Lang::En });
        let written = [
            self.csv.as_ref().map(|path| write_atomically(path, report::csv(class, lang, style))),
            self.junit.as_ref().map(|path| write_atomically(path, report::junit(class, lang))),
            self.gradescope.as_ref().map(|path| report::write_gradescope(class, path, lang)),
            self.html.as_ref().map(|folder| report::write_html(class, folder, lang)),
        ];
        written.into_iter().flatten().filter_map(Result::err).collect()
    }
}
