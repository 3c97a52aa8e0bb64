//! Whole numbers: conversion, rounding, extremes and sums.

use std::cmp::Ordering;
use std::num::IntErrorKind;

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::{bad_value, big, format, optional_int, text};
use crate::lang::bytecode::Raised;
use crate::lang::bytecode::{Kinds, Overflow};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::syntax::ast::{BinaryOp, UnaryOp};
use crate::lang::vm::{Mishap, Vm};

messages! {
    not_whole(value) => "{value} is not a whole number", "{value} не является целым числом";
    not_a_number(value) => "{value} is not a number", "{value} не является числом";
    several_values_hint() =>
        "the string holds several values: split it first",
        "в строке несколько значений: сначала разбейте её на части";
    bad_base(base) => "the base must be from 2 to 36, not {base}", "основание должно быть от 2 до 36, а не {base}";
    nothing_to_choose() => "there are no items to choose from", "выбирать не из чего: элементов нет";
}

#[cold]
pub fn too_large() -> Interrupt {
    Interrupt::unsupported(crate::lang::syntax::number_too_large())
}

/// Drops a real's fraction.
pub fn whole(real: f64) -> Result<Value> {
    if !real.is_finite() {
        return Err(bad_value(not_whole(real)));
    }
    Value::from(real.trunc()).as_whole().map(Value::Int).ok_or_else(too_large)
}

/// A number without its fraction, or a string read in an optional base.
pub fn to_int(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let value = arguments[0];
    if !value.is(Kinds::STRING) {
        return trunc(vm, arguments);
    }
    let base = match optional_int(vm, arguments, 1)? {
        // As a literal has it.
        Some(0) => match vm.string(value)?.trim_start_matches([' ', '+', '-']).get(..2) {
            Some("0b" | "0B") => 2,
            Some("0o" | "0O") => 8,
            Some("0x" | "0X") => 16,
            _ => 10,
        },
        base => base.unwrap_or(10),
    };
    let prefix = match base {
        2 => "0b",
        8 => "0o",
        16 => "0x",
        3..=36 => "_",
        _ => return Err(bad_value(bad_base(base))),
    };
    let written = text::owned(vm, value)?;
    let written = written.trim();
    if let Ok(int) = i64::from_str_radix(written, base as u32) {
        return Ok(int.into());
    }
    let digits = written.to_ascii_lowercase().replacen(prefix, "", 1).replace('_', "");
    let number = match i64::from_str_radix(&digits, base as u32).map_err(|error| *error.kind()) {
        Ok(int) => return Ok(int.into()),
        Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) if !has_big_numbers(vm) => return Err(too_large()),
        Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => big::parse(vm, &digits, base as u32)?,
        Err(_) => None,
    };
    match number {
        Some(number) => vm.new_big(number),
        None => {
            let error =
                bad_value(not_whole(vm.brief(value))).with_hint(written.contains(' ').then(several_values_hint));
            Err(vm.worded(error, Mishap::NotWhole { text: value, base: base as u32 }))
        }
    }
}

/// Any number, or an object that can give one.
#[inline]
pub fn real_of(vm: &mut Vm, value: Value) -> Result<f64> {
    if let Some(real) = value.as_real() {
        return Ok(real);
    }
    let number = vm.call_named("__float__", &[value])?.unwrap_or(value);
    vm.real(number)
}

/// A number or a string as a real.
pub fn to_real(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let value = arguments[0];
    if !value.is(Kinds::STRING) {
        return real_of(vm, value).map(Value::from);
    }
    let parsed = text::owned(vm, value)?.trim().replace('_', "").parse::<f64>();
    parsed.map(Value::from).map_err(|_| vm.worded(bad_value(not_a_number(vm.brief(value))), Mishap::NotReal(value)))
}

fn has_big_numbers(vm: &Vm) -> bool {
    vm.user_rules().overflow == Overflow::Grows
}

/// An object is asked through its `method`.
fn rounded(vm: &mut Vm, value: Value, round: fn(f64) -> f64, method: &str) -> Result<Value> {
    if let Value::Big(_) = value {
        return Ok(value);
    }
    if let Some(int) = value.as_int() {
        return Ok(int.into());
    }
    if let Some(own) = vm.call_named(method, &[value])? {
        return Ok(own);
    }
    let real = round(vm.real(value)?);
    if real.abs() >= i64::MAX as f64
        && has_big_numbers(vm)
        && let Some(number) = BigInt::from_f64(real)
    {
        return vm.new_big(number);
    }
    whole(real)
}

/// A whole number, to the nearest multiple of `unit`; a half goes to the even one.
fn round_whole(vm: &mut Vm, number: Value, unit: Value) -> Result<Value> {
    let (units, rest) = (vm.binary(BinaryOp::DivideFloor, number, unit)?, vm.binary(BinaryOp::Modulo, number, unit)?);
    let (twice, parity) = (vm.binary(BinaryOp::Add, rest, rest)?, vm.binary(BinaryOp::BitAnd, units, Value::Int(1))?);
    let is_up = vm.order(twice, unit)?.then(vm.int(parity)?.cmp(&0)).is_gt();
    let units = vm.binary(BinaryOp::Add, units, i64::from(is_up).into())?;
    vm.binary(BinaryOp::Multiply, units, unit)
}

/// Down, to a whole number.
pub fn floor(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    rounded(vm, arguments[0], f64::floor, "__floor__")
}

pub fn ceil(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    rounded(vm, arguments[0], f64::ceil, "__ceil__")
}

pub fn trunc(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    rounded(vm, arguments[0], f64::trunc, "__int__")
}

/// Halves go to the even neighbour. With a number of digits, a real stays a real.
pub fn round(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let value = arguments[0];
    let Some(digits) = optional_int(vm, arguments, 1)? else {
        return rounded(vm, value, f64::round_ties_even, "__round__");
    };
    if let Some(own) = vm.call_named("__round__", arguments)? {
        return Ok(own);
    }
    vm.charge(40)?;
    let unit = 10i128.pow(digits.unsigned_abs().min(30) as u32);
    match value.as_int() {
        Some(int) if digits >= 0 => Ok(int.into()),
        None if digits >= 0 && value.is(Kinds::INT) => Ok(value),
        _ if value.is(Kinds::INT | Kinds::BOOL) => {
            let unit = vm.new_big(unit.into())?;
            round_whole(vm, value, unit)
        }
        // Going through decimal digits is exact, where scaling is not.
        _ if digits >= 0 => {
            let real = vm.real(value)?;
            let digits = digits.min(340) as usize;
            vm.charge(format::real_steps(real, digits))?;
            Ok(format::fixed(real, digits).parse().unwrap_or(real).into())
        }
        _ => Ok(((vm.real(value)? / unit as f64).round_ties_even() * unit as f64).into()),
    }
}

pub fn abs(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match arguments[0].as_int() {
        Some(int) if int >= 0 => Ok(int.into()),
        Some(int) => vm.unary(UnaryOp::Negate, int.into()),
        None if let Some(own) = vm.call_named("__abs__", &arguments[..1])? => Ok(own),
        None if !arguments[0].is(Kinds::INT) => Ok(vm.real(arguments[0])?.abs().into()),
        None if vm.order(arguments[0], Value::Int(0))?.is_lt() => vm.unary(UnaryOp::Negate, arguments[0]),
        None => Ok(arguments[0]),
    }
}

/// -1, 0 or 1.
pub fn sign(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let real = vm.real(arguments[0])?;
    Ok(Value::Int(i64::from(real > 0.0) - i64::from(real < 0.0)))
}

/// -1, 0 or 1, as the first value is less than, equal to or greater than the second.
pub fn compare(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok(Value::Int(vm.order(arguments[0], arguments[1])? as i64))
}

/// The same, but two characters give the difference of their codes, as in Java and .NET.
pub fn compare_or_subtract(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match *arguments {
        [Value::Char(a), Value::Char(b)] => Ok((a.code() - b.code()).into()),
        _ => compare(vm, arguments),
    }
}

/// Of several values, or of the items of one. The first of equals wins.
pub fn min(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    extreme(vm, arguments, Ordering::Less)
}

pub fn max(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    extreme(vm, arguments, Ordering::Greater)
}

fn extreme(vm: &mut Vm, arguments: &[Value], better: Ordering) -> Result<Value> {
    let items = if let &[items] = arguments { &vm.items(items)? } else { arguments };
    let (&first, rest) =
        items.split_first().ok_or_else(|| bad_value(nothing_to_choose()).raised_as(Raised::NoItems))?;
    vm.charge(rest.len())?;
    rest.iter().try_fold(first, |best, &item| Ok(if vm.order(item, best)? == better { item } else { best }))
}

/// The items added to an optional start.
pub fn sum(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let start = arguments.get(1).copied().unwrap_or(Value::Int(0));
    if let (Value::List(seq) | Value::Tuple(seq), Value::Int(start)) = (arguments[0], start) {
        vm.charge(vm.heap[seq].items.len())?;
        if let Some(total) = vm.heap[seq].items.iter().try_fold(start, |total, item| total.checked_add(item.as_int()?))
        {
            return Ok(total.into());
        }
    }
    // Python keeps what each addition of reals loses, and adds that in the end.
    let (is_compensated, mut lost) = (vm.user_rules().platform == crate::lang::bytecode::Platform::Python, 0.0);
    let total = vm.items(arguments[0])?.into_iter().try_fold(start, |total, item| match (total, item) {
        (Value::Int(total), _) if let Some(total) = item.as_int().and_then(|int| total.checked_add(int)) => {
            Ok(total.into())
        }
        (Value::Real(total), Value::Real(item)) if is_compensated => {
            let (total, item) = (total.get(), item.get());
            let (large, small) = if total.abs() >= item.abs() { (total, item) } else { (item, total) };
            lost += (large - (large + small)) + small;
            Ok((large + small).into())
        }
        _ => vm.binary(BinaryOp::Add, total, item),
    })?;
    Ok(match total {
        Value::Real(total) if lost != 0.0 && lost.is_finite() => (total.get() + lost).into(),
        _ => total,
    })
}

fn greatest_divisor(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// `None` unless every number, and the result, fits 64 bits.
fn fold_magnitudes(arguments: &[Value], start: u64, join: fn(u64, u64) -> Option<u64>) -> Option<Value> {
    let joined = |so_far, next: &Value| join(so_far, next.as_int()?.unsigned_abs());
    i64::try_from(arguments.iter().try_fold(start, joined)?).ok().map(Value::Int)
}

pub fn gcd(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    vm.charge(20 * arguments.len())?;
    fold_magnitudes(arguments, 0, |a, b| Some(greatest_divisor(a, b)))
        .map_or_else(|| big::common_factor(vm, arguments, false), Ok)
}

pub fn lcm(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    vm.charge(20 * arguments.len())?;
    fold_magnitudes(arguments, 1, |a, b| (a / greatest_divisor(a, b).max(1)).checked_mul(b))
        .map_or_else(|| big::common_factor(vm, arguments, true), Ok)
}
