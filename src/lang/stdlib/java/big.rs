//! `BigInteger`, and `BigDecimal`'s ways of rounding.

use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Result, Value};
use crate::lang::stdlib::common::{big, numbers, text};
use crate::lang::stdlib::dotnet::parse::malformed;
use crate::lang::stdlib::{Builtin, constant, function, method};
use crate::lang::syntax::ast::{BinaryOp, UnaryOp};
use crate::lang::vm::Vm;

const WHOLE: Kinds = Kinds::INT;

macro_rules! operation {
    ($name:literal, $op:ident) => {
        method(WHOLE, &[$name], 2..=2, |vm, arguments| vm.binary(BinaryOp::$op, arguments[0], arguments[1]))
    };
}

macro_rules! rounding_mode {
    ($name:literal) => {
        constant(&[concat!("RoundingMode.", $name), concat!("BigDecimal.ROUND_", $name)], |vm, _| vm.new_text($name))
    };
}

pub const ROWS: &[Builtin] = &[
    function(&["BigInteger", "BigInteger.valueOf"], 1..=1, big::declared),
    function(&["BigInteger"], 2..=2, in_base),
    constant(&["BigInteger.ZERO"], |vm, _| vm.new_declared_big(0.into())),
    constant(&["BigInteger.ONE"], |vm, _| vm.new_declared_big(1.into())),
    constant(&["BigInteger.TWO"], |vm, _| vm.new_declared_big(2.into())),
    constant(&["BigInteger.TEN"], |vm, _| vm.new_declared_big(10.into())),
    rounding_mode!("UP"),
    rounding_mode!("DOWN"),
    rounding_mode!("CEILING"),
    rounding_mode!("FLOOR"),
    rounding_mode!("HALF_UP"),
    rounding_mode!("HALF_DOWN"),
    rounding_mode!("HALF_EVEN"),
    operation!("add", Add),
    operation!("subtract", Subtract),
    operation!("multiply", Multiply),
    operation!("divide", DivideTruncate),
    operation!("remainder", Remainder),
    operation!("mod", Modulo),
    operation!("pow", Power),
    operation!("and", BitAnd),
    operation!("or", BitOr),
    operation!("xor", BitXor),
    operation!("shiftLeft", ShiftLeft),
    operation!("shiftRight", ShiftRight),
    method(WHOLE, &["negate"], 1..=1, |vm, arguments| vm.unary(UnaryOp::Negate, arguments[0])),
    method(WHOLE, &["abs"], 1..=1, numbers::abs),
    method(WHOLE, &["signum"], 1..=1, numbers::sign),
    method(WHOLE, &["min"], 2..=2, numbers::min),
    method(WHOLE, &["max"], 2..=2, numbers::max),
    method(WHOLE, &["gcd"], 2..=2, |vm, arguments| {
        numbers::gcd(vm, arguments).and_then(|gcd| big::declared(vm, &[gcd]))
    }),
    method(WHOLE, &["sqrt"], 1..=1, big::whole_root),
    method(WHOLE, &["modPow"], 3..=3, big::modular_power),
    method(WHOLE, &["modInverse"], 2..=2, |vm, arguments| {
        big::modular_power(vm, &[arguments[0], Value::Int(-1), arguments[1]])
    }),
    method(WHOLE, &["bitLength"], 1..=1, big::bit_length),
    method(WHOLE, &["bitCount"], 1..=1, big::bit_count),
    method(WHOLE, &["toString"], 2..=2, to_base),
    function(&["Integer.toString", "Long.toString"], 2..=2, to_base),
];

/// Java takes 10 for a base that it does not have.
pub fn base(vm: &Vm, given: Value) -> Result<u32> {
    Ok(u32::try_from(vm.int(given)?).ok().filter(|base| (2..=36).contains(base)).unwrap_or(10))
}

fn in_base(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (digits, base) = (text::owned(vm, arguments[0])?, base(vm, arguments[1])?);
    let number = big::parse(vm, &digits, base)?.ok_or_else(|| malformed(vm, arguments[0]))?;
    vm.new_declared_big(number)
}

fn to_base(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    big::digits(vm, arguments[0], base(vm, arguments[1])?).and_then(|digits| vm.new_text(&digits))
}
