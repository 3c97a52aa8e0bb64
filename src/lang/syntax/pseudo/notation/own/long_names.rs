//! Names of several words, such as «лучший ход».

use std::collections::HashSet;
use std::sync::Arc;

use super::super::token::{Kind, Token};
use super::super::vocabulary::{self, core_role};
use super::{MOST_LONG_NAMES, MOST_WORDS, Own, starts_with, stem};
use crate::base::source::Span;

impl Own {
    pub(super) fn note_long_names(&mut self, tokens: &[Token], has_round_slots: bool) {
        // `function Board.color(…)` has a name of two words.
        for head in tokens.windows(5).filter(|head| head[0].is("function") && head[2].is(".") && head[4].is("(")) {
            self.add_long_name(keys(&head[1..4]), format!("{}_{}", head[1].text, head[3].text).into());
        }
        let mut tried = HashSet::new();
        let introduces =
            |token: &Token| token.is_any(&["пусть", "положить", "положим", "присвоить", "запоминаем", "set", "let"]);
        let divides = |token: &Token| token.is_any(&[",", ";", "то", "тогда"]);
        let is_opener = |token: &Token| token.is_newline() || token.is("[") || introduces(token) || divides(token);
        let is_link = |token: &Token| core_role(&token.key) == "==" || token.is_any(&["to", "be"]);
        for (at, opener) in tokens.iter().enumerate().filter(|(_, token)| is_opener(token)) {
            let is_part = |token: &&Token| token.is_word() && !is_link(token);
            let length = tokens[at + 1..].iter().take(MOST_WORDS).take_while(is_part).count();
            let (words, after) = (&tokens[at + 1..][..length], tokens.get(at + 1 + length));
            let is_marked = opener.is("[") && words.last().is_some_and(|last| last.is("v"));
            let words = &words[..length - usize::from(is_marked)];
            let fits = match after.filter(|_| words.len() > 1 && tried.len() < MOST_LONG_NAMES) {
                Some(after) if opener.is_newline() => after.assigns() && !vocabulary::starts_core_phrase(&words[0].key),
                Some(after) if divides(opener) => {
                    let first = &words[0].key;
                    after.assigns()
                        && !first.is_ascii()
                        && first.chars().count() > 2
                        && !vocabulary::starts_core_phrase(first)
                        && !vocabulary::is_type(first)
                }
                Some(after) if introduces(opener) => {
                    let is_named = |word: &Token| !vocabulary::is_in_core(&word.key);
                    (after.assigns() || is_link(after))
                        && (words.iter().any(is_named) || !vocabulary::is_keyword(&words[words.len() - 1].key))
                        && words.iter().all(|word| word.key.chars().count() > 2 && !word.is_any(&["the", "mut"]))
                }
                Some(after) => has_round_slots && after.is("]"),
                None => false,
            };
            if fits && tried.insert(keys(words)) && (is_marked || is_one_name(tokens, words, opener.is("["))) {
                self.add_long_name(keys(words), joined(words));
            }
        }
    }

    pub(super) fn add_long_name(&mut self, keys: Vec<Arc<str>>, name: Arc<str>) {
        if self.long_names.len() < MOST_LONG_NAMES && !self.long_names.iter().any(|(known, _)| *known == keys) {
            self.long_names.push((keys, name));
            self.long_names.sort_by_key(|(keys, _)| std::cmp::Reverse(keys.len()));
        }
    }

    /// Makes one word of each name of several.
    pub fn join_long_names(&self, tokens: &[Token]) -> Vec<Token> {
        let (mut joined, mut rest) = (Vec::with_capacity(tokens.len()), tokens);
        while let Some(first) = rest.first() {
            let named =
                |fits: fn(&[Token], &[Arc<str>]) -> bool| self.long_names.iter().find(|(keys, _)| fits(rest, keys));
            let (length, token) = match named(starts_with).or_else(|| named(starts_with_forms)) {
                Some((keys, name)) => {
                    let span: Span = first.span.to(rest[keys.len() - 1].span);
                    (keys.len(), Token::new(Kind::Word, name, span, first.is_spaced))
                }
                None => (1, first.clone()),
            };
            joined.push(token);
            rest = &rest[length..];
        }
        joined
    }
}

pub(super) fn keys(words: &[Token]) -> Vec<Arc<str>> {
    words.iter().map(|word| Arc::clone(&word.key)).collect()
}

pub(super) fn joined(words: &[Token]) -> Arc<str> {
    words.iter().map(|word| &*word.text).collect::<Vec<_>>().join("_").into()
}

/// Whether tokens start with these keys, with Russian words in any case.
fn starts_with_forms(tokens: &[Token], keys: &[Arc<str>]) -> bool {
    let is_form = |(token, key): (&Token, &Arc<str>)| {
        token.key == *key
            || (token.key.get(..6) == key.get(..6) && stem(key).is_some_and(|root| stem(&token.key) == Some(root)))
    };
    tokens.len() >= keys.len() && tokens.iter().zip(keys).all(is_form)
}

/// Whether words are used together as a value, and the last of them never without the others.
fn is_one_name(tokens: &[Token], words: &[Token], is_bracketed: bool) -> bool {
    let keys = keys(words);
    let mut uses = (1..tokens.len()).filter(|&at| starts_with_forms(&tokens[at..], &keys));
    if is_bracketed {
        return uses.any(|at| !tokens[at - 1].is("["));
    }
    let is_apart =
        |pair: &[Token]| pair[1].key == keys[keys.len() - 1] && !starts_with_forms(pair, &keys[keys.len() - 2..]);
    let is_value = |at: usize| {
        let before = &tokens[at - 1];
        (before.assigns()
            || before.computes()
            || before.is_any(&["(", ","])
            || matches!(core_role(&before.key), "print" | "return"))
            && !vocabulary::is_keyword(&keys[0])
            && !tokens.get(at + keys.len()).is_some_and(Token::assigns)
    };
    uses.clone().any(is_value) || (uses.any(|at| !tokens[at - 1].is_newline()) && !tokens.windows(2).any(is_apart))
}
