//! `Parse`, `TryParse` and `Convert` for each type of number, and the limits of those types.

use num_bigint::BigInt;

use super::digits::Digits;
use crate::base::diagnostic::Text;
use crate::lang::bytecode::Raised;
use crate::lang::bytecode::{ErrorKind, Kinds, ShapeId};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::numbers::{not_a_number, not_whole, several_values_hint};
use crate::lang::stdlib::common::{bad_value, big, text::owned};
use crate::lang::stdlib::{Builtin, constant, function};
use crate::lang::vm::{Mishap, Vm};

messages! {
    out_of_range(value) => "{value} is too large or too small for its type", "значение {value} не помещается в свой тип";
    not_a_truth_value(value) => "{value} is neither `true` nor `false`", "{value} — это не `true` и не `false`";
    not_one_letter(value) => "{value} is not one character", "{value} — это не один символ";
}

/// The rows of one type of whole numbers, under each of its names.
macro_rules! whole_type {
    ($bits:literal, $signed:literal, $convert:literal, $($name:literal),*) => {
        &[
            function(&[$(concat!($name, ".Parse")),*], 1..=1, parse::<$bits, $signed>),
            function(&[$(concat!($name, ".Parse")),*], 2..=2, |vm, args| parse::<$bits, $signed>(vm, &args[..1])).takes(&[Kinds::ANY, Kinds::NIL]),
            function(&[$(concat!($name, ".Parse")),*], 2..=2, parse_styled::<$bits, $signed>).takes(&[Kinds::ANY, Kinds::INT]),
            function(&[$(concat!($name, ".TryParse")),*], 2..=2, try_parse::<$bits, $signed>).by_reference(0b10),
            function(&[$convert], 1..=2, convert::<$bits, $signed>),
            constant(&[$(concat!($name, ".MinValue")),*], |vm, _| vm.new_big((*range($bits, $signed).start()).into())),
            constant(&[$(concat!($name, ".MaxValue")),*], |vm, _| vm.new_big((*range($bits, $signed).end()).into())),
        ]
    };
}

pub const SBYTE: &[Builtin] = whole_type!(8, true, "Convert.ToSByte", "sbyte", "SByte", "shortint");
pub const BYTE: &[Builtin] = whole_type!(8, false, "Convert.ToByte", "byte", "Byte");
pub const SHORT: &[Builtin] = whole_type!(16, true, "Convert.ToInt16", "short", "Int16", "smallint");
pub const USHORT: &[Builtin] = whole_type!(16, false, "Convert.ToUInt16", "ushort", "UInt16", "word");
pub const INT: &[Builtin] = whole_type!(32, true, "Convert.ToInt32", "int", "Int32", "integer");
pub const UINT: &[Builtin] = whole_type!(32, false, "Convert.ToUInt32", "uint", "UInt32", "longword");
pub const LONG: &[Builtin] = whole_type!(64, true, "Convert.ToInt64", "long", "Int64");
pub const ULONG: &[Builtin] = whole_type!(64, false, "Convert.ToUInt64", "ulong", "UInt64");

/// The only culture that a program can name is the invariant one, which is null here.
pub const ROWS: &[Builtin] = &[
    function(&["__bad_format"], 1..=1, |vm, args| {
        let words = vm.text(args[0])?;
        Err(bad_format(Text::new(words.clone(), words.clone())).known_as(words))
    }),
    function(&["double.Parse", "Double.Parse", "real.Parse", "float.Parse", "Single.Parse"], 1..=2, parse_real),
    function(&["double.TryParse", "Double.TryParse", "real.TryParse", "float.TryParse"], 2..=2, try_real)
        .by_reference(0b10),
    function(&["Convert.ToDouble", "Convert.ToSingle"], 1..=2, |vm, args| match args[0] {
        Value::Nil => Ok(0.0.into()),
        value if value.is(Kinds::TEXT) => parse_real(vm, args),
        value => vm.real(value).map(Value::from),
    }),
    function(&["Convert.ToChar", "char.Parse", "Char.Parse"], 1..=1, |vm, args| match args[0] {
        Value::Text(_) if vm.length(args[0])? != 1 => Err(bad_format(not_one_letter(vm.brief(args[0])))),
        value => vm.conform(value, ShapeId::CHAR),
    }),
    function(&["Convert.ToBoolean", "bool.Parse", "Boolean.Parse"], 1..=1, |vm, args| match args[0] {
        Value::Text(_) => {
            let truth = owned(vm, args[0])?.trim().to_ascii_lowercase().parse::<bool>();
            truth.map(Value::from).map_err(|_| bad_format(not_a_truth_value(vm.brief(args[0]))))
        }
        value => vm.truth(value).map(Value::from),
    }),
    constant(&["NumberStyles.HexNumber", "NumberStyles.AllowHexSpecifier"], |_, _| Ok(HEXADECIMAL)),
    function(&["__overflow"], 1..=1, |vm, args| Err(overflow(vm, args[0]))),
    function(&["__decimal_parts"], 1..=1, decimal_parts),
];

const HEXADECIMAL: Value = Value::Int(515);

fn parse_styled<const BITS: u32, const SIGNED: bool>(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    match args[1] {
        HEXADECIMAL => convert::<BITS, SIGNED>(vm, &[args[0], Value::Int(16)]),
        _ => Err(crate::lang::stdlib::common::unsupported_here("NumberStyles")),
    }
}

pub fn range(bits: u32, signed: bool) -> std::ops::RangeInclusive<i128> {
    if signed { -(1 << (bits - 1))..=(1 << (bits - 1)) - 1 } else { 0..=(1 << bits) - 1 }
}

fn overflow(vm: &Vm, value: Value) -> Interrupt {
    Interrupt::error(ErrorKind::Overflow, out_of_range(vm.brief(value)))
}

fn bad_format(message: Text) -> Interrupt {
    bad_value(message).raised_as(Raised::BadNumber)
}

pub fn malformed(vm: &Vm, text: Value) -> Interrupt {
    let has_several = vm.as_str(text).is_some_and(|text| text.trim().contains(' '));
    let error = bad_value(not_whole(vm.brief(text))).with_hint(has_several.then(several_values_hint));
    vm.worded(error, Mishap::NotWhole { text, base: 10 })
}

/// A number too long for 128 bits is as good as the largest.
pub fn whole_in(text: &str, base: u32) -> Option<i128> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    i128::from_str_radix(text, base)
        .map_or_else(|error| matches!(error.kind(), PosOverflow | NegOverflow).then_some(i128::MAX), Some)
}

fn checked<const BITS: u32, const SIGNED: bool>(vm: &mut Vm, number: i128, given: Value) -> Result<Value> {
    match i64::try_from(number) {
        _ if !range(BITS, SIGNED).contains(&number) => {
            Err(vm.worded(overflow(vm, given), crate::lang::vm::Mishap::TooLargeFor { bits: BITS, signed: SIGNED }))
        }
        Ok(int) => Ok(int.into()),
        Err(_) => vm.new_big(number.into()),
    }
}

fn parse<const BITS: u32, const SIGNED: bool>(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let number = whole_in(owned(vm, args[0])?.trim(), 10).ok_or_else(|| malformed(vm, args[0]))?;
    checked::<BITS, SIGNED>(vm, number, args[0])
}

pub fn try_parse<const BITS: u32, const SIGNED: bool>(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let number = if args[0].is_nil() { None } else { whole_in(owned(vm, args[0])?.trim(), 10) };
    let number = number.filter(|number| range(BITS, SIGNED).contains(number));
    let stored = vm.new_big(number.unwrap_or(0).into())?;
    vm.store(args[1], stored).map(|()| number.is_some().into())
}

fn convert<const BITS: u32, const SIGNED: bool>(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let number = match *args {
        [Value::Nil, ..] => 0,
        // In another base the digits are the number's bits, so they may spell a negative one.
        [text, Value::Int(base)] if base != 10 => {
            let base = super::numbers::base(vm, base.into())?;
            let bits = whole_in(owned(vm, text)?.trim_start_matches("0x"), base);
            let bits = bits.ok_or_else(|| bad_value(not_whole(vm.brief(text))))?;
            if SIGNED && bits >> (BITS - 1) == 1 { bits - (1 << BITS) } else { bits }
        }
        [Value::Text(_), ..] => return parse::<BITS, SIGNED>(vm, args),
        [Value::Real(real), ..] if real.get().is_nan() => i128::MAX,
        [Value::Real(real), ..] => real.get().round_ties_even() as i128,
        _ => i128::try_from(vm.big(args[0])?).unwrap_or(i128::MAX),
    };
    checked::<BITS, SIGNED>(vm, number, args[0])
}

/// A comma serves as the point too, as it does in Russia. Before a point it parts the thousands.
fn real_in(text: &str) -> Option<f64> {
    text.trim()
        .replace(',', if text.contains('.') { "" } else { "." })
        .parse()
        .ok()
        .filter(|real: &f64| real.is_finite())
}

pub fn parse_real(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let text = owned(vm, args[0])?;
    // The only culture that can be named has a comma for the thousands.
    let text = if args.len() > 1 { text.replace(',', "") } else { text };
    real_in(&text)
        .map(Value::from)
        .ok_or_else(|| vm.worded(bad_value(not_a_number(vm.brief(args[0]))), Mishap::NotReal(args[0])))
}

pub fn try_real(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let number = if args[0].is_nil() { None } else { real_in(&owned(vm, args[0])?) };
    vm.store(args[1], number.unwrap_or(0.0).into()).map(|()| number.is_some().into())
}

/// The digits of a number or a string, and how many stand after the point. A real keeps 15 of them.
fn decimal_parts(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let written = match args[0] {
        Value::Real(real) => crate::lang::vm::significant_text(real.get(), 15),
        Value::Text(_) => owned(vm, args[0])?.trim().replace(',', "."),
        whole => return vm.new_big(vm.big(whole)?).map(|units| vm.new_pair(units, Value::Int(0))),
    };
    let (units, scale) = Digits::parse(&written).ok_or_else(|| bad_format(not_a_number(vm.brief(args[0]))))?.units();
    let units: BigInt = big::parse(vm, &units, 10)?.unwrap_or_default();
    vm.new_big(units).map(|units| vm.new_pair(units, i64::from(scale).into()))
}
