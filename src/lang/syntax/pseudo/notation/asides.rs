//! Drops what a student says in round brackets after a whole value: `если n > 2 (набралось три в ряд):`.

use std::collections::HashSet;

use super::token::{self, Kind, Token};
use super::vocabulary::Vocabulary;

/// Brackets that start so go on with the statement.
const ROLES: [&str; 16] = [
    "if",
    "elif",
    "else",
    "while",
    "until",
    "for",
    "step",
    "inclusive",
    "exclusive",
    "descending",
    "from",
    "to",
    "in",
    "and",
    "or",
    "goto",
];
/// Brackets with one of these words say how a loop counts, or what a helper is given.
#[rustfmt::skip]
const TELLING: [&str; 22] = [
    "включительно", "невключительно", "включая", "inclusive", "exclusive", "including", "excluding", "шагом", "убыванию", "обратном",
    "reverse", "descending", "счетчик", "счетчиком", "вход", "выход", "параметр", "параметры", "параметрами", "получаем", "получим", "получится",
];
const LONGEST: usize = 60;

pub fn without(tokens: Vec<Token>, vocabulary: &Vocabulary) -> Vec<Token> {
    let mut candidates = (1..tokens.len()).filter_map(|at| Some(at..worded_end(&tokens, at)?)).peekable();
    if candidates.peek().is_none() {
        return tokens;
    }
    let candidates: Vec<_> = candidates.collect();
    let mut is_inside = vec![false; tokens.len()];
    candidates.iter().for_each(|place| is_inside[place.clone()].fill(true));
    let outside = || (1..tokens.len() - 1).filter(|&at| !is_inside[at] && tokens[at].is_word());
    let is_valued = |at: &usize| {
        let (before, after) = (&tokens[at - 1], &tokens[at + 1]);
        let is_sign = |sign: &Token| sign.assigns() || sign.compares() || sign.computes();
        is_sign(before) || is_sign(after) || (after.opens() && !after.is_spaced) || before.is_any(&["(", "["])
    };
    let values: HashSet<_> = outside().filter(is_valued).map(|at| &*tokens[at].key).collect();
    let words: HashSet<_> = outside().map(|at| &*tokens[at].key).collect();

    let mut is_kept = vec![true; tokens.len()];
    for place in candidates {
        let (before, inside) = (&tokens[place.start - 1], &tokens[place.start + 1..place.end - 1]);
        let is_worlds = |word: &Token| vocabulary.world.spelling(&word.key).is_some();
        let follows_value = match before.kind {
            Kind::Word if vocabulary.role(before) == "times" => true,
            Kind::Word => {
                let is_called = tokens
                    .windows(2)
                    .take(token::SIGHT)
                    .any(|pair| pair[0].key == before.key && pair[1].is("(") && !pair[1].is_spaced);
                (values.contains(&*before.key) || is_worlds(before))
                    && !is_called
                    && !vocabulary.knows(before)
                    && vocabulary.world.command(&before.key).is_none()
            }
            Kind::Sign => before.is_any(&[")", "]"]) && !super::markers::is_marker(&tokens[..place.start]),
            Kind::Number => !super::markers::is_marker(&tokens[..place.start]),
            kind => kind == Kind::Text,
        };
        let is_strange =
            |word: &Token| word.is_word() && !words.contains(&*word.key) && !vocabulary.knows(word) && !is_worlds(word);
        let is_wordy = |pair: &[Token]| pair[0].is_word() && pair[1].is_word() && pair.iter().any(is_strange);
        let is_aside = follows_value
            && !ROLES.contains(&vocabulary.role(&inside[0]))
            && !inside.iter().any(|word| word.is_any(&TELLING))
            && (inside.windows(2).any(is_wordy)
                || matches!(inside, [word] if is_strange(word) && !word.key.is_ascii()));
        is_kept[place].iter_mut().for_each(|is_kept| *is_kept &= !is_aside);
    }
    tokens.into_iter().zip(is_kept).filter_map(|(token, is_kept)| is_kept.then_some(token)).collect()
}

/// The end of brackets that stand apart on one line and start with a word.
fn worded_end(tokens: &[Token], open: usize) -> Option<usize> {
    if !tokens[open].is("(")
        || !tokens[open].is_spaced
        || !tokens.get(open + 1)?.is_word()
        || tokens[open + 1].is_spaced
    {
        return None;
    }
    let near = &tokens[open..tokens.len().min(open + LONGEST)];
    let end = open + token::after_group(near, 0)?;
    let is_continued = tokens.get(end).is_some_and(|next| next.computes() || next.compares() || next.assigns());
    (!is_continued && !tokens[open..end].iter().any(Token::is_newline)).then_some(end)
}
