//! What means the same in every dialect, and the pieces that the other libraries are built from.
//!
//! A method's receiver is its first argument. Positions count from 0 unless a function says otherwise.

pub mod big;
pub mod format;
pub mod io;
pub mod lists;
pub mod maths;
pub mod numbers;
pub mod random;
pub mod regex;
pub mod tables;
pub mod text;

use super::{Builtin, MANY, Shelf, function};
use crate::base::diagnostic::Text;
use crate::lang::bytecode::{ErrorKind, Formula, Intrinsic};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::Vm;

pub const SHELF: Shelf = Shelf { tables: &[ROWS], preludes: &[include_str!("views.prelude")] };

#[rustfmt::skip]
const ROWS: &[Builtin] = &[
    function(&["print"], 0..=MANY, io::print)
        .help("print(a, b, …)", "Shows the values on one line.", "Выводит значения в одну строку."),
    function(&["input"], 0..=1, io::input)
        .help("input(prompt)", "Reads a line of input.", "Читает строку ввода."),
    function(&["len"], 1..=1, length).inlined(Intrinsic::Length)
        .help("len(items)", "The number of items or letters.", "Количество элементов или букв."),
    function(&["abs"], 1..=1, numbers::abs).inlined(Intrinsic::Abs)
        .help("abs(x)", "The number without its sign.", "Модуль числа."),
    function(&["min"], 1..=MANY, numbers::min).inlined(Intrinsic::Min)
        .help("min(a, b, …)", "The least of the values, or of a list.", "Наименьшее из значений или из списка."),
    function(&["max"], 1..=MANY, numbers::max).inlined(Intrinsic::Max)
        .help("max(a, b, …)", "The greatest of the values, or of a list.", "Наибольшее из значений или из списка."),
    function(&["sum"], 1..=2, numbers::sum)
        .help("sum(items)", "The sum of the items.", "Сумма элементов."),
    function(&["sqrt"], 1..=1, maths::sqrt).by_formula(Formula::Root).help("sqrt(x)", "The square root.", "Квадратный корень."),
    function(&["sin"], 1..=1, maths::sin).help("sin(x)", "The sine of an angle in radians.", "Синус угла в радианах."),
    function(&["cos"], 1..=1, maths::cos).help("cos(x)", "The cosine of an angle in radians.", "Косинус угла в радианах."),
    function(&["tan"], 1..=1, maths::tan),
    function(&["exp"], 1..=1, maths::exp),
    function(&[Helper::LiveView.name()], 2..=2, tables::live_view),
    function(&[Helper::ViewedTable.name()], 1..=1, tables::viewed),
    function(&[Helper::StartOfView.name()], 2..=2, tables::start_of_view),
    function(&[Helper::Long.name()], 2..=2, big::literal),
    function(&[Helper::InCodeUnits.name()], 1..=1, text::in_code_units),
    function(&[Helper::WithoutEmoji.name()], 1..=1, text::without_emoji),
    function(&[Helper::FilledFrom.name()], 2..=2, |vm, arguments| {
        let object = vm.table(arguments[0])?;
        vm.pairs(vm.table(arguments[1])?)?.into_iter().try_for_each(|(key, value)| vm.set_field(object, key, value))?;
        Ok(arguments[0])
    }),
    function(&[Helper::Unequal.name()], 1..=1, |vm, _| vm.new_text("\0")),
    function(&[Helper::FirstTime.name()], 3..=3, |vm, arguments| match vm.contains(arguments[0], arguments[1])? {
        true => Err(Interrupt::unsupported(class_made_again(vm.string(arguments[2])?))),
        false => lists::append(vm, arguments),
    }),
    function(&["__class_name"], 1..=1, |vm, arguments| match arguments[0] {
        Value::Class(class) => vm.real_class_name(class as _).and_then(|name| vm.new_text(&name)),
        other => Err(unsupported_here(&vm.brief(other))),
    }),
    function(&["__give_way"], 2..=2, |vm, arguments| {
        vm.give_way(arguments[0], vm.int(arguments[1])? as usize).map(|()| Value::Nil)
    }),
    function(&["__has_value"], 2..=2, tables::has_value),
    function(&["__key_at"], 2..=2, tables::key_at),
    function(&["__entry_at"], 2..=2, |vm, arguments| {
        let pointer = vm.new_pointer(arguments[0], vm.int(arguments[1])?);
        vm.load(pointer)
    }),
    function(&["__ranked_set"], 0..=0, |vm, _| {
        let set = vm.new_table();
        vm.heap[set].form.sorted = true;
        Ok(Value::Set(set))
    }),
    function(&["__insert_at"], 3..=3, tables::insert_at),
    function(&["__remove_at"], 2..=2, tables::remove_at),
    function(&["__keys_below"], 3..=4, tables::keys_below),
    function(&["__swap_items"], 3..=3, lists::swap_items),
    function(&["__sorted_by_reading"], 3..=3, lists::sorted_by_reading),
    function(&["__unsupported"], 1..=1, |vm, arguments| Err(unsupported_here(&vm.text(arguments[0])?))),
];

messages! {
    emoji_positions() =>
        "positions in a string with an emoji are not supported: in this language an emoji takes two",
        "позиции в строке с эмодзи не поддерживаются: в этом языке эмодзи занимает две позиции";
    class_made_again(name) =>
        "making the class `{name}` a second time is not supported: define it outside functions and loops",
        "повторное создание класса `{name}` не поддерживается: определите его вне функций и циклов";
    not_supported(what) => "`{what}` is not supported", "`{what}` не поддерживается";
}

/// The error for a real use of the library that we do not run.
#[cold]
pub fn unsupported_here(what: &str) -> Interrupt {
    Interrupt::unsupported(not_supported(what))
}

/// For a real function that has no effect here.
pub fn nothing(_: &mut Vm, _: &[Value]) -> Result<Value> {
    Ok(Value::Nil)
}

pub fn itself(_: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok(arguments[0])
}

pub fn length(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if let Value::Range(range) = arguments[0] {
        return Ok(vm.heap[range].count().into());
    }
    vm.length(arguments[0]).map(Value::from)
}

pub fn is_empty(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok((vm.length(arguments[0])? == 0).into())
}

/// Whether a container has an item, a dictionary a key, or a string a part.
pub fn contains(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    vm.contains(arguments[0], arguments[1]).map(Value::from)
}

pub fn equal(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    vm.equal(arguments[0], arguments[1]).map(Value::from)
}

/// A new container with the same items.
pub fn copy(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    vm.shallow_copy(arguments[0])
}

/// Empties a list, a dictionary, a set or a mutable string.
pub fn clear(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match arguments[0] {
        Value::List(list) => vm.heap[list].items.clear(),
        Value::Dict(table) | Value::Set(table) => vm.heap[table].clear(),
        other => vm.edit_text(other, 0, String::clear)?,
    }
    Ok(Value::Nil)
}

/// An optional argument; null counts as absent.
pub fn optional(arguments: &[Value], position: usize) -> Option<Value> {
    arguments.get(position).copied().filter(|argument| !argument.is_nil())
}

pub fn optional_int(vm: &Vm, arguments: &[Value], position: usize) -> Result<Option<i64>> {
    optional(arguments, position).map(|argument| vm.int(argument)).transpose()
}

/// A position, or -1 for none.
pub fn position_or_minus_one(position: Option<usize>) -> Value {
    position.map_or(Value::Int(-1), Value::from)
}

#[cold]
pub fn bad_value(message: Text) -> Interrupt {
    Interrupt::error(ErrorKind::Value, message)
}
