//! Pseudo-code's `create`, inside a language whose own grammar takes it whole.

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{Block, VisitMut};
use crate::lang::syntax::rewrite::MoveSpans;
use crate::lang::syntax::{Context, ParseOptions, Words, pseudo};

const WORD: &str = "create";

/// Reads `create(…)`, in any letter case, which stands at `span`.
pub fn create(written: &str, span: Span, words: &'static Words) -> Result<Block, Diagnostic> {
    let shift = |inner: Span| Span { start: inner.start + span.start, end: (inner.end + span.start).min(span.end) };
    let text = format!("{WORD}{}", &written[WORD.len()..]);
    let mut context = Context::new(ParseOptions { words, ..ParseOptions::default() });
    let mut block = pseudo::parse(&text, &mut context).map_err(|error| {
        let place = error.span.map_or(span, shift);
        error.at(place)
    })?;
    MoveSpans(shift).block(&mut block);
    Ok(block)
}
