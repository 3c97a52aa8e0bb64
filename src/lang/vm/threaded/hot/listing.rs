//! The instructions that go into a copy: a loop's own, and those of the small functions that it calls.

use std::collections::BTreeMap;
use std::ops::Range;

use super::translate::{DISTRUSTED, written};
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::bytecode::Register;
use crate::lang::runtime::Value;
use crate::lang::vm::shortcuts::taken_as_they_are;
use crate::lang::vm::threaded::containers::is_of_library;
use crate::lang::vm::{Vm, WINDOW};

const MOST_LINES: usize = 1024;
const MOST_CALLEE_LINES: usize = 192;

pub fn jump_target(position: usize, mut instruction: Instruction) -> Option<usize> {
    let offset = match instruction {
        StepUp { offset, .. }
        | StepUpToGlobal { offset, .. }
        | StepUpToInt { offset, .. }
        | StepDownToInt { offset, .. } => offset.into(),
        _ => *instruction.offset_mut()?,
    };
    Some((position + 1).wrapping_add_signed(offset as isize))
}

/// The positions from this one to the end of its function.
fn rest_of_function(vm: &Vm, position: usize) -> impl Iterator<Item = usize> {
    let origins = &vm.code().origins;
    (position..origins.len()).take_while(move |&other| origins[other].function == origins[position].function)
}

/// Each runs from the target of a jump back to the last such jump.
pub fn loops_around(vm: &Vm, position: usize) -> Vec<Range<usize>> {
    let jumps_back = rest_of_function(vm, position).take(MOST_LINES).filter_map(|jump| {
        jump_target(jump, vm.instructions[jump]).filter(|&top| top <= position).map(|top| (top, jump + 1))
    });
    let mut ends = BTreeMap::new();
    ends.extend(jumps_back);
    ends.into_iter().map(|(top, end)| top..end).filter(|positions| positions.len() <= MOST_LINES).collect()
}

/// A call whose function stands in its place. That gets no frame unless the copy stops inside it, and its registers are
/// counted from the caller's first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Inlined {
    pub position: usize,
    pub to: Register,
    pub first: Register,
    pub entry: usize,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub position: usize,
    /// The call that it is a part of.
    pub call: Option<Inlined>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Line(usize),
    /// The ordinary op at this position.
    Outside(usize),
}

pub struct Listing {
    pub lines: Vec<Line>,
    pub positions: Range<usize>,
    /// The line of each of those.
    own_lines: Vec<usize>,
    /// How many registers all the lines use.
    pub registers: usize,
}

impl Listing {
    /// The loop's registers start at `base`.
    pub fn new(vm: &Vm, positions: Range<usize>, base: usize) -> Self {
        let registers = vm.code().function_at(positions.start).registers.into();
        let mut listing = Self { lines: Vec::new(), positions: positions.clone(), own_lines: Vec::new(), registers };
        for position in positions {
            listing.own_lines.push(listing.lines.len());
            listing.lines.push(Line { position, call: None });
            if let Some(call) = call_at(vm, position, base)
                && let function = vm.code().function_at(call.entry)
                && let registers = usize::from(call.first) + usize::from(function.registers)
                && registers < WINDOW / 2
                && listing.lines.len() < MOST_LINES
                && let Some(body) = small_body(vm, function.entry as usize)
            {
                listing.lines.extend(body.map(|position| Line { position, call: Some(call) }));
                listing.registers = listing.registers.max(registers);
            }
        }
        listing
    }

    /// Where a position of the loop itself is.
    pub fn own_goal(&self, position: usize) -> Goal {
        let line = position.checked_sub(self.positions.start).and_then(|place| self.own_lines.get(place));
        line.map_or(Goal::Outside(position), |&line| Goal::Line(line))
    }

    /// Where a position in the same function as a line is.
    pub fn goal(&self, line: usize, position: usize) -> Goal {
        match self.lines[line] {
            Line { call: Some(_), position: own } => Goal::Line(line + position - own),
            _ => self.own_goal(position),
        }
    }

    /// The call that a line makes, if its function's lines follow.
    pub fn call_of(&self, line: usize) -> Option<Inlined> {
        self.lines.get(line + 1)?.call.filter(|_| self.lines[line].call.is_none())
    }
}

fn call_at(vm: &Vm, position: usize, base: usize) -> Option<Inlined> {
    if !vm.tallies[position].has_handler() || vm.hot.doubts.get(&position).is_some_and(|&doubts| doubts >= DISTRUSTED) {
        return None;
    }
    let (to, first, entry) = match vm.instructions[position] {
        CallExact { to, first, entry } => (to, first, entry),
        Call { to, callee, first, count, refers: false } => {
            let function = match vm.stack[base + usize::from(callee)] {
                Value::Function(function) => function,
                Value::Closure(closure) => vm.heap.find(closure)?.function.into(),
                _ => return None,
            };
            let function = &vm.code().functions[function];
            taken_as_they_are(function, count).filter(|&taken| taken == count).map(|_| (to, first, function.entry))?
        }
        CallMethod { to, first, count, site, refers: false } if !is_of_library(&vm.ops[position]) => {
            (to, first, vm.known_methods[usize::from(site)].entry_for(count)?)
        }
        _ => return None,
    };
    Some(Inlined { position, to, first, entry: entry as usize })
}

/// The positions of a short function that has not been seen to call anything, or to need more than handlers.
fn small_body(vm: &Vm, entry: usize) -> Option<Range<usize>> {
    let body = entry..entry + rest_of_function(vm, entry).take(MOST_CALLEE_LINES + 1).count();
    let returns = |position: usize| matches!(vm.instructions[position], Return { .. } | ReturnConstant { .. });
    let fits = |position: usize| match (vm.instructions[position], vm.tallies[position]) {
        (_, tally) if returns(position) || !tally.has_run() => true,
        (CallMethod { .. }, _) => is_of_library(&vm.ops[position]),
        (instruction, tally) => tally.has_handler() && written(instruction).is_some(),
    };
    (body.len() <= MOST_CALLEE_LINES && returns(body.end - 1) && body.clone().all(fits)).then_some(body)
}
