//! Undoes what word processors, chats and keyboards do to a program, in every dialect.

mod aliases;
mod characters;
mod lines;

pub use self::aliases::glosses as alias_glosses;

use self::aliases::Aliases;
use super::rewrite::Rewritten;
use super::{Context, Dialect};
use crate::base::letters::is_invisible;

pub fn clean<'a>(text: &'a str, dialect: Dialect, context: &Context) -> Rewritten<'a> {
    let lines = lines::code_lines(text, dialect);
    let aliases = Aliases::new(text, dialect, &context.options.aliases);
    let mut cleaner = characters::Cleaner::new(text, dialect, &aliases, context.words());
    for line in lines {
        cleaner.line(line);
    }
    cleaner.finish()
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Splits off the word that a text starts with, which may be empty.
fn leading_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|character| !is_word_character(character)).unwrap_or(text.len()))
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}
