//! What one run of a program on the field came to, for a person or for a script.

use serde_json::json;

use crate::base::diagnostic::{Diagnostic, Lang, Text};
use crate::base::drawing::Grid;
use crate::judge::Verdict;
use crate::tasks::match3::grade::{Judgement, Launch, Run};
use crate::tasks::match3::{Answer, Input};

messages! {
    field_title() => "field", "поле";
    after_title() => "after the program", "после программы";
    expected_title() => "expected", "должно быть";
    read_as(dialect, reason) => "language: {dialect}, {reason}", "язык: {dialect}, {reason}";
    input_line(input, layout) => "input: {input}, {layout}", "ввод: {input}, {layout}";
    unread() => "which the program did not take", "но программа его не взяла";
    result_line(values) => "result: {values}", "результат: {values}";
    answer_line(layout) => "answer: {layout}", "ответ: {layout}";
    expected_line(answer) => "expected: {answer}", "должно быть: {answer}";
    verdict_line(part, verdict) => "part {part}: {verdict}", "часть {part}: {verdict}";
    under_reading(verdict, reading) => "{verdict}, under the reading {reading}", "{verdict}, при трактовке {reading}";
    too_large_to_draw(width, height) => "the field, {width} by {height}, is too large to draw; `--json` gives it",
        "поле {width} на {height} слишком велико для рисунка; его выдаёт `--json`";
}

pub struct Finished<'a> {
    pub launch: &'a Launch,
    pub run: &'a Run,
    /// `None` with no part.
    pub judgement: Option<&'a Judgement>,
}

impl Finished<'_> {
    /// The fault, or why the answer is not clear.
    pub fn error(&self) -> Option<&Diagnostic> {
        match self.judgement {
            Some(judgement) => judgement.actual.as_ref().err(),
            None => self.run.fault.as_ref().map(|fault| &fault.diagnostic),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.error().is_some() || self.judgement.is_some_and(|judgement| judgement.verdict != Verdict::Accepted)
    }

    /// The field at the start, as the program left it and as it should be, each with its title.
    pub fn panels(&self) -> Vec<(Text, Grid)> {
        let (scene, after) = (&self.launch.scene, &self.run.field);
        let start = &scene.field;
        if !start.is_small_enough_to_draw() {
            return Vec::new();
        }
        let answer = self.judgement.and_then(|judgement| judgement.actual.as_ref().ok());
        let named = answer.filter(|answer| matches!(answer, Answer::Best { .. })).map(|answer| answer.cells(start));
        let mut panels = vec![(field_title(), start.grid(&named.unwrap_or_else(|| scene.input.cells())))];
        if scene.part.is_some_and(|part| part.leaves_field()) || (self.judgement.is_none() && after != start) {
            panels.push((after_title(), after.grid(&after.differences(start))));
        }
        if let Some(Judgement { expected: Answer::Field(expected), verdict, .. }) = self.judgement
            && *verdict != Verdict::Accepted
        {
            panels.push((expected_title(), expected.grid(&expected.differences(start))));
        }
        panels
    }

    /// What stands under the panels: how the program was read, its answer and the verdict.
    pub fn lines(&self, shows_field: bool) -> Vec<Text> {
        let (scene, parsed) = (&self.launch.scene, &self.launch.submission.parsed);
        let mut lines = Vec::new();
        if shows_field {
            if !scene.field.is_small_enough_to_draw() {
                lines.push(too_large_to_draw(scene.field.width(), scene.field.height()));
            }
            lines.push(read_as(parsed.dialect.title(), parsed.reason.clone()));
        }
        let Some((judgement, part)) = self.judgement.zip(scene.part) else {
            lines.extend(self.run.given.as_ref().map(result_line));
            return lines;
        };
        if scene.input != Input::None {
            lines.push(input_line(scene.input, judgement.input_layout.clone().unwrap_or_else(unread)));
        }
        lines.extend(judgement.answer_layout.clone().map(answer_line));
        if judgement.verdict != Verdict::Accepted && !part.leaves_field() {
            lines.push(expected_line(judgement.expected.describe()));
        }
        let verdict = verdict_line(part, judgement.verdict.describe());
        let reading = judgement.reading.join(", ");
        lines.push(if reading.is_empty() { verdict } else { under_reading(verdict, reading) });
        lines
    }

    pub fn to_json(&self, lang: Lang) -> serde_json::Value {
        let Self { launch, run, judgement } = *self;
        let scene = &launch.scene;
        let warnings = launch.submission.compiled.warnings.iter().map(|warning| warning.to_json(lang));
        let mut report = json!({
            "format": 1,
            "part": scene.part.map(|part| part.number()),
            "dialect": launch.submission.parsed.dialect.name(),
            "verdict": judgement.map(|judgement| judgement.verdict).or(run.failure()).map(Verdict::name),
            "output": run.output,
            "result": run.given,
            "start": scene.field.rows(),
            "field": run.field.rows(),
            "steps": run.steps,
            "error": self.error().map(|error| error.to_json(lang)),
            "warnings": warnings.collect::<Vec<_>>(),
        });
        if let Some(judgement) = judgement {
            report["input"] = scene.input.to_string().into();
            report["answer"] = judgement.actual.as_ref().ok().map(|answer| answer.to_json(&scene.field)).into();
            report["expected"] = judgement.expected.to_json(&scene.field);
        }
        report
    }
}
