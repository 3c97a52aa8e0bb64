//! Lines that say in words what is given: «Дано: клетка (X, Y) и направление D».
//!
//! Their names are the words that the code below uses as values. Under a helper's heading they are its parameters,
//! and elsewhere the program reads them.

use super::markers;
use super::token::{self, Kind, Token};
use super::vocabulary::core_role;
use crate::base::source::Span;
use crate::lang::syntax::Words;

#[rustfmt::skip]
const GIVEN: [&str; 17] = [
    "дано", "даны", "вход", "на входе", "на вход", "входные данные", "исходные данные", "ввод", "параметры", "параметр", "аргументы",
    "given", "input", "inputs", "parameters", "arguments", "require",
];
/// These need no colon.
const SENTENCES: [&str; 3] = ["дано", "даны", "given"];
#[rustfmt::skip]
const WANTED: [&str; 9] =
    ["выход", "на выходе", "выходные данные", "результат", "надо", "найти", "output", "result", "returns"];
const MOST_LINES: usize = 40;

pub fn read(tokens: Vec<Token>, text: &str, world: &'static Words) -> Vec<Token> {
    let lines: Vec<_> = token::lines(&tokens).collect();
    let mut read: Vec<Vec<Token>> = Vec::with_capacity(lines.len());
    // The heading that the last lines stand right under.
    let mut helper: Option<usize> = None;
    let mut met = 0;
    for (at, &line) in lines.iter().enumerate() {
        let (marker, code) = line.split_at(1 + markers::marker_length(&line[1..]));
        let said = if code.is_empty() { skipped(marker, text) } else { code.to_vec() };
        let below = &lines[at + 1..];
        let told = after(&said, &GIVEN).filter(|_| met < MOST_LINES);
        let mut line = line.to_vec();
        match (told, helper) {
            (Some(told), Some(head)) => {
                met += 1;
                let names = listed(told, |word| is_value(word, below, world));
                if !read[head].iter().any(|token| token.is("(")) && !names.is_empty() {
                    let end =
                        read[head].len() - usize::from(read[head].last().is_some_and(|last| last.is_any(&[":", "."])));
                    let mut open = token::made("(", said[0].span);
                    open[0].is_spaced = false;
                    read[head].splice(end.., [open, names, token::made("):", said[0].span)].concat());
                }
                line.truncate(marker.len());
            }
            (Some(told), None) => {
                met += 1;
                let names = listed(told, |word| is_value(word, below, world) && !is_made_first(word, below));
                let has_own_name =
                    names.iter().any(|name| name.is_word() && world.input_position(&name.text).is_none());
                let is_list = told.windows(2).all(|pair| pair[0].is_word() != pair[1].is_word());
                if has_own_name && (code.is_empty() || !is_list) {
                    line = [marker, &token::made("read", said[0].span), &names].concat();
                }
            }
            (None, Some(_))
                if marker.len() == 1 && after(&said, &WANTED).is_some() && has_code_below(marker, below) =>
            {
                line.truncate(1);
            }
            _ if !code.is_empty() => helper = (marker.len() == 1 && is_helper(&line)).then_some(at),
            _ => {}
        }
        read.push(line);
    }
    read.concat()
}

/// The tokens of a line that was taken for a comment.
fn skipped(marker: &[Token], text: &str) -> Vec<Token> {
    let last = &marker[marker.len() - 1];
    let start = last.span.end as usize;
    let line = text.get(start..).and_then(|rest| rest.lines().next()).unwrap_or("");
    if !line.trim_start().starts_with(char::is_alphabetic) {
        return Vec::new();
    }
    let moved = |span: Span| Span::new(start + span.start as usize, start + span.end as usize);
    token::plain(line).into_iter().map(|word| Token { span: moved(word.span), ..word }).collect()
}

/// What follows one of these labels, if that is all one sentence and holds no code.
fn after<'a>(said: &'a [Token], labels: &[&str]) -> Option<&'a [Token]> {
    let starts =
        |label: &&&str| label.split(' ').enumerate().all(|(at, word)| said.get(at).is_some_and(|said| said.is(word)));
    let label = labels.iter().find(starts)?;
    let told = match &said[label.split(' ').count()..] {
        [mark, told @ ..] if mark.is_any(&[":", "-"]) => told,
        told @ [first, ..] if SENTENCES.contains(label) && first.is_word() => told,
        _ => return None,
    };
    let is_code = |pair: &[Token]| {
        pair[1].assigns() || pair[1].compares() || pair[1].is("|") || (pair[1].is("(") && !pair[1].is_spaced)
    };
    (!told.windows(2).any(is_code)).then_some(told)
}

fn is_helper(line: &[Token]) -> bool {
    let defines =
        |word: &Token| word.is_any(&["вспомогательный", "helper", "sub"]) || core_role(&word.key) == "function";
    line.len() > 2 && line.iter().take(4).any(defines) && line[line.len() - 1].key.as_ref() != "{"
}

/// Whether the helper goes on, so that a line such as «Результат: k» only describes it.
fn has_code_below(marker: &[Token], below: &[&[Token]]) -> bool {
    let next = below.iter().find(|line| line.len() > 1);
    next.is_some_and(|next| markers::marker_length(&next[1..]) > 0 || next[0].indent() >= marker[0].indent().max(1))
}

/// The words that pass a test, each once, with commas between them.
fn listed(told: &[Token], is_name: impl Fn(&Token) -> bool) -> Vec<Token> {
    let mut names: Vec<Token> = Vec::new();
    for word in told.iter().take(MOST_LINES).filter(|word| word.is_word() && is_name(word)) {
        if names.iter().all(|name| name.text != word.text) {
            if !names.is_empty() {
                names.extend(token::made(",", word.span));
            }
            names.push(Token { is_spaced: true, ..word.clone() });
        }
    }
    names
}

fn is_value(word: &Token, below: &[&[Token]], world: &Words) -> bool {
    let is_operator = |sign: &Token| sign.assigns() || sign.compares() || sign.computes();
    let is_used = |line: &[Token], at: usize| {
        let (before, after) = (&line[at - 1], line.get(at + 1));
        let is_compared = after.is_some_and(|next| next.compares() || matches!(core_role(&next.key), "==" | "is"));
        let ends = after.is_none_or(|next| next.kind == Kind::Sign && !next.is("("));
        let follows_sign = is_operator(before) || before.is_any(&["(", "[", ","]) || core_role(&before.key) == "==";
        let is_operand = after.is_some_and(|next| next.computes() && !next.is("-"))
            || word.text.chars().count() == 1 && word.text.is_ascii();
        line[at].text == word.text && (is_compared || (ends && (follows_sign || is_operand)))
    };
    world.spelling(&word.key).is_none()
        && !matches!(core_role(&word.key), "and" | "or" | "not")
        && below.iter().take(token::SIGHT).any(|line| (1..line.len()).any(|at| is_used(line, at)))
}

/// Whether the main program gives a name its value before it uses it.
fn is_made_first(word: &Token, below: &[&[Token]]) -> bool {
    let place = |line: &[Token]| line.iter().position(|other| other.text == word.text);
    let Some((line, at)) = below.iter().take(token::SIGHT).find_map(|line| Some((line, place(line)?))) else {
        return false;
    };
    let has = |roles: &[&str]| line[..at].iter().any(|word| roles.contains(&core_role(&word.key)));
    let is_set =
        line.get(at + 1).is_some_and(|next| next.assigns() || matches!(core_role(&next.key), "==" | "from" | "in"));
    has(&["read"]) || (is_set && !has(&["if", "elif", "while", "case"]) && !line.iter().any(|mark| mark.is("?")))
}
