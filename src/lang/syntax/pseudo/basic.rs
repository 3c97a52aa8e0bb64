//! Respells Basic's habits as pseudo-code, in a file that shows them.

use std::collections::HashSet;

use super::{Result, words};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::rewrite::Rewritten;

messages! {
    no_gosub() => "`GOSUB` is not supported", "`GOSUB` не поддерживается";
    no_gosub_hint() => "write `SUB name` … `END SUB` and call it", "напишите `SUB имя` … `END SUB` и вызовите её";
}

pub fn is_basic(text: &str) -> bool {
    let is_marked = |line: &str| {
        let line = line.trim().to_ascii_lowercase();
        let (first, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let is_worded = rest.starts_with(words::is_word_character);
        (matches!(first, "rem" | "dim" | "next" | "gosub") && is_worded)
            || first == "wend"
            || rest.contains(": next ")
            || rest.ends_with("then exit do")
            || (first == "input" && rest.ends_with('$'))
            || (first.ends_with('$') && rest.starts_with('='))
    };
    text.lines().any(is_marked) && !text.contains(":=") && !text.contains('{')
}

/// A word, a string, a remark, or one other character.
fn token(rest: &str) -> &str {
    let line = || rest.split('\n').next().unwrap_or("");
    let word = rest.len() - rest.trim_start_matches(words::is_word_character).len();
    let length = match rest.chars().next() {
        Some(quote @ ('"' | '\'')) => rest[1..]
            .find([quote, '\n'])
            .map_or(rest.len(), |at| at + 1 + usize::from(rest[at + 1..].starts_with(quote))),
        Some('#') => line().len(),
        _ if rest[..word].eq_ignore_ascii_case("rem") && !rest[word..].trim_start().starts_with('=') => line().len(),
        Some(other) => word.max(other.len_utf8()),
        None => 0,
    };
    &rest[..length]
}

pub fn respell(text: &str) -> Result<Rewritten<'_>> {
    let mut respelt = Rewritten::new(text);
    let mut arrays = HashSet::new();
    // For each open bracket, whether it holds indices.
    let mut open: Vec<bool> = Vec::new();
    let (mut at, mut command, mut previous) = (0, String::new(), String::new());
    let mut open_loops = 0;
    while at < text.len() {
        let piece = token(&text[at..]);
        let range = at..at + piece.len();
        let follows_word = text[..at].ends_with(words::is_word_character);
        at = range.end;
        let word = piece.to_lowercase();
        let ahead = text[at..text.floor_char_boundary(at + 200)].split('\n').next().unwrap_or("").trim().to_lowercase();
        let next = token(&ahead);
        let starts = command.is_empty() && !piece.trim().is_empty();
        if starts {
            command.clone_from(&word);
        }
        let declares = command == "dim";
        let has_bounds = ahead.split([',', ')']).next().is_some_and(|extent| extent.contains(" to "));
        let is_suffix = word == "$"
            || (word == "%"
                && text[at..].chars().next().is_none_or(|after| " \n,;:)".contains(after))
                && !next.starts_with(char::is_numeric))
            || (word == "%" && (declares || arrays.contains(&previous)));
        let is_head = matches!(command.as_str(), "if" | "elif" | "while" | "for" | "case" | "def" | "function" | "sub");
        let spelling = match word.as_str() {
            "gosub" => {
                let span = Span::new(range.start, range.end);
                return Err(Diagnostic::unsupported(no_gosub()).with_hint(no_gosub_hint()).at(span));
            }
            _ if is_suffix && follows_word => Some("_"),
            "(" => {
                if declares && open.is_empty() {
                    arrays.insert(previous.clone());
                }
                open.push(arrays.contains(&previous));
                arrays.contains(&previous).then_some(if declares && !has_bounds { "[0:" } else { "[" })
            }
            ")" => (open.pop() == Some(true)).then_some("]"),
            "," if declares && open == [true] && !has_bounds => Some(", 0:"),
            "to" if declares => Some(":"),
            ";" if matches!(command.as_str(), "print" | "input") && !ahead.contains(" = ") => {
                Some(if next.is_empty() { "" } else { "," })
            }
            ":" if previous == ")" && open.is_empty() && !is_head && !next.is_empty() => Some(";"),
            "do" if starts && matches!(next, "while" | "until") => {
                open_loops += 1;
                at += text[at..].len() - text[at..].trim_start_matches(' ').len();
                Some("")
            }
            "loop" if starts && next.is_empty() && open_loops > 0 => {
                open_loops -= 1;
                Some("wend")
            }
            _ if word.starts_with("rem ") && !starts => Some(""),
            _ => None,
        };
        match spelling {
            Some(spelling) => respelt.replace(range, spelling),
            None => respelt.keep(range),
        }
        if word == "\n" || (open.is_empty() && matches!(word.as_str(), ":" | "then" | "else")) {
            command.clear();
        }
        if !word.trim().is_empty() && spelling != Some("_") {
            previous = word;
        }
    }
    Ok(respelt)
}
