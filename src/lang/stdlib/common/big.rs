//! Functions of whole numbers of any size.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, Zero};

use super::{bad_value, maths, numbers, text};
use crate::lang::bytecode::Kinds;
use crate::lang::bytecode::Raised;
use crate::lang::runtime::{Result, Value};
use crate::lang::vm::{Vm, digit_steps, product_steps, words};

messages! {
    zero_modulus() => "the modulus cannot be 0", "модуль не может быть равен 0";
    no_inverse() => "this number has no inverse for this modulus", "у этого числа нет обратного по этому модулю";
}

/// Reads digits, perhaps after a sign.
pub fn parse(vm: &mut Vm, digits: &str, base: u32) -> Result<Option<BigInt>> {
    vm.charge_long(digit_steps(digits.len() as u64 / 16 + 1))?;
    Ok(BigInt::parse_bytes(digits.as_bytes(), base))
}

/// The digits in a base from 2 to 36, after a minus if there is one.
pub fn digits(vm: &mut Vm, value: Value, base: u32) -> Result<String> {
    let number = vm.big(value)?;
    let length = words(&number);
    vm.charge_long(if base.is_power_of_two() { 16 * length } else { digit_steps(length) })?;
    Ok(number.to_str_radix(base))
}

/// `(digits, base)`: a literal that is too long for 64 bits.
pub fn literal(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (digits, base) = (text::owned(vm, arguments[0])?, vm.int(arguments[1])?.clamp(2, 36));
    let number = parse(vm, &digits, base as u32)?.ok_or_else(|| bad_value(numbers::not_whole(&digits)))?;
    vm.new_big(number)
}

/// A `BigInteger` or a `BigInt`, from a number without its fraction or from a string.
pub fn declared(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let number = match arguments[0] {
        Value::Real(real) => BigInt::from_f64(real.get().trunc()),
        value if value.is(Kinds::TEXT) => {
            let written = text::owned(vm, value)?;
            parse(vm, written.trim(), 10)?
        }
        value => Some(vm.big(value)?),
    };
    let number =
        number.ok_or_else(|| bad_value(numbers::not_whole(vm.brief(arguments[0]))).raised_as(Raised::BadNumber))?;
    vm.new_declared_big(number)
}

/// Of the number without its sign.
pub fn bit_length(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok((paid(vm, arguments[0])?.bits() as i64).into())
}

pub fn bit_count(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok((paid(vm, arguments[0])?.magnitude().count_ones() as i64).into())
}

/// A copy, with one pass over it paid for.
fn paid(vm: &mut Vm, value: Value) -> Result<BigInt> {
    let number = vm.big(value)?;
    vm.charge_long(words(&number)).map(|()| number)
}

/// The square root, rounded down.
pub fn whole_root(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if let Some(root) = arguments[0].as_int().and_then(i64::checked_isqrt) {
        return Ok(root.into());
    }
    let number = vm.big(arguments[0])?;
    if number.is_negative() {
        return Err(bad_value(maths::outside_domain(vm.brief(arguments[0]))));
    }
    vm.charge_long(4 * digit_steps(words(&number)))?;
    vm.new_big_like(arguments[0], number.sqrt())
}

/// `(base, exponent, modulus)`. The result has the modulus's sign.
pub fn modular_power(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if let &[Value::Int(base), Value::Int(exponent @ 0..), Value::Int(modulus @ 1..)] = arguments {
        let (bits, modulus) = (64 - exponent.leading_zeros(), i128::from(modulus));
        vm.charge(10 * bits as usize)?;
        let power = (0..bits).rev().fold(1, |power: i128, bit| {
            power * power % modulus * if exponent >> bit & 1 == 1 { base.into() } else { 1 } % modulus
        });
        return Ok(Value::Int(power.rem_euclid(modulus) as i64));
    }
    let (mut base, exponent, modulus) = (vm.big(arguments[0])?, vm.big(arguments[1])?, vm.big(arguments[2])?);
    if modulus.is_zero() {
        return Err(bad_value(zero_modulus()));
    }
    let (length, rounds) = (words(&modulus), exponent.bits() + if exponent.is_negative() { modulus.bits() } else { 8 });
    vm.charge_long((length * length + 40).saturating_mul(rounds).saturating_add(words(&base) * length))?;
    if exponent.is_negative() {
        base = base.modinv(&modulus).ok_or_else(|| bad_value(no_inverse()))?;
    }
    vm.new_big_like(arguments[0], base.modpow(&exponent.abs(), &modulus))
}

/// The greatest common divisor, or with `multiple` the least common multiple.
pub(super) fn common_factor(vm: &mut Vm, arguments: &[Value], multiple: bool) -> Result<Value> {
    let mut result = BigInt::from(u8::from(multiple));
    for &next in arguments {
        let next = vm.big(next)?.abs();
        let (mut a, mut b) = (result.clone(), next.clone());
        while !b.is_zero() {
            vm.charge_long(20 + (words(&a).saturating_sub(words(&b)) + 2) * (words(&b) + 4))?;
            let rest = &a % &b;
            (a, b) = (b, rest);
        }
        vm.charge_long(product_steps(words(&result), words(&next)))?;
        result = if multiple && !a.is_zero() { result.div_floor(&a) * next } else { a };
    }
    vm.new_big_like(arguments.first().copied().unwrap_or(Value::Nil), result)
}
