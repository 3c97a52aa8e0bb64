//! Makes a part ready to judge: generates its tests, works out their answers, sets its limits and tries its checker.

use std::collections::HashSet;
use std::sync::Arc;

use super::compare::Comparison;
use super::draft::{self, GENERATED, is_within};
use super::machine::{Checker, Machine, Ruling, TEACHERS_LIMITS, compile_strictly};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::parallel;
use crate::base::source::Source;
use crate::judge::{Group, Groups, PartNumber, Run, Settings};
use crate::lang::program::Loaded;
use crate::lang::runtime::Limits;

const USUAL_GENERATED: usize = 30;
/// A student may take this many times the most steps that the solution took on any test.
const SLACK: u64 = 30;
const LEAST_STEPS: u64 = 30_000_000;
const MOST_STEPS: u64 = 3_000_000_000;
const SPARE_OUTPUT: usize = 256 << 10;
const MOST_PACERS: usize = 3;
const LEAST_EXAMPLE_STEPS: u64 = 10_000_000;
const MOST_GENERATED_BYTES: usize = 256 << 20;

messages! {
    fails_on(file, test, cause) => "`{file}` fails on the test `{test}`: {cause}", "`{file}` завершается ошибкой на тесте `{test}`: {cause}";
    prints_nothing(file, test) => "`{file}` prints nothing for the test `{test}`", "`{file}` ничего не выводит для теста `{test}`";
    prints_too_much(file, mib) => "`{file}` prints more than {mib} MiB in all", "`{file}` выводит в сумме больше {mib} МиБ";
    no_answer(file) => "the test `{file}` has no answer", "у теста `{file}` нет ответа";
    where_answers_come_from() => "put a file of the same name ending in `.ans` beside it, or a program such as `solution.py` in the task's folder",
        "положите рядом файл с тем же именем и расширением `.ans` или программу `solution.py` в папку задачи";
    rejects_the_answer(file, test, cause) => "`{file}` does not accept the task's own answer to the test `{test}`: {cause}",
        "`{file}` не принимает собственный ответ задачи на тест `{test}`: {cause}";
    disagrees(file, test) => "`{file}` does not give the answer that is stored for the test `{test}`; the stored one is used",
        "`{file}` даёт на тесте `{test}` не тот ответ, что записан в файле; используется записанный";
    not_used(cause) => "the solution is not used, since every test has its answer and {cause}",
        "решение не используется, потому что у всех тестов есть ответы, а {cause}";
    unreadable(file, cause) => "`{file}` cannot be read: {cause}", "`{file}` не удалось прочитать: {cause}";
}

pub struct Test {
    pub name: String,
    pub input: Arc<str>,
    pub answer: Arc<str>,
    pub comparison: Comparison,
    pub is_sample: bool,
    pub is_generated: bool,
    pub is_secret: bool,
    pub is_large: bool,
    /// The checker reads the answer to its end, so an output that goes on past that is wrong.
    pub is_read_whole: bool,
}

pub struct Part {
    pub number: PartNumber,
    /// The smallest first.
    pub tests: Vec<Test>,
    pub groups: Groups,
    pub limits: Limits,
    pub checker: Option<Arc<Loaded>>,
    pub has_other_answers: bool,
}

impl Part {
    pub fn new(
        number: PartNumber,
        draft: &draft::Part,
        settings: &Settings,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let mut tests = draft.tests.clone();
        let stored = tests.len();
        if let Some(generator) = &draft.generator {
            generate(generator, &draft.rules, settings.seed, &mut tests)?;
        }
        let checker = draft.checker.as_ref().map(compile_strictly).transpose()?.map(Arc::new);
        let has_every_answer = tests.iter().all(|test| test.answer.is_some());
        let solved = match draft.solution.as_ref().map(|solution| solve(solution, &tests)).transpose() {
            Err(error) if has_every_answer => {
                warnings.push(Diagnostic::warning(not_used(error.message.clone())));
                None
            }
            solved => solved?,
        };

        let mut ready = Vec::new();
        let longest = tests.iter().map(|test| test.input.len()).max().unwrap_or(0);
        for (at, test) in tests.iter().enumerate() {
            let worked_out = || solved.as_ref().map(|runs| Arc::from(runs[at].output.as_str()));
            let answer = test.answer.clone().or_else(worked_out);
            ready.push(Test {
                name: test.name.clone(),
                input: Arc::clone(&test.input),
                answer: answer
                    .ok_or_else(|| Diagnostic::error(no_answer(&test.file)).with_hint(where_answers_come_from()))?,
                comparison: test.comparison,
                is_sample: test.is_sample,
                is_generated: at >= stored,
                is_secret: at < stored && !test.is_sample && !draft.rules.shows_secret_tests,
                is_large: test.input.len() >= (longest / 2).max(1000),
                is_read_whole: false,
            });
        }
        if let Some(checker) = &checker {
            try_checker(checker, &mut ready)?;
        } else if let Some((solution, runs)) = draft.solution.as_ref().zip(solved.as_ref()) {
            warnings.extend(
                first_wrong(&ready, runs).map(|test| Diagnostic::warning(disagrees(&solution.name, &test.name))),
            );
        }

        let sets_steps = settings.limits.steps.or(draft.rules.limits.steps).is_some();
        let pace = solved.map(|runs| most_steps(&runs));
        let pace = pace.or_else(|| (!sets_steps).then(|| pace_of_examples(draft, &tests, &ready))?);
        let limits = settings.limits.or(draft.rules.limits.or(usual_limits(pace, &ready)));
        ready.sort_by_key(|test| test.input.len());
        let groups = groups(&draft.groups, &ready);
        Ok(Self { number, tests: ready, groups, limits, checker, has_other_answers: draft.rules.has_other_answers })
    }

    /// With none marked, the smallest tests that are no secret stand in.
    pub fn samples(&self) -> Vec<&Test> {
        let samples = Vec::from_iter(self.tests.iter().filter(|test| test.is_sample));
        if samples.is_empty() { self.tests.iter().filter(|test| !test.is_secret).take(3).collect() } else { samples }
    }
}

/// The generator reads the test's number, from 1. Tests that repeat an input are left out.
fn generate(
    source: &Arc<Source>,
    rules: &draft::Rules,
    seed: u64,
    tests: &mut Vec<draft::Test>,
) -> Result<(), Diagnostic> {
    let mut machine = Machine::new(&compile_strictly(source)?);
    let (mut seen, mut bytes) = (HashSet::new(), 0);
    for number in 1..=rules.generated.unwrap_or(USUAL_GENERATED) {
        let name = format!("{GENERATED}/{number}");
        machine.0.set_seed(seed.wrapping_mul(1_000_003).wrapping_add(number as u64));
        let mut input = finished(machine.run(&format!("{number}\n"), TEACHERS_LIMITS, false), source, &name)?.output;
        bytes += input.len();
        if input.trim().is_empty() {
            return Err(Diagnostic::error(prints_nothing(&source.name, name)));
        } else if bytes > MOST_GENERATED_BYTES {
            return Err(Diagnostic::error(prints_too_much(&source.name, MOST_GENERATED_BYTES >> 20)));
        }
        input.extend((!input.ends_with('\n')).then_some('\n'));
        let input = Arc::<str>::from(input);
        if seen.insert(Arc::clone(&input)) {
            let comparison = rules.comparison;
            tests.push(draft::Test { file: name.clone(), name, input, answer: None, is_sample: false, comparison });
        }
    }
    Ok(())
}

fn solve(source: &Arc<Source>, tests: &[draft::Test]) -> Result<Vec<Run>, Diagnostic> {
    let program = compile_strictly(source);
    let program = program.map_err(|error| reworded(error, |cause| unreadable(&source.name, cause)))?;
    let pieces = parallel::map(tests.chunks(tests.len().div_ceil(8).max(1)), |tests| {
        let mut machine = Machine::new(&program);
        let mut run = |test: &draft::Test| machine.run(&test.input, TEACHERS_LIMITS, test.comparison.prompts);
        tests.iter().map(|test| finished(run(test), source, &test.name)).collect::<Result<Vec<Run>, _>>()
    });
    let runs: Vec<Run> = pieces.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
    match tests.iter().find(|test| test.answer.is_none()) {
        Some(test) if runs.iter().all(Run::is_silent) => {
            Err(Diagnostic::error(prints_nothing(&source.name, &test.name)))
        }
        _ => Ok(runs),
    }
}

fn finished(mut run: Run, source: &Source, test: &str) -> Result<Run, Diagnostic> {
    match run.fault.take() {
        Some(fault) => Err(reworded(fault.diagnostic, |cause| fails_on(&source.name, test, cause))),
        None => Ok(run),
    }
}

fn reworded(mut error: Diagnostic, word: impl FnOnce(Text) -> Text) -> Diagnostic {
    error.message = word(error.message.clone());
    error
}

fn first_wrong<'a>(tests: &'a [Test], runs: &[Run]) -> Option<&'a Test> {
    let is_wrong = |(test, run): &(&Test, &Run)| test.comparison.mismatch(&test.answer, &run.output).is_some();
    tests.iter().zip(runs).find(is_wrong).map(|(test, _)| test)
}

/// A checker that fails the task's own answers would fail every student.
fn try_checker(program: &Loaded, tests: &mut [Test]) -> Result<(), Diagnostic> {
    let (mut checker, file) = (Checker::new(program), &program.parsed.source.name);
    for test in tests {
        match checker.check(&test.input, &test.answer, &test.answer) {
            Ok(Ruling::Right { has_more }) => test.is_read_whole = !has_more,
            Ok(Ruling::Wrong(why)) => return Err(Diagnostic::error(rejects_the_answer(file, &test.name, why))),
            Err(error) => return Err(reworded(error, |cause| fails_on(file, &test.name, cause))),
        }
    }
    Ok(())
}

fn most_steps(runs: &[Run]) -> u64 {
    runs.iter().map(|run| run.steps).max().unwrap_or(0)
}

/// The steps of the first accepted sample submission that we run rightly.
fn pace_of_examples(draft: &draft::Part, tests: &[draft::Test], ready: &[Test]) -> Option<u64> {
    let mut solved = draft.pacers.iter().take(MOST_PACERS).filter_map(|pacer| solve(pacer, tests).ok());
    let right = solved.find(|runs| draft.checker.is_some() || first_wrong(ready, runs).is_none())?;
    // Other accepted submissions may be far slower than this one.
    Some(most_steps(&right).max(LEAST_EXAMPLE_STEPS))
}

fn usual_limits(pace: Option<u64>, tests: &[Test]) -> Limits {
    let usual = Limits::default();
    let longest = tests.iter().map(|test| test.answer.len()).max().unwrap_or(0);
    let steps = pace.map_or(usual.steps, |steps| (SLACK * steps).clamp(LEAST_STEPS, MOST_STEPS));
    Limits { steps, output: SPARE_OUTPUT + 4 * longest, ..usual }
}

fn groups(stated: &[draft::Group], tests: &[Test]) -> Groups {
    if stated.is_empty() {
        return Groups((0..tests.len()).map(|at| Group { cases: vec![at], weight: 1.0 }).collect());
    }
    let within = |folder: &str| Vec::from_iter((0..tests.len()).filter(|&at| is_within(&tests[at].name, folder)));
    let mut groups = Vec::new();
    for group in stated {
        let (own, needed) = (within(&group.tests), Vec::from_iter(group.needs.iter().flat_map(|name| within(name))));
        let pieces = own.chunks(if group.is_whole { own.len().max(1) } else { 1 });
        let weight = group.points / pieces.len() as f64;
        groups.extend(pieces.map(|piece| Group { cases: [piece, &needed].concat(), weight }));
    }
    Groups(groups)
}
