//! The name that a student signs at the top of a program, or on a report's title page.

use super::headings::is_comment;
use crate::class::intake::names::{Likeness, is_full_name, is_surname};
use crate::class::intake::words::{Word, starts_with_any, words};

const MAX_LINES: usize = 25;
const MAX_LINE_BYTES: usize = 200;
const AUTHOR_WORDS: &str = "автор выполнил выполнила сделал сделала фио author name student by";
const TEACHER_STEMS: &str = "провери учител преподавател руководител teacher instructor";

pub fn author<'a>(lines: impl Iterator<Item = &'a str>, is_report: bool) -> Option<String> {
    let top = lines.filter(|line| !line.trim().is_empty()).take(MAX_LINES);
    // On a title page the name may stand a line or two under its label.
    let (mut lines_to_name, mut is_teachers) = (0_usize, false);
    for line in top.filter(|line| (is_report || is_comment(line)) && line.len() < MAX_LINE_BYTES) {
        let all = words(line);
        let label = all.iter().take(3).position(|word| word.is(AUTHOR_WORDS));
        let names_teacher = all.iter().any(|word| starts_with_any(&word.lower, TEACHER_STEMS));
        is_teachers = names_teacher || (is_teachers && label.is_none());
        lines_to_name = if label.is_some() { 3 } else { lines_to_name.saturating_sub(1) };
        let rest = &all[label.map_or(0, |at| at + 1)..];
        // The letter of a class is no initial.
        let is_of_name = |word: &Word| word.is_capitalised && !line[..word.range.start].ends_with(char::is_numeric);
        let runs = || rest.split(|word| !is_of_name(word));
        // A surname alone needs a label or a class beside it.
        let is_explained = label.is_some() || all.windows(2).any(|pair| pair[0].is_digits() && pair[1].is_letter());
        let surname = || runs().find(|run| is_explained && matches!(run, [only] if is_surname(only)));
        let Some(name) = runs().find(|run| (2..=3).contains(&run.len())).or_else(surname) else { continue };
        let is_labelled = label.is_some_and(|at| line[all[at].range.end..].trim_start().starts_with(':'));
        let is_name = name.len() == 1 || is_full_name(name) || (is_labelled && Likeness::of(name) >= Likeness::Pair);
        // With no label, a comment must hold the name and at most a class.
        let is_signature =
            lines_to_name > 0 || (!is_report && all.len() <= name.len() + 3 && name[0].range == all[0].range);
        if is_signature && !is_teachers && is_name {
            return Some(line[name[0].range.start..name[name.len() - 1].range.end].to_owned());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_is_told_from_a_title_and_from_the_teacher() {
        let cases = [
            ("# Author: Ama Ueda", false, "Ama Ueda"),
            ("// Ученикова Анна, 9А", false, "Ученикова Анна"),
            ("{ Выполнил ученик 9А Учеников И. }", false, "Учеников И"),
            ("Отчёт\nВыполнил:\nученик 9А класса\nГусь Иван\nПроверила: Ким Анна", true, "Гусь Иван"),
            ("Проверила:\nКим Анна\nВыполнил: Гусь Иван", true, "Гусь Иван"),
            ("# Учеников 9А", false, "Учеников"),
            ("# Ходов всего 8", false, ""),
            ("# ПОИСК ХОДОВ", false, ""),
            ("# sorted by Ball Colour", false, ""),
            ("name = 'Ann Lee'", false, ""),
        ];
        for (text, is_report, name) in cases {
            assert_eq!(author(text.lines(), is_report).unwrap_or_default(), name, "{text}");
        }
    }
}
