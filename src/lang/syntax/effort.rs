//! Bounds the work of a parse, so that no text can make a grammar backtrack for ever.
//!
//! pest's limit on calls and its switch for detailed errors are process-wide, and are read as a parse starts.
//! Short texts all share one setting, and so are parsed side by side; any other setting has the parser to itself.

use std::num::NonZeroUsize;
use std::sync::{LazyLock, PoisonError, RwLock};

/// No text is given less than one of this size.
const SHORT_TEXT: usize = 16 << 10;
/// An ordinary program takes under 100, and the densest that we could write under 300.
const CALLS_PER_BYTE: usize = 1000;
/// Detail makes each call about ten times slower.
const DETAILED_CALLS: usize = 2_000_000;

static SETTINGS: LazyLock<RwLock<()>> = LazyLock::new(|| {
    set_for_short_texts();
    RwLock::new(())
});

fn set_for_short_texts() {
    set(SHORT_TEXT * CALLS_PER_BYTE, false);
}

fn set(calls: usize, is_detailed: bool) {
    pest::set_call_limit(NonZeroUsize::new(calls));
    pest::set_error_detail(is_detailed);
}

fn alone<T>(calls: usize, is_detailed: bool, parse: impl FnOnce() -> T) -> T {
    let _only_user = SETTINGS.write().unwrap_or_else(PoisonError::into_inner);
    set(calls, is_detailed);
    let parsed = parse();
    set_for_short_texts();
    parsed
}

/// Runs `parse` with calls in proportion to the text's length.
pub fn bounded<T>(text: &str, parse: impl FnOnce() -> T) -> T {
    if text.len() > SHORT_TEXT {
        return alone(text.len().saturating_mul(CALLS_PER_BYTE), false, parse);
    }
    let _one_of_many = SETTINGS.read().unwrap_or_else(PoisonError::into_inner);
    parse()
}

/// Runs `parse` so that an error lists the tokens that would have done. A long text runs out of calls.
pub fn in_detail<T>(parse: impl FnOnce() -> T) -> T {
    alone(DETAILED_CALLS, true, parse)
}
