//! Undoes the capital letters that a word processor puts at the start of each line.

use std::collections::BTreeSet;

use super::prose::{first_word, starts_statement};
use crate::class::intake::words::is_among;

/// How the words of a program are written where no capital is forced on them.
pub struct Spellings<'a> {
    within_lines: BTreeSet<&'a str>,
    /// The student writes most words with a capital, wherever they stand.
    likes_capitals: bool,
    /// Keywords at the start of lines have capitals, so other words there have been given them too.
    is_forced: bool,
    /// It is in Java or C#, where a line may rightly start with a type.
    has_types: bool,
    is_java: bool,
    /// English Word also turns a lone `i` into `I`, though not in `a[i]`.
    has_forced_i: bool,
}

impl<'a> Spellings<'a> {
    pub fn of(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut within_lines = BTreeSet::new();
        let (mut has_own_capital_i, mut has_types, mut is_java, mut forced_keywords) = (false, false, false, 0);
        for line in lines {
            let code = line.split(['#', '"', '“', '«']).next().and_then(|code| code.split("//").next()).unwrap_or("");
            let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let is_capitalised = code.trim_start().starts_with(char::is_uppercase);
            within_lines.extend(words.filter(|word| word.starts_with(char::is_alphabetic)).skip(is_capitalised.into()));
            has_own_capital_i |= ["[I]", "(I)", "(I,", "[I,"].iter().any(|tight| code.contains(tight));
            has_types |= ["System.", "System;", "static "].iter().any(|sign| code.contains(sign));
            is_java |= code.contains("System.out") || code.contains("String[] args");
            if starts_statement(code) {
                forced_keywords += if is_capitalised { 1 } else { -1 };
            }
        }
        let capitalised = within_lines.iter().filter(|word| word.starts_with(char::is_uppercase)).count();
        Self {
            likes_capitals: !has_types && capitalised * 2 > within_lines.len(),
            is_forced: forced_keywords > 0,
            has_types,
            is_java,
            has_forced_i: within_lines.contains("i") && !has_own_capital_i,
            within_lines,
        }
    }

    pub fn restore(&self, line: &str) -> String {
        let line = if self.has_forced_i { line.replace(" I ", " i ") } else { line.to_owned() };
        let (word, start) = (first_word(&line), line.len() - line.trim_start().len());
        let mut letters = word.chars();
        let Some(first) = letters.next().filter(|first| first.is_uppercase()) else { return line };
        let is_all_capitals =
            word.chars().count() > 1 && !word.contains(char::is_lowercase) && letters.clone().any(char::is_alphabetic);
        let lower: String = first.to_lowercase().chain(letters).collect();
        let rest = &line[start + word.len()..];
        let is_seen_lower = self.within_lines.contains(lower.as_str());
        let is_keyword = starts_statement(&line) || lower == "namespace";
        let is_type =
            (self.is_java && is_among(&lower, "string integer")) || (self.has_types && !is_keyword && !is_seen_lower);
        let is_forced = match () {
            () if self.within_lines.contains(word.as_str()) => word == "I" && self.has_forced_i,
            () if is_all_capitals || (is_type && !rest.starts_with('(')) => false,
            () => is_seen_lower || (!self.likes_capitals && (is_keyword || self.is_forced)),
        };
        if is_forced { format!("{}{lower}{rest}", &line[..start]) } else { line }
    }
}
