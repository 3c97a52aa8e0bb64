//! `Math`, `Convert`, parsing, comparing and random numbers.

use crate::lang::bytecode::{ErrorKind, Intrinsic, Kinds, ShapeId};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::numbers::{abs, compare, max, min, not_a_number, round, sign, to_int as parse_int};
use crate::lang::stdlib::common::{maths, random, text::owned};
use crate::lang::stdlib::{Builtin, constant, function, method, property};
use crate::lang::vm::Vm;

messages! {
    bad_base(base) => "the base is {base}, but it must be 2, 8, 10 or 16", "основание равно {base}, а должно быть 2, 8, 10 или 16";
}

pub const ROWS: &[Builtin] = &[
    function(&["Math.Abs"], 1..=1, abs).inlined(Intrinsic::Abs),
    function(&["Math.Max"], 2..=2, max).inlined(Intrinsic::Max),
    function(&["Math.Min"], 2..=2, min).inlined(Intrinsic::Min),
    function(&["Math.Sign"], 1..=1, sign),
    function(&["Math.Clamp"], 3..=3, clamp),
    function(&["Math.Pow"], 2..=2, maths::pow),
    function(&["Math.Sqrt"], 1..=1, maths::sqrt),
    function(&["Math.Floor"], 1..=1, |vm, args| on_real(vm, args, f64::floor)),
    function(&["Math.Ceiling"], 1..=1, |vm, args| on_real(vm, args, f64::ceil)),
    function(&["Math.Truncate"], 1..=1, |vm, args| on_real(vm, args, f64::trunc)),
    function(&["Math.Exp"], 1..=1, maths::exp),
    function(&["Math.Log"], 1..=1, maths::ln),
    function(&["Math.Log"], 2..=2, maths::log_in_base),
    function(&["Math.Log2"], 1..=1, maths::log2),
    function(&["Math.Log10"], 1..=1, maths::log10),
    function(&["Math.Sin"], 1..=1, maths::sin),
    function(&["Math.Cos"], 1..=1, maths::cos),
    function(&["Math.Tan"], 1..=1, maths::tan),
    function(&["Math.Atan"], 1..=1, maths::atan),
    function(&["Math.Atan2"], 2..=2, maths::atan2),
    function(&["Math.Round"], 1..=2, round),
    constant(&["Math.PI"], maths::pi),
    constant(&["Math.E"], maths::e),
    constant(&["int.MaxValue", "Int32.MaxValue", "integer.MaxValue"], |_, _| Ok(Value::Int(i32::MAX.into()))),
    constant(&["int.MinValue", "Int32.MinValue", "integer.MinValue"], |_, _| Ok(Value::Int(i32::MIN.into()))),
    constant(&["long.MaxValue", "Int64.MaxValue"], |_, _| Ok(i64::MAX.into())),
    constant(&["long.MinValue", "Int64.MinValue"], |_, _| Ok(i64::MIN.into())),
    constant(&["double.MaxValue", "Double.MaxValue", "real.MaxValue"], |_, _| Ok(f64::MAX.into())),
    constant(&["double.MinValue", "Double.MinValue", "real.MinValue"], |_, _| Ok(f64::MIN.into())),
    constant(&["double.PositiveInfinity", "real.PositiveInfinity"], maths::infinity),
    constant(&["double.NegativeInfinity", "real.NegativeInfinity"], |_, _| Ok(f64::NEG_INFINITY.into())),
    function(&["int.Parse", "Int32.Parse", "integer.Parse", "long.Parse", "Int64.Parse"], 1..=1, parse_int),
    function(&["short.Parse", "Int16.Parse", "byte.Parse", "Byte.Parse", "uint.Parse"], 1..=1, parse_int),
    function(&["double.Parse", "Double.Parse", "real.Parse", "float.Parse", "decimal.Parse"], 1..=2, parse_real),
    function(&["int.TryParse", "Int32.TryParse", "integer.TryParse", "long.TryParse"], 2..=2, try_int)
        .by_reference(0b10),
    function(&["double.TryParse", "Double.TryParse", "real.TryParse"], 2..=2, try_real).by_reference(0b10),
    function(&["Convert.ToInt32", "Convert.ToInt64", "Convert.ToInt16", "Convert.ToByte"], 1..=1, to_int),
    function(&["Convert.ToInt32", "Convert.ToInt64"], 2..=2, parse_int),
    function(&["Convert.ToString"], 2..=2, to_base),
    function(&["Convert.ToDouble", "Convert.ToSingle", "Convert.ToDecimal"], 1..=2, |vm, args| {
        args[0].as_real().map_or_else(|| parse_real(vm, args), |real| Ok(real.into()))
    }),
    function(&["Convert.ToChar", "char.Parse"], 1..=1, |vm, args| vm.conform(args[0], ShapeId::CHAR)),
    function(&["Convert.ToBoolean", "bool.Parse"], 1..=1, |vm, args| match args[0] {
        Value::Text(_) => {
            Ok(vm.as_short_str(args[0]).is_some_and(|text| text.trim().eq_ignore_ascii_case("true")).into())
        }
        _ => vm.truth(args[0]).map(Value::from),
    }),
    method(Kinds::ANY, &["CompareTo"], 2..=2, compare),
    function(&["string.Compare", "String.Compare", "string.CompareOrdinal"], 2..=2, compare),
    method(Kinds::ANY, &["Equals"], 2..=2, equals),
    function(&["Equals", "object.Equals", "string.Equals", "String.Equals"], 2..=2, equals),
    function(&["ReferenceEquals", "object.ReferenceEquals"], 2..=2, |vm, args| {
        vm.same(args[0], args[1]).map(Value::from)
    }),
    // A nullable value is the value itself, or null.
    property(Kinds::NUMBER.or(Kinds::CHAR).or(Kinds::TUPLE).or(Kinds::OBJECT), &["Value"], |_, args| Ok(args[0])),
    function(&["__random_between"], 2..=2, random::int_between),
    function(&["__random_real"], 0..=0, random::real),
];

pub fn on_real(vm: &mut Vm, args: &[Value], function: fn(f64) -> f64) -> Result<Value> {
    Ok(function(vm.real(args[0])?).into())
}

pub fn clamp(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let raised = max(vm, &args[..2])?;
    min(vm, &[raised, args[2]])
}

fn equals(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let by_identity = args[0].is(Kinds::LIST | Kinds::SET | Kinds::DICT);
    if by_identity { vm.same(args[0], args[1]) } else { vm.equal(args[0], args[1]) }.map(Value::from)
}

fn real_in(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|real: &f64| real.is_finite())
}

pub fn parse_real(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let number = real_in(&owned(vm, args[0])?);
    number.map(Value::from).ok_or_else(|| Interrupt::error(ErrorKind::Value, not_a_number(vm.brief(args[0]))))
}

pub fn try_int(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let number = if args[0].is_nil() { None } else { owned(vm, args[0])?.trim().parse::<i64>().ok() };
    vm.store(args[1], number.unwrap_or(0).into()).map(|()| number.is_some().into())
}

pub fn try_real(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let number = if args[0].is_nil() { None } else { real_in(&owned(vm, args[0])?) };
    vm.store(args[1], number.unwrap_or(0.0).into()).map(|()| number.is_some().into())
}

fn to_int(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    match args[0] {
        Value::Nil => Ok(Value::Int(0)),
        Value::Real(real) => Ok(Value::Int(real.get().round_ties_even() as i64)),
        value => value.as_int().map_or_else(|| parse_int(vm, args), |int| Ok(int.into())),
    }
}

fn base(vm: &Vm, value: Value) -> Result<u32> {
    match vm.int(value)? {
        base @ (2 | 8 | 10 | 16) => Ok(base as u32),
        other => Err(Interrupt::error(ErrorKind::Value, bad_base(other))),
    }
}

fn to_base(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let int = vm.int(args[0])?;
    let bits = i32::try_from(int).map_or(int as u64, |narrow| (narrow as u32).into());
    vm.new_text(&match base(vm, args[1])? {
        2 => format!("{bits:b}"),
        8 => format!("{bits:o}"),
        16 => format!("{bits:x}"),
        _ => int.to_string(),
    })
}
