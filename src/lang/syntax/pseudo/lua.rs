//! Tells a file that is Lua, whose tables are counted from 1.

use super::words;

pub fn is_lua(text: &str) -> bool {
    let mentions = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    let uses = |word: &str| words::split(text).any(|found| found == word);
    let has_library = mentions(&[" ipairs(", "table.insert(", "table.remove(", "io.read(", "io.write("]);
    let has_habits = uses("local") || mentions(&[" in pairs(", " ~= ", ", #"]) && uses("do");
    let is_mixed = mentions(&[":=", "append(", "push(", "add(", ":\n"]);
    has_library || (has_habits && uses("end") && !is_mixed)
}

/// Whether a `#` takes the length of what stands `after` it, as no comment can start there.
pub fn is_length(before: &str, after: &str, in_lua: bool) -> bool {
    if !after.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        return false;
    }
    let last = &before[before.trim_end_matches(words::is_word_character).len()..];
    let is_closed = after.trim_start_matches(words::is_word_character).starts_with([')', ']']);
    matches!(last, "if" | "elseif" | "while" | "until")
        || (before.ends_with(['(', '[']) && is_closed)
        || (after.is_ascii() && before.ends_with(['=', '<', '>']) && !before.ends_with("=>"))
        || (in_lua
            && (matches!(last, "and" | "or" | "return") || before.ends_with(|sign| "+-*/%=<>,.([{".contains(sign))))
}
