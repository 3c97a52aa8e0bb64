//! `read`, `readln`, and PascalABC.NET's `ReadInteger` family.

use super::output::members;
use crate::lang::bytecode::ErrorKind;
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::io::{self, end_of_input, read_int, read_real, read_word};
use crate::lang::stdlib::common::numbers::{to_int, to_real};
use crate::lang::stdlib::{Builtin, function};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::{Native, Vm};

messages! {
    not_a_member(word) => "the input has `{word}`, which is not in this enumeration",
        "во вводе стоит `{word}`, а такого значения в перечислении нет";
}

pub const ROWS: &[Builtin] = &[
    function(&["ReadInteger", "ReadInt64", "RI"], 0..=1, |vm, args| prompted(vm, args, read_int, 1, false)),
    function(&["ReadInteger2", "RI2"], 0..=1, |vm, args| prompted(vm, args, read_int, 2, false)),
    function(&["ReadInteger3"], 0..=1, |vm, args| prompted(vm, args, read_int, 3, false)),
    function(&["ReadInteger4"], 0..=1, |vm, args| prompted(vm, args, read_int, 4, false)),
    function(&["ReadlnInteger", "ReadlnInt64"], 0..=1, |vm, args| prompted(vm, args, read_int, 1, true)),
    function(&["ReadlnInteger2"], 0..=1, |vm, args| prompted(vm, args, read_int, 2, true)),
    function(&["ReadlnInteger3"], 0..=1, |vm, args| prompted(vm, args, read_int, 3, true)),
    function(&["ReadReal"], 0..=1, |vm, args| prompted(vm, args, read_real, 1, false)),
    function(&["ReadReal2"], 0..=1, |vm, args| prompted(vm, args, read_real, 2, false)),
    function(&["ReadReal3"], 0..=1, |vm, args| prompted(vm, args, read_real, 3, false)),
    function(&["ReadlnReal"], 0..=1, |vm, args| prompted(vm, args, read_real, 1, true)),
    function(&["ReadChar"], 0..=1, |vm, args| prompted(vm, args, character, 1, false)),
    function(&["ReadlnChar"], 0..=1, |vm, args| prompted(vm, args, character, 1, true)),
    function(&["ReadString", "ReadlnString", "RS"], 0..=1, |vm, args| prompted(vm, args, rest_of_line, 1, true)),
    function(&["ReadLexem"], 0..=0, read_word),
    function(&[Helper::ReadToLineEnd.name()], 0..=0, rest_of_line),
    function(&[Helper::ReadAny.name()], 0..=0, any),
    function(&[Helper::ReadMember.name()], 1..=1, member),
    function(&[Helper::SkipLine.name()], 0..=0, |vm, _| {
        vm.input.line();
        Ok(Value::Nil)
    }),
    function(&["Eof"], 0..=0, |vm, _| Ok(vm.input.peek().is_none().into())),
    function(&["Eoln"], 0..=0, |vm, _| Ok(vm.input.peek().is_none_or(is_line_end).into())),
    function(&["SeekEof"], 0..=0, |vm, _| {
        vm.input.take_while(char::is_whitespace);
        Ok(vm.input.peek().is_none().into())
    }),
];

fn is_line_end(letter: char) -> bool {
    matches!(letter, '\r' | '\n')
}

/// Prints the prompt, if there is one, and reads one value or a tuple of them.
fn prompted(vm: &mut Vm, prompt: &[Value], read: Native, count: usize, ends_line: bool) -> Result<Value> {
    if let [question] = *prompt {
        let question = vm.text(question).and_then(|question| vm.new_text(&(question + " ")))?;
        io::prompt(vm, &[question])?;
    }
    let values: Vec<Value> = (0..count).map(|_| read(vm, &[])).collect::<Result<_>>()?;
    if ends_line {
        vm.input.line();
    }
    if count == 1 { Ok(values[0]) } else { vm.new_tuple(values) }
}

/// A number if the next word is one, for a variable that was never declared.
pub fn any(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    let word = read_word(vm, &[])?;
    Ok(to_int(vm, &[word]).or_else(|_| to_real(vm, &[word])).unwrap_or(word))
}

/// After a number that ends its line, Pascal reads an empty string. The lab leaves the lines of its input open, so there the
/// reading goes on to the next one.
fn leave_finished_line(vm: &mut Vm) {
    if vm.output.is_plain && !vm.input.is_at_line_start() && vm.input.peek().is_some_and(is_line_end) {
        vm.input.line();
    }
}

fn character(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    leave_finished_line(vm);
    vm.input.character().map(Value::from).ok_or_else(end_of_input)
}

fn rest_of_line(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    leave_finished_line(vm);
    let text = vm.input.take_while(|letter| !is_line_end(letter));
    vm.new_text(&text)
}

fn member(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let word = io::token(vm)?;
    let found = members(&vm.string(args[0])?)
        .find(|(name, _)| name.to_lowercase() == word.to_lowercase())
        .map(|(_, number)| number);
    found.map(Value::from).ok_or_else(|| Interrupt::error(ErrorKind::Value, not_a_member(word)))
}
