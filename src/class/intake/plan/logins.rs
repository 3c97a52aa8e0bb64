//! Numbers that belong to a student, as in `jsmith2_1.py`, or to an upload, and are no part's.

use std::collections::{BTreeMap, BTreeSet};

use super::numbers::{Inside, name_of};
use super::step::{Lead, Role, Step};

/// The numbers that go with one name in a folder.
#[derive(Default)]
struct Habit {
    /// `jsmith_1`: the part stands apart from the name.
    is_apart: bool,
    /// `jsmith1`: the part is joined to it.
    is_joined: bool,
    /// The two numbers of each `jsmith2_1`.
    joined: BTreeSet<usize>,
    following: BTreeSet<usize>,
}

/// The value of a number that is joined to a word, and of the last one that may be a part's.
fn numbers(step: &Step) -> (Option<usize>, Option<usize>) {
    let mut all = step.numbers.iter().filter(|number| number.lead != Lead::Lab).peekable();
    let joined = all.next_if(|number| number.lead == Lead::Word).map(|number| number.value);
    (joined, step.part.map(|part| part.number()).or(all.last().map(|number| number.value)))
}

/// Leaves to the name a number that is joined to it, where the part stands apart in the names around.
pub fn keep_login_numbers(siblings: &mut [(Step, Inside)], part_count: usize) {
    let mut habits: BTreeMap<String, Habit> = BTreeMap::new();
    for (step, _) in siblings.iter().filter(|(step, _)| step.own_words().next().is_some()) {
        let habit = habits.entry(name_of(step)).or_default();
        match numbers(step) {
            (Some(_), None) => habit.is_joined = true,
            (None, Some(1..=9)) => habit.is_apart = true,
            (Some(joined), Some(following)) if following <= part_count => {
                habit.joined.insert(joined);
                habit.following.insert(following);
            }
            _ => {}
        }
    }
    if !habits.values().any(|habit| habit.is_apart) {
        return;
    }
    habits.retain(|_, habit| {
        let runs = habit.following.len();
        // `jsmith1.py` and `jsmith2.py` may have versions, but not more of them than there are parts.
        runs == part_count || (!habit.is_joined && (habit.is_apart || runs >= habit.joined.len().max(2)))
    });
    for (step, _) in siblings.iter_mut().filter(|(step, _)| habits.contains_key(&name_of(step))) {
        if let (Some(_), Some(_)) = numbers(step) {
            let joined = step.numbers.iter().find(|number| number.lead == Lead::Word).map(|number| number.at);
            step.numbers.retain(|number| Some(number.at) != joined);
        }
    }
}

/// A long number that is another on every file, while several students come back with other parts, counts uploads.
pub fn drop_upload_numbers(siblings: &mut [(Step, Inside)]) {
    let after_name = |step: &Step| {
        let mut all = (0..step.words.len()).filter(|&at| has_digits(step, at, 4));
        all.next().filter(|_| all.next().is_none()).map(|at| (name_of(step), at))
    };
    // In `411_70037_part1` a number stands for the name.
    let after_id = |step: &Step| {
        (has_digits(step, 0, 3) && has_digits(step, 1, 4) && step.gap(1) == "_")
            .then(|| (step.words[0].lower.clone(), 1))
    };
    for (sibling, at) in uploads(siblings, after_name, 3).or_else(|| uploads(siblings, after_id, 2)).unwrap_or_default()
    {
        let step = &mut siblings[sibling].0;
        step.roles[at] = Role::Serial;
        step.numbers.retain(|number| number.at != at);
    }
}

fn has_digits(step: &Step, at: usize, least: usize) -> bool {
    step.words.get(at).is_some_and(|word| step.roles[at] == Role::Own && word.is_digits() && word.lower.len() >= least)
}

/// The siblings with an upload's number, and its place, if `least` students come back. `read` gives the student and
/// the place of the number that may be one.
fn uploads(
    siblings: &[(Step, Inside)],
    read: impl Fn(&Step) -> Option<(String, usize)>,
    least: usize,
) -> Option<Vec<(usize, usize)>> {
    let (mut seen, mut rests) = (BTreeSet::new(), BTreeMap::<String, BTreeSet<Vec<String>>>::new());
    let mut found = Vec::new();
    for (sibling, (step, inside)) in siblings.iter().enumerate().filter(|(_, (step, _))| step.is_file) {
        let Some((student, at)) = read(step) else { continue };
        let is_other_number = |other: &usize| *other != at && step.words[*other].is_digits();
        let rest = (0..step.words.len()).filter(is_other_number).map(|other| step.words[other].lower.clone());
        let rest = rest.chain(inside.headed.iter().map(|part| part.number().to_string()));
        if student.is_empty()
            || !seen.insert(&step.words[at].lower)
            || !rests.entry(student).or_default().insert(rest.collect())
        {
            return None;
        }
        found.push((sibling, at));
    }
    (rests.values().filter(|rests| rests.len() > 1).count() >= least).then_some(found)
}
