//! Writes canonical tokens out as the text that the grammar reads.

use super::notation::{Canonical, Kind, Token, fold, is_canonical, is_word_character};
use super::{Result, words};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::lang::syntax::limits::nested_too_deeply;
use crate::lang::syntax::rewrite::Rewritten;

const MAX_BRACKETS: usize = 200;
/// A statement that fails may be tried twice, and so may each function inside its brackets.
const MAX_FUNCTIONS_IN_BRACKETS: usize = 6;

/// The text with names as they were spelt, and the same in lower case, byte for byte.
pub fn render<'a>(original: &'a str, canonical: &Canonical) -> Result<(Rewritten<'a>, String)> {
    let (mut spelt, mut folded) = (Rewritten::new(original), String::with_capacity(original.len()));
    // Each open bracket: whether it is curly, and whether it is the body of a function inside other brackets.
    let mut open: Vec<(bool, bool)> = Vec::new();
    let tokens = &canonical.tokens;
    for (at, token) in tokens.iter().enumerate() {
        let in_brackets = open.last().is_some_and(|(is_curly, _)| !is_curly);
        let (previous, place) = (&tokens[at.saturating_sub(1)], token.span.range());
        if token.is_newline() {
            let line_break = if in_brackets {
                " "
            } else if at > 0 {
                "\n"
            } else {
                ""
            };
            spelt.replace(place.start..place.start, line_break);
            spelt.replace(place.end..place.end, &token.text);
            folded.extend([line_break, &token.text]);
            continue;
        }
        let would_merge = if token.kind == Kind::Sign {
            previous.kind == Kind::Sign
                && previous.is_made != token.is_made
                && !token.opens()
                && !previous.opens()
                && !previous.closes()
        } else {
            folded.ends_with(is_word_character)
        };
        if (token.is_spaced || would_merge) && !previous.is_newline() {
            spelt.replace(place.start..place.start, " ");
            folded.push(' ');
        }
        if original.get(place.clone()) == Some(&token.text) {
            spelt.keep(place);
        } else {
            spelt.replace(place, &token.text);
        }
        match is_masked(token, tokens.get(at + 1), canonical) {
            true => folded.extend(std::iter::repeat_n('_', token.text.len())),
            false => folded.push_str(&fold(&token.text)),
        }

        if token.opens() {
            open.push((
                token.is("{"),
                token.is("{") && (previous.is("__value") || (in_brackets && previous.is_any(&[")", "=>", "->"]))),
            ));
            let functions = || open.iter().filter(|(_, function)| *function).count();
            if open.len() > MAX_BRACKETS || (token.is("{") && functions() > MAX_FUNCTIONS_IN_BRACKETS) {
                return Err(nested_too_deeply(token.span));
            }
        } else if token.closes() {
            open.pop();
        }
    }
    Ok((spelt, folded))
}

/// Whether a keyword here is the program's own function or class, such as `match` or `Move`.
fn is_masked(token: &Token, next: Option<&Token>, canonical: &Canonical) -> bool {
    let is_reserved = token.is_any(&["if", "elif", "else", "while", "for", "return", "and", "or", "not", "then"]);
    let is_called = canonical.own.is_function(token) && next.is_some_and(|next| next.is("("));
    let is_class = canonical.own.classes.contains(&token.text) && token.text.starts_with(char::is_uppercase);
    let is_keyword = is_canonical(&token.key) || super::notation::is_type(&token.key);
    !token.is_made && !is_reserved && is_keyword && (is_called || is_class)
}

/// Makes an error quote the student's word rather than the canonical one that stands for it.
pub fn in_own_words(mut error: Diagnostic, spelt: &Rewritten, original: &str) -> Diagnostic {
    let Some(span) = error.span else { return error };
    let canonical = spelt.text().get(span.range()).and_then(|text| words::split(text).next());
    let written = original.get(spelt.origin(span).range()).and_then(|text| text.split_whitespace().next());
    if let (Some(canonical), Some(written)) = (canonical.filter(|word| is_canonical(word)), written) {
        let Text { en, ru } = &mut error.message;
        for message in [en, ru] {
            let quoted = format!("`{canonical}`");
            if let Some(at) = message.rfind(&quoted) {
                message.replace_range(at..at + quoted.len(), &format!("`{written}`"));
            }
        }
    }
    error
}
