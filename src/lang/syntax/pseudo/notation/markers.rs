//! The number, letter or bullet that stands before a line of a listing.

use std::sync::Arc;

use super::token::{self, Kind, Token};
use super::vocabulary::core_role;

const STEP_WORDS: [&str; 11] =
    ["блок", "block", "box", "шаг", "step", "пункт", "п", "shag", "строка", "line", "действие"];
const BULLETS: [&str; 15] = ["§", "○", "■", "-", "•", "*", "◦", "▪", "+", "●", "►", "▸", "➢", "‣", "✓"];

/// What stands before a line's code.
pub struct Marker {
    /// In tokens.
    pub length: usize,
    /// A letter or a bullet has none.
    pub number: Option<Arc<str>>,
}

pub fn marker(line: &[Token]) -> Option<Marker> {
    let is_worded = line.first()?.is_any(&STEP_WORDS);
    let mut at = usize::from(is_worded);
    at += usize::from(is_worded && line.get(at)?.is_any(&[".", "№", "#"]));
    let is_bracketed = line.get(at)?.is_any(&["(", "["]) && !is_worded;
    at += usize::from(is_bracketed);
    let label = line.get(at)?;
    // «1 шаг.» and «1°.»
    let is_suffix = |word: &Token| label.kind == Kind::Number && word.is_any(&["шаг", "step", "°"]);
    at += usize::from(line.get(at + 1).is_some_and(is_suffix));
    let is_marked = line.get(at + 1).is_some_and(|mark| !mark.is_spaced && mark.is_any(&[".", ")", ":", "]"]));
    let is_dashed = is_worded && line.get(at + 1).is_some_and(|dash| dash.is("-"));
    let length = at + 1 + usize::from(is_marked || is_dashed);
    let next = line.get(length);
    let is_apart = next.is_none_or(|next| next.is_spaced || (is_marked && next.is_word()));
    let goes_on = next.is_some_and(|next| {
        let is_shape = next.is_any(&["<", "/"]) && line.get(length + 1).is_some_and(|inside| !inside.is_spaced);
        (next.kind == Kind::Sign && !next.opens() && !next.closes() && !is_marked && !is_shape)
            || (core_role(&next.key) == "times" && label.kind != Kind::Sign)
    });
    let is_sentence =
        is_marked && next.is_some_and(|next| line[at + 1].is(")") || (line[at + 1].is(".") && next.is_spaced));
    let number = match label.kind {
        _ if !is_apart || goes_on || (is_bracketed && !is_marked) => return None,
        Kind::Number if label.text.chars().all(|sign| sign.is_ascii_digit() || sign == '.') => {
            Some(Arc::clone(&label.text))
        }
        Kind::Number | Kind::Word if is_sentence && is_step_name(&label.text) => Some(Arc::clone(&label.key)),
        Kind::Word if label.text.chars().count() == 1 && is_sentence => None,
        // Word draws a hollow bullet with this letter.
        Kind::Word
            if at == 0
                && label.is("o")
                && next.is_some_and(|next| {
                    next.is_word() && !matches!(core_role(&next.key), "in" | "is" | "to" | "and" | "or" | "mod" | "div")
                }) =>
        {
            None
        }
        Kind::Sign
            if at == 0 && label.is_any(&BULLETS) && next.is_some_and(|next| next.is_word() && next.is_spaced) =>
        {
            None
        }
        _ => return None,
    };
    Some(Marker { length, number })
}

/// How many of a line's first tokens are its number or its bullet.
pub fn marker_length(line: &[Token]) -> usize {
    marker(line).map_or(0, |marker| marker.length)
}

/// Whether nothing but a number or a bullet stands on the last line of these tokens.
pub fn is_marker(tokens: &[Token]) -> bool {
    let length = tokens.iter().rev().take(8).take_while(|token| !token.is_newline()).count();
    let line = &tokens[tokens.len() - length..];
    let is_part = |token: &Token| token.is_any(&STEP_WORDS) || !token.is_word() || token.text.chars().count() == 1;
    marker_length(line) == length || (length < 3 && line.iter().all(is_part) && !line[length - 1].is_word())
}

/// `A1`, `2а` or `IV`.
fn is_step_name(text: &str) -> bool {
    let letters = text.chars().filter(|sign| sign.is_alphabetic()).count();
    (letters == 1 && text.contains(|sign: char| sign.is_ascii_digit())) || text.chars().all(|sign| "IVX".contains(sign))
}

/// Brings the rarer ways of marking lines to the usual ones.
pub fn evened(tokens: Vec<Token>) -> Vec<Token> {
    without_dots_of_initials(with_letters_numbered(with_bullets_indented(tokens)))
}

/// A lettered list starts at its first letter. Without that, «е.» at the start of a line is a word cut short.
fn without_dots_of_initials(tokens: Vec<Token>) -> Vec<Token> {
    let is_dotted = |line: &&[Token]| {
        marker_length(&line[1..]) == 2 && line[1].key.chars().count() == 1 && line[1].is_word() && line[2].is(".")
    };
    let dotted: Vec<_> = token::lines(&tokens).filter(is_dotted).collect();
    if dotted.is_empty() || dotted.iter().any(|line| line[1].is_any(&["а", "a", "i"])) {
        return tokens;
    }
    let kept = |line| if is_dotted(&line) { [&line[..2], &line[3..]] } else { [line, &[]] };
    token::lines(&tokens).flat_map(kept).flatten().cloned().collect()
}

/// Reads `- - step` as a bullet that stands one level deeper than `- step`.
fn with_bullets_indented(tokens: Vec<Token>) -> Vec<Token> {
    let extra = |line: &[Token]| {
        let is_same = |pair: &&[Token]| pair[0].is_any(&BULLETS) && pair[1].key == pair[0].key && pair[1].is_spaced;
        let count = line[1..].windows(2).take_while(is_same).count();
        if marker(&line[1 + count..]).is_some() { count } else { 0 }
    };
    if token::lines(&tokens).all(|line| extra(line) == 0) {
        return tokens;
    }
    let indented = |line: &[Token]| {
        let margin = " ".repeat(line[0].indent() + 4 * extra(line));
        [&[line[0].with_margin(&margin)], &line[1 + extra(line)..]].concat()
    };
    token::lines(&tokens).flat_map(indented).collect()
}

/// In an outline whose sections have letters, «Б.3.1» is step 2.3.1, and «Б.» is step 2.
fn with_letters_numbered(tokens: Vec<Token>) -> Vec<Token> {
    let is_lettered = |rest: &[Token]| {
        matches!(rest, [letter, dot, number, ..]
            if letter.is_word() && letter.text.chars().count() == 1 && dot.is(".") && !dot.is_spaced
                && number.kind == Kind::Number && !number.is_spaced)
    };
    let mut sections: Vec<_> =
        token::lines(&tokens).filter(|line| is_lettered(&line[1..])).map(|line| &line[1].text).collect();
    if sections.len() < 2 {
        return tokens;
    }
    sections.dedup();
    let (mut read, mut at) = (Vec::<Token>::with_capacity(tokens.len()), 0);
    while let Some(token) = tokens.get(at) {
        let is_heading = at > 0 && tokens[at - 1].is_newline() && tokens.get(at + 1).is_some_and(|dot| dot.is("."));
        let (number, length) = match sections.iter().position(|letter| **letter == token.text) {
            Some(section) if is_lettered(&tokens[at..]) => (format!("{}.{}", section + 1, tokens[at + 2].text), 3),
            Some(section) if is_heading && tokens.get(at + 2).is_some_and(|title| title.is_spaced) => {
                ((section + 1).to_string(), 1)
            }
            _ => {
                read.push(token.clone());
                at += 1;
                continue;
            }
        };
        read.push(Token::new(Kind::Number, &number, token.span.to(tokens[at + length - 1].span), token.is_spaced));
        at += length;
    }
    read
}
