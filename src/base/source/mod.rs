//! A user's text and places in it.

mod decode;
mod io;
mod span;

pub use decode::{decode, decode_names, decode_telling, encoding_named};
pub use io::{cannot_read, cannot_write, cannot_write_output, io_cause, larger_than, read_limited};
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

    /// The line and the column in characters of byte `offset`, both counted from 1.
    pub fn place_of(&self, offset: u32) -> (usize, usize) {
        let line = self.line_of(offset);
        let before = self.line_starts[line - 1] as usize..self.text.floor_char_boundary(offset as usize);
        (line, self.text[before].chars().count() + 1)
    }

    /// A line without its line break, counted from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        let start = *self.line_starts.get(number.checked_sub(1)?)?;
        self.text[start as usize..].split('\n').next()
    }

    /// The text under `span`, or nothing if the span is not in this source.
    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or("")
    }
}
