//! Programs with no number, whose names hint at a part that their student lacks.

use std::collections::BTreeSet;

use super::labels::Label;
use super::uses::{Ground, Use};
use crate::class::intake::kinds::Name;
use crate::class::intake::listing::Item;
use crate::class::intake::words::{Parts, fold, words};
use crate::judge::PartNumber;

/// `student` is the name of the one whose files these are.
pub fn guess_parts(uses: &mut [Use], files: &[(&Item, &Label)], parts: &Parts, student: &str) {
    guess_first_of_run(uses, files);
    guess_by_titles(uses, files, parts, student);
}

/// `solution.py` beside `solution2.py` was named before there was a second.
fn guess_first_of_run(uses: &mut [Use], files: &[(&Item, &Label)]) {
    let stem = |at: usize| fold(Name::of_file(files[at].0.name()).stem);
    let is_second = |at: &usize| uses[*at].parts().iter().map(|part| part.number()).eq([2]);
    let unnumbered = |at: usize| Some(stem(at).strip_suffix('2')?.trim_end_matches([' ', '_', '-']).to_owned());
    let firsts = BTreeSet::from_iter((0..uses.len()).filter(is_second).filter_map(unnumbered));
    if uses.iter().all(|found| !found.parts().contains(&PartNumber::FIRST)) {
        for (at, found) in uses.iter_mut().enumerate() {
            if *found == Use::Unplaced && firsts.contains(&stem(at)) {
                *found = Use::Whole([PartNumber::FIRST].into(), Ground::Guess);
            }
        }
    }
}

/// `legal.py` and `pop one.py` have some of the words of a part's title. Each is taken for its part if the student has
/// nothing else for that one, and it fits no other that they lack.
fn guess_by_titles(uses: &mut [Use], files: &[(&Item, &Label)], parts: &Parts, student: &str) {
    let name = words(student);
    let nearest = |(item, _): &(&Item, &Label)| {
        let said = |step: &String| {
            let mut said = words(step);
            said.retain(|word| name.iter().all(|own| own.lower != word.lower));
            parts.nearest(&said)
        };
        item.steps.iter().rev().take(2).map(said).find(|near| !near.is_empty()).unwrap_or_default()
    };
    let mut loose =
        Vec::from_iter((0..uses.len()).filter(|&at| uses[at] == Use::Unplaced).map(|at| (at, nearest(&files[at]))));
    let mut taken = BTreeSet::from_iter(uses.iter().flat_map(Use::parts));
    loop {
        loose.iter_mut().for_each(|(_, near)| near.retain(|part| !taken.contains(part)));
        let Some(part) = loose.iter().find(|(_, near)| near.len() == 1).map(|(_, near)| near[0]) else { return };
        for (at, _) in loose.iter().filter(|(_, near)| *near == [part]) {
            uses[*at] = Use::Whole([part].into(), Ground::Guess);
        }
        taken.insert(part);
    }
}
