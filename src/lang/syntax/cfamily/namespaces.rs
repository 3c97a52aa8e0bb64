//! The namespaces of C++ are merged into one, so a name that one of them shares with another place is first made its own.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Built;
use super::marks::{NOT_KEYWORD, pair_brackets};
use super::tokens::{Kind, Token};

const MOST_NAMESPACES: usize = 32;
const NOT_TYPES: [&str; 9] = ["return", "else", "new", "delete", "namespace", "case", "goto", "throw", "operator"];

/// Whether the word at this position is the name in a declaration.
fn is_declared(tokens: &[Token], at: usize) -> bool {
    let before = tokens[..at].iter().rfind(|token| !token.is_any(&["*", "&"]));
    tokens[at].kind == Kind::Word
        && before.is_some_and(|before| before.kind == Kind::Word && !before.is_any(&NOT_TYPES) || before.is(">"))
        && tokens.get(at + 1).is_some_and(|next| next.is_any(&["=", ";", "(", "[", "{", ","]))
}

/// The positions in a range that are inside no bracket.
fn outermost(range: Range<usize>, partners: &[usize]) -> impl Iterator<Item = usize> {
    let next = |&at: &usize| Some(partners.get(at)?.max(&at) + 1);
    std::iter::successors(Some(range.start), next).take_while(move |&at| at < range.end)
}

pub fn separate(mut tokens: Vec<Token<'_>>) -> Built<Vec<Token<'_>>> {
    let partners = pair_brackets(&tokens)?;
    let opens = |&at: &usize| tokens[at - 2].is("namespace") && tokens[at].is("{") && !tokens[at - 1].is("std");
    let body = |at: usize| (tokens[at - 1].text.to_string(), at + 1..partners[at].max(at + 1));
    let bodies = Vec::from_iter((2..tokens.len()).filter(opens).take(MOST_NAMESPACES).map(body));
    if bodies.is_empty() {
        return Ok(tokens);
    }
    let all = 0..tokens.len();
    let declared = |places: &mut dyn Iterator<Item = usize>| {
        BTreeSet::from_iter(places.filter(|&at| is_declared(&tokens, at)).map(|at| tokens[at].text.to_string()))
    };
    let mut renamed = Vec::new();
    for space in BTreeSet::from_iter(bodies.iter().map(|(name, _)| name)) {
        let (own, others): (Vec<_>, Vec<_>) = bodies.iter().partition(|(name, _)| name == space);
        let is_inside = |at: usize| own.iter().any(|(_, body)| body.contains(&at));
        // Each `using`: the one name that it opens, if it does not open all, and how far it holds.
        let usings = Vec::from_iter(all.clone().filter_map(|at| {
            let only = match &tokens[at..] {
                [using, word, name, ..] if using.is("using") && word.is("namespace") && name.is(space) => None,
                [using, name, _, member, ..] if using.is("using") && name.is(space) => Some(&*member.text),
                _ => return None,
            };
            let closing = outermost(at..all.end, &partners).find(|&end| tokens[end].is("}"));
            Some((only, at..closing.unwrap_or(all.end)))
        }));
        let rivals = match usings.is_empty() {
            true => declared(&mut all.clone().filter(|&at| !is_inside(at))),
            false => {
                let bodies = others.iter().map(|(_, body)| body).chain([&all]);
                declared(&mut bodies.flat_map(|body| outermost(body.clone(), &partners)))
            }
        };
        let names = declared(&mut own.iter().flat_map(|(_, body)| outermost(body.clone(), &partners)));
        for at in (2..all.end).filter(|&at| names.contains(&*tokens[at].text) && rivals.contains(&*tokens[at].text)) {
            let is_opened = |(only, reach): &(Option<&str>, Range<usize>)| {
                reach.contains(&at) && only.is_none_or(|only| tokens[at].is(only))
            };
            let is_meant = match &*tokens[at - 1].text {
                "::" => tokens[at - 2].is(space),
                "." | "->" => false,
                _ => {
                    is_inside(at) || usings.iter().any(is_opened) && !others.iter().any(|(_, body)| body.contains(&at))
                }
            };
            renamed.extend(is_meant.then_some((at, space)));
        }
    }
    for (at, space) in renamed {
        tokens[at].text = format!("{}{NOT_KEYWORD}{space}", tokens[at].text).into();
    }
    Ok(tokens)
}
