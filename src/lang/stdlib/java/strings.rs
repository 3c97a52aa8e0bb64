//! `String`, `StringBuilder` and `Character`.

use std::ops::Range;

use crate::lang::bytecode::{ErrorKind, Formula, Intrinsic, Kinds, Method, Raised};
use crate::lang::runtime::{Interrupt, Result, Value, size_from};
use crate::lang::stdlib::common::regex::{self, Extent, Options, Regex};
use crate::lang::stdlib::common::{self, text};
use crate::lang::stdlib::cpp::strings::{letter, resize, splice};
use crate::lang::stdlib::{Builtin, MANY, function, method};
use crate::lang::vm::Vm;

messages! {
    bad_part(start, end, length) =>
        "the part from {start} to {end} does not lie in a string of length {length}",
        "отрезок от {start} до {end} не помещается в строку длины {length}";

}

const TEXT: Kinds = Kinds::TEXT;

pub const ROWS: &[Builtin] = &[
    method(TEXT, &["length"], 1..=1, common::length).inlined(Intrinsic::Length),
    method(TEXT, &["isEmpty"], 1..=1, common::is_empty),
    method(TEXT, &["isBlank"], 1..=1, |vm, arguments| text::is_blank(vm, arguments[0]).map(Value::from)),
    method(TEXT, &["charAt"], 2..=2, |vm, arguments| vm.index(arguments[0], arguments[1])).known_as(Method::Item),
    method(TEXT, &["substring"], 2..=3, |vm, arguments| {
        let range = part(vm, arguments)?;
        let taken = vm.part_of_text(arguments[0], range)?;
        vm.new_text(&taken)
    }),
    method(TEXT, &["indexOf"], 2..=3, text::index_of),
    method(TEXT, &["lastIndexOf"], 2..=2, text::last_index_of),
    method(TEXT, &["contains"], 2..=2, common::contains),
    method(TEXT, &["startsWith"], 2..=2, text::starts_with),
    method(TEXT, &["startsWith"], 3..=3, |vm, arguments| {
        let Ok(start) = usize::try_from(vm.int(arguments[2])?) else { return Ok(Value::False) };
        let part = text::owned(vm, arguments[1])?;
        Ok(vm.part_of_text(arguments[0], start..start.saturating_add(part.len()))?.starts_with(&part).into())
    }),
    method(TEXT, &["lastIndexOf"], 3..=3, crate::lang::stdlib::cpp::strings::find_backwards),
    method(TEXT, &["endsWith"], 2..=2, text::ends_with),
    method(TEXT, &["trim", "strip"], 1..=1, text::trim),
    method(TEXT, &["toLowerCase"], 1..=2, text::lower),
    method(TEXT, &["toUpperCase"], 1..=2, text::upper),
    method(TEXT, &["equalsIgnoreCase"], 2..=2, |vm, arguments| {
        Ok((arguments[1].is(Kinds::TEXT) && text::are_alike(vm, arguments[0], arguments[1])?).into())
    }),
    method(TEXT, &["compareTo"], 2..=2, compare).known_as(Method::Order),
    method(TEXT, &["compareToIgnoreCase"], 2..=2, |vm, arguments| {
        let small = [text::lower(vm, &arguments[..1])?, text::lower(vm, &arguments[1..])?];
        compare(vm, &small)
    }),
    method(TEXT, &["stripLeading"], 1..=1, text::trim_start),
    method(TEXT, &["stripTrailing"], 1..=1, text::trim_end),
    method(TEXT, &["codePointAt"], 2..=2, |vm, arguments| {
        vm.index(arguments[0], arguments[1]).and_then(|letter| vm.int(letter)).map(Value::Int)
    }),
    function(&["Character.digit"], 2..=2, |vm, arguments| {
        let base = super::big::base(vm, arguments[1])?;
        Ok(letter(vm, arguments[0])?.to_digit(base).map_or(-1, i64::from).into())
    }),
    function(&["Character.forDigit"], 2..=2, |vm, arguments| {
        Ok(char::from_digit(vm.int(arguments[0])? as u32, super::big::base(vm, arguments[1])?).unwrap_or('\0').into())
    }),
    method(TEXT, &["replace"], 3..=3, text::replace),
    method(TEXT, &["replaceAll"], 3..=3, |vm, arguments| replace_matches(vm, arguments, usize::MAX)),
    method(TEXT, &["replaceFirst"], 3..=3, |vm, arguments| replace_matches(vm, arguments, 1)),
    method(TEXT, &["matches"], 2..=2, |vm, arguments| {
        let letters = regex::letters(vm, arguments[0])?;
        Ok(pattern(vm, arguments[1])?.first(vm, &letters, 0, Extent::Whole)?.is_some().into())
    }),
    method(TEXT, &["split"], 2..=3, split),
    method(TEXT, &["repeat"], 2..=2, |vm, arguments| {
        vm.binary(crate::lang::syntax::ast::BinaryOp::Multiply, arguments[0], arguments[1])
    }),
    method(TEXT, &["concat"], 2..=2, |vm, arguments| {
        vm.binary(crate::lang::syntax::ast::BinaryOp::Add, arguments[0], arguments[1])
    }),
    method(TEXT, &["toCharArray"], 1..=1, common::lists::to_list),
    // A member of a plain enum is its own name.
    method(TEXT, &["intern"], 1..=1, common::itself),
    method(TEXT, &["ordinal"], 1..=1, |vm, given| {
        vm.enum_number(given[0]).map(Value::Int).ok_or_else(|| common::unsupported_here("String.ordinal"))
    }),
    method(TEXT, &["name"], 1..=1, text::to_text),
    method(Kinds::ANY, &["toString"], 1..=1, value_of),
    function(
        &["String.valueOf", "Objects.toString", "Float.toString", "String.copyValueOf", "Boolean.toString"],
        1..=1,
        value_of,
    ),
    function(&["String.join"], 2..=2, text::join).takes(&[Kinds::STRING, Kinds::LIST.or(Kinds::SET).or(Kinds::OBJECT)]),
    function(&["String.join"], 1..=MANY, |vm, arguments| {
        let parts = vm.new_list(arguments[1..].to_vec())?;
        text::join(vm, &[arguments[0], parts])
    }),
    crate::lang::stdlib::constant(&["Locale.US", "Locale.ROOT", "Locale.ENGLISH"], common::nothing),
    function(&["Locale.setDefault"], 1..=1, common::nothing),
    function(&["StringBuilder", "StringBuffer"], 0..=1, |vm, arguments| {
        let start = arguments.first().and_then(|given| vm.as_str(*given)).unwrap_or_default().to_owned();
        vm.new_mutable_text(&start, false)
    }),
    method(TEXT, &["append"], 2..=2, |vm, arguments| {
        let added = text_of(vm, arguments[1])?;
        vm.push_text(arguments[0], &added).map(|()| arguments[0])
    }),
    method(TEXT, &["insert"], 3..=3, |vm, arguments| {
        edit(vm, &[arguments[0], arguments[1], arguments[1]], Some(arguments[2]))
    }),
    method(TEXT, &["replace"], 4..=4, |vm, arguments| edit(vm, &arguments[..3], Some(arguments[3]))),
    method(TEXT, &["delete"], 3..=3, |vm, arguments| edit(vm, arguments, None)),
    method(TEXT, &["deleteCharAt"], 2..=2, |vm, arguments| {
        let at = vm.position(arguments[0], arguments[1])?;
        splice(vm, arguments[0], at..at + 1, "")
    }),
    method(TEXT, &["setCharAt"], 3..=3, |vm, arguments| {
        vm.set_index(arguments[0], arguments[1], arguments[2]).map(|()| Value::Nil)
    }),
    method(TEXT, &["setLength"], 2..=2, resize),
    method(TEXT, &["reverse"], 1..=1, |vm, arguments| {
        vm.edit_text(arguments[0], 0, |old| *old = old.chars().rev().collect()).map(|()| arguments[0])
    }),
    function(&["Character.isDigit"], 1..=1, |vm, given| text::is_digit(vm, &[character(given[0])]))
        .by_formula(Formula::IsDigit),
    function(&["Character.isLetter", "Character.isAlphabetic"], 1..=1, |vm, given| {
        text::is_letter(vm, &[character(given[0])])
    }),
    function(&["Character.isLetterOrDigit"], 1..=1, |vm, given| text::is_letter_or_digit(vm, &[character(given[0])])),
    function(&["Character.isWhitespace", "Character.isSpaceChar"], 1..=1, |vm, given| {
        text::is_space(vm, &[character(given[0])])
    }),
    function(&["Character.isUpperCase"], 1..=1, |vm, given| text::is_upper(vm, &[character(given[0])])),
    function(&["Character.isLowerCase"], 1..=1, |vm, given| text::is_lower(vm, &[character(given[0])])),
    function(&["Character.toString"], 1..=1, |vm, given| value_of(vm, &[character(given[0])])),
    function(&["Character.toUpperCase"], 1..=1, |vm, given| text::upper(vm, no_code_point(given)?)),
    function(&["Character.toLowerCase"], 1..=1, |vm, given| text::lower(vm, no_code_point(given)?)),
    function(&["Character.getNumericValue"], 1..=1, |vm, arguments| {
        Ok(letter(vm, arguments[0])?.to_digit(36).map_or(-1, i64::from).into())
    }),
];

/// `Character` also takes a code point. The -1 that ends an input is of no class, as the character 0 is.
fn character(value: Value) -> Value {
    match value {
        Value::Int(code) => u32::try_from(code).ok().and_then(char::from_u32).unwrap_or('\0').into(),
        other => other,
    }
}

/// A code point's other case is an `int`, where the pass of types expects a `char`.
fn no_code_point(given: &[Value]) -> Result<&[Value]> {
    if matches!(given[0], Value::Int(_)) {
        Err(common::unsupported_here("Character.toUpperCase(int), toLowerCase(int)"))
    } else {
        Ok(given)
    }
}

/// As `String.valueOf` gives it, which spells out an array of characters.
pub fn text_of(vm: &mut Vm, value: Value) -> Result<String> {
    match value {
        Value::List(list) if vm.heap[list].element == crate::lang::bytecode::ShapeId::CHAR => {
            vm.items(value)?.into_iter().map(|item| letter(vm, item)).collect()
        }
        _ => vm.text(value),
    }
}

fn value_of(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if arguments[0].is(TEXT) {
        return text::to_text(vm, arguments);
    }
    text_of(vm, arguments[0]).and_then(|text| vm.new_text(&text))
}

/// `(text, start, end)`.
fn part(vm: &mut Vm, arguments: &[Value]) -> Result<Range<usize>> {
    let length = vm.length(arguments[0])? as i64;
    let (start, end) = (vm.int(arguments[1])?, common::optional_int(vm, arguments, 2)?.unwrap_or(length));
    if start < 0 || start > end || end > length {
        return Err(Interrupt::error(ErrorKind::Index, bad_part(start, end, length)).raised_as(Raised::BadPart));
    }
    Ok(start as usize..end as usize)
}

fn edit(vm: &mut Vm, arguments: &[Value], new: Option<Value>) -> Result<Value> {
    let end = vm.int(arguments[2])?.min(vm.length(arguments[0])? as i64);
    let range = part(vm, &[arguments[0], arguments[1], end.into()])?;
    let new = new.map(|new| text_of(vm, new)).transpose()?.unwrap_or_default();
    splice(vm, arguments[0], range, &new)
}

/// The difference of the first letters that differ, or else of the lengths.
fn compare(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if let Some((first, second)) = vm.enum_number(arguments[0]).zip(vm.enum_number(arguments[1])) {
        return Ok((first - second).into());
    }
    let (first, second) = (vm.string(arguments[0])?, vm.string(arguments[1])?);
    let difference = first.chars().zip(second.chars()).enumerate().find(|(_, (a, b))| a != b);
    let (first, second) = (vm.length(arguments[0])?, vm.length(arguments[1])?);
    vm.charge(difference.map_or(first.min(second), |(passed, _)| passed) / 2)?;
    Ok(difference.map_or(first as i64 - second as i64, |(_, (a, b))| a as i64 - b as i64).into())
}

/// Compiles a string argument.
fn pattern(vm: &mut Vm, source: Value) -> Result<Regex> {
    let source = text::owned(vm, source)?;
    Regex::new(vm, &source, Options { spares_last_break: true, ..Options::default() })
}

/// In the replacement `$1` is the first group, and a backslash takes the meaning from what follows.
fn replace_matches(vm: &mut Vm, arguments: &[Value], most: usize) -> Result<Value> {
    let (letters, template) = (regex::letters(vm, arguments[0])?, text::owned(vm, arguments[2])?);
    let (mut replaced, mut start) = (String::new(), 0);
    for found in pattern(vm, arguments[1])?.all(vm, &letters, 0, most)? {
        replaced.extend(&letters[start..found.whole.start]);
        start = found.whole.end;
        vm.charge(template.len())?;
        let mut rest = template.chars().peekable();
        while let Some(letter) = rest.next() {
            match rest.next_if(|next| letter == '\\' || (letter == '$' && next.is_ascii_digit())) {
                Some(group) if letter == '$' => {
                    let taken = found.ranges().nth(group as usize - '0' as usize).flatten().unwrap_or_default();
                    vm.grow(taken.len())?;
                    replaced.extend(&letters[taken]);
                }
                escaped => replaced.push(escaped.unwrap_or(letter)),
            }
        }
        vm.grow(template.len())?;
    }
    replaced.extend(&letters[start..]);
    vm.new_text(&replaced)
}

/// With no limit, empty parts at the end are dropped.
fn split(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (string, source) = (text::owned(vm, arguments[0])?, text::owned(vm, arguments[1])?);
    let limit = common::optional_int(vm, arguments, 2)?.unwrap_or(0);
    let most = if limit > 0 { size_from(limit) } else { usize::MAX };
    let mut parts: Vec<String> = match source.as_str() {
        " " | "," | ";" | ":" => string.splitn(most, &source).map(String::from).collect(),
        _ => {
            let (letters, mut parts, mut start) = (Vec::from_iter(string.chars()), Vec::new(), 0);
            let matches = pattern(vm, arguments[1])?.all(vm, &letters, 0, most)?;
            for found in matches.iter().filter(|found| found.whole.end > 0).take(most - 1) {
                parts.push(String::from_iter(&letters[start..found.whole.start]));
                start = found.whole.end;
            }
            parts.push(String::from_iter(&letters[start..]));
            parts
        }
    };
    while limit == 0 && !string.is_empty() && parts.pop_if(|last| last.is_empty()).is_some() {}
    text::list_of(vm, parts.iter().map(String::as_str))
}
