//! A student's page. It is made from that student's results alone, and links only to their own replays.

use std::collections::BTreeMap;

use askama::Template;

use super::{CodeLine, Frame, listing};
use crate::base::diagnostic::{Diagnostic, safe_line};
use crate::class::report::feedback::{self, Panel};
use crate::class::report::terminal::note_text;
use crate::class::report::{Tone, part_points, words};
use crate::class::{Class, Concern, Marked, Work};
use crate::tasks::match3::grade::{Counterexample, PartResult, Verdict};
use crate::worlds::field::{Cell, Field, Part};

#[derive(Template)]
#[template(path = "class/student.html")]
pub struct Page<'a> {
    frame: Frame,
    name: &'a str,
    points: String,
    mark: Option<String>,
    notes: Vec<String>,
    parts: Vec<Section>,
}

/// One part.
struct Section {
    part: Part,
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
    panels: [Figure; 3],
    output: Option<String>,
    command: Option<String>,
    /// The file beside this page.
    replay: Option<String>,
}

struct Figure {
    title: String,
    caption: Option<String>,
    board: Option<Board>,
}

struct Board {
    width: usize,
    /// Top row first, each with its y. A cell is a ball, and whether it is marked.
    rows: Vec<(i32, Vec<(u8, bool)>)>,
}

impl<'a> Page<'a> {
    pub fn new(class: &Class, student: &'a Marked, replays: &BTreeMap<Part, String>, frame: Frame) -> Self {
        let about_files = student.notes.iter().filter(|note| note.concern != Concern::Verdict);
        Self {
            frame,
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
        let example = |example: &Counterexample| Example {
            panels: feedback::panels(example, result.verdict).map(|panel| Figure::new(&panel, frame)),
            output: feedback::output(example),
            command: work.and_then(|work| class.command(result, &work.file)),
            replay: replay.cloned(),
        };
        Self {
            part: result.part,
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
                (frame.say(words::program_as_read(&work.file)), listing(&work.source, |line| Some(line) == error_line))
            }),
        }
    }
}

impl Figure {
    fn new(panel: &Panel, frame: Frame) -> Self {
        let board = |field: &Field| {
            let row = |y| {
                (0..field.width() as i32)
                    .map(|x| Cell::new(x, y))
                    .map(|cell| (field[cell], panel.marked.contains(&cell)))
                    .collect()
            };
            Board { width: field.width(), rows: (0..field.height() as i32).rev().map(|y| (y, row(y))).collect() }
        };
        Self {
            title: frame.say(&panel.title),
            caption: panel.caption.as_ref().map(|caption| frame.say(caption)),
            board: panel.field.map(board),
        }
    }
}
