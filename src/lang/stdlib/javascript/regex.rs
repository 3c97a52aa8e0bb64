//! `RegExp`, and the string methods that take either one or a plain string.
//!
//! A regular expression is a tuple of a mark, its source and its flags.

use std::sync::Arc;

use super::{check_room, given, position_or_absent, strings, whole};
use crate::lang::bytecode::{Kinds, Outside, PLAIN_CLASS};
use crate::lang::runtime::{Interrupt, Result, VALUE_BYTES, Value, size_from};
use crate::lang::stdlib::common::regex::{self, Found, Options, Regex, not_runnable};
use crate::lang::stdlib::common::unsupported_here;
use crate::lang::stdlib::{Builtin, function, method, property};
use crate::lang::vm::Vm;

const MARK: Value = Value::Token(-1);
const PRINTED_MATCHES: usize = 64;

pub const ROWS: &[Builtin] = &[
    function(&["RegExp"], 1..=2, new_regex),
    property(Kinds::TUPLE, &["source"], |vm, arguments| own_part(vm, arguments[0], 1)),
    property(Kinds::TUPLE, &["flags"], |vm, arguments| own_part(vm, arguments[0], 2)),
    method(Kinds::TUPLE, &["test"], 2..=2, |vm, arguments| Ok(next_match(vm, arguments)?.1.is_some().into())),
    method(Kinds::TUPLE, &["exec"], 2..=2, |vm, arguments| {
        let (text, found) = next_match(vm, arguments)?;
        found.map_or(Ok(Value::Nil), |found| to_array(vm, &found, &text, arguments[0]))
    }),
    method(Kinds::STRING, &["match"], 2..=2, match_one_or_all),
    method(Kinds::STRING, &["matchAll"], 2..=2, match_all),
    method(Kinds::STRING, &["search"], 2..=2, |vm, arguments| {
        let (text, regex) = text_and_regex(vm, arguments)?;
        Ok(position_or_absent(find(vm, &text, regex, 0, false)?.first().map(|found| found.whole.start)))
    }),
    method(Kinds::STRING, &["split"], 1..=3, split),
    method(Kinds::STRING, &["replace"], 3..=3, |vm, arguments| replace(vm, arguments, is_global(vm, arguments[1]))),
    method(Kinds::STRING, &["replaceAll"], 3..=3, |vm, arguments| replace(vm, arguments, true)),
];

messages! {

    a_regex() => "a regular expression", "регулярное выражение";
}

/// The source and flags of a regular expression.
pub fn written(vm: &Vm, value: Value) -> Option<(&str, &str)> {
    let Value::Tuple(tuple) = value else { return None };
    let [MARK, source, flags] = vm.heap[tuple].items[..] else { return None };
    vm.as_str(source).zip(vm.as_str(flags))
}

fn own_part(vm: &mut Vm, regex: Value, position: i64) -> Result<Value> {
    if written(vm, regex).is_some() { vm.index(regex, position.into()) } else { Ok(Value::Undefined) }
}

fn is_global(vm: &Vm, regex: Value) -> bool {
    written(vm, regex).is_some_and(|(_, flags)| flags.contains('g'))
}

fn new_regex(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (source, flags) = match written(vm, arguments[0]) {
        Some((source, flags)) => (source.to_owned(), flags.to_owned()),
        None => (vm.text(arguments[0])?, String::new()),
    };
    let flags = given(arguments, 1).map_or(Ok(flags), |flags| vm.text(flags))?;
    let parts = vec![MARK, vm.new_text(&source)?, vm.new_text(&flags)?];
    vm.new_tuple(parts)
}

/// `None` for any other value.
fn compiled(vm: &mut Vm, value: Value) -> Result<Option<Regex>> {
    let Some((source, flags)) = written(vm, value) else { return Ok(None) };
    if !flags.chars().all(|flag| "gimsu".contains(flag)) {
        return Err(Interrupt::unsupported(not_runnable(source)));
    }
    let [ignores_case, by_lines, dot_takes_all] = ['i', 'm', 's'].map(|flag| flags.contains(flag));
    let source = source.to_owned();
    Regex::new(vm, &source, Options { ignores_case, by_lines, dot_takes_all, ..Options::default() }).map(Some)
}

/// The match and then its groups.
fn parts(vm: &mut Vm, found: &Found, text: &[char]) -> Result<Vec<Value>> {
    found.ranges().map(|range| range.map_or(Ok(Value::Undefined), |range| piece(vm, &text[range]))).collect()
}

fn to_array(vm: &mut Vm, found: &Found, text: &[char], regex: Value) -> Result<Value> {
    let parts = parts(vm, found, text)?;
    let array = vm.new_list(parts.clone())?;
    // A member on an array keeps it alive, so past the first few only a program that can ask for one gets it.
    let is_early = vm.owners_of_extras() < PRINTED_MATCHES;
    for member in ["index", "input", "groups"] {
        if vm.rules().outside == Outside::Undefined && (is_early || mentions(vm, member)) {
            let value = match member {
                "index" => found.whole.start.into(),
                "input" => match &vm.heap.searched {
                    Some((whole, letters)) if std::ptr::eq(&**letters, text) => *whole,
                    _ => piece(vm, text)?,
                },
                _ => named_groups(vm, regex, &parts[1..])?,
            };
            let key = vm.new_text(member)?;
            vm.set_index(array, key, value)?;
        }
    }
    Ok(array)
}

fn named_groups(vm: &mut Vm, regex: Value, groups: &[Value]) -> Result<Value> {
    let Some(regex) = compiled(vm, regex)?.filter(|regex| regex.group_names().iter().any(Option::is_some)) else {
        return Ok(Value::Undefined);
    };
    let object = vm.new_object(PLAIN_CLASS);
    for (name, &group) in regex.group_names().iter().zip(groups) {
        if let Some(name) = name {
            let name = vm.new_text(name)?;
            vm.insert(object, name, group)?;
        }
    }
    Ok(Value::Object(object))
}

fn mentions(vm: &Vm, member: &str) -> bool {
    vm.code().sites.iter().any(|site| vm.code().name(site.name) == member)
}

fn piece(vm: &mut Vm, letters: &[char]) -> Result<Value> {
    vm.new_text(&String::from_iter(letters))
}

fn letters(vm: &mut Vm, value: Value) -> Result<Arc<[char]>> {
    if value.is(Kinds::TEXT) {
        return regex::letters(vm, value);
    }
    Ok(strings::text(vm, value)?.chars().collect())
}

/// The first match, or all, of a regular expression or a plain string.
fn find(vm: &mut Vm, text: &[char], wanted: Value, mut from: usize, all: bool) -> Result<Vec<Found>> {
    let most = if all { usize::MAX } else { 1 };
    if let Some(regex) = compiled(vm, wanted)? {
        return regex.all(vm, text, from, most);
    }
    let (plain, mut matches) = (letters(vm, wanted)?, Vec::new());
    vm.charge_long(text.len() as u64 * (1 + plain.len() as u64 / 16))?;
    while matches.len() < most
        && let Some(at) = (from..=text.len()).find(|&at| text[at..].starts_with(&plain))
    {
        vm.grow(2 * VALUE_BYTES)?;
        from = at + plain.len().max(1);
        matches.push(Found { whole: at..at + plain.len(), groups: Vec::new() });
    }
    Ok(matches)
}

/// For `test` and `exec`. A global expression goes on from its `lastIndex`.
fn next_match(vm: &mut Vm, arguments: &[Value]) -> Result<(Arc<[char]>, Option<Found>)> {
    let (regex, text) = (arguments[0], letters(vm, arguments[1])?);
    written(vm, regex).ok_or_else(|| vm.mismatch(a_regex(), regex))?;
    if !is_global(vm, regex) || vm.rules().outside != Outside::Undefined {
        return find(vm, &text, regex, 0, false).map(|mut found| (text, found.pop()));
    }
    let key = vm.new_text("lastIndex")?;
    let from = vm.extra(regex, key)?;
    let from = size_from(whole(vm, from)?);
    let found = find(vm, &text, regex, from, false)?.pop();
    vm.set_index(regex, key, found.as_ref().map_or(0, |found| found.whole.end).into())?;
    Ok((text, found))
}

/// Where a regular expression is expected, a string is read as one.
fn text_and_regex(vm: &mut Vm, arguments: &[Value]) -> Result<(Arc<[char]>, Value)> {
    Ok((letters(vm, arguments[0])?, new_regex(vm, &arguments[1..])?))
}

fn match_one_or_all(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (text, regex) = text_and_regex(vm, arguments)?;
    let all = is_global(vm, regex);
    match &find(vm, &text, regex, 0, all)?[..] {
        [] => Ok(Value::Nil),
        [found] if !all => to_array(vm, found, &text, regex),
        matches => {
            let pieces = matches.iter().map(|found| piece(vm, &text[found.whole.clone()])).collect::<Result<_>>()?;
            vm.new_list(pieces)
        }
    }
}

fn match_all(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (text, regex) = text_and_regex(vm, arguments)?;
    let matches = find(vm, &text, regex, 0, true)?
        .iter()
        .map(|found| to_array(vm, found, &text, regex))
        .collect::<Result<_>>()?;
    vm.new_list(matches)
}

fn split(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let Some(separator) = given(arguments, 1) else { return vm.new_list(vec![arguments[0]]) };
    let text = letters(vm, arguments[0])?;
    let (matches, mut pieces, mut start) = (find(vm, &text, separator, 0, true)?, Vec::new(), 0);
    for found in &matches {
        // An empty match splits only between two characters.
        if found.whole.end > start && found.whole.start < text.len() {
            pieces.push(piece(vm, &text[start..found.whole.start])?);
            pieces.extend(&parts(vm, found, &text)?[1..]);
            start = found.whole.end;
        }
    }
    if !text.is_empty() || matches.is_empty() {
        pieces.push(piece(vm, &text[start..])?);
    }
    if let Some(most) = given(arguments, 2) {
        pieces.truncate(whole(vm, most)? as u32 as usize);
    }
    vm.new_list(pieces)
}

fn replace(vm: &mut Vm, arguments: &[Value], all: bool) -> Result<Value> {
    let (text, replacement) = (letters(vm, arguments[0])?, arguments[2]);
    let (mut result, mut start) = (String::new(), 0);
    for found in find(vm, &text, arguments[1], 0, all)? {
        result.extend(&text[start..found.whole.start]);
        start = found.whole.end;
        let mut parts = parts(vm, &found, &text)?;
        if replacement.is(Kinds::FUNCTION) {
            parts.extend([found.whole.start.into(), arguments[0]]);
            let made = vm.call(replacement, &parts)?;
            vm.append_text(&mut result, made)?;
        } else {
            let template = strings::text(vm, replacement)?;
            if ["$`", "$'", "$<"].iter().any(|code| template.contains(code)) {
                return Err(unsupported_here(&format!("replace(…, {template})")));
            }
            expand(vm, &mut result, &template, &parts)?;
        }
        check_room(vm, &result)?;
    }
    result.extend(&text[start..]);
    vm.new_text(&result)
}

/// Appends a replacement, in which `$&` is the match and `$1` its first group.
fn expand(vm: &mut Vm, out: &mut String, template: &str, parts: &[Value]) -> Result<()> {
    let part_named = |code: char| match code {
        '&' => parts.first(),
        _ => parts.get(code.to_digit(10).filter(|&group| group > 0)? as usize),
    };
    let mut letters = template.chars().peekable();
    while let Some(letter) = letters.next() {
        let code = letters.next_if(|&code| letter == '$' && (code == '$' || part_named(code).is_some()));
        match code.and_then(part_named) {
            Some(Value::Undefined) => {}
            Some(&part) => vm.append_text(out, part)?,
            None => out.push(letter),
        }
    }
    Ok(())
}
