//! Making lists and tuples, and the methods of containers.

use super::Lesson;
use super::turn::{Handler, Op, Turn};
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::bytecode::{Method, Register};
use crate::lang::runtime::VALUE_BYTES;
use crate::lang::runtime::Value::{self, Dict, List, Set, Text, Tuple};
use crate::lang::syntax::ast::ListKind;
use crate::lang::vm::shortcuts::*;

/// Tells the op of a library's method from that of the program's own.
const LIBRARY: i8 = 1;

pub fn is_of_library(call: &Op) -> bool {
    call.by == LIBRARY
}

pub fn choose(lesson: &Lesson, instruction: Instruction) -> Option<Op> {
    let op = |run, to, a, b| Op { run, to, a, b, ..lesson.blank };
    let in_a_row = |run, to, a: Register| Op { c: a.wrapping_add(2), ..op(run, to, a, a.wrapping_add(1)) };
    Some(match instruction {
        NewList { to, first, count } | NewTuple { to, first, count } => {
            let run = match count {
                0 => handler!(|turn| make(turn, &[])),
                1 => handler!(|turn| make(turn, &[turn.a()])),
                2 => handler!(|turn| make(turn, &[turn.a(), turn.b()])),
                3 => handler!(|turn| make(turn, &[turn.a(), turn.b(), turn.c()])),
                4 => handler!(|turn| make(turn, &[turn.a(), turn.b(), turn.c(), turn.get(turn.op.c.wrapping_add(1))])),
                _ => return None,
            };
            Op { flag: matches!(instruction, NewList { .. }), ..in_a_row(run, to, first) }
        }
        Insert { container, item } => op(handler!(append), 0, container, item),
        Append { list, item, is_new, .. } => Op { flag: is_new, ..op(handler!(append), 0, list, item) },
        PopLast { to, list, .. } => op(handler!(pop_last), to, list, 0),
        Unpack { first, from, count: 2, .. } => op(handler!(unpack::<2>), first, from, 0),
        Unpack { first, from, count: 3, .. } => op(handler!(unpack::<3>), first, from, 0),
        Unpack { first, from, count: 4, .. } => op(handler!(unpack::<4>), first, from, 0),
        Length { to, a, .. } | Count { to, a, .. } if let Value::Object(view) = lesson.value(a) => {
            length_of_view(&lesson.vm.heap, view).map(|_| op(handler!(view_length), to, a, 0))?
        }
        Length { to, a, .. } => op(handler!(length), to, a, 0),
        Count { to, a, .. } => Op { flag: lesson.rules.has_chars, ..op(handler!(count), to, a, 0) },
        GetSlice { to, object, from, until } => Op { c: until, ..op(handler!(part), to, object, from) },
        CallMethod { to, first, count, site, refers: false } => {
            let method = direct_method(lesson.vm.code(), site, lesson.value(first))?.method?;
            let run = match lesson.value(first) {
                List(_) => of_list(method)?,
                Dict(_) if count > 1 => of_table::<true>(method)?,
                Set(_) if count > 1 => of_table::<false>(method)?,
                Text(_) if method == Method::Item => handler!(letter_at),
                _ => return None,
            };
            Op { flag: count > 2, by: LIBRARY, ..in_a_row(run, to, first) }
        }
        _ => return None,
    })
}

#[inline(always)]
fn make(turn: &mut Turn, items: &[Value]) -> Option<()> {
    let seq = turn.heap().make_seq(items);
    turn.give_made(if turn.op.flag { List(seq) } else { Tuple(seq) }, ALLOCATION_STEPS)
}

#[inline(always)]
fn append(turn: &mut Turn) -> Option<()> {
    let (List(list), mut item) = (turn.a(), turn.b()) else { return None };
    let element = turn.object(list)?.element;
    if !fits(element, item) {
        std::hint::cold_path();
        let (copy, vm) = (!turn.op.flag, &mut *turn.vm);
        item = converted(&mut vm.heap, &vm.program.code, element, item, copy)?;
        turn.pay(ALLOCATION_STEPS);
    }
    turn.heap().unnoted_mut(list).items.push(item);
    turn.heap().bytes += VALUE_BYTES;
    turn.next()?;
    turn.grown()
}

#[inline(always)]
fn pop_last(turn: &mut Turn) -> Option<()> {
    let List(list) = turn.a() else { return None };
    let item = turn.heap().find_mut(list).filter(|list| list.kind == ListKind::List)?.items.pop()?;
    turn.give(item)
}

#[inline(always)]
fn unpack<const COUNT: usize>(turn: &mut Turn) -> Option<()> {
    let (List(seq) | Tuple(seq)) = turn.a() else { return None };
    let items: &[Value; COUNT] = turn.object(seq)?.items.plain()?.try_into().ok()?;
    for (place, &item) in items.iter().enumerate() {
        turn.window[usize::from(turn.op.to.wrapping_add(place as u8))].set(item);
    }
    turn.next()
}

#[inline(always)]
fn length(turn: &mut Turn) -> Option<()> {
    turn.give(Value::from(match turn.a() {
        List(list) | Tuple(list) => turn.object(list)?.items.len(),
        Dict(table) | Set(table) => turn.object(table)?.len(),
        Text(text) => turn.object(text)?.length(),
        _ => return None,
    }))
}

#[inline(always)]
fn view_length(turn: &mut Turn) -> Option<()> {
    let Value::Object(view) = turn.a() else { return None };
    turn.give(length_of_view(&turn.vm.heap, view)?.into())
}

#[inline(always)]
fn count(turn: &mut Turn) -> Option<()> {
    turn.give(Value::from(match turn.a() {
        List(list) => turn.object(list).filter(|list| list.kind != ListKind::Grid)?.items.len(),
        Text(text) if turn.op.flag => turn.object(text)?.length(),
        _ => return None,
    }))
}

#[inline(always)]
fn part(turn: &mut Turn) -> Option<()> {
    let (List(list), from, until) = (turn.a(), turn.b(), turn.c()) else { return None };
    let part = slice(turn.heap(), list, from, until)?;
    turn.give_made(List(part), ALLOCATION_STEPS)
}

/// A handler for each of these methods, in which `$apply` knows which it is.
macro_rules! by_method {
    ($method:expr, $apply:expr, $($name:ident)|*) => {
        match $method {
            $(Method::$name => Some(handler!(|turn| $apply(turn, Method::$name))),)*
            _ => None,
        }
    };
}

fn of_list(method: Method) -> Option<Handler> {
    #[inline(always)]
    fn apply(turn: &mut Turn, method: Method) -> Option<()> {
        let (list @ List(_), argument) = (turn.a(), turn.b()) else { return None };
        let result = by_position(turn.heap(), method, list, argument)?;
        turn.give_made(result, QUICK_STEPS)
    }

    by_method!(method, apply, IsEmpty | First | Last | TakeFirst | TakeLast | Take | Push | Item)
}

fn of_table<const IS_DICT: bool>(method: Method) -> Option<Handler> {
    #[inline(always)]
    fn apply<const IS_DICT: bool>(turn: &mut Turn, method: Method) -> Option<()> {
        let ((Dict(table), true) | (Set(table), false)) = (turn.a(), IS_DICT) else { return None };
        let (key, default) = (turn.b(), if turn.op.flag { turn.c() } else { Value::Nil });
        let result = by_key(turn.heap(), table, method, key, default)?;
        turn.give_made(result, ALLOCATION_STEPS)
    }

    by_method!(method, apply::<IS_DICT>, Get | Add | Remove | Has | Count)
}

#[inline(always)]
fn letter_at(turn: &mut Turn) -> Option<()> {
    let (text @ Text(_), index) = (turn.a(), turn.b()) else { return None };
    let letter = by_position(turn.heap(), Method::Item, text, index)?;
    turn.give_made(letter, QUICK_STEPS)
}
