//! Finds programs that are likely copies of each other, in time linear in the size of the class.

mod fingerprint;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use fingerprint::Fingerprint;

use crate::judge::PartNumber;

/// With fewer shared phrases, two students may well have had the same thought.
const MIN_SHARED_PHRASES: usize = 80;
/// The share of the shorter program's phrases that the other must have.
const MIN_PERCENT: usize = 65;
/// Each program is paired with at most this many earlier ones, so that a large ring makes a short list.
const MAX_PARTNERS: usize = 3;
/// A phrase leads to at most this many programs, which keeps the search linear.
const MAX_HOLDERS: usize = 16;
/// Among at least this many different programs, a phrase that most of them have came from the teacher.
const MIN_PROGRAMS_FOR_STARTER_CODE: usize = 8;

/// Two students whose programs for a part are alike.
pub struct Likeness {
    pub students: [usize; 2],
    pub part: PartNumber,
    pub percent: usize,
    /// For each of the two programs, the lines that the other has too.
    pub lines: [BTreeSet<u32>; 2],
}

/// Takes each student's fingerprints, and gives the pairs in the order of the students.
pub fn find(students: &[BTreeMap<PartNumber, &Fingerprint>]) -> Vec<Likeness> {
    let mut found = Vec::new();
    for part in BTreeSet::from_iter(students.iter().flat_map(BTreeMap::keys).copied()) {
        let programs = students.iter().enumerate().filter_map(|(student, parts)| Some((student, *parts.get(&part)?)));
        for (pair, percent) in pairs(groups(programs)) {
            let [left, right] = pair.map(|student| students[student][&part]);
            found.push(Likeness {
                students: pair,
                part,
                percent,
                lines: [shared_lines(left, right), shared_lines(right, left)],
            });
        }
    }
    found.sort_by_key(|likeness| (likeness.students, likeness.part));
    found
}

/// Students whose programs have exactly the same phrases.
struct Group {
    phrases: Vec<u64>,
    students: Vec<usize>,
}

fn groups<'a>(programs: impl Iterator<Item = (usize, &'a Fingerprint)>) -> Vec<Group> {
    let mut by_phrases: HashMap<Vec<u64>, Vec<usize>> = HashMap::new();
    for (student, fingerprint) in programs {
        by_phrases.entry(fingerprint.hashes()).or_default().push(student);
    }
    let mut groups: Vec<Group> =
        by_phrases.into_iter().map(|(phrases, students)| Group { phrases, students }).collect();
    groups.sort_by_key(|group| group.students[0]);

    let count = groups.len();
    if count >= MIN_PROGRAMS_FOR_STARTER_CODE {
        let mut holders: HashMap<u64, usize> = HashMap::new();
        groups.iter().flat_map(|group| &group.phrases).for_each(|&phrase| *holders.entry(phrase).or_default() += 1);
        groups.iter_mut().for_each(|group| group.phrases.retain(|phrase| holders[phrase] * 3 <= count * 2));
    }
    groups.retain(|group| group.phrases.len() >= MIN_SHARED_PHRASES);
    groups
}

fn pairs(groups: Vec<Group>) -> Vec<([usize; 2], usize)> {
    let mut pairs = Vec::new();
    let mut holders: HashMap<u64, Vec<usize>> = HashMap::new();
    for (index, group) in groups.iter().enumerate() {
        let mut votes: BTreeMap<usize, usize> = BTreeMap::new();
        for &phrase in &group.phrases {
            let earlier = holders.entry(phrase).or_default();
            earlier.iter().for_each(|&other| *votes.entry(other).or_default() += 1);
            if earlier.len() < MAX_HOLDERS {
                earlier.push(index);
            }
        }
        let mut nearest: Vec<usize> = votes.keys().copied().collect();
        nearest.sort_by_key(|other| Reverse(votes[other]));
        let alike = |other: &usize| Some((groups[*other].students[0], percent_alike(group, &groups[*other])?));
        let partners = nearest.iter().take(4 * MAX_PARTNERS).filter_map(alike).take(MAX_PARTNERS);
        pairs.extend(partners.map(|(partner, percent)| ([partner, group.students[0]], percent)));

        let partners = if group.students.len() > MAX_PARTNERS + 1 { 1 } else { MAX_PARTNERS };
        for (place, &student) in group.students.iter().enumerate() {
            pairs.extend(group.students[..place.min(partners)].iter().map(|&partner| ([partner, student], 100)));
        }
    }
    pairs
}

fn percent_alike(left: &Group, right: &Group) -> Option<usize> {
    let shared = left.phrases.iter().filter(|phrase| right.phrases.binary_search(phrase).is_ok()).count();
    let percent = 100 * shared / left.phrases.len().min(right.phrases.len());
    (shared >= MIN_SHARED_PHRASES && percent >= MIN_PERCENT).then_some(percent)
}

fn shared_lines(own: &Fingerprint, other: &Fingerprint) -> BTreeSet<u32> {
    /// A longer phrase jumps over a function, whose lines are not its own.
    const MAX_LINES: u32 = 12;
    let shared = own.0.iter().filter(|phrase| other.0.binary_search_by_key(&phrase.hash, |other| other.hash).is_ok());
    shared
        .map(|phrase| phrase.lines)
        .filter(|(first, last)| last - first <= MAX_LINES)
        .flat_map(|(first, last)| first..=last)
        .collect()
}
