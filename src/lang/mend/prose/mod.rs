//! Tells sentences from code.
//!
//! A sentence is made of strange words: those that are neither keywords nor names from any line of code.

mod asides;
mod echoes;
mod idle;
mod notes;
mod opening;
mod sentences;
mod tails;
mod unwritten;

use std::collections::HashMap;
use std::ops::Range;

pub use self::asides::credits_a_part;
use self::notes::is_note;
use self::opening::Opening;
use self::unwritten::stands_for_code;
pub use self::unwritten::unwritten_steps;
use super::draft::Edit;
use super::familiar::Familiar;
use super::language::{ASSIGNMENTS, COMPARISONS, CONDITIONS};
use super::messages;
use super::scan::{Line, SIGHT, Scan};
use crate::base::diagnostic::shorten;
use crate::lang::syntax::tokens::Class;
use crate::lang::syntax::{Dialect, keywords};

/// Stems of the words that stand before the number of the step to go to.
const JUMPS: [&str; 8] = ["шаг", "пункт", "строк", "блок", "step", "line", "goto", "gosub"];

/// What a run of tokens is made of.
#[derive(Default)]
struct Makeup {
    words: usize,
    strange: usize,
    known: usize,
    /// The most words that follow one another with nothing between them.
    longest_run: usize,
    has_code: bool,
    has_operator: bool,
    is_ascii: bool,
}

pub struct Prose<'s, 't> {
    scan: &'s Scan<'t>,
    familiar: &'s Familiar,
    /// For each word of the code in lower case, its line, or `None` if it is on several.
    names: HashMap<String, Option<usize>>,
    /// From the first line that is surely code to the last.
    code: Range<usize>,
    opening: Opening,
    /// It is in a real language with Latin names, so that Russian words are no part of it.
    is_latin: bool,
}

impl<'s, 't> Prose<'s, 't> {
    pub fn new(scan: &'s Scan<'t>, familiar: &'s Familiar) -> Self {
        let (mut names, mut code) = (HashMap::new(), None::<Range<usize>>);
        let opening = Opening::of(scan, familiar);
        let lines = scan.lines.iter().enumerate().skip(opening.length);
        for (number, line) in lines.filter(|(_, line)| is_surely_code(scan, line)) {
            code.get_or_insert(number..number).end = number + 1;
            for at in line.tokens.clone().filter(|&at| scan.is_of(at, Class::Word)) {
                let place = names.entry(scan.key(at).to_lowercase()).or_insert(Some(number));
                *place = place.filter(|&first| first == number);
            }
        }
        let starts_in_russian =
            |line: &Line| !scan.key(line.tokens.start).is_ascii() && scan.is(line.tokens.start + 1, &ASSIGNMENTS);
        let is_latin = !has_worded_statements(scan)
            && names.iter().all(|(name, line)| name.is_ascii() || line.is_some())
            && !scan.lines.iter().any(starts_in_russian);
        Self { scan, familiar, names, code: code.unwrap_or_default(), opening, is_latin }
    }

    /// Whether a word is a name on some other line, in the world, or in another part.
    pub fn is_known(&self, at: usize) -> bool {
        let word = self.scan.key(at).to_lowercase();
        self.names.get(&word).is_some_and(|line| *line != Some(self.scan.line_number(at)))
            || self.scan.words.spelling(&word) == Some(word.as_str())
            || self.familiar.defines(self.scan.tokens[at].text)
    }

    fn makeup(&self, tokens: Range<usize>) -> Makeup {
        let scan = self.scan;
        let mut makeup = Makeup { is_ascii: true, longest_run: longest_run(scan, tokens.clone()), ..Makeup::default() };
        for at in tokens.clone().take(SIGHT) {
            makeup.has_code |= is_sign_of_code(scan, at, tokens.end);
            makeup.has_operator |= scan.is(at, &COMPARISONS) || scan.is(at, &["+", "*", "&&", "||"]);
            makeup.is_ascii &= scan.key(at).is_ascii();
            if !scan.is_of(at, Class::Word) {
                continue;
            }
            makeup.words += 1;
            let is_keyword = scan.is_keyword(at) || is_pseudo_word(scan, at);
            match self.is_known(at) {
                _ if is_keyword && (scan.key(at).chars().count() > 1 || !self.is_known(at) || scan.is_keyword(at)) => {}
                true => makeup.known += 1,
                false => makeup.strange += 1,
            }
        }
        makeup
    }

    pub fn strange_words(&self, line: usize) -> usize {
        self.makeup(self.scan.lines[line].tokens.clone()).strange
    }

    /// Whether a line in the midst of the code calls a function of the work, so that it is a step whatever else it says.
    pub fn has_call(&self, number: usize) -> bool {
        let (scan, tokens) = (self.scan, self.scan.lines[number].tokens.clone());
        let is_function = |name: usize| self.is_known(name) || self.familiar.may_define(scan.key(name));
        let is_call = |at: usize| scan.opens_call(at) && scan.touches(at) && is_function(at - 1);
        self.code.contains(&number)
            && !scan.tokens[tokens.start].text.starts_with(char::is_uppercase)
            && !asides::explains(scan.code_of(number))
            && tokens.take(SIGHT).any(is_call)
    }

    pub fn is_note(scan: &Scan, number: usize) -> bool {
        scan.lines.get(number).is_some_and(|line| is_note(scan, line))
    }

    pub fn is_in_opening(&self, number: usize) -> bool {
        number < self.opening.length
    }

    pub fn is_sentence(&self, number: usize) -> bool {
        let scan = self.scan;
        if self.is_in_opening(number) {
            return true;
        }
        let Some(line) = scan.lines.get(number).filter(|line| !line.is_inside && !self.code.is_empty()) else {
            return false;
        };
        let (first, last) = (line.tokens.start, line.tokens.end - 1);
        let Makeup { words, strange, known, longest_run, has_code, has_operator, is_ascii } =
            self.makeup(line.tokens.clone());
        let is_above = number < self.code.start;
        let is_capital = scan.tokens[first].text.starts_with(char::is_uppercase);
        let is_title =
            is_capital && scan.key(last) == ":" && !has_worded_statements(scan) && !scan.has_deeper_follower(number);
        let ends_like_one = is_title || scan.is(last, &[".", "!", "?", "..."]);
        let starts_like_code = match is_capital {
            true => scan.is_keyword(first) && longest_run < 4,
            false => {
                scan.is_keyword(first) || (scan.dialect == Dialect::Pseudo && known > 0 && is_pseudo_word(scan, first))
            }
        };
        let starts_like_code =
            starts_like_code || (is_above && !is_capital && scan.language.ignores_case && is_pseudo_word(scan, first));
        let heads_block = scan.has_deeper_follower(number) && !self.is_aside(number);
        let is_numbered_test =
            scan.is_of(first, Class::Number) && scan.is(first + 2, &CONDITIONS) && has_operator && !is_above;
        let is_russian = self.is_latin && !scan.key(first).is_ascii() && !is_pseudo_word(scan, first) && !heads_block;
        match has_code {
            _ if is_note(scan, line) => true,
            false if scan.key(first) == "..." && stands_for_code(scan.code_of(number)) => true,
            _ if is_numbered_test => false,
            _ if is_russian && strange >= 2 && longest_run >= 2 && !starts_as_statement(scan, first) => true,
            _ if heads_block && (!is_above || !is_capital || scan.is_keyword(first)) => false,
            true => strange >= 3 && longest_run >= 4 && !starts_like_code && !starts_as_statement(scan, first),
            false if starts_like_code => strange >= 3 && longest_run >= 3 && scan.key(first) != "алг",
            false if is_above => words >= 1,
            false if is_ascii && !ends_like_one && longest_run < 3 => false,
            false if strange >= 2 && strange > known => longest_run >= 2 || ends_like_one,
            false if known > 0 || has_operator => strange >= 3 && longest_run >= 5,
            false => (strange >= 1 && (words >= 2 || scan.key(last) == ":")) || (ends_like_one && strange + words >= 2),
        }
    }

    /// Whether a line stands left of the code that it interrupts, and so is not the head of what follows.
    fn is_aside(&self, number: usize) -> bool {
        let (lines, text) = (&self.scan.lines, self.scan.text);
        let is_apart = text[lines[number].place.end..].starts_with("\n\n");
        let last = lines[number].tokens.end - 1;
        number > 0
            && (is_apart
                || self.scan.key(last) == "."
                || (lines[number].indent == 0 && {
                    let before = &lines[number - 1];
                    let is_head = self.scan.is(before.tokens.end - 1, &[":", "{"]);
                    self.scan.key(last) != ":" && (is_head || before.indent >= lines[number + 1].indent)
                }))
    }

    /// Whether the code is written in signs, so that a sentence stands out from it.
    fn is_terse(&self) -> bool {
        let lines = &self.scan.lines[self.code.clone()];
        3 * lines.iter().filter(|line| longest_run(self.scan, line.tokens.clone()) >= 5).count() <= lines.len()
    }

    /// Where a line's words start, past a step's number that some jump needs.
    fn after_needed_number(&self, line: &Line) -> usize {
        let (scan, first) = (self.scan, line.tokens.start);
        let number = first + usize::from(scan.is_of(first, Class::Word));
        let words = number + 1 + usize::from(scan.is(number + 1, &[".", ")", ":"]));
        let is_jump = |at: usize| {
            at != number
                && scan.key(at) == scan.key(number)
                && JUMPS.iter().any(|stem| scan.before(at).starts_with(stem))
        };
        let is_numbered =
            scan.dialect == Dialect::Pseudo && scan.is_of(number, Class::Number) && words < line.tokens.end;
        scan.tokens[if is_numbered && (1..scan.tokens.len()).any(is_jump) { words } else { first }].start
    }

    fn comment_out(&self, mut place: Range<usize>) -> Edit {
        let first = self.scan.token_at(place.start);
        if self.scan.starts_line(first) {
            place.start = self.after_needed_number(self.scan.line_of(first)).min(place.end);
        }
        let text = self.scan.text[place.clone()].trim_end();
        let words = text.trim_start_matches(['/', '*', '\\', '#', '-', '|', ' ']);
        // A student's own notation may have another use for `#`, and only after a value can `//` divide.
        let is_alone = self.scan.starts_line(first);
        let is_taken = self.scan.dialect == Dialect::Pseudo && (is_alone || self.scan.text.contains("\n#"));
        let now = format!("{}{words}", if is_taken { "// " } else { self.scan.language.comment });
        Edit::new(place.start..place.start + text.len(), now).noting(messages::remark(shorten(words, 200)))
    }
}

fn has_worded_statements(scan: &Scan) -> bool {
    matches!(scan.dialect, Dialect::Pseudo | Dialect::Kumir)
}

fn is_pseudo_word(scan: &Scan, at: usize) -> bool {
    keywords().binary_search(&scan.key(at).to_lowercase().as_str()).is_ok()
}

fn is_sign_of_code(scan: &Scan, at: usize, end: usize) -> bool {
    match scan.key(at) {
        "(" => scan.touches(at) && scan.is_of(at - 1, Class::Word),
        ";" => at + 1 == end,
        "{" | "}" | "[" | "++" => true,
        _ => scan.is(at, &ASSIGNMENTS),
    }
}

fn starts_as_statement(scan: &Scan, first: usize) -> bool {
    let line = scan.line_of(first).tokens.clone();
    let sign = line.clone().find(|&at| is_sign_of_code(scan, at, line.end));
    sign.is_some_and(|sign| sign <= first + 1 || longest_run(scan, first..sign) < 2) || scan.key(line.end - 1) == "{"
}

fn longest_run(scan: &Scan, tokens: Range<usize>) -> usize {
    let runs = tokens.take(SIGHT).scan(0, |run, at| {
        *run = if scan.is_of(at, Class::Word) { *run + 1 } else { 0 };
        Some(*run)
    });
    runs.max().unwrap_or(0)
}

fn is_surely_code(scan: &Scan, line: &Line) -> bool {
    let (first, run) = (line.tokens.start, longest_run(scan, line.tokens.clone()));
    let has_sign = line.tokens.clone().take(SIGHT).any(|at| is_sign_of_code(scan, at, line.tokens.end));
    let is_capital = scan.tokens[first].text.starts_with(char::is_uppercase);
    let starts_with_command =
        (scan.is(first, scan.language.commands) || scan.key(first) == "алг") && (!is_capital || line.tokens.len() == 1);
    starts_with_command
        || (has_sign
            && !is_note(scan, line)
            && (run < 4 || scan.key(line.tokens.end - 1) == "{" || starts_as_statement(scan, first)))
}
