//! Parts that are counted in brackets, letters or words. Only a run of names shows that this is so.

use std::collections::{BTreeMap, BTreeSet};

use super::groups::Group;
use super::numbers::{Inside, name_of};
use super::step::{Lead, Number, Role, Step};
use crate::class::intake::words::Parts;

/// The first `length` words of a name.
fn opening(step: &Step, length: usize) -> Vec<String> {
    step.words[..length].iter().map(|word| word.lower.clone()).collect()
}

/// `Adams 1-3`, `Adams_123` and `part1 part2`, where the headings inside are just those.
pub fn take_listed_parts(siblings: &mut [(Step, Inside)]) {
    // The 12 of `Student 12` is its parts only by chance, and that of `Student 13` beside it is not.
    let is_own_number = |(step, inside): &(Step, Inside)| {
        step.numbers.iter().any(|number| number.value > 9 && number.value.to_string() != digits_of_headings(inside))
    };
    let may_be_joined = !siblings.iter().any(is_own_number);
    for (step, inside) in siblings.iter_mut().filter(|(step, _)| step.is_file) {
        take_parts_listed_in(step, inside, may_be_joined);
    }
}

fn digits_of_headings(inside: &Inside) -> String {
    inside.headed.iter().map(|part| part.number().to_string()).collect()
}

fn take_parts_listed_in(step: &mut Step, inside: &Inside, may_be_joined: bool) {
    let headed = digits_of_headings(inside);
    if headed.len() < 2 || step.is_several {
        return;
    }
    let range = format!("{}{}", &headed[..1], &headed[headed.len() - 1..]);
    let is_number = |&at: &usize| {
        step.numbers.iter().any(|number| number.at == at)
            || (step.roles[at] == Role::Part && step.words[at].is_digits())
    };
    let numbers = Vec::from_iter((0..step.words.len()).filter(is_number));
    let is_listed = |run: &&[usize]| {
        let between = |pair: &[usize]| &step.words[pair[0] + 1..pair[1]];
        let is_joined = |pair: &[usize]| between(pair).iter().all(|word| word.is("и and p") || word.is_heading_word());
        let is_span = |pair: &[usize]| match between(pair) {
            [word] => word.is("to по"),
            words => words.is_empty() && step.gap(pair[1]).trim() == "-",
        };
        let digits = String::from_iter(run.iter().map(|&at| step.words[at].lower.as_str()));
        // Numbers that open a name may be a student's, unless a word joins them.
        let may_be_parts = run[0] > 0 || run[run.len() - 1] >= run.len();
        let is_range = digits == range && run.len() == 2 && is_span(run);
        may_be_parts && (is_range || (digits == headed && run.windows(2).all(is_joined)))
    };
    let mut lengths = [headed.len(), 2].into_iter().chain(may_be_joined.then_some(1));
    let Some(run) = lengths.find_map(|length| numbers.windows(length).find(is_listed)) else { return };
    let lead = usize::from(run[0] > 0 && step.words[run[0] - 1].is("с p"));
    let words = run[0] - lead..=run[run.len() - 1];
    step.numbers.retain(|number| !words.contains(&number.at));
    step.roles[words].fill(Role::Part);
    (step.part, step.is_several) = (inside.headed.first().copied(), true);
}

/// `main (1)` and `main (2)` with no plain `main` are no second downloads.
pub fn count_bracketed_numbers(siblings: &mut [(Step, Inside)]) {
    let mut runs: BTreeMap<Vec<String>, Vec<usize>> = BTreeMap::new();
    for (at, (step, _)) in siblings.iter().enumerate() {
        runs.entry(opening(step, step.words.len() - usize::from(step.is_copy))).or_default().push(at);
    }
    let is_numbered = |&at: &usize| {
        let (step, inside) = &siblings[at];
        let game = step.game().unwrap_or_default();
        let may_be_part = |number: &Number| number.value < 10 && number.lead != Lead::Lab && !game.contains(&number.at);
        step.is_copy
            && step.is_file
            && step.part.is_none()
            && !step.numbers.iter().any(may_be_part)
            && inside.headed.len() < 2
    };
    runs.retain(|_, run| run.iter().all(is_numbered));
    let starts_at_one =
        |run: &[usize]| run.iter().any(|&at| siblings[at].0.words.last().is_some_and(|last| last.lower == "1"));
    let long = Vec::from_iter(runs.values().filter(|run| run.len() > 1));
    if long.len() < 2 {
        runs.retain(|_, run| run.len() > 1 && starts_at_one(run));
    }
    runs.into_values().flatten().for_each(|at| siblings[at].0.count_copy_number());
}

/// `Adams first` and `Adams second`, or `Adams_a` and `Adams_b`, where another student's names end in the same way, and
/// `task1a` to `task1c` with no other task beside them.
pub fn count_last_words(siblings: &mut [(Step, Inside)], parts: &Parts) {
    let mut numbers: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for (step, _) in siblings.iter() {
        let values = step.numbers.iter().filter(|number| number.lead != Lead::Lab).map(|number| number.value);
        numbers.entry(lettered_name(step)).or_default().extend(values.chain(step.part.map(|part| part.number())));
    }
    let counted = |(step, inside): &(Step, Inside)| {
        let last = step.words.len().checked_sub(1).filter(|&last| last > 0 && step.roles[last] == Role::Own)?;
        let word = &step.words[last];
        let part = parts.numbered(word.place_in_alphabet().or(word.value()))?;
        let is_joined = step.gap(last).is_empty() && step.words[last - 1].is_digits();
        let is_free = numbers[&lettered_name(step)].len() == usize::from(is_joined) && step.part.is_none();
        let is_initial = step.gap(last + 1).starts_with('.');
        (inside.is_code && is_free && !word.is_digits() && !word.is_name && !is_initial).then_some((last, part))
    };
    let mut runs: BTreeMap<Vec<String>, Vec<_>> = BTreeMap::new();
    for (at, sibling) in siblings.iter().enumerate() {
        let Some((last, part)) = counted(sibling) else { continue };
        runs.entry(opening(&sibling.0, last)).or_default().push((at, last, part));
    }
    runs.retain(|_, run| run.iter().all(|&(at, _, part)| siblings[at].1.headed.iter().all(|&headed| headed == part)));
    let is_run = |run: &[(usize, usize, _)]| {
        [1, 2].into_iter().all(|number| run.iter().any(|&(.., part)| Some(part) == parts.numbered(Some(number))))
    };
    if runs.values().filter(|run| is_run(run)).count() < 2 {
        // One student's `Adams A` and `Adams B` are two people's until somebody else's names show otherwise.
        runs.retain(|_, run| is_run(run) && run.iter().all(|&(at, ..)| lettered_name(&siblings[at].0).is_empty()));
    }
    for (at, last, part) in runs.into_values().flatten() {
        let step = &mut siblings[at].0;
        (step.part, step.roles[last], step.is_guessed) = (Some(part), Role::Part, step.words[last].is_letter());
        for number in std::mem::take(&mut step.numbers) {
            step.roles[number.at] = Role::Common;
        }
    }
}

/// The own words of a name, less a last one that may count parts.
fn lettered_name(step: &Step) -> String {
    let mut own = Vec::from_iter(step.own_words());
    own.pop_if(|last| last.is_letter() || last.value().is_some());
    Vec::from_iter(own.iter().map(|word| word.lower.as_str())).join(" ")
}

/// `lab7a` beside the same student's `lab7b` is a part of lab 7, and no school class.
pub fn count_letters_of_labs(siblings: &mut [(Step, Inside)], parts: &Parts) {
    let lettered = |step: &Step, inside: &Inside| {
        let places = Vec::from_iter((0..step.words.len()).filter(|&at| step.roles[at] == Role::Group));
        let [at @ (1..), letter] = places[..] else { return None };
        let lacks_part = step.is_file && step.part.is_none() && step.numbers.is_empty() && inside.headed.len() < 2;
        // `Ким лаба 9А` and `Ким лаба 9Б` may be namesakes.
        let is_bound = step.gap(at).is_empty() || step.own_words().next().is_none();
        let part = parts.numbered(step.words[letter].place_in_alphabet())?;
        let lab = step.words[at].number()?;
        (lacks_part && is_bound && step.words[at - 1].is_lab_word()).then_some((at, lab, part.number()))
    };
    let mut runs: BTreeMap<(usize, String), BTreeSet<usize>> = BTreeMap::new();
    for (step, inside) in siblings.iter() {
        let Some((_, lab, part)) = lettered(step, inside) else { continue };
        runs.entry((lab, name_of(step))).or_default().insert(part);
    }
    runs.retain(|_, run| run.len() > 1 && run.contains(&1));
    let labs = BTreeSet::from_iter(runs.into_keys().map(|(lab, _)| lab));
    for (step, inside) in siblings {
        let Some((at, lab, part)) = lettered(step, inside).filter(|(_, lab, _)| labs.contains(lab)) else { continue };
        step.roles[at..at + 2].fill(Role::Own);
        step.group = Group::default();
        step.numbers = vec![
            Number { at, value: lab, lead: Lead::Lab, is_padded: false },
            Number { at: at + 1, value: part, lead: Lead::Letter, is_padded: false },
        ];
    }
}
