//! What `callbacks.prelude` needs from Rust.

use super::arrays::{self, is_hole};
use super::real;
use crate::lang::bytecode::{ErrorKind, Kinds, Mixing};
use crate::lang::runtime::{GeneratorState, Interrupt, Result, Value};
use crate::lang::stdlib::{Builtin, function, method};
use crate::lang::vm::Vm;

pub const ROWS: &[Builtin] = &[
    function(&["__copy"], 1..=1, arrays::slice),
    function(&["__flat"], 1..=1, arrays::flat),
    function(&["__sort_as_text"], 1..=1, arrays::sort),
    function(&["__is_hole"], 2..=2, |vm, arguments| Ok(is_hole(vm, arguments[0], arguments[1]).into())),
    function(&["__is_negative"], 1..=1, |vm, arguments| Ok((real(vm, arguments[0])? < 0.0).into())),
    function(&["__needs_adapter"], 3..=3, needs_adapter),
    function(&["__arguments_taken"], 1..=1, arguments_taken),
    function(&["__nothing_to_reduce"], 0..=0, |_, _| Err(Interrupt::error(ErrorKind::Type, nothing_to_reduce()))),
    method(Kinds::GENERATOR, &["next"], 2..=2, |_, _| Err(Interrupt::unsupported(sent_value()))),
    function(&["__take_result"], 1..=1, take_result),
    function(&["__defined"], 1..=1, defined),
    function(&["__refill"], 2..=2, refill),
    function(&["__reverse_start"], 2..=2, reverse_start),
    function(&["__move_back"], 3..=3, move_back),
];

messages! {
    sent_value() =>
        "sharik does not pass a value into a generator",
        "sharik не передаёт значение внутрь генератора";
    nothing_to_reduce() =>
        "`reduce` of an empty array needs a starting value",
        "для `reduce` пустого массива нужно начальное значение";
}

/// Pseudo-code borrows these methods, and its functions do not ignore extra arguments.
fn is_lenient(vm: &Vm) -> bool {
    vm.user_rules().mixing == Mixing::Loose
}

/// Of an array, a callback and its `this`: whether a plain call for each item will not do.
fn needs_adapter(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let has_holes = is_hole(vm, arguments[0], Value::Undefined);
    Ok((has_holes || !arguments[2].is_nil() || !is_lenient(vm)).into())
}

fn arguments_taken(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    const ALL: usize = 4;
    Ok((if is_lenient(vm) { ALL } else { vm.arity(arguments[0]).unwrap_or(1) }).into())
}

/// What a generator that is done has returned. It is given once.
fn take_result(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let Value::Generator(generator) = arguments[0] else { return Ok(Value::Undefined) };
    let generator = &mut vm.heap[generator];
    let result =
        if generator.state == GeneratorState::Done { std::mem::take(&mut generator.registers) } else { Vec::new() };
    Ok(
        if let [result] = result[..]
            && !result.is_nil()
        {
            result
        } else {
            Value::Undefined
        },
    )
}

/// A copy without `undefined`, which a sort never compares.
fn defined(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let mut items = vm.items(arguments[0])?;
    items.retain(|&item| item != Value::Undefined);
    vm.new_list(items)
}

/// Moves the sorted items into the array, with `undefined` after them.
fn refill(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (array, sorted) = (vm.seq(arguments[0])?, vm.seq(arguments[1])?);
    let mut items = std::mem::take(&mut vm.heap[sorted].items);
    items.extend(std::iter::repeat_n(Value::Undefined, vm.heap[array].items.len().saturating_sub(items.len())));
    vm.heap[array].items = items;
    Ok(arguments[0])
}

fn reverse_start(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (list, count) = (vm.seq(arguments[0])?, vm.int(arguments[1])? as usize);
    vm.heap[list].items.get_mut(..count).unwrap_or_default().reverse();
    Ok(Value::Nil)
}

/// Moves the item at one index to an earlier one.
fn move_back(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (list, from, to) = (vm.seq(arguments[0])?, vm.int(arguments[1])? as usize, vm.int(arguments[2])? as usize);
    if let Some(part @ [_, ..]) = vm.heap[list].items.get_mut(to..=from) {
        let (last, item) = (part.len() - 1, part[part.len() - 1]);
        part.copy_within(..last, 1);
        part[0] = item;
    }
    Ok(Value::Nil)
}
