//! What an editor or a copybook does to a whole program: a capital on every line, or bars that draw the indentation.

use std::collections::HashSet;

use super::draft::{Edit, Mend};
use super::language::ASSIGNMENTS;
use super::messages;
use super::scan::Scan;
use crate::lang::syntax::tokens::Class;
use crate::lang::syntax::{Dialect, keywords};

/// A word processor takes each line for a sentence. That says nothing of the program's language.
pub fn capitals(scan: &Scan) -> Vec<Mend> {
    let firsts = || scan.lines.iter().map(|line| line.tokens.start).filter(|&at| scan.is_of(at, Class::Word));
    let is_capital = |&at: &usize| scan.tokens[at].text.starts_with(char::is_uppercase);
    if scan.dialect == Dialect::Pascal || firsts().filter(is_capital).count() * 3 < firsts().count() * 2 {
        return Vec::new();
    }
    let inner = scan.tokens.iter().filter(|token| token.class == Class::Word && !token.starts_line);
    let inner: HashSet<_> = inner.map(|token| token.text).collect();
    let lowered = |at: usize| {
        let written = scan.tokens[at].text;
        let mut letters = written.chars();
        let small: String = letters.next()?.to_lowercase().chain(letters).collect();
        let is_type = !scan.starts_line(at + 1) && (scan.is_name(at + 1) || scan.key(at + 1) == "<");
        let fits = match scan.language.keywords().any(|keyword| keyword == small) {
            true => !scan.language.ignores_case,
            false if scan.dialect == Dialect::Pseudo && keywords().binary_search(&small.as_str()).is_ok() => {
                scan.is(at + 1, &ASSIGNMENTS) && inner.contains(small.as_str())
            }
            false => inner.contains(small.as_str()) && !is_type && scan.words.command(&small).is_none(),
        };
        (fits && !inner.contains(written)).then(|| Mend::from(Edit::new(scan.tokens[at].range(), small)).weighing(0))
    };
    firsts().filter(is_capital).filter_map(lowered).collect()
}

/// Textbooks draw KuMir's blocks with `|`, which also starts a comment.
pub fn bars(scan: &Scan) -> Vec<Mend> {
    let is_barred = |line: &str| line.trim_start().starts_with('|');
    let mut assigning = scan.text.lines().filter(|line| line.contains(":=")).peekable();
    let is_drawn = matches!(scan.dialect, Dialect::Kumir | Dialect::Pseudo)
        && assigning.peek().is_some()
        && assigning.all(is_barred)
        && scan.text.lines().filter(|line| is_barred(line)).count() * 2 >= scan.text.lines().count();
    let mut start = 0;
    let blank = |line: &str| {
        let margin = start..start + line.len() - line.trim_start_matches(['|', ' ', '\t']).len();
        start += line.len() + 1;
        let edit = is_barred(line).then(|| Edit::new(margin.clone(), " ".repeat(margin.len())))?;
        Some(Mend::from(edit.noting(messages::bars())).weighing(0))
    };
    if is_drawn { scan.text.split('\n').filter_map(blank).collect() } else { Vec::new() }
}
