//! Dictionaries and sets.

use crate::lang::runtime::{Label, Result, Seq, Value, size_from};
use crate::lang::syntax::ast::Special;
use crate::lang::vm::Vm;

pub fn keys(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let keys = vm.map_entries(vm.table(arguments[0])?, |entry| entry.key)?;
    vm.new_list(keys)
}

pub fn values(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let values = vm.map_entries(vm.table(arguments[0])?, |entry| entry.value)?;
    vm.new_list(values)
}

/// A list of `(key, value)` tuples.
pub fn items(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let pairs = vm.pairs(vm.table(arguments[0])?)?;
    vm.reserve(pairs.len() * 6)?;
    let tuples = pairs.into_iter().map(|(key, value)| vm.new_pair(key, value)).collect();
    vm.new_list(tuples)
}

/// What the method of this name shows of a dictionary.
fn view_named(vm: &Vm, name: Value) -> Label {
    match vm.as_str(name) {
        Some("keys" | "keySet" | "Keys") => Label::DictKeys,
        Some("values" | "Values") => Label::DictValues,
        _ => Label::DictItems,
    }
}

/// `(dictionary, method)`: a list that shows the dictionary to a loop. Like the next two, it gives null for any other value.
pub fn live_view(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let Value::Dict(table) = arguments[0] else { return Ok(Value::Nil) };
    let view = Seq { label: Some(view_named(vm, arguments[1])), owner: Some(table.small()), ..Seq::default() };
    vm.new_seq(view).map(Value::List)
}

/// A dictionary itself, which has the size of any view of it.
pub fn viewed(_: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok(if matches!(arguments[0], Value::Dict(_)) { arguments[0] } else { Value::Nil })
}

/// `(dictionary or set, method)`: a list of no more than the first item of that view.
pub fn start_of_view(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (Value::Dict(_) | Value::Set(_)) = arguments[0] else { return Ok(Value::Nil) };
    let first = vm.first_of_view(arguments[0], view_named(vm, arguments[1]))?;
    vm.new_list(Vec::from_iter(first))
}

/// `(dictionary, value)`.
pub fn has_value(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (table, mut next) = (vm.table(arguments[0])?, 0);
    while let Some(slot) = vm.next_slot(table, next)? {
        vm.charge(1)?;
        let value = vm.heap[table].slots()[slot].value;
        if value == arguments[1] || vm.equal(value, arguments[1])? {
            return Ok(Value::True);
        }
        next = slot + 1;
    }
    Ok(Value::False)
}

/// `(dictionary, key, default)`; the default is null unless given.
pub fn get(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let found = vm.lookup(vm.table(arguments[0])?, arguments[1])?;
    Ok(found.or(arguments.get(2).copied()).unwrap_or(Value::Nil))
}

/// Adds an item to a set, and says whether it is new.
#[inline]
pub fn add(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok(vm.insert(vm.table(arguments[0])?, arguments[1], Value::Nil)?.is_none().into())
}

/// Removes a key or an item, and says whether it was there.
#[inline]
pub fn remove(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok(vm.remove(vm.table(arguments[0])?, arguments[1])?.is_some().into())
}

/// A new set of the items, or an empty one.
pub fn to_set(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let items = arguments.first().map_or(Ok(Vec::new()), |&items| vm.items(items))?;
    let set = vm.new_table();
    items.into_iter().try_for_each(|item| vm.insert(set, item, Value::Nil).map(drop))?;
    Ok(Value::Set(set))
}

/// An object that gives pairs is gone through, rather than taken for a record.
pub fn add_entries(vm: &mut Vm, dictionary: Value, entries: Value) -> Result<()> {
    let gives_pairs = vm.special(entries, Special::Iterate).is_some() && vm.member_named(entries, "keys").is_none();
    let entries = if gives_pairs { vm.items(entries).and_then(|pairs| vm.new_list(pairs))? } else { entries };
    vm.add_all(dictionary, entries)
}

/// A new dictionary from another or from pairs, or an empty one.
pub fn to_dict(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    vm.charge(6)?;
    let dictionary = Value::Dict(vm.new_table());
    arguments.iter().try_for_each(|&entries| add_entries(vm, dictionary, entries))?;
    Ok(dictionary)
}

/// `(table, position)`: the key there, or null.
pub fn key_at(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (table, position @ 0..) = (vm.table(arguments[0])?, vm.int(arguments[1])?) else { return Ok(Value::Nil) };
    Ok(vm.entry_at(table, size_from(position))?.map_or(Value::Nil, |entry| entry.key))
}

/// `(set, position, item)`, for a set whose order is the caller's to keep.
pub fn insert_at(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (table, position) = (vm.table(arguments[0])?, size_from(vm.int(arguments[1])?));
    vm.insert_at(table, position.min(vm.heap[table].len()), arguments[2]).map(|()| Value::Nil)
}

/// `(table, position)`: gives the key that was there.
pub fn remove_at(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (table, position) = (vm.table(arguments[0])?, size_from(vm.int(arguments[1])?));
    Ok(vm.remove_at(table, position)?.map_or(Value::Nil, |entry| entry.key))
}

/// `(table, key, inclusive, less)`: how many keys of a sorted table are less than this one, or not greater.
pub fn keys_below(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (table, inclusive) = (vm.table(arguments[0])?, vm.truth(arguments[2])?);
    if let [_, key, _, less] = *arguments {
        let is_before = |vm: &mut Vm, other| {
            let answer = vm.call(less, &if inclusive { [key, other] } else { [other, key] })?;
            Ok(vm.truth(answer)? != inclusive)
        };
        return vm.keys_before(table, is_before).map(Value::from);
    }
    let key = vm.conform(arguments[1], vm.heap[table].form.key)?;
    vm.keys_below(table, key, inclusive).map(Value::from)
}
