//! Seeded random numbers. The sampling is ours, so a seed means the same in every version.

use rand::Rng;

use super::{bad_value, numbers, optional};
use crate::lang::runtime::{Result, VALUE_BYTES, Value, hash_text};
use crate::lang::vm::Vm;

const STEPS: usize = 5;

messages! {
    empty_range(least, most) =>
        "there is no whole number from {least} to {most} to choose",
        "нет ни одного целого числа от {least} до {most}, выбирать не из чего";
}

/// From `least` to `most`, both included.
pub fn between(vm: &mut Vm, least: i64, most: i64) -> Result<i64> {
    vm.charge(STEPS)?;
    if least > most {
        return Err(bad_value(empty_range(least, most)));
    }
    let count = u128::from(most.abs_diff(least)) + 1;
    Ok(least.wrapping_add_unsigned(((u128::from(vm.random().next_u64()) * count) >> 64) as u64))
}

/// A real from 0 up to, but not including, 1.
pub fn real(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    const ONE: i64 = 1 << f64::MANTISSA_DIGITS;
    Ok((between(vm, 0, ONE - 1)? as f64 / ONE as f64).into())
}

/// A whole number from the first argument to the second, both included.
pub fn int_between(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    between(vm, vm.int(arguments[0])?, vm.int(arguments[1])?).map(Value::Int)
}

/// A whole number from 0 up to, but not including, the argument.
pub fn int_below(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    between(vm, 0, vm.int(arguments[0])?.saturating_sub(1)).map(Value::Int)
}

pub fn choice(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let items = match arguments[0] {
        Value::List(_) | Value::Tuple(_) | Value::Range(_) | Value::Text(_) => arguments[0],
        other => super::lists::to_list(vm, &[other])?,
    };
    let last = vm.length(items)?.checked_sub(1).ok_or_else(|| bad_value(numbers::nothing_to_choose()))?;
    let position = between(vm, 0, last as i64)? as usize;
    vm.item_at(items, position)
}

/// Shuffles a list in place.
pub fn shuffle(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let list = super::lists::changeable(vm, arguments[0])?;
    for last in (1..vm.heap[list].items.len()).rev() {
        let other = between(vm, 0, last as i64)? as usize;
        vm.heap.note_content(list, || other * VALUE_BYTES);
        vm.heap[list].items.swap(last, other);
    }
    Ok(Value::Nil)
}

/// Restarts the numbers from a seed, for this run only. With none, which would mean the clock, nothing changes.
pub fn seed(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if let Some(seed) = optional(arguments, 0) {
        vm.charge(100)?;
        let seed = match seed.as_int() {
            Some(int) => int as u64,
            None => hash_text(&vm.text(seed)?).into(),
        };
        *vm.random() = rand::SeedableRng::seed_from_u64(seed);
    }
    Ok(Value::Nil)
}
