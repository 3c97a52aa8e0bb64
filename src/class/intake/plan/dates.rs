//! The date and the time in a name, which tell one student's versions apart and never two students.

use super::step::{Role, Step};
use crate::class::intake::names::PEOPLE_WORDS;
use crate::class::intake::words::{Parts, Word};

const MONTHS: [&str; 12] = [
    "jan january янв января",
    "feb february фев февраля",
    "mar march мар марта",
    "apr april апр апреля",
    "may мая",
    "jun june июн июня",
    "jul july июл июля",
    "aug august авг августа",
    "sep sept september сен сент сентября",
    "oct october окт октября",
    "nov november ноя нояб ноября",
    "dec december дек декабря",
];
/// People are called these too, so with a capital they are months only before a year.
const MONTHS_OR_NAMES: &str = "jan mar march april may jun june august марта мая";

/// A day, and how many words it takes.
struct Day {
    /// Greater for a later day.
    order: i64,
    length: usize,
}

impl Step {
    pub(super) fn date_at(&mut self, at: usize, parts: &Parts) -> Option<usize> {
        let Day { order, length } = self.day_in_digits(at).or_else(|| self.day_in_words(at, parts))?;
        self.revision += order;
        self.take(at, length + self.time_at(at + length), Role::Serial)
    }

    /// How long each of the numbers from here on is.
    fn number_lengths(&self, at: usize) -> Vec<usize> {
        let run = (at..self.words.len()).take_while(|&at| self.words[at].is_digits() && self.roles[at] == Role::Own);
        run.map(|at| self.words[at].lower.len()).collect()
    }

    fn day_in_digits(&self, at: usize) -> Option<Day> {
        let lengths = self.number_lengths(at);
        let is_dotted = |count: usize| (1..count).all(|next| self.gap(at + next) == ".");
        let is_month = self.number_at(at + 1).is_some_and(|month| (1..=12).contains(&month));
        let length = match lengths[..] {
            [4, 2, 2, ..] | [2, 2, 4, ..] if is_month => 3,
            [1, 2, 4, ..] | [1 | 2, 2, 2, ..] if is_month && is_dotted(3) => 3,
            [2, 2, ..] if is_month && is_dotted(2) => 2,
            [8 | 12 | 14, ..] if self.words[at].lower.get(..8).is_some_and(is_date) => 1,
            _ => return None,
        };
        let mut digits = Vec::from_iter(self.words[at..at + length].iter().map(|word| word.lower.as_str()));
        if lengths[0] < 4 {
            digits.reverse();
        }
        Some(Day { order: String::from_iter(digits.concat().chars().take(8)).parse().unwrap_or(0), length })
    }

    /// `Oct 15, 2026` or `15 октября`.
    fn day_in_words(&self, at: usize, parts: &Parts) -> Option<Day> {
        let (day_at, month_at) = if self.words[at].is_digits() { (at, at + 1) } else { (at + 1, at) };
        let name = self.words.get(month_at).filter(|name| !name.is_name)?;
        let day = self.number_at(day_at).filter(|day| (1..=31).contains(day))?;
        let month = MONTHS.iter().position(|names| name.is(names))? + 1;
        // The number of `student12 - Oct 15` is the student's.
        let is_anothers = at > 0 && (self.gap(at).is_empty() || self.words[at - 1].is(PEOPLE_WORDS));
        let has_own_day = name.lower.is_ascii() && self.number_at(at + 2).is_some_and(|next| next <= 31);
        if self.gap(at + 1).chars().count() > 2 || (day_at == at && (is_anothers || has_own_day)) {
            return None;
        }
        let year = self.number_at(at + 2).filter(|year| (2000..2100).contains(year));
        let is_russian = !name.lower.is_ascii() && !name.is_capitalised && day_at == at;
        let may_be_part = day <= parts.count() && !self.words[at + 2..].iter().any(Word::is_heading_word);
        let order = year.unwrap_or(0) * 10_000 + month * 100 + day;
        (year.is_some() || is_russian || !(name.is(MONTHS_OR_NAMES) || may_be_part))
            .then(|| Day { order: order as i64, length: 2 + usize::from(year.is_some()) })
    }

    /// How many words `12-30-11`, `at 9.41.00 AM`, `931 PM` or Google Drive's `T101500Z-001` takes.
    fn time_at(&self, at: usize) -> usize {
        let is = |at: usize, list: &str| self.words.get(at).is_some_and(|word| word.is(list));
        let lead = usize::from(is(at, "at"));
        let lengths = self.number_lengths(at + lead);
        if is(at, "t") && self.number_lengths(at + 1) == [6] && is(at + 2, "z") {
            return 3 + usize::from(self.number_lengths(at + 3) == [3]);
        } else if (1..=3).contains(&lengths.len()) && is(at + lead + lengths.len(), "am pm") {
            return lead + lengths.len() + 1;
        }
        let count = lengths.iter().take_while(|length| matches!(length, 2 | 4 | 6)).count();
        if count > 0 { lead + count } else { 0 }
    }
}

/// As `20240315` is.
pub fn is_date(digits: &str) -> bool {
    let is_day = |date: u32| (1..=12).contains(&(date / 100 % 100)) && (1..=31).contains(&(date % 100));
    digits.len() == 8 && digits.starts_with("20") && digits.parse().is_ok_and(is_day)
}
