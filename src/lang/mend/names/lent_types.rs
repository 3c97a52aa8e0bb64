//! A type that only an earlier part in Pascal declares. The front end needs it before anything is lent, so it is copied.

use std::ops::Range;

use super::{Fix, Names};
use crate::base::source::Source;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::messages;
use crate::lang::mend::scan::Scan;
use crate::lang::syntax::Dialect;

const SECTIONS: [&str; 6] = ["type", "var", "const", "procedure", "function", "begin"];
/// How deep one type may be built on others.
const MOST_NESTED: usize = 4;

impl Names<'_, '_> {
    pub(super) fn lent_types(&self, strange: impl Iterator<Item = usize>) -> Option<Fix> {
        let scan = self.scan;
        let (mut edits, mut copied) = (Vec::new(), Vec::new());
        for at in strange.filter(|_| scan.dialect == Dialect::Pascal) {
            let is_section = |&word: &usize| {
                scan.is(word, &SECTIONS) && scan.starts_line(word) && scan.line_of(word).indent <= scan.lines[0].indent
            };
            let Some(section) = (0..at).rev().find(is_section) else { continue };
            let copy = |source: &Source| {
                let (other, mut text) = (Scan::new(&source.text, Dialect::Pascal, scan.words), String::new());
                self.copy(&other, scan.key(at), MOST_NESTED, &mut copied, &mut text);
                let note = messages::lent_type(
                    scan.tokens[at].text,
                    source.name.rsplit(['/', '\\']).next().unwrap_or_default(),
                );
                (!text.is_empty()).then(|| Edit::insert(scan.tokens[section].start, text).noting(note))
            };
            edits.extend(self.familiar.earlier().rev().find_map(copy));
        }
        (!edits.is_empty()).then(|| Mend::of(edits, 1).weighing(0).into())
    }

    /// Adds a type's declaration to `text`, after those that it is built on.
    fn copy(&self, other: &Scan, name: &str, depth: usize, copied: &mut Vec<String>, text: &mut String) {
        let is_own = || (0..self.scan.tokens.len()).any(|at| self.scan.key(at) == name && self.scan.key(at + 1) == "=");
        let Some(tokens) =
            declaration(other, name).filter(|_| depth > 0 && !copied.iter().any(|done| done == name) && !is_own())
        else {
            return;
        };
        copied.push(name.to_owned());
        tokens.clone().skip(2).for_each(|at| self.copy(other, other.key(at), depth - 1, copied, text));
        *text +=
            &format!("type {}\n", &other.text[other.tokens[tokens.start].start..other.tokens[tokens.end - 1].end()]);
    }
}

/// `name = …;` in a section of types. A record, a class or an enumeration is lent as any other definition is.
fn declaration(scan: &Scan, name: &str) -> Option<Range<usize>> {
    let is_in_types =
        |at: usize| (0..at).rev().find(|&word| scan.is(word, &SECTIONS)).is_some_and(|word| scan.key(word) == "type");
    let first =
        (0..scan.tokens.len()).find(|&at| scan.key(at) == name && scan.key(at + 1) == "=" && is_in_types(at))?;
    let last = scan.outer(first..scan.tokens.len()).find(|&at| scan.key(at) == ";")?;
    let is_plain = scan.key(first + 2) != "(" && !(first..last).any(|at| scan.is(at, &["record", "class", "object"]));
    is_plain.then_some(first..last + 1)
}
