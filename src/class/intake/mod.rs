//! Takes the pile as it comes. `listing` looks into every file, `plan` says whose each is and which part, and `handin`
//! reads one student's programs.

mod archive;
mod documents;
mod handin;
mod kinds;
mod listing;
mod names;
mod overview;
mod plan;
mod program;
mod roster;
mod route;
mod sections;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
pub use handin::{Candidate, Handin};
use kinds::{Kind, Name};
use listing::{Item, Lister, Place, tidy};
pub use plan::Student;
use plan::{Entry, Plan, Top, Use, Whose};
pub use program::Program;
use program::within_archive;
pub use roster::Roster;
pub use sections::is_heading;
use serde::{Deserialize, Serialize};
use words::Parts;

use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::files::{FileKind, Files};
use crate::base::source::{cannot_read, io_cause};
use crate::class::Concern;
use crate::judge::PartNumber;

/// How many names one message gives.
const MAX_QUOTED: usize = 8;
const MAX_STRAY_REMARKS: usize = 25;

messages! {
    which_part(path) => "cannot tell which part `{path}` is", "непонятно, какая часть в файле `{path}`";
    name_the_part() => "say which with `--part N`", "укажите её: `--part N`";
    nothing_there(path) => "there is nothing to grade in {path}", "в {path} нечего оценивать";
    nobodys(paths) => "{paths} was not graded: it belongs to no student", "{paths}: не оценено, так как непонятно, чья это работа";
    nobodys_several(paths) => "{paths} were not graded: they belong to no student", "{paths}: не оценены, так как непонятно, чьи это работы";
}

/// What intake is told of the task and of the teacher's wishes.
#[derive(Clone, Default)]
pub struct Intake {
    /// Of every part of the task, whether it is being graded or not.
    pub titles: Vec<Text>,
    /// The only part being graded, which a lone program with no sign of its own is taken to be.
    pub part: Option<PartNumber>,
    pub encoding: Option<&'static Encoding>,
    pub placements: Vec<Placement>,
    pub roster: Option<Roster>,
    /// The teacher's own files, which may lie among the hand-ins.
    pub ignored: Vec<PathBuf>,
}

impl Intake {
    fn only_part(&self) -> Option<PartNumber> {
        self.part.or((self.titles.len() == 1).then_some(PartNumber::FIRST))
    }
}

/// The teacher's word on whose a file or folder is.
#[derive(Clone, Debug)]
pub struct Placement {
    /// Within the pile, with forward slashes.
    pub path: String,
    /// A name or an id, or empty for what is no hand-in.
    pub student: String,
    pub part: Option<PartNumber>,
}

/// What a remark keeps from being marked until the teacher has looked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Waits {
    No,
    Part,
    /// The file may be a part that has no program: the remark's part, or any if it names none.
    IfMissing,
    /// The files may be somebody else's.
    Student,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Remark {
    pub concern: Concern,
    pub part: Option<PartNumber>,
    pub text: Text,
    pub waits: Waits,
    /// Of the files that were not graded.
    pub digest: Option<String>,
}

impl Remark {
    fn new(concern: Concern, part: Option<PartNumber>, text: Text, waits: Waits) -> Self {
        Self { concern, part, text, waits, digest: None }
    }
}

/// What `grade` was pointed at.
pub struct Pile<'a> {
    files: &'a dyn Files,
    intake: Intake,
    parts: Parts,
    items: Vec<Item>,
    entries: Vec<Entry>,
    pub students: Vec<Student>,
    /// About files that belong to nobody.
    pub remarks: Vec<Remark>,
    /// When it is one file with one part, that part. The others are then not held against it.
    pub lone_part: Option<PartNumber>,
}

impl<'a> Pile<'a> {
    /// Several paths are read as if they were all that their common folder held.
    pub fn open(files: &'a dyn Files, paths: &[PathBuf], intake: Intake) -> Result<Self, Diagnostic> {
        let parts = Parts::new(&intake.titles);
        let mut given: Vec<(Vec<String>, &PathBuf)> =
            paths.iter().map(|path| (steps(files, path, paths.len() > 1), path)).collect();
        given.sort();
        given.dedup_by(|later, earlier| later.0.starts_with(&earlier.0));
        let mut listings = Vec::new();
        for (_, path) in &given {
            listings.push(
                list(files, path, &intake, &parts)
                    .map_err(|cause| Diagnostic::error(cannot_read(path.display(), cause)))?,
            );
        }
        let is_lone = matches!(&listings[..], [only] if matches!(&only[..], [item] if item.steps.is_empty()));
        let first = given.first().map_or(&[][..], |(steps, _)| steps);
        let shared = |steps: &[String]| steps.iter().zip(first).take_while(|(left, right)| left == right).count();
        let common = given.iter().map(|(steps, _)| shared(steps)).min().unwrap_or(0).saturating_sub(is_lone.into());
        let mut items = Vec::new();
        for ((steps, _), listing) in given.iter().zip(listings) {
            items.extend(listing.into_iter().map(|item| Item {
                steps: [&steps[common..], &item.steps].concat(),
                given: steps.len() - common,
                ..item
            }));
        }
        if items.iter().all(Item::is_ignored) {
            return Err(Diagnostic::error(nothing_there(quoted(&Vec::from_iter(
                paths.iter().map(|path| path.display().to_string()),
            )))));
        }
        let name = first[..common].last().map_or("", String::as_str);

        let pile = Self::of(files, name, items, is_lone, intake)?;
        if is_lone { pile.with_lone_part() } else { Ok(pile) }
    }

    fn of(
        files: &'a dyn Files,
        name: &str,
        items: Vec<Item>,
        is_lone: bool,

        intake: Intake,
    ) -> Result<Self, Diagnostic> {
        let parts = Parts::new(&intake.titles);
        let Plan { mut students, entries } = Plan::make(&Top { name, is_lone }, &items, &intake, &parts)?;
        for student in students.iter_mut().filter(|student| student.name.is_empty()) {
            student.name = student.items.first().map_or("", |&item| Name::of_file(items[item].name()).stem).to_owned();
        }
        let remarks = stray_remarks(&items, &entries);
        Ok(Self { files, intake, parts, items, entries, students, remarks, lone_part: None })
    }

    /// The part that was asked for outweighs a lone file's name.
    fn with_lone_part(mut self) -> Result<Self, Diagnostic> {
        let (item, entry) = (&self.items[0], &mut self.entries[0]);
        if let Some(cause) = item.refusal() {
            return Err(Diagnostic::error(cannot_read(&item.path, cause)));
        } else if matches!(entry.used, Use::Divided(_)) {
            return Ok(self);
        }
        let named = if let Use::Prose(part) = entry.used { part } else { entry.used.parts().first().copied() };
        let part = self
            .intake
            .only_part()
            .or(named)
            .ok_or_else(|| Diagnostic::error(which_part(&item.path)).with_hint(name_the_part()))?;
        if named != Some(part) {
            entry.used = Use::Whole([part].into(), plan::Ground::OnlyPart);
        }
        self.lone_part = Some(part).filter(|_| self.parts.count() > 1);
        Ok(self)
    }
}

/// The names on a path. Paths that are to be compared, or that end in no name, are followed to where they lead.
fn steps(files: &dyn Files, path: &Path, is_compared: bool) -> Vec<String> {
    let is_followed = is_compared || path.file_name().is_none();
    let path = if is_followed { files.canonical(path) } else { path.to_owned() };
    let names = path.components().filter(|step| matches!(step, std::path::Component::Normal(_)));
    names.map(|name| tidy(&name.as_os_str().to_string_lossy())).collect()
}

/// The files at or under a path, which may pass through archives. A file at the path itself has no steps.
fn list(files: &dyn Files, path: &Path, intake: &Intake, parts: &Parts) -> Result<Vec<Item>, Text> {
    let (outer, inner) = within_archive(files, path).unwrap_or((path, Vec::new()));
    let name = tidy(&outer.file_name().unwrap_or_default().to_string_lossy());
    let mut lister = Lister::new(files, intake.encoding, parts, &intake.ignored);
    match files.kind(outer)? {
        FileKind::Other if Kind::of_file(&name) != Kind::Archive => {
            lister.add_read(Place::new(outer, Vec::new()), &files.read(outer, kinds::MAX_PACKED_BYTES)?);
        }
        _ => lister.add(&Place::new(outer, Vec::new()), &name)?,
    }
    let within = lister.finish().into_iter().filter(|item| item.steps.starts_with(&inner));
    let items: Vec<Item> = within.map(|item| Item { steps: item.steps[inner.len()..].to_vec(), ..item }).collect();
    if items.is_empty() && !inner.is_empty() { Err(io_cause(&std::io::ErrorKind::NotFound.into())) } else { Ok(items) }
}

/// One remark for each folder. What is plainly the teacher's own is only shown in the plan.
fn stray_remarks(items: &[Item], entries: &[Entry]) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut folders: BTreeMap<&[String], Vec<&String>> = BTreeMap::new();
    for (item, entry) in items.iter().zip(entries).filter(|(item, entry)| entry.student.is_none() && !item.is_ignored())
    {
        match (&item.content, item.steps.split_last()) {
            _ if entry.whose == Whose::Decided => {}
            _ if entry.whose == Whose::Teachers && !item.summary().is_some_and(|summary| summary.has_code) => {}
            (listing::Content::Unreadable(cause), _) => {
                remarks.push(Remark::new(Concern::Unreadable, None, cannot_read(&item.path, cause.clone()), Waits::No))
            }
            (_, Some((_, folder))) => folders.entry(folder).or_default().push(&item.path),
            (_, None) => {}
        }
    }
    let mut groups: Vec<Vec<&String>> = folders.into_values().collect();
    if groups.len() > MAX_STRAY_REMARKS {
        let rest = groups.split_off(MAX_STRAY_REMARKS).concat();
        groups.push(rest);
    }
    for paths in groups {
        let message = if paths.len() == 1 { nobodys(quoted(paths)) } else { nobodys_several(quoted(paths)) };
        remarks.push(Remark::new(Concern::Unplaced, None, message, Waits::No));
    }
    remarks
}

fn quoted<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: Vec<&String> = names.into_iter().collect();
    let shown = Vec::from_iter(names.iter().take(MAX_QUOTED).map(|name| format!("`{name}`"))).join(", ");
    if names.len() > MAX_QUOTED { format!("{shown} (+{})", names.len() - MAX_QUOTED) } else { shown }
}
