//! Whether the REPL should wait for another line.

use std::sync::Arc;

use super::{Dialect, ParseOptions, expected, parse, pseudo};
use crate::base::source::Source;

/// True inside open brackets or `begin`, and in a block until its closing word or an empty line.
///
/// `text` is what has been typed, without the break after its last line.
pub fn is_unfinished(text: &str, options: &ParseOptions) -> bool {
    let error_in = |text: &str, dialect| {
        let options = ParseOptions { dialect, is_strict: true, ..options.clone() };
        parse(&Arc::new(Source::new("", text)), &options).err()
    };
    let opens_block =
        |text: &str| error_in(text, Some(Dialect::Pseudo)).is_some_and(|error| pseudo::wants_more(&error));
    let lines: Vec<_> = text.split('\n').collect();
    let last = lines.last().map_or("", |last| last.trim_end());
    if error_in(text, options.dialect).is_some() {
        let goes_on = last.ends_with(['\\', ',', '+', '*', '&', '|']) && !last.ends_with("++");
        let in_long_string = text.matches("\"\"\"").count() % 2 == 1;
        return expected::has_open_bracket(text)
            || in_long_string
            || goes_on
            || (opens_block(text) && !(last.is_empty() && opens_block_by_colon(text)));
    }
    let first_word = last.split(|character: char| !character.is_alphanumeric()).next().unwrap_or("");
    let is_closed = last.is_empty()
        || last.starts_with('}')
        || pseudo::closes_block(first_word)
        || (last.ends_with('}') && !last.starts_with([' ', '\t']));
    lines.len() > 1 && !is_closed && opens_block(lines[0])
}

/// An empty line after `if x:` is a mistake to report, not a pause.
fn opens_block_by_colon(text: &str) -> bool {
    text.trim_end().ends_with(':')
}
