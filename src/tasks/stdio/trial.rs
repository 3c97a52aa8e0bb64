//! One program meeting the tests of one part.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::compare::words;
use super::machine::{Checker, Machine, Ruling};
use super::prepare::{Part, Test};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::judge::{self, Patience, Run, Verdict, rationed, run_cases};
use crate::lang::program::Loaded;

/// Tests differ widely in size, so that a ration cannot be as small as on like ones.
const PATIENCE: Patience = Patience { full_runs: 4, least_share: 0.125, hopeless: 16 };

messages! {
    said_nothing() => "the program ended without printing an answer", "программа завершилась, не выведя ответа";
    more_than_asked() => "the output goes on after the answer", "после ответа выведено что-то ещё";
    fails_in_secret() => "the program stops with an error here on a secret test",
        "на скрытом тесте программа завершается ошибкой в этом месте";
}

pub enum Outcome {
    Right,
    /// With the first difference, or the checker's word.
    Wrong(Text),
    /// The fault, or that nothing was printed.
    Failed(Diagnostic),
    /// The checker's own error.
    Unjudged(Diagnostic),
}

pub struct Trial<'a> {
    pub test: &'a Test,
    pub run: Run,
    pub outcome: Outcome,
    /// Equal for outputs of the same words.
    pub digest: u64,
    /// The answer is there, among other words.
    pub is_buried: bool,
    /// The first wrong word only looks like the right one.
    pub looks_right: bool,
    /// The error without anything of a secret test that it could quote.
    veiled: Option<Diagnostic>,
}

impl judge::Trial for Trial<'_> {
    fn run(&self) -> &Run {
        &self.run
    }

    fn verdict(&self) -> Verdict {
        self.run.failure().unwrap_or(match self.outcome {
            Outcome::Right => Verdict::Accepted,
            Outcome::Wrong(_) => Verdict::WrongAnswer,
            Outcome::Failed(_) | Outcome::Unjudged(_) => Verdict::NoAnswer,
        })
    }

    fn error(&self) -> Option<&Diagnostic> {
        self.veiled.as_ref().or(if let Outcome::Failed(error) = &self.outcome { Some(error) } else { None })
    }

    fn is_large(&self) -> bool {
        self.test.is_large
    }
}

/// Tells right outputs from wrong ones.
pub struct Validator(Option<Checker>);

impl Validator {
    pub fn new(part: &Part) -> Self {
        Self(part.checker.as_deref().map(Checker::new))
    }

    pub fn validate(&mut self, test: &Test, output: &str) -> Outcome {
        let Some(mismatch) = test.comparison.mismatch(&test.answer, output) else { return Outcome::Right };
        if output.trim().is_empty() {
            return Outcome::Failed(Diagnostic::error(said_nothing()));
        }
        match self.0.as_mut().map(|checker| checker.check(&test.input, &test.answer, output)) {
            None => Outcome::Wrong(mismatch.describe(output)),
            Some(Ok(Ruling::Right { has_more: true })) if test.is_read_whole => Outcome::Wrong(more_than_asked()),
            Some(Ok(Ruling::Right { .. })) => Outcome::Right,
            Some(Ok(Ruling::Wrong(why))) => Outcome::Wrong(why),
            Some(Err(error)) => Outcome::Unjudged(error),
        }
    }
}

pub struct Session<'a> {
    pub part: &'a Part,
    pub machine: Machine,
    validator: Validator,
    problems: &'a [Diagnostic],
}

impl<'a> Session<'a> {
    pub fn new(part: &'a Part, program: &'a Loaded) -> Self {
        Self {
            part,
            machine: Machine::new(program),
            validator: Validator::new(part),
            problems: &program.compiled.problems,
        }
    }

    /// Runs tests with at most this share of their steps, and keeps little of each output.
    pub fn run_all(&mut self, tests: &'a [Test], most: f64) -> Vec<Trial<'a>> {
        run_cases(tests, PATIENCE, |test, share| {
            let mut trial = self.attempt(test, share * most);
            trial.run.keep_end_of_output();
            trial
        })
    }

    pub fn attempt(&mut self, test: &'a Test, share: f64) -> Trial<'a> {
        let mut run = self.machine.run(&test.input, rationed(self.part.limits, share), test.comparison.prompts);
        let may_have_answered = run.fault.is_none() || run.waits_for_input();
        let outcome = may_have_answered.then(|| self.validator.validate(test, &run.output));
        // A last "press Enter" is no fault, once an answer of the right length has been printed.
        let is_whole = || words(&run.output).count() == words(&test.answer).count();
        if matches!(outcome, Some(Outcome::Right)) || (matches!(outcome, Some(Outcome::Wrong(_))) && is_whole()) {
            run.fault = None;
        }
        let failed = run.fault.as_ref().map(|fault| Outcome::Failed(fault.diagnostic.clone()));
        let outcome = failed.or(outcome).expect("a run that did not answer has a fault");

        let is_wrong = matches!(outcome, Outcome::Wrong(_));
        let mismatch = is_wrong.then(|| test.comparison.mismatch(&test.answer, &run.output)).flatten();
        let mut digest = DefaultHasher::new();
        words(&run.output).for_each(|word| word.text.hash(&mut digest));
        Trial {
            digest: digest.finish(),
            is_buried: mismatch.as_ref().is_some_and(|mismatch| !mismatch.is_spacing)
                && test.comparison.is_buried(&test.answer, &run.output),
            looks_right: mismatch.is_some_and(|mismatch| mismatch.twins().is_some()),
            veiled: self.veiled(test, &run),
            test,
            run,
            outcome,
        }
    }

    /// An error that the compiler foresaw quotes only the program.
    fn veiled(&self, test: &Test, run: &Run) -> Option<Diagnostic> {
        let may_quote = test.is_secret && run.failure() == Some(Verdict::RuntimeError) && !run.waits_for_input();
        let mut error = run.fault.as_ref().filter(|_| may_quote)?.diagnostic.clone();
        if let Some(problem) = self.problems.iter().find(|problem| problem.span == error.span) {
            (error.message, error.hint) = (problem.message.clone(), problem.hint.clone());
        } else {
            (error.message, error.hint) = (fails_in_secret(), None);
        }
        Some(error)
    }
}
