//! Finds the comments and strings of a text in lower case.
//!
//! Most comment marks are operators too, so each is judged by what stands around it.

use std::collections::HashSet;
use std::ops::Range;

use super::{Rule, lua, words};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;

messages! {
    slashes_divide() =>
        "`//` here is read as division without a remainder, not as a comment",
        "`//` здесь понято как деление нацело, а не как комментарий";
    slashes_comment() =>
        "`//` here is read as a comment, not as division",
        "`//` здесь понято как комментарий, а не как деление";
    slashes_hint() =>
        "write `div` to divide and `#` to comment: they have one meaning each",
        "пишите `div` для деления и `#` для комментария: их нельзя понять иначе";
}

/// How far a guess looks along a line, which keeps the scan linear.
const SIGHT: usize = 200;

/// Words that start a remark when a colon and plain words follow.
const REMARKS: [&str; 10] =
    ["идея", "ответ", "пояснение", "примечание", "комментарий", "итог", "вывод", "note", "idea", "answer"];

#[derive(Default)]
pub struct Scan {
    pub comments: Vec<Range<usize>>,
    pub strings: Vec<Range<usize>>,
}

/// What the rest of the file says about a `//` that could be either thing.
#[derive(Default)]
struct Habits<'a> {
    slash_comments: bool,
    hash_comments: bool,
    names: HashSet<&'a str>,
}

pub fn scan(text: &str, warnings: &mut Vec<Diagnostic>) -> Scan {
    let mut first = Scanner::new(text, None);
    first.run();
    if !first.doubted {
        return first.scan;
    }
    let mut habits = first.found;
    let mut start = 0;
    for comment in &first.scan.comments {
        habits.names.extend(words::split(&text[start..comment.start]));
        start = comment.end;
    }
    habits.names.extend(words::split(&text[start..]));
    let mut second = Scanner::new(text, Some(habits));
    second.run();
    warnings.append(&mut second.warnings);
    second.scan
}

struct Scanner<'a> {
    text: &'a str,
    scan: Scan,
    /// Absent on the first pass, which takes every doubtful `//` for a comment.
    habits: Option<Habits<'a>>,
    found: Habits<'a>,
    doubted: bool,
    warnings: Vec<Diagnostic>,
    line_start: usize,
    brackets: usize,
    seen_code: bool,
    after_note: bool,
    numbered: bool,
    /// Whether `#` is known to take lengths in this file.
    measures: bool,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, habits: Option<Habits<'a>>) -> Self {
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        let numbers = lines().filter(|line| line_number(line).is_some()).count();
        Self {
            text,
            scan: Scan::default(),
            habits,
            found: Habits::default(),
            doubted: false,
            warnings: Vec::new(),
            line_start: 0,
            brackets: 0,
            seen_code: false,
            after_note: false,
            measures: lua::is_lua(text),
            numbered: numbers >= 2 && numbers * 3 >= lines().count() * 2,
        }
    }

    fn run(&mut self) {
        let mut at = self.start_line(0);
        while let Some(character) = self.text[at..].chars().next() {
            if character == '\n' {
                at = self.start_line(at + 1);
            } else if let Some(length) = self.comment(at) {
                self.scan.comments.push(at..at + length);
                at += length;
            } else if let Some(length) = string_length(&self.text[at..]) {
                self.scan.strings.push(at..at + length);
                at += length;
            } else {
                match character {
                    '(' | '[' => self.brackets += 1,
                    ')' | ']' => self.brackets = self.brackets.saturating_sub(1),
                    _ => {}
                }
                self.seen_code |= !character.is_whitespace();
                at += if self.text[at..].starts_with("//") { 2 } else { character.len_utf8() };
            }
        }
    }

    /// Skips a line's number, and a line that only describes the task.
    fn start_line(&mut self, start: usize) -> usize {
        let line = rest_of_line(&self.text[start..]);
        let mut skipped = line_number(line).filter(|_| self.numbered).unwrap_or(0);
        self.after_note = self.brackets == 0 && self.is_note(line[skipped..].trim());
        if self.after_note {
            skipped = line.len();
        }
        if skipped > 0 {
            self.scan.comments.push(start..start + skipped);
        }
        self.line_start = start + skipped;
        self.line_start
    }

    fn is_note(&self, line: &str) -> bool {
        let rest = line.trim_start_matches(words::is_word_character);
        let word = &line[..line.len() - rest.len()];
        let after_colon = rest.trim_start().strip_prefix(':').filter(|after| !after.starts_with('='));
        let heading = !self.seen_code || self.after_note;
        match (word, after_colon) {
            ("дано" | "надо" | "rem", None) => {
                !rest.trim_start().starts_with(['=', ':', '(', '[', '.', '+', '-', '<'])
            }
            ("дано" | "надо" | "найти" | "given" | "require" | "ensure" | "выход", Some(after)) => {
                !after.trim().is_empty()
            }
            (_, Some(after)) if REMARKS.contains(&word) && is_prose(after) && !after.contains(['"', '=']) => true,
            ("вход" | "ввод" | "input", Some(after)) => {
                let previous = words::split(self.previous_line()).next().unwrap_or("");
                let has_parameters = words::is(Rule::k_function, previous) && self.previous_line().contains('(');
                has_parameters || after.split(',').any(|name| words::split(name).ne([name.trim()]))
            }
            ("output" | "вывод" | "результат" | "result", Some(_)) => heading || self.follows_input(),
            _ => false,
        }
    }

    fn previous_line(&self) -> &str {
        rest_of_line(&self.text[self.line_start..]).trim_start()
    }

    fn follows_input(&self) -> bool {
        let previous = self.previous_line();
        ["input:", "вход:", "ввод:"].iter().any(|word| previous.starts_with(word))
    }

    /// The length of the comment that starts here.
    fn comment(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        if !rest.starts_with(['#', '\'', '/', '(', '{', '-', '|', '%', '▷', '⊳']) {
            return None;
        }
        let before = self.text[self.line_start.min(at)..at].trim_end();
        let alone = before.is_empty();
        let spaced = self.text[..at].ends_with([' ', '\t']);
        let enclosed = |close: &str| rest[2..].find(close).map(|end| end + 2 + close.len());
        let to_line_end = match rest.as_bytes() {
            [b'#', ..] if lua::is_length(before, glimpse(&rest[1..]), self.measures) => {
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
            [b'(', ..] => self.brackets == 0 && (alone || spaced) && is_bracketed_remark(before, glimpse(rest)),
            [b'{', ..] => {
                let inside = near(&rest[1..], SIGHT).split_once('}')?.0;
                return (is_prose(inside) && !inside.contains(['(', '{', '=', ';', '[', '"', '\n', ':', '+']))
                    .then_some(inside.len() + 2);
            }
            [b'/', b'/', ..] => !self.divides(at, before),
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
            [b'|', ..] => (alone && self.brackets == 0) || (spaced && is_prose(glimpse(&rest[1..]))),
            [b'%', ..] => alone && self.brackets == 0,
            _ => true,
        };
        to_line_end.then(|| rest_of_line(rest).len())
    }

    /// Whether the `//` here is floor division.
    fn divides(&mut self, at: usize, before: &str) -> bool {
        let after = glimpse(&self.text[at + 2..]);
        let after = after.split(['#', ';', '{', '}']).next().unwrap_or("").split(" // ").next().unwrap_or("").trim();
        let follows_value = before.ends_with(|last| words::is_word_character(last) || last == ')' || last == ']');
        if follows_value && after.starts_with("= ") {
            return true;
        }
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(SIGHT))..];
        let computes = self.brackets > 0
            || before.contains(['=', '←', '<', '>'])
            || words::split(before).any(|word| {
                [Rule::k_if, Rule::k_elif, Rule::k_while, Rule::k_return, Rule::k_for]
                    .into_iter()
                    .any(|rule| words::is(rule, word))
            })
            || !before.contains('(');
        let starts_value = after.starts_with(|first| words::is_word_character(first) || first == '(' || first == '-');
        let last_word = words::split(before).last().filter(|word| before.ends_with(word)).unwrap_or("");
        let ends_in_keyword = [Rule::k_else, Rule::k_then, Rule::k_do, Rule::k_end, Rule::k_begin, Rule::k_break]
            .into_iter()
            .any(|rule| words::is(rule, last_word));
        if !follows_value || !computes || !starts_value || ends_in_keyword || is_prose(after) {
            self.found.slash_comments = true;
            return false;
        }

        let first = words::split(after).next().unwrap_or("");
        let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
        let closes_bracket = after.matches([')', ']']).count() > after.matches(['(', '[']).count();
        let tight = !self.text[..at].ends_with([' ', '\t']) && !self.text[at + 2..].starts_with([' ', '\t']);
        if self.brackets > 0 && closes_bracket {
            return true;
        }
        if self.text[..at].ends_with("  ") || self.text[..at].ends_with('\t') {
            self.found.slash_comments = true;
            return false;
        }
        self.doubted = true;
        let Some(habits) = &self.habits else { return false };
        let is_size = matches!(first, "size_x" | "size_y");
        let known = |word: &str| {
            is_number(word)
                || word.starts_with("size_")
                || habits.names.contains(word)
                || words::is_keyword(word)
                || after.contains(&format!("{word}("))
        };
        if !words::split(after).all(known) || words::DIRECTIONS.contains(&first) {
            return false;
        }
        let after_constant = is_number(last_word) && before[..before.len() - last_word.len()].trim_end().ends_with('=');
        let is_divisor = is_size || (is_number(first) && !matches!(first, "0" | "1"));
        let writes_python = habits.hash_comments && !habits.slash_comments;
        if tight || writes_python || (is_divisor && !(after_constant && is_size) && !after.contains("..")) {
            return true;
        }
        if after_constant {
            return false;
        }
        let divides =
            !habits.slash_comments || (after == first && matches!(first, "w" | "h" | "n" | "m" | "width" | "height"));
        let message = if divides { slashes_divide() } else { slashes_comment() };
        self.warnings.push(Diagnostic::warning(message).with_hint(slashes_hint()).at(Span::new(at, at + 2)));
        divides
    }
}

fn rest_of_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or("")
}

fn near(text: &str, length: usize) -> &str {
    &text[..text.floor_char_boundary(length)]
}

fn glimpse(text: &str) -> &str {
    rest_of_line(near(text, SIGHT))
}

/// Whether two words stand side by side with no keyword to join them, as they never do in code.
fn is_prose(text: &str) -> bool {
    let pieces: Vec<_> = text.split_whitespace().collect();
    let is_plain = |word: Option<&str>, piece: &str, edge: fn(&str, &str) -> bool| {
        word.is_some_and(|word| edge(piece, word) && !words::is_keyword(word))
    };
    pieces.windows(2).any(|pair| {
        is_plain(words::split(pair[0]).last(), pair[0], |piece, word| piece.ends_with(word))
            && is_plain(words::split(pair[1]).next(), pair[1], |piece, word| piece.starts_with(word))
    })
}

/// Whether the `rest` of a line is words in brackets that the code `before` them has no use for.
fn is_bracketed_remark(before: &str, rest: &str) -> bool {
    let Some(inside) = rest.trim_end().strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else { return false };
    if before.len() > SIGHT || !inside.chars().all(|sign| words::is_word_character(sign) || " ,.-!?".contains(sign)) {
        return false;
    }
    let last = words::split(before).last().unwrap_or("");
    let is_last = |rules: &[Rule]| rules.iter().any(|rule| words::is(*rule, last));
    let ends_head = is_last(&[Rule::k_else, Rule::k_then, Rule::k_do, Rule::k_end, Rule::k_begin]);
    let first = words::split(before).next().unwrap_or("");
    let is_head = [Rule::k_if, Rule::k_elif, Rule::k_else, Rule::k_while, Rule::k_for, Rule::k_function]
        .into_iter()
        .any(|rule| words::is(rule, first));
    let ends_statement = (before.ends_with(':') && is_head)
        || before.ends_with([')', ';'])
        || (before.ends_with(last) && last.parse::<u32>().is_ok());
    let is_russian = !inside.is_ascii() && inside.chars().all(|sign| sign.is_alphabetic() || sign == ' ');
    if ends_statement && is_russian && !before.contains('?') {
        return true;
    }
    let ends_value = before.ends_with(|sign: char| sign.is_ascii_digit() || "]\"'".contains(sign))
        || (before.ends_with(words::is_word_character) && !words::is_keyword(last));
    let is_parameters = words::is(Rule::k_function, first) || words::is(Rule::known_type, first);
    let is_apart = ends_statement || ends_head || (ends_value && !is_parameters) || before.is_empty();
    is_apart
        && is_prose(inside)
        && (!inside.is_ascii() || ends_statement || inside.split(' ').count() > 2 && !inside.contains(','))
}

/// The length of `12.`, `12)` or `12:` at the start of a listing's line.
fn line_number(line: &str) -> Option<usize> {
    let number = line.trim_start();
    let rest = number.strip_prefix(|first: char| first.is_ascii_digit())?;
    let rest = rest.trim_start_matches(|next: char| next.is_ascii_digit() || next == '.');
    let rest = rest.strip_prefix([')', ':']).unwrap_or(rest);
    (rest.is_empty() || rest.starts_with([' ', '\t'])).then_some(line.len() - rest.len())
}

/// The length of the string that starts here. An unclosed one ends with its line.
fn string_length(text: &str) -> Option<usize> {
    let quote = ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|quote| text.starts_with(quote))?;
    let multiline = quote.len() == 3 || quote == "`";
    let bytes = text.as_bytes();
    let mut at = quote.len();
    while at < bytes.len() && (multiline || bytes[at] != b'\n') {
        if bytes[at..].starts_with(quote.as_bytes()) {
            return Some(at + quote.len());
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at.min(bytes.len()))
}
