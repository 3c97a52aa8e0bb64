//! Undoes the capital letters that a word processor puts at the start of each line.

use std::collections::BTreeSet;

use super::prose::{first_word, starts_statement};

/// How the words of a program are written where no capital is forced on them.
pub struct Spellings<'a> {
    within_lines: BTreeSet<&'a str>,
    /// English Word also turns a lone `i` into `I`, though not in `a[i]`.
    has_forced_i: bool,
}

impl<'a> Spellings<'a> {
    pub fn of(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut within_lines = BTreeSet::new();
        let mut has_own_capital_i = false;
        for line in lines {
            let code = line.split(['#', '"', '“', '«']).next().and_then(|code| code.split("//").next()).unwrap_or("");
            let words =
                code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
            let is_forced = code.trim_start().starts_with(char::is_uppercase);
            within_lines.extend(words.skip(usize::from(is_forced)));
            has_own_capital_i |= ["[I]", "(I)", "(I,", "[I,"].iter().any(|tight| code.contains(tight));
        }
        let has_forced_i = within_lines.contains("i") && !has_own_capital_i;
        Self { within_lines, has_forced_i }
    }

    pub fn restore(&self, line: &str) -> String {
        let line = if self.has_forced_i { line.replace(" I ", " i ") } else { line.to_owned() };
        let (word, start) = (first_word(&line), line.len() - line.trim_start().len());
        let mut letters = word.chars();
        let Some(first) = letters.next().filter(|first| first.is_uppercase()) else { return line };
        let lower: String = first.to_lowercase().chain(letters).collect();
        let rest = &line[start + word.len()..];
        let is_known = starts_statement(&line) || (rest.starts_with('(') && word.is_ascii()) || word.contains('_');
        let is_forced = match lower.chars().any(char::is_uppercase) {
            true => self.within_lines.contains(lower.as_str()),
            false => self.within_lines.contains(lower.as_str()) || is_known,
        };
        let is_meant = self.within_lines.contains(word.as_str()) && !(word == "I" && self.has_forced_i);
        if is_forced && !is_meant { format!("{}{lower}{rest}", &line[..start]) } else { line }
    }
}
