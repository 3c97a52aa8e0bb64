//! What `patterns.prelude` needs of the regular expression engine. Each function takes a source and flags first.

use crate::lang::runtime::{Result, Value, size_from};
use crate::lang::stdlib::common::regex::{self, Extent, Found, Options, Regex};
use crate::lang::stdlib::common::{text, unsupported_here};
use crate::lang::stdlib::{Builtin, function};
use crate::lang::vm::Vm;

pub const ROWS: &[Builtin] = &[
    function(&["__regex_groups"], 2..=2, groups),
    function(&["__regex_first"], 5..=5, first),
    function(&["__regex_all"], 5..=5, all),
];

const IGNORES_CASE: i64 = 2;
const BY_LINES: i64 = 8;
const DOT_TAKES_ALL: i64 = 16;
const UNICODE: i64 = 32;
const ASCII: i64 = 256;

fn compiled(vm: &mut Vm, arguments: &[Value]) -> Result<Regex> {
    let (source, flags) = (text::owned(vm, arguments[0])?, vm.int(arguments[1])?);
    if flags & !(IGNORES_CASE | BY_LINES | DOT_TAKES_ALL | UNICODE | ASCII) != 0 {
        return Err(unsupported_here(&format!("re.compile(flags={flags})")));
    }
    let options = Options {
        ignores_case: flags & IGNORES_CASE != 0,
        by_lines: flags & BY_LINES != 0,
        dot_takes_all: flags & DOT_TAKES_ALL != 0,
        is_unicode: flags & ASCII == 0,
        spares_last_break: true,
    };
    // In Python a bracket that comes first in a set is one of its letters.
    Regex::new(vm, &source.replace("[]", r"[\]").replace(r"\[\]", r"\[]").replace("[^]", r"[^\]"), options)
}

/// The name of each group, or null.
fn groups(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let regex = compiled(vm, arguments)?;
    let names = regex.group_names().iter().map(|name| name.as_ref().map_or(Ok(Value::Nil), |name| vm.new_text(name)));
    let names = names.collect::<Result<_>>()?;
    vm.new_list(names)
}

fn spans(vm: &mut Vm, found: &Found) -> Result<Value> {
    let spans =
        found.ranges().map(|span| span.map_or(Value::Nil, |span| vm.new_pair(span.start.into(), span.end.into())));
    let spans = spans.collect();
    vm.new_list(spans)
}

/// Then a string, a position, and where the match may lie.
fn first(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (letters, from) = (regex::letters(vm, arguments[2])?, size_from(vm.int(arguments[3])?));
    let extent = match vm.as_str(arguments[4]) {
        Some("start") => Extent::AtStart,
        Some("whole") => Extent::Whole,
        _ => Extent::Anywhere,
    };
    compiled(vm, arguments)?.first(vm, &letters, from, extent)?.map_or(Ok(Value::Nil), |found| spans(vm, &found))
}

/// Then a string, a position, and the most matches.
fn all(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (letters, from) = (regex::letters(vm, arguments[2])?, size_from(vm.int(arguments[3])?));
    let most = text::limit(vm, arguments, 4)?;
    let matches = compiled(vm, arguments)?.all(vm, &letters, from, most)?;
    let matches = matches.iter().map(|found| spans(vm, found)).collect::<Result<_>>()?;
    vm.new_list(matches)
}
