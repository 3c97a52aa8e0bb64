//! The hot loop: the common case of the common instructions. Everything else goes to `general`.

use std::hint::cold_path;
use std::sync::Arc;

use super::keys::find_simple;
use super::shortcuts::*;
use super::{Caller, Frame, Vm, WINDOW};
use crate::bytecode::{Instruction, ShapeId};
use crate::runtime::{Place, Result, Seq, VALUE_BYTES, Value};
use crate::syntax::ast::{BinaryOp, ListKind, UnaryOp};

/// Steps beyond the instruction's own, so that a step takes about the same time in any loop.
const TABLE_STEPS: i64 = 4;
const QUICK_STEPS: i64 = 2;
const ALLOCATION_STEPS: i64 = 6;

/// Why the loop let go of the machine.
enum Leave {
    /// The instruction before `pc` has not run.
    General,
    /// The same, for a `CallNative`.
    Native,
    /// The same, for a `CallMethod` on anything but an object.
    Method,
    /// It has run, and the budgets need a look.
    Settle,
    Statement,
}

#[inline(always)]
fn window(stack: &mut [Value], base: usize) -> Option<&mut [Value; WINDOW]> {
    stack.get_mut(base..)?.first_chunk_mut()
}

impl Vm {
    /// Runs until a frame made for Rust code returns or yields.
    pub(super) fn dispatch(&mut self) -> Result<Value> {
        let program = Arc::clone(&self.program);
        let instructions = program.code.instructions.as_slice();
        let mut announced = false;
        loop {
            let leave = if self.tracer.is_some() {
                self.run_fast::<true>(instructions, std::mem::take(&mut announced))
            } else {
                self.run_fast::<false>(instructions, false)
            };
            match leave {
                Leave::Native => self.call_native_instruction(&instructions[self.pc - 1])?,
                Leave::General => {
                    if let Some(result) = self.run_general(instructions[self.pc - 1])? {
                        return Ok(result);
                    }
                }
                Leave::Method => self.call_method_instruction(&instructions[self.pc - 1])?,
                Leave::Settle => {}
                Leave::Statement => {
                    self.announce_statement()?;
                    announced = true;
                    continue;
                }
            }
            self.settle()?;
        }
    }

    #[inline(never)]
    fn run_fast<const TRACED: bool>(&mut self, instructions: &[Instruction], mut announced: bool) -> Leave {
        use Instruction::*;
        use Value::{Dict, False, Int, List, Object, Reference, True, Tuple};

        let mut pc = self.pc;
        // The position at which fuel runs out. A jump moves both by the same amount, so every
        // instruction is counted and only jumps do any counting.
        let mut deadline = self.budget.fuel + pc as i64;
        let mut registers = window(&mut self.stack, self.base).expect("entering a function makes room for its window");
        let heap = &mut self.heap;

        let leave = 'run: loop {
            macro_rules! r {
                ($register:expr) => {
                    registers[usize::from($register)]
                };
            }
            macro_rules! leave {
                ($why:ident) => {{
                    cold_path();
                    break 'run Leave::$why;
                }};
            }
            macro_rules! or_general {
                ($option:expr) => {
                    match $option {
                        Some(value) => value,
                        None => leave!(General),
                    }
                };
            }
            macro_rules! go {
                ($distance:expr) => {{
                    let distance = $distance as i64;
                    pc = pc.wrapping_add(distance as usize);
                    deadline += distance;
                }};
            }
            macro_rules! jump {
                ($offset:expr) => {{
                    go!($offset);
                    if deadline < pc as i64 {
                        leave!(Settle);
                    }
                }};
            }
            macro_rules! allocated {
                () => {{
                    deadline -= ALLOCATION_STEPS;
                    if heap.wants_collecting() {
                        leave!(Settle);
                    }
                }};
            }
            macro_rules! arithmetic {
                ($to:expr, $a:expr, $b:expr, $whole:expr, $real:tt) => {
                    if let Int(a) = $a && let Int(b) = $b {
                        r!($to) = Int(or_general!($whole(a, b)));
                    } else {
                        cold_path();
                        let (a, b) = or_general!(reals(&$a, &$b));
                        r!($to) = (a $real b).into();
                    }
                };
            }
            macro_rules! branch {
                ($a:expr, $test:tt, $b:expr, $when:expr, $offset:expr) => {{
                    let truth = if let Int(a) = $a && let Int(b) = $b {
                        a $test b
                    } else {
                        cold_path();
                        let (a, b) = or_general!(reals(&$a, &$b));
                        a $test b
                    };
                    if truth == $when {
                        jump!($offset);
                    }
                }};
            }
            macro_rules! get_index {
                ($to:expr, $object:expr, $index:expr) => {{
                    if let List(list) | Tuple(list) = $object
                        && let Int(index) = $index
                        && let Some(item) = heap[list].items.get(slot(&heap[list], index))
                    {
                        copy(&mut r!($to), *item);
                    } else {
                        cold_path();
                        r!($to) =
                            or_general!(other_item(heap, &self.program.code, pc - 1, &self.letters, &$object, &$index));
                        deadline -= TABLE_STEPS;
                    }
                }};
            }
            macro_rules! enter {
                ($to:expr, $first:expr, $entry:expr) => {{
                    let base = self.base + usize::from($first);
                    if self.frames.len() >= self.limits.depth {
                        leave!(General);
                    }
                    registers = or_general!(window(&mut self.stack, base));
                    self.frames.push(Frame {
                        pc: pc as u32,
                        base: self.base as u32,
                        to: $to,
                        caller: Caller::Instruction,
                    });
                    self.base = base;
                    if TRACED {
                        registers[self.program.code.function_at($entry as usize).locals()].fill(Value::Unset);
                    }
                    jump!($entry as i64 - pc as i64);
                }};
            }

            if TRACED && !std::mem::take(&mut announced) && self.program.code.origins[pc].statement.is_some() {
                break Leave::Statement;
            }
            let instruction = &instructions[pc];
            pc += 1;
            match *instruction {
                Move { to, from } => {
                    let value = r!(from);
                    copy(&mut r!(to), value);
                }
                LoadInt { to, value } => r!(to) = Int(value.into()),
                LoadConstant { to, constant } => r!(to) = self.constants[usize::from(constant)],
                Clear { first, count } => registers[usize::from(first)..][..count.into()].fill(Value::Unset),
                CheckSet { register } => {
                    if matches!(r!(register), Value::Unset) {
                        leave!(General);
                    }
                }
                GetGlobal { to, global } => match self.globals[usize::from(global)] {
                    Value::Unset => leave!(General),
                    value => r!(to) = value,
                },
                SetGlobal { from, global } => copy(&mut self.globals[usize::from(global)], r!(from)),
                Load { to, reference } => match r!(reference) {
                    Reference(place) => match heap[place] {
                        Place::Cell(value) if !matches!(value, Value::Unset) => r!(to) = value,
                        _ => leave!(General),
                    },
                    value => r!(to) = value,
                },
                Store { reference, from } => {
                    let Reference(place) = r!(reference) else { leave!(General) };
                    let Place::Cell(cell) = &mut heap[place] else { leave!(General) };
                    *cell = r!(from);
                }

                Add { to, a, b, .. } => {
                    if let Int(a) = r!(a)
                        && let Int(b) = r!(b)
                    {
                        r!(to) = Int(or_general!(a.checked_add(b)));
                        continue;
                    }
                    cold_path();
                    if let Some((a, b)) = reals(&r!(a), &r!(b)) {
                        r!(to) = (a + b).into();
                    } else {
                        r!(to) = or_general!(joined(heap, &r!(a), &r!(b)));
                        allocated!();
                    }
                }
                Subtract { to, a, b, .. } => arithmetic!(to, r!(a), r!(b), i64::checked_sub, -),
                Multiply { to, a, b, .. } => arithmetic!(to, r!(a), r!(b), product, *),
                AddInt { to, a, b, .. } => arithmetic!(to, r!(a), Int(b.into()), i64::checked_add, +),
                SubtractInt { to, a, b } => arithmetic!(to, r!(a), Int(b.into()), i64::checked_sub, -),
                MultiplyInt { to, a, b, .. } => arithmetic!(to, r!(a), Int(b.into()), product, *),
                Step { to, a, by } => arithmetic!(to, r!(a), Int(by.into()), i64::checked_add, +),
                Divide { to, a, b } => {
                    let (a, b) = match (r!(a), r!(b)) {
                        (Int(a), Int(b)) => (a as f64, b as f64),
                        (a, b) => or_general!(reals(&a, &b)),
                    };
                    r!(to) = or_general!((b != 0.0).then(|| a / b)).into();
                }
                Quotient { to, a, b, floor } => {
                    let (Int(a), Int(b @ 1..)) = (r!(a), r!(b)) else { leave!(General) };
                    r!(to) = Int(divide(a, b, floor).0);
                }
                Modulo { to, a, b, floor } => {
                    let (Int(a), Int(b @ 1..)) = (r!(a), r!(b)) else { leave!(General) };
                    r!(to) = Int(divide(a, b, floor).1);
                }
                QuotientInt { to, a, b, floor } => {
                    let (Int(a), 1..) = (r!(a), b) else { leave!(General) };
                    r!(to) = Int(divide(a, b.into(), floor).0);
                }
                ModuloInt { to, a, b, floor } => {
                    let (Int(a), 1..) = (r!(a), b) else { leave!(General) };
                    r!(to) = Int(divide(a, b.into(), floor).1);
                }
                Binary { to, a, b, op, .. } => {
                    // Within 31 bits these agree in every dialect.
                    const SMALL: i64 = i32::MAX as i64;
                    let (Int(a @ 0..=SMALL), Int(b @ 0..=SMALL)) = (r!(a), r!(b)) else { leave!(General) };
                    r!(to) = Int(match op {
                        BinaryOp::BitAnd => a & b,
                        BinaryOp::BitOr => a | b,
                        BinaryOp::BitXor => a ^ b,
                        BinaryOp::ShiftRight if b < 32 => a >> b,
                        BinaryOp::ShiftLeft if b < 32 && a << b <= SMALL => a << b,
                        _ => leave!(General),
                    });
                }

                Unary { to, a, op: UnaryOp::Negate } => {
                    let Int(a) = r!(a) else { leave!(General) };
                    r!(to) = Int(or_general!(a.checked_neg()));
                }

                Jump { offset } => jump!(offset),
                JumpIf { a, when, offset } => {
                    let truth = match r!(a) {
                        True => true,
                        False | Value::Nil | Value::Undefined => false,
                        Int(int) => int != 0,
                        List(list) | Tuple(list) if !heap[list].items.is_empty() => true,
                        Value::Token(_) | Value::Function(_) | Value::Closure(_) => true,
                        _ => leave!(General),
                    };
                    if truth == when {
                        jump!(offset);
                    }
                }
                JumpIfNil { a, when, offset } => {
                    if r!(a).is_nil() == when {
                        jump!(offset);
                    }
                }
                JumpIfGiven { a, offset } => {
                    if !matches!(r!(a), Value::Unset | Value::Undefined) {
                        jump!(offset);
                    }
                }
                JumpIfLess { a, b, when, offset } => branch!(r!(a), <, r!(b), when, offset),
                JumpIfLessEqual { a, b, when, offset } => branch!(r!(a), <=, r!(b), when, offset),
                JumpIfGreater { a, b, when, offset } => branch!(r!(a), >, r!(b), when, offset),
                JumpIfGreaterEqual { a, b, when, offset } => branch!(r!(a), >=, r!(b), when, offset),
                JumpIfLessInt { a, b, when, offset } => branch!(r!(a), <, Int(b.into()), when, offset),
                JumpIfLessEqualInt { a, b, when, offset } => branch!(r!(a), <=, Int(b.into()), when, offset),
                JumpIfGreaterInt { a, b, when, offset } => branch!(r!(a), >, Int(b.into()), when, offset),
                JumpIfGreaterEqualInt { a, b, when, offset } => branch!(r!(a), >=, Int(b.into()), when, offset),
                JumpIfEqualInt { a, b, when, offset } => branch!(r!(a), ==, Int(b.into()), when, offset),
                JumpIfEqual { a, b, when, offset } | JumpIfSame { a, b, when, offset } => {
                    let truth = match (r!(a), r!(b)) {
                        (Int(a), Int(b)) => a == b,
                        (a, b) => {
                            cold_path();
                            or_general!(plainly_equal(heap, a, b))
                        }
                    };
                    if truth == when {
                        jump!(offset);
                    }
                }
                JumpIfIn { a, b, when, offset } => {
                    let (Dict(table) | Value::Set(table)) = r!(b) else { leave!(General) };
                    let (_, found) = or_general!(find_simple(heap, table, r!(a)));
                    deadline -= TABLE_STEPS;
                    if found.is_some() == when {
                        jump!(offset);
                    }
                }

                StartCount { counter, state, inclusive, offset } => {
                    let (end, step) = (state.wrapping_add(1), state.wrapping_add(2));
                    let (Int(start), Int(last), Int(by)) = (r!(state), r!(end), r!(step)) else { leave!(General) };
                    let limit =
                        or_general!(last.checked_add(if inclusive { by.signum() } else { 0 }).filter(|_| by != 0));
                    r!(end) = Int(limit);
                    if if by > 0 { start < limit } else { start > limit } {
                        r!(counter) = Int(start);
                    } else {
                        go!(offset);
                    }
                }
                CountUp { counter, end, offset } => {
                    if let (Int(end), Int(count)) = (r!(end), &mut r!(counter))
                        && count.wrapping_add(1) < end
                    {
                        *count = count.wrapping_add(1);
                        jump!(offset);
                    } else {
                        cold_path();
                    }
                }
                CountBy { counter, end, offset } => {
                    if let (Int(count), Int(end), Int(by)) = (r!(counter), r!(end), r!(end.wrapping_add(1)))
                        && let Some(next) = count.checked_add(by)
                        && if by > 0 { next < end } else { next > end }
                    {
                        r!(counter) = Int(next);
                        jump!(offset);
                    }
                }
                StartEach { state } => match r!(state) {
                    List(list) | Tuple(list) if heap[list].kind == ListKind::List => r!(state.wrapping_add(1)) = Int(0),
                    _ => leave!(General),
                },
                Next { to, state, offset } => {
                    let position = state.wrapping_add(1);
                    let (List(list) | Tuple(list), Int(at)) = (r!(state), r!(position)) else { leave!(General) };
                    if let Some(&item) = heap[list].items.get(at as usize) {
                        r!(position) = Int(at + 1);
                        r!(to) = item;
                        jump!(offset);
                    }
                }

                NewList { to, first, count } => {
                    let items = &registers[usize::from(first)..][..count.into()];
                    r!(to) = List(heap.make(|list: &mut Seq| list.items.extend(items.iter().copied())));
                    allocated!();
                }
                NewTuple { to, first, count } => {
                    let items = &registers[usize::from(first)..][..count.into()];
                    r!(to) = Tuple(heap.make(|tuple: &mut Seq| tuple.items.extend(items.iter().copied())));
                    allocated!();
                }
                Insert { container: list, item } | Append { list, item, .. } => {
                    let List(list) = r!(list) else { leave!(General) };
                    let (list, item) = (&mut heap[list], r!(item));
                    if !fits(list.element, item) {
                        leave!(General);
                    }
                    list.items.push(item);
                    heap.bytes += VALUE_BYTES;
                    if heap.wants_collecting() {
                        leave!(Settle);
                    }
                }
                PopLast { to, list, .. } => {
                    let List(list) = r!(list) else { leave!(General) };
                    let list = &mut heap[list];
                    r!(to) = or_general!(if list.kind == ListKind::List { list.items.pop() } else { None });
                }
                Unpack { first, from, count } => {
                    let (List(from) | Tuple(from)) = r!(from) else { leave!(General) };
                    match heap[from].items[..] {
                        [a, b] if count == 2 => (r!(first), r!(first.wrapping_add(1))) = (a, b),
                        ref items if items.len() == usize::from(count) => {
                            registers[usize::from(first)..][..items.len()].copy_from_slice(items);
                        }
                        _ => leave!(General),
                    }
                }
                Conform { to, from, shape, .. } => {
                    r!(to) = or_general!(Some(r!(from)).filter(|&value| fits(shape, value)))
                }

                GetIndex { to, object, index } => get_index!(to, r!(object), r!(index)),
                GetIndexInt { to, object, index } => get_index!(to, r!(object), Int(index.into())),
                SetIndex { object, index, from } => {
                    if let List(list) = r!(object)
                        && let Int(index) = r!(index)
                    {
                        let list = &mut heap[list];
                        if list.element != ShapeId::UNTYPED {
                            cold_path();
                            or_general!(fits(list.element, r!(from)).then_some(()));
                        }
                        let slot = slot(list, index);
                        copy(or_general!(list.items.get_mut(slot)), r!(from));
                    } else {
                        cold_path();
                        or_general!(set_entry(heap, &r!(object), &r!(index), &r!(from)));
                        allocated!();
                    }
                }
                GetMember { to, object, name, .. } => {
                    let Object(object) = r!(object) else { leave!(General) };
                    let object = &heap[object];
                    r!(to) = object.slots()[or_general!(object.find_interned(self.constants[usize::from(name)]))].value;
                }
                SetMember { object, from, name, .. } => {
                    let Object(object) = r!(object) else { leave!(General) };
                    let object = &mut heap[object];
                    let slot = object.find_interned(self.constants[usize::from(name)]);
                    *object.value_mut(or_general!(slot.filter(|_| object.form.value == ShapeId::UNTYPED))) = r!(from);
                }

                Length { to, a, .. } => {
                    r!(to) = match r!(a) {
                        List(list) | Tuple(list) => heap[list].items.len().into(),
                        Dict(table) | Value::Set(table) => heap[table].len().into(),
                        Value::Text(text) => heap[text].length().into(),
                        _ => leave!(General),
                    }
                }
                Count { to, a, .. } => {
                    r!(to) = match r!(a) {
                        List(list) if heap[list].kind != ListKind::Grid => heap[list].items.len().into(),
                        _ => leave!(General),
                    }
                }
                Abs { to, a, .. } => {
                    let Int(a) = r!(a) else { leave!(General) };
                    r!(to) = Int(or_general!(a.checked_abs()));
                }
                Min { to, a, b, .. } => {
                    let (Int(a), Int(b)) = (r!(a), r!(b)) else { leave!(General) };
                    r!(to) = Int(a.min(b));
                }
                Max { to, a, b, .. } => {
                    let (Int(a), Int(b)) = (r!(a), r!(b)) else { leave!(General) };
                    r!(to) = Int(a.max(b));
                }

                CallExact { to, first, entry } => enter!(to, first, entry),
                Call { to, callee, first, count, refers: false } => {
                    let (function, cells) = match r!(callee) {
                        Value::Function(function) => (function, &[][..]),
                        Value::Closure(closure) => (heap[closure].function.into(), heap[closure].cells.as_slice()),
                        _ => leave!(General),
                    };
                    let function = &self.program.code.functions[function];
                    let signature = &function.signature;
                    let fits =
                        |&exact: &u8| (exact == count || (exact < count && signature.lenient)) && !signature.takes_this;
                    let count = or_general!(signature.exact.filter(fits));
                    let after = registers.get_mut(usize::from(first) + usize::from(count)..);
                    let after = or_general!(after.and_then(|after| after.get_mut(..cells.len())));
                    after.iter_mut().zip(cells).for_each(|(register, &cell)| *register = cell);
                    enter!(to, first, function.entry);
                }
                CallMethod { to, first, count, site, refers: false } => {
                    let Object(object) = r!(first) else { break Leave::Method };
                    let entry =
                        or_general!(plain_method(&self.program.code, &self.constants, &heap[object], site, count));
                    deadline -= TABLE_STEPS;
                    enter!(to, first, entry);
                }
                CallNative { .. } => break Leave::Native,
                CallQuick { to, a, b, c, native, .. } => {
                    let (Int(a), Int(b), Int(c)) = (r!(a), r!(b), r!(c)) else { leave!(General) };
                    match self.program.shortcuts[usize::from(native)](&mut *self.world, a, b, c) {
                        Value::Unset => leave!(General),
                        result => r!(to) = result,
                    }
                    deadline -= QUICK_STEPS;
                }
                GetSteady { to, native } => match self.steady[usize::from(native)] {
                    Value::Unset => leave!(General),
                    value => r!(to) = value,
                },
                Return { from } => {
                    let result = r!(from);
                    let frame =
                        or_general!(self.frames.pop_if(|frame: &mut Frame| frame.caller == Caller::Instruction));
                    self.base = frame.base as usize;
                    registers = window(&mut self.stack, self.base).expect("the caller had this window");
                    r!(frame.to) = result;
                    go!(i64::from(frame.pc) - pc as i64);
                }
                // With no catch-all, the jump table needs no range check.
                JumpIfGlobalSet { .. }
                | LoadGiven { .. }
                | NewCell { .. }
                | StoreThrough { .. }
                | ReferToGlobal { .. }
                | ReferToIndex { .. }
                | ReferToMember { .. }
                | ReferToItem { .. }
                | ToPointer { .. }
                | ToReference { .. }
                | Unary { .. }
                | NewSet { .. }
                | NewDict { .. }
                | NewObject { .. }
                | NewRange { .. }
                | NewSlice { .. }
                | NewArray { .. }
                | NewDefault { .. }
                | NewEmpty { .. }
                | Extend { .. }
                | Fill { .. }
                | ToTuple { .. }
                | Share { .. }
                | Join { .. }
                | UnpackRest { .. }
                | Is { .. }
                | DeleteIndex { .. }
                | Call { .. }
                | CallMethod { .. }
                | CallSpread { .. }
                | CallMethodSpread { .. }
                | CallableOr { .. }
                | NewClosure { .. }
                | Suspend
                | Yield { .. }
                | Throw { .. }
                | Fail { .. } => leave!(General),
            }
        };
        self.pc = pc;
        self.budget.fuel = deadline - pc as i64;
        leave
    }
}
