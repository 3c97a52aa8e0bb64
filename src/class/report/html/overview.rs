//! The teacher's page.

use askama::Template;

use super::Frame;
use super::listing::{CodeLine, listing};
use crate::base::diagnostic::{Text, safe_line};
use crate::class::copies::Likeness;
use crate::class::report::{Tone, feedback, legends, part_points, words};
use crate::class::review::{Cause, Whose};
use crate::class::{Class, Concern, Decision, Decisions, Entry, Marked, Settled, Standing};
use crate::judge::PartNumber;

/// Past this many, pairs are only named, so that the page stays small.
const MAX_PAIRS_SHOWN: usize = 100;

#[derive(Template)]
#[template(path = "class/overview.html")]
pub struct Page<'a> {
    frame: Frame,
    task: String,
    figures: [(String, String); 4],
    review: Vec<Item>,
    /// Those with no points at stake.
    remarks: Vec<Item>,
    how_to_decide: String,
    columns: Vec<Column>,
    has_marks: bool,
    legends: Vec<String>,
    rows: Vec<Row<'a>>,
    mistakes: Vec<(String, Vec<Link>)>,
    copies: Vec<Pair>,
}

struct Link {
    text: String,
    address: String,
}

/// One cause on the review list.
struct Item {
    lines: Vec<(Vec<Link>, String)>,
    is_pending: bool,
    stake: Option<String>,
    /// TOML to copy and change.
    decisions: String,
}

struct Column {
    title: String,
    task: String,
    solved: String,
}

struct Row<'a> {
    name: &'a str,
    group: String,
    address: &'a str,
    comment: String,
    has_notes: bool,
    is_pending: bool,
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
    /// The teacher's.
    comment: String,
}

struct Pair {
    title: String,
    likeness: String,
    /// Empty past [`MAX_PAIRS_SHOWN`].
    sides: Vec<(String, Vec<CodeLine>)>,
}

impl<'a> Page<'a> {
    pub fn new(class: &'a Class, links: &'a [String], frame: Frame) -> Self {
        let link = |student: usize, part: Option<PartNumber>| {
            let name = class.students[student].name();
            Link {
                text: part.map_or(name.to_owned(), |part| frame.say(words::who_and_part(name, part))),
                address: format!("{}{}", links[student], part.map_or(String::new(), |part| format!("#part{part}"))),
            }
        };
        let line = |(text, entries): &(&Text, Vec<Whose>)| {
            let whose = entries.iter().filter_map(|&(student, entry)| Some(link(student?, entry.part)));
            (Vec::from_iter(whose), frame.say(*text))
        };
        let item = |cause: &Cause| Item {
            lines: cause.lines.iter().map(line).collect(),
            is_pending: cause.is_pending,
            stake: (cause.stake > 0.0).then(|| frame.number(cause.stake)),
            decisions: drafts(class, cause),
        };
        let (review, remarks): (Vec<_>, Vec<_>) =
            class.causes().iter().map(item).partition(|item| item.is_pending || item.stake.is_some());
        let mistakes = class.mistakes().into_iter().map(|mistake| {
            (
                frame.say(mistake.title),
                mistake.made_by.iter().map(|&(student, part)| link(student, Some(part))).collect(),
            )
        });
        let columns = class.rubric.parts.iter().enumerate().map(|(index, (part, title))| {
            let solved = class.students.iter().filter(|student| student.parts[index].is_solved()).count();
            Column {
                title: frame.say(words::part(part)),
                task: frame.say(title),
                solved: frame.say(words::out_of(solved, class.students.len())),
            }
        });
        let perfect = class.students.iter().filter(|student| student.parts.iter().all(Settled::is_solved)).count();
        let copies = class.copies.iter().enumerate();
        Self {
            frame,
            task: frame.say(&class.rubric.title),
            figures: [
                (class.students.len().to_string(), frame.say(words::students())),
                (frame.number(class.mean_points()), frame.say(words::mean(frame.number(class.rubric.max_points())))),
                (perfect.to_string(), frame.say(words::fully_solved())),
                (class.pending_count().to_string(), frame.say(words::waiting())),
            ],
            review,
            remarks,
            how_to_decide: frame.say(words::how_to_decide(Decisions::default().to_toml().trim_end())),
            columns: columns.collect(),
            has_marks: class.rubric.gives_marks(),
            legends: legends(class).iter().map(|legend| frame.say(legend)).collect(),
            rows: class
                .students
                .iter()
                .zip(links)
                .map(|(student, link)| Row::new(class, student, link, frame))
                .collect(),
            mistakes: mistakes.collect(),
            copies: copies
                .map(|(index, likeness)| Pair::new(class, likeness, index < MAX_PAIRS_SHOWN, frame))
                .collect(),
        }
    }
}

/// A decision for each part or file that a cause touches, as things stand.
fn drafts(class: &Class, cause: &Cause) -> String {
    let of_entry = |student: &Marked, entry: &Entry| {
        // Whose a file is, no score can settle.
        if entry.concern == Concern::Owner {
            return Vec::from_iter(
                Some(Decisions::from(student.person).entries_as_toml()).filter(|toml| !toml.is_empty()),
            );
        }
        let is_touched = |part: &&Settled| match entry.part {
            Some(number) => number == part.number(),
            None => entry.is_pending && part.standing == Standing::Unfound,
        };
        let draft = |part: &Settled| {
            let lifts = entry.concern == Concern::Gate;
            let decision = Decision {
                student: student.person.id.clone().unwrap_or_else(|| student.name().to_owned()),
                part: Some(part.number()),
                score: (!lifts || part.standing == Standing::Decided).then_some(part.score),
                comment: part.comment.clone(),
                lift_gate: lifts.then_some(true),
                of: Some(part.finding.digest.clone()),
            };
            let name = student.person.id.as_ref().map(|_| format!("# {}\n", student.name()));
            name.unwrap_or_default() + &Decisions::from(decision).entries_as_toml()
        };
        Vec::from_iter(student.parts.iter().filter(is_touched).map(draft))
    };
    let own = cause.entries().filter_map(|(student, entry)| Some(of_entry(&class.students[student?], entry)));
    Vec::from_iter(own.flatten()).join("\n")
}

impl<'a> Row<'a> {
    fn new(class: &Class, student: &'a Marked, address: &'a str, frame: Frame) -> Self {
        let cell = |part: &Settled| Cell {
            part: part.number(),
            points: part_points(part, frame.lang),
            tone: Tone::of(part).class_name(),
            is_gated: !part.is_counted() && !part.is_absent(),
            remark: match (&part.finding.diagnosis, part.standing) {
                (Some(diagnosis), Standing::Judged) => frame.say(&diagnosis.title),
                (Some(diagnosis), Standing::Pending) => frame.say(words::waits_with(diagnosis.title.clone())),
                (_, Standing::Pending | Standing::Unfound) => frame.say(words::waits()),
                (_, Standing::Judged) if part.is_solved() => String::new(),
                _ => frame.say(feedback::outcome(part)),
            },
            tooltip: feedback::verdict(part, frame.lang),
            comment: part.comment.as_deref().map(safe_line).unwrap_or_default(),
        };
        Self {
            name: student.name(),
            group: student.person.group.as_deref().map(safe_line).unwrap_or_default(),
            address,
            comment: student.comment.as_deref().map(safe_line).unwrap_or_default(),
            has_notes: !student.review.is_empty(),
            is_pending: student.is_pending,
            cells: student.parts.iter().map(cell).collect(),
            points: frame.number(student.points),
            percent: (100.0 * student.points / class.rubric.max_points()) as u32,
            mark: student.mark.map(safe_line).unwrap_or_default(),
        }
    }
}

impl Pair {
    fn new(class: &Class, likeness: &Likeness, with_programs: bool, frame: Frame) -> Self {
        let [left, right] = likeness.students.map(|student| &class.students[student]);
        let sides = [left, right].into_iter().zip(&likeness.lines).filter(|_| with_programs);
        let sides = sides.filter_map(|(student, shared)| {
            let work = student.part(likeness.part)?.finding.work.as_ref()?;
            let lines = listing(&work.text, &[], frame.lang, |line| shared.contains(&(line as u32)));
            Some((format!("{} · {}", student.name(), work.file), lines))
        });
        Self {
            title: format!("{} ~ {}", left.name(), right.name()),
            likeness: frame.say(words::alike(likeness.part, likeness.percent)),
            sides: sides.collect(),
        }
    }
}
