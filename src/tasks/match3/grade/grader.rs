//! The lab as a task.

use super::examine::{examine, try_out};
use super::suite::Suite;
use super::{LabSettings, files, runner};
use crate::base::diagnostic::{Diagnostic, Lang, Text};
use crate::base::files::Files;
use crate::base::parallel;
use crate::judge::{Attempt, Brief, Exhibit, Fit, PartNumber, PartResult, Settings, Task};
use crate::lang::program::{Loaded, Refusal};
use crate::tasks::match3::replay;
use crate::worlds::field::Part;

messages! {
    lab() => "Match-3 lab", "Лабораторная «Три в ряд»";
}

/// The cases and their answers, made once and shared by every thread.
pub struct Grader {
    settings: LabSettings,
    briefs: Vec<Brief>,
    suites: Vec<Suite>,
    warnings: Vec<Diagnostic>,
}

impl Grader {
    /// Prepares the cases of `parts`. The teacher's own tests, if the settings name any, are read from `files`.
    pub fn new(settings: LabSettings, parts: &[Part], files: &dyn Files) -> Result<Self, Diagnostic> {
        let Some(folder) = &settings.tests else { return Self::seeded(settings, parts) };
        let mut warnings = Vec::new();
        let suites = files::read_tests(files, folder, parts, settings.readings, &mut warnings)?;
        Ok(Self { warnings, ..Self::of(settings, suites) })
    }

    pub(super) fn seeded(settings: LabSettings, parts: &[Part]) -> Result<Self, Diagnostic> {
        let suites = parallel::map(parts, |&part| Suite::seeded(part, settings.common.seed, settings.readings));
        Ok(Self::of(settings, suites.into_iter().collect::<Result<_, _>>()?))
    }

    fn of(settings: LabSettings, suites: Vec<Suite>) -> Self {
        let brief =
            |suite: &Suite| Brief { part: numbered(suite.part), title: title(suite.part), cases: suite.tests.len() };
        Self { settings, briefs: suites.iter().map(brief).collect(), suites, warnings: Vec::new() }
    }

    fn suite(&self, part: PartNumber) -> &Suite {
        self.suites.iter().find(|suite| numbered(suite.part) == part).expect("a task is asked only about its own parts")
    }
}

impl Task for Grader {
    fn title(&self) -> Text {
        lab()
    }

    fn parts(&self) -> &[Brief] {
        &self.briefs
    }

    fn settings(&self) -> &Settings {
        &self.settings.common
    }

    fn commands(&self) -> &[&str] {
        &["get", "set", "move", "pop", "stop", "size_x", "size_y", "field"]
    }

    fn replay(&self, attempt: &Attempt, exhibit: &Exhibit, title: &str, lang: Lang) -> Result<String, Diagnostic> {
        let case = exhibit.case.downcast_ref().expect("a task is shown only its own exhibits");
        let mut settings = self.settings.clone();
        settings.common.parse = attempt.parse.clone();
        replay::of_case(&attempt.source, title, case, &settings, lang)
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    fn compile(&self, attempt: &Attempt) -> Result<Loaded, Refusal> {
        runner::compile(&attempt.source, &attempt.parse)
    }

    fn try_out(&self, part: PartNumber, program: &Loaded) -> Fit {
        try_out(program, self.suite(part), &self.settings)
    }

    fn examine(&self, part: PartNumber, program: &Loaded) -> PartResult {
        examine(program, self.suite(part), &self.settings)
    }
}

pub fn numbered(part: Part) -> PartNumber {
    PartNumber::new(part.number()).expect("the lab's parts count from 1")
}

pub fn lab_part(number: PartNumber) -> Result<Part, Diagnostic> {
    Part::parse(&number.to_string()).map_err(Diagnostic::error)
}

pub fn title(part: Part) -> Text {
    match part {
        Part::One => Text::new("Is the move legal?", "Возможен ли ход?"),
        Part::Two => Text::new("Pop one combination", "Убрать одну комбинацию"),
        Part::Three => Text::new("Pop every combination", "Убрать все комбинации"),
        Part::Four => Text::new("The best move", "Лучший ход"),
        Part::Five => Text::new("The best move with gravity", "Лучший ход с падением"),
    }
}
