//! What grading finds. Text that quotes a program is not escaped: that is each report's job.

use super::{Exhibit, PartNumber, Verdict};
use crate::base::diagnostic::{Diagnostic, Severity, Text};
use crate::lang::syntax::{Assumptions, Dialect};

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

#[derive(Clone, Debug)]
pub struct PartResult {
    pub part: PartNumber,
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
    pub assumptions: Assumptions,
    pub warnings: Vec<Diagnostic>,
    /// Why a teacher should look at this part.
    pub review: Vec<Text>,
    /// The syntax error, or the error on the counterexample, or else the first error on any case.
    pub error: Option<Diagnostic>,
    pub counterexample: Option<Exhibit>,
    pub diagnosis: Option<Diagnosis>,
}

impl PartResult {
    pub fn unrun(part: PartNumber, cases: usize, verdict: Verdict) -> Self {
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
            assumptions: Assumptions::default(),
            warnings: Vec::new(),
            review: Vec::new(),
            error: None,
            counterexample: None,
            diagnosis: None,
        }
    }

    pub fn unreadable(part: PartNumber, cases: usize, error: Diagnostic) -> Self {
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
