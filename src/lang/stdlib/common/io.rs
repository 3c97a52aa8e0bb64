//! Printing and reading.

use super::{numbers, optional};
use crate::lang::bytecode::ErrorKind;
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::vm::Vm;

messages! {
    input_ended() => "the program reads more input than there is", "программа читает ввод, но он уже закончился";
}

/// Prints values with `separator` between them and `end` after.
pub fn write_values(vm: &mut Vm, values: &[Value], separator: &str, end: &str) -> Result<Value> {
    let mut line = String::new();
    for (index, &value) in values.iter().enumerate() {
        if index > 0 {
            line.push_str(separator);
        }
        let start = line.len();
        vm.append_text(&mut line, value)?;
        if vm.output.parts(&line[..start], &line[start..]) {
            line.insert(start, ' ');
        }
    }
    line.push_str(end);
    vm.write(&line).map(|()| Value::Nil)
}

/// With spaces between, and a line break after.
pub fn print(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    write_values(vm, arguments, " ", "\n")
}

/// With nothing between or after.
pub fn write(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    write_values(vm, arguments, "", "")
}

/// Prints the first argument, if there is one, but keeps it apart from the output that holds the answer.
pub fn prompt(vm: &mut Vm, arguments: &[Value]) -> Result<()> {
    let Some(question) = optional(arguments, 0) else { return Ok(()) };
    let question = vm.text(question)?;
    aside(vm, &question)?;
    let offset = vm.output.text.len();
    match vm.output.prompts.last_mut() {
        Some((last, earlier)) if *last == offset => earlier.push_str(&question),
        _ => vm.output.prompts.push((offset, question)),
    }
    Ok(())
}

/// Shows text to a person who is watching, as standard error or a dialogue box does. It is no part of the output.
pub fn aside(vm: &mut Vm, text: &str) -> Result<()> {
    let kept = vm.output.text.len();
    let written = vm.write(text);
    vm.output.text.truncate(kept);
    written
}

#[cold]
pub fn end_of_input() -> Interrupt {
    Interrupt::error(ErrorKind::EndOfInput, input_ended())
}

/// The next line, or an error at the end of the input.
pub fn line(vm: &mut Vm) -> Result<String> {
    vm.input.line().ok_or_else(end_of_input)
}

/// The next word on any line, or an error at the end of the input.
pub fn token(vm: &mut Vm) -> Result<String> {
    vm.input.token().ok_or_else(end_of_input)
}

/// Reads a line, after an optional prompt.
pub fn input(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    prompt(vm, arguments)?;
    let line = line(vm)?;
    vm.new_text(&line)
}

/// Reads a word, after an optional prompt.
pub fn read_word(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    prompt(vm, arguments)?;
    let word = token(vm)?;
    vm.new_text(&word)
}

/// Reads a word as a whole number, after an optional prompt.
pub fn read_int(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let word = read_word(vm, arguments)?;
    numbers::to_int(vm, &[word])
}

/// Reads a word as a real, after an optional prompt.
pub fn read_real(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let word = read_word(vm, arguments)?;
    numbers::to_real(vm, &[word])
}
