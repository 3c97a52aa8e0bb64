//! The hot loop, which is no loop: each instruction is a small function that ends by calling the next one's.
//!
//! # Learning
//!
//! Every instruction has an [`Op`] at the same position. The first time that it runs, and now and then after it has had to
//! stop, its operands are looked at and it gets the handler for just those kinds: two whole numbers, say, or a global
//! array of packed `int`. What the dialect's rules say is settled then too. One whose kinds keep changing ends with a
//! handler that takes several. A handler still checks what it is given, so learning changes nothing but the time.
//!
//! A loop that takes much of the time then gets a typed copy: see [`hot`].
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

mod base_cases;
mod branches;
mod calls;
mod containers;
mod hot;
mod items;
mod loops;
mod numbers;
mod places;

use std::cell::Cell;

pub(super) use self::hot::HotLoops;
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

/// What has happened to an instruction's op.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// Counted from 1 again at each lesson.
    stops: u8,
    /// How often it has got another handler.
    changes: u8,
}

impl Tally {
    fn has_run(self) -> bool {
        self.stops > 0
    }

    fn has_handler(self) -> bool {
        self.changes > 0
    }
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
        let mut index = self.pc;
        while self.budget.fuel > MOST_STEPS as i64 {
            let (stop, left);
            (stop, index, left) = self.run_burst(index);
            self.pc = self.ops[index].position as usize;
            let (has_failed, is_copy) = (left > MOST_STEPS, index != self.pc);
            if has_failed && !is_copy {
                let tally = &mut self.tallies[index];
                tally.stops = tally.stops % STOPS_PER_LESSON + 1;
                if tally.stops == 1 && self.learn() {
                    continue;
                }
                break;
            }
            let goes_on = stop == Stop::Instruction && !has_failed && self.budget.fuel > MOST_STEPS as i64;
            let is_look_due = goes_on && self.hot.is_look_due();
            if is_copy && (is_look_due || !goes_on) {
                self.leave_copy(index, has_failed);
                index = self.pc;
            }
            if stop == Stop::Collection {
                return stop;
            }
            if is_look_due {
                self.copy_hot_loops();
            }
        }
        Stop::Instruction
    }

    /// Runs one chain of handlers from the op at `index`. Gives why it stopped, where, and how much of its slice was left.
    #[inline(always)]
    fn run_burst(&mut self, index: usize) -> (Stop, usize, usize) {
        let burst = self.budget.fuel.min(BURST as i64);
        self.budget.fuel -= burst;
        let (mut stack, ops) = (std::mem::take(&mut self.stack), std::mem::take(&mut self.ops));
        let (cells, ahead) = (Cell::from_mut(&mut stack[..]).as_slice_of_cells(), &ops[index..][..burst as usize]);
        let window = window_at(cells, self.base).expect("entering a function makes room for its window");
        let machine = Machine { stack: cells, ops: &ops, stop: Cell::new(Stop::Instruction), left: Cell::new(ahead) };
        (ahead[0].run)(self, window, ahead, &machine);
        let left = machine.left.get();
        let end = (machine.stop.get(), (left.as_ptr().addr() - ops.as_ptr().addr()) / size_of::<Op>(), left.len());
        self.budget.fuel += left.len() as i64;
        (self.stack, self.ops) = (stack, ops);
        end
    }

    /// Says whether the next instruction has got another handler.
    #[cold]
    fn learn(&mut self) -> bool {
        let (old, instruction) = (self.ops[self.pc], self.instructions[self.pc]);
        let (rules, changes) = (&self.code().function_at(self.pc).rules, self.tallies[self.pc].changes);
        let lesson = Lesson { vm: self, rules, is_mixed: changes >= MOST_CHANGES, blank: Op::blank(self.pc) };
        let teachers = [
            numbers::choose,
            branches::choose,
            loops::choose,
            items::choose,
            containers::choose,
            places::choose,
            calls::choose,
        ];
        let Some(mut new) = teachers.iter().find_map(|choose| choose(&lesson, instruction)) else { return false };
        // A jump back may lead to a copy of its loop.
        if old.target as usize >= self.instructions.len() && hot::jump_target(self.pc, instruction).is_some() {
            new.target = old.target;
        }
        if !new.does_as(&old) {
            (self.ops[self.pc], self.tallies[self.pc].changes) = (new, changes.saturating_add(1));
        }
        !new.does_as(&old)
    }
}
