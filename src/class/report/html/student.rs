//! A student's page. It is made from that student's results alone, and links only to their own replays.

use std::collections::BTreeMap;

use askama::Template;

use super::{CodeLine, Frame, listing};
use crate::base::diagnostic::{Diagnostic, safe_line};
use crate::base::drawing::Grid;
use crate::class::report::feedback;
use crate::class::report::terminal::note_text;
use crate::class::report::{Tone, part_points, words};
use crate::class::{Class, Concern, Marked, Work};
use crate::judge::{Exhibit, Panel, PartNumber};
use crate::judge::{PartResult, Verdict};

#[derive(Template)]
#[template(path = "class/student.html")]
pub struct Page<'a> {
    frame: Frame,
    task: String,
    name: &'a str,
    points: String,
    mark: Option<String>,
    notes: Vec<String>,
    parts: Vec<Section>,
}

/// One part.
struct Section {
    part: PartNumber,
    title: String,
    tone: &'static str,
    verdict: String,
    short_points: String,
    points: String,
    is_gated: bool,
    understanding: Vec<String>,
    diagnosis: Option<(String, String)>,
    example: Option<Example>,
    error: Option<String>,
    warnings: Vec<String>,
    program: Option<(String, Vec<CodeLine>)>,
}

struct Example {
    title: String,
    panels: Vec<Figure>,
    output: Option<String>,
    command: Option<String>,
    /// The file beside this page.
    replay: Option<String>,
}

struct Figure {
    title: String,
    caption: Option<String>,
    grid: Option<Grid>,
}

impl<'a> Page<'a> {
    pub fn new(class: &Class, student: &'a Marked, replays: &BTreeMap<PartNumber, String>, frame: Frame) -> Self {
        let about_files = student.notes.iter().filter(|note| note.concern != Concern::Verdict);
        Self {
            frame,
            task: frame.say(class.task.title()),
            name: student.name(),
            points: frame.say(words::out_of(frame.number(student.result.points), frame.number(class.max_points()))),
            mark: student.mark.as_deref().map(safe_line),
            notes: about_files.map(|note| note_text(note, frame.lang)).collect(),
            parts: student
                .parts()
                .map(|(result, work)| Section::new(class, result, work, replays.get(&result.part), frame))
                .collect(),
        }
    }
}

impl Section {
    fn new(class: &Class, result: &PartResult, work: Option<&Work>, replay: Option<&String>, frame: Frame) -> Self {
        let draw = |diagnostic: &Diagnostic| diagnostic.render(frame.lang, false);
        let error = feedback::error(result);
        let error_line = error.and_then(Diagnostic::place).map(|(line, _)| line);
        let example = |example: &Exhibit| Example {
            title: frame.say(&example.title),
            panels: example.panels.iter().map(|panel| Figure::new(panel, frame)).collect(),
            output: feedback::output(example),
            command: work.and_then(|work| class.command(result, &work.file)),
            replay: replay.cloned(),
        };
        Self {
            part: result.part,
            title: frame.say(class.title_of(result.part)),
            tone: Tone::of(result).class_name(),
            verdict: feedback::verdict(result, frame.lang),
            short_points: part_points(class, result, frame.lang),
            points: frame
                .say(words::out_of(frame.number(class.points(result)), frame.number(class.weight(result.part)))),
            is_gated: !result.counted && result.verdict != Verdict::Missing,
            understanding: feedback::understanding(result, frame.lang),
            diagnosis: result
                .diagnosis
                .as_ref()
                .map(|found| (frame.say(words::likely_cause(found.title.clone())), frame.say(&found.advice))),
            example: result.counterexample.as_ref().map(example),
            error: error.map(draw),
            warnings: feedback::warnings(result).iter().map(draw).collect(),
            program: work.map(|work| {
                (
                    frame.say(words::program_as_read(&work.file)),
                    listing(&work.attempt.source, |line| Some(line) == error_line),
                )
            }),
        }
    }
}

impl Figure {
    fn new(panel: &Panel, frame: Frame) -> Self {
        Self {
            title: frame.say(&panel.title),
            caption: panel.caption.as_ref().map(|caption| frame.say(caption)),
            grid: panel.grid.clone(),
        }
    }
}
