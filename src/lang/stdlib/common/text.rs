//! Strings. Every function takes characters too, and positions count characters.

use super::{bad_value, optional, optional_int};
use crate::lang::runtime::{OBJECT_BYTES, Result, VALUE_BYTES, Value, size_from};
use crate::lang::vm::Vm;

const BYTES_PER_STEP: usize = 2;
/// What making a copy costs, however short.
const COPY_STEPS: usize = 8;

messages! {
    not_one_letter(value) => "expected one character, but got {value}", "нужен ровно один символ, а получено {value}";
    no_such_code(code) => "no character has the code {code}", "нет символа с кодом {code}";
    empty_separator() => "the separator cannot be empty", "разделитель не может быть пустым";
}

/// A string argument, with one pass over it paid for.
pub fn owned(vm: &mut Vm, value: Value) -> Result<String> {
    vm.charge(COPY_STEPS + vm.string(value)?.len() / BYTES_PER_STEP)?;
    Ok(vm.string(value)?.into_owned())
}

/// A list of new strings.
pub fn list_of<'a>(vm: &mut Vm, parts: impl IntoIterator<Item = &'a str>) -> Result<Value> {
    let mut items = Vec::new();
    for part in parts {
        vm.charge(4)?;
        vm.grow(VALUE_BYTES)?;
        items.push(vm.new_text(part)?);
    }
    vm.new_list(items)
}

/// Any value as `print` shows it.
pub fn to_text(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match arguments[0] {
        Value::Text(text) if !vm.heap[text].mutable && vm.heap[text].member == 0 => Ok(arguments[0]),
        Value::Int(int) => {
            vm.charge(4)?;
            vm.new_text(itoa::Buffer::new().format(int))
        }
        other => {
            let text = vm.text(other)?;
            vm.new_text(&text)
        }
    }
}

/// Pays for a pass that looks at each letter.
pub fn charge_by_letter(vm: &mut Vm, text: &str) -> Result<()> {
    vm.charge(text.len() * if text.is_ascii() { 1 } else { 4 })
}

pub fn lower_case(vm: &mut Vm, text: &str) -> Result<String> {
    vm.charge(COPY_STEPS)?;
    charge_by_letter(vm, text).map(|()| text.to_lowercase())
}

/// Whether two strings differ in nothing but the case of their letters.
pub fn are_alike(vm: &mut Vm, first: Value, second: Value) -> Result<bool> {
    // No letter becomes more than two.
    let lengths = [vm.length(first)?, vm.length(second)?];
    if lengths[0].max(lengths[1]) > 2 * lengths[0].min(lengths[1]) {
        return Ok(false);
    }
    let (first, second) = (owned(vm, first)?, owned(vm, second)?);
    Ok(lower_case(vm, &first)? == lower_case(vm, &second)?)
}

/// Makes a string from a string, and a character from a character.
pub fn changed(vm: &mut Vm, value: Value, change: impl FnOnce(&str) -> String) -> Result<Value> {
    let text = owned(vm, value)?;
    charge_by_letter(vm, &text)?;
    let text = change(&text);
    match (value, text.parse::<char>()) {
        (Value::Char(_), Ok(letter)) => Ok(letter.into()),
        _ => vm.new_text(&text),
    }
}

pub fn upper(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    changed(vm, arguments[0], str::to_uppercase)
}

pub fn lower(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    changed(vm, arguments[0], str::to_lowercase)
}

/// A string without white space, or else these letters, at its start or its end or both.
pub fn without(vm: &mut Vm, value: Value, letters: Option<&str>, start: bool, end: bool) -> Result<Value> {
    let text = vm.string(value)?;
    // So many letters would make each search of them long.
    let price = letters.map_or(1, |letters| 1 + letters.len() / 64);
    let worst = if price > 1 { text.len().saturating_mul(price) } else { 0 };
    vm.charge(COPY_STEPS + worst)?;
    let text = vm.string(value)?;
    let unwanted = |letter: char| letters.map_or(letter.is_whitespace(), |letters| letters.contains(letter));
    let rest = if start { text.trim_start_matches(unwanted) } else { &text };
    let rest = if end { rest.trim_end_matches(unwanted) } else { rest };
    if rest.len() == text.len() && matches!(value, Value::Text(text) if !vm.heap[text].mutable) {
        return Ok(value);
    }
    let (passed, rest) = (text.len() - rest.len(), rest.to_owned());
    vm.charge(passed + rest.len() / VALUE_BYTES)?;
    vm.new_text(&rest)
}

fn trimmed(vm: &mut Vm, arguments: &[Value], start: bool, end: bool) -> Result<Value> {
    let letters = optional(arguments, 1).map(|letters| owned(vm, letters)).transpose()?;
    without(vm, arguments[0], letters.as_deref(), start, end)
}

/// Whether a string has nothing but white space, if anything.
pub fn is_blank(vm: &mut Vm, value: Value) -> Result<bool> {
    Ok(vm.string(value)?.is_empty() || is_space(vm, &[value])? == Value::True)
}

/// Drops white space, or any of the given letters, from both ends.
pub fn trim(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    trimmed(vm, arguments, true, true)
}

pub fn trim_start(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    trimmed(vm, arguments, true, false)
}

pub fn trim_end(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    trimmed(vm, arguments, false, true)
}

pub fn starts_with(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let part = owned(vm, arguments[1])?;
    Ok(vm.string(arguments[0])?.starts_with(&part).into())
}

pub fn ends_with(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let part = owned(vm, arguments[1])?;
    Ok(vm.string(arguments[0])?.ends_with(&part).into())
}

/// The byte at which a character starts; `None` past the end.
pub fn offset(text: &str, position: usize) -> Option<usize> {
    text.char_indices().map(|(offset, _)| offset).chain([text.len()]).nth(position)
}

/// `(text, part, start)`: where the part first stands from an optional start on, or -1.
pub fn index_of(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (part, start) = (owned(vm, arguments[1])?, size_from(optional_int(vm, arguments, 2)?.unwrap_or(0)));
    vm.find_in_text(arguments[0], &part, start..usize::MAX, false).map(super::position_or_minus_one)
}

/// Where the part last stands, or -1.
pub fn last_index_of(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let part = owned(vm, arguments[1])?;
    vm.find_in_text(arguments[0], &part, 0..usize::MAX, true).map(super::position_or_minus_one)
}

/// `(text, old, new, most)`: replaces all, or at most that many.
pub fn replace(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (old, new, most) = (owned(vm, arguments[1])?, owned(vm, arguments[2])?, limit(vm, arguments, 3)?);
    let text = vm.string(arguments[0])?;
    let (count, last) = text.match_indices(&old).take(most).fold((0, 0), |(count, _), (at, _)| (count + 1, at));
    let searched = if count == most { last } else { text.len() };
    vm.charge(COPY_STEPS + count + 2 * old.len() + searched / 4)?;
    if count == 0
        && let Value::Text(text) = arguments[0]
        && !vm.heap[text].mutable
    {
        return Ok(arguments[0]);
    }
    vm.reserve_bytes(count.saturating_mul(new.len()))?;
    let replaced = vm.string(arguments[0])?.replacen(&old, &new, most);
    vm.new_text(&replaced)
}

/// An optional count; absent or negative means no limit.
pub fn limit(vm: &Vm, arguments: &[Value], position: usize) -> Result<usize> {
    Ok(optional_int(vm, arguments, position)?.filter(|&most| most >= 0).map_or(usize::MAX, size_from))
}

/// `(text, separator, most cuts)`. With no separator, the words between runs of white space.
pub fn split(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (text, mut cuts) = (owned(vm, arguments[0])?, limit(vm, arguments, 2)?);
    if let Some(separator) = optional(arguments, 1) {
        let separator = owned(vm, separator)?;
        if separator.is_empty() {
            return Err(bad_value(empty_separator()));
        }
        return list_of(vm, text.splitn(cuts.saturating_add(1), &separator));
    }
    let mut rest = text.trim_start();
    let words = std::iter::from_fn(|| {
        let (word, after) = rest.split_once(char::is_whitespace).filter(|_| cuts > 0).unwrap_or((rest, ""));
        (rest, cuts) = (after.trim_start(), cuts.saturating_sub(1));
        Some(word).filter(|word| !word.is_empty())
    });
    list_of(vm, words)
}

/// `(separator, items)`: the text of each item, with the separator between.
pub fn join(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (items, separator) = (vm.items(arguments[1])?, owned(vm, arguments[0])?);
    vm.reserve_bytes(items.len().saturating_mul(separator.len()).saturating_add(OBJECT_BYTES))?;
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            text.push_str(&separator);
        }
        vm.append_text(&mut text, item)?;
    }
    vm.new_text(&text)
}

/// Whether the string has letters, and all of them pass.
pub fn all_letters(vm: &mut Vm, value: Value, test: fn(char) -> bool) -> Result<Value> {
    let text = vm.string(value)?;
    let (length, passed) = (text.len(), text.find(|letter| !test(letter)));
    vm.charge(COPY_STEPS + passed.unwrap_or(length) / BYTES_PER_STEP)?;
    Ok((length > 0 && passed.is_none()).into())
}

pub fn is_digit(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let are_plain = all_letters(vm, arguments[0], |letter| letter.is_ascii_digit())?;
    // Languages disagree on digits such as `²`.
    if are_plain == Value::False && all_letters(vm, arguments[0], char::is_numeric)? == Value::True {
        return Err(super::unsupported_here(&format!("isdigit({})", vm.brief(arguments[0]))));
    }
    Ok(are_plain)
}

fn has_emoji(vm: &mut Vm, value: Value) -> Result<bool> {
    let Value::Text(text) = value else { return Ok(false) };
    if vm.heap[text].is_ascii() {
        return Ok(false);
    }
    vm.charge(vm.heap[text].length() / 4)?;
    Ok(vm.heap.text(text).chars().any(|letter| letter.len_utf16() > 1))
}

/// For a string, one that is as long as it is in UTF-16.
pub fn in_code_units(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if !has_emoji(vm, arguments[0])? {
        return Ok(arguments[0]);
    }
    let length = owned(vm, arguments[0])?.encode_utf16().count();
    vm.new_text(&" ".repeat(length))
}

pub fn without_emoji(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if has_emoji(vm, arguments[0])? {
        Err(crate::lang::runtime::Interrupt::unsupported(super::emoji_positions()))
    } else {
        Ok(arguments[0])
    }
}

pub fn is_letter(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    all_letters(vm, arguments[0], char::is_alphabetic)
}

pub fn is_letter_or_digit(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    all_letters(vm, arguments[0], char::is_alphanumeric)
}

pub fn is_space(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    all_letters(vm, arguments[0], char::is_whitespace)
}

/// Whether there are capitals and no small letters.
pub fn is_upper(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let text = owned(vm, arguments[0])?;
    Ok((text.contains(char::is_uppercase) && !text.contains(char::is_lowercase)).into())
}

pub fn is_lower(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let text = owned(vm, arguments[0])?;
    Ok((text.contains(char::is_lowercase) && !text.contains(char::is_uppercase)).into())
}

/// The one character of a string.
pub fn letter(vm: &Vm, value: Value) -> Result<char> {
    vm.string(value)?.parse().map_err(|_| bad_value(not_one_letter(vm.brief(value))))
}

/// A character's code.
pub fn code(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok(Value::Int(u32::from(letter(vm, arguments[0])?).into()))
}

/// The character with a code, as the dialect has characters.
pub fn from_code(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let code = vm.int(arguments[0])?;
    vm.new_letter(u32::try_from(code).ok().and_then(char::from_u32).ok_or_else(|| bad_value(no_such_code(code)))?)
}
