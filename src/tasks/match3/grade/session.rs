//! One program, with its layout settled, meeting the cases of one part.

use super::LabSettings;
use super::layout::Layout;
use super::runner::{Run, Runner};
use super::suite::Test;
use crate::base::diagnostic::Diagnostic;
use crate::judge::{self, Verdict, rationed};
use crate::lang::program::Loaded;
use crate::tasks::match3::suite::LARGE_AREA;
use crate::tasks::match3::{Answer, Case};
use crate::worlds::field::{Event, Part, Readings};

const LOGGED_STEPS: u64 = 500_000;

pub struct Trial<'a> {
    pub test: &'a Test,
    pub run: Run,
    /// The answer, or the fault, or why the answer is not clear.
    pub answer: Result<Answer, Diagnostic>,
    pub passed: bool,
}

impl<'a> Trial<'a> {
    pub fn new(test: &'a Test, mut run: Run, layout: &Layout, pins: Readings) -> Self {
        layout.excuse(test.case.part, &mut run);
        let answer = match &run.fault {
            Some(fault) => Err(fault.diagnostic.clone()),
            None => layout.answer(test.case.part, &run),
        };
        run.keep_end_of_output();
        let mut trial = Self { test, run, answer, passed: false };
        trial.passed = trial.passes(pins);
        trial
    }

    pub fn passes(&self, pins: Readings) -> bool {
        self.answer.as_ref().is_ok_and(|answer| self.test.accepts(answer, pins))
    }
}

impl judge::Trial for Trial<'_> {
    fn run(&self) -> &judge::Run {
        &self.run
    }

    fn verdict(&self) -> Verdict {
        self.run.failure().unwrap_or(match self.answer {
            Ok(_) if self.passed => Verdict::Accepted,
            Ok(_) => Verdict::WrongAnswer,
            Err(_) => Verdict::NoAnswer,
        })
    }

    fn error(&self) -> Option<&Diagnostic> {
        self.answer.as_ref().err()
    }

    fn is_large(&self) -> bool {
        self.test.case.field.area() >= LARGE_AREA
    }
}

pub struct Session {
    pub runner: Runner,
    pub layout: Layout,
    /// The teacher's pins.
    pub readings: Readings,
}

impl Session {
    pub fn new(program: &Loaded, part: Part, settings: &LabSettings) -> Self {
        let mut runner = Runner::new(program, Some(part), settings.readings.first(), settings.common.limits);
        let layout = Layout::settle(&mut runner, part, program);
        Self { runner, layout, readings: settings.readings }
    }

    /// Runs a case with a share of its usual steps.
    pub fn attempt<'a>(&mut self, test: &'a Test, share: f64) -> Trial<'a> {
        let limits = rationed(self.runner.limits(&test.case), share);
        Trial::new(test, self.runner.run(&test.case, self.layout.input, limits), &self.layout, self.readings)
    }

    pub fn log(&mut self, case: &Case) -> Vec<Event> {
        self.runner.log(case, self.layout.input, LOGGED_STEPS)
    }
}
