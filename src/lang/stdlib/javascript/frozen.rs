//! `Object.freeze`. An array cannot refuse a change here, so it is compared with its copy before anything is printed.

use super::objects::{has_own, lasting};
use crate::lang::bytecode::{ErrorKind, Kinds, ShapeId};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::{Builtin, function};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::{CLOSED, Vm};

messages! {
    frozen_array_changed() =>
        "a frozen array has been changed, which is not supported",
        "замороженный массив был изменён, а это не поддерживается";
    undeclared(name) =>
        "assigning to the undeclared `{name}` inside a `try` in strict mode is not supported",
        "присваивание необъявленной переменной `{name}` внутри `try` в строгом режиме не поддерживается";
    read_only(key) => "the member {key} cannot be changed", "поле {key} нельзя изменить";
}

pub const ROWS: &[Builtin] = &[
    function(&["Object.freeze"], 1..=1, freeze),
    function(&[Helper::StrictStore.name()], 2..=2, strict_store),
    function(&[Helper::StrictName.name()], 1..=1, strict_name),
];

/// The key, among what lasts through a run, of a list of each frozen array and its copy.
const ARRAYS: Value = Value::Nil;

fn freeze(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match arguments[0] {
        Value::Object(object) => {
            // The hot loop leaves an object alone if its fields have shapes.
            let form = &mut vm.heap[object].form;
            (form.frozen, form.value) = (true, ShapeId::COPIED);
        }
        array @ Value::List(_) => {
            let all = lasting(vm, &[]).and_then(|all| vm.table(all))?;
            let arrays = vm.lookup(all, ARRAYS)?.map_or_else(|| vm.new_list(Vec::new()), Ok)?;
            vm.insert(all, ARRAYS, arrays)?;
            let copy = vm.shallow_copy(array)?;
            [array, copy].into_iter().try_for_each(|item| vm.add_item(arrays, item))?;
        }
        _ => {}
    }
    Ok(arguments[0])
}

pub fn check_arrays(vm: &mut Vm) -> Result<()> {
    if vm.pinned.is_empty() {
        return Ok(());
    }
    let all = lasting(vm, &[]).and_then(|all| vm.table(all))?;
    let Some(arrays) = vm.lookup(all, ARRAYS)? else { return Ok(()) };
    for pair in vm.items(arrays)?.chunks_exact(2) {
        if vm.items(pair[0])? != vm.items(pair[1])? {
            return Err(Interrupt::unsupported(frozen_array_changed()));
        }
    }
    Ok(())
}

/// `(object, key)`: the object, if that member can be assigned.
fn strict_store(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let object @ Value::Object(table) = arguments[0] else { return Ok(arguments[0]) };
    let key = vm.member_key(arguments[1])?;
    let has_code = key.is(Kinds::TEXT)
        && vm.as_str(key).is_some_and(|name| name.starts_with('#') || vm.member_named(object, name).is_some());
    let is_refused = match vm.descriptor(object, key)? {
        Some(own) => vm.setting(own, "set") == Value::Undefined && vm.setting(own, "writable") != Value::True,
        None => {
            !has_code
                && (vm.heap[table].form.frozen
                    || vm.descriptor(object, CLOSED)?.is_some() && !has_own(vm, object, key)?)
        }
    };
    if is_refused { Err(Interrupt::error(ErrorKind::Type, read_only(vm.brief(key)))) } else { Ok(object) }
}

/// Comes before a store to an undeclared name, which is forgiven unless the program could catch its error.
fn strict_name(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if vm.awaits_errors()? {
        Err(Interrupt::unsupported(undeclared(vm.string(arguments[0])?)))
    } else {
        Ok(arguments[0])
    }
}
