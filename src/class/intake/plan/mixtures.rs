//! Questions about what was taken for one student's work, and may be two students'.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::{Piece, Sort};
use super::people::Person;
use super::questions::Questions;
use crate::class::intake::names::{Likeness, PersonName, is_lone_given_name, is_surname};
use crate::class::intake::words::{Word, words};
use crate::class::intake::{Waits, quoted};

messages! {
    may_be_two(paths) => "{paths} were taken for one student's work, but may be different students'",
        "{paths} приняты за работу одного ученика, но это могут быть работы разных учеников";
    named_for_another(path, name) => "`{path}` lies among this student's files, but is named for `{name}`",
        "файл `{path}` лежит среди файлов этого ученика, но в его имени указано `{name}`";
    may_be_anothers(path, name) => "`{path}` is a second program for its part, and may be somebody else's: the other has no `{name}` in its name",
        "`{path}` — вторая программа для той же части, и она может быть чужой: в имени другой нет `{name}`";
}

impl<'a> Questions<'a> {
    /// Different programs for one part are versions only if a word says so, or a folder that is plainly one student's.
    pub(super) fn ask_if_two(&mut self, student: usize) {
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
            // All of the pile was named after one loose file in it, and this one has no name.
            let is_unsigned = person.depth == 1
                && label.revision == 0
                && !label.is_signed
                && person.row.is_none()
                && self.people.len() == 1
                && label.pieces.iter().all(|piece| piece.sort != Sort::Name);
            person.account.is_none()
                && (is_second_download
                    || is_unsigned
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
            // A namesake would have sent more than a part or two of what the first one did.
            let is_correction = !is_unsure
                && items.iter().any(|&item| self.labels[item].copied_at.is_some())
                && !copied.contains(&None)
                && 2 * copied.len() <= person.work.parts().len();
            let waits = if is_correction { Waits::No } else { Waits::Student };
            self.add(student, may_be_two(quoted(items.iter().map(|&item| &self.items[item].path))), waits);
        } else if let Some(items) = self.doubles(person) {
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
            let (parts, is_named) = (self.entries[item].used.parts(), labels[item].part.is_some());
            if items[item].summary().is_some_and(|summary| !summary.is_report) && (is_named || parts.len() > 1) {
                // A whole lab beside its parts is only the same work put together.
                let part = labels[item].part.filter(|part| parts.contains(part));
                parts.into_iter().filter(|&one| part.is_none_or(|part| part == one)).for_each(|one| {
                    programs.entry((one, is_named)).or_default().push(item);
                });
            }
        }
        let differ = |rivals: &Vec<usize>| rivals.iter().any(|&item| items[item].digest != items[rivals[0]].digest);
        let rivals = Vec::from_iter(programs.into_values().filter(differ));
        // Each file with the word is a second program, beside one without it.
        let is_odd_word = |word: &Word| {
            let files = files_with.get(&word.lower).filter(|_| word.is_capitalised && !word.is_letter());
            files.is_some_and(|files| {
                let is_second =
                    |file| rivals.iter().any(|all| all.contains(file) && !all.iter().all(|one| files.contains(one)));
                files.iter().all(is_second)
            })
        };
        let is_odd = |piece: &Piece| {
            let name = piece.name();
            let is_own = name.fits(&person.name) || name.shares_a_word(&person.name);
            let is_shouted = piece.follows_part && !piece.text.contains(char::is_lowercase);
            // A folder for another try has fewer parts, or is found under other students too.
            let is_whole_set = || {
                let has = |item: &usize| labels[*item].pieces.iter().any(|other| other.key == piece.key);
                let is_bare = |item: &usize| labels[*item].pieces.iter().all(|other| other.depth <= person.depth);
                let doubled = rivals.iter().filter(|all| all.iter().any(has) && all.iter().any(is_bare)).count();
                doubled > 1 && !piece.is_repeated && !piece.is_phrase() && piece.likeness >= Likeness::Capitalised
            };
            piece.sort == Sort::Name
                && !(is_own || is_shouted || piece.is_topical || piece.is_thing)
                && (!piece.is_folder || (piece.depth > person.depth && is_whole_set()))
                && words(&piece.text).iter().any(is_odd_word)
        };
        let open = rivals.iter().flatten().copied().filter(|&item| self.is_undecided(item));
        let odd = open.filter_map(|item| Some((item, labels[item].pieces.iter().find(|piece| is_odd(piece))?)));
        odd.min_by_key(|(_, piece)| piece.follows_part)
    }

    /// A site's own word on whose a file is leaves no doubt about its mark, but the teacher should still hear.
    pub(super) fn ask_of_names(&mut self, student: usize) {
        let (people, labels) = (self.people, self.labels);
        let person = &people[student];
        let is_anothers = |piece: &&Piece| {
            let name = piece.name();
            let is_own = name.fits(&person.name) || name.shares_a_word(&person.name);
            let is_named = |other: &Person| {
                if is_lone_given_name(&piece.text) { other.name == name } else { other.name.fits(&name) }
            };
            let is_signature = piece.precedes_part
                && !(piece.is_topical || piece.is_repeated)
                && words(&piece.text).iter().any(|word| word.is_capitalised && is_surname(word));
            !is_own && (name.is_full() || is_signature || people.iter().any(is_named))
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
            let waits = if person.account.is_some() || piece.follows_part || piece.is_folder {
                Waits::No
            } else {
                Waits::Student
            };
            self.add(student, may_be_anothers(&self.items[item].path, &piece.text), waits);
        }
    }
}
