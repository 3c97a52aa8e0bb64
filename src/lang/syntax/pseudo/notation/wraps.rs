//! Joins a step of a listing that runs on in the next line.

use super::markers;
use super::token::{self, Kind, Token};
use super::vocabulary::{core_role, is_in_core};

/// No sentence ends in one of these words.
#[rustfmt::skip]
const LINKS: [&str; 36] = [
    "и", "или", "либо", "а", "не", "на", "к", "ко", "от", "до", "из", "в", "с", "по", "для", "всех", "каждого", "чем", "больше", "меньше",
    "равно", "равен", "равна", "равным", "and", "or", "not", "to", "from", "by", "in", "of", "than", "the", "is", "be",
];
const STEPS: [&str; 6] = ["шагу", "шага", "шаг", "пункту", "пункт", "step"];

pub fn joined(tokens: &[Token]) -> Vec<Token> {
    let is_variable = |word: &Token| {
        let is_stored = |pair: &[Token]| pair[0].key == word.key && (pair[1].assigns() || pair[1].is_any(&[",", ")"]));
        tokens.windows(2).take(token::SIGHT).any(is_stored)
    };
    let count =
        |ends: &[&str]| token::lines(tokens).filter(|line| line.len() > 1 && line[line.len() - 1].is_any(ends)).count();
    let is_punctuated =
        count(&["."]) * 2 >= token::lines(tokens).filter(|line| line.len() > 1).count() - count(&[":", ";"]);
    let (mut joined, mut start) = (Vec::<Token>::with_capacity(tokens.len()), 0);
    for line in token::lines(tokens) {
        if let [_, first, rest @ ..] = line
            && joined.len() - start < token::SIGHT
            && (runs_on(&joined[start..], &line[1..], is_variable)
                || (is_punctuated && is_unfinished(&joined[start..], line)))
        {
            joined.push(Token { is_spaced: true, ..first.clone() });
            joined.extend_from_slice(rest);
        } else {
            start = joined.len();
            joined.extend_from_slice(line);
        }
    }
    joined
}

fn runs_on(above: &[Token], line: &[Token], is_variable: impl Fn(&Token) -> bool) -> bool {
    let [_, .., before, last] = above else { return false };
    let marker = markers::marker_length(line);
    let is_new_step = marker > 0 && marker < line.len();
    let is_link = last.is_any(&LINKS) && before.kind != Kind::Sign && !is_variable(last);
    let leads_to_step = last.is_any(&STEPS) && before.is_any(&LINKS) && line[0].kind == Kind::Number;
    let is_shape = last.is(">") && above.iter().any(|open| open.is("<"));
    let is_open =
        |depth: usize, token: &Token| (depth + usize::from(token.is("("))).saturating_sub(token.is(")").into());
    let goes_on = match line {
        [link, next, ..] if link.is_any(&["к", "to", "на"]) && next.is_any(&STEPS) => core_role(&last.key) != "else",
        [link, next, ..] if link.is_any(&["на", "by"]) => next.kind == Kind::Number,
        [sign, ..] => sign.compares() && !sign.is("<"),
        [] => false,
    };
    (last.compares() && !is_shape)
        || last.assigns()
        || last.is("+")
        || leads_to_step
        || (last.is("-")
            && before.may_end_value()
            && line[0].kind == Kind::Number
            && marker > 0
            && line[marker - 1].is(":"))
        || (!is_new_step && (is_link || (last.computes() && !last.is_any(&["/", "-"]))))
        || (marker == 0 && last.is_any(&[",", "-"]) && above.iter().fold(0, is_open) > 0)
        || (goes_on && last.may_end_value())
}

/// Whether a line with no number finishes the step above, in a listing whose steps end in full stops.
fn is_unfinished(above: &[Token], line: &[Token]) -> bool {
    let ([_, .., last], [start, first, ..]) = (above, line) else { return false };
    let is_flush = start.indent() <= above[0].indent();
    let starts_midway = first.is_any(&["и", "или", "то", "выполнить", "and", "or", "then", "do"]);
    markers::marker_length(&above[1..]) > 0
        && markers::marker_length(&line[1..]) == 0
        && (!first.text.starts_with(char::is_uppercase) || first.text.chars().count() < 3)
        && !matches!(core_role(&first.key), "else" | "end")
        && (last.is(",") || (is_flush && last.may_end_value() && (starts_midway || is_in_core(&last.key))))
}
