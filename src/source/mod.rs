//! A user's text and places in it.

mod decode;
mod span;

pub use decode::decode;
pub use span::Span;

/// A decoded file whose lines end in `\n`.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    /// The path as the user knows it. Its extension takes part in dialect detection.
    pub name: String,
    pub text: String,
    line_starts: Vec<u32>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let text = text.into();
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Self { name: name.into(), text, line_starts }
    }

    /// The line that holds byte `offset`, counted from 1.
    pub fn line_of(&self, offset: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The text under `span`, or nothing if the span is not in this source.
    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or("")
    }
}
