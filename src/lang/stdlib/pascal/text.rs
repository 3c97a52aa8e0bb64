//! Strings. Pascal's own routines count positions from 1.

use std::ops::Range;

use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Result, Value, size_from};
use crate::lang::stdlib::common::numbers::{compare, to_int as parse_int};
use crate::lang::stdlib::common::text::{self, lower, owned, to_text, upper};
use crate::lang::stdlib::dotnet::lists::{COLLECTION, new_array};
use crate::lang::stdlib::dotnet::parse::{parse_real, try_parse, try_real};
use crate::lang::stdlib::dotnet::text::{joined, repeated, words};
use crate::lang::stdlib::{Builtin, MANY, constant, function, method};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::{Native, Vm};

const STRING: Kinds = Kinds::STRING;
const EDIT_STEPS: usize = 8;

pub const ROWS: &[Builtin] = &[
    function(&["Copy", "MidStr"], 2..=3, copy).takes(&[STRING]),
    function(&["LeftStr"], 2..=2, left),
    function(&["RightStr"], 2..=2, right),
    method(STRING, &["Left"], 2..=2, left),
    method(STRING, &["Right"], 2..=2, right),
    function(&[Helper::Deleted.name()], 3..=3, deleted).takes(&[STRING]),
    function(&[Helper::Inserted.name()], 3..=3, inserted).takes(&[STRING]),
    function(&[Helper::Resized.name(), Helper::ResizedInPlace.name()], 2..=2, |vm, args| {
        let missing = vm.int(args[1])?.saturating_sub(vm.length(args[0])? as i64);
        let padding = repeated(vm, &[' '.into(), missing.into()]).and_then(|padding| owned(vm, padding))?;
        spliced(vm, args[0], size_from(vm.int(args[1])?)..usize::MAX, &padding)
    })
    .takes(&[STRING]),
    function(&["Pos", "PosEx"], 2..=3, position),
    function(&["Concat"], 1..=MANY, |vm, args| joined(vm, "", args)).takes(&[STRING]),
    function(&["UpCase", "UpperCase", "AnsiUpperCase"], 1..=1, upper),
    function(&["LowCase", "LowerCase", "AnsiLowerCase"], 1..=1, lower),
    function(&["Trim"], 1..=1, text::trim),
    function(&["TrimLeft"], 1..=1, text::trim_start),
    function(&["TrimRight"], 1..=1, text::trim_end),
    function(&["StringOfChar", "DupeString"], 2..=2, repeated),
    function(&["ReverseString"], 1..=1, reversed),
    method(STRING, &["Inverse"], 1..=1, reversed),
    function(&["CompareStr"], 2..=2, compare),
    function(&["SameText"], 2..=2, |vm, args| text::are_alike(vm, args[0], args[1]).map(Value::from)),
    constant(&["rfReplaceAll"], |_, _| Ok(Value::True)),
    function(&["StringReplace"], 4..=4, |vm, args| {
        let all = vm.contains(args[3], Value::True)?;
        replace(vm, &[args[0], args[1], args[2], all.into()])
    }),
    function(&["ReplaceStr"], 3..=3, text::replace),
    function(&["IntToStr", "FloatToStr"], 1..=1, to_text),
    function(&["BoolToStr"], 1..=2, |vm, args| match (args.get(1), args[0]) {
        (Some(Value::True), _) => to_text(vm, args),
        (_, truth) => vm.new_text(if truth == Value::True { "-1" } else { "0" }),
    }),
    function(&["StrToInt", "StrToInt64"], 1..=1, parse_int),
    function(&["StrToFloat", "StrToReal"], 1..=1, parse_real),
    function(&["StrToIntDef"], 2..=2, int_or_default),
    function(&["TryStrToInt"], 2..=2, try_parse::<32, true>).by_reference(0b10),
    function(&["TryStrToFloat", "TryStrToReal"], 2..=2, try_real).by_reference(0b10),
    function(&[Helper::Val.name()], 2..=2, val),
    method(STRING, &["ToInteger", "ToDigit"], 1..=1, parse_int),
    method(STRING, &["ToInteger"], 2..=2, int_or_default),
    method(STRING, &["ToBigInteger"], 1..=1, crate::lang::stdlib::common::big::declared),
    method(STRING, &["ToInt64"], 1..=1, parse_int),
    method(STRING, &["Replace"], 4..=4, crate::lang::stdlib::common::text::replace),
    method(STRING, &["ToReal"], 1..=1, parse_real),
    method(STRING, &["IsInteger"], 1..=1, |vm, args| Ok(owned(vm, args[0])?.trim().parse::<i64>().is_ok().into())),
    method(STRING, &["ToWords"], 1..=MANY, words),
    method(STRING, &["ToIntegers"], 1..=1, |vm, args| numbers(vm, args, parse_int)),
    method(STRING, &["ToReals"], 1..=1, |vm, args| numbers(vm, args, parse_real)),
    method(Kinds::CHAR, &["IsDigit"], 1..=1, text::is_digit),
    method(Kinds::CHAR, &["IsLetter"], 1..=1, text::is_letter),
    method(Kinds::CHAR, &["IsUpper"], 1..=1, text::is_upper),
    method(Kinds::CHAR, &["IsLower"], 1..=1, text::is_lower),
    method(COLLECTION, &["JoinToString", "JoinIntoString"], 1..=2, |vm, args| {
        let items = vm.items(args[0])?;
        let usual = if items.iter().all(|item| item.is(Kinds::CHAR)) { "" } else { " " };
        let separator = args.get(1).map_or(Ok(usual.to_owned()), |&separator| owned(vm, separator))?;
        let items = vm.new_list(items)?;
        joined(vm, &separator, &[items])
    }),
];

/// The positions, from 0, of `count` items that start at `first`. Whatever lies outside is left out.
pub fn positions(vm: &Vm, first: Value, base: i64, count: Option<&Value>, length: usize) -> Result<Range<usize>> {
    let start = size_from(vm.int(first)?.saturating_sub(base)).min(length);
    let count = count.map_or(Ok(i64::MAX), |&count| vm.int(count))?;
    Ok(start..start.saturating_add(size_from(count)).min(length))
}

/// A variable's own string changes in place, and any other gives way to one such.
fn spliced(vm: &mut Vm, text: Value, part: Range<usize>, new: &str) -> Result<Value> {
    let own = match text {
        Value::Text(handle) if vm.heap[handle].mutable && vm.heap[handle].by_value => text,
        _ => owned(vm, text).and_then(|content| vm.new_mutable_text(&content, true))?,
    };
    vm.charge(EDIT_STEPS)?;
    vm.splice_text(own, part, new).map(|()| own)
}

pub fn copy(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let length = vm.length(args[0])?;
    let part = vm.part_of_text(args[0], positions(vm, args[1], 1, args.get(2), length)?)?;
    vm.new_text(&part)
}

fn left(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    copy(vm, &[args[0], Value::Int(1), args[1]])
}

fn right(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let first = (vm.length(args[0])? as i64 + 1).saturating_sub(vm.int(args[1])?);
    copy(vm, &[args[0], first.into()])
}

/// A string, a position and a count.
pub fn deleted(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let length = vm.length(args[0])?;
    let part = if vm.int(args[1])? > 0 { positions(vm, args[1], 1, args.get(2), length)? } else { length..length };
    spliced(vm, args[0], part, "")
}

/// A string, what to insert, and where.
pub fn inserted(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (length, new) = (vm.length(args[0])?, owned(vm, args[1])?);
    let at = positions(vm, args[2], 1, None, length)?.start;
    spliced(vm, args[0], at..at, &new)
}

/// Where the first argument is in the second, or 0.
pub fn position(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let from = args.get(2).map_or(Ok(1), |&from| vm.int(from))?;
    let found = text::index_of(vm, &[args[1], args[0], from.saturating_sub(1).into()])?;
    Ok(Value::Int(if vm.length(args[0])? == 0 { 0 } else { vm.int(found)? + 1 }))
}

/// A string, the old part, the new one, and whether to go on after the first.
pub fn replace(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let most = if vm.truth(args[3])? { Value::Nil } else { Value::Int(1) };
    text::replace(vm, &[args[0], args[1], args[2], most])
}

fn reversed(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let text: String = owned(vm, args[0])?.chars().rev().collect();
    vm.new_text(&text)
}

fn int_or_default(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    Ok(owned(vm, args[0])?.trim().parse().map_or(args[1], Value::Int))
}

fn numbers(vm: &mut Vm, args: &[Value], parse: Native) -> Result<Value> {
    let words = words(vm, args)?;
    let numbers = vm.items(words)?.into_iter().map(|word| parse(vm, &[word])).collect::<Result<_>>()?;
    new_array(vm, numbers)
}

/// The number in a string and 0, or else 0 and the position of the first character that is wrong.
fn val(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (text, is_real) = (owned(vm, args[0])?, args[1] == Value::True);
    let body = text.trim_start();
    let number =
        if is_real { body.parse::<f64>().ok().map(Value::from) } else { body.parse::<i64>().ok().map(Value::from) };
    let rest = body
        .trim_start_matches(['+', '-'])
        .trim_start_matches(|letter: char| letter.is_ascii_digit() || is_real && letter == '.');
    let code = if number.is_some() { 0 } else { text.len() - rest.len() + 1 };
    Ok(vm.new_pair(number.unwrap_or(Value::Int(0)), code.into()))
}
