//! Refuses deep nesting before any grammar recurses into it, since not every target guards its stack.

use super::Dialect;
use super::limits::{MAX_NESTING, nested_too_deeply};
use super::tokens::{Class, Token};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;

/// What a bracket or a statement inside a statement weighs. A sign that only may nest weighs 1.
const LEVEL: usize = 4;

enum Step {
    Opens,
    Closes,
    /// What follows lies inside it, up to the end of the statement.
    Governs(usize),
    EndsStatement,
    Nothing,
}

pub fn check(tokens: &[Token], dialect: Dialect) -> Result<(), Diagnostic> {
    // For each open bracket, the depth just outside it, and whether a statement follows it.
    let mut open: Vec<(usize, bool)> = Vec::new();
    let (mut depth, mut after_head) = (0, false);
    let floor = |open: &[(usize, bool)]| open.last().map_or(0, |(outside, _)| outside + LEVEL);
    for (at, token) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| &tokens[before]);
        if token.starts_line && !after_head && !before.is_some_and(goes_on) {
            depth = floor(&open);
        }
        after_head = false;
        match step(token, before, dialect) {
            Step::Opens => {
                open.push((depth, before.is_some_and(|word| matches!(word.text, "if" | "for" | "while" | "foreach"))));
                depth += LEVEL;
            }
            Step::Closes => {
                (depth, after_head) = open.pop().unwrap_or_default();
                if token.text == "}" && tokens.get(at + 1).is_some_and(|next| next.class == Class::Word) {
                    depth = floor(&open);
                }
            }
            Step::Governs(weight) => depth += weight,
            Step::EndsStatement => depth = floor(&open),
            Step::Nothing => {}
        }
        if depth + LEVEL * depth_in_string(token) > LEVEL * MAX_NESTING {
            return Err(nested_too_deeply(Span::new(token.start, token.end())));
        }
    }
    Ok(())
}

/// Whether a line that ends in this token leaves its statement unfinished.
fn goes_on(last: &Token) -> bool {
    match last.class {
        Class::Sign => !matches!(last.text, ")" | "]" | "}" | ":" | "++" | "--"),
        _ => ["then", "do", "else", "of"].iter().any(|word| last.text.eq_ignore_ascii_case(word)),
    }
}

fn step(token: &Token, before: Option<&Token>, dialect: Dialect) -> Step {
    let is = |words: &[&str]| words.iter().any(|word| token.text.eq_ignore_ascii_case(word));
    // A ladder of `else if` is read as a row.
    let is_rung = || before.is_some_and(|word| word.text.eq_ignore_ascii_case("else") || word.text == "иначе");
    match (token.class, token.text, dialect) {
        (Class::Sign, "(" | "[" | "{", _) => Step::Opens,
        (Class::Sign, ")" | "]" | "}", _) => Step::Closes,
        (Class::Sign, ";" | ",", _) => Step::EndsStatement,
        (Class::Sign, "=>" | "->", _) => Step::Governs(2),
        (Class::Sign, "?" | "<" | "^", _) => {
            Step::Governs(usize::from(token.text != "^" || dialect == Dialect::Pascal))
        }
        (Class::Word, _, Dialect::Kumir) => match token.text.to_lowercase().as_str() {
            "если" if is_rung() => Step::Nothing,
            "если" | "выбор" | "нц" => Step::Opens,
            "все" | "всё" | "кц" | "кц_при" => Step::Closes,
            _ => Step::Nothing,
        },
        (Class::Word, _, Dialect::Pascal) if is(&["begin", "case", "try", "record", "repeat"]) => Step::Opens,
        (Class::Word, _, Dialect::Pascal) if is(&["end", "until"]) => Step::Closes,
        (Class::Word, ..) if is(&["if", "for", "foreach", "while", "with", "loop", "lambda"]) && !is_rung() => {
            Step::Governs(LEVEL)
        }
        (Class::Word, ..) if is(&["do", "of", "new", "yield"]) => Step::Governs(1),
        _ => Step::Nothing,
    }
}

/// A formatted string holds expressions.
fn depth_in_string(token: &Token) -> usize {
    if token.class != Class::Quoted || !token.text.contains('{') {
        return 0;
    }
    let depths = token.text.bytes().scan(0usize, |depth, byte| {
        *depth = match byte {
            b'(' | b'[' | b'{' => *depth + 1,
            b')' | b']' | b'}' => depth.saturating_sub(1),
            _ => *depth,
        };
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
