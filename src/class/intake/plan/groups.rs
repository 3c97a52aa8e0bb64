//! The school class in a name.

use std::ops::RangeInclusive;

use super::step::{Role, Step};
use super::vocabulary::{GROUP_WORDS, LETTERED_GROUP_WORDS};
use crate::class::intake::words::{Parts, Word};

/// Within a longer name, other numbers are more likely to count something else.
const USUAL_YEARS: RangeInclusive<usize> = 7..=11;
const ALL_YEARS: RangeInclusive<usize> = 5..=13;

#[derive(Clone, Debug, Default)]
pub struct Group {
    /// `9А`.
    year: Option<String>,
    /// `Period 2`, `1 группа`.
    other: Option<String>,
}

impl Group {
    /// Of the steps of a path, the deepest of each kind.
    pub fn within<'a>(steps: impl Iterator<Item = &'a Self>) -> Self {
        steps.cloned().fold(Self::default(), |outer, inner| Self {
            year: inner.year.or(outer.year),
            other: inner.other.or(outer.other),
        })
    }

    pub fn name(&self) -> Option<String> {
        self.year.iter().chain(&self.other).cloned().reduce(|year, other| format!("{year} {other}"))
    }
}

impl Step {
    /// The folder `А` in `9 класс`.
    pub(super) fn read_as_letter_of(&mut self, outer: &Group) {
        let year = outer.year.as_ref().filter(|year| year.bytes().all(|byte| byte.is_ascii_digit()));
        if let (Some(year), [letter], false) = (year, &self.words[..], self.is_file)
            && letter.is_letter()
        {
            self.group.year = Some(format!("{year}{}", letter.lower.to_uppercase()));
            self.take(0, 1, Role::Group);
        }
    }

    /// `9А`, `9-1`, `9 класс`, `group 2`.
    pub(super) fn group_at(&mut self, at: usize, parts: &Parts) -> Option<usize> {
        let word = |at: usize| self.words.get(at).filter(|_| self.roles[at] == Role::Own);
        if let [kind, name] = &self.words[..]
            && (at == 0 && !self.is_file && kind.is("группа подгруппа") && !name.is_digits() && !name.is_letter())
        {
            self.group.other = Some(self.text.trim().to_owned());
            return self.take(0, 2, Role::Group);
        }
        let is_lettered = self.words[at].is(LETTERED_GROUP_WORDS) && word(at + 1).is_some_and(Word::is_letter);
        let start = at + usize::from(self.words[at].is(GROUP_WORDS) || (is_lettered && !self.is_file));
        let is_of_lab = start > 0 && (self.words[start - 1].is_lab_word() || self.words[start - 1].is_heading_word());
        let years = if !self.is_file && self.words.len() == 2 { ALL_YEARS } else { USUAL_YEARS };
        let is_year = self.number_at(start).is_some_and(|year| years.contains(&year) && year > parts.count());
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
        end += usize::from(
            !is_year
                && word(end).is_some_and(Word::is_ordinal_ending)
                && word(end + 1).is_some_and(|after| after.is(GROUP_WORDS)),
        );
        let is_named_after = word(end).is_some_and(|after| after.is(GROUP_WORDS));
        let is_named_before = start > at && word(start).is_some_and(|mark| mark.is_digits() || mark.is_letter());
        // In `Ким 1 группа 2.py` the 1 is a part.
        let has_own_number = is_named_after
            && word(end + 1).is_some_and(|next| next.is_digits() || next.is_letter())
            && self.gap(end + 1).chars().count() < 2;
        let is_subgroup = !is_of_lab
            && is_named_after
            && !has_own_number
            && self.number_at(start).is_some()
            && (!self.is_file || self.group.year.is_some() || end > start + 1);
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
        *(if is_year { &mut self.group.year } else { &mut self.group.other }) = Some(group);
        self.take(at, end - at, Role::Group)
    }
}
