//! `Array`, less the methods that take a function: those are in `callbacks.prelude`.

use super::{argument, given, place, position_or_absent, stretch, whole};
use crate::lang::bytecode::{ErrorKind, Intrinsic, Kinds, ShapeId};
use crate::lang::runtime::{Handle, Interrupt, Label, Range, Result, Seq, VALUE_BYTES, Value, size_from};
use crate::lang::stdlib::{Builtin, MANY, function, method, property};
use crate::lang::syntax::ast::Helper;
use crate::lang::syntax::ast::ListKind;
use crate::lang::vm::Vm;

/// A loop over a `Map` gives tuples, which must pass for arrays.
pub const ARRAY: Kinds = Kinds::LIST.or(Kinds::TUPLE);
const INDEXED: Kinds = ARRAY.or(Kinds::STRING);

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    function(&["Array"], 0..=MANY, array),
    function(&["Array.of"], 0..=MANY, |vm, items| vm.new_list(items.to_vec())),
    function(&["Array.from", "__array_from"], 1..=1, from),
    function(&["Array.isArray"], 1..=1, |vm, arguments| Ok(is_array(vm, arguments[0]).into())),
    function(&["Int8Array"], 0..=1, |vm, arguments| typed(vm, arguments, ShapeId::BYTE, Label::Int8Array)),
    function(&["Uint8Array"], 0..=1, |vm, arguments| typed(vm, arguments, ShapeId::UNSIGNED_BYTE, Label::Uint8Array)),
    function(&["Int16Array"], 0..=1, |vm, arguments| typed(vm, arguments, ShapeId::SHORT, Label::Int16Array)),
    function(&["Uint16Array"], 0..=1, |vm, arguments| typed(vm, arguments, ShapeId::UNSIGNED_SHORT, Label::Uint16Array)),
    function(&["Int32Array"], 0..=1, |vm, arguments| typed(vm, arguments, ShapeId::INT, Label::Int32Array)),
    function(&["Uint32Array"], 0..=1, |vm, arguments| typed(vm, arguments, ShapeId::UNSIGNED, Label::Uint32Array)),
    function(&["Float32Array"], 0..=1, |vm, arguments| typed(vm, arguments, ShapeId::SINGLE, Label::Float32Array)),
    function(&["Float64Array"], 0..=1, |vm, arguments| typed(vm, arguments, ShapeId::UNTYPED, Label::Float64Array)),
    property(INDEXED, &["length"], |vm, arguments| vm.length(arguments[0]).map(Value::from)).inlined(Intrinsic::Length),
    method(INDEXED, &["at"], 2..=2, at),
    method(INDEXED, &["slice"], 1..=3, slice),
    method(Kinds::LIST, &["push", "enqueue"], 2..=2, push).inlined(Intrinsic::Append),
    method(ARRAY, &["push"], 1..=MANY, push),
    method(ARRAY, &["pop"], 1..=1, pop).inlined(Intrinsic::PopLast),
    function(&["pop"], 1..=1, pop).takes(&[Kinds::LIST]),
    function(&["push"], 2..=2, push).takes(&[Kinds::LIST]),
    method(ARRAY, &["shift", "dequeue"], 1..=1, shift),
    method(ARRAY, &["unshift"], 1..=MANY, unshift),
    method(ARRAY, &["splice"], 1..=MANY, splice),
    method(ARRAY, &["concat"], 1..=MANY, |vm, parts| flattened(vm, parts.to_vec(), 1)),
    method(ARRAY, &["flat"], 1..=2, flat),
    method(ARRAY, &["fill"], 1..=4, fill),
    method(ARRAY, &["reverse"], 1..=1, reverse),
    method(ARRAY, &["sort"], 1..=2, sort).takes(&[Kinds::NIL]),
    method(ARRAY, &["join"], 1..=2, join),
    method(ARRAY, &["indexOf"], 2..=3, |vm, arguments| search(vm, arguments, false).map(position_or_absent)),
    method(ARRAY, &["includes"], 2..=3, |vm, arguments| Ok(search(vm, arguments, true)?.is_some().into())),
    method(ARRAY, &["lastIndexOf"], 2..=3, last_index_of),
    method(ARRAY, &["keys"], 1..=1, |vm, arguments| listed(vm, arguments[0], |_, index, _| Ok(index))),
    method(ARRAY, &["values"], 1..=1, |vm, arguments| listed(vm, arguments[0], |_, _, item| Ok(item))),
    method(ARRAY, &["entries"], 1..=1, |vm, arguments| {
        listed(vm, arguments[0], |vm, index, item| vm.new_list(vec![index, item]))
    }),
    function(&[Helper::CreatedArray.name()], 0..=MANY, created),
    function(&[Helper::CreatedQueue.name()], 0..=0, |vm, _| {
        vm.new_seq(Seq { kind: ListKind::Queue, ..Seq::default() }).map(Value::List)
    }),
];

messages! {
    bad_length(length) => "an array cannot have the length {length}", "у массива не может быть длины {length}";
}

fn length(vm: &mut Vm, value: Value) -> Result<usize> {
    let length = vm.number_from(value)?.as_whole().filter(|&length| length >= 0).map(size_from);
    length.ok_or_else(|| Interrupt::error(ErrorKind::Index, bad_length(vm.brief(value))))
}

fn filled(vm: &mut Vm, length: usize, item: Value) -> Result<Handle<Seq>> {
    vm.reserve(length)?;
    Ok(vm.heap.add(Seq { items: vec![item; length].into(), ..Seq::default() }))
}

fn array(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let &[size @ (Value::Int(_) | Value::Real(_))] = arguments else { return vm.new_list(arguments.to_vec()) };
    let size = length(vm, size)?;
    let list = filled(vm, size, Value::Undefined)?;
    vm.heap[list].has_holes = true;
    Ok(Value::List(list))
}

/// Callbacks and `for…in` pass over the places that were never given a value.
pub fn is_hole(vm: &Vm, list: Value, item: Value) -> bool {
    item == Value::Undefined && matches!(list, Value::List(list) if vm.heap[list].has_holes)
}

fn from(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let source = arguments[0];
    if let Value::Object(object) = source
        && vm.walkable(source).is_err()
    {
        let key = vm.new_text("length")?;
        let size = vm.lookup(object, key)?.unwrap_or(Value::Undefined);
        let size = size_from(whole(vm, size)?);
        let list = filled(vm, size, Value::Undefined)?;
        for (key, item) in vm.pairs(object)? {
            if let Value::Int(index @ 0..) = key {
                vm.heap[list].items.set(size_from(index), item);
            }
        }
        return Ok(Value::List(list));
    }
    let items = if source.is(Kinds::NUMBER) { Vec::new() } else { vm.items(source)? };
    vm.new_list(items)
}

fn typed(vm: &mut Vm, arguments: &[Value], element: ShapeId, label: Label) -> Result<Value> {
    let source = given(arguments, 0).unwrap_or(Value::Int(0));
    let size = if source.is(Kinds::NUMBER) { length(vm, source)? } else { 0 };
    let list = filled(vm, size, Value::Int(0))?;
    (vm.heap[list].element, vm.heap[list].label) = (element, Some(label));
    if !source.is(Kinds::NUMBER) {
        vm.add_all(Value::List(list), source)?;
    }
    Ok(Value::List(list))
}

/// Pseudo-code's `create`: zeros, in as many dimensions as there are sizes.
fn created(vm: &mut Vm, sizes: &[Value]) -> Result<Value> {
    let Some((&size, inner)) = sizes.split_first() else { return vm.new_list(Vec::new()) };
    let size = length(vm, size)?;
    let list = filled(vm, size, Value::Int(0))?;
    for row in (0..size).filter(|_| !inner.is_empty()) {
        vm.heap[list].items[row] = vm.deeper(|vm| created(vm, inner))?;
    }
    Ok(Value::List(list))
}

fn at(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (index, length) = (whole(vm, arguments[1])?, vm.length(arguments[0])? as i64);
    let index = if index < 0 { index + length } else { index };
    if (0..length).contains(&index) { vm.index(arguments[0], index.into()) } else { Ok(Value::Undefined) }
}

pub fn slice(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let length = vm.length(arguments[0])?;
    let part = stretch(vm, &arguments[1..], length)?;
    let (Value::List(list) | Value::Tuple(list)) = arguments[0] else {
        return vm.select(arguments[0], Range { start: part.start as i64, end: part.end as i64, step: 1 });
    };
    let source = &vm.heap[list];
    let items = source.items.get(part).unwrap_or_default().to_vec();
    vm.new_seq(Seq { items: items.into(), has_holes: source.has_holes, ..Seq::default() }).map(Value::List)
}

fn push(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let list = vm.seq(arguments[0])?;
    arguments[1..].iter().try_for_each(|&item| vm.push(list, item))?;
    Ok(vm.heap[list].items.len().into())
}

fn pop(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let list = vm.seq(arguments[0])?;
    if vm.heap[list].kind == ListKind::Queue {
        return shift(vm, arguments);
    }
    Ok(vm.heap[list].items.pop().unwrap_or(Value::Undefined))
}

/// Puts `added` in the place of a part of a list, and gives that part.
fn replace(vm: &mut Vm, list: Value, part: std::ops::Range<usize>, added: &[Value]) -> Result<Vec<Value>> {
    let list = vm.seq(list)?;
    vm.grow(added.len() * VALUE_BYTES)?;
    let items = &mut vm.heap[list].items;
    let length = items.len();
    let part = part.start.min(length)..part.end.min(length);
    let removed = items[part.clone()].to_vec();
    if part.start == 0 {
        part.for_each(|_| _ = items.remove(0));
        added.iter().rev().for_each(|&item| items.insert(0, item));
        return vm.charge(removed.len()).map(|()| removed);
    }
    items.splice(part.clone(), added);
    vm.charge((length - part.start) / 8).map(|()| removed)
}

fn shift(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok(argument(&replace(vm, arguments[0], 0..1, &[])?, 0))
}

fn unshift(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    replace(vm, arguments[0], 0..0, &arguments[1..])?;
    vm.length(arguments[0]).map(Value::from)
}

fn splice(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let length = vm.length(arguments[0])?;
    let start = place(vm, arguments.get(1).copied(), length, length)?;
    let count = arguments.get(2).map_or(Ok(length as i64), |&count| whole(vm, count))?.clamp(0, length as i64);
    let removed = replace(vm, arguments[0], start..start + count as usize, arguments.get(3..).unwrap_or_default())?;
    vm.new_list(removed)
}

pub fn flat(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let depth = given(arguments, 1).map_or(Ok(1), |depth| whole(vm, depth))?;
    let items = vm.items(arguments[0])?;
    flattened(vm, items, depth)
}

/// A typed array, an iterator and `arguments` are none.
pub fn is_array(vm: &Vm, value: Value) -> bool {
    value.is(ARRAY) && !matches!(value, Value::List(list) if vm.heap[list].label.is_some())
}

fn flattened(vm: &mut Vm, items: Vec<Value>, depth: i64) -> Result<Value> {
    fn add(vm: &mut Vm, result: Handle<Seq>, items: Vec<Value>, depth: i64) -> Result<()> {
        items.into_iter().try_for_each(|item| {
            if depth <= 0 || !is_array(vm, item) {
                return vm.push(result, item);
            }
            vm.heap[result].has_holes |= is_hole(vm, item, Value::Undefined);
            let inner = vm.items(item)?;
            vm.deeper(|vm| add(vm, result, inner, depth - 1))
        })
    }

    let result = vm.new_seq(Seq::default())?;
    add(vm, result, items, depth).map(|()| Value::List(result))
}

fn fill(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (list, length) = (vm.seq(arguments[0])?, vm.length(arguments[0])?);
    let part = stretch(vm, arguments.get(2..).unwrap_or_default(), length)?;
    vm.charge(part.len())?;
    let item = vm.conform(argument(arguments, 1), vm.heap[list].element)?;
    let list = &mut vm.heap[list];
    list.has_holes &= part.len() < length;
    list.items.get_mut(part).unwrap_or_default().fill(item);
    Ok(arguments[0])
}

fn reverse(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let list = vm.seq(arguments[0])?;
    vm.charge(vm.heap[list].items.len())?;
    vm.heap[list].items.reverse();
    Ok(arguments[0])
}

/// With no function to compare by, items go in the order of their text, so 10 comes before 9.
pub fn sort(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (list, mut keyed) = (vm.seq(arguments[0])?, Vec::new());
    for item in vm.items(arguments[0])? {
        let text = vm.text(item)?;
        keyed.push((vm.new_text(&text)?, item));
    }
    vm.sort_by(&mut keyed, |vm, (a, first), (b, second)| {
        Ok(first != Value::Undefined && (second == Value::Undefined || vm.order(a, b)?.is_lt()))
    })?;
    vm.heap[list].items = keyed.into_iter().map(|(_, item)| item).collect();
    Ok(arguments[0])
}

fn join(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let separator = given(arguments, 1).map_or(Ok(",".to_owned()), |separator| vm.text(separator))?;
    let (items, mut text) = (vm.items(arguments[0])?, String::new());
    vm.reserve_bytes(separator.len().saturating_mul(items.len()))?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            text.push_str(&separator);
        }
        if !item.is_nil() {
            vm.append_text(&mut text, item)?;
        }
    }
    vm.new_text(&text)
}

fn search(vm: &mut Vm, arguments: &[Value], finds_nan: bool) -> Result<Option<usize>> {
    let (list, wanted) = (vm.seq(arguments[0])?, arguments[1]);
    let start = place(vm, given(arguments, 2), vm.heap[list].items.len(), 0)?;
    let is_nan = |value: Value| value.as_real().is_some_and(f64::is_nan);
    for position in start..vm.heap[list].items.len() {
        vm.charge(1)?;
        let item = vm.heap[list].items[position];
        if vm.same(item, wanted)? || (finds_nan && is_nan(wanted) && is_nan(item)) {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

fn last_index_of(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (list, length) = (vm.seq(arguments[0])?, vm.length(arguments[0])?);
    let last = place(vm, given(arguments, 2), length, length)?;
    crate::lang::stdlib::common::lists::last_position(vm, list, last + 1, |vm, item| vm.same(item, arguments[1]))
        .map(position_or_absent)
}

/// A new array of what `pick` makes of each index and item.
fn listed(vm: &mut Vm, list: Value, pick: fn(&mut Vm, Value, Value) -> Result<Value>) -> Result<Value> {
    let items = vm.items(list)?.into_iter().enumerate();
    let picked = items.map(|(index, item)| pick(vm, index.into(), item)).collect::<Result<_>>()?;
    vm.new_list(picked)
}
