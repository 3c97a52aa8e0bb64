//! Turns a failed parse into plain words.

use pest::RuleType;
use pest::error::{Error, InputLocation};

use crate::diagnostic::Diagnostic;
use crate::source::Span;

messages! {
    not_understood() => "this is not understood", "это место не удалось разобрать";
}

pub fn explain<R: RuleType>(error: &Error<R>, text: &str) -> Diagnostic {
    let (InputLocation::Pos(reported) | InputLocation::Span((reported, _))) = error.location;
    let at = error.parse_attempts().map_or(reported, |attempts| attempts.max_position.max(reported));
    let end = at + text[at..].find('\n').unwrap_or(text.len() - at);
    Diagnostic::error(not_understood()).at(Span::new(at, end))
}
