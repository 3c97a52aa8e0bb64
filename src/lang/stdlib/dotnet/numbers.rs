//! `Math`, `BigInteger`, comparing and random numbers.

use crate::lang::bytecode::{ErrorKind, Formula, Intrinsic, Kinds, Method};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::numbers::{abs, compare, compare_or_subtract, max, min, sign};
use crate::lang::stdlib::common::{self, big, maths, random, text::owned};
use crate::lang::stdlib::{Builtin, constant, function, method, property};
use crate::lang::syntax::ast::BinaryOp;
use crate::lang::vm::Vm;

messages! {
    bad_base(base) => "the base is {base}, but it must be 2, 8, 10 or 16", "основание равно {base}, а должно быть 2, 8, 10 или 16";
}

pub const ROWS: &[Builtin] = &[
    function(&["Math.Abs", "Mathf.Abs"], 1..=1, abs).inlined(Intrinsic::Abs),
    function(&["Math.Max", "Mathf.Max"], 2..=2, max).inlined(Intrinsic::Max),
    function(&["Math.Min", "Mathf.Min"], 2..=2, min).inlined(Intrinsic::Min),
    function(&["Math.Sign", "Mathf.Sign"], 1..=1, sign),
    function(&["Math.Clamp", "Mathf.Clamp"], 3..=3, clamp),
    function(&["Math.Pow"], 2..=2, maths::pow),
    function(&["Math.Sqrt"], 1..=1, maths::sqrt).by_formula(Formula::Root),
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
    function(&["Math.Round"], 1..=3, round),
    function(&["Math.DivRem"], 3..=3, |vm, args| {
        vm.binary(BinaryOp::Remainder, args[0], args[1]).and_then(|rest| vm.store(args[2], rest))?;
        vm.binary(BinaryOp::DivideTruncate, args[0], args[1])
    })
    .by_reference(0b100),
    function(&["Math.Asin"], 1..=1, maths::asin),
    function(&["Math.Acos"], 1..=1, maths::acos),
    function(&["Math.Cbrt"], 1..=1, |vm, args| on_real(vm, args, libm::cbrt)),
    // These are reals, which tells them from a number of digits.
    constant(&["MidpointRounding.ToEven"], |_, _| Ok(0.0.into())),
    constant(&["MidpointRounding.AwayFromZero"], |_, _| Ok(1.0.into())),
    constant(&["MidpointRounding.ToZero"], |_, _| Ok(2.0.into())),
    constant(&["MidpointRounding.ToNegativeInfinity"], |_, _| Ok(3.0.into())),
    constant(&["MidpointRounding.ToPositiveInfinity"], |_, _| Ok(4.0.into())),
    constant(&["Math.PI"], maths::pi),
    constant(&["Math.E"], maths::e),
    constant(&["float.MaxValue"], |_, _| Ok(f64::from(f32::MAX).into())),
    constant(&["float.MinValue"], |_, _| Ok(f64::from(f32::MIN).into())),
    constant(&["double.NaN", "Double.NaN"], |_, _| Ok(f64::NAN.into())),
    function(&["double.IsNaN", "Double.IsNaN"], 1..=1, |vm, args| Ok(vm.real(args[0])?.is_nan().into())),
    function(&["double.IsInfinity", "Double.IsInfinity"], 1..=1, |vm, args| Ok(vm.real(args[0])?.is_infinite().into())),
    constant(&["double.MaxValue", "Double.MaxValue", "real.MaxValue"], |_, _| Ok(f64::MAX.into())),
    constant(&["double.MinValue", "Double.MinValue", "real.MinValue"], |_, _| Ok(f64::MIN.into())),
    constant(&["double.PositiveInfinity", "real.PositiveInfinity"], maths::infinity),
    constant(&["double.NegativeInfinity", "real.NegativeInfinity"], |_, _| Ok(f64::NEG_INFINITY.into())),
    function(&["Convert.ToString"], 2..=2, to_base).takes(&[Kinds::ANY, Kinds::INT]),
    function(&["Convert.ToString"], 2..=2, common::text::to_text).takes(&[Kinds::ANY, Kinds::NIL]),
    function(&["BigInteger", "BigInteger.Parse"], 1..=1, big::declared),
    constant(&["BigInteger.Zero"], |vm, _| vm.new_declared_big(0.into())),
    constant(&["BigInteger.One"], |vm, _| vm.new_declared_big(1.into())),
    function(&["BigInteger.Pow"], 2..=2, |vm, args| on_bigs(vm, args, BinaryOp::Power)),
    function(&["BigInteger.Add"], 2..=2, |vm, args| on_bigs(vm, args, BinaryOp::Add)),
    function(&["BigInteger.Subtract"], 2..=2, |vm, args| on_bigs(vm, args, BinaryOp::Subtract)),
    function(&["BigInteger.Multiply"], 2..=2, |vm, args| on_bigs(vm, args, BinaryOp::Multiply)),
    function(&["BigInteger.Divide"], 2..=2, |vm, args| on_bigs(vm, args, BinaryOp::DivideTruncate)),
    function(&["BigInteger.Remainder"], 2..=2, |vm, args| on_bigs(vm, args, BinaryOp::Remainder)),
    function(&["BigInteger.ModPow"], 3..=3, |vm, args| {
        big::modular_power(vm, args).and_then(|power| big::declared(vm, &[power]))
    }),
    function(&["BigInteger.GreatestCommonDivisor"], 2..=2, |vm, args| {
        common::numbers::gcd(vm, args).and_then(|gcd| big::declared(vm, &[gcd]))
    }),
    function(&["BigInteger.Abs"], 1..=1, abs),
    function(&["BigInteger.Max"], 2..=2, max),
    function(&["BigInteger.Min"], 2..=2, min),
    property(Kinds::INT, &["IsZero"], |vm, args| Ok((!vm.truth(args[0])?).into())),
    function(&["__narrowed"], 1..=1, |vm, args| vm.new_big(vm.big(args[0])?)),
    method(Kinds::ANY, &["CompareTo"], 2..=2, compare_or_subtract).known_as(Method::Order),
    function(&["string.Compare", "String.Compare"], 2..=2, compare),
    function(&["string.CompareOrdinal", "String.CompareOrdinal"], 2..=2, |vm, args| {
        let (a, b) = (owned(vm, args[0])?, owned(vm, args[1])?);
        let first = a.chars().zip(b.chars()).find(|(a, b)| a != b).map(|(a, b)| a as i64 - b as i64);
        Ok(first.unwrap_or_else(|| a.chars().count() as i64 - b.chars().count() as i64).into())
    }),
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
    let is_builder = |value| matches!(value, Value::Text(text) if vm.heap[text].mutable);
    if vm.user_rules().collates && is_builder(args[1]) && !is_builder(args[0]) {
        return Ok(Value::False);
    }
    let by_identity = args[0].is(Kinds::LIST | Kinds::SET | Kinds::DICT);
    if by_identity { vm.same(args[0], args[1]) } else { vm.equal(args[0], args[1]) }.map(Value::from)
}

/// `(number, digits, mode)`, with either or both of the last two left out.
fn round(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let digits = args[1..].iter().find_map(|given| given.as_int()).unwrap_or(0);
    let mode = args[1..].iter().find(|given| given.is(Kinds::REAL)).and_then(|mode| mode.as_whole());
    let rounding = match mode.unwrap_or(0) {
        0 => f64::round_ties_even,
        1 => f64::round,
        2 => f64::trunc,
        3 => f64::floor,
        _ => f64::ceil,
    };
    let (real, scale) = (vm.real(args[0])?, libm::pow(10.0, digits.clamp(0, 15) as f64));
    Ok(if real.abs() < 1e16 { rounding(real * scale) / scale } else { real }.into())
}

fn on_bigs(vm: &mut Vm, args: &[Value], op: BinaryOp) -> Result<Value> {
    big::declared(vm, &args[..1]).and_then(|first| vm.binary(op, first, args[1]))
}

pub fn base(vm: &Vm, value: Value) -> Result<u32> {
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
