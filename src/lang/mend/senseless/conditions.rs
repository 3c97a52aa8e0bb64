//! A comparison whose sign is reversed, split, or that of an assignment.

use std::ops::Range;

use super::Finder;
use crate::lang::mend::draft::Mend;
use crate::lang::mend::language::{CONDITIONS, CONNECTIVES, HEAD_ENDS};
use crate::lang::mend::scan::{SIGHT, Scan};
use crate::lang::syntax::tokens::Class;
use crate::lang::syntax::{Dialect, Effect};

impl Finder<'_, '_> {
    pub(super) fn comparison(&mut self, at: usize) {
        let scan = self.scan;
        match scan.key(at) {
            "=>" if self.is_hand_in && compares_a_call(scan, at) => self.respell(at, ">="),
            "=" if is_split(scan, at) && at > 0 && scan.ends_operand(at - 1) => self.merge(at..at + 2, "=="),
            "=" if self.is_hand_in && is_reversed_in_a_value(scan, at) => self.merge(at..at + 2, "!="),
            "=" if scan.language.brackets_conditions && scan.before(at) == ")" => {
                let callee = scan.partner(at - 1).and_then(|opener| opener.checked_sub(1));
                let reads = |&name: &usize| scan.words.has_effect(scan.key(name), Effect::Reads);
                if callee.filter(reads).is_some_and(|name| !scan.starts_statement(name) && scan.before(name) != ".") {
                    self.equals_in_condition(at);
                }
            }
            word if scan.is_of(at, Class::Word) && CONDITIONS.contains(&word) => self.condition(scan.condition(at)),
            _ => {}
        }
    }

    pub(super) fn condition(&mut self, tokens: Range<usize>) {
        let scan = self.scan;
        for at in tokens.clone().take(SIGHT) {
            let is_argument =
                || scan.enclosing(at).is_some_and(|opener| opener >= tokens.start && is_list(scan, opener));
            match scan.key(at) {
                "=" if matches!(scan.before(at), ">" | "<" | "!" | "=") || is_split(scan, at) => {}
                "=>" if !is_argument() && compares_here(scan, at, &tokens) => self.respell(at, ">="),
                "=" if scan.key(at + 1) == "!" && scan.touches(at + 1) => self.merge(at..at + 2, "!="),
                "=" if scan.language.brackets_conditions && self.is_hand_in && !is_argument() => {
                    let in_own_brackets = scan.enclosing(at).is_some_and(|opener| {
                        opener > tokens.start
                            && (scan.compares(scan.past(opener))
                                || scan.before(opener) == "(" && scan.key(scan.past(opener)) == ")")
                    });
                    if !in_own_brackets && cannot_assign(scan, at) {
                        self.equals_in_condition(at);
                    }
                }
                _ => {}
            }
        }
    }

    /// Whoever compares with `=>` in conditions does so elsewhere too.
    pub(super) fn more_arrows(&mut self) {
        let scan = self.scan;
        let is_arrow = |mend: &Mend| &scan.text[mend.edits[0].place.clone()] == "=>";
        if scan.dialect != Dialect::Pseudo || !self.found.iter().any(is_arrow) {
            return;
        }
        for at in (1..scan.tokens.len()).filter(|&at| scan.key(at) == "=>" && scan.is_of(at + 1, Class::Number)) {
            let is_key =
                scan.enclosing(at).is_some_and(|opener| scan.key(opener) == "[") || scan.is_of(at - 1, Class::Quoted);
            if scan.ends_operand(at - 1) && !is_key && !scan.is(scan.line_of(at).tokens.start, &CONDITIONS) {
                self.respell(at, ">=");
            }
        }
    }

    fn equals_in_condition(&mut self, at: usize) {
        let is_reversed = self.scan.key(at + 1) == "!" && self.scan.touches(at + 1);
        if is_reversed { self.merge(at..at + 2, "!=") } else { self.respell(at, "==") }
    }
}

/// `= =`.
fn is_split(scan: &Scan, at: usize) -> bool {
    scan.key(at + 1) == "=" && !scan.starts_line(at + 1)
}

/// `return ball =! 0`. By itself, `found =! found` assigns.
fn is_reversed_in_a_value(scan: &Scan, at: usize) -> bool {
    let is_reversed = scan.key(at + 1) == "!" && scan.touches(at + 1) && !scan.touches(at) && !scan.touches(at + 2);
    let first = scan.line_of(at).tokens.start;
    let gives_a_value = scan.is(first, &["return", "вернуть"]) || (first + 1 < at && scan.is(first + 1, &["=", ":="]));
    is_reversed && gives_a_value && !scan.outer(first..at).any(|earlier| scan.is(earlier, &[";", ","]))
}

fn is_list(scan: &Scan, opener: usize) -> bool {
    scan.key(opener) != "(" || scan.opens_call(opener)
}

/// The tokens from the start of a clause of a condition up to one of its signs.
fn clause_before(scan: &Scan, at: usize) -> Range<usize> {
    let back = |&at: &usize| scan.partner(at).map_or(at, |partner| partner.min(at)).checked_sub(1);
    let mut earlier = std::iter::successors(at.checked_sub(1), back).take(SIGHT);
    let is_edge =
        |&at: &usize| scan.is(at, &CONNECTIVES) || scan.is(at, &CONDITIONS) || scan.is(at, &["(", ";", "return"]);
    earlier.find(is_edge).map_or(at, |edge| edge + 1)..at
}

/// `long = count(x, y) => 3`.
fn compares_a_call(scan: &Scan, at: usize) -> bool {
    let opener = at.checked_sub(1).and_then(|closer| scan.partner(closer)).filter(|&opener| scan.opens_call(opener));
    let is_value = |opener: usize| matches!(scan.before(opener - 1), "=" | ":=" | "return");
    scan.is_of(at + 1, Class::Number)
        && !scan.is(scan.line_of(at).tokens.start, &CONDITIONS)
        && opener.is_some_and(is_value)
}

/// In pseudo-code `=>` may also stand for `then`.
fn compares_here(scan: &Scan, at: usize, condition: &Range<usize>) -> bool {
    let is_bracketed = scan.enclosing(at).is_some_and(|opener| opener >= condition.start);
    let has_other_end = scan.is(condition.end, &HEAD_ENDS) || scan.has_deeper_follower(scan.line_number(at));
    let is_first = !scan.outer(clause_before(scan, at)).any(|earlier| scan.compares(earlier));
    let acts =
        scan.is(at + 2, &[":=", "≔", "←", "+=", "-="]) || (scan.key(at + 1) == "ответ" && scan.key(at + 2) == ":");
    let is_compared = scan.starts_operand(at + 1) && !scan.starts_line(at + 1) && !acts;
    is_compared && (is_bracketed || (is_first && (has_other_end || scan.is_of(at + 1, Class::Number))))
}

/// Whether an `=` in a condition of C has no place to store in, or nothing worth storing.
fn cannot_assign(scan: &Scan, at: usize) -> bool {
    let left = clause_before(scan, at);
    let declares = left.len() >= 2 && scan.is_of(at - 2, Class::Word) && scan.is_of(at - 1, Class::Word);
    let is_constant = scan.is_of(at + 1, Class::Number)
        || scan.is_of(at + 1, Class::Quoted)
        || scan.is(at + 1, &scan.language.constants)
        || scan.words.is_direction(scan.key(at + 1))
        || (scan.key(at + 1) == "-" && scan.is_of(at + 2, Class::Number));
    let closer = scan.enclosing(at).map_or(at, |opener| scan.past(opener));
    let is_among_others = CONNECTIVES.contains(&scan.before(left.start))
        || scan.outer(at..closer).any(|later| scan.is(later, &CONNECTIVES));
    let is_computed = scan.before(at) == ")" || scan.outer(left).any(|earlier| scan.is(earlier, &["+", "-", "%"]));
    let wants_truth = matches!(scan.dialect, Dialect::CSharp | Dialect::Java);
    !declares && (is_constant || is_among_others || is_computed || wants_truth)
}
