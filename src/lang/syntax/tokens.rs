//! Splits any text into tokens, however broken it is, by rules that fit each dialect roughly.
//!
//! The grammars do not read these. They serve what must look at a text that may not parse.

use std::ops::Range;

use super::Dialect;

/// Longest first. `=!` is left as two signs, since `a =! b` can be an assignment.
const SIGNS: [&str; 32] = [
    "===", "!==", "<<=", ">>=", "**=", "//=", "...", "==", "!=", "<>", "<=", ">=", "=>", "=<", ":=", "+=", "-=", "*=",
    "/=", "%=", "&=", "|=", "^=", "&&", "||", "++", "--", "->", "::", "..", "<<", ">>",
];
const DOUBLED_SIGNS: [&str; 3] = ["**", "//", "??"];
/// A regular expression with no closing slash this near is taken for a division.
const LONGEST_PATTERN: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    Number,
    Quoted,
    /// A string that runs to the end of its line.
    Unclosed,
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub class: Class,
    pub text: &'t str,
    pub start: usize,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }
}

/// The tokens, and the places of the comments between them.
pub fn split(text: &str, dialect: Dialect) -> (Vec<Token<'_>>, Vec<Range<usize>>) {
    let (mut tokens, mut comments) = (Vec::<Token>::with_capacity(text.len() / 3), Vec::new());
    let (mut at, mut starts_line) = (0, true);
    while let Some(first) = text[at..].chars().next() {
        // KuMir's editor draws the indentation as dots.
        if first.is_whitespace() || (starts_line && dialect == Dialect::Kumir && matches!(first, '.' | '*')) {
            starts_line |= first == '\n';
            at += first.len_utf8();
            continue;
        }
        let rest = &text[at..];
        let before = tokens.last().filter(|_| !starts_line);
        if let Some(length) = comment(rest, dialect, before) {
            comments.push(at..at + length);
            at += length;
            continue;
        }
        let (class, length) = token(rest, first, dialect, before);
        tokens.push(Token { class, text: &rest[..length], start: at, starts_line: std::mem::take(&mut starts_line) });
        at += length;
    }
    (tokens, comments)
}

fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// The length up to and with `closer`, or of all the rest.
fn through(text: &str, opener: usize, closer: &str) -> usize {
    text[opener..].find(closer).map_or(text.len(), |length| opener + length + closer.len())
}

fn ends_value(token: Option<&Token>) -> bool {
    token.is_some_and(|token| token.class != Class::Sign || matches!(token.text, ")" | "]"))
}

fn comment(rest: &str, dialect: Dialect, before: Option<&Token>) -> Option<usize> {
    let is_to_line_end = match (rest.as_bytes(), dialect) {
        ([b'#', ..], Dialect::Python) | ([b'#' | b'|', ..] | [b'/', b'/', ..], Dialect::Kumir) => true,
        ([b'!', ..], Dialect::Kumir) => !rest.starts_with("!="),
        (_, Dialect::Python | Dialect::Kumir) => false,
        ([b'{', ..], Dialect::Pascal) => return Some(through(rest, 1, "}")),
        ([b'(', b'*', ..], Dialect::Pascal) => return Some(through(rest, 2, "*)")),
        ([b'/', b'/', ..], Dialect::Pseudo) => !ends_value(before) || reads_as_words(&rest[2..]),
        ([b'/', b'/', ..], _) => true,
        (_, Dialect::Pascal | Dialect::JavaScript) if !rest.starts_with("/*") => false,
        ([b'/', b'*', ..], _) if dialect != Dialect::Pascal => return Some(through(rest, 2, "*/")),
        ([b'#', ..], Dialect::Pseudo) => before.is_none() || ends_value(before) || rest.starts_with("# "),
        ([b'-', b'-', b' ', ..], Dialect::Pseudo) => before.is_none() || reads_as_words(&rest[2..]),
        ([b'#', ..], _) => before.is_none() && !rest.starts_with("#define"),
        _ => false,
    };
    is_to_line_end.then(|| line_length(rest))
}

/// Whether what follows a sign that may be an operator is more like a remark than an operand.
fn reads_as_words(text: &str) -> bool {
    let mut words = text[..text.floor_char_boundary(200)].lines().next().unwrap_or("").split_whitespace();
    let is_plain = |word: &str| word.chars().all(char::is_alphabetic);
    words.next().is_some_and(|first| !first.is_ascii() || (is_plain(first) && words.next().is_some_and(is_plain)))
}

fn token(rest: &str, first: char, dialect: Dialect, before: Option<&Token>) -> (Class, usize) {
    let is_wordy = matches!(dialect, Dialect::Pascal | Dialect::Kumir);
    let word = || rest.find(|next| !is_letter(next)).unwrap_or(rest.len());
    let prefix = before.filter(|before| before.text.as_bytes().as_ptr_range().end == rest.as_ptr());
    match (first, prefix.map_or("", |prefix| prefix.text), dialect) {
        ('0'..='9', ..) => (Class::Number, number(rest)),
        _ if is_letter(first) => (Class::Word, word()),
        // The apostrophe of `it's`, in a sentence.
        ('\'', before, _) if before.ends_with(char::is_alphabetic) && is_contraction(rest) => (Class::Sign, 1),
        ('"' | '\'', ..) if !is_wordy && (rest.starts_with("\"\"\"") || rest.starts_with("'''")) => {
            (Class::Quoted, through(rest, 3, &rest[..3]))
        }
        ('"', "R", Dialect::Cpp) => (Class::Quoted, through(rest, 1, ")\"")),
        ('"', "@", Dialect::CSharp) => (Class::Quoted, through(rest, 1, "\"")),
        ('"' | '\'', ..) => {
            closed(rest, !is_wordy).map_or_else(|| (Class::Unclosed, line_length(rest)), |end| (Class::Quoted, end))
        }
        ('`', _, Dialect::JavaScript | Dialect::Pseudo) => (Class::Quoted, through(rest, 1, "`")),
        ('/', _, Dialect::JavaScript)
            if (!ends_value(before) || before.is_some_and(|before| before.text == "return"))
                && let Some(end) = closed(&rest[..rest.floor_char_boundary(LONGEST_PATTERN)], true) =>
        {
            (Class::Quoted, end)
        }
        ('(' | ')' | '[' | ']' | '{' | '}' | ',' | ';', ..) => (Class::Sign, 1),
        _ => {
            let sign = SIGNS.iter().chain(&DOUBLED_SIGNS).find(|sign| rest.starts_with(**sign));
            (Class::Sign, sign.map_or(first.len_utf8(), |sign| sign.len()))
        }
    }
}

fn is_contraction(text: &str) -> bool {
    let has_ending = ["'s ", "'t ", "'m ", "'re ", "'ve ", "'ll "].iter().any(|ending| text.starts_with(ending));
    has_ending && closed(text, true).is_none()
}

fn number(text: &str) -> usize {
    let bytes = text.as_bytes();
    let belongs = |at: usize| match bytes[at] {
        b'.' | b'\'' => bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    (1..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len())
}

/// The length of a piece that ends, on its own line, with the sign that it starts with.
fn closed(text: &str, has_escapes: bool) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    loop {
        match *bytes.get(at)? {
            b'\n' => return None,
            b'\\' if has_escapes => at += 2,
            byte if byte == bytes[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}
