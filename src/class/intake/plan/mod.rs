//! From a listing to a plan: for each file a student, a part and the reason. Nothing here reads a file.
//!
//! `labels` takes out of each path what varies as a part does, `people` reads what is left as a tree and finds where
//! it varies as a person does, and `joins` looks for one person in two places. Then the class list and the teacher's
//! decisions are applied, and `questions` says what is still in doubt.

mod branch;
mod class_list;
mod company;
mod counting;
mod crowd;
mod dates;
mod doubles;
mod groups;
mod guesses;
mod joins;
mod labels;
mod logins;
mod lookalikes;
mod mixtures;
mod nameless;
mod numbers;
mod outsiders;
mod owner;
mod peers;
mod people;
mod placements;
mod platforms;
mod questions;
mod row;
mod step;
mod strangers;
mod topics;
mod unclaimed;
mod uses;
mod vocabulary;

use std::collections::{BTreeMap, BTreeSet};

use branch::Work;
use labels::{Label, Sort, labels};
use people::{Census, Person};
use platforms::Platform;
use questions::Questions;
pub use step::Step;
pub use uses::{Ground, Use};
use uses::{Neighbours, uses};

use super::kinds::{Kind, Name};
use super::listing::{Content, Item};
use super::roster::Roster;
use super::words::{Parts, fold, natural_order};
use super::{Intake, Remark};
use crate::base::diagnostic::Diagnostic;

/// Why a file is its student's, or nobody's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Whose {
    Moodle,
    Canvas,
    /// By these words of its path.
    Named(String),
    /// By this name in its text, or in that of a file beside it.
    Signed(String),
    /// All of the pile is one student's.
    Alone,
    Decided,
    Teachers,
    Nobodys,
}

/// What becomes of one file.
#[derive(Clone, Debug)]
pub struct Entry {
    pub student: Option<usize>,
    pub whose: Whose,
    pub used: Use,
    /// Greater for a later version.
    pub revision: i64,
}

#[derive(Clone, Debug)]
pub struct Student {
    /// No other student of the pile has it.
    pub name: String,
    /// Moodle's or Canvas's.
    pub id: Option<String>,
    /// A school class, such as `9А`.
    pub group: Option<String>,
    pub(super) items: Vec<usize>,
    /// Doubts about whose their files are.
    pub(super) remarks: Vec<Remark>,
    /// Their files and folders, if there is such a doubt.
    pub doubted_paths: Vec<String>,
}

pub struct Plan {
    pub students: Vec<Student>,
    /// One for each file of the listing.
    pub entries: Vec<Entry>,
}

/// The top of a listing.
pub struct Top<'a> {
    pub name: &'a str,
    /// It is one file, which the teacher has pointed at.
    pub is_lone: bool,
}

impl Top<'_> {
    fn stem(&self) -> &str {
        if Kind::of_file(self.name) == Kind::Archive { Name::of_file(self.name).stem } else { self.name }
    }
}

impl Plan {
    pub fn make(top: &Top, items: &[Item], intake: &Intake, parts: &Parts) -> Result<Self, Diagnostic> {
        let only = intake.only_part();
        let name_words = intake.roster.as_ref().map(Roster::name_words).unwrap_or_default();
        let (root, labels) = labels(top.name, items, parts, &name_words, only.is_some());
        let listed = Vec::from_iter((0..items.len()).filter(|&item| !matches!(items[item].content, Content::Ours)));
        let works = works(items, &labels);
        let Census { mut people, splits, .. } =
            Census::take(top.stem(), &root, &labels, &works, &listed, top.is_lone, intake.roster.is_some());
        people.extend(unclaimed::unclaimed_folders(&people, &listed, items, &labels, &works));
        unclaimed::adopt_files(&mut people, &listed, items, &labels, &works);
        let mut entries = entries(&people, &labels);
        joins::join_namesakes(&mut people);
        joins::join_remarks(&mut people);
        let unmatched = intake.roster.as_ref().map(|roster| class_list::match_roster(&mut people, roster));
        let owned = |people: &[Person]| BTreeSet::from_iter(people.iter().flat_map(|person| person.items.clone()));
        let before = owned(&people);
        outsiders::set_apart(&mut people, items, &labels, &works);
        before.difference(&owned(&people)).for_each(|&item| entries[item].whose = Whose::Nobodys);

        let names = names(&people);
        people.iter_mut().zip(&names).for_each(|(person, name)| person.shown.clone_from(name));
        let placed = placements::apply(&intake.placements, &mut people, &mut entries, items, parts)?;
        people.retain(|person| !person.items.is_empty() || person.row.is_some());
        people.sort_by_cached_key(|person| {
            (
                person.row.unwrap_or(usize::MAX),
                natural_order(&person.text),
                natural_order(&person.shown),
                person.shown.clone(),
            )
        });

        for (student, person) in people.iter_mut().enumerate() {
            person.items.sort_unstable();
            person.work = Work::sum(person.items.iter().map(|&item| &works[item]));
            let files = Vec::from_iter(person.items.iter().map(|&item| (&items[item], &labels[item])));
            let placed = Vec::from_iter(person.items.iter().map(|&item| placed[item].clone()));
            let depth = if top.is_lone { usize::MAX } else { person.depth };
            let mut uses = uses(&files, &placed, only, parts.count() == 1, depth);
            guesses::guess_parts(&mut uses, &files, parts, &person.text);
            for (&item, used) in person.items.iter().zip(uses) {
                (entries[item].student, entries[item].used) = (Some(student), used);
            }
        }
        let questions = Questions {
            people: &people,
            items,
            labels: &labels,
            entries: &entries,
            part_count: parts.count(),
            only,
            remarks: vec![Vec::new(); people.len()],
        };
        let remarks = questions.ask(&splits, unmatched.as_deref());
        let listed_id = |person: &Person| intake.roster.as_ref()?.rows[person.row?].id.clone();
        let paths = placements::own_paths(items, &entries, people.len());
        let student = |((person, remarks), paths): ((Person, Vec<Remark>), Vec<String>)| Student {
            doubted_paths: if remarks.is_empty() { Vec::new() } else { paths },
            id: person.id().map(str::to_owned).or_else(|| listed_id(&person)),
            name: person.shown,
            group: person.group,
            items: person.items,
            remarks,
        };
        Ok(Self { students: people.into_iter().zip(remarks).zip(paths).map(student).collect(), entries })
    }
}

fn works(items: &[Item], labels: &[Label]) -> Vec<Work> {
    let folder = |item: usize| items[item].steps.split_last().map(|(_, folder)| folder);
    let mut folders: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    (0..items.len()).for_each(|item| folders.entry(folder(item)).or_default().push(item));
    let neighbours = |(folder, files): (_, Vec<usize>)| {
        (folder, Neighbours::of(files.iter().map(|&item| (&items[item], &labels[item]))))
    };
    let folders: BTreeMap<_, Neighbours> = folders.into_iter().map(neighbours).collect();
    (0..items.len()).map(|item| folders[&folder(item)].work_of(&items[item], &labels[item])).collect()
}

fn entries(people: &[Person], labels: &[Label]) -> Vec<Entry> {
    let stray = |label: &Label| {
        let is_teachers = label.pieces.iter().any(|piece| piece.sort == Sort::Teachers);
        let whose = if is_teachers { Whose::Teachers } else { Whose::Nobodys };
        Entry { student: None, whose, used: Use::Nothing, revision: label.revision }
    };
    let mut entries: Vec<Entry> = labels.iter().map(stray).collect();
    for person in people {
        let whose = match person.account.as_ref().map(|account| account.platform) {
            Some(Platform::Moodle) => Whose::Moodle,
            Some(Platform::Canvas) => Whose::Canvas,
            None if person.depth == 0 => Whose::Alone,
            None => Whose::Named(person.text.clone()),
        };
        for &item in &person.items {
            entries[item].whose =
                if labels[item].is_signed { Whose::Signed(person.text.clone()) } else { whose.clone() };
        }
    }
    entries
}

/// Namesakes get in brackets the first thing that tells them all apart.
fn names(people: &[Person]) -> Vec<String> {
    let mut namesakes: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    people.iter().enumerate().for_each(|(index, person)| namesakes.entry(fold(&person.text)).or_default().push(index));
    let mut names: Vec<String> = people.iter().map(|person| person.text.clone()).collect();
    let marks: [fn(&Person) -> Option<String>; 4] = [
        |person| person.group.clone(),
        |person| person.id().map(str::to_owned),
        |person| person.place.last().cloned(),
        |person| {
            Some(Vec::from_iter(person.group.iter().chain(&person.place).cloned()).join("/"))
                .filter(|all| !all.is_empty())
        },
    ];
    for indices in namesakes.into_values().filter(|indices| indices.len() > 1) {
        let each =
            |mark: fn(&Person) -> Option<String>| Vec::from_iter(indices.iter().map(|&index| mark(&people[index])));
        let telling = marks.into_iter().map(each).find(|all| BTreeSet::from_iter(all).len() == indices.len());
        for (&index, mark) in indices.iter().zip(telling.into_iter().flatten()) {
            names[index].extend(mark.map(|mark| format!(" ({mark})")));
        }
    }
    let mut taken = BTreeSet::new();
    for name in &mut names {
        let mut tries = std::iter::once(name.clone()).chain((2..).map(|count| format!("{name} ({count})")));
        *name = tries.find(|name| taken.insert(fold(name))).unwrap_or_default();
    }
    names
}
