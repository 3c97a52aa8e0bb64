//! Somebody else's file among a student's. Every name on a graded file must be the student's own, or be explained.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::labels::{Piece, Sort};
use super::lookalikes::MAX_COMPARED;
use super::people::Person;
use super::questions::Questions;
use crate::class::intake::Waits;
use crate::class::intake::names::{Likeness, PersonName, is_lone_given_name, is_surname, may_name_a_thing};
use crate::class::intake::words::{Word, words};

messages! {
    named_for_another(path, name) => "`{path}` lies among this student's files, but is named for `{name}`",
        "файл `{path}` лежит среди файлов этого ученика, но в его имени указано `{name}`";
    may_be_anothers(path, name) => "`{path}` was graded as this student's, but `{name}` in its path may be somebody else's name",
        "файл `{path}` оценён как работа этого ученика, но `{name}` в его пути может быть именем другого";
    signed_by_another(path, name) => "`{path}` lies among this student's files, but is signed `{name}`",
        "файл `{path}` лежит среди файлов этого ученика, но подписан `{name}`";
    may_be_theirs(path) => "`{path}` was graded as another student's, but has this one's name",
        "файл `{path}` оценён как работа другого ученика, но в нём указано имя этого";
}

/// How far some words show that a file is somebody else's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Suspicion {
    /// They are no word that we know, but have no capital and repeat no part.
    Faint,
    /// They are no word that we know, as many a title is not.
    Unexplained,
    /// They also stand where a student puts their name.
    Likely,
    Named,
    Signed,
}

/// Some words on a file, and what they show.
type Finding<'a> = (Suspicion, Reverse<usize>, &'a String);

fn is_own(text: &str, person: &Person) -> bool {
    let (name, own) = (PersonName::new(text), &person.name);
    let is_form = |one: &PersonName, other: &PersonName| one.is_login_of(other) || one.is_loose_form_of(other);
    // `Smith Checker` is John Smith's, and `Jane Smith` is not.
    let adds_no_name = || {
        let is_theirs = |word: &Word| PersonName::new(&word.lower).shares_a_word(own);
        words(text).iter().all(|word| !word.is_capitalised || !is_unknown(word) || is_theirs(word))
    };
    !name.is_numbered_unlike(own)
        && (name.may_sign_as(own)
            || (name.shares_a_word(own) && (!own.is_full() || adds_no_name()))
            || name.is_misspelling_of(own)
            || is_form(&name, own)
            || is_form(own, &name))
}

fn is_unknown(word: &Word) -> bool {
    !word.is_letter() && !word.is_digits() && !may_name_a_thing(word)
}

impl<'a> Questions<'a> {
    pub(super) fn ask_of_strangers(&mut self) {
        let (people, handout_authors) = (self.people, self.handout_authors());
        for (student, person) in people.iter().enumerate() {
            let graded = self.graded(person);
            let found = self.strange_signature(person, &graded, &handout_authors);
            let Some((suspicion, Reverse(item), name)) = found.or_else(|| self.strange_name(person, &graded)) else {
                continue;
            };
            let path = &self.items[item].path;
            let text = match suspicion {
                Suspicion::Faint => continue,
                Suspicion::Unexplained | Suspicion::Likely => may_be_anothers(path, name),
                Suspicion::Named => named_for_another(path, name),
                Suspicion::Signed => signed_by_another(path, name),
            };
            // A site's own word on whose a file is leaves no doubt about its mark, but the teacher should still hear.
            if suspicion == Suspicion::Unexplained || person.account.is_some() {
                self.add(student, text, Waits::No);
                continue;
            }
            self.add(student, text, Waits::Student);
            let parts = self.entries[item].used.parts();
            let lacks_it = |&other: &usize| other != student && !parts.is_subset(&people[other].work.parts());
            for other in Vec::from_iter(self.bearers(name).filter(lacks_it)) {
                self.add(other, may_be_theirs(path), Waits::Student);
            }
        }
    }

    /// The students who may be called so.
    fn bearers(&self, text: &str) -> impl Iterator<Item = usize> + use<'a> {
        let (people, name, is_given) = (self.people, PersonName::new(text), is_lone_given_name(text));
        (0..people.len().min(MAX_COMPARED)).filter(move |&student| {
            let own = &people[student].name;
            if is_given || !own.is_personal() { *own == name } else { name.is_within(own) }
        })
    }

    fn author(&self, item: usize) -> Option<&'a String> {
        self.items[item].summary()?.author.as_ref()
    }

    /// The names that are signed in the work of several students, and are none of theirs.
    fn handout_authors(&self) -> BTreeSet<&'a String> {
        let mut holders: BTreeMap<&String, BTreeSet<usize>> = BTreeMap::new();
        for (student, person) in self.people.iter().enumerate() {
            for author in person.items.iter().filter_map(|&item| self.author(item)) {
                holders.entry(author).or_default().insert(student);
            }
        }
        holders.retain(|author, students| {
            students.len() > 1 && !students.iter().any(|&student| is_own(author, &self.people[student]))
        });
        holders.into_keys().collect()
    }

    fn strange_signature(&self, person: &Person, graded: &[usize], exempt: &BTreeSet<&String>) -> Option<Finding<'a>> {
        let signed = graded.iter().filter_map(|&item| Some((item, self.author(item)?)));
        let mut signed = signed.filter(|(_, author)| !exempt.contains(author)).peekable();
        let first = PersonName::new(signed.peek()?.1);
        let has_surname = words(&person.text).iter().any(is_surname)
            || (person.likeness >= Likeness::Pair && person.name.is_full() && person.name.is_personal());
        // Under a login or a number, only a second signature shows anything.
        let is_strange = |author: &str| {
            if has_surname { !is_own(author, person) } else { !PersonName::new(author).may_sign_as(&first) }
        };
        let (item, author) = signed.find(|(_, author)| is_strange(author))?;
        Some((Suspicion::Signed, Reverse(item), author))
    }

    fn strange_name(&self, person: &Person, graded: &[usize]) -> Option<Finding<'a>> {
        let labels = self.labels;
        let mut names: BTreeMap<&String, (&Piece, Vec<usize>)> = BTreeMap::new();
        for &item in graded {
            for piece in labels[item].pieces.iter().filter(|piece| piece.sort == Sort::Name) {
                names.entry(&piece.key).or_insert((piece, Vec::new())).1.push(item);
            }
        }
        names.retain(|_, (piece, files)| {
            let depth = labels[files[0]].account.as_ref().map_or(person.depth, |(_, download)| download.len());
            let is_within = piece.depth > depth || (!piece.is_folder && files.len() < graded.len());
            is_within && !piece.is_topical && !piece.is_thing && !is_own(&piece.text, person)
        });
        let weigh = |(piece, files): &(&'a Piece, Vec<usize>)| {
            Some((self.suspicion(person, piece, files, graded)?, Reverse(files[0]), &piece.text))
        };
        let found = Vec::from_iter(names.values().filter_map(weigh));
        // `Whitfield_1` and `Osei_2`, and nothing else. Titles go on to a third part.
        let are_two = found.len() == 2
            && names.values().all(|(piece, _)| piece.precedes_part)
            && names.values().map(|(_, files)| files.len()).sum::<usize>() == graded.len();
        let (suspicion, item, name) = found.into_iter().max()?;
        let suspicion = match suspicion {
            Suspicion::Faint if are_two => Suspicion::Unexplained,
            Suspicion::Unexplained if are_two => Suspicion::Likely,
            other => other,
        };
        Some((suspicion, item, name))
    }

    /// `files` are those of the student's `graded` ones that have these words in their path.
    fn suspicion(&self, person: &Person, piece: &Piece, files: &[usize], graded: &[usize]) -> Option<Suspicion> {
        let all = words(&piece.text);
        let has_surname = all.iter().any(|word| is_surname(word) && (word.is_capitalised || all.len() == 1));
        let is_name =
            piece.likeness == Likeness::Known && !piece.is_repeated && (piece.name().is_full() || has_surname);
        let is_classmates = piece.text.contains(char::is_alphabetic) && self.bearers(&piece.text).next().is_some();
        if all.iter().all(may_name_a_thing) {
            return None;
        } else if is_classmates || (is_name && person.likeness >= Likeness::Capitalised) {
            return Some(Suspicion::Named);
        }
        let is_program = |item: &usize| self.items[*item].summary().is_some_and(|summary| !summary.is_report);
        let programs = Vec::from_iter(files.iter().copied().filter(is_program));
        let others = Vec::from_iter(graded.iter().copied().filter(|item| is_program(item) && !files.contains(item)));
        // A whole lab beside its parts is only the same work put together.
        let are_rivals = |one: usize, other: usize| {
            self.items[one].digest != self.items[other].digest
                && self.labels[one].part == self.labels[other].part
                && !self.entries[one].used.parts().is_disjoint(&self.entries[other].used.parts())
        };
        let seconds = programs.iter().filter(|&&one| others.iter().any(|&other| are_rivals(one, other))).count();
        let is_odd = |word: &Word| is_unknown(word) && word.lower.chars().count() > 2;
        // `ClearField`.
        let is_identifier = piece.text.chars().all(char::is_alphabetic) && all.iter().any(may_name_a_thing);
        let is_written_as_name = match piece.likeness {
            Likeness::Word => piece.precedes_part && all.iter().all(is_odd),
            _ if is_lone_given_name(&piece.text) => person.name.is_full(),
            _ => !piece.is_phrase() && !is_identifier && all.iter().any(|word| word.is_capitalised && is_odd(word)),
        };
        // `2 USE THIS ONE`.
        let is_shouted = (piece.follows_part || all.len() > 1) && !piece.text.contains(char::is_lowercase);
        // A word on all of their programs is what they call the lab.
        let is_title = files.len() == graded.len() || (others.is_empty() && !programs.is_empty());
        let is_habit = piece.is_repeated && (seconds == 0 || piece.is_folder);
        match () {
            () if !is_written_as_name || is_shouted || is_title || is_habit => None,
            () if piece.likeness == Likeness::Word => {
                Some(if seconds > 0 { Suspicion::Unexplained } else { Suspicion::Faint })
            }
            () if seconds > 0 && !piece.follows_part && !piece.is_folder => Some(Suspicion::Likely),
            () => Some(Suspicion::Unexplained),
        }
    }
}
