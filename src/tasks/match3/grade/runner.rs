//! Runs a compiled program on one field after another.

use std::sync::Arc;

use super::layout::InputLayout;
use super::settings::limits_for;
use crate::base::diagnostic::{Diagnostic, Kind};
use crate::base::source::Source;
use crate::judge::{Limits, Verdict};
use crate::lang::compile::{self, Compiled, Entry, Options};
use crate::lang::runtime::{self, Fault, FaultKind, Value};
use crate::lang::syntax::{self, Dialect, ParseOptions, Parsed};
use crate::lang::vm::{Ending, Vm};
use crate::tasks::match3::{Case, Input};
use crate::worlds::field::{self, Event, FieldWorld};
use crate::worlds::field::{Field, Part, Reading};

/// Room for a field of the suite, which parts 2 and 3 may hand to `stop`.
const GIVEN_BYTES: usize = 2000;

/// A program for the lab, ready to run.
pub struct Submission {
    pub parsed: Parsed,
    /// Its warnings are those of the parser too.
    pub compiled: Compiled,
}

impl Submission {
    /// An error comes with the dialect that it is worded for.
    pub fn compile(source: &Arc<Source>, options: &ParseOptions) -> Result<Self, (Dialect, Diagnostic)> {
        let parsed = syntax::parse_or_blame(source, options)?;
        let options = Options { world: Some(&field::LIBRARY), entry: Entry::Lab, ..Options::default() };
        let mut compiled = compile::compile(&parsed, &options).map_err(|error| (parsed.dialect, error))?;
        compiled.warnings.splice(..0, parsed.warnings.iter().cloned());
        Ok(Self { parsed, compiled })
    }

    /// The traps of the program's language are worth a word only once it has gone wrong.
    pub fn traps(&self) -> Vec<Diagnostic> {
        syntax::traps::find(&self.parsed)
    }
}

/// All that one run left behind.
#[derive(Clone)]
pub struct Run {
    pub fault: Option<Fault>,
    /// The fault is a reach outside the field.
    pub left_the_field: bool,
    pub field: Field,
    pub touched_field: bool,
    /// The values of `stop`, or the entry function's result, as text.
    pub given: Option<String>,
    pub stopped: bool,
    pub output: String,
    pub read_input: bool,
    pub steps: u64,
}

impl Run {
    pub fn failure(&self) -> Option<Verdict> {
        Some(match self.fault.as_ref()?.kind {
            FaultKind::Error(_) | FaultKind::DepthLimit | FaultKind::Cancelled => Verdict::RuntimeError,
            FaultKind::Unsupported => Verdict::Unsupported,
            FaultKind::StepLimit => Verdict::StepLimit,
            FaultKind::MemoryLimit => Verdict::MemoryLimit,
            FaultKind::OutputLimit => Verdict::OutputLimit,
        })
    }
}

pub struct Runner {
    pub vm: Vm,
    part: Option<Part>,
    reading: Reading,
    chosen_limits: Limits,
}

impl Runner {
    /// With no `part`, every command is unlocked.
    pub fn new(submission: &Submission, part: Option<Part>, reading: Reading, limits: Limits) -> Self {
        let world = Box::new(FieldWorld::new(Field::empty(1, 1), part, reading));
        let vm = Vm::new(Arc::clone(&submission.compiled.program), runtime::Limits::default(), world);
        Self { vm, part, reading, chosen_limits: limits }
    }

    pub fn limits(&self, case: &Case) -> runtime::Limits {
        limits_for(self.chosen_limits, self.part, &case.field)
    }

    pub fn has_default_steps(&self) -> bool {
        self.chosen_limits.steps.is_none()
    }

    /// Makes the machine ready for `vm.run()`, with nothing left of earlier runs.
    pub fn prepare(&mut self, field: &Field, input: Input, layout: InputLayout, limits: runtime::Limits) {
        self.vm.limits = limits;
        self.vm.reset();
        *self.vm.world() = FieldWorld::new(field.clone(), self.part, self.reading);
        let (text, given) = layout.present(input);
        (self.vm.input, self.vm.given) = (runtime::Input::new(text), given);
    }

    pub fn run(&mut self, case: &Case, layout: InputLayout, limits: runtime::Limits) -> Run {
        self.prepare(&case.field, case.input, layout, limits);
        let ending = self.vm.run();
        self.collect(ending)
    }

    /// What a run does to the field in its first `steps`.
    pub fn log(&mut self, case: &Case, layout: InputLayout, steps: u64) -> Vec<Event> {
        let limits = self.limits(case);
        self.prepare(&case.field, case.input, layout, runtime::Limits { steps: steps.min(limits.steps), ..limits });
        self.vm.world::<FieldWorld>().log = Some(Vec::new());
        self.vm.run();
        self.vm.world::<FieldWorld>().log.take().unwrap_or_default()
    }

    /// Gathers what the run that has just ended left in the machine.
    pub fn collect(&mut self, ending: Ending) -> Run {
        let stopped = matches!(ending, Ending::Stopped(_));
        let (values, fault) = match ending {
            Ending::Stopped(values) => (values, None),
            Ending::Finished(value) if !value.is_nil() => (vec![value], None),
            Ending::Finished(_) | Ending::Paused => (Vec::new(), None),
            Ending::Failed(fault) => (Vec::new(), Some(fault)),
        };
        let given =
            (!values.is_empty()).then(|| Vec::from_iter(values.iter().map(|&value| self.text(value))).join(" "));
        let (output, read_input, steps) =
            (std::mem::take(&mut self.vm.output.text), self.vm.input.was_read, self.vm.steps());
        let world = self.vm.world::<FieldWorld>();
        let left_the_field = fault.as_ref().is_some_and(|fault| fault.diagnostic.kind == Kind::OutsideWorld);
        let (field, touched_field) = (world.field.clone(), world.touched);
        Run { fault, left_the_field, field, touched_field, given, stopped, output, read_input, steps }
    }

    fn text(&self, value: Value) -> String {
        match (value, self.vm.as_string(value)) {
            // C++ would print these as numbers, and a number beside others is no yes or no.
            (Value::True | Value::False, _) => (value == Value::True).to_string(),
            (_, Some(text)) => text[..text.floor_char_boundary(GIVEN_BYTES)].to_owned(),
            _ => self.vm.preview(value, GIVEN_BYTES),
        }
    }
}
