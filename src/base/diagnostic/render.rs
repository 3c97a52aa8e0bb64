//! Draws a diagnostic for a terminal, or says it in one line.

use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode, ThemeCharacters, ThemeStyles};

use super::excerpt::Excerpt;
use super::{Call, Diagnostic, Lang, Severity, Text, safe_line, safe_text, shorten};

/// A message may quote a user's value of any length.
const MAX_MESSAGE: usize = 1000;
const MAX_CALL_LINES: usize = 8;
/// The longest round of mutual recursion that is folded.
const MAX_CYCLE: usize = 4;

messages! {
    error() => "error:", "ошибка:";
    warning() => "warning:", "внимание:";
    unsupported() => "unsupported:", "не поддерживается:";
    hint(text) => "hint: {text}", "подсказка: {text}";
    called(function, line) =>
        "in `{function}`, called from line {line}", "в `{function}`, вызов из строки {line}";
    call_repeats(times) => "… the same call, {times} in all", "… тот же вызов, всего {times}";
    calls_repeat(calls, times) =>
        "… the same {calls} calls, {times} rounds in all", "… те же {calls} вызова по кругу, всего кругов: {times}";
    more_calls() => "… and more calls", "… и другие вызовы";
    on_line(line, message) => "line {line}: {message}", "строка {line}: {message}";
}

impl Diagnostic {
    /// The whole report, ending in a line break.
    pub fn render(&self, lang: Lang, colour: bool) -> String {
        let safe = |text: &Text| safe_text(&shorten(text.get(lang), MAX_MESSAGE)).into_owned();
        let excerpt = self.source.as_ref().zip(self.span).map(|(source, span)| Excerpt::new(source, span));
        let message = match (&self.source, &excerpt) {
            (Some(source), None) => format!("{}: {}", safe_line(&source.name), safe(&self.message)),
            _ => safe(&self.message),
        };
        let report = Report { message, severity: self.severity, excerpt };
        let handler = GraphicalReportHandler::new_themed(theme(self.severity, lang, colour)).with_wrap_lines(false);
        let mut drawn = String::new();
        handler.render_report(&mut drawn, &report).expect("a string takes any text");
        // miette's own footer is headed in English.
        for note in call_chain(&self.calls).into_iter().chain(self.hint.clone().map(hint)) {
            drawn.extend(safe(&note).lines().map(|line| format!("  {line}\n")));
        }
        drawn
    }

    /// The line and the column in characters, both counted from 1.
    pub fn place(&self) -> Option<(usize, usize)> {
        Some(self.source.as_ref()?.place_of(self.span?.start))
    }

    /// The line number, the message and the hint on one safe line, for tables and reports.
    pub fn one_line(&self, lang: Lang) -> String {
        let message = self.place().map_or(self.message.clone(), |(line, _)| on_line(line, self.message.clone()));
        let hint = self.hint.as_ref().map_or(String::new(), |hint| format!(" ({})", hint.get(lang)));
        safe_line(&shorten(&format!("{}{hint}", message.get(lang)), MAX_MESSAGE))
    }

    /// The form that every command's JSON uses. What is not known is `null`.
    pub fn to_json(&self, lang: Lang) -> serde_json::Value {
        let safe = |text: &Text| safe_line(&shorten(text.get(lang), MAX_MESSAGE));
        let (line, column) = self.place().unzip();
        serde_json::json!({
            "message": safe(&self.message),
            "hint": self.hint.as_ref().map(safe),
            "line": line,
            "column": column,
        })
    }
}

fn theme(severity: Severity, lang: Lang, colour: bool) -> GraphicalTheme {
    let heading = match severity {
        Severity::Warning => warning(),
        Severity::Error => error(),
        Severity::Unsupported => unsupported(),
    };
    let heading = heading.get(lang).to_owned();
    // Words and square corners, which every Windows console font has.
    let characters = ThemeCharacters {
        ltop: '┌',
        lbot: '└',
        underline: '^',
        error: heading.clone(),
        warning: heading,
        ..ThemeCharacters::unicode()
    };
    GraphicalTheme { characters, styles: if colour { ThemeStyles::ansi() } else { ThemeStyles::none() } }
}

/// One line for each call, with recursion folded.
fn call_chain(mut calls: &[Call]) -> Vec<Text> {
    let mut lines = Vec::new();
    while !calls.is_empty() {
        if lines.len() >= MAX_CALL_LINES {
            lines.push(more_calls());
            break;
        }
        let rounds = |length: usize| calls.chunks(length).take_while(|round| *round == &calls[..length]).count();
        let cycle =
            (1..=MAX_CYCLE.min(calls.len())).map(|length| (length, rounds(length))).find(|&(_, times)| times > 2);
        let (length, times) = cycle.unwrap_or((1, 1));
        lines.extend(calls[..length].iter().map(|call| called(shorten(&call.function, 60), call.line)));
        match (length, times) {
            (_, 1) => {}
            (1, _) => lines.push(call_repeats(times)),
            _ => lines.push(calls_repeat(length, times)),
        }
        calls = &calls[length * times..];
    }
    lines
}

/// What miette draws.
struct Report {
    message: String,
    severity: Severity,
    excerpt: Option<Excerpt>,
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Report {}

impl miette::Diagnostic for Report {
    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.severity == Severity::Warning { miette::Severity::Warning } else { miette::Severity::Error })
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::underline(self.excerpt.as_ref()?.label))))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::base::source::{Source, Span};

    fn error_at(text: &str, span: Span) -> Diagnostic {
        Diagnostic::error(Text::new("wrong", "неверно")).at(span).within(&Arc::new(Source::new("a.m3", text)))
    }

    #[test]
    fn shows_the_place_the_calls_and_the_hint() {
        let mut diagnostic =
            error_at("\n\nа = 1\nб = ход(а)\nstop(б)\n", Span::new(14, 20)).with_hint(Text::new("", "так"));
        let call = |function: &str, line| Call { function: function.into(), line };
        diagnostic.calls = [call("f", 2), call("g", 7)].iter().cycle().take(2000).cloned().collect();
        diagnostic.calls.push(call("main", 9));
        let expected = "  ошибка: неверно
   ┌─[a.m3:4:5]
 3 │ а = 1
 4 │ б = ход(а)
   ·     ^^^
 5 │ stop(б)
   └────
  в `f`, вызов из строки 2
  в `g`, вызов из строки 7
  … те же 2 вызова по кругу, всего кругов: 1000
  в `main`, вызов из строки 9
  подсказка: так
";
        assert_eq!(diagnostic.render(Lang::Ru, false), expected);
        assert_eq!(diagnostic.one_line(Lang::Ru), "строка 4: неверно (так)");
    }

    #[test]
    fn a_long_line_is_cut_around_the_error() {
        let text = format!("{}?", "x".repeat(90_000));
        let drawn = error_at(&text, Span::new(90_000, 90_001)).render(Lang::En, false);
        assert!(drawn.contains("a.m3:1:90001") && drawn.contains("…xxx") && drawn.len() < 400, "{drawn}");
    }

    #[test]
    fn any_span_is_drawn_without_escape_codes() {
        for text in ["", "\n", "я\x1b[2J\t\u{200b}界\n\n  ю\u{9b}\n"] {
            for start in 0..text.len() + 2 {
                for end in start..text.len() + 2 {
                    let drawn = error_at(text, Span::new(start, end)).render(Lang::En, false);
                    assert!(drawn.contains("a.m3:") && !drawn.contains(['\x1b', '\u{9b}']), "{drawn}");
                }
            }
        }
    }
}
