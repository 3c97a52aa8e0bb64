//! Whether words are like a person's name, and whether two names may be one person's.

mod everyday;
mod known;
mod remarks;

pub use everyday::{are_everyday, is_everyday};
pub use remarks::{opening_pair, without_remark};

use unicode_normalization::UnicodeNormalization;

use super::words::{Word, is_among, words};

/// A number after one of these counts people.
pub const PEOPLE_WORDS: &str =
    "st student pupil user id participant uchenik ученик ученица студент участник team команда";
const ABSTRACT_NOUN_ENDINGS: &str =
    "ция ции ие ния ство ость tion tions ment ments ources ials outs ures ises eets ities grams";
/// The neuter and the plural, which no surname is in.
const ADJECTIVE_ENDINGS: &str = "ое ые ее ои";
/// Of plurals, mostly. Few surnames have them.
const NOUN_ENDINGS: &str = "ы ки чи ия тка чка рка вка ages ples ules iles ets ics sts lts pts ols eos";
const SURNAME_ENDINGS: &str = "ов ев ин ын ова ева ина ына ский цкий ская цкая ской енко ейко чук нюк ян дзе швили вич \
    вна ov ev ova eva ina kin nin hin tin lin min sky skiy skii ski skaya enko chuk yan dze vich";
const GENERATIONS: &str = "jr jnr junior sr snr senior мл ст младший младшая старший старшая";
const STUDENT_SOUNDS: &str = "uchenik uchenica student";
/// For the letters from `а` to `я`.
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
    /// It has a surname's ending, is a common name, or is on the class list.
    Known,
}

pub fn is_surname(word: &Word) -> bool {
    let has_ending = SURNAME_ENDINGS.split(' ').any(|ending| word.lower.ends_with(ending));
    !known::is_given_name(&word.lower)
        && ((has_ending && word.lower.chars().count() > 4) || known::is_surname(&word.lower))
}

fn is_known_name(word: &Word) -> bool {
    is_surname(word) || known::is_given_name(&word.lower)
}

fn is_common_word(word: &Word, endings: &str) -> bool {
    let is_long = !word.lower.is_ascii() || word.lower.len() > 7;
    is_long && !word.is_listed && endings.split(' ').any(|end| word.lower.ends_with(end)) && !is_known_name(word)
}

/// `Моё`, `Авторское`, `Правильные`.
pub fn describes_a_thing(word: &Word) -> bool {
    is_common_word(word, ADJECTIVE_ENDINGS)
}

/// `Инструкция` and `Corrections` are nobody, whatever their capital.
pub fn names_a_thing(word: &Word) -> bool {
    describes_a_thing(word) || is_common_word(word, ABSTRACT_NOUN_ENDINGS)
}

/// An everyday word, or one that ends as they do: `Плакаты` and `Sprockets`, though also `Гварамия`.
pub fn may_name_a_thing(word: &Word) -> bool {
    let is_long = word.lower.chars().count() > 4;
    let has_ending = NOUN_ENDINGS.split(' ').any(|ending| word.lower.ends_with(ending));
    is_everyday(word) || names_a_thing(word) || (is_long && has_ending && !word.is_listed && !is_known_name(word))
}

/// A surname with a given name or an initial, as `ПОИСК ХОДОВ` is not.
pub fn is_full_name(name: &[Word]) -> bool {
    name.iter().any(|word| known::is_given_name(&word.lower))
        || (name.iter().any(is_surname) && name.iter().any(Word::is_letter))
}

/// One given name and no more, which inside a surname's folder is that same student's.
pub fn is_lone_given_name(text: &str) -> bool {
    matches!(&words(text)[..], [only] if known::is_given_name(&only.lower))
}

impl Likeness {
    pub fn of(all: &[Word]) -> Self {
        let named: Vec<&Word> = all.iter().filter(|word| !word.is_digits()).collect();
        // `Mark scheme` is a phrase.
        let is_even = named.iter().all(|word| word.is_capitalised == named[0].is_capitalised || word.is_letter());
        let is_known = |(index, word): (usize, &&Word)| {
            (is_surname(word) || (is_even && is_known_name(word))) && (word.is_capitalised || index == 0)
        };
        let is_spaced = named.windows(2).any(|pair| pair[0].range.end < pair[1].range.start || pair[1].is_letter());
        match named[..] {
            _ if named.iter().all(|word| word.is_letter()) && named.len() < all.len() => Self::Number,
            [first, ..] if first.is(PEOPLE_WORDS) && all.len() > 1 => Self::Known,
            [_, ..] if named.iter().all(|word| word.is_listed) => Self::Known,
            _ if named.len() < 5 && named.iter().enumerate().any(is_known) => Self::Known,
            [_, ..] if named.iter().all(|word| names_a_thing(word)) => Self::Word,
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

    /// As `Lee Jr` is beside `Lee`.
    pub fn is_of_another_generation(&self, other: &Self) -> bool {
        let generation = |name: &Self| name.spelled.iter().find(|word| is_among(word, GENERATIONS)).cloned();
        generation(self) != generation(other)
    }

    pub fn shares_a_word(&self, other: &Self) -> bool {
        self.words.iter().any(|word| other.words.contains(word) && !is_among(word, STUDENT_SOUNDS))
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

    /// `aadams`, `adams_a` or `ivanov.ii`: one word of the other name, and the initials of the rest.
    pub fn is_login_of(&self, other: &Self) -> bool {
        let is_built_on = |word: &String| {
            let are_initials = |letters: &str| {
                let rest = other.words.iter().filter(|own| *own != word).chain(&other.initials);
                let mut initials = Vec::from_iter(rest.filter_map(|own| own.chars().next()));
                let mut take = |letter| initials.iter().position(|&own| own == letter).map(|at| initials.remove(at));
                !letters.is_empty() && letters.chars().all(|letter| take(letter).is_some())
            };
            // Ivanova is no login of Andrey Ivanov's.
            let after = self.joined.strip_prefix(word).filter(|rest| *rest != "a" || !word.ends_with(['v', 'n']));
            word.len() > 2 && after.into_iter().chain(self.joined.strip_suffix(word)).any(are_initials)
        };
        self.is_latin() && other.words.iter().any(is_built_on)
    }

    /// `wstone` beside `Stone`.
    pub fn is_login_with(&self, other: &Self) -> bool {
        let is_in_login = |word: &String| self.joined.ends_with(word) && self.joined.len() - word.len() <= 2;
        matches!((&self.words[..], &other.words[..]), ([_], [word]) if word.len() > 3 && is_in_login(word))
    }

    /// `Ваня`, `Аня П`, `AL`, `Ким Ал` or `Петровой Анны`: each word is one of the other's, in another form.
    pub fn is_loose_form_of(&self, other: &Self) -> bool {
        let is_declined = |own: &String, word: &String| own != word && stem(own) == stem(word);
        // `Иванова Александра` is somebody else.
        let is_genitive = self.is_full()
            && !self.is_latin()
            && !self.spelled.iter().any(|word| known::is_given_name(word))
            && self.words.iter().all(|own| other.words.iter().any(|word| is_declined(own, word)));
        let is_familiar = |own: &String| {
            other.words.iter().filter(|word| known::are_one_given_name(word, own)).any(|word| {
                Self { words: vec![word.clone()], initials: self.initials.clone(), ..Self::default() }.is_within(other)
            })
        };
        let initials = || other.words.iter().filter_map(|word| word.chars().next());
        let are_initials = self.joined.len() == 2
            && other.words.len() == 2
            && (initials().eq(self.joined.chars()) || initials().rev().eq(self.joined.chars()));
        let is_cut = |own: &String| {
            !known::is_given_name(own)
                && other.words.iter().any(|word| word.starts_with(own) && !self.words.contains(word))
        };
        let is_shortened = self.is_full()
            && self.shares_a_word(other)
            && self.words.iter().all(|own| other.words.contains(own) || is_cut(own));
        is_genitive || is_shortened || are_initials || matches!(&self.words[..], [own] if is_familiar(own))
    }

    /// `Иванов Ваня` beside `Иванов Иван Ильич`.
    pub fn is_familiar_form_of(&self, other: &Self) -> bool {
        let is_there =
            |own: &String| other.words.iter().any(|word| word == own || known::are_one_given_name(word, own));
        self.is_full() && self.shares_a_word(other) && self.words.iter().all(is_there)
    }

    /// `jsmith`, `Johnny` or `от Петровой`, which may be all that a second message is signed with.
    pub fn may_stand_for(&self, other: &Self) -> bool {
        let is_declined =
            |own: &String| other.surnames().any(|word| word.len() > 4 && own != word && stem(own) == stem(word));
        self.is_login_of(other)
            || self.is_loose_form_of(other)
            || (!self.is_latin() && self.surnames().any(is_declined))
    }

    pub fn may_sign_as(&self, other: &Self) -> bool {
        self.fits(other) || self.is_familiar_form_of(other) || other.is_familiar_form_of(self)
    }

    /// The words that are no given name, or the only word.
    pub fn surnames(&self) -> impl Iterator<Item = &String> {
        self.words
            .iter()
            .filter(|word| (!self.is_full() || !known::is_given_name(word)) && !is_among(word, STUDENT_SOUNDS))
    }

    pub fn shares_a_surname(&self, other: &Self) -> bool {
        self.surnames().any(|word| other.words.contains(word))
    }

    /// Not `PC 1` or `Team A`.
    pub fn is_personal(&self) -> bool {
        self.numbers.is_empty()
            && !self.words.is_empty()
            && !self.spelled.iter().any(|word| is_among(word, PEOPLE_WORDS))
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

/// A word as it sounds, less the ending of its case.
fn stem(word: &str) -> &str {
    word.trim_end_matches(['a', 'e', 'i', 'o', 'u'])
}

fn sounds(word: &str) -> String {
    let mut latin = String::new();
    for letter in word.chars() {
        match LATIN.get((letter as usize).wrapping_sub('а' as usize)) {
            Some(written) => latin += written,
            None if letter.is_ascii() => latin.push(letter),
            // `José` is often typed `Jose`.
            None => latin.push(std::iter::once(letter).nfd().next().filter(char::is_ascii).unwrap_or(letter)),
        }
    }
    for (written, sound) in SPELLINGS {
        if latin.contains(written) {
            latin = latin.replace(written, sound);
        }
    }
    latin
}

/// `9А` and `9A`, in different alphabets, are one class, and so are `9Б` and `9B`. `9А 1 группа` is within it.
pub fn may_be_one_group(left: &str, right: &str) -> bool {
    let key = |group: &str| words(group).iter().map(|word| sounds(&word.lower)).collect::<Vec<_>>();
    key(left).iter().zip(key(right)).all(|(left, right)| *left == right)
}
