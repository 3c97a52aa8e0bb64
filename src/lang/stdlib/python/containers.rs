//! The methods of lists, tuples, dictionaries and sets, and the containers of `collections`.

use crate::lang::bytecode::{ErrorKind, Intrinsic, Kinds, Method};
use crate::lang::runtime::{Entry, Handle, Interrupt, Label, Missing, Result, Seq, Slice, Table, Value};
use crate::lang::stdlib::common::{self, bad_value, lists, optional, optional_int, tables};
use crate::lang::stdlib::{Builtin, MANY, function, method};
use crate::lang::syntax::ast::{BinaryOp, CompareOp, ListKind};
use crate::lang::vm::{Mishap, Native, Vm};

messages! {
    not_in_list(item) => "{item} is not in the list", "значения {item} нет в списке";
    nothing_to_pop(kind) => "there is nothing to take: the {kind} is empty", "нечего взять: {kind} не содержит элементов";
    a_function() => "a function", "функция";
}

const SMALL_SET: usize = 128;

const LIST: Kinds = Kinds::LIST;
const DICT: Kinds = Kinds::DICT;
const SET: Kinds = Kinds::SET;

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    method(LIST, &["append"], 2..=2, lists::append).inlined(Intrinsic::Append)
        .help("list.append(item)", "Adds an item at the end.", "Добавляет элемент в конец."),
    method(LIST, &["pop"], 1..=1, lists::pop_last).inlined(Intrinsic::PopLast)
        .help("list.pop(index)", "Removes and gives the last item, or the one at the index.", "Удаляет и возвращает последний элемент или элемент с этим индексом."),
    method(LIST, &["pop"], 2..=2, pop_at),
    method(LIST, &["extend"], 2..=2, lists::extend)
        .help("list.extend(items)", "Adds all the items at the end.", "Добавляет в конец все элементы."),
    method(LIST, &["insert"], 3..=3, insert)
        .help("list.insert(index, item)", "Puts an item before the index.", "Вставляет элемент перед этим индексом."),
    method(LIST, &["remove"], 2..=2, remove)
        .help("list.remove(item)", "Removes the first equal item.", "Удаляет первый такой элемент."),
    method(Kinds::SEQUENCE, &["index"], 2..=4, index)
        .help("list.index(item)", "The index of the first equal item.", "Индекс первого такого элемента."),
    method(Kinds::SEQUENCE, &["count"], 2..=2, lists::count)
        .help("list.count(item)", "How many items are equal to this one.", "Сколько раз встречается элемент."),
    method(LIST, &["reverse"], 1..=1, lists::reverse)
        .help("list.reverse()", "Turns the list round.", "Переворачивает список."),
    method(LIST, &["sort"], 1..=1, lists::sort)
        .help("list.sort(key=f, reverse=False)", "Puts the list in rising order.", "Сортирует список по возрастанию."),
    method(LIST.or(DICT).or(SET), &["copy"], 1..=1, common::copy)
        .help("list.copy()", "A new list with the same items; rows stay shared.", "Новый список с теми же элементами; строки таблицы остаются общими."),
    method(LIST.or(DICT).or(SET), &["clear"], 1..=1, common::clear)
        .help("list.clear()", "Removes everything.", "Удаляет все элементы."),
    function(&["list.copy", "dict.copy", "set.copy"], 1..=1, common::copy),
    function(&["list.count", "tuple.count"], 2..=2, lists::count),

    function(&["collections.deque"], 0..=1, deque)
        .help("collections.deque(items)", "A queue with append, appendleft, pop and popleft.", "Очередь с методами append, appendleft, pop и popleft."),
    method(LIST, &["appendleft"], 2..=2, lists::prepend),
    method(LIST, &["popleft"], 1..=1, lists::pop_first).known_as(Method::TakeFirst),
    method(LIST, &["rotate"], 1..=2, rotate),

    method(DICT, &["get"], 2..=3, tables::get).known_as(Method::Get)
        .help("dict.get(key, default)", "The key's value, or the default if there is no such key.", "Значение по ключу или default, если ключа нет."),
    method(DICT, &["keys"], 1..=1, |vm, arguments| view(vm, arguments, tables::keys, Label::DictKeys)).help("dict.keys()", "The keys.", "Ключи словаря."),
    method(DICT, &["values"], 1..=1, |vm, arguments| view(vm, arguments, tables::values, Label::DictValues)).help("dict.values()", "The values.", "Значения словаря."),
    method(DICT, &["items"], 1..=1, |vm, arguments| view(vm, arguments, tables::items, Label::DictItems)).help("dict.items()", "The pairs (key, value).", "Пары (ключ, значение)."),
    method(DICT, &["setdefault"], 2..=3, set_default),
    method(DICT, &["pop"], 2..=3, pop_key),
    method(DICT, &["popitem"], 1..=2, pop_entry),
    function(&["__move_to_front"], 2..=2, move_to_front),
    method(DICT, &["update"], 1..=2, update),
    function(&["collections.defaultdict"], 0..=2, default_dict)
        .help("collections.defaultdict(list)", "A dictionary that makes a value for each new key.", "Словарь, который сам создаёт значение для нового ключа."),
    function(&["collections.Counter"], 0..=1, counter)
        .help("collections.Counter(items)", "A dictionary of how often each item occurs.", "Словарь: сколько раз встречается каждый элемент."),

    method(SET, &["add"], 2..=2, |vm, arguments| tables::add(vm, arguments).map(|_| Value::Nil)).known_as(Method::Add)
        .help("set.add(item)", "Adds an item, unless it is there.", "Добавляет элемент, если его ещё нет."),
    method(SET, &["discard"], 2..=2, |vm, arguments| tables::remove(vm, arguments).map(|_| Value::Nil)).known_as(Method::Remove)
        .help("set.discard(item)", "Removes an item, if it is there.", "Удаляет элемент, если он есть."),
    method(SET, &["remove"], 2..=2, pop_key).known_as(Method::Remove),
    method(SET, &["pop"], 1..=1, pop_item),
    method(SET, &["update"], 1..=MANY, lists::extend),
    method(SET, &["union"], 1..=MANY, union),
    method(SET, &["intersection"], 1..=MANY, intersection),
    method(SET, &["difference"], 1..=MANY, |vm, arguments| combine(vm, arguments, BinaryOp::Subtract)),
    method(SET, &["symmetric_difference"], 2..=2, |vm, arguments| combine(vm, arguments, BinaryOp::BitXor)),
    function(&["set.union", "frozenset.union"], 1..=MANY, union),
    function(&["set.intersection", "frozenset.intersection"], 1..=MANY, intersection),
    method(SET, &["issubset"], 2..=2, |vm, arguments| compare_sets(vm, arguments, CompareOp::LessEqual)),
    method(SET, &["issuperset"], 2..=2, |vm, arguments| compare_sets(vm, arguments, CompareOp::GreaterEqual)),
];

fn view(vm: &mut Vm, arguments: &[Value], list: Native, label: Label) -> Result<Value> {
    let list = list(vm, arguments).and_then(|list| vm.seq(list))?;
    vm.heap[list].label = Some(label);
    Ok(Value::List(list))
}

fn pop_at(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let position = vm.position(arguments[0], arguments[1])?;
    lists::take_at(vm, vm.seq(arguments[0])?, position as i64)
}

/// The start and end that optional arguments pick out of `length` items, as a slice would.
pub fn window(vm: &Vm, arguments: &[Value], first: usize, length: usize) -> Result<(usize, usize)> {
    let (from, to) = (optional_int(vm, arguments, first)?, optional_int(vm, arguments, first + 1)?);
    let positions = Slice { from, to, step: None }.positions(length);
    Ok((positions.start as usize, positions.end as usize))
}

fn insert(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let list = vm.seq(arguments[0])?;
    let (position, _) = window(vm, &arguments[..2], 1, vm.heap[list].items.len())?;
    lists::put_at(vm, list, position as i64, arguments[2]).map(|()| Value::Nil)
}

fn remove(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match lists::remove_item(vm, arguments)? {
        Value::True => Ok(Value::Nil),
        _ => Err(bad_value(not_in_list(vm.brief(arguments[1]))).known_as("list.remove(x): x not in list".to_owned())),
    }
}

fn index(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let length = vm.length(arguments[0])?;
    let (start, end) = window(vm, arguments, 2, length)?;
    if let (Value::Range(range), Value::Int(item), 2) = (arguments[0], arguments[1], arguments.len())
        && let range = vm.heap[range]
        && range.contains(item)
    {
        return Ok(Value::Int((item.abs_diff(range.start) / range.step.unsigned_abs()) as i64));
    }
    let found = lists::position_of(vm, arguments[0], arguments[1], start)?.filter(|&position| position < end);
    found
        .map(Value::from)
        .ok_or_else(|| vm.worded(bad_value(not_in_list(vm.brief(arguments[1]))), Mishap::NotInList(arguments[1])))
}

fn deque(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let items = arguments.first().map_or(Ok(Vec::new()), |&items| vm.items(items))?;
    vm.new_seq(Seq { items: items.into(), kind: ListKind::Deque, ..Seq::default() }).map(Value::List)
}

fn rotate(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (list, by) = (vm.seq(arguments[0])?, optional_int(vm, arguments, 1)?.unwrap_or(1));
    let length = vm.heap[list].items.len();
    let right = by.rem_euclid(length.max(1) as i64) as usize;
    vm.charge(right.min(length - right))?;
    let items = &mut vm.heap[list].items;
    for _ in 0..right.min(length - right) {
        if 2 * right > length {
            let first = items.remove(0);
            items.push(first);
        } else if let Some(last) = items.pop() {
            items.insert(0, last);
        }
    }
    Ok(Value::Nil)
}

fn set_default(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let dictionary = vm.table(arguments[0])?;
    if let Some(value) = vm.lookup(dictionary, arguments[1])? {
        return Ok(value);
    }
    let default = arguments.get(2).copied().unwrap_or(Value::Nil);
    vm.insert(dictionary, arguments[1], default).map(|_| default)
}

fn pop_key(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let removed = vm.remove(vm.table(arguments[0])?, arguments[1])?;
    removed.or(arguments.get(2).copied()).ok_or_else(|| vm.no_key(arguments[1]))
}

fn move_to_front(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let table = vm.table(arguments[0])?;
    let slot = vm.find(table, arguments[1])?.ok_or_else(|| vm.no_key(arguments[1]))?;
    let before = vm.heap[table].slots().len();
    let work = vm.heap[table].move_to_front(slot);
    vm.grow(vm.heap[table].slots().len().saturating_sub(before) * Table::ENTRY_BYTES)?;
    vm.charge(work).map(|()| Value::Nil)
}

/// Removes the first or the last entry.
fn take_end(vm: &mut Vm, container: Value, last: bool) -> Result<(Value, Value)> {
    let table = vm.table(container)?;
    let length = vm.heap[table].len();
    if length > lists::SCANNED_ENTRIES
        && let Some(entry) = vm.remove_at(table, if last { length - 1 } else { 0 })?
    {
        return Ok((entry.key, entry.value));
    }
    let slots = vm.heap[table].slots();
    let is_live = |entry: &Entry| entry.key != Value::Unset;
    let slot = if last { slots.iter().rposition(is_live) } else { slots.iter().position(is_live) };
    let slot = slot.ok_or_else(|| Interrupt::error(ErrorKind::Key, nothing_to_pop(vm.kind_name(container))))?;
    let skipped = if last { slots.len() - slot } else { slot };
    let entry = vm.heap[table].remove(slot);
    vm.charge(skipped / 4)?;
    // Closing the gaps costs as much as the table is long, so it waits until skipping them has cost that much.
    if skipped * skipped > 16 * vm.heap[table].len() + 64 {
        vm.arrange(table)?;
    }
    Ok((entry.key, entry.value))
}

/// A small set gives what a loop over it would give first, as in Python. In a large one that would be slow.
fn pop_item(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if vm.length(arguments[0])? <= SMALL_SET {
        vm.walkable(arguments[0])?;
    }
    Ok(take_end(vm, arguments[0], false)?.0)
}

fn pop_entry(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let last = arguments.get(1).map_or(Ok(true), |&last| vm.truth(last))?;
    let (key, value) = take_end(vm, arguments[0], last)?;
    Ok(vm.new_pair(key, value))
}

fn update(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let dictionary = vm.table(arguments[0])?;
    match (optional(arguments, 1), vm.heap[dictionary].form.missing) {
        (Some(items), Missing::Gives(_)) => tally(vm, dictionary, items)?,
        (Some(entries), _) => tables::add_entries(vm, arguments[0], entries)?,
        (None, _) => {}
    }
    Ok(Value::Nil)
}

fn tally(vm: &mut Vm, counter: Handle<Table>, items: Value) -> Result<()> {
    let counts = match items {
        Value::Dict(counts) => vm.pairs(counts)?,
        _ => vm.items(items)?.into_iter().map(|item| (item, Value::Int(1))).collect(),
    };
    counts.into_iter().try_for_each(|(item, count)| {
        let before = vm.lookup(counter, item)?.unwrap_or(Value::Int(0));
        let after = vm.binary(BinaryOp::Add, before, count)?;
        vm.insert(counter, item, after).map(drop)
    })
}

fn counter(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let counter = vm.heap.make(|new: &mut Table| new.form.missing = Missing::Gives(Value::Int(0)));
    optional(arguments, 0).map_or(Ok(()), |items| tally(vm, counter, items))?;
    Ok(Value::Dict(counter))
}

fn default_dict(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let dictionary = tables::to_dict(vm, arguments.get(1..).unwrap_or_default())?;
    if let Some(factory) = optional(arguments, 0) {
        if !factory.is(Kinds::FUNCTION | Kinds::OBJECT) {
            return Err(vm.mismatch(a_function(), factory));
        }
        let table = vm.table(dictionary)?;
        vm.heap[table].form.missing = Missing::Calls(factory);
    }
    Ok(dictionary)
}

fn as_set(vm: &mut Vm, items: Value) -> Result<Value> {
    if items.is(SET) { Ok(items) } else { tables::to_set(vm, &[items]) }
}

fn union(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let all = vm.shallow_copy(arguments[0])?;
    arguments[1..].iter().try_for_each(|&items| vm.add_all(all, items)).map(|()| all)
}

fn intersection(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    combine(vm, arguments, BinaryOp::BitAnd)
}

fn combine(vm: &mut Vm, arguments: &[Value], op: BinaryOp) -> Result<Value> {
    if let &[only] = arguments {
        return vm.shallow_copy(only);
    }
    arguments[1..].iter().try_fold(arguments[0], |so_far, &items| {
        let other = as_set(vm, items)?;
        vm.binary(op, so_far, other)
    })
}

fn compare_sets(vm: &mut Vm, arguments: &[Value], op: CompareOp) -> Result<Value> {
    let other = as_set(vm, arguments[1])?;
    vm.compare(op, arguments[0], other).map(Value::from)
}
