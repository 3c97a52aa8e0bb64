//! Leaves out what is not code: fences, headings, and the indent of the whole file.

use std::ops::Range;

use super::{aliases, is_blank, is_invisible, leading_word};
use crate::lang::syntax::Dialect;

const HEADINGS: [&str; 18] = [
    "часть",
    "задание",
    "задача",
    "пункт",
    "упражнение",
    "лабораторная",
    "лаба",
    "решение",
    "код",
    "part",
    "task",
    "problem",
    "exercise",
    "lab",
    "solution",
    "chast",
    "zadanie",
    "zadacha",
];
/// Words that make a heading only above the code, and only with a number.
const NUMBERED: [&str; 10] =
    ["program", "prog", "algorithm", "variant", "программа", "алгоритм", "алг", "вариант", "номер", "лр"];
const SECTIONS: [&str; 6] = [
    "основная программа",
    "главная программа",
    "основная часть",
    "основной алгоритм",
    "вспомогательные функции",
    "main program",
];
/// One range for each line, without its break. A line that is left out is empty.
pub fn code_lines(text: &str, dialect: Dialect) -> Vec<Range<usize>> {
    let mut start = 0;
    let next_line = |line: &str| {
        let range = start..start + line.len();
        start = range.end + 1;
        range
    };
    let mut lines: Vec<_> = text.split('\n').map(next_line).collect();
    keep_fenced(text, &mut lines);

    let mut before_code = true;
    let mut in_long_string = false;
    for range in &mut lines {
        let line = text[range.clone()].trim_matches(is_blank);
        let is_heading = is_heading(line) || (before_code && is_task_number(line, &text[range.end..], dialect));
        let is_heading = is_heading && !(dialect == Dialect::Pseudo && heads_main_block(line, &text[range.end..]));
        if !in_long_string && (is_heading || is_rule(line) || aliases::declaration(line).is_some()) {
            range.start = range.end;
        } else if !line.is_empty() && !line.starts_with('#') && !line.starts_with("//") {
            before_code = false;
            in_long_string ^= crosses_string_edge(line, in_long_string, dialect);
        }
    }
    remove_margin(text, &mut lines);
    lines
}

/// Whether a string of several lines starts or ends on this one.
fn crosses_string_edge(line: &str, is_inside: bool, dialect: Dialect) -> bool {
    let is_odd = |marks: &[&str]| marks.iter().map(|mark| line.matches(mark).count()).sum::<usize>() % 2 == 1;
    match dialect {
        Dialect::JavaScript => is_odd(&["`"]),
        Dialect::CSharp if is_inside || line.contains("@\"") || line.contains("@$\"") => is_odd(&["\""]),
        Dialect::Cpp if is_inside => line.contains(")\""),
        Dialect::Cpp => line.rsplit_once("R\"(").is_some_and(|(_, rest)| !rest.contains(")\"")),
        _ => is_odd(&["\"\"\"", "'''"]),
    }
}

/// «Основной алгоритм:» above lines with a margin, bullets or bars, which would join the function above if the heading went.
fn heads_main_block(line: &str, follows: &str) -> bool {
    let lower = line.to_lowercase();
    let title = lower.trim_end_matches([':', '.']);
    let is_main = (SECTIONS.contains(&title) && !title.starts_with("вспомогательные"))
        || ["решение", "solution"].contains(&title);
    let is_inside = |next: &str| next.starts_with([' ', '\t', '-', '–', '—', '•', '*', '|', '│', '.', '>']);
    is_main && follows.lines().find(|next| !next.trim().is_empty()).is_some_and(is_inside)
}

/// `1)`, `program 3` or `task1:` above the code that `follows`.
fn is_task_number(line: &str, follows: &str, dialect: Dialect) -> bool {
    let lower = line.to_lowercase();
    let (word, rest) = lower.split_at(lower.find(|letter: char| !letter.is_alphabetic()).unwrap_or(lower.len()));
    let number = rest.trim_start_matches([' ', '\u{A0}', '№', '#']);
    let end = number.trim_start_matches(|digit: char| digit.is_ascii_digit());
    if end == number || !end.chars().all(|sign| ".):;".contains(sign)) || follows.trim().is_empty() {
        return false;
    }
    match word {
        "" => !end.is_empty() && !line.starts_with('#'),
        // Pseudo-code reads `task1:` as a heading over a block.
        _ if number == rest => {
            let is_label = dialect == Dialect::Pseudo || follows.contains(line.trim_end_matches(':'));
            end == ":" && !is_label && (HEADINGS.contains(&word) || NUMBERED.contains(&word))
        }
        _ => NUMBERED.contains(&word),
    }
}

/// A title between two rules, as in `~~~ Part 3 ~~~`, opens no code.
fn opens_code(line: &str) -> bool {
    line.starts_with("```") || line.strip_prefix("~~~").is_some_and(|rest| !rest.trim_start_matches('~').contains('~'))
}

fn keep_fenced(text: &str, lines: &mut [Range<usize>]) {
    let content = |range: &Range<usize>| text[range.clone()].trim_matches(is_blank);
    let is_fence = |range: &Range<usize>| opens_code(content(range));
    // Backticks inside a long string belong to the string.
    let mut in_long_string = false;
    let mut fences_code = |line: &Range<usize>| {
        in_long_string ^= content(line).matches("\"\"\"").chain(content(line).matches("'''")).count() % 2 == 1;
        is_fence(line) && !in_long_string
    };
    let are_fences: Vec<_> = lines.iter().map(&mut fences_code).collect();
    let fences = are_fences.iter().filter(|is_fence| **is_fence).count();
    let mut inside = fences < 2;
    for (line, is_fence) in lines.iter_mut().zip(are_fences) {
        inside ^= is_fence && fences >= 2;
        if is_fence || !inside {
            line.start = line.end;
        }
    }
}

/// «Часть 1», "Task 2: pop a combination", «3 задание», «Решение:».
fn is_heading(line: &str) -> bool {
    let line = line.trim_start_matches(['*', '=', '-', '_', ' ']).to_lowercase();
    if SECTIONS.contains(&line.trim_end_matches([':', '.'])) {
        return true;
    }
    let (first, rest) = leading_word(&line);
    let rest = rest.trim_start_matches(is_blank);
    if first.starts_with(|digit: char| digit.is_ascii_digit()) {
        let second = leading_word(rest.trim_start_matches(['.', ')', '-', 'я', 'е', ' ']));
        return HEADINGS[..3].contains(&second.0) && !second.1.contains(['=', '(']);
    }
    let word = first.trim_end_matches(|digit: char| digit.is_ascii_digit());
    if !HEADINGS.contains(&word) {
        return line.starts_with('№') && !line.contains('=');
    }
    let rest = rest.strip_prefix("работа").unwrap_or(rest).trim_start_matches(['№', '#', ' ', '\u{A0}']);
    let is_ordinal = |word: &str| {
        ["i", "ii", "iii", "iv", "v", "one", "two", "three", "four", "five"].contains(&word)
            || ["перв", "втор", "трет", "четв", "пят"].iter().any(|start| word.starts_with(start))
    };
    let is_numbered = rest.starts_with(|digit: char| digit.is_ascii_digit()) || is_ordinal(leading_word(rest).0);
    // A bare `task1` may be a call, and `часть1` too.
    is_numbered
        || (rest == ":" && (word == first || !word.is_ascii()))
        || (rest.is_empty() && word == first && matches!(word, "решение" | "solution"))
}

/// A row of dashes or the like between parts.
fn is_rule(line: &str) -> bool {
    line.chars().count() >= 4 && line.chars().all(|character| matches!(character, '-' | '=' | '_' | '—' | '–'))
}

fn remove_margin(text: &str, lines: &mut [Range<usize>]) {
    let margin_of = |range: &Range<usize>| {
        let blanks = text[range.clone()].chars().take_while(|character| is_blank(*character));
        blanks.filter(|blank| !is_invisible(*blank)).map(|blank| blank == '\t').collect::<Vec<_>>()
    };
    let is_code = |range: &&Range<usize>| {
        let line = text[(*range).clone()].trim_start_matches(is_blank);
        !line.is_empty() && !line.starts_with('#') && !line.starts_with("//")
    };
    let common = lines.iter().filter(is_code).map(margin_of).reduce(|mut common, margin| {
        common.truncate(common.iter().zip(&margin).take_while(|(one, other)| one == other).count());
        common
    });
    let width = common.map_or(0, |common| common.len());
    for line in lines.iter_mut().filter(|_| width > 0) {
        let blanks = text[line.clone()].char_indices().take_while(|(_, character)| is_blank(*character));
        let last = blanks.filter(|(_, blank)| !is_invisible(*blank)).take(width).last();
        line.start += last.map_or(0, |(at, blank)| at + blank.len_utf8());
    }
}
