//! `bitset`, which is an array of `bool` with its lowest bit first.

use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Result, Value};
use crate::lang::stdlib::common::{big, text};
use crate::lang::stdlib::{Builtin, function, method};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::Vm;

pub const ROWS: &[Builtin] = &[
    function(&[Helper::CBits.name()], 2..=2, filled),
    method(Kinds::LIST, &["to_string"], 1..=1, to_text),
    method(Kinds::LIST, &["to_ulong", "to_ullong"], 1..=1, |vm, arguments| {
        to_text(vm, arguments).and_then(|digits| big::literal(vm, &[digits, Value::Int(2)]))
    }),
    method(Kinds::LIST, &["flip"], 1..=2, |vm, arguments| {
        let all = 0..vm.length(arguments[0])? as i64;
        for at in arguments.get(1).map_or(Ok(all), |at| vm.int(*at).map(|at| at..at.saturating_add(1)))? {
            vm.charge(2)?;
            let was_set = vm.index(arguments[0], at.into())? == Value::True;
            vm.set_index(arguments[0], at.into(), (!was_set).into())?;
        }
        Ok(arguments[0])
    }),
];

/// `(bits, number or digits)`.
fn filled(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let digits = match arguments[1] {
        other @ Value::List(_) => return Ok(other),
        digits @ Value::Text(_) => text::owned(vm, digits)?,
        number => vm.wrapped(number, 64, false).and_then(|bits| big::digits(vm, bits, 2))?,
    };
    vm.length(arguments[0]).and_then(|length| vm.charge(length))?;
    for (at, digit) in digits.chars().rev().chain(std::iter::repeat('0')).take(vm.length(arguments[0])?).enumerate() {
        vm.set_index(arguments[0], at.into(), (digit == '1').into())?;
    }
    Ok(arguments[0])
}

pub fn to_text(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let digits: String =
        vm.items(arguments[0])?.into_iter().rev().map(|bit| if bit == Value::True { '1' } else { '0' }).collect();
    vm.new_mutable_text(&digits, true)
}
