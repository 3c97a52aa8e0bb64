//! `bitset`, which is an array of `bool` with its lowest bit first.

use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Result, Value};
use crate::lang::stdlib::common::{big, text};
use crate::lang::stdlib::{Builtin, function, method};
use crate::lang::syntax::ast::{Helper, UnaryOp};
use crate::lang::vm::Vm;

pub const ROWS: &[Builtin] = &[
    function(&[Helper::CBits.name()], 2..=2, filled),
    method(Kinds::LIST, &["to_string"], 1..=1, to_text),
    method(Kinds::LIST, &["to_ulong", "to_ullong"], 1..=1, |vm, arguments| {
        to_text(vm, arguments).and_then(|digits| big::literal(vm, &[digits, Value::Int(2)]))
    }),
    method(Kinds::LIST, &["count"], 1..=1, |vm, arguments| count(vm, arguments[0]).map(Value::from)),
    method(Kinds::LIST, &["any"], 1..=1, |vm, arguments| Ok(has(vm, arguments[0], Value::True)?.into())),
    method(Kinds::LIST, &["none"], 1..=1, |vm, arguments| Ok((!has(vm, arguments[0], Value::True)?).into())),
    method(Kinds::LIST, &["all"], 1..=1, |vm, arguments| Ok((!has(vm, arguments[0], Value::False)?).into())),
    method(Kinds::LIST, &["reset"], 1..=2, |vm, arguments| set(vm, arguments, Value::False)),
    method(Kinds::LIST, &["set"], 1..=3, |vm, arguments| {
        set(vm, arguments, arguments.get(2).copied().unwrap_or(Value::True))
    }),
    method(Kinds::LIST, &["flip"], 1..=2, |vm, arguments| {
        if let Some(&at) = arguments.get(1) {
            let was_set = vm.index(arguments[0], at)? == Value::True;
            return set(vm, arguments, (!was_set).into());
        }
        let (bits, flipped) = (vm.seq(arguments[0])?, vm.unary(UnaryOp::BitNot, arguments[0])?);
        let flipped = vm.seq(flipped)?;
        vm.heap[bits].items = std::mem::take(&mut vm.heap[flipped].items);
        Ok(arguments[0])
    }),
];

/// So many bits are looked at one by one before all are counted.
const FIRST_BITS: usize = 8;

fn count(vm: &mut Vm, bits: Value) -> Result<usize> {
    let bits = vm.seq(bits)?;
    vm.charge_for_bits(bits).map(|()| vm.heap[bits].items.count_true())
}

fn has(vm: &mut Vm, bits: Value, bit: Value) -> Result<bool> {
    let items = &vm.heap[vm.seq(bits)?].items;
    let absent_at = if bit == Value::True { 0 } else { items.len() };
    Ok(items.values().take(FIRST_BITS).any(|own| own == bit) || count(vm, bits)? != absent_at)
}

/// `(bits, position)`, or with no position all of them.
fn set(vm: &mut Vm, arguments: &[Value], bit: Value) -> Result<Value> {
    if let Some(&position) = arguments.get(1) {
        return vm.set_index(arguments[0], position, bit).map(|()| arguments[0]);
    }
    let bits = vm.seq(arguments[0])?;
    let length = vm.charge_for_bits(bits).map(|()| vm.heap[bits].items.len())?;
    vm.heap[bits].items.fill_part(0..length, bit);
    Ok(arguments[0])
}

/// `(bits, number or digits)`.
fn filled(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let digits = match arguments[1] {
        other @ Value::List(_) => return Ok(other),
        digits @ Value::Text(_) => text::owned(vm, digits)?,
        number => vm.wrapped(number, 64, false).and_then(|bits| big::digits(vm, bits, 2))?,
    };
    vm.length(arguments[0]).and_then(|length| vm.charge(length))?;
    for (at, digit) in digits.chars().rev().chain(std::iter::repeat('0')).take(vm.length(arguments[0])?).enumerate() {
        vm.set_index(arguments[0], at.into(), (digit == '1').into())?;
    }
    Ok(arguments[0])
}

pub fn to_text(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let digits: String =
        vm.items(arguments[0])?.into_iter().rev().map(|bit| if bit == Value::True { '1' } else { '0' }).collect();
    vm.new_mutable_text(&digits, true)
}
