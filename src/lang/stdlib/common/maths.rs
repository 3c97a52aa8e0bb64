//! Functions of reals. They go through `libm`, which gives the same bits on every machine.

use super::bad_value;
use crate::lang::runtime::{Result, Value};
use crate::lang::vm::{Mishap, Vm};

/// What one costs beside an addition.
const STEPS: usize = 10;

messages! {
    outside_domain(number) =>
        "this function has no value for {number}",
        "эта функция не определена для числа {number}";
}

/// Reducing a huge angle, or taking a huge number's remainder, is a long division.
#[inline]
pub fn charge_if_huge(vm: &mut Vm, operand: f64) -> Result<()> {
    if operand.abs() > 1e15 { vm.charge(6 * STEPS) } else { Ok(()) }
}

/// A result that is not a number is an error, unless the dialect has infinities.
fn checked(vm: &mut Vm, operands: &[f64], result: f64) -> Result<Value> {
    vm.charge(STEPS)?;
    charge_if_huge(vm, operands[0])?;
    if !result.is_finite() && operands.iter().all(|operand| operand.is_finite()) && !vm.user_rules().infinities {
        return Err(vm.worded(bad_value(outside_domain(operands[0])), Mishap::OutsideDomain));
    }
    Ok(result.into())
}

macro_rules! of_reals {
    ($($name:ident($($operand:ident),+) = $result:expr;)*) => {$(
        pub fn $name(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
            let mut position = 0..;
            $(let $operand = super::numbers::real_of(vm, arguments[position.next().unwrap_or(0)])?;)+
            checked(vm, &[$($operand),+], $result)
        }
    )*};
}

of_reals! {
    sqrt(x) = x.sqrt();
    cbrt(x) = libm::cbrt(x);
    fabs(x) = x.abs();
    exp(x) = libm::exp(x);
    ln(x) = libm::log(x);
    log2(x) = libm::log2(x);
    log10(x) = libm::log10(x);
    log_in_base(x, base) = libm::log(x) / libm::log(base);
    pow(x, y) = crate::lang::runtime::power(x, y);
    hypot(x, y) = libm::hypot(x, y);
    fmod(x, y) = x % y;
    copysign(x, y) = x.copysign(y);
    sin(x) = libm::sin(x);
    cos(x) = libm::cos(x);
    tan(x) = libm::tan(x);
    asin(x) = libm::asin(x);
    acos(x) = libm::acos(x);
    atan(x) = libm::atan(x);
    atan2(y, x) = libm::atan2(y, x);
    sinh(x) = libm::sinh(x);
    cosh(x) = libm::cosh(x);
    tanh(x) = libm::tanh(x);
    degrees(x) = x.to_degrees();
    radians(x) = x.to_radians();
}

pub fn pi(_: &mut Vm, _: &[Value]) -> Result<Value> {
    Ok(std::f64::consts::PI.into())
}

pub fn e(_: &mut Vm, _: &[Value]) -> Result<Value> {
    Ok(std::f64::consts::E.into())
}

pub fn infinity(_: &mut Vm, _: &[Value]) -> Result<Value> {
    Ok(f64::INFINITY.into())
}
