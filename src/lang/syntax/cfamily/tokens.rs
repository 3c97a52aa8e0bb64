//! Splits the text into tokens, and respells every kind of string literal as the ordinary kind.

use std::borrow::Cow;

use super::{Built, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::{Dialect, limits};

/// How deep interpolated strings may lie in one another.
const MAX_STRING_DEPTH: usize = 16;

/// Longest first.
const SIGNS: [&str; 31] = [
    ">>>=", ">>>", "<<=", ">>=", "<=>", "...", "??=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=", "->", "=>", "::", "??", "##", "..",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Quoted,
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: Cow<'a, str>,
    /// Its place in the student's text; for a macro's own tokens, the place where the macro is used.
    pub span: Span,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.text)
    }

    pub fn sign(text: &'static str, span: Span) -> Self {
        Self { kind: Kind::Sign, text: text.into(), span, starts_line: false }
    }
}

pub fn split(text: &str, dialect: Dialect) -> Built<Vec<Token<'_>>> {
    let mut lexer = Lexer { text, dialect, at: 0, starts_line: true, tokens: Vec::new() };
    while lexer.skip_blanks()? {
        lexer.token(0)?;
    }
    Ok(lexer.tokens)
}

/// An ordinary string literal that means `text`.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

fn continues_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

struct Lexer<'a> {
    text: &'a str,
    dialect: Dialect,
    at: usize,
    starts_line: bool,
    tokens: Vec<Token<'a>>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn push(&mut self, kind: Kind, text: impl Into<Cow<'a, str>>, length: usize) {
        let span = Span::new(self.at, self.at + length);
        let starts_line = std::mem::take(&mut self.starts_line);
        self.tokens.push(Token { kind, text: text.into(), span, starts_line });
        self.at += length;
    }

    fn take(&mut self, kind: Kind, length: usize) {
        self.push(kind, &self.rest()[..length], length);
    }

    fn skip_line(&mut self) {
        self.at += self.rest().find('\n').unwrap_or(self.rest().len());
    }

    fn unclosed(&self, opening: &str) -> Diagnostic {
        let length = self.rest().chars().next().map_or(0, char::len_utf8);
        Diagnostic::error(messages::never_closed(opening)).at(Span::new(self.at, self.at + length))
    }

    /// Skips spaces and comments, and tells whether any text is left.
    fn skip_blanks(&mut self) -> Built<bool> {
        loop {
            let rest = self.rest();
            match rest.chars().next() {
                None => return Ok(false),
                Some('\n') => (self.at, self.starts_line) = (self.at + 1, true),
                Some(blank) if blank.is_whitespace() => self.at += blank.len_utf8(),
                Some('\\') if rest[1..].trim_start_matches([' ', '\t']).starts_with('\n') => {
                    self.skip_line();
                    self.at += 1;
                }
                Some('/') if rest.starts_with("//") => self.skip_line(),
                Some('/') if rest.starts_with("/*") => {
                    self.at += 4 + rest[2..].find("*/").ok_or_else(|| self.unclosed("/*"))?;
                }
                Some('#') if self.starts_line && !is_kept_directive(&rest[1..]) => self.skip_line(),
                _ => return Ok(true),
            }
        }
    }

    fn token(&mut self, depth: usize) -> Built<()> {
        let rest = self.rest();
        let mut chars = rest.chars();
        let (Some(first), second) = (chars.next(), chars.next()) else { return Err(self.unclosed("\"")) };
        let sharp = self.dialect == Dialect::CSharp;
        match first {
            '"' if self.dialect != Dialect::Cpp && rest.starts_with("\"\"\"") => self.text_block()?,
            '"' | '\'' => self.quoted(first)?,
            'R' if self.dialect == Dialect::Cpp && second == Some('"') => self.raw_string()?,
            'L' if matches!(second, Some('"' | '\'')) => self.at += 1,
            '$' | '@' if ["$\"", "$@\"", "@$\"", "@\""].iter().any(|opening| rest.starts_with(opening)) => {
                self.special_string(depth)?;
            }
            '@' if sharp && second.is_some_and(continues_word) => {
                let length = 1 + rest[1..].find(|c| !continues_word(c)).unwrap_or(rest.len() - 1);
                self.push(Kind::Word, format!("{}·", &rest[1..length]), length);
            }
            '0'..='9' => self.number(),
            '.' if second.is_some_and(|c| c.is_ascii_digit()) => self.number(),
            _ if continues_word(first) => {
                self.take(Kind::Word, rest.find(|c| !continues_word(c)).unwrap_or(rest.len()))
            }
            '≠' | '≤' | '≥' => self.push(
                Kind::Sign,
                if first == '≠' {
                    "!="
                } else if first == '≤' {
                    "<="
                } else {
                    ">="
                },
                3,
            ),
            _ => {
                let sign = SIGNS.iter().find(|sign| rest.starts_with(**sign));
                self.take(Kind::Sign, sign.map_or(first.len_utf8(), |sign| sign.len()));
            }
        }
        Ok(())
    }

    fn number(&mut self) {
        let bytes = self.rest().as_bytes();
        let hexadecimal = matches!(bytes, [b'0', b'x' | b'X', ..]);
        let mut length = 1;
        while let Some(&byte) = bytes.get(length) {
            let next = bytes.get(length + 1).copied().unwrap_or(b' ');
            let belongs = match byte {
                b'.' if self.dialect == Dialect::CSharp => next.is_ascii_digit(),
                b'.' => next != b'.',
                b'\'' => next.is_ascii_alphanumeric(),
                b'+' | b'-' => !hexadecimal && bytes[length - 1].eq_ignore_ascii_case(&b'e'),
                _ => byte.is_ascii_alphanumeric() || byte == b'_',
            };
            if !belongs {
                break;
            }
            length += 1;
        }
        self.take(Kind::Number, length);
    }

    fn quoted(&mut self, closing: char) -> Built<()> {
        let mut chars = self.rest().char_indices().skip(1);
        while let Some((at, c)) = chars.next() {
            match c {
                '\\' => drop(chars.next()),
                '\n' => break,
                _ if c == closing => {
                    self.take(Kind::Quoted, at + 1);
                    return Ok(());
                }
                _ => {}
            }
        }
        Err(self.unclosed(&closing.to_string()))
    }

    fn raw_string(&mut self) -> Built<()> {
        let (tag, body) = self.rest()[2..].split_once('(').ok_or_else(|| self.unclosed("\""))?;
        let length = body.find(&format!("){tag}\"")).ok_or_else(|| self.unclosed("\""))?;
        self.push(Kind::Quoted, quote(&body[..length]), length + 2 * tag.len() + 5);
        Ok(())
    }

    /// A `"""` string loses the indentation that all its lines share.
    fn text_block(&mut self) -> Built<()> {
        let (body, _) = self.rest()[3..].split_once("\"\"\"").ok_or_else(|| self.unclosed("\"\"\""))?;
        let lines: Vec<&str> = body.split('\n').skip(usize::from(body.contains('\n'))).collect();
        let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let shared = lines.iter().filter(|line| !line.trim().is_empty()).chain(lines.last()).map(indent).min();
        let trimmed: Vec<&str> = lines.iter().map(|line| line.get(shared.unwrap_or(0)..).unwrap_or("")).collect();
        let text = trimmed.join("\n");
        let text = match self.dialect {
            Dialect::Java => quote(&crate::lang::syntax::literal::unescape(&text)),
            _ => quote(text.strip_suffix('\n').unwrap_or(&text)),
        };
        self.push(Kind::Quoted, text, body.len() + 6);
        Ok(())
    }

    /// C#'s `@"…"` and `$"…"`. The latter becomes `$ ( "text" { hole , width : "format" } … )`.
    fn special_string(&mut self, depth: usize) -> Built<()> {
        if depth == MAX_STRING_DEPTH {
            return Err(limits::nested_too_deeply(Span::new(self.at, self.at + 1)));
        }
        let unclosed = self.unclosed("\"");
        let opening = self.rest().split('"').next().unwrap_or_default();
        let (verbatim, interpolated) = (opening.contains('@'), opening.contains('$'));
        self.push(Kind::Sign, "$", opening.len());
        self.push(Kind::Sign, "(", 1);
        let mut piece = String::from('"');
        let mut length = 0;
        loop {
            let mut chars = self.rest()[length..].chars();
            let (Some(c), next) = (chars.next(), chars.next()) else { return Err(unclosed) };
            length += c.len_utf8();
            match c {
                '"' if verbatim && next == Some('"') => (piece, length) = (piece + "\\\"", length + 1),
                '{' | '}' if interpolated && next == Some(c) => {
                    piece.push(c);
                    length += 1;
                }
                '"' | '{' if c == '"' || interpolated => {
                    self.push(Kind::Quoted, std::mem::replace(&mut piece, String::from('"')) + "\"", length - 1);
                    length = 0;
                    if c == '"' {
                        self.push(Kind::Sign, ")", 1);
                        return Ok(());
                    }
                    self.hole(depth)?;
                }
                '\\' if verbatim => piece.push_str("\\\\"),
                '\\' => {
                    piece.extend([c].into_iter().chain(next));
                    length += next.map_or(0, char::len_utf8);
                }
                '\n' if verbatim => piece.push_str("\\n"),
                '\n' => return Err(unclosed),
                _ => piece.push(c),
            }
        }
    }

    fn hole(&mut self, depth: usize) -> Built<()> {
        let unclosed = self.unclosed("{");
        self.take(Kind::Sign, 1);
        let (mut open, mut choices) = (0usize, 0usize);
        while self.skip_blanks()? {
            match self.rest().as_bytes()[0] {
                b'}' if open == 0 => {
                    self.take(Kind::Sign, 1);
                    return Ok(());
                }
                b':' if open == 0 && choices == 0 => {
                    self.take(Kind::Sign, 1);
                    let Some(length) = self.rest().find('}') else { break };
                    self.push(Kind::Quoted, quote(&self.rest()[..length]), length);
                    continue;
                }
                b':' if open == 0 => choices -= 1,
                b'?' if open == 0 && self.rest().starts_with("? ") => choices += 1,
                b'(' | b'[' | b'{' => open += 1,
                b')' | b']' | b'}' => open = open.saturating_sub(1),
                _ => {}
            }
            self.token(depth + 1)?;
        }
        Err(unclosed)
    }
}

/// Any other line that starts with `#` is of no consequence: an `#include`, a `#pragma`, a comment.
fn is_kept_directive(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t']);
    let word = &line[..line.find(|c| !continues_word(c)).unwrap_or(line.len())];
    ["define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif"].contains(&word)
}
