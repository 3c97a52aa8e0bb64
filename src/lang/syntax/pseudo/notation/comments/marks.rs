//! The signs that may start a comment. Most are operators too, so each is judged by what stands around it.

use super::super::token::is_word_character;
use super::super::vocabulary::{Habit, core_role, is_keyword, is_type};
use super::{SIGHT, Scanner, defines, ends_head, glimpse, is_prose, near, rest_of_line, words};
use crate::lang::syntax::Words;

impl Scanner<'_> {
    /// The length of the comment that starts here.
    pub(super) fn comment(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        let is_mark = |mark: &String| {
            rest.strip_prefix(mark).is_some_and(|after| {
                after.starts_with([' ', ':']) || !(mark.ends_with(is_word_character) || after.starts_with('='))
            }) && self.text[..at].chars().next_back().is_none_or(char::is_whitespace)
        };
        if self.setting.marks.iter().any(is_mark) {
            return Some(rest_of_line(rest).len());
        }
        if rest.starts_with("<!--") {
            return Some(rest.find("-->").map_or(rest_of_line(rest).len(), |end| end + 3));
        }
        if !rest.starts_with(['#', '\'', '/', '(', '{', '-', '|', '%', '▷', '⊳', '‘', '’']) {
            return None;
        }
        let first = &rest[..rest.ceil_char_boundary(1)];
        let is_own = |sign: &str| self.setting.learnt.starts_with(sign);
        if is_own(first) && !rest.starts_with("//") && !rest.starts_with("--") || is_own(near(rest, 2)) {
            return None;
        }
        let before = self.text[self.line_start.min(at)..at].trim_end();
        let alone = before.is_empty();
        let spaced = self.text[..at].ends_with([' ', '\t']);
        let enclosed = |close: &str| rest[2..].find(close).map(|end| end + 2 + close.len());
        let to_line_end = match rest.as_bytes() {
            // GameMaker's `grid[# x, y]` and `list[| i]`.
            [b'#', b' ', ..] if self.text[..at].ends_with('[') && glimpse(rest).contains(']') => false,
            [b'|', b' ', ..] if self.text[..at].ends_with('[') => false,
            [b'#', ..] if at == self.line_start && is_definition(rest) => false,
            [b'#', ..] if is_length(before, glimpse(&rest[1..]), self.measures) => {
                self.measures = true;
                false
            }
            // Basic's comment, where it cannot be a string.
            [b'\'', ..] => {
                let wants_value = before.ends_with(['=', ',', '(', '[', '+']);
                (alone || (spaced && rest[1..].starts_with(' ') && !wants_value))
                    && !rest_of_line(&rest[1..]).contains('\'')
            }
            [b'#', ..] => {
                self.found.hash_comments = true;
                true
            }
            [b'/', b'*', ..] => return Some(enclosed("*/").unwrap_or(rest.len())).filter(|_| rest.len() > 2),
            [b'(', b'*', next, ..] if !next.is_ascii_alphabetic() && (alone || spaced) => {
                return near(rest, 5 * SIGHT).contains("*)").then(|| enclosed("*)"))?;
            }
            [b'(', ..]
                if self.setting.flavours.has(Habit::RoundSlots) && !alone && !self.text[..at].ends_with("  ") =>
            {
                false
            }
            [b'(', ..] => {
                (alone || (spaced && self.brackets == 0))
                    && is_bracketed_remark(before, glimpse(rest), self.setting.world)
            }
            [b'{', ..] => {
                let inside = near(&rest[1..], SIGHT).split_once('}')?.0;
                let is_block = !alone && !before.ends_with(';') && is_statement(inside);
                let is_code =
                    is_block || inside.contains(['(', '{', '=', ';', '[', '"', '\n', ':', '+', '<', '>', '|']);
                return (is_prose(inside) && !is_code && !words(inside).any(is_own)).then_some(inside.len() + 2);
            }
            [b'/', b'/', ..] => !self.divides(at, before),
            [b'-', b'-', b'[', b'[', ..] => return enclosed("]]"),
            [b'-', b'-', ..] if self.setting.flavours.has(Habit::HashLength) && (alone || spaced) => true,
            [b'-', b'-', b' ' | b'-', ..] => {
                alone || (spaced && glimpse(&rest[2..]).trim_start().starts_with(char::is_alphabetic))
            }
            [b'-', b' ', ..] if before.ends_with([')', ';']) => {
                let remark = glimpse(&rest[1..]);
                !remark.is_ascii()
                    && remark.split_whitespace().count() > 2
                    && !remark.contains(['(', ')', '[', '=', '+', '-', '*', '<', '>', ':', '{'])
            }
            [b'|', b'|', ..] | [b'/' | b'-', ..] => false,
            [b'|', ..] if before.ends_with("do") || before.ends_with('{') || before.matches('|').count() % 2 == 1 => {
                false
            }
            // `|cells| > 2` is a size.
            [b'|', ..]
                if rest[1..].starts_with(is_word_character)
                    && rest[1..].trim_start_matches(is_word_character).starts_with('|') =>
            {
                false
            }
            [b'|', ..] => {
                let is_russian = |sign: char| (sign.is_alphabetic() && !sign.is_ascii()) || " ,.!?-".contains(sign);
                (alone && self.brackets == 0)
                    || (spaced && self.is_school && self.brackets == 0 && glimpse(&rest[1..]).chars().all(is_russian))
                    || (spaced
                        && is_prose(glimpse(&rest[1..]))
                        && !near(glimpse(rest), 30).contains(['<', '>', '=', '(']))
            }
            [b'%', b'w' | b'i', b'[' | b'(', ..] => false,
            [b'%', ..] => alone && self.brackets == 0,
            _ => true,
        };
        to_line_end.then(|| rest_of_line(rest).len())
    }
}

/// Whether words could be a command and its value, as `отдай n` is.
fn is_statement(text: &str) -> bool {
    let is_value = |word: &str| word.chars().count() < 3 || (word.is_ascii() && !text.is_ascii());
    words(text).skip(1).any(is_value) && words(text).count() < 5 || (text.is_ascii() && words(text).count() == 2)
}

/// Whether the sign that starts this text stands before `name(a, b)` and an indented block.
fn is_definition(text: &str) -> bool {
    let line = rest_of_line(text);
    let Some((name, rest)) = line[1..].trim().split_once('(') else { return false };
    let opens = rest.split_once(')').is_some_and(|(_, after)| matches!(after.trim(), "[" | "{" | ":" | "("));
    opens && words(name).eq([name]) && text[line.len()..].starts_with("\n ")
}

/// Whether a `#` takes the length of what stands `after` it, as no comment can start there.
fn is_length(before: &str, after: &str, measures: bool) -> bool {
    if !after.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        return false;
    }
    let last = &before[before.trim_end_matches(is_word_character).len()..];
    let is_closed = after.trim_start_matches(is_word_character).starts_with([')', ']']);
    let wants_value =
        matches!(last, "and" | "or" | "return") || before.ends_with(|sign| "+-*/%=<>,.([{".contains(sign));
    matches!(last, "if" | "elseif" | "while" | "until")
        || (before.ends_with(['(', '[']) && is_closed)
        || (after.is_ascii() && before.ends_with(['=', '<', '>']) && !before.ends_with("=>"))
        || (measures && wants_value)
}

/// Whether the `rest` of a line is words in brackets that the code `before` them has no use for.
fn is_bracketed_remark(before: &str, rest: &str, world: &Words) -> bool {
    let Some(inside) = rest.trim_end().trim_end_matches('.').strip_prefix('(').and_then(|rest| rest.strip_suffix(')'))
    else {
        return false;
    };
    if before.len() > SIGHT
        || !inside
            .chars()
            .all(|sign| is_word_character(sign) || " ,.-!?№".contains(sign) || (sign == ':' && before.ends_with(':')))
    {
        return false;
    }
    if inside.is_ascii() && words(inside).next().is_some_and(|first| world.command(first).is_some()) {
        return false;
    }
    // Brackets with a blank inside each hold a block.
    if words(inside).any(|word| world.is_size(word)) || (inside.starts_with(' ') && inside.ends_with(' ')) {
        return false;
    }
    let is_sentence = |clause: &str| words(clause).count() > 2 && words(clause).all(|word| !word.is_ascii());
    if before.is_empty() && inside.split(',').any(is_sentence) {
        return true;
    }
    let last = words(before).last().unwrap_or("");
    let first = words(before).next().unwrap_or("");
    let is_head = words(before).take(4).any(|word| matches!(core_role(word), "if" | "elif" | "else" | "while" | "for"))
        || defines(first);
    let ends_statement = (before.ends_with(':') && is_head)
        || before.ends_with([')', ';', '.'])
        || (before.ends_with(last) && last.parse::<u32>().is_ok());
    let is_russian = !inside.is_ascii() && inside.chars().all(|sign| sign.is_alphabetic() || sign == ' ');
    if (ends_statement && is_russian && !before.contains('?'))
        || inside.contains('№')
        || (before.ends_with('?') && is_russian && inside.contains(' '))
    {
        return true;
    }
    let ends_value = before.ends_with(|sign: char| sign.is_ascii_digit() || "]\"'".contains(sign))
        || (before.ends_with(is_word_character) && !is_keyword(last));
    let is_parameters = defines(first) || is_type(first);
    let is_apart = ends_statement || ends_head(last) || (ends_value && !is_parameters) || before.is_empty();
    is_apart
        && is_prose(inside)
        && (!inside.is_ascii() || ends_statement || inside.split(' ').count() > 2 && !inside.contains(','))
}
