//! `vector`, `deque`, `stack`, `queue`, `set` and `map`.

use super::iterators::{between, cursor};
use crate::lang::bytecode::{Intrinsic, Kinds, Method, ShapeId};
use crate::lang::runtime::{Form, Handle, Interrupt, Result, Seq, Value, size_from};
use crate::lang::stdlib::common::{self, bad_value, lists, tables};
use crate::lang::stdlib::{Builtin, function, method};
use crate::lang::syntax::ast::Helper;
use crate::lang::syntax::ast::ListKind;
use crate::lang::vm::Vm;

messages! {
    negative_size(size) => "a size cannot be {size}", "размер не может быть равен {size}";
    bits_from_number() => "making a `bitset` from a number is not supported", "создание `bitset` из числа не поддерживается";
}

const LIST: Kinds = Kinds::LIST;
const TABLE: Kinds = Kinds::SET.or(Kinds::DICT);
const CONTAINER: Kinds = LIST.or(TABLE).or(Kinds::TEXT);
const ITERATOR: Kinds = Kinds::POINTER.or(Kinds::OBJECT);

pub const ROWS: &[Builtin] = &[
    function(&[Helper::CFilled.name()], 2..=3, assign).takes(&[LIST]),
    function(&[Helper::CFilled.name()], 2..=3, |vm, arguments| insert_all(vm, arguments).map(|_| arguments[0])),
    function(&["__c_by_value"], 1..=1, |vm, arguments| {
        vm.set_by_value(arguments[0], true);
        Ok(Value::Nil)
    }),
    function(&["__c_ranked_set"], 1..=1, ranked_set),
    function(&["__c_as_item"], 2..=2, |vm, arguments| {
        vm.conform(arguments[1], vm.heap[vm.table(arguments[0])?].form.key)
    }),
    function(&["__c_insert_at"], 3..=3, |vm, arguments| {
        let position = size(vm, arguments[1])?;
        vm.insert_at(vm.table(arguments[0])?, position, arguments[2])
            .map(|()| vm.new_pointer(arguments[0], position as i64))
    }),
    function(&["size", "ssize"], 1..=1, common::length).inlined(Intrinsic::Length),
    method(CONTAINER, &["size", "length"], 1..=1, common::length).inlined(Intrinsic::Length),
    method(CONTAINER, &["empty"], 1..=1, common::is_empty).known_as(Method::IsEmpty),
    method(CONTAINER, &["clear"], 1..=1, common::clear),
    method(CONTAINER, &["reserve", "shrink_to_fit"], 1..=2, common::nothing),
    method(CONTAINER, &["at"], 2..=2, at).known_as(Method::Item),
    method(LIST, &["data"], 1..=1, common::itself),
    method(LIST, &["push_back", "push", "emplace"], 2..=2, lists::append).inlined(Intrinsic::Append),
    method(LIST, &["push_front"], 2..=2, lists::prepend),
    method(LIST, &["pop_back"], 1..=1, lists::pop_last).known_as(Method::TakeLast),
    method(LIST, &["pop_front"], 1..=1, lists::pop_first).known_as(Method::TakeFirst),
    method(LIST, &["pop"], 1..=1, pop).known_as(Method::Take),
    // The lab's own way of using what `create` makes.
    function(&["pop"], 1..=1, pop).takes(&[LIST]),
    function(&["push"], 2..=2, lists::append).takes(&[LIST]),
    method(LIST, &["front"], 1..=1, lists::first).known_as(Method::First),
    method(LIST, &["back", "top"], 1..=1, lists::last).known_as(Method::Last),
    method(LIST, &["assign"], 2..=3, assign),
    method(LIST, &["resize"], 2..=3, resize),
    method(LIST, &["fill"], 2..=2, fill),
    method(LIST, &["insert"], 3..=4, insert_items).takes(&[Kinds::POINTER]),
    method(LIST, &["erase"], 2..=3, erase_items).takes(&[Kinds::POINTER]),
    method(LIST, &["sort"], 1..=1, lists::sort),
    method(LIST, &["reverse"], 1..=1, lists::reverse),
    method(LIST, &["test"], 2..=2, at),
    method(TABLE, &["insert"], 3..=3, insert_all).takes(&[Kinds::ANY, ITERATOR]),
    method(TABLE, &["insert", "emplace"], 2..=2, insert),
    method(Kinds::DICT, &["try_emplace", "insert"], 3..=3, |vm, arguments| {
        let pair = vm.new_pair(arguments[1], arguments[2]);
        insert(vm, &[arguments[0], pair])
    }),
    method(Kinds::DICT, &["insert_or_assign"], 3..=3, |vm, arguments| {
        vm.set_index(arguments[0], arguments[1], arguments[2]).map(|()| Value::Nil)
    }),
    method(TABLE, &["erase"], 2..=3, erase_entries).takes(&[Kinds::POINTER]),
    method(TABLE, &["erase"], 2..=2, |vm, arguments| {
        Ok(i64::from(vm.remove(vm.table(arguments[0])?, arguments[1])?.is_some()).into())
    }),
    method(TABLE, &["count"], 2..=2, |vm, arguments| Ok(i64::from(vm.contains(arguments[0], arguments[1])?).into()))
        .known_as(Method::Count),
    method(TABLE, &["contains"], 2..=2, common::contains).known_as(Method::Has),
    method(Kinds::SET, &["merge"], 2..=2, lists::extend),
    method(TABLE, &["find"], 2..=2, find),
    method(TABLE, &["lower_bound"], 2..=2, |vm, arguments| bound(vm, arguments, false)),
    method(TABLE, &["upper_bound"], 2..=2, |vm, arguments| bound(vm, arguments, true)),
];

pub fn size(vm: &Vm, value: Value) -> Result<usize> {
    let size = vm.int(value)?;
    if size < 0 { Err(bad_value(negative_size(size))) } else { Ok(size_from(size)) }
}

fn at(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match arguments[0] {
        Value::Dict(table) => vm.lookup(table, arguments[1])?.ok_or_else(|| vm.no_key(arguments[1])),
        container => vm.index(container, arguments[1]),
    }
}

fn pop(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let is_queue = vm.heap[vm.seq(arguments[0])?].kind == ListKind::Queue;
    if is_queue { lists::pop_first(vm, arguments) } else { lists::pop_last(vm, arguments) }
}

/// From a size and an item, from two iterators, or from another container.
fn assign(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let list = vm.seq(arguments[0])?;
    let items = match arguments[1..] {
        [first, last] if last.is(ITERATOR) && !first.is(Kinds::NUMBER) => between(vm, first, last)?,
        [other] if !other.is(Kinds::NUMBER) => vm.items(other)?,
        [_] if !vm.heap[list].items.is_empty() => return Err(Interrupt::unsupported(bits_from_number())),
        _ => {
            vm.heap[list].items.clear();
            return resize(vm, arguments).map(|_| arguments[0]);
        }
    };
    vm.heap[list].items.clear();
    items.into_iter().try_for_each(|item| vm.push(list, item)).map(|()| arguments[0])
}

fn resize(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (list, length) = (vm.seq(arguments[0])?, size(vm, arguments[1])?);
    // `vector row(n, 0)` takes its type from its item, which must still be copied.
    if vm.heap[list].element == ShapeId::UNTYPED && vm.heap[list].by_value {
        vm.heap[list].element = ShapeId::COPIED;
    }
    let filler = match arguments.get(2) {
        Some(filler) => *filler,
        None => vm.default_of(vm.heap[list].element)?,
    };
    vm.resize(list, length, filler).map(|()| Value::Nil)
}

fn fill(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let length = vm.length(arguments[0])?;
    assign(vm, &[arguments[0], length.into(), arguments[1]])
}

/// The offset of an iterator, which must lie in `container` or at its end.
pub fn offset_in(vm: &mut Vm, container: Value, iterator: Value) -> Result<usize> {
    let start = vm.new_pointer(container, 0);
    let offset = cursor(vm, iterator)?.offset;
    let inside = vm.pointee(iterator).is_some_and(|(own, _)| own == container)
        && (0..=vm.length(container)? as i64).contains(&offset);
    if inside { Ok(offset as usize) } else { between(vm, start, iterator).map(|items| items.len()) }
}

fn insert_items(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (list, at) = (vm.seq(arguments[0])?, offset_in(vm, arguments[0], arguments[1])?);
    let mut items = match arguments[2..] {
        [first, last] if !first.is(Kinds::NUMBER) => between(vm, first, last)?,
        [count, item] => {
            let count = size(vm, count)?;
            vm.reserve(count).map(|()| vec![item; count])?
        }
        _ if is_several(vm, vm.heap[list].element, arguments[2]) => vm.items(arguments[2])?,
        _ => vec![arguments[2]],
    };
    for item in &mut items {
        *item = vm.conform(*item, vm.heap[list].element)?;
    }
    splice(vm, list, at..at, items).map(|()| vm.new_pointer(arguments[0], at as i64))
}

/// Whether braces are a list of items rather than one item.
fn is_several(vm: &Vm, element: ShapeId, given: Value) -> bool {
    use crate::lang::bytecode::Shape;
    let Value::List(list) = given else { return false };
    match vm.code().shape(element) {
        Shape::Int { .. } | Shape::Single | Shape::Real | Shape::Bool | Shape::Char | Shape::Text(_) => true,
        Shape::Tuple { items, .. } => {
            let holds_scalars = items
                .iter()
                .all(|item| is_several(vm, item.1, given) && !matches!(vm.code().shape(item.1), Shape::Tuple { .. }));
            holds_scalars && vm.heap[list].items.first().is_some_and(|first| first.is(Kinds::SEQUENCE))
        }
        _ => false,
    }
}

fn splice(vm: &mut Vm, list: Handle<Seq>, range: std::ops::Range<usize>, items: Vec<Value>) -> Result<()> {
    let length = vm.heap[list].items.len();
    vm.splice(list, range.start.min(length)..range.end.min(length), &items)
}

/// The positions that `erase` is given: one iterator, or two.
pub fn erased(vm: &mut Vm, arguments: &[Value]) -> Result<std::ops::Range<usize>> {
    let start = offset_in(vm, arguments[0], arguments[1])?;
    if arguments.len() == 2 && start < vm.length(arguments[0])? {
        return Ok(start..start + 1);
    }
    let last = arguments.get(2).copied().unwrap_or_else(|| vm.new_pointer(arguments[0], start as i64 + 1));
    Ok(start..start + between(vm, arguments[1], last)?.len())
}

fn erase_items(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let range = erased(vm, arguments)?;
    let next = vm.new_pointer(arguments[0], range.start as i64);
    splice(vm, vm.seq(arguments[0])?, range, Vec::new()).map(|()| next)
}

fn erase_entries(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (table, range) = (vm.table(arguments[0])?, erased(vm, arguments)?);
    for _ in range.clone() {
        vm.remove_at(table, range.start)?;
    }
    Ok(vm.new_pointer(arguments[0], range.start as i64))
}

/// Adds to a set or a map, but never replaces. Tells whether it was new.
fn add_new(vm: &mut Vm, container: Value, item: Value) -> Result<bool> {
    let table = vm.table(container)?;
    let (key, value) = match container {
        Value::Dict(_) => (vm.index(item, Value::Int(0))?, vm.index(item, Value::Int(1))?),
        _ => (item, Value::Nil),
    };
    Ok(vm.find(table, key)?.is_none() && vm.insert(table, key, value)?.is_none())
}

/// The iterator in its result is left out, since it would cost a sort.
fn insert(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let element = vm.heap[vm.table(arguments[0])?].form.key;
    if arguments[0].is(Kinds::SET) && is_several(vm, element, arguments[1]) {
        return insert_all(vm, arguments);
    }
    let is_new = add_new(vm, arguments[0], arguments[1])?;
    Ok(vm.new_pair(Value::Nil, is_new.into()))
}

fn insert_all(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let items = match arguments[1..] {
        [first, last] => between(vm, first, last)?,
        [Value::Int(_)] => Vec::new(),
        _ => vm.items(arguments[1])?,
    };
    items.into_iter().try_for_each(|item| add_new(vm, arguments[0], item).map(drop)).map(|()| Value::Nil)
}

fn find(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let table = vm.table(arguments[0])?;
    let position = vm.position_of_key(table, arguments[1])?.unwrap_or(vm.heap[table].len());
    Ok(vm.new_pointer(arguments[0], position as i64))
}

/// The first entry whose key is not less than the given one, or with `inclusive` is greater.
fn bound(vm: &mut Vm, arguments: &[Value], inclusive: bool) -> Result<Value> {
    let position = tables::keys_below(vm, &[arguments[0], arguments[1], inclusive.into()])?;
    Ok(vm.new_pointer(arguments[0], vm.int(position)?))
}

/// An empty set for `SortedList` to keep in order, of the same items as a list.
fn ranked_set(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (key, set) = (vm.heap[vm.seq(arguments[0])?].element, vm.new_table());
    vm.heap[set].form = Form { key, sorted: true, by_value: true, ..Form::default() };
    Ok(Value::Set(set))
}
