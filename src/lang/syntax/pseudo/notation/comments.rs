//! Finds the comments and strings of a text in lower case.
//!
//! Most comment marks are operators too, so each is judged by what stands around it.

use std::collections::HashSet;
use std::ops::Range;

use super::table::Phrases;
use super::token::{is_prime, is_soft_sign, is_word_character};
use super::vocabulary::{Flavours, Habit, core_role, is_keyword, is_type};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::Words;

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

    fn is_note(&self, line: &str) -> bool {
        let rest = line.trim_start_matches(is_word_character);
        let word = &line[..line.len() - rest.len()];
        let after_colon = rest.trim_start().strip_prefix(':').filter(|after| !after.starts_with('='));
        let heading = !self.seen_code || self.after_note;
        match (word, after_colon) {
            ("дано" | "given", _) if self.names_input(after_colon.unwrap_or(rest)) => false,
            ("язык" | "language", None) if !self.seen_code => rest.starts_with(' ') && !rest.contains(['=', '←']),
            ("дано" | "надо" | "rem", None) if !self.setting.learnt.starts_with(word) => {
                !rest.trim_start().starts_with(['=', ':', '(', '[', '.', '+', '-', '<'])
            }
            ("дано" | "надо" | "найти" | "given" | "require" | "ensure" | "выход", Some(after)) => {
                !after.trim().is_empty()
            }
            ("ответ" | "answer", Some(after)) if self.ends_in_variable(after) || self.gives_answer(word, after) => {
                false
            }
            (_, Some(after)) if REMARKS.contains(&word) && is_prose(after) && !after.contains(['"', '=']) => true,
            ("вход" | "ввод" | "input", Some(after)) => {
                let previous = words(self.previous_line()).next().unwrap_or("");
                let has_parameters = defines(previous) && self.previous_line().contains('(');
                has_parameters || after.trim_end_matches('.').split(',').any(|name| words(name).ne([name.trim()]))
            }
            ("output" | "вывод" | "результат" | "result", Some(_)) => {
                heading || (self.follows_input() && !self.numbered)
            }
            _ => false,
        }
    }

    /// Whether a few words are the program's answer, in a text that gives one so inside a block.
    fn gives_answer(&self, word: &str, said: &str) -> bool {
        let is_inside =
            |line: &str| line.starts_with([' ', '\t']) && line.trim_start().starts_with(&format!("{word}:"));
        words(said).count() < 5 && self.text.lines().take(SIGHT).any(is_inside)
    }

    /// Whether a list of things, as in «ход x, y, количество очков n», ends in a name that is assigned above.
    fn ends_in_variable(&self, list: &str) -> bool {
        let Some(last) = words(list).last().filter(|_| list.contains(',') && words(list).count() < 12) else {
            return false;
        };
        let above =
            &self.text[self.text.floor_char_boundary(self.line_start.saturating_sub(20 * SIGHT))..self.line_start];
        [" = ", " := "].iter().any(|sign| above.contains(&format!("{last}{sign}")))
    }

    /// Whether what is "given" is a list of the program's own names, which nothing else reads.
    fn names_input(&self, list: &str) -> bool {
        let names = || list.trim_end_matches('.').split(',').flat_map(|names| names.split(" и ")).map(str::trim);
        let is_own = |name: &str| words(name).eq([name]) && self.setting.world.spelling(name).is_none();
        let reads = |word: &&str| core_role(word) == "read" || *word == "input";
        (!self.seen_code || self.previous_line().is_empty() || self.previous_line().contains('='))
            && names().count() > 1
            && names().all(is_own)
            && words(self.text).filter(reads).all(|word| word == "дано")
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

    /// Whether the `//` here is floor division.
    fn divides(&mut self, at: usize, before: &str) -> bool {
        let after = glimpse(&self.text[at + 2..]);
        let after = after.split(['#', ';', '{', '}']).next().unwrap_or("").split(" // ").next().unwrap_or("").trim();
        let follows_value = before.ends_with(|last| is_word_character(last) || last == ')' || last == ']');
        if follows_value && after.starts_with("= ") {
            return true;
        }
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(SIGHT))..];
        let computes = self.brackets > 0
            || before.contains(['=', '←', '<', '>'])
            || words(before).any(|word| matches!(core_role(word), "if" | "elif" | "while" | "return" | "for"))
            || !before.contains('(');
        let starts_value = after.starts_with(|first| is_word_character(first) || first == '(' || first == '-');
        let last_word = words(before).last().filter(|word| before.ends_with(word)).unwrap_or("");
        let ends_in_keyword = ends_head(last_word) || core_role(last_word) == "break";
        if !follows_value || !computes || !starts_value || ends_in_keyword || is_prose(after) {
            self.found.slash_comments = true;
            return false;
        }

        let first = words(after).next().unwrap_or("");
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
        let is_size = self.setting.world.is_size(first);
        let known = |word: &str| {
            is_number(word)
                || self.setting.world.is_size(word)
                || habits.names.contains(word)
                || (is_keyword(word) && word != first)
                || after.contains(&format!("{word}("))
        };
        if !words(after).all(known) || self.setting.world.is_direction(first) {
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

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_word_character(character)).filter(|word| !word.is_empty())
}

fn defines(word: &str) -> bool {
    matches!(core_role(word), "function" | "algorithm" | "program")
}

fn ends_head(word: &str) -> bool {
    matches!(core_role(word), "else" | "then" | "do" | "end" | "begin")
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
    if words(inside).any(|word| world.is_size(word)) {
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
