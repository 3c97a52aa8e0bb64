//! What a word on our lists means depends on the names beside it.

use std::collections::{BTreeMap, BTreeSet};

use super::groups::Group;
use super::labels::Node;
use super::logins::keep_login_numbers;
use super::numbers::{Inside, name_of};
use super::step::{Lead, Number, Role, Step};
use super::vocabulary::{SHORT_TASK_WORDS, TEACHERS_WORDS};
use crate::class::intake::names::Likeness;
use crate::class::intake::words::{Parts, is_among};

/// Reads the names in one folder again, each in the light of the others.
pub fn read_together(siblings: &mut [(Step, Inside)], parts: &Parts) {
    read_names_among_names(siblings, parts);
    drop_shared_template_word(siblings);
    drop_shared_initial(siblings);
    count_bracketed_numbers(siblings);
    count_letters_of_labs(siblings, parts);
    keep_login_numbers(siblings, parts.count());
}

/// How a name is built: whether it is a file's, and its runs of roles, with numbers apart from words.
type Build = (bool, Vec<(Role, bool)>);

fn build(step: &Step) -> Build {
    let mut runs = Vec::from_iter(step.roles.iter().zip(&step.words).map(|(&role, word)| (role, word.is_digits())));
    runs.dedup();
    (step.is_file, runs)
}

fn is_handin(step: &Step, inside: &Inside) -> bool {
    step.part.is_some() || !step.numbers.is_empty() || !inside.named.is_empty() || !inside.headed.is_empty()
}

/// `Main.py` beside `Adams.py` and `Brown.py` is a student, and `AnnaV1.py` beside `Bob1.py` is Anna V.'s part 1.
fn read_names_among_names(siblings: &mut [(Step, Inside)], parts: &Parts) {
    let mut builds: BTreeMap<Build, usize> = BTreeMap::new();
    for (step, _) in siblings.iter().filter(|(step, inside)| is_handin(step, inside)) {
        if step.may_be_names().is_empty() && step.own_words().next().is_some_and(|word| word.is_capitalised) {
            *builds.entry(build(step)).or_default() += 1;
        }
    }
    let peers = |step: &Step| builds.get(&build(step)).copied().unwrap_or(0);
    // `Late/Adams_1.py` holds other people's work.
    for (step, inside) in siblings.iter_mut().filter(|(_, inside)| !inside.has_names) {
        let doubtful = step.may_be_names();
        if doubtful.is_empty() || step.own_words().count() > 1 {
            continue;
        }
        let named = step.with_names(&doubtful, parts);
        let is_alone = named.own_words().filter(|word| !word.is_letter()).count() == 1;
        let is_likelier = build(&named) == build(step) || peers(&named) > peers(step);
        if is_alone && is_handin(&named, inside) && peers(&named) > 1 && is_likelier {
            *step = named;
        }
    }
}

/// Everybody has renamed the file that was handed out: `Template_Adams.py`, `Template_Brown.py`.
fn drop_shared_template_word(siblings: &mut [(Step, Inside)]) {
    let signature = |step: &Step| {
        let at = (0..step.words.len()).find(|&at| step.roles[at] == Role::Own && !step.words[at].is_digits())?;
        let rest = Vec::from_iter(step.own_words().skip(1).cloned());
        (step.words[at].is(TEACHERS_WORDS) && !step.words[at].is_name && !rest.is_empty()).then_some((at, rest))
    };
    let signed =
        siblings.iter().filter(|(step, inside)| is_handin(step, inside)).filter_map(|(step, _)| signature(step));
    let names: BTreeMap<Vec<String>, Likeness> =
        signed.map(|(_, rest)| (rest.iter().map(|word| word.lower.clone()).collect(), Likeness::of(&rest))).collect();
    if names.len() > 2 || (names.len() == 2 && names.values().all(|likeness| *likeness >= Likeness::Pair)) {
        for (step, _) in siblings {
            signature(step).into_iter().for_each(|(at, _)| step.roles[at] = Role::Common);
        }
    }
}

/// `Adams (1)` and `Adams (2)` with no plain `Adams`, and the same for another student, are no second downloads.
fn count_bracketed_numbers(siblings: &mut [(Step, Inside)]) {
    let stem = |step: &Step| {
        let words = &step.words[..step.words.len() - usize::from(step.is_copy)];
        Vec::from_iter(words.iter().map(|word| word.lower.clone()))
    };
    let mut runs: BTreeMap<Vec<String>, Vec<usize>> = BTreeMap::new();
    siblings.iter().enumerate().for_each(|(at, (step, _))| runs.entry(stem(step)).or_default().push(at));
    let is_numbered = |&at: &usize| {
        let (step, inside) = &siblings[at];
        let has_other_number = step.numbers.iter().any(|number| number.value < 10 && number.lead != Lead::Lab);
        step.is_copy && step.is_file && step.part.is_none() && !has_other_number && inside.headed.len() < 2
    };
    runs.retain(|_, run| run.iter().all(is_numbered));
    if runs.values().filter(|run| run.len() > 1).count() > 1 {
        runs.into_values().flatten().for_each(|at| siblings[at].0.count_copy_number());
    }
}

/// `lab7a` beside the same student's `lab7b` is a part of lab 7, and no school class.
fn count_letters_of_labs(siblings: &mut [(Step, Inside)], parts: &Parts) {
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

/// In `Firth_T1` and `Rao_T1` the letter may be an initial, but not if everybody has the same one.
fn drop_shared_initial(siblings: &mut [(Step, Inside)]) {
    let lettered = |step: &Step| {
        let is_lettered =
            |number: &Number| number.lead == Lead::Word && number.at > 1 && step.words[number.at - 1].is_letter();
        step.numbers.iter().position(is_lettered).map(|index| (index, step.numbers[index].at - 1))
    };
    let mut names: BTreeMap<&String, BTreeSet<&str>> = BTreeMap::new();
    for (step, (_, at)) in siblings.iter().filter_map(|(step, _)| Some((step, lettered(step)?))) {
        names.entry(&step.words[at].lower).or_default().insert(step.written(0..at));
    }
    if names.len() == 1 && names.iter().all(|(letter, names)| names.len() > 2 && is_among(letter, SHORT_TASK_WORDS)) {
        for (step, _) in siblings {
            let Some((index, at)) = lettered(step) else { continue };
            (step.roles[at], step.numbers[index].lead) = (Role::Common, Lead::Short);
        }
    }
}

/// `ivan_code` and `ivan_python`, with the same part in each, are two logins: there a common word is all that differs.
/// `game-main` and `game-main (1)` are two downloads, and keep their whole names too.
pub fn keep_telling_words(nodes: &mut [Node]) {
    let mut alike: BTreeMap<(Option<usize>, Vec<String>), Vec<usize>> = BTreeMap::new();
    for (index, Node { step, parent, .. }) in nodes.iter().enumerate().filter(|(_, node)| node.step.is_plain_folder) {
        let own = Vec::from_iter(step.own_words().map(|word| word.lower.clone()));
        if !own.is_empty() && step.roles.contains(&Role::Common) {
            alike.entry((*parent, own)).or_default().push(index);
        }
    }
    for mut folders in alike.into_values() {
        let is_login = |step: &Step| !step.words.iter().any(|word| word.is_capitalised || word.is_digits());
        if !folders.iter().any(|&folder| nodes[folder].step.is_copy) {
            folders.retain(|&folder| is_login(&nodes[folder].step));
        }
        let held = || folders.iter().flat_map(|&folder| &nodes[folder].inside.named);
        if BTreeSet::from_iter(held()).len() < held().count() {
            for folder in folders {
                nodes[folder]
                    .step
                    .roles
                    .iter_mut()
                    .filter(|role| **role == Role::Common)
                    .for_each(|role| *role = Role::Own);
            }
        }
    }
}
