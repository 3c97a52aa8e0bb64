//! Reading and writing an item. Each way to it has a handler for each way in which items are stored.
//!
//! The container is in `a`, the indices are in `b` and `c`, and the item is in `to`.

use std::marker::PhantomData;

use super::Lesson;
use super::places::{Global, Holder, Local, Referred};
use super::turn::{Handler, Op, Turn};
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::bytecode::{CELL_REACH, ITEM_REACH, ShapeId};
use crate::lang::runtime::Value::{self, Dict, Int, List, Text, Tuple};
use crate::lang::runtime::{Item, LetterCode, Packing, Seq};
use crate::lang::vm::shortcuts::*;

/// A way to an item.
trait Path {
    /// How many instructions it skips, and the steps that a read takes beside its own.
    const REACH: u8 = 0;
    const STEPS: i64 = 0;

    /// The container that holds the item itself.
    fn container(turn: &Turn) -> Option<Value>;

    #[inline(always)]
    fn index(turn: &Turn) -> Value {
        turn.b()
    }

    /// What is added to that index. A sum that overflows is far outside any list, and so is its wrapped value.
    #[inline(always)]
    fn shift(turn: &Turn) -> i64 {
        if Self::REACH == 0 { 0 } else { turn.op.number }
    }

    #[inline(always)]
    fn whole_index(turn: &Turn) -> Option<i64> {
        if let Int(index) = Self::index(turn) { Some(index.wrapping_add(Self::shift(turn))) } else { None }
    }
}

/// `a[i]`, `a[3]`, `a[i + 1]` and `a[i + 1][j - 1]`.
struct Plain;
struct Numbered;
struct Shifted<H>(PhantomData<H>);
struct InRow<H>(PhantomData<H>);

impl Path for Plain {
    #[inline(always)]
    fn container(turn: &Turn) -> Option<Value> {
        Some(turn.a())
    }
}

impl Path for Numbered {
    #[inline(always)]
    fn container(turn: &Turn) -> Option<Value> {
        Some(turn.a())
    }

    #[inline(always)]
    fn index(turn: &Turn) -> Value {
        Int(turn.op.number)
    }
}

impl<H: Holder> Path for Shifted<H> {
    const REACH: u8 = ITEM_REACH;

    #[inline(always)]
    fn container(turn: &Turn) -> Option<Value> {
        H::value(turn)
    }
}

impl<H: Holder> Path for InRow<H> {
    const REACH: u8 = CELL_REACH;
    const STEPS: i64 = 1;

    #[inline(always)]
    fn container(turn: &Turn) -> Option<Value> {
        let List(rows) = H::value(turn)? else { return None };
        let (rows, Int(index)) = (turn.object(rows)?, turn.b()) else { return None };
        rows.items.row(rows.position(index.wrapping_add(turn.op.by.into()))).copied()
    }

    #[inline(always)]
    fn index(turn: &Turn) -> Value {
        turn.c()
    }
}

/// What an instruction is about to do.
#[derive(Clone, Copy)]
struct Access<'a> {
    lesson: &'a Lesson<'a>,
    writes: bool,
    container: Value,
    index: Value,
    /// What it stores.
    item: Value,
}

pub fn choose(lesson: &Lesson, instruction: Instruction) -> Option<Op> {
    let writes = matches!(instruction, SetIndex { .. } | TrySetItem { .. } | TrySetCell { .. })
        || matches!(instruction, TrySetGlobalItem { .. } | TrySetGlobalCell { .. });
    let is_global = matches!(instruction, TryGlobalItem { .. } | TryGlobalCell { .. })
        || matches!(instruction, TrySetGlobalItem { .. } | TrySetGlobalCell { .. });
    let held = |a: u8| if is_global { lesson.vm.globals[usize::from(a)] } else { lesson.value(a) };
    let is_referred = |a| matches!(held(a), Value::Reference(_));
    let access = |container, index, to| Access { lesson, writes, container, index, item: lesson.value(to) };
    // A string's first index, and whether it holds characters.
    let blank = Op { target: lesson.rules.text_base.into(), flag: lesson.rules.has_chars, ..lesson.blank };
    Some(match instruction {
        GetIndex { to, object: a, index: b } | SetIndex { from: to, object: a, index: b } => {
            Op { run: access(held(a), lesson.value(b), to).handler::<Plain>(), to, a, b, ..blank }
        }
        GetIndexInt { to, object: a, index } => Op {
            run: access(held(a), Int(index.into()), to).reader::<Numbered>(),
            to,
            a,
            number: index.into(),
            ..blank
        },
        TryItem { to, object: a, index: b, shift, .. }
        | TryGlobalItem { to, global: a, index: b, shift, .. }
        | TrySetItem { from: to, object: a, index: b, shift, .. }
        | TrySetGlobalItem { from: to, global: a, index: b, shift, .. } => {
            let access = access(lesson.vm.peek(held(a)), lesson.value(b), to);
            let run = match (is_global, is_referred(a)) {
                (true, _) => access.handler::<Shifted<Global>>(),
                (_, true) => access.handler::<Shifted<Referred>>(),
                _ => access.handler::<Shifted<Local>>(),
            };
            Op { run, to, a, b, number: shift.into(), ..blank }
        }
        TryCell { to, object: a, indices: [b, c], shifts: [by, shift], .. }
        | TryGlobalCell { to, global: a, indices: [b, c], shifts: [by, shift], .. }
        | TrySetCell { from: to, object: a, indices: [b, c], shifts: [by, shift], .. }
        | TrySetGlobalCell { from: to, global: a, indices: [b, c], shifts: [by, shift], .. } => {
            let (List(rows), Int(row)) = (lesson.vm.peek(held(a)), lesson.value(b)) else { return None };
            let rows = &lesson.vm.heap[rows];
            let access = access(*rows.items.row(rows.position(row.wrapping_add(by.into())))?, lesson.value(c), to);
            let run = match (is_global, is_referred(a)) {
                (true, _) => access.handler::<InRow<Global>>(),
                (_, true) => access.handler::<InRow<Referred>>(),
                _ => access.handler::<InRow<Local>>(),
            };
            Op { run, to, a, b, c, by, number: shift.into(), ..blank }
        }
        _ => return None,
    })
}

impl Access<'_> {
    fn handler<P: Path>(self) -> Handler {
        if self.writes { self.writer::<P>() } else { self.reader::<P>() }
    }

    /// The list, if it is always of one kind and the index is in the usual range.
    fn list(&self) -> Option<&Seq> {
        let (List(list), Int(index), false) = (self.container, self.index, self.lesson.is_mixed) else { return None };
        Some(&self.lesson.vm.heap[list]).filter(|list| index >= i64::from(list.low.min(0)) && !list.items.has_gap())
    }

    fn reader<P: Path>(self) -> Handler {
        match (self.list().map(|list| list.items.packing()), self.container, self.index) {
            (Some(Packing::Values), ..) => handler!(read::<P, Value>),
            (Some(Packing::Ints), ..) => handler!(read::<P, i32>),
            (Some(Packing::Longs), ..) => handler!(read::<P, i64>),
            (Some(Packing::Reals), ..) => handler!(read::<P, f64>),
            (Some(Packing::Truths), ..) => handler!(read::<P, bool>),
            (Some(Packing::Letters), ..) => handler!(read::<P, LetterCode>),
            _ if self.lesson.is_mixed => handler!(read_any::<P>),
            (_, Tuple(_), Int(0..)) => handler!(read_part::<P>),
            (_, Text(text), Int(0..)) if self.lesson.vm.heap.ascii_at(text, 0).is_some() => handler!(read_letter::<P>),
            (_, Dict(_), _) => handler!(read_entry::<P>),
            _ => handler!(read_any::<P>),
        }
    }

    fn writer<P: Path>(self) -> Handler {
        let list = self.list().filter(|list| fits(list.element, self.item));
        match (list.map(|list| (list.items.packing(), list.element)), self.container) {
            (Some((Packing::Values, ShapeId::UNTYPED)), _) => handler!(|turn| write_value::<P>(turn, ShapeId::UNTYPED)),
            (Some((Packing::Values, ShapeId::INT)), _) => handler!(|turn| write_value::<P>(turn, ShapeId::INT)),
            (Some((Packing::Values, ShapeId::BOOL)), _) => handler!(|turn| write_value::<P>(turn, ShapeId::BOOL)),
            (Some((Packing::Ints, ShapeId::INT)), _) => handler!(|turn| write::<P, i32>(turn, ShapeId::INT)),
            (Some((Packing::Longs, ShapeId::LONG)), _) => handler!(|turn| write::<P, i64>(turn, ShapeId::LONG)),
            (Some((Packing::Reals, ShapeId::REAL)), _) => handler!(|turn| write::<P, f64>(turn, ShapeId::REAL)),
            (Some((Packing::Truths, _)), _) => handler!(|turn| write::<P, bool>(turn, ShapeId::BOOL)),
            (_, Dict(_)) if !self.lesson.is_mixed => handler!(write_entry::<P>),
            _ => handler!(write_any::<P>),
        }
    }
}

#[inline(always)]
fn give<P: Path>(turn: &mut Turn, item: Value, steps: i64) -> Option<()> {
    turn.put(turn.op.to, item);
    turn.skip(P::REACH, P::STEPS + steps)
}

#[inline(always)]
fn read<P: Path, T: Item>(turn: &mut Turn) -> Option<()> {
    let List(list) = P::container(turn)? else { return None };
    let list = turn.object(list)?;
    give::<P>(turn, list.items.packed_at::<T>(list.position(P::whole_index(turn)?))?, 0)
}

#[inline(always)]
fn read_part<P: Path>(turn: &mut Turn) -> Option<()> {
    let (List(seq) | Tuple(seq)) = P::container(turn)? else { return None };
    let seq = turn.object(seq)?;
    give::<P>(turn, *seq.items.row(seq.position(P::whole_index(turn)?))?, 0)
}

#[inline(always)]
fn read_letter<P: Path>(turn: &mut Turn) -> Option<()> {
    let Text(text) = P::container(turn)? else { return None };
    let position = P::whole_index(turn)?.wrapping_sub(turn.op.target.into()) as u64;
    let byte = turn.vm.heap.ascii_at(text, position.try_into().ok()?)?;
    give::<P>(turn, letter(turn.op.flag, &turn.vm.letters, byte)?, 1)
}

#[inline(always)]
fn read_entry<P: Path>(turn: &mut Turn) -> Option<()> {
    let (Dict(table), 0) = (P::container(turn)?, P::shift(turn)) else { return None };
    give::<P>(turn, entry(&turn.vm.heap, table, P::index(turn))?, TABLE_STEPS)
}

/// This and `set_inside` are kept out of line, or each path would have a copy.
#[inline(never)]
fn item_inside(seq: &Seq, index: i64) -> Option<Value> {
    seq.items.at(seq.position(index))
}

#[inline(never)]
fn set_inside(list: &mut Seq, index: i64, item: Value) -> Option<()> {
    set_plainly(list, index, item)
}

#[inline(always)]
fn read_any<P: Path>(turn: &mut Turn) -> Option<()> {
    let container = P::container(turn)?;
    if let (List(seq) | Tuple(seq), Some(index)) = (container, P::whole_index(turn))
        && let Some(item) = item_inside(turn.object(seq)?, index)
    {
        return give::<P>(turn, item, 0);
    }
    let vm = &*turn.vm;
    let rules = &vm.code().function_at(turn.op.position as usize).rules;
    let (item, steps) = item_otherwise(&vm.heap, rules, &vm.letters, container, P::index(turn), P::shift(turn) as i8)?;
    give::<P>(turn, item, steps)
}

/// For a list of `element`s, all of which a `T` can hold, and nothing else.
#[inline(always)]
fn write<P: Path, T: Item>(turn: &mut Turn, element: ShapeId) -> Option<()> {
    let List(list) = P::container(turn)? else { return None };
    let (index, item) = (P::whole_index(turn)?, turn.get(turn.op.to));
    let list = turn.heap().find_mut(list).filter(|list| list.element == element)?;
    list.items.set_packed::<T>(list.position(index), item)?;
    turn.skip(P::REACH, 0)
}

#[inline(always)]
fn write_value<P: Path>(turn: &mut Turn, element: ShapeId) -> Option<()> {
    if fits(element, turn.get(turn.op.to)) { write::<P, Value>(turn, element) } else { None }
}

#[inline(always)]
fn write_entry<P: Path>(turn: &mut Turn) -> Option<()> {
    let (Dict(table), 0) = (P::container(turn)?, P::shift(turn)) else { return None };
    let (key, value) = (P::index(turn), turn.get(turn.op.to));
    set_entry(turn.heap(), table, key, value)?;
    turn.skip(P::REACH, ALLOCATION_STEPS)?;
    turn.grown()
}

#[inline(always)]
fn write_any<P: Path>(turn: &mut Turn) -> Option<()> {
    let (container, item) = (P::container(turn)?, turn.get(turn.op.to));
    if let (List(list), Some(index)) = (container, P::whole_index(turn))
        && set_inside(turn.heap().find_mut(list)?, index, item).is_some()
    {
        return turn.skip(P::REACH, 0);
    }
    let (index, position, vm) = ((P::index(turn), P::shift(turn) as i8), turn.op.position as usize, &mut *turn.vm);
    let around = (&vm.program.code, &vm.program.code.function_at(position).rules);
    let steps = set_otherwise(&mut vm.heap, around, container, index, item)?;
    turn.skip(P::REACH, steps)?;
    turn.grown()
}
