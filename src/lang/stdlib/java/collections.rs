//! Arrays, and the lists, sets and maps of `java.util`.

use std::ops::Range;

use crate::lang::bytecode::Raised;
use crate::lang::bytecode::{ErrorKind, Intrinsic, Kinds, Method, ShapeId};
use crate::lang::runtime::{Interrupt, Result, Seq, Value, size_from};
use crate::lang::stdlib::common::{self, lists, numbers, random, tables, text};
use crate::lang::stdlib::{Builtin, MANY, function, method, property};
use crate::lang::syntax::ast::Helper;
use crate::lang::syntax::ast::ListKind;
use crate::lang::vm::Vm;

messages! {
    bad_part(start, end, length) =>
        "the part from {start} to {end} does not lie in an array of length {length}",
        "отрезок от {start} до {end} не помещается в массив длины {length}";
}

const LIST: Kinds = Kinds::LIST;
const SET: Kinds = Kinds::SET;
const MAP: Kinds = Kinds::DICT;
const ANY_COLLECTION: Kinds = LIST.or(SET).or(MAP);

pub const ROWS: &[Builtin] = &[
    property(LIST, &["length"], common::length).inlined(Intrinsic::Length),
    method(ANY_COLLECTION, &["size"], 1..=1, common::length).inlined(Intrinsic::Length),
    method(ANY_COLLECTION, &["isEmpty", "empty"], 1..=1, common::is_empty).known_as(Method::IsEmpty),
    method(ANY_COLLECTION, &["clear"], 1..=1, common::clear),
    method(Kinds::ANY, &["clone"], 1..=1, common::copy),
    method(Kinds::NIL.complement(), &["equals"], 2..=2, equals),
    function(&["Objects.equals"], 2..=2, equals),
    function(&["Objects.hash"], 0..=MANY, hash_of_all),
    function(&["Arrays.hashCode"], 1..=1, |vm, arguments| {
        vm.items(arguments[0]).and_then(|items| hash_of_all(vm, &items))
    }),
    function(&["Objects.hashCode", "Integer.hashCode", "Long.hashCode", "Double.hashCode"], 1..=1, hash_code),
    method(Kinds::ANY, &["hashCode"], 1..=1, hash_code),
    function(&[Helper::Hashed.name()], 1..=2, hashed),
    method(LIST, &["add", "addLast", "offer", "offerLast"], 2..=2, |vm, arguments| {
        lists::append(vm, arguments).map(|_| Value::True)
    })
    .known_as(Method::Push),
    method(LIST, &["add"], 3..=3, lists::insert),
    method(LIST, &["addFirst", "offerFirst"], 2..=2, |vm, arguments| {
        lists::prepend(vm, arguments).map(|_| Value::True)
    }),
    method(LIST, &["push"], 2..=2, |vm, arguments| {
        at_top(vm, arguments, lists::append, lists::prepend).map(|_| arguments[1])
    }),
    method(LIST, &["pop"], 1..=1, |vm, arguments| at_top(vm, arguments, lists::pop_last, lists::pop_first)),
    method(LIST, &["peek"], 1..=1, |vm, arguments| {
        at_top(vm, arguments, lists::last, |vm, list| or_null(vm, list, lists::first))
    }),
    method(LIST, &["poll", "pollFirst"], 1..=1, |vm, arguments| or_null(vm, arguments, lists::pop_first))
        .known_as(Method::TakeFirst),
    method(LIST, &["pollLast"], 1..=1, |vm, arguments| or_null(vm, arguments, lists::pop_last))
        .known_as(Method::TakeLast),
    method(LIST, &["peekFirst"], 1..=1, |vm, arguments| or_null(vm, arguments, lists::first)).known_as(Method::First),
    method(LIST, &["peekLast"], 1..=1, |vm, arguments| or_null(vm, arguments, lists::last)).known_as(Method::Last),
    method(LIST, &["remove", "removeFirst"], 1..=1, lists::pop_first).known_as(Method::TakeFirst),
    method(LIST, &["removeLast"], 1..=1, lists::pop_last),
    method(LIST, &["getFirst", "element", "firstElement"], 1..=1, lists::first),
    method(LIST, &["getLast", "lastElement"], 1..=1, lists::last),
    method(LIST, &["get", "elementAt"], 2..=2, item).known_as(Method::Item),
    method(LIST, &["set"], 3..=3, |vm, arguments| {
        let old = item(vm, arguments)?;
        vm.set_index(arguments[0], arguments[1], arguments[2]).map(|()| old)
    }),
    method(LIST, &["remove"], 2..=2, lists::remove_at).takes(&[Kinds::INT]),
    method(LIST, &["remove", Helper::CRemoveValue.name()], 2..=2, |vm, arguments| match position(vm, arguments)? {
        Some(at) => lists::remove_at(vm, &[arguments[0], at.into()]).map(|_| Value::True),
        None => Ok(Value::False),
    }),
    method(LIST, &["contains"], 2..=2, |vm, arguments| Ok(position(vm, arguments)?.is_some().into())),
    method(LIST, &["indexOf"], 2..=2, |vm, arguments| position(vm, arguments).map(common::position_or_minus_one)),
    method(LIST.or(SET), &["addAll"], 2..=2, |vm, arguments| {
        let (before, items) = (vm.length(arguments[0])?, vm.items(arguments[1])?);
        add_each(vm, arguments[0], &items)?;
        Ok((vm.length(arguments[0])? != before).into())
    }),
    method(LIST.or(SET), &["toArray"], 1..=2, to_array),
    method(SET, &["add"], 2..=2, |vm, arguments| keyed(vm, arguments, tables::add)),
    method(SET, &["remove", Helper::CRemoveValue.name()], 2..=2, tables::remove),
    method(SET, &["contains"], 2..=2, common::contains).known_as(Method::Has),
    method(MAP, &["containsKey"], 2..=2, common::contains).known_as(Method::Has),
    method(MAP, &["get", "getOrDefault"], 2..=3, tables::get).known_as(Method::Get),
    method(MAP, &["put"], 3..=3, |vm, arguments| {
        keyed(vm, arguments, |vm, arguments| {
            Ok(vm.insert(vm.table(arguments[0])?, arguments[1], arguments[2])?.unwrap_or(Value::Nil))
        })
    }),
    method(MAP, &["putAll"], 2..=2, lists::extend),
    method(MAP, &["remove", Helper::CRemoveValue.name()], 2..=2, |vm, arguments| {
        Ok(vm.remove(vm.table(arguments[0])?, arguments[1])?.unwrap_or(Value::Nil))
    }),
    method(MAP, &["keySet"], 1..=1, |vm, arguments| {
        tables::keys(vm, arguments).and_then(|keys| tables::to_set(vm, &[keys]))
    }),
    function(&["__java_holds_objects"], 1..=1, |vm, arguments| Ok(holds_objects(vm, arguments[0]).into())),
    method(MAP, &["values"], 1..=1, tables::values),
    method(MAP, &["entrySet"], 1..=1, entries),
    method(Kinds::TUPLE, &["getKey"], 1..=1, lists::first),
    method(Kinds::TUPLE, &["getValue"], 1..=1, lists::last),
    method(Kinds::TUPLE, &["setValue"], 2..=2, |vm, arguments| {
        vm.set_index(arguments[0], Value::Int(1), arguments[1]).map(|()| Value::Nil)
    }),
    function(&["Map.entry", "SimpleEntry", "Pair"], 2..=2, |vm, arguments| Ok(vm.new_pair(arguments[0], arguments[1]))),
    function(&["List.of", "Arrays.asList", "Collections.emptyList", "Collections.singletonList"], 0..=MANY, list_of),
    function(&["Set.of", "Collections.emptySet", "Collections.singleton"], 0..=MANY, |vm, arguments| {
        list_of(vm, arguments).and_then(|items| tables::to_set(vm, &[items]))
    }),
    function(&["Map.of", "Collections.emptyMap"], 0..=MANY, |vm, arguments| {
        let pairs = arguments.chunks_exact(2).map(|pair| vm.new_pair(pair[0], pair[1])).collect();
        vm.new_list(pairs).and_then(|pairs| tables::to_dict(vm, &[pairs]))
    }),
    function(&["List.copyOf"], 1..=1, lists::to_list),
    function(
        &["Collections.unmodifiableList", "Collections.unmodifiableSet", "Collections.unmodifiableMap"],
        1..=1,
        common::itself,
    ),
    function(&["Collections.addAll"], 1..=MANY, |vm, arguments| {
        let items = list_of(vm, &arguments[1..]).and_then(|items| vm.items(items))?;
        add_each(vm, arguments[0], &items)
    }),
    function(&["Collections.sort", "Arrays.sort"], 1..=1, lists::sort),
    function(&["Collections.reverse"], 1..=1, lists::reverse),
    function(&["Collections.shuffle"], 1..=2, random::shuffle),
    function(&["Collections.max"], 1..=1, numbers::max),
    function(&["Collections.min"], 1..=1, numbers::min),
    function(&["Collections.frequency"], 2..=2, lists::count),
    function(&["Arrays.toString", "Arrays.deepToString"], 1..=1, text::to_text),
    function(&["Arrays.equals", "Arrays.deepEquals"], 2..=2, common::equal),
    function(&["Arrays.fill", "Collections.fill"], 2..=4, fill),
    function(&["Arrays.copyOf"], 2..=2, |vm, arguments| copy_of(vm, &[arguments[0], Value::Int(0), arguments[1]])),
    function(&["Arrays.copyOfRange"], 3..=3, copy_of),
    method(LIST, &["subList"], 3..=3, |vm, arguments| {
        part(vm, arguments[0], arguments[1], arguments[2]).and_then(|_| copy_of(vm, arguments))
    }),
    function(&["__java_takes_two"], 1..=1, |vm, arguments| {
        Ok((arguments[0].is(Kinds::OBJECT) || vm.arity(arguments[0]) == Some(2)).into())
    }),
    function(&["System.arraycopy"], 5..=5, array_copy),
];

/// An array has a declared type of item, which a collection never has.
fn is_array(vm: &Vm, value: Value) -> bool {
    matches!(value, Value::List(list) if vm.heap[list].element != ShapeId::UNTYPED)
}

fn is_builder(vm: &Vm, value: Value) -> bool {
    matches!(value, Value::Text(text) if vm.heap[text].mutable)
}

/// An array that is given and has room for the items takes them.
fn to_array(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let mut items = vm.items(arguments[0])?;
    match arguments.get(1) {
        Some(&Value::List(array)) if vm.heap[array].items.len() >= items.len() => {
            items.extend((vm.heap[array].items.len() > items.len()).then_some(Value::Nil));
            vm.heap[array].items.set_part(0, &items);
            Ok(Value::List(array))
        }
        _ => vm.new_list(items),
    }
}

/// An array or a `StringBuilder` equals only itself.
fn equals(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let differ_in_kind =
        [Kinds::CHAR, Kinds::REAL].into_iter().any(|kind| arguments[0].is(kind) != arguments[1].is(kind))
            || matches!(arguments[0], Value::Big(_)) != matches!(arguments[1], Value::Big(_));
    let has_builder = arguments.iter().any(|&own| is_builder(vm, own));
    if is_array(vm, arguments[0]) || differ_in_kind || has_builder {
        Ok((arguments[0] == arguments[1]).into())
    } else {
        common::equal(vm, arguments)
    }
}

fn position(vm: &mut Vm, arguments: &[Value]) -> Result<Option<usize>> {
    if is_array(vm, arguments[1]) || is_builder(vm, arguments[1]) {
        return Ok(vm.items(arguments[0])?.iter().position(|item| *item == arguments[1]));
    }
    lists::position_of(vm, arguments[0], arguments[1], 0)
}

/// Runs `add` on a set or a map that tells arrays apart as Java does, whatever is in them.
fn keyed(vm: &mut Vm, arguments: &[Value], add: crate::lang::vm::Native) -> Result<Value> {
    let table = vm.table(arguments[0])?;
    if is_builder(vm, arguments[1]) {
        return Err(common::unsupported_here("Set<StringBuilder>"));
    }
    if is_array(vm, arguments[1]) && vm.heap[table].is_empty() {
        vm.heap[table].form.by_identity = true;
    }
    add(vm, arguments)
}

fn add_each(vm: &mut Vm, collection: Value, items: &[Value]) -> Result<Value> {
    for &item in items {
        match collection {
            Value::Set(_) => drop(keyed(vm, &[collection, item], tables::add)?),
            _ => vm.add_item(collection, item)?,
        }
    }
    Ok(Value::Nil)
}

/// Where Java's code is not fixed, equal values still have equal codes.
fn hash_code(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let code = match vm.hash_code(arguments[0])? {
        Some(code) => code,
        None => crate::lang::runtime::hash_text(&vm.text(arguments[0])?) as i32,
    };
    Ok(i64::from(code).into())
}

fn hash_of_all(vm: &mut Vm, values: &[Value]) -> Result<Value> {
    let next = |code: i32, value: &Value| {
        Ok(code.wrapping_mul(31).wrapping_add(hash_code(vm, &[*value])?.as_int().unwrap_or(0) as i32))
    };
    values.iter().try_fold(1, next).map(|code| i64::from(code).into())
}

/// `(set or map, capacity)`: makes it a `HashSet` or a `HashMap`.
fn hashed(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let capacity = arguments.get(1).and_then(|given| given.as_int()).unwrap_or(16).clamp(2, 1 << 30) as u32;
    let table = vm.table(arguments[0])?;
    (vm.heap[table].form.bucket_bits, vm.heap[table].ordered) = (capacity.next_power_of_two().ilog2() as u8, 0);
    Ok(arguments[0])
}

/// A `Stack` grows at its end, and a `Deque` at its front.
fn at_top(
    vm: &mut Vm,
    arguments: &[Value],
    stack: crate::lang::vm::Native,
    deque: crate::lang::vm::Native,
) -> Result<Value> {
    if vm.heap[vm.seq(arguments[0])?].kind == ListKind::Stack {
        stack(vm, arguments).map_err(|error| error.narrowed(Raised::NoItems, Raised::EmptyStack))
    } else {
        deque(vm, arguments)
    }
}

fn item(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    vm.index(arguments[0], arguments[1]).map_err(|error| error.narrowed(Raised::OutsideArray, Raised::OutsideList))
}

fn or_null(vm: &mut Vm, arguments: &[Value], take: crate::lang::vm::Native) -> Result<Value> {
    if vm.length(arguments[0])? == 0 { Ok(Value::Nil) } else { take(vm, arguments) }
}

/// Pairs that write through to their map.
fn entries(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    // Asking for the keys puts them in their order.
    let count = vm.map_entries(vm.table(arguments[0])?, |_| ())?.len();
    vm.reserve(4 * count)?;
    let entry = |at: i64| {
        let pointer = vm.new_pointer(arguments[0], at);
        vm.load(pointer)
    };
    let entries = (0..count as i64).map(entry).collect::<Result<_>>()?;
    vm.new_list(entries)
}

fn holds_objects(vm: &Vm, value: Value) -> bool {
    matches!(value, Value::List(list) if !(ShapeId::INT.0..=ShapeId::SINGLE.0).contains(&vm.heap[list].element.0))
}

/// A lone array of objects gives its items, as it does for any method with `...`.
fn list_of(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match *arguments {
        [array] if holds_objects(vm, array) => lists::to_list(vm, arguments),
        _ => vm.new_list(arguments.to_vec()),
    }
}

fn part(vm: &mut Vm, list: Value, start: Value, end: Value) -> Result<Range<usize>> {
    let (start, end, length) = (vm.int(start)?, vm.int(end)?, vm.heap[vm.seq(list)?].items.len());
    if start < 0 || start > end || end > length as i64 {
        return Err(Interrupt::error(ErrorKind::Index, bad_part(start, end, length)));
    }
    vm.charge((end - start) as usize / 4)?;
    Ok(start as usize..end as usize)
}

fn fill(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let list = vm.seq(arguments[0])?;
    let value = vm.conform(arguments[arguments.len() - 1], vm.heap[list].element)?;
    let range = match *arguments {
        [_, start, end, _] => part(vm, arguments[0], start, end)?,
        _ => part(vm, arguments[0], Value::Int(0), vm.heap[list].items.len().into())?,
    };
    vm.heap[list].items.fill_part(range, value);
    Ok(Value::Nil)
}

/// `(array, start, end)`, padded where the end lies beyond the array's.
fn copy_of(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (list, end) = (vm.seq(arguments[0])?, vm.int(arguments[2])?);
    let range = part(vm, arguments[0], arguments[1], end.min(vm.heap[list].items.len() as i64).into())?;
    let copy = vm.new_seq(Seq { items: vm.heap[list].items.part(range.clone()).into(), ..vm.heap[list] })?;
    // An array that a stream made has no declared type, and its numbers pad with zeros.
    let is_numeric = vm.heap[list].element == ShapeId::UNTYPED
        && vm.heap[copy].items.iter().chain(vm.heap[list].items.first()).all(|item| matches!(item, Value::Int(_)));
    let filler = if is_numeric { Value::Int(0) } else { vm.default_of(vm.heap[list].element)? };
    vm.resize(copy, size_from(end) - range.start, filler).map(|()| Value::List(copy))
}

/// `(source, from, target, to, count)`.
fn array_copy(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let count = vm.int(arguments[4])?;
    let mut side = |at: usize| {
        let end = vm.int(arguments[at + 1])?.saturating_add(count);
        Ok((vm.seq(arguments[at])?, part(vm, arguments[at], arguments[at + 1], end.into())?))
    };
    let ((source, from), (target, to)) = (side(0)?, side(2)?);
    let items = vm.heap[source].items.part(from);
    vm.heap[target].items.set_part(to.start, &items);
    Ok(Value::Nil)
}
