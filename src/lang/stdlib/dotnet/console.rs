//! `Console` and the end of a program.

use super::format::formatted;
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::nothing;
use crate::lang::stdlib::{Builtin, MANY, function};
use crate::lang::vm::Vm;

pub const ROWS: &[Builtin] = &[
    function(&["Console.Write"], 1..=MANY, write),
    function(&["Console.WriteLine", "Debug.Log"], 0..=MANY, |vm, args| {
        write(vm, args)?;
        vm.write("\n").map(|()| Value::Nil)
    }),
    function(&["Console.ReadLine"], 0..=0, |vm, _| vm.input.line().map_or(Ok(Value::Nil), |line| vm.new_text(&line))),
    function(&["Console.Read"], 0..=0, |vm, _| {
        Ok(Value::Int(vm.input.character().map_or(-1, |letter| u32::from(letter).into())))
    }),
    // Programs call these to keep a window open or tidy, or to debug, and none of that is part of an answer.
    function(&["Console.ReadKey", "Console.Clear", "Console.ResetColor", "Console.Beep"], 0..=2, nothing),
    function(&["Console.Error.WriteLine", "Console.Error.Write", "Debug.WriteLine"], 0..=MANY, nothing),
    function(&["Environment.Exit"], 1..=1, |_, _| Err(Interrupt::exit())),
];

fn write(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let text = match *args {
        [] | [Value::Nil] => String::new(),
        [value] => vm.text(value)?,
        _ => formatted(vm, args)?,
    };
    vm.write(&text).map(|()| Value::Nil)
}
