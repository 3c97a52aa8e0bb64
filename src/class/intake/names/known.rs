//! Names that any reader knows for names. They only spare a question: students with other names are told apart too.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, OnceLock};

use super::sounds;

const GIVEN: &str = include_str!("given.txt");
const SURNAMES: &str = include_str!("surnames.txt");

// Each table is made when it is first needed, since most files' names need none.
static GIVEN_NAMES: Known = Known::new(GIVEN);
static KNOWN_SURNAMES: Known = Known::new(SURNAMES);
/// For each form of a given name, as it sounds, the names that it is a form of.
static FORMS: LazyLock<BTreeMap<String, BTreeSet<usize>>> = LazyLock::new(|| {
    let mut all: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    forms(GIVEN).for_each(|(name, form)| _ = all.entry(sounds(form)).or_default().insert(name));
    all
});

/// Each with the place of its name in the list.
fn forms(list: &'static str) -> impl Iterator<Item = (usize, &'static str)> {
    let names = list.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split(','));
    names.enumerate().flat_map(|(at, forms)| forms.split_ascii_whitespace().map(move |form| (at, form)))
}

struct Known {
    list: &'static str,
    spelled: OnceLock<BTreeSet<&'static str>>,
    /// The Russian ones, as they sound.
    romanised: OnceLock<BTreeSet<String>>,
}

impl Known {
    const fn new(list: &'static str) -> Self {
        Self { list, spelled: OnceLock::new(), romanised: OnceLock::new() }
    }

    fn has(&self, word: &str) -> bool {
        let all = || forms(self.list).map(|(_, form)| form);
        let spelled = || self.spelled.get_or_init(|| all().collect());
        let romanised = || self.romanised.get_or_init(|| all().filter(|form| !form.is_ascii()).map(sounds).collect());
        word.len() > 1
            && ((self.list.contains(word) && spelled().contains(word))
                || (word.is_ascii() && romanised().contains(&sounds(word))))
    }
}

/// The word is in lower case.
pub fn is_given_name(word: &str) -> bool {
    GIVEN_NAMES.has(word)
}

pub fn is_surname(word: &str) -> bool {
    KNOWN_SURNAMES.has(word)
}

/// `Ваня` and `Иван`, or `Bob` and `Robert`, each as it sounds.
pub fn are_one_given_name(left: &str, right: &str) -> bool {
    FORMS.get(left).zip(FORMS.get(right)).is_some_and(|(left, right)| !left.is_disjoint(right))
}
