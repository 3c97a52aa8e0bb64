//! Strings, characters and `StringBuilder`. Positions count from 0, in Pascal too.

use std::ops::Range;

use super::format::{aligned, formatted};
use super::lists::{new_array, span_within};
use crate::lang::bytecode::{Formula, Intrinsic, Kinds, Raised, ShapeId};
use crate::lang::runtime::{Result, Value};
use crate::lang::stdlib::common::text::{self, lower, owned, upper};
use crate::lang::stdlib::common::{self, length};
use crate::lang::stdlib::{Builtin, MANY, constant, function, method, property};
use crate::lang::vm::{Native, Vm};

const STRING: Kinds = Kinds::STRING;
/// The bits of `StringSplitOptions`. The first tells them from a count.
const OPTIONS: i64 = 1 << 40;
const REMOVE_EMPTY: i64 = 1;
const TRIM_ENTRIES: i64 = 2;

pub const ROWS: &[Builtin] = &[
    property(STRING, &["Length"], length).inlined(Intrinsic::Length),
    constant(&["string.Empty", "String.Empty"], |vm, _| vm.new_text("")),
    constant(&["Environment.NewLine"], |vm, _| vm.new_text("\n")),
    constant(&["StringSplitOptions.None"], |_, _| Ok(OPTIONS.into())),
    // A comparison says whether to ignore letter case.
    constant(
        &["StringComparison.Ordinal", "StringComparison.InvariantCulture", "StringComparison.CurrentCulture"],
        |_, _| Ok(Value::False),
    ),
    constant(&["CultureInfo.InvariantCulture"], |_, _| Ok(Value::Nil)),
    constant(&["StringSplitOptions.RemoveEmptyEntries"], |_, _| Ok((OPTIONS | REMOVE_EMPTY).into())),
    constant(&["StringSplitOptions.TrimEntries"], |_, _| Ok((OPTIONS | TRIM_ENTRIES).into())),
    constant(
        &[
            "StringComparison.OrdinalIgnoreCase",
            "StringComparison.InvariantCultureIgnoreCase",
            "StringComparison.CurrentCultureIgnoreCase",
        ],
        |_, _| Ok(Value::True),
    ),
    function(&["string", "String"], 2..=2, repeated),
    function(&["string", "String", "string.Concat", "String.Concat"], 1..=MANY, |vm, args| joined(vm, "", args)),
    function(&["string.Join", "String.Join"], 2..=MANY, |vm, args| {
        let separator = owned(vm, args[0])?;
        joined(vm, &separator, &args[1..])
    }),
    function(&["string.IsNullOrEmpty", "String.IsNullOrEmpty"], 1..=1, |vm, args| {
        Ok((args[0].is_nil() || vm.length(args[0])? == 0).into())
    }),
    function(&["string.IsNullOrWhiteSpace", "String.IsNullOrWhiteSpace"], 1..=1, |vm, args| {
        Ok((args[0].is_nil() || text::is_blank(vm, args[0])?).into())
    }),
    method(STRING, &["Equals"], 3..=3, |vm, args| compared(vm, args, common::equal)),
    function(&["string.Equals", "String.Equals"], 3..=3, |vm, args| compared(vm, args, common::equal)),
    function(&["string.Compare", "String.Compare"], 3..=3, |vm, args| compared(vm, args, common::numbers::compare)),
    method(STRING, &["Contains"], 3..=3, |vm, args| compared(vm, args, common::contains)),
    method(STRING, &["StartsWith"], 3..=3, |vm, args| compared(vm, args, text::starts_with)),
    method(STRING, &["EndsWith"], 3..=3, |vm, args| compared(vm, args, text::ends_with)),
    method(STRING, &["IndexOf"], 3..=3, |vm, args| compared(vm, args, text::index_of)).takes(&[STRING, Kinds::BOOL]),
    method(STRING, &["IndexOf"], 4..=4, |vm, args| compared(vm, args, text::index_of)).takes(&[
        STRING,
        Kinds::INT,
        Kinds::BOOL,
    ]),
    method(STRING, &["LastIndexOf"], 3..=3, |vm, args| compared(vm, args, text::last_index_of))
        .takes(&[STRING, Kinds::BOOL]),
    method(STRING, &["IndexOfAny"], 2..=2, |vm, args| {
        let (text, letters) = (owned(vm, args[0])?, strings_among(vm, &args[1..])?.concat());
        vm.charge(text.len().saturating_mul(letters.len()) / 16)?;
        Ok(common::position_or_minus_one(text.chars().position(|letter| letters.contains(letter))))
    }),
    function(&["char.GetNumericValue", "Char.GetNumericValue"], 1..=1, |vm, args| {
        Ok(text::letter(vm, args[0])?.to_digit(10).map_or(-1.0, f64::from).into())
    }),
    function(&["char.IsPunctuation", "Char.IsPunctuation"], 1..=1, |vm, args| {
        text::all_letters(vm, args[0], |letter| "!\"#%&'()*,-./:;?@[\\]_{}«»—–…".contains(letter))
    }),
    method(STRING, &["ToUpper", "ToUpperInvariant"], 1..=1, upper),
    method(STRING, &["ToLower", "ToLowerInvariant"], 1..=1, lower),
    function(&["char.ToUpper", "Char.ToUpper"], 1..=1, upper),
    function(&["char.ToLower", "Char.ToLower"], 1..=1, lower),
    function(&["char.IsDigit", "Char.IsDigit", "char.IsNumber"], 1..=1, text::is_digit).by_formula(Formula::IsDigit),
    function(&["char.IsLetter", "Char.IsLetter"], 1..=1, text::is_letter),
    function(&["char.IsLetterOrDigit", "Char.IsLetterOrDigit"], 1..=1, text::is_letter_or_digit),
    function(&["char.IsWhiteSpace", "Char.IsWhiteSpace"], 1..=1, text::is_space),
    function(&["char.IsUpper", "Char.IsUpper"], 1..=1, text::is_upper),
    function(&["char.IsLower", "Char.IsLower"], 1..=1, text::is_lower),
    method(STRING, &["Trim"], 1..=MANY, |vm, args| trim(vm, args, true, true)),
    method(STRING, &["TrimStart"], 1..=MANY, |vm, args| trim(vm, args, true, false)),
    method(STRING, &["TrimEnd"], 1..=MANY, |vm, args| trim(vm, args, false, true)),
    method(STRING, &["Split"], 1..=MANY, split),
    method(STRING, &["Contains"], 2..=2, common::contains),
    method(STRING, &["StartsWith"], 2..=2, text::starts_with),
    method(STRING, &["EndsWith"], 2..=2, text::ends_with),
    method(STRING, &["IndexOf"], 2..=3, text::index_of),
    method(STRING, &["LastIndexOf"], 2..=2, text::last_index_of),
    method(STRING, &["Substring"], 2..=3, |vm, args| {
        let length = vm.length(args[0])?;
        let part = span_within(vm, &args[1..], length).map_err(|error| error.raised_as(Raised::BadPart))?;
        let part = vm.part_of_text(args[0], part)?;
        vm.new_text(&part)
    }),
    method(STRING, &["Remove"], 2..=3, |vm, args| {
        let length = vm.length(args[0])?;
        spliced(vm, args[0], span_within(vm, &args[1..], length)?, "")
    })
    .takes(&[Kinds::INT]),
    method(STRING, &["Insert"], 3..=3, |vm, args| {
        let (length, new) = (vm.length(args[0])?, vm.text(args[2])?);
        let at = span_within(vm, &args[1..2], length)?.start;
        spliced(vm, args[0], at..at, &new)
    }),
    method(STRING, &["Replace"], 3..=3, |vm, args| {
        let text = text::replace(vm, args).and_then(|text| owned(vm, text))?;
        changed(vm, args[0], text)
    }),
    method(STRING, &["PadLeft"], 2..=3, |vm, args| pad(vm, args, 1)),
    method(STRING, &["PadRight"], 2..=3, |vm, args| pad(vm, args, -1)),
    method(STRING, &["ToCharArray"], 1..=1, |vm, args| {
        let letters = owned(vm, args[0])?.chars().map(Value::from).collect();
        new_array(vm, letters)
    }),
    function(&["StringBuilder"], 0..=1, |vm, args| {
        let start = args.first().and_then(|&start| vm.as_string(start)).unwrap_or_default().into_owned();
        vm.new_mutable_text(&start, false)
    }),
    method(Kinds::TEXT, &["Append"], 2..=2, |vm, args| vm.text(args[1]).and_then(|text| append(vm, args[0], &text))),
    method(Kinds::TEXT, &["Append"], 3..=3, |vm, args| {
        let text = repeated(vm, &args[1..]).and_then(|text| vm.text(text))?;
        append(vm, args[0], &text)
    }),
    method(Kinds::TEXT, &["AppendLine"], 1..=2, |vm, args| {
        let text = args.get(1).map(|&value| vm.text(value)).transpose()?.unwrap_or_default();
        append(vm, args[0], &(text + "\n"))
    }),
    method(Kinds::TEXT, &["AppendFormat"], 2..=MANY, |vm, args| {
        formatted(vm, &args[1..]).and_then(|text| append(vm, args[0], &text))
    }),
    method(Kinds::TEXT, &["Clear"], 1..=1, |vm, args| vm.edit_text(args[0], 0, String::clear).map(|()| args[0])),
];

/// The bytes of the characters in `positions`, cut to the text.
pub fn bytes_of(text: &str, positions: Range<usize>) -> Range<usize> {
    let offset = |position| text.char_indices().nth(position).map_or(text.len(), |(offset, _)| offset);
    offset(positions.start)..offset(positions.end.max(positions.start))
}

/// `changed`, with `new` in the place of some characters.
fn spliced(vm: &mut Vm, receiver: Value, positions: Range<usize>, new: &str) -> Result<Value> {
    if matches!(receiver, Value::Text(old) if vm.heap[old].mutable && !vm.heap[old].by_value) {
        return vm.splice_text(receiver, positions, new).map(|()| receiver);
    }
    let mut text = owned(vm, receiver)?;
    text.replace_range(bytes_of(&text, positions), new);
    vm.new_text(&text)
}

/// A `StringBuilder` takes the new text itself, and a string gives a new one.
fn changed(vm: &mut Vm, receiver: Value, text: String) -> Result<Value> {
    match receiver {
        Value::Text(old) if vm.heap[old].mutable && !vm.heap[old].by_value => {
            vm.edit_text(receiver, text.len(), |old| *old = text).map(|()| receiver)
        }
        _ => vm.new_text(&text),
    }
}

fn append(vm: &mut Vm, builder: Value, text: &str) -> Result<Value> {
    vm.push_text(builder, text).map(|()| builder)
}

pub fn repeated(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (text, times) = (owned(vm, args[0])?, usize::try_from(vm.int(args[1])?).unwrap_or(0));
    vm.reserve_bytes(text.len().saturating_mul(times))?;
    vm.new_text(&text.repeat(times))
}

/// Joins the values, or the items of a lone collection.
pub fn joined(vm: &mut Vm, separator: &str, values: &[Value]) -> Result<Value> {
    let items = match *values {
        [many] if super::lists::is_collection(vm, many) => vm.items(many)?,
        _ => values.to_vec(),
    };
    vm.reserve_bytes(separator.len().saturating_mul(items.len()))?;
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        text += if index > 0 { separator } else { "" };
        vm.append_text(&mut text, item)?;
    }
    vm.new_text(&text)
}

/// The strings among some arguments, those in arrays included.
fn strings_among(vm: &mut Vm, args: &[Value]) -> Result<Vec<String>> {
    let mut strings = Vec::new();
    for &arg in args {
        let items = if arg.is(Kinds::LIST) { vm.items(arg)? } else { vec![arg] };
        for item in items.into_iter().filter(|item| item.is(STRING)) {
            strings.push(owned(vm, item)?);
        }
    }
    strings.retain(|string| !string.is_empty());
    Ok(strings)
}

fn trim(vm: &mut Vm, args: &[Value], start: bool, end: bool) -> Result<Value> {
    let letters = strings_among(vm, &args[1..])?.concat();
    text::without(vm, args[0], Some(letters.as_str()).filter(|letters| !letters.is_empty()), start, end)
}

fn split(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let mut numbers = args[1..].iter().filter(|given| given.is(Kinds::INT)).filter_map(|given| given.as_int());
    let most = numbers.clone().find(|&number| number < OPTIONS).unwrap_or(i64::MAX);
    split_with(vm, args, numbers.find(|&number| number >= OPTIONS).unwrap_or(0), most)
}

/// Splits, and leaves out the empty parts.
pub fn words(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    split_with(vm, args, REMOVE_EMPTY, i64::MAX)
}

fn split_with(vm: &mut Vm, args: &[Value], options: i64, mut most: i64) -> Result<Value> {
    let (text, mut separators) = (owned(vm, args[0])?, strings_among(vm, &args[1..])?);
    if separators.is_empty() {
        separators = [" ", "\t", "\n", "\r"].map(String::from).into();
    }
    vm.charge(text.len().saturating_mul(separators.len()))?;
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in text.char_indices() {
        if let Some(separator) = separators.iter().find(|separator| at >= start && text[at..].starts_with(*separator)) {
            if at > start || options & REMOVE_EMPTY == 0 {
                most -= 1;
                if most < 1 {
                    break;
                }
            }
            parts.push(&text[start..at]);
            start = at + separator.len();
        }
    }
    parts.push(&text[start..]);
    let parts = parts.into_iter().map(|part| if options & TRIM_ENTRIES == 0 { part } else { part.trim() });
    let kept = parts.filter(|part| options & REMOVE_EMPTY == 0 || !part.is_empty());
    let parts = kept.map(|part| vm.new_text(part)).collect::<Result<_>>()?;
    new_array(vm, parts)
}

fn pad(vm: &mut Vm, args: &[Value], side: i64) -> Result<Value> {
    let (text, width) = (owned(vm, args[0])?, vm.int(args[1])?.max(0));
    let filler = match args.get(2).map(|&filler| vm.conform(filler, ShapeId::CHAR)).transpose()? {
        Some(Value::Char(letter)) => letter.get(),
        _ => ' ',
    };
    let padded = aligned(vm, &text, width * side, filler)?;
    vm.new_text(&padded)
}

/// Runs `native` on two strings and what follows them, where the last argument says whether to ignore letter case.
fn compared(vm: &mut Vm, args: &[Value], native: Native) -> Result<Value> {
    let mut values = args[..args.len() - 1].to_vec();
    if args.last() == Some(&Value::True) {
        for value in values[..2].iter_mut().filter(|value| !value.is_nil()) {
            *value = lower(vm, &[*value])?;
        }
    }
    native(vm, &values)
}
