//! Bounds the work of a parse, so that no text can make a grammar backtrack for ever.
//!
//! pest's limit on calls is process-wide, and is read as a parse starts. Every text that a student writes shares one
//! limit, so those are parsed side by side. Only a far longer one has the parser to itself.

use std::num::NonZeroUsize;
use std::sync::{PoisonError, RwLock};

/// No text is given less than one of this size.
const SHORT_TEXT: usize = 64 << 10;
/// An ordinary program takes under 100, and the densest that we could write under 300.
const CALLS_PER_BYTE: usize = 400;

static LIMIT: RwLock<()> = RwLock::new(());

/// Runs `parse` with calls in proportion to the text's length.
pub fn bounded<T>(text: &str, parse: impl FnOnce() -> T) -> T {
    let limited = || {
        pest::set_call_limit(NonZeroUsize::new(text.len().max(SHORT_TEXT).saturating_mul(CALLS_PER_BYTE)));
        parse()
    };
    if text.len() > SHORT_TEXT {
        let _only_user = LIMIT.write().unwrap_or_else(PoisonError::into_inner);
        return limited();
    }
    let _one_of_many = LIMIT.read().unwrap_or_else(PoisonError::into_inner);
    limited()
}
