//! A place among tokens that are still in the student's words, and what each word is there.

mod ends;
mod starts;

use std::cell::Cell;

use super::own::Own;
use super::table::{Phrase, Section};
use super::token::Token;
use super::vocabulary::{self, Vocabulary};

/// No phrase takes more of one line.
const LINE: usize = 400;
/// The roles that no name can have.
pub const RESERVED: [&str; 9] = ["if", "elif", "else", "while", "for", "return", "or", "not", "unless"];
const STATEMENTS: [&str; 17] = [
    "if", "else", "elif", "while", "for", "repeat", "return", "break", "continue", "goto", "print", "read", "swap",
    "add", "create", "exit", "call",
];

/// The tokens from one place on, with what is known there.
pub struct Scene<'a> {
    pub tokens: &'a [Token],
    pub vocabulary: &'a Vocabulary<'a>,
    pub own: &'a Own,
    /// Of the current line.
    pub indent: usize,
    /// Outside round and square brackets.
    pub is_top: bool,
    /// Where only a statement can start.
    pub is_start: bool,
    /// Before any other code.
    pub is_first: bool,
    /// At the start of a line that is indented less than the one above.
    pub is_outdented: bool,
    pub is_indented: bool,
    /// After a `switch`, whose arms may look like other things.
    pub is_switched: bool,
    /// Where only a value can start.
    pub wants_value: bool,
    /// The token that was read last.
    pub before: Option<&'a Token>,
    pub fuel: &'a Cell<usize>,
}

impl<'a> Scene<'a> {
    pub fn new(tokens: &'a [Token], vocabulary: &'a Vocabulary<'a>, own: &'a Own, fuel: &'a Cell<usize>) -> Self {
        Self {
            tokens,
            vocabulary,
            own,
            indent: 0,
            is_top: true,
            is_start: false,
            is_first: false,
            is_outdented: false,
            is_indented: false,
            wants_value: false,
            before: None,
            is_switched: false,
            fuel,
        }
    }

    pub fn spend(&self, work: usize) -> Option<()> {
        self.fuel.set(self.fuel.get().saturating_sub(work));
        (self.fuel.get() > 0).then_some(())
    }

    fn holds(&self, at: usize, test: impl FnOnce(&Token) -> bool) -> bool {
        self.tokens.get(at).is_some_and(test)
    }

    fn has_role(&self, token: &Token, roles: &[&str]) -> bool {
        token.is_word()
            && (token.is_made || !self.own.has_name(&token.key))
            && roles.contains(&self.vocabulary.role(token))
    }

    pub fn is_name(&self, token: &Token) -> bool {
        token.is_word() && !self.has_role(token, &RESERVED)
    }

    /// Whether a word can only be a name: it is the program's own, or no table has it.
    pub fn is_plain(&self, token: &Token) -> bool {
        let key = token.russian.as_ref().unwrap_or(&token.key);
        token.is_word() && (self.own.has_name(&token.key) || token.key.len() == 1 || !vocabulary::is_in_core(key))
    }

    pub fn is_worlds(&self, token: &Token) -> bool {
        self.vocabulary.world.spelling(&token.key).is_some()
    }

    /// Whether a word means something without being the student's variable.
    pub fn is_known(&self, token: &Token) -> bool {
        self.vocabulary.knows(token) || self.own.is_function(token) || self.is_worlds(token)
    }

    pub fn is_logic(&self, token: &Token) -> bool {
        token.compares()
            || token.is_any(&["&&", "||", "∧", "∨"])
            || self.has_role(token, &["and", "or", "not", "==", "!=", "<", ">", "is", "true"])
    }

    /// Whether what follows a word shows it to be a variable or a function.
    pub fn is_used(&self, at: usize) -> bool {
        self.holds(at + 1, |next| {
            next.assigns()
                || (!next.is_spaced && next.is_any(&["(", "[", "++", "--"]))
                || (next.is(".") && self.holds(at + 2, |member| member.is_word() && !member.is_spaced))
        })
    }

    /// Whether no phrase may take this for one of its words: a variable such as «с» or «в» where it is stored or
    /// computed with, or one that is named as a direction is.
    pub fn is_surely_variable(&self, at: usize) -> bool {
        let word = &self.tokens[at];
        let goes_on =
            |sign: &Token| sign.assigns() || sign.compares() || sign.is_any(&["++", "--", ")", "]", "*", "/"]);
        let is_letter = word.text.chars().nth(1).is_none();
        self.own.is_variable(word) && ((is_letter && self.holds(at + 1, goes_on)) || self.is_worlds(word))
    }

    /// Whether a phrase that starts with `leading` of its own words has met a name instead.
    pub fn meets_name(&self, phrase: &Phrase, at: usize, leading: usize, is_sure_start: bool) -> bool {
        let token = &self.tokens[at];
        let is_worded = leading > 1 && self.holds(at + 1, Token::is_word);
        if token.is_made || !token.is_word() || leading == 0 || is_worded || phrase.section == Section::Anywhere {
            return false;
        }
        let (is_variable, is_function) = (self.own.is_variable(token), self.own.is_function(token));
        let is_assigned = self.holds(at + 1, Token::assigns) && leading == 1;
        let is_called = self.holds(at + 1, |next| next.is("("));
        match phrase.section {
            Section::Member => is_function || self.own.is_member(token),
            Section::First | Section::Value => is_variable || is_function,
            Section::Within(_) => is_assigned || is_variable,
            Section::Statement if is_function && phrase.lesson.is_none() => is_called || self.ends_statement(at + 1),
            Section::Statement if is_variable => {
                !is_sure_start
                    || self.is_used(at)
                    || self.holds(at + 1, |colon| colon.is(":"))
                    || !(self.starts_value(at + 1) || self.ends_statement(at + 1))
            }
            _ => is_assigned || (is_variable && self.is_used(at) && !is_called),
        }
    }

    fn is_command(&self, token: &Token) -> bool {
        self.has_role(token, &STATEMENTS) || self.has_role(token, &["until"]) || self.own.is_function(token)
    }

    pub fn is_type_word(&self, token: &Token) -> bool {
        vocabulary::is_type(&token.key) && !self.own.is_variable(token)
    }
}
