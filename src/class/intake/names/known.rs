//! Names that any reader knows for names. They only spare a question: students with other names are told apart too.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::sounds;

/// For each form of a given name, as it sounds, the names that it is a form of.
type Forms = BTreeMap<String, BTreeSet<usize>>;

static GIVEN: LazyLock<Known> = LazyLock::new(|| Known::of(include_str!("given.txt")));
static SURNAMES: LazyLock<Known> = LazyLock::new(|| Known::of(include_str!("surnames.txt")));

#[derive(Default)]
struct Known {
    spelled: BTreeSet<&'static str>,
    /// The Russian ones, as they sound.
    romanised: BTreeSet<String>,
    forms: Forms,
}

impl Known {
    fn of(list: &'static str) -> Self {
        let mut known = Self::default();
        let names = list.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split(','));
        for (name, form) in
            names.enumerate().flat_map(|(at, forms)| forms.split_whitespace().map(move |form| (at, form)))
        {
            known.spelled.insert(form);
            known.romanised.extend((!form.is_ascii()).then(|| sounds(form)));
            known.forms.entry(sounds(form)).or_default().insert(name);
        }
        known
    }

    fn has(&self, word: &str) -> bool {
        self.spelled.contains(word) || (word.is_ascii() && self.romanised.contains(&sounds(word)))
    }
}

/// The word is in lower case.
pub fn is_given_name(word: &str) -> bool {
    GIVEN.has(word)
}

pub fn is_surname(word: &str) -> bool {
    SURNAMES.has(word)
}

/// `Ваня` and `Иван`, or `Bob` and `Robert`, each as it sounds.
pub fn are_one_given_name(left: &str, right: &str) -> bool {
    GIVEN.forms.get(left).zip(GIVEN.forms.get(right)).is_some_and(|(left, right)| !left.is_disjoint(right))
}
