//! The names of students' files.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::class::decisions::without_tag;
use crate::class::marking::digest_of;
use crate::class::{Class, Person};

const MAX_NAME_BYTES: usize = 120;
const MAX_TAG_BYTES: usize = 32;

/// A name for each student's file that is safe on every system. It comes from the student alone, so that somebody
/// who hands in late never takes it over: two who would share one both get a longer one.
pub fn file_names(class: &Class) -> Vec<String> {
    let plain = Vec::from_iter(class.students.iter().map(|student| plain_name(student.person)));
    let mut holders: BTreeMap<String, usize> = BTreeMap::new();
    plain.iter().for_each(|name| *holders.entry(name.to_lowercase()).or_default() += 1);
    let distinct = |(name, person): (String, &Person)| {
        let known_by = [Some(&person.name), person.id.as_ref(), person.group.as_ref()];
        let digest = || digest_of(known_by.map(|piece| piece.map_or("", String::as_str)));
        if holders[&name.to_lowercase()] > 1 { format!("{name}-{}", digest()) } else { name }
    };
    plain.into_iter().zip(class.students.iter().map(|student| student.person)).map(distinct).collect()
}

/// Whether [`file_names`] could have given this.
pub fn is_file_name(name: &str) -> bool {
    name.split('-').all(|word| word.chars().all(char::is_alphanumeric)) && !name.is_empty()
}

fn plain_name(person: &Person) -> String {
    // The tag comes only with a namesake, and the file's name must not change then.
    let bracketed = &person.name[without_tag(&person.name).len()..];
    let is_tag_repeated =
        [&person.id, &person.group].into_iter().flatten().any(|known| bracketed.contains(known.as_str()));
    let name = hyphenated(if is_tag_repeated { without_tag(&person.name) } else { &person.name }, MAX_NAME_BYTES);
    let tag = |tag: &Option<String>| {
        let tag = hyphenated(tag.as_deref().unwrap_or(""), MAX_TAG_BYTES);
        Some(tag).filter(|tag| !format!("-{name}-").contains(&format!("-{tag}-")))
    };
    let pieces = [tag(&person.group), Some(name.clone()), tag(&person.id)];
    let whole = Vec::from_iter(pieces.into_iter().flatten().filter(|piece| !piece.is_empty())).join("-");
    let lower = whole.to_lowercase();
    let is_device = matches!(lower.trim_end_matches(char::is_numeric), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    if whole.is_empty() || is_device { format!("student{whole}") } else { whole }
}

fn hyphenated(text: &str, max_bytes: usize) -> String {
    let text: String = text.nfc().collect();
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut joined = Vec::from_iter(words).join("-");
    joined.truncate(joined.floor_char_boundary(max_bytes));
    joined
}
