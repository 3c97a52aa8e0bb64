//! What grading finds. Text that quotes a program is not escaped: that is each report's job.

use super::trials::commonest_failure;
use super::{Doubt, Exhibit, Groups, PartNumber, Trial, Verdict, loosely};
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

/// Whose fault a failure looks like, by the program's behaviour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// It is a mistake that no misreading would make.
    Student,
    Either,
    /// The program does nothing of use on any case, as few do when they are read as they were meant.
    Reader,
}

#[derive(Clone, Debug)]
pub struct PartResult {
    pub part: PartNumber,
    pub verdict: Verdict,
    /// The share of the part earned, 0 to 1.
    pub score: f64,
    /// How the score follows from the cases, in plain words.
    pub scoring: Option<Text>,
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
    /// The answer taken for each of the questions in `assumptions`.
    pub settled: Vec<Text>,
    pub warnings: Vec<Diagnostic>,
    /// Why a teacher should look at this part.
    pub review: Vec<Doubt>,
    /// The syntax error, or the error on the counterexample, or else the first error on any case.
    pub error: Option<Diagnostic>,
    /// The first error that is about a rule of the language.
    pub breach: Option<Diagnostic>,
    pub counterexample: Option<Exhibit>,
    pub diagnosis: Option<Diagnosis>,
    pub blame: Blame,
}

impl PartResult {
    pub fn unrun(part: PartNumber, cases: usize, verdict: Verdict) -> Self {
        Self {
            part,
            verdict,
            score: 0.0,
            scoring: None,
            passed: 0,
            cases,
            dialect: None,
            reading: Vec::new(),
            input_layout: None,
            answer_layout: None,
            assumptions: Assumptions::default(),
            settled: Vec::new(),
            warnings: Vec::new(),
            review: Vec::new(),
            error: None,
            breach: None,
            counterexample: None,
            diagnosis: None,
            blame: Blame::Either,
        }
    }

    pub fn unreadable(part: PartNumber, cases: usize, error: Diagnostic) -> Self {
        let verdict = if error.severity == Severity::Unsupported { Verdict::Unsupported } else { Verdict::SyntaxError };
        Self { review: vec![Doubt::of_refusal(&error)], error: Some(error), ..Self::unrun(part, cases, verdict) }
    }

    /// Scores the trials of a part that has this many `cases`.
    pub fn scored<T: Trial>(part: PartNumber, cases: usize, trials: &[T], groups: &Groups) -> Self {
        let passed: Vec<bool> = trials.iter().map(T::passed).collect();
        let mut faults = trials.iter().filter_map(|trial| trial.run().fault.as_ref());
        Self {
            score: groups.score(&passed),
            scoring: Some(groups.explain(&passed)),
            passed: passed.iter().filter(|passed| **passed).count(),
            error: trials.iter().find_map(T::error).cloned(),
            breach: faults.find(|fault| loosely::breaks_a_rule(fault)).map(|fault| fault.diagnostic.clone()),
            ..Self::unrun(part, cases, commonest_failure(trials).unwrap_or(Verdict::Accepted))
        }
    }

    /// Its error, if it has one and is no secret, becomes the part's.
    pub fn show(&mut self, counterexample: Option<Exhibit>) {
        let shown = counterexample.as_ref().filter(|shown| !shown.is_secret);
        self.error = shown.and_then(|shown| shown.failure.clone()).or(self.error.take());
        self.counterexample = counterexample;
    }

    /// Whether we could not judge the part, so that it waits for the teacher.
    pub fn is_pending(&self) -> bool {
        self.review.iter().any(|doubt| doubt.kind.is_pending())
    }
}
