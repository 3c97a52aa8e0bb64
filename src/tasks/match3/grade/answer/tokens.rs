//! Splits an answer into words, numbers and signs.

use unicode_normalization::UnicodeNormalization;

use crate::base::letters::{in_one_alphabet, is_invisible};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// In lower case, with `е` for `ё`.
    Word(String),
    Number(i64),
    Sign(char),
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub fn number(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn is_one_of(&self, signs: &str) -> bool {
        matches!(self, Self::Sign(sign) if signs.contains(*sign))
    }
}

/// Quotes are dropped, and so is the number in a heading such as `Part 4`.
pub fn split(line: &str) -> Vec<Token> {
    let line = as_it_looks(line).to_lowercase().replace('ё', "е").replace('’', "'").replace("n't", " not");
    let mut tokens = Vec::new();
    let mut rest = line.as_str();
    let mut after_text = false;
    while let Some(first) = rest.chars().next() {
        let is_negative = first == '-' && !after_text && rest[1..].starts_with(|next: char| next.is_ascii_digit());
        let length = if first.is_ascii_digit() || is_negative {
            let (number, length) = number(rest);
            if !tokens.last().and_then(Token::word).is_some_and(|word| HEADINGS.contains(&word)) {
                tokens.push(number);
            }
            length
        } else if first.is_alphabetic() {
            let length = word_length(rest);
            tokens.push(Token::Word(rest[..length].to_owned()));
            length
        } else {
            if !first.is_whitespace() && !"\"'`«»“”".contains(first) {
                tokens.push(Token::Sign(first));
            }
            first.len_utf8()
        };
        after_text = rest[..length].ends_with(char::is_alphanumeric);
        rest = &rest[length..];
    }
    tokens
}

/// Whether these words take leave or sum up the run, as `Good bye` and `no errors` do, and so answer nothing.
pub fn is_farewell(tokens: &[Token]) -> bool {
    const STEMS: [&str; 12] = [
        "bye",
        "goodbye",
        "luck",
        "thank",
        "finish",
        "errors",
        "свидания",
        "спасибо",
        "удачи",
        "заверш",
        "окончен",
        "ошибок",
    ];
    tokens.iter().filter_map(Token::word).any(|word| STEMS.iter().any(|stem| word.starts_with(stem)))
}

/// A slip of the keyboard's layout, or a character that cannot be seen, changes no answer.
fn as_it_looks(line: &str) -> String {
    if line.is_ascii() {
        return line.to_owned();
    }
    let line: String = line.nfc().filter(|&character| !is_invisible(character)).collect();
    line.split_inclusive(|character: char| !character.is_alphabetic()).map(in_one_alphabet).collect()
}

const HEADINGS: [&str; 6] = ["part", "task", "часть", "задание", "задача", "пункт"];

/// `x1` is one word, but `up5` and `score12`, printed with no space, are a word and a number.
fn word_length(text: &str) -> usize {
    let letters = text.find(|letter: char| !letter.is_alphabetic() && letter != '_').unwrap_or(text.len());
    let mut after = text[letters..].chars();
    let is_numbered = text[..letters].ends_with(['x', 'y', 'х', 'у'])
        && after.next().is_some_and(|digit| digit.is_ascii_digit())
        && after.as_str().trim_start_matches(['"', '\'', ' ']).starts_with([':', '=']);
    letters + usize::from(is_numbered)
}

/// `5.0` is 5. A real fraction is a word, since no answer has one.
fn number(text: &str) -> (Token, usize) {
    let digits_from =
        |start: usize| text[start..].find(|next: char| !next.is_ascii_digit()).map_or(text.len(), |at| start + at);
    let whole = digits_from(1);
    let has_fraction = text[whole..].starts_with('.') && digits_from(whole + 1) > whole + 1;
    let end = if has_fraction { digits_from(whole + 1) } else { whole };
    let value = text[..whole].parse().ok().filter(|_| text[whole..end].chars().all(|next| ".0".contains(next)));
    (value.map_or_else(|| Token::Word(text[..end].to_owned()), Token::Number), end)
}
