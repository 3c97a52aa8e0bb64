//! The hot loop, which is no loop: each instruction is a small function that ends by calling the next one's.
//!
//! # Learning
//!
//! Every instruction has an [`Op`] at the same position. The first time that it runs, and now and then after it has had to
//! stop, its operands are looked at and it gets the handler for just those kinds: two whole numbers, say, or a global
//! array of packed `int`. What the dialect's rules say is settled then too. One whose kinds keep changing ends with a
//! handler that takes several. A handler still checks what it is given, so learning changes nothing but the time.
//!
//! # Counting steps for free
//!
//! A handler is passed the ops from its own on, as a slice, and the length of that slice is the steps that it may still take.
//! Moving to the next op shortens it, and a jump keeps its length. So the one check that safe Rust needs before reading an
//! op is the check of the budget as well. The slice is never longer than the fuel, and so the last few steps before a
//! limit are always left to `dispatch`.
//!
//! An optimised build turns each handler's last call into a jump. Nothing depends on that, since a chain of calls is
//! never longer than its slice.

#[macro_use]
mod turn;

mod branches;
mod calls;
mod containers;
mod items;
mod loops;
mod numbers;
mod places;

use std::cell::Cell;

pub(super) use self::turn::Op;
use self::turn::{MOST_STEPS, Machine, window_at};
use super::Vm;
use crate::lang::bytecode::{Offset, Register, Rules};
use crate::lang::runtime::Value;

/// The most steps in one chain of handlers. Unoptimised, each of them keeps a large frame.
const BURST: usize = if cfg!(debug_assertions) { 256 } else { 2048 };
/// An op is looked at again once in this many stops.
const STOPS_PER_LESSON: u8 = 32;
/// After getting this many handlers, an op's kinds count as mixed.
const MOST_CHANGES: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// The instruction at `pc` is for `dispatch` to run.
    Instruction,
    /// Garbage is due.
    Collection,
}

/// Ops that have learnt nothing, with enough after them for a whole burst to start at any.
pub(super) fn blank_ops(instructions: usize) -> Vec<Op> {
    (0..instructions + BURST).map(Op::blank).collect()
}

/// What choosing a handler goes by: the machine as the instruction finds it.
struct Lesson<'a> {
    vm: &'a Vm,
    rules: &'a Rules,
    is_mixed: bool,
    /// To build the op from.
    blank: Op,
}

impl Lesson<'_> {
    fn value(&self, register: Register) -> Value {
        self.vm.get(register)
    }

    fn target(&self, offset: impl Into<Offset>) -> u32 {
        (self.blank.position + 1).wrapping_add_signed(offset.into())
    }
}

impl Vm {
    /// Runs as far as handlers can.
    #[inline(always)]
    pub(super) fn run_threaded(&mut self) -> Stop {
        loop {
            let burst = self.budget.fuel.clamp(0, BURST as i64) as usize;
            if burst <= MOST_STEPS {
                return Stop::Instruction;
            }
            self.budget.fuel -= burst as i64;
            let (mut stack, ops) = (std::mem::take(&mut self.stack), std::mem::take(&mut self.ops));
            let (cells, ahead) = (Cell::from_mut(&mut stack[..]).as_slice_of_cells(), &ops[self.pc..][..burst]);
            let window = window_at(cells, self.base).expect("entering a function makes room for its window");
            let mut machine = Machine { vm: self, stack: cells, ops: &ops, stop: Stop::Instruction, left: 0 };
            (ahead[0].run)(&mut machine, window, ahead);
            let Machine { stop, left, .. } = machine;
            (self.stack, self.ops) = (stack, ops);
            self.budget.fuel += left as i64;
            if stop == Stop::Collection {
                return stop;
            }
            if left > MOST_STEPS {
                let op = &mut self.ops[self.pc];
                op.stops = op.stops.wrapping_add(1);
                if op.stops % STOPS_PER_LESSON != 1 || !self.learn() {
                    return stop;
                }
            }
        }
    }

    /// Says whether the next instruction has got another handler.
    #[cold]
    fn learn(&mut self) -> bool {
        let (old, instruction) = (self.ops[self.pc], self.instructions[self.pc]);
        let rules = &self.code().function_at(self.pc).rules;
        let lesson = Lesson { vm: self, rules, is_mixed: old.changes >= MOST_CHANGES, blank: Op::blank(self.pc) };
        let teachers = [
            numbers::choose,
            branches::choose,
            loops::choose,
            items::choose,
            containers::choose,
            places::choose,
            calls::choose,
        ];
        let new = teachers.iter().find_map(|choose| choose(&lesson, instruction)).filter(|new| !new.does_as(&old));
        new.map(|new| self.ops[self.pc] = Op { stops: old.stops, changes: old.changes.saturating_add(1), ..new })
            .is_some()
    }
}
