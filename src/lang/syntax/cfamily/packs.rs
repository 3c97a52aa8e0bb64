//! Templates that take any number of arguments. A pack is a list, spreading it is a call's business, and a fold is a loop.

use std::ops::Range;

use super::marks::pair_brackets;
use super::tokens::{self, Kind, Token};
use super::{Built, unsupported};
use crate::lang::syntax::Dialect;

/// The library name that spreads its argument among those of the call around it.
pub const SPREAD: &str = "__spread";

const MOST_EXPANSIONS: usize = 64;

pub fn expand(mut tokens: Vec<Token<'_>>) -> Built<Vec<Token<'_>>> {
    if !tokens.windows(2).any(|pair| pair[0].is_any(&["typename", "class", "auto"]) && pair[1].is("...")) {
        return Ok(tokens);
    }
    let (mut pack, mut from) = (None, 1);
    for _ in 0..MOST_EXPANSIONS {
        let Some(at) = (from..tokens.len().saturating_sub(2)).find(|&at| tokens[at].is("...")) else { break };
        let refusal = unsupported("template <typename...>", tokens[at].span);
        let (before, after) = (&tokens[at - 1], &tokens[at + 1]);
        let (replaced, written) = match &pack {
            _ if before.is_any(&["typename", "class"]) => (at..at + 1, Vec::new()),
            Some(pack) if before.is("sizeof") => {
                (at - 1..(at + 4).min(tokens.len()), fill("std::len($0)", &[std::slice::from_ref(pack)], &tokens[at])?)
            }
            _ if after.kind == Kind::Word
                && tokens[at + 2].is_any(&[")", ","])
                && (before.kind == Kind::Word || before.is_any(&["&", "&&"])) =>
            {
                // Nothing could be stored through the items of a list.
                if before.is("&") && !tokens[at.saturating_sub(3)..at].iter().any(|word| word.is("const")) {
                    return Err(refusal);
                }
                (pack, from) = (Some(after.clone()), at + 1);
                continue;
            }
            Some(pack) if !(before.is_any(&["(", ","]) && after.is(")") && !is_fold(&tokens, at, pack)?) => {
                expansion(&tokens, at, pack)?.ok_or(refusal)?
            }
            // C's own `...`, or that of a `catch`.
            _ => {
                from = at + 1;
                continue;
            }
        };
        from = replaced.start.max(1);
        tokens.splice(replaced, written);
    }
    Ok(tokens)
}

/// Our own text, with the given pieces for `$0`, `$1` and so on.
fn fill<'a>(text: &'static str, pieces: &[&[Token<'a>]], place: &Token) -> Built<Vec<Token<'a>>> {
    let (mut own, mut filled) = (tokens::split(text, Dialect::Cpp)?.into_iter(), Vec::new());
    while let Some(token) = own.next() {
        match token.is("$").then(|| own.next()?.text.parse::<usize>().ok()).flatten() {
            Some(piece) => filled.extend_from_slice(pieces[piece]),
            None => filled.push(Token { span: place.span, starts_line: false, ..token }),
        }
    }
    Ok(filled)
}

/// What lies between the nearest brackets around a position.
fn bracketed(tokens: &[Token], at: usize) -> Built<Range<usize>> {
    let partners = pair_brackets(tokens)?;
    Ok((0..at).rfind(|&open| partners[open] > at).map_or(at..at + 1, |open| open + 1..partners[open]))
}

fn is_fold(tokens: &[Token], at: usize, pack: &Token) -> Built<bool> {
    Ok(tokens[bracketed(tokens, at)?].iter().any(|token| token.text == pack.text))
}

/// The tokens that a use of `...` takes up, and what they become.
fn expansion<'a>(tokens: &[Token<'a>], at: usize, pack: &Token<'a>) -> Built<Option<(Range<usize>, Vec<Token<'a>>)>> {
    let (inside, place, named) = (bracketed(tokens, at)?, &tokens[at], std::slice::from_ref(pack));
    if tokens[at - 1].kind != Kind::Sign || tokens[at - 1].is(")") {
        let is_forwarded = at >= 7 && tokens[at - 7].is("forward") && tokens[at - 2].text == pack.text;
        let start = match () {
            () if is_forwarded => at - if at >= 9 && tokens[at - 8].is("::") { 9 } else { 7 },
            () if tokens[at - 1].text == pack.text => at - 1,
            () => return Ok(None),
        };
        let is_whole = start > 0 && tokens[start - 1].is_any(&["(", ",", "{"]);
        return is_whole.then(|| Ok((start..at + 1, fill("std::__spread($0)", &[named], place)?))).transpose();
    }
    let sign = std::slice::from_ref(&tokens[if at == inside.start { at + 1 } else { at - 1 }]);
    let left = &tokens[inside.start..at.saturating_sub(1).max(inside.start)];
    let right = &tokens[(at + 2).min(inside.end)..inside.end];
    let is_on_left = left.iter().any(|token| token.text == pack.text);
    let (repeated, initial) = if is_on_left { (left, right) } else { (right, left) };
    let each = |token: &Token<'a>| match token.text == pack.text {
        true => Token { text: "item·".into(), ..token.clone() },
        false => token.clone(),
    };
    let (item, repeated) = ([each(pack)], Vec::from_iter(repeated.iter().map(each)));
    let text = match (&*sign[0].text, initial.is_empty(), is_on_left) {
        (",", true, _) => "[&]() { for (auto $4 : $0) { $1; } }()",
        ("<<", false, false) => "([&]() { for (auto $4 : $0) { $3 << $1; } }(), $3)",
        ("&&", true, _) => "[&]() { for (auto $4 : $0) { if (!($1)) return false; } return true; }()",
        ("||", true, _) => "[&]() { for (auto $4 : $0) { if ($1) return true; } return false; }()",
        ("+" | "*", true, _) | ("-" | "/", true, false) => {
            "[&]() { Folded total_ = nullptr; for (auto $4 : $0) { if (total_ == nullptr) total_ = $1; else total_ = total_ $2 ($1); } return total_; }()"
        }
        ("+" | "*", false, true) => {
            "[&]() { Folded total_ = $3; for (int at_ = std::len($0) - 1; at_ >= 0; at_--) { auto $4 = $0[at_]; total_ = ($1) $2 total_; } return total_; }()"
        }
        ("+" | "*" | "-" | "/", false, false) => {
            "[&]() { Folded total_ = $3; for (auto $4 : $0) { total_ = total_ $2 ($1); } return total_; }()"
        }
        _ => return Ok(None),
    };
    Ok(Some((inside, fill(text, &[named, &repeated, sign, initial, &item], place)?)))
}
