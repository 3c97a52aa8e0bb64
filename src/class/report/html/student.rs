//! A student's page. It is made from that student's results alone, and needs no other file.

use askama::Template;

use super::Frame;
use super::listing::{CodeLine, listing};
use crate::base::diagnostic::{Text, safe_line, safe_text};
use crate::base::drawing::Grid;
use crate::class::report::feedback::{self, Reader};
use crate::class::report::{Tone, entry_text, part_points, words};
use crate::class::{Class, Example, Marked, Settled};
use crate::judge::{Panel, PartNumber};

#[derive(Template)]
#[template(path = "class/student.html")]
pub struct Page<'a> {
    frame: Frame,
    task: String,
    name: &'a str,
    group: Option<String>,
    points: String,
    mark: Option<String>,
    is_pending: bool,
    comment: Option<String>,
    notes: Vec<String>,
    parts: Vec<Section<'a>>,
}

/// One part.
struct Section<'a> {
    part: PartNumber,
    title: String,
    tone: &'static str,
    verdict: String,
    short_points: String,
    points: String,
    is_gated: bool,
    scoring: String,
    comment: Option<String>,
    understanding: Vec<String>,
    diagnosis: Option<(String, String)>,
    example: Option<Shown<'a>>,
    /// The title of a failed case that the student may not see.
    secret: Option<String>,
    error: Option<&'a str>,
    warnings: Vec<&'a str>,
    assumed: Vec<(String, Vec<String>)>,
    program: Option<(String, Vec<CodeLine>)>,
    is_program_unfolded: bool,
}

struct Shown<'a> {
    title: String,
    panels: Vec<Figure>,
    output: Option<String>,
    command: String,
    /// A whole page, or nothing.
    replay: &'a str,
}

struct Figure {
    title: String,
    caption: Option<String>,
    grid: Option<Grid>,
    text: Option<String>,
}

fn as_written(text: Option<&String>) -> Option<String> {
    text.map(|text| safe_text(text).into_owned())
}

impl<'a> Page<'a> {
    pub fn new(class: &Class, student: &'a Marked, frame: Frame) -> Self {
        let about_files = student.review.iter().filter(|entry| entry.concern.is_for_student());
        Self {
            frame,
            task: frame.say(&class.rubric.title),
            name: student.name(),
            group: student.person.group.as_deref().map(safe_line),
            points: frame.say(words::out_of(frame.number(student.points), frame.number(class.rubric.max_points()))),
            mark: student.mark.map(safe_line),
            is_pending: student.is_pending,
            comment: as_written(student.comment.as_ref()),
            notes: about_files.map(|entry| entry_text(entry, frame.lang)).collect(),
            parts: student.parts.iter().map(|part| Section::new(class, student, part, frame)).collect(),
        }
    }
}

impl<'a> Section<'a> {
    fn new(class: &Class, student: &Marked, part: &'a Settled, frame: Frame) -> Self {
        let (finding, lang) = (part.finding, frame.lang);
        let said = |texts: Vec<Text>| Vec::from_iter(texts.iter().map(|text| frame.say(text)));
        let error = Reader::Student.error(finding);
        let error_line = error.and_then(|error| error.line);
        let shown = |example: &'a Example| Shown {
            title: frame.say(&example.title),
            panels: example.panels.iter().map(|panel| Figure::new(panel, frame)).collect(),
            output: feedback::output(example),
            command: Reader::Student.command(class, example),
            replay: example.replay.get(lang),
        };
        let points = if part.is_open() { part_points(part, lang) } else { frame.number(part.points()) };
        Self {
            part: finding.part,
            title: frame.say(class.rubric.title_of(finding.part)),
            tone: Tone::of(part).class_name(),
            verdict: feedback::verdict(part, lang),
            short_points: part_points(part, lang),
            points: frame.say(words::out_of(points, frame.number(part.weight))),
            is_gated: !part.is_counted() && !part.is_absent(),
            scoring: said(feedback::scoring(class, student, part)).join(" "),
            comment: as_written(part.comment.as_ref()),
            understanding: said(feedback::understanding(finding)),
            diagnosis: finding
                .diagnosis
                .as_ref()
                .map(|found| (frame.say(words::likely_cause(found.title.clone())), frame.say(&found.advice))),
            example: finding.example.as_ref().filter(|example| Reader::Student.may_see(example)).map(shown),
            secret: finding
                .example
                .as_ref()
                .filter(|example| example.is_secret)
                .map(|example| frame.say(&example.title)),
            error: error.map(|error| error.render(lang, false)),
            warnings: finding.warnings.iter().map(|warning| warning.render(lang, false)).collect(),
            assumed: feedback::assumed(finding)
                .into_iter()
                .map(|(title, lines)| (frame.say(title), said(lines)))
                .collect(),
            program: finding.work.as_ref().map(|work| {
                let lines = listing(&work.text, &finding.mends, lang, |line| Some(line) == error_line);
                (frame.say(words::program_as_read(&work.file)), lines)
            }),
            is_program_unfolded: !finding.mends.is_empty() || part.is_open(),
        }
    }
}

impl Figure {
    fn new(panel: &Panel, frame: Frame) -> Self {
        Self {
            title: frame.say(&panel.title),
            caption: panel.caption.as_ref().map(|caption| frame.say(caption)),
            grid: panel.grid.clone(),
            text: as_written(panel.text.as_ref()),
        }
    }
}
