//! The few lines around an error. miette is never given the whole source, because it prints a line of any length,
//! escape codes included, and panics on a very long one.

use miette::{MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::safe::{safe_line, shorten, visible};
use crate::base::source::{Source, Span};

const WIDTH: usize = 110;
/// How much of a long line is kept before the error.
const LEAD: usize = 50;

pub struct Excerpt {
    name: String,
    text: String,
    first_line: usize,
    place: (usize, usize),
    pub label: SourceSpan,
}

impl Excerpt {
    /// A span over several lines is marked on its first.
    pub fn new(source: &Source, span: Span) -> Self {
        // An error at the very end belongs after the last word, not on a blank line below it.
        let start = span.start.min(source.text.trim_end().len() as u32);
        let (line, column) = source.place_of(start);
        let neighbour = |number| source.line(number).filter(|text| !text.trim().is_empty());
        let shown = |text: &str| shorten(text, WIDTH).chars().map(visible).chain(['\n']).collect::<String>();

        let mut text = neighbour(line - 1).map(shown).unwrap_or_default();
        let first_line = if text.is_empty() { line } else { line - 1 };

        let whole = source.line(line).unwrap_or("");
        let skipped = if column > WIDTH - 10 { column - LEAD } else { 0 };
        let kept: String = whole.chars().skip(skipped).take(WIDTH + 1).map(visible).collect();
        let kept = shorten(&kept, WIDTH);
        if skipped > 0 {
            text.push('…');
        }
        let offset_of = |index: usize| kept.char_indices().nth(index).map_or(kept.len(), |(offset, _)| offset);
        let first = column - 1 - skipped;
        let length = source.slice(span).chars().take(WIDTH).count().max(1);
        let (from, to) = (offset_of(first), offset_of(first + length));
        let label = (text.len() + from, (to - from).max(1)).into();
        text.push_str(&kept);
        text.push_str(if from == to { " \n" } else { "\n" });
        text.extend(neighbour(line + 1).map(shown));

        Self { name: safe_line(&source.name), text, first_line, place: (line, column), label }
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        lines_before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        // miette asks without context for the place in the heading, and with context for the lines to draw.
        let (line, column) = if lines_before == 0 { self.place } else { (self.first_line, 1) };
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            self.text.as_bytes(),
            (0, self.text.len()).into(),
            line - 1,
            column - 1,
            self.text.lines().count(),
        )))
    }
}
