//! The methods of strings.

use std::ops::Range;

use super::containers::window;
use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Result, Value, size_from};
use crate::lang::stdlib::common::format::{Align, Field};
use crate::lang::stdlib::common::{bad_value, optional, position_or_minus_one, text};
use crate::lang::stdlib::{Builtin, function, method, unsupported_methods};
use crate::lang::vm::Vm;

messages! {
    not_in_string(part) => "{part} is not in the string", "в строке нет {part}";
}

const TEXT: Kinds = Kinds::STRING;

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    method(TEXT, &["split"], 1..=3, text::split)
        .help("text.split(separator)", "A list of the words, or of the parts between separators.", "Список слов или частей между разделителями."),
    method(TEXT, &["join"], 2..=2, join)
        .help("separator.join(items)", "One string of the items, with the separator between.", "Строка из элементов с разделителем между ними."),
    method(TEXT, &["strip"], 1..=2, text::trim)
        .help("text.strip()", "Without the spaces at its ends.", "Строка без пробелов по краям."),
    method(TEXT, &["lstrip"], 1..=2, text::trim_start),
    method(TEXT, &["rstrip"], 1..=2, text::trim_end),
    method(TEXT, &["lower", "casefold"], 1..=1, text::lower).help("text.lower()", "In small letters.", "Строчными буквами."),
    method(TEXT, &["upper"], 1..=1, text::upper).help("text.upper()", "In capitals.", "Заглавными буквами."),
    method(TEXT, &["replace"], 3..=4, text::replace)
        .help("text.replace(old, new)", "With every old part changed to the new one.", "Строка, в которой old везде заменено на new."),
    method(TEXT, &["find"], 2..=4, |vm, arguments| find(vm, arguments, false).map(position_or_minus_one))
        .help("text.find(part)", "The index of the part, or -1.", "Индекс подстроки или -1."),
    method(TEXT, &["rfind"], 2..=4, |vm, arguments| find(vm, arguments, true).map(position_or_minus_one)),
    method(TEXT, &["index"], 2..=4, |vm, arguments| index(vm, arguments, false)),
    method(TEXT, &["rindex"], 2..=4, |vm, arguments| index(vm, arguments, true)),
    method(TEXT, &["count"], 2..=4, count),
    method(TEXT, &["startswith"], 2..=4, |vm, arguments| has_end(vm, arguments, false)),
    method(TEXT, &["endswith"], 2..=4, |vm, arguments| has_end(vm, arguments, true)),
    method(TEXT, &["splitlines"], 1..=1, split_lines),
    method(TEXT, &["capitalize"], 1..=1, |vm, arguments| recase(vm, arguments, |before, _| before.is_none())),
    method(TEXT, &["title"], 1..=1, |vm, arguments| recase(vm, arguments, |before, _| !before.is_some_and(char::is_alphabetic))),
    method(TEXT, &["swapcase"], 1..=1, |vm, arguments| recase(vm, arguments, |_, letter| letter.is_lowercase())),
    method(TEXT, &["ljust"], 2..=3, |vm, arguments| justify(vm, arguments, Align::Left)),
    method(TEXT, &["rjust"], 2..=3, |vm, arguments| justify(vm, arguments, Align::Right)),
    method(TEXT, &["isdigit", "isdecimal", "isnumeric"], 1..=1, text::is_digit)
        .help("text.isdigit()", "Whether it holds digits and nothing else.", "Проверяет, что в строке только цифры."),
    method(TEXT, &["isascii"], 1..=1, |vm, arguments| Ok(text::owned(vm, arguments[0])?.is_ascii().into())),
    method(TEXT, &["isalpha"], 1..=1, text::is_letter),
    method(TEXT, &["isalnum"], 1..=1, text::is_letter_or_digit),
    method(TEXT, &["isspace"], 1..=1, text::is_space),
    method(TEXT, &["isupper"], 1..=1, text::is_upper),
    method(TEXT, &["islower"], 1..=1, text::is_lower),
    function(&["str.lower", "str.casefold"], 1..=1, text::lower),
    function(&["str.upper"], 1..=1, text::upper),
    function(&["str.strip"], 1..=2, text::trim),
    function(&["str.lstrip"], 1..=2, text::trim_start),
    function(&["str.isalnum"], 1..=1, text::is_letter_or_digit),
    function(&["str.isspace"], 1..=1, text::is_space),
    function(&["str.rstrip"], 1..=2, text::trim_end),
    function(&["str.split"], 1..=3, text::split),
    function(&["str.join"], 2..=2, text::join),
    function(&["str.isdigit"], 1..=1, text::is_digit),
    function(&["str.isalpha"], 1..=1, text::is_letter),
    function(&["str.isupper"], 1..=1, text::is_upper),
    function(&["str.islower"], 1..=1, text::is_lower),
    unsupported_methods(&["encode", "decode", "expandtabs", "isprintable", "format_map"]),
];

/// The positions between the optional third and fourth arguments. `None` if they pick out no place at all.
fn searched(vm: &mut Vm, arguments: &[Value]) -> Result<Option<Range<usize>>> {
    let length = vm.length(arguments[0])?;
    let (start, end) = window(vm, arguments, 2, length)?;
    let starts_past_end = arguments.get(2).and_then(|start| start.as_int()).is_some_and(|start| start > length as i64);
    Ok((start <= end && !starts_past_end).then_some(start..end))
}

fn find(vm: &mut Vm, arguments: &[Value], last: bool) -> Result<Option<usize>> {
    let part = text::owned(vm, arguments[1])?;
    searched(vm, arguments)?.map_or(Ok(None), |within| vm.find_in_text(arguments[0], &part, within, last))
}

fn index(vm: &mut Vm, arguments: &[Value], last: bool) -> Result<Value> {
    find(vm, arguments, last)?
        .map(Value::from)
        .ok_or_else(|| vm.worded(bad_value(not_in_string(vm.brief(arguments[1]))), crate::lang::vm::Mishap::NotInText))
}

fn count(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let part = text::owned(vm, arguments[1])?;
    let Some(within) = searched(vm, arguments)? else { return Ok(Value::Int(0)) };
    let text = vm.part_of_text(arguments[0], within)?;
    vm.charge(text.len() / 3)?;
    Ok(text.matches(&part).count().into())
}

fn has_end(vm: &mut Vm, arguments: &[Value], last: bool) -> Result<Value> {
    let parts = if arguments[1].is(Kinds::TUPLE) { vm.items(arguments[1])? } else { vec![arguments[1]] };
    let Some(within) = searched(vm, arguments)? else { return Ok(Value::False) };
    for part in parts {
        let (wanted, length) = (text::owned(vm, part)?, vm.length(part)?.min(within.len()));
        let start = if last { within.end - length } else { within.start };
        if vm.part_of_text(arguments[0], start..start + length)? == wanted {
            return Ok(Value::True);
        }
    }
    Ok(Value::False)
}

fn split_lines(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let whole = text::owned(vm, arguments[0])?;
    text::list_of(vm, whole.lines())
}

/// `is_capital` gets the letter before, and the letter itself.
fn recase(vm: &mut Vm, arguments: &[Value], is_capital: fn(Option<char>, char) -> bool) -> Result<Value> {
    vm.charge(2 * vm.string(arguments[0])?.len())?;
    text::changed(vm, arguments[0], |text| {
        let (mut changed, mut before) = (String::with_capacity(text.len()), None);
        for letter in text.chars() {
            if is_capital(before.replace(letter), letter) {
                changed.extend(letter.to_uppercase());
            } else {
                changed.extend(letter.to_lowercase());
            }
        }
        changed
    })
}

fn justify(vm: &mut Vm, arguments: &[Value], align: Align) -> Result<Value> {
    let fill = optional(arguments, 2).map(|fill| text::letter(vm, fill)).transpose()?;
    let field = Field { width: size_from(vm.int(arguments[1])?), align, fill, ..Field::default() };
    let padded = field.show(vm, arguments[0])?;
    vm.new_text(&padded)
}

fn join(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let number = match arguments[1] {
        Value::List(list) | Value::Tuple(list) => {
            vm.heap[list].items.values().enumerate().find(|(_, item)| item.is(Kinds::INT | Kinds::REAL))
        }
        _ => None,
    };
    if let Some((at, number)) = number {
        let kind = if number.is(Kinds::INT) { "int" } else { "float" };
        vm.unless_forgiven(|| format!("sequence item {at}: expected str instance, {kind} found"))?;
    }
    text::join(vm, arguments)
}
