//! Runs a compiled program on one field after another.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::input::InputLayout;
use super::settings::limits_for;
use crate::base::diagnostic::Kind;
use crate::base::source::Source;
use crate::judge::{self, Limits};
use crate::lang::compile::{Entry, Options};
use crate::lang::program::{Loaded, Refusal};
use crate::lang::runtime;
use crate::lang::syntax::ParseOptions;
use crate::lang::vm::{Ending, Vm};
use crate::tasks::match3::{Case, Input};
use crate::worlds::field::{self, Event, Field, FieldWorld, Part, Reading};

pub fn compile(source: &Arc<Source>, parse: &ParseOptions) -> Result<Loaded, Refusal> {
    Loaded::new(source, parse, &Options { world: Some(&field::LIBRARY), entry: Entry::Task, ..Options::default() })
}

/// A run, with the field that it left.
#[derive(Clone)]
pub struct Run {
    common: judge::Run,
    pub field: Field,
    pub touched_field: bool,
}

impl Run {
    /// Whether its fault is a reach outside the field.
    pub fn left_the_field(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.diagnostic.kind == Kind::OutsideWorld)
    }

    /// Whether its fault is against the lab's rules, and so no sign that we misread the program.
    pub fn broke_a_rule(&self) -> bool {
        self.left_the_field() || self.fault.as_ref().is_some_and(|fault| fault.diagnostic.kind == Kind::Forbidden)
    }
}

impl Deref for Run {
    type Target = judge::Run;

    fn deref(&self) -> &judge::Run {
        &self.common
    }
}

impl DerefMut for Run {
    fn deref_mut(&mut self) -> &mut judge::Run {
        &mut self.common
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
    pub fn new(program: &Loaded, part: Option<Part>, reading: Reading, limits: Limits) -> Self {
        let world = Box::new(FieldWorld::new(Field::empty(1, 1), part, reading));
        let mut vm = program.machine(runtime::Limits::default(), world);
        vm.output.is_plain = part.is_some();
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
        self.vm.input.is_snug = layout.is_snug;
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
        let common = judge::Run::collect(&mut self.vm, ending);
        let world = self.vm.world::<FieldWorld>();
        Run { common, field: world.field.clone(), touched_field: world.touched }
    }
}
