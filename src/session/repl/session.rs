//! What lasts from one line to the next.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Result, Start, messages};
use crate::base::diagnostic::{Diagnostic, Text, safe_line};
use crate::base::dice::Dice;
use crate::base::source::Source;
use crate::class::Program;
use crate::lang::compile::{Compiled, Compiler, Entry, Options};
use crate::lang::runtime::{self, FaultKind, Limits, Value};
use crate::lang::stdlib::{self, Listing};
use crate::lang::syntax::{self, Dialect, ParseOptions, Parsed};
use crate::lang::vm::{Ending, Given, Vm};
use crate::lang::work;
use crate::session::shell::{Event, Shell};
use crate::tasks::match3::grade::{LabSettings, Launch, Scene};
use crate::tasks::match3::suite;
use crate::worlds::field::{self, FieldWorld};
use crate::worlds::field::{Cell, Field, Part, Reading};

const MOST_UNDOS: usize = 100;
const ECHO_BYTES: usize = 4000;

pub struct Session {
    pub shell: Rc<dyn Shell>,
    pub dialect: Dialect,
    pub dice: Dice,
    pub vm: Vm,
    compiler: Compiler,
    first_field: Field,
    /// The field before each change, latest last.
    earlier: VecDeque<Field>,
    cancel: Arc<AtomicBool>,
    limits: Limits,
    seed: u64,
}

impl Session {
    pub fn new(start: Start, shell: Rc<dyn Shell>) -> Result<Self> {
        let Start { field, part, dialect, seed, .. } = start;
        let field = field.unwrap_or_else(|| suite::sample(Part::Four, seed).field);
        let (interrupt, mut limits) = (shell.interrupt(), Limits::default());
        // With Ctrl-C at hand, a long run is the user's own choice.
        if interrupt.is_some() {
            limits.steps = u64::MAX / 4;
        }
        let (compiler, vm) = blank(FieldWorld::new(field.clone(), part, Reading::default()), limits)?;
        let (dice, earlier, cancel) = (Dice::new(seed, 0), VecDeque::new(), interrupt.unwrap_or_default());
        let mut session =
            Self { shell, dialect, dice, vm, compiler, first_field: field, earlier, cancel, limits, seed };
        session.connect();
        Ok(session)
    }

    fn connect(&mut self) {
        (self.vm.cancel, self.vm.output.echo) = (Some(Arc::clone(&self.cancel)), Some(self.shell.output()));
        self.vm.set_seed(self.seed);
    }

    /// Forgets every variable, and goes back to the first field.
    pub fn reset(&mut self) -> Result<()> {
        let world = FieldWorld::new(self.field().clone(), self.world().part, Reading::default());
        (self.compiler, self.vm) = blank(world, self.limits)?;
        self.connect();
        self.replace_field(self.first_field.clone())
    }

    pub fn world(&mut self) -> &mut FieldWorld {
        self.vm.world()
    }

    pub fn field(&mut self) -> &Field {
        &self.world().field
    }

    pub fn say(&self, message: Text) -> Result<()> {
        self.shell.show(Event::Said(message))
    }

    pub fn report(&self, problem: Diagnostic) -> Result<()> {
        self.shell.show(Event::Problem(problem))
    }

    pub fn draw(&mut self, marked: &[Cell]) -> Result<()> {
        let field = self.field();
        if !field.is_small_enough_to_draw() {
            let message = messages::too_large_to_draw(field.width(), field.height());
            return self.say(message);
        }
        let grid = field.grid(marked);
        self.shell.show(Event::Field(grid))
    }

    /// Draws the field with the cells that differ from `before` marked.
    fn draw_change(&mut self, before: &Field) -> Result<()> {
        let field = self.field();
        let is_same_size = (field.width(), field.height()) == (before.width(), before.height());
        let changed = if is_same_size { field.differences(before) } else { Vec::new() };
        self.draw(&changed)
    }

    fn remember(&mut self, before: Field) {
        if self.earlier.len() == MOST_UNDOS {
            self.earlier.pop_front();
        }
        self.earlier.push_back(before);
    }

    /// Gives the field that was there.
    fn put_field(&mut self, field: Field) -> Field {
        let world = FieldWorld::new(field, self.world().part, Reading::default());
        std::mem::replace(self.world(), world).field
    }

    pub fn replace_field(&mut self, field: Field) -> Result<()> {
        let before = self.put_field(field);
        self.remember(before);
        self.draw(&[])
    }

    pub fn undo(&mut self) -> Result<()> {
        let Some(field) = self.earlier.pop_back() else { return self.say(messages::nothing_to_undo()) };
        let undone = self.put_field(field);
        self.draw_change(&undone)
    }

    pub fn parse_options(&self) -> ParseOptions {
        ParseOptions { dialect: Some(self.dialect), is_strict: true, words: &field::WORDS, ..ParseOptions::default() }
    }

    /// Nothing is mended: a slip is cheap to type again, and a mend could close a block that is still being typed.
    fn parse(&self, text: &str) -> Result<Parsed> {
        let options = ParseOptions { is_strict: true, ..self.parse_options() };
        syntax::parse(&Arc::new(Source::new("repl", format!("{text}\n"))), &options)
    }

    pub fn is_whole(&self, text: &str) -> bool {
        self.parse(text).is_ok()
    }

    /// Runs a block that nothing more will be added to. Gives false if it is unfinished.
    pub fn finish(&mut self, block: &str) -> Result<bool> {
        match self.parse(block) {
            Ok(_) => self.evaluate(block).map(|()| true),
            Err(cause) => {
                let mut error = Diagnostic::error(messages::unfinished_block()).with_hint(cause.message.clone());
                (error.source, error.span) = (cause.source.clone(), cause.span);
                self.report(error).map(|()| false)
            }
        }
    }

    /// Runs typed code. Only a failure to write is an `Err`.
    pub fn evaluate(&mut self, text: &str) -> Result<()> {
        let compiled = self.parse(text).and_then(|parsed| Ok((self.compiler.add(&parsed)?, parsed)));
        self.execute(compiled, None)
    }

    /// Runs a whole program, whose functions and variables then stay.
    pub fn run_file(&mut self, Program { source, companions, .. }: Program, input: Option<&str>) -> Result<()> {
        let mut settings = LabSettings::default();
        settings.common.parse.companions = companions;
        let compiled = syntax::parse(&source, &settings.common.parse).and_then(|mut parsed| {
            work::lend(&mut parsed, &settings.common.parse);
            Ok((self.compiler.add_program(&parsed, Entry::Task)?, parsed))
        });
        let input = input.filter(|_| compiled.is_ok()).map(|input| self.laid_out(&source, settings, input));
        self.execute(compiled, input.transpose()?)
    }

    /// The input as this program reads it, which `run` finds out by trying.
    fn laid_out(
        &mut self,
        source: &Arc<Source>,
        settings: LabSettings,
        input: &str,
    ) -> Result<(runtime::Input, Vec<Given>)> {
        let scene = Scene::new(None, Some(self.field().clone()), Some(input), self.seed)?;
        let mut launch = Launch::new(source, scene, settings)?;
        let vm = launch.prepare();
        Ok((std::mem::take(&mut vm.input), std::mem::take(&mut vm.given)))
    }

    fn execute(
        &mut self,
        compiled: Result<(Compiled, Parsed)>,
        input: Option<(runtime::Input, Vec<Given>)>,
    ) -> Result<()> {
        let (compiled, parsed) = match compiled {
            Ok(both) => both,
            Err(error) => return self.report(error),
        };
        parsed.warnings.iter().chain(&compiled.warnings).try_for_each(|warning| self.report(warning.clone()))?;
        self.vm.extend(compiled.program);
        (self.vm.input, self.vm.given) =
            input.unwrap_or_else(|| (runtime::Input::on_demand(self.shell.input()), Vec::new()));

        let before = self.field().clone();
        self.cancel.store(false, Ordering::Relaxed);
        let ending = self.vm.run();
        let printed = std::mem::take(&mut self.vm.output.text);
        if !printed.is_empty() && !printed.ends_with('\n') {
            self.shell.show(Event::Line(String::new()))?;
        }
        match ending {
            Ending::Finished(value) if !value.is_nil() => self.shell.show(Event::Line(self.show(&[value])))?,
            Ending::Stopped(values) if !values.is_empty() => self.say(messages::result(self.show(&values)))?,
            // If Ctrl-C did not cancel the run, its output could not be written.
            Ending::Failed(fault) if fault.kind == FaultKind::Cancelled && !self.cancel.load(Ordering::Relaxed) => {
                return Err(fault.diagnostic);
            }
            Ending::Failed(fault) => self.report(fault.diagnostic)?,
            Ending::Finished(_) | Ending::Stopped(_) | Ending::Paused => {}
        }
        if *self.field() != before {
            self.draw_change(&before)?;
            self.remember(before);
        }
        Ok(())
    }

    fn show(&self, values: &[Value]) -> String {
        safe_line(&values.iter().map(|&value| self.vm.preview(value, ECHO_BYTES)).collect::<Vec<_>>().join(", "))
    }

    /// The user's variables, each once, by name.
    pub fn variables(&self) -> std::collections::BTreeMap<&str, Value> {
        self.vm.globals().into_iter().collect()
    }
}

/// The built-ins that a program on the field may name.
pub fn listings(dialect: Dialect) -> impl Iterator<Item = &'static Listing> {
    let libraries = std::iter::once(&field::LIBRARY).chain(stdlib::libraries(dialect));
    libraries.flat_map(|library| library.listings()).filter(|listing| listing.is_public())
}

/// A compiler and a machine that have run nothing yet.
fn blank(world: FieldWorld, limits: Limits) -> Result<(Compiler, Vm)> {
    let mut compiler = Compiler::new(Options { world: Some(&field::LIBRARY), interactive: true, ..Options::default() });
    let options = ParseOptions { dialect: Some(Dialect::Python), ..ParseOptions::default() };
    let nothing = compiler.add(&syntax::parse(&Arc::new(Source::new("repl", "")), &options)?)?;
    Ok((compiler, Vm::new(nothing.program, limits, Box::new(world))))
}
