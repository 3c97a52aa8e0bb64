//! `heapq`. Items move as they do in Python, so a printed heap and the order of ties are the same.

use crate::lang::runtime::{Items, Result, VALUE_BYTES, Value};
use crate::lang::stdlib::common::lists;
use crate::lang::stdlib::{Builtin, function};
use crate::lang::vm::Vm;

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    function(&["heapq.heappush"], 2..=2, push)
        .help("heapq.heappush(heap, item)", "Adds an item to a list that keeps its least item first.", "Добавляет элемент в кучу: список, где наименьший стоит первым."),
    function(&["heapq.heappop"], 1..=1, pop)
        .help("heapq.heappop(heap)", "Removes and gives the least item.", "Удаляет и возвращает наименьший элемент."),
    function(&["heapq.heapreplace"], 2..=2, |vm, arguments| on_heap(vm, arguments[0], |vm, items| replace(vm, items, arguments[1]))),
    function(&["heapq.heapify"], 1..=1, heapify),
];

/// Takes the items out while `work` runs, since a program's own `__lt__` could change the list.
fn on_heap(vm: &mut Vm, list: Value, work: impl FnOnce(&mut Vm, &mut Items) -> Result<Value>) -> Result<Value> {
    let list = lists::changeable(vm, list)?;
    let mut items = std::mem::take(&mut vm.heap[list].items);
    let result = work(vm, &mut items);
    vm.heap[list].items = items;
    result
}

fn push(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    vm.grow(VALUE_BYTES)?;
    on_heap(vm, arguments[0], |vm, items| {
        let last = items.len();
        items.push(arguments[1]);
        raise(vm, items, 0, last).map(|()| Value::Nil)
    })
}

fn pop(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    on_heap(vm, arguments[0], |vm, items| {
        let last = items.pop().ok_or_else(lists::empty_error)?;
        if items.is_empty() { Ok(last) } else { replace(vm, items, last) }
    })
}

fn replace(vm: &mut Vm, items: &mut [Value], item: Value) -> Result<Value> {
    let least = std::mem::replace(items.first_mut().ok_or_else(lists::empty_error)?, item);
    sink(vm, items, 0).map(|()| least)
}

fn heapify(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    on_heap(vm, arguments[0], |vm, items| {
        (0..items.len() / 2).rev().try_for_each(|top| sink(vm, items, top)).map(|()| Value::Nil)
    })
}

/// Moves an item up, but not above `top`.
fn raise(vm: &mut Vm, items: &mut [Value], top: usize, mut at: usize) -> Result<()> {
    while at > top && vm.order(items[at], items[(at - 1) / 2])?.is_lt() {
        vm.charge(2)?;
        items.swap(at, (at - 1) / 2);
        at = (at - 1) / 2;
    }
    Ok(())
}

/// Moves an item all the way down the smaller children and then back up, which takes fewest comparisons.
fn sink(vm: &mut Vm, items: &mut [Value], top: usize) -> Result<()> {
    let mut at = top;
    while 2 * at + 1 < items.len() {
        vm.charge(2)?;
        let left = 2 * at + 1;
        let takes_left = left + 1 == items.len() || vm.order(items[left], items[left + 1])?.is_lt();
        let child = if takes_left { left } else { left + 1 };
        items.swap(at, child);
        at = child;
    }
    raise(vm, items, top, at)
}
