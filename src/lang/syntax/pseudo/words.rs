//! Words in the text that the grammar reads.

pub use super::notation::is_word_character;
use super::notation::{core_role, fold};

/// The words and numbers of a text.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_word_character(character)).filter(|word| !word.is_empty())
}

/// Whether a line that starts with this word ends a block.
pub fn closes_block(word: &str) -> bool {
    matches!(core_role(&fold(word)), "end" | "until" | "next")
}
