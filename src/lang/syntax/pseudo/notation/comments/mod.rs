//! Finds the comments and strings of a text in lower case.

mod marks;
mod notes;
mod slashes;

use std::ops::Range;

use self::slashes::Habits;
use super::table::Phrases;
use super::token::{is_prime, is_soft_sign, is_word_character};
use super::vocabulary::{Flavours, Habit, core_role, is_keyword};
use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::Words;

/// How far a guess looks along a line, which keeps the scan linear.
const SIGHT: usize = 200;

#[derive(Default)]
pub struct Scan {
    pub comments: Vec<Range<usize>>,
    pub strings: Vec<Range<usize>>,
}

/// What is known of the text's notation.
pub struct Setting<'a> {
    pub flavours: &'a Flavours,
    pub learnt: &'a Phrases,
    /// The student's own ways to start a comment.
    pub marks: &'a [String],
    pub world: &'static Words,
}

pub fn scan(text: &str, setting: &Setting, warnings: &mut Vec<Diagnostic>) -> Scan {
    let mut first = Scanner::new(text, setting, None);
    first.run();
    if !first.doubted {
        return first.scan;
    }
    let mut habits = first.found;
    let mut start = 0;
    for comment in &first.scan.comments {
        habits.names.extend(words(&text[start..comment.start]));
        start = comment.end;
    }
    habits.names.extend(words(&text[start..]));
    let mut second = Scanner::new(text, setting, Some(habits));
    second.run();
    warnings.append(&mut second.warnings);
    second.scan
}

struct Scanner<'a> {
    text: &'a str,
    setting: &'a Setting<'a>,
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
    /// Whether it is in the school algorithmic language, where a bar starts a comment.
    is_school: bool,
    /// Whether `#` is known to take lengths in this file.
    measures: bool,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, setting: &'a Setting<'a>, habits: Option<Habits<'a>>) -> Self {
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        let numbers = lines().filter(|line| line_number(line).is_some()).count();
        Self {
            text,
            setting,
            scan: Scan::default(),
            habits,
            found: Habits::default(),
            doubted: false,
            warnings: Vec::new(),
            line_start: 0,
            brackets: 0,
            seen_code: false,
            after_note: false,
            is_school: words(text).any(|word| matches!(word, "алг" | "нц")),
            measures: setting.flavours.has(Habit::HashLength),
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
            } else if let Some(length) = self.string(at) {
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

    fn string(&self, at: usize) -> Option<usize> {
        let is_letter = self.text[at..]
            .strip_prefix('\'')
            .is_some_and(|after| is_soft_sign(&self.text[..at], after) || is_prime(&self.text[..at], after));
        string_length(&self.text[at..]).filter(|_| !is_letter)
    }

    /// Passes a line's number, and skips a line that only describes the task.
    fn start_line(&mut self, start: usize) -> usize {
        let line = rest_of_line(&self.text[start..]);
        let mut skipped = line_number(line).filter(|_| self.numbered).unwrap_or(0);
        self.after_note = self.brackets == 0 && self.is_note(line[skipped..].trim());
        if self.after_note {
            self.scan.comments.push(start + skipped..start + line.len());
            skipped = line.len();
        }
        self.line_start = start + skipped;
        self.line_start
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_word_character(character)).filter(|word| !word.is_empty())
}

fn defines(word: &str) -> bool {
    matches!(core_role(word), "function" | "algorithm" | "program")
}

fn ends_head(word: &str) -> bool {
    matches!(core_role(word), "else" | "then" | "do" | "end" | "begin")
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
        word.is_some_and(|word| edge(piece, word) && !is_keyword(word))
    };
    pieces.windows(2).any(|pair| {
        is_plain(words(pair[0]).last(), pair[0], |piece, word| piece.ends_with(word))
            && is_plain(words(pair[1]).next(), pair[1], |piece, word| piece.starts_with(word))
    })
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
