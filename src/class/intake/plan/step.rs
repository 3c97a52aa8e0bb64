//! One name on a file's path, and what each of its words is for, so far as the name alone can tell.

use std::collections::BTreeSet;
use std::ops::Range;

use super::groups::Group;
use super::vocabulary::*;
use crate::class::intake::names::{PEOPLE_WORDS, is_lone_given_name, is_surname};
use crate::class::intake::words::{Parts, SHORT_TASK_WORDS, Word, starts_with_any, words};
use crate::judge::PartNumber;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// A word with a number of its own, as in `Untitled2` or `python3`.
    Untitled,
    /// A word that we do not know, with no gap.
    Word,
    /// No number, but a letter alone, as contests name their problems, or after a lab's number: `lab4a`.
    Letter,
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
    /// Its part is only the likeliest reading.
    pub is_guessed: bool,
    pub group: Group,
    /// Greater for a later version.
    pub revision: i64,
    /// It ends in `(2)`.
    pub is_copy: bool,
    /// It has a word from the task's titles, and too few others for a full name.
    pub is_topical: bool,
}

impl Step {
    pub fn read(text: &str, is_file: bool, is_plain_folder: bool, parts: &Parts, listed: &BTreeSet<String>) -> Self {
        let mut words = parted_words(text);
        for word in &mut words {
            word.is_listed = word.is_capitalised && listed.contains(&word.lower);
            word.is_name = word.is_listed;
        }
        let step = Self { text: text.to_owned(), is_file, is_plain_folder, ..Self::default() }.with_words(words, parts);
        match step.half_of_a_name() {
            Some(at) => step.with_names(&[at], parts),
            None => step,
        }
    }

    /// The `New` of `Tom New` or the `Новый` of `Новый Иван`. After a surname it says which version this is.
    fn half_of_a_name(&self) -> Option<usize> {
        let mut own = (0..self.words.len()).filter(|&at| self.roles[at] == Role::Own && !self.words[at].is_digits());
        let precedes_given_name = |&at: &usize| {
            self.roles[at - 1] == Role::Revision
                && self.words[at - 1].is_capitalised
                && is_lone_given_name(&self.words[at].lower)
        };
        let doubtful = self.may_be_names().into_iter().find(|&at| self.words[at].is(ALSO_NAMES));
        let doubtful = doubtful.or_else(|| Some((1..self.words.len()).find(precedes_given_name)? - 1))?;
        let other = own.find(|&at| at != doubtful).filter(|_| own.all(|at| at == doubtful))?;
        let word = &self.words[other];
        let is_beside = other == doubtful + 1 || (other + 1 == doubtful && !is_surname(word));
        let is_name =
            word.is_capitalised && (word.lower.is_ascii() || is_lone_given_name(&word.lower)) && !word.is_letter();
        (is_beside && is_name && self.roles[doubtful] != Role::Common).then_some(doubtful)
    }

    /// The words before the part that may be of a name, though they mean something else: `New`, `Итогов`, `V1`.
    pub fn may_be_names(&self) -> Vec<usize> {
        let is_doubtful = |&at: &usize| {
            let word = &self.words[at];
            let is_initial = word.lower == "v" && at > 0 && self.roles[at - 1] == Role::Own;
            let has_meaning = self.roles[at] != Role::Own || starts_with_any(&word.lower, TEACHERS_STEMS);
            word.is_capitalised
                && !word.is_name
                && (word.is(ALSO_NAMES) || (has_meaning && (is_initial || is_surname(word))))
        };
        (0..self.words.len()).take_while(|&at| self.roles[at] != Role::Part).filter(is_doubtful).collect()
    }

    /// Read again, with the words at these places taken for names.
    pub fn with_names(&self, places: &[usize], parts: &Parts) -> Self {
        let mut words = self.words.clone();
        places.iter().for_each(|&at| words[at].is_name = true);
        let Self { is_file, is_plain_folder, .. } = *self;
        Self { text: self.text.clone(), is_file, is_plain_folder, ..Self::default() }.with_words(words, parts)
    }

    fn with_words(self, words: Vec<Word>, parts: &Parts) -> Self {
        let mut step = Self { roles: vec![Role::Own; words.len()], words, ..self };
        step.read_copy_number();
        let mut at = 0;
        while at < step.words.len() && step.roles[at] == Role::Own {
            let taken = step.date_at(at, parts).or_else(|| step.part_at(at, parts));
            let taken = taken.or_else(|| step.group_at(at, parts)).or_else(|| step.version_at(at));
            at += taken.unwrap_or_else(|| step.word_at(at));
        }
        if let Some(game) = step.game().filter(|game| !step.words[game.clone()].iter().any(Word::is_digits)) {
            step.roles[game].fill(Role::Common);
        }
        step.read_title(parts);
        let is_topic = |word: &Word| !word.is_name && parts.is_in_any_title(word);
        step.is_topical =
            step.words.iter().any(is_topic) && step.own_words().filter(|word| !is_topic(word)).count() < 2;
        step
    }

    pub fn written(&self, words: Range<usize>) -> &str {
        &self.text[self.words[words.start].range.start..self.words[words.end - 1].range.end]
    }

    /// The words that name the lab's game, as `Match-3` does.
    pub fn game(&self) -> Option<Range<usize>> {
        let is_same = |(word, said): (&Word, &str)| word.lower == said || (said == "3" && word.is("three три tri"));
        GAME_NAMES.iter().find_map(|name| {
            let length = name.split(' ').count();
            let at = self.words.windows(length).position(|run| run.iter().zip(name.split(' ')).all(is_same))?;
            Some(at..at + length)
        })
    }

    pub fn is_bracketed(&self, at: usize) -> bool {
        self.gap(at).ends_with(['(', '[']) && self.gap(at + 1).starts_with([')', ']'])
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

    pub(super) fn take(&mut self, at: usize, count: usize, role: Role) -> Option<usize> {
        self.roles[at..at + count].fill(role);
        Some(count)
    }

    pub(super) fn number_at(&self, at: usize) -> Option<usize> {
        self.words.get(at).filter(|_| self.roles[at] == Role::Own)?.number()
    }

    /// Windows calls a second `part2` `part2 (1)`.
    fn read_copy_number(&mut self) {
        let last = self.words.len().saturating_sub(1);
        let number = self.number_at(last).filter(|&number| number < 100 && last > 0);
        if let Some(number) = number.filter(|_| self.is_bracketed(last) && self.gap(last + 1).len() == 1) {
            self.roles[last] = Role::Serial;
            (self.is_copy, self.revision) = (true, number as i64);
        }
    }

    /// Makes the number in brackets one that may be a part's.
    pub fn count_copy_number(&mut self) {
        let at = self.words.len() - 1;
        let value = self.words[at].number().unwrap_or(0);
        (self.roles[at], self.is_copy, self.revision) = (Role::Own, false, self.revision - value as i64);
        self.is_guessed = true;
        self.numbers.push(Number { at, value, lead: Lead::Nothing, is_padded: false });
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
        // In `Задание А. Иванова` the letter is an initial, and in `задание в классе` a word.
        let is_apart = at + 2 >= self.words.len()
            || self.gap(at + 2).contains(['_', '-'])
            || (next?.is_capitalised && !self.gap(at + 2).contains('.'));
        let first = next?.value().or(next?.place_in_alphabet().filter(|_| is_apart))?;
        let is_digits = next?.is_digits();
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

    /// `v2`, `попытка 3`, `2 версия`.
    fn version_at(&mut self, at: usize) -> Option<usize> {
        let (word, next) = (&self.words[at], self.words.get(at + 1).filter(|_| self.roles[at + 1] == Role::Own)?);
        let is_tried = self.words.get(at + 2).is_some_and(|third| third.is(VERSION_WORDS) && !third.is_letter());
        if let Some(number) = word.number().filter(|_| next.is_ordinal_ending() && is_tried) {
            self.revision += number as i64;
            return self.take(at, 3, Role::Serial);
        }
        // A folder so named may as well hold half of a class.
        let is_variant = self.is_file && word.is(VARIANT_WORDS);
        let is_version = is_variant || (word.is(VERSION_WORDS) && !word.is_name);
        let is_before = is_version && (!word.is_letter() || self.gap(at + 1).is_empty());
        let is_after =
            next.is(VERSION_WORDS) && !next.is_letter() && !word.is_digits() && self.number_at(at + 2).is_none();
        let follows_name = at > 0 && matches!(self.roles[at - 1], Role::Own | Role::Part) && self.gap(at) != ".";
        let is_release = follows_name && next.lower == "0" && self.gap(at + 1) == ".";
        // After "attempt" a year starts a date.
        let number = if is_before { next.number()? } else { word.value().filter(|_| is_after || is_release)? };
        self.revision += i64::try_from(number).ok().filter(|&number| number < 1000)?;
        let has_point = is_before && word.is_letter() && self.gap(at + 2) == "." && self.number_at(at + 2).is_some();
        self.take(at, 2 + usize::from(has_point), Role::Serial)
    }

    fn word_at(&mut self, at: usize) -> usize {
        let word = self.words[at].clone();
        // A compiler's folder is `bin`, and `Bin` is a given name.
        if word.is_name || (word.is_capitalised && word.is("bin")) {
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
                Some((before, Role::Common)) if before.is(UNTITLED_WORDS) || before.lower == "python" => Lead::Untitled,
                Some((before, Role::Common)) if is_attached || before.is(SHORT_TASK_WORDS) => Lead::Short,
                Some((_, Role::Own)) if is_attached => Lead::Word,
                _ => Lead::Nothing,
            };
            // A camera's or a scanner's counter.
            if word.is_digits() && word.lower.len() > 3 && word.lower.starts_with('0') && lead != Lead::Task {
                return 1;
            }
            self.numbers.push(Number { at, value, lead, is_padded: word.lower.starts_with('0') });
            return 1;
        }
        let follows_lab = self.numbers.last().is_some_and(|last| last.lead == Lead::Lab && last.at + 1 == at)
            && (self.gap(at).is_empty() || (at + 1 == self.words.len() && !word.is_capitalised));
        if let Some(value) = word.place_in_alphabet().filter(|_| (is_alone || follows_lab) && self.is_file) {
            self.numbers.push(Number { at, value, lead: Lead::Letter, is_padded: false });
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

/// In `ivanovpart1` and `partone` no capital shows where a word ends.
fn parted_words(text: &str) -> Vec<Word> {
    let mut all = words(text);
    if let Some(pair) = all.last().and_then(|last| last.parted_from_count(text)) {
        all.splice(all.len() - 1.., pair);
    }
    for at in (1..all.len()).rev() {
        if let Some(pair) = all[at - 1].parted(text).filter(|_| all[at].is_digits()) {
            all.splice(at - 1..at, pair);
        }
    }
    all
}
