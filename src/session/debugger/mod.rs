//! The debugger. It talks to the user from inside the machine's tracer, so going forward costs nothing extra.
//! Runs are deterministic, so going back is running again, as far as an earlier step.

mod commands;
mod evaluate;
mod messages;
mod rerun;
mod views;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use self::rerun::Reruns;
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::{Source, Span};
use crate::lang::trace::Stepper;
use crate::lang::vm::{Ending, Tracer, Vm};
use crate::session::shell::{Event, Shell};
use crate::tasks::match3::grade::Launch;
use crate::worlds::field::FieldWorld;
use crate::worlds::field::{Cell, Field};

type Result<T> = std::result::Result<T, Diagnostic>;

/// Gives the user's next command, or `None` when there are no more.
pub type Commands = Box<dyn FnMut() -> Result<Option<String>>>;

/// Where the run stops next, unless a breakpoint or a watched cell stops it sooner.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    /// After this many steps that are no deeper than this in calls.
    Steps {
        left: u64,
        depth: usize,
    },
    End,
    /// At this step of a new run. Nothing stops it sooner, and nothing is printed on the way.
    Return(u64),
    Quit,
}

struct Debugger {
    shell: Box<dyn Shell>,
    commands: Commands,
    /// Whether a person types the commands.
    is_typed: bool,
    /// What an empty line repeats.
    latest_motion: String,
    interrupted: Arc<AtomicBool>,
    source: Arc<Source>,
    reruns: Reruns,
    breakpoints: BTreeSet<usize>,
    /// Each with the ball that it was last seen to hold.
    watches: BTreeMap<Cell, u8>,
    goal: Goal,
    now: Progress,
    /// The field as the user last saw it.
    drawn: Field,
    /// A failure to read or write, met inside the tracer.
    failure: Option<Diagnostic>,
}

/// How far one run has come.
#[derive(Default)]
struct Progress {
    stepper: Stepper,
    statements: u64,
    line: usize,
    /// Whether this is the first statement of its step.
    begins_step: bool,
    has_ended: bool,
    /// The length of the output at the latest stop.
    printed: usize,
}

pub fn run(launch: Launch, shell: Box<dyn Shell>, commands: Commands, is_typed: bool) -> Result<()> {
    let debugger = Debugger {
        commands,
        is_typed,
        latest_motion: String::new(),
        interrupted: shell.interrupt().unwrap_or_default(),
        source: Arc::clone(&launch.submission.parsed.source),
        drawn: launch.scene.field.clone(),
        reruns: Reruns::new(launch, shell.input()),
        shell,
        breakpoints: BTreeSet::new(),
        watches: BTreeMap::new(),
        goal: Goal::Return(1),
        now: Progress::default(),
        failure: None,
    };
    debugger.greet()?;

    let shared = Rc::new(RefCell::new(debugger));
    while shared.borrow().goal != Goal::Quit {
        let mut vm = shared.borrow_mut().begin();
        vm.tracer = Some(Box::new(Rc::clone(&shared)));
        let ending = vm.run();
        shared.borrow_mut().end(&mut vm, ending)?;
    }
    Ok(())
}

impl Tracer for Rc<RefCell<Debugger>> {
    fn statement(&mut self, vm: &mut Vm, span: Span) -> ControlFlow<()> {
        let mut debugger = self.borrow_mut();
        debugger.arrive(vm, span).unwrap_or_else(|failure| {
            debugger.failure = Some(failure);
            ControlFlow::Break(())
        })
    }
}

impl Debugger {
    fn begin(&mut self) -> Vm {
        self.now = Progress::default();
        self.reruns.machine()
    }

    /// Stops before a statement if there is a reason to. `Break` abandons this run.
    fn arrive(&mut self, vm: &mut Vm, span: Span) -> Result<ControlFlow<()>> {
        let changes = self.watched_changes(vm);
        let now = &mut self.now;
        now.begins_step = now.stepper.advance(vm, &self.source, span);
        (now.statements, now.line) = (now.statements + 1, now.stepper.line());

        let is_at_goal = match &mut self.goal {
            Goal::Steps { left, depth } if now.begins_step && vm.depth() <= *depth => {
                *left -= 1;
                *left == 0
            }
            Goal::Return(step) => now.stepper.steps >= *step,
            _ => false,
        };
        let mut reasons = changes;
        if now.begins_step && !matches!(self.goal, Goal::Return(_)) && self.breakpoints.contains(&now.line) {
            reasons.push(messages::at_breakpoint(now.line));
        }
        if self.interrupted.load(Ordering::Relaxed) {
            reasons.push(messages::interrupted());
        }
        if reasons.is_empty() && !is_at_goal {
            return Ok(ControlFlow::Continue(()));
        }
        self.announce(vm, reasons)?;
        self.show_place(vm)?;
        self.converse(vm)?;
        vm.output.echo = Some(self.shell.output());
        Ok(if self.abandons_run() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn abandons_run(&self) -> bool {
        matches!(self.goal, Goal::Return(_) | Goal::Quit)
    }

    /// What the latest statement did to the watched cells.
    fn watched_changes(&mut self, vm: &mut Vm) -> Vec<Text> {
        let mut changes = Vec::new();
        for (&cell, seen) in &mut self.watches {
            let ball = vm.world::<FieldWorld>().field[cell];
            let old = std::mem::replace(seen, ball);
            if old != ball && !matches!(self.goal, Goal::Return(_)) {
                changes.push(messages::cell_changed(cell.x, cell.y, old, ball, self.now.line));
            }
        }
        changes
    }

    /// Says why the run has stopped, and draws the field if it has changed.
    fn announce(&mut self, vm: &mut Vm, reasons: Vec<Text>) -> Result<()> {
        // If this fails, so will the lines that follow, and they say why.
        let _ = vm.flush_output();
        let output = &vm.output.text;
        let has_printed = std::mem::replace(&mut self.now.printed, output.len()) < output.len();
        if has_printed && vm.output.echo.is_some() && !output.ends_with('\n') {
            self.write("")?;
        }
        reasons.into_iter().try_for_each(|reason| self.say(reason))?;
        if vm.world::<FieldWorld>().field == self.drawn { Ok(()) } else { self.show_field(vm) }
    }

    /// After the program's end, or its error, the user can still look around and go back.
    fn end(&mut self, vm: &mut Vm, ending: Ending) -> Result<()> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        // Only a run that has stopped at least once has an echo.
        if self.abandons_run() && vm.output.echo.is_some() {
            return Ok(());
        }
        let changes = self.watched_changes(vm);
        self.announce(vm, changes)?;
        (self.now.has_ended, self.now.begins_step) = (true, false);
        self.now.line = vm.active_calls().next().map_or(self.now.line, |call| self.source.line_of(call.span.start));
        self.show_ending(vm, &ending)?;
        self.converse(vm)
    }

    /// Obeys commands until one of them sets a goal.
    fn converse(&mut self, vm: &mut Vm) -> Result<()> {
        loop {
            let Some(line) = self.read()? else {
                self.goal = Goal::Quit;
                return Ok(());
            };
            self.interrupted.store(false, Ordering::Relaxed);
            if let Some(goal) = commands::obey(self, vm, &line)? {
                (self.goal, self.latest_motion) = (goal, line);
                return Ok(());
            }
        }
    }

    fn read(&mut self) -> Result<Option<String>> {
        let line = (self.commands)()?;
        Ok(line.map(|line| if self.is_typed && line.trim().is_empty() { self.latest_motion.clone() } else { line }))
    }

    fn say(&self, message: Text) -> Result<()> {
        self.shell.show(Event::Said(message))
    }

    fn write(&self, line: &str) -> Result<()> {
        self.shell.show(Event::Line(line.to_owned()))
    }

    fn report(&self, problem: Diagnostic) -> Result<()> {
        self.shell.show(Event::Problem(problem))
    }
}
