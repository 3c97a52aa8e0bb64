//! Makes plain words of names and keywords that a student dresses up with signs.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::token::{self, Kind, Token};
use super::vocabulary;

pub fn undressed(tokens: Vec<Token>) -> Vec<Token> {
    dotted(starred(unboxed(without_sigils(hyphenated(tokens)))))
}

/// Makes one name of «луч.счёт», where «луч» is only ever the start of such names.
fn dotted(mut tokens: Vec<Token>) -> Vec<Token> {
    let is_dotted =
        |three: &[Token]| three[1].is(".") && !three[1].is_spaced && three[2].is_word() && !three[2].is_spaced;
    let stored = tokens
        .windows(5)
        .filter(|five| five[0].is_newline() && !five[1].key.is_ascii() && is_dotted(&five[1..]) && five[4].assigns());
    let mut roots: HashSet<_> =
        stored.map(|five| Arc::clone(&five[1].key)).filter(|root| !vocabulary::is_in_core(root)).collect();
    tokens.windows(3).filter(|three| !is_dotted(three)).for_each(|three| _ = roots.remove(&three[0].key));
    for at in (0..tokens.len().saturating_sub(2)).rev().filter(|_| !roots.is_empty()) {
        if roots.contains(&tokens[at].key) {
            let name =
                Token { is_spaced: tokens[at].is_spaced, ..name_of(&[tokens[at].clone(), tokens[at + 2].clone()]) };
            tokens.splice(at..at + 3, [name]);
        }
    }
    tokens
}

/// Makes a name of `S*`, in a text that assigns to it.
fn starred(mut tokens: Vec<Token>) -> Vec<Token> {
    let is_starred = |three: &[Token]| {
        three[0].is_word()
            && three[1].is("*")
            && !three[1].is_spaced
            && (three[2].is_spaced || three[2].kind == Kind::Sign)
    };
    let stored = tokens.windows(3).filter(|three| is_starred(three) && three[2].assigns() && three[2].is_spaced);
    let names: HashSet<_> = stored.map(|three| Arc::clone(&three[0].text)).collect();
    for at in (0..tokens.len().saturating_sub(2)).rev().filter(|_| !names.is_empty()) {
        if is_starred(&tokens[at..]) && names.contains(&tokens[at].text) && !tokens[at + 2].opens() {
            let (star, name) = (tokens.remove(at + 1), &tokens[at]);
            tokens[at] = Token::new(Kind::Word, &format!("{}_", name.text), name.span.to(star.span), name.is_spaced);
        }
    }
    tokens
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
    let (mut uses, mut commands) = (HashMap::<&str, usize>::new(), HashSet::new());
    let mut pairs: HashMap<(&str, &str), (usize, bool)> = HashMap::new();
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_word()) {
        *uses.entry(&token.key).or_default() += 1;
        if is_pair(&tokens[at..]) {
            let (count, is_made) = pairs.entry((&token.key, &tokens[at + 2].key)).or_default();
            *count += 1;
            *is_made |=
                tokens[at - 1].is_newline() && tokens.get(at + 3).is_some_and(|next| next.is_word() || next.assigns());
            let is_defined = vocabulary::core_role(&tokens[at - 1].key) == "function";
            let is_called = tokens.get(at + 3).is_some_and(|open| open.is("(") && !open.is_spaced);
            let is_cut = is_called && !tokens[at + 2].key.is_ascii() && tokens[at + 2].key.chars().count() < 4;
            *is_made |= is_defined || is_cut || tokens[at - 1].is("->");
            let is_operand = tokens
                .get(at + 3)
                .is_some_and(|next| next.assigns() || next.compares() || next.is(".") && !next.is_spaced);
            *is_made |= is_operand && token.key.chars().count() > 1 && !tokens[at + 2].key.is_ascii();
            // PowerShell's `Get-Ball`.
            let is_capital = |word: &Token| word.text.starts_with(char::is_uppercase) && word.text.len() > 1;
            if is_capital(token)
                && is_capital(&tokens[at + 2])
                && tokens.get(at + 3).is_some_and(|open| is_defined || open.is("("))
            {
                commands.insert(&*tokens[at + 2].key);
            }
        }
    }
    pairs.retain(|(_, second), (count, is_made)| {
        commands.contains(second)
            || (*is_made && uses[second] == *count && !(second.is_ascii() && vocabulary::is_in_core(second)))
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
