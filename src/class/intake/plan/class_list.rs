//! Finds each hand-in's row in the class list.

use super::joins::{absorb, are_in_different_groups, are_known_apart};
use super::people::Person;
use crate::class::intake::names::{Kinship, Likeness, PersonName, without_remark};
use crate::class::intake::roster::{Roster, Row, login_key};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Closeness {
    None,
    /// A slip of the pen, or the same surname: enough to ask.
    Near,
    Loose,
    Fits,
    Same,
    /// By a number, a login or an address.
    Account,
}

fn closeness(person: &Person, bare: &PersonName, listed: &Row, name: &PersonName) -> Closeness {
    let own = &person.name;
    // A school's own numbers may happen to be a site's too.
    let has_id =
        person.id().is_some() && person.id() == listed.id.as_deref() && (!own.is_full() || own.shares_a_word(name));
    // A short number is a place in the register or a desk, and no id.
    let is_id = person.text.len() > 2 && listed.id.as_ref() == Some(&person.text);
    match () {
        () if has_id || is_id => Closeness::Account,
        () if are_in_different_groups(&listed.group, &person.group) => Closeness::None,
        () if own.kinship(name) == Kinship::Same => Closeness::Same,
        () if own.is_numbered_unlike(name) => Closeness::None,
        () if own.fits(name) || bare.fits(name) || own.is_familiar_form_of(name) => Closeness::Fits,
        () if !listed.logins.is_empty() && listed.logins.contains(&login_key(&person.text)) => Closeness::Account,
        () if own.is_login_of(name) => Closeness::Fits,
        () if own.is_loose_form_of(name) => Closeness::Loose,
        () if own.is_misspelling_of(name) || own.shares_a_surname(name) => Closeness::Near,
        () => Closeness::None,
    }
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
        let bare = PersonName::new(without_remark(&person.text).unwrap_or(&person.text));
        let all = Vec::from_iter(roster.rows.iter().zip(&names).map(|(row, name)| closeness(person, &bare, row, name)));
        let best = all.iter().copied().max().unwrap_or(Closeness::None);
        (best, Vec::from_iter((0..names.len()).filter(|&row| best > Closeness::None && all[row] == best)))
    };
    let found: Vec<(Closeness, Vec<usize>)> = people.iter().map(fitting).collect();
    // Ivan Ivanov and Ilya Ivanov both fit the row `Ivanov I.`, and it is only one's.
    let is_contested = |one: usize| {
        let is_rival = |other: usize| {
            let (own, others) = (&people[one].name, &people[other].name);
            let says_no_more = |name: &PersonName| {
                found[one].1.iter().all(|&row| name.is_within(&names[row]) || name.is_familiar_form_of(&names[row]))
            };
            let are_pieces =
                says_no_more(own) && says_no_more(others) && !people[one].work.overlaps(&people[other].work);
            found[other].0 >= found[one].0 && found[other].1 == found[one].1 && !own.fits(others) && !are_pieces
        };
        matches!(found[one].0, Closeness::Loose | Closeness::Fits)
            && (0..people.len()).any(|other| other != one && is_rival(other))
    };
    let contested = Vec::from_iter((0..people.len()).map(is_contested));
    let mut order: Vec<usize> = (0..people.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(found[index].0));
    let (mut holders, mut unmatched) = (vec![None::<usize>; names.len()], Vec::new());
    for index in order {
        let (closeness, rows) = &found[index];
        // Namesakes that only a site's numbers tell apart may take the list's equal rows in any order.
        let is_any = *closeness == Closeness::Same
            && rows.iter().all(|&row| roster.rows[row] == roster.rows[rows[0]])
            && people[index].account.is_some();
        let free = rows.iter().copied().find(|&row| holders[row].is_none()).filter(|_| is_any);
        let row = free
            .or(rows.first().copied().filter(|_| rows.len() == 1 && *closeness > Closeness::Near && !contested[index]));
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
            people.push(Person { row: Some(row), ..Person::new(listed.name.clone(), Likeness::Known) });
        }
    }
    for (person, row) in people.iter_mut().filter_map(|person| person.row.map(|row| (person, row))) {
        let listed = &roster.rows[row];
        (person.text, person.name) = (listed.name.clone(), names[row].clone());
        person.group = listed.group.clone().or(person.group.take());
    }
    unmatched
}
