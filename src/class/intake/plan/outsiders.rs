//! Some of what is named as a student might be is the teacher's: `Resources/`, `Seating Plan.png`, `Demo/`. It shows by
//! being unlike the class. One sign of that earns a question. With no program it is nobody's, if its name is in
//! everyday words or there are several signs.

use std::collections::BTreeSet;

use super::branch::Work;
use super::labels::Label;
use super::people::Person;
use super::vocabulary::{ANSWERS_WORDS, TEACHERS_WORDS};
use crate::class::intake::kinds::{Name, is_packed, is_show};
use crate::class::intake::listing::{Content, Item};
use crate::class::intake::names::{Likeness, are_everyday, is_surname, may_name_a_thing};
use crate::class::intake::words::{Word, words};
use crate::lang::syntax::Dialect;

/// Fewer students have no habits.
const LEAST_CLASS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Student,
    Odd,
    Outsider,
}

/// How a name is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Form {
    is_latin: bool,
    is_capitalised: bool,
    /// It has several words, all with capitals or all without.
    is_full: bool,
    has_digits: bool,
    has_initial: bool,
    /// It starts with `_` or `!`, so as to be listed first.
    is_pinned: bool,
    /// The first mark between its words.
    separator: Option<char>,
}

impl Form {
    fn of(name: &str) -> Self {
        let all = words(name);
        let named = Vec::from_iter(all.iter().filter(|word| !word.is_digits()));
        let is_capitalised = named.first().is_some_and(|word| word.is_capitalised);
        Self {
            is_latin: named.iter().all(|word| word.lower.chars().all(|letter| letter < '\u{370}')),
            is_capitalised,
            is_full: named.len() > 1 && named.last().is_some_and(|word| word.is_capitalised == is_capitalised),
            has_digits: named.len() < all.len(),
            has_initial: all.iter().any(Word::is_letter),
            is_pinned: name.starts_with(['_', '!']),
            separator: name.chars().find(|mark| !mark.is_alphanumeric() && !"'-".contains(*mark)),
        }
    }
}

/// What those who handed in programs have in common.
struct Class<'a> {
    items: &'a [Item],
    labels: &'a [Label],
    works: &'a [Work],
    people: &'a [Person],
    forms: Vec<Form>,
    /// The people with a program.
    authors: Vec<usize>,
}

/// Marks the odd, and takes the outsiders away.
pub fn set_apart(people: &mut Vec<Person>, items: &[Item], labels: &[Label], works: &[Work]) {
    let has_program = |&item: &usize| {
        let is_source = Dialect::from_extension(&Name::of_file(items[item].name()).extension).is_some();
        is_source || (items[item].summary().is_some() && works[item].has_code())
    };
    let authors = Vec::from_iter((0..people.len()).filter(|&index| people[index].items.iter().any(has_program)));
    let forms = people.iter().map(|person| Form::of(&person.text)).collect();
    let class = Class { items, labels, works, people, forms, authors };
    let standings = Vec::from_iter((0..people.len()).map(|index| class.standing(index)));
    people.iter_mut().zip(&standings).for_each(|(person, &standing)| person.is_odd = standing == Standing::Odd);
    let mut standings = standings.into_iter();
    people.retain(|_| standings.next() != Some(Standing::Outsider));
}

impl Class<'_> {
    fn is_author(&self, index: usize) -> bool {
        self.authors.binary_search(&index).is_ok()
    }

    fn classmates(&self, index: usize) -> impl Iterator<Item = usize> {
        self.authors.iter().copied().filter(move |&other| other != index)
    }

    /// Whether there is a class, and all in it are so.
    fn are_all(&self, index: usize, is_so: impl Fn(usize) -> bool) -> bool {
        self.classmates(index).nth(LEAST_CLASS - 1).is_some() && self.classmates(index).all(is_so)
    }

    fn has_named_classmate(&self, index: usize) -> bool {
        self.people.iter().enumerate().any(|(other, person)| other != index && !are_everyday(&words(&person.text)))
    }

    fn standing(&self, index: usize) -> Standing {
        let person = &self.people[index];
        let name = words(&person.text);
        let is_vouched_for = name.iter().any(is_surname)
            || person.likeness == Likeness::Number
            || (person.likeness == Likeness::Known && self.is_author(index));
        match &name[..] {
            _ if person.depth == 0 || person.row.is_some() || person.account.is_some() || person.is_unnamed => {
                Standing::Student
            }
            [only] if only.is(TEACHERS_WORDS) => Standing::Odd,
            _ if is_vouched_for || (self.is_sent_by_somebody(person) && !name.iter().any(may_name_a_thing)) => {
                Standing::Student
            }
            _ if !self.is_author(index) && are_everyday(&name) && self.has_named_classmate(index) => Standing::Outsider,
            _ if !self.is_author(index) => self.without_program(index, &name),
            _ if self.is_odd_author(index, &name) => Standing::Odd,
            _ => Standing::Student,
        }
    }

    fn is_odd_author(&self, index: usize, name: &[Word]) -> bool {
        let is_tool = !self.people[index].work.has_parts()
            && self.are_all(index, |other| self.people[other].work.has_parts())
            && (name.iter().any(may_name_a_thing) || self.is_written_otherwise(index, name));
        is_tool
            || (are_everyday(name) && self.are_all(index, |other| !are_everyday(&words(&self.people[other].text))))
            || name.iter().any(|word| word.is(TEACHERS_WORDS))
            || self.is_pinned(index)
            || self.lacks_given_name(index)
            || self.lies_apart(index)
            || self.qualifies_lab(index)
            || self.is_called_solution(index)
    }

    fn without_program(&self, index: usize, name: &[Word]) -> Standing {
        let (person, form) = (&self.people[index], self.forms[index]);
        let files = Vec::from_iter(person.items.iter().copied().filter(|&item| self.works[item].has_files));
        let are_all = |is_so: &dyn Fn(usize) -> bool| !files.is_empty() && files.iter().all(|&item| is_so(item));
        let is_known = person.likeness == Likeness::Known;
        let is_tables = are_all(&|item| self.items[item].summary().is_some_and(|summary| summary.is_data));
        // `Resources/board.png` beside `Resources/rules.pdf`.
        let lies_among_things = person.place.last().is_some_and(|folder| words(folder).iter().any(may_name_a_thing))
            && !form.is_capitalised
            && (!person.work.has_scan || self.is_written_otherwise(index, name));
        let in_name = [
            lies_among_things,
            name.iter().any(|word| word.is(TEACHERS_WORDS) || may_name_a_thing(word)),
            self.is_pinned(index),
            form.has_digits && self.are_all(index, |other| !self.forms[other].has_digits),
            is_tables,
        ];
        let elsewhere = [
            lies_among_things,
            !is_known && self.is_written_otherwise(index, name),
            !is_known && are_all(&|item| !self.works[item].has_more_than_words),
            !is_known && are_all(&|item| self.is_material(person, item)),
            (!is_known || name.len() > 1) && self.is_loose_among_folders(index),
        ];
        let [in_name, elsewhere] = [&in_name[..], &elsewhere].map(|signs| signs.iter().filter(|&&is_so| is_so).count());
        // A name in full, among names in full, needs more against it.
        let is_full =
            person.likeness == Likeness::Pair && self.classmates(index).any(|other| self.forms[other].is_full);
        match in_name + elsewhere {
            0 => Standing::Student,
            all if all > 1 + usize::from(is_full) && in_name > 0 && !is_known && !self.authors.is_empty() => {
                Standing::Outsider
            }
            _ => Standing::Odd,
        }
    }

    /// `Lab3_clean`, where the others put a name with its capital before the lab's.
    fn qualifies_lab(&self, index: usize) -> bool {
        let files = |index: usize| self.people[index].items.iter().copied();
        let signs_first = |other: usize| {
            self.forms[other].is_capitalised
                && files(other).any(|item| self.labels[item].pieces.iter().any(|piece| piece.precedes_lab))
        };
        let opens_with_lab = |item: usize| {
            let step = self.items[item].steps.get(self.people[index].depth - 1);
            step.is_some_and(|step| words(step).first().is_some_and(Word::is_lab_word))
        };
        !self.forms[index].is_capitalised
            && files(index).all(opens_with_lab)
            && self.classmates(index).count() > 1
            && self.classmates(index).all(signs_first)
    }

    fn is_pinned(&self, index: usize) -> bool {
        let pinned = self.classmates(index).filter(|&other| self.forms[other].is_pinned).count();
        self.forms[index].is_pinned && 2 * pinned < self.classmates(index).count()
    }

    fn is_written_otherwise(&self, index: usize, name: &[Word]) -> bool {
        let form = self.forms[index];
        !name.iter().any(Word::is_letter)
            && (self.are_all(index, |other| self.forms[other].is_latin != form.is_latin)
                || self.are_all(index, |other| self.forms[other].is_capitalised && !form.is_capitalised)
                || self.are_all(index, |other| self.forms[other].is_full && !form.is_full))
    }

    /// `Demo`, where everybody else has a name in full, and writes it in the same way.
    fn lacks_given_name(&self, index: usize) -> bool {
        let (form, usual) = (self.forms[index], self.classmates(index).next().map(|other| self.forms[other]));
        let is_short = form.is_capitalised && !form.is_full && words(&self.people[index].text).len() < 3;
        is_short && self.are_all(index, |other| self.forms[other].is_full && Some(self.forms[other]) == usual)
    }

    /// A teacher's own files are not signed, nor built in their folder, nor packed as we cannot open.
    fn is_sent_by_somebody(&self, person: &Person) -> bool {
        person.items.iter().any(|&item| {
            let Item { steps, content, .. } = &self.items[item];
            (matches!(content, Content::Unreadable(_)) && is_packed(self.items[item].name()))
                || (matches!(content, Content::Trace) && steps.len() > person.depth)
                || self.labels[item].is_signed
        })
    }

    /// Slides, a film, a shortcut, or what is named as the task's own.
    fn is_material(&self, person: &Person, item: usize) -> bool {
        is_show(self.items[item].name())
            || Name::of_file(self.items[item].name()).extension == "lnk"
            || self.labels[item].is_teachers_below(person.depth)
    }

    /// `Memo.pdf`, where no student hands in just one loose file.
    fn is_loose_among_folders(&self, index: usize) -> bool {
        let is_loose = |person: &Person| person.items.iter().all(|&item| self.items[item].steps.len() == person.depth);
        let is_one_file = |person: &Person| person.items.len() == 1 && is_loose(person);
        is_loose(&self.people[index])
            && self.people[index].work.has_files
            && !self.people[index].work.has_parts()
            && !self.authors.is_empty()
            && !self.classmates(index).any(|other| is_one_file(&self.people[other]))
    }

    /// `key/` beside the `students/` that holds everybody else.
    fn lies_apart(&self, index: usize) -> bool {
        let place = |index: usize| &self.people[index].place;
        let Some(theirs) = self.classmates(index).next().map(place) else { return false };
        theirs != place(index)
            && theirs.starts_with(place(index))
            && self.are_all(index, |other| place(other) == theirs)
    }

    /// `Correct Solution.py`, where the students put just their names.
    fn is_called_solution(&self, index: usize) -> bool {
        let says_so = |index: usize| {
            let person = &self.people[index];
            let names = BTreeSet::from_iter(
                person.items.iter().filter_map(|&item| self.items[item].steps.get(person.depth.checked_sub(1)?)),
            );
            names.into_iter().all(|name| words(name).iter().skip(1).any(|word| word.is(ANSWERS_WORDS)))
        };
        says_so(index) && self.are_all(index, |other| !says_so(other))
    }
}
