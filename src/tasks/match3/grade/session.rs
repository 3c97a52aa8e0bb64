//! One program, with its layout settled, meeting the cases of one part.

use super::LabSettings;
use super::layout::Layout;
use super::runner::{Run, Runner, Submission};
use super::suite::Test;
use crate::base::diagnostic::Diagnostic;
use crate::judge::Verdict;
use crate::tasks::match3::{Answer, Case};
use crate::worlds::field::Event;
use crate::worlds::field::{Part, Readings};

/// How much of each run's output is kept once its answer is read.
const KEPT_OUTPUT_BYTES: usize = 2000;
const LOGGED_STEPS: u64 = 500_000;

pub struct Trial<'a> {
    pub test: &'a Test,
    pub run: Run,
    /// The answer, or the fault, or why the answer is not clear.
    pub answer: Result<Answer, Diagnostic>,
    pub passed: bool,
}

impl<'a> Trial<'a> {
    pub fn new(test: &'a Test, mut run: Run, layout: Layout, pins: Readings) -> Self {
        let answer = match &run.fault {
            Some(fault) => Err(fault.diagnostic.clone()),
            None => layout.answer(test.case.part, &run),
        };
        if run.output.len() > KEPT_OUTPUT_BYTES {
            run.output = run.output[run.output.floor_char_boundary(run.output.len() - KEPT_OUTPUT_BYTES)..].to_owned();
        }
        let mut trial = Self { test, run, answer, passed: false };
        trial.passed = trial.passes(pins);
        trial
    }

    pub fn passes(&self, pins: Readings) -> bool {
        self.answer.as_ref().is_ok_and(|answer| self.test.accepts(answer, pins))
    }

    pub fn verdict(&self) -> Verdict {
        self.run.failure().unwrap_or(match self.answer {
            Ok(_) if self.passed => Verdict::Accepted,
            Ok(_) => Verdict::WrongAnswer,
            Err(_) => Verdict::NoAnswer,
        })
    }
}

pub struct Session {
    pub runner: Runner,
    pub layout: Layout,
    /// The teacher's pins.
    pub readings: Readings,
}

impl Session {
    pub fn new(submission: &Submission, part: Part, settings: &LabSettings) -> Self {
        let mut runner = Runner::new(submission, Some(part), settings.readings.first(), settings.common.limits);
        let layout = Layout::settle(&mut runner, part, &submission.parsed.source.text);
        Self { runner, layout, readings: settings.readings }
    }

    /// Runs a case with a share of its usual steps.
    pub fn attempt<'a>(&mut self, test: &'a Test, share: f64) -> Trial<'a> {
        let mut limits = self.runner.limits(&test.case);
        if share < 1.0 {
            limits.steps = (limits.steps as f64 * share) as u64;
        }
        Trial::new(test, self.runner.run(&test.case, self.layout.input, limits), self.layout, self.readings)
    }

    pub fn log(&mut self, case: &Case) -> Vec<Event> {
        self.runner.log(case, self.layout.input, LOGGED_STEPS)
    }
}
