//! The last resort for words of pseudo-code that nothing explains: they are set aside, as a guess.
//!
//! Only words that store nothing and give the world no command are. A program that then fails waits for the teacher.

use super::unwritten::stands_for_code;
use super::{Prose, asides};
use crate::lang::mend::draft::{Edit, Mend, weight};
use crate::lang::mend::language::ASSIGNMENTS;
use crate::lang::mend::messages;
use crate::lang::syntax::tokens::Class;
use crate::lang::syntax::{Dialect, is_schematic};

/// Talk that names a program's functions, or shows its forms, stands within this many lines of the top.
const LINES_OF_TALK: usize = 4;
/// In this many lines «как в первой части» has no code above it to stand for.
const LINES_OF_A_TITLE: usize = 2;
/// A single strange word may be a misspelt keyword.
const FEWEST_STRANGE_WORDS: usize = 2;
const MOST_LEADING_WORDS: usize = 8;
/// A title is as likely as a slip. The others cost more than any slip, so that they are tried last.
const COST_OF_A_TITLE: u32 = 2;
const COST_OF_A_LINE: u32 = 6;
const COST_OF_LEADING_WORDS: u32 = 7;
const WHILE: [&str; 2] = ["пока", "while"];

fn set_aside(edit: Edit, cost: u32) -> Mend {
    Mend::new(edit, cost).guessed(true).weighing(weight::STATEMENT)
}

impl Prose<'_, '_> {
    /// Skips a whole line: a title over a block, or talk that has the code's own words in it.
    pub fn skip_idle_line(&self, number: usize) -> Option<Mend> {
        let scan = Some(self.scan).filter(|scan| scan.dialect == Dialect::Pseudo)?;
        let (tokens, text) = (scan.lines[number].tokens.clone(), scan.code_of(number));
        let acts = tokens.clone().any(|at| {
            scan.is(at, &ASSIGNMENTS)
                || scan.is(at, &["{", "}", "[", "->", "++", "--"])
                || scan.compares(at)
                || (scan.key(at) == "(" && scan.calls_world(at))
        });
        let is_strange =
            |&at: &usize| scan.is_of(at, Class::Word) && !self.is_known(at) && scan.key(at).chars().count() > 1;
        let (names_a_part, is_title) =
            (asides::names_a_part(text), scan.key(tokens.end - 1) == ":" && !asides::is_head(text));
        let has_call = tokens.clone().skip(1).any(|at| scan.key(at) == "(" && scan.touches(at));
        let is_talk = number < LINES_OF_TALK && (is_schematic(text) || (names_a_part && !acts));
        let is_idle = (is_talk || !(has_call || acts))
            && (is_title || !scan.has_deeper_follower(number))
            && (names_a_part || tokens.filter(is_strange).count() >= FEWEST_STRANGE_WORDS)
            && (number < LINES_OF_A_TITLE || !stands_for_code(text));
        let cost = if is_title { COST_OF_A_TITLE } else { COST_OF_A_LINE };
        is_idle.then(|| set_aside(self.comment_out(scan.code_place(number)), cost))
    }

    /// Drops the words that only lead up to a statement: «Раз ничего не нашли, делаем stop(нет)».
    pub fn skip_leading_words(&self, number: usize) -> Option<Mend> {
        let scan = Some(self.scan).filter(|scan| scan.dialect == Dialect::Pseudo)?;
        let tokens = scan.lines[number].tokens.clone();
        let is_wordy = |&at: &usize| scan.is_of(at, Class::Word) || scan.is(at, &[",", ":"]);
        let starts_statement = |&at: &usize| {
            scan.is(at, &WHILE) || (scan.is_name(at) && (scan.is(at + 1, &ASSIGNMENTS) || scan.opens_call(at + 1)))
        };
        let mut leading = tokens.clone().take(MOST_LEADING_WORDS).take_while(is_wordy);
        let start = leading.find(starts_statement).filter(|&at| at > tokens.start)?;
        let words = scan.tokens[tokens.start].start..scan.tokens[start].start;
        let text = scan.text[words.clone()].trim_end();
        let opens = scan.has_deeper_follower(number) && !scan.is(start, &WHILE);
        let edit = || Edit::new(words, "").noting(messages::remark(text));
        (!opens && !asides::is_head(text)).then(|| set_aside(edit(), COST_OF_LEADING_WORDS))
    }
}
