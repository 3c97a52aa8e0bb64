//! A name with a remark beside it, which shows by being written in another way.

use super::known::is_given_name;
use super::{is_everyday, is_known_name, names_a_thing};
use crate::class::intake::words::{Word, words};

fn is_word(word: &Word, least_letters: usize) -> bool {
    !word.is_digits() && word.lower.chars().count() >= least_letters
}

/// The name in `Иванов доделка`, `s01 again`, `jsmith_extra`, `Ann Lee (extension)`, `Bob Fox REVISED` or `Пояснительная записка Ким`.
pub fn without_remark(text: &str) -> Option<&str> {
    let all = words(text);
    let after_login =
        || text.split_once(' ').filter(|(login, _)| words(login).len() > 1 && !login.contains(char::is_uppercase));
    if let Some((name, remark)) = text.split_once('(').or_else(after_login)
        && name.contains(char::is_alphabetic)
        && words(remark).iter().all(|word| !word.is_capitalised && !is_known_name(word))
        && words(remark).iter().any(|word| is_word(word, 3))
    {
        return Some(name.trim_end_matches([' ', '_']));
    }
    if let [name @ .., last] = &all[..]
        && let Some(end) = name.last().filter(|end| end.range.end < last.range.start && is_everyday(last))
        && !text.contains(char::is_uppercase)
        && !name.iter().any(is_everyday)
    {
        return Some(&text[..end.range.end]);
    }
    let is_shouted =
        |word: &Word| word.lower.chars().count() > 3 && !text[word.range.clone()].contains(char::is_lowercase);
    let opens_phrase = all.get(1).is_some_and(|second| !second.is_capitalised) && all[1..].iter().any(is_known_name);
    let is_of_name = |at: &usize| {
        let word = &all[*at];
        let stands_out = if *at == 0 { opens_phrase } else { *at > 1 && is_shouted(word) && !is_shouted(&all[0]) };
        is_given_name(&word.lower)
            || (word.is_capitalised
                && (is_known_name(word) || !(stands_out || names_a_thing(word) || is_everyday(word))))
    };
    let (first, last) = ((0..all.len()).find(is_of_name)?, (0..all.len()).rfind(is_of_name)?);
    // In `ivanov_rustam` nothing is written differently.
    all[first..=last].iter().find(|word| word.is_capitalised)?;
    let has_remark =
        all[..first].iter().any(|word| is_word(word, 2)) || all[last + 1..].iter().any(|word| is_word(word, 3));
    has_remark.then(|| &text[all[first].range.start..all[last].range.end])
}

/// The full name that `Ann Lee Oct 22` starts with.
pub fn opening_pair(text: &str) -> Option<&str> {
    let all = words(text);
    let ([first, second], rest) = all.split_first_chunk()?;
    let says_more = rest.iter().any(|word| !word.is_digits() && !word.is_letter()) && !rest.iter().any(is_known_name);
    (says_more && first.is_capitalised && second.is_capitalised).then(|| &text[..second.range.end])
}
