//! The core's values in the forms that the page draws.

use serde::Deserialize;
use serde_json::{Value, json};
use sharik::embed::{Diagnostic, Finding, Grid, Lang, Panel, Severity, Source, Text, Verdict, safe_line, shorten};

/// A message may quote a user's value of any length.
const LONGEST_MESSAGE: usize = 1000;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    En,
    Ru,
}

impl From<Language> for Lang {
    fn from(language: Language) -> Self {
        match language {
            Language::En => Self::En,
            Language::Ru => Self::Ru,
        }
    }
}

/// A byte's place as JavaScript counts it.
pub fn offset(source: &Source, byte: u32) -> usize {
    source.text[..source.text.floor_char_boundary(byte as usize)].encode_utf16().count()
}

fn safe(text: &Text) -> Text {
    let [en, ru] = [&text.en, &text.ru].map(|text| safe_line(&shorten(text, LONGEST_MESSAGE)));
    Text { en, ru }
}

/// About a program that the page is showing.
pub fn problem(diagnostic: &Diagnostic) -> Value {
    let place = diagnostic.source.as_ref().zip(diagnostic.span).map(|(source, span)| {
        json!({"line": source.line_of(span.start), "from": offset(source, span.start), "to": offset(source, span.end)})
    });
    json!({
        "isWarning": diagnostic.severity == Severity::Warning,
        "message": safe(&diagnostic.message),
        "hint": diagnostic.hint.as_ref().map(safe),
        "place": place,
        "mend": null,
    })
}

/// About any file, which the message therefore names.
pub fn refusal(diagnostic: &Diagnostic) -> Value {
    let mut named = diagnostic.clone();
    if let Some(source) = &diagnostic.source {
        let [en, ru] = [&named.message.en, &named.message.ru].map(|message| format!("{message} (`{}`)", source.name));
        named.message = Text { en, ru };
    }
    problem(&named)
}

/// About `own`, or about another part that it borrows from.
pub fn problem_in(own: &Source, diagnostic: &Diagnostic) -> Value {
    let is_own = diagnostic.source.as_ref().is_none_or(|source| source.name == own.name);
    if is_own { problem(diagnostic) } else { refusal(diagnostic) }
}

pub fn panels(grids: Vec<(Text, Grid)>) -> Vec<Panel> {
    grids.into_iter().map(|(title, grid)| Panel { title, caption: None, grid: Some(grid), text: None }).collect()
}

pub fn finding(finding: &Finding) -> Value {
    let mut shown = json!(Finding { fingerprint: None, ..finding.clone() });
    shown["verdict"] = json!(finding.verdict.describe());
    shown["isAccepted"] = json!(finding.verdict == Verdict::Accepted);
    shown
}
