//! A failed case of the lab, and how it is shown.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::base::diagnostic::Diagnostic;
use crate::judge::{Exhibit, Panel, Verdict};
use crate::tasks::match3::{Answer, Case, Input};
use crate::worlds::field::Readings;

messages! {
    small_failure() => "A small field where the program fails", "Небольшое поле, на котором программа ошибается";
    field() => "Field", "Поле";
    field_and_input(input) => "Field, input {input}", "Поле, ввод {input}";
    expected() => "Expected", "Правильно";
    actual() => "Your program", "Ваша программа";
}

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
            Panel { title, caption, grid: field.map(|field| field.grid(&marked)) }
        };
        let title = if input == Input::None { field() } else { field_and_input(input) };
        vec![
            Panel { title, caption: None, grid: Some(start.grid(&input.cells())) },
            of_answer(expected(), &self.expected),
            match &self.actual {
                Ok(answer) => of_answer(actual(), answer),
                Err(_) => Panel { title: actual(), caption: Some(verdict.describe()), grid: None },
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
