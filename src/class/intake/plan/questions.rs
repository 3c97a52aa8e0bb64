//! What the teacher is asked about whose files are whose. A question that a decision answers is not asked again.

use std::collections::{BTreeMap, BTreeSet};

use super::class_list::Unmatched;
use super::labels::Label;
use super::lookalikes::lookalikes;
use super::people::{Person, Split};
use super::vocabulary::SCHOOL_WORDS;
use super::{Entry, Whose};
use crate::base::diagnostic::Text;
use crate::class::Concern;
use crate::class::intake::handin::MAX_FILES;
use crate::class::intake::listing::Item;
use crate::class::intake::names::{Kinship, Likeness, PersonName, without_remark};
use crate::class::intake::words::words;
use crate::class::intake::{Remark, Waits, quoted};
use crate::judge::PartNumber;

/// For one student.
const MAX_QUESTIONS: usize = 5;
/// Shorter programs may be written anew each time.
const LEAST_LINES: usize = 16;

messages! {
    may_be_one(names) => "{names} were kept apart, but may be one student",
        "{names} оценены отдельно, но это может быть один ученик";
    may_be_folders(names, folder) => "{names} were kept apart, but may be the files of one student, `{folder}`",
        "{names} оценены отдельно, но это могут быть файлы одного ученика, `{folder}`";
    may_be_teachers(name) => "`{name}` was taken for a student, but may be the task's own files",
        "`{name}` принято за имя ученика, но это могут быть материалы задания";
    unnamed(name) => "`{name}` lies among the students' work and was graded, but its name does not say whose it is",
        "папка `{name}` лежит среди работ учеников и оценена, но по её имени не понять, чья она";
    filled_template(path) => "`{path}` is named as the task's own file, but was graded, since the student has nothing else for it",
        "файл `{path}` по имени похож на материалы задания, но оценён, так как другого у ученика нет";
    may_be_nameless(paths) => "no files were found under this name, but there is work with no name on it: {paths}",
        "под этим именем файлов нет, но есть неподписанные работы: {paths}";
    not_listed(name) => "`{name}` is not on the class list", "`{name}` нет в списке класса";
    which_row(name, rows) => "the work signed `{name}` may belong to {rows} of the class list",
        "работа, подписанная `{name}`, может принадлежать кому-то из списка класса: {rows}";
    may_be_unlisted(names) => "no files were found under this name, but there is work signed {names}",
        "под этим именем файлов нет, но есть работы, подписанные {names}";
}

pub struct Questions<'a> {
    pub people: &'a [Person],
    pub items: &'a [Item],
    pub labels: &'a [Label],
    pub entries: &'a [Entry],
    pub part_count: usize,
    /// The one part that is being graded, if the teacher has chosen one.
    pub only: Option<PartNumber>,
    /// For each person.
    pub remarks: Vec<Vec<Remark>>,
}

impl Questions<'_> {
    pub fn ask(mut self, splits: &[Split], unmatched: Option<&[Unmatched]>) -> Vec<Vec<Remark>> {
        let mut asked = BTreeSet::new();
        for split in splits {
            let open: BTreeSet<usize> = split.iter().filter_map(|items| self.undecided_owner(items)).collect();
            let is_settled_by_list = open.iter().all(|&student| self.people[student].row.is_some());
            if open.len() > 1 && !is_settled_by_list {
                // Surnames that hand in the same part have marks of their own, whatever their folder is.
                let people = Vec::from_iter(open.iter().map(|&student| &self.people[student]));
                let is_surname = |person: &&Person| {
                    person.likeness == Likeness::Capitalised
                        && !person.text.contains(|letter: char| !letter.is_alphabetic())
                };
                let are_rivals = people.iter().all(|person| {
                    is_surname(person)
                        && person.work.has_parts()
                        && person.work.overlaps(&people[0].work)
                        && person.depth == people[0].depth
                });
                let names = quoted(people.iter().map(|person| &person.shown));
                let is_together = people.iter().all(|person| person.place == people[0].place);
                let text = match people[0].place.last().filter(|_| is_together) {
                    Some(folder) => may_be_folders(names, folder),
                    None => may_be_one(names),
                };
                for &student in &open {
                    self.add(student, text.clone(), if are_rivals { Waits::No } else { Waits::Student });
                }
                asked.extend(open);
            }
        }
        let classes = class_like_places(self.people);
        let has_classmates = |person: &Person| person.occasion.is_none() && classes.contains(&person.place);
        for (left, right) in lookalikes(self.people) {
            let (one, other) = (&self.people[left], &self.people[right]);
            let is_open = [one, other].iter().all(|person| self.undecided_owner(&person.items).is_some());
            let is_listed = unmatched.is_some() && (one.row.is_some() || other.row.is_some());
            let is_asked = asked.contains(&left) && asked.contains(&right);
            let are_two = self.are_plainly_two(one, other)
                || ([one, other].into_iter().all(has_classmates) && self.are_in_two_classes(one, other));
            if is_open && !is_listed && !is_asked && !are_two {
                // If each has handed in all that the other has, each has a mark of their own.
                let are_classmates_apart = one.place != other.place
                    && ((has_classmates(one) && has_classmates(other)) || one.likeness == Likeness::Number);
                let are_whole = one.work.has_parts()
                    && one.work.parts() == other.work.parts()
                    && (one.name.kinship(&other.name) != Kinship::Same || are_classmates_apart);
                let (text, waits) = (
                    may_be_one(quoted([&one.shown, &other.shown])),
                    if are_whole { Waits::No } else { Waits::Student },
                );
                [left, right].into_iter().for_each(|student| self.add(student, text.clone(), waits));
            }
        }
        unmatched.into_iter().for_each(|unmatched| self.ask_of_list(unmatched));
        self.ask_of_strangers();
        for student in 0..self.people.len() {
            self.ask_if_two(student);
            self.ask_if_teachers(student);
            let person = &self.people[student];
            if person.is_unnamed && self.undecided_owner(&person.items).is_some() {
                self.add(student, unnamed(&person.text), Waits::Student);
            }
        }
        self.remarks
    }

    /// `jsmith` and `jsmith2` side by side, each with a program of their own for every part. `Lee (2)`, `Lee 2` and
    /// `Lee again` may be second tries all the same.
    fn are_plainly_two(&self, one: &Person, other: &Person) -> bool {
        let is_whole = |person: &Person| {
            let has_count = person.text.split([' ', '_', '-']).any(|word| word.starts_with(char::is_numeric));
            let has_remark =
                person.text.contains('(') || (person.text.contains(' ') && without_remark(&person.text).is_some());
            person.work.programs.len() == self.part_count && !has_count && !has_remark
        };
        let programs =
            |person: &Person| BTreeSet::from_iter(self.graded(person).into_iter().map(|item| &self.items[item].digest));
        let have_own_programs = self.part_count > 2
            && one.name.kinship(&other.name) != Kinship::Same
            && is_whole(one)
            && is_whole(other)
            && programs(one).is_disjoint(&programs(other));
        one.place == other.place
            && (have_own_programs || (one.name.is_of_another_generation(&other.name) && both_start(one, other)))
    }

    /// Namesakes among other classmates, who both start with the first part. Under `Monday/` and `Friday/` one student
    /// may have come twice, and then would have kept much of their code.
    fn are_in_two_classes(&self, one: &Person, other: &Person) -> bool {
        let classmates = |person: &Person| self.people.iter().filter(|any| any.place == person.place).count() - 1;
        let is_at_school = |person: &Person| {
            let folder = person.place.last().map(|folder| words(folder)).unwrap_or_default();
            folder.iter().any(|word| word.is(SCHOOL_WORDS))
        };
        let lines = |person: &Person| {
            let summaries = self.graded(person).into_iter().filter_map(|item| self.items[item].summary());
            BTreeSet::from_iter(summaries.flat_map(|summary| summary.sketch.iter().copied()))
        };
        let are_unlike = || {
            let (own, others) = (lines(one), lines(other));
            let fewer = own.len().min(others.len());
            fewer >= LEAST_LINES && 4 * own.intersection(&others).count() < fewer
        };
        one.place != other.place
            && one.place.len() == other.place.len()
            && both_start(one, other)
            && classmates(one).min(classmates(other)) > 0
            && ((is_at_school(one) && is_at_school(other)) || are_unlike())
    }

    pub(super) fn add(&mut self, student: usize, text: Text, waits: Waits) {
        if self.remarks[student].len() < MAX_QUESTIONS
            || self.remarks[student].iter().all(|remark| remark.waits == Waits::No)
        {
            self.remarks[student].push(Remark::new(Concern::Owner, None, text, waits));
        }
    }

    pub(super) fn is_undecided(&self, item: usize) -> bool {
        self.entries[item].whose != Whose::Decided && !self.items[item].is_ignored()
    }

    /// The files that are taken for some part, and that the teacher has said nothing of.
    pub(super) fn graded(&self, person: &Person) -> Vec<usize> {
        let is_graded = |item: &usize| self.is_undecided(*item) && !self.entries[*item].used.parts().is_empty();
        person.items.iter().copied().filter(is_graded).take(MAX_FILES).collect()
    }

    fn undecided_owner(&self, items: &[usize]) -> Option<usize> {
        items.iter().filter(|&&item| self.is_undecided(item)).find_map(|&item| self.entries[item].student)
    }

    fn ask_of_list(&mut self, unmatched: &[Unmatched]) {
        let people = self.people;
        let absent = Vec::from_iter((0..people.len()).filter(|&student| people[student].items.is_empty()));
        let mut unlisted = Vec::new();
        for Unmatched { items, rows } in unmatched {
            let Some(student) = self.undecided_owner(items) else { continue };
            let name = &people[student].shown;
            let listed = Vec::from_iter(
                (0..people.len()).filter(|&other| people[other].row.is_some_and(|row| rows.contains(&row))),
            );
            if listed.is_empty() {
                self.add(student, not_listed(name), if absent.is_empty() { Waits::No } else { Waits::Student });
                unlisted.push(name);
                continue;
            }
            let text = which_row(name, quoted(listed.iter().map(|&other| &people[other].shown)));
            let lacking = listed.into_iter().filter(|&other| {
                !people[student].work.has_parts()
                    || !people[student].work.parts().is_subset(&people[other].work.parts())
            });
            lacking.chain([student]).for_each(|student| self.add(student, text.clone(), Waits::Student));
        }
        let is_nameless_work = |(item, entry): &(&Item, &Entry)| {
            entry.whose == Whose::Nobodys && entry.student.is_none() && item.summary().is_some_and(|text| text.has_code)
        };
        let nameless =
            Vec::from_iter(self.items.iter().zip(self.entries).filter(is_nameless_work).map(|(item, _)| &item.path));
        let text = match (&unlisted[..], &nameless[..]) {
            ([], []) => return,
            ([], _) => may_be_nameless(quoted(nameless)),
            _ => may_be_unlisted(quoted(unlisted)),
        };
        absent.into_iter().for_each(|student| self.add(student, text.clone(), Waits::Student));
    }

    /// What is named as the task's own, and was graded all the same.
    fn ask_if_teachers(&mut self, student: usize) {
        let person = &self.people[student];
        if person.is_odd && self.undecided_owner(&person.items).is_some() {
            self.add(student, may_be_teachers(&person.shown), Waits::No);
        }
        let is_template = |item: &&usize| {
            self.is_undecided(**item)
                && self.labels[**item].is_teachers_below(person.depth)
                && !self.entries[**item].used.parts().is_empty()
        };
        if let Some(&item) = person.items.iter().find(is_template).filter(|_| self.items.len() > 1) {
            self.remarks[student].push(Remark::new(
                Concern::Guess,
                None,
                filled_template(&self.items[item].path),
                Waits::No,
            ));
        }
    }
}

/// Each has the first part, so neither is the rest of the other's work.
fn both_start(one: &Person, other: &Person) -> bool {
    [one, other].iter().all(|person| person.work.parts().contains(&PartNumber::FIRST))
}

/// The folders that are like a class, since most of their names are found nowhere else.
fn class_like_places(people: &[Person]) -> BTreeSet<&Vec<String>> {
    let mut bearers: BTreeMap<&PersonName, usize> = BTreeMap::new();
    people.iter().for_each(|person| *bearers.entry(&person.name).or_default() += 1);
    let mut leads: BTreeMap<&Vec<String>, isize> = BTreeMap::new();
    for person in people.iter().filter(|person| !person.place.is_empty()) {
        *leads.entry(&person.place).or_default() += if bearers[&person.name] == 1 { 1 } else { -1 };
    }
    leads.into_iter().filter(|(_, lead)| *lead >= 0).map(|(place, _)| place).collect()
}
