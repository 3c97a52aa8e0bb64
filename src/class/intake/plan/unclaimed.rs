//! What the walk of the tree gave to nobody, and is somebody's all the same.

use std::collections::{BTreeMap, BTreeSet};

use super::branch::Work;
use super::labels::{Label, Sort};
use super::people::Person;
use super::vocabulary::ANSWERS_WORDS;
use crate::class::intake::kinds::{Kind, Name};
use crate::class::intake::listing::Item;
use crate::class::intake::names::Likeness;
use crate::class::intake::words::{fold, is_among, words};

/// Gives a student the loose files beside theirs that only their programs import, and the notes and pictures whose
/// names start with theirs.
pub fn adopt_files(people: &mut [Person], listed: &[usize], items: &[Item], labels: &[Label], works: &[Work]) {
    let folder = |item: usize| items[item].steps.split_last().map(|(_, folder)| folder);
    let mut neighbours: BTreeMap<_, BTreeSet<usize>> = BTreeMap::new();
    let mut importers: BTreeMap<_, BTreeSet<usize>> = BTreeMap::new();
    let mut claimed = BTreeSet::new();
    for (index, person) in people.iter().enumerate() {
        for &item in &person.items {
            claimed.insert(item);
            neighbours.entry(folder(item)).or_default().insert(index);
            for name in items[item].summary().iter().flat_map(|summary| &summary.imports) {
                importers.entry((folder(item), name.clone())).or_default().insert(index);
            }
        }
    }
    let key = |text: &str| String::from_iter(words(text).into_iter().map(|word| word.lower + " "));
    let names = Vec::from_iter(people.iter().map(|person| key(&person.text)));
    for &item in
        listed.iter().filter(|&&item| works[item].has_files && !works[item].has_parts() && !claimed.contains(&item))
    {
        let stem = Name::of_file(items[item].name()).stem;
        let (own, is_teachers) = (key(stem), labels[item].is_teachers_below(0));
        let is_named = |index: &usize| !is_teachers && !names[*index].is_empty() && own.starts_with(&names[*index]);
        let named = neighbours.get(&folder(item)).into_iter().flatten().copied().filter(is_named);
        let owners = importers
            .get(&(folder(item), fold(stem)))
            .map_or_else(|| named.collect(), |all| Vec::from_iter(all.clone()));
        if let [only] = owners[..] {
            people[only].items.push(item);
        }
    }
}

/// A folder of programs among students' folders is somebody's, even if its name does not say whose. `listed` are the
/// files that were shared out among `people`.
pub fn unclaimed_folders(
    people: &[Person],
    listed: &[usize],
    items: &[Item],
    labels: &[Label],
    works: &[Work],
) -> Vec<Person> {
    let (mut claimed, mut rows) = (BTreeSet::new(), BTreeMap::new());
    for (person, &item) in people.iter().flat_map(|person| person.items.iter().map(move |item| (person, item))) {
        let steps = &items[item].steps[..];
        claimed.extend((1..=steps.len()).map(|length| &steps[..length]));
        rows.extend(person.depth.checked_sub(1).and_then(|above| steps.get(..above)).map(|row| (row, person)));
    }
    let mut folders: BTreeMap<&[String], Vec<usize>> = BTreeMap::new();
    for &item in listed {
        let steps = &items[item].steps[..];
        if let Some(folder) = (1..steps.len()).map(|length| &steps[..length]).find(|path| !claimed.contains(path)) {
            folders.entry(folder).or_default().push(item);
        }
    }
    let is_teachers =
        |item: usize| labels[item].pieces.iter().any(|piece| piece.sort == Sort::Teachers || piece.is_thing);
    let student = |(folder, within): (&[String], Vec<usize>)| {
        let (name, row) = folder.split_last()?;
        let neighbour = rows.get(row)?;
        let name = if Kind::of_file(name) == Kind::Archive { Name::of_file(name).stem } else { name };
        let has_programs = within.iter().any(|&item| !works[item].programs.is_empty() && !is_teachers(item));
        (has_programs && !is_among(fold(name).trim_matches(['_', '!']), ANSWERS_WORDS)).then(|| Person {
            is_unnamed: true,
            depth: folder.len(),
            place: neighbour.place.clone(),
            group: labels[within[0]].group.clone(),
            work: Work::sum(within.iter().map(|&item| &works[item])),
            items: within,
            ..Person::new(name.to_owned(), Likeness::Number)
        })
    };
    folders.into_iter().filter_map(student).collect()
}
