//! The start of a loop, and the end of each round. The counter or the item is in `to`.

use super::Lesson;
use super::turn::{Handler, Op, Turn};
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::runtime::Value::{self, Dict, Int, List, Set, Text, Tuple};
use crate::lang::vm::cursor::Cursor;
use crate::lang::vm::shortcuts::*;

pub fn choose(lesson: &Lesson, instruction: Instruction) -> Option<Op> {
    // A loop's state lies in a row of registers from `a`.
    let op = |run, to, a: u8, offset: i32| Op {
        run,
        to,
        a,
        b: a.wrapping_add(1),
        c: a.wrapping_add(2),
        target: lesson.target(offset),
        ..lesson.blank
    };
    Some(match instruction {
        StartCount { counter, state, inclusive, offset } => {
            Op { flag: inclusive, ..op(handler!(start_count), counter, state, offset) }
        }
        StartFromZero { counter, state, offset } => op(handler!(start_from_zero), counter, state, offset),
        CountUp { counter, end, offset } => op(handler!(count_up), counter, end, offset),
        CountBy { counter, end, offset } => op(handler!(count_by), counter, end, offset),
        StepUp { counter, by, end, slack, offset, .. } => {
            let run = match slack {
                0 => handler!(|turn| step(turn, turn.a(), 1, Less::holds)),
                _ => handler!(|turn| step(turn, turn.a(), 1, LessEqual::holds)),
            };
            Op { by, ..op(run, counter, end, offset.into()) }
        }
        StepUpToGlobal { counter, by, end, slack, offset, .. } => {
            let run = match slack {
                0 => handler!(|turn| step(turn, turn.global(turn.op.a)?, 2, Less::holds)),
                _ => handler!(|turn| step(turn, turn.global(turn.op.a)?, 2, LessEqual::holds)),
            };
            Op { by, ..op(run, counter, end, offset.into()) }
        }
        StepUpToInt { counter, by, end, offset, .. } => {
            let run = handler!(|turn| step(turn, Int(turn.op.number), 1, Less::holds));
            Op { by, number: end.into(), ..op(run, counter, 0, offset.into()) }
        }
        StepDownToInt { counter, by, end, offset, .. } => {
            let run = handler!(|turn| step(turn, Int(turn.op.number), 1, Greater::holds));
            Op { by, number: end.into(), ..op(run, counter, 0, offset.into()) }
        }
        StartEach { state, offset } => op(handler!(start_each), 0, state, offset),
        Next { to, state, offset, .. } => {
            Op { flag: lesson.rules.has_chars, ..op(next(lesson, lesson.value(state))?, to, state, offset) }
        }
        _ => return None,
    })
}

#[inline(always)]
fn start_count(turn: &mut Turn) -> Option<()> {
    let (Int(start), Int(last), Int(by)) = (turn.a(), turn.b(), turn.c()) else { return None };
    let limit = last.checked_add(if turn.op.flag { by.signum() } else { 0 }).filter(|_| by != 0)?;
    turn.put(turn.op.b, Int(limit));
    if if by > 0 { start < limit } else { start > limit } { turn.give(Int(start)) } else { turn.jump() }
}

#[inline(always)]
fn start_from_zero(turn: &mut Turn) -> Option<()> {
    let Int(end) = turn.b() else { return None };
    if end > 0 { turn.give(Int(0)) } else { turn.jump() }
}

#[inline(always)]
fn go_round(turn: &mut Turn, item: Value) -> Option<()> {
    turn.put(turn.op.to, item);
    turn.jump()
}

#[inline(always)]
fn count_up(turn: &mut Turn) -> Option<()> {
    let (Int(count), Int(end)) = (turn.get(turn.op.to), turn.a()) else { return None };
    let next = count.wrapping_add(1);
    if next < end { go_round(turn, Int(next)) } else { turn.next() }
}

#[inline(always)]
fn count_by(turn: &mut Turn) -> Option<()> {
    let (Int(count), Int(end), Int(by)) = (turn.get(turn.op.to), turn.a(), turn.b()) else { return None };
    let next = count.checked_add(by)?;
    if if by > 0 { next < end } else { next > end } { go_round(turn, Int(next)) } else { turn.next() }
}

/// Steps a counter, and does the work of the `test_length` instructions that follow.
#[inline(always)]
fn step(turn: &mut Turn, end: Value, test_length: u8, goes_on: impl FnOnce(i64, i64) -> bool) -> Option<()> {
    let (Int(end), Int(count)) = (end, turn.get(turn.op.to)) else { return None };
    let next = i32::try_from(count.wrapping_add(turn.op.by.into())).ok()?.into();
    turn.put(turn.op.to, Int(next));
    if goes_on(next, end) { turn.jump() } else { turn.skip(test_length, 0) }
}

#[inline(always)]
fn start_each(turn: &mut Turn) -> Option<()> {
    match turn.a() {
        List(list) | Tuple(list) if is_walked_as_it_is(turn.object(list)?) => {}
        Value::Range(_) | Value::Generator(_) | Text(_) => {}
        _ => return None,
    }
    turn.put(turn.op.b, Int(0));
    turn.jump()
}

fn next(lesson: &Lesson, items: Value) -> Option<Handler> {
    Some(match items {
        List(list) | Tuple(list) if !lesson.is_mixed && lesson.vm.heap[list].items.plain().is_some() => {
            handler!(|turn| {
                let (List(list) | Tuple(list), Int(at)) = (turn.a(), turn.b()) else { return None };
                let item = turn.object(list)?.items.plain()?.get(at as usize).copied();
                if let Some(item) = item { take(turn, at, item) } else { turn.next() }
            })
        }
        List(_) | Tuple(_) => handler!(|turn| {
            let (List(list) | Tuple(list), Int(at)) = (turn.a(), turn.b()) else { return None };
            if let Some(item) = turn.object(list)?.items.at(at as usize) { take(turn, at, item) } else { turn.next() }
        }),
        Text(_) => handler!(|turn| {
            let (Text(text), Int(at), vm) = (turn.a(), turn.b(), &*turn.vm) else { return None };
            let item = letter(turn.op.flag, &vm.letters, *vm.heap.text(text).as_bytes().get(at as usize)?)?;
            turn.pay(QUICK_STEPS);
            take(turn, at, item)
        }),
        Dict(_) | Set(_) => handler!(|turn| {
            let (Dict(table) | Set(table), Int(at)) = (turn.a(), turn.b()) else { return None };
            let item = Cursor(at).plain_item(turn.object(table)?)?;
            turn.pay(QUICK_STEPS);
            take(turn, at, item)
        }),
        _ => return None,
    })
}

#[inline(always)]
fn take(turn: &mut Turn, position: i64, item: Value) -> Option<()> {
    turn.put(turn.op.b, Int(position + 1));
    go_round(turn, item)
}
