//! A note for the reader, which may have all the signs of code.

use super::{asides, is_pseudo_word, longest_run};
use crate::lang::mend::scan::{Line, Scan};
use crate::lang::syntax::tokens::Class;

/// Code may follow these, so only a whole sentence after one is a note.
const TITLES: [&str; 5] = ["решение", "алгоритм", "итог", "solution", "algorithm"];
/// With a colon after it, such a word starts a note for the reader, whatever signs follow.
const LABELS: [&str; 16] = [
    "идея",
    "пример",
    "например",
    "сложность",
    "асимптотика",
    "пояснение",
    "объяснение",
    "примечание",
    "замечание",
    "комментарий",
    "idea",
    "example",
    "complexity",
    "explanation",
    "note",
    "ps",
];

/// «Сложность: O(n)», or `P.S.` with what follows it.
pub fn is_note(scan: &Scan, line: &Line) -> bool {
    let first = line.tokens.start;
    let word = |at: usize| scan.key(at).to_lowercase();
    let is_postscript = scan.key(first + 1) == "." && [word(first), word(first + 2)] == ["p", "s"];
    let is_worded = || scan.key(line.tokens.end - 1) == "." && longest_run(scan, line.tokens.clone()) >= 3;
    let is_labelled = scan.key(first + 1) == ":"
        && (LABELS.contains(&word(first).as_str()) || (TITLES.contains(&word(first).as_str()) && is_worded()));
    let is_order_of_growth = |at: usize| matches!(scan.tokens[at].text, "O" | "О") && scan.key(at + 1) == "(";
    let is_estimate = (LABELS.contains(&word(first).as_str())
        || !scan.key(first).is_ascii() && !is_pseudo_word(scan, first))
        && line.tokens.clone().skip(1).take(3).any(|at| is_order_of_growth(at) && scan.is_of(at - 1, Class::Word));
    line.indent == 0
        && line.tokens.len() > 2
        && (is_labelled
            || asides::is_ruled(&scan.text[line.place.clone()])
            || is_estimate
            || (is_postscript && scan.key(first + 3) == "."))
}
