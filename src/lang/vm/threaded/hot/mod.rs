//! Typed copies of hot loops.
//!
//! An ordinary op knows only itself, so it checks the kind of each operand and finds each array anew. A loop that takes
//! much of the time is copied to the end of the ops, and the copy knows more:
//!
//! - Where a register's kind is known, its number or handle also lies [bare](Kind) in a slot, to be read with no check.
//! - A global array, and a row that does not change in a loop, are found once.
//! - An op also does the sum or the test after it.
//! - A small function stands in the place of its call.
//!
//! An instruction that gains nothing keeps its ordinary op. `listing` picks the instructions, `translate` turns each
//! into nodes by what is known before it, `flow` finds out what that is, and `layout` joins the nodes into ops.
//!
//! A copy writes every register and takes every step that the loop itself would. So it can stop before any op, and the
//! loop itself goes on from there. It is entered through the loop's jump back, by an [`Opening`] that checks what it
//! takes for granted. One that stops too often is thrown away, and the next is more careful at that instruction.

mod flow;
mod handlers;
mod kinds;
mod layout;
mod listing;
mod nodes;
mod opening;
mod rows;
mod translate;

use std::collections::BTreeMap;
use std::ops::Range;

pub(super) use self::kinds::Kind;
use self::layout::Note;
pub(super) use self::listing::jump_target;
use self::listing::{Listing, loops_around};
use self::opening::Opening;
use super::{BURST, Op};
use crate::lang::vm::{Caller, Frame, Vm, WINDOW};

/// One burst in this many shows where the time goes. Tests are short, and must meet copies too.
const BURSTS_PER_LOOK: u32 = if cfg!(debug_assertions) { 2 } else { 32 };
/// A loop is copied no more often than this.
const MOST_COPIES: u8 = 20;
/// What a copy that was not worth entering counts for.
const WASTED_COPIES: u8 = 5;
/// A copy is thrown away after this many stops in a row, each within `NEAR_STEPS` of the one before.
const MOST_FAILURES: u8 = 12;
const NEAR_STEPS: u64 = 400;
/// No more ops than this are ever added.
const MOST_OPS: usize = 1 << 16;

/// How many copies have been thrown away for stopping at an instruction, by its position.
type Doubts = BTreeMap<usize, u8>;

/// They change no result and no step count, so they outlast a run.
pub struct HotLoops {
    /// One for each register, then constants and arrays. The last is spare, so that any slot has one after it.
    pub(super) slots: [i64; WINDOW + 1],
    /// In the order of their ops.
    copies: Vec<Copied>,
    /// The copy whose constants the slots hold.
    opened: Option<usize>,
    /// By the first position of a loop.
    histories: BTreeMap<usize, History>,
    doubts: Doubts,
    bursts: u32,
}

#[derive(Default)]
struct History {
    has_copy: bool,
    copies: u8,
}

struct Copied {
    positions: Range<usize>,
    /// Of its first op, which is its opening.
    start: usize,
    opening: Opening,
    /// One for each op.
    notes: Vec<Note>,
    failures: u8,
    failed_at: u64,
}

impl Default for HotLoops {
    fn default() -> Self {
        let (histories, doubts) = Default::default();
        Self { slots: [0; WINDOW + 1], copies: Vec::new(), opened: None, histories, doubts, bursts: 0 }
    }
}

impl HotLoops {
    /// Counts a burst that has run to its end, and says whether it is time for `copy_hot_loops`.
    pub(super) fn is_look_due(&mut self) -> bool {
        self.bursts = self.bursts.wrapping_add(1);
        self.bursts.is_multiple_of(BURSTS_PER_LOOK)
    }
}

impl Vm {
    /// Copies the loops that the running function and its caller are in.
    #[cold]
    pub(super) fn copy_hot_loops(&mut self) {
        let caller = self.frames.last().filter(|frame| frame.caller == Caller::Instruction);
        let caller = caller.map(|frame| (frame.pc as usize - 1, frame.base as usize));
        for (position, base) in [(self.pc, self.base)].into_iter().chain(caller) {
            for positions in loops_around(self, position) {
                let history = self.hot.histories.entry(positions.start).or_default();
                if !history.has_copy && history.copies < MOST_COPIES {
                    history.copies += 1;
                    self.copy_loop(positions, base);
                }
            }
        }
    }

    fn copy_loop(&mut self, positions: Range<usize>, base: usize) -> Option<()> {
        let start = self.hot.copies.last().map_or(self.instructions.len(), |last| last.start + last.notes.len());
        if start > self.instructions.len() + MOST_OPS {
            return None;
        }
        let listing = Listing::new(self, positions.clone(), base);
        let (plans, opening) = flow::plan(self, &listing, base)?;
        let (ops, notes) = layout::lay_out(&listing, &plans, &self.hot.doubts, start, self.hot.copies.len());
        self.ops.splice(start..start, ops);
        debug_assert!(self.ops.len() >= start + notes.len() + BURST);
        self.redirect(&positions, start);
        self.hot.histories.get_mut(&positions.start)?.has_copy = true;
        self.hot.copies.push(Copied { positions, start, opening, notes, failures: 0, failed_at: 0 });
        Some(())
    }

    /// Makes a loop's jumps back lead to this op.
    fn redirect(&mut self, positions: &Range<usize>, target: usize) {
        for position in positions.clone() {
            if jump_target(position, self.instructions[position]) == Some(positions.start) {
                self.ops[position].target = target as u32;
            }
        }
    }

    /// Goes back to the loop itself from the op at `index` of a copy, which has either failed or run out of steps.
    pub(super) fn leave_copy(&mut self, index: usize, has_failed: bool) {
        let (now, Op { run, position, .. }) = (self.steps(), self.ops[index]);
        let number = self.hot.copies.partition_point(|copy| copy.start <= index) - 1;
        let copy = &mut self.hot.copies[number];
        let Note { call, suspect } = copy.notes[index - copy.start];
        if let Some(call) = call {
            let (pc, base) = (call.position as u32 + 1, self.base as u32);
            self.frames.push(Frame { pc, base, to: call.to, caller: Caller::Instruction });
            self.base += usize::from(call.first);
        }
        // An ordinary op stops as often in the loop itself, unless that has learnt something since.
        if !has_failed || (suspect.is_none() && std::ptr::fn_addr_eq(run, self.ops[position as usize].run)) {
            return;
        }
        let is_near = now.wrapping_sub(std::mem::replace(&mut copy.failed_at, now)) < NEAR_STEPS;
        copy.failures = if is_near { copy.failures.saturating_add(1) } else { 0 };
        let is_wasted = index == copy.start;
        if is_wasted || copy.failures >= MOST_FAILURES {
            let positions = copy.positions.clone();
            self.redirect(&positions, positions.start);
            let history = self.hot.histories.entry(positions.start).or_default();
            history.has_copy = false;
            if is_wasted {
                history.copies = history.copies.saturating_add(WASTED_COPIES);
            } else if let Some(suspect) = suspect {
                let doubts = self.hot.doubts.entry(suspect).or_default();
                *doubts = doubts.saturating_add(1);
            }
        }
    }
}
