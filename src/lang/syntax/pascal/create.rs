//! The lab's `create`, inside a language whose own grammar takes it whole.

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{Block, VisitMut};
use crate::lang::syntax::pseudo;
use crate::lang::syntax::rewrite::MoveSpans;

const WORD: &str = "create";

/// Reads `create(…)`, in any letter case, which stands at `span`.
pub fn create(written: &str, span: Span) -> Result<Block, Diagnostic> {
    let shift = |inner: Span| Span { start: inner.start + span.start, end: (inner.end + span.start).min(span.end) };
    let text = format!("{WORD}{}", &written[WORD.len()..]);
    let mut block = pseudo::parse(&text, &mut Vec::new()).map_err(|error| {
        let place = error.span.map_or(span, shift);
        error.at(place)
    })?;
    MoveSpans(shift).block(&mut block);
    Ok(block)
}
