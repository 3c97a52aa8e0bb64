//! Iterators, and the few operations on them that `algorithm.prelude` is written in.
//!
//! A plain iterator is a pointer. A reverse one is an object whose `base` points just after its item,
//! and an inserting one is an object with a `target`.

use crate::lang::bytecode::{ErrorKind, Kinds};
use crate::lang::runtime::{Interrupt, Result, Value, size_from};
use crate::lang::stdlib::{Builtin, function, method};
use crate::lang::syntax::ast::{Helper, Special};
use crate::lang::vm::Vm;

messages! {
    an_iterator() => "an iterator or a pointer", "итератор или указатель";
    bad_range() =>
        "these two iterators do not mark a part of one container",
        "эти два итератора не задают часть одного контейнера";
}

/// What one level of a binary search costs beside its comparison.
const LEVEL_STEPS: usize = 12;
const CONTAINER: Kinds = Kinds::LIST.or(Kinds::TEXT).or(Kinds::SET).or(Kinds::DICT);

pub const ROWS: &[Builtin] = &[
    method(CONTAINER, &["begin", "cbegin"], 1..=1, begin),
    method(CONTAINER, &["end", "cend"], 1..=1, end),
    function(&["begin", "cbegin"], 1..=1, begin).takes(&[CONTAINER]),
    function(&["end", "cend"], 1..=1, end).takes(&[CONTAINER]),
    function(&["next"], 1..=2, |vm, arguments| step(vm, arguments, 1)).takes(&[Kinds::POINTER.or(Kinds::OBJECT)]),
    function(&["prev"], 1..=2, |vm, arguments| step(vm, arguments, -1)),
    function(&["advance"], 2..=2, advance).by_reference(1),
    function(&["distance"], 2..=2, distance).takes(&[Kinds::ANY, Kinds::POINTER.or(Kinds::OBJECT)]),
    function(&["__c_advanced"], 2..=2, |vm, arguments| step(vm, arguments, 1)),
    function(&[Helper::CPointer.name()], 1..=1, pointer),
    function(&["__c_read"], 2..=2, |vm, arguments| {
        between(vm, arguments[0], arguments[1]).and_then(|items| vm.new_list(items))
    }),
    function(&["__c_is_pointer"], 1..=1, |_, arguments| Ok(arguments[0].is(Kinds::POINTER).into())),
    function(&["__c_bound"], 4..=4, bound),
    function(&["__c_permuted"], 2..=2, permuted),
    function(&["__c_own_less"], 1..=1, |vm, arguments| {
        Ok(vm.special(arguments[0], Special::Less).unwrap_or(Value::Nil))
    }),
    function(&["__c_visit"], 2..=2, visit),
    function(&["__c_put"], 2..=3, put),
    function(&[Helper::CFirst.name()], 1..=1, begin),
    function(&[Helper::CLast.name()], 1..=1, |vm, arguments| end(vm, arguments).and_then(|end| moved(vm, end, -1))),
    function(&[Helper::CSwap.name(), "iter_swap"], 2..=2, swap),
    // The front end leaves these to the library where the program has its own of the same name.
    function(&["swap"], 2..=2, swap).by_reference(0b11),
    function(&["move"], 1..=1, crate::lang::stdlib::common::itself),
];

/// Where an iterator stands, and which way it goes.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub container: Value,
    pub offset: i64,
    step: i64,
}

fn part(vm: &mut Vm, object: Value, name: &str) -> Result<Option<Value>> {
    let Value::Object(object) = object else { return Ok(None) };
    let name = vm.new_text(name)?;
    vm.lookup(object, name)
}

pub fn cursor(vm: &mut Vm, iterator: Value) -> Result<Cursor> {
    let base = part(vm, iterator, "__base")?;
    let (container, offset) =
        vm.pointee(base.unwrap_or(iterator)).ok_or_else(|| vm.mismatch(an_iterator(), iterator))?;
    Ok(match base {
        Some(_) => Cursor { container, offset: offset.saturating_sub(1), step: -1 },
        None => Cursor { container, offset, step: 1 },
    })
}

fn begin(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok(vm.new_pointer(arguments[0], 0))
}

fn end(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let length = vm.length(arguments[0])?;
    Ok(vm.new_pointer(arguments[0], length as i64))
}

fn moved(vm: &mut Vm, iterator: Value, by: i64) -> Result<Value> {
    let Cursor { container, offset, step } = cursor(vm, iterator)?;
    if step > 0 {
        return Ok(vm.new_pointer(container, offset.saturating_add(by)));
    }
    let (copy, key) = (vm.shallow_copy(iterator)?, vm.new_text("__base")?);
    let base = vm.new_pointer(container, offset.saturating_sub(by).saturating_add(1));
    vm.insert(vm.table(copy)?, key, base).map(|_| copy)
}

fn step(vm: &mut Vm, arguments: &[Value], way: i64) -> Result<Value> {
    let count = arguments.get(1).map_or(Ok(1), |count| vm.int(*count))?;
    moved(vm, arguments[0], count.saturating_mul(way))
}

fn advance(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let iterator = vm.load(arguments[0])?;
    let advanced = moved(vm, iterator, vm.int(arguments[1])?)?;
    vm.store(arguments[0], advanced).map(|()| Value::Nil)
}

fn span(vm: &mut Vm, first: Value, last: Value) -> Result<(Cursor, i64)> {
    let (first, last) = (cursor(vm, first)?, cursor(vm, last)?);
    if first.container != last.container {
        return Err(Interrupt::error(ErrorKind::Index, bad_range()));
    }
    Ok((first, last.offset.saturating_sub(first.offset).saturating_mul(first.step)))
}

fn distance(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok(span(vm, arguments[0], arguments[1])?.1.into())
}

/// A plain pointer to what an iterator stands at.
fn pointer(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match part(vm, arguments[0], "__base")? {
        Some(base) => moved(vm, base, -1),
        None if arguments[0].is(Kinds::LIST | Kinds::TEXT) => begin(vm, arguments),
        None => Ok(arguments[0]),
    }
}

/// The items from `first` up to `last`, not copied.
pub fn between(vm: &mut Vm, first: Value, last: Value) -> Result<Vec<Value>> {
    let (Cursor { container, offset, step }, count) = span(vm, first, last)?;
    let lowest = if step > 0 { offset } else { offset.saturating_sub(count).saturating_add(1) };
    let length = vm.length(container)? as i64;
    if count < 0 || lowest < 0 || lowest.saturating_add(count) > length {
        return Err(Interrupt::error(ErrorKind::Index, bad_range()));
    }
    let wanted = lowest as usize..(lowest + count) as usize;
    vm.reserve(wanted.len())?;
    let mut items = match container {
        Value::List(list) => vm.make_items(list, wanted.end).map(|()| vm.heap[list].items.part(wanted))?,
        Value::Text(_) => vm.part_of_text(container, wanted)?.chars().map(Value::from).collect(),
        // A short stretch of a set or a map is not worth putting the whole in order.
        _ if 32 * count < length => {
            let item = |at| {
                let pointer = vm.new_pointer(container, at);
                vm.load(pointer)
            };
            (lowest..lowest + count).map(item).collect::<Result<_>>()?
        }
        _ => vm.items(container)?.drain(..).skip(wanted.start).take(wanted.len()).collect(),
    };
    if step < 0 {
        items.reverse();
    }
    Ok(items)
}

/// `(first, last, value, inclusive)`: the first item that is not less than the value, or with `inclusive` is greater.
fn bound(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let ((first, count), value) = (span(vm, arguments[0], arguments[1])?, arguments[2]);
    let (mut low, mut high) = (0, count);
    while low < high {
        vm.charge(LEVEL_STEPS)?;
        let middle = low.midpoint(high);
        let place = vm.new_pointer(first.container, first.offset.saturating_add(middle * first.step));
        let item = vm.load(place)?;
        let is_before = if arguments[3] == Value::True { !vm.is_less(value, item)? } else { vm.is_less(item, value)? };
        if is_before { low = middle + 1 } else { high = middle }
    }
    moved(vm, arguments[0], low)
}

/// `next_permutation` in the natural order.
fn permuted(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    // Mostly only the last few items change.
    let (count, mut size) = (span(vm, arguments[0], arguments[1])?.1, 4);
    let (first, mut items, falling) = loop {
        size *= 4;
        let first = if size < count { moved(vm, arguments[1], -size)? } else { arguments[0] };
        let items = between(vm, first, arguments[1])?;
        let mut falling = items.len().saturating_sub(1);
        while falling > 0 && !vm.is_less(items[falling - 1], items[falling])? {
            falling -= 1;
        }
        if falling > 0 || size >= count {
            break (first, items, falling);
        }
    };
    let changed = falling.saturating_sub(1);
    if falling > 0 {
        let mut next = items.len() - 1;
        while next > falling && !vm.is_less(items[changed], items[next])? {
            next -= 1;
        }
        items.swap(changed, next);
    }
    items[falling..].reverse();
    let start = moved(vm, first, changed as i64)?;
    write_from(vm, start, &items[changed..]).map(|_| (falling > 0).into())
}

/// `(iterator, items, end)`: writes the items from there on, and gives the iterator after them. With an end, they
/// are the range's own in another order, so none is copied, and the rest of a large array need not be made.
fn put(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let items = vm.items(arguments[1])?;
    if let Some((stream, between)) = part(vm, arguments[0], "__stream")?.zip(part(vm, arguments[0], "__between")?) {
        for value in items.into_iter().flat_map(|item| [item, between]) {
            super::streams::write(vm, &[stream, value])?;
        }
        return Ok(arguments[0]);
    }
    if let Some(target) = part(vm, arguments[0], "__target")? {
        for item in items {
            match target {
                Value::Text(_) => super::strings::append(vm, &[target, item]).map(drop)?,
                _ => vm.add_item(target, item)?,
            }
        }
        return Ok(arguments[0]);
    }
    if arguments.len() > 2
        && let Cursor { container: Value::List(list), offset, step } = cursor(vm, arguments[0])?
    {
        vm.charge(2 * items.len())?;
        let positions = (0..).map(|at| size_from(offset.saturating_add(at * step)));
        if positions.zip(&items).all(|(position, &item)| vm.heap[list].items.try_set(position, item).is_some()) {
            return moved(vm, arguments[0], items.len() as i64);
        }
    }
    write_from(vm, arguments[0], &items)
}

fn write_from(vm: &mut Vm, iterator: Value, items: &[Value]) -> Result<Value> {
    let Cursor { container, offset, step } = cursor(vm, iterator)?;
    vm.charge(2 * items.len())?;
    for (at, &item) in (0..).zip(items) {
        if let Value::List(list) = container
            && let Ok(position) = usize::try_from(offset.saturating_add(at * step))
            && position < vm.heap[list].items.len()
        {
            vm.set_item_at(container, position, item)?;
            continue;
        }
        let place = vm.new_pointer(container, offset.saturating_add(at * step));
        vm.store(place, item)?;
    }
    moved(vm, iterator, items.len() as i64)
}

fn swap(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (first, second) = (pointer(vm, arguments)?, pointer(vm, &arguments[1..])?);
    let (a, b) = (vm.load(first)?, vm.load(second)?);
    vm.charge(10)?;
    // Items that change places need no copies.
    if let (Some((Value::List(one), here)), Some((Value::List(other), there))) = (vm.pointee(first), vm.pointee(second))
        && vm.heap[one].element == vm.heap[other].element
        && !a.is_immediate()
    {
        vm.heap[one].items.set(here as usize, b);
        vm.heap[other].items.set(there as usize, a);
        return Ok(Value::Nil);
    }
    vm.store(first, b)?;
    vm.store(second, a).map(|()| Value::Nil)
}

/// `(function, pointer)`: calls the function on the item, which it may take by reference.
fn visit(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let item = if let Value::Pointer(place) = arguments[1] { Value::Reference(place) } else { arguments[1] };
    vm.call(arguments[0], &[item])
}
