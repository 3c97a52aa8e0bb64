//! The digit of a login, as in `jsmith2_1.py`, is no part's.

use std::collections::{BTreeMap, BTreeSet};

use super::numbers::{Inside, name_of};
use super::step::{Lead, Step};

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
