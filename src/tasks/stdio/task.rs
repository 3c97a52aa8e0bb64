//! A teacher's task, ready to judge.

use std::sync::Arc;

use super::difference::excerpt;
use super::draft::Draft;
use super::exhibit;
use super::machine::{self, Machine};
use super::prepare::{Part, Test};
use super::trial::{Outcome, Session, Trial};
use crate::base::diagnostic::{Diagnostic, Lang, Severity, Text, did_you_mean, safe_text};
use crate::judge::{
    self, Attempt, Brief, Doubt, DoubtKind, Exhibit, Fit, PartNumber, PartResult, Settings, Task, Trial as _, Verdict,
    shell_word,
};
use crate::lang::program::{Loaded, Refusal};
use crate::lang::vm::Vm;
use crate::tasks::replay::{Cap, Recorder, Scenery};

const TRIAL_TESTS: usize = 12;
/// Readings of a text are compared with this share of the steps, since a wrong one often hangs.
const TRIAL_SHARE: f64 = 0.125;

messages! {
    no_such_test(name) => "the task has no test `{name}`", "в задаче нет теста `{name}`";
    checker_failed(file, test) =>
        "the task's checker `{file}` failed on this program's output for the test `{test}`, which is no fault of the student's; `sharik run` with `--test` shows its error",
        "проверяющая программа `{file}` дала сбой на выводе для теста `{test}`, и ученик в этом не виноват; её ошибку покажет `sharik run` с флагом `--test`";
    may_be_right() => "the output is not the stored answer, but the task has other right answers too",
        "вывод не совпал с записанным ответом, но у задачи есть и другие верные ответы";
    right_but(cause) => "the answers seem to be right, but for one thing: {cause}", "ответы, похоже, верны, но есть помеха: {cause}";
    test_named(name) => "test {name}", "тест {name}";
    expected() => "Expected:", "Должно быть:";
}

pub struct StdioTask {
    pub(super) draft: Arc<Draft>,
    pub(super) settings: Settings,
    pub(super) parts: Vec<Part>,
    briefs: Vec<Brief>,
    warnings: Vec<Diagnostic>,
}

impl StdioTask {
    /// Runs the task's own programs, for all its parts or for one. An error names the file at fault.
    pub fn new(draft: Arc<Draft>, settings: Settings, only: Option<PartNumber>) -> Result<Self, Diagnostic> {
        let (mut parts, mut briefs, mut warnings) = (Vec::new(), Vec::new(), draft.warnings.clone());
        for (number, stated) in PartNumber::up_to(draft.parts.len()).zip(&draft.parts) {
            if only.is_none_or(|only| only == number) {
                let part = Part::new(number, stated, &settings, &mut warnings)?;
                briefs.push(Brief { part: number, title: stated.title.clone(), cases: part.tests.len() });
                parts.push(part);
            }
        }
        Ok(Self { draft, settings, parts, briefs, warnings })
    }

    /// Keeps only the test of this name, and lets it be seen.
    pub fn narrow_to(&mut self, name: &str) -> Result<(), Diagnostic> {
        for (part, brief) in self.parts.iter_mut().zip(&mut self.briefs) {
            let Some(at) = part.tests.iter().position(|test| test.name == name) else {
                let hint = did_you_mean(name, part.tests.iter().map(|test| test.name.as_str()));
                return Err(Diagnostic::error(no_such_test(name)).with_hint(hint));
            };
            part.tests = vec![Test { is_secret: false, ..part.tests.swap_remove(at) }];
            (part.groups.0, brief.cases) = (vec![judge::Group { cases: vec![0], weight: 1.0 }], 1);
        }
        Ok(())
    }

    /// The input and the answer of each test of a part that the statement may show.
    pub fn samples(&self, part: PartNumber) -> Vec<(Arc<str>, Arc<str>)> {
        self.part(part).samples().into_iter().map(|test| (Arc::clone(&test.input), Arc::clone(&test.answer))).collect()
    }

    /// A machine with a part's limits, for a run on any input.
    pub fn machine(&self, part: PartNumber, program: &Loaded) -> Vm {
        let mut vm = Machine::new(program).0;
        vm.limits = self.part(part).limits;
        vm
    }

    /// A replay of the test that an exhibit shows, or else of the first.
    pub fn record(
        &self,
        attempt: &Attempt,
        exhibit: Option<&Exhibit>,
        title: &str,
        lang: Lang,
        cap: Cap,
    ) -> Result<String, Diagnostic> {
        let (part, program) = (self.part(attempt.part), self.compile(attempt).map_err(|(_, error)| error)?);
        let name = exhibit.and_then(|exhibit| exhibit.case.downcast_ref::<String>());
        let test = part.tests.iter().find(|test| Some(&test.name) == name).unwrap_or(&part.tests[0]);
        let mut session = Session::new(part, &program);
        let recorder = Recorder::start(&mut session.machine.0, &program.parsed.source, None, cap);
        let trial = session.attempt(test, 1.0);
        let said = |text: Text| format!("{}\n", safe_text(text.get(lang)));
        let (error, verdict) = (trial.run.fault.as_ref().map(|fault| &fault.diagnostic), trial.verdict());
        let mut afterword = if let Outcome::Wrong(why) = &trial.outcome { said(why.clone()) } else { String::new() };
        if verdict != Verdict::Accepted {
            afterword += &format!("{}{}\n", said(expected()), safe_text(&excerpt(&test.answer, 0)));
        }
        let scenery = Scenery {
            title,
            facts: vec![program.parsed.dialect.title(), test_named(&test.name)],
            verdict: Some(verdict),
            input: Some(excerpt(&test.input, 0)),
            error,
            afterword,
        };
        Ok(recorder.page(&mut session.machine.0, &trial.run.output, scenery, lang))
    }

    fn part(&self, number: PartNumber) -> &Part {
        self.parts.iter().find(|part| part.number == number).expect("a task is asked only about its own parts")
    }

    fn run_flags(&self, part: &Part, test: &Test) -> String {
        let mut flags = format!("--task {}", shell_word(&self.draft.path));
        if self.draft.parts.len() > 1 {
            flags += &format!(" --part {}", part.number);
        }
        if test.is_generated && self.settings.seed != Settings::DEFAULT_SEED {
            flags += &format!(" --seed {}", self.settings.seed);
        }
        format!("{flags} --test {}", shell_word(&test.name))
    }

    fn show(&self, session: &mut Session, trial: &Trial) -> Exhibit {
        let part = session.part;
        let test = part.tests.iter().find(|test| test.name == trial.test.name).unwrap_or(&part.tests[0]);
        // Only the end of each output was kept.
        let whole = (!trial.verdict().is_limit()).then(|| session.attempt(test, 1.0));
        let has_other_answers = part.checker.is_some() || part.has_other_answers;
        exhibit::exhibit(whole.as_ref().unwrap_or(trial), has_other_answers, self.run_flags(part, test))
    }
}

impl Task for StdioTask {
    fn title(&self) -> Text {
        self.draft.title.clone()
    }

    fn statement(&self) -> Option<&str> {
        self.draft.statement.as_deref()
    }

    fn parts(&self) -> &[Brief] {
        &self.briefs
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn commands(&self) -> &[&str] {
        &[]
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    fn compile(&self, attempt: &Attempt) -> Result<Loaded, Refusal> {
        machine::compile(&attempt.source, &attempt.parse)
    }

    fn try_out(&self, part: PartNumber, program: &Loaded) -> Fit {
        let part = self.part(part);
        let tests = &part.tests[..part.tests.len().min(TRIAL_TESTS)];
        let trials = Session::new(part, program).run_all(tests, TRIAL_SHARE);
        let score = trials.iter().filter(|trial| trial.passed()).count() as f64 / tests.len() as f64;
        Fit::of(&trials, score, |trial| trial.error().is_none().then_some(trial.digest))
    }

    fn examine(&self, part: PartNumber, program: &Loaded) -> PartResult {
        let part = self.part(part);
        let mut session = Session::new(part, program);
        let trials = session.run_all(&part.tests, 1.0);
        let mut result = PartResult::scored(part.number, part.tests.len(), &trials, &part.groups);
        let verdict = result.verdict;
        result.show(exhibit::choose(&trials, verdict).map(|trial| self.show(&mut session, trial)));

        let unjudged = trials.iter().find(|trial| matches!(trial.outcome, Outcome::Unjudged(_)));
        if let Some((trial, checker)) = unjudged.zip(part.checker.as_ref()) {
            result
                .review
                .push(DoubtKind::Unclear.because(checker_failed(&checker.parsed.source.name, &trial.test.name)));
            if let (Outcome::Unjudged(error), false) = (&trial.outcome, trial.test.is_secret) {
                let mut warning = error.clone();
                warning.severity = Severity::Warning;
                result.warnings.push(warning);
            }
            return result;
        }
        result.review.extend(Doubt::of_failure(&trials, verdict, &program.compiled.problems, |_| false));
        if part.has_other_answers && verdict == Verdict::WrongAnswer {
            result.review.push(DoubtKind::Unclear.because(may_be_right()));
        }
        if let Some((diagnosis, seems_right)) = exhibit::diagnose(&trials, verdict) {
            result.review.extend(seems_right.then(|| DoubtKind::Remark.because(right_but(diagnosis.title.clone()))));
            result.diagnosis = Some(diagnosis);
        }
        result
    }

    fn replay(&self, attempt: &Attempt, exhibit: &Exhibit, title: &str, lang: Lang) -> Result<String, Diagnostic> {
        self.record(attempt, Some(exhibit), title, lang, Cap::IN_A_REPORT)
    }
}
