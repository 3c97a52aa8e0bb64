//! What every front end needs from pest.

use pest::error::ErrorVariant;
use pest::iterators::{Pair, Pairs};
use pest::{Parser, RuleType};

use super::ast::Name;
use super::{effort, expected, limits};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;

/// Parses `text` by `rule`, with errors in plain words.
pub fn parse_rule<P: Parser<R>, R: RuleType>(rule: R, text: &str) -> Result<Pairs<'_, R>, Diagnostic> {
    match effort::bounded(text, || P::parse(rule, text)) {
        Ok(pairs) => limits::check_rule_depth(&pairs).map(|()| pairs),
        // pest's guards on its stack and on its calls are the only sources of these.
        Err(error) if matches!(error.variant, ErrorVariant::CustomError { .. }) => {
            Err(limits::nested_too_deeply(Span::default()))
        }
        Err(error) => Err(expected::explain(&error, text)),
    }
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
