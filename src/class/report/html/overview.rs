//! The teacher's page.

use askama::Template;

use super::{CodeLine, Frame, listing};
use crate::class::copies::Likeness;
use crate::class::report::terminal::note_text;
use crate::class::report::{Tone, feedback, part_points, words};
use crate::class::{Class, Marked};
use crate::judge::PartNumber;
use crate::judge::{PartResult, Verdict};

/// Past this many, pairs are only named, so that the page stays small.
const MAX_PAIRS_SHOWN: usize = 100;

#[derive(Template)]
#[template(path = "class/overview.html")]
pub struct Page<'a> {
    frame: Frame,
    task: String,
    figures: [(String, String); 4],
    columns: Vec<Column>,
    has_marks: bool,
    has_gated: bool,
    rows: Vec<Row<'a>>,
    review: Vec<(Option<Link>, String)>,
    mistakes: Vec<(String, Vec<Link>)>,
    copies: Vec<Pair>,
}

struct Link {
    text: String,
    address: String,
}

struct Column {
    title: String,
    task: String,
    solved: String,
}

struct Row<'a> {
    name: &'a str,
    address: &'a str,
    has_notes: bool,
    cells: Vec<Cell>,
    points: String,
    percent: u32,
    mark: String,
}

struct Cell {
    part: PartNumber,
    points: String,
    tone: &'static str,
    is_gated: bool,
    /// The diagnosis, or else the verdict.
    remark: String,
    tooltip: String,
}

struct Pair {
    title: String,
    likeness: String,
    /// Empty past [`MAX_PAIRS_SHOWN`].
    sides: Vec<(String, Vec<CodeLine>)>,
}

impl<'a> Page<'a> {
    pub fn new(class: &'a Class, links: &'a [String], frame: Frame) -> Self {
        let link = |student: usize, part: Option<PartNumber>, text: String| Link {
            text,
            address: format!("{}{}", links[student], part.map_or(String::new(), |part| format!("#part{part}"))),
        };
        let name = |student: usize| class.students[student].name();
        let review: Vec<_> = class
            .review()
            .map(|(student, note)| {
                (student.map(|student| link(student, note.part, name(student).to_owned())), note_text(note, frame.lang))
            })
            .collect();
        let mistakes = class.mistakes().into_iter().map(|mistake| {
            let made_by = |&(student, part): &(usize, PartNumber)| {
                link(student, Some(part), frame.say(words::who_and_part(name(student), part)))
            };
            (frame.say(mistake.title), mistake.made_by.iter().map(made_by).collect())
        });
        let is_accepted = |result: &PartResult| result.verdict == Verdict::Accepted;
        let columns = class.parts.iter().enumerate().map(|(index, &part)| {
            let solved = class.students.iter().filter(|student| is_accepted(&student.result.parts[index])).count();
            Column {
                title: frame.say(words::part(part)),
                task: frame.say(class.title_of(part)),
                solved: frame.say(words::out_of(solved, class.students.len())),
            }
        });
        let perfect = class.students.iter().filter(|student| student.result.parts.iter().all(is_accepted)).count();
        let rows: Vec<Row> =
            class.students.iter().zip(links).map(|(student, link)| Row::new(class, student, link, frame)).collect();
        let copies = class
            .copies
            .iter()
            .enumerate()
            .map(|(index, likeness)| Pair::new(class, likeness, index < MAX_PAIRS_SHOWN, frame));
        Self {
            frame,
            task: frame.say(class.task.title()),
            figures: [
                (class.students.len().to_string(), frame.say(words::students())),
                (frame.number(class.mean_points()), frame.say(words::mean(frame.number(class.max_points())))),
                (perfect.to_string(), frame.say(words::fully_solved())),
                (review.len().to_string(), frame.say(words::to_review())),
            ],
            columns: columns.collect(),
            has_marks: class.has_marks(),
            has_gated: rows.iter().flat_map(|row| &row.cells).any(|cell| cell.is_gated),
            rows,
            review,
            mistakes: mistakes.collect(),
            copies: copies.collect(),
        }
    }
}

impl<'a> Row<'a> {
    fn new(class: &Class, student: &'a Marked, address: &'a str, frame: Frame) -> Self {
        let cell = |result: &PartResult| Cell {
            part: result.part,
            points: part_points(class, result, frame.lang),
            tone: Tone::of(result).class_name(),
            is_gated: !result.counted && result.verdict != Verdict::Missing,
            remark: match &result.diagnosis {
                Some(diagnosis) => frame.say(&diagnosis.title),
                None if result.verdict == Verdict::Accepted => String::new(),
                None => frame.say(result.verdict.describe()),
            },
            tooltip: feedback::verdict(result, frame.lang),
        };
        Self {
            name: student.name(),
            address,
            has_notes: !student.notes.is_empty(),
            cells: student.result.parts.iter().map(cell).collect(),
            points: frame.number(student.result.points),
            percent: (100.0 * student.result.points / class.max_points()) as u32,
            mark: student.mark.as_deref().map(crate::base::diagnostic::safe_line).unwrap_or_default(),
        }
    }
}

impl Pair {
    fn new(class: &Class, likeness: &Likeness, with_programs: bool, frame: Frame) -> Self {
        let [left, right] = likeness.students.map(|student| &class.students[student]);
        let sides =
            [left, right].into_iter().zip(&likeness.lines).filter(|_| with_programs).map(|(student, shared)| {
                let work = &student.works[&likeness.part];
                (
                    format!("{} · {}", student.name(), work.file),
                    listing(&work.attempt.source, |line| shared.contains(&(line as u32))),
                )
            });
        Self {
            title: format!("{} ~ {}", left.name(), right.name()),
            likeness: frame.say(words::alike(likeness.part, likeness.percent)),
            sides: sides.collect(),
        }
    }
}
