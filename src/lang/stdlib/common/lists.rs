//! Lists, and anything else that has items in order.

use super::position_or_minus_one;
use crate::lang::bytecode::ErrorKind;
use crate::lang::bytecode::Raised;
use crate::lang::runtime::{Handle, Interrupt, Result, Seq, Value};
use crate::lang::vm::{Mishap, Vm};

/// What looking at one item of any kind of container costs.
const VISIT_STEPS: usize = 3;
/// The first of up to this many entries is found by looking.
pub const SCANNED_ENTRIES: usize = 256;

messages! {
    a_list() => "a list", "список";
    no_items() => "there is no item to take: the list is empty", "нельзя взять элемент: список пуст";
    no_position(position, length) =>
        "there is no position {position} in a list of length {length}",
        "в списке длины {length} нет позиции {position}";
}

pub fn changeable(vm: &Vm, value: Value) -> Result<Handle<Seq>> {
    if let Value::List(list) = value { Ok(list) } else { Err(vm.mismatch(a_list(), value)) }
}

#[cold]
pub fn empty_error() -> Interrupt {
    Interrupt::error(ErrorKind::Index, no_items()).raised_as(Raised::NoItems)
}

#[cold]
fn outside(position: i64, length: usize) -> Interrupt {
    let message = if length == 0 { no_items() } else { no_position(position, length) };
    Interrupt::error(ErrorKind::Index, message).raised_as(Raised::OutsideList)
}

/// Puts an item before `position`, which may be the length.
pub fn put_at(vm: &mut Vm, list: Handle<Seq>, position: i64, item: Value) -> Result<()> {
    let item = vm.conform(item, vm.heap[list].element)?;
    let length = vm.heap[list].items.len();
    let at = usize::try_from(position).ok().filter(|&at| at <= length).ok_or_else(|| outside(position, length))?;
    vm.splice(list, at..at, &[item])
}

/// Removes and gives the item at `position`.
pub fn take_at(vm: &mut Vm, list: Handle<Seq>, position: i64) -> Result<Value> {
    let length = vm.heap[list].items.len();
    let at = usize::try_from(position).ok().filter(|&at| at < length).ok_or_else(|| outside(position, length))?;
    let item = vm.heap[list].items.at(at).unwrap_or(Value::Nil);
    vm.splice(list, at..at + 1, &[]).map(|()| item)
}

/// The first position from `start` on that holds an equal item.
pub fn position_of(vm: &mut Vm, items: Value, wanted: Value, start: usize) -> Result<Option<usize>> {
    let items = vm.walkable(items)?;
    let mut position = if matches!(items, Value::List(_) | Value::Tuple(_)) { start } else { 0 };
    let mut cursor = position;
    while let Some(item) = vm.next_item(items, &mut cursor)? {
        vm.charge(VISIT_STEPS)?;
        if position >= start && vm.equal(item, wanted)? {
            return Ok(Some(position));
        }
        position += 1;
    }
    Ok(None)
}

/// The last position before `end` in a list at which `is_it` holds.
pub fn last_position(
    vm: &mut Vm,
    list: Handle<Seq>,
    end: usize,
    mut is_it: impl FnMut(&mut Vm, Value) -> Result<bool>,
) -> Result<Option<usize>> {
    for position in (0..end.min(vm.heap[list].items.len())).rev() {
        vm.charge(1)?;
        if let Some(item) = vm.heap[list].items.at(position)
            && is_it(vm, item)?
        {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

pub fn append(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    vm.push(changeable(vm, arguments[0])?, arguments[1]).map(|()| Value::Nil)
}

pub fn prepend(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    put_at(vm, changeable(vm, arguments[0])?, 0, arguments[1]).map(|()| Value::Nil)
}

/// `(list, position, item)`.
pub fn insert(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    put_at(vm, changeable(vm, arguments[0])?, vm.int(arguments[1])?, arguments[2]).map(|()| Value::Nil)
}

/// Adds everything in the other arguments to a list, a set or a dictionary.
pub fn extend(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    arguments[1..].iter().try_for_each(|&items| vm.add_all(arguments[0], items)).map(|()| Value::Nil)
}

pub fn pop_last(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let list = changeable(vm, arguments[0])?;
    vm.heap[list].items.pop().ok_or_else(|| vm.worded(empty_error(), Mishap::EmptyPop))
}

pub fn pop_first(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    take_at(vm, changeable(vm, arguments[0])?, 0).map_err(|error| error.raised_as(Raised::NoItems))
}

/// `(list, position)`; gives the item.
pub fn remove_at(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    take_at(vm, changeable(vm, arguments[0])?, vm.int(arguments[1])?)
}

/// Removes the first equal item, and says whether there was one.
pub fn remove_item(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let Some(position) = position_of(vm, arguments[0], arguments[1], 0)? else { return Ok(Value::False) };
    take_at(vm, changeable(vm, arguments[0])?, position as i64).map(|_| Value::True)
}

pub fn first(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if let Value::Set(table) | Value::Dict(table) = arguments[0]
        && (vm.heap[table].form.sorted || vm.heap[table].len() > SCANNED_ENTRIES)
    {
        return entry_item(vm, arguments[0], 0);
    }
    let items = vm.walkable(arguments[0])?;
    vm.next_item(items, &mut 0)?.ok_or_else(empty_error)
}

pub fn last(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match arguments[0] {
        Value::List(seq) | Value::Tuple(seq) => vm.heap[seq].items.back(),
        Value::Set(set) if vm.heap[set].form.sorted => {
            return entry_item(vm, arguments[0], vm.heap[set].len().saturating_sub(1));
        }
        other => vm.items(other)?.pop(),
    }
    .ok_or_else(empty_error)
}

/// What a loop over a set or a dictionary would give at a position.
fn entry_item(vm: &mut Vm, container: Value, position: usize) -> Result<Value> {
    let table = vm.table(container)?;
    let entry = vm.entry_at(table, position)?.ok_or_else(empty_error)?;
    Ok(if vm.heap[table].form.pairs { vm.new_entry(table, entry) } else { entry.key })
}

/// The position of the first equal item, or -1.
pub fn index_of(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    position_of(vm, arguments[0], arguments[1], 0).map(position_or_minus_one)
}

/// How many items equal a value.
pub fn count(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if let (Value::Range(_), Value::Int(_)) = (arguments[0], arguments[1]) {
        return Ok(i64::from(vm.contains(arguments[0], arguments[1])?).into());
    }
    if let (Value::List(seq) | Value::Tuple(seq), Some(wanted)) = (arguments[0], arguments[1].as_int()) {
        vm.charge(vm.heap[seq].items.len())?;
        let tally = |count: usize, item: Value| Some(count + usize::from(item.as_int()? == wanted));
        if let Some(count) = vm.heap[seq].items.values().try_fold(0, tally) {
            return Ok(count.into());
        }
    }
    let (items, mut cursor) = (vm.walkable(arguments[0])?, 0);
    let mut count = 0usize;
    while let Some(item) = vm.next_item(items, &mut cursor)? {
        vm.charge(VISIT_STEPS)?;
        count += usize::from(vm.equal(item, arguments[1])?);
    }
    Ok(count.into())
}

/// In place.
pub fn reverse(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let list = changeable(vm, arguments[0])?;
    vm.charge(vm.heap[list].items.len())?;
    vm.heap[list].items.reverse();
    Ok(Value::Nil)
}

/// `(list, first, second)` exchanges the items at two indices, and copies neither.
pub fn swap_items(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let list = changeable(vm, arguments[0])?;
    let (first, second) = (vm.position(arguments[0], arguments[1])?, vm.position(arguments[0], arguments[2])?);
    vm.heap[list].items.swap(first, second);
    Ok(Value::Nil)
}

/// In place, in the natural order.
pub fn sort(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let list = changeable(vm, arguments[0])?;
    let mut items = vm.heap[list].items.to_vec();
    vm.sort(&mut items)?;
    vm.heap[list].items = items.into();
    Ok(Value::Nil)
}

/// A new list of the items, or an empty one.
pub fn to_list(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if let &[Value::List(seq) | Value::Tuple(seq)] = arguments
        && vm.heap[seq].is_plain()
    {
        return vm.copy_of_items(seq);
    }
    let items = arguments.first().map_or(Ok(Vec::new()), |&items| vm.items(items))?;
    vm.new_list(items)
}

/// A new list in the natural order.
pub fn sorted(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let mut items = vm.items(arguments[0])?;
    vm.sort(&mut items)?;
    vm.new_list(items)
}

/// A new list in the opposite order.
pub fn reversed(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let mut items = vm.items(arguments[0])?;
    items.reverse();
    vm.new_list(items)
}

/// `(items, keys, descending)`: a new list in the order of the keys. Equal ones keep their order.
pub fn sorted_by_keys(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let descending = vm.truth(arguments[2])?;
    let (items, keys) = (vm.items(arguments[0])?, vm.items(arguments[1])?);
    let mut keyed: Vec<_> = items.into_iter().zip(keys).collect();
    vm.sort_by(&mut keyed, |vm, a, b| Ok(if descending { vm.order(b.1, a.1)? } else { vm.order(a.1, b.1)? }.is_lt()))?;
    vm.new_list(keyed.into_iter().map(|(item, _)| item).collect())
}

/// `(items, comparator, is signed)`: a new list in the comparator's order, or null if that takes calls of it.
pub fn sorted_by_reading(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let items = vm.heap[vm.seq(arguments[0])?].items.to_vec();
    vm.charge(items.len() / 4)?;
    let sorted = vm.sorted_by_reading(&items, arguments[1], arguments[2] == Value::True)?;
    sorted.map_or(Ok(Value::Nil), |sorted| vm.new_list(sorted))
}
