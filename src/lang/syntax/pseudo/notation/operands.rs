//! The words that a student computes with. Whatever else they look like, they are names.

use std::collections::HashMap;
use std::sync::Arc;

use super::token::{self, Token};
use super::vocabulary;

/// How often each word is used so.
#[derive(Default)]
pub struct Operands {
    names: HashMap<Arc<str>, usize>,
    calls: HashMap<Arc<str>, usize>,
}

impl Operands {
    pub fn of(texts: &[&[Token]]) -> Self {
        let mut operands = Self::default();
        for line in texts.iter().flat_map(|text| token::lines(text)) {
            for at in (1..line.len()).filter(|&at| line[at].is_word()) {
                let next = line.get(at + 1);
                let is_called = next.is_some_and(|open| open.is("(") && !open.is_spaced);
                let is_listed = line[at - 1].is_any(&["(", "[", ",", ";"])
                    && (is_called || next.is_some_and(|next| next.is_any(&[")", "]", ",", ";"])));
                let is_indexed = next.is_some_and(|open| open.is("[") && !open.is_spaced);
                // `x = ask()` may yet be the student's word for input.
                let is_second = is_operator(line, at - 1) && !(is_called && line[at - 1].assigns());
                let is_stored = line[at - 1].is("->")
                    && next.is_none_or(|end| end.is(";"))
                    && !vocabulary::is_in_core(&line[at].key)
                    && !vocabulary::is_type(&line[at].key)
                    && !line[..at].iter().any(|sign| sign.compares() || sign.is("?"))
                    && line[at.saturating_sub(2)].may_end_value()
                    && !vocabulary::is_keyword(&line[1].key);
                if is_listed || is_stored || is_indexed || is_second || is_operator(line, at + 1) {
                    let counts = if is_called { &mut operands.calls } else { &mut operands.names };
                    *counts.entry(Arc::clone(&line[at].key)).or_default() += 1;
                }
            }
        }
        operands
    }

    pub fn has_name(&self, word: &Token) -> bool {
        self.names.contains_key(&word.key)
    }

    pub fn count(&self, word: &Token) -> usize {
        [&self.names, &self.calls].iter().filter_map(|counts| counts.get(&word.key)).sum()
    }
}

/// Whether a sign stands between two values. A dash between words may be only a dash.
fn is_operator(line: &[Token], at: usize) -> bool {
    let Some([before, sign, after]) = line.get(at.saturating_sub(1)..at + 2) else { return false };
    let is_prefix = sign.is_any(&["-", "+", "^"]) && sign.is_spaced && !after.is_spaced;
    let is_dash = sign.is_any(&["-", "^"]) && sign.is_spaced && before.is_word() && after.is_word();
    (sign.computes() || sign.compares() || sign.assigns()) && before.may_end_value() && !is_prefix && !is_dash
}
