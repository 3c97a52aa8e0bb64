//! What a student is told about one part. The HTML pages lay out the same pieces.

use super::{Tone, numeral, percent, words};
use crate::base::diagnostic::{Lang, Text, safe_line, safe_text, shorten};
use crate::base::drawing::side_by_side;
use crate::class::{Class, Concern, Example, Finding, Marked, Said, Settled, Standing};
use crate::judge::Verdict;

const COLUMNS: usize = 100;
const MAX_OUTPUT: usize = 400;
const MAX_OUTPUT_LINES: usize = 8;
const MAX_LISTED: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Teacher,
    /// Has only their own files, and sees no secret case.
    Student,
}

impl Reader {
    pub fn may_see(self, example: &Example) -> bool {
        self == Self::Teacher || !example.is_secret
    }

    /// The error to show: the counterexample's own, if it has one.
    pub fn error(self, finding: &Finding) -> Option<&Said> {
        match &finding.example {
            Some(example) => example.failure.as_ref().filter(|_| self.may_see(example)),
            None => finding.error.as_ref(),
        }
    }

    /// The command that shows a failure again.
    pub fn command(self, class: &Class, example: &Example) -> String {
        let command = if self == Self::Teacher { &example.command } else { &example.own_command };
        format!("{command}{}", class.rubric.run_flags)
    }
}

/// The start of what the program printed, if it printed anything.
pub fn output(example: &Example) -> Option<String> {
    let text = shorten(example.output.trim_end(), MAX_OUTPUT);
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > MAX_OUTPUT_LINES {
        lines.splice(MAX_OUTPUT_LINES.., ["…"]);
    }
    (!lines.is_empty()).then(|| safe_text(&lines.join("\n")).into_owned())
}

/// How the program and its answer were understood.
pub fn understanding(finding: &Finding) -> Vec<Text> {
    let facts = [
        finding.dialect.as_ref().map(|(_, title)| words::read_as(title.clone())),
        finding.input_layout.clone().map(words::input_layout),
        finding.answer_layout.clone().map(words::answer_layout),
        (!finding.reading.is_empty()).then(|| words::reading(finding.reading.join(", "))),
    ];
    facts.into_iter().flatten().collect()
}

/// What was mended and what was assumed, each under its title. An empty list is left out.
pub fn assumed(finding: &Finding) -> Vec<(Text, Vec<Text>)> {
    let mends = finding.mends.iter().map(|mend| words::on_line(mend.line, mend.message.clone()));
    let assumptions = finding.assumptions.iter().map(|assumption| assumption.describe());
    let mut lists = vec![(words::mends(), Vec::from_iter(mends)), (words::assumptions(), assumptions.collect())];
    lists.retain(|(_, lines)| !lines.is_empty());
    for (_, lines) in lists.iter_mut().filter(|(_, lines)| lines.len() > MAX_LISTED) {
        let more = words::and_more(lines.len() - MAX_LISTED);
        lines.splice(MAX_LISTED.., [more]);
    }
    lists
}

/// The verdict, or whose word stands in its place.
pub fn outcome(part: &Settled) -> Text {
    // A PDF has no syntax error.
    let is_unopened = part.finding.work.is_none() && part.finding.verdict == Verdict::SyntaxError;
    let verdict = if is_unopened { words::unopened() } else { part.finding.verdict.describe() };
    match part.standing {
        Standing::Judged => verdict,
        Standing::Pending => words::waits_with(verdict),
        Standing::Unfound => words::unfound(),
        Standing::Decided => words::decided(),
    }
}

/// The outcome, with the count of cases if the program ran.
pub fn verdict(part: &Settled, lang: Lang) -> String {
    let (outcome, finding) = (outcome(part), part.finding);
    match finding.verdict {
        Verdict::Missing | Verdict::SyntaxError | Verdict::Unsupported if finding.passed == 0 => {
            outcome.get(lang).into()
        }
        _ => format!("{}, {}", outcome.get(lang), words::cases_passed(finding.passed, finding.cases).get(lang)),
    }
}

/// How the part's points follow from its cases, the teacher's word and the gate, in whole sentences.
pub fn scoring(class: &Class, student: &Marked, part: &Settled) -> Vec<Text> {
    let (share, weight, earned) = (percent(part.score), numeral(part.weight), numeral(part.earned()));
    let mut sentences = Vec::new();
    match &part.finding.scoring {
        _ if part.score != part.finding.score => sentences.push(words::teacher_gives(share, weight, earned)),
        Some(rule) if part.finding.verdict != Verdict::Accepted => {
            sentences.extend([rule.clone(), words::share_gives(share, weight, earned)]);
        }
        _ => {}
    }
    let gate = percent(class.rubric.gate);
    let shuts_gate = student.parts.iter().any(|later| later.shut_by == Some(part.number()) && !later.is_absent());
    sentences.extend(part.is_open().then(words::will_be_looked_at));
    let is_last = student.parts.last().is_some_and(|last| last.number() == part.number());
    sentences.extend((part.is_open() && part.is_counted() && !is_last).then(words::holds_nothing_back));
    // An error is shown anyway, and a reason may quote a secret case.
    if part.finding.error.is_none() && part.finding.example.as_ref().is_none_or(|example| !example.is_secret) {
        let own = student.review.iter().filter(|entry| entry.is_pending && entry.part == Some(part.number()));
        let reasons = own.filter(|entry| matches!(entry.concern, Concern::Verdict | Concern::NearGate));
        sentences.extend(reasons.map(|entry| words::because(entry.text.clone())));
    }
    sentences.extend(part.lifts_gate.then(words::gate_lifted));
    sentences.extend(shuts_gate.then(|| words::shuts_gate(gate.clone())));
    sentences.extend(part.shut_by.filter(|_| !part.is_absent()).map(|earlier| words::behind_gate(earlier, gate)));
    sentences
}

/// The student's points, and the mark if there is one.
pub fn total(class: &Class, student: &Marked) -> Text {
    let points = words::out_of(numeral(student.points), numeral(class.rubric.max_points()));
    match student.mark {
        Some(mark) => words::with_mark(words::total(points), mark),
        None if student.is_pending => words::total_so_far(points),
        None => words::total(points),
    }
}

/// Everything about one part, as plain text.
pub fn text(class: &Class, student: &Marked, part: &Settled, reader: Reader, lang: Lang, colour: bool) -> String {
    let finding = part.finding;
    let say = |text: Text| safe_line(text.get(lang));
    let points = words::out_of(numeral(part.points()), numeral(part.weight));
    let points = if part.is_open() { words::total_so_far(points) } else { words::total(points) };
    let verdict = Tone::of(part).paint(&verdict(part, lang), colour);
    let heading = format!("{}: {verdict}. {}\n", say(words::part(finding.part)), say(points));

    let mut lines = Vec::new();
    lines.extend(part.comment.as_ref().map(|comment| safe_text(words::teacher_says(comment).get(lang)).into_owned()));
    lines.extend(scoring(class, student, part).into_iter().chain(understanding(finding)).map(say));
    for (title, listed) in assumed(finding) {
        lines.push(say(title) + ":");
        lines.extend(listed.into_iter().map(|line| format!("  {}", say(line))));
    }
    lines.extend(finding.warnings.iter().map(|warning| warning.render(lang, colour).to_owned()));
    if let Some(diagnosis) = &finding.diagnosis {
        let (title, advice) = (words::likely_cause(diagnosis.title.clone()), diagnosis.advice.clone());
        lines.push(format!("\n{}\n{}", say(title), say(advice)));
    }
    let shown = finding.example.as_ref().filter(|example| reader.may_see(example));
    match (shown, &finding.example) {
        (Some(example), _) => lines.extend(example_lines(example, lang, colour)),
        (None, secret) => lines.extend(secret.as_ref().map(|example| format!("\n{}", say(example.title.clone())))),
    }
    lines.extend(reader.error(finding).map(|error| error.render(lang, colour).to_owned()));
    let command = shown.map(|example| safe_line(&reader.command(class, example)));
    lines.extend(command.map(|command| format!("{}:\n  {command}", say(words::reproduce()))));

    let indented =
        lines.iter().flat_map(|piece| piece.lines()).map(|line| format!("  {line}").trim_end().to_owned() + "\n");
    std::iter::once(heading).chain(indented).collect()
}

fn example_lines(example: &Example, lang: Lang, colour: bool) -> Vec<String> {
    let say = |text: &Text| safe_line(text.get(lang));
    let block = |text: &str| format!("  {}", safe_text(text).replace('\n', "\n  "));
    let panels = example.panels.iter();
    let drawings = panels.filter_map(|panel| Some(panel.grid.as_ref()?.draw(colour).titled(&say(&panel.title))));
    let mut lines = vec![format!("\n{}:", say(&example.title)), side_by_side(drawings, COLUMNS).to_string()];
    for panel in example.panels.iter().filter(|panel| panel.caption.is_some() || panel.text.is_some()) {
        lines.push(format!("{}: {}", say(&panel.title), panel.caption.as_ref().map(say).unwrap_or_default()));
        lines.extend(panel.text.as_deref().map(block));
    }
    lines.extend(output(example).map(|output| format!("{}:\n{}", say(&words::printed()), block(&output))));
    lines
}
