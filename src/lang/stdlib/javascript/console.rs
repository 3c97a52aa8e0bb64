//! Printing as Node does, and reading a line or all of the input.

use super::arrays::ARRAY;
use super::frozen::check_arrays;
use super::inspect::{inspect, inspect_to};
use super::numbers::{parse_float, parse_int};
use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Interrupt, Result, Value, size_from};
use crate::lang::stdlib::common::{io, optional};
use crate::lang::stdlib::{Builtin, MANY, function};
use crate::lang::vm::Vm;

const MOST_INDENT: usize = 200;

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    function(&["console.log", "console.info", "print"], 0..=MANY, log),
    function(&["console.dir"], 1..=2, dir),
    function(&["alert", "window.alert", "document.write", "document.writeln"], 0..=MANY, alert),
    function(&["process.stdout.write", "__write"], 1..=1, |vm, arguments| {
        check_arrays(vm)?;
        let text = vm.text(arguments[0])?;
        vm.write(&text).map(|()| Value::True)
    }),
    // Debugging and standard error are no part of a program's answer.
    function(&["console.debug"], 0..=MANY, |vm, arguments| {
        let line = line(vm, arguments)? + "\n";
        let line = vm.new_text(&line)?;
        io::prompt(vm, &[line]).map(|()| Value::Undefined)
    }),
    function(&["console.error", "console.warn", "process.stderr.write"], 0..=MANY, |vm, arguments| {
        let line = line(vm, arguments)? + "\n";
        io::aside(vm, &line).map(|()| Value::Undefined)
    }),
    function(&["console.time", "console.timeEnd", "console.assert", "console.clear"], 0..=MANY, |_, _| Ok(Value::Undefined)),
    function(&["__inspected"], 1..=1, |vm, arguments| inspect(vm, arguments[0]).and_then(|text| vm.new_text(&text))),
    function(&["__indent_by"], 1..=1, |vm, arguments| {
        vm.output.indent = vm.output.indent.saturating_add_signed(vm.int(arguments[0])? as isize).min(MOST_INDENT);
        Ok(Value::Undefined)
    }),
    // A browser asks in a box of its own.
    function(&["prompt", "window.prompt"], 0..=2, |vm, arguments| {
        let question = optional(arguments, 0).map(|question| vm.text(question)).transpose()?;
        io::aside(vm, &question.unwrap_or_default()).and_then(|()| prompt(vm, &[]))
    }),
    function(&["readline", "readLine", "input", "__read_line"], 0..=2, prompt),
    function(&["__read_all"], 0..=0, |vm, _| {
        let text = vm.input.take_while(|_| true);
        vm.new_text(&text)
    }),
    function(&["process.exit", "__exit"], 0..=1, |_, _| Err(Interrupt::exit())),
];

fn prompt(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    io::prompt(vm, arguments)?;
    vm.input.line().map_or(Ok(Value::Nil), |line| vm.new_text(&line))
}

fn log(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    check_arrays(vm)?;
    let mut text = line(vm, arguments)? + "\n";
    if vm.output.indent > 0 {
        let margin = " ".repeat(vm.output.indent);
        text = text
            .split_inclusive('\n')
            .take(vm.limits.output / margin.len() + 1)
            .flat_map(|line| [margin.as_str(), line])
            .collect();
    }
    vm.write(&text).map(|()| Value::Undefined)
}

/// Of the options, only `depth` changes the text.
fn dir(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let key = vm.new_text("depth")?;
    let text = match optional(arguments, 1).map(|options| vm.index(options, key)).transpose()? {
        None | Some(Value::Undefined) if vm.output.is_plain => line(vm, &arguments[..1])?,
        None | Some(Value::Undefined) => super::inspect::inspect(vm, arguments[0])?,
        Some(depth) => inspect_to(vm, arguments[0], size_from(depth.as_int().unwrap_or(i64::MAX)))?,
    };
    let text = vm.new_text(&text)?;
    log(vm, &[text])
}

/// A browser would show an object as `[object Object]`; its members are what the student meant.
fn alert(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match *arguments {
        [list] if list.is(ARRAY) => {
            check_arrays(vm)?;
            let line = vm.text(list)? + "\n";
            vm.write(&line).map(|()| Value::Undefined)
        }
        _ => log(vm, arguments),
    }
}

/// The arguments with spaces between, after those that the first takes through `%s` and its kin.
fn line(vm: &mut Vm, arguments: &[Value]) -> Result<String> {
    let (mut line, mut rest) = (String::new(), arguments.iter().copied());
    if let [Value::Text(format), _, ..] = *arguments {
        let format = vm.heap.text(format).to_owned();
        vm.charge(8 + format.len())?;
        let mut letters = format.chars().peekable();
        rest.next();
        while let Some(letter) = letters.next() {
            if letter == '%'
                && let Some(code) =
                    letters.next_if(|&code| code == '%' || ("sdifjoOc".contains(code) && rest.len() > 0))
            {
                match code {
                    '%' => line.push('%'),
                    'c' => drop(rest.next()),
                    _ => {
                        let value = rest.next().unwrap_or(Value::Undefined);
                        let value = match code {
                            'd' if !value.is(Kinds::INT) => vm.number_from(value)?,
                            'i' => parse_int(vm, &[value])?,
                            'f' => parse_float(vm, &[value])?,
                            'j' => super::json::stringify(vm, &[value])?,
                            _ => value,
                        };
                        if matches!(code, 'o' | 'O') {
                            line += &inspect(vm, value)?
                        } else {
                            plain(vm, &mut line, value)?
                        }
                    }
                }
            } else {
                line.push(letter);
            }
        }
    } else if let Some(first) = rest.next() {
        plain(vm, &mut line, first)?;
    }
    for value in rest {
        line.push(' ');
        plain(vm, &mut line, value)?;
    }
    Ok(line)
}

fn plain(vm: &mut Vm, out: &mut String, value: Value) -> Result<()> {
    if value.is(Kinds::STRING) {
        vm.append_text(out, value)
    } else {
        inspect(vm, value).map(|text| out.push_str(&text))
    }
}
