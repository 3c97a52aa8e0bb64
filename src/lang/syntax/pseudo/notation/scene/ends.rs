//! Where a value, a head or a statement ends.

use std::ops::Range;

use super::super::token::{self, Kind, SIGHT, Token};
use super::super::vocabulary;
use super::{LINE, Scene};

const LONGEST_SAYING: usize = 5;

impl Scene<'_> {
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
    pub(super) fn scan(&self, mut at: usize, stops: impl Fn(usize) -> bool) -> usize {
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
                            || (at == start && self.is_action(at + 1)))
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

    /// The end of the lines that are indented under this one.
    pub fn indented_end(&self, at: usize) -> usize {
        let is_outside =
            |pair: &[Token]| pair[0].is_newline() && !pair[1].is_newline() && pair[0].indent() <= self.indent;
        self.tokens[at..].windows(2).take(SIGHT).position(is_outside).map_or(at, |length| at + length)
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

    /// A few words that can only be a message, as in «вывести ход возможен».
    pub fn saying_end(&self, start: usize) -> Option<usize> {
        let is_idle = |word: &&Token| {
            word.is_word()
                && !(word.is_made || self.own.has_form(word))
                && (!self.is_worlds(word) || self.vocabulary.world.command(&word.key).is_some())
                && !self.has_role(word, &["and", "or", "if", "else", "end", "of"])
                && word.key.chars().count() > 1
        };
        let length = self.tokens[start..].iter().take(LONGEST_SAYING).take_while(is_idle).count();
        (length > 1).then_some(start + length)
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
}
