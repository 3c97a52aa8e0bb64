//! One run of one program, as a command asks for it: loading, running and judging.

use std::sync::Arc;

use super::input::InputLayout;
use super::layout::Layout;
use super::runner::{self, Run, Runner};
use super::session::Trial;
use super::settings::limits_for;
use super::suite::Test;
use super::{Grader, LabSettings, numbered};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::dice::Dice;
use crate::base::source::Source;
use crate::judge::{self, Attempt, Trial as _, Verdict, languages, loosely};
use crate::lang::program::Loaded;
use crate::lang::runtime;
use crate::lang::syntax::ParseOptions;
use crate::lang::vm::Vm;
use crate::tasks::match3::{Answer, Case, Input, suite};
use crate::worlds::field::{Field, Part};

/// Enough steps to see whether a program can read its input, and keeps the rules of its language.
const TRIAL_STEPS: u64 = 2_000_000;

/// The field and the input of a run.
#[derive(Clone)]
pub struct Scene {
    /// With no part, every command is unlocked and nothing is judged.
    pub part: Option<Part>,
    pub field: Field,
    pub input: Input,
    /// With no part, the input as it was typed.
    typed: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Scene {
    pub fn of(case: Case) -> Self {
        let warnings = Vec::from_iter(case.warning());
        Self { part: Some(case.part), field: case.field, input: case.input, typed: None, warnings }
    }

    /// What is not given comes from the seed.
    pub fn new(part: Option<Part>, field: Option<Field>, input: Option<&str>, seed: u64) -> Result<Self, Diagnostic> {
        let Some(part) = part else {
            let field = field.unwrap_or_else(|| suite::sample(Part::Four, seed).field);
            let understood =
                input.and_then(|text| Input::parse(Part::One, text).or_else(|_| Input::parse(Part::Two, text)).ok());
            let typed = input.map(|text| format!("{text}\n"));
            return Ok(Self { part, field, input: understood.unwrap_or(Input::None), typed, warnings: Vec::new() });
        };
        let case = match (field, input) {
            (None, None) => suite::sample(part, seed),
            (Some(field), None) => match suite::with_input(part, field.clone(), &mut Dice::new(seed, 0)) {
                Some(case) => case,
                None => Case::new(part, field, None)?,
            },
            (field, input) => Case::new(part, field.unwrap_or_else(|| suite::sample(part, seed).field), input)?,
        };
        Ok(Self::of(case))
    }
}

/// Reads a program for the lab.
pub fn load(source: &Arc<Source>, reading: &ParseOptions) -> Result<Loaded, Diagnostic> {
    runner::compile(source, reading).map_err(|(_, error)| error)
}

/// How a run did against the rules.
pub struct Judgement {
    pub verdict: Verdict,
    pub expected: Answer,
    /// The answer, or the fault, or why the answer is not clear.
    pub actual: Result<Answer, Diagnostic>,
    /// For a right answer that is not right under the first reading, the reading, each point as `NAME=VALUE`.
    pub reading: Vec<String>,
    pub input_layout: Option<Text>,
    pub answer_layout: Option<Text>,
}

pub struct Launch {
    pub submission: Loaded,
    pub scene: Scene,
    settings: LabSettings,
    runner: Runner,
    layout: Layout,
    /// Whether the input goes in as it was typed.
    is_verbatim: bool,
}

impl Launch {
    /// Fails on a program that cannot be compiled.
    pub fn new(source: &Arc<Source>, scene: Scene, settings: LabSettings) -> Result<Self, Diagnostic> {
        Self::loaded(load(source, &settings.common.parse)?, scene, settings)
    }

    /// The same for a program that [`load`] has read with these settings.
    pub fn loaded(mut submission: Loaded, scene: Scene, settings: LabSettings) -> Result<Self, Diagnostic> {
        let (source, parse) = (&Arc::clone(&submission.parsed.source), &settings.common.parse);
        if let Some(part) = scene.part.filter(|_| judge::has_open_questions(&submission, parse)) {
            let attempt = Attempt { part: numbered(part), source: Arc::clone(source), parse: parse.clone() };
            submission = judge::read_as_graded(&Grader::seeded(settings.clone(), &[part])?, attempt)?;
        }
        let mut launch = Self::of(submission, scene, settings);
        let may_reread = launch.submission.compiled.uses_world && !launch.settings.common.parse.is_strict;
        Ok(if may_reread && launch.breach().is_some() { launch.loosened(source).translated(source) } else { launch })
    }

    /// The program under the rules of pseudo-code, if that gets it past a rule of its own language.
    fn loosened(mut self, source: &Arc<Source>) -> Self {
        let looser = loosely::looser(&self.submission, &self.settings.common.parse);
        let Some((mut program, breach)) = self.reread(source, looser) else { return self };
        loosely::admit(&mut program, &breach);
        let mut loose = Self::of(program, self.scene.clone(), self.settings.clone());
        if loose.breach().is_none_or(|other| other.span != breach.span) { loose } else { self }
    }

    /// The program of a part in another language, if it breaks no rule there.
    fn translated(mut self, source: &Arc<Source>) -> Self {
        let next = languages::next(&self.submission, &self.settings.common.parse).filter(|_| self.scene.part.is_some());
        let Some((mut program, breach)) = self.reread(source, next) else { return self };
        languages::admit(&mut program, self.submission.parsed.dialect, &breach);
        let mut other = Self::of(program, self.scene.clone(), self.settings.clone());
        if other.rehearse().fault.is_none() { other } else { self }
    }

    /// The program under other options, with the rule that it breaks under these.
    fn reread(&mut self, source: &Arc<Source>, options: Option<ParseOptions>) -> Option<(Loaded, Diagnostic)> {
        let (options, breach) = (options?, self.breach()?);
        Some((runner::compile(source, &options).ok()?, breach))
    }

    fn of(submission: Loaded, scene: Scene, settings: LabSettings) -> Self {
        let mut runner = Runner::new(&submission, scene.part, settings.readings.first(), settings.common.limits);
        let layout = scene.part.map(|part| Layout::settle(&mut runner, part, &submission));
        let (is_verbatim, layout) = (scene.typed.is_some(), layout.unwrap_or_default());
        let mut launch = Self { submission, scene, settings, runner, layout, is_verbatim };
        if is_verbatim && launch.scene.input != Input::None && !launch.takes_its_input() {
            launch.find_input_layout();
        }
        launch
    }

    /// The rule of its language that the program breaks early in this scene, if any.
    fn breach(&mut self) -> Option<Diagnostic> {
        self.rehearse().fault.take().filter(loosely::breaks_a_rule).map(|fault| fault.diagnostic)
    }

    fn rehearse(&mut self) -> Run {
        let vm = self.prepare();
        vm.limits.steps = vm.limits.steps.min(TRIAL_STEPS);
        let ending = vm.run();
        self.runner.collect(ending)
    }

    /// With no right answers to go by, the layout is the first that the program reads with no error.
    fn find_input_layout(&mut self) {
        self.is_verbatim = false;
        for layout in InputLayout::forms(matches!(self.scene.input, Input::Move(_))) {
            self.layout.input = layout;
            if self.takes_its_input() {
                return;
            }
        }
        (self.is_verbatim, self.layout) = (true, Layout::default());
    }

    fn takes_its_input(&mut self) -> bool {
        let run = self.rehearse();
        !run.read_input || run.failure() != Some(Verdict::RuntimeError)
    }

    /// The machine, ready to `run` from the start. It can be prepared and run any number of times.
    pub fn prepare(&mut self) -> &mut Vm {
        let Scene { part, field, input, typed, .. } = &self.scene;
        self.runner.prepare(field, *input, self.layout.input, limits_for(self.settings.common.limits, *part, field));
        if let Some(typed) = typed.as_ref().filter(|_| self.is_verbatim) {
            self.runner.vm.input = runtime::Input::new(typed.clone());
        }
        if part.is_none() {
            self.runner.vm.set_seed(self.settings.common.seed);
        }
        &mut self.runner.vm
    }

    /// The machine as it stands.
    pub fn machine(&mut self) -> &mut Vm {
        &mut self.runner.vm
    }

    /// Whether nothing was given for the program to read.
    pub fn lacks_input(&self) -> bool {
        self.scene.part.is_none() && self.scene.typed.is_none()
    }

    /// Runs the prepared machine to its end.
    pub fn run(&mut self) -> Run {
        let ending = self.runner.vm.run();
        let mut run = self.runner.collect(ending);
        if let Some(part) = self.scene.part {
            self.layout.excuse(part, &mut run);
        }
        run
    }

    /// `None` with no part. It fails on a field too large to solve.
    pub fn judge(&self, run: &Run) -> Result<Option<Judgement>, Diagnostic> {
        let Some(part) = self.scene.part else { return Ok(None) };
        let pins = self.settings.readings;
        let test = Test::new(Case { part, field: self.scene.field.clone(), input: self.scene.input }, pins)?;
        let trial = Trial::new(&test, run.clone(), &self.layout, pins);
        let answer = trial.answer.as_ref().ok();
        let reading =
            answer.and_then(|answer| test.reading_of(answer, pins)).filter(|&reading| reading != pins.first());
        let takes_input = part.takes_input() && (run.read_input || self.submission.compiled.uses_given);
        Ok(Some(Judgement {
            verdict: trial.verdict(),
            expected: test.expected(pins),
            reading: reading.map(|reading| reading.names(part)).unwrap_or_default(),
            input_layout: takes_input.then(|| self.layout.input.describe(part, run.read_input)),
            answer_layout: answer.map(|answer| self.layout.describe(run, answer)),
            actual: trial.answer,
        }))
    }
}
