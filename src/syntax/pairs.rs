//! What every front end needs from pest.

use std::sync::{Mutex, PoisonError};

use pest::error::ErrorVariant;
use pest::iterators::{Pair, Pairs};
use pest::{Parser, RuleType};

use super::ast::Name;
use super::{expected, limits};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Parses `text` by `rule`, with errors in plain words.
pub fn parse_rule<P: Parser<R>, R: RuleType>(rule: R, text: &str) -> Result<Pairs<'_, R>, Diagnostic> {
    let error = match P::parse(rule, text) {
        Ok(pairs) => return limits::check_rule_depth(&pairs).map(|()| pairs),
        Err(error) => error,
    };
    if matches!(error.variant, ErrorVariant::CustomError { .. }) {
        // pest's own stack guard is the only source of these.
        return Err(limits::nested_too_deeply(Span::default()));
    }

    // Detail slows parsing and its switch is process-wide, so only a failed parse pays for it.
    static DETAIL: Mutex<()> = Mutex::new(());
    let _only_user = DETAIL.lock().unwrap_or_else(PoisonError::into_inner);
    pest::set_error_detail(true);
    let detailed = P::parse(rule, text).err();
    pest::set_error_detail(false);
    Err(expected::explain(&detailed.unwrap_or(error), text))
}

pub trait PairExt<'i, R> {
    fn span(&self) -> Span;

    fn to_name(&self) -> Name;

    /// The first child, of a rule that always has one.
    fn first(self) -> Pair<'i, R>;
}

impl<'i, R: RuleType> PairExt<'i, R> for Pair<'i, R> {
    fn span(&self) -> Span {
        Span::new(self.as_span().start(), self.as_span().end())
    }

    fn to_name(&self) -> Name {
        Name::new(self.as_str(), self.span())
    }

    fn first(self) -> Pair<'i, R> {
        self.into_inner().required()
    }
}

pub trait PairsExt<'i, R> {
    /// The next child, where the grammar promises one.
    fn required(&mut self) -> Pair<'i, R>;

    /// The next child, if it is of this rule.
    fn optional(&mut self, rule: R) -> Option<Pair<'i, R>>;
}

impl<'i, R: RuleType> PairsExt<'i, R> for Pairs<'i, R> {
    fn required(&mut self) -> Pair<'i, R> {
        self.next().expect("the grammar gives this rule another child")
    }

    fn optional(&mut self, rule: R) -> Option<Pair<'i, R>> {
        self.peek().filter(|pair| pair.as_rule() == rule).and_then(|_| self.next())
    }
}
