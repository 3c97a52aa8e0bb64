//! What a student is told about one part. The HTML pages lay out the same pieces.

use super::{Tone, number, words};
use crate::base::diagnostic::{Diagnostic, Lang, Text, safe_line, safe_text, shorten};
use crate::class::{Class, Work};
use crate::tasks::match3::grade::{Counterexample, PartResult, Verdict};
use crate::tasks::match3::{Answer, Input};
use crate::worlds::field::{Cell, Field, side_by_side};

const COLUMNS: usize = 100;
const MAX_OUTPUT: usize = 400;
const MAX_OUTPUT_LINES: usize = 8;
const MAX_WARNINGS: usize = 5;

/// One of the three things that stand side by side: the case, the right result and the program's.
pub struct Panel<'a> {
    pub title: Text,
    /// The answer in words, unless it is a field.
    pub caption: Option<Text>,
    pub field: Option<&'a Field>,
    pub marked: Vec<Cell>,
}

pub fn panels<'a>(example: &'a Counterexample, verdict: Verdict) -> [Panel<'a>; 3] {
    let (start, input) = (&example.case.field, example.case.input);
    let of_answer = |title, answer: &'a Answer| {
        let (field, caption) = match answer {
            Answer::Field(field) => (Some(field), None),
            Answer::Best { .. } => (Some(start), Some(answer.describe())),
            Answer::Legal(_) | Answer::NoMove => (None, Some(answer.describe())),
        };
        Panel { title, caption, field, marked: answer.cells(start) }
    };
    let title = if input == Input::None { words::field() } else { words::field_and_input(input) };
    let mut panels = [
        Panel { title, caption: None, field: Some(start), marked: input.cells() },
        of_answer(words::expected(), &example.expected),
        match &example.actual {
            Ok(answer) => of_answer(words::actual(), answer),
            Err(_) => {
                Panel { title: words::actual(), caption: Some(verdict.describe()), field: None, marked: Vec::new() }
            }
        },
    ];
    // Between two fields, what matters is where they differ from each other.
    if let (Answer::Field(expected), Ok(Answer::Field(actual))) = (&example.expected, &example.actual) {
        panels[1..].iter_mut().for_each(|panel| panel.marked = expected.differences(actual));
    }
    panels
}

/// The error to show: the counterexample's own, if it has one.
pub fn error(result: &PartResult) -> Option<&Diagnostic> {
    match &result.counterexample {
        Some(example) => example.actual.as_ref().err(),
        None => result.error.as_ref(),
    }
}

pub fn warnings(result: &PartResult) -> &[Diagnostic] {
    &result.warnings[..result.warnings.len().min(MAX_WARNINGS)]
}

/// The start of what the program printed, if it printed anything.
pub fn output(example: &Counterexample) -> Option<String> {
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
        lines.push(format!("\n{}:", say(words::small_failure())));
        let panels = panels(example, result.verdict);
        let drawings = panels
            .iter()
            .filter_map(|panel| Some(panel.field?.draw(&panel.marked, colour).titled(panel.title.get(lang))));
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
