//! Makes braces of whatever brackets a student puts round a block, and `end` of a closing tag, and puts a head before its block.

use std::collections::HashSet;

use super::token::{self, Kind, Token};
use super::vocabulary::{core_role, is_canonical};

/// With a blank inside, these make one bracket with the bracket beside them, as in `(: … :)`.
const TRIMS: [&str; 4] = [":", "|", "!", "~"];
const OPENERS: [&str; 6] = ["⟦", "⟨", "⟪", "〈", "「", "【"];
const CLOSERS: [&str; 6] = ["⟧", "⟩", "⟫", "〉", "」", "】"];
/// Of the grammar's words, only these may stand before a block.
const BEFORE_BLOCKS: [&str; 12] =
    ["then", "do", "else", "times", "loop", "repeat", "cycle", "forever", "true", "false", "inclusive", "is"];

/// A phone puts blanks round every bracket and quote, as in `get ( x , y )`. Takes them away if most commas have one too.
pub fn tightened(mut tokens: Vec<Token>) -> Vec<Token> {
    let commas = || tokens.iter().filter(|token| token.is(","));
    let apart = commas().filter(|comma| comma.is_spaced).count();
    if apart < 3 || apart * 3 < commas().count() * 2 {
        return tokens;
    }
    for text in tokens.iter_mut().filter(|token| token.kind == Kind::Text) {
        if let Some(inside) = text.text.strip_prefix("\" ").and_then(|rest| rest.strip_suffix(" \"")) {
            *text = Token::new(Kind::Text, &format!("\"{inside}\""), text.span, text.is_spaced);
        }
    }
    for at in 1..tokens.len() {
        let (before, token) = (&tokens[at - 1], &tokens[at]);
        let is_name = before.is("]") || (before.is_word() && !is_canonical(core_role(&before.key)));
        let is_applied = token.is_any(&["(", "["]) && is_name;
        if !token.is_newline() && (is_applied || before.is_any(&["(", "["]) || token.is_any(&[")", "]", ","])) {
            tokens[at].is_spaced = false;
        }
    }
    tokens
}

pub fn as_braces(tokens: Vec<Token>) -> Vec<Token> {
    let mut tokens = untrimmed(tokens);
    for bracket in ["[", "("] {
        let ends = |open: usize| Some((open, block_end(&tokens, open)?));
        let blocks: Vec<_> = (1..tokens.len()).filter(|&at| tokens[at].is(bracket)).filter_map(ends).collect();
        if blocks.len() > 1 || blocks.iter().any(|(open, _)| tokens[open + 1].is_newline()) {
            for (open, close) in blocks {
                (tokens[open], tokens[close]) = (brace("{", &tokens[open]), brace("}", &tokens[close]));
            }
        }
    }
    with_heads_first(tokens)
}

/// Reads `/check` as the end of a block, in a text where `check` starts lines and is no variable.
pub fn with_tags_closed(tokens: Vec<Token>) -> Vec<Token> {
    let is_tag = |three: &[Token]| {
        three[0].is_any(&["/", "\\"])
            && three[0].is_spaced
            && three[1].is_word()
            && !three[1].is_spaced
            && three[2].is_spaced
    };
    if !tokens.windows(3).any(is_tag) {
        return tokens;
    }
    let is_head = |line: &&[Token]| line.len() > 3 && line[2].is_spaced && (line[2].may_end_value() || line[2].opens());
    let mut heads: HashSet<_> = token::lines(&tokens).filter(is_head).map(|line| &line[1].key).collect();
    tokens.windows(2).filter(|pair| pair[1].assigns()).for_each(|pair| _ = heads.remove(&pair[0].key));
    let (mut read, mut at) = (Vec::with_capacity(tokens.len()), 0);
    while let Some(token) = tokens.get(at) {
        let is_alone = |three: &[Token]| tokens[at - 1].is_newline() && three[2].is_newline();
        let tag =
            tokens.get(at..at + 3).filter(|three| is_tag(three) && (heads.contains(&three[1].key) || is_alone(three)));
        read.push(
            tag.map_or_else(|| token.clone(), |tag| Token::new(Kind::Word, "end", token.span.to(tag[1].span), true)),
        );
        at += 1 + usize::from(tag.is_some());
    }
    read
}

fn brace(sign: &str, written: &Token) -> Token {
    Token::new(Kind::Sign, sign, written.span, true)
}

fn untrimmed(tokens: Vec<Token>) -> Vec<Token> {
    let has_chevrons = tokens.windows(2).any(|pair| pair[0].is("<<") && pair[1].is_newline())
        && tokens.windows(3).any(|three| three[0].is_newline() && three[1].is(">>") && three[2].is_newline());
    let fancy = |at: usize| match &tokens[at..] {
        [open, ..] if has_chevrons && open.is("<<") => Some(("{", 1)),
        [close, ..] if has_chevrons && close.is(">>") => Some(("}", 1)),
        [open, ..] if open.is_any(&OPENERS) => Some(("{", 1)),
        [close, ..] if close.is_any(&CLOSERS) => Some(("}", 1)),
        [first, second, rest @ ..] if first.is_spaced && !second.is_spaced => {
            let opens = first.is_any(&["(", "[", "{", "<"]) && second.is_any(&TRIMS);
            let closes = first.is_any(&TRIMS) && second.is_any(&[")", "]", "}", ">"]);
            let is_apart = rest.first().is_none_or(|next| next.is_spaced);
            (is_apart && (opens || closes)).then_some((if opens { "{" } else { "}" }, 2))
        }
        _ => None,
    };
    let count = |sign| (0..tokens.len()).filter_map(fancy).filter(|(brace, _)| *brace == sign).count();
    let (opened, closed) = (count("{"), count("}"));
    if opened == 0 || closed == 0 || opened.abs_diff(closed) > 1 {
        return tokens;
    }
    let (mut read, mut at) = (Vec::with_capacity(tokens.len()), 0);
    while let Some(token) = tokens.get(at) {
        read.push(fancy(at).map_or_else(|| token.clone(), |(sign, _)| brace(sign, token)));
        at += fancy(at).map_or(1, |(_, length)| length);
    }
    read
}

/// The partner of a bracket that holds a block.
fn block_end(tokens: &[Token], open: usize) -> Option<usize> {
    let (before, first) = (&tokens[open - 1], tokens.get(open + 1)?);
    let follows_head = match before.kind {
        Kind::Word => {
            let role = core_role(&before.key);
            let is_operand = tokens[open.saturating_sub(2)].compares() || tokens[open.saturating_sub(2)].computes();
            !is_canonical(role) || BEFORE_BLOCKS.contains(&role) || (is_operand && role != "not")
        }
        Kind::Sign => {
            before.closes() || before.is_odd() || before.is_any(&[":", "::", "?", "??", "!", "=>", "++", "--"])
        }
        Kind::Newline => first.is_newline() && tokens[open.saturating_sub(2)].may_end_value(),
        _ => true,
    };
    let is_apart = tokens[open].is_spaced || (before.is_any(&[":", "::", "!", "~"]) && before.is_spaced);
    if !follows_head || !is_apart || !first.is_spaced {
        return None;
    }
    let close = token::after_group(tokens, open)? - 1;
    if !tokens[close].is_spaced || close == open + 1 || is_list(&tokens[open..=close]) {
        return None;
    }
    let line_start =
        tokens[..open].iter().rev().take(token::SIGHT).position(Token::is_newline).map(|back| open - back - 1)?;
    let is_followed_well = tokens.get(close + 1).is_none_or(|next| match next.kind {
        Kind::Newline => token::next_indent(&tokens[close..]).is_none_or(|below| below <= tokens[line_start].indent()),
        Kind::Word if open == line_start + 2 && !first.is_newline() => false,
        Kind::Word => !matches!(core_role(&next.key), "and" | "or" | "then" | "do" | "times"),
        Kind::Sign => {
            let is_else = next.is_any(&[":", "::", "?", "??", "!", "~", "|"])
                && tokens[close + 1..]
                    .iter()
                    .find(|sign| sign.kind != Kind::Sign || sign.opens())
                    .is_some_and(Token::opens);
            next.closes() || next.is_any(&[";", "."]) || is_else
        }
        _ => false,
    });
    is_followed_well.then_some(close)
}

/// Whether brackets hold several values with commas between them, and no statement.
pub fn is_list(group: &[Token]) -> bool {
    let mut outer = Vec::new();
    let mut at = 1;
    while at + 1 < group.len() {
        outer.push(&group[at]);
        at = token::after_group(group, at).unwrap_or(at + 1);
    }
    outer.retain(|token| !token.is_newline());
    let is_value = |item: &[&Token]| {
        let is_led = |pair: &[&Token]| pair[0].may_end_value() && pair[1].kind != Kind::Sign;
        item.iter()
            .all(|token| token.kind != Kind::Sign || token.opens() || token.computes() || token.is_any(&[".", "..."]))
            && item
                .first()
                .is_none_or(|first| first.kind != Kind::Sign || first.opens() || first.is_any(&["-", "+", "..."]))
            && !item.windows(2).any(is_led)
    };
    let is_call = |item: &[&Token]| matches!(item, [name, open, ..] if name.is_word() && open.is("("));
    let items = || outer.split(|token| token.is_any(&[",", ";"]));
    items().count() > 1 && items().all(is_value) && !items().any(is_call)
}

/// Reads `{ … } × i = 0..9`, in a text that has such a loop.
fn with_heads_first(mut tokens: Vec<Token>) -> Vec<Token> {
    let is_counted = |open| {
        trailing_head(&tokens, open).is_some_and(|(_, head)| {
            head.iter()
                .any(|token| token.is_any(&["..", "...", "~"]) || matches!(core_role(&token.key), "to" | "times"))
                && !head.iter().any(|token| token.is_any(&["<", ">", "=="]))
                || (head.len() > 2 && is_times(&head[0]) && core_role(&head[1].key) == "while")
        })
    };
    if !(1..tokens.len()).any(is_counted) {
        return tokens;
    }
    for open in 1..tokens.len() {
        let Some((start, head)) = trailing_head(&tokens, open) else { continue };
        let end = start + head.len();
        if is_times(&head[0]) {
            tokens[start] = token::made("loop", tokens[start].span).remove(0);
        }
        tokens[open..end].rotate_right(end - start);
    }
    tokens
}

fn is_times(token: &Token) -> bool {
    token.is_any(&["x", "х", "*"])
}

/// What follows a block that no head stands before, and where it starts.
fn trailing_head(tokens: &[Token], open: usize) -> Option<(usize, &[Token])> {
    if !tokens[open].is("{") || !(tokens[open - 1].is_newline() || tokens[open - 1].is_any(&["{", ";"])) {
        return None;
    }
    let start = token::after_group(tokens, open)?;
    let mut end = start;
    while tokens.get(end).is_some_and(|token| !token.is_newline() && !token.is_any(&[";", "{", "}"])) {
        end = token::after_group(tokens, end).unwrap_or(end + 1);
    }
    let head = &tokens[start..end];
    let is_head = head.len() > 1
        && (head[0].may_end_value() || is_times(&head[0]))
        && !matches!(core_role(&head[0].key), "else" | "elif" | "until" | "if")
        && tokens.get(end).is_none_or(|next| !next.is("{"));
    is_head.then_some((start, head))
}
