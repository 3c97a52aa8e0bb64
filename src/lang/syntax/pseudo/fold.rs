//! Makes the text that the grammar reads. Every byte keeps its offset, so names and strings can be
//! taken from the student's own spelling.

use std::collections::HashSet;

use super::{Result, Rule, comments, words};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::limits::nested_too_deeply;

const MAX_LONG_NAMES: usize = 50;
const MAX_BRACKETS: usize = 200;
/// A statement that fails may be tried twice, and so may each function inside its brackets.
const MAX_FUNCTIONS_IN_BRACKETS: usize = 6;

pub fn fold(text: &str, warnings: &mut Vec<Diagnostic>) -> Result<String> {
    let lower: String = text.chars().map(fold_letter).collect();
    let scan = comments::scan(&lower, warnings);
    let mut bytes = lower.into_bytes();
    for comment in scan.comments {
        bytes[comment].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    join_lines(&mut bytes, &scan.strings)?;
    let folded = String::from_utf8(bytes).expect("only whole characters are blanked");
    Ok(mask_own_classes(mask_own_functions(join_long_names(folded)), text))
}

fn fold_letter(letter: char) -> char {
    match letter {
        'Ё' | 'ё' => 'е',
        'А'..='Я' => letter.to_lowercase().next().unwrap_or(letter),
        _ => letter.to_ascii_lowercase(),
    }
}

/// Blanks the line breaks that end no statement: those in round or square brackets, or after `\`.
fn join_lines(bytes: &mut [u8], strings: &[std::ops::Range<usize>]) -> Result<()> {
    let mut strings = strings.iter().peekable();
    // Each open bracket, and whether it is the body of a function inside other brackets.
    let mut open: Vec<(u8, bool)> = Vec::new();
    let (mut at, mut previous) = (0, b' ');
    while at < bytes.len() {
        if let Some(string) = strings.next_if(|string| string.start <= at) {
            (at, previous) = (string.end, b'"');
            continue;
        }
        let in_brackets = open.last().is_some_and(|(bracket, _)| *bracket != b'{');
        match bytes[at] {
            bracket @ (b'(' | b'[' | b'{') => {
                open.push((bracket, bracket == b'{' && in_brackets && matches!(previous, b')' | b'>')));
                let functions = || open.iter().filter(|(_, function)| *function).count();
                if open.len() > MAX_BRACKETS || (bracket == b'{' && functions() > MAX_FUNCTIONS_IN_BRACKETS) {
                    return Err(nested_too_deeply(Span::new(at, at + 1)));
                }
            }
            b')' | b']' | b'}' => _ = open.pop(),
            b'\n' if in_brackets => bytes[at] = b' ',
            b'\\' => {
                let blanks = bytes[at + 1..].iter().take_while(|byte| **byte == b' ').count();
                if bytes.get(at + 1 + blanks) == Some(&b'\n') {
                    bytes[at..=at + 1 + blanks].fill(b' ');
                }
            }
            _ => {}
        }
        if !bytes[at].is_ascii_whitespace() {
            previous = bytes[at];
        }
        at += 1;
    }
    Ok(())
}

/// Makes one word of a function's name of several, as KuMir allows: `функция есть ряд(x, y)`.
fn join_long_names(mut folded: String) -> String {
    let long_name = |line: &str| {
        let (introducer, rest) = line.trim().split_once(' ').filter(|(first, _)| words::is(Rule::k_function, first))?;
        let name = rest.split(['(', ':', '{']).next()?.trim();
        let name =
            name.split_once(' ').filter(|(first, _)| words::is(Rule::known_type, first)).map_or(name, |(_, name)| name);
        let is_words = name.chars().all(|character| character == ' ' || words::is_word_character(character));
        (is_words && name.contains(' ') && !introducer.is_ascii() && name.len() < 100).then(|| name.to_owned())
    };
    let mut names: Vec<_> = folded.lines().filter_map(long_name).take(MAX_LONG_NAMES).collect();
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    for name in names {
        folded = folded.replace(&name, &name.replace(' ', "_"));
    }
    folded
}

/// Hides a keyword that the program uses as a function's name, such as `match`, where it is called.
fn mask_own_functions(folded: String) -> String {
    let mut calls = Vec::new();
    let mut own = HashSet::new();
    for (bracket, _) in folded.match_indices('(') {
        let (before, word) = last_word(&folded[..bracket]);
        if !words::is_keyword(word) || !words::is(Rule::name, word) {
            continue;
        }
        calls.push((before.len(), word));
        let introducer = last_word(before.trim_end_matches(' ')).1;
        if words::is(Rule::k_function, introducer) || words::is(Rule::known_type, introducer) {
            own.insert(word);
        }
    }
    let mut masked = folded.clone();
    for (start, word) in calls.into_iter().filter(|(_, word)| own.contains(word)) {
        masked.replace_range(start..start + word.len(), &"_".repeat(word.len()));
    }
    masked
}

/// Hides a keyword that names a class, such as `Move`, wherever it is spelt as the class is.
fn mask_own_classes(mut folded: String, text: &str) -> String {
    let place = |word: &str| word.as_ptr().addr() - folded.as_ptr().addr();
    let places: Vec<_> = words::split(&folded).map(|word| place(word)..place(word) + word.len()).collect();
    let is_class = |pair: &&[std::ops::Range<usize>]| {
        let (introducer, name) = (&folded[pair[0].clone()], &folded[pair[1].clone()]);
        pair[0].end + 1 == pair[1].start
            && words::is_keyword(name)
            && words::is_keyword(introducer)
            && words::is(Rule::k_class, introducer)
    };
    let names: HashSet<_> = places
        .windows(2)
        .filter(is_class)
        .map(|pair| &text[pair[1].clone()])
        .filter(|name| name.starts_with(char::is_uppercase))
        .collect();
    for place in places.into_iter().filter(|place| names.contains(&text[place.clone()])) {
        folded.replace_range(place.clone(), &"_".repeat(place.len()));
    }
    folded
}

fn last_word(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(words::is_word_character).len())
}
