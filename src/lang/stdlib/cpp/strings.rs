//! `std::string` and `<cctype>`.

use std::ops::Range;

use super::containers::{erased, offset_in, size};
use super::cstring::{c_string, reading, reading_number};
use super::iterators::between;
use super::streams::{take_real, take_whole};
use crate::lang::bytecode::{ErrorKind, Formula, Kinds};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::{self, bad_value, format, text};
use crate::lang::stdlib::dotnet::parse::{out_of_range, range};
use crate::lang::stdlib::{Builtin, function, method};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::Vm;

messages! {
    past_the_end(position, length) =>
        "position {position} is outside a string of length {length}",
        "позиция {position} выходит за пределы строки длины {length}";
    not_a_number(text) => "{text} does not start with a number", "{text} не начинается с числа";
}

const TEXT: Kinds = Kinds::TEXT;

macro_rules! class {
    ($name:literal, $test:expr) => {
        function(&[$name], 1..=1, |vm, arguments| Ok(i64::from($test(&letter(vm, arguments[0])?)).into()))
    };
}

pub const ROWS: &[Builtin] = &[
    function(&[Helper::CString.name()], 1..=3, |vm, arguments| {
        spelled(vm, arguments).and_then(|text| vm.new_text(&text))
    }),
    function(&["to_string"], 1..=1, to_string),
    function(&["stoi"], 1..=3, |vm, arguments| leading_whole(vm, arguments, 32, true)),
    function(&["stol", "stoll"], 1..=3, |vm, arguments| leading_whole(vm, arguments, 64, true)),
    function(&["stoul", "stoull"], 1..=3, |vm, arguments| leading_whole(vm, arguments, 64, false)),
    function(&["atoi"], 1..=1, |vm, arguments| whole_or_zero(vm, arguments[0], 10, 32)),
    function(&["atol", "atoll"], 1..=1, |vm, arguments| whole_or_zero(vm, arguments[0], 10, 64)),
    function(&["strtol", "strtoll"], 3..=3, |vm, arguments| whole_or_zero(vm, arguments[0], base(vm, arguments)?, 64))
        .takes(&[Kinds::ANY, Kinds::NIL]),
    function(&["strtol", "strtoll"], 3..=3, |_, _| {
        Err(crate::lang::stdlib::common::unsupported_here("strtol(text, &end, base)"))
    }),
    function(&["stod", "stof", "stold"], 1..=1, |vm, arguments| {
        take_real(&mut reading(vm, arguments[0])?)
            .map(Value::from)
            .ok_or_else(|| bad_value(not_a_number(vm.brief(arguments[0]))))
    }),
    function(&["atof"], 1..=1, |vm, arguments| {
        Ok(take_real(&mut reading_number(vm, arguments[0])?).unwrap_or(0.0).into())
    }),
    function(&["tolower"], 1..=1, |vm, arguments| Ok((letter(vm, arguments[0])?.to_ascii_lowercase() as i64).into())),
    function(&["toupper"], 1..=1, |vm, arguments| Ok((letter(vm, arguments[0])?.to_ascii_uppercase() as i64).into())),
    class!("isdigit", char::is_ascii_digit).by_formula(Formula::CountDigit),
    class!("isalpha", char::is_ascii_alphabetic),
    class!("isalnum", char::is_ascii_alphanumeric),
    class!("isspace", char::is_ascii_whitespace),
    class!("isupper", char::is_ascii_uppercase),
    class!("islower", char::is_ascii_lowercase),
    class!("ispunct", char::is_ascii_punctuation),
    class!("isxdigit", char::is_ascii_hexdigit),
    class!("iscntrl", char::is_ascii_control),
    class!("isgraph", char::is_ascii_graphic),
    method(TEXT, &["c_str", "data"], 1..=1, common::itself),
    method(TEXT, &["front"], 1..=1, |vm, arguments| vm.index(arguments[0], Value::Int(0))),
    method(TEXT, &["back"], 1..=1, |vm, arguments| {
        let last = vm.length(arguments[0])? as i64 - 1;
        vm.index(arguments[0], last.into())
    }),
    method(TEXT, &["push_back", "append"], 2..=4, append),
    method(TEXT, &["pop_back"], 1..=1, |vm, arguments| {
        let length = vm.length(arguments[0])?;
        vm.splice_text(arguments[0], length.saturating_sub(1)..length, "").map(|()| Value::Nil)
    }),
    method(TEXT, &["assign"], 2..=4, |vm, arguments| replace(vm, arguments[0], 0..usize::MAX, &arguments[1..])),
    // Only a view or a literal cannot change.
    method(TEXT, &["substr"], 1..=3, |vm, arguments| match arguments[0] {
        Value::Text(text) if !vm.heap[text].mutable => view_of(vm, arguments),
        _ => part_of(vm, arguments).and_then(|text| vm.new_mutable_text(&text, true)),
    }),
    function(&[Helper::CViewedPart.name()], 1..=3, view_of),
    function(&[Helper::CView.name()], 2..=2, |vm, arguments| match (vm.pointee(arguments[0]), arguments[1]) {
        (Some((text @ Value::Text(_), start)), count @ Value::Int(_)) => view_of(vm, &[text, start.into(), count]),
        _ => spelled(vm, arguments).and_then(|text| vm.new_text(&text)),
    }),
    method(TEXT, &["remove_prefix"], 2..=2, |vm, arguments| narrow(vm, arguments, true)).by_reference(1),
    method(TEXT, &["remove_suffix"], 2..=2, |vm, arguments| narrow(vm, arguments, false)).by_reference(1),
    method(TEXT, &["insert"], 3..=4, insert),
    method(TEXT, &["erase"], 1..=3, erase),
    method(TEXT, &["replace"], 4..=5, |vm, arguments| {
        let range = positions(vm, &arguments[..3])?;
        replace(vm, arguments[0], range, &arguments[3..])
    })
    .takes(&[Kinds::INT]),
    method(TEXT, &["resize"], 2..=3, resize),
    method(TEXT, &["find"], 2..=3, text::index_of),
    method(TEXT, &["rfind"], 2..=3, find_backwards),
    method(TEXT, &["find_first_of"], 2..=3, |vm, arguments| find_letter(vm, arguments, true, false)),
    method(TEXT, &["find_first_not_of"], 2..=3, |vm, arguments| find_letter(vm, arguments, false, false)),
    method(TEXT, &["find_last_of"], 2..=2, |vm, arguments| find_letter(vm, arguments, true, true)),
    method(TEXT, &["find_last_not_of"], 2..=2, |vm, arguments| find_letter(vm, arguments, false, true)),
    method(TEXT, &["compare"], 2..=2, common::numbers::compare),
    method(TEXT, &["starts_with"], 2..=2, text::starts_with),
    method(TEXT, &["ends_with"], 2..=2, text::ends_with),
    method(TEXT, &["contains"], 2..=2, common::contains),
];

/// A character, or its code.
pub fn letter(vm: &Vm, value: Value) -> Result<char> {
    match value {
        Value::Int(code) => Ok(u32::try_from(code).ok().and_then(char::from_u32).unwrap_or('\0')),
        _ => text::letter(vm, value),
    }
}

pub fn repeated(vm: &mut Vm, letter: char, count: Value) -> Result<String> {
    let count = size(vm, count)?;
    vm.reserve_bytes(count.saturating_mul(letter.len_utf8()))?;
    Ok(std::iter::repeat_n(letter, count).collect())
}

/// The text that the arguments of a string's constructor stand for.
fn spelled(vm: &mut Vm, arguments: &[Value]) -> Result<String> {
    match *arguments {
        [count @ Value::Int(_), given] => repeated(vm, letter(vm, given)?, count),
        [code @ Value::Int(_)] => letter(vm, code).map(String::from),
        [first, last @ (Value::Pointer(_) | Value::Object(_))] => {
            between(vm, first, last)?.into_iter().map(|item| letter(vm, item)).collect()
        }
        [only] => c_string(vm, only),
        _ => part_of(vm, arguments),
    }
}

/// `(text, start, length)` as positions of characters.
fn positions(vm: &mut Vm, arguments: &[Value]) -> Result<Range<usize>> {
    let length = vm.length(arguments[0])?;
    let start = common::optional_int(vm, arguments, 1)?.unwrap_or(0);
    let count = common::optional_int(vm, arguments, 2)?.unwrap_or(-1) as usize;
    match usize::try_from(start) {
        Ok(start) if start <= length => Ok(start..start.saturating_add(count).min(length)),
        _ => Err(Interrupt::error(ErrorKind::Index, past_the_end(start, length))),
    }
}

fn part_of(vm: &mut Vm, arguments: &[Value]) -> Result<String> {
    let range = positions(vm, arguments)?;
    vm.part_of_text(arguments[0], range)
}

/// `part_of`, which shares a long string's letters.
fn view_of(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let range = positions(vm, arguments)?;
    match vm.shared_part(arguments[0], range.clone(), true)? {
        Some(view) => Ok(view),
        None => vm.part_of_text(arguments[0], range).and_then(|text| vm.new_mutable_text(&text, true)),
    }
}

/// `(reference to a view, count)`.
fn narrow(vm: &mut Vm, arguments: &[Value], at_start: bool) -> Result<Value> {
    let view = vm.load(arguments[0])?;
    let rest = positions(vm, &[view, arguments[1]])?;
    let narrower = view_of(vm, &[view, if at_start { rest.start } else { 0 }.into(), rest.len().into()])?;
    vm.store(arguments[0], narrower).map(|()| Value::Nil)
}

/// Puts `new` in the place of some characters of a mutable string.
pub fn splice(vm: &mut Vm, string: Value, range: Range<usize>, new: &str) -> Result<Value> {
    vm.splice_text(string, range, new).map(|()| string)
}

fn replace(vm: &mut Vm, string: Value, range: Range<usize>, with: &[Value]) -> Result<Value> {
    let new = spelled(vm, with)?;
    splice(vm, string, range, &new)
}

pub fn append(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let new = spelled(vm, &arguments[1..])?;
    vm.push_text(arguments[0], &new).map(|()| arguments[0])
}

fn insert(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let at = match arguments[1] {
        Value::Pointer(_) => offset_in(vm, arguments[0], arguments[1])?,
        _ => positions(vm, &arguments[..2])?.start,
    };
    replace(vm, arguments[0], at..at, &arguments[2..])
}

fn erase(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if !matches!(arguments.get(1), Some(Value::Pointer(_))) {
        return positions(vm, arguments).and_then(|range| splice(vm, arguments[0], range, ""));
    }
    let range = erased(vm, arguments)?;
    let next = vm.new_pointer(arguments[0], range.start as i64);
    splice(vm, arguments[0], range, "").map(|_| next)
}

pub fn resize(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let length = size(vm, arguments[1])?;
    let filler = arguments.get(2).map_or(Ok('\0'), |filler| letter(vm, *filler))?;
    let missing = length.saturating_sub(vm.length(arguments[0])?);
    let padding = repeated(vm, filler, missing.into())?;
    splice(vm, arguments[0], length..usize::MAX, &padding)
}

pub fn find_backwards(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let last = common::optional_int(vm, arguments, 2)?.unwrap_or(-1) as usize;
    let (end, part) = (last.saturating_add(vm.length(arguments[1])?), text::owned(vm, arguments[1])?);
    vm.find_in_text(arguments[0], &part, 0..end, true).map(common::position_or_minus_one)
}

fn find_letter(vm: &mut Vm, arguments: &[Value], wanted: bool, from_end: bool) -> Result<Value> {
    let (string, letters) = (vm.text_handle(arguments[0])?, text::owned(vm, arguments[1])?);
    let start = usize::try_from(common::optional_int(vm, arguments, 2)?.unwrap_or(0)).unwrap_or(usize::MAX);
    let (length, mut rest) = (vm.heap[string].length(), vm.heap.text(string)[vm.heap.offset(string, start)..].chars());
    let is_it = |letter: char| letters.contains(letter) == wanted;
    let passed = if from_end { rest.rev().position(is_it) } else { rest.position(is_it) };
    vm.charge(passed.unwrap_or(length.saturating_sub(start)).saturating_mul(letters.len() / 16 + 1))?;
    Ok(common::position_or_minus_one(passed.map(|passed| if from_end { length - 1 - passed } else { start + passed })))
}

fn to_string(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let written = match arguments[0] {
        Value::Real(real) => vm.charge(format::real_steps(real.get(), 6)).map(|()| format::fixed(real.get(), 6))?,
        other => vm.text(other.as_int().map_or(other, Value::Int))?,
    };
    vm.new_mutable_text(&written, true)
}

fn base(vm: &Vm, arguments: &[Value]) -> Result<u32> {
    match common::optional_int(vm, arguments, 2)?.unwrap_or(10) {
        base @ (0 | 2..=36) => Ok(base as u32),
        other => Err(bad_value(common::numbers::bad_base(other))),
    }
}

/// `(text, where to store how much was read, base)`.
fn leading_whole(vm: &mut Vm, arguments: &[Value], bits: u8, signed: bool) -> Result<Value> {
    let mut input = reading(vm, arguments[0])?;
    let whole =
        take_whole(&mut input, base(vm, arguments)?).ok_or_else(|| bad_value(not_a_number(vm.brief(arguments[0]))))?;
    if !range(bits.into(), signed).contains(&if signed { whole } else { whole.abs() }) {
        return Err(Interrupt::error(ErrorKind::Index, out_of_range(vm.brief(arguments[0]))));
    }
    if let Some(&place @ Value::Pointer(_)) = arguments.get(1) {
        let taken = c_string(vm, arguments[0])?.len() - input.pending().len();
        vm.store(place, taken.into())?;
    }
    vm.new_big(whole.into()).and_then(|whole| vm.wrapped(whole, bits, signed))
}

fn whole_or_zero(vm: &mut Vm, string: Value, base: u32, bits: u8) -> Result<Value> {
    let whole = take_whole(&mut reading_number(vm, string)?, base).unwrap_or(0).clamp(i64::MIN.into(), i64::MAX.into());
    vm.wrapped(Value::Int(whole as i64), bits, true)
}
