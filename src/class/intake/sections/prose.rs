//! Tells code from a report's words, where nothing but the text shows which is which.

use std::sync::LazyLock;

use super::headings::is_comment;
use crate::base::lexicon::WordSet;
use crate::class::intake::words::{fold, is_among, starts_with_any};

/// Words that start a statement in some dialect and need no bracket or operator after them.
const STATEMENT_WORDS: &str = "if elif else then for foreach while do repeat until loop begin end endif endfor \
    endwhile next def function func procedure return break continue exit pass try except finally case switch default \
    var let const type uses program import from using class struct global nonlocal int integer bool boolean string \
    void public private static read readln input print write writeln output stop create \
    если иначе то все всё для пока цикл повторять повторить делать начало конец нач кон нц кц алг дано надо \
    функция процедура вернуть верни возврат выход прервать продолжить выбор при цел вещ лит лог сим целтаб \
    ввод ввести считать вывод вывести стоп создать использовать исп утв";

const LEAST_PROGRAM_LINES: usize = 8;

/// What a caption over a sample run starts with.
const SAMPLE_STEMS: &str = "пример результат тест запуск вывод ввод входн выходн проверк поле example sample result \
    test output input";

pub fn first_word(line: &str) -> String {
    line.trim_start().chars().take_while(|letter| letter.is_alphanumeric() || *letter == '_').collect()
}

pub fn starts_statement(line: &str) -> bool {
    static WORDS: LazyLock<WordSet<&str>> = LazyLock::new(|| STATEMENT_WORDS.split(' ').collect());
    WORDS.contains(&*first_word(line).to_lowercase())
}

/// A call, an index, an assignment or a brace.
fn has_code_signs(line: &str) -> bool {
    let mut pairs = line.chars().zip(line.chars().skip(1));
    pairs.any(|(before, mark)| before.is_alphanumeric() && matches!(mark, '(' | '['))
        || line.contains(['=', '{', '}', '←'])
        || ["++", "--", "<<", ">>", "<-"].iter().any(|sign| line.contains(sign))
        || line.trim_end().ends_with(';')
}

/// The longest run of words that no program would put side by side.
fn longest_phrase(line: &str) -> usize {
    let code = line.split(['"', '\'', '«', '“', '#', '|', '{']).next().unwrap_or("");
    let code = code.split("//").next().unwrap_or("");
    let is_plain = |word: &&str| {
        let word = word.trim_end_matches(['.', ':']);
        word.chars().all(char::is_alphabetic) && !is_among(&word.to_lowercase(), "и или не and or not in в to от до")
    };
    let words: Vec<&str> = code.split_whitespace().collect();
    words.split(|word| !is_plain(word)).map(<[_]>::len).max().unwrap_or(0)
}

/// A line that cannot be code.
pub fn is_sentence(line: &str) -> bool {
    let line = line.trim();
    let is_capitalised =
        line.starts_with(char::is_uppercase) && first_word(line).chars().skip(1).all(char::is_lowercase);
    let least = || if starts_statement(line) { 5 } else { 4 };
    let ends_as_code = || line.ends_with([';', '{']) || (starts_statement(line) && !line.ends_with('.'));
    is_capitalised && longest_phrase(line) >= least() && !ends_as_code()
}

/// A line that is taken for words when it stands before the code or after it, but not in the middle.
pub fn is_caption(line: &str) -> bool {
    let line = line.trim();
    if line.chars().all(|mark| "-=_*~ ".contains(mark)) || is_sentence(line) {
        return true;
    } else if has_code_signs(line) {
        return false;
    }
    let has_colon = line[first_word(line).len()..].starts_with(':') && line.starts_with(char::is_uppercase);
    let is_label = has_colon || is_among(line, "Вывод Ввод Output Input");
    let is_bracket = line.starts_with([')', ']', '(', '[']) || line.ends_with("*/") || line.ends_with("*)");
    is_label || !(is_comment(line) || is_bracket || starts_statement(line))
}

/// A line of a program, and not of a field, an answer, a terminal session or a report.
pub fn is_certain_code(line: &str) -> bool {
    let line = line.trim();
    let is_directive = ["#include", "#define", "import ", "using ", "uses "].iter().any(|word| line.starts_with(word))
        || (line.starts_with("from ") && line.contains(" import "));
    let is_session = line.starts_with(['$', '>']) || line.starts_with("sharik ");
    let is_answer =
        line.starts_with(['{', '(', '[']) || (line.matches('=').count() > 2 && !line.contains(['(', ';', ':']));
    is_directive || (has_code_signs(line) && !(is_session || is_answer || is_comment(line) || is_caption(line)))
}

pub fn is_program<'a>(lines: impl IntoIterator<Item = &'a str>) -> bool {
    lines.into_iter().any(|line| is_certain_code(line) || (starts_statement(line) && !is_caption(line)))
}

/// Whether a line that lost the code's font, beside lines that have it, is code all the same.
pub fn is_stray_code(line: &str) -> bool {
    let word = first_word(line);
    let after = line.trim_start()[word.len()..].trim_start();
    let is_statement = starts_statement(line) && !is_caption(line) && longest_phrase(line) < 4;
    // `Сложность: O(n)`, unlike `Count: integer;`.
    let is_label = word.starts_with(char::is_uppercase) && after.starts_with(": ") && !after.contains(['=', ';']);
    let is_expression =
        after.starts_with(['(', '[', '=', '.', ':', '+', '-', '←']) && is_certain_code(line) && !is_label;
    is_statement || (is_expression && longest_phrase(line) < 2) || matches!(line.trim(), "{" | "}" | "};")
}

pub fn is_sample_caption(line: &str) -> bool {
    let caption = fold(line.trim_start_matches(['#', '*', ' ']).trim_end_matches(['*', ' ']));
    starts_with_any(&caption, SAMPLE_STEMS) && (caption.ends_with(':') || line.starts_with('#') || is_caption(line))
}

/// Whether a line does something, as no line of a sample's input or output does.
pub fn is_action(line: &str) -> bool {
    let mut pairs = line.chars().zip(line.chars().skip(1));
    pairs.any(|(before, mark)| before.is_alphanumeric() && mark == '(') || (starts_statement(line) && !is_caption(line))
}

/// The line at which a second program seems to start: input is read at the margin again, well after an answer.
pub fn second_start<'a>(lines: impl Iterator<Item = &'a str>) -> Option<usize> {
    let (mut since_input, mut has_answered) = (None::<usize>, false);
    for (at, line) in lines.enumerate().filter(|(_, line)| !line.trim().is_empty() && !is_comment(line)) {
        let word = first_word(line).to_lowercase();
        let assigns_input = line.split_once('=').is_some_and(|(_, value)| value.contains("input("));
        if line.starts_with(char::is_alphabetic) && (assigns_input || is_among(&word, "ввод ввести read")) {
            if has_answered && since_input >= Some(LEAST_PROGRAM_LINES) {
                return Some(at);
            }
            (since_input, has_answered) = (Some(0), false);
        } else {
            since_input = since_input.map(|count| count + 1);
            has_answered |= is_among(&word, "print stop стоп вывод вывести");
        }
    }
    None
}

/// A grammar, or a list of words with their meanings: it describes the student's notation and is not written in it.
pub fn is_legend<'a>(lines: impl IntoIterator<Item = &'a str>) -> bool {
    let lines: Vec<&str> = lines.into_iter().filter(|line| !line.trim().is_empty() && !is_comment(line)).collect();
    // `вывод счёт - штраф` is a subtraction, and only a list of such lines is a legend.
    let least_words = if lines.len() > 2 { 1 } else { 2 };
    let is_entry = |line: &str| {
        let is_term = |term: &str| {
            !term.contains(['=', '←', '"', '\'', '«', '“', '#', '|'])
                && !term.contains("//")
                && term.matches('(').count() == term.matches(')').count()
        };
        let is_words = |meaning: &str| {
            longest_phrase(meaning) >= least_words
                && !meaning.is_ascii()
                && !has_code_signs(meaning.trim_end_matches(';'))
        };
        let explained = [" — ", " – ", " - "].iter().find_map(|dash| line.split_once(dash));
        line.contains("::=") || explained.is_some_and(|(term, meaning)| is_term(term) && is_words(meaning))
    };
    lines.iter().filter(|line| is_entry(line)).count() * 3 > lines.len() * 2
}

/// Whether a line that touches code is written as a statement is, and not as a caption.
pub fn may_be_statement(line: &str) -> bool {
    let step = line.trim_start().trim_start_matches(|mark: char| mark.is_ascii_digit() || ".) ".contains(mark));
    let word = first_word(step);
    let is_basic = word.len() > 1 && word.bytes().all(|letter| letter.is_ascii_uppercase());
    step.starts_with(char::is_lowercase) || is_basic || (line.starts_with([' ', '\t']) && !is_sentence(line))
}
