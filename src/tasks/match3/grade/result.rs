//! What grading finds. Text that quotes a program is not escaped: that is each report's job.

use super::Settings;
use crate::base::diagnostic::{Diagnostic, Severity, Text};
use crate::lang::syntax::Dialect;
use crate::tasks::match3::{Answer, Case};
use crate::worlds::field::{Part, Readings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    StepLimit,
    MemoryLimit,
    OutputLimit,
    NoAnswer,
    SyntaxError,
    Unsupported,
    Missing,
}

impl Verdict {
    /// As JSON spells it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn is_limit(self) -> bool {
        matches!(self, Self::StepLimit | Self::MemoryLimit | Self::OutputLimit)
    }

    pub fn describe(self) -> Text {
        let (_, en, ru) = self.words();
        Text::new(en, ru)
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Accepted => ("accepted", "accepted", "верно"),
            Self::WrongAnswer => ("wrong-answer", "wrong answer", "неверный ответ"),
            Self::RuntimeError => ("runtime-error", "runtime error", "ошибка при выполнении"),
            Self::StepLimit => ("step-limit", "too many steps", "слишком много шагов"),
            Self::MemoryLimit => ("memory-limit", "too much memory", "слишком много памяти"),
            Self::OutputLimit => ("output-limit", "too much output", "слишком большой вывод"),
            Self::NoAnswer => ("no-answer", "no answer", "нет ответа"),
            Self::SyntaxError => ("syntax-error", "syntax error", "синтаксическая ошибка"),
            Self::Unsupported => ("unsupported", "not supported", "не поддерживается"),
            Self::Missing => ("missing", "not handed in", "не сдано"),
        }
    }
}

/// A known misconception that explains how a program behaved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    /// A lasting name for JSON and for counting common mistakes, such as `one-wave`.
    pub code: &'static str,
    /// A few words.
    pub title: Text,
    /// What goes wrong and what to do about it, said to the student.
    pub advice: Text,
}

/// A failed case, made as small as it can be while it still fails in the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// The command that shows the failure again. It needs no file but the program.
    pub fn command(&self, program: &str) -> String {
        let plain = |letter: char| letter.is_alphanumeric() || "._-/".contains(letter);
        // Inside double quotes no shell gives the other characters a meaning.
        let safe = program.replace(|letter: char| letter.is_control() || "\"$`%!".contains(letter), "_");
        let program = if safe.chars().all(plain) { safe } else { format!("\"{safe}\"") };
        let Case { part, field, input } = &self.case;
        let mut command = format!("sharik run {program} --part {part} --rows {}", field.rows().join("/"));
        if !input.cells().is_empty() {
            command += &format!(" --input \"{input}\"");
        }
        self.readings.flags().iter().fold(command, |command, flag| format!("{command} --reading {flag}"))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PartResult {
    pub part: Part,
    pub verdict: Verdict,
    /// The share of the part earned, 0 to 1.
    pub score: f64,
    /// False behind the gate. [`StudentResult::new`] sets it.
    pub counted: bool,
    pub passed: usize,
    pub cases: usize,
    pub dialect: Option<Dialect>,
    /// The reading that fits the program best, each point as `NAME=VALUE`.
    pub reading: Vec<String>,
    /// How the input was given to the program.
    pub input_layout: Option<Text>,
    /// How its answer was understood.
    pub answer_layout: Option<Text>,
    pub warnings: Vec<Diagnostic>,
    /// Why a teacher should look at this part.
    pub review: Vec<Text>,
    /// The syntax error, or the error on the counterexample, or else the first error on any case.
    pub error: Option<Diagnostic>,
    pub counterexample: Option<Counterexample>,
    pub diagnosis: Option<Diagnosis>,
}

impl PartResult {
    pub(super) fn unrun(part: Part, cases: usize, verdict: Verdict) -> Self {
        Self {
            part,
            verdict,
            score: 0.0,
            counted: true,
            passed: 0,
            cases,
            dialect: None,
            reading: Vec::new(),
            input_layout: None,
            answer_layout: None,
            warnings: Vec::new(),
            review: Vec::new(),
            error: None,
            counterexample: None,
            diagnosis: None,
        }
    }

    pub(super) fn unreadable(part: Part, cases: usize, error: Diagnostic) -> Self {
        let unsupported = error.severity == Severity::Unsupported;
        let verdict = if unsupported { Verdict::Unsupported } else { Verdict::SyntaxError };
        let review = vec![if unsupported { not_run(error.message.clone()) } else { not_read(error.message.clone()) }];
        Self { review, error: Some(error), ..Self::unrun(part, cases, verdict) }
    }
}

messages! {
    not_run(cause) => "the program uses something that sharik does not run: {cause}",
        "в программе есть то, чего sharik не выполняет: {cause}";
    not_read(cause) => "the program could not be read, though its idea may be right: {cause}",
        "программу не удалось прочитать, хотя её идея может быть верной: {cause}";
}

#[derive(Clone, Debug, PartialEq)]
pub struct StudentResult {
    pub name: String,
    /// Rounded to hundredths.
    pub points: f64,
    pub parts: Vec<PartResult>,
}

impl StudentResult {
    /// Applies the weights and the gate to the parts that were graded.
    pub fn new(name: String, mut parts: Vec<PartResult>, settings: &Settings) -> Self {
        parts.sort_by_key(|result| result.part);
        let mut open = true;
        let mut points = 0.0;
        for result in &mut parts {
            let weight = settings.weights[result.part.index()];
            result.counted = open;
            points += if open { weight * result.score } else { 0.0 };
            // A part that is worth nothing was not set, so it shuts no gate.
            open &= result.score >= settings.gate || weight == 0.0;
        }
        Self { name, points: (points * 100.0).round() / 100.0, parts }
    }
}
