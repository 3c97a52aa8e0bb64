//! Draws a diagnostic for a terminal.

use super::{Diagnostic, Lang};

impl Diagnostic {
    /// The whole report, ending in a line break.
    pub fn render(&self, lang: Lang, _colour: bool) -> String {
        let place = self.source.as_ref().zip(self.span).map_or(String::new(), |(source, span)| {
            format!("{}:{}: `{}`: ", source.name, source.line_of(span.start), source.slice(span))
        });
        let hint = self.hint.as_ref().map_or("", |hint| hint.get(lang));
        format!("{place}{}\n{hint}\n", self.message.get(lang))
    }
}
