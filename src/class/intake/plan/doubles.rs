//! Words and numbers that were read as a version or a part, and may be all that tells two students apart.

use std::collections::{BTreeMap, BTreeSet};

use super::people::Person;
use super::questions::Questions;
use super::vocabulary::{ALSO_NAMES, VARIANT_WORDS};
use crate::class::intake::names::Likeness;
use crate::class::intake::words::{Word, words};
use crate::judge::PartNumber;

impl Questions<'_> {
    /// Some of a student's files that would be different students' on another reading of their names.
    pub(super) fn doubles(&self, person: &Person) -> Option<Vec<usize>> {
        if person.account.is_some() {
            return None;
        }
        let open = Vec::from_iter(person.items.iter().copied().filter(|&item| self.is_undecided(item)));
        let graded = self.graded(person);
        // The class list shows that there is no namesake.
        let namesakes = || self.named_two_ways(person, &graded).or_else(|| self.numbered_logins(person, &open));
        let found = if person.row.is_none() { namesakes() } else { None };
        found.or_else(|| self.of_two_variants(person, &graded))
    }

    /// One file for each mark, if there are several marks and the files are no copies of one.
    fn told_apart(&self, files: &[usize], mark: impl Fn(usize) -> Option<String>) -> Option<Vec<usize>> {
        let marked = BTreeMap::from_iter(files.iter().rev().filter_map(|&item| Some((mark(item)?, item))));
        let digests = BTreeSet::from_iter(marked.values().map(|&item| &self.items[item].digest));
        (digests.len() > 1).then(|| marked.into_values().collect())
    }

    /// The words of the step that names the student.
    fn naming_words(&self, person: &Person, item: usize) -> Vec<Word> {
        let step = person.depth.checked_sub(1).and_then(|at| self.items[item].steps.get(at));
        step.map(|step| words(step)).unwrap_or_default()
    }

    /// `Ли Новый` and `Ли Старый`, or `Stew1` and `Stewpart1`, with a program each for one part.
    fn named_two_ways(&self, person: &Person, graded: &[usize]) -> Option<Vec<usize>> {
        let last = words(&person.text).pop()?.lower;
        let second_name = |item: usize| {
            let all = self.naming_words(person, item);
            let next = all.iter().skip_while(|word| word.lower != last).nth(1)?;
            (next.is_capitalised && next.is(ALSO_NAMES)).then(|| next.lower.clone())
        };
        let uncut_name = |item: usize| {
            let mut all = self.naming_words(person, item).into_iter().map(|word| word.lower);
            all.find(|word| word.starts_with(&last)).filter(|_| self.labels[item].revision == 0)
        };
        let mut rivals: BTreeMap<PartNumber, Vec<usize>> = BTreeMap::new();
        for &item in graded.iter().filter(|&&item| self.items[item].summary().is_some_and(|text| !text.is_report)) {
            self.entries[item].used.parts().into_iter().for_each(|part| rivals.entry(part).or_default().push(item));
        }
        rivals.values().find_map(|all| self.told_apart(all, second_name).or_else(|| self.told_apart(all, uncut_name)))
    }

    /// `ivanov1.py` and `ivanov2.py`, when one part is graded and the others do not number theirs.
    fn numbered_logins(&self, person: &Person, open: &[usize]) -> Option<Vec<usize>> {
        let (only, last) = (self.only?, words(&person.text).pop()?.lower);
        let joined_number = |item: usize| {
            let (all, part) = (self.naming_words(person, item), self.labels[item].part?);
            let is_joined = |pair: &[Word]| {
                pair[0].lower == last
                    && pair[0].range.end == pair[1].range.start
                    && pair[1].number() == Some(part.number())
            };
            let is_headed = self.items[item].summary()?.headed.contains(&part);
            (!is_headed && all.windows(2).any(is_joined)).then(|| part.number().to_string())
        };
        let found = self.told_apart(open, joined_number)?;
        let is_unnumbered = |&item: &usize| {
            self.labels[item].part.is_none()
                && !self.entries[item].used.parts().is_empty()
                && self.items[item].summary().is_some_and(|text| text.headed.len() < 2)
        };
        let others = self.people.iter().filter(|other| !std::ptr::eq(*other, person) && other.work.has_code());
        let (plain, numbered): (Vec<&Person>, Vec<&Person>) =
            others.partition(|other| other.items.iter().any(is_unnumbered));
        let lacks_part = open.iter().all(|&item| self.labels[item].part != Some(only));
        (plain.len() >= numbered.len() && (lacks_part || !plain.is_empty())).then_some(found)
    }

    /// With no name on it, `Вариант 2` before the part may be another student's task and no second try.
    fn of_two_variants(&self, person: &Person, graded: &[usize]) -> Option<Vec<usize>> {
        let variant = |item: usize| {
            let all = words(self.items[item].name());
            let at = all.iter().position(|word| word.is(VARIANT_WORDS))?;
            let follows_part = (0..at).any(|at| all[at].is_digits() && (at == 0 || !all[at - 1].is_lab_word()));
            all.get(at + 1).filter(|next| next.is_digits() && !follows_part).map(|next| next.lower.clone())
        };
        let is_nameless = person.is_unnamed || (person.depth == 0 && person.likeness < Likeness::Pair);
        self.told_apart(graded, variant).filter(|_| is_nameless)
    }
}
