//! One name on a file's path, and what each of its words is for, so far as the name alone can tell.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::class::intake::words::{Parts, Word, starts_with_any, words};
use crate::judge::PartNumber;

const SHORT_TASK_WORDS: &str = "p pt t z zad zadan ex q n no num nomer step ч з зад упр номер";
/// A number after one of these counts people.
pub const PEOPLE_WORDS: &str =
    "st student pupil user id participant uchenik ученик ученица студент участник team команда";
const GROUP_WORDS: &str = "class grade group period hour year room klass класс кл группа гр подгруппа поток смена";
/// These are a class only before a letter, since `Block 2` may be a part.
const LETTERED_GROUP_WORDS: &str = "block set section form";
const VERSION_WORDS: &str = "v ver version try attempt rev версия попытка";
const NEWER_WORDS: &str = "new final last latest fix fixed corrected updated resubmit resubmission again redo retake \
    новый новая новое новые итог финал еще раз заново испр";
const NEWER_STEMS: &str = "исправ итогов финальн окончательн последн переделан доработ пересдач обновлен isprav";
const OLDER_WORDS: &str = "old draft drafts backup copy kopiya старый старая старое старые копия черновик черновики";
/// A folder so named holds the work that came apart from the rest.
const LATE_WORDS: &str = "late latecomers overdue absent absentees sick makeup makeups emailed unsorted others поздно \
    поздние позже долги должники досдача";
const LATE_STEMS: &str = "опозда досда просроч";
/// Editors number their untitled files so.
const UNTITLED_WORDS: &str = "untitled document project документ безымянный текстовый папка";
/// These name nobody.
const COMMON_WORDS: &str = "main program prog code src source sources solution solutions sol answer answers report \
    readme notes note test tests doc docs file files folder archive submission submissions handins tasks parts helpers \
    helper utils util common lib bin debug release img image images pics photo photos screens screenshot screenshots \
    py cpp pas js cs java txt docx python pascal and of otchet otchyot reshenie class grade отчет отчеты решение \
    решения программа программы код ответ ответы файл файлы архив работы задания задачи части тест тесты фото скрин \
    скрины скриншот скриншоты снимок экрана по на для без имени информатика информатике домашнее домашняя питон паскаль класс";
/// What any program does. These only ever show that a file's name is a title.
const DEED_STEMS: &str = "check clear find remov delet solv search count swap провер поиск удал очист подсч";
/// The oldest pupils are in their eleventh year.
const LAST_YEAR: usize = 11;
const FIRST_YEAR: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It may tell one hand-in from another.
    Own,
    Common,
    Part,
    Group,
    /// A word such as "final".
    Revision,
    /// `v2`, a date, or the number that a second download gets.
    Serial,
    Late,
}

/// What stands before a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lead {
    Nothing,
    /// "Task", which may be a part or the whole lab.
    Task,
    /// `z`, `prog`.
    Short,
    Lab,
    Untitled,
    /// A word that we do not know, with no gap.
    Word,
}

/// A number that may be a part's. Only the names beside this one can tell.
#[derive(Clone, Debug)]
pub struct Number {
    /// Among the words.
    pub at: usize,
    pub value: usize,
    pub lead: Lead,
    pub is_padded: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    /// Without its extension.
    pub text: String,
    /// An archive is no file here, and no plain folder.
    pub is_file: bool,
    pub is_plain_folder: bool,
    pub words: Vec<Word>,
    pub roles: Vec<Role>,
    pub numbers: Vec<Number>,
    pub part: Option<PartNumber>,
    /// It lists parts, as in `part 2 and 3`.
    pub is_several: bool,
    pub group: Option<String>,
    /// Greater for a later version.
    pub revision: i64,
    /// It ends in `(2)`.
    pub is_copy: bool,
    /// It has a word from the task's titles, and too few others for a full name.
    pub is_topical: bool,
}

impl Step {
    pub fn read(text: &str, is_file: bool, is_plain_folder: bool, parts: &Parts, listed: &BTreeSet<String>) -> Self {
        let mut words = words(text);
        words.iter_mut().for_each(|word| word.is_listed = word.is_capitalised && listed.contains(&word.lower));
        let roles = vec![Role::Own; words.len()];
        let mut step = Self { text: text.to_owned(), is_file, is_plain_folder, words, roles, ..Self::default() };
        step.read_copy_number();
        let mut at = 0;
        while at < step.words.len() && step.roles[at] == Role::Own {
            let taken = step.date_at(at).or_else(|| step.part_at(at, parts)).or_else(|| step.group_at(at, parts));
            at += taken.or_else(|| step.version_at(at)).unwrap_or_else(|| step.word_at(at));
        }
        step.read_title(parts);
        let is_topic =
            |word: &Word| !word.is_listed && (parts.is_in_any_title(word) || starts_with_any(&word.lower, DEED_STEMS));
        step.is_topical =
            step.words.iter().any(is_topic) && step.own_words().filter(|word| !is_topic(word)).count() < 2;
        step
    }

    pub fn written(&self, words: Range<usize>) -> &str {
        &self.text[self.words[words.start].range.start..self.words[words.end - 1].range.end]
    }

    pub fn without_group(&self) -> String {
        let mut text = self.text.clone();
        for (word, _) in self.words.iter().zip(&self.roles).rev().filter(|(_, role)| **role == Role::Group) {
            text.replace_range(word.range.clone(), "");
        }
        text
    }

    /// What stands between the word `at` and the one before it.
    pub fn gap(&self, at: usize) -> &str {
        let start = at.checked_sub(1).map_or(0, |before| self.words[before].range.end);
        &self.text[start..self.words.get(at).map_or(self.text.len(), |word| word.range.start)]
    }

    /// The words that may be somebody's name, less the numbers.
    pub fn own_words(&self) -> impl Iterator<Item = &Word> {
        self.words
            .iter()
            .zip(&self.roles)
            .filter(|(word, role)| **role == Role::Own && !word.is_digits())
            .map(|(word, _)| word)
    }

    fn take(&mut self, at: usize, count: usize, role: Role) -> Option<usize> {
        self.roles[at..at + count].fill(role);
        Some(count)
    }

    fn number_at(&self, at: usize) -> Option<usize> {
        self.words.get(at).filter(|_| self.roles[at] == Role::Own)?.number()
    }

    /// Windows calls a second `part2` `part2 (1)`.
    fn read_copy_number(&mut self) {
        let last = self.words.len().saturating_sub(1);
        let number = self.number_at(last).filter(|&number| number < 100 && last > 0);
        if let Some(number) = number.filter(|_| self.gap(last).ends_with('(') && self.gap(last + 1) == ")") {
            self.roles[last] = Role::Serial;
            (self.is_copy, self.revision) = (true, number as i64);
        }
    }

    fn date_at(&mut self, at: usize) -> Option<usize> {
        let run = self.words[at..]
            .iter()
            .zip(&self.roles[at..])
            .take_while(|(word, role)| word.is_digits() && **role == Role::Own);
        let lengths: Vec<usize> = run.map(|(word, _)| word.lower.len()).collect();
        let is_dotted = |count: usize| (1..count).all(|next| self.gap(at + next) == ".");
        let is_month = self.number_at(at + 1).is_some_and(|month| (1..=12).contains(&month));
        let day = match lengths[..] {
            [4, 2, 2, ..] | [2, 2, 4, ..] if is_month => 3,
            [1, 2, 4, ..] | [1 | 2, 2, 2, ..] if is_month && is_dotted(3) => 3,
            [2, 2, ..] if is_month && is_dotted(2) => 2,
            [8, ..] if self.number_at(at).is_some_and(is_date) => 1,
            _ => return None,
        };
        let time = lengths[day..].iter().take_while(|length| matches!(length, 2 | 4 | 6)).count();
        let mut digits: Vec<&str> = self.words[at..at + day].iter().map(|word| word.lower.as_str()).collect();
        if lengths[0] < 4 {
            digits.reverse();
        }
        self.revision += digits.concat().parse::<i64>().unwrap_or(0);
        self.take(at, day + time, Role::Serial)
    }

    /// `part 2`, `2-я часть`, `часть 2 и 3`. After "task" a number in digits is left for its siblings to explain.
    fn part_at(&mut self, at: usize, parts: &Parts) -> Option<usize> {
        let word = &self.words[at];
        let next = self.words.get(at + 1).filter(|_| self.roles[at + 1] == Role::Own);
        let names_part = |word: &Word| word.is_heading_word() || word.is("части parts задания задачи tasks");
        if !names_part(word) {
            let ending = usize::from(word.is_digits() && next.is_some_and(Word::is_ordinal_ending));
            let has_own_number = self.words.get(at + ending + 2).is_some_and(Word::is_digits);
            self.words.get(at + ending + 1).filter(|after| after.is_heading_word() && !has_own_number)?;
            let is_initial = word.is_letter();
            self.part = self.part.or(Some(parts.numbered(word.value()).filter(|_| !is_initial)?));
            return self.take(at, ending + 2, Role::Part);
        }
        let (first, is_digits) = (next?.value()?, next?.is_digits());
        let mut end = at + 2;
        loop {
            let is_joined = self.words.get(end).is_some_and(|word| word.is("и and"));
            let is_listed = is_joined || matches!(self.gap(end), "," | ", " | "+" | "-" | "–" | "&");
            let number = end + usize::from(is_joined);
            match parts.numbered(self.number_at(number)) {
                Some(later) if is_listed && later.number() > first => end = number + 1,
                _ => break,
            }
        }
        self.is_several |= end > at + 2;
        if is_digits && !word.is_part_word() && !self.is_several {
            return None;
        }
        self.part = parts.numbered(Some(first)).or(self.part);
        self.take(at, end - at, Role::Part)
    }

    /// `9А`, `9-1`, `9 класс`, `group 2`.
    fn group_at(&mut self, at: usize, parts: &Parts) -> Option<usize> {
        let word = |at: usize| self.words.get(at).filter(|_| self.roles[at] == Role::Own);
        let is_lettered = self.words[at].is(LETTERED_GROUP_WORDS) && word(at + 1).is_some_and(Word::is_letter);
        let start = at + usize::from(self.words[at].is(GROUP_WORDS) || (is_lettered && !self.is_file));
        let is_of_lab = start > 0 && (self.words[start - 1].is_lab_word() || self.words[start - 1].is_heading_word());
        let is_year =
            self.number_at(start).is_some_and(|year| (FIRST_YEAR..=LAST_YEAR).contains(&year) && year > parts.count());
        let is_bound = |at: usize| matches!(self.gap(at), "" | " " | "-" | "_" | " «" | " \"" | "«" | "\"");
        let has_letter = word(start + 1).is_some_and(|letter| {
            let is_initial = !self.gap(start + 1).is_empty() && self.gap(start + 2).starts_with('.');
            let is_marker = letter.lower.is_ascii()
                && self.gap(start + 2).is_empty()
                && word(start + 2).is_some_and(Word::is_digits);
            // A lyceum's `9фм`.
            let is_profile = letter.lower.chars().count() == 2
                && self.gap(start + 1).is_empty()
                && !(letter.is_digits() || letter.is_ordinal_ending() || letter.is(GROUP_WORDS) || letter.is("ый kl"));
            (letter.is_letter() || is_profile) && is_bound(start + 1) && !is_initial && !is_marker
        });
        // In `Иванов-9-2.py`, with no other number, the 2 may as well be the part.
        let is_last_number =
            self.is_file && self.part.is_none() && !self.words.iter().skip(start + 2).any(Word::is_digits);
        let has_digit = word(start + 1).is_some_and(|digit| {
            let is_marked = self.gap(start + 1) == "-"
                || (!self.is_file && matches!(self.gap(start + 1), "." | "_"))
                || (!is_of_lab && self.gap(start + 1) == "." && !is_last_number);
            digit.is_digits() && digit.lower.len() == 1 && is_marked && !(is_last_number && self.gap(start) == "-")
        });
        let mut end = start + 1 + usize::from(is_year && (has_letter || has_digit));
        let is_named_after = word(end).is_some_and(|after| after.is(GROUP_WORDS));
        let is_named_before = start > at && word(start).is_some_and(|mark| mark.is_digits() || mark.is_letter());
        let is_subgroup =
            !self.is_file && self.words[start..].len() == 2 && self.words[start].is_digits() && is_named_after;
        if !(is_named_before || is_subgroup || (is_year && (end > start + 1 || is_named_after))) {
            return None;
        }
        let mut group = match is_year {
            true if has_letter => format!("{}{}", self.words[start].lower, self.words[start + 1].lower.to_uppercase()),
            true => self.written(start..end).to_owned(),
            false => self.written(at..end + usize::from(is_named_after)).to_owned(),
        };
        end += usize::from(is_named_after);
        if let Some(letter) = word(end).filter(|letter| is_named_after && !has_letter && letter.is_letter()) {
            group += &letter.lower.to_uppercase();
            end += 1;
        }
        self.group = Some(group);
        self.take(at, end - at, Role::Group)
    }

    /// `v2`, `попытка 3`, `2 версия`.
    fn version_at(&mut self, at: usize) -> Option<usize> {
        let (word, next) = (&self.words[at], self.words.get(at + 1).filter(|_| self.roles[at + 1] == Role::Own)?);
        // A folder so named may as well hold half of a class.
        let is_variant = self.is_file && word.is("вариант variant var вар");
        let is_before = (is_variant || word.is(VERSION_WORDS)) && (!word.is_letter() || self.gap(at + 1).is_empty());
        let is_after =
            next.is(VERSION_WORDS) && !next.is_letter() && !word.is_digits() && self.number_at(at + 2).is_none();
        let number = if is_before { next.number()? } else { word.value().filter(|_| is_after)? };
        self.revision += number as i64;
        self.take(at, 2, Role::Serial)
    }

    fn word_at(&mut self, at: usize) -> usize {
        let word = self.words[at].clone();
        // A compiler's folder is `bin`, and `Bin` is a given name.
        if word.is_listed || (word.is_capitalised && word.is("bin")) {
            return 1;
        }
        let is_alone = self.words.len() == 1;
        if let Some(value) = word.number().or(word.value().filter(|_| is_alone && !word.is_letter())) {
            let before = at.checked_sub(1).map(|before| (&self.words[before], self.roles[before]));
            let is_attached = self.gap(at).is_empty();
            let lead = match before {
                Some((before, Role::Own)) if before.is(PEOPLE_WORDS) => return 1,
                Some((before, Role::Common)) if before.is_heading_word() => Lead::Task,
                Some((before, Role::Common)) if before.is_lab_word() => Lead::Lab,
                Some((before, Role::Common)) if before.is(UNTITLED_WORDS) => Lead::Untitled,
                Some((before, Role::Common)) if is_attached || before.is(SHORT_TASK_WORDS) => Lead::Short,
                Some((_, Role::Own)) if is_attached => Lead::Word,
                _ => Lead::Nothing,
            };
            self.numbers.push(Number { at, value, lead, is_padded: word.lower.starts_with('0') });
            return 1;
        }
        // After a name, a letter is an initial.
        let follows_name = at > 0 && self.roles[at - 1] == Role::Own && !self.words[at - 1].is_digits();
        let may_be_initial = follows_name
            && (word.is_capitalised
                || !(self.gap(at + 1).is_empty() || (word.is("ч") && self.gap(at + 1).starts_with('.'))))
            && word.lower.chars().count() < 3;
        let is_short = word.is(SHORT_TASK_WORDS) && self.number_at(at + 1).is_some() && !may_be_initial;
        let is_ending = word.is_ordinal_ending() && !word.is_capitalised && at > 0 && self.words[at - 1].is_digits();
        let is_newer = word.is(NEWER_WORDS) || starts_with_any(&word.lower, NEWER_STEMS);
        let is_untitled =
            is_newer && self.words.get(at + 1).is_some_and(|next| next.is(UNTITLED_WORDS) || next.is("folder"));
        let is_older = word.is(OLDER_WORDS) || (word.is(VERSION_WORDS) && !word.is_letter());
        let is_common =
            word.is_heading_word() || word.is_lab_word() || word.is(UNTITLED_WORDS) || word.is(COMMON_WORDS);
        self.revision += 1000 * (i64::from(is_newer && !is_untitled) - i64::from(word.is(OLDER_WORDS)));
        self.roles[at] = match () {
            () if is_newer || is_older => Role::Revision,
            () if word.is(LATE_WORDS) || starts_with_any(&word.lower, LATE_STEMS) => Role::Late,
            () if is_short || is_ending || is_common || (word.lower == "и" && !word.is_capitalised && at == 0) => {
                Role::Common
            }
            () => Role::Own,
        };
        1
    }

    /// `Лучший ход`, or a name and then that.
    fn read_title(&mut self, parts: &Parts) {
        if self.part.is_some() || !self.numbers.is_empty() {
            return;
        }
        let titled = (0..self.words.len().min(4)).find_map(|start| Some((start, parts.titled(&self.words[start..])?)));
        if let Some((start, part)) = titled {
            self.part = Some(part);
            self.roles[start..].fill(Role::Part);
        }
    }
}

/// As `20240315` is.
fn is_date(digits: usize) -> bool {
    digits / 1_000_000 == 20 && (1..=12).contains(&(digits / 100 % 100)) && (1..=31).contains(&(digits % 100))
}
