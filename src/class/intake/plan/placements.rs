//! The teacher's word on whose a file is.

use std::collections::{BTreeMap, BTreeSet};

use super::people::Person;
use super::{Entry, Whose};
use crate::base::diagnostic::{Diagnostic, did_you_mean};
use crate::class::intake::Placement;
use crate::class::intake::listing::{Item, tidy};
use crate::class::intake::names::{Likeness, PersonName};
use crate::class::intake::words::{Parts, fold};
use crate::judge::PartNumber;

const MAX_PATHS: usize = 100;

messages! {
    no_such_file(path) => "the decisions name `{path}`, which is not among the hand-ins",
        "в решениях указан путь `{path}`, но среди работ такого нет";
    no_such_part(path, part) => "the decisions make `{path}` part {part}, which the task does not have",
        "в решениях `{path}` назван частью {part}, но такой части в задании нет";
    two_students(student) => "more than one student is called `{student}`", "учеников с именем `{student}` несколько";
    say_which(names) => "write one of: {names}", "укажите одно из имён: {names}";
}

/// Moves files between people, and gives the parts that each file was said to be.
pub fn apply(
    placements: &[Placement],
    people: &mut Vec<Person>,
    entries: &mut [Entry],
    items: &[Item],
    parts: &Parts,
) -> Result<Vec<BTreeSet<PartNumber>>, Diagnostic> {
    let mut placed = vec![BTreeSet::new(); items.len()];
    // A word about a file outweighs one about its folder.
    let mut placements = Vec::from_iter(placements);
    placements.sort_by_key(|placement| placement.path.len());
    for placement in placements {
        let found = find(placement, items, parts)?;
        people.iter_mut().for_each(|person| person.items.retain(|item| !found.contains(item)));
        for &item in &found {
            entries[item].whose = Whose::Decided;
            placed[item].extend(placement.part);
        }
        if !placement.student.is_empty() {
            let student = student_for(people, &placement.student)?;
            people[student].items.extend(found);
        }
    }
    Ok(placed)
}

/// For each student, the fewest paths by which decisions can name all of their files and nobody else's.
pub fn own_paths(items: &[Item], entries: &[Entry], students: usize) -> Vec<Vec<String>> {
    let files = || items.iter().zip(entries).filter(|(item, _)| !item.is_ignored());
    let mut owners: BTreeMap<&[String], Option<usize>> = BTreeMap::new();
    for (item, entry) in files() {
        for length in 1..=item.steps.len() {
            owners.entry(&item.steps[..length]).or_insert(entry.student).take_if(|owner| Some(*owner) != entry.student);
        }
    }
    let mut paths = vec![BTreeSet::new(); students];
    for (item, student) in files().filter_map(|(item, entry)| Some((item, entry.student?))) {
        let mut above = (1..=item.steps.len()).map(|length| &item.steps[..length]);
        paths[student].extend(above.find(|path| owners[path] == Some(student)));
    }
    paths.into_iter().map(|own| own.into_iter().take(MAX_PATHS).map(|path| path.join("/")).collect()).collect()
}

/// The files that a decision is about. Its path may start at the pile, at one of its paths or at the current folder.
fn find(placement: &Placement, items: &[Item], parts: &Parts) -> Result<BTreeSet<usize>, Diagnostic> {
    let steps =
        |path: &str| Vec::from_iter(path.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")).map(tidy));
    let wanted = steps(&placement.path);
    let matching =
        |is_match: &dyn Fn(&Item) -> bool| BTreeSet::from_iter((0..items.len()).filter(|&item| is_match(&items[item])));

    let ways: [&dyn Fn(&Item) -> bool; 3] = [
        &|item: &Item| item.steps.starts_with(&wanted),
        &|item: &Item| steps(&item.path).starts_with(&wanted),
        &|item| item.steps[item.given..].starts_with(&wanted),
    ];
    if let Some(part) = placement.part.filter(|part| part.number() > parts.count()) {
        return Err(Diagnostic::error(no_such_part(&placement.path, part)));
    }
    ways.into_iter().map(matching).find(|found| !found.is_empty()).ok_or_else(|| {
        let paths: Vec<String> = items.iter().take(2000).map(|item| item.steps.join("/")).collect();
        Diagnostic::error(no_such_file(&placement.path))
            .with_hint(did_you_mean(&placement.path, paths.iter().map(String::as_str)))
    })
}

/// A name that nobody has makes a new student, which is how one hand-in is split in two.
fn student_for(people: &mut Vec<Person>, wanted: &str) -> Result<usize, Diagnostic> {
    let text = tidy(wanted.trim());
    let name = PersonName::new(&text);
    let ways: [&dyn Fn(&Person) -> bool; 4] = [
        &|person| fold(&person.shown) == fold(&text),
        &|person| person.id() == Some(&text),
        &|person| fold(&person.text) == fold(&text),
        // The decision may be older than the class list, which has renamed them.
        &|person| person.row.is_some() && name.is_personal() && name.is_within(&person.name),
    ];
    let matching = |is_match: &dyn Fn(&Person) -> bool| {
        Vec::from_iter((0..people.len()).filter(|&index| is_match(&people[index])))
    };
    match ways.into_iter().map(matching).find(|found| !found.is_empty()).as_deref() {
        Some(&[only]) => Ok(only),
        Some(several) => {
            let names = Vec::from_iter(several.iter().map(|&index| format!("`{}`", people[index].shown)));
            Err(Diagnostic::error(two_students(wanted)).with_hint(say_which(names.join(", "))))
        }
        None => {
            people.push(Person::new(text.clone(), Likeness::Known));
            Ok(people.len() - 1)
        }
    }
}
