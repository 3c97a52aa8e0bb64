//! `Math` and the classes of numbers.

use crate::lang::bytecode::{Intrinsic, Kinds};
use crate::lang::runtime::{Result, Value};
use crate::lang::stdlib::common::format::Field;
use crate::lang::stdlib::common::{self, maths, numbers, random, text};
use crate::lang::stdlib::cpp::maths::{clamp, number, on_two, power, real_function};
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
    number!(&["Double.POSITIVE_INFINITY"], f64::INFINITY),
    number!(&["Double.NEGATIVE_INFINITY"], f64::NEG_INFINITY),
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
    real_function!(&["Math.sqrt"], f64::sqrt),
    real_function!(&["Math.log"], libm::log),
    real_function!(&["Math.log10"], libm::log10),
    real_function!(&["Math.exp"], libm::exp),
    real_function!(&["Math.sin"], libm::sin),
    real_function!(&["Math.cos"], libm::cos),
    real_function!(&["Math.tan"], libm::tan),
    function(&["Math.signum"], 1..=1, |vm, arguments| {
        numbers::sign(vm, arguments).and_then(|sign| numbers::to_real(vm, &[sign]))
    }),
    function(&["Math.round"], 1..=1, |vm, arguments| numbers::whole((vm.real(arguments[0])? + 0.5).floor())),
    function(&["Math.floorDiv"], 2..=2, |vm, arguments| vm.binary(BinaryOp::DivideFloor, arguments[0], arguments[1])),
    function(&["Math.floorMod"], 2..=2, |vm, arguments| vm.binary(BinaryOp::Modulo, arguments[0], arguments[1])),
    function(&["Math.random"], 0..=0, random::real),
    function(&["Integer.sum", "Long.sum", "Double.sum"], 2..=2, |vm, arguments| {
        vm.binary(BinaryOp::Add, arguments[0], arguments[1])
    }),
    function(&["Integer.signum", "Long.signum"], 1..=1, numbers::sign),
    function(&["Integer.parseInt", "Integer.valueOf", "Long.parseLong", "Long.valueOf"], 1..=2, numbers::to_int),
    function(&["Double.parseDouble", "Double.valueOf"], 1..=1, numbers::to_real),
    function(&["Boolean.parseBoolean"], 1..=1, |vm, arguments| {
        Ok(text::owned(vm, arguments[0])?.eq_ignore_ascii_case("true").into())
    }),
    function(&["Character.valueOf", "Math.toIntExact", "Objects.requireNonNull"], 1..=2, common::itself),
    function(&["Integer.toString", "Long.toString"], 1..=1, text::to_text),
    function(&["Integer.toBinaryString"], 1..=1, |vm, arguments| in_base(vm, arguments[0], 'b')),
    function(&["Integer.toHexString"], 1..=1, |vm, arguments| in_base(vm, arguments[0], 'x')),
    function(&["Integer.bitCount"], 1..=1, |vm, arguments| {
        Ok(i64::from((vm.int(arguments[0])? as u32).count_ones()).into())
    }),
    function(
        &["Integer.compare", "Long.compare", "Double.compare", "Boolean.compare", "Character.compare"],
        2..=2,
        numbers::compare,
    ),
    method(SCALAR, &["compareTo"], 2..=2, numbers::compare),
    method(SCALAR, &["intValue", "longValue"], 1..=1, numbers::trunc),
    method(SCALAR, &["doubleValue"], 1..=1, numbers::to_real),
    method(SCALAR, &["booleanValue", "charValue"], 1..=1, common::itself),
    unsupported(&["BigInteger", "BigDecimal", "BitSet", "Pattern", "DecimalFormat"]),
];

fn in_base(vm: &mut Vm, value: Value, kind: char) -> Result<Value> {
    let unsigned = i64::from(vm.int(value)? as u32);
    let written = Field { kind: Some(kind), ..Field::default() }.show(vm, unsigned.into())?;
    vm.new_text(&written)
}
