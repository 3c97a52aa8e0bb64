//! What the name of a file or folder says: whose it is, and which part.

use std::ops::Range;

use crate::judge::PartNumber;

/// The task is the course's lab 3, so `3.1` and `lab3_1` are its first part.
const LAB: u32 = 3;

/// Each list is in lower case, with spaces between its words.
const PART_WORDS: &str = "part chast часть";
const TASK_WORDS: &str = "task problem exercise question zadanie zadacha задание задача упражнение пункт";
const SHORT_TASK_WORDS: &str = "p pt t z zad zadan ex q n no num nomer step ч з зад упр номер";
const LAB_WORDS: &str = "lab labs laba lr l hw homework dz work match m лаб лаба лабе лр лабораторная лабораторной \
    работа работе дз практика";
/// A number after one of these counts people.
const PEOPLE_WORDS: &str = "s st student pupil user id uchenik ученик ученица студент team команда";
const VERSION_WORDS: &str = "v ver version variant var try attempt версия вариант попытка";
/// Words that name no person.
const COMMON_WORDS: &str = "main program prog code src source sources solution solutions sol answer answers report \
    readme notes note final new old copy fix fixed draft backup test tests untitled document doc docs file files \
    archive submission submissions handins project tasks parts helpers helper utils util common lib img images \
    screenshot screenshots py cpp pas js cs java txt python pascal st nd rd th and otchet otchyot reshenie \
    отчет отчёт решение решения программа программы код ответ ответы новый новая старый старая копия итог \
    исправлено черновик документ текстовый файл папка архив работы задания части условие по информатике е я ая ое и";
const NUMBER_WORDS: [&str; 5] = [
    "i one first один первая первое первый",
    "ii two second два вторая второе второй",
    "iii three third три третья третье третий",
    "iv four fourth четыре четвертая четвёртая четвертое четвёртое четвертый четвёртый",
    "v five fifth пять пятая пятое пятый",
];

const LITTER: &str = "__macosx __pycache__ node_modules venv site-packages thumbs.db desktop.ini obj x64 \
    cmakefiles cmake-build-debug cmakelists.txt assemblyinfo.cs";
const LITTER_EXTENSIONS: &str = "exe dll o obj class pyc pdb ilk ppu pcu sln csproj vcxproj filters user iml cbp \
    layout depend lpi lps bak tmp swp lnk";

pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// What systems, editors and compilers leave behind.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || is_among(&name, LITTER)
        || name.rsplit_once('.').is_some_and(|(_, extension)| is_among(extension, LITTER_EXTENSIONS))
}

/// A key that sorts `s2` before `s10`, and `Ёлкин` among the `Е`.
pub fn natural_order(name: &str) -> String {
    let name: Vec<char> = name.to_lowercase().replace('ё', "е").chars().collect();
    let runs = name.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    runs.map(
        |run| if run[0].is_ascii_digit() { format!("{:0>20}", String::from_iter(run)) } else { String::from_iter(run) },
    )
    .collect()
}

/// A run of letters or of digits.
pub struct Word {
    pub lower: String,
    pub range: Range<usize>,
}

impl Word {
    pub fn number(&self) -> Option<u32> {
        self.lower.parse().ok()
    }

    /// The part that this stands for, in digits, words or Roman numerals.
    pub fn part(&self) -> Option<PartNumber> {
        let spelled = || NUMBER_WORDS.iter().position(|list| is_among(&self.lower, list)).map(|index| index + 1);
        crate::class::intake::part_numbered(self.number().map(|number| number as usize).or_else(spelled)?)
    }

    /// Whether it is "part" or "task" in full, in some language.
    pub fn is_heading_word(&self) -> bool {
        is_among(&self.lower, PART_WORDS) || is_among(&self.lower, TASK_WORDS)
    }

    /// As in `1st` and `1-я`.
    pub fn is_ordinal_ending(&self) -> bool {
        is_among(&self.lower, "st nd rd th е я ая ое ья ье")
    }

    pub fn is_lab_word(&self) -> bool {
        is_among(&self.lower, LAB_WORDS)
    }
}

/// `IvanovPart1` is three words.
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
    ranges.into_iter().map(|range| Word { lower: text[range.clone()].to_lowercase(), range }).collect()
}

/// The part that `3.1` stands for.
pub fn part_of_lab(first: &Word, second: &Word) -> Option<PartNumber> {
    second.part().filter(|_| first.number() == Some(LAB) && second.number().is_some())
}

#[derive(Debug, Default, PartialEq)]
pub struct Meaning {
    pub part: Option<PartNumber>,
    /// The name says "part" or "task" before the number.
    pub is_explicit: bool,
    /// The number in `lab2`, which is a part only beside `lab1`.
    pub lab: Option<PartNumber>,
    /// What is left, which may be a student's name.
    pub owner: String,
}

/// Reads a name without its extension.
pub fn meaning(stem: &str) -> Meaning {
    let stem = without_copy_number(stem);
    let words = words(stem);
    let mut found = Meaning::default();
    let mut is_owner = vec![false; words.len()];
    let mut loose_numbers = Vec::new();
    let mut index = 0;
    while let Some(word) = words.get(index) {
        let (next, third) = (words.get(index + 1), words.get(index + 2));
        let next_number = next.and_then(Word::number);
        let is_task_word = word.is_heading_word() || (is_among(&word.lower, SHORT_TASK_WORDS) && next_number.is_some());
        let mut taken = 2;
        if let Some(next) = next.filter(|next| is_task_word && next.part().is_some() && !found.is_explicit) {
            let within_lab = third.and_then(|third| part_of_lab(next, third));
            // `part1-3` is several parts, and only its headings can tell them apart.
            let is_range = third.is_some_and(|third| {
                third.number().is_some() && third.part() > next.part() && stem[next.range.end..].starts_with('-')
            });
            found.part = within_lab.filter(|_| !is_among(&word.lower, PART_WORDS)).or(next.part());
            found.is_explicit = !is_range;
            taken += usize::from(third.is_some_and(|third| third.number().is_some() && third.part().is_some()));
        } else if let Some(number) = next_number.filter(|_| word.is_lab_word()) {
            found.lab = crate::class::intake::part_numbered(number as usize);
            found.part =
                found.part.or(crate::class::intake::part_numbered(number as usize % 10).filter(|_| number / 10 == LAB));
        } else if next_number.is_some() && is_among(&word.lower, PEOPLE_WORDS) {
            is_owner[index..index + 2].fill(true);
        } else if next_number.is_none() || !(is_task_word || is_among(&word.lower, VERSION_WORDS)) {
            taken = 1;
            let follower = next.filter(|next| !next.is_ordinal_ending()).or(third);
            if word.part().is_some() && found.part.is_none() && follower.is_some_and(Word::is_heading_word) {
                (found.part, found.is_explicit) = (word.part(), true);
            } else if word.number().is_some() {
                loose_numbers.push(index);
                is_owner[index] = true;
            } else {
                is_owner[index] = !(is_task_word || word.is_lab_word() || is_among(&word.lower, COMMON_WORDS));
            }
        }
        index += taken;
    }
    if found.part.is_none()
        && let Some((part, used)) = loose_part(&words, &loose_numbers)
    {
        found.part = Some(part);
        used.into_iter().for_each(|index| is_owner[index] = false);
    }
    found.owner = owner(stem, &words, &is_owner);
    found
}

/// A number on its own, or after the lab's, with the words that it took.
fn loose_part(words: &[Word], numbers: &[usize]) -> Option<(PartNumber, Vec<usize>)> {
    let is_date = numbers.len() > 2 && numbers.iter().any(|&index| words[index].lower.len() == 4);
    let small: Vec<usize> = numbers.iter().copied().filter(|&index| words[index].part().is_some()).collect();
    let part = match small[..] {
        _ if is_date => None,
        [only] => words[only].part(),
        [first, second] => part_of_lab(&words[first], &words[second]),
        _ => None,
    };
    Some((part?, small))
}

/// From the first word of the owner to the last, as written.
fn owner(stem: &str, words: &[Word], is_owner: &[bool]) -> String {
    let marked: Vec<_> = words.iter().zip(is_owner).collect();
    let runs = marked.chunk_by(|left, right| left.1 == right.1).filter(|run| *run[0].1);
    let pieces: Vec<_> = runs.map(|run| &stem[run[0].0.range.start..run[run.len() - 1].0.range.end]).collect();
    pieces.join(" ")
}

/// Windows calls a second `part2` `part2 (1)`.
fn without_copy_number(stem: &str) -> &str {
    let split = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    match split {
        Some((before, number)) if number.parse::<u8>().is_ok() && !before.is_empty() => before.trim_end(),
        _ => stem,
    }
}

/// A name that Moodle gave: `Full Name_123_assignsubmission_file`, then perhaps `_` and the file's own name.
#[derive(Debug, PartialEq)]
pub struct Moodle<'a> {
    pub student: &'a str,
    pub id: &'a str,
    pub file: &'a str,
}

pub fn moodle(name: &str) -> Option<Moodle<'_>> {
    let (who, what) = name.split_once("_assignsubmission_")?;
    let (student, id) = who.rsplit_once('_')?;
    Some(Moodle { student: student.trim(), id, file: what.split_once('_').map_or("", |(_, file)| file) })
}

/// Whether a folder is named for a school class, as `9А` and `group 2` are.
pub fn is_group(name: &str) -> bool {
    let words = words(name);
    let is_group_word = |word: &Word| is_among(&word.lower, "class group класс группа подгруппа");
    let is_mark = |word: &Word| word.number().is_some() || word.lower.chars().count() == 1;
    let is_year = |word: &Word| word.number().is_some_and(|year| (7..=11).contains(&year));
    words.len() > 1
        && words.iter().all(|word| is_group_word(word) || is_mark(word))
        && (words.iter().any(is_group_word) || (is_year(&words[0]) && words[1].number().is_none()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_the_part_and_the_owner() {
        let cases = [
            ("part1", 1, ""),
            ("Part_02 (1)", 2, ""),
            ("lab3_1", 1, ""),
            ("lab3-3", 3, ""),
            ("lab34", 4, ""),
            ("Задание 1", 1, ""),
            ("Задание №3.2", 2, ""),
            ("z4", 4, ""),
            ("5", 5, ""),
            ("3.1", 1, ""),
            ("2-я часть", 2, ""),
            ("Часть IV", 4, ""),
            ("third task", 3, ""),
            ("part2_v3_final", 2, ""),
            ("match3_5", 5, ""),
            ("IvanovPart2", 2, "Ivanov"),
            ("Иванов Пётр 9А лаба 3 задача 4", 4, "Иванов Пётр 9А"),
            ("s01_2", 2, "s01"),
            ("petrov3", 3, "petrov"),
            ("lab3", 0, ""),
            ("Отчёт по лабораторной 3", 0, ""),
            ("student2", 0, "student2"),
            ("part6", 0, ""),
            ("2024-03-15", 0, "2024-03-15"),
        ];
        for (stem, part, owner) in cases {
            let found = meaning(stem);
            assert_eq!(
                (found.part, found.owner.as_str()),
                (crate::class::intake::part_numbered(part), owner),
                "{stem}"
            );
        }
    }
}
