//! What the teacher is asked about whose files are whose. A question that a decision answers is not asked again.

use std::collections::{BTreeMap, BTreeSet};

use super::class_list::Unmatched;
use super::labels::{Label, Piece, Sort};
use super::lookalikes::lookalikes;
use super::people::{Person, Split};
use super::vocabulary::TEACHERS_WORDS;
use super::{Entry, Whose};
use crate::base::diagnostic::Text;
use crate::class::Concern;
use crate::class::intake::listing::Item;
use crate::class::intake::names::{Kinship, Likeness, PersonName, is_lone_given_name, is_surname, without_remark};
use crate::class::intake::words::{fold, is_among, words};
use crate::class::intake::{Remark, Waits, quoted};

/// For one student.
const MAX_QUESTIONS: usize = 5;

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
    may_be_two(paths) => "{paths} were taken for one student's work, but may be different students'",
        "{paths} приняты за работу одного ученика, но это могут быть работы разных учеников";
    named_for_another(path, name) => "`{path}` lies among this student's files, but is named for `{name}`",
        "файл `{path}` лежит среди файлов этого ученика, но в его имени указано `{name}`";
    may_be_anothers(path, name) => "`{path}` is a second program for its part, and may be somebody else's: no other file of this student's has `{name}` in its name",
        "`{path}` — вторая программа для той же части, и она может быть чужой: в именах других файлов этого ученика нет `{name}`";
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
    /// For each person.
    pub remarks: Vec<Vec<Remark>>,
}

impl<'a> Questions<'a> {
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
            if is_open && !is_listed && !is_asked && !self.are_plainly_two(one, other) {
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
        for student in 0..self.people.len() {
            self.ask_if_two(student);
            self.ask_of_names(student);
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
        let programs = |person: &Person| {
            let graded = person.items.iter().filter(|&&item| !self.entries[item].used.parts().is_empty());
            BTreeSet::from_iter(graded.map(|&item| &self.items[item].digest))
        };
        self.part_count > 2
            && one.place == other.place
            && one.name.kinship(&other.name) != Kinship::Same
            && is_whole(one)
            && is_whole(other)
            && programs(one).is_disjoint(&programs(other))
    }

    /// `Памятка.pdf`: loose files with no code and no surname, where no student hands in just one loose file.
    fn may_be_handout(&self, person: &Person) -> bool {
        let is_loose = |person: &Person| person.items.iter().all(|&item| self.items[item].steps.len() == person.depth);
        let mut students = self.people.iter().filter(|other| other.work.has_parts()).peekable();
        let is_archive = |&item: &usize| self.labels[item].pieces.last().is_some_and(|piece| piece.is_folder);
        !person.work.has_code()
            && !person.items.iter().any(is_archive)
            && is_loose(person)
            && !words(&person.text).iter().any(is_surname)
            && students.peek().is_some()
            && students.all(|other| other.items.len() > 1 || !is_loose(other))
    }

    fn add(&mut self, student: usize, text: Text, waits: Waits) {
        if self.remarks[student].len() < MAX_QUESTIONS
            || self.remarks[student].iter().all(|remark| remark.waits == Waits::No)
        {
            self.remarks[student].push(Remark::new(Concern::Owner, None, text, waits));
        }
    }

    fn is_undecided(&self, item: usize) -> bool {
        self.entries[item].whose != Whose::Decided && !self.items[item].is_ignored()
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
        if person.row.is_none()
            && (is_among(&fold(&person.text), TEACHERS_WORDS) || self.may_be_handout(person))
            && person.depth > 0
            && self.undecided_owner(&person.items).is_some()
        {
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

    /// Different programs for one part are versions only if a word says so, or a folder that is plainly one student's.
    fn ask_if_two(&mut self, student: usize) {
        let person = &self.people[student];
        let is_unsure = person.depth == 0 && person.account.is_none() && person.likeness < Likeness::Pair;
        let own_labels = person.items.iter().map(|&item| &self.labels[item]);
        let copied = BTreeSet::from_iter(own_labels.filter(|label| label.copied_at.is_some()).map(|label| label.part));
        // Second downloads of several parts are more like a second student than second thoughts.
        let is_nameless = is_unsure && (person.likeness == Likeness::Number || copied.len() > 1);
        let mut programs: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for &item in person.items.iter().filter(|&&item| self.is_undecided(item)) {
            let is_report = self.items[item].summary().is_none_or(|summary| summary.is_report);
            self.entries[item]
                .used
                .parts()
                .into_iter()
                .for_each(|part| programs.entry((part, is_report)).or_default().push(item));
        }
        let is_unexplained = |item: &usize| {
            let label = &self.labels[*item];
            // The class list shows that there is no namesake.
            let is_second_download =
                person.row.is_none() && label.copied_at.is_some_and(|depth| depth == person.depth || is_nameless);
            person.account.is_none()
                && (is_second_download
                    || (is_unsure && label.pieces.iter().any(|piece| piece.is_folder && piece.sort == Sort::Name)))
        };
        let differ = |items: &[usize]| items.iter().any(|&item| self.items[item].digest != self.items[items[0]].digest);
        // `adams_1.py` and `brown_2.py` are built as `check_1.py` and `remove_2.py` are.
        let signature = |&item: &usize| {
            Some((
                &self.labels[item]
                    .pieces
                    .first()
                    .filter(|piece| piece.precedes_part && piece.likeness == Likeness::Word)?
                    .key,
                item,
            ))
        };
        let signed: BTreeMap<&String, usize> = programs.values().flatten().filter_map(signature).collect();
        // `anna/1.py` beside `Anna/1.py`, with no word that says which is later.
        let is_spelt_two_ways = |items: &[usize]| {
            let mut spellings = BTreeMap::new();
            items.iter().map(|&item| &self.labels[item]).filter(|label| label.account.is_none()).any(|label| {
                let mut own =
                    label.pieces.iter().filter(|piece| piece.depth == person.depth && piece.sort == Sort::Name);
                own.any(|piece| *spellings.entry((label.revision, &piece.key)).or_insert(&piece.text) != &piece.text)
            })
        };
        let unexplained = programs
            .into_values()
            .find(|items| differ(items) && (items.iter().any(is_unexplained) || is_spelt_two_ways(items)));
        let unexplained =
            unexplained.or_else(|| (is_unsure && signed.len() > 1).then(|| signed.into_values().collect()));
        if let Some(items) = unexplained.or_else(|| self.signed_by_two(person)) {
            self.add(student, may_be_two(quoted(items.iter().map(|&item| &self.items[item].path))), Waits::Student);
        }
    }

    /// Two programs with different names inside, where the path's name does not settle it.
    fn signed_by_two(&self, person: &Person) -> Option<Vec<usize>> {
        let graded = person.items.iter().filter(|&&item| {
            person.likeness < Likeness::Known && self.is_undecided(item) && !self.entries[item].used.parts().is_empty()
        });
        let mut signed =
            graded.filter_map(|&item| Some((item, PersonName::new(self.items[item].summary()?.author.as_ref()?))));
        let (first, name) = signed.next()?;
        signed.find(|(_, other)| !other.may_sign_as(&name)).map(|(second, _)| vec![first, second])
    }

    /// `Дорош_1.py` beside `1.py`. A surname that we do not know shows only by its capital.
    fn odd_second_program(&self, person: &Person) -> Option<(usize, &'a Piece)> {
        let (items, labels) = (self.items, self.labels);
        let mut files_with: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        let mut programs: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for &item in &person.items {
            for word in items[item].steps.iter().flat_map(|step| words(step)) {
                files_with.entry(word.lower).or_default().insert(item);
            }
            if items[item].summary().is_some_and(|summary| !summary.is_report) {
                for part in self.entries[item].used.parts().into_iter().filter(|&part| labels[item].part == Some(part))
                {
                    programs.entry(part).or_default().push(item);
                }
            }
        }
        let is_odd = |piece: &Piece| {
            let name = piece.name();
            let is_own = name.fits(&person.name) || name.shares_a_word(&person.name);
            let has_odd_word = words(&piece.text).iter().any(|word| {
                word.is_capitalised
                    && !word.is_letter()
                    && files_with.get(&word.lower).is_some_and(|files| files.len() == 1)
            });
            piece.sort == Sort::Name
                && has_odd_word
                && !(is_own || piece.is_folder || piece.is_topical || piece.is_thing)
        };
        let differ = |rivals: &Vec<usize>| rivals.iter().any(|&item| items[item].digest != items[rivals[0]].digest);
        let rivals = programs.into_values().filter(differ).flatten().filter(|&item| self.is_undecided(item));
        let odd = rivals.filter_map(|item| Some((item, labels[item].pieces.iter().find(|piece| is_odd(piece))?)));
        odd.min_by_key(|(_, piece)| piece.follows_part)
    }

    /// A site's own word on whose a file is leaves no doubt about its mark, but the teacher should still hear.
    fn ask_of_names(&mut self, student: usize) {
        let (people, labels) = (self.people, self.labels);
        let person = &people[student];
        let is_anothers = |piece: &&Piece| {
            let name = piece.name();
            let is_own = name.fits(&person.name) || name.shares_a_word(&person.name);
            let is_named = |other: &Person| {
                if is_lone_given_name(&piece.text) { other.name == name } else { other.name.fits(&name) }
            };
            !is_own && (name.is_full() || people.iter().any(is_named))
        };
        let depth = |item: usize| labels[item].account.as_ref().map_or(person.depth, |(_, download)| download.len());
        let graded =
            person.items.iter().filter(|&&item| self.is_undecided(item) && !self.entries[item].used.parts().is_empty());
        let found = graded.filter(|_| person.likeness >= Likeness::Capitalised).find_map(|&item| {
            let mut names = labels[item].pieces.iter().filter(|piece| {
                piece.sort == Sort::Name && piece.likeness == Likeness::Known && piece.depth > depth(item)
            });
            Some((item, names.find(is_anothers)?))
        });
        if let Some((item, piece)) = found {
            let waits = if person.account.is_some() { Waits::No } else { Waits::Student };
            self.add(student, named_for_another(&self.items[item].path, &piece.text), waits);
        } else if let Some((item, piece)) = self.odd_second_program(person) {
            // After the part's number, a word is more often a title than a name.
            let waits = if person.account.is_some() || piece.follows_part { Waits::No } else { Waits::Student };
            self.add(student, may_be_anothers(&self.items[item].path, &piece.text), waits);
        }
    }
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
