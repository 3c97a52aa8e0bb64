//! Lines that say which part comes next.

use super::names::{Word, is_among, part_of_lab, words};
use crate::judge::PartNumber;

const MAX_HEADING: usize = 200;
const COMMENT_MARKS: [&str; 12] = ["#", "//", "/*", "(*", "{", "--", "|", "'", "\"\"\"", ";", "%", "*"];
const FUNCTION_WORDS: &str = "def function func procedure void int bool boolean static public алг функция процедура";
const LEAD_WORDS: &str = "решение код программа листинг solution code program listing for";
const SHARED_STEMS: [&str; 5] = ["общ", "вспомогат", "helper", "common", "shared"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading {
    pub part: PartNumber,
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
    let (part, last) = match (lead, rest) {
        (_, [first, second, ..])
            if second.range.start == first.range.end + 1
                && part_of_lab(first, second).is_some()
                && !line[first.range.end..].starts_with(' ')
                && lead.iter().all(is_lead) =>
        {
            (second.part()?, second)
        }
        (_, [number, ..]) if number.part().is_some() && lead.iter().all(is_lead) => {
            let gap = &line[all[at].range.end..number.range.start];
            (number.part().filter(|_| gap.chars().all(|mark| " \u{a0}\t№#_-.:".contains(mark)))?, number)
        }
        ([number], _) => (
            number
                .part()
                .filter(|_| !number.lower.is_ascii() || number.lower.len() > 1 || number.number().is_some())?,
            &all[at],
        ),
        ([number, ending], _) if ending.is_ordinal_ending() => (number.part()?, &all[at]),
        _ => return None,
    };
    let tail = &line[last.range.end..];
    let is_code = tail.starts_with(['(', '[', '_', ';', ',']) || tail.contains(['{', '[']) || is_assignment(tail);
    let is_member =
        tail.strip_prefix('.').is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_lowercase()));
    if (is_code || is_member) && !is_comment(line) {
        return None;
    }
    Some(Heading { part, is_sentence: tail.trim_start().starts_with(char::is_lowercase) })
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

/// `## 2. Pop a combination`, or a comment with only a number in it.
pub fn numbered(line: &str) -> Option<PartNumber> {
    let line = line.get(..line.floor_char_boundary(MAX_HEADING))?;
    let all = words(line);
    let first = all.first()?;
    let within_lab = all.get(1).and_then(|second| part_of_lab(first, second));
    let is_marked = is_comment(line) || (line.trim().ends_with([')', '.']) && all.len() == 1);
    within_lab.or(first.part()).filter(|_| first.number().is_some() && is_marked && !line.trim_start().starts_with('{'))
}

/// `def part2():`, `алг Часть2`.
pub fn function_for_part(line: &str) -> Option<PartNumber> {
    let all = words(line.get(..line.floor_char_boundary(MAX_HEADING))?);
    let at = all.iter().position(|word| !is_among(&word.lower, FUNCTION_WORDS)).filter(|at| *at > 0)?;
    let number = all.get(at + 1).filter(|_| all[at].is_heading_word() && !line.trim_end().ends_with(");"))?;
    number.part().filter(|_| !is_comment(line) && !is_assignment(line))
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
            ("Решение задачи 4", 4),
            ("part1 = 5", 0),
            ("part1()", 0),
            ("part[1] += 2", 0),
            ("task1.append(x)", 0),
            ("print('Часть 1')", 0),
            ("for part in 1..5", 0),
            ("// конец части 1", 0),
            ("# как часть 1", 0),
            ("Часть 6", 0),
        ];
        for (line, part) in cases {
            assert_eq!(heading(line).map(|heading| heading.part), crate::class::intake::part_numbered(part), "{line}");
        }
    }
}
