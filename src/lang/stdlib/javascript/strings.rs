//! `String`. Positions count characters, where JavaScript counts UTF-16 units.

use super::{argument, given, place, position_or_absent, whole};
use crate::lang::bytecode::{ErrorKind, Kinds};
use crate::lang::runtime::{Interrupt, Range, Result, Value, size_from};
use crate::lang::stdlib::common::text::without;
use crate::lang::stdlib::common::unsupported_here;
use crate::lang::stdlib::{Builtin, MANY, function, method};
use crate::lang::syntax::ast::BinaryOp;
use crate::lang::vm::Vm;

const STRING: Kinds = Kinds::STRING;

macro_rules! changed {
    ($($name:literal),+ => $change:expr) => {
        method(STRING, &[$($name),+], 1..=1, |vm, arguments| {
            let text = text(vm, arguments[0])?;
            vm.new_text(&$change(text.as_str()))
        })
    };
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    function(&["String"], 0..=1, joined),
    function(&["String.fromCharCode", "String.fromCodePoint"], 0..=MANY, from_codes),
    method(Kinds::NIL.complement(), &["toString"], 1..=1, joined),
    method(STRING, &["concat"], 1..=MANY, |vm, arguments| {
        joined(vm, &arguments[1..]).and_then(|more| vm.binary(BinaryOp::Add, arguments[0], more))
    }),
    method(STRING, &["trim"], 1..=1, |vm, arguments| without(vm, arguments[0], None, true, true)),
    method(STRING, &["trimStart", "trimLeft"], 1..=1, |vm, arguments| without(vm, arguments[0], None, true, false)),
    method(STRING, &["trimEnd", "trimRight"], 1..=1, |vm, arguments| without(vm, arguments[0], None, false, true)),
    changed!("toUpperCase", "toLocaleUpperCase" => str::to_uppercase),
    changed!("toLowerCase", "toLocaleLowerCase" => str::to_lowercase),
    method(STRING, &["charAt"], 1..=2, |vm, arguments| {
        let (letter, buffer) = (letter(vm, arguments)?, &mut [0; 4]);
        vm.new_text(letter.map_or("", |letter| letter.encode_utf8(buffer)))
    }),
    method(STRING, &["charCodeAt", "codePointAt"], 1..=2, |vm, arguments| {
        Ok(letter(vm, arguments)?.map_or(f64::NAN.into(), |letter| Value::Int(letter as i64)))
    }),
    method(STRING, &["substring"], 1..=3, substring),
    method(STRING, &["substr"], 1..=3, substr),
    method(STRING, &["indexOf"], 2..=3, |vm, arguments| find(vm, arguments).map(position_or_absent)),
    method(STRING, &["includes"], 2..=3, |vm, arguments| Ok(find(vm, arguments)?.is_some().into())),
    method(STRING, &["lastIndexOf"], 2..=3, last_index_of),
    method(STRING, &["startsWith"], 2..=3, |vm, arguments| {
        let (part, at) = search(vm, arguments, 0)?;
        Ok((vm.part_of_text(arguments[0], at..at + part.chars().count())? == part).into())
    }),
    method(STRING, &["endsWith"], 2..=3, |vm, arguments| {
        let (part, at) = search(vm, arguments, i64::MAX)?;
        Ok((vm.part_of_text(arguments[0], at.saturating_sub(part.chars().count())..at)? == part).into())
    }),
    method(STRING, &["repeat"], 2..=2, repeat),
    method(STRING, &["padStart"], 2..=3, |vm, arguments| pad(vm, arguments, |text, padding| padding + &text)),
    method(STRING, &["padEnd"], 2..=3, |vm, arguments| pad(vm, arguments, |text, padding| text + &padding)),
    method(STRING, &["localeCompare"], 2..=4, locale_compare),
];

messages! {
    negative_count(count) => "a string cannot be repeated {count} times", "строку нельзя повторить {count} раз";
}

/// Any value's text, paid for as if it is then read through.
pub fn text(vm: &mut Vm, value: Value) -> Result<String> {
    let text = vm.text(value)?;
    vm.charge(8 + text.len() / 2).map(|()| text)
}

fn joined(vm: &mut Vm, parts: &[Value]) -> Result<Value> {
    if let [text @ Value::Text(_)] = *parts {
        return Ok(text);
    }
    let mut text = String::new();
    parts.iter().try_for_each(|&part| vm.append_text(&mut text, part))?;
    vm.new_text(&text)
}

fn from_codes(vm: &mut Vm, codes: &[Value]) -> Result<Value> {
    let letter = |&code: &Value| Ok(char::from_u32(whole(vm, code)? as u32).unwrap_or(char::REPLACEMENT_CHARACTER));
    let text = codes.iter().map(letter).collect::<Result<String>>()?;
    vm.new_text(&text)
}

fn letter(vm: &mut Vm, arguments: &[Value]) -> Result<Option<char>> {
    let index = whole(vm, argument(arguments, 1))?;
    if !(0..vm.length(arguments[0])? as i64).contains(&index) {
        return Ok(None);
    }
    let letter = vm.select(arguments[0], Range { start: index, end: index + 1, step: 1 })?;
    Ok(vm.string(letter)?.chars().next())
}

fn substring(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let length = vm.length(arguments[0])? as i64;
    let one = whole(vm, argument(arguments, 1))?.clamp(0, length);
    let other = given(arguments, 2).map_or(Ok(length), |end| whole(vm, end))?.clamp(0, length);
    vm.select(arguments[0], Range { start: one.min(other), end: one.max(other), step: 1 })
}

fn substr(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let length = vm.length(arguments[0])?;
    let start = place(vm, given(arguments, 1), length, 0)? as i64;
    let count = given(arguments, 2).map_or(Ok(i64::MAX), |count| whole(vm, count))?.clamp(0, length as i64 - start);
    vm.select(arguments[0], Range { start, end: start + count, step: 1 })
}

/// The part to look for, and the position to look from.
fn search(vm: &mut Vm, arguments: &[Value], default: i64) -> Result<(String, usize)> {
    let from = size_from(given(arguments, 2).map_or(Ok(default), |from| whole(vm, from))?);
    Ok((text(vm, arguments[1])?, from.min(vm.length(arguments[0])?)))
}

fn find(vm: &mut Vm, arguments: &[Value]) -> Result<Option<usize>> {
    let (part, at) = search(vm, arguments, 0)?;
    vm.find_in_text(arguments[0], &part, at..usize::MAX, false)
}

fn last_index_of(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (part, at) = search(vm, arguments, i64::MAX)?;
    vm.find_in_text(arguments[0], &part, 0..at + part.chars().count(), true).map(position_or_absent)
}

fn repeat(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (text, count) = (text(vm, arguments[0])?, whole(vm, arguments[1])?);
    let count = (count >= 0)
        .then(|| size_from(count))
        .ok_or_else(|| Interrupt::error(ErrorKind::Index, negative_count(count)))?;
    vm.reserve_bytes(text.len().saturating_mul(count))?;
    vm.new_text(&text.repeat(count))
}

fn pad(vm: &mut Vm, arguments: &[Value], attach: fn(String, String) -> String) -> Result<Value> {
    let missing = size_from(whole(vm, arguments[1])?).saturating_sub(vm.length(arguments[0])?);
    let filler = given(arguments, 2).map_or(Ok(" ".to_owned()), |filler| text(vm, filler))?;
    vm.reserve_bytes(missing)?;
    vm.charge(missing)?;
    let padded = attach(text(vm, arguments[0])?, filler.chars().cycle().take(missing).collect());
    vm.new_text(&padded)
}

/// Letter case counts only between words that are otherwise equal, and small letters go first.
fn locale_compare(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if given(arguments, 3).is_some() {
        return Err(unsupported_here("localeCompare(text, locale, options)"));
    }
    let (a, b) = (text(vm, arguments[0])?, text(vm, arguments[1])?);
    vm.charge(a.len().min(b.len())).map(|()| Value::Int(crate::lang::vm::collated(&a, &b) as i64))
}
