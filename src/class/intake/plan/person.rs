//! Whether words are like a person's name, and whether two names may be one person's.

use super::step::PEOPLE_WORDS;
use crate::class::intake::words::{Word, is_among, words};

const SURNAME_ENDINGS: &str = "ов ев ин ын ова ева ина ына ский цкий ская цкая ской енко ейко чук нюк ян дзе швили вич \
    вна ov ev ova eva ina kin nin hin tin lin min sky skiy skii ski skaya enko chuk yan dze vich";
const CYRILLIC: &str = "абвгдежзийклмнопрстуфхцчшщъыьэюя";
const LATIN: [&str; 32] = [
    "a", "b", "v", "g", "d", "e", "zh", "z", "i", "i", "k", "l", "m", "n", "o", "p", "r", "s", "t", "u", "f", "h", "c",
    "ch", "sh", "sh", "", "i", "", "e", "iu", "ia",
];
/// The ways of writing one Russian sound in Latin letters.
const SPELLINGS: [(&str, &str); 11] = [
    ("shch", "sh"),
    ("sch", "sh"),
    ("kh", "h"),
    ("ts", "c"),
    ("x", "ks"),
    ("w", "v"),
    ("yo", "e"),
    ("y", "i"),
    ("j", "i"),
    ("ie", "e"),
    ("ii", "i"),
];

/// How much like a name some words are. It only ever decides whether to ask, and what to call somebody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// `17`, `m01`.
    Number,
    Word,
    Capitalised,
    /// Two capitalised words, or one and an initial.
    Pair,
    Surname,
}

impl Likeness {
    pub fn of(all: &[Word]) -> Self {
        let named: Vec<&Word> = all.iter().filter(|word| !word.is_digits()).collect();
        let is_surname = |(index, word): (usize, &&Word)| {
            let has_ending = SURNAME_ENDINGS.split(' ').any(|ending| word.lower.ends_with(ending));
            has_ending && word.lower.chars().count() > 4 && (word.is_capitalised || index == 0)
        };
        let is_spaced = named.windows(2).any(|pair| pair[0].range.end < pair[1].range.start || pair[1].is_letter());
        match named[..] {
            _ if named.iter().all(|word| word.is_letter()) && named.len() < all.len() => Self::Number,
            [first, ..] if first.is(PEOPLE_WORDS) && all.len() > 1 => Self::Surname,
            [_, ..] if named.iter().all(|word| word.is_listed) => Self::Surname,
            _ if named.len() < 5 && named.iter().enumerate().any(is_surname) => Self::Surname,
            [_, _] | [_, _, _] if is_spaced && named.iter().all(|word| word.is_capitalised) => Self::Pair,
            [first, ..] if first.is_capitalised => Self::Capitalised,
            _ => Self::Word,
        }
    }
}

/// A name, less its alphabet, its case and the order of its words.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PersonName {
    /// Sorted.
    words: Vec<String>,
    initials: Vec<String>,
    numbers: Vec<String>,
    /// All the words run together, as a login has them.
    joined: String,
    /// Sorted, as they are spelled. Two spellings in one alphabet are two names, though they sound alike.
    spelled: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    Strangers,
    /// A letter or a number apart.
    Alike,
    /// One says less than the other, as `Ivanov I.` does beside `Ivan Ivanov`.
    Within,
    Same,
}

impl PersonName {
    pub fn new(text: &str) -> Self {
        let mut name = Self::default();
        for (index, word) in words(text).into_iter().enumerate() {
            let written = &text[word.range.clone()];
            let is_initials = index > 0 && written.chars().count() == 2 && written.chars().all(char::is_uppercase);
            if word.is_digits() {
                name.numbers.push(word.lower);
                continue;
            }
            name.joined += &word.lower;
            name.spelled.extend(if is_initials {
                word.lower.chars().map(String::from).collect()
            } else {
                vec![word.lower.clone()]
            });
            match is_initials || word.is_letter() {
                true => name.initials.extend(word.lower.chars().map(|letter| sounds(&letter.to_string()))),
                false => name.words.push(sounds(&word.lower)),
            }
        }
        name.joined = sounds(&name.joined);
        name.words.sort();
        name.spelled.sort();
        name
    }

    /// Equal for names that sound the same, with their words in any order.
    pub fn unordered(&self) -> Self {
        Self { joined: String::new(), spelled: Vec::new(), ..self.clone() }
    }

    pub fn is_latin(&self) -> bool {
        self.spelled.iter().all(|word| word.is_ascii())
    }

    pub fn is_full(&self) -> bool {
        self.words.len() > 1
    }

    /// As `Student 1` is beside `Student 2`.
    pub fn is_numbered_unlike(&self, other: &Self) -> bool {
        self.numbers.iter().zip(&other.numbers).any(|(own, others)| own != others)
    }

    pub fn shares_a_word(&self, other: &Self) -> bool {
        self.words.iter().any(|word| other.words.contains(word) && !is_among(word, "uchenik uchenica student"))
    }

    /// Whether all that this name says is true of the other. Numbers are not looked at.
    pub fn is_within(&self, other: &Self) -> bool {
        if let ([login], true) = (&self.words[..], self.initials.is_empty() && other.is_full()) {
            let is_pair = |first: &String| {
                login.strip_prefix(first).is_some_and(|rest| other.words.iter().any(|word| word == rest))
            };
            if *login == other.joined || other.words.iter().any(is_pair) {
                return true;
            }
        }
        let mut left: Vec<&String> = other.words.iter().collect();
        let mut find = |is_wanted: &dyn Fn(&str) -> bool| {
            left.iter().position(|word| is_wanted(word)).map(|at| left.remove(at)).is_some()
        };
        let has_words = !self.words.is_empty() && self.words.iter().all(|own| find(&|word| word == own));
        has_words
            && (other.initials.starts_with(&self.initials)
                || self.initials.iter().all(|initial| find(&|word| word.starts_with(initial))))
    }

    /// Like [`Self::is_within`], either way round. `Ivanov I. P.` fits `Ivan Ivanov`, who has a patronymic too.
    pub fn fits(&self, other: &Self) -> bool {
        let shortened = |name: &Self| Self { initials: name.initials[..1].to_vec(), ..name.clone() };
        let lacks_patronymic = |short: &Self, full: &Self| {
            short.initials.len() == 2
                && full.words.len() == 2
                && full.initials.is_empty()
                && shortened(short).is_within(full)
        };
        self.is_within(other) || other.is_within(self) || lacks_patronymic(self, other) || lacks_patronymic(other, self)
    }

    pub fn kinship(&self, other: &Self) -> Kinship {
        let has_same_words = self.words == other.words && self.initials == other.initials;
        let is_one_numbered = !self.is_numbered_unlike(other);
        match () {
            () if has_same_words && self.spelled != other.spelled && self.is_latin() == other.is_latin() => {
                Kinship::Alike
            }
            () if has_same_words && self.numbers == other.numbers => Kinship::Same,
            () if is_one_numbered && self.fits(other) => Kinship::Within,
            () if (has_same_words && !is_one_numbered) || (is_one_numbered && self.is_misspelling_of(other)) => {
                Kinship::Alike
            }
            () => Kinship::Strangers,
        }
    }

    /// `Ivanova` is no misspelling of `Ivanov`.
    pub fn is_misspelling_of(&self, other: &Self) -> bool {
        let (left, right) = (&self.joined, &other.joined);
        let is_feminine = left.strip_suffix('a') == Some(right) || right.strip_suffix('a') == Some(left);
        let is_near = left.len() > 5 && left.len().abs_diff(right.len()) < 2 && self.initials == other.initials;
        is_near && !is_feminine && strsim::osa_distance(left, right) == 1
    }
}

fn sounds(word: &str) -> String {
    let mut latin = String::new();
    for letter in word.chars() {
        match CYRILLIC.chars().position(|cyrillic| cyrillic == letter) {
            Some(at) => latin += LATIN[at],
            None => latin.push(letter),
        }
    }
    SPELLINGS.iter().fold(latin, |latin, (written, sound)| latin.replace(written, sound))
}

/// `9А` and `9A`, in different alphabets, are one class, and so are `9Б` and `9B`.
pub fn is_same_group(left: &str, right: &str) -> bool {
    let key = |group: &str| words(group).iter().map(|word| sounds(&word.lower)).collect::<Vec<_>>();
    key(left) == key(right)
}
