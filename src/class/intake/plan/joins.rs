//! One student may have handed in at two places or under two spellings. Where that is not plain, the teacher is asked.

use std::collections::BTreeMap;

use super::labels::Sort;
use super::people::Person;
use super::person::{Kinship, Likeness, PersonName, is_same_group};
use crate::class::intake::roster::Roster;

/// Each name is compared with every other.
const MAX_COMPARED: usize = 2000;

fn are_in_different_groups(left: &Option<String>, right: &Option<String>) -> bool {
    left.as_ref().zip(right.as_ref()).is_some_and(|(left, right)| !is_same_group(left, right))
}

/// Whether something shows that these are two people, whatever their names.
fn are_known_apart(left: &Person, right: &Person) -> bool {
    let are_two_accounts = left.account.is_some()
        && right.account.is_some()
        && (left.place == right.place || left.text != right.text || !left.name.is_full());
    let are_two_rows = left.row.zip(right.row).is_some_and(|(left, right)| left != right);
    are_two_accounts || are_two_rows || are_in_different_groups(&left.group, &right.group)
}

fn absorb(people: &mut [Person], into: usize, from: usize) {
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

/// Whether two hand-ins under one name are plainly one student's.
fn is_one(left: &Person, right: &Person) -> bool {
    let is_rest_of = !left.work.overlaps(&right.work);
    let is_occasion = |sort| left.occasion == Some(sort) || right.occasion == Some(sort);
    let mends = |late: &Person, first: &Person| {
        late.occasion == Some(Sort::Late) && late.work.has_parts() && late.work.parts().len() < first.work.parts().len()
    };
    let is_together = left.place == right.place || left.name.is_full() || is_occasion(Sort::Late);
    let is_one_folder =
        left.place == right.place && left.text == right.text && left.group.is_some() && right.group.is_some();
    let is_sent_again = is_occasion(Sort::Serial) || mends(left, right) || mends(right, left);
    left.name.kinship(&right.name) == Kinship::Same && (is_sent_again || (is_rest_of && is_together) || is_one_folder)
}

pub fn join_namesakes(people: &mut Vec<Person>) {
    let mut by_name: BTreeMap<PersonName, Vec<usize>> = BTreeMap::new();
    for (index, person) in people.iter().enumerate() {
        by_name.entry(person.name.unordered()).or_default().push(index);
    }
    for namesakes in by_name.into_values().filter(|namesakes| (2..=20).contains(&namesakes.len())) {
        for &one in namesakes.iter().rev() {
            // With two namesakes to choose from, it is for the teacher to choose.
            let choices = |one: usize| {
                let is_possible = |other: &usize| {
                    *other != one && !people[*other].items.is_empty() && !are_known_apart(&people[one], &people[*other])
                };
                let others: Vec<usize> = namesakes.iter().copied().filter(is_possible).collect();
                let agree = |left: usize, right: usize| {
                    left == right
                        || (!are_known_apart(&people[left], &people[right]) && is_one(&people[left], &people[right]))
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

/// Pairs of people who may be one.
pub fn lookalikes(people: &[Person]) -> Vec<(usize, usize)> {
    let people = &people[..people.len().min(MAX_COMPARED)];
    // A contest site numbers each file, so `Lee-501_1` and `Lee-502_2` are one student unless some Lee repeats a part.
    let has_rival = |person: &Person| {
        let is_rival = |other: &Person| other.name.shares_a_word(&person.name) && other.work.overlaps(&person.work);
        people.iter().any(|other| !std::ptr::eq(other, person) && is_rival(other))
    };
    let is_alike = |left: &Person, right: &Person| match left.name.kinship(&right.name) {
        Kinship::Strangers => false,
        // Two whole hand-ins a letter apart are two students'.
        Kinship::Alike => {
            left.likeness.min(right.likeness) > Likeness::Number
                && !left.work.overlaps(&right.work)
                && (!left.name.is_numbered_unlike(&right.name)
                    || (left.name.shares_a_word(&right.name) && !has_rival(left) && !has_rival(right)))
        }
        Kinship::Within | Kinship::Same => true,
    };
    let pairs = (0..people.len()).flat_map(|right| (0..right).map(move |left| (left, right)));
    let have_files = |left: &Person, right: &Person| !left.items.is_empty() && !right.items.is_empty();
    pairs
        .filter(|&(left, right)| {
            let (left, right) = (&people[left], &people[right]);
            have_files(left, right) && is_alike(left, right) && !are_known_apart(left, right)
        })
        .collect()
}

/// A hand-in that the class list has no one row for.
pub struct Unmatched {
    pub items: Vec<usize>,
    /// Those that it may be for.
    pub rows: Vec<usize>,
}

/// Gives each person their row and its name, and adds those who handed in nothing.
pub fn match_roster(people: &mut Vec<Person>, roster: &Roster) -> Vec<Unmatched> {
    let names: Vec<PersonName> = roster.rows.iter().map(|row| PersonName::new(&row.name)).collect();
    let fitting = |person: &Person| {
        let closeness = |row: usize| {
            let listed = &roster.rows[row];
            match (listed.id.as_deref(), person.id()) {
                // A school's own numbers may happen to be a site's too.
                (Some(listed), Some(own))
                    if listed == own && (!person.name.is_full() || person.name.shares_a_word(&names[row])) =>
                {
                    4
                }
                _ if are_in_different_groups(&listed.group, &person.group) => 0,
                _ if person.name.kinship(&names[row]) == Kinship::Same => 3,
                _ if person.name.is_numbered_unlike(&names[row]) => 0,
                _ if person.name.fits(&names[row]) => 2,
                _ => u8::from(person.name.is_misspelling_of(&names[row])),
            }
        };
        let all: Vec<u8> = (0..names.len()).map(closeness).collect();
        let best = all.iter().copied().max().unwrap_or(0);
        (best, Vec::from_iter((0..names.len()).filter(|&row| best > 0 && all[row] == best)))
    };
    let found: Vec<(u8, Vec<usize>)> = people.iter().map(fitting).collect();
    // Ivan Ivanov and Ilya Ivanov both fit the row `Ivanov I.`, and it is only one's.
    let is_contested = |one: usize| {
        let is_rival = |other: usize| {
            let (own, others) = (&people[one].name, &people[other].name);
            found[other].0 >= found[one].0 && found[other].1 == found[one].1 && !own.fits(others)
        };
        found[one].0 == 2 && (0..people.len()).any(|other| other != one && is_rival(other))
    };
    let contested = Vec::from_iter((0..people.len()).map(is_contested));
    let mut order: Vec<usize> = (0..people.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(found[index].0));
    let (mut holders, mut unmatched) = (vec![None::<usize>; names.len()], Vec::new());
    for index in order {
        let (closeness, rows) = &found[index];
        // Namesakes that only a site's numbers tell apart may take the list's equal rows in any order.
        let is_any = *closeness == 3
            && rows.iter().all(|&row| roster.rows[row] == roster.rows[rows[0]])
            && people[index].account.is_some();
        let free = rows.iter().copied().find(|&row| holders[row].is_none()).filter(|_| is_any);
        let row = free.or(rows.first().copied().filter(|_| rows.len() == 1 && *closeness > 1 && !contested[index]));
        match row.map(|row| (row, holders[row])) {
            Some((row, None)) => (holders[row], people[index].row) = (Some(index), Some(row)),
            Some((_, Some(holder))) if !are_known_apart(&people[holder], &people[index]) => {
                absorb(people, holder, index)
            }
            _ => unmatched.push(Unmatched { items: people[index].items.clone(), rows: rows.clone() }),
        }
    }
    people.retain(|person| !person.items.is_empty());
    for (row, listed) in roster.rows.iter().enumerate() {
        if holders[row].is_none() {
            people.push(Person { row: Some(row), ..Person::new(listed.name.clone(), Likeness::Surname) });
        }
    }
    for (person, row) in people.iter_mut().filter_map(|person| person.row.map(|row| (person, row))) {
        let listed = &roster.rows[row];
        (person.text, person.name) = (listed.name.clone(), names[row].clone());
        person.group = listed.group.clone().or(person.group.take());
    }
    unmatched
}
