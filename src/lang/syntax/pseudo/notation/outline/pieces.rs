//! Splits a head into its values and the words and signs that hold them together.

use super::super::brackets;
use super::super::token::{self, Kind, Token};
use super::Sheet;
use crate::lang::syntax::pseudo::notation::respell::is_own_slip;

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Glue(&'a Token),
    Value(&'a [Token]),
}

impl<'a> Sheet<'a> {
    /// `None` for a head that compares, or that is a sentence.
    pub(super) fn pieces(&self, head: &'a [Token]) -> Option<Vec<Piece<'a>>> {
        let (mut pieces, mut at) = (Vec::new(), 0);
        while let Some(token) = head.get(at) {
            if let Some(end) = self.value_end(head, at, &pieces) {
                pieces.push(Piece::Value(&head[at..end]));
                at = end;
                continue;
            }
            // `~>` and `|>` are arrows.
            let is_joined = |one: &Token, next: &Token| {
                [one, next].iter().all(|sign| sign.kind == Kind::Sign && !sign.opens() && !sign.closes())
                    && !next.is_spaced
                    && !next.is("-")
            };
            let is_arrow = head[at.saturating_sub(1)..].windows(2).take(2).any(|pair| is_joined(&pair[0], &pair[1]));
            let compares = (token.compares() && !token.is("=") && !is_arrow)
                || (token.is_word()
                    && matches!(self.role(token), "==" | "!=" | "<" | ">" | "is" | "or" | "if" | "while"));
            let is_unpaired = token.opens() && token::after_group(head, at).is_none();
            if compares || is_unpaired || token.is_any(&[".", "?", "№", "&&", "||", "∧", "∨", "++", "--"]) {
                return None;
            }
            pieces.push(Piece::Glue(token));
            at += 1;
        }
        Some(pieces)
    }

    fn value_end(&self, head: &'a [Token], start: usize, before: &[Piece]) -> Option<usize> {
        let has_value = before.iter().any(|piece| matches!(piece, Piece::Value(_)));
        let first = &head[start];
        let is_lead = start == 0 && first.key.chars().count() > 1 && !self.world.is_size(&first.key);
        let is_preposition = (has_value || start == 0)
            && first.is_word()
            && matches!(self.role(first), "from" | "in" | "of" | "to" | "step")
            && head.get(start + 1).is_some_and(|next| next.is_spaced)
            && self.term_end(head, start + 1, true).is_some()
            && !(head[start + 1].is("-") && head.get(start + 2).is_some_and(|next| next.is_spaced));
        if (is_lead && first.is_word()) || is_preposition {
            return None;
        }
        if self.is_word(first)
            && head.get(start + 1).is_some_and(|comma| comma.is(","))
            && !head.iter().any(Token::opens)
        {
            return Some(head.len());
        }
        let is_led = has_value && matches!(before.last(), Some(Piece::Glue(glue)) if !glue.is(","));
        let mut end = self.term_end(head, start, is_led)?;
        while let Some([sign, next]) = head.get(end..end + 2) {
            let is_prefix = sign.is("-") && sign.is_spaced && !next.is_spaced && !has_value;
            let computes = sign.computes() || (sign.is_word() && matches!(self.role(sign), "mod" | "div"));
            match self.term_end(head, end + 1, false).filter(|_| computes && !is_prefix) {
                Some(further) => end = further,
                None => break,
            }
        }
        Some(end)
    }

    /// `is_led` says that a word or a sign such as `in` has come before.
    fn term_end(&self, head: &'a [Token], at: usize, is_led: bool) -> Option<usize> {
        let first = head.get(at)?;
        let mut end = match first.kind {
            Kind::Number | Kind::Text => at + 1,
            Kind::Word if self.is_call(head, at) => token::after_group(head, at + 1)?,
            Kind::Word if self.is_name(first) => at + 1,
            Kind::Sign if first.is("-") && head.get(at + 1).is_some_and(|next| !next.is_spaced && !next.is("-")) => {
                return self.term_end(head, at + 1, false);
            }
            _ => token::after_group(head, at).filter(|&end| self.is_one_value(&head[at..end], is_led))?,
        };
        loop {
            end = match &head[end..] {
                [open, ..] if open.is("[") && !open.is_spaced && self.is_index(head, end) => {
                    token::after_group(head, end)?
                }
                [dot, member, ..] if dot.is(".") && member.is_word() && !member.is_spaced => {
                    token::after_group(head, end + 2).filter(|_| !head[end + 2].is_spaced).unwrap_or(end + 2)
                }
                _ => return Some(end),
            };
        }
    }

    /// Whether a value is a string or a direction, which no range has for an end.
    pub(super) fn is_word(&self, value: &Token) -> bool {
        value.kind == Kind::Text || self.world.spelling(&value.key).is_some_and(|name| self.world.is_direction(name))
    }

    fn is_name(&self, word: &Token) -> bool {
        word.key.chars().count() == 1
            || self.operands.has_name(word)
            || self.own.is_variable(word)
            || self.own.variables().any(|name| is_own_slip(&word.key, name))
            || self.world.spelling(&word.key).is_some_and(|name| self.world.command(name).is_none())
    }

    fn is_call(&self, head: &[Token], at: usize) -> bool {
        let name = &head[at];
        let is_function = self.own.is_function(name) || self.world.spelling(&name.key).is_some();
        head.get(at + 1).is_some_and(|open| open.is("(") && !open.is_spaced) && (is_function || !self.is_name(name))
    }

    /// `a[i]` is an item, and `i[0; 9]` is not.
    fn is_index(&self, head: &'a [Token], open: usize) -> bool {
        token::after_group(head, open).is_some_and(|end| self.is_one_value(&head[open..end], false))
    }

    /// Whether brackets hold arithmetic or a list, rather than the ends of a range.
    fn is_one_value(&self, group: &'a [Token], is_led: bool) -> bool {
        let inside = &group[1..group.len() - 1];
        let is_interval = inside.iter().any(|token| token.is_any(&[";", "..."]) || self.world.is_size(&token.key))
            || group[0].is("[") != group[group.len() - 1].is("]");
        let Some(first) = inside.first() else { return true };
        if brackets::is_list(group) {
            return group[0].is("{") || self.is_word(first) || first.opens() || (is_led && !is_interval);
        }
        self.value_end(group, 1, &[]) == Some(group.len() - 1)
    }
}
