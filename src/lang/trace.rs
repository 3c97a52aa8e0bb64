//! A running program as a person sees it: its steps, its calls and its variables.

use crate::base::diagnostic::Text;
use crate::base::source::{Source, Span};
use crate::lang::runtime::Value;
use crate::lang::vm::Vm;

messages! {
    top_level() => "the main program", "основная программа";
    unnamed() => "a function with no name", "функция без имени";
}

/// Groups statements into the steps that a person sees: one for each visit to a line.
#[derive(Default)]
pub struct Stepper {
    pub steps: u64,
    latest: Place,
}

#[derive(Clone, Copy, Default)]
struct Place {
    line: usize,
    depth: usize,
    start: u32,
    position: usize,
}

impl Stepper {
    /// The line of the latest statement.
    pub fn line(&self) -> usize {
        self.latest.line
    }

    /// Gives whether the statement begins a step.
    pub fn advance(&mut self, vm: &Vm, source: &Source, span: Span) -> bool {
        let now = Place {
            line: source.line_of(span.start),
            depth: vm.depth(),
            start: span.start,
            position: vm.code_position(),
        };
        let before = std::mem::replace(&mut self.latest, now);
        let went_round = now.start < before.start || now.position == before.position;
        let begins = (now.line, now.depth) != (before.line, before.depth) || went_round;
        self.steps += u64::from(begins);
        begins
    }
}

/// The innermost calls, each with its name and the line that it is on.
pub fn calls(vm: &Vm, most: usize) -> Vec<(Text, usize)> {
    let (mut active, mut named) = (vm.active_calls().peekable(), Vec::new());
    while let Some(call) = active.next().filter(|_| named.len() < most) {
        let name = match call.function {
            "" if active.peek().is_none() => top_level(),
            "" => unnamed(),
            name => Text::new(name, name),
        };
        named.push((name, call.source.line_of(call.span.start)));
    }
    named
}

/// What the running function can see: its own variables, then the outer ones. Each name stands once.
pub fn variables(vm: &Vm) -> Vec<(&str, Value)> {
    let mut visible: Vec<(&str, Value)> = Vec::new();
    for (name, value) in vm.innermost_locals() {
        // A later declaration hides an earlier one.
        visible.retain(|(earlier, _)| *earlier != name);
        visible.push((name, value));
    }
    for (name, value) in vm.outer_variables() {
        if visible.iter().all(|(local, _)| *local != name) {
            visible.push((name, value));
        }
    }
    visible
}
