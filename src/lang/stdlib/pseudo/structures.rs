//! The operations on what `create` makes. Each works on every structure that it makes sense for.

use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Missing, Result, Value};
use crate::lang::stdlib::common::{self, bad_value, lists, numbers, tables, text};
use crate::lang::syntax::ast::{BinaryOp, ListKind};
use crate::lang::vm::Vm;

messages! {
    negative_size(size) => "a size cannot be {size}", "размер не может быть равен {size}";
}

fn kind_of(vm: &Vm, container: Value) -> Option<ListKind> {
    if let Value::List(list) = container { Some(vm.heap[list].kind) } else { None }
}

/// `(filler, lengths…)`: a list, or a table of rows, in which no two cells share a container.
pub fn filled(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    build(vm, arguments[0], &arguments[1..])
}

fn size(vm: &Vm, value: Value) -> Result<usize> {
    let size = vm.int(value)?;
    usize::try_from(size).map_err(|_| bad_value(negative_size(size)))
}

fn build(vm: &mut Vm, filler: Value, lengths: &[Value]) -> Result<Value> {
    let Some((&length, inner)) = lengths.split_first() else { return deep_copy(vm, &[filler]) };
    let length = size(vm, length)?;
    vm.reserve(length)?;
    let mut cells = vec![filler; length];
    if !inner.is_empty() || filler.is(Kinds::LIST | Kinds::DICT | Kinds::SET) {
        for cell in &mut cells {
            *cell = vm.deeper(|vm| build(vm, filler, inner))?;
        }
    }
    vm.new_list(cells)
}

/// `array(n)` and `array(n, m)` hold zeros; `array(items)` holds the items.
pub fn array(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match arguments {
        [first, ..] if first.is(Kinds::NUMBER) => match *arguments {
            [length, filler] if filler.as_int().is_none_or(|size| size <= 0) => build(vm, filler, &[length]),
            _ => build(vm, 0i64.into(), arguments),
        },
        _ => lists::to_list(vm, arguments),
    }
}

/// `(width, height, filler)`.
pub fn matrix(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    build(vm, arguments.get(2).copied().unwrap_or(0i64.into()), &arguments[..2])
}

fn list_of_kind(vm: &mut Vm, arguments: &[Value], kind: ListKind) -> Result<Value> {
    let list = lists::to_list(vm, arguments)?;
    let handle = lists::changeable(vm, list)?;
    vm.heap[handle].kind = kind;
    Ok(list)
}

pub fn stack(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    list_of_kind(vm, arguments, ListKind::Stack)
}

pub fn queue(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    list_of_kind(vm, arguments, ListKind::Queue)
}

/// A dictionary in which an absent key reads as 0, as every cell that `create` makes starts.
pub fn dictionary(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let dictionary = tables::to_dict(vm, arguments)?;
    let table = vm.table(dictionary)?;
    vm.heap[table].form.missing = Missing::Gives(0i64.into());
    Ok(dictionary)
}

/// A table as in Lua: a list's items get keys from 1, and an absent key gives `nil`.
pub fn lua_table(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let mut dictionary = arguments[0];
    if !dictionary.is(Kinds::DICT) {
        dictionary = tables::to_dict(vm, &[])?;
        for (key, item) in (1i64..).zip(vm.items(arguments[0])?) {
            set_item(vm, &[dictionary, key.into(), item])?;
        }
    }
    let table = vm.table(dictionary)?;
    vm.heap[table].form.missing = Missing::Gives(Value::Nil);
    Ok(dictionary)
}

/// A copy that shares no list, set or dictionary with the original.
pub fn deep_copy(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let is_container = |value: Value| value.is(Kinds::LIST | Kinds::DICT | Kinds::SET);
    let copy = vm.shallow_copy(arguments[0])?;
    match copy {
        Value::List(list) => {
            for position in 0..vm.heap[list].items.len() {
                let item = vm.heap[list].items[position];
                if is_container(item) {
                    vm.heap[list].items[position] = vm.deeper(|vm| deep_copy(vm, &[item]))?;
                }
            }
        }
        Value::Dict(table) => {
            for (key, value) in vm.pairs(table)?.into_iter().filter(|(_, value)| is_container(*value)) {
                let value = vm.deeper(|vm| deep_copy(vm, &[value]))?;
                vm.insert(table, key, value)?;
            }
        }
        _ => {}
    }
    Ok(copy)
}

/// A value as a language stores it whose lists are copied on assignment.
pub fn copied(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if arguments[0].is(Kinds::LIST | Kinds::DICT | Kinds::SET) { deep_copy(vm, arguments) } else { Ok(arguments[0]) }
}

/// The one item that the arguments after the container make: several are a tuple, as in `push(cells, x, y)`.
fn item(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match arguments[1..] {
        [only] => Ok(only),
        _ => vm.new_tuple(arguments[1..].to_vec()),
    }
}

/// A set says whether the item is new.
pub fn add(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let item = item(vm, arguments)?;
    let answer = if arguments[0].is(Kinds::SET) { (!vm.contains(arguments[0], item)?).into() } else { Value::Nil };
    vm.add_item(arguments[0], item).map(|()| answer)
}

/// A queue gives its oldest item, a set any, and everything else its newest.
pub fn take(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match (arguments[0], kind_of(vm, arguments[0])) {
        (Value::Set(set), _) => {
            let item = lists::first(vm, arguments)?;
            vm.remove(set, item).map(|_| item)
        }
        (_, Some(ListKind::Queue)) => lists::pop_first(vm, arguments),
        _ => lists::pop_last(vm, arguments),
    }
}

/// What `take` would give.
pub fn peek(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match kind_of(vm, arguments[0]) {
        Some(ListKind::Queue) | None => lists::first(vm, arguments),
        Some(_) => lists::last(vm, arguments),
    }
}

/// Removes by value, and says whether the value was there.
pub fn remove(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let both = [arguments[0], item(vm, arguments)?];
    if arguments[0].is(Kinds::LIST) { lists::remove_item(vm, &both) } else { tables::remove(vm, &both) }
}

pub fn contains(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let item = item(vm, arguments)?;
    vm.contains(arguments[0], item).map(Value::from)
}

pub fn find(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if arguments[0].is(Kinds::STRING) { text::index_of(vm, arguments) } else { lists::index_of(vm, arguments) }
}

/// An empty cell of the field is 0.
pub fn is_empty(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match arguments[0] {
        Value::Int(cell) => Ok((cell == 0).into()),
        _ => common::is_empty(vm, arguments),
    }
}

/// What a loop with two variables runs over: a dictionary's entries, unless its keys are pairs themselves.
pub fn pairs(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let has_plain_keys = arguments[0].is(Kinds::DICT)
        && vm.length(arguments[0])? > 0
        && !lists::first(vm, arguments)?.is(Kinds::SEQUENCE);
    if has_plain_keys { tables::items(vm, arguments) } else { Ok(arguments[0]) }
}

pub fn vector_sum(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let pairs = vm.items(arguments[0])?.into_iter().zip(vm.items(arguments[1])?);
    let sums = pairs.map(|(one, other)| vm.binary(BinaryOp::Add, one, other)).collect::<Result<_>>()?;
    vm.new_tuple(sums)
}

/// `(list, length, filler)`; the filler is 0 unless given.
pub fn resize(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (list, length) = (lists::changeable(vm, arguments[0])?, size(vm, arguments[1])?);
    vm.resize(list, length, arguments.get(2).copied().unwrap_or(0i64.into())).map(|()| Value::Nil)
}

/// `|x|`.
pub fn magnitude(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if arguments[0].is(Kinds::NUMBER) { numbers::abs(vm, arguments) } else { common::length(vm, arguments) }
}

/// `(container, index…)`.
pub fn item_at(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    arguments[1..].iter().try_fold(arguments[0], |object, &index| vm.index(object, index))
}

/// `(container, index…, value)`.
pub fn set_item(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let last = arguments.len() - 1;
    let row = item_at(vm, &arguments[..last - 1])?;
    vm.set_index(row, arguments[last - 1], arguments[last]).map(|()| Value::Nil)
}

/// Writes a value into every cell of a list or of a table of rows.
pub fn fill(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let list = lists::changeable(vm, arguments[0])?;
    vm.charge(vm.heap[list].items.len())?;
    for position in 0..vm.heap[list].items.len() {
        match vm.heap[list].items[position] {
            row @ Value::List(_) if !arguments[1].is(Kinds::LIST) => {
                _ = vm.deeper(|vm| fill(vm, &[row, arguments[1]]))?
            }
            _ => vm.heap[list].items[position] = arguments[1],
        }
    }
    Ok(arguments[0])
}

/// In place; gives the list too, so that `a = sort(a)` works.
pub fn sort(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    lists::sort(vm, arguments).map(|_| arguments[0])
}

pub fn reverse(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if arguments[0].is(Kinds::LIST) {
        lists::reverse(vm, arguments).map(|_| arguments[0])
    } else {
        lists::reversed(vm, arguments)
    }
}
