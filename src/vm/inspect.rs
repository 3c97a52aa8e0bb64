//! A view of a running program, for errors, the REPL and the debugger.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Vm, messages};
use crate::bytecode::Constant;
use crate::runtime::{FaultKind, Interrupt, Result, Value};
use crate::source::{Source, Span};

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
        let flow = tracer.statement(self, span);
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

    /// A call's variables that have values, in order of declaration.
    pub fn locals(&self, call: &ActiveCall) -> Vec<(&str, Value)> {
        let function = self.code().function_at(call.position);
        let place = (call.position as u32).saturating_sub(function.entry);
        let live = function.variables.iter().filter(|variable| variable.live.contains(&place));
        live.map(|variable| (variable.name.as_str(), self.peek(self.stack[call.base + usize::from(variable.register)])))
            .filter(is_shown)
            .collect()
    }

    /// The global variables that have values. Other top-level ones are the top level's `locals`.
    pub fn globals(&self) -> Vec<(&str, Value)> {
        self.code().globals.iter().map(String::as_str).zip(self.globals.iter().copied()).filter(is_shown).collect()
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

fn is_shown(&(name, value): &(&str, Value)) -> bool {
    value != Value::Unset && !name.starts_with('%')
}
