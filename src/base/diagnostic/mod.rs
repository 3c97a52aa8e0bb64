//! What went wrong, where, and what to do about it.

#[macro_use]
mod text;
mod excerpt;
mod render;
mod safe;
mod suggest;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

pub use safe::{safe_line, safe_text, shorten};
pub use suggest::did_you_mean;
pub use text::{Lang, Phrase, Text};

use crate::base::source::{Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Warning,
    Error,
    /// A real construct that we do not run: the fault is ours, and a teacher should look.
    Unsupported,
}

/// What code may need to know about a diagnostic. Its text is for people only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The text may well be valid, but is past a limit.
    Limit,
    /// More lines could complete the text.
    Unfinished,
    /// The grammar has no place for a token, and no likelier cause is known.
    Unexpected,
    /// A line's indentation fits no block.
    Indentation,
    /// A slip that has been mended.
    Repair,
    /// The program reached outside its world.
    OutsideWorld,
    /// The program gave a command that its task does not allow.
    Forbidden,
    Other,
}

/// One call on the way to an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub function: String,
    /// The line that made the call.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub severity: Severity,
    pub message: Text,
    pub hint: Option<Text>,
    pub source: Option<Arc<Source>>,
    pub span: Option<Span>,
    /// Innermost first.
    pub calls: Vec<Call>,
    pub kind: Kind,
    /// For a syntax error, the offset up to which the text was understood. The span may blame an earlier place.
    pub reached: Option<u32>,
}

/// Boxed, so that a `Result` stays small in recursive passes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

impl Diagnostic {
    pub fn new(severity: Severity, message: Text) -> Self {
        let calls = Vec::new();
        Self(Box::new(Details {
            severity,
            message,
            hint: None,
            source: None,
            span: None,
            calls,
            kind: Kind::Other,
            reached: None,
        }))
    }

    pub fn error(message: Text) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn limit(message: Text) -> Self {
        Self::error(message).of_kind(Kind::Limit)
    }

    pub fn warning(message: Text) -> Self {
        Self::new(Severity::Warning, message)
    }

    pub fn unsupported(message: Text) -> Self {
        Self::new(Severity::Unsupported, message)
    }

    pub fn of_kind(mut self, kind: Kind) -> Self {
        self.kind = kind;
        self
    }

    pub fn reaching(mut self, offset: usize) -> Self {
        self.reached = Some(offset as u32);
        self
    }

    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    pub fn with_hint(mut self, hint: impl Into<Option<Text>>) -> Self {
        self.hint = hint.into();
        self
    }

    /// Says which source the span is in, unless that is known already.
    pub fn within(mut self, source: &Arc<Source>) -> Self {
        self.source.get_or_insert_with(|| Arc::clone(source));
        self
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}
