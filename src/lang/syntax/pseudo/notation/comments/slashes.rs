//! Tells `//` as division from `//` as a comment.

use std::collections::HashSet;

use super::super::token::is_word_character;
use super::super::vocabulary::{core_role, is_keyword};
use super::{SIGHT, Scanner, ends_head, glimpse, is_prose, words};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;

messages! {
    slashes_divide() =>
        "`//` here is read as division without a remainder, not as a comment",
        "`//` здесь понято как деление нацело, а не как комментарий";
    slashes_comment() =>
        "`//` here is read as a comment, not as division",
        "`//` здесь понято как комментарий, а не как деление";
    slashes_hint() =>
        "write `div` to divide and `#` to comment: they have one meaning each",
        "пишите `div` для деления и `#` для комментария: их нельзя понять иначе";
}

/// What the rest of the file says about a `//` that could be either thing.
#[derive(Default)]
pub struct Habits<'a> {
    pub slash_comments: bool,
    pub hash_comments: bool,
    pub names: HashSet<&'a str>,
}

impl Scanner<'_> {
    /// Whether the `//` here is floor division.
    pub(super) fn divides(&mut self, at: usize, before: &str) -> bool {
        let after = glimpse(&self.text[at + 2..]);
        let after = after.split(['#', ';', '{', '}']).next().unwrap_or("").split(" // ").next().unwrap_or("").trim();
        let follows_value = before.ends_with(|last| is_word_character(last) || last == ')' || last == ']');
        if follows_value && after.starts_with("= ") {
            return true;
        }
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(SIGHT))..];
        let computes = self.brackets > 0
            || before.contains(['=', '←', '<', '>'])
            || words(before).any(|word| matches!(core_role(word), "if" | "elif" | "while" | "return" | "for"))
            || !before.contains('(');
        let starts_value = after.starts_with(|first| is_word_character(first) || first == '(' || first == '-');
        let last_word = words(before).last().filter(|word| before.ends_with(word)).unwrap_or("");
        let ends_in_keyword = ends_head(last_word) || core_role(last_word) == "break";
        if !follows_value || !computes || !starts_value || ends_in_keyword || is_prose(after) {
            self.found.slash_comments = true;
            return false;
        }

        let first = words(after).next().unwrap_or("");
        let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
        let closes_bracket = after.matches([')', ']']).count() > after.matches(['(', '[']).count();
        let tight = !self.text[..at].ends_with([' ', '\t']) && !self.text[at + 2..].starts_with([' ', '\t']);
        if self.brackets > 0 && closes_bracket {
            return true;
        }
        if self.text[..at].ends_with("  ") || self.text[..at].ends_with('\t') {
            self.found.slash_comments = true;
            return false;
        }
        self.doubted = true;
        let Some(habits) = &self.habits else { return false };
        let is_size = self.setting.world.is_size(first);
        let known = |word: &str| {
            is_number(word)
                || self.setting.world.is_size(word)
                || habits.names.contains(word)
                || (is_keyword(word) && word != first)
                || after.contains(&format!("{word}("))
        };
        if !words(after).all(known) || self.setting.world.is_direction(first) {
            return false;
        }
        let after_constant = is_number(last_word) && before[..before.len() - last_word.len()].trim_end().ends_with('=');
        let is_divisor = is_size || (is_number(first) && !matches!(first, "0" | "1"));
        let writes_python = habits.hash_comments && !habits.slash_comments;
        if tight || writes_python || (is_divisor && !(after_constant && is_size) && !after.contains("..")) {
            return true;
        }
        if after_constant {
            return false;
        }
        let divides =
            !habits.slash_comments || (after == first && matches!(first, "w" | "h" | "n" | "m" | "width" | "height"));
        let message = if divides { slashes_divide() } else { slashes_comment() };
        self.warnings.push(Diagnostic::warning(message).with_hint(slashes_hint()).at(Span::new(at, at + 2)));
        divides
    }
}
