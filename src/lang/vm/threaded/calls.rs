//! Calls and returns, which slide the window up to the callee's arguments and back.
//!
//! A call has its first argument in `a` and their count in `c`.

use super::turn::{Op, Turn, window_at};
use super::{Lesson, base_cases};
use crate::lang::bytecode::CellCommand;
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::runtime::Value::{self, Int};
use crate::lang::vm::shortcuts::*;
use crate::lang::vm::{Caller, Frame};
use std::cell::Cell;

pub fn choose(lesson: &Lesson, instruction: Instruction) -> Option<Op> {
    let op = |run, to, a, target| Op { run, to, a, target, ..lesson.blank };
    Some(match instruction {
        CallExact { to, first, entry } => {
            let plain = op(handler!(|turn| enter(turn, |op| op.target)), to, first, entry);
            base_cases::choose(lesson, plain).unwrap_or(plain)
        }
        Call { to, callee, first, count, refers: false } => {
            Op { b: callee, c: count, ..op(handler!(call), to, first, 0) }
        }
        CallMethod { to, first, count, site, refers: false } if matches!(lesson.value(first), Value::Object(_)) => {
            Op { c: count, ..op(handler!(call_method), to, first, site.into()) }
        }
        CallQuick { to, a, b, c, command, .. } => {
            let run = match command {
                CellCommand::Get => handler!(|turn| on_cell(turn, CellCommand::Get)),
                CellCommand::Set => handler!(|turn| on_cell(turn, CellCommand::Set)),
                CellCommand::Pop => handler!(|turn| on_cell(turn, CellCommand::Pop)),
            };
            Op { b, c, ..op(run, to, a, 0) }
        }
        Return { from } => op(handler!(|turn| give_back(turn, &turn.window[usize::from(turn.op.a)])), 0, from, 0),
        ReturnConstant { constant } => op(
            handler!(|turn| give_back(turn, &Cell::new(*turn.vm.constants.get(turn.op.target as usize)?))),
            0,
            0,
            constant.into(),
        ),
        TryReturnEach { first, count: 2 } => Op { b: first.wrapping_add(1), ..op(handler!(give_both), 0, first, 0) },
        _ => return None,
    })
}

/// In this order, here and in `give_back`, all fits the processor's registers.
#[inline(always)]
pub fn enter(turn: &mut Turn, entry: impl FnOnce(&Op) -> u32) -> Option<()> {
    let (op, vm) = (turn.op, &mut *turn.vm);
    *vm.frames.next_place()? =
        Frame { pc: op.position + 1, base: vm.base as u32, to: op.to, caller: Caller::Instruction };
    let base = vm.base + usize::from(op.a);
    turn.window = window_at(turn.machine.stack, base)?;
    vm.frames.advance();
    vm.base = base;
    turn.go_to(entry(op))
}

/// A closure's cells go after its arguments.
#[inline(always)]
fn call(turn: &mut Turn) -> Option<()> {
    let (function, cells) = match turn.b() {
        Value::Function(function) => (function, &[][..]),
        Value::Closure(closure) => turn.object(closure).map(|closure| (closure.function.into(), &closure.cells[..]))?,
        _ => return None,
    };
    let function = turn.vm.code().functions.get(function)?;
    let after = usize::from(turn.op.a) + usize::from(taken_as_they_are(function, turn.op.c)?);
    turn.window.get(after..after + cells.len())?.iter().zip(cells).for_each(|(register, &cell)| register.set(cell));
    let entry = function.entry;
    enter(turn, |_| entry)
}

#[inline(always)]
pub fn method_entry(turn: &mut Turn) -> Option<u32> {
    let (Value::Object(object), op, vm) = (turn.a(), turn.op, &mut *turn.vm) else { return None };
    let site = (op.target as u16, op.c);
    plain_method(&vm.program.code, &vm.constants, &mut vm.known_methods, vm.heap.find(object)?, site)
}

#[inline(always)]
fn call_method(turn: &mut Turn) -> Option<()> {
    let entry = method_entry(turn)?;
    enter(turn, |_| entry).map(|()| turn.pay(QUICK_STEPS))
}

#[inline(always)]
fn on_cell(turn: &mut Turn, command: CellCommand) -> Option<()> {
    let (Int(x), Int(y)) = (turn.a(), turn.b()) else { return None };
    let Int(ball) = (if command == CellCommand::Set { turn.c() } else { Int(y) }) else { return None };
    let result = Some(turn.vm.world.quickly(command, x, y, ball)).filter(|result| !matches!(result, Value::Unset))?;
    turn.pay(QUICK_STEPS);
    turn.give(result)
}

/// The frame of a call that an instruction made.
#[inline(always)]
fn caller(turn: &Turn) -> Option<Frame> {
    turn.vm.frames.last().copied().filter(|frame| frame.caller == Caller::Instruction)
}

#[inline(always)]
fn leave(turn: &mut Turn, frame: Frame) -> Option<()> {
    turn.window = window_at(turn.machine.stack, frame.base as usize)?;
    turn.vm.frames.retreat();
    turn.vm.base = frame.base as usize;
    Some(())
}

#[inline(always)]
fn give_back(turn: &mut Turn, result: &Cell<Value>) -> Option<()> {
    let vm = &mut *turn.vm;
    let frame = vm.frames.last().filter(|frame| frame.caller == Caller::Instruction)?;
    turn.window = window_at(turn.machine.stack, frame.base as usize)?;
    vm.base = frame.base as usize;
    turn.window[usize::from(frame.to)].set(result.get());
    let pc = frame.pc;
    vm.frames.retreat();
    turn.go_to(pc)
}

/// Returns two values, if the caller unpacks them at once.
#[inline(always)]
fn give_both(turn: &mut Turn) -> Option<()> {
    let (frame, a, b) = (caller(turn)?, turn.a(), turn.b());
    match *turn.vm.instructions.get(frame.pc as usize)? {
        Unpack { first, from, count: 2, is_last_use: true } if from == frame.to => {
            leave(turn, frame)?;
            turn.put(first, a);
            turn.put(first.wrapping_add(1), b);
            turn.go_to(frame.pc + 1)
        }
        _ => turn.next(),
    }
}
