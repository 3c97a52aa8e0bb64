//! Words that any reader knows for no name. Nothing in a listing tells `Design.pdf` from `Osei.pdf`: only the language does.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{is_known_name, sounds};
use crate::class::intake::words::Word;

const EVERYDAY: &str = include_str!("everyday.txt");
const ENGLISH_ENDINGS: &str = "es ed er ers ing ings";
/// None of them makes a surname.
const RUSSIAN_ENDINGS: &str = "а я о е ы и у ю ь ей ой ом ам ах ый ий ая ое ее ые ие ия ии ию ка ки ку ке ить ать";
/// They are names too, unless they stand between other words.
const LINKS: &str = "a an at by do go in my of on to up в и из к на не от по с со";
/// With an ending, a shorter English word is too like somebody's name: `Bader`, `Sams`.
const LEAST_INFLECTED: usize = 4;
/// In Latin letters, a shorter Russian stem is too like somebody's name.
const LEAST_ROMANISED: usize = 5;

fn stems() -> impl Iterator<Item = &'static str> {
    EVERYDAY.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_ascii_whitespace)
}

static STEMS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| stems().collect());
static ROMANISED: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    stems().filter(|stem| !stem.is_ascii()).map(sounds).filter(|stem| stem.len() >= LEAST_ROMANISED).collect()
});
static ROMANISED_ENDINGS: LazyLock<String> = LazyLock::new(|| sounds(RUSSIAN_ENDINGS));

fn less_endings<'a>(word: &'a str, endings: &'a str) -> impl Iterator<Item = &'a str> {
    endings.split(' ').filter_map(|ending| word.strip_suffix(ending))
}

fn is_english(word: &str) -> bool {
    let is_stem = |stem: &str| stem.len() >= LEAST_INFLECTED && STEMS.contains(stem);
    // `moving` and `popped`.
    let is_respelt = |stem: &str| {
        let is_doubled = matches!(stem.as_bytes(), [_, _, .., before, last] if before == last);
        is_stem(&format!("{stem}e")) || (is_doubled && STEMS.contains(&stem[..stem.len() - 1]))
    };
    let word = word.strip_prefix("un").filter(|rest| rest.ends_with("ed")).unwrap_or(word);
    less_endings(word, "s").any(is_stem)
        || less_endings(word, ENGLISH_ENDINGS).any(|stem| is_stem(stem) || is_respelt(stem))
}

fn is_romanised(word: &str) -> bool {
    let word = sounds(word);
    less_endings(&word, &ROMANISED_ENDINGS).any(|stem| ROMANISED.contains(stem))
}

pub fn is_everyday(word: &Word) -> bool {
    let is_found = match word.lower.is_ascii() {
        true => is_english(&word.lower) || is_romanised(&word.lower),
        false => less_endings(&word.lower, RUSSIAN_ENDINGS).any(|stem| STEMS.contains(stem)),
    };
    (is_found || STEMS.contains(word.lower.as_str())) && !word.is_listed && !is_known_name(word)
}

/// `Seating Plan`, `На проверку`, but not `Computer 5`, who may be somebody.
pub fn are_everyday(all: &[Word]) -> bool {
    all.iter().any(is_everyday) && all.iter().all(|word| word.is(LINKS) || is_everyday(word))
}
