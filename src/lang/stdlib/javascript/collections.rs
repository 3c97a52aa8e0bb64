//! `Map` and `Set`. Their iterators are arrays.

use super::{argument, given};
use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Handle, Label, Result, Seq, Table, Value, size_from};
use crate::lang::stdlib::common::tables::add_entries;
use crate::lang::stdlib::{Builtin, function, method, property};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::Vm;

const EITHER: Kinds = Kinds::DICT.or(Kinds::SET);

pub const ROWS: &[Builtin] = &[
    function(&["Map", "WeakMap"], 0..=1, |vm, arguments| collection(vm, arguments, true)),
    function(&["Set", "WeakSet"], 0..=1, |vm, arguments| collection(vm, arguments, false)),
    property(EITHER, &["size"], |vm, arguments| vm.length(arguments[0]).map(Value::from)),
    method(EITHER, &["has"], 2..=2, |vm, arguments| vm.contains(arguments[0], arguments[1]).map(Value::from)),
    method(Kinds::DICT, &["get"], 2..=2, |vm, arguments| {
        Ok(vm.lookup(vm.table(arguments[0])?, arguments[1])?.unwrap_or(Value::Undefined))
    }),
    method(Kinds::DICT, &["set"], 2..=3, |vm, arguments| {
        vm.insert(vm.table(arguments[0])?, arguments[1], argument(arguments, 2)).map(|_| arguments[0])
    }),
    method(Kinds::SET, &["add"], 2..=2, |vm, arguments| vm.add_item(arguments[0], arguments[1]).map(|()| arguments[0])),
    method(EITHER, &["delete"], 2..=2, |vm, arguments| {
        Ok(vm.remove(vm.table(arguments[0])?, arguments[1])?.is_some().into())
    }),
    method(EITHER, &["clear"], 1..=1, |vm, arguments| {
        let table = vm.table(arguments[0])?;
        vm.heap[table].clear();
        Ok(Value::Undefined)
    }),
    method(EITHER, &["keys"], 1..=1, keys),
    method(EITHER, &["values"], 1..=1, values),
    method(EITHER, &["entries"], 1..=1, entries),
    function(&["__listed"], 2..=2, |vm, arguments| match vm.as_str(arguments[1]) {
        Some("keys") => keys(vm, arguments),
        Some("values") => values(vm, arguments),
        _ => entries(vm, arguments),
    }),
    function(&["__entries"], 1..=1, entries),
    function(&["__next_of"], 1..=1, |vm, arguments| Ok(next_of(vm, vm.seq(arguments[0])?)?.unwrap_or(arguments[0]))),
    function(&["__taken_from"], 2..=2, taken_from),
    function(&[Helper::IsCollection.name()], 1..=1, |vm, arguments| {
        Ok(matches!(arguments[0], Value::Dict(table) | Value::Set(table) if vm.heap[table].form.by_identity).into())
    }),
];

fn keys(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    listed(vm, arguments[0], Label::MapIterator, |_, key, _| Ok(key))
}

fn values(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    listed(vm, arguments[0], Label::MapIterator, |_, _, value| Ok(value))
}

fn entries(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    listed(vm, arguments[0], Label::MapEntries, |vm, key, value| vm.new_list(vec![key, value]))
}

/// An iterator's state is a list of its collection, its kind, and the next index or slot, which is null at the end.
fn next_of(vm: &mut Vm, state: Handle<Seq>) -> Result<Option<Value>> {
    let [items, kind, Value::Int(at)] = vm.heap[state].items[..] else { return Ok(None) };
    let at = size_from(at);
    let found = match items {
        Value::Dict(table) | Value::Set(table) => vm.next_slot(table, at)?.map(|slot| {
            let entry = vm.heap[table].slots()[slot];
            (slot, entry.key, if items.is(Kinds::SET) { entry.key } else { entry.value })
        }),
        _ if at < vm.length(items)? => Some((at, at.into(), vm.item_at(items, at)?)),
        _ => None,
    };
    vm.heap[state].items[2] = found.map_or(Value::Nil, |(at, ..)| (at + 1).into());
    let Some((_, key, value)) = found else { return Ok(None) };
    match vm.as_str(kind) {
        Some("keys") => Ok(Some(key)),
        Some("values") => Ok(Some(value)),
        _ => vm.new_list(vec![key, value]).map(Some),
    }
}

/// `(state, most)`: a list of an iterator's next items, or with null of all.
fn taken_from(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (state, most) = (vm.seq(arguments[0])?, arguments[1].as_int().map_or(usize::MAX, size_from));
    let mut items = Vec::new();
    while items.len() < most
        && let Some(item) = next_of(vm, state)?
    {
        vm.charge(1)?;
        items.push(item);
    }

    Ok(Value::List(vm.heap.make(|list: &mut Seq| list.items = items.into())))
}

fn collection(vm: &mut Vm, arguments: &[Value], is_map: bool) -> Result<Value> {
    let table = vm.heap.make(|table: &mut Table| (table.form.by_identity, table.form.pairs) = (true, is_map));
    let collection = if is_map { Value::Dict(table) } else { Value::Set(table) };
    if let Some(items) = given(arguments, 0).filter(|items| !items.is_nil()) {
        if is_map { add_entries(vm, collection, items)? } else { vm.add_all(collection, items)? }
    }
    Ok(collection)
}

/// A new array of what `pick` makes of each key and value. A set's values are its keys.
fn listed(
    vm: &mut Vm,
    collection: Value,
    label: Label,
    pick: fn(&mut Vm, Value, Value) -> Result<Value>,
) -> Result<Value> {
    let pairs = vm.pairs(vm.table(collection)?)?.into_iter();
    let picked = pairs.map(|(key, value)| pick(vm, key, if collection.is(Kinds::SET) { key } else { value }));
    let (items, label) =
        (picked.collect::<Result<_>>()?, Some(if collection.is(Kinds::SET) { Label::SetIterator } else { label }));
    vm.new_seq(Seq { items, label, ..Seq::default() }).map(Value::List)
}
