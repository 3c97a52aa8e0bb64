//! The talk above a program: its title, where its functions come from, and a legend. It may look much like code.

use std::ops::Range;

use super::asides;
use crate::lang::mend::familiar::Familiar;
use crate::lang::mend::language::ASSIGNMENTS;
use crate::lang::mend::scan::{SIGHT, Scan};
use crate::lang::syntax::keywords;
use crate::lang::syntax::tokens::Class;

const MOST_LINES: usize = 24;
/// Stems of the words that head a legend.
const LEGENDS: [&str; 12] = [
    "обознач",
    "грамматик",
    "значки",
    "синтаксис",
    "нотаци",
    "язык",
    "легенд",
    "legend",
    "notation",
    "grammar",
    "syntax",
    "::=",
];

#[derive(Default)]
pub struct Opening {
    /// How many lines it has.
    pub length: usize,
    pub legend: Range<usize>,
}

impl Opening {
    pub fn of(scan: &Scan, familiar: &Familiar) -> Self {
        let (mut opening, count) = (Self::default(), scan.lines.len().min(MOST_LINES));
        while let Some(end) = (opening.length + 1..count).find(|&line| follows_gap(scan, line)) {
            let paragraph = opening.length..end;
            let is_legend = paragraph.clone().take(2).any(|line| heads_legend(scan, line));
            let is_talk = |&line: &usize| {
                heads_legend(scan, line) || is_reference(scan, line) || is_wordy(scan, line, end, familiar)
            };
            let is_skipped = match is_legend {
                true => 2 * paragraph.clone().filter(is_talk).count() >= paragraph.len(),
                false => paragraph.clone().all(|line| !acts(scan, line) && is_talk(&line)),
            };
            if !is_skipped {
                break;
            }
            opening = Self { length: end, legend: if is_legend { paragraph } else { opening.legend } };
        }
        opening.length +=
            (opening.length..count.saturating_sub(1)).take_while(|&line| is_reference(scan, line)).count();
        opening
    }
}

fn follows_gap(scan: &Scan, line: usize) -> bool {
    let between = &scan.text[scan.lines[line - 1].place.end..scan.lines[line].place.start];
    between.lines().skip(1).any(|line| line.trim().is_empty())
}

fn heads_legend(scan: &Scan, line: usize) -> bool {
    let text = scan.code_of(line).to_lowercase();
    LEGENDS.iter().any(|stem| text.contains(stem))
}

fn acts(scan: &Scan, line: usize) -> bool {
    scan.lines[line].tokens.clone().any(|at| scan.key(at) == "(" && scan.calls_world(at))
}

/// «Пункт 4», or «убрать() и откат() — в №3».
fn is_reference(scan: &Scan, line: usize) -> bool {
    let (tokens, text) = (scan.lines[line].tokens.clone(), scan.code_of(line));
    let is_statement = scan.is_keyword(tokens.start)
        || scan.key(tokens.start) == "алг"
        || scan.is(tokens.end - 1, &[";", "{"])
        || scan.outer(tokens).any(|at| scan.is(at, &ASSIGNMENTS))
        || scan.has_deeper_follower(line);
    asides::is_ruled(text)
        || (!is_statement && asides::names_a_part(text) && !asides::is_order(text) && !acts(scan, line))
}

/// Whether a line has two words that are no keywords, and that the code from the line `code` on does not use.
fn is_wordy(scan: &Scan, line: usize, code: usize, familiar: &Familiar) -> bool {
    let is_strange = |&at: &usize| {
        let word = scan.key(at);
        scan.is_of(at, Class::Word)
            && word.chars().count() > 2
            && !scan.is_keyword(at)
            && keywords().binary_search(&word).is_err()
            && !(scan.lines[code].tokens.start..scan.tokens.len()).any(|later| scan.key(later) == word)
            && !familiar.defines(scan.tokens[at].text)
    };
    let tokens = scan.lines[line].tokens.clone();
    let is_in_a_run = |&at: &usize| {
        tokens.contains(&(at + 1)) && scan.is_of(at + 1, Class::Word)
            || at > tokens.start && scan.is_of(at - 1, Class::Word)
    };
    let is_statement = scan.is_keyword(tokens.start) && !scan.tokens[tokens.start].text.starts_with(char::is_uppercase);
    !is_statement && tokens.clone().take(SIGHT).filter(is_in_a_run).filter(is_strange).nth(1).is_some()
}
