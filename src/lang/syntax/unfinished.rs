//! Whether the REPL should wait for another line.

use std::sync::Arc;

use super::{Dialect, ParseOptions, expected, parse, pseudo};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;

/// True inside open brackets or `begin`, and in a block until its closing word or an empty line.
///
/// `text` is what has been typed, without the break after its last line.
pub fn is_unfinished(text: &str, options: &ParseOptions) -> bool {
    let lines: Vec<_> = text.split('\n').collect();
    let last = lines.last().map_or("", |last| last.trim_end());
    if error_in(text, options).is_some() {
        let goes_on = last.ends_with(['\\', ',', '+', '*', '&', '|']) && !last.ends_with("++");
        return is_inside_brackets(text) || goes_on || opens_block(text);
    }
    let is_closed = last.is_empty()
        || last.starts_with('}')
        || pseudo::closes_block(first_word(last))
        || (last.ends_with('}') && !last.starts_with([' ', '\t']));
    lines.len() > 1 && !is_closed && opens_block(lines[0])
}

/// Inside brackets or a string of several lines, an empty line ends nothing.
pub fn is_inside_brackets(text: &str) -> bool {
    expected::has_open_bracket(text) || text.matches("\"\"\"").count() % 2 == 1
}

/// What a line does to the depth of blocks. `else` both closes one and opens one.
#[derive(Clone, Copy, Debug)]
pub struct BlockRole {
    closes: bool,
    pub opens: bool,
}

impl BlockRole {
    pub fn stays_inside(self) -> bool {
        !self.closes
    }
}

/// `line` has no indentation.
pub fn block_role(line: &str) -> BlockRole {
    const BRANCHES: [&str; 9] = ["else", "elif", "elseif", "except", "catch", "finally", "иначе", "иначеесли", "инес"];
    let word = first_word(line).to_lowercase();
    // `end = 5` and `конец[0] += 1` use the word as a name.
    let is_name = line[first_word(line).len()..].trim_start().starts_with(['=', '[', '+', '-', '*']);
    let is_branch = !is_name && BRANCHES.contains(&word.as_str());
    let closes = is_branch || line.starts_with(['}', ']', ')']) || (!is_name && pseudo::closes_block(&word));
    let opens = line.ends_with([':', '{', '[', '(']) || if closes { is_branch } else { opens_block(line) };
    BlockRole { closes, opens }
}

fn first_word(line: &str) -> &str {
    line.split(|character: char| !character.is_alphanumeric() && character != '_').next().unwrap_or("")
}

fn opens_block(text: &str) -> bool {
    let options = ParseOptions { dialect: Some(Dialect::Pseudo), ..ParseOptions::default() };
    error_in(text, &options).is_some_and(|error| pseudo::wants_more(&error))
}

fn error_in(text: &str, options: &ParseOptions) -> Option<Diagnostic> {
    parse(&Arc::new(Source::new("", text)), &ParseOptions { is_strict: true, ..options.clone() }).err()
}
