//! One student may have handed in at two places or under two spellings. Where that is not plain, the teacher is asked.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::Sort;
use super::people::Person;
use crate::class::intake::names::{Kinship, PersonName, may_be_one_group, opening_pair, without_remark};
use crate::judge::PartNumber;

const MAX_NAMESAKES: usize = 20;
/// Two classes do not share this many names.
const MANY_SHARED: usize = 4;

pub fn are_in_different_groups(left: &Option<String>, right: &Option<String>) -> bool {
    left.as_ref().zip(right.as_ref()).is_some_and(|(left, right)| !may_be_one_group(left, right))
}

/// Whether something shows that these are two people, whatever their names.
pub fn are_known_apart(left: &Person, right: &Person) -> bool {
    let are_two_accounts = left.account.is_some()
        && right.account.is_some()
        && (left.place == right.place || left.text != right.text || !left.name.is_full());
    let are_two_rows = left.row.zip(right.row).is_some_and(|(left, right)| left != right);
    are_two_accounts || are_two_rows || are_in_different_groups(&left.group, &right.group)
}

pub fn absorb(people: &mut [Person], into: usize, from: usize) {
    let other = people[from].clone();
    let person = &mut people[into];
    person.items.extend(&other.items);
    person.work.add(&other.work);
    let rank = |person: &Person| {
        (person.account.is_some(), !person.name.is_latin(), person.text.starts_with(char::is_uppercase))
    };
    if rank(&other) > rank(person) {
        (person.text, person.name, person.account) = (other.text, other.name, other.account);
    }
    if person.occasion.is_some() {
        (person.place, person.occasion) = (other.place, other.occasion);
    }
    person.group = person.group.take().or(other.group);
    people[from].items.clear();
}

/// Whether it can only be the rest of somebody's work, since everybody starts with the first part.
pub fn goes_on_from(later: &Person, first: &Person) -> bool {
    !later.work.overlaps(&first.work) && later.work.has_parts() && !later.work.parts().contains(&PartNumber::FIRST)
}

/// Whether one lies in a folder beside the other, and not in a class beside the other's class.
fn is_shelved_beside(shelved: &Person, other: &Person) -> bool {
    shelved.place.len() > other.place.len() && shelved.place.starts_with(&other.place)
}

type Place = (Option<String>, Vec<String>);

fn place(person: &Person) -> Place {
    (person.group.clone(), person.place.clone())
}

/// What two folders have in common.
#[derive(Default)]
struct Shared {
    names: usize,
    with_other_parts: usize,
    /// One folder adds to the other.
    is_other_work: bool,
}

/// Pairs of folders with some name in both.
struct Folders {
    /// They hold the same class twice, as `Week 1` and `Week 2` do: nearly all the names of one are in both.
    rounds: BTreeSet<(Place, Place)>,
    /// Most of their names differ, as those of two classes do.
    strangers: BTreeSet<(Place, Place)>,
}

fn folders(people: &[Person], namesakes: &[Vec<usize>]) -> Folders {
    let mut sizes: BTreeMap<Place, usize> = BTreeMap::new();
    people.iter().for_each(|person| *sizes.entry(place(person)).or_default() += 1);
    let mut shared: BTreeMap<(Place, Place), Shared> = BTreeMap::new();
    let pairs =
        namesakes.iter().flat_map(|all| all.iter().flat_map(move |&one| all.iter().map(move |&other| (one, other))));
    for (left, right) in pairs.map(|(left, right)| (&people[left], &people[right])) {
        // Every room has its computer 1 and its team A.
        if left.place != right.place && left.name.is_personal() && left.name.kinship(&right.name) == Kinship::Same {
            let shared = shared.entry((place(left), place(right))).or_default();
            let (own, others) = (left.work.parts(), right.work.parts());
            shared.names += 1;
            shared.with_other_parts += usize::from(own != others);
            shared.is_other_work |= !(own.is_subset(&others) || others.is_subset(&own))
                || (left.work.programs.is_empty() != right.work.programs.is_empty())
                || is_shelved_beside(left, right)
                || is_shelved_beside(right, left);
        }
    }
    let differ =
        |((left, right), shared): &(&(Place, Place), &Shared)| 2 * shared.names <= sizes[left].min(sizes[right]);
    let strangers = shared.iter().filter(differ).map(|(pair, _)| pair.clone()).collect();
    // The same work twice, in two like folders, is left to the teacher.
    shared.retain(|(left, right), shared| {
        ((shared.is_other_work && shared.names > 1) || shared.with_other_parts >= MANY_SHARED)
            && 4 * shared.names >= 3 * sizes[left].min(sizes[right])
    });
    Folders { rounds: shared.into_keys().collect(), strangers }
}

/// Whether two hand-ins under one name are plainly one student's.
fn is_one(left: &Person, right: &Person, folders: &Folders) -> bool {
    let is_rest_of = !left.work.overlaps(&right.work);
    let is_occasion = |sort| left.occasion == Some(sort) || right.occasion == Some(sort);
    let mends = |late: &Person, first: &Person| {
        let (own, firsts) = (late.work.parts(), first.work.parts());
        // A namesake would have started with the first part.
        let is_sequel = is_shelved_beside(late, first) && own.len() == 1 && !own.contains(&PartNumber::FIRST);
        (late.occasion == Some(Sort::Late) || (late.name.is_full() && is_sequel))
            && (1..firsts.len()).contains(&own.len())
    };
    let is_together = left.place == right.place || left.name.is_full() || is_occasion(Sort::Late);
    let is_one_folder =
        left.place == right.place && left.text == right.text && left.group.is_some() && left.group == right.group;
    let follows = |later, first| mends(later, first) || (is_shelved_beside(later, first) && goes_on_from(later, first));
    let places = (place(left), place(right));
    // Two classes have their lessons on two dates.
    let may_be_namesakes = folders.strangers.contains(&places)
        && [left, right]
            .iter()
            .all(|one| one.occasion == Some(Sort::Serial) && one.work.parts().contains(&PartNumber::FIRST));
    let is_sent_again = (is_occasion(Sort::Serial) && !may_be_namesakes)
        || (left.name.is_full() && left.place == right.place && left.is_revised != right.is_revised)
        || follows(left, right)
        || follows(right, left)
        || (left.name.is_personal() && folders.rounds.contains(&places));
    left.name.kinship(&right.name) == Kinship::Same && (is_sent_again || (is_rest_of && is_together) || is_one_folder)
}

fn by_name(people: &[Person]) -> BTreeMap<PersonName, Vec<usize>> {
    let mut by_name: BTreeMap<PersonName, Vec<usize>> = BTreeMap::new();
    for (index, person) in people.iter().enumerate() {
        by_name.entry(person.name.unordered()).or_default().push(index);
    }
    by_name
}

/// `Иванов доделка` is Иванов's if it goes on from his work or has no part in it, and `Ann Lee (redone)` is hers if it is
/// less than her own. `Иванов младший` hands in the same parts, and stays apart.
pub fn join_remarks(people: &mut Vec<Person>) {
    for name_in in [without_remark, opening_pair] {
        let bare = |person: &Person| name_in(&person.text).filter(|_| person.account.is_none()).map(str::to_owned);
        let bare = Vec::from_iter(people.iter().map(bare));
        let mut kin: BTreeMap<PersonName, Vec<usize>> = BTreeMap::new();
        for (index, person) in people.iter().enumerate() {
            let name = bare[index].as_deref().map_or_else(|| person.name.clone(), PersonName::new);
            kin.entry(name.unordered()).or_default().push(index);
        }
        for (name, all) in kin.iter().filter(|(_, all)| all.len() <= MAX_NAMESAKES) {
            for &one in all.iter().filter(|&&one| bare[one].is_some()) {
                let person = &people[one];
                let may_be_theirs = |other: &usize| {
                    let is_start = bare[*other].is_none() || people[*other].work.parts().contains(&PartNumber::FIRST);
                    *other != one
                        && is_start
                        && !people[*other].items.is_empty()
                        && !are_known_apart(person, &people[*other])
                };
                let [other] = Vec::from_iter(all.iter().copied().filter(may_be_theirs))[..] else { continue };
                let (own, others) = (person.work.parts(), people[other].work.parts());
                let is_less = own.len() < others.len() && (own.is_empty() || (name.is_full() && bare[other].is_none()));
                let is_later =
                    !own.is_empty() && !own.contains(&PartNumber::FIRST) && others.contains(&PartNumber::FIRST);
                if is_less || is_later || goes_on_from(person, &people[other]) {
                    let text = bare[other].clone().unwrap_or_else(|| people[other].text.clone());
                    absorb(people, other, one);
                    (people[other].name, people[other].text) = (PersonName::new(&text), text);
                }
            }
        }
        people.retain(|person| !person.items.is_empty());
    }
}

pub fn join_namesakes(people: &mut Vec<Person>) {
    let all = Vec::from_iter(by_name(people).into_values().filter(|all| (2..=MAX_NAMESAKES).contains(&all.len())));
    let folders = folders(people, &all);
    for namesakes in all {
        for &one in namesakes.iter().rev() {
            // With two namesakes to choose from, it is for the teacher to choose.
            let choices = |one: usize| {
                let is_possible = |other: &usize| {
                    *other != one && !people[*other].items.is_empty() && !are_known_apart(&people[one], &people[*other])
                };
                let others: Vec<usize> = namesakes.iter().copied().filter(is_possible).collect();
                let agree = |left: usize, right: usize| {
                    left == right
                        || (!are_known_apart(&people[left], &people[right])
                            && is_one(&people[left], &people[right], &folders))
                };
                let all = || others.iter().copied().chain([one]);
                all().all(|left| all().all(|right| agree(left, right))).then(|| others.first().copied())?
            };
            if let Some(other) = choices(one).filter(|&other| choices(other).is_some()) {
                absorb(people, other, one);
            }
        }
    }
    people.retain(|person| !person.items.is_empty());
}
