//! Helper algorithms that have only a title, as in `Действие «Обвал»:`, and the calls that quote it.

use std::collections::HashSet;

use super::markers;
use super::own::{Own, starts_with};
use super::token::{self, Kind, Token};
use super::vocabulary::core_role;

/// What a helper is called in its heading.
#[rustfmt::skip]
const KINDS: [&str; 23] = [
    "вспомогательный", "вспомогательное", "вспомогательная", "алгоритм", "действие", "блок", "этап", "операция", "правило", "команда",
    "схема", "подсхема", "прием", "скрипт", "как", "helper", "auxiliary", "algorithm", "block", "stage", "action", "rule", "script",
];
#[rustfmt::skip]
const CALLS: [&str; 8] = ["call", "run", "execute", "perform", "apply", "результат", "блок", "алгоритма"];
const MOST_WORDS: usize = 6;

/// The words of a quoted title.
fn unquoted(title: &Token) -> Vec<Token> {
    let words = title.text.split(|sign| !token::is_word_character(sign)).filter(|word| !word.is_empty());
    words.map(|word| Token::new(Kind::Word, word, title.span, true)).collect()
}

fn leads_call(word: &Token) -> bool {
    word.is_any(&CALLS) || word.is_any(&KINDS) || (word.is_word() && core_role(&word.key) == "do")
}

/// Makes a definition of each heading that something calls by its name.
pub fn defined(tokens: Vec<Token>) -> Vec<Token> {
    let lines: Vec<_> = token::lines(&tokens).collect();
    let headings: Vec<_> = (0..lines.len()).filter_map(|at| Some((at, heading(&lines, at)?))).take(50).collect();
    let mut read: Vec<_> =
        headings.into_iter().filter_map(|(at, heading)| Some((at, definition(&lines, at, heading)?))).collect();
    if read.is_empty() {
        return tokens;
    }
    read.reverse();
    let line = |at: usize| read.pop_if(|(line, _)| *line == at).map_or_else(|| lines[at].to_vec(), |(_, head)| head);
    (0..lines.len()).flat_map(line).collect()
}

struct Heading<'a> {
    name: &'a [Token],
    parameters: &'a [Token],
    /// Whether a word before the name says that it is a helper.
    has_kind: bool,
}

fn heading<'a>(lines: &[&'a [Token]], at: usize) -> Option<Heading<'a>> {
    let [start, code @ ..] = lines[at] else { return None };
    let has_colon = code.last()?.is(":");
    let code = &code[..code.len() - usize::from(has_colon || code.last()?.is("."))];
    let kinds = code.iter().take_while(|word| word.is_any(&KINDS)).count();
    let code = &code[kinds + usize::from(kinds > 0 && code.get(kinds)?.is(":"))..];
    let length =
        if code.first()?.kind == Kind::Text { 1 } else { code.iter().take_while(|word| word.is_word()).count() };
    let (name, parameters) = code.split_at(length);
    let parameters = if matches!(parameters, [_, kind, _] if kind.is_any(&KINDS)) { &[] } else { parameters };
    let next = lines[at + 1..].iter().find(|line| line.len() > 1)?;
    let has_body =
        next[0].indent() > start.indent() || markers::marker_length(&next[1..]) > 0 || (has_colon && kinds > 0);
    let is_keyword =
        |word: &Token| word.is_word() && core_role(&word.key) != &*word.key || super::is_canonical(&word.key);
    let is_plain = name.len() == 1 && !is_keyword(&name[0]);
    (start.indent() == 0
        && has_body
        && (1..=MOST_WORDS).contains(&length)
        && (kinds > 0 || (has_colon && parameters.is_empty() && (is_plain || !name.iter().any(is_keyword))))
        && (parameters.is_empty() || token::after_group(parameters, 0) == Some(parameters.len())))
    .then_some(Heading { name, parameters, has_kind: kinds > 0 })
}

fn definition(lines: &[&[Token]], at: usize, heading: Heading) -> Option<Vec<Token>> {
    let words = if heading.name[0].is_word() { heading.name.to_vec() } else { unquoted(&heading.name[0]) };
    let keys: Vec<_> = words.iter().map(|word| word.key.clone()).collect();
    let first = words.first().filter(|first| first.text.starts_with(char::is_alphabetic))?;
    let is_call = |line: &[Token], place: usize| {
        let length = match line[place].kind {
            Kind::Text => usize::from(unquoted(&line[place]).iter().map(|word| &word.key).eq(&keys)),
            _ if keys.len() == 1 && is_form(&line[place].key, &first.key) => 1,
            _ => usize::from(starts_with(&line[place..], &keys)) * keys.len(),
        };
        let (before, after) = (&line[place - 1], line.get(place + length));
        let is_alone = markers::is_marker(&line[..place]) && after.is_none_or(|dot| dot.is_any(&[".", ";"]));
        let is_applied = after.is_some_and(|open| open.is("(") && !open.is_spaced);
        length > 0 && (leads_call(before) || (heading.has_kind && (is_alone || is_applied || before.assigns())))
    };
    let calls = |line: &&[Token]| (1..line.len()).any(|place| is_call(line, place));
    if !lines[..at].iter().chain(&lines[at + 1..]).any(calls) {
        return None;
    }
    let span = lines[at][1].span;
    let colon = token::made(":", lines[at][lines[at].len() - 1].span);
    Some(
        [
            &lines[at][..1],
            &token::made(if first.key.is_ascii() { "function" } else { "функция" }, span),
            &words,
            heading.parameters,
            &colon,
        ]
        .concat(),
    )
}

/// Whether a word is a name, or a case of it such as «проверку».
fn is_form(word: &str, name: &str) -> bool {
    let root = name.strip_suffix(['а', 'я']).filter(|root| root.chars().count() > 3);
    word == name || root.is_some_and(|root| word.strip_suffix(['у', 'ю', 'ы', 'и']) == Some(root))
}

/// Spells a function's name as its definition does, where a call quotes it or puts it in another case.
pub fn name_calls(tokens: &mut [Token], own: &Own) {
    let variables: HashSet<_> = own.variables().collect();
    let functions: Vec<_> =
        own.names().filter(|name| !variables.contains(name)).take(200).map(|name| (token::fold(name), name)).collect();
    for at in 1..tokens.len() {
        let (before, called) = (&tokens[at - 1], &tokens[at]);
        let key = match called.kind {
            Kind::Text if leads_call(before) || !(before.is("ask") || core_role(&before.key) == "print") => {
                let is_key = tokens.get(at + 1).is_some_and(|next| next.is_any(&["=>", "->", "]"]) || next.compares());
                let is_led = before.is_word() || before.is_newline() || before.is_any(&[":=", "<-", "←", "."]);
                if is_key || !is_led || core_role(&before.key) == "return" {
                    continue;
                }
                Vec::from_iter(unquoted(called).iter().map(|word| &*word.key)).join("_")
            }
            Kind::Word if leads_call(before) && !own.is_variable(called) && !called.key.is_ascii() => {
                called.key.to_string()
            }
            _ => continue,
        };
        let found = functions
            .iter()
            .find(|(name, _)| *name == key)
            .or_else(|| functions.iter().find(|(name, _)| is_form(&key, name)));
        if let Some((_, name)) = found {
            tokens[at] = Token::new(Kind::Word, name, called.span, called.is_spaced);
        }
    }
}

/// A title that means nothing, such as «Решение:», still ends the block above it and holds the one below.
pub fn kept_as_heads(tokens: Vec<Token>, text: &str) -> Vec<Token> {
    let (mut read, mut above) = (Vec::with_capacity(tokens.len()), 0);
    for (at, token) in tokens.iter().enumerate() {
        read.push(token.clone());
        if !token.is_newline() || tokens.get(at + 1).is_none_or(|next| !next.is_newline()) {
            above = if token.is_newline() { token.indent() } else { above };
            continue;
        }
        let line = text.get(token.span.end as usize..).and_then(|rest| rest.lines().next()).unwrap_or("");
        let words = line.split_whitespace().count();
        let is_title = line.starts_with(char::is_alphabetic)
            && (words == 1 || (words < 4 && line.trim_end().ends_with([':', '.'])));
        if is_title && above > 0 && token::next_indent(&tokens[at..]).is_some_and(|below| below > 0) {
            read.extend(token::made("__part:", token.span));
            above = 0;
        }
    }
    read
}
