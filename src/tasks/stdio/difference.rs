//! Words a difference between two texts so that it can be seen.

use super::compare::Mismatch;
use crate::base::diagnostic::{Text, shorten};
use crate::base::letters::{as_latin, is_cyrillic, is_invisible};

const WORD_CHARACTERS: usize = 40;
const SHOWN_LINES: usize = 12;
const SHOWN_COLUMNS: usize = 100;

messages! {
    other_word(line, expected, actual) => "line {line}: `{expected}` was expected, but the program printed `{actual}`",
        "строка {line}: ожидалось `{expected}`, а программа вывела `{actual}`";
    ends_early(expected) => "the output ends where `{expected}` was expected",
        "вывод закончился, а дальше ожидалось `{expected}`";
    goes_on(line, actual) => "line {line}: the answer is over, but the program goes on with `{actual}`",
        "строка {line}: ответ уже закончился, а программа вывела ещё `{actual}`";
    other_gap(line, expected, actual) =>
        "line {line}: the spacing should be `{expected}`, but it is `{actual}` (· is a space, → a tab, ⏎ a line break)",
        "строка {line}: между словами должно быть `{expected}`, а выведено `{actual}` (· — пробел, → — табуляция, ⏎ — перевод строки)";
    cyrillic_twin(difference, letter, code) =>
        "{difference}; they look alike, but the program's `{letter}` is a Cyrillic letter (U+{code}), and the answer's is Latin",
        "{difference}; они похожи, но в выводе буква `{letter}` русская (U+{code}), а в ответе — латинская";
    latin_twin(difference, letter, code) =>
        "{difference}; they look alike, but the program's `{letter}` is a Latin letter, and the answer's is Cyrillic (U+{code})",
        "{difference}; они похожи, но в выводе буква `{letter}` латинская, а в ответе — русская (U+{code})";
}

impl Mismatch<'_> {
    pub fn describe(&self, output: &str) -> Text {
        let (expected, actual) = (self.expected.text, self.actual.text);
        let line = line_at(output, self.actual.start) + 1;
        if self.is_spacing {
            let drawn = |gap: &str| revealed(&gap.replace(' ', "·").replace('\t', "→").replace('\n', "⏎"));
            let line = line_at(output, self.actual.start - self.actual.gap.len()) + 1;
            return other_gap(line, drawn(self.expected.gap), drawn(self.actual.gap));
        }
        // Long words may differ only far from their start.
        let common = expected.chars().zip(actual.chars()).take_while(|(one, other)| one == other).count();
        let skipped = if common < WORD_CHARACTERS - 10 { 0 } else { common - 10 };
        let shown = |word: &str| revealed(&from_column(word, skipped));
        let difference = match (expected, actual) {
            (_, "") => return ends_early(shown(expected)),
            ("", _) => return goes_on(line, shown(actual)),
            _ => other_word(line, shown(expected), shown(actual)),
        };
        let code = |letter: char| format!("{:04X}", u32::from(letter));
        match self.twins() {
            Some((_, printed)) if is_cyrillic(printed) => cyrillic_twin(difference, printed, code(printed)),
            Some((wanted, printed)) => latin_twin(difference, printed, code(wanted)),
            None => difference,
        }
    }

    /// The first expected and printed letters of different alphabets, if the two words look the same.
    pub fn twins(&self) -> Option<(char, char)> {
        let (expected, actual) = (self.expected.text, self.actual.text);
        let look = |word: &str| word.to_uppercase().chars().map(as_latin).collect::<String>();
        let differ = |&(wanted, printed): &(char, char)| is_cyrillic(wanted) != is_cyrillic(printed);
        expected.chars().zip(actual.chars()).find(differ).filter(|_| look(expected) == look(actual))
    }
}

/// A few lines of a text around one of its bytes.
pub fn excerpt(text: &str, around: usize) -> String {
    let line = line_at(text, around);
    let first = if line < SHOWN_LINES { 0 } else { line - SHOWN_LINES / 2 };
    let column = text[..around].rsplit('\n').next().map_or(0, |before| before.chars().count());
    let skipped = if column < SHOWN_COLUMNS - 20 { 0 } else { column - SHOWN_COLUMNS / 2 };
    let mut rest = text.trim_end_matches('\n').lines().enumerate().skip(first);
    let cut = |(at, text)| unhidden(&shorten(&from_column(text, if at == line { skipped } else { 0 }), SHOWN_COLUMNS));
    let mut lines = Vec::from_iter((first > 0).then(|| "…".to_owned()));
    lines.extend(rest.by_ref().take(SHOWN_LINES).map(cut));
    lines.extend(rest.next().map(|_| "…".to_owned()));
    lines.join("\n")
}

/// From 0.
fn line_at(text: &str, byte: usize) -> usize {
    text[..byte].matches('\n').count()
}

fn from_column(text: &str, column: usize) -> String {
    (column > 0).then_some('…').into_iter().chain(text.chars().skip(column).take(SHOWN_COLUMNS + 1)).collect()
}

fn revealed(word: &str) -> String {
    unhidden(&shorten(word, WORD_CHARACTERS))
}

/// Spells out each character that would show as nothing, or as an ordinary space.
fn unhidden(text: &str) -> String {
    let is_hidden =
        |sign: char| !matches!(sign, ' ' | '\t') && (is_invisible(sign) || sign.is_control() || sign.is_whitespace());
    text.chars()
        .map(|sign| if is_hidden(sign) { format!("<U+{:04X}>", u32::from(sign)) } else { sign.into() })
        .collect()
}
