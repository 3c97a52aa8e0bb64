//! `List`, `Stack`, `Queue` and `LinkedList`, and what every collection can do.

use std::ops::Range;

use crate::lang::bytecode::Raised;
use crate::lang::bytecode::{ErrorKind, Intrinsic, Kinds, Method, ShapeId};
use crate::lang::runtime::{Handle, Interrupt, Result, Seq, Value};
use crate::lang::stdlib::common::lists::{self, append, empty_error, pop_first, pop_last, position_of, sort};
use crate::lang::stdlib::common::{self, length, position_or_minus_one};
use crate::lang::stdlib::{Builtin, MANY, function, method, property};
use crate::lang::syntax::ast::{ListKind, Special};
use crate::lang::vm::Vm;

const LIST: Kinds = Kinds::LIST;
/// An object counts because a query is one.
pub const COLLECTION: Kinds = Kinds::ITERABLE.or(Kinds::OBJECT);

messages! {
    part_outside(start, count, length) =>
        "the part that starts at {start} and has length {count} does not fit in a length of {length}",
        "часть с началом {start} и длиной {count} не помещается в длину {length}";
    not_single(count) => "exactly one item was expected, but there are {count}", "ожидался ровно один элемент, а их {count}";
}

pub const ROWS: &[Builtin] = &[
    property(LIST, &["Count"], length).inlined(Intrinsic::Length),
    method(LIST, &["Add", "Push", "Enqueue", "AddLast"], 2..=2, append).inlined(Intrinsic::Append),
    method(LIST, &["AddFirst"], 2..=2, lists::prepend),
    method(LIST, &["AddRange"], 2..=2, lists::extend),
    method(LIST, &["Insert"], 3..=3, lists::insert),
    method(LIST, &["InsertRange"], 3..=3, |vm, args| {
        vm.items(args[2]).and_then(|items| insert(vm, args[0], args[1], items))
    }),
    method(LIST, &["RemoveLast"], 1..=1, pop_last),
    // .NET's queue has no `Pop`, but one made by pseudo-code's `create` does.
    method(LIST, &["Pop"], 1..=1, |vm, args| {
        if vm.heap[vm.seq(args[0])?].kind == ListKind::Queue { pop_first(vm, args) } else { pop_last(vm, args) }
    })
    .known_as(Method::Take),
    method(LIST, &["Dequeue", "RemoveFirst"], 1..=1, pop_first).known_as(Method::TakeFirst),
    method(LIST, &["Peek"], 1..=1, peek),
    method(LIST, &["TryPop"], 2..=2, |vm, args| try_to(vm, args, pop_last)).by_reference(0b10),
    method(LIST, &["TryDequeue"], 2..=2, |vm, args| try_to(vm, args, pop_first)).by_reference(0b10),
    method(LIST, &["TryPeek"], 2..=2, |vm, args| try_to(vm, args, peek)).by_reference(0b10),
    method(LIST, &["Remove"], 2..=2, lists::remove_item),
    method(LIST, &["RemoveAt"], 2..=2, lists::remove_at),
    method(LIST, &["RemoveRange"], 3..=3, |vm, args| {
        let (list, part) = part_of(vm, args)?;
        vm.splice(list, part, &[]).map(|()| Value::Nil)
    }),
    method(LIST, &["GetRange"], 3..=3, |vm, args| {
        let (list, part) = part_of(vm, args)?;
        new_array(vm, vm.heap[list].items.part(part))
    }),
    method(LIST.or(Kinds::DICT).or(Kinds::SET), &["Clear"], 1..=1, common::clear),
    method(LIST, &["IndexOf"], 2..=3, index_of),
    function(&["Array.IndexOf"], 2..=3, index_of),
    method(LIST, &["LastIndexOf"], 2..=2, last_index_of),
    function(&["Array.LastIndexOf"], 2..=2, last_index_of),
    method(LIST, &["Reverse"], 1..=3, reverse),
    function(&["Array.Reverse"], 1..=3, reverse),
    method(LIST, &["Sort"], 1..=1, sort),
    function(&["Array.Sort"], 1..=1, sort),
    method(COLLECTION, &["Contains"], 2..=2, common::contains),
    method(COLLECTION, &["ToArray", "ToList"], 1..=1, to_array),
    function(&["__array"], 1..=1, to_array),
    function(&["Tuple.Create", "ValueTuple.Create", "KeyValuePair.Create"], 1..=MANY, |vm, args| {
        vm.new_tuple(args.to_vec())
    }),
    function(&["__arity"], 1..=1, |vm, args| Ok(vm.arity(args[0]).unwrap_or(1).into())),
    function(&["__is_collection"], 1..=1, |vm, args| Ok(is_collection(vm, args[0]).into())),
    function(&["__is_indexed"], 1..=1, |vm, args| {
        Ok(matches!(args[0], Value::List(list) if vm.heap[list].kind == ListKind::List && vm.heap[list].low == 0)
            .into())
    }),
    function(&["__is_query"], 1..=1, |_, args| Ok(args[0].is(Kinds::OBJECT).into())),
    function(&["__default_item"], 1..=1, default_item),
    function(&["__no_items"], 0..=0, |_, _| Err(empty_error())),
    function(&["__not_single"], 1..=1, |vm, args| {
        Err(Interrupt::error(ErrorKind::General, not_single(vm.int(args[0])?)))
    }),
];

/// Whether a value has items and is not a string.
pub fn is_collection(vm: &Vm, value: Value) -> bool {
    value.is(Kinds::ITERABLE.difference(Kinds::STRING | Kinds::TUPLE)) || vm.special(value, Special::Iterate).is_some()
}

/// An array or list whose type only its items tell. Records among them are copied, now and on every store.
pub fn new_array(vm: &mut Vm, mut items: Vec<Value>) -> Result<Value> {
    let mut element = ShapeId::UNTYPED;
    if items.is_empty() || items.iter().any(|item| item.is(Kinds::OBJECT | Kinds::TUPLE | Kinds::TEXT | Kinds::SET)) {
        element = ShapeId::COPIED;
        for item in &mut items {
            *item = vm.copied(*item)?;
        }
    }
    vm.new_seq(Seq { items: items.into(), element, ..Seq::default() }).map(Value::List)
}

pub fn to_array(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let items = vm.items(args[0])?;
    new_array(vm, items)
}

/// The positions that a start and a count name. With no count they run to the end, and with no start from 0.
pub fn span_within(vm: &Vm, args: &[Value], length: usize) -> Result<Range<usize>> {
    let start = args.first().map_or(Ok(0), |&start| vm.int(start))?;
    let count = args.get(1).map_or(Ok((length as i64).saturating_sub(start)), |&count| vm.int(count))?;
    match (usize::try_from(start), usize::try_from(count)) {
        (Ok(start), Ok(count)) if start.saturating_add(count) <= length => Ok(start..start + count),
        _ => {
            // A list raises another class for a part that starts inside it.
            let error = Interrupt::error(ErrorKind::Index, part_outside(start, count, length));
            Err(if args.len() == 1 || start < 0 || count < 0 { error.raised_as(Raised::BadPart) } else { error })
        }
    }
}

fn part_of(vm: &mut Vm, args: &[Value]) -> Result<(Handle<Seq>, Range<usize>)> {
    let list = vm.seq(args[0])?;
    let part = span_within(vm, &args[1..], vm.heap[list].items.len())?;
    vm.charge(part.len() / 4).map(|()| (list, part))
}

pub fn insert(vm: &mut Vm, list: Value, at: Value, mut items: Vec<Value>) -> Result<Value> {
    let element = vm.heap[vm.seq(list)?].element;
    for item in &mut items {
        *item = vm.conform(*item, element)?;
    }
    let (list, place) = part_of(vm, &[list, at, Value::Int(0)])?;
    vm.splice(list, place, &items).map(|()| Value::Nil)
}

fn peek(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let list = &vm.heap[vm.seq(args[0])?];
    if list.kind == ListKind::Queue { list.items.front() } else { list.items.back() }.ok_or_else(empty_error)
}

fn try_to(vm: &mut Vm, args: &[Value], get: crate::lang::vm::Native) -> Result<Value> {
    let has_items = vm.length(args[0])? > 0;
    let item = if has_items { get(vm, args)? } else { default_item(vm, args)? };
    vm.store(args[1], item).map(|()| has_items.into())
}

fn index_of(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let from = span_within(vm, &args[2..], vm.heap[vm.seq(args[0])?].items.len())?.start;
    position_of(vm, args[0], args[1], from).map(position_or_minus_one)
}

fn last_index_of(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    lists::last_position(vm, vm.seq(args[0])?, usize::MAX, |vm, item| vm.equal(item, args[1]))
        .map(position_or_minus_one)
}

pub fn reverse(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (list, part) = part_of(vm, args)?;
    vm.heap[list].items[part].reverse();
    Ok(args[0])
}

/// `default(T)` for a collection of `T`, as far as its type or its first item tells.
pub fn default_item(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    match args[0] {
        Value::List(list) if ![ShapeId::UNTYPED, ShapeId::COPIED].contains(&vm.heap[list].element) => {
            vm.default_of(vm.heap[list].element)
        }
        Value::List(list) => vm.heap[list].items.front().map_or(Ok(Value::Nil), |first| default_like(vm, first)),
        Value::Range(_) => Ok(Value::Int(0)),
        Value::Text(_) => Ok('\0'.into()),
        _ => Ok(Value::Nil),
    }
}

/// The default of the type that this value has.
pub fn default_like(vm: &mut Vm, sample: Value) -> Result<Value> {
    Ok(match sample {
        Value::Int(_) => Value::Int(0),
        Value::Real(_) => 0.0.into(),
        Value::True | Value::False => Value::False,
        Value::Char(_) => '\0'.into(),
        Value::Tuple(_) => {
            let parts = vm.items(sample)?.into_iter().map(|part| vm.deeper(|vm| default_like(vm, part)));
            let parts = parts.collect::<Result<_>>()?;
            vm.new_tuple(parts)?
        }
        _ => Value::Nil,
    })
}
