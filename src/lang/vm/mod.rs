//! The register machine, and the operations on values that built-ins share with it.

mod arithmetic;
mod big;
mod bits;
mod buckets;
mod budget;
mod built_in_members;
mod call;
mod changes;
mod comparators;
mod compare;
mod conform;
mod cursor;
mod descriptors;
mod dispatch;
mod enums;
mod frames;
mod general;
mod index;
mod inspect;
mod iterate;
mod keys;
mod loose;
mod member;
mod messages;
mod misses;
mod ordered;
mod patterns;
mod place;
mod protocols;
mod reflection;
mod scalars;
mod sets;
mod shortcuts;
mod show;
mod stand_ins;
mod strings;
mod threaded;
mod unwind;
mod values;
mod wording;
mod world;

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub use self::changes::Change;
pub use self::descriptors::CLOSED;
use self::frames::{Caller, Frame, Frames};
pub use big::{digit_steps, product_steps, words};
pub use compare::collated;
pub use inspect::Tracer;
pub use protocols::DECLINED;
pub use show::{REAL_TEXT_STEPS, real_text, significant_text};
pub use wording::Mishap;
pub use world::World;

use crate::lang::bytecode::{Code, Constant, Instruction, Kinds, Register, Rules};
use crate::lang::runtime::{Cause, Fault, Heap, Input, Limits, Output, Result, Seq, Str, Value};

/// A built-in. The arguments fit its row's arity and kinds.
///
/// Nothing is collected while it runs, so it may hold new values freely.
pub type Native = fn(&mut Vm, &[Value]) -> Result<Value>;

/// Code with the built-ins that it calls. One is shared by all the machines that run it.
#[derive(Clone)]
pub struct Program {
    pub code: Code,
    pub natives: Vec<Native>,
    /// The names of the library's members for a kind of value, for "did you mean".
    pub member_names: Arc<dyn Fn(Kinds) -> Vec<&'static str> + Send + Sync>,
}

/// How a run ended. Its values last until the machine runs or resets again.
#[derive(Debug)]
pub enum Ending {
    /// With the result of the entry function, or of a REPL line; `Unset` if there is none.
    Finished(Value),
    Stopped(Vec<Value>),
    /// A built-in paused the run, and `resume` goes on with it.
    Paused,
    Failed(Fault),
}

/// A value of the case's input, for a program that uses `x`, `y` or `dir` without reading them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Given {
    Int(i64),
    Text(String),
}

/// Any `u8` register lies inside a window, so reading one needs no check.
const WINDOW: usize = 256;

pub struct Vm {
    pub heap: Heap,
    pub limits: Limits,
    pub input: Input,
    pub output: Output,
    /// In the order `x`, `y`, `dir`.
    pub given: Vec<Given>,
    /// Collects at every chance, to expose a value that nothing roots.
    pub collect_always: bool,
    /// Runs as under WebAssembly, to test that it takes the same steps.
    pub switch_only: bool,
    /// When another thread sets this, the run soon ends as `Cancelled`.
    pub cancel: Option<Arc<AtomicBool>>,
    pub tracer: Option<Box<dyn Tracer>>,
    /// Values that the host keeps alive between calls.
    pub pinned: Vec<Value>,
    world: Box<dyn World>,
    program: Arc<Program>,
    seed: u64,
    random: Option<ChaCha8Rng>,

    /// The program's, one pointer nearer for the hot loop.
    instructions: Vec<Instruction>,
    /// What each instruction has become. They change no result and no step count, so they outlast a run.
    ops: Vec<threaded::Op>,
    tallies: Vec<threaded::Tally>,
    hot: threaded::HotLoops,
    constants: Vec<Value>,
    globals: Vec<Value>,
    /// The values of steady built-ins that this run has read, by the built-in's index.
    steady: Vec<Value>,
    /// By site. They change no result and no step count, so they outlast a run.
    known_methods: Vec<shortcuts::KnownMethod>,
    known_fields: Vec<dispatch::KnownField>,
    stack: Vec<Value>,
    frames: Frames,
    /// The next instruction.
    pc: usize,
    base: usize,
    budget: budget::Budget,

    /// One-letter ASCII strings, made when first needed.
    letters: [Value; 128],
    /// This run has declared an array whose items are made when they are first used.
    has_patterns: bool,
    /// The program may meet the views of `stand_ins`.
    has_stand_ins: bool,
    /// Members that the program gave to lists and functions, by owner.
    extras: Value,
    watched: changes::Watched,
    /// The members of Python's `IntEnum` and its kin, which are their own values.
    pub plain_members: Vec<Value>,
    /// The error being handled, so that throwing it again keeps its place.
    caught: Option<(Value, Fault)>,
}

impl Vm {
    /// `world` is whatever the program's world-specific built-ins expect to find.
    pub fn new(program: Arc<Program>, limits: Limits, world: Box<dyn World>) -> Self {
        let mut vm = Self {
            heap: Heap::default(),
            limits,
            input: Input::default(),
            output: Output::default(),
            given: Vec::new(),
            collect_always: false,
            switch_only: false,
            cancel: None,
            tracer: None,
            pinned: Vec::new(),
            world,
            program: Arc::clone(&program),
            seed: 0,
            random: None,
            instructions: Vec::new(),
            ops: Vec::new(),
            tallies: Vec::new(),
            hot: Default::default(),
            constants: Vec::new(),
            globals: Vec::new(),
            steady: Vec::new(),
            known_methods: Vec::new(),
            known_fields: Vec::new(),
            stack: vec![Value::Unset; 2 * WINDOW],
            frames: Frames::default(),
            pc: 0,
            base: 0,
            budget: budget::Budget::default(),
            letters: [Value::Unset; 128],
            has_patterns: false,
            has_stand_ins: false,
            extras: Value::Unset,
            watched: Default::default(),
            plain_members: Vec::new(),
            caught: None,
        };
        vm.extend(program);
        vm.reset();
        vm
    }

    /// Switches to a later state of the same compiler's program, and keeps every variable.
    pub fn extend(&mut self, program: Arc<Program>) {
        for constant in &program.code.constants[self.constants.len()..] {
            let value = self.constant(constant);
            self.constants.push(value);
        }
        self.instructions.clone_from(&program.code.instructions);
        self.ops = threaded::blank_ops(self.instructions.len());
        (self.tallies, self.hot) = (vec![Default::default(); self.instructions.len()], Default::default());
        self.globals.resize(program.code.globals.len(), Value::Unset);
        self.steady.resize(program.natives.len(), Value::Unset);
        self.known_methods = vec![Default::default(); program.code.sites.len()];
        let names = program.code.sites.iter().map(|site| self.constants[usize::from(site.name)]);
        self.known_fields = names.map(dispatch::KnownField::new).collect();
        self.heap.blanks = program.code.classes.iter().zip(0..).map(|(class, id)| self.blank_of(class, id)).collect();
        self.has_stand_ins = stand_ins::has_stand_ins(&program.code);
        self.heap.sized_by = self.constants.iter().find_map(|&constant| match constant {
            Value::Text(name) if self.heap.text(name) == stand_ins::SIZED_BY => Some(name),
            _ => None,
        });
        self.program = program;
        self.heap.interns = !self.user_rules().has_chars;
    }

    fn constant(&mut self, constant: &Constant) -> Value {
        match *constant {
            Constant::Nil => Value::Nil,
            Constant::Undefined => Value::Undefined,
            Constant::Bool(truth) => truth.into(),
            Constant::Int(int) => int.into(),
            Constant::Real(bits) => f64::from_bits(bits).into(),
            Constant::Char(letter) => letter.into(),
            Constant::Text(ref text) => Value::Text(self.heap.make(|new: &mut Str| new.push_str(text))),
            Constant::Member { ref name, .. } => self.new_enum_member(name),
            Constant::Tuple(ref items) => {
                let items = items.iter().map(|item| self.constant(item)).collect();
                Value::Tuple(self.heap.add(Seq { items, ..Seq::default() }))
            }
            Constant::Function(function) => Value::Function(function.into()),
            Constant::Overloads(overloads) => Value::Overloads(overloads.into()),
            Constant::Class(class) => Value::Class(class.into()),
        }
    }

    /// Forgets all that earlier runs did: variables, heap, input, output and random numbers.
    /// The world is the host's to reset.
    pub fn reset(&mut self) {
        self.abandon_calls();
        self.stack.truncate(2 * WINDOW);
        self.stack.fill(Value::Unset);
        self.globals.fill(Value::Unset);
        self.letters.fill(Value::Unset);
        self.steady.fill(Value::Unset);
        self.has_patterns = false;
        self.pinned.clear();
        self.watched.clear();
        self.plain_members.clear();
        self.given.clear();
        (self.extras, self.random, self.input) = (Value::Unset, None, Input::default());
        self.output.text.clear();
        (self.output.indent, self.output.screen, self.output.checks_words) = (0, None, false);
        self.collect();
        (self.heap.cache, self.heap.searched) = Default::default();
        self.refill();
    }

    /// Runs the latest unit's top level, with fresh budgets of steps and output.
    pub fn run(&mut self) -> Ending {
        self.steady.fill(Value::Unset);
        self.run_function(Value::Function(self.program.code.main.into()), &[])
    }

    /// Calls a function for the host, with fresh budgets. Any earlier run is abandoned.
    pub fn run_function(&mut self, function: Value, arguments: &[Value]) -> Ending {
        self.abandon_calls();
        self.refill();
        let result = self.start_call(function, None, arguments);
        let result = result.and_then(|done| done.map_or_else(|| self.run_call(), Ok));
        self.ending(result)
    }

    /// Goes on after `Ending::Paused`, with fresh budgets.
    pub fn resume(&mut self) -> Ending {
        if self.frames.is_empty() {
            return Ending::Finished(Value::Unset);
        }
        self.refill();
        let result = self.run_call();
        self.ending(result)
    }

    fn ending(&mut self, result: Result<Value>) -> Ending {
        match self.flush_output().and(result).map_err(|interrupt| *interrupt.0) {
            Ok(value) => Ending::Finished(value),
            Err(Cause::Exit) => Ending::Finished(Value::Unset),
            Err(Cause::Fault(_, Some(Value::Object(error))))
                if self.code().class(self.heap[error].form.class).name == "SystemExit" =>
            {
                Ending::Finished(Value::Unset)
            }
            Err(Cause::Stop(results)) => Ending::Stopped(results),
            Err(Cause::Pause) => Ending::Paused,
            Err(Cause::Fault(fault, _)) => Ending::Failed(fault),
        }
    }

    pub fn code(&self) -> &Code {
        &self.program.code
    }

    /// The world, as the type that the host put in.
    ///
    /// A world's built-ins are compiled in only together with that world, so a mismatch is our bug.
    #[inline]
    pub fn world<W: World>(&mut self) -> &mut W {
        (&mut *self.world as &mut dyn Any).downcast_mut().expect("the program was compiled for this world")
    }

    /// The rules of the running function. In the prelude they are Python's.
    #[inline]
    pub fn rules(&self) -> &Rules {
        if self.frames.is_empty() {
            self.user_rules()
        } else {
            &self.code().function_at(self.pc.saturating_sub(1)).rules
        }
    }

    /// The rules of the user's own dialect.
    pub fn user_rules(&self) -> &Rules {
        &self.code().functions[usize::from(self.code().main)].rules
    }

    /// Restarts the random numbers. The seed outlasts `reset`.
    pub fn set_seed(&mut self, seed: u64) {
        (self.seed, self.random) = (seed, None);
    }

    /// ChaCha8, whose output is the same on every machine and in every version.
    pub fn random(&mut self) -> &mut ChaCha8Rng {
        self.random.get_or_insert_with(|| ChaCha8Rng::seed_from_u64(self.seed))
    }

    #[inline(always)]
    fn get(&self, register: Register) -> Value {
        self.stack[self.base + usize::from(register)]
    }

    #[inline(always)]
    fn put(&mut self, register: Register, value: Value) {
        self.stack[self.base + usize::from(register)] = value;
    }

    /// The first stack slot that the running function does not use.
    fn top(&self) -> usize {
        if self.frames.is_empty() {
            return 0;
        }
        self.base + usize::from(self.code().function_at(self.pc.saturating_sub(1)).registers)
    }
}
