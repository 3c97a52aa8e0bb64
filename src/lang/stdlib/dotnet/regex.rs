//! Regular expressions, which the preludes of .NET, Pascal and Java build on.

use crate::lang::runtime::{Result, Value};
use crate::lang::stdlib::common::regex::{self, Options, Regex};
use crate::lang::stdlib::common::text::owned;
use crate::lang::stdlib::{Builtin, constant, function};
use crate::lang::vm::Vm;

/// The bits of `RegexOptions`.
const IGNORE_CASE: i64 = 1;
const MULTILINE: i64 = 2;
const SINGLELINE: i64 = 16;
/// `\w` knows only Latin letters, as in Java.
const ECMA_SCRIPT: i64 = 256;

pub const ROWS: &[Builtin] = &[
    constant(&["RegexOptions.None", "RegexOptions.Compiled"], |_, _| Ok(Value::Int(0))),
    constant(&["RegexOptions.IgnoreCase"], |_, _| Ok(IGNORE_CASE.into())),
    constant(&["RegexOptions.Multiline"], |_, _| Ok(MULTILINE.into())),
    constant(&["RegexOptions.Singleline"], |_, _| Ok(SINGLELINE.into())),
    function(&["__regex_search"], 4..=4, search),
];

/// `(text, pattern, options, most)`. Gives the matches, each a list of its groups: `(name, start, text)`, where one
/// that took no part starts at -1. The whole match is first.
fn search(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (letters, source, flags) = (regex::letters(vm, args[0])?, owned(vm, args[1])?, vm.int(args[2])?);
    let options = Options {
        ignores_case: flags & IGNORE_CASE != 0,
        by_lines: flags & MULTILINE != 0,
        dot_takes_all: flags & SINGLELINE != 0,
        is_unicode: flags & ECMA_SCRIPT == 0,
        spares_last_break: true,
    };
    let (pattern, most) = (Regex::new(vm, &source, options)?, usize::try_from(vm.int(args[3])?).unwrap_or(usize::MAX));
    let mut matches = Vec::new();
    for found in pattern.all(vm, &letters, 0, most)? {
        let mut groups = Vec::new();
        for (range, name) in found.ranges().zip([&None].into_iter().chain(pattern.group_names())) {
            let start = range.as_ref().map_or(Value::Int(-1), |range| range.start.into());
            let name = name.as_ref().map_or(Ok(Value::Nil), |name| vm.new_text(name))?;
            let text = vm.new_text(&String::from_iter(&letters[range.unwrap_or_default()]))?;
            groups.push(vm.new_tuple(vec![name, start, text])?);
        }
        matches.push(vm.new_list(groups)?);
    }
    vm.new_list(matches)
}
