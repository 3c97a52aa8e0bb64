//! A view of a running program, for errors, the REPL and the debugger.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Vm, messages};
use crate::base::source::{Source, Span};
use crate::lang::bytecode::{Constant, Instruction};
use crate::lang::runtime::{FaultKind, Interrupt, Result, Value};

/// Hears of each statement before it runs. Tracing changes no result and no step count.
pub trait Tracer {
    /// `Break` ends the run as `Cancelled`. Use only the machine's `&self` methods and its world:
    /// the others may allocate or take steps.
    fn statement(&mut self, vm: &mut Vm, span: Span) -> ControlFlow<()>;
}

/// A call in progress in the user's own code.
pub struct ActiveCall<'a> {
    /// Empty for a lambda or the top level.
    pub function: &'a str,
    pub source: &'a Arc<Source>,
    /// What it is running now.
    pub span: Span,
    position: usize,
    base: usize,
}

impl Vm {
    pub(super) fn announce_statement(&mut self) -> Result<()> {
        let (Some(span), Some(mut tracer)) = (self.code().origins[self.pc].statement, self.tracer.take()) else {
            return Ok(());
        };
        // Everything else takes the instruction before `pc` as the current one.
        self.pc += 1;
        // What the tracer reads is not the program's doing.
        let was_watching = std::mem::take(&mut self.heap.cache.is_watching);
        let flow = tracer.statement(self, span);
        self.heap.cache.is_watching = was_watching;
        self.tracer = Some(tracer);
        if flow.is_break() {
            return Err(Interrupt::fault(FaultKind::Cancelled, messages::cancelled()));
        }
        self.pc -= 1;
        Ok(())
    }

    /// How many calls are in progress, those of the prelude included.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// Tells one place in the code from another.
    pub fn code_position(&self) -> usize {
        self.pc
    }

    /// Innermost first. After a failure, as they stood when it happened.
    pub fn active_calls(&self) -> impl Iterator<Item = ActiveCall<'_>> {
        let callers = self.frames.iter().skip(1).rev().map(|frame| (frame.pc as usize, frame.base as usize));
        let current = (!self.frames.is_empty()).then_some((self.pc, self.base));
        current.into_iter().chain(callers).filter_map(|(pc, base)| {
            let position = pc.saturating_sub(1);
            let function = self.code().function_at(position);
            let span = self.code().origins[position].span;
            Some(ActiveCall { function: &function.name, source: function.source.as_ref()?, span, position, base })
        })
    }

    /// The innermost call's variables that have values, in order of declaration. Once a run has finished,
    /// those of the top level.
    pub fn innermost_locals(&self) -> Vec<(&str, Value)> {
        let code = self.code();
        let ends_the_run = |&position: &usize| {
            code.origins[position].function == code.main
                && matches!(code.instructions[position], Instruction::Return { .. })
        };
        let innermost = self.active_calls().next().map(|call| (call.position, call.base));
        let Some((position, base)) = innermost.or_else(|| Some(((0..code.origins.len()).rfind(ends_the_run)?, 0)))
        else {
            return Vec::new();
        };
        self.locals(position, base)
    }

    /// What the innermost call sees besides its own: the globals, then the top level's other variables.
    pub fn outer_variables(&self) -> Vec<(&str, Value)> {
        let mut outer = self.globals();
        if let Some(top) = self.frames.get(1) {
            outer.extend(self.locals(top.pc as usize - 1, top.base as usize));
        }
        outer
    }

    fn locals(&self, position: usize, base: usize) -> Vec<(&str, Value)> {
        let function = self.code().function_at(position);
        let place = (position as u32).saturating_sub(function.entry);
        let live = function.variables.iter().filter(|variable| variable.live.contains(&place));
        live.map(|variable| {
            (written_name(&variable.name), self.peek(self.stack[base + usize::from(variable.register)]))
        })
        .filter(is_shown)
        .collect()
    }

    /// The global variables that have values. Other top-level ones are the top level's locals.
    pub fn globals(&self) -> Vec<(&str, Value)> {
        self.code().globals.iter().map(String::as_str).zip(self.globals.iter().copied()).filter(is_shown).collect()
    }

    /// Gives values to the globals that `Compiler::bring_into_view` made.
    pub fn set_globals(&mut self, globals: impl IntoIterator<Item = (u16, Value)>) {
        globals.into_iter().for_each(|(global, value)| self.globals[usize::from(global)] = value);
    }

    /// The string that the program's own `.name` looks for. As an object's key it makes that lookup
    /// quickest. It lasts until `reset`.
    pub fn interned(&mut self, name: &str) -> Result<Value> {
        let is_it = |constant: &Constant| matches!(constant, Constant::Text(text) if text == name);
        if let Some(constant) = self.code().constants.iter().position(is_it) {
            return Ok(self.constants[constant]);
        }
        self.new_text(name).inspect(|&text| self.pinned.push(text))
    }
}

/// Pascal's front end keeps `Result` in a hidden, numbered variable.
fn written_name(name: &str) -> &str {
    if name.strip_prefix("%result").is_some_and(|number| !number.is_empty()) { "Result" } else { name }
}

fn is_shown(&(name, value): &(&str, Value)) -> bool {
    value != Value::Unset && !name.starts_with('%')
}
