//! Questions about what was taken for one student's work, and may be two students'.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::Sort;
use super::questions::Questions;
use crate::class::intake::names::Likeness;
use crate::class::intake::{Waits, quoted};

messages! {
    may_be_two(paths) => "{paths} were taken for one student's work, but may be different students'",
        "{paths} приняты за работу одного ученика, но это могут быть работы разных учеников";
}

impl Questions<'_> {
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
        if let Some(items) = unexplained {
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
}
