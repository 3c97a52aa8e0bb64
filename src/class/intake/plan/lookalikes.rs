//! People who were kept apart, though their names may be one person's.

use std::collections::BTreeMap;

use super::branch::Work;
use super::joins::{are_known_apart, goes_on_from};
use super::people::Person;
use crate::class::intake::names::{Kinship, Likeness};
use crate::judge::PartNumber;

/// Each name is compared with every other.
pub const MAX_COMPARED: usize = 2000;

pub fn lookalikes(people: &[Person]) -> Vec<(usize, usize)> {
    let people = &people[..people.len().min(MAX_COMPARED)];
    // For each word, the work under it, unless two who bear it hand in one part.
    let mut bearers: BTreeMap<&String, Option<Work>> = BTreeMap::new();
    for (word, person) in people.iter().flat_map(|person| person.name.surnames().map(move |word| (word, person))) {
        let sum = bearers.entry(word).or_insert(Some(Work::default()));
        sum.take_if(|sum| sum.overlaps(&person.work));
        sum.iter_mut().for_each(|sum| sum.add(&person.work));
    }
    // `Lee Swap 1` and `Lee Burst 2`, or a contest site's `Lee-501_1` and `Lee-502_2`. Not `Lee Ann 1` and `Lee Bob 2`.
    let are_pieces = |left: &Person, right: &Person| {
        let is_shared = |word: &String| bearers[word].is_some() && right.name.surnames().any(|other| other == word);
        let has_stray_word = |person: &Person| person.name.surnames().count() > 1;
        let is_later = |person: &Person| !person.work.parts().contains(&PartNumber::FIRST);
        left.name.surnames().any(is_shared)
            && (has_stray_word(left) || has_stray_word(right) || left.name.is_numbered_unlike(&right.name))
            && (is_later(left) || is_later(right))
    };
    // `Lee Swap` and `Lee Burst`, where `Fox Swap` shows that the second word is no given name.
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    let is_loose = |person: &Person| person.work.has_loose_code && !person.work.has_parts();
    let words = people.iter().filter(|person| is_loose(person)).flat_map(|person| person.name.surnames());
    words.for_each(|word| *counts.entry(word).or_default() += 1);
    let is_crossed =
        |person: &Person| is_loose(person) && person.name.surnames().filter(|word| counts[word] > 1).count() > 1;
    let are_crossed = |left: &Person, right: &Person| {
        let first_word = |person: &Person| person.text.split([' ', '_', '-']).next().map(str::to_owned);
        is_crossed(left) && is_crossed(right) && first_word(left) == first_word(right)
    };
    // A contest site numbers each program that is sent: `70037-lee-A`, `70185-lee-B`.
    let are_runs = |left: &Person, right: &Person| {
        let is_rare = |word: &String| 2 * counts[word] <= people.len() && right.name.surnames().any(|own| own == word);
        is_loose(left)
            && is_loose(right)
            && left.name.is_numbered_unlike(&right.name)
            && left.name.surnames().any(is_rare)
    };
    let is_familiar = |left: &Person, right: &Person| {
        left.name.is_familiar_form_of(&right.name) && !left.name.is_numbered_unlike(&right.name)
    };
    let is_sequel = |later: &Person, first: &Person| {
        first.work.parts().contains(&PartNumber::FIRST)
            && goes_on_from(later, first)
            && later.name.may_stand_for(&first.name)
    };
    let is_alike = |left: &Person, right: &Person| match left.name.kinship(&right.name) {
        Kinship::Within | Kinship::Same => true,
        _ if left.likeness.min(right.likeness) == Likeness::Number => false,
        // `Lee (1)` and `Lee (2)`.
        Kinship::Alike if [left, right].iter().all(|one| one.text.ends_with(')') && one.likeness > Likeness::Word) => {
            true
        }
        // Two whole hand-ins a letter apart are two students'.
        Kinship::Alike if !left.name.is_numbered_unlike(&right.name) => !left.work.overlaps(&right.work),
        // `Bob Lee` and `Robert Lee`.
        Kinship::Strangers if is_familiar(left, right) || is_familiar(right, left) => !left.work.overlaps(&right.work),
        Kinship::Alike | Kinship::Strangers => {
            are_pieces(left, right) || are_crossed(left, right) || are_runs(left, right)
        }
    };
    let pairs = (0..people.len()).flat_map(|right| (0..right).map(move |left| (left, right)));
    let have_files = |left: &Person, right: &Person| !left.items.is_empty() && !right.items.is_empty();
    pairs
        .filter(|&(left, right)| {
            let (left, right) = (&people[left], &people[right]);
            have_files(left, right)
                && (is_alike(left, right) || is_sequel(left, right) || is_sequel(right, left))
                && !are_known_apart(left, right)
        })
        .collect()
}
