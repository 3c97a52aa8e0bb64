//! Printing as Node does, and reading a line or all of the input.

use super::arrays::ARRAY;
use super::objects::members;
use super::{check_room, regex};
use crate::lang::bytecode::{Kinds, PLAIN_CLASS};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::io;
use crate::lang::stdlib::{Builtin, MANY, function};
use crate::lang::vm::Vm;

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    function(&["console.log", "console.info", "console.dir", "console.table", "print"], 0..=MANY, log),
    function(&["alert", "window.alert", "document.write", "document.writeln"], 0..=MANY, alert),
    function(&["process.stdout.write", "__write"], 1..=1, |vm, arguments| {
        let text = vm.text(arguments[0])?;
        vm.write(&text).map(|()| Value::True)
    }),
    // Standard error is no part of a program's answer.
    function(&["console.error", "console.warn", "console.debug", "process.stderr.write"], 0..=MANY, |vm, arguments| {
        let line = line(vm, arguments)? + "\n";
        io::aside(vm, &line).map(|()| Value::Undefined)
    }),
    function(
        &["console.time", "console.timeEnd", "console.assert", "console.clear", "console.group", "console.groupEnd"],
        0..=MANY, |_, _| Ok(Value::Undefined),
    ),
    function(&["prompt", "window.prompt", "readline", "readLine", "input", "__read_line"], 0..=2, prompt),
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
    let line = line(vm, arguments)? + "\n";
    vm.write(&line).map(|()| Value::Undefined)
}

/// A browser would show an object as `[object Object]`; its members are what the student meant.
fn alert(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match *arguments {
        [list] if list.is(ARRAY) => {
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
                    _ => rest.by_ref().take(1).try_for_each(|value| plain(vm, &mut line, value))?,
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
    if value.is(Kinds::STRING) { vm.append_text(out, value) } else { inspect(vm, out, value, &mut Vec::new()) }
}

/// Node's form, but always on one line and to any depth. `open` holds the containers around.
fn inspect(vm: &mut Vm, out: &mut String, value: Value, open: &mut Vec<Value>) -> Result<()> {
    vm.charge(16 + open.len())?;
    check_room(vm, out)?;
    if let Some((source, flags)) = regex::written(vm, value) {
        *out += &format!("/{source}/{flags}");
        return Ok(());
    }
    let alone = |items: Vec<Value>| items.into_iter().map(|item| (None, item)).collect::<Vec<_>>();
    let keyed = |pairs: Vec<(Value, Value)>| pairs.into_iter().map(|(key, item)| (Some(key), item)).collect();
    let (opening, parts, closing) = match value {
        _ if open.contains(&value) => ("[Circular".to_owned(), Vec::new(), ']'),
        Value::List(_) | Value::Tuple(_) => ("[".to_owned(), alone(vm.items(value)?), ']'),
        Value::Set(set) => (format!("Set({}) {{", vm.heap[set].len()), alone(vm.items(value)?), '}'),
        Value::Dict(map) => (format!("Map({}) {{", vm.heap[map].len()), keyed(vm.pairs(map)?), '}'),
        Value::Object(object) => match vm.heap[object].form.class {
            PLAIN_CLASS => ("{".to_owned(), keyed(members(vm, value)?), '}'),
            class => (format!("{} {{", vm.code().class(class).name), keyed(members(vm, value)?), '}'),
        },
        _ => return vm.quoted(value).map(|text| *out += &text),
    };
    *out += &opening;
    open.push(value);
    for (index, &(key, part)) in parts.iter().enumerate() {
        *out += if index == 0 { " " } else { ", " };
        match key {
            Some(key) if value.is(Kinds::DICT) => {
                vm.deeper(|vm| inspect(vm, out, key, open))?;
                *out += " => ";
            }
            Some(key) => *out += &format!("{}: ", member_name(&vm.text(key)?)),
            None => {}
        }
        vm.deeper(|vm| inspect(vm, out, part, open))?;
    }
    open.pop();
    out.extend((!parts.is_empty()).then_some(' ').into_iter().chain([closing]));
    Ok(())
}

fn member_name(name: &str) -> String {
    let is_word = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_word && name.starts_with(|first: char| !first.is_ascii_digit()) {
        name.to_owned()
    } else {
        format!("'{name}'")
    }
}
