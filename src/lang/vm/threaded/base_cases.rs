//! A call of a function that begins with `if n < 2: return n`, as most recursive ones do. The call makes that test
//! itself, so the base case needs no frame.
//!
//! The test is of the callee's register `b` with its `c`, or with `by`. The result is its `d`, or the constant in `number`.

use super::Lesson;
use super::calls::enter;
use super::hot::jump_target;
use super::turn::{Handler, Op, Turn, Window, window_at};
use crate::lang::bytecode::Instruction::*;
use crate::lang::bytecode::Register;
use crate::lang::runtime::Value::{self, Int};
use crate::lang::vm::shortcuts::{Equal, Less, Test};

#[derive(Clone, Copy)]
enum Bound {
    In(Register),
    Fixed(i8),
}

/// `call` is the op that only enters the function.
pub fn choose(lesson: &Lesson, call: Op) -> Option<Op> {
    use Bound::*;
    let (entry, instructions) = (call.target as usize, &lesson.vm.instructions);
    let (left, right, is_equality, jumps_when) = match *instructions.get(entry).filter(|_| !lesson.is_mixed)? {
        JumpIfEqual { a, b, when, .. } => (a, In(b), true, when),
        JumpIfLess { a, b, when, .. } | JumpIfGreater { a: b, b: a, when, .. } => (a, In(b), false, when),
        JumpIfGreaterEqual { a, b, when, .. } | JumpIfLessEqual { a: b, b: a, when, .. } => (a, In(b), false, !when),
        JumpIfEqualInt { a, b, when, .. } => (a, Fixed(b), true, when),
        JumpIfLessInt { a, b, when, .. } => (a, Fixed(b), false, when),
        JumpIfGreaterEqualInt { a, b, when, .. } => (a, Fixed(b), false, !when),
        JumpIfLessEqualInt { a, b, when, .. } => (a, Fixed(b.checked_add(1)?), false, when),
        JumpIfGreaterInt { a, b, when, .. } => (a, Fixed(b.checked_add(1)?), false, !when),
        _ => return None,
    };
    let is_whole = |register| {
        Some(()).filter(|()| matches!(call.a.checked_add(register).map(|own| lesson.value(own)), Some(Int(_))))
    };
    is_whole(left)?;
    let (c, by) = match right {
        In(register) => is_whole(register).map(|()| (register, 0))?,
        Fixed(number) => (0, number),
    };
    let ways = [entry + 1, jump_target(entry, instructions[entry])?];
    let (way, (d, constant)) = ways.iter().enumerate().find_map(|(way, &position)| match instructions[position] {
        Return { from } => Some((way, (from, None))),
        ReturnConstant { constant } => Some((way, (0, Some(constant)))),
        _ => None,
    })?;
    let pick = match (is_equality, right) {
        (true, In(_)) => handler_for::<Equal, false>,
        (true, Fixed(_)) => handler_for::<Equal, true>,
        (false, In(_)) => handler_for::<Less, false>,
        (false, Fixed(_)) => handler_for::<Less, true>,
    };
    let (run, number) = (pick(jumps_when == (way == 1), constant.is_some()), constant.unwrap_or(0).into());
    Some(Op { run, number, target: ways[1 - way] as u32, b: left, c, d, by, ..call })
}

fn handler_for<T: Test, const IS_FIXED: bool>(returns_when: bool, gives_constant: bool) -> Handler {
    match (returns_when, gives_constant) {
        (true, true) => handler!(|turn| call::<T, IS_FIXED, true>(turn, constant)),
        (true, false) => handler!(|turn| call::<T, IS_FIXED, true>(turn, argument)),
        (false, true) => handler!(|turn| call::<T, IS_FIXED, false>(turn, constant)),
        (false, false) => handler!(|turn| call::<T, IS_FIXED, false>(turn, argument)),
    }
}

#[inline(always)]
fn constant(turn: &Turn, _: &Window) -> Option<Value> {
    turn.vm.constants.get(turn.op.number as usize).copied()
}

#[inline(always)]
fn argument(turn: &Turn, callee: &Window) -> Option<Value> {
    Some(callee[usize::from(turn.op.d)].get())
}

#[inline(always)]
fn call<T: Test, const IS_FIXED: bool, const RETURNS_WHEN: bool>(
    turn: &mut Turn,
    result: impl FnOnce(&Turn, &Window) -> Option<Value>,
) -> Option<()> {
    let op = turn.op;
    // A call meets the limit on depth even if it takes no frame.
    turn.vm.frames.next_place()?;
    let callee = window_at(turn.machine.stack, turn.vm.base + usize::from(op.a))?;
    let whole = |register: Register| if let Int(int) = callee[usize::from(register)].get() { Some(int) } else { None };
    if T::holds(whole(op.b)?, if IS_FIXED { op.by.into() } else { whole(op.c)? }) != RETURNS_WHEN {
        return enter(turn, |op| op.target).map(|()| turn.pay(1));
    }
    let result = result(turn, callee)?;
    turn.pay(2);
    turn.give(result)
}
