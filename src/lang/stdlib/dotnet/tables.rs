//! `Dictionary`, `HashSet` and their sorted kin.

use super::lists::default_like;
use crate::lang::bytecode::{ErrorKind, Intrinsic, Kinds, Method, ShapeId};
use crate::lang::runtime::{Handle, Interrupt, Result, Table, Value};
use crate::lang::stdlib::common::{contains, length, lists, numbers, tables};
use crate::lang::stdlib::{Builtin, function, method, property};
use crate::lang::vm::{Native, Vm};

const DICT: Kinds = Kinds::DICT;
const SET: Kinds = Kinds::SET;

messages! {
    key_taken(key) => "the dictionary already has the key {key}", "в словаре уже есть ключ {key}";
}

pub const ROWS: &[Builtin] = &[
    property(DICT.or(SET), &["Count"], length).inlined(Intrinsic::Length),
    method(DICT.or(SET), &["Remove"], 2..=2, tables::remove),
    method(DICT, &["Add"], 3..=3, |vm, args| add_new(vm, vm.table(args[0])?, args[1], args[2]).map(|()| Value::Nil)),
    method(DICT, &["TryAdd"], 3..=3, |vm, args| try_add(vm, vm.table(args[0])?, args[1], args[2]).map(Value::from)),
    method(DICT, &["ContainsKey"], 2..=2, contains).known_as(Method::Has),
    method(DICT, &["ContainsValue"], 2..=2, tables::has_value),
    method(DICT, &["GetValueOrDefault"], 2..=3, value_or_default),
    method(DICT, &["TryGetValue"], 3..=3, |vm, args| {
        let value = value_or_default(vm, &args[..2])?;
        vm.store(args[2], value)?;
        vm.contains(args[0], args[1]).map(Value::from)
    })
    .by_reference(0b100),
    property(SET, &["Min"], |vm, args| extreme(vm, args, lists::first, numbers::min)),
    property(SET, &["Max"], |vm, args| extreme(vm, args, lists::last, numbers::max)),
    method(SET.or(DICT), &["First"], 1..=1, lists::first),
    method(SET, &["Last"], 1..=1, lists::last),
    property(DICT, &["Keys"], tables::keys),
    property(DICT, &["Values"], tables::values),
    function(&["__of_pairs"], 1..=1, dictionary),
    method(SET, &["Add"], 2..=2, tables::add),
    method(SET, &["UnionWith"], 2..=2, lists::extend),
    method(SET, &["ExceptWith"], 2..=2, |vm, args| retain(vm, args[0], args[1], false).map(|()| Value::Nil)),
    method(SET, &["IntersectWith"], 2..=2, |vm, args| retain(vm, args[0], args[1], true).map(|()| Value::Nil)),
    method(SET, &["IsSubsetOf"], 2..=2, is_subset),
    method(SET, &["IsSupersetOf"], 2..=2, |vm, args| is_subset(vm, &[args[1], args[0]])),
    method(SET, &["SetEquals"], 2..=2, |vm, args| {
        Ok((is_subset(vm, args)? == Value::True && is_subset(vm, &[args[1], args[0]])? == Value::True).into())
    }),
    method(SET, &["Overlaps"], 2..=2, |vm, args| has_any(vm, args[1], args[0], true).map(Value::from)),
    method(super::lists::COLLECTION, &["ToHashSet"], 1..=1, |vm, args| new_set(vm, args[0], false)),
];

/// A sorted set has it at one end.
fn extreme(vm: &mut Vm, args: &[Value], end: Native, search: Native) -> Result<Value> {
    if vm.heap[vm.table(args[0])?].form.sorted { end(vm, args) } else { search(vm, args) }
}

pub fn new_set(vm: &mut Vm, items: Value, sorted: bool) -> Result<Value> {
    let items = vm.items(items)?;
    let table = vm.new_table();
    vm.heap[table].form.sorted = sorted;
    items.into_iter().try_for_each(|item| vm.add_item(Value::Set(table), item))?;
    Ok(Value::Set(table))
}

/// Keeps the items of a set that are among `others`, or those that are not.
pub fn retain(vm: &mut Vm, set: Value, others: Value, among: bool) -> Result<()> {
    let table = vm.table(set)?;
    if !among {
        return vm.items(others)?.into_iter().try_for_each(|item| vm.remove(table, item).map(drop));
    }
    let others = as_set(vm, others)?;
    for (item, _) in vm.pairs(table)? {
        if !vm.contains(others, item)? {
            vm.remove(table, item)?;
        }
    }
    Ok(())
}

pub fn is_subset(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let whole = as_set(vm, args[1])?;
    Ok((!has_any(vm, args[0], whole, false)?).into())
}

fn as_set(vm: &mut Vm, items: Value) -> Result<Value> {
    if items.is(SET) { Ok(items) } else { new_set(vm, items, false) }
}

/// Whether any of the items is in a set, or without `among` is not.
fn has_any(vm: &mut Vm, items: Value, set: Value, among: bool) -> Result<bool> {
    for item in vm.items(items)? {
        if vm.contains(set, item)? == among {
            return Ok(true);
        }
    }
    Ok(false)
}

fn try_add(vm: &mut Vm, table: Handle<Table>, key: Value, value: Value) -> Result<bool> {
    let is_new = vm.find(table, key)?.is_none();
    if is_new {
        vm.insert(table, key, value)?;
    }
    Ok(is_new)
}

fn add_new(vm: &mut Vm, table: Handle<Table>, key: Value, value: Value) -> Result<()> {
    if try_add(vm, table, key, value)? {
        Ok(())
    } else {
        Err(vm.worded(
            Interrupt::error(ErrorKind::Value, key_taken(vm.brief(key))),
            crate::lang::vm::Mishap::KeyTaken(key),
        ))
    }
}

/// A dictionary from a list of pairs.
pub fn dictionary(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let pairs = vm.items(args[0])?;
    let table = vm.new_table();
    vm.heap[table].form.pairs = true;
    for pair in pairs {
        let (key, value) = (vm.index(pair, Value::Int(0))?, vm.index(pair, Value::Int(1))?);
        add_new(vm, table, key, value)?;
    }
    Ok(Value::Dict(table))
}

pub fn value_or_default(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let table = vm.table(args[0])?;
    if let Some(value) = vm.lookup(table, args[1])?.or(args.get(2).copied()) {
        return Ok(value);
    }
    let sample = vm.heap[table].entries().next().map(|entry| entry.value);
    match vm.heap[table].form.value {
        ShapeId::UNTYPED => sample.map_or(Ok(Value::Int(0)), |sample| default_like(vm, sample)),
        shape => vm.default_of(shape),
    }
}
