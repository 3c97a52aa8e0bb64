//! Between the members of an enum, their numbers and their names. An enum is passed as the list of its members.

use crate::lang::bytecode::Raised;
use crate::lang::runtime::{Result, Value};
use crate::lang::stdlib::common::{self, bad_value};
use crate::lang::stdlib::{Builtin, function};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::Vm;

messages! {
    not_a_member(name) => "the enum has no member {name}", "в перечислении нет значения {name}";
}

pub const ROWS: &[Builtin] = &[
    function(&[Helper::COrdinal.name()], 1..=1, |vm, given| Ok(vm.enum_number(given[0]).map_or(given[0], Value::Int))),
    function(&[Helper::EnumName.name()], 1..=1, enum_name),
    function(&[Helper::CEnumMember.name()], 2..=2, converted),
    function(&[Helper::CEnumParse.name()], 2..=3, parse),
    function(&[Helper::CEnumTryParse.name()], 3..=4, try_parse),
];

/// The name of a member's enum. It is empty for any other string, and null for anything else.
fn enum_name(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let Value::Text(_) = arguments[0] else { return Ok(Value::Nil) };
    let name = vm.enum_member(arguments[0]).map(|(name, _)| name.to_owned());
    vm.new_text(&name.unwrap_or_default())
}

/// `(value, members)`. A number that no member has stays a number, as in C#. No compiler would take a string, but the lab
/// gives its directions so.
fn converted(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match (vm.enum_number(arguments[0]), arguments[0]) {
        (Some(number), _) | (_, Value::Int(number)) => numbered(vm, arguments[1], number),
        (_, word @ Value::Text(_)) => Ok(named(vm, &[arguments[1], word, Value::True])?.unwrap_or(word)),
        (_, other) => Ok(other),
    }
}

fn numbered(vm: &mut Vm, members: Value, number: i64) -> Result<Value> {
    Ok(vm.items(members)?.into_iter().find(|&member| vm.enum_number(member) == Some(number)).unwrap_or(number.into()))
}

/// `(members, text, ignore case)`. .NET takes a number for a name too.
fn named(vm: &mut Vm, arguments: &[Value]) -> Result<Option<Value>> {
    if arguments[1].is_nil() {
        return Ok(None);
    }
    let mut name = vm.string(arguments[1])?.into_owned();
    if vm.user_rules().collates {
        name = name.trim().to_owned();
        if let Ok(number) = name.parse() {
            return numbered(vm, arguments[0], number).map(Some);
        }
    }
    let members = vm.items(arguments[0])?;
    let exact = members.iter().copied().find(|&member| vm.as_str(member) == Some(&name));
    if exact.is_some() || arguments.get(2) != Some(&Value::True) {
        return Ok(exact);
    }
    let name = vm.new_text(&name)?;
    for member in members {
        if common::text::are_alike(vm, member, name)? {
            return Ok(Some(member));
        }
    }
    Ok(None)
}

fn parse(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    named(vm, arguments)?.ok_or_else(|| bad_value(not_a_member(vm.brief(arguments[1]))).raised_as(Raised::BadArgument))
}

fn try_parse(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (given, result) = arguments.split_at(arguments.len() - 1);
    let found = named(vm, given)?;
    let stored = found.map_or_else(|| numbered(vm, given[0], 0), Ok)?;
    vm.store(result[0], stored).map(|()| found.is_some().into())
}
