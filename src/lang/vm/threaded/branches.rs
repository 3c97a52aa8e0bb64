//! Conditions and their jumps.

use std::cmp::Ordering;

use super::Lesson;
use super::turn::{Handler, InB, Number, Op, Operand, Turn};
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::bytecode::Register;
use crate::lang::runtime::Value::{self, Char, Dict, False, Int, Real, Set, True};
use crate::lang::vm::keys::find_simple;
use crate::lang::vm::shortcuts::*;

pub fn choose(lesson: &Lesson, mut instruction: Instruction) -> Option<Op> {
    let target = lesson.target(*instruction.offset_mut()?);
    let op = |run, a, b, when| Op { run, a, b, flag: when, target, ..lesson.blank };
    let with = |run, a, b: i8, when| Op { number: b.into(), ..op(run, a, 0, when) };
    Some(match instruction {
        Jump { .. } => op(handler!(|turn| turn.jump()), 0, 0, true),
        JumpIf { a, when, .. } => {
            op(if when { truth::<true>(lesson, a) } else { truth::<false>(lesson, a) }, a, 0, when)
        }
        JumpIfNil { a, when, .. } => op(handler!(|turn| branch(turn, turn.a().is_nil())), a, 0, when),
        JumpIfGiven { a, .. } => {
            op(handler!(|turn| turn.jump_if(!matches!(turn.a(), Value::Unset | Value::Undefined))), a, 0, true)
        }
        JumpIfLess { a, b, when, .. } => op(order::<Less>(lesson, a, b, when), a, b, when),
        JumpIfLessEqual { a, b, when, .. } => op(order::<LessEqual>(lesson, a, b, when), a, b, when),
        JumpIfGreater { a, b, when, .. } => op(order::<Greater>(lesson, a, b, when), a, b, when),
        JumpIfGreaterEqual { a, b, when, .. } => op(order::<GreaterEqual>(lesson, a, b, when), a, b, when),
        JumpIfEqual { a, b, when, .. } => {
            op(of_one_kind::<Equal>(lesson, a, b, when).unwrap_or(handler!(any_equal)), a, b, when)
        }
        JumpIfSame { a, b, when, .. } => {
            op(of_one_kind::<Equal>(lesson, a, b, when).unwrap_or(handler!(any_same)), a, b, when)
        }
        JumpIfIn { a, b, when, .. } => op(handler!(has_key), a, b, when),
        JumpIfLessInt { a, b, when, .. } => with(against_number::<Less>(lesson, a, when), a, b, when),
        JumpIfLessEqualInt { a, b, when, .. } => with(against_number::<LessEqual>(lesson, a, when), a, b, when),
        JumpIfGreaterInt { a, b, when, .. } => with(against_number::<Greater>(lesson, a, when), a, b, when),
        JumpIfGreaterEqualInt { a, b, when, .. } => with(against_number::<GreaterEqual>(lesson, a, when), a, b, when),
        JumpIfEqualInt { a, b, when, .. } => with(against_number::<Equal>(lesson, a, when), a, b, when),
        _ => return None,
    })
}

/// The commonest handlers come in two copies instead, so that they need not read the flag.
#[inline(always)]
fn branch(turn: &mut Turn, truth: bool) -> Option<()> {
    turn.jump_if(truth == turn.op.flag)
}

fn truth<const WHEN: bool>(lesson: &Lesson, a: Register) -> Handler {
    match lesson.value(a) {
        _ if lesson.is_mixed => handler!(any_truth),
        True | False => handler!(|turn| match turn.a() {
            True => turn.jump_if(WHEN),
            False => turn.jump_if(!WHEN),
            _ => None,
        }),
        Int(_) => handler!(|turn| turn.jump_if((Number::wholes(turn)?.0 != 0) == WHEN)),
        _ => handler!(any_truth),
    }
}

#[inline(always)]
fn any_truth(turn: &mut Turn) -> Option<()> {
    let (vm, position) = (&*turn.vm, turn.op.position as usize);
    branch(turn, plain_truth(&vm.heap, turn.a(), || vm.code().function_at(position).rules.empty_is_false)?)
}

fn of_one_kind<T: Test>(lesson: &Lesson, a: Register, b: Register, when: bool) -> Option<Handler> {
    fn pick<T: Test, const WHEN: bool>(a: Value, b: Value) -> Option<Handler> {
        Some(match (a, b) {
            (Int(_), Int(_)) => handler!(on_wholes::<T, InB, WHEN>),
            (Real(_), Real(_)) => {
                handler!(|turn| InB::reals(turn).and_then(|(a, b)| turn.jump_if(T::holds(a, b) == WHEN)))
            }
            (Char(_), Char(_)) => handler!(|turn| {
                let (Char(a), Char(b)) = (turn.a(), turn.b()) else { return None };
                turn.jump_if(T::holds(a.code(), b.code()) == WHEN)
            }),
            _ => return None,
        })
    }

    let pick = if when { pick::<T, true> } else { pick::<T, false> };
    pick(lesson.value(a), lesson.value(b)).filter(|_| !lesson.is_mixed)
}

#[inline(always)]
fn on_wholes<T: Test, B: Operand, const WHEN: bool>(turn: &mut Turn) -> Option<()> {
    let (a, b) = B::wholes(turn)?;
    turn.jump_if(T::holds(a, b) == WHEN)
}

fn order<T: Test>(lesson: &Lesson, a: Register, b: Register, when: bool) -> Handler {
    of_one_kind::<T>(lesson, a, b, when).unwrap_or(handler!(any_order::<T>))
}

#[inline(always)]
fn any_order<T: Test>(turn: &mut Turn) -> Option<()> {
    let (a, b) = (turn.a(), turn.b());
    if let Some(truth) = holds::<T>(a, b) {
        return branch(turn, truth);
    }
    let (heap, rules) = turn.heap_and_rules();
    let order = short_order(heap, rules, a, b)?;
    turn.pay(QUICK_STEPS);
    branch(turn, T::holds(order, Ordering::Equal))
}

fn against_number<T: Test>(lesson: &Lesson, a: Register, when: bool) -> Handler {
    match (lesson.value(a), lesson.is_mixed, when) {
        (Int(_), false, true) => handler!(on_wholes::<T, Number, true>),
        (Int(_), false, false) => handler!(on_wholes::<T, Number, false>),
        _ => handler!(|turn| branch(turn, holds_with::<T>(turn.a(), turn.op.number)?)),
    }
}

#[inline(always)]
fn any_equal(turn: &mut Turn) -> Option<()> {
    let (a, b) = (turn.a(), turn.b());
    if let Some(truth) = InB::wholes(turn).map(|(a, b)| a == b).or_else(|| plainly_equal(turn.heap(), a, b)) {
        return branch(turn, truth);
    }
    let (heap, rules) = turn.heap_and_rules();
    let truth = equal_numbers(heap, rules, a, b)?;
    turn.pay(TABLE_STEPS);
    branch(turn, truth)
}

#[inline(always)]
fn any_same(turn: &mut Turn) -> Option<()> {
    branch(turn, plainly_same(&turn.vm.heap, turn.a(), turn.b())?)
}

#[inline(always)]
fn has_key(turn: &mut Turn) -> Option<()> {
    let (Dict(table) | Set(table)) = turn.b() else { return None };
    let found = find_simple(&turn.vm.heap, table, turn.a())?;
    turn.pay(TABLE_STEPS);
    branch(turn, found.slot().is_some())
}
