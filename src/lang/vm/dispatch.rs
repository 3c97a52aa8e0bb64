//! The hot loop: the common case of the common instructions. Everything else goes to `general`.
//!
//! # Two speeds
//!
//! A program spends its time adding whole numbers, comparing them and indexing lists. `run_stretch` does those with
//! the position, the steps left and the function's registers in local variables, which the processor can keep in its
//! own registers. While it holds them it cannot call the rest of the machine, which wants `&mut Vm`. So each arm does
//! its usual case, and in any other *changes nothing* and leaves. `run_general` then runs the same instruction from
//! its start, in full, and `run_loop` begins a new stretch. An arm can thus make a program quicker but never
//! different: to add an instruction, write it in `general` first.
//!
//! # Counting steps for free
//!
//! Taking one from a counter at every instruction would cost as much as some instructions do. The loop keeps instead
//! the `deadline`: the position that it would reach as its steps ran out, if it never jumped. The steps left are always
//! `deadline - pc`, so moving on to the next instruction is what spends one. A jump moves `pc` and `deadline` alike,
//! and only then are the two compared, which is enough because every loop and every call jumps. A slow case pays extra
//! by taking from `deadline`.
//!
//! # The macros
//!
//! They are macros because they use those local variables, and `break`, `continue` or `return` for the loop.
//!
//! | Macro | What it does |
//! |---|---|
//! | `r!(n)` | Register `n` of the running function, to read or to assign. A window has 256, so a `u8` needs no check |
//! | `rules!()` | The running function's `Rules`. Finding them is slow, so only unusual cases ask |
//! | `let_go!()` | Writes the position and the steps left back to the machine, before anything else looks at it |
//! | `leave!(General)` | Gives up on this instruction |
//! | `leave!(Settle)` | This instruction is done, but steps have run out or garbage is due: ends the stretch |
//! | `or_general!(x)` | Unwraps an `Option`, or gives up. The functions of `shortcuts` give `None` to mean that |
//! | `go!(n)` | Moves by `n` instructions at no cost in steps. Alone, it is only for moves that cannot loop |
//! | `jump!(n)` | `go!`, and then the check of the deadline |
//! | `jump_if!` | Jumps if a truth is the wanted one, and ends the instruction |
//! | `allocated!()` | Pays for a new object, and ends the stretch if a collection is due |
//! | `arithmetic!`, `multiply!` | Two whole numbers, else reals, else one shortcut. Overflow gives up |
//! | `branch!` | The same three tries for a comparison and its jump |
//! | `get_index!` | An item of a list, else of a dictionary or a string |
//! | `enter!`, `return_to!` | Slide the window of registers up to the callee's arguments, and back |
//! | `call_native!` | Calls a built-in, which needs the whole machine and so ends the stretch |
//!
//! `cold_path()` marks what follows the usual case, so that the usual cases lie close together in the machine code.

use std::cmp::Ordering;
use std::hint::cold_path;
use std::sync::Arc;

use super::keys::find_simple;
use super::shortcuts::*;
use super::{Caller, Frame, Vm, WINDOW};
use crate::lang::bytecode::{Instruction, Overflow, ShapeId};
use crate::lang::runtime::{Place, Result, VALUE_BYTES, Value};
use crate::lang::syntax::ast::{ListKind, UnaryOp};

/// Steps beyond the instruction's own, so that a step takes about the same time in any loop.
const TABLE_STEPS: i64 = 4;
const QUICK_STEPS: i64 = 2;
const ALLOCATION_STEPS: i64 = 6;

#[inline(always)]
fn window(stack: &mut [Value], base: usize) -> Option<&mut [Value; WINDOW]> {
    stack.get_mut(base..)?.first_chunk_mut()
}

/// Otherwise LLVM subtracts the position by way of its value before the increment, and keeps both through the whole loop.
#[inline(always)]
fn opaque(pc: usize) -> i64 {
    std::hint::black_box(pc) as i64
}

impl Vm {
    /// Runs until a frame made for Rust code returns or yields.
    pub(super) fn dispatch(&mut self) -> Result<Value> {
        let program = Arc::clone(&self.program);
        let instructions = program.code.instructions.as_slice();
        if self.tracer.is_some() { self.run_loop::<true>(instructions) } else { self.run_loop::<false>(instructions) }
    }

    #[inline(never)]
    fn run_loop<const TRACED: bool>(&mut self, instructions: &[Instruction]) -> Result<Value> {
        let mut announced = false;
        loop {
            if let Some(result) = self.run_stretch::<TRACED>(instructions, &mut announced)? {
                return Ok(result);
            }
            if !announced {
                self.settle()?;
            }
        }
    }

    /// Runs until an instruction needs the whole machine, and runs that too.
    #[inline(always)]
    fn run_stretch<const TRACED: bool>(
        &mut self,
        instructions: &[Instruction],
        announced: &mut bool,
    ) -> Result<Option<Value>> {
        use Instruction::*;
        use Value::{Dict, False, Int, List, Object, Reference, True, Tuple};

        let mut pc = self.pc;
        // The position at which fuel runs out. A jump moves both by the same amount, so every
        // instruction is counted and only jumps do any counting.
        let mut deadline = self.budget.fuel + pc as i64;
        let mut registers = window(&mut self.stack, self.base).expect("entering a function makes room for its window");
        let heap = &mut self.heap;

        macro_rules! let_go {
            () => {
                self.pc = pc;
                self.budget.fuel = deadline - opaque(pc);
            };
        }

        'run: loop {
            macro_rules! r {
                ($register:expr) => {
                    registers[usize::from($register)]
                };
            }
            macro_rules! rules {
                () => {
                    // What comes after an instruction that asks is in the same function.
                    &self.program.code.function_at(pc).rules
                };
            }
            macro_rules! leave {
                // The instruction before `pc` has not run.
                (General) => {{
                    cold_path();
                    break 'run;
                }};
                // It has run, and the budgets need a look.
                (Settle) => {{
                    cold_path();
                    let_go!();
                    return Ok(None);
                }};
            }
            macro_rules! call_native {
                ($to:expr, $native:expr, $first:expr, $count:expr) => {{
                    let (to, native, first, count) = ($to, $native, $first, usize::from($count));
                    let few = [r!(first), r!(first.wrapping_add(1)), r!(first.wrapping_add(2))];
                    let_go!();
                    let result = match few.get(..count) {
                        Some(arguments) => self.run_native(native, arguments),
                        None => self.call_native(native, self.base + usize::from(first), count),
                    };
                    return self.deliver(to, result.map(Some)).map(|()| None);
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
                ($to:expr, $a:expr, $b:expr, $whole:expr, $real:tt, $other:expr) => {{
                    if let Int(a) = $a && let Int(b) = $b {
                        r!($to) = Int(or_general!($whole(a, b)));
                        continue;
                    }
                    cold_path();
                    if let Some((a, b)) = reals($a, $b) {
                        r!($to) = (a $real b).into();
                        continue;
                    }
                    r!($to) = or_general!($other);
                    allocated!();
                }};
                ($to:expr, $a:expr, $b:expr, $whole:expr, $real:tt) => {
                    arithmetic!($to, $a, $b, $whole, $real, None)
                };
            }
            macro_rules! multiply {
                ($to:expr, $a:expr, $b:expr, $in_place:expr) => {{
                    let is_right = |&product: &i64| is_exact_as_real(product) || has_wide_numbers(rules!());
                    let product = |a: i64, b| a.checked_mul(b).filter(is_right);
                    arithmetic!($to, $a, $b, product, *, if $in_place { None } else { repeated(heap, rules!(), &$a, &$b) })
                }};
            }
            macro_rules! in_32_bits {
                ($to:expr, $a:expr, $b:expr, $whole:expr, $real:tt) => {{
                    let (a, b) = match ($a, $b) {
                        (Int(a), Int(b)) => (a, b),
                        (a, b) => {
                            cold_path();
                            if let Some((a, b)) = reals(a, b) {
                                r!($to) = or_general!(converted_number(ShapeId::INT, (a $real b).into()));
                                continue;
                            }
                            or_general!(as_wholes(rules!(), &a, &b))
                        }
                    };
                    let exact = $whole(a, b);
                    let narrow = i64::from(exact as i32);
                    if narrow != exact && rules!().overflow != Overflow::Wraps {
                        leave!(General);
                    }
                    r!($to) = Int(narrow);
                }};
            }
            macro_rules! real_quotient {
                ($to:expr, $a:expr, $b:expr, $floor:expr) => {{
                    cold_path();
                    let (a, b) = or_general!(reals($a, $b).filter(|&(_, b)| b != 0.0 && !$floor));
                    r!($to) = (a / b).into();
                    continue;
                }};
            }
            macro_rules! jump_if {
                ($truth:expr, $when:expr, $offset:expr) => {{
                    let truth: bool = $truth;
                    if truth == $when {
                        jump!($offset);
                    }
                    continue;
                }};
            }
            macro_rules! branch {
                ($a:expr, $test:tt, $b:expr, $when:expr, $offset:expr) => {{
                    if let Int(a) = $a && let Int(b) = $b {
                        jump_if!(a $test b, $when, $offset);
                    }
                    cold_path();
                    if let Some((a, b)) = reals($a, $b) {
                        jump_if!(a $test b, $when, $offset);
                    }
                    let order = or_general!(order_of_letters(heap, &$a, &$b));
                    deadline -= QUICK_STEPS;
                    jump_if!(order $test Ordering::Equal, $when, $offset);
                }};
            }
            macro_rules! get_index {
                ($to:expr, $object:expr, $index:expr) => {{
                    if let Some(&item) = item(heap, &$object, &$index) {
                        r!($to) = item;
                        continue;
                    }
                    cold_path();
                    r!($to) = or_general!(match ($object, $index) {
                        (Dict(table), key) => entry(heap, table, key),
                        (object, Int(index)) => other_item(heap, rules!(), &self.letters, object, index),
                        _ => None,
                    });
                    deadline -= TABLE_STEPS;
                }};
            }
            macro_rules! return_to {
                ($frame:expr, $skipped:expr) => {{
                    self.base = $frame.base as usize;
                    registers = window(&mut self.stack, self.base).expect("the caller had this window");
                    go!(i64::from($frame.pc + $skipped) - opaque(pc));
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
                    jump!($entry as i64 - opaque(pc));
                }};
            }

            if TRACED && !std::mem::take(announced) && self.program.code.origins[pc].statement.is_some() {
                let_go!();
                *announced = true;
                return self.announce_statement().map(|()| None);
            }
            let instruction = &instructions[pc];
            pc += 1;
            match *instruction {
                Move { to, from } => r!(to) = r!(from),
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
                SetGlobal { from, global } => self.globals[usize::from(global)] = r!(from),
                Load { to, reference } => match r!(reference) {
                    Reference(place) => match heap[place] {
                        Place::Cell(value) if !matches!(value, Value::Unset) => r!(to) = value,
                        _ => r!(to) = or_general!(referred(heap, &self.globals, place)),
                    },
                    value => r!(to) = value,
                },
                Store { reference, from } => {
                    let Reference(place) = r!(reference) else { leave!(General) };
                    match &mut heap[place] {
                        Place::Cell(cell) => *cell = r!(from),
                        _ => or_general!(store_simple(heap, &mut self.globals, &r!(reference), &r!(from))),
                    }
                }
                StoreThrough { reference, from } => {
                    or_general!(store_simple(heap, &mut self.globals, &r!(reference), &r!(from)))
                }
                ReferToGlobal { to, global } => {
                    r!(to) = Reference(heap.add(Place::Global(global)));
                    allocated!();
                }
                ReferToIndex { to, object, index } => {
                    let (container @ List(list), Int(offset @ 0..)) = (r!(object), r!(index)) else { leave!(General) };
                    if heap[list].low != 0 || offset >= heap[list].items.len() as i64 {
                        leave!(General);
                    }
                    r!(to) = Reference(heap.add(Place::Position { container, offset }));
                    allocated!();
                }
                ToPointer { register } => {
                    if let Reference(place) = r!(register) {
                        r!(register) = Value::Pointer(place);
                    }
                }
                ToReference { register, decays } => match r!(register) {
                    Value::Pointer(place) => r!(register) = Reference(place),
                    List(_) if decays => leave!(General),
                    _ => {}
                },

                Add { to, a, b, .. } => {
                    arithmetic!(to, r!(a), r!(b), i64::checked_add, +, joined(heap, &r!(a), &r!(b)))
                }
                AddRounded { to, a, b } => {
                    let sum = |a: i64, b| a.checked_add(b).filter(|&sum| is_exact_as_real(sum));
                    arithmetic!(to, r!(a), r!(b), sum, +, joined(heap, &r!(a), &r!(b)))
                }
                Subtract { to, a, b, .. } => arithmetic!(to, r!(a), r!(b), i64::checked_sub, -),
                Multiply { to, a, b, in_place } => multiply!(to, r!(a), r!(b), in_place),
                AddInt { to, a, b, .. } => arithmetic!(to, r!(a), Int(b.into()), i64::checked_add, +),
                SubtractInt { to, a, b } => arithmetic!(to, r!(a), Int(b.into()), i64::checked_sub, -),
                MultiplyInt { to, a, b, in_place } => multiply!(to, r!(a), Int(b.into()), in_place),
                Step { to, a, by } => arithmetic!(to, r!(a), Int(by.into()), i64::checked_add, +),
                Add32 { to, a, b } => in_32_bits!(to, r!(a), r!(b), i64::wrapping_add, +),
                Subtract32 { to, a, b } => in_32_bits!(to, r!(a), r!(b), i64::wrapping_sub, -),
                Multiply32 { to, a, b } => in_32_bits!(to, r!(a), r!(b), i64::wrapping_mul, *),
                Shift32 { to, a, b, left } => {
                    let (Int(a), Int(b)) = (r!(a), r!(b)) else { leave!(General) };
                    r!(to) = Int(if left { ((a << (b & 31)) as i32).into() } else { a >> (b & 31) });
                }
                AddInt32 { to, a, b } => in_32_bits!(to, r!(a), Int(b.into()), i64::wrapping_add, +),
                MultiplyInt32 { to, a, b } => in_32_bits!(to, r!(a), Int(b.into()), i64::wrapping_mul, *),
                Divide { to, a, b } => {
                    let (a, b) = match (r!(a), r!(b)) {
                        (Int(a), Int(b)) => (a as f64, b as f64),
                        (a, b) => or_general!(reals(a, b)),
                    };
                    r!(to) = or_general!((b != 0.0).then(|| a / b)).into();
                }
                Quotient { to, a, b, floor } => {
                    let (Int(a), Int(b @ 1..)) = (r!(a), r!(b)) else { real_quotient!(to, r!(a), r!(b), floor) };
                    r!(to) = Int(divide(a, b, floor).0);
                }
                Modulo { to, a, b, floor } => {
                    let (Int(a), Int(b @ 1..)) = (r!(a), r!(b)) else { leave!(General) };
                    r!(to) = Int(divide(a, b, floor).1);
                }
                QuotientInt { to, a, b, floor } => {
                    let (Int(a), 1..) = (r!(a), b) else { real_quotient!(to, r!(a), Int(b.into()), floor) };
                    r!(to) = Int(divide(a, b.into(), floor).0);
                }
                ModuloInt { to, a, b, floor } => {
                    let (Int(a), 1..) = (r!(a), b) else { leave!(General) };
                    r!(to) = Int(divide(a, b.into(), floor).1);
                }
                Binary { to, a, b, op, .. } => {
                    let (Int(a), Int(b)) = (r!(a), r!(b)) else { leave!(General) };
                    r!(to) = Int(or_general!(on_bits(op, a, b, || rules!())));
                }
                Unary { to, a, op: UnaryOp::Negate } => {
                    r!(to) = match r!(a) {
                        Int(a) => Int(or_general!(a.checked_neg())),
                        Value::Real(a) => (-a.get()).into(),
                        _ => leave!(General),
                    }
                }

                Jump { offset } => jump!(offset),
                JumpIf { a, when, offset } => {
                    if let Int(int) = r!(a) {
                        jump_if!(int != 0, when, offset);
                    }
                    if let True | False = r!(a) {
                        jump_if!(matches!(r!(a), True), when, offset);
                    }
                    let truth = match r!(a) {
                        Value::Nil | Value::Undefined => false,
                        List(list) | Tuple(list) => !heap[list].items.is_empty() || !rules!().empty_is_false,
                        Dict(table) | Value::Set(table) => !heap[table].is_empty() || !rules!().empty_is_false,
                        Value::Text(text) => heap[text].length() > 0,
                        Value::Token(_) | Value::Function(_) | Value::Closure(_) => true,
                        _ => leave!(General),
                    };
                    jump_if!(truth, when, offset);
                }
                JumpIfNil { a, when, offset } => jump_if!(r!(a).is_nil(), when, offset),
                JumpIfGiven { a, offset } => jump_if!(matches!(r!(a), Value::Unset | Value::Undefined), false, offset),
                JumpIfLess { a, b, when, offset } => branch!(r!(a), <, r!(b), when, offset),
                JumpIfLessEqual { a, b, when, offset } => branch!(r!(a), <=, r!(b), when, offset),
                JumpIfGreater { a, b, when, offset } => branch!(r!(a), >, r!(b), when, offset),
                JumpIfGreaterEqual { a, b, when, offset } => branch!(r!(a), >=, r!(b), when, offset),
                JumpIfLessInt { a, b, when, offset } => branch!(r!(a), <, Int(b.into()), when, offset),
                JumpIfLessEqualInt { a, b, when, offset } => branch!(r!(a), <=, Int(b.into()), when, offset),
                JumpIfGreaterInt { a, b, when, offset } => branch!(r!(a), >, Int(b.into()), when, offset),
                JumpIfGreaterEqualInt { a, b, when, offset } => branch!(r!(a), >=, Int(b.into()), when, offset),
                JumpIfEqualInt { a, b, when, offset } => branch!(r!(a), ==, Int(b.into()), when, offset),
                JumpIfEqual { a, b, when, offset } => {
                    if let (Int(a), Int(b)) = (r!(a), r!(b)) {
                        jump_if!(a == b, when, offset);
                    }
                    cold_path();
                    if let Some(truth) = plainly_equal(heap, r!(a), r!(b)) {
                        jump_if!(truth, when, offset);
                    }
                    let truth = or_general!(equal_numbers(heap, rules!(), &r!(a), &r!(b)));
                    deadline -= TABLE_STEPS;
                    jump_if!(truth, when, offset);
                }
                JumpIfSame { a, b, when, offset } => {
                    let truth = match (r!(a), r!(b)) {
                        (Int(a), Int(b)) => a == b,
                        (Value::Class(a), Value::Class(b)) => a == b,
                        (Int(_) | List(_) | Tuple(_), Value::Class(_)) => false,
                        (a, b) => or_general!(plainly_equal(heap, a, b)),
                    };
                    jump_if!(truth, when, offset);
                }
                JumpIfIn { a, b, when, offset } => {
                    let (Dict(table) | Value::Set(table)) = r!(b) else { leave!(General) };
                    let found = or_general!(find_simple(heap, table, r!(a)));
                    deadline -= TABLE_STEPS;
                    jump_if!(found.slot().is_some(), when, offset);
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
                StartFromZero { counter, state, offset } => match r!(state.wrapping_add(1)) {
                    Int(1..) => r!(counter) = Int(0),
                    Int(_) => go!(offset),
                    _ => leave!(General),
                },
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
                StartEach { state, offset } => {
                    match r!(state) {
                        List(list) | Tuple(list) if heap[list].kind == ListKind::List && heap[list].label.is_none() => {
                        }
                        Value::Range(_) | Value::Generator(_) | Value::Text(_) => {}
                        _ => leave!(General),
                    }
                    r!(state.wrapping_add(1)) = Int(0);
                    go!(offset);
                }
                Next { to, state, spare, offset } => {
                    let position = state.wrapping_add(1);
                    if let List(list) | Tuple(list) = r!(state) {
                        let Int(at) = r!(position) else { unreachable!("a loop's position is a whole number") };
                        if let Some(&item) = heap[list].items.at(at as usize) {
                            r!(position) = Int(at + 1);
                            r!(to) = item;
                            jump!(offset);
                        }
                        continue;
                    }
                    cold_path();
                    deadline -= TABLE_STEPS;
                    if let (Value::Text(text), Int(at)) = (r!(state), r!(position))
                        && let Some(&byte) = heap.text(text).as_bytes().get(at as usize)
                        && let Some(item) = letter(rules!(), &self.letters, byte)
                    {
                        (r!(position), r!(to)) = (Int(at + 1), item);
                        jump!(offset);
                        continue;
                    }
                    if let (Dict(table) | Value::Set(table), Int(at)) = (r!(state), r!(position))
                        && let Some(key) = super::cursor::Cursor(at).plain_item(&heap[table])
                    {
                        (r!(position), r!(to)) = (Int(at + 1), key);
                        jump!(offset);
                        continue;
                    }
                    let_go!();
                    return self.next_instruction(to, state, spare, offset).map(|()| None);
                }
                Yield { from } => {
                    let item = r!(from);
                    deadline -= TABLE_STEPS;
                    let_go!();
                    return self.yield_item(item);
                }

                NewList { to, first, count } => {
                    r!(to) = List(heap.make_seq(&registers[usize::from(first)..][..count.into()]));
                    allocated!();
                }
                NewTuple { to, first, count } => {
                    r!(to) = Tuple(heap.make_seq(&registers[usize::from(first)..][..count.into()]));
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
                Unpack { first, from, count, .. } => {
                    let (List(from) | Tuple(from)) = r!(from) else { leave!(General) };
                    match heap[from].items[..] {
                        [a, b] if count == 2 => (r!(first), r!(first.wrapping_add(1))) = (a, b),
                        ref items if items.len() == usize::from(count) => {
                            registers[usize::from(first)..][..items.len()].copy_from_slice(items);
                        }
                        _ => leave!(General),
                    }
                }
                Conform { to, from, shape, copy } => {
                    if fits(shape, r!(from)) {
                        r!(to) = r!(from);
                        continue;
                    }
                    cold_path();
                    r!(to) = or_general!(converted(heap, &self.program.code, shape, &r!(from), copy));
                }

                GetIndex { to, object, index } => get_index!(to, r!(object), r!(index)),
                GetIndexInt { to, object, index } => get_index!(to, r!(object), Int(index.into())),
                TryItem { to, object, index, shift, skip } => {
                    if let Some(&item) = list_item(heap, &r!(object), &r!(index), shift) {
                        r!(to) = item;
                        go!(skip);
                    }
                }
                TryCell { to, object, indices, shifts, skip } => {
                    if let Some(row) = list_item(heap, &r!(object), &r!(indices[0]), shifts[0])
                        && let Some(&item) = list_item(heap, row, &r!(indices[1]), shifts[1])
                    {
                        r!(to) = item;
                        go!(skip);
                        deadline -= 1;
                    }
                }
                GetSlice { to, object, from, until } => {
                    let List(list) = r!(object) else { leave!(General) };
                    r!(to) = List(or_general!(slice(heap, list, &r!(from), &r!(until))));
                    allocated!();
                }
                SetIndex { object, index, from } => {
                    if let Some(item) = item_mut(heap, r!(object), r!(index), r!(from)) {
                        *item = r!(from);
                        continue;
                    }
                    cold_path();
                    let Dict(table) = r!(object) else { leave!(General) };
                    or_general!(set_entry(heap, table, r!(index), r!(from)));
                    allocated!();
                }
                TrySetCell { object, indices, from, skip } => {
                    if let Some(&row) = list_item(heap, &r!(object), &r!(indices[0]), 0)
                        && let Some(item) = item_mut(heap, row, r!(indices[1]), r!(from))
                    {
                        *item = r!(from);
                        go!(skip);
                    }
                }
                GetMember { to, object, name, .. } => {
                    let Object(object) = r!(object) else { leave!(General) };
                    r!(to) = *or_general!(heap[object].field(self.constants[usize::from(name)]));
                }
                SetMember { object, from, name, .. } => {
                    let Object(object) = r!(object) else { leave!(General) };
                    let (fields, key) = (&mut heap[object], self.constants[usize::from(name)]);
                    if fields.form.value == ShapeId::UNTYPED
                        && let Some(field) = fields.field_mut(key)
                    {
                        *field = r!(from);
                        continue;
                    }
                    cold_path();
                    if let Some(field) = typed_field(heap, &self.program.code, object, key, &r!(from)) {
                        *field = r!(from);
                        deadline -= QUICK_STEPS;
                        continue;
                    }
                    or_general!(add_field(heap, &self.program.code, object, (name, key), r!(from)));
                    allocated!();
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
                        Value::Text(text) if rules!().has_chars => heap[text].length().into(),
                        _ => leave!(General),
                    }
                }
                Abs { to, a, .. } => {
                    r!(to) = match r!(a) {
                        Int(a) => Int(or_general!(a.checked_abs())),
                        Value::Real(a) => a.get().abs().into(),
                        _ => leave!(General),
                    }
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
                        Value::Overloads(overloads) => {
                            let arguments = &registers[usize::from(first)..][..count.into()];
                            let native = or_general!(first_native(&self.program.code.overloads[overloads], arguments));
                            deadline -= TABLE_STEPS;
                            call_native!(to, native, first, count)
                        }
                        _ => leave!(General),
                    };
                    let function = &self.program.code.functions[function];
                    let signature = &function.signature;
                    let suits =
                        |&exact: &u8| (exact == count || (exact < count && signature.lenient)) && !signature.takes_this;
                    let count = or_general!(signature.exact.filter(suits));
                    let after = registers.get_mut(usize::from(first) + usize::from(count)..);
                    let after = or_general!(after.and_then(|after| after.get_mut(..cells.len())));
                    after.iter_mut().zip(cells).for_each(|(register, &cell)| *register = cell);
                    enter!(to, first, function.entry);
                }
                CallMethod { to, first, count, site, refers: false } => {
                    let Object(object) = r!(first) else {
                        let [list, dict, set, text] = &self.program.code.sites[usize::from(site)].direct;
                        let direct = or_general!(*match r!(first) {
                            List(_) => list,
                            Dict(_) => dict,
                            Value::Set(_) => set,
                            Value::Text(_) => text,
                            _ => leave!(General),
                        });
                        if let (Some(method), Dict(table) | Value::Set(table)) = (direct.by_key, r!(first))
                            && let arguments = &registers[usize::from(first)..][1..count.into()]
                            && let Some(result) = by_key(heap, table, method, arguments)
                        {
                            r!(to) = result;
                            allocated!();
                            continue;
                        }
                        call_native!(to, direct.native, first, count)
                    };
                    let (code, known) = (&self.program.code, &mut self.known_methods);
                    let entry = or_general!(plain_method(code, &self.constants, known, &heap[object], (site, count)));
                    deadline -= TABLE_STEPS;
                    enter!(to, first, entry);
                }
                CallNative { to, first, count, native } => call_native!(to, native, first, count),
                CallQuick { to, a, b, c, command, .. } => {
                    let (Int(a), Int(b), Int(c)) = (r!(a), r!(b), r!(c)) else { leave!(General) };
                    match self.world.quickly(command, a, b, c) {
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
                    return_to!(frame, 0);
                    r!(frame.to) = result;
                }
                TryReturnEach { first, count } => {
                    if let Some(&frame @ Frame { caller: Caller::Instruction, .. }) = self.frames.last()
                        && let Unpack { first: target, from, count: wanted, is_last_use: true } =
                            instructions[frame.pc as usize]
                        && (from, wanted) == (frame.to, count)
                    {
                        let (from, to) = (self.base + usize::from(first), frame.base as usize + usize::from(target));
                        if count == 2 {
                            (self.stack[to], self.stack[to + 1]) = (r!(first), r!(first.wrapping_add(1)));
                        } else {
                            self.stack.copy_within(from..from + usize::from(count), to);
                        }
                        self.frames.pop();
                        return_to!(frame, 1);
                    }
                }
                // With no catch-all, the jump table needs no range check.
                JumpIfGlobalSet { .. }
                | LoadGiven { .. }
                | NewCell { .. }
                | ReferToMember { .. }
                | ReferToItem { .. }
                | Unary { .. }
                | NewSet { .. }
                | NewDict { .. }
                | NewObject { .. }
                | NewRange { .. }
                | NewSlice { .. }
                | NewArray { .. }
                | NewDefault { .. }
                | NewEmpty { .. }
                | NewBlank { .. }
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
                | Throw { .. }
                | Fail { .. } => leave!(General),
            }
        }
        let_go!();
        self.run_general()
    }
}
