//! A failed case of the lab, and how it is shown.

use std::sync::Arc;

use serde_json::{Value, json};

use super::session::{Session, Trial};
use super::shrink;
use super::suite::Test;
use crate::base::diagnostic::Diagnostic;
use crate::judge::{Exhibit, Panel, Trial as _, Verdict};
use crate::tasks::match3::suite::LARGE_AREA;
use crate::tasks::match3::{Answer, Case, Input};
use crate::worlds::field::Readings;

messages! {
    small_failure() => "A small field where the program fails", "Небольшое поле, на котором программа ошибается";
    field() => "Field", "Поле";
    field_and_input(input) => "Field, input {input}", "Поле, ввод {input}";
    expected() => "Expected", "Правильно";
    actual() => "Your program", "Ваша программа";
}

/// How many of the smallest failed cases are shrunk, in search of the smallest of all.
const SHRUNK_CASES: usize = 4;

/// A failed case, made as small as it can be while it still fails in the same way.
pub struct Counterexample {
    pub case: Case,
    pub expected: Answer,
    /// The program's answer, or why there is none: an error in the program, a limit, or an unclear answer.
    pub actual: Result<Answer, Diagnostic>,
    /// The end of what the program printed.
    pub output: String,
    /// The teacher's pins, which the command must repeat.
    pub readings: Readings,
}

impl Counterexample {
    pub fn find(session: &mut Session, trials: &[Trial], verdict: Verdict, pins: Readings) -> Option<Self> {
        let teachers = session.readings;
        let mut failed: Vec<&Trial> =
            trials.iter().filter(|trial| !trial.passed && trial.verdict() == verdict).collect();
        // Best is a case that is wrong under every reading, since it needs no word about readings.
        failed.sort_by_key(|trial| (trial.passes(teachers), trial.test.case.field.area()));
        let smallest = *failed.first()?;
        let shown_pins = if smallest.passes(teachers) { pins } else { teachers };
        let show = |trial: &Trial| Self {
            case: trial.test.case.clone(),
            expected: trial.test.expected(pins),
            actual: trial.answer.clone(),
            output: trial.run.output.clone(),
            readings: shown_pins,
        };

        let mut attempt = |case: &Case, share| {
            let test = Test::new(case.clone(), teachers).ok()?;
            let mut trial = session.attempt(&test, share);
            trial.passed = trial.passes(shown_pins);
            (trial.verdict() == verdict).then(|| show(&trial))
        };
        // The search is short of steps, so that hanging is cheap. What it finds is run again in full.
        let (starts, share) = if verdict.is_limit() { (1, 0.03) } else { (SHRUNK_CASES, 0.1) };
        let starts = failed
            .iter()
            .filter(|trial| !trial.test.is_overruled && trial.test.case.field.area() <= 4 * LARGE_AREA)
            .take(starts);
        let shrunk =
            starts.map(|trial| shrink::shrink(trial.test.case.clone(), &mut |case| attempt(case, share).is_some()));
        let shrunk = shrunk.min_by_key(|case| case.field.area());
        Some(shrunk.and_then(|case| attempt(&case, 1.0)).unwrap_or_else(|| show(smallest)))
    }

    pub fn exhibit(self, verdict: Verdict) -> Exhibit {
        let mut facts = vec![
            ("field", json!(self.case.field.rows())),
            ("input", json!(self.case.input.to_string())),
            ("expected", to_json(&self.expected)),
        ];
        facts.extend(self.actual.as_ref().ok().map(|answer| ("actual", to_json(answer))));
        Exhibit {
            title: small_failure(),
            panels: self.panels(verdict),
            run_flags: self.run_flags(),
            facts,
            failure: self.actual.err(),
            output: self.output,
            is_secret: false,
            case: Arc::new(self.case),
        }
    }

    fn panels(&self, verdict: Verdict) -> Vec<Panel> {
        let (start, input) = (&self.case.field, self.case.input);
        // Between two fields, what matters is where they differ from each other.
        let differences = match (&self.expected, &self.actual) {
            (Answer::Field(expected), Ok(Answer::Field(actual))) => Some(expected.differences(actual)),
            _ => None,
        };
        let of_answer = |title, answer: &Answer| {
            let (field, caption) = match answer {
                Answer::Field(field) => (Some(field), None),
                Answer::Best { .. } => (Some(start), Some(answer.describe())),
                Answer::Legal(_) | Answer::NoMove => (None, Some(answer.describe())),
            };
            let marked = differences.clone().unwrap_or_else(|| answer.cells(start));
            Panel { title, caption, grid: field.map(|field| field.grid(&marked)), text: None }
        };
        let title = if input == Input::None { field() } else { field_and_input(input) };
        vec![
            Panel { title, caption: None, grid: Some(start.grid(&input.cells())), text: None },
            of_answer(expected(), &self.expected),
            match &self.actual {
                Ok(answer) => of_answer(actual(), answer),
                Err(_) => Panel { title: actual(), caption: Some(verdict.describe()), grid: None, text: None },
            },
        ]
    }

    /// They need no file but the program.
    fn run_flags(&self) -> String {
        let Case { part, field, input } = &self.case;
        let mut flags = format!("--part {part} --rows {}", field.rows().join("/"));
        if !input.cells().is_empty() {
            flags += &format!(" --input \"{input}\"");
        }
        self.readings.flags().iter().fold(flags, |flags, pin| format!("{flags} --reading {pin}"))
    }
}

fn to_json(answer: &Answer) -> Value {
    match answer {
        Answer::Legal(legal) => json!(legal),
        Answer::Field(field) => json!(field.rows()),
        Answer::Best { step, score } => {
            json!({"x": step.from.x, "y": step.from.y, "dir": step.direction.name(), "score": score})
        }
        Answer::NoMove => Value::Null,
    }
}
