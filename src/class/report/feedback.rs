//! What a student is told about one part. The HTML pages lay out the same pieces.

use super::{Tone, number, words};
use crate::base::diagnostic::{Diagnostic, Lang, Text, safe_line, safe_text, shorten};
use crate::base::drawing::side_by_side;
use crate::class::{Class, Work};
use crate::judge::Exhibit;
use crate::judge::{PartResult, Verdict};

const COLUMNS: usize = 100;
const MAX_OUTPUT: usize = 400;
const MAX_OUTPUT_LINES: usize = 8;
const MAX_WARNINGS: usize = 5;

/// The error to show: the counterexample's own, if it has one.
pub fn error(result: &PartResult) -> Option<&Diagnostic> {
    match &result.counterexample {
        Some(example) => example.failure.as_ref(),
        None => result.error.as_ref(),
    }
}

pub fn warnings(result: &PartResult) -> &[Diagnostic] {
    &result.warnings[..result.warnings.len().min(MAX_WARNINGS)]
}

/// The start of what the program printed, if it printed anything.
pub fn output(example: &Exhibit) -> Option<String> {
    let text = shorten(example.output.trim_end(), MAX_OUTPUT);
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > MAX_OUTPUT_LINES {
        lines.splice(MAX_OUTPUT_LINES.., ["…"]);
    }
    (!lines.is_empty()).then(|| safe_text(&lines.join("\n")).into_owned())
}

/// How the program and its answer were understood.
pub fn understanding(result: &PartResult, lang: Lang) -> Vec<String> {
    let facts = [
        result.dialect.map(|dialect| words::read_as(dialect.title())),
        result.input_layout.clone().map(words::input_layout),
        result.answer_layout.clone().map(words::answer_layout),
        (!result.reading.is_empty()).then(|| words::reading(result.reading.join(", "))),
    ];
    facts.iter().flatten().map(|fact| safe_line(fact.get(lang))).collect()
}

/// The verdict, with the count of cases if the program ran.
pub fn verdict(result: &PartResult, lang: Lang) -> String {
    let verdict = result.verdict.describe().get(lang).to_owned();
    match result.verdict {
        Verdict::Missing | Verdict::SyntaxError | Verdict::Unsupported if result.passed == 0 => verdict,
        _ => format!("{verdict}, {}", words::cases_passed(result.passed, result.cases).get(lang)),
    }
}

/// Everything about one part, as plain text.
pub fn text(class: &Class, result: &PartResult, path: Option<&str>, lang: Lang, colour: bool) -> String {
    let say = |text: Text| safe_line(text.get(lang));
    let points = words::out_of(number(class.points(result), lang), number(class.weight(result.part), lang));
    let verdict = Tone::of(result).paint(&verdict(result, lang), colour);
    let heading = format!("{}: {verdict}. {}\n", say(words::part(result.part)), say(words::total(points)));

    let mut lines = Vec::new();
    lines.extend((!result.counted && result.verdict != Verdict::Missing).then(|| say(words::behind_gate())));
    lines.extend(understanding(result, lang));
    lines.extend(warnings(result).iter().map(|warning| warning.render(lang, colour)));
    if let Some(diagnosis) = &result.diagnosis {
        lines.push(format!(
            "\n{}\n{}",
            say(words::likely_cause(diagnosis.title.clone())),
            say(diagnosis.advice.clone())
        ));
    }
    if let Some(example) = &result.counterexample {
        lines.push(format!("\n{}:", say(example.title.clone())));
        let panels = &example.panels;
        let drawings =
            panels.iter().filter_map(|panel| Some(panel.grid.as_ref()?.draw(colour).titled(panel.title.get(lang))));
        lines.push(side_by_side(drawings, COLUMNS).to_string());
        lines.extend(
            panels
                .iter()
                .filter_map(|panel| Some(format!("{}: {}", panel.title.get(lang), say(panel.caption.clone()?)))),
        );
        lines.extend(
            output(example).map(|output| format!("{}:\n  {}", say(words::printed()), output.replace('\n', "\n  "))),
        );
    }
    lines.extend(error(result).map(|error| error.render(lang, colour)));
    let command = path.and_then(|path| class.command(result, path));
    lines.extend(command.map(|command| format!("{}:\n  {command}", say(words::reproduce()))));

    let indented =
        lines.iter().flat_map(|piece| piece.lines()).map(|line| format!("  {line}").trim_end().to_owned() + "\n");
    std::iter::once(heading).chain(indented).collect()
}

/// The path from the teacher's folder.
pub fn path(work: Option<&Work>) -> Option<&str> {
    work.map(|work| work.path.as_str())
}
