//! Runs a program over a part's cases.

use rayon::prelude::*;

use super::counterexample::Counterexample;
use super::diagnose::{Mistake, diagnose};
use super::runner::Submission;
use super::session::{Session, Trial};
use super::suite::{Suite, Test};
use super::{LabSettings, files, shrink};
use crate::base::diagnostic::{Diagnostic, Lang, Text};
use crate::judge::{Attempt, Brief, Exhibit, PartNumber, PartResult, Settings, Task, Verdict, not_run};
use crate::lang::bytecode::ErrorKind;
use crate::lang::runtime::FaultKind;
use crate::tasks::match3::Case;
use crate::tasks::match3::replay;
use crate::tasks::match3::suite::LARGE_AREA;
use crate::worlds::field::{Part, Readings};

messages! {
    lab() => "Match-3 lab", "Лабораторная «Три в ряд»";
    unclear(cause) => "the program's answer was not understood: {cause}", "ответ программы не удалось понять: {cause}";
    always_fails(cause) => "the program stops with an error on every case, which may be a small slip: {cause}",
        "программа завершается ошибкой на каждом тесте; возможно, это лишь описка: {cause}";
    unknown_name(cause) => "the program uses a name that sharik does not know, by a slip of its own or of ours: {cause}",
        "в программе есть имя, которого sharik не знает, — это описка ученика или наш пробел: {cause}";
    only_slow() => "every answer that the program gave is right, but it ran past a limit on the largest fields",
        "все полученные ответы верны, но на самых больших полях программа превысила ограничение";
    only_large_fails() => "the program is right on every field but the largest, so it may assume a smaller size",
        "программа верна на всех полях, кроме самых больших: возможно, она рассчитана на меньший размер";
    pops_a_copy() => "the program finds the right field in a copy, but never writes it back with `set`",
        "программа находит верное поле в копии, но не записывает его обратно через `set`";
    numbered_directions(layout) => "the program takes directions as numbers, and its numbering was inferred: the input is {layout}",
        "программа принимает направления числами, и их нумерация подобрана: ввод {layout}";
    mixed_readings() => "each answer is right under some reading of the rules, but no one reading fits them all",
        "каждый ответ верен при какой-то трактовке правил, но ни одна трактовка не подходит ко всем";
}

/// After this many runs past a limit the steps are rationed, or the program is given up on.
const MOST_LIMITS: usize = 3;
/// Rationed, a run has this many times the largest share of its steps that any finished run took.
const RATION: f64 = 8.0;
/// How many of the smallest failed cases are shrunk, in search of the smallest of all.
const SHRUNK_CASES: usize = 4;

/// The cases and their answers, made once and shared by every thread.
pub struct Grader {
    settings: LabSettings,
    briefs: Vec<Brief>,
    suites: Vec<(Part, Suite)>,
    warnings: Vec<Diagnostic>,
}

impl Grader {
    /// Prepares the cases of `parts`. It fails on an unusable folder of tests.
    pub fn new(settings: LabSettings, parts: &[Part]) -> Result<Self, Diagnostic> {
        let mut warnings = Vec::new();
        let seeded = |&part: &Part| Ok((part, Suite::seeded(part, settings.common.seed, settings.readings)?));
        let suites: Vec<(Part, Suite)> = match &settings.tests {
            Some(folder) => files::read_tests(folder, parts, settings.readings, &mut warnings)?,
            None => parts.par_iter().map(seeded).collect::<Result<_, Diagnostic>>()?,
        };
        let brief = |&(part, ref suite): &(Part, Suite)| Brief {
            part: numbered(part),
            title: title(part),
            cases: suite.tests.len(),
        };
        Ok(Self { settings, briefs: suites.iter().map(brief).collect(), suites, warnings })
    }

    /// What is doubtful in the teacher's tests.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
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

    fn grade(&self, attempt: &Attempt) -> PartResult {
        let Some(&(part, ref suite)) = self.suites.iter().find(|(part, _)| numbered(*part) == attempt.part) else {
            return PartResult::unrun(attempt.part, 0, Verdict::Missing);
        };
        let submission = match Submission::compile(&attempt.source, &attempt.parse) {
            Ok(submission) => submission,
            Err((dialect, error)) => {
                return PartResult {
                    dialect: Some(dialect),
                    ..PartResult::unreadable(attempt.part, suite.tests.len(), error)
                };
            }
        };
        let mut session = Session::new(&submission, part, &self.settings);
        let mut trials = run_all(&mut session, suite);
        let mixes_readings = trials.iter().all(|trial| trial.passed);
        let pins = settle_reading(&mut trials, part, self.settings.readings);

        let mut passed: Vec<bool> = trials.iter().map(|trial| trial.passed).collect();
        passed.resize(suite.tests.len(), false);
        let verdict = commonest_failure(&trials).unwrap_or(Verdict::Accepted);
        let mistake = diagnose(&mut session, &trials, verdict);
        let counterexample = counterexample(&mut session, &trials, verdict, pins);
        let shown_error = counterexample.as_ref().and_then(|shown| shown.actual.as_ref().err());
        let error = shown_error.or_else(|| trials.iter().find_map(|trial| trial.answer.as_ref().err())).cloned();

        let was_read = trials.iter().any(|trial| trial.run.read_input);
        let takes_input = part.takes_input() && (was_read || submission.compiled.uses_given);
        let input_layout = takes_input.then(|| session.layout.input.describe(part, was_read));
        let mut review = Vec::from_iter(
            error.as_ref().and_then(|error| doubt(&trials, verdict, error, &submission.compiled.problems)),
        );
        review.extend((mistake == Some(Mistake::PopsACopy)).then(pops_a_copy));
        review.extend((mixes_readings && verdict == Verdict::WrongAnswer).then(mixed_readings));
        review.extend(
            input_layout.clone().filter(|_| session.layout.input.numbers_directions()).map(numbered_directions),
        );

        let answered = trials.iter().find_map(|trial| Some((&trial.run, trial.answer.as_ref().ok()?)));
        let traps = if verdict == Verdict::Accepted { Vec::new() } else { submission.traps() };
        PartResult {
            score: suite.score(&passed),
            passed: passed.iter().filter(|passed| **passed).count(),
            dialect: Some(submission.parsed.dialect),
            reading: if answered.is_some() { best_reading(&trials, part, pins) } else { Vec::new() },
            input_layout,
            answer_layout: answered.map(|(run, answer)| session.layout.describe(run, answer)),
            warnings: [submission.compiled.warnings, traps].concat(),
            review,
            error,
            counterexample: counterexample.map(|example| example.exhibit(verdict)),
            assumptions: submission.parsed.assumptions,
            diagnosis: mistake.map(Into::into),
            ..PartResult::unrun(attempt.part, suite.tests.len(), verdict)
        }
    }
}

pub fn numbered(part: Part) -> PartNumber {
    PartNumber::new(part.number()).expect("the lab's parts count from 1")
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

/// The trials of the first cases, or of all unless the program is given up on.
fn run_all<'a>(session: &mut Session, suite: &'a Suite) -> Vec<Trial<'a>> {
    let mut trials: Vec<Trial> = Vec::with_capacity(suite.tests.len());
    let (mut limits_hit, mut largest_share) = (0, 0.0_f64);
    for test in &suite.tests {
        let trial = session.attempt(test, if limits_hit < MOST_LIMITS { 1.0 } else { RATION * largest_share });
        if trial.verdict().is_limit() {
            limits_hit += 1;
        } else {
            largest_share = largest_share.max(trial.run.steps as f64 / session.runner.limits(&test.case).steps as f64);
        }
        trials.push(trial);
        // A program that hangs only now and then still earns the cases that it finishes.
        if limits_hit >= MOST_LIMITS && 2 * limits_hit > trials.len() {
            break;
        }
    }
    trials
}

/// Holds the program to the one reading of `pop` and of `score` that suits it best.
///
/// `into-empty` stays open for each case: `move` itself allows some such moves and not others, so a sound
/// program need not be consistent about them.
fn settle_reading(trials: &mut [Trial], part: Part, readings: Readings) -> Readings {
    let pinned = readings.allowed(part).into_iter().map(|reading| match part {
        Part::Two => Readings { pop: Some(reading.pop), ..readings },
        Part::Four => Readings { score: Some(reading.score), ..readings },
        _ => readings,
    });
    let pins = pinned.min_by_key(|&pins| trials.iter().filter(|trial| !trial.passes(pins)).count()).unwrap_or(readings);
    trials.iter_mut().for_each(|trial| trial.passed = trial.passes(pins));
    pins
}

fn best_reading(trials: &[Trial], part: Part, pins: Readings) -> Vec<String> {
    let failures = |pins| trials.iter().filter(|trial| !trial.passes(pins)).count();
    let best = pins
        .allowed(part)
        .into_iter()
        .min_by_key(|reading| failures(Readings { into_empty: Some(reading.into_empty), ..pins }));
    best.unwrap_or_default().names(part)
}

/// A construct that we do not run outweighs all else, since then the failure is ours.
fn commonest_failure(trials: &[Trial]) -> Option<Verdict> {
    let mut failures: Vec<Verdict> = trials.iter().filter(|trial| !trial.passed).map(Trial::verdict).collect();
    failures.sort_unstable();
    failures
        .chunk_by(|a, b| a == b)
        .max_by_key(|same| (same[0] == Verdict::Unsupported, same.len()))
        .map(|same| same[0])
}

/// Why the mark may be harsher than a teacher would give.
fn doubt(trials: &[Trial], verdict: Verdict, error: &Diagnostic, problems: &[Diagnostic]) -> Option<Text> {
    let lacks_a_name = |trial: &&Trial| {
        trial.run.fault.as_ref().is_some_and(|fault| {
            fault.kind == FaultKind::Error(ErrorKind::Member)
                || problems.iter().any(|problem| problem.span == fault.diagnostic.span)
        })
    };
    let nameless = trials.iter().find(lacks_a_name).and_then(|trial| trial.answer.as_ref().err());
    let cause = error.message.clone();
    let is_large = |trial: &Trial| trial.test.case.field.area() >= LARGE_AREA;
    let only_large =
        trials.iter().all(|trial| trial.passed || is_large(trial)) && trials.iter().any(|trial| trial.passed);
    match verdict {
        Verdict::Unsupported => Some(not_run(cause)),
        Verdict::NoAnswer => Some(unclear(cause)),
        // The name may be a real one that our library lacks.
        _ if let Some(error) = nameless => Some(unknown_name(error.message.clone())),
        _ if only_large => Some(if verdict.is_limit() { only_slow() } else { only_large_fails() }),
        Verdict::RuntimeError if trials.iter().all(|trial| trial.run.fault.is_some()) => {
            (!trials.iter().all(|trial| trial.run.left_the_field)).then(|| always_fails(cause))
        }
        _ => None,
    }
}

fn counterexample(session: &mut Session, trials: &[Trial], verdict: Verdict, pins: Readings) -> Option<Counterexample> {
    let teachers = session.readings;
    let mut failed: Vec<&Trial> = trials.iter().filter(|trial| !trial.passed && trial.verdict() == verdict).collect();
    // Best is a case that is wrong under every reading, since it needs no word about readings.
    failed.sort_by_key(|trial| (trial.passes(teachers), trial.test.case.field.area()));
    let smallest = *failed.first()?;
    let shown_pins = if smallest.passes(teachers) { pins } else { teachers };
    let show = |trial: &Trial| Counterexample {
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
