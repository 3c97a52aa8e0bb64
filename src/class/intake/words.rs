//! Names and headings as words, and what a task's parts are called.

use std::ops::Range;

use crate::base::diagnostic::Text;
use crate::judge::PartNumber;

/// Each list is in lower case, with spaces between its words.
const PART_WORDS: &str = "part chast часть";
const TASK_WORDS: &str = "task problem exercise question zadanie zadacha задание задача упражнение пункт";
pub const SHORT_TASK_WORDS: &str = "p pt t z zad zadan ex q n no num nomer step ч з зад упр номер";
const LAB_WORDS: &str = "lab labs laba lr hw homework assignment dz work лаб лаба лабе лр \
    работа работе дз практика практическая";
const NUMBER_WORDS: [&str; 9] = [
    "i one first один первая первое первый pervaya",
    "ii two second два вторая второе второй vtoraya",
    "iii three third три третья третье третий tretya",
    "iv four fourth четыре четвертая четвертое четвертый chetvertaya",
    "v five fifth пять пятая пятое пятый pyataya",
    "vi six sixth шесть шестая шестое шестой",
    "vii seven seventh семь седьмая седьмое седьмой",
    "viii eight eighth восемь восьмая восьмое восьмой",
    "ix nine ninth девять девятая девятое девятый",
];

pub fn is_among(word: &str, list: &str) -> bool {
    // The search for a substring is much the faster, and mostly fails.
    list.contains(word) && list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}

pub fn starts_with_any(word: &str, stems: &str) -> bool {
    stems.as_bytes().split(|&byte| byte == b' ').any(|stem| word.as_bytes().starts_with(stem))
}

pub fn fold(text: &str) -> String {
    let lower = text.to_lowercase();
    if lower.contains('ё') { lower.replace('ё', "е") } else { lower }
}

/// A key that sorts `s2` before `s10`, and `Ёлкин` among the `Е`.
pub fn natural_order(name: &str) -> String {
    let name: Vec<char> = fold(name).chars().collect();
    let runs = name.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    let padded = |run: &[char]| match run[0].is_ascii_digit() {
        true => format!("{:0>20}", String::from_iter(run)),
        false => String::from_iter(run),
    };
    runs.map(padded).collect()
}

/// A run of letters or of digits.
#[derive(Clone, Debug)]
pub struct Word {
    /// With `е` for `ё`.
    pub lower: String,
    pub range: Range<usize>,
    pub is_capitalised: bool,
    /// It is a word of some name on the class list, and so is nothing else.
    pub is_listed: bool,
    /// It has another meaning too, but stands where a name does.
    pub is_name: bool,
}

impl Word {
    fn new(text: &str, range: Range<usize>) -> Self {
        let written = &text[range.clone()];
        let is_capitalised = written.starts_with(char::is_uppercase);
        Self { lower: fold(written), is_capitalised, is_listed: false, is_name: false, range }
    }

    pub fn number(&self) -> Option<usize> {
        self.lower.parse::<u32>().ok().map(|number| number as usize)
    }

    pub fn is_digits(&self) -> bool {
        self.lower.starts_with(char::is_numeric)
    }

    pub fn is_letter(&self) -> bool {
        !self.is_digits() && self.lower.chars().count() == 1
    }

    /// In digits, words or Roman numerals.
    pub fn value(&self) -> Option<usize> {
        self.number().or_else(|| NUMBER_WORDS.iter().position(|list| self.is(list)).map(|index| index + 1))
    }

    /// As in `Part B` or `Задача Б`.
    pub fn place_in_alphabet(&self) -> Option<usize> {
        let place = |alphabet: &str| alphabet.chars().position(|letter| self.lower.starts_with(letter));
        place("abcdefgh").or(place("абвгде")).filter(|_| self.is_letter()).map(|at| at + 1)
    }

    pub fn is(&self, list: &str) -> bool {
        is_among(&self.lower, list)
    }

    /// "Part" and not "task", which may also be what the whole lab is called.
    pub fn is_part_word(&self) -> bool {
        self.is(PART_WORDS)
    }

    pub fn is_heading_word(&self) -> bool {
        self.is_part_word() || self.is(TASK_WORDS)
    }

    pub fn is_misspelt_heading_word(&self) -> bool {
        let mut known = PART_WORDS.split(' ').chain(TASK_WORDS.split(' '));
        known.any(|known| strsim::osa_distance(known, &self.lower) == 1)
    }

    /// As in `1st` and `1-я`.
    pub fn is_ordinal_ending(&self) -> bool {
        self.is("st nd rd th е я ая ое ья ье")
    }

    pub fn is_lab_word(&self) -> bool {
        self.is(LAB_WORDS) || self.lower.starts_with("лабораторн")
    }

    /// `ivanovpart` as two words, if it is a name run together with a word for a part.
    pub fn parted(&self, text: &str) -> Option<[Self; 2]> {
        let known = [PART_WORDS, TASK_WORDS, "lab laba лаба"].into_iter().flat_map(|list| list.split(' '));
        let lead = known.filter_map(|known| self.lower.strip_suffix(known)).find(|lead| lead.chars().count() > 2)?;
        self.cut_after(lead, text)
    }

    /// `partone` as two words.
    pub fn parted_from_count(&self, text: &str) -> Option<[Self; 2]> {
        let lead = PART_WORDS.split(' ').chain(TASK_WORDS.split(' ')).find(|known| self.lower.starts_with(known))?;
        self.cut_after(lead, text).filter(|[_, count]| !count.is_letter() && count.value().is_some())
    }

    fn cut_after(&self, lead: &str, text: &str) -> Option<[Self; 2]> {
        let at = self.range.start + text[self.range.clone()].char_indices().nth(lead.chars().count())?.0;
        Some([self.range.start..at, at..self.range.end].map(|range| Self::new(text, range)))
    }
}

/// `IvanovPart1` is three words, and `ИвановАИ` two.
pub fn words(text: &str) -> Vec<Word> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, letter) in text.char_indices() {
        let continues = previous.is_alphanumeric()
            && previous.is_numeric() == letter.is_numeric()
            && !(previous.is_lowercase() && letter.is_uppercase());
        match ranges.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(range) if continues => range.end = at + letter.len_utf8(),
            _ => ranges.push(at..at + letter.len_utf8()),
        }
        previous = letter;
    }
    ranges.into_iter().map(|range| Word::new(text, range)).collect()
}

/// All that intake knows of a task.
#[derive(Clone)]
pub struct Parts {
    /// For each part, the words of its title in each language.
    titles: Vec<[Vec<String>; 2]>,
}

impl Parts {
    /// With no titles, every one-digit number may be a part.
    pub fn new(titles: &[Text]) -> Self {
        let telling = |title: &str| telling_words(&words(title)).map(str::to_owned).collect();
        let mut titles: Vec<_> = titles.iter().map(|title| [telling(&title.en), telling(&title.ru)]).collect();
        if titles.is_empty() {
            titles.resize(NUMBER_WORDS.len(), Default::default());
        }
        Self { titles }
    }

    pub fn count(&self) -> usize {
        self.titles.len()
    }

    /// The part with this number. Where there is only one, no number stands for it.
    pub fn numbered(&self, number: Option<usize>) -> Option<PartNumber> {
        PartNumber::new(number?).filter(|part| self.count() > 1 && part.number() <= self.count())
    }

    pub fn is_in_title(&self, word: &Word, part: PartNumber) -> bool {
        let mut title = self.titles.get(part.index()).into_iter().flatten().flatten();
        title.any(|titled| is_same_stem(titled, &word.lower))
    }

    pub fn is_in_any_title(&self, word: &Word) -> bool {
        self.titles.iter().flatten().flatten().any(|titled| is_same_stem(titled, &word.lower))
    }

    /// The parts whose titles have the most of these words, if any has one.
    pub fn nearest(&self, said: &[Word]) -> Vec<PartNumber> {
        let parts = Vec::from_iter((1..=self.count()).filter_map(|number| self.numbered(Some(number))));
        let shared = |part: PartNumber| said.iter().filter(|word| self.is_in_title(word, part)).count();
        let most = parts.iter().map(|&part| shared(part)).max().unwrap_or(0);
        parts.into_iter().filter(|&part| most > 0 && shared(part) == most).collect()
    }

    /// The part whose title these words are, give or take their endings.
    pub fn titled(&self, said: &[Word]) -> Option<PartNumber> {
        let said: Vec<&str> = telling_words(said).collect();
        let is_said = |title: &Vec<String>| {
            title.len() == said.len() && title.iter().zip(&said).all(|(titled, said)| is_same_stem(titled, said))
        };
        let index = self.titles.iter().position(|title| !said.is_empty() && title.iter().any(is_said))?;
        self.numbered(Some(index + 1))
    }
}

fn telling_words(words: &[Word]) -> impl Iterator<Item = &str> {
    let is_telling = |word: &&Word| word.lower.chars().count() > 2 && !word.is_digits() && !word.is("the with and для");
    words.iter().filter(is_telling).map(|word| word.lower.as_str())
}

/// «хода» and «ход», but not «Ходов», who is somebody.
fn is_same_stem(left: &str, right: &str) -> bool {
    let stem = |word| str::trim_end_matches(word, |letter| "аеиоуыэюяйьs".contains(letter));
    stem(left) == stem(right)
}
