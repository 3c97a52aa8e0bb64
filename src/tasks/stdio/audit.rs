//! Checks a task against itself: its solution, its sample submissions, and what a constant would earn.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::StdioTask;
use super::draft::Example;
use super::machine;
use super::prepare::Part;
use super::trial::{Outcome, Session, Trial, Validator};
use crate::base::diagnostic::{Text, shorten};
use crate::base::parallel;
use crate::base::source::Source;
use crate::judge::{Settings, Trial as _, Verdict};

/// How many of the commonest answers are tried as constants.
const CONSTANTS: usize = 5;

messages! {
    summary(part, title, tests, samples, steps) => "Part {part}, {title}. Tests: {tests}, of which samples: {samples}. Steps allowed: {steps}.",
        "Часть {part}, {title}. Тестов: {tests}, из них открытых: {samples}. Разрешено шагов: {steps}.";
    as_stated(name, verdict) => "`{name}`: {verdict}, as stated", "`{name}`: {verdict}, как и заявлено";
    not_as_stated(name, found) => "`{name}` does not get its stated verdict: {found}", "`{name}` не получает заявленного вердикта: {found}";
    on_test(verdict, test, cause) => "{verdict} on the test `{test}` ({cause})", "{verdict} на тесте `{test}` ({cause})";
    unread(line, cause) => "it cannot be read (line {line}: {cause})", "программу не удалось прочитать (строка {line}: {cause})";
    other_language(name) => "`{name}` is not one file in a language that sharik runs", "`{name}` — не один файл на языке, который выполняет sharik";
    no_verdict(name) => "`{name}` is in a folder that names no verdict", "`{name}` лежит в папке, имя которой не называет вердикта";
    constant(answer, percent) => "a program that always prints `{answer}` would earn {percent}%; add tests with other answers",
        "программа, которая всегда выводит `{answer}`, наберёт {percent}%; добавьте тесты с другими ответами";
}

pub enum Finding {
    Fact(Text),
    AsStated(Text),
    Skipped(Text),
    Warning(Text),
    NotAsStated(Text),
}

impl StdioTask {
    pub fn audit(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for part in &self.parts {
            let draft = &self.draft.parts[part.number.index()];
            let samples = part.tests.iter().filter(|test| test.is_sample).count();
            let summary = summary(part.number, draft.title.clone(), part.tests.len(), samples, part.limits.steps);
            findings.push(Finding::Fact(summary));
            findings
                .extend(draft.solution.as_ref().map(|source| self.try_example(part, &source.name, "accepted", source)));
            findings.extend(parallel::map(&draft.examples, |Example { stated, name, source }| {
                let name = format!("{stated}/{name}");
                let skipped = || Finding::Skipped(other_language(&name));
                source.as_ref().map_or_else(skipped, |source| self.try_example(part, &name, stated, source))
            }));
            findings.extend(self.best_constant(part).map(Finding::Warning));
        }
        findings
    }

    fn try_example(&self, part: &Part, name: &str, stated: &str, source: &Arc<Source>) -> Finding {
        if meets(stated, &[], 0.0).is_none() {
            return Finding::Skipped(no_verdict(name));
        }
        let program = match machine::compile(source, &self.settings.parse) {
            Ok(program) => program,
            Err((_, error)) => {
                let line = error.place().map_or(1, |(line, _)| line);
                return Finding::NotAsStated(not_as_stated(name, unread(line, error.message.clone())));
            }
        };
        let trials = Session::new(part, &program).run_all(&part.tests, 1.0);
        let verdicts = Vec::from_iter(trials.iter().map(Trial::verdict));
        let score = part.groups.score(&Vec::from_iter(trials.iter().map(Trial::passed)));
        let is_unjudged = |trial: &&Trial| matches!(trial.outcome, Outcome::Unjudged(_));
        let failed = trials.iter().find(is_unjudged).or(trials.iter().find(|trial| !trial.passed()));
        let found = failed.map_or(Verdict::Accepted.describe(), |trial| {
            let cause = match &trial.outcome {
                Outcome::Wrong(why) => why.clone(),
                Outcome::Failed(error) | Outcome::Unjudged(error) => error.message.clone(),
                Outcome::Right => Text::default(),
            };
            on_test(trial.verdict().describe(), &trial.test.name, cause)
        });
        // A program that fails on something that we lack has shown nothing.
        let is_ours = verdicts.contains(&Verdict::Unsupported) || failed.is_some_and(|trial| is_unjudged(&trial));
        if meets(stated, &verdicts, score) == Some(true) && !is_ours {
            Finding::AsStated(as_stated(name, found))
        } else {
            Finding::NotAsStated(not_as_stated(name, found))
        }
    }

    fn best_constant(&self, part: &Part) -> Option<Text> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        part.tests.iter().for_each(|test| *counts.entry(test.answer.trim()).or_default() += 1);
        let mut answers = Vec::from_iter(counts);
        answers.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let mut validator = Validator::new(part);
        let scored = answers.into_iter().take(CONSTANTS).map(|(answer, _)| {
            let output = format!("{answer}\n");
            let passed = part.tests.iter().map(|test| matches!(validator.validate(test, &output), Outcome::Right));
            (answer, part.groups.score(&Vec::from_iter(passed)))
        });
        let (answer, score) = scored.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        let gate = if self.settings.gate > 0.0 { self.settings.gate } else { Settings::DEFAULT_GATE };
        (score >= gate).then(|| constant(shorten(answer, 40), (100.0 * score).floor()))
    }
}

/// `None` if the folder's name states nothing.
fn meets(stated: &str, verdicts: &[Verdict], score: f64) -> Option<bool> {
    let has = |wanted: &[Verdict]| verdicts.iter().any(|verdict| wanted.contains(verdict));
    let is_accepted = verdicts.iter().all(|&verdict| verdict == Verdict::Accepted);
    let is_wrong = has(&[Verdict::WrongAnswer, Verdict::NoAnswer]);
    Some(match stated {
        "accepted" => is_accepted,
        "wrong_answer" => is_wrong || has(&[Verdict::OutputLimit]),
        "time_limit_exceeded" => has(&[Verdict::StepLimit]),
        "run_time_error" => has(&[Verdict::RuntimeError, Verdict::MemoryLimit]),
        "partially_accepted" => 0.0 < score && score < 1.0,
        "rejected" => !is_accepted,
        "brute_force" => !is_accepted && !is_wrong,
        _ => return None,
    })
}
