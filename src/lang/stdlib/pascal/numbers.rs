//! Numbers and ordinal values.

use crate::lang::bytecode::{ErrorKind, Formula, Intrinsic, Kinds, ShapeId};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::numbers::{abs, ceil, floor, max, min, round, sign, trunc};
use crate::lang::stdlib::common::{maths, random, text};
use crate::lang::stdlib::dotnet::numbers::{clamp, on_real};
use crate::lang::stdlib::{Builtin, MANY, constant, function, method};
use crate::lang::syntax::ast::BinaryOp;
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::Vm;

const NUMBER: Kinds = Kinds::NUMBER;

messages! {
    assertion_failed() => "the condition of this `Assert` is false", "условие в этом `Assert` ложно";
}

pub const ROWS: &[Builtin] = &[
    constant(&["MaxInt", "MaxLongint"], |_, _| Ok(Value::Int(i32::MAX.into()))),
    constant(&["MinInt"], |_, _| Ok(Value::Int(i32::MIN.into()))),
    constant(&["Pi"], maths::pi),
    function(&["Abs"], 1..=1, abs).inlined(Intrinsic::Abs),
    function(&["Max"], 2..=2, max).inlined(Intrinsic::Max),
    function(&["Min"], 2..=2, min).inlined(Intrinsic::Min),
    function(&["Max"], 3..=MANY, max),
    function(&["Min"], 3..=MANY, min),
    function(&["Sign"], 1..=1, sign),
    function(&["Sqr"], 1..=1, square).by_formula(Formula::Square),
    function(&["Power", "IntPower"], 2..=2, |vm, args| match args[0] {
        Value::Big(_) => vm.binary(crate::lang::syntax::ast::BinaryOp::Power, args[0], args[1]),
        _ => maths::pow(vm, args),
    }),
    function(&["ArcSin"], 1..=1, maths::asin),
    function(&["ArcCos"], 1..=1, maths::acos),
    function(&["DegToRad"], 1..=1, |vm, args| on_real(vm, args, f64::to_radians)),
    function(&["RadToDeg"], 1..=1, |vm, args| on_real(vm, args, f64::to_degrees)),
    function(&["Sqrt"], 1..=1, maths::sqrt).by_formula(Formula::Root),
    function(&["Exp"], 1..=1, maths::exp),
    function(&["Ln", "Log"], 1..=1, maths::ln),
    function(&["Log2"], 1..=1, maths::log2),
    function(&["Log10"], 1..=1, maths::log10),
    function(&["Sin"], 1..=1, maths::sin),
    function(&["Cos"], 1..=1, maths::cos),
    function(&["Tan"], 1..=1, maths::tan),
    function(&["ArcTan"], 1..=1, maths::atan),
    function(&["Int"], 1..=1, |vm, args| on_real(vm, args, f64::trunc)),
    function(&["Frac"], 1..=1, |vm, args| on_real(vm, args, f64::fract)),
    function(&["Round"], 1..=2, round),
    function(&["Trunc"], 1..=1, trunc).by_formula(Formula::Truncated),
    function(&["Floor"], 1..=1, floor),
    function(&["Ceil"], 1..=1, ceil),
    function(&["Odd"], 1..=1, is_odd).by_formula(Formula::IsOdd),
    function(&["Ord", "OrdUnicode"], 1..=1, text::code).by_formula(Formula::Code).takes(&[Kinds::STRING]),
    function(&["Ord"], 1..=1, |vm, args| vm.int(args[0]).map(Value::from)),
    function(&["Chr", "ChrUnicode"], 1..=1, |vm, args| vm.conform(args[0], ShapeId::CHAR)),
    function(&["InRange"], 3..=3, in_range),
    function(&["EnsureRange"], 3..=3, clamp),
    function(&["IfThen"], 2..=3, |vm, args| {
        Ok(if vm.truth(args[0])? { args[1] } else { args.get(2).copied().unwrap_or(Value::Int(0)) })
    }),
    function(&[Helper::Xor.name()], 2..=2, |vm, args| vm.binary(BinaryOp::BitXor, args[0], args[1])),
    function(&["Random"], 0..=0, random::real),
    function(
        &["Random"],
        1..=1,
        |vm, args| if args[0] == Value::Int(0) { Ok(args[0]) } else { random::int_below(vm, args) },
    ),
    function(&["Random"], 2..=2, random::int_between),
    function(&["RandomRange"], 2..=2, |vm, args| {
        random::between(vm, vm.int(args[0])?, vm.int(args[1])?.saturating_sub(1)).map(Value::from)
    }),
    function(&["Assert"], 1..=2, |vm, args| {
        if vm.truth(args[0])? { Ok(Value::Nil) } else { Err(Interrupt::error(ErrorKind::General, assertion_failed())) }
    }),
    method(NUMBER.or(Kinds::STRING), &["InRange"], 3..=3, in_range),
    method(NUMBER.or(Kinds::STRING), &["Between"], 3..=3, |vm, args| {
        let ends = [min(vm, &args[1..])?, max(vm, &args[1..])?];
        in_range(vm, &[args[0], ends[0], ends[1]])
    }),
    method(NUMBER, &["Clamp"], 3..=3, clamp),
    method(NUMBER, &["ClampBottom"], 2..=2, max),
    method(NUMBER, &["ClampTop"], 2..=2, min),
    method(NUMBER, &["IsOdd"], 1..=1, is_odd),
    method(NUMBER, &["IsEven"], 1..=1, |vm, args| divides(vm, &[args[0], Value::Int(2)])),
    method(NUMBER, &["Divs"], 2..=2, divides),
    method(NUMBER, &["NotDivs"], 2..=2, |vm, args| Ok((divides(vm, args)? == Value::False).into())),
    method(NUMBER, &["Abs"], 1..=1, abs),
    method(NUMBER, &["Ceil"], 1..=1, crate::lang::stdlib::common::numbers::ceil),
    method(NUMBER, &["Floor"], 1..=1, crate::lang::stdlib::common::numbers::floor),
    method(NUMBER, &["Sqr"], 1..=1, square),
    method(NUMBER, &["Sqrt"], 1..=1, maths::sqrt),
    method(NUMBER, &["Round"], 1..=2, round),
    method(NUMBER, &["Trunc"], 1..=1, trunc),
    method(Kinds::CHAR, &["Code"], 1..=1, text::code),
];

fn square(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    vm.binary(BinaryOp::Multiply, args[0], args[0])
}

fn is_odd(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    Ok((vm.int(args[0])? % 2 != 0).into())
}

fn divides(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    Ok((vm.binary(BinaryOp::Remainder, args[0], args[1])? == Value::Int(0)).into())
}

fn in_range(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    Ok((vm.order(args[1], args[0])?.is_le() && vm.order(args[0], args[2])?.is_le()).into())
}
