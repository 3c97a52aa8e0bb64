//! Arrays, matrices and slices.

use super::text::positions;
use crate::lang::bytecode::{ErrorKind, Intrinsic, Kinds, ShapeId};
use crate::lang::runtime::{Interrupt, Range, Result, Seq, Sizing, Value, size_from};
use crate::lang::stdlib::common::lists::sort;
use crate::lang::stdlib::common::random::shuffle;
use crate::lang::stdlib::dotnet::arrays::{clone, extent};
use crate::lang::stdlib::dotnet::lists::{default_like, insert, is_collection, new_array, reverse, to_array};
use crate::lang::stdlib::{Builtin, MANY, function, method};
use crate::lang::syntax::ast::Helper;
use crate::lang::syntax::ast::ListKind;
use crate::lang::vm::Vm;

const LIST: Kinds = Kinds::LIST;

messages! {
    negative_length(length) => "an array cannot have the length {length}", "у массива не может быть длины {length}";
    slice_step_zero() => "the step of a slice cannot be 0", "шаг среза не может быть равен 0";
}

pub const ROWS: &[Builtin] = &[
    // Only an array with fixed bounds is a value.
    function(&[Helper::SameArray.name()], 2..=2, |vm, args| {
        let is_value = args.iter().any(|&array| !matches!(array, Value::List(list) if !vm.heap[list].by_value));
        if is_value { vm.equal(args[0], args[1]).map(Value::from) } else { Ok((args[0] == args[1]).into()) }
    }),
    function(&["Length"], 1..=1, |vm, args| length(vm, args[0]).map(Value::from)).inlined(Intrinsic::Length),
    function(&["Length"], 2..=2, |vm, args| extent(vm, args[0], vm.int(args[1])?).map(Value::from)),
    function(&["Low"], 1..=1, |vm, args| Ok(low(vm, args[0]).into())),
    function(&["High"], 1..=1, high),
    method(LIST, &["Low"], 1..=1, |vm, args| Ok(low(vm, args[0]).into())),
    method(LIST, &["High"], 1..=1, high),
    method(LIST, &["RowCount"], 1..=1, |vm, args| extent(vm, args[0], 0).map(Value::from)),
    method(LIST, &["ColCount"], 1..=1, |vm, args| extent(vm, args[0], 1).map(Value::from)),
    function(&["Assigned"], 1..=1, |_, args| Ok((!args[0].is_nil()).into())),
    function(&["Copy"], 1..=1, |vm, args| clone(vm, args[0])),
    function(&["Copy"], 2..=3, |vm, args| {
        let Value::List(list) = args[0] else {
            return part_of(vm, args).and_then(|(items, part)| new_array(vm, items[part].to_vec()));
        };
        let part = positions(vm, args[1], 0, args.get(2), vm.heap[list].items.len())?;
        new_array(vm, vm.heap[list].items.part(part))
    }),
    function(&[Helper::Deleted.name()], 3..=3, |vm, args| {
        let (mut items, part) = part_of(vm, args)?;
        items.drain(part);
        new_array(vm, items)
    }),
    function(&[Helper::Inserted.name()], 3..=3, |vm, args| {
        let (copy, at) = (vm.shallow_copy(args[0])?, part_of(vm, &[args[0], args[2]])?.1.start);
        let items = if args[1].is(LIST) { vm.items(args[1])? } else { vec![args[1]] };
        insert(vm, copy, at.into(), items).map(|_| copy)
    }),
    function(&[Helper::Resized.name()], 2..=MANY, |vm, args| resized(vm, args[0], &args[1..], false)),
    function(&[Helper::ResizedInPlace.name()], 2..=2, |vm, args| resized(vm, args[0], &args[1..], true)),
    function(&[Helper::Lent.name()], 1..=1, |vm, args| {
        vm.lend(args[0]);
        Ok(args[0])
    }),
    function(&[Helper::FillBytes.name()], 2..=2, |vm, args| {
        let byte = vm.int(args[1])? as u8;
        filled(vm, args[0], ShapeId::INT, byte)
    }),
    function(&[Helper::CountedFromZero.name()], 1..=1, |vm, args| {
        let array = if low(vm, args[0]) == 0 { args[0] } else { vm.shallow_copy(args[0])? };
        renumber(vm, &[array, Value::Int(0)]).map(|_| array)
    }),
    function(&[Helper::Renumber.name()], 2..=2, renumber),
    function(&[Helper::Slice.name()], 7..=7, slice),
    function(&[Helper::FromEnd.name()], 2..=2, |vm, args| {
        let past_last = low(vm, args[0]) + length(vm, args[0])? as i64;
        vm.index(args[0], past_last.saturating_sub(vm.int(args[1])?).into())
    }),
    function(&["Arr", "Lst", "Seq"], 0..=MANY, |vm, args| match *args {
        [many] if is_collection(vm, many) => to_array(vm, args),
        _ => new_array(vm, args.to_vec()),
    }),
    function(&["Rec", "Pair", "KV"], 1..=MANY, |vm, args| vm.new_tuple(args.to_vec())),
    function(&["Sort"], 1..=1, sort),
    function(&["Reverse"], 1..=3, reverse).takes(&[LIST]),
    function(&["Shuffle"], 1..=1, shuffle),
    method(LIST, &["Shuffle"], 1..=1, |vm, args| shuffle(vm, args).map(|_| args[0])),
    function(&["__rows"], 1..=1, |vm, args| vm.new_list(vm.heap[vm.seq(args[0])?].items.to_vec())),
    function(&["__is_matrix"], 1..=1, |vm, args| {
        Ok(matches!(args[0], Value::List(list) if vm.heap[list].kind == ListKind::Grid).into())
    }),
    function(&["__matrix"], 1..=1, |vm, args| {
        let items = vm.items(args[0])?.into_iter().map(|row| to_array(vm, &[row])).collect::<Result<Vec<_>>>()?;
        vm.new_seq(Seq { items: items.into(), element: ShapeId::COPIED, kind: ListKind::Grid, ..Seq::default() })
            .map(Value::List)
    }),
];

fn length(vm: &mut Vm, value: Value) -> Result<usize> {
    if value.is_nil() { Ok(0) } else { vm.length(value) }
}

fn low(vm: &Vm, value: Value) -> i64 {
    match value {
        Value::List(list) => vm.heap[list].low.into(),
        _ => value.is(Kinds::STRING).into(),
    }
}

fn high(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    Ok(Value::Int(low(vm, args[0]) + length(vm, args[0])? as i64 - 1))
}

/// Sets an array's first index, and gives the old one.
fn renumber(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let old = low(vm, args[0]);
    if let Value::List(list) = args[0] {
        vm.heap[list].low = vm.int(args[1])? as i32;
    }
    Ok(old.into())
}

fn part_of(vm: &mut Vm, args: &[Value]) -> Result<(Vec<Value>, std::ops::Range<usize>)> {
    let items = vm.items(args[0])?;
    let part = positions(vm, args[1], 0, args.get(2), items.len())?;
    Ok((items, part))
}

/// An array, or else its copy, with these lengths: the first for itself and the next for its rows.
fn resized(vm: &mut Vm, old: Value, lengths: &[Value], in_place: bool) -> Result<Value> {
    let Some((&length, inner)) = lengths.split_first() else { return Ok(old) };
    let length = match vm.int(length)? {
        length @ 0.. => size_from(length),
        length => return Err(Interrupt::error(ErrorKind::Value, negative_length(length))),
    };
    let new = match old {
        Value::List(old) if in_place && vm.heap[old].sizing == Sizing::Sole => old,
        Value::List(old) => {
            let kept = length.min(vm.heap[old].items.len());
            vm.charge(kept)?;
            let items = vm.heap[old].items.part(0..kept);
            items.iter().for_each(|&row| vm.lend(row));
            vm.new_seq(Seq { items: items.into(), ..vm.heap[old] })?
        }
        _ => vm.new_seq(Seq::default())?,
    };
    vm.heap[new].sizing = if in_place { Sizing::Sole } else { Sizing::Usual };
    vm.heap[new].items.truncate(length);
    // With no declared type, a new item is like the first.
    let (element, sample) =
        (vm.heap[new].element, if old.is(LIST) { vm.heap[new].items.front() } else { Some(Value::Int(0)) });
    let fresh = |vm: &mut Vm| match sample.filter(|_| matches!(element, ShapeId::UNTYPED | ShapeId::COPIED)) {
        Some(Value::Text(_)) => vm.new_mutable_text("", true),
        Some(sample) => default_like(vm, sample),
        None => vm.default_of(element),
    };
    let filler = fresh(vm)?;
    if filler.is_immediate() {
        vm.resize(new, length, filler)?;
    }
    while vm.heap[new].items.len() < length {
        fresh(vm).and_then(|item| vm.push(new, item))?;
    }
    for position in (0..length).take_while(|_| !inner.is_empty()) {
        let row = vm.heap[new].items[position];
        vm.heap[new].items[position] = vm.deeper(|vm| resized(vm, row, inner, false))?;
    }
    Ok(Value::List(new))
}

/// What a value of this shape becomes when every byte of it is `byte`.
fn filled(vm: &mut Vm, value: Value, shape: ShapeId, byte: u8) -> Result<Value> {
    match value {
        Value::List(list) => {
            vm.charge(vm.heap[list].items.len())?;
            for position in 0..vm.heap[list].items.len() {
                let (item, element) = (vm.heap[list].items.at(position).unwrap_or_default(), vm.heap[list].element);
                let item = vm.deeper(|vm| filled(vm, item, element, byte))?;
                if item.is_immediate() && ![ShapeId::UNTYPED, ShapeId::COPIED].contains(&element) {
                    let rest = position..vm.heap[list].items.len();
                    vm.heap[list].items.fill_part(rest, item);
                    break;
                }
                vm.heap[list].items.set(position, item);
            }
            Ok(value)
        }
        Value::Object(record) if vm.heap[record].form.by_value => {
            for (name, field) in vm.pairs(record)? {
                let field = vm.deeper(|vm| filled(vm, field, ShapeId::INT, byte))?;
                vm.set_field(record, name, field)?;
            }
            Ok(value)
        }
        Value::Set(set) => {
            vm.heap[set].clear();
            Ok(value)
        }
        Value::Int(_) => vm.conform(i64::from_ne_bytes([byte; 8]).into(), shape),
        Value::Real(_) => Ok(f64::from_ne_bytes([byte; 8]).into()),
        Value::True | Value::False => Ok((byte != 0).into()),
        Value::Char(_) => Ok(char::from(byte).into()),
        Value::Text(_) => vm.new_mutable_text("", true),
        _ => Ok(Value::Nil),
    }
}

/// The object, then `from`, `to` and `step`, each followed by whether it counts from the end.
fn slice(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (base, length) = (low(vm, args[0]), length(vm, args[0])? as i64);
    let step = if args[5].is_nil() { 1 } else { vm.int(args[5])? };
    if step == 0 {
        return Err(Interrupt::error(ErrorKind::Value, slice_step_zero()));
    }
    let (least, most) = if step > 0 { (0, length) } else { (-1, length - 1) };
    let place = |index: Value, from_end: Value, absent: i64| -> Result<i64> {
        Ok(match (index, from_end) {
            (Value::Nil, _) => absent,
            (_, Value::True) => length.saturating_sub(vm.int(index)?).clamp(least, most),
            _ => vm.int(index)?.saturating_sub(base).clamp(least, most),
        })
    };
    let (first, last) = if step > 0 { (least, most) } else { (most, least) };
    let (start, end) = (place(args[1], args[2], first)?, place(args[3], args[4], last)?);
    vm.select(args[0], Range { start, end, step })
}
