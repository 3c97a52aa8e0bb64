//! Runs a program over a part's cases, and says what came of it.

use sha2::{Digest, Sha256};

use super::counterexample::Counterexample;
use super::diagnose::{Mistake, diagnose};
use super::input::sets_its_input;
use super::session::{Session, Trial};
use super::suite::{Suite, Test};
use super::{LabSettings, numbered};
use crate::judge::{Blame, Doubt, DoubtKind, Fit, PartResult, Patience, Verdict, run_cases};
use crate::lang::program::Loaded;
use crate::lang::syntax::Dialect;
use crate::tasks::match3::suite;
use crate::worlds::field::{Part, Readings};

messages! {
    pops_a_copy() => "the program finds the right field in a copy, but never writes it back with `set`",
        "программа находит верное поле в копии, но не записывает его обратно через `set`";
    numbered_directions(layout) => "the program takes directions as numbers, and its numbering was inferred: the input is {layout}",
        "программа принимает направления числами, и их нумерация подобрана: ввод {layout}";
    numbered_answer() => "the program gives its direction as a number, and its numbering was inferred",
        "программа выдаёт направление числом, и нумерация подобрана";
    one_example() => "the program takes no input, and sets the cell itself: it may be written for one example",
        "программа ничего не вводит и сама задаёт клетку: возможно, она написана для одного примера";
    only_thin_fails() =>
        "the program is right on every field but those one cell wide or high, where it may be meant to skip a step",
        "программа верна на всех полях, кроме полей шириной или высотой в одну клетку; возможно, там шаг и не должен выполняться";
    mixed_readings() => "each answer is right under some reading of the rules, but no one reading fits them all",
        "каждый ответ верен при какой-то трактовке правил, но ни одна трактовка не подходит ко всем";
    knows_the_answers(usual, fresh) =>
        "the program earns {usual}% on the usual tests and {fresh}% on new ones, so it may hold a table of answers; the new tests were counted",
        "на обычных тестах программа набирает {usual}%, а на новых — {fresh}%: возможно, в ней таблица ответов; засчитаны новые тесты";
}

const PATIENCE: Patience = Patience { full_runs: 3, least_share: 1.0 / 128.0, hopeless: 64 };
/// Readings of a text are compared with this share of the steps, since a wrong one often hangs.
const TRIAL_SHARE: f64 = 0.125;
/// How many cases that nobody could have seen are run as a check.
const FRESH_CASES: usize = 8;
/// Two suites give an honest program scores that lie much closer than this.
const SUSPECT_DROP: f64 = 0.25;

pub fn try_out(program: &Loaded, suite: &Suite, settings: &LabSettings) -> Fit {
    let mut session = Session::new(program, suite.part, settings);
    let (tests, groups) = suite.trial_cases();
    let trials = run_cases(&tests, PATIENCE, |test, share| session.attempt(test, share * TRIAL_SHARE));
    let score = groups.score(&Vec::from_iter(trials.iter().map(|trial| trial.passed)));
    Fit::of(&trials, score, |trial| trial.answer.as_ref().ok())
}

pub fn examine(program: &Loaded, suite: &Suite, settings: &LabSettings) -> PartResult {
    let mut session = Session::new(program, suite.part, settings);
    let usual = explain(run_suite(&mut session, suite), &mut session, program);
    let Some(fresh) = fresh_suite(&mut session, program, suite.part, &usual, settings) else { return usual };
    let fresh = run_suite(&mut session, &fresh);
    // The cases that a program's own text seeds never move an honest score, so a changed comment changes no mark.
    if usual.score - fresh.result.score < SUSPECT_DROP {
        return usual;
    }
    let mut fresh = explain(fresh, &mut session, program);
    let percent = |result: &PartResult| (100.0 * result.score).floor();
    let remark = DoubtKind::Remark.because(knows_the_answers(percent(&usual), percent(&fresh)));
    // What such a program says on a case that it does not know is no doubt of ours.
    fresh.review = vec![remark];
    fresh
}

/// A suite seeded from the program's own text, if a few such cases go much worse than the usual ones.
fn fresh_suite(
    session: &mut Session,
    program: &Loaded,
    part: Part,
    usual: &PartResult,
    settings: &LabSettings,
) -> Option<Suite> {
    if usual.score < SUSPECT_DROP || settings.tests.is_some() {
        return None;
    }
    let digest = Sha256::digest(program.parsed.source.text.as_bytes());
    let seed = digest.iter().take(8).fold(0, |seed, &byte| seed << 8 | u64::from(byte)) ^ settings.common.seed;
    let tests = suite::plain_cases(part, seed, FRESH_CASES).into_iter().map(|case| Test::new(case, settings.readings));
    let tests: Vec<Test> = tests.collect::<Result<_, _>>().ok()?;
    let trials = run_cases(&tests, Patience { full_runs: 1, ..PATIENCE }, |test, share| session.attempt(test, share));
    let share_passed = trials.iter().filter(|trial| trial.passed).count() as f64 / tests.len() as f64;
    let is_suspect = share_passed <= usual.passed as f64 / usual.cases as f64 - SUSPECT_DROP / 2.0;
    is_suspect.then(|| Suite::seeded(part, seed, settings.readings).ok())?
}

/// A suite that has been run, with nothing explained yet.
struct Scored<'a> {
    suite: &'a Suite,
    trials: Vec<Trial<'a>>,
    /// Each answer is right under some reading.
    mixes_readings: bool,
    pins: Readings,
    result: PartResult,
}

fn run_suite<'a>(session: &mut Session, suite: &'a Suite) -> Scored<'a> {
    let mut trials = run_cases(&suite.tests, PATIENCE, |test, share| session.attempt(test, share));
    let mixes_readings = trials.iter().all(|trial| trial.passed);
    let pins = settle_reading(&mut trials, suite.part, session.readings);
    let result = PartResult::scored(numbered(suite.part), suite.tests.len(), &trials, &suite.groups);
    Scored { suite, trials, mixes_readings, pins, result }
}

/// Adds the layouts, the diagnosis, a counterexample and the doubts.
fn explain(scored: Scored, session: &mut Session, program: &Loaded) -> PartResult {
    let Scored { suite, trials, mixes_readings, pins, mut result } = scored;
    let (part, verdict) = (suite.part, result.verdict);

    let was_read = trials.iter().any(|trial| trial.run.read_input);
    let takes_input = part.takes_input() && (was_read || program.compiled.uses_given);
    result.input_layout = takes_input.then(|| session.layout.input.describe(part, was_read));
    if let Some((run, answer)) = trials.iter().find_map(|trial| Some((&trial.run, trial.answer.as_ref().ok()?))) {
        result.answer_layout = Some(session.layout.describe(run, answer));
        result.reading = best_reading(&trials, part, pins);
    }

    let mistake = diagnose(session, &trials, verdict);
    result.diagnosis = mistake.map(Into::into);
    result.blame = match mistake {
        Some(mistake) if mistake.is_the_students() => Blame::Student,
        Some(Mistake::SameAnswer | Mistake::Untouched) => Blame::Reader,
        Some(Mistake::EndlessFall) => Blame::Either,
        _ if result.score == 0.0 && verdict != Verdict::WrongAnswer => Blame::Reader,
        _ => Blame::Either,
    };
    result.show(Counterexample::find(session, &trials, verdict, pins).map(|example| example.exhibit(verdict)));
    let remarks = [
        (mistake == Some(Mistake::PopsACopy)).then(pops_a_copy),
        session.layout.numbers_its_answer().then(numbered_answer),
        (mixes_readings && verdict == Verdict::WrongAnswer).then(mixed_readings),
        result.input_layout.clone().filter(|_| session.layout.input.numbers_directions()).map(numbered_directions),
    ];
    let doubt = Doubt::of_failure(&trials, verdict, &program.compiled.problems, |trial| trial.run.broke_a_rule());
    let is_pseudo = program.parsed.dialect == Dialect::Pseudo;
    result.review.extend(doubt.or_else(|| Doubt::of_pseudo_code(&trials, verdict).filter(|_| is_pseudo)));
    let is_thin = |trial: &Trial| trial.test.case.field.width() == 1 || trial.test.case.field.height() == 1;
    let needs_room = verdict == Verdict::RuntimeError
        && trials.len() == suite.tests.len()
        && trials.iter().all(|trial| trial.passed || (is_thin(trial) && trial.run.left_the_field()));
    result.review.extend((is_pseudo && needs_room).then(|| DoubtKind::Misread.because(only_thin_fails())));
    let is_example =
        part.takes_input() && !takes_input && verdict != Verdict::Accepted && sets_its_input(&program.parsed);
    result.review.extend(is_example.then(|| DoubtKind::Misread.because(one_example())));
    result.review.extend(remarks.into_iter().flatten().map(|text| DoubtKind::Remark.because(text)));
    result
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
