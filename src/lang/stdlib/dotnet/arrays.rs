//! Arrays. One of several dimensions is a grid: a list that owns its rows.

use super::lists::{default_item, span_within};
use crate::lang::bytecode::{ErrorKind, Intrinsic, Kinds};
use crate::lang::runtime::{Handle, Interrupt, Result, Seq, Value};
use crate::lang::stdlib::{Builtin, function, method, property};
use crate::lang::syntax::ast::ListKind;
use crate::lang::vm::Vm;

const LIST: Kinds = Kinds::LIST;

messages! {
    no_such_dimension(dimension) => "the array has no dimension {dimension} (they count from 0)",
        "у массива нет измерения {dimension} (они считаются с 0)";
}

pub const ROWS: &[Builtin] = &[
    property(LIST, &["Length"], |vm, args| cell_count(vm, args[0]).map(Value::from)).inlined(Intrinsic::Length),
    method(LIST, &["GetLength"], 2..=2, |vm, args| extent(vm, args[0], vm.int(args[1])?).map(Value::from)),
    method(LIST, &["GetUpperBound"], 2..=2, |vm, args| {
        Ok(Value::Int(extent(vm, args[0], vm.int(args[1])?)? as i64 - 1))
    }),
    method(LIST, &["GetLowerBound"], 2..=2, |_, _| Ok(Value::Int(0))),
    method(LIST, &["Clone"], 1..=1, |vm, args| clone(vm, args[0])),
    method(Kinds::OBJECT, &["MemberwiseClone"], 1..=1, |vm, args| vm.shallow_copy(args[0])),
    function(&["Array.Empty"], 0..=0, |vm, _| vm.new_list(Vec::new())),
    function(&["Array.Copy"], 3..=3, |vm, args| copy(vm, &[args[0], Value::Int(0), args[1], Value::Int(0), args[2]])),
    function(&["Array.Copy"], 5..=5, copy),
    method(LIST, &["CopyTo"], 2..=3, |vm, args| {
        let (at, count) = (args.get(2).copied().unwrap_or(Value::Int(0)), vm.length(args[0])?);
        copy(vm, &[args[0], Value::Int(0), args[1], at, count.into()])
    }),
    function(&["Array.Fill"], 2..=4, |vm, args| overwrite(vm, args[0], &args[2..], |_, _| Ok(args[1]))),
    function(&["Array.Clear"], 1..=3, |vm, args| {
        overwrite(vm, args[0], &args[1..], |vm, row| default_item(vm, &[row]))
    }),
    function(&["Array.Resize"], 2..=2, resize).by_reference(0b1),
];

/// The length along one dimension.
pub fn extent(vm: &mut Vm, array: Value, dimension: i64) -> Result<usize> {
    let missing = || Interrupt::error(ErrorKind::Index, no_such_dimension(dimension));
    let mut row = array;
    for _ in 0..u8::try_from(dimension).map_err(|_| missing())? {
        let Value::List(list) = row else { return Err(missing()) };
        let Some(first) = vm.heap[list].items.front() else { return Ok(0) };
        row = first;
    }
    if row.is(LIST) { vm.length(row) } else { Err(missing()) }
}

fn cell_count(vm: &mut Vm, array: Value) -> Result<usize> {
    let list = &vm.heap[vm.seq(array)?];
    match (list.items.front(), list.items.len()) {
        (Some(row), rows) if list.kind == ListKind::Grid => Ok(rows * vm.deeper(|vm| cell_count(vm, row))?),
        (_, length) => Ok(length),
    }
}

/// Every cell, row by row, as its row and its position there.
fn cells(vm: &mut Vm, array: Value) -> Result<Vec<(Handle<Seq>, usize)>> {
    let list = vm.seq(array)?;
    vm.reserve(vm.heap[list].items.len())?;
    if vm.heap[list].kind != ListKind::Grid {
        return Ok((0..vm.heap[list].items.len()).map(|position| (list, position)).collect());
    }
    let rows = vm.heap[list].items.to_vec();
    let rows = rows.into_iter().map(|row| vm.deeper(|vm| cells(vm, row)));
    Ok(rows.collect::<Result<Vec<_>>>()?.concat())
}

/// The cells that a start and a count name.
fn cells_within(vm: &mut Vm, array: Value, part: &[Value]) -> Result<Vec<(Handle<Seq>, usize)>> {
    let list = vm.seq(array)?;
    if vm.heap[list].kind == ListKind::Grid {
        let all = cells(vm, array)?;
        return Ok(all[span_within(vm, part, all.len())?].to_vec());
    }
    let positions = span_within(vm, part, vm.heap[list].items.len())?;
    vm.reserve(positions.len()).map(|()| positions.map(|position| (list, position)).collect())
}

/// A copy that shares no row of a grid.
pub fn clone(vm: &mut Vm, array: Value) -> Result<Value> {
    let copy = vm.shallow_copy(array)?;
    if let Value::List(grid) = copy
        && vm.heap[grid].kind == ListKind::Grid
    {
        for position in 0..vm.heap[grid].items.len() {
            vm.heap[grid].items[position] = vm.deeper(|vm| clone(vm, vm.heap[grid].items[position]))?;
        }
    }
    Ok(copy)
}

/// Gives each cell of a part of an array a value made from its row.
pub fn overwrite(
    vm: &mut Vm,
    array: Value,
    part: &[Value],
    mut value: impl FnMut(&mut Vm, Value) -> Result<Value>,
) -> Result<Value> {
    for (row, position) in cells_within(vm, array, part)? {
        let item = value(vm, Value::List(row))?;
        let item = vm.conform(item, vm.heap[row].element)?;
        vm.heap[row].items.set(position, item);
    }
    Ok(Value::Nil)
}

/// From, its start, to, its start, and the count.
fn copy(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let part = cells_within(vm, args[0], &[args[1], args[4]])?;
    let mut items =
        part.iter().filter_map(|&(row, position)| vm.heap[row].items.at(position)).collect::<Vec<_>>().into_iter();
    overwrite(vm, args[2], &args[3..], |_, _| Ok(items.next().unwrap_or(Value::Nil)))
}

fn resize(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let old = vm.load(args[0])?;
    let length = span_within(vm, &[Value::Int(0), args[1]], usize::MAX)?.end;
    let (new, filler) = (vm.shallow_copy(old)?, default_item(vm, &[old])?);
    vm.resize(vm.seq(new)?, length, filler)?;
    vm.store(args[0], new).map(|()| Value::Nil)
}
