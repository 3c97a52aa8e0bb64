//! The last resort for words of pseudo-code that nothing explains: they are set aside, as a guess.
//!
//! Only words that store nothing and give the world no command are. A program that then fails waits for the teacher.

use std::ops::Range;

use super::draft::{Edit, Mend, weight};
use super::language::ASSIGNMENTS;
use super::prose::{Prose, stands_for_code};
use super::scan::Scan;
use super::{asides, messages};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::tokens::Class;

const MOST_LEADING: usize = 8;

fn place(scan: &Scan, tokens: &Range<usize>) -> Range<usize> {
    scan.tokens[tokens.start].start..scan.tokens[tokens.end - 1].end()
}

/// Skips a whole line: a title over a block, or talk that has the code's own words in it.
pub fn line(scan: &Scan, prose: &Prose, number: usize) -> Option<Mend> {
    let tokens = scan.lines[number].tokens.clone();
    let text = &scan.text[place(scan, &tokens)];
    let acts = |at: usize| {
        scan.is(at, &ASSIGNMENTS)
            || scan.is(at, &["{", "}", "[", "->", "++", "--"])
            || scan.compares(at)
            || (scan.key(at) == "(" && scan.calls_world(at))
    };
    let is_strange =
        |&at: &usize| scan.is_of(at, Class::Word) && !prose.is_known(at) && scan.key(at).chars().count() > 1;
    let is_title = scan.key(tokens.end - 1) == ":" && !asides::is_head(text);
    let has_call = tokens.clone().skip(1).any(|at| scan.key(at) == "(" && scan.touches(at));
    let is_schematic = ["(...)", "[ ... ]", "{ ... }"].iter().any(|gap| text.contains(gap));
    // Only talk above the code names its functions, or shows its forms.
    let is_talk = number < 4 && (is_schematic || (asides::names_a_part(text) && !tokens.clone().any(acts)));
    let is_idle = scan.dialect == Dialect::Pseudo
        && (is_talk || !(has_call || tokens.clone().any(acts)))
        && (is_title || !scan.has_deeper_follower(number))
        && (tokens.clone().filter(is_strange).count() > 1 || asides::names_a_part(text))
        && !(number > 1 && stands_for_code(text));
    is_idle.then(|| {
        Mend::new(prose.comment_out(place(scan, &tokens)), if is_title { 2 } else { 6 })
            .guessed(true)
            .weighing(weight::STATEMENT)
    })
}

/// Drops the words that only lead up to a statement: «Раз ничего не нашли, делаем stop(нет)».
pub fn leading_words(scan: &Scan, number: usize) -> Option<Mend> {
    let tokens = scan.lines[number].tokens.clone();
    let is_wordy = |&at: &usize| scan.is_of(at, Class::Word) || scan.is(at, &[",", ":"]);
    let leading = tokens.clone().take(MOST_LEADING).take_while(is_wordy).count();
    let starts_statement = |&at: &usize| {
        let is_loop = scan.is(at, &["пока", "while"]);
        is_loop || (scan.is_name(at) && (scan.is(at + 1, &ASSIGNMENTS) || scan.opens_call(at + 1)))
    };
    let start = (tokens.start..tokens.start + leading).find(starts_statement).filter(|&at| at > tokens.start)?;
    let words = scan.tokens[tokens.start].start..scan.tokens[start].start;
    let text = scan.text[words.clone()].trim_end();
    let opens = scan.has_deeper_follower(number) && !scan.is(start, &["пока", "while"]);
    (scan.dialect == Dialect::Pseudo && !opens && !asides::is_head(text)).then(|| {
        Mend::new(Edit::new(words, "").noting(messages::remark(text)), 7).guessed(true).weighing(weight::STATEMENT)
    })
}
