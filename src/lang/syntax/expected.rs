//! Turns a failed parse into plain words, for every grammar.

use pest::RuleType;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::keywords;
use crate::base::diagnostic::{Diagnostic, Kind, Text, did_you_mean, shorten};
use crate::base::source::Span;

messages! {
    expected_found(expected, found) => "expected {expected}, but found {found}", "здесь ожидается {expected}, а стоит {found}";
    expected_at_end(expected) =>
        "expected {expected} before the end of the line", "до конца строки ожидается {expected}";
    unexpected(found) => "{found} is not expected here", "здесь не может стоять {found}";
    line_unfinished() => "this line ends too early", "эта строка обрывается";
    program_unfinished() => "the program ends too early", "программа обрывается";
    unknown_character(character, code) =>
        "the character `{character}` (U+{code}) has no meaning here",
        "символ `{character}` (U+{code}) здесь ничего не значит";
    unknown_word(word) => "the word `{word}` is not known here", "слово `{word}` здесь незнакомо";
    string_not_closed() => "this string is never closed", "эта строка в кавычках не закрыта";
    bracket_not_closed(bracket) => "this `{bracket}` is never closed", "скобка `{bracket}` не закрыта";
    bracket_not_opened(bracket) => "this `{bracket}` has no bracket to close", "для `{bracket}` нет открывающей скобки";
    add_closer(closer) => "add the closing `{closer}`", "допишите закрывающую `{closer}`";
    a_value() => "a value", "значение";
    a_name() => "a name", "имя";
    an_operator() => "an operator", "знак операции";
    quoted(text) => "`{text}`", "`{text}`";
    one_or_other(one, other) => "{one} or {other}", "{one} или {other}";
    listed(one, other) => "{one}, {other}", "{one}, {other}";
}

/// Misspelling one of these stops a parse.
const STRUCTURE_WORDS: &str = "if while else elif elseif for foreach function procedure return switch case default repeat \
    until then begin end downto break continue class def range each step from если иначе тогда пока для функция процедура \
    вернуть конец повторять выбор каждого начало";
/// Beyond this, a keyword's misspelling is not looked for.
const MAX_WORDS: usize = 40;

pub fn explain<R: RuleType>(error: &Error<R>, text: &str) -> Diagnostic {
    let at = stuck_at(error, text);
    explain_at(error, text, at).reaching(at)
}

fn explain_at<R: RuleType>(error: &Error<R>, text: &str, at: usize) -> Diagnostic {
    let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let token = token_at(text, at);
    let span = Span::new(at, at + token.len());
    let brackets = Brackets::scan(text);

    if let Some(quote) = brackets.open_strings.iter().find(|quote| (line_start..=at).contains(quote)) {
        let closer = &text[*quote..=*quote];
        return Diagnostic::error(string_not_closed()).with_hint(add_closer(closer)).at(Span::new(*quote, quote + 1));
    }
    if brackets.strays.contains(&at) {
        return Diagnostic::error(bracket_not_opened(token)).at(span);
    }
    let at_end = text[at..].trim().is_empty();
    let is_behind = |open: &&usize| **open < at && (at_end || text.as_bytes()[**open] != b'{');
    if let Some(&open) = brackets.unclosed.iter().rfind(is_behind) {
        let bracket = &text[open..=open];
        let open = if bracket == "{" { brackets.outdented.unwrap_or(open) } else { open };
        return Diagnostic::error(bracket_not_closed(bracket))
            .with_hint(add_closer(closer_of(bracket)))
            .at(Span::new(open, open + 1));
    }
    if let Some(character) =
        token.chars().next().filter(|first| !first.is_ascii() && !first.is_alphanumeric() && !is_marker(*first))
    {
        return Diagnostic::error(unknown_character(character, format!("{:04X}", character as u32))).at(span);
    }

    if let Some((word, hint)) = misspelling(text, line_start, at + token.len()) {
        return Diagnostic::error(unknown_word(&text[word.range()])).with_hint(hint).at(word);
    }

    let found = Some(token)
        .filter(|token| token.starts_with(|first: char| !is_marker(first)))
        .map(|token| quoted(shorten(token, 30)));
    let closer = enclosing_closer(&text[line_start..at]);
    let (message, span) =
        match (expectation(error, closer).filter(|_| closer != Some(token) || !follows_value(&text[..at])), found) {
            (Some(expected), Some(found)) => (expected_found(expected, found), span),
            (None, Some(found)) => (unexpected(found), span),
            (Some(expected), None) => (expected_at_end(expected), last_token(text, at)),
            (None, None) if at_end => (program_unfinished(), last_token(text, at)),
            (None, None) => (line_unfinished(), last_token(text, at)),
        };
    Diagnostic::error(message).of_kind(Kind::Unexpected).at(span)
}

/// What may stand at a place.
pub enum Wanted<'a> {
    Token(&'a str),
    Operator,
}

/// `found` is nothing at the end of a line.
pub fn instead(wanted: &[Wanted], found: Option<&str>) -> Text {
    let named =
        wanted.iter().map(|wanted| if let Wanted::Token(token) = wanted { quoted(*token) } else { an_operator() });
    let mut named: Vec<Text> = named.collect();
    let last = named.pop().unwrap_or_default();
    let all =
        named.into_iter().reduce(listed).map_or_else(|| last.clone(), |others| one_or_other(others, last.clone()));
    match found {
        Some(found) => expected_found(all, quoted(shorten(found, 30))),
        None => expected_at_end(all),
    }
}

pub fn has_open_bracket(text: &str) -> bool {
    let brackets = Brackets::scan(text);
    !brackets.unclosed.is_empty() && brackets.strays.is_empty() && brackets.open_strings.is_empty()
}

/// Front ends mark blocks and keywords with control and private characters, which nobody typed.
fn is_marker(character: char) -> bool {
    character.is_control() || ('\u{E000}'..='\u{F8FF}').contains(&character)
}

fn follows_value(before: &str) -> bool {
    before.trim_end().ends_with(|last| is_word_character(last) || matches!(last, ')' | ']'))
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn stuck_at<R: RuleType>(error: &Error<R>, text: &str) -> usize {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let at = if text[at..].starts_with(is_word_character) {
        text[..at].trim_end_matches(is_word_character).len()
    } else {
        at
    };
    text.len() - text[at..].trim_start_matches([' ', '\t']).len()
}

/// The word or sign at a place; nothing at the end of a line.
fn token_at(text: &str, at: usize) -> &str {
    let rest = &text[at..];
    let length = match rest.chars().next() {
        None | Some('\n') => 0,
        Some(first) if is_word_character(first) => rest.find(|next| !is_word_character(next)).unwrap_or(rest.len()),
        Some(first) => first.len_utf8(),
    };
    &rest[..length]
}

fn last_token(text: &str, at: usize) -> Span {
    let before = text[..at].trim_end_matches(|last: char| last.is_whitespace() || is_marker(last));
    let start = before
        .trim_end_matches(is_word_character)
        .len()
        .min(before.floor_char_boundary(before.len().saturating_sub(1)));
    Span::new(start, before.len())
}

fn expectation<R: RuleType>(error: &Error<R>, closer: Option<&str>) -> Option<Text> {
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else { return None };
    let rules = format!("{positives:?}");
    let tries = |parts: &[&str]| parts.iter().any(|part| rules.contains(part));
    if tries(&["infix", "operator", "arithmetic", "comparison"]) {
        let in_brackets = closer.map(|closer| one_or_other(listed(quoted(","), quoted(closer)), an_operator()));
        return in_brackets.or_else(|| Some(an_operator()));
    }
    if tries(&["EOI", "statement"]) {
        return None;
    }
    let wants_value = tries(&["expr", "operand", "chain", "sign", "number", "value", "term", "prefix"]);
    wants_value.then(a_value).or_else(|| tries(&["name"]).then(a_name))
}

/// The place of a word on the line that looks like a misspelt keyword, and a hint about it.
fn misspelling(text: &str, line_start: usize, end: usize) -> Option<(Span, Text)> {
    let words =
        || text[line_start..end].split(|character| !is_word_character(character)).filter(|word| !word.is_empty());
    let is_unknown = |word: &&str| keywords().binary_search(&word.to_lowercase().as_str()).is_err();
    let suspects = words().next().into_iter().chain(words().rev().take(2)).filter(|_| words().count() < MAX_WORDS);
    suspects.filter(is_unknown).find_map(|word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        // A name that is also on another line is the program's own.
        let is_own = text[..line_start].split(|character| !is_word_character(character)).any(|earlier| earlier == word);
        Some((
            Span::new(start, start + word.len()),
            did_you_mean(word, STRUCTURE_WORDS.split_whitespace()).filter(|_| !is_own)?,
        ))
    })
}

/// What closes the innermost bracket that the start of a line leaves open.
fn enclosing_closer(line: &str) -> Option<&'static str> {
    Brackets::scan(line).unclosed.last().map(|&open| closer_of(&line[open..=open])).filter(|closer| *closer != "}")
}

fn closer_of(bracket: &str) -> &'static str {
    match bracket {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// The places of brackets and quotes that have no partner, by rules that fit all the dialects roughly.
#[derive(Default)]
struct Brackets {
    unclosed: Vec<usize>,
    strays: Vec<usize>,
    open_strings: Vec<usize>,
    /// The first `{` whose `}` is indented less than it: the likeliest to have lost its own.
    outdented: Option<usize>,
}

impl Brackets {
    fn scan(text: &str) -> Self {
        let mut brackets = Self::default();
        let mut open: Vec<(usize, usize)> = Vec::new();
        let mut line_start = 0;
        for line in text.split('\n') {
            let indent = line.len() - line.trim_start().len();
            let mut characters = line.char_indices();
            while let Some((column, character)) = characters.next() {
                let at = line_start + column;
                match character {
                    '#' if column == indent || line[column..].starts_with("# ") => break,
                    '/' if line[column..].starts_with("//")
                        && open
                            .last()
                            .is_none_or(|(bracket, _)| *bracket < line_start || text.as_bytes()[*bracket] == b'{') =>
                    {
                        break;
                    }
                    '"' | '\'' => {
                        let mut escaped = false;
                        let mut closes = |next| {
                            !std::mem::replace(&mut escaped, false)
                                && (next == character || {
                                    escaped = next == '\\';
                                    false
                                })
                        };
                        if !characters.any(|(_, next)| closes(next)) {
                            brackets.open_strings.push(at);
                        }
                    }
                    '(' | '[' | '{' => open.push((at, indent)),
                    ')' | ']' | '}' => {
                        let is_partner = |(bracket, _): &(usize, usize)| {
                            closer_of(&text[*bracket..=*bracket]).starts_with(character)
                        };
                        // Only a brace may close over brackets left open; a `)` stops at the nearest brace.
                        let reach = if character == '}' {
                            8
                        } else {
                            open.iter()
                                .rev()
                                .take(2)
                                .take_while(|(bracket, _)| text.as_bytes()[*bracket] != b'{')
                                .count()
                        };
                        match open.iter().rev().take(reach).position(is_partner) {
                            Some(skipped) => {
                                brackets
                                    .unclosed
                                    .extend(open.drain(open.len() - skipped..).map(|(bracket, _)| bracket));
                                let partner =
                                    open.pop().filter(|(_, own)| character == '}' && column == indent && indent < *own);
                                brackets.outdented = brackets.outdented.or(partner.map(|(bracket, _)| bracket));
                            }
                            None => brackets.strays.push(at),
                        }
                    }
                    _ => {}
                }
            }
            line_start += line.len() + 1;
        }
        brackets.unclosed.extend(open.into_iter().map(|(bracket, _)| bracket));
        brackets.unclosed.sort_unstable();
        brackets
    }
}
