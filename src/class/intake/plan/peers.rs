//! What a word on our lists means depends on the names beside it.

use std::collections::{BTreeMap, BTreeSet};

use super::counting::{count_bracketed_numbers, count_last_words, count_letters_of_labs, take_listed_parts};
use super::labels::Node;
use super::logins::{drop_upload_numbers, keep_login_numbers};
use super::numbers::Inside;
use super::step::{Lead, Number, Role, Step};
use super::vocabulary::{COMMON_WORDS, TEACHERS_WORDS};
use crate::class::intake::names::{Likeness, is_everyday};
use crate::class::intake::words::{Parts, SHORT_TASK_WORDS, Word, is_among};

const MAX_INITIALS: usize = 3;

/// Reads the names in one folder again, each in the light of the others. `is_one_each` says that they lie at the top and one
/// part is being graded, and `may_lie_in_part` that a folder above them has a part's number.
pub fn read_together(siblings: &mut [(Step, Inside)], parts: &Parts, is_one_each: bool, may_lie_in_part: bool) {
    read_names_among_names(siblings, parts);
    read_initials_among_initials(siblings, parts);
    drop_shared_template_word(siblings);
    drop_shared_initial(siblings);
    drop_upload_numbers(siblings);
    if !is_one_each {
        count_bracketed_numbers(siblings);
    }
    count_letters_of_labs(siblings, parts);
    if !is_one_each && !may_lie_in_part {
        count_last_words(siblings, parts);
    }
    take_listed_parts(siblings);
    drop_shared_remarks(siblings);
    drop_shared_tails(siblings);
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

/// `Main.py` or `Pascal.py` beside `Adams.py` and `Brown.py` is a student, and `AnnaV1.py` beside `Bob1.py` is Anna V.'s part 1.
fn read_names_among_names(siblings: &mut [(Step, Inside)], parts: &Parts) {
    let mut builds: BTreeMap<Build, Vec<usize>> = BTreeMap::new();
    for (step, _) in siblings.iter().filter(|(step, inside)| is_handin(step, inside)) {
        if step.may_be_names().is_empty()
            && step.own_words().next().is_some_and(|word| word.is_capitalised && !is_everyday(word))
        {
            builds.entry(build(step)).or_default().push(length(step));
        }
    }
    let peers = |step: &Step| builds.get(&build(step)).map_or(0, Vec::len);
    // `Late/Adams_1.py` holds other people's work.
    for (step, inside) in siblings.iter_mut().filter(|(_, inside)| !inside.has_names) {
        let is_proper = |&at: &usize| {
            let word = &step.words[at];
            step.roles[at] == Role::Common
                && word.is_capitalised
                && word.is(COMMON_WORDS)
                && word.lower.len() > 2
                && !is_everyday(word)
        };
        let proper = Vec::from_iter((0..step.words.len()).filter(is_proper));
        let doubtful = [step.may_be_names(), proper.clone()].concat();
        if doubtful.is_empty() || step.own_words().count() > 1 {
            continue;
        }
        let named = step.with_names(&doubtful, parts);
        let is_as_long = |lengths: &Vec<usize>| lengths.iter().all(|&other| other == length(&named));
        let is_alone =
            length(&named) == 1 || (!proper.is_empty() && builds.get(&build(&named)).is_some_and(is_as_long));
        let is_likelier = build(&named) == build(step) || peers(&named) > peers(step);
        if is_alone && is_handin(&named, inside) && peers(&named) > 1 && is_likelier {
            *step = named;
        }
    }
}

fn length(step: &Step) -> usize {
    step.own_words().filter(|word| !word.is_letter()).count()
}

/// `js1.py` beside `ab1.py` and `mk1.py` is somebody's initials, and no language.
fn read_initials_among_initials(siblings: &mut [(Step, Inside)], parts: &Parts) {
    let spelling = |step: &Step, word: &Word| {
        Vec::from_iter(step.text[word.range.clone()].chars().map(|letter| (letter.is_uppercase(), letter.is_ascii())))
    };
    let (mut alike, mut named) = (BTreeMap::<_, BTreeSet<String>>::new(), BTreeSet::new());
    for (step, _) in siblings.iter().filter(|(step, inside)| is_handin(step, inside)) {
        let own = Vec::from_iter(step.own_words());
        named.extend(own.first().map(|word| word.lower.clone()));
        if let [word] = own[..] {
            alike.entry((build(step), spelling(step, word))).or_default().insert(word.lower.clone());
        }
    }
    alike
        .retain(|(_, spelling), names| spelling.len() <= MAX_INITIALS && names.len() >= named.len().div_ceil(2).max(2));
    if alike.is_empty() {
        return;
    }
    for (step, _) in siblings.iter_mut().filter(|(step, _)| step.own_words().next().is_none()) {
        let is_lab = |word: &Word| word.is_lab_word() && word.lower.chars().count() == MAX_INITIALS;
        let places = (0..step.words.len()).filter(|&at| step.roles[at] == Role::Common && !is_lab(&step.words[at]));
        let mut readings = places.map(|at| (step.with_names(&[at], parts), spelling(step, &step.words[at])));
        let found = readings.find(|(reading, spelling)| alike.contains_key(&(build(reading), spelling.clone())));
        if let Some((reading, _)) = found {
            *step = reading;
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

/// What three students put after their names in lower case, as in `Гусь шарики`, is about the work.
fn drop_shared_remarks(siblings: &mut [(Step, Inside)]) {
    let remarks = |step: &Step| {
        let is_own = |at: &usize| step.roles[*at] == Role::Own && !step.words[*at].is_digits();
        let name = (0..step.words.len()).filter(is_own).rfind(|&at| step.words[at].is_capitalised);
        let is_remark =
            |&at: &usize| !step.words[at].is_letter() && Likeness::of(&step.words[at..=at]) == Likeness::Word;
        Vec::from_iter(name.into_iter().flat_map(|name| name + 1..step.words.len()).filter(is_own).filter(is_remark))
    };
    let mut names: BTreeMap<String, BTreeSet<Option<String>>> = BTreeMap::new();
    for (step, _) in siblings.iter() {
        for at in remarks(step) {
            let first = step.own_words().next().map(|word| word.lower.clone());
            names.entry(step.words[at].lower.clone()).or_default().insert(first);
        }
    }
    names.retain(|_, names| names.len() > 2);
    // Two such words after one name may be all that tells two programs apart, and are left to the topics.
    if names.len() == 1 {
        for (step, _) in siblings {
            let shared =
                Vec::from_iter(remarks(step).into_iter().filter(|&at| names.contains_key(&step.words[at].lower)));
            shared.into_iter().for_each(|at| step.roles[at] = Role::Common);
        }
    }
}

/// `abe_flowchart` beside `abe`, where two more students have added the same words to their names.
fn drop_shared_tails(siblings: &mut [(Step, Inside)]) {
    let own = |step: &Step| Vec::from_iter(step.own_words().map(|word| word.lower.clone()));
    let names = BTreeSet::from_iter(siblings.iter().map(|(step, _)| own(step)));
    let parted = |step: &Step| {
        let mut head = own(step);
        let length = (1..head.len()).rfind(|&length| names.contains(&head[..length]))?;
        let tail = Vec::from_iter(step.own_words().skip(length).cloned());
        let is_name = tail.iter().any(Word::is_letter) || Likeness::of(&tail) == Likeness::Known;
        (step.is_file && !is_name).then(|| (head.split_off(length), head, tail[0].range.start))
    };
    let mut heads: BTreeMap<Vec<String>, BTreeSet<Vec<String>>> = BTreeMap::new();
    for (tail, head, _) in siblings.iter().filter_map(|(step, _)| parted(step)) {
        heads.entry(tail).or_default().insert(head);
    }
    for (step, _) in siblings {
        let Some((.., start)) = parted(step).filter(|(tail, ..)| heads[tail].len() > 2) else { continue };
        for (word, role) in step.words.iter().zip(&mut step.roles) {
            if word.range.start >= start && *role == Role::Own && !word.is_digits() {
                *role = Role::Common;
            }
        }
    }
}

/// In `Firth_T1` or `Firth_Ex1` the letters may be initials, but not if everybody has the same.
fn drop_shared_initial(siblings: &mut [(Step, Inside)]) {
    let lettered = |step: &Step| {
        let is_lettered = |number: &Number| {
            number.lead == Lead::Word && number.at > 1 && step.words[number.at - 1].lower.chars().count() < 3
        };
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
