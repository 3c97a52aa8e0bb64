//! `Math`, `Number` and the functions that read numbers from text.

use rand::Rng;

use super::{argument, given, real, whole};
use crate::lang::bytecode::{ErrorKind, Formula, Intrinsic, Kinds, Reals};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::big;
use crate::lang::stdlib::common::numbers::not_whole;
use crate::lang::stdlib::{Builtin, MANY, constant, function, method};
use crate::lang::vm::{Vm, real_text};

const MAX_SAFE_INTEGER: i64 = (1 << 53) - 1;
/// Programs have no clock, so time is told by the steps taken.
const STEPS_PER_MILLISECOND: u64 = 100_000;
const NUMERIC: Kinds = Kinds::INT.or(Kinds::REAL);

macro_rules! math {
    ($name:literal, $function:expr) => {
        function(&[$name], 0..=1, |vm, arguments| {
            let operand = real(vm, argument(arguments, 0))?;
            crate::lang::stdlib::common::maths::charge_if_huge(vm, operand).map(|()| Value::number($function(operand)))
        })
    };
    ($name:literal, 2, $function:expr) => {
        function(&[$name], 2..=2, |vm, pair| {
            vm.charge(12)?;
            Ok(Value::number($function(real(vm, pair[0])?, real(vm, pair[1])?)))
        })
    };
}

macro_rules! fixed {
    ($($name:literal),+ => $value:expr) => {
        constant(&[$($name),+], |_, _| Ok($value.into()))
    };
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    math!("Math.floor", f64::floor).by_formula(Formula::Floor),
    math!("Math.ceil", f64::ceil),
    math!("Math.round", |real: f64| if real - real.floor() >= 0.5 { real.ceil() } else { real.floor() }),
    math!("Math.trunc", f64::trunc),
    math!("Math.abs", f64::abs).inlined(Intrinsic::Abs),
    math!("Math.sign", |real: f64| if real == 0.0 { real } else { real.signum() }),
    math!("Math.fround", |real| f64::from(real as f32)),
    math!("Math.clz32", |real| f64::from((real as i64 as u32).leading_zeros())),
    math!("Math.sqrt", f64::sqrt),
    math!("Math.cbrt", libm::cbrt),
    math!("Math.exp", libm::exp),
    math!("Math.expm1", libm::expm1),
    math!("Math.log", libm::log),
    math!("Math.log1p", libm::log1p),
    math!("Math.log2", libm::log2),
    math!("Math.log10", libm::log10),
    math!("Math.sin", libm::sin),
    math!("Math.cos", libm::cos),
    math!("Math.tan", libm::tan),
    math!("Math.asin", libm::asin),
    math!("Math.acos", libm::acos),
    math!("Math.atan", libm::atan),
    math!("Math.sinh", libm::sinh),
    math!("Math.cosh", libm::cosh),
    math!("Math.tanh", libm::tanh),
    math!("Math.asinh", libm::asinh),
    math!("Math.acosh", libm::acosh),
    math!("Math.atanh", libm::atanh),
    math!("Math.atan2", 2, libm::atan2),
    math!("Math.pow", 2, libm::pow),
    math!("Math.imul", 2, |a, b| f64::from((a as i64 as i32).wrapping_mul(b as i64 as i32))),
    function(&["Math.hypot"], 0..=MANY, |vm, numbers| fold(vm, numbers, 0.0, libm::hypot)),
    function(&["Math.max"], 0..=MANY, |vm, numbers| fold(vm, numbers, f64::NEG_INFINITY, f64::max))
        .inlined(Intrinsic::Max),
    function(&["Math.min"], 0..=MANY, |vm, numbers| fold(vm, numbers, f64::INFINITY, f64::min))
        .inlined(Intrinsic::Min),
    function(&["Math.random"], 0..=0, |vm, _| Ok(((vm.random().next_u64() >> 11) as f64 / (1u64 << 53) as f64).into())),
    fixed!("Math.PI" => std::f64::consts::PI),
    fixed!("Math.E" => std::f64::consts::E),
    fixed!("Math.LN2" => std::f64::consts::LN_2),
    fixed!("Math.LN10" => std::f64::consts::LN_10),
    fixed!("Math.LOG2E" => std::f64::consts::LOG2_E),
    fixed!("Math.LOG10E" => std::f64::consts::LOG10_E),
    fixed!("Math.SQRT2" => std::f64::consts::SQRT_2),
    fixed!("Math.SQRT1_2" => std::f64::consts::FRAC_1_SQRT_2),

    function(&["Number"], 0..=1, |vm, arguments| arguments.first().map_or(Ok(Value::Int(0)), |&value| vm.number_from(value))),
    function(&["BigInt"], 1..=1, |vm, arguments| match arguments[0] {
        Value::Real(real) if real.get().fract() != 0.0 => Err(Interrupt::error(ErrorKind::Index, not_whole(vm.brief(arguments[0])))),
        _ => big::declared(vm, arguments),
    }),
    function(&["parseInt", "Number.parseInt"], 1..=2, parse_int),
    function(&["parseFloat", "Number.parseFloat"], 1..=1, parse_float),
    function(&["isNaN"], 1..=1, |vm, arguments| Ok(real(vm, arguments[0])?.is_nan().into())),
    function(&["isFinite"], 1..=1, |vm, arguments| Ok(real(vm, arguments[0])?.is_finite().into())),
    function(&["Number.isNaN"], 1..=1, |_, arguments| is_number_that(arguments[0], f64::is_nan)),
    function(&["Number.isFinite"], 1..=1, |_, arguments| is_number_that(arguments[0], f64::is_finite)),
    function(&["Number.isInteger"], 1..=1, |_, arguments| is_number_that(arguments[0], |real| real.fract() == 0.0)),
    function(&["Number.isSafeInteger"], 1..=1, |_, arguments| {
        is_number_that(arguments[0], |real| real.fract() == 0.0 && real.abs() <= MAX_SAFE_INTEGER as f64)
    }),
    fixed!("Number.MAX_SAFE_INTEGER" => MAX_SAFE_INTEGER),
    fixed!("Number.MIN_SAFE_INTEGER" => -MAX_SAFE_INTEGER),
    fixed!("Number.MAX_VALUE" => f64::MAX),
    fixed!("Number.MIN_VALUE" => f64::from_bits(1)),
    fixed!("Number.EPSILON" => f64::EPSILON),
    fixed!("Number.POSITIVE_INFINITY", "Infinity" => f64::INFINITY),
    fixed!("Number.NEGATIVE_INFINITY" => f64::NEG_INFINITY),
    fixed!("Number.NaN", "NaN" => f64::NAN),
    method(NUMERIC, &["toFixed"], 1..=2, to_fixed),
    method(NUMERIC, &["toPrecision"], 2..=2, to_precision),
    method(NUMERIC, &["toExponential"], 1..=2, to_exponential),
    method(NUMERIC, &["toString"], 2..=2, in_radix),
    method(NUMERIC.or(Kinds::BOOL).or(Kinds::STRING), &["valueOf"], 1..=1, |_, arguments| Ok(arguments[0])),
    function(&["__steps_as_milliseconds"], 0..=0, |vm, _| {
        Ok(Value::Int((vm.steps() / STEPS_PER_MILLISECOND) as i64))
    }),
];

messages! {
    out_of_range(method, least, most, given) =>
        "`{method}` takes a number from {least} to {most}, not {given}",
        "`{method}` принимает число от {least} до {most}, а не {given}";
    fraction_in_radix() =>
        "sharik writes only whole numbers in another base",
        "sharik переводит в другую систему счисления только целые числа";
}

/// One NaN spoils the result.
fn fold(vm: &mut Vm, numbers: &[Value], start: f64, combine: impl Fn(f64, f64) -> f64) -> Result<Value> {
    vm.charge(numbers.len())?;
    let mut result = start;
    for &number in numbers {
        let number = real(vm, number)?;
        result = if number.is_nan() || result.is_nan() { f64::NAN } else { combine(result, number) };
    }
    Ok(Value::number(result))
}

fn is_number_that(value: Value, test: fn(f64) -> bool) -> Result<Value> {
    Ok((value.is(NUMERIC) && value.as_real().is_some_and(test)).into())
}

pub fn parse_int(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (text, radix) = (vm.text(arguments[0])?, whole(vm, argument(arguments, 1))?);
    vm.charge(text.len())?;
    let text = text.trim_start();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, radix) = match (unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")), radix) {
        (Some(digits), 0 | 16) => (digits, 16),
        (_, 0) => (unsigned, 10),
        (_, 2..=36) => (unsigned, radix as u32),
        _ => return Ok(f64::NAN.into()),
    };
    let digits = digits.chars().map_while(|digit| digit.to_digit(radix)).map(f64::from);
    let size = digits.reduce(|number, digit| number * f64::from(radix) + digit).unwrap_or(f64::NAN);
    Ok(Value::number(if text.starts_with('-') { -size } else { size }))
}

pub fn parse_float(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    /// Digits past these change nothing.
    const LONGEST: usize = 400;

    let text = vm.text(arguments[0])?;
    let text = text.trim_start();
    let length = text.bytes().take(LONGEST).take_while(|byte| b"0123456789+-.eEInfinty".contains(byte)).count();
    vm.charge(length * length / 8)?;
    let read = |part: &str| part.parse().ok().filter(|_| !part.contains('n') || part.ends_with("Infinity"));
    Ok(Value::number((1..=length).rev().find_map(|end| read(&text[..end])).unwrap_or(f64::NAN)))
}

fn within(vm: &mut Vm, method: &str, value: Value, least: i64, most: i64) -> Result<usize> {
    match whole(vm, value)? {
        number if (least..=most).contains(&number) => Ok(number as usize),
        number => Err(Interrupt::error(ErrorKind::Index, out_of_range(method, least, most, number))),
    }
}

fn to_fixed(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (number, digits) = (vm.real(arguments[0])?, within(vm, "toFixed", argument(arguments, 1), 0, 100)?);
    vm.charge(40 + digits)?;
    if !number.is_finite() || number.abs() >= 1e21 {
        return vm.new_text(&real_text(number, Reals::Bare));
    }
    // Rust takes an exact half to the even digit, and JavaScript away from zero.
    let is_half = libm::ldexp(number.abs(), digits as i32 + 1) % 2.0 == 1.0;
    let nudged = if is_half { number.abs().next_up().copysign(number) } else { number + 0.0 };
    vm.new_text(&format!("{nudged:.digits$}"))
}

fn to_precision(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (number, digits) = (vm.real(arguments[0])? + 0.0, within(vm, "toPrecision", arguments[1], 1, 90)?);
    vm.charge(crate::lang::stdlib::common::format::real_steps(number, digits))?;
    let scientific = format!("{number:.*e}", digits - 1);
    match scientific.split_once('e').map(|(start, power)| (start, power.parse::<i64>().unwrap_or(0))) {
        Some((start, power)) if !(-6..digits as i64).contains(&power) => vm.new_text(&format!("{start}e{power:+}")),
        Some((_, power)) => to_fixed(vm, &[arguments[0], Value::Int(digits as i64 - 1 - power)]),
        None => to_fixed(vm, &arguments[..1]),
    }
}

fn to_exponential(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let number = vm.real(arguments[0])?;
    let digits = given(arguments, 1).map(|digits| within(vm, "toExponential", digits, 0, 100)).transpose()?;
    vm.charge(crate::lang::stdlib::common::format::real_steps(number, digits.unwrap_or(17)))?;
    // An exact half goes away from zero.
    let nudged = if digits.is_some_and(|digits| digits < 14) && number != 0.0 && is_short(number) {
        number.abs().next_up().copysign(number)
    } else {
        number
    };
    let written = digits.map_or_else(|| format!("{number:e}"), |digits| format!("{nudged:.digits$e}"));
    vm.new_text(&if written.contains("e-") { written } else { written.replace('e', "e+") })
}

/// Whether a few decimal digits give the number exactly.
fn is_short(number: f64) -> bool {
    (number * 1024.0).fract() == 0.0
}

fn in_radix(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let radix = within(vm, "toString", given(arguments, 1).unwrap_or(Value::Int(10)), 2, 36)? as u64;
    if let Value::Big(_) = arguments[0] {
        let digits = big::digits(vm, arguments[0], radix as u32)?;
        return vm.new_text(&digits);
    }
    if radix == 10 {
        return vm.new_text(&real_text(vm.real(arguments[0])?, Reals::Bare));
    }
    let number = arguments[0].as_whole().ok_or_else(|| Interrupt::unsupported(fraction_in_radix()))?;
    let quotients =
        std::iter::successors(Some(number.unsigned_abs()), |rest| Some(rest / radix).filter(|&rest| rest > 0));
    let digits = quotients.filter_map(|rest| char::from_digit((rest % radix) as u32, radix as u32));
    let backwards: Vec<char> = digits.chain((number < 0).then_some('-')).collect();
    vm.new_text(&backwards.into_iter().rev().collect::<String>())
}
