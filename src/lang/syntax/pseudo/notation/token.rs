//! The words, numbers, strings and signs of a text, each with its place.

use std::ops::Range;
use std::sync::Arc;

use super::comments::Scan;
use crate::base::source::Span;

/// Where one sign starts another, the longer comes first.
const LONG_SIGNS: [&str; 41] = [
    "::=", "===", "!==", "=/=", "**=", "//=", "<<=", ">>=", "||=", "&&=", "..<", "..=", "...", ":=", "==", "!=", "<>",
    "<=", ">=", "=<", "=>", "->", "<-", "+=", "-=", "*=", "/=", "%=", ".=", "~=", "++", "--", "&&", "||", "<<", ">>",
    "..", "::", "??", "**", "//",
];
const ASSIGNMENTS: [&str; 14] = ["=", ":=", "<-", "←", "+=", "-=", "*=", "/=", "%=", "//=", "**=", "||=", "&&=", ".="];
const COMPARISONS: [&str; 14] = ["=", "==", "===", "!=", "!==", "<>", "~=", "=/=", "<", ">", "<=", ">=", "=<", "∉"];
const ARITHMETIC: [&str; 8] = ["+", "-", "*", "/", "//", "%", "**", "^"];
/// No bracket's partner is looked for further away, which keeps every pass linear.
pub const SIGHT: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Text,
    Sign,
    /// Starts each line, the first too. Its text is the line's margin.
    Newline,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: Arc<str>,
    /// What tables compare: lower case, with `е` for `ё`.
    pub key: Arc<str>,
    pub span: Span,
    /// Whether a blank stands before it.
    pub is_spaced: bool,
    /// Put here by a table rather than written.
    pub is_made: bool,
    /// Known only once the phrases are read.
    pub starts_statement: bool,
    /// The word of the Russian tables that it spells in Latin letters, or is a form of.
    pub russian: Option<Arc<str>>,
    /// For a line: which numbered list it is in, and its number there.
    pub step: Option<(usize, Arc<str>)>,
}

impl Token {
    pub fn new(kind: Kind, text: &str, span: Span, is_spaced: bool) -> Self {
        let text: Arc<str> = text.into();
        let key = match kind {
            Kind::Newline => "\n".into(),
            Kind::Word if text.chars().any(|letter| fold_letter(letter) != letter) => fold(&text).into(),
            _ => Arc::clone(&text),
        };
        Self { kind, text, key, span, is_spaced, is_made: false, starts_statement: false, russian: None, step: None }
    }

    pub fn is(&self, key: &str) -> bool {
        &*self.key == key
    }

    pub fn is_any(&self, keys: &[&str]) -> bool {
        keys.contains(&&*self.key)
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn is_newline(&self) -> bool {
        self.kind == Kind::Newline
    }

    pub fn opens(&self) -> bool {
        self.is_any(&["(", "[", "{"])
    }

    pub fn closes(&self) -> bool {
        self.is_any(&[")", "]", "}"])
    }

    pub fn assigns(&self) -> bool {
        self.kind == Kind::Sign && self.is_any(&ASSIGNMENTS)
    }

    pub fn compares(&self) -> bool {
        self.kind == Kind::Sign && self.is_any(&COMPARISONS)
    }

    pub fn computes(&self) -> bool {
        self.kind == Kind::Sign && self.is_any(&ARITHMETIC)
    }

    /// Whether this is a sign that no language gives a meaning.
    pub fn is_odd(&self) -> bool {
        self.kind == Kind::Sign && !self.text.is_ascii() && !self.is_any(&["∧", "∨", "¬", "∈", "∉", "∪", "∩", "←", "⧺"])
    }

    /// Whether a value could end here, if a word is a name.
    pub fn may_end_value(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Number | Kind::Text) || self.closes()
    }

    /// For a line, the width of its margin.
    pub fn indent(&self) -> usize {
        self.text.chars().fold(0, |column, blank| if blank == '\t' { (column / 4 + 1) * 4 } else { column + 1 })
    }

    /// For a line, the same with another margin.
    pub fn with_margin(&self, margin: &str) -> Self {
        Self { text: margin.into(), ..self.clone() }
    }
}

/// Every letter keeps its length in bytes.
fn fold_letter(letter: char) -> char {
    match letter {
        'Ё' | 'ё' => 'е',
        'А'..='Я' => char::from_u32(u32::from(letter) + u32::from('а') - u32::from('А')).unwrap_or(letter),
        _ => letter.to_ascii_lowercase(),
    }
}

pub fn fold(text: &str) -> String {
    text.chars().map(fold_letter).collect()
}

pub fn is_word_character(character: char) -> bool {
    // The general test is slow for Russian letters.
    matches!(character, 'А'..='я' | '_') || character.is_alphanumeric()
}

/// The tokens of a table's own text, which has no comments. They all get one place.
pub fn made(text: &str, span: Span) -> Vec<Token> {
    let mut tokens = plain(text);
    for token in &mut tokens {
        (token.span, token.is_made) = (span, true);
    }
    tokens
}

/// The tokens of one line, with nothing taken for a comment.
pub fn plain(line: &str) -> Vec<Token> {
    let mut quotes = line.match_indices('"').map(|(at, _)| at);
    let strings = std::iter::from_fn(|| Some(quotes.next()?..quotes.next()? + 1)).collect();
    split(line, &Scan { comments: Vec::new(), strings }).split_off(1)
}

pub fn split(text: &str, scan: &Scan) -> Vec<Token> {
    let (mut comments, mut strings) = (scan.comments.iter().peekable(), scan.strings.iter().peekable());
    let mut tokens = vec![line_at(text, 0)];
    let (mut at, mut is_spaced) = (0, true);
    while let Some(first) = text[at..].chars().next() {
        if let Some(comment) = comments.next_if(|comment| comment.start <= at) {
            let breaks = text[comment.clone()].match_indices('\n');
            tokens.extend(breaks.map(|(offset, _)| line_at(text, comment.start + offset + 1)));
            (at, is_spaced) = (comment.end.max(at), true);
            continue;
        }
        let rest = &text[at..];
        let (kind, length) = match strings.next_if(|string| string.start <= at) {
            Some(string) => (Kind::Text, string.end.saturating_sub(at)),
            None if first == '\\' && rest[1..].trim_start_matches(' ').starts_with('\n') => {
                (at, is_spaced) = (at + rest.find('\n').unwrap_or(0) + 1, true);
                continue;
            }
            None if first.is_whitespace() => {
                tokens.extend((first == '\n').then(|| line_at(text, at + 1)));
                (at, is_spaced) = (at + first.len_utf8(), true);
                continue;
            }
            None if first.is_ascii_digit() => (Kind::Number, number_length(rest)),
            None if is_word_character(first) => (Kind::Word, word_length(rest)),
            None => {
                let may_be_long = rest.as_bytes().get(1).is_some_and(u8::is_ascii_punctuation);
                let starts = |sign: &&&str| sign.as_bytes()[0] == rest.as_bytes()[0] && rest.starts_with(**sign);
                let sign = may_be_long.then(|| LONG_SIGNS.iter().find(starts)).flatten();
                (Kind::Sign, sign.map_or(first.len_utf8(), |sign| sign.len()))
            }
        };
        let mut range = at..at + length;
        at = range.end;
        let is_prefix = |last: &mut Token| kind == Kind::Text && !is_spaced && last.is_any(&["f", "r", "$"]);
        if let Some(prefix) = tokens.pop_if(is_prefix) {
            (range.start, is_spaced) = (prefix.span.start as usize, prefix.is_spaced);
        }
        tokens.push(token_at(text, range, kind, is_spaced));
        is_spaced = false;
    }
    tokens
}

fn token_at(text: &str, range: Range<usize>, kind: Kind, is_spaced: bool) -> Token {
    let (written, span) = (&text[range.clone()], Span::new(range.start, range.end));
    let lowered = |sign: char| char::from_digit(u32::from(sign).wrapping_sub(u32::from('₀')), 10);
    if kind == Kind::Word && written.contains(|sign| sign == '\'' || lowered(sign).is_some()) {
        let is_primed = written.split_once('\'').is_some_and(|(before, after)| !is_soft_sign(before, after));
        let word: String = written
            .replace('\'', if is_primed { "_" } else { "" })
            .chars()
            .map(|sign| lowered(sign).unwrap_or(sign))
            .collect();
        return Token::new(kind, &word, span, is_spaced);
    }
    Token::new(kind, written, span, is_spaced)
}

fn line_at(text: &str, start: usize) -> Token {
    let margin = text[start..].len() - text[start..].trim_start_matches([' ', '\t']).len();
    Token::new(Kind::Newline, &text[start..start + margin], Span::new(start.saturating_sub(1), start), true)
}

/// Takes in the apostrophe that stands for a soft sign, as in `vernut'`, and the prime of `x'`.
fn word_length(text: &str) -> usize {
    let length = text.len() - text.trim_start_matches(is_word_character).len();
    let (word, rest) = text.split_at(length);
    match rest.strip_prefix('\'') {
        Some(after) if is_soft_sign(word, after) => {
            length + 1 + after.len() - after.trim_start_matches(is_word_character).len()
        }
        Some(after) if is_prime(word, after) => text.len() - after.trim_start_matches('\'').len(),
        _ => length,
    }
}

pub fn is_soft_sign(before: &str, after: &str) -> bool {
    let word = &before[before.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).len()..];
    let ends_word = word.len() > 3 && word.ends_with(['t', 'h', 'T', 'H']) && !word.eq_ignore_ascii_case("print");
    (ends_word && after.chars().next().is_none_or(|next| " \n(:;".contains(next)))
        || (word.len() > 2 && after.starts_with("sh"))
        || (matches!(word, "isn" | "doesn") && after.starts_with("t "))
}

/// Whether the apostrophe between these texts ends a name, rather than starting a string.
pub fn is_prime(before: &str, after: &str) -> bool {
    let word = before.chars().rev().take(4).take_while(|letter| is_word_character(*letter)).count();
    let is_prefix = word == 1 && before.ends_with(['f', 'r', 'b']) && !after.starts_with([' ', ',', ')']);
    (1..=3).contains(&word) && !is_prefix && !after.starts_with(is_word_character)
}

/// Also `2x3`, and a step's number such as `8.2.1`.
fn number_length(text: &str) -> usize {
    let mut rest = text.trim_start_matches(is_word_character);
    while rest.strip_prefix('.').is_some_and(|after| after.starts_with(|next: char| next.is_ascii_digit())) {
        rest = rest[1..].trim_start_matches(is_word_character);
    }
    text.len() - rest.len()
}

/// The place just after the partner of the bracket at `open`.
pub fn after_group(tokens: &[Token], open: usize) -> Option<usize> {
    tokens.get(open).filter(|token| token.opens())?;
    let mut depth = 0usize;
    let length = tokens[open..].iter().take(SIGHT).position(|token| {
        depth = depth + usize::from(token.opens()) - usize::from(token.closes());
        depth == 0
    })?;
    Some(open + length + 1)
}

/// Each line starts with its `Newline`.
pub fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(|_, next| !next.is_newline())
}

/// The margin of the next line that is not empty.
pub fn next_indent(tokens: &[Token]) -> Option<usize> {
    tokens
        .windows(2)
        .take(SIGHT)
        .find(|pair| pair[0].is_newline() && !pair[1].is_newline())
        .map(|pair| pair[0].indent())
}

/// Tokens as they were written, with single blanks.
pub fn written(tokens: &[Token]) -> String {
    let pieces = tokens.iter().flat_map(|token| [if token.is_spaced { " " } else { "" }, &token.text]);
    pieces.collect::<String>().trim().to_owned()
}
