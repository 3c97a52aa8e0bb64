//! What starts at a place: a value, a statement, a counted loop's head, a block.

use super::super::own::is_signature;
use super::super::table::{Phrase, Section};
use super::super::token::{self, Kind, Token};
use super::super::vocabulary;
use super::{LINE, STATEMENTS, Scene};
use crate::lang::syntax::pseudo::notation::sieve::Sieve;

const JOINTS: [&str; 13] =
    ["and", "then", "do", "in", "to", "from", "step", "end", "times", "is", "mod", "div", "until"];

impl Scene<'_> {
    /// Whether a statement that has no block starts here.
    pub fn starts_simple_statement(&self, at: usize) -> bool {
        self.holds(at, |first| {
            self.own.has_name(&first.key)
                || self.is_worlds(first)
                || (self.is_name(first) && self.holds(at + 1, |open| open.is("(") && !open.is_spaced))
                || self.has_role(first, &["print", "add", "put", "remove", "swap", "call"])
        })
    }

    /// Whether the braces here are a function of `it`, `$0` or `_1`.
    pub fn has_implicit_parameter(&self, at: usize) -> bool {
        let Some(end) = token::after_group(self.tokens, at).filter(|_| self.tokens[at].is("{")) else { return false };
        let is_implicit = |pair: &[Token]| pair[0].is_any(&["it", "_1"]) || (pair[0].is("$") && pair[1].is("0"));
        let inside = self.tokens[at + 1..end].windows(2).take_while(|pair| !pair[0].is_any(&["{", "|"]));
        self.spend(end - at).is_some() && inside.clone().any(is_implicit)
    }

    pub fn starts_statement(&self, at: usize) -> bool {
        let Some(token) = self.tokens.get(at) else { return false };
        let there = Scene { is_start: true, ..*self };
        let fits = |phrase: &Phrase| {
            phrase.section == Section::Statement
                && (token.is_word() || phrase.lesson.is_some())
                && phrase.pattern.iter().find(|first| first.is_needed()).is_some_and(|first| first.words().is_some())
                && !phrase.outcome().is_some_and(|word| matches!(&**word, "and" | "or"))
                && there
                    .matches(&phrase.pattern, at)
                    .is_some_and(|found| !self.meets_name(phrase, at, found.leading() - at, false))
        };
        let is_keyword = token.is_any(&STATEMENTS) || self.vocabulary.is_answer(token);
        (is_keyword && !self.own.is_variable(token))
            || (self.spend(LINE).is_some() && self.vocabulary.at(token, Sieve::ANY).any(fits))
    }

    /// Whether what stands here does something, rather than only having a value.
    pub fn is_action(&self, at: usize) -> bool {
        if self.tokens.get(at).is_none_or(Token::is_newline) {
            return self.opens_block(at);
        }
        let is_done = |end: usize| self.ends_statement(end) || self.holds(end, |comma| comma.is(","));
        let acts = |&end: &usize| {
            self.holds(end, |sign| sign.assigns() || sign.is_any(&["++", "--"]))
                || (is_done(end) && self.tokens[end - 1].is(")") && self.tokens[at].is_word())
        };
        self.starts_statement(at)
            || self.operand_ends(at).first().is_some_and(acts)
            || self.sum_end(at).is_some_and(|end| self.holds(end, |arrow| arrow.is("->")))
            || self.marked_test(at).is_some()
    }

    /// The end of a condition that starts a statement with no word before it, as in `a > b => b = a`.
    pub fn question_end(&self, start: usize) -> Option<usize> {
        self.marked_test(start).filter(|&end| self.tokens[end].is("?") || self.is_action(end + 1))
    }

    fn marked_test(&self, start: usize) -> Option<usize> {
        let is_mark =
            |at: usize| self.holds(at, |mark| mark.is_any(&["?", "=>", "->"]) || self.has_role(mark, &["then"]));
        let end = self.scan(start, |at| is_mark(at) || self.ends_statement(at));
        let test = self.tokens.get(start..end).filter(|_| is_mark(end))?;
        let first = test.first()?;
        let is_led = first.is_word()
            && !self.is_logic(first)
            && self.holds(start + 1, |next| next.is_spaced && !(next.is_word() && vocabulary::is_in_core(&next.key)))
            && self.starts_value(start + 1);
        let has_logic = test.iter().any(|token| self.is_logic(token) || token.is_any(&["∈", "!", "¬"]));
        let is_call = test.len() > 1 && test[1].is("(") && !test[1].is_spaced;
        // `twice = x => …` and `twice(x) => …` define a function.
        let is_above_block = test.len() > 3 && self.tokens.get(end + 1).is_none_or(Token::is_newline);
        let defines = !(self.tokens[end].is("?") || (is_above_block && is_call))
            && ((self.own.is_called(first) && test.get(1).is_some_and(Token::assigns))
                || (self.indent == 0 && !has_logic && is_signature(test) && !self.starts_statement(end + 1)));
        let is_value = (self.starts_value(start) || first.is("|")) && !self.starts_statement(start);
        let is_worded = test.iter().skip(1).any(|word| word.is_word() && !self.own.has_name(&word.key));
        // `get(x, y) -> t` stores.
        let is_table = self.holds(end + 1, |name| self.own.is_created(name));
        let is_stored = self.tokens[end].is("->")
            && self
                .operand_ends(end + 1)
                .first()
                .is_some_and(|&end| self.ends_statement(end) && (is_table || !self.tokens[end - 1].is(")")));
        // `n = 0 -> step 3` goes on after an assignment.
        let leads_on = test.get(1).is_some_and(|sign| sign.is("="))
            && (1..3).any(|length| {
                self.holds(end + length, |step| step.kind == Kind::Number) && self.ends_statement(end + length + 1)
            })
            && self.tokens[end].is("->")
            && self.holds(end + 1, |word| !self.has_role(word, &["print", "return"]));
        let is_test = has_logic || is_call || (self.own.is_variable(first) && (test.len() == 1 || is_worded));
        let has_equality = test.iter().any(|sign| sign.is("=="));
        let stores = test.iter().any(|sign| sign.assigns() && (has_equality || !sign.is("=")));
        (is_value && is_test && !is_led && !defines && !stores && !is_stored && !leads_on).then_some(end)
    }

    pub fn starts_value(&self, at: usize) -> bool {
        self.holds(at, |token| match token.kind {
            Kind::Word if self.is_called_letter(at) => true,
            Kind::Word => !self.has_role(token, &JOINTS) && (self.is_name(token) || self.has_role(token, &["not"])),
            Kind::Sign if token.is_any(&["-", "+", "!", "#"]) => self.holds(at + 1, |next| !next.is_spaced),
            Kind::Sign => token.is_any(&["(", "[", "¬"]),
            Kind::Newline => false,
            _ => true,
        })
    }

    /// `В(i, j)` is a call, though «в» is a word of the tables.
    fn is_called_letter(&self, at: usize) -> bool {
        let mut letters = self.tokens[at].text.chars();
        letters.next().is_some_and(char::is_uppercase)
            && letters.next().is_none()
            && self.holds(at + 1, |open| open.is("(") && !open.is_spaced)
    }

    /// Whether the line from here on leads into a block.
    pub fn opens_block(&self, at: usize) -> bool {
        let end = self.line_end(at);
        self.spend(end - at);
        let is_opener =
            |token: &Token| token.is_any(&["{", ":"]) || self.has_role(token, &["do", "then", "begin", "end"]);
        self.tokens[at..end].iter().any(|token| is_opener(token) || (token.is("[") && token.is_spaced))
            || token::next_indent(&self.tokens[end..]).is_some_and(|next| next > self.indent)
    }

    /// Whether a counted loop's variable stands here, rather than a condition or a number of times.
    pub fn is_counter(&self, at: usize) -> bool {
        let end = self.head_end(at);
        let head = &self.tokens[at..end];
        let is_ranged = |token: &Token| {
            token.is_any(&[";", "..", "...", "..<", "->", "~", "↑", "↓"])
                || self.has_role(token, &["to", "from", "downto"])
        };
        match head {
            [each, _, ..] if self.has_role(each, &["each"]) => true,
            [open, ..]
                if open.is("(")
                    && token::after_group(head, 0)
                        .and_then(|end| head.get(end))
                        .is_some_and(|next| self.has_role(next, &["in", "of"]))
                    && self.names_end(at + 1).is_some_and(|end| self.tokens[end].is(")"))
                    && !head.iter().any(|token| self.is_logic(token)) =>
            {
                true
            }
            [open, name, next, rest @ ..]
                if open.is("(") && name.is_word() && token::after_group(head, 0) == Some(head.len()) =>
            {
                next.is(",") || rest.iter().chain([next]).any(is_ranged) || self.has_role(next, &["in"])
            }
            [name, next, rest @ ..]
                if self.is_name(name)
                    && (!rest.is_empty() || self.has_role(next, &["in"]))
                    && !self.is_command(name) =>
            {
                match next.kind {
                    Kind::Word => !self.is_logic(next) && !self.has_role(next, &["times", "mod", "div"]),
                    Kind::Number => true,
                    _ if next.assigns() => {
                        let joins =
                            |pair: &[Token]| pair[0].may_end_value() && pair[1].is_word() && !self.is_logic(&pair[1]);
                        let is_last =
                            |end: usize| !self.holds(end, |next| next.assigns() || self.is_logic(next) || next.is("("));
                        rest.iter().any(is_ranged)
                            || (self.holds(end, |comma| comma.is(","))
                                && self.sum_end(at + 2) == Some(end)
                                && !self.is_action(end + 1)
                                && self.starts_value(end + 1)
                                && self.sum_end(end + 1).is_some_and(is_last))
                            || (self.holds(end, |after| after.is(";"))
                                && self.holds(end + 1, |again| again.key == name.key)
                                && self.holds(end + 2, |test| test.compares() && !test.is("=")))
                            || (!rest.iter().any(|token| self.is_logic(token))
                                && rest[..rest.len() - 1].windows(2).any(joins))
                    }
                    _ => next.is("∈") || (next.is_spaced && next.is_any(&["[", "("])),
                }
            }
            [name] => {
                self.is_name(name)
                    && self.holds(end, |colon| colon.is(":"))
                    && (self.has_range(end + 1) || self.holds(end + 1, Token::opens))
            }
            _ => false,
        }
    }

    pub(super) fn has_range(&self, at: usize) -> bool {
        self.tokens[at..self.head_end(at)].iter().any(|token| token.is_any(&["..", "...", "->", "~"]))
    }

    /// Whether the round or square bracket after a head's last value holds its block.
    pub fn holds_block(&self) -> bool {
        let Some(end) = token::after_group(self.tokens, 0).filter(|_| self.tokens[0].is_spaced) else { return false };
        let is_assignment =
            self.holds(2, |sign| (sign.assigns() || sign.is("->")) && (!sign.is("=") || self.ends_statement(end)));
        let is_statement = self.tokens[1].is_spaced && (self.starts_statement(1) || is_assignment);
        let has_else = self.holds(end, |colon| colon.is(":")) && self.holds(end + 1, |next| next.is_any(&["[", "{"]));
        let has_other_block =
            !has_else && self.opens_block(end) && !self.holds(end, |next| next.is_word() || next.closes());
        let is_list = self.tokens[1..end]
            .iter()
            .take_while(|token| !token.opens())
            .any(|token| token.is_any(&["..", ","]) || (token.is(";") && !self.tokens[1].is_spaced));
        let is_one_value = end == 3 && (!self.tokens[1].is_word() || self.own.is_variable(&self.tokens[1]));
        let is_loose =
            (self.tokens[0].is("[") && !is_one_value && end > 2) || (self.tokens[1].is_spaced && self.is_used(1));
        self.tokens[1].is_newline()
            || (!has_other_block && (is_statement || (is_loose && !is_list && self.ends_statement(end))))
    }
}
