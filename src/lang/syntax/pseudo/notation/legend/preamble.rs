//! Sentences above the code that speak about it: of its notation, or of where its names come from.
//!
//! They use the code's own words, so they could pass for code and spoil what is learnt of those words. A sentence
//! that shares nothing with the code is left for the mender.

use std::collections::HashMap;

use super::super::entries;
use super::super::token::{self, Kind, Token};
use super::super::vocabulary::{self, core_role};
use super::{Line, Usage};

const MOST_LINES: usize = 24;

/// The places of such lines, from `start` on.
pub fn find(lines: &[Line], start: usize, usage: &Usage) -> Vec<usize> {
    let is_code = |line: &&Line| !line.is_comment && (line.indent > 0 || line.is_surely_code());
    let mut last_uses = None;
    let mut asides = Vec::new();
    let mut is_in_legend = start > 0 && !lines[start - 1].tokens.is_empty();
    for (at, line) in lines.iter().enumerate().skip(start).take(MOST_LINES).filter(|(_, line)| !line.is_comment) {
        let tokens = &line.tokens[..];
        let words = || tokens.iter().filter(|token| token.is_word());
        let colon = tokens.iter().position(|token| token.is_any(&[":", "."])).filter(|&colon| colon < 4);
        let is_headed = colon.is_some_and(|colon| entries::is_heading(&tokens[..=colon]));
        let opens = lines.get(at + 1).is_some_and(|next| !next.tokens.is_empty() && next.indent > line.indent);
        is_in_legend &= !tokens.is_empty();
        let is_under_aside = at > 0 && (at == start || asides.last() == Some(&(at - 1)));
        if is_in_legend && is_under_aside && line.indent > 0 && line.indent == lines[at - 1].indent {
            asides.push(at);
            continue;
        }
        let assigns = tokens.iter().take(4).any(Token::assigns) && !is_headed && !is_in_legend;
        if line.is_step || assigns || starts_as_code(tokens, usage) || (opens && !is_headed && !is_in_legend) {
            break;
        }
        if tokens.iter().filter(|token| token.kind != Kind::Sign).count() < 3 && !is_headed {
            is_in_legend &= !opens;
            continue;
        }
        let last_uses: &HashMap<&str, usize> = last_uses.get_or_insert_with(|| {
            let code = lines.iter().enumerate().filter(|(_, line)| is_code(line));
            code.flat_map(|(at, line)| names(&line.tokens).map(move |token| (&*token.key, at))).collect()
        });
        let is_in_code = |word: &Token| last_uses.get(&*word.key).is_some_and(|last| *last > at);
        let is_common = |word: &Token| vocabulary::is_in_core(&word.key);
        let strange =
            words().filter(|word| word.key.chars().count() > 2 && !is_in_code(word) && !is_common(word)).count();
        let leads = |word: &Token| {
            !is_common(word)
                && lines[at + 1..]
                    .iter()
                    .take(100)
                    .filter(is_code)
                    .any(|line| line.tokens.first().is_some_and(|first| first.key == word.key))
        };
        let is_aside = if is_headed {
            words().count() > 4
        } else if is_in_legend {
            strange > 1 || !line.entries.is_empty() || words().count() > 7
        } else if is_order(&tokens[0]) && !entries::speaks_of(tokens, "writing") {
            strange > 5 && words().filter(|word| !usage.is_data(word)).any(leads)
        } else {
            let refers =
                || entries::speaks_of(tokens, "reference") || (strange > 0 && entries::speaks_of(tokens, "heading"));
            words().any(is_in_code) && !tokens.iter().any(|sign| sign.assigns() || sign.is("{")) && refers()
        };
        is_in_legend = is_headed || (is_in_legend && is_aside);
        asides.extend(is_aside.then_some(at));
        if !is_aside
            && !is_headed
            && words().count() > 4
            && words().any(|word| usage.is_data(word))
            && is_order(&tokens[0])
        {
            break;
        }
    }
    asides
}

/// A word of the tables is among them only where it is called or assigned.
fn names(line: &[Token]) -> impl Iterator<Item = &Token> {
    let is_used = |next: &Token| next.assigns() || (next.opens() && !next.is_spaced);
    let is_name = move |at: &usize| !vocabulary::is_in_core(&line[*at].key) || line.get(at + 1).is_some_and(is_used);
    (0..line.len()).filter(is_name).map(|at| &line[at])
}

fn starts_as_code(tokens: &[Token], usage: &Usage) -> bool {
    match tokens {
        [name, sign, ..] if name.is_word() && sign.assigns() => true,
        [name, open, ..] if open.opens() && (!open.is_spaced || usage.is_worlds(name)) => {
            let next = token::after_group(tokens, 1).and_then(|end| tokens.get(end));
            usage.is_worlds(name) || next.is_none_or(|next| !next.is_word() && !next.is(","))
        }
        _ => false,
    }
}

/// Whether a sentence that starts with this word may be a step of the algorithm.
fn is_order(first: &Token) -> bool {
    let is_noun = matches!(core_role(&first.key), "function" | "algorithm" | "program" | "loop" | "record");
    (vocabulary::starts_core_phrase(&first.key)
        && !is_noun
        && !entries::speaks_of(std::slice::from_ref(first), "heading"))
        || first.key.ends_with("ть")
}
