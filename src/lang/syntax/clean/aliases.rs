//! Words that a student or a teacher has invented, and the words that they stand for.

use std::collections::{BTreeMap, HashMap};

use super::{is_blank, is_word_character, leading_word};
use crate::lang::syntax::{Dialect, Gloss};

messages! {
    by_the_teacher(meaning) => "`{meaning}`, by the teacher's alias", "`{meaning}`, по списку синонимов учителя";
}

/// Keeps the cleaned text, and the search for a phrase, in proportion to the original.
const MAX_LENGTH: usize = 60;
const MAX_PHRASES_FOR_A_WORD: usize = 16;

pub struct Aliases {
    /// By the first word in lower case: the words after it and the meaning, longest first.
    phrases: HashMap<String, Vec<(Vec<String>, String)>>,
}

impl Aliases {
    pub fn new(text: &str, dialect: Dialect, teachers: &BTreeMap<String, String>) -> Self {
        let declared = |line| declaration(line).or_else(|| definition(line).filter(|_| dialect == Dialect::Pseudo));
        let students = text.lines().map(|line| line.trim_matches(is_blank)).filter_map(declared);
        let teachers = teachers.iter().map(|(word, meaning)| (word.as_str(), meaning.as_str()));
        let mut phrases: HashMap<_, Vec<(Vec<_>, _)>> = HashMap::new();
        for (phrase, meaning) in students.chain(teachers.filter(|(word, _)| !defines(text, word))) {
            let mut words = phrase.split_whitespace().map(str::to_lowercase);
            let entry = phrases.entry(words.next().unwrap_or_default()).or_default();
            if entry.len() < MAX_PHRASES_FOR_A_WORD {
                entry.push((words.collect(), meaning.to_owned()));
                entry.sort_by_key(|(more, _)| std::cmp::Reverse(more.len()));
            }
        }
        Self { phrases }
    }

    /// The length of the alias that a text starts with, and its meaning.
    pub fn at_start_of(&self, text: &str) -> Option<(usize, &str)> {
        let (first, after) = Some(leading_word(text)).filter(|_| !self.phrases.is_empty())?;
        self.phrases.get(&first.to_lowercase())?.iter().find_map(|(more, meaning)| {
            let rest = more.iter().try_fold(after, |rest, wanted| {
                let (word, rest) = leading_word(rest.trim_start_matches(is_blank));
                (word.to_lowercase() == *wanted).then_some(rest)
            })?;
            Some((text.len() - rest.len(), meaning.as_str()))
        })
    }
}

/// The teacher's aliases that a text makes use of.
pub fn glosses(text: &str, teachers: &BTreeMap<String, String>) -> Vec<Gloss> {
    let is_used = |word: &str| {
        let words = |text: &str| {
            let lower = text.to_lowercase();
            format!(
                " {} ",
                Vec::from_iter(lower.split(|sign| !is_word_character(sign)).filter(|word| !word.is_empty())).join(" ")
            )
        };
        words(text).contains(&words(word)) && !defines(text, word)
    };
    let gloss = |(word, meaning): (&String, &String)| Gloss { word: word.clone(), meaning: by_the_teacher(meaning) };
    teachers.iter().filter(|(word, _)| is_used(word)).map(gloss).collect()
}

/// Reads `alias покуда = while`, alone on its line or as a comment.
pub fn declaration(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(['#', '/', '|', '{', '*', '(', '-', ' ']);
    let (word, rest) = leading_word(line);
    if !matches!(word.to_lowercase().as_str(), "alias" | "синоним" | "псевдоним") {
        return None;
    }
    let (phrase, meaning) = rest.trim_start_matches(':').split_once('=')?;
    let meaning = meaning.trim_end_matches([';', ' ']);
    let meaning = ["*/", "*)", " }"].iter().find_map(|close| meaning.strip_suffix(close)).unwrap_or(meaning);
    checked(phrase, meaning)
}

/// Reads `#define N 100`, and GameMaker's `#macro N 100`.
fn definition(line: &str) -> Option<(&str, &str)> {
    let (word, meaning) =
        leading_word(line.strip_prefix("#define ").or_else(|| line.strip_prefix("#macro "))?.trim_start());
    checked(word, meaning.strip_prefix(is_blank)?.split("//").next()?)
}

fn checked<'a>(phrase: &'a str, meaning: &'a str) -> Option<(&'a str, &'a str)> {
    let (phrase, meaning) = (phrase.trim_matches(is_blank), meaning.trim_matches(is_blank));
    let is_words = phrase.chars().all(|character| is_word_character(character) || is_blank(character));
    let fits = |text: &str| (1..=MAX_LENGTH).contains(&text.chars().count());
    (is_words && fits(phrase) && fits(meaning)).then_some((phrase, meaning))
}

/// Whether the program has its own use for a teacher's word, as a variable or a function.
fn defines(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        let (before, after) = (text[..at].trim_end_matches([' ', '\t']), &text[at + word.len()..]);
        if text[..at].ends_with(is_word_character) || after.starts_with(is_word_character) {
            return false;
        }
        let after = after.trim_start_matches(' ');
        let is_assigned = after.starts_with(":=") || (after.starts_with('=') && !after.starts_with("=="));
        let introducers = [
            "def",
            "func",
            "function",
            "procedure",
            "void",
            "int",
            "bool",
            "var",
            "let",
            "const",
            "функция",
            "процедура",
        ];
        let previous = before.rsplit(|character| !is_word_character(character)).next().unwrap_or("");
        introducers.contains(&previous) || (is_assigned && (before.is_empty() || before.ends_with(['\n', ';', '{'])))
    })
}
