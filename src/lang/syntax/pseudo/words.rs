//! The words that the grammar knows.

use std::sync::LazyLock;

use pest::Parser;

use super::{Grammar, Rule};

/// Every keyword, type name and worded operator, sorted. The grammar is the only list of them.
pub fn keywords() -> &'static [&'static str] {
    static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let quoted = include_str!("../../../../grammar/pseudo_words.pest").split('"').skip(1).step_by(2);
        let mut words: Vec<_> = quoted.filter(|word| word.starts_with(char::is_alphabetic)).collect();
        words.extend(["true", "false", "null", "const", "endif", "endfor", "endwhile", "истина", "ложь"]);
        words.sort_unstable();
        words.dedup();
        words
    });
    &WORDS
}

pub fn is_keyword(folded: &str) -> bool {
    keywords().binary_search(&folded).is_ok()
}

/// Whether a folded word is, as a whole, what `rule` matches.
pub fn is(rule: Rule, folded: &str) -> bool {
    Grammar::parse(rule, folded).is_ok_and(|pairs| pairs.as_str().len() == folded.len())
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The words and numbers of a text.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_word_character(character)).filter(|word| !word.is_empty())
}

pub const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];

/// Whether a line that starts with this word ends a block.
pub fn closes_block(word: &str) -> bool {
    let word = word.to_lowercase().replace('ё', "е");
    is(Rule::k_end, &word) || is(Rule::k_until, &word)
}
