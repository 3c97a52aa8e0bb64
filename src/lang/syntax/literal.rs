//! Numbers and escapes, which the languages write nearly alike.

use super::ast::{Expr, ExprKind, Helper};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;

messages! {
    number_too_large() =>
        "whole numbers beyond 64 bits are not supported",
        "целые числа длиннее 64 бит не поддерживаются";
    bad_number(text) => "`{text}` is not a number", "`{text}` не является числом";
}

/// Reads `12`, `1_000`, `0x1F`, `0b101`, `0o17`, `1.5` or `1e9`, with no sign or suffix.
pub fn number(text: &str, span: Span) -> Result<Expr, Diagnostic> {
    let (radix, body) = radix_and_digits(text);
    let malformed = || Diagnostic::error(bad_number(text)).at(span);
    let kind = if radix == 10 && body.contains(['.', 'e']) {
        ExprKind::Real(body.parse().map_err(|_| malformed())?)
    } else {
        ExprKind::Int(i64::from_str_radix(&body, radix).map_err(|error| match error.kind() {
            std::num::IntErrorKind::PosOverflow => Diagnostic::unsupported(number_too_large()).at(span),
            _ => malformed(),
        })?)
    };
    Ok(Expr::new(kind, span))
}

/// `number`, for a language whose whole numbers have any length.
pub fn unbounded(text: &str, span: Span) -> Result<Expr, Diagnostic> {
    let (radix, digits) = radix_and_digits(text);
    number(text, span).or_else(|error| {
        if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
            return Err(error);
        }
        Ok(Expr::builtin(Helper::Long, vec![Expr::text(digits, span), Expr::int(radix.into(), span)], span))
    })
}

fn radix_and_digits(text: &str) -> (u32, String) {
    let digits = text.replace(['_', '\''], "").to_ascii_lowercase();
    match digits.split_at_checked(2) {
        Some(("0x", body)) => (16, body.to_owned()),
        Some(("0b", body)) => (2, body.to_owned()),
        Some(("0o", body)) => (8, body.to_owned()),
        _ => (10, digits),
    }
}

/// Replaces backslash escapes. An unknown one keeps its backslash, as in Python.
pub fn unescape(body: &str) -> String {
    let mut text = String::with_capacity(body.len());
    let mut rest = body;
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        let (meant, length) = read_escape(escape);
        text.extend(meant);
        rest = &escape[length..];
    }
    text + rest
}

/// The character that an escape means, and how many bytes after the backslash it takes.
fn read_escape(escape: &str) -> (Option<char>, usize) {
    let coded = |skip: usize, digits: usize, radix: u32| {
        let code = u32::from_str_radix(escape.get(skip..skip + digits)?, radix).ok()?;
        Some((Some(char::from_u32(code)?), skip + digits))
    };
    let simple = |meant: char| Some((Some(meant), 1));
    let known = escape.chars().next().and_then(|first| match first {
        'n' => simple('\n'),
        't' => simple('\t'),
        'r' => simple('\r'),
        'a' => simple('\x07'),
        'b' => simple('\x08'),
        'f' => simple('\x0c'),
        'v' => simple('\x0b'),
        '\\' | '\'' | '"' | '`' | '$' => simple(first),
        '\n' => Some((None, 1)),
        'x' => coded(1, 2, 16),
        'u' => coded(1, 4, 16).or_else(|| surrogate_pair(escape)),
        'U' => coded(1, 8, 16),
        '0'..='7' => (1..=3).rev().find_map(|digits| coded(0, digits, 8)),
        _ => None,
    });
    known.unwrap_or((Some('\\'), 0))
}

/// The two halves of an emoji, as in `\ud83d\ude00`.
fn surrogate_pair(escape: &str) -> Option<(Option<char>, usize)> {
    let (high, low) = escape.get(1..11)?.split_once("\\u")?;
    let [high, low] = [high, low].map(|half| u16::from_str_radix(half, 16).ok());
    Some((Some(char::decode_utf16([high?, low?]).next()?.ok()?), 11))
}
