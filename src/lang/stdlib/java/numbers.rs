//! `Math` and the classes of numbers.

use crate::lang::bytecode::{ErrorKind, Formula, Intrinsic, Kinds, Method, Raised, ShapeId};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::{self, maths, numbers, random, text};
use crate::lang::stdlib::cpp::maths::{clamp, number, on_two, power, real_function};
use crate::lang::stdlib::dotnet::parse::{malformed, out_of_range, range, whole_in};
use crate::lang::stdlib::{Builtin, constant, function, method, unsupported};
use crate::lang::syntax::ast::BinaryOp;
use crate::lang::vm::Vm;

const SCALAR: Kinds = Kinds::NUMBER.or(Kinds::CHAR);

pub const ROWS: &[Builtin] = &[
    number!(&["Integer.MAX_VALUE"], i64::from(i32::MAX)),
    number!(&["Integer.MIN_VALUE"], i64::from(i32::MIN)),
    number!(&["Long.MAX_VALUE"], i64::MAX),
    number!(&["Long.MIN_VALUE"], i64::MIN),
    number!(&["Double.MAX_VALUE"], f64::MAX),
    number!(&["Double.MIN_VALUE"], f64::from_bits(1)),
    number!(&["Double.NaN"], f64::NAN),
    number!(&["Float.MAX_VALUE"], f64::from(f32::MAX)),
    number!(&["Float.MIN_VALUE"], f64::from(f32::from_bits(1))),
    number!(&["Short.MAX_VALUE"], i64::from(i16::MAX)),
    number!(&["Short.MIN_VALUE"], i64::from(i16::MIN)),
    number!(&["Byte.MAX_VALUE"], i64::from(i8::MAX)),
    number!(&["Byte.MIN_VALUE"], i64::from(i8::MIN)),
    number!(&["Double.POSITIVE_INFINITY"], f64::INFINITY),
    number!(&["Double.NEGATIVE_INFINITY"], f64::NEG_INFINITY),
    number!(&["Byte.BYTES"], 1i64),
    number!(&["Short.BYTES", "Character.BYTES"], 2i64),
    number!(&["Integer.BYTES", "Float.BYTES"], 4i64),
    number!(&["Long.BYTES", "Double.BYTES", "Byte.SIZE"], 8i64),
    number!(&["Short.SIZE", "Character.SIZE"], 16i64),
    number!(&["Integer.SIZE", "Float.SIZE"], 32i64),
    number!(&["Long.SIZE", "Double.SIZE"], 64i64),
    number!(&["Character.MIN_VALUE"], '\0'),
    number!(&["Character.MAX_VALUE"], '\u{FFFF}'),
    number!(&["Boolean.TRUE"], true),
    number!(&["Boolean.FALSE"], false),
    constant(&["Math.PI"], maths::pi),
    constant(&["Math.E"], maths::e),
    function(&["Math.max", "Integer.max", "Long.max"], 2..=2, numbers::max).inlined(Intrinsic::Max),
    function(&["Math.min", "Integer.min", "Long.min"], 2..=2, numbers::min).inlined(Intrinsic::Min),
    function(&["Math.abs"], 1..=1, numbers::abs).inlined(Intrinsic::Abs),
    function(&["Math.pow"], 2..=2, power),
    function(&["Math.clamp"], 3..=3, clamp),
    function(&["Math.hypot"], 2..=2, |vm, arguments| on_two(vm, arguments, libm::hypot)),
    function(&["Math.atan2"], 2..=2, |vm, arguments| on_two(vm, arguments, libm::atan2)),
    real_function!(&["Math.floor"], f64::floor),
    real_function!(&["Math.ceil"], f64::ceil),
    real_function!(&["Math.sqrt"], f64::sqrt).by_formula(Formula::Root),
    real_function!(&["Math.log"], libm::log),
    real_function!(&["Math.log10"], libm::log10),
    real_function!(&["Math.exp"], libm::exp),
    real_function!(&["Math.sin"], libm::sin),
    real_function!(&["Math.cos"], libm::cos),
    real_function!(&["Math.tan"], libm::tan),
    real_function!(&["Math.asin"], libm::asin),
    real_function!(&["Math.acos"], libm::acos),
    real_function!(&["Math.atan"], libm::atan),
    real_function!(&["Math.cbrt"], libm::cbrt),
    real_function!(&["Math.rint"], f64::round_ties_even),
    real_function!(&["Math.toRadians"], f64::to_radians),
    real_function!(&["Math.toDegrees"], f64::to_degrees),
    function(&["Double.isNaN"], 1..=1, |vm, arguments| Ok(vm.real(arguments[0])?.is_nan().into())),
    function(&["Double.isInfinite"], 1..=1, |vm, arguments| Ok(vm.real(arguments[0])?.is_infinite().into())),
    function(&["Math.signum"], 1..=1, |vm, arguments| {
        numbers::sign(vm, arguments).and_then(|sign| numbers::to_real(vm, &[sign]))
    }),
    function(&["Math.round"], 1..=1, |vm, arguments| {
        Ok(Value::Int(arguments[0].as_int().map_or(vm.real(arguments[0]).map(|real| (real + 0.5).floor() as i64), Ok)?))
    }),
    function(&["Math.floorDiv"], 2..=2, |vm, arguments| vm.binary(BinaryOp::DivideFloor, arguments[0], arguments[1])),
    function(&["Math.floorMod"], 2..=2, |vm, arguments| vm.binary(BinaryOp::Modulo, arguments[0], arguments[1])),
    function(&["Math.random"], 0..=0, random::real),
    function(&["Integer.sum"], 2..=2, |vm, arguments| {
        vm.binary(BinaryOp::Add, arguments[0], arguments[1]).and_then(|sum| vm.conform(sum, ShapeId::INT))
    }),
    function(&["Long.sum", "Double.sum"], 2..=2, |vm, arguments| vm.binary(BinaryOp::Add, arguments[0], arguments[1])),
    function(&["Integer.signum", "Long.signum"], 1..=1, numbers::sign),
    function(&["Byte.parseByte", "Byte.valueOf"], 1..=2, parse::<8>),
    function(&["Short.parseShort", "Short.valueOf"], 1..=2, parse::<16>),
    function(&["Integer.parseInt", "Integer.valueOf", "Integer"], 1..=2, parse::<32>),
    function(&["Long.parseLong", "Long.valueOf", "Long"], 1..=2, parse::<64>),
    function(
        &["Double.parseDouble", "Double.valueOf", "Float.parseFloat", "Float.valueOf", "Double"],
        1..=1,
        numbers::to_real,
    ),
    function(&["Boolean.parseBoolean"], 1..=1, |vm, arguments| {
        Ok(text::owned(vm, arguments[0])?.eq_ignore_ascii_case("true").into())
    }),
    function(&["Character.valueOf", "Objects.requireNonNull"], 1..=2, common::itself),
    function(&["Math.toIntExact"], 1..=1, |vm, arguments| match i32::try_from(vm.int(arguments[0])?) {
        Ok(_) => Ok(arguments[0]),
        Err(_) => Err(Interrupt::error(ErrorKind::Overflow, out_of_range(vm.brief(arguments[0])))),
    }),
    function(&["Integer.toString", "Long.toString"], 1..=1, text::to_text),
    function(&["Integer.toBinaryString"], 1..=1, bits_in_base::<32, 2>),
    function(&["Integer.toOctalString"], 1..=1, bits_in_base::<32, 8>),
    function(&["Integer.toHexString"], 1..=1, bits_in_base::<32, 16>),
    function(&["Long.toBinaryString"], 1..=1, bits_in_base::<64, 2>),
    function(&["Long.toOctalString"], 1..=1, bits_in_base::<64, 8>),
    function(&["Long.toHexString"], 1..=1, bits_in_base::<64, 16>),
    function(&["Integer.toUnsignedString"], 1..=1, bits_in_base::<32, 10>),
    function(&["Long.toUnsignedString"], 1..=1, bits_in_base::<64, 10>),
    function(&["Long.bitCount"], 1..=1, |vm, arguments| Ok(i64::from(vm.int(arguments[0])?.count_ones()).into())),
    function(&["Integer.bitCount"], 1..=1, |vm, arguments| {
        Ok(i64::from((vm.int(arguments[0])? as u32).count_ones()).into())
    }),
    function(&["Integer.compare", "Long.compare", "Boolean.compare"], 2..=2, numbers::compare).known_as(Method::Order),
    function(&["Character.compare"], 2..=2, numbers::compare_or_subtract).known_as(Method::Order),
    function(&["Double.compare"], 2..=2, |vm, arguments| {
        // It puts -0.0 before 0.0, and NaN last.
        let [a, b] =
            [vm.real(arguments[0])?, vm.real(arguments[1])?].map(|real| if real.is_nan() { f64::NAN } else { real });
        Ok(Value::Int(a.total_cmp(&b) as i64))
    }),
    method(SCALAR, &["compareTo"], 2..=2, numbers::compare_or_subtract).known_as(Method::Order),
    method(SCALAR, &["intValue"], 1..=1, |vm, arguments| vm.conform(arguments[0], ShapeId::INT)),
    method(SCALAR, &["longValue"], 1..=1, |vm, arguments| vm.conform(arguments[0], ShapeId::LONG)),
    method(SCALAR, &["doubleValue", "floatValue"], 1..=1, numbers::to_real),
    method(SCALAR, &["booleanValue", "charValue"], 1..=1, common::itself),
    unsupported(&["MathContext", "BitSet", "NumberFormat", "AtomicInteger"]),
];

/// A number, or a string with an optional base. Java allows no blanks around it.
pub fn parse<const BITS: u32>(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if !arguments[0].is(Kinds::TEXT | Kinds::NIL) {
        return vm.int(arguments[0]).map(Value::Int);
    }
    let base = arguments.get(1).map_or(Ok(10), |given| super::big::base(vm, *given))?;
    let written = if arguments[0].is_nil() { String::new() } else { text::owned(vm, arguments[0])? };
    let number = whole_in(&written, base).ok_or_else(|| malformed(vm, arguments[0]))?;
    if range(BITS, true).contains(&number) {
        Ok(Value::Int(number as i64))
    } else {
        Err(common::bad_value(out_of_range(vm.brief(arguments[0]))).raised_as(Raised::BadNumber))
    }
}

fn bits_in_base<const BITS: u8, const BASE: u32>(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let bits = vm.wrapped(arguments[0], BITS, false)?;
    common::big::digits(vm, bits, BASE).and_then(|digits| vm.new_text(&digits))
}
