//! Arithmetic and comparison.

use std::cmp::Ordering;

use super::{ALLOCATION_STEPS, Operator, SHORT_SEQ, wholes};
use crate::lang::bytecode::{Mixing, Overflow, Rules};
use crate::lang::runtime::{Big, Handle, Heap, Seq, Str, Value};
use crate::lang::syntax::ast::BinaryOp;

/// Two numbers of which at least one is real.
#[inline(always)]
pub fn reals(a: Value, b: Value) -> Option<(f64, f64)> {
    if let Value::Real(a) = a {
        if let Value::Real(b) = b {
            return Some((a.get(), b.get()));
        }
        let Value::Int(b) = b else { return None };
        return Some((a.get(), b as f64));
    }
    let (Value::Int(a), Value::Real(b)) = (a, b) else { return None };
    Some((a as f64, b.get()))
}

/// [`reals`], unless a whole number would be rounded, which Python does not do to compare it.
#[inline(always)]
pub fn comparable_reals(a: Value, b: Value) -> Option<(f64, f64)> {
    match (a, b) {
        (Value::Int(int), _) | (_, Value::Int(int)) if !is_exact_as_real(int) => None,
        _ => reals(a, b),
    }
}

/// Whether a real would hold this exactly too, so that it is right in every dialect.
#[inline(always)]
pub fn is_exact_as_real(int: i64) -> bool {
    (int.wrapping_add(1 << 53) as u64) < 1 << 54
}

/// Whether whole numbers are exact to all their 64 bits.
#[inline(always)]
pub fn has_wide_numbers(rules: &Rules) -> bool {
    rules.overflow != Overflow::BecomesReal
}

/// The quotient and remainder by a positive divisor.
#[inline(always)]
pub fn divide(a: i64, b: i64, floor: bool) -> (i64, i64) {
    let (quotient, remainder) = (a / b, a % b);
    if remainder < 0 && floor { (quotient - 1, remainder + b) } else { (quotient, remainder) }
}

/// A bit operation or a square. `is_wide` is asked only past 31 bits, where dialects disagree.
#[inline(always)]
pub fn on_bits(op: BinaryOp, a: i64, b: i64, is_wide: impl FnOnce() -> bool) -> Option<i64> {
    let result = match (op, b) {
        (BinaryOp::BitAnd, _) => a & b,
        (BinaryOp::BitOr, _) => a | b,
        (BinaryOp::BitXor, _) => a ^ b,
        (BinaryOp::ShiftRight, 0..32) => a >> b,
        (BinaryOp::ShiftLeft, 0..32) => a.checked_mul(1 << b)?,
        (BinaryOp::ShiftRight, 32..63) => return is_wide().then(|| a >> b),
        (BinaryOp::ShiftLeft, 32..63) => return a.checked_mul(1 << b).filter(|_| is_wide()),
        (BinaryOp::Power, 2) => a.checked_mul(a)?,
        _ => return None,
    };
    ((a | b | result) >> 31 == 0 || is_wide()).then_some(result)
}

/// Equality of anything but two whole numbers.
#[inline(always)]
pub fn plainly_equal(heap: &Heap, a: Value, b: Value) -> Option<bool> {
    match (a, b) {
        (Value::Text(a), Value::Text(b)) if a == b => Some(true),
        (Value::Text(a), Value::Text(b)) => {
            let (a, b) = (&heap[a], &heap[b]);
            (a.length() <= Str::SHORT).then(|| a.equals(b))
        }
        (Value::True | Value::False, Value::True | Value::False) | (Value::Char(_), Value::Char(_)) => Some(a == b),
        _ => comparable_reals(a, b).map(|(a, b)| a == b),
    }
}

/// Whether two values are one, as `is` and `===` ask.
#[inline(always)]
pub fn plainly_same(heap: &Heap, a: Value, b: Value) -> Option<bool> {
    use Value::{Class, Closure, False, Function, Int, Object, True};
    match (a, b) {
        (Int(a), Int(b)) => Some(a == b),
        (Int(_), True | False) => Some(false),
        (Object(_), Object(_)) | (_, Class(_)) | (Function(_) | Closure(_), Function(_) | Closure(_)) => Some(a == b),
        _ => plainly_equal(heap, a, b),
    }
}

/// `empty_is_false` is asked only where it matters.
#[inline(always)]
pub fn plain_truth(heap: &Heap, a: Value, empty_is_false: impl FnOnce() -> bool) -> Option<bool> {
    if let Value::True | Value::False = a {
        return Some(matches!(a, Value::True));
    }
    if let Value::Int(int) = a {
        return Some(int != 0);
    }
    std::hint::cold_path();
    Some(match a {
        Value::Nil | Value::Undefined => false,
        Value::List(list) | Value::Tuple(list) => !heap[list].items.is_empty() || !empty_is_false(),
        Value::Dict(table) | Value::Set(table) => !heap[table].is_empty() || !empty_is_false(),
        Value::Text(text) => heap[text].length() > 0,
        Value::Char(letter) => letter.code() != 0,
        Value::Object(_) => return (!empty_is_false()).then_some(true),
        Value::Token(_) | Value::Function(_) | Value::Closure(_) => true,
        _ => return None,
    })
}

/// Equality of two short lists, or two short tuples, of whole numbers.
#[inline(never)]
pub fn equal_numbers(heap: &Heap, rules: &Rules, a: Value, b: Value) -> Option<bool> {
    let ((Value::List(a), Value::List(b)) | (Value::Tuple(a), Value::Tuple(b))) = (a, b) else { return None };
    if heap[a].kind != heap[b].kind {
        return None;
    }
    let (a, b) = (&heap[a].items, &heap[b].items);
    if !rules.compares_content || a.len() > SHORT_SEQ {
        return None;
    }
    if a.len() != b.len() {
        return Some(false);
    }
    for pair in a.iter().zip(b.iter()) {
        let (Value::Int(a), Value::Int(b)) = pair else { return None };
        if a != b {
            return Some(false);
        }
    }
    Some(true)
}

/// The order of two reals, or of two tuples that a number among their first few items tells apart.
#[inline]
pub fn order_of_numbers(heap: &Heap, a: Value, b: Value) -> Option<Ordering> {
    let order = |a: Value, b: Value| match (a, b) {
        (Value::Int(a), Value::Int(b)) => Some(a.cmp(&b)),
        _ => comparable_reals(a, b).and_then(|(a, b)| a.partial_cmp(&b)),
    };
    let (Value::Tuple(a), Value::Tuple(b)) = (a, b) else { return order(a, b) };
    let pairs = heap[a].items.iter().zip(heap[b].items.iter()).take(4);
    pairs.map(|(&a, &b)| order(a, b)).find(|&order| order != Some(Ordering::Equal))?
}

/// The order of two short tuples of numbers, or of two strings of which the first is short.
#[inline(never)]
pub fn short_order(heap: &Heap, rules: &Rules, a: Value, b: Value) -> Option<Ordering> {
    match (a, b) {
        (Value::Text(a), Value::Text(b)) => (heap[a].length() <= Str::SHORT && heap[a].member == 0)
            .then(|| heap.text(a).bytes().cmp(heap.text(b).bytes())),
        (Value::Tuple(_), Value::Tuple(_)) if rules.mixing != Mixing::Loose => order_of_numbers(heap, a, b),
        (Value::Char(a), Value::Int(b)) => Some(a.code().cmp(&b)),
        _ => None,
    }
}

/// An operator on anything but reals and whole numbers that stay in range, with the steps that it took.
#[inline(always)]
pub fn operated<O: Operator>(
    heap: &mut Heap,
    rules: &Rules,
    a: Value,
    b: Value,
    in_place: bool,
) -> Option<(Value, i64)> {
    let made = match (O::OP, a) {
        (BinaryOp::Add, Value::Text(first)) => joined(heap, first, b, in_place),
        (BinaryOp::Multiply, Value::List(_)) if !in_place => repeated(heap, rules, a, b),
        _ if rules.overflow == Overflow::Wraps
            && let Some((a, b)) = wholes(rules, a, b) =>
        {
            return Some((Value::Int(O::wrapping(a, b)), 0));
        }
        _ => on_unsigned(heap, rules, O::OP, a, b),
    };
    Some((made?, ALLOCATION_STEPS))
}

/// Adds a letter to a string in place, or joins a short string that cannot change with a letter or another such.
#[inline(never)]
pub fn joined(heap: &mut Heap, first: Handle<Str>, more: Value, in_place: bool) -> Option<Value> {
    let (start, mut buffer) = (&heap[first], [0; 4]);
    let is_short = |more: usize| !start.mutable && start.length() + more <= Str::SHORT;
    let new = match more {
        Value::Char(letter) if in_place && start.by_value && start.mutable && !start.is_shared() => {
            let letter = letter.get().encode_utf8(&mut buffer);
            heap[first].push_str(letter);
            heap.bytes += letter.len();
            return Some(Value::Text(first));
        }
        Value::Char(letter) if is_short(1) => heap
            .make_from(|heap, text: &mut Str| text.set_joined(&heap[first], letter.get().encode_utf8(&mut buffer), 1)),
        Value::Text(more) if is_short(heap[more].length()) => {
            heap.make_from(|heap, text: &mut Str| text.set_joined(&heap[first], heap.text(more), heap[more].length()))
        }
        _ => return None,
    };
    Some(Value::Text(heap.intern(new)))
}

/// The bits of a whole number that a type of 64 holds, with or without a sign.
#[inline]
pub(super) fn as_unsigned_of(heap: &Heap, value: Value) -> Option<u64> {
    match value {
        Value::Big(big) if !heap[big].is_declared => u64::try_from(&heap[big].number).ok(),
        _ => value.as_int().map(|int| int as u64),
    }
}

/// Where numbers wrap, only an unsigned one of 64 bits is big without being declared so.
#[inline(never)]
pub fn as_unsigned(heap: &Heap, rules: &Rules, value: Value) -> Option<u64> {
    as_unsigned_of(heap, value).filter(|_| matches!(value, Value::Big(_)) && rules.overflow == Overflow::Wraps)
}

#[inline]
pub fn new_unsigned(heap: &mut Heap, bits: u64) -> Value {
    match i64::try_from(bits) {
        Ok(int) => Value::Int(int),
        Err(_) => Value::Big(heap.add(Big { number: bits.into(), is_declared: false })),
    }
}

/// An operator in 64 bits, of whose operands one is unsigned and too large for an `Int`.
#[inline(never)]
pub fn on_unsigned(heap: &mut Heap, rules: &Rules, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
    if rules.overflow != Overflow::Wraps || !matches!((a, b), (Value::Big(_), _) | (_, Value::Big(_))) {
        return None;
    }
    let (is_big, a, b) = (matches!(a, Value::Big(_)), as_unsigned_of(heap, a)?, as_unsigned_of(heap, b)?);
    let bits = match (op, b) {
        (BinaryOp::Add, _) => a.wrapping_add(b),
        (BinaryOp::Subtract, _) => a.wrapping_sub(b),
        (BinaryOp::Multiply, _) => a.wrapping_mul(b),
        (BinaryOp::BitAnd, _) => a & b,
        (BinaryOp::BitOr, _) => a | b,
        (BinaryOp::BitXor, _) => a ^ b,
        (BinaryOp::ShiftLeft, 0..64) if is_big => a << b,
        (BinaryOp::ShiftRight, 0..64) if is_big => a >> b,
        _ => return None,
    };
    Some(new_unsigned(heap, bits))
}

/// A short list of one item, as `[item] * times` makes.
#[inline(never)]
fn repeated(heap: &mut Heap, rules: &Rules, list: Value, times: Value) -> Option<Value> {
    let (Value::List(list), Value::Int(times)) = (list, times) else { return None };
    let item = heap[list].items.front().filter(|_| heap[list].items.len() == 1)?;
    (rules.compares_content && times as u64 <= SHORT_SEQ as u64)
        .then(|| Value::List(heap.make(|new: &mut Seq| new.items.extend((0..times as usize).map(|_| item)))))
}
