//! Users' text, made safe to show.

use std::borrow::Cow;

/// Replaces whatever could drive a terminal or reorder a line. Line breaks and tabs stay.
pub fn safe_text(text: &str) -> Cow<'_, str> {
    if text.chars().all(|character| visible(character) == character) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().map(visible).collect())
}

/// Like [`safe_text`], on one line: for names and table cells.
pub fn safe_line(text: &str) -> String {
    safe_text(text).replace(['\n', '\t'], " ")
}

/// At most `limit` characters, the last of them an ellipsis if any were left out.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    if text.chars().nth(limit).is_none() {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().take(limit.saturating_sub(1)).chain(['…']).collect())
}

/// One character for one, so that columns stay where they were.
pub(super) fn visible(character: char) -> char {
    match character {
        '\n' | '\t' => character,
        // Unicode has a picture for each of these, such as ␛.
        '\0'..='\x1f' => char::from_u32(0x2400 + character as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => character,
    }
}
