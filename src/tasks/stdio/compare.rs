//! Compares a program's output with the answer, word by word.

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Case {
    #[default]
    Ignored,
    /// As in problem packages, where `ДА` is not `да`.
    IgnoredInAscii,
    Kept,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    #[default]
    Any,
    /// Each word must be on its own line of the answer. Blank lines do not count.
    Lines,
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub case: Case,
    pub spacing: Spacing,
    pub absolute: Option<f64>,
    /// As a share of the answer.
    pub relative: Option<f64>,
    /// Whether the prompts of input calls are part of the output.
    pub prompts: bool,
}

/// A word, with the white space before it. The last of a text is empty.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub gap: &'a str,
    pub text: &'a str,
    /// The byte at which `text` starts.
    pub start: usize,
}

/// The first place where two texts part.
pub struct Mismatch<'a> {
    pub expected: Word<'a>,
    pub actual: Word<'a>,
    /// The words agree, and only the space before them does not.
    pub is_spacing: bool,
}

impl Comparison {
    pub fn mismatch<'a>(self, answer: &'a str, output: &'a str) -> Option<Mismatch<'a>> {
        words(answer).zip(words(output)).enumerate().find_map(|(index, (expected, actual))| {
            let is_spacing = self.same_word(expected.text, actual.text);
            let same_gap = match self.spacing {
                Spacing::Any => true,
                Spacing::Lines if index == 0 || expected.text.is_empty() => true,
                Spacing::Lines => expected.gap.contains('\n') == actual.gap.contains('\n'),
                Spacing::Exact => expected.gap == actual.gap,
            };
            (!is_spacing || !same_gap).then_some(Mismatch { expected, actual, is_spacing })
        })
    }

    /// Whether the answer's words all stand in the output, in order, among others.
    pub fn is_buried(self, answer: &str, output: &str) -> bool {
        let mut printed = output.split(|sign: char| is_space(sign) || ":=".contains(sign));
        let mut wanted = words(answer).filter(|word| !word.text.is_empty());
        wanted.all(|word| printed.any(|found| self.same_word(word.text, found)))
    }

    fn same_word(self, expected: &str, actual: &str) -> bool {
        if expected == actual {
            return true;
        }
        if let Some(expected) = self.absolute.or(self.relative).and_then(|_| number(expected)) {
            let Some(error) = number(actual).map(|actual| (actual - expected).abs()) else { return false };
            return self.absolute.is_some_and(|most| error <= most)
                || self.relative.is_some_and(|most| error <= most * expected.abs());
        }
        match self.case {
            Case::Ignored => expected.to_lowercase().nfc().eq(actual.to_lowercase().nfc()),
            Case::IgnoredInAscii => expected.eq_ignore_ascii_case(actual),
            Case::Kept => false,
        }
    }
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

fn is_space(sign: char) -> bool {
    matches!(sign, ' ' | '\t'..='\r')
}

pub fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let from = next?;
        let start = text[from..].find(|sign| !is_space(sign)).map_or(text.len(), |at| from + at);
        let end = text[start..].find(is_space).map_or(text.len(), |at| start + at);
        next = (start < end).then_some(end);
        Some(Word { gap: &text[from..start], text: &text[start..end], start })
    })
}
