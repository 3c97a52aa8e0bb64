//! The words that completion offers and highlighting knows.

use std::collections::BTreeSet;

use super::commands::COMMANDS;
use super::session::listings;
use crate::lang::stdlib::Role;
use crate::lang::syntax::{self, Dialect};

#[derive(Default)]
pub struct Words {
    built_ins: BTreeSet<&'static str>,
    members: BTreeSet<&'static str>,
    variables: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    Keyword,
    BuiltIn,
    Other,
}

pub enum Completion<'a> {
    /// Each would replace the text from this byte on.
    Words(usize, Vec<&'a str>),
    /// The name of a file.
    Path,
}

impl Words {
    pub fn new(dialect: Dialect, variables: Vec<String>) -> Self {
        let names = |roles: [Role; 2]| {
            listings(dialect).filter(|listing| roles.contains(&listing.role)).map(|listing| listing.name).collect()
        };
        let (built_ins, members) = (names([Role::Function, Role::Constant]), names([Role::Method, Role::Property]));
        Self { built_ins, members, variables }
    }

    pub fn is_letter(letter: char) -> bool {
        letter.is_alphanumeric() || letter == '_'
    }

    pub fn kind_of(&self, word: &str) -> WordKind {
        match word {
            _ if self.variables.iter().any(|variable| variable == word) => WordKind::Other,
            _ if word.chars().count() > 1 && syntax::keywords().contains(&word) => WordKind::Keyword,
            _ if self.built_ins.contains(word) => WordKind::BuiltIn,
            _ => WordKind::Other,
        }
    }

    /// How a line that has been typed this far may go on.
    pub fn complete(&self, typed: &str) -> Completion<'_> {
        let before = typed.trim_end_matches(Self::is_letter);
        let (start, choices): (usize, BTreeSet<&str>) = match typed.split_once(' ') {
            Some((":load" | ":save" | ":run", _)) => return Completion::Path,
            Some((":dialect", _)) => (before.len(), Dialect::ALL.map(Dialect::name).into()),
            None if typed.starts_with(':') => (0, COMMANDS.iter().map(|command| command.name).collect()),
            _ if before.ends_with('.') => (before.len(), self.members.clone()),
            _ => {
                let words = self.built_ins.iter().chain(syntax::keywords()).copied();
                (before.len(), words.chain(self.variables.iter().map(String::as_str)).collect())
            }
        };
        Completion::Words(start, choices.into_iter().filter(|choice| choice.starts_with(&typed[start..])).collect())
    }
}
