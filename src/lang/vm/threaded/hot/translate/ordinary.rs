//! The instructions that keep their ordinary ops.

use super::Translator;
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::bytecode::{RECORD_REACH, Register};
use crate::lang::vm::threaded::Op;
use crate::lang::vm::threaded::containers::is_of_library;
use crate::lang::vm::threaded::hot::flow::{Fact, Trust};
use crate::lang::vm::threaded::hot::listing::{Goal, jump_target};
use crate::lang::vm::threaded::hot::nodes::Action;

/// The registers that an instruction's handlers may write, or `None` if it has no place in a copy.
#[rustfmt::skip]
pub fn written(instruction: Instruction) -> Option<Vec<Register>> {
    Some(match instruction {
        Move { to, .. } | LoadInt { to, .. } | LoadConstant { to, .. } | GetGlobal { to, .. } | GetSteady { to, .. }
        | Load { to, .. } | ReferToGlobal { to, .. } | ReferToIndex { to, .. } | ToReference { to, .. }
        | NewCell { register: to } | ToPointer { register: to } | Clear { first: to, count: 1 } | Conform { to, .. }
        | Add { to, .. } | AddRounded { to, .. } | Subtract { to, .. } | Multiply { to, .. } | MultiplyRounded { to, .. }
        | Divide { to, .. } | Quotient { to, .. } | Modulo { to, .. } | Binary { to, .. } | Unary { to, .. }
        | AddInt { to, .. } | SubtractInt { to, .. } | MultiplyInt { to, .. } | QuotientInt { to, .. }
        | ModuloInt { to, .. } | MaskInt { to, .. } | ShiftRightInt { to, .. } | Step { to, .. }
        | Add32 { to, .. } | Subtract32 { to, .. } | Multiply32 { to, .. } | Shift32 { to, .. }
        | AddInt32 { to, .. } | MultiplyInt32 { to, .. } | Abs { to, .. } | Min { to, .. } | Max { to, .. }
        | GetIndex { to, .. } | GetIndexInt { to, .. } | GetSlice { to, .. } | GetMember { to, .. }
        | TryItem { to, .. } | TryCell { to, .. } | TryGlobalItem { to, .. } | TryGlobalCell { to, .. }
        | NewList { to, .. } | NewTuple { to, .. } | Length { to, .. } | Count { to, .. } | PopLast { to, .. }
        | CallQuick { to, .. } | CallMethod { to, .. } | Apply { to, .. } | NewBlank { to, .. } | TryRecord { to, .. }
        | CountUp { counter: to, .. } | CountBy { counter: to, .. } | StartFromZero { counter: to, .. }
        | StepUp { counter: to, .. } | StepUpToGlobal { counter: to, .. }
        | StepUpToInt { counter: to, .. } | StepDownToInt { counter: to, .. } => vec![to],

        StartCount { counter: to, state, .. } | Next { to, state, .. } => vec![to, state + 1],
        StartEach { state, .. } => vec![state + 1],
        Unpack { first, count, .. } => Vec::from_iter(first..first.checked_add(count)?),

        CheckSet { .. } | SetGlobal { .. } | Store { .. } | StoreThrough { .. } | SetIndex { .. } | SetMember { .. }
        | TrySetItem { .. } | TrySetCell { .. } | TrySetGlobalItem { .. } | TrySetGlobalCell { .. }
        | Insert { .. } | Append { .. }
        | Jump { .. } | JumpIf { .. } | JumpIfNil { .. } | JumpIfGiven { .. } | JumpIfIn { .. }
        | JumpIfLess { .. } | JumpIfLessEqual { .. } | JumpIfGreater { .. } | JumpIfGreaterEqual { .. }
        | JumpIfLessInt { .. } | JumpIfLessEqualInt { .. } | JumpIfGreaterInt { .. } | JumpIfGreaterEqualInt { .. }
        | JumpIfEqual { .. } | JumpIfEqualInt { .. } | JumpIfSame { .. } => Vec::new(),
        _ => return None,
    })
}

/// How many instructions after it a handler passes over, when it does not jump.
pub fn reach(mut instruction: Instruction) -> u8 {
    match instruction {
        StepUp { .. } | StepUpToInt { .. } | StepDownToInt { .. } => 1,
        StepUpToGlobal { .. } => 2,
        TryRecord { .. } => RECORD_REACH,
        _ => instruction.lead_mut().map_or(0, |(_, reach)| reach),
    }
}

impl Translator<'_> {
    pub(super) fn ordinary(&mut self, instruction: Instruction) -> Option<()> {
        let (position, is_inlined) = (self.line.position, self.line.call.is_some());
        // The frame of the program's own method would go on top of one that is not there.
        let is_own = matches!(instruction, CallMethod { .. }) && !is_of_library(&self.vm.ops[position]);
        let registers = written(instruction).filter(|_| !(is_inlined && is_own));
        let Some(registers) = registers.as_ref().filter(|_| self.vm.tallies[position].has_handler()) else {
            // Stopping shows when a line that has never run begins to.
            let stops = is_inlined || registers.is_some();
            self.plan.next = (!stops).then_some(Goal::Outside(position));
            return if stops { self.add(Action::Ordinary { reach: 0 }, self.blank()) } else { Some(()) };
        };
        let referent = if let ReferToIndex { object, .. } = instruction {
            self.seq(self.fact(object).sample).and_then(|list| list.items.front())
        } else {
            None
        };
        for &to in registers {
            let to = self.register(to);
            match referent {
                Some(referent) => self.define(to, Fact { referent, ..Fact::NONE }),
                None if matches!(instruction, Next { .. }) => {
                    self.define(to, Fact::new(self.vm.stack[self.base + usize::from(to)], Trust::Likely))
                }
                None => self.define_unknown(to),
            }
        }
        self.plan.moves_rows = matches!(
            instruction,
            SetIndex { .. }
                | TrySetItem { .. }
                | TrySetCell { .. }
                | TrySetGlobalItem { .. }
                | TrySetGlobalCell { .. }
                | Store { .. }
                | StoreThrough { .. }
                | PopLast { .. }
                | CallMethod { .. }
        );
        if self.plan.moves_rows || matches!(instruction, SetGlobal { .. } | Insert { .. }) {
            self.forget_referents();
        }
        let reach = reach(instruction);
        self.plan.target = jump_target(position, instruction).and_then(|target| self.goal(target));
        self.plan.next =
            self.goal(position + 1 + usize::from(reach)).filter(|_| !matches!(instruction, StartEach { .. }));
        self.add(Action::Ordinary { reach }, self.renumbered(instruction))
    }

    fn renumbered(&self, instruction: Instruction) -> Op {
        let op = self.vm.ops[self.line.position];
        let [to, a, b, c] = [op.to, op.a, op.b, op.c].map(|register| self.register(register));
        match instruction {
            TryGlobalItem { .. }
            | TryGlobalCell { .. }
            | TrySetGlobalItem { .. }
            | TrySetGlobalCell { .. }
            | StepUpToGlobal { .. } => Op { to, b, c, ..op },
            GetMember { .. } | SetMember { .. } => Op { to, a, ..op },
            _ => Op { to, a, b, c, ..op },
        }
    }
}
