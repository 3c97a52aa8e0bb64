//! Lines that say which part comes next.

use crate::class::intake::words::{SHORT_TASK_WORDS, Word, is_among, words};

const MAX_HEADING: usize = 200;
const COMMENT_MARKS: [&str; 12] = ["#", "//", "/*", "(*", "{", "--", "|", "'", "\"\"\"", ";", "%", "*"];
const FUNCTION_WORDS: &str = "def function func procedure void int bool boolean static public алг функция процедура";
const LEAD_WORDS: &str = "решение код программа листинг solution code program listing for";
const SHARED_STEMS: [&str; 5] = ["общ", "вспомогат", "helper", "common", "shared"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading {
    pub number: usize,
    /// The second number of `3.1`, which is the part if the first is the whole lab's.
    pub within: Option<usize>,
    /// It says "part", and not "task".
    pub says_part: bool,
    /// Where its word for a part ends, and where its number does.
    pub lead_end: usize,
    pub end: usize,
    /// The number runs on into a sentence, as in "part 1 is used below".
    pub is_sentence: bool,
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    COMMENT_MARKS.iter().any(|mark| line.starts_with(mark))
}

/// `## Часть 2`, `// task 3.1: moves`, `Задание №4`, `1-я часть`, and so on.
pub fn heading(line: &str) -> Option<Heading> {
    if line.len() > 2 * MAX_HEADING {
        return None;
    }
    let all = words(line);
    // A string or a call that mentions a part is code.
    let before = line[..all.first()?.range.start].trim();
    if !is_comment(line) && before.contains(['"', '«', '“', '(', '.']) {
        return None;
    }
    let is_lead = |word: &Word| word.is_lab_word() || word.number().is_some() || is_among(&word.lower, LEAD_WORDS);
    let at = all.iter().take(7).position(Word::is_heading_word).or_else(|| solution_of(&all))?;
    let (lead, rest) = (&all[..at], &all[at + 1..]);
    let (number, within, last) = match (lead, rest) {
        (_, [number, after @ ..]) if number.value().is_some() && lead.iter().all(is_lead) => {
            let gap = &line[all[at].range.end..number.range.start];
            if !gap.chars().all(|mark| " \u{a0}\t№#_-.:".contains(mark)) {
                return None;
            }
            let second = after.first().filter(|second| is_dotted(line, number, second));
            (number, second.and_then(Word::number), second.unwrap_or(number))
        }
        ([number], _) if !(number.is_letter() && number.lower.is_ascii()) => (number, None, &all[at]),
        ([place, number], _) if place.is_digits() && place.value() == number.value() => (number, None, &all[at]),
        ([number, ending], _) if ending.is_ordinal_ending() => (number, None, &all[at]),
        _ => return None,
    };
    let tail = &line[last.range.end..];
    let is_code = tail.starts_with(['(', '[', '_', ';', ',']) || tail.contains(['{', '[']) || is_assignment(tail);
    let is_member =
        tail.strip_prefix('.').is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_lowercase()));
    if (is_code || is_member) && !is_comment(line) {
        return None;
    }
    Some(Heading {
        number: number.value()?,
        within,
        says_part: all[at].is_part_word(),
        lead_end: all[at].range.end,
        end: last.range.end,
        is_sentence: tail.trim_start().starts_with(char::is_lowercase),
    })
}

/// As `3.1` is.
fn is_dotted(line: &str, first: &Word, second: &Word) -> bool {
    first.is_digits() && second.is_digits() && matches!(&line[first.range.end..second.range.start], "." | "_" | "-")
}

pub fn is_heading(line: &str) -> bool {
    heading(line).is_some()
}

/// In «Решение части 2» the word for a part changes its ending.
fn solution_of(words: &[Word]) -> Option<usize> {
    let [first, second, ..] = words else { return None };
    (is_among(&first.lower, LEAD_WORDS) && is_among(&second.lower, "части задания задачи")).then_some(1)
}

/// A row of `=` only decorates a heading.
fn is_assignment(tail: &str) -> bool {
    tail.trim_end_matches(['=', ' ']).contains('=')
}

/// The number of `## 2. Pop a combination` or of `3.2)`, and the words after it.
pub fn numbered(line: &str) -> Option<(usize, Vec<Word>)> {
    let mut all = words(Some(line).filter(|line| line.len() <= MAX_HEADING)?);
    let at = usize::from(all.get(1).is_some_and(|second| is_dotted(line, &all[0], second)));
    let number = all.get(at)?;
    let is_marked =
        is_comment(line) || line.trim_start().starts_with('№') || line[number.range.end..].starts_with([')', '.']);
    let is_table = line.trim_start().starts_with('{') && line.contains(',');
    Some((number.number().filter(|_| is_marked && !is_table)?, all.split_off(at + 1)))
}

/// The number in a comment that is only a number in words, or a misspelt heading.
pub fn careless(line: &str) -> Option<usize> {
    match &words(Some(line).filter(|line| is_comment(line))?)[..] {
        [number] if !number.is_letter() => number.value(),
        [word, number] if word.is_misspelt_heading_word() => number.value(),
        _ => None,
    }
}

/// The words of a caption up to a part's number or letter, less that, and the number: `Q2`, `file task2.py`,
/// `Ann Lee, part B`. Only a run of such captions shows that they are headings.
pub fn counted(line: &str) -> Option<(Vec<String>, usize)> {
    let all = words(line);
    let is_lead = |word: &Word| {
        word.is_heading_word() || word.is("части задания задачи") || (word.is(SHORT_TASK_WORDS) && word.lower != "step")
    };
    let lead = all.iter().take(6).position(is_lead).filter(|_| !all[0].is("end конец"))?;
    let after = all.get(lead + 1).and_then(|next| next.number().or(next.place_in_alphabet()));
    let (at, number) = after
        .map(|number| (lead + 1, number))
        .or_else(|| lead.checked_sub(1).and_then(|at| Some((at, all[at].number()?))))?;
    Some(((0..=lead).filter(|&other| other != at).map(|other| all[other].lower.clone()).collect(), number))
}

/// `def part2():`, `алг Часть2`.
pub fn function_for_part(line: &str) -> Option<usize> {
    let all = words(line.get(..line.floor_char_boundary(MAX_HEADING))?);
    let at = all.iter().position(|word| !is_among(&word.lower, FUNCTION_WORDS)).filter(|at| *at > 0)?;
    let number = all.get(at + 1).filter(|_| all[at].is_heading_word() && !line.trim_end().ends_with(");"))?;
    number.value().filter(|_| !is_comment(line) && !is_assignment(line))
}

/// A heading over code that every part uses.
pub fn is_shared(line: &str) -> bool {
    let all = words(line.get(..line.floor_char_boundary(MAX_HEADING)).unwrap_or(""));
    all.len() <= 4 && all.iter().any(|word| SHARED_STEMS.iter().any(|stem| word.lower.starts_with(stem)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_are_told_from_code() {
        let cases = [
            ("Часть 1", 1),
            ("## **Задание №2.** Удаление", 2),
            ("// ===== PART 3 =====", 3),
            ("=== Часть 3 ===", 3),
            ("{ task 3.4 }", 4),
            ("2.5 Часть 5 (35 баллов)", 5),
            ("# Лабораторная работа 3, часть II", 2),
            ("1-я часть", 1),
            ("Вторая часть:", 2),
            ("2. Second part", 2),
            ("Решение задачи 4", 4),
            ("part1 = 5", 0),
            ("part1()", 0),
            ("part[1] += 2", 0),
            ("task1.append(x)", 0),
            ("print('Часть 1')", 0),
            ("for part in 1..5", 0),
            ("// конец части 1", 0),
            ("# как часть 1", 0),
        ];
        for (line, part) in cases {
            assert_eq!(heading(line).map_or(0, |found| found.within.unwrap_or(found.number)), part, "{line}");
        }
    }
}
