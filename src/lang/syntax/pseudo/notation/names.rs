//! Makes plain words of names and keywords that a student dresses up with signs.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::token::{self, Kind, Token};
use super::vocabulary;

pub fn undressed(tokens: Vec<Token>) -> Vec<Token> {
    unboxed(without_sigils(hyphenated(tokens)))
}

/// Takes variables out of their boxes, in a text that writes `[n] = [n] + 1`.
fn unboxed(tokens: Vec<Token>) -> Vec<Token> {
    let boxed = |at: usize| {
        let open = tokens.get(at).filter(|open| open.is("[") && (open.is_spaced || !tokens[at - 1].may_end_value()));
        let inside = open.map(|_| &tokens[at + 1..])?;
        let words = &inside[..inside.iter().take(4).take_while(|word| word.is_word()).count()];
        // Scratch draws its menus with a `v`.
        let is_name = matches!(words, [_]) || words.last().is_some_and(|last| !last.is("v"));
        (is_name && inside.get(words.len())?.is("]")).then_some(words)
    };
    let stored = |at: usize| {
        let (words, before) = (boxed(at)?, &tokens[at - 1]);
        // `a [i] = 1` has only a blank too many.
        let follows_name = before.closes() || (before.is_word() && !vocabulary::is_in_core(&before.key));
        let next = tokens.get(at + words.len() + 2)?;
        (!follows_name && (next.assigns() || next.is_any(&["от", "from"]))).then(|| name_of(words))
    };
    let names: HashSet<_> = (1..tokens.len()).filter_map(stored).map(|name| name.key).collect();
    if names.is_empty() || (1..tokens.len()).filter_map(boxed).count() < 4 {
        return tokens;
    }
    let (mut read, mut at) = (vec![tokens[0].clone()], 1);
    while let Some(token) = tokens.get(at) {
        let words = boxed(at).filter(|words| words.len() == 1 || names.contains(&name_of(words).key));
        read.push(Token { is_spaced: token.is_spaced, ..words.map_or_else(|| token.clone(), name_of) });
        at += words.map_or(1, |words| words.len() + 2);
    }
    read
}

fn name_of(words: &[Token]) -> Token {
    let name = Vec::from_iter(words.iter().map(|word| &*word.text)).join("_");
    Token::new(Kind::Word, &name, words[0].span.to(words[words.len() - 1].span), true)
}

/// Drops a sign that stands before every keyword, as in `/if` and `\for`.
fn without_sigils(tokens: Vec<Token>) -> Vec<Token> {
    let is_marked =
        |pair: &[Token]| pair[0].kind == Kind::Sign && pair[0].is_spaced && pair[1].is_word() && !pair[1].is_spaced;
    let heads = token::lines(&tokens)
        .filter(|line| line.len() > 4 && is_marked(&line[1..]) && !line[1].opens() && !line[1].is("<"));
    let heads = heads
        .filter(|line| matches!(vocabulary::core_role(&line[2].key), "if" | "for" | "while" | "loop" | "function"));
    let sigils: Vec<_> = heads.map(|line| Arc::clone(&line[1].key)).collect();
    let Some(sigil) = sigils.first().filter(|sigil| sigils[1..].contains(sigil)) else {
        return tokens;
    };
    let is_sigil = |at: usize| {
        tokens.get(at..at + 2).is_some_and(|pair| {
            is_marked(pair)
                && pair[0].key == *sigil
                && (tokens[at - 1].is_newline() || vocabulary::is_keyword(&pair[1].key))
        })
    };
    let kept = (0..tokens.len()).filter(|&at| !is_sigil(at));
    kept.map(|at| Token { is_spaced: tokens[at].is_spaced || is_sigil(at.saturating_sub(1)), ..tokens[at].clone() })
        .collect()
}

/// Makes one word of «кол-во», whose halves mean nothing apart.
fn hyphenated(tokens: Vec<Token>) -> Vec<Token> {
    let is_pair = |three: &[Token]| {
        matches!(three, [first, dash, second, ..]
            if dash.is("-") && !dash.is_spaced && !second.is_spaced && first.is_word() && second.is_word())
    };
    let mut uses: HashMap<&str, usize> = HashMap::new();
    let mut pairs: HashMap<(&str, &str), (usize, bool)> = HashMap::new();
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_word()) {
        *uses.entry(&token.key).or_default() += 1;
        if is_pair(&tokens[at..]) {
            let (count, is_made) = pairs.entry((&token.key, &tokens[at + 2].key)).or_default();
            *count += 1;
            *is_made |=
                tokens[at - 1].is_newline() && tokens.get(at + 3).is_some_and(|next| next.is_word() || next.assigns());
            *is_made |= vocabulary::core_role(&tokens[at - 1].key) == "function";
        }
    }
    pairs.retain(|(_, second), (count, is_made)| {
        *is_made && uses[second] == *count && !(second.is_ascii() && vocabulary::is_in_core(second))
    });
    let (mut read, mut at) = (Vec::with_capacity(tokens.len()), 0);
    while let Some(first) = tokens.get(at) {
        if is_pair(&tokens[at..]) && pairs.contains_key(&(&first.key, &tokens[at + 2].key)) {
            let (name, span) = (format!("{}_{}", first.text, tokens[at + 2].text), first.span.to(tokens[at + 2].span));
            read.push(Token::new(Kind::Word, &name, span, first.is_spaced));
            at += 3;
        } else {
            read.push(first.clone());
            at += 1;
        }
    }
    read
}
