//! Untyped input: what looks like a number is one.

use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Result, Value};
use crate::lang::stdlib::common::io;
use crate::lang::vm::Vm;

/// The next word, on any line.
pub fn read(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    io::prompt(vm, arguments)?;
    let word = io::token(vm)?;
    typed(vm, &word)
}

/// The next line.
pub fn input(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let line = next_line(vm, arguments)?;
    typed(vm, &line)
}

/// The next line, always as text.
pub fn read_line(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let line = next_line(vm, arguments)?;
    vm.new_text(&line)
}

/// Lua's `io.read`: a number for each `"*n"`, and otherwise a line.
pub fn lua_read(vm: &mut Vm, formats: &[Value]) -> Result<Value> {
    let mut values = Vec::new();
    for format in formats {
        let is_number = vm.text(*format)?.trim_start_matches('*').starts_with('n');
        values.push(if is_number { read(vm, &[])? } else { input(vm, &[])? });
    }
    match values[..] {
        [] => input(vm, &[]),
        [only] => Ok(only),
        _ => vm.new_tuple(values),
    }
}

/// Lua's `tonumber`, which gives `nil` for what is not one.
pub fn to_number(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let mut value = arguments[0];
    if value.is(Kinds::STRING) {
        let text = vm.text(value)?.trim().to_owned();
        value = typed(vm, &text)?;
    }
    Ok(if value.is(Kinds::NUMBER) { value } else { Value::Nil })
}

fn next_line(vm: &mut Vm, arguments: &[Value]) -> Result<String> {
    io::prompt(vm, arguments)?;
    // `read` leaves the end of its line behind.
    vm.input.take_while(char::is_whitespace);
    Ok(io::line(vm)?.trim_end().to_owned())
}

fn typed(vm: &mut Vm, text: &str) -> Result<Value> {
    let is_decimal = text.contains('.') && text.bytes().all(|byte| byte.is_ascii_digit() || b".-".contains(&byte));
    match (text.parse::<i64>(), text.parse::<f64>()) {
        (Ok(whole), _) => Ok(whole.into()),
        (_, Ok(real)) if is_decimal => Ok(real.into()),
        _ => vm.new_text(text),
    }
}
