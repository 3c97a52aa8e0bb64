//! Where values, heads and statements end, among tokens that are still in the student's words.

use std::cell::Cell;
use std::ops::Range;

use super::own::{Own, is_signature};
use super::table::{Phrase, Section};
use super::token::{self, Kind, SIGHT, Token};
use super::vocabulary::{self, Vocabulary};

/// No phrase takes more of one line.
const LINE: usize = 400;
/// The roles that no name can have.
pub const RESERVED: [&str; 9] = ["if", "elif", "else", "while", "for", "return", "or", "not", "unless"];
const JOINTS: [&str; 13] =
    ["and", "then", "do", "in", "to", "from", "step", "end", "times", "is", "mod", "div", "until"];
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

    /// Whether a statement that has no block starts here.
    pub fn starts_simple_statement(&self, at: usize) -> bool {
        self.holds(at, |first| {
            self.own.has_name(&first.key)
                || self.is_worlds(first)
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
            || (self.spend(LINE).is_some() && self.vocabulary.at(token).any(fits))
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
        let defines = !self.tokens[end].is("?")
            && ((self.own.is_called(first) && test.get(1).is_some_and(Token::assigns))
                || (self.indent == 0 && !has_logic && is_signature(test) && !self.starts_statement(end + 1)));
        let is_value = (self.starts_value(start) || first.is("|")) && !self.starts_statement(start);
        let is_worded = test.iter().skip(1).any(|word| word.is_word() && !self.own.has_name(&word.key));
        // `get(x, y) -> t` stores.
        let is_stored = self.tokens[end].is("->")
            && self
                .operand_ends(end + 1)
                .first()
                .is_some_and(|&end| self.ends_statement(end) && !self.tokens[end - 1].is(")"));
        // `n = 0 -> step 3` goes on after an assignment.
        let leads_on = test.get(1).is_some_and(|sign| sign.is("="))
            && (1..3).any(|length| {
                self.holds(end + length, |step| step.kind == Kind::Number) && self.ends_statement(end + length + 1)
            })
            && self.tokens[end].is("->")
            && self.holds(end + 1, |word| !self.has_role(word, &["print", "return"]));
        let is_test = has_logic || is_call || (self.own.is_variable(first) && (test.len() == 1 || is_worded));
        let stores = test.iter().any(|sign| sign.assigns() && !sign.is("="));
        (is_value && is_test && !is_led && !defines && !stores && !is_stored && !leads_on).then_some(end)
    }

    pub fn starts_value(&self, at: usize) -> bool {
        self.holds(at, |token| match token.kind {
            Kind::Word => !self.has_role(token, &JOINTS) && (self.is_name(token) || self.has_role(token, &["not"])),
            Kind::Sign if token.is_any(&["-", "+", "!", "#"]) => self.holds(at + 1, |next| !next.is_spaced),
            Kind::Sign => token.is_any(&["(", "[", "¬"]),
            Kind::Newline => false,
            _ => true,
        })
    }

    fn ends_sentence(&self, at: usize) -> bool {
        self.holds(at, |dot| dot.is(".")) && self.tokens.get(at + 1).is_none_or(|next| next.is_spaced)
    }

    pub fn ends_statement(&self, at: usize) -> bool {
        self.tokens.get(at).is_none_or(|token| {
            token.is_newline()
                || token.closes()
                || token.is_any(&[";", ":"])
                || self.has_role(token, &["else", "elif", "end", "if", "unless"])
                || self.ends_sentence(at)
        })
    }

    /// The first place outside brackets where `stops` holds.
    fn scan(&self, mut at: usize, stops: impl Fn(usize) -> bool) -> usize {
        let limit = self.tokens.len().min(at + LINE);
        while at < limit && !self.tokens[at].is_newline() && !stops(at) {
            let next = token::after_group(self.tokens, at).unwrap_or(at + 1);
            self.spend(if self.tokens[at].opens() && next == at + 1 { SIGHT } else { next - at });
            at = next;
        }
        at
    }

    pub fn statement_end(&self, at: usize) -> usize {
        self.scan(at, |at| self.ends_statement(at))
    }

    pub fn head_end(&self, start: usize) -> usize {
        self.scan(start, |at| {
            let token = &self.tokens[at];
            let follows_value = at > start && self.tokens[at - 1].may_end_value();
            let opens = token.is_any(&["{", ","]) || self.has_role(token, &["then", "do"]);
            self.ends_statement(at) || (follows_value && opens) || (at == start && token.is("{"))
        })
    }

    /// The same for a head whose word is not yet known, which `[` or `=>` may end too.
    pub fn strange_head_end(&self, start: usize) -> usize {
        let opens = |at: usize| {
            let is_last = self.tokens.get(at + 1).is_none_or(Token::is_newline);
            match &*self.tokens[at].key {
                "[" => {
                    self.tokens[at].is_spaced && (is_last || (self.tokens[at + 1].is_spaced && !self.has_range(at + 1)))
                }
                "=>" => is_last || self.is_action(at + 1),
                "->" => {
                    is_last
                        || (self.is_action(at + 1) && self.tokens[start..at].iter().any(|token| self.is_logic(token))
                            || at == start)
                }
                _ => false,
            }
        };
        // `@ i : 0 ~ 9` goes on after its colon.
        let is_counted = self.holds(start + 1, |colon| colon.is(":")) && self.is_counter(start);
        let from = if is_counted { start + 2 } else { start };
        self.scan(from, opens).min(self.head_end(from))
    }

    pub fn line_end(&self, at: usize) -> usize {
        at + self.tokens[at..].iter().take(SIGHT).take_while(|token| !token.is_newline()).count()
    }

    /// Whether the line from here on leads into a block.
    pub fn opens_block(&self, at: usize) -> bool {
        let end = self.line_end(at);
        self.spend(end - at);
        let is_opener = |token: &Token| token.is_any(&["{", ":"]) || self.has_role(token, &["do", "then", "begin"]);
        self.tokens[at..end].iter().any(|token| is_opener(token) || (token.is("[") && token.is_spaced))
            || token::next_indent(&self.tokens[end..]).is_some_and(|next| next > self.indent)
    }

    /// The end of the lines that are indented under this one.
    pub fn indented_end(&self, at: usize) -> usize {
        let is_outside =
            |pair: &[Token]| pair[0].is_newline() && !pair[1].is_newline() && pair[0].indent() <= self.indent;
        self.tokens[at..].windows(2).take(SIGHT).position(is_outside).map_or(at, |length| at + length)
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

    fn is_command(&self, token: &Token) -> bool {
        self.has_role(token, &STATEMENTS) || self.has_role(token, &["until"]) || self.own.is_function(token)
    }

    fn has_range(&self, at: usize) -> bool {
        self.tokens[at..self.head_end(at)].iter().any(|token| token.is_any(&["..", "...", "->", "~"]))
    }

    /// After the value itself and after each call, index and member, the longest first.
    pub fn operand_ends(&self, at: usize) -> Vec<usize> {
        let mut next = self.tokens.get(at).and_then(|token| match token.kind {
            Kind::Word => self.is_name(token).then_some(at + 1),
            Kind::Number | Kind::Text => Some(at + 1),
            _ => token::after_group(self.tokens, at),
        });
        let mut ends = Vec::new();
        while let Some(end) = next.filter(|_| ends.len() < LINE) {
            ends.push(end);
            next = match self.tokens.get(end) {
                Some(open) if open.is_any(&["(", "["]) && !open.is_spaced => token::after_group(self.tokens, end),
                Some(dot) if dot.is(".") && self.holds(end + 1, |name| name.is_word() && !name.is_spaced) => {
                    Some(end + 2)
                }
                Some(open) if open.is("{") && self.holds(end + 1, |bar| bar.is("|")) => {
                    token::after_group(self.tokens, end)
                }
                _ => None,
            };
        }
        ends.reverse();
        ends
    }

    pub fn sum_end(&self, start: usize) -> Option<usize> {
        let term =
            |at: usize| self.operand_ends(at + usize::from(self.holds(at, |sign| sign.is("-")))).first().copied();
        let mut end = term(start)?;
        while end < start + LINE
            && self.holds(end, |sign| sign.computes() || self.has_role(sign, &["mod", "div"]))
            && let Some(further) = term(end + 1)
        {
            end = further;
        }
        Some(end)
    }

    pub fn names_end(&self, start: usize) -> Option<usize> {
        let is_name = |at: usize| self.holds(at, |token| self.is_name(token));
        let mut end = is_name(start).then_some(start + 1)?;
        while end < start + LINE && self.holds(end, |comma| comma.is(",")) && is_name(end + 1) {
            end += 2;
        }
        Some(end)
    }

    /// Two or more plain words that start no block.
    pub fn prose_end(&self, start: usize) -> Option<usize> {
        let is_plain = |token: &&Token| (token.is_word() && !token.is_made) || token.is_any(&[",", "-"]);
        let words = self.tokens[start..].iter().take(LINE).take_while(is_plain);
        let is_head = |word: &Token| {
            self.has_role(
                word,
                &[
                    "if",
                    "elif",
                    "else",
                    "while",
                    "for",
                    "until",
                    "repeat",
                    "loop",
                    "do",
                    "each",
                    "function",
                    "algorithm",
                    "case",
                ],
            )
        };
        let length = words.clone().count();
        (length > 1
            && self.tokens[start].is_word()
            && !self.is_command(&self.tokens[start])
            && !vocabulary::is_canonical(self.vocabulary.role(&self.tokens[start]))
            && !words.clone().any(is_head))
        .then_some(start + length)
    }

    /// Every place outside brackets that follows a value, the nearest first.
    pub fn balanced_ends(&self, start: usize, crosses_lines: bool) -> Vec<usize> {
        let (mut ends, mut at) = (Vec::new(), start);
        while let Some(token) = self.tokens.get(at).filter(|_| at < start + if crosses_lines { SIGHT } else { LINE }) {
            let stops = token.is_newline() || token.is(";") || self.ends_sentence(at);
            let next = if token.opens() { token::after_group(self.tokens, at) } else { Some(at + 1) };
            match next.filter(|_| !token.closes() && (crosses_lines || !stops)) {
                Some(next) => at = next,
                None => break,
            }
            let last = &self.tokens[at - 1];
            let ends_tightly = last.is_any(&[">", ">>", "?", "++", "--"]) && !last.is_spaced;
            ends.extend((crosses_lines || last.may_end_value() || ends_tightly).then_some(at));
        }
        self.spend(at - start);
        ends
    }

    /// Values side by side, as in `(a) (b) [up]`. Words between bracketed ones only label them.
    pub fn slots(&self, mut at: usize) -> Vec<Range<usize>> {
        let mut slots: Vec<Range<usize>> = Vec::new();
        while slots.len() < LINE && !self.ends_statement(at) {
            let is_label = |token: &&Token| token.is_word() && !self.own.is_variable(token);
            let labels = self.tokens[at..].iter().take(4).take_while(is_label).count();
            if !slots.is_empty() && self.holds(at + labels, |open| open.is_spaced && open.is_any(&["(", "["])) {
                at += labels;
            }
            let is_negative = self.holds(at, |sign| sign.is("-")) && self.starts_value(at);
            let ends = self.operand_ends(at + usize::from(is_negative));
            let end = if self.tokens[at].opens() { ends.last() } else { ends.first() };
            let Some(&end) = end.filter(|_| self.starts_value(at)) else { break };
            slots.push(at..end);
            at = end;
        }
        slots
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
        let is_loose = self.tokens[0].is("[") || (self.tokens[1].is_spaced && self.is_used(1));
        self.tokens[1].is_newline()
            || (!has_other_block && (is_statement || (is_loose && !is_list && self.ends_statement(end))))
    }

    pub fn is_type_word(&self, token: &Token) -> bool {
        vocabulary::is_type(&token.key) && !self.own.is_variable(token)
    }
}
