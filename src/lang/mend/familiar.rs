//! The words of a student's other texts. A name from an earlier part is no slip, however like another it looks.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::scan::Scan;
use crate::base::source::Source;
use crate::lang::syntax::tokens::Class;
use crate::lang::syntax::{Companions, Dialect, Words};

pub struct Familiar {
    companions: Companions,
    /// Gathered when first asked for.
    known: OnceCell<Known>,
}

#[derive(Default)]
struct Known {
    /// In lower case, the words inside a statement or a sentence.
    inner: HashSet<String>,
    /// In lower case, the words that start the head of a block.
    heading: HashSet<String>,
    /// Each with whether it is only ever defined as a function that takes nothing.
    defined: HashMap<String, bool>,
}

impl Familiar {
    pub fn new(companions: Companions) -> Self {
        Self { companions, known: OnceCell::new() }
    }

    fn known(&self) -> &Known {
        self.known.get_or_init(|| {
            let mut known = Known::default();
            for source in self.companions.earlier.iter().chain(&self.companions.beside) {
                let scan = Scan::new(&source.text, Dialect::Pseudo, &Words::NONE);
                for at in (0..scan.tokens.len()).filter(|&at| scan.is_of(at, Class::Word)) {
                    // In `if a == x` and in `f(x)`, `x` is only used.
                    let is_operand = at > 0 && !scan.starts_line(at) && scan.is(at - 1, &["==", "!=", "("]);
                    if !scan.starts_statement(at) && !is_operand {
                        known.inner.insert(scan.key(at).to_owned());
                    } else if scan.starts_line(at) && may_head(&scan, at) {
                        known.heading.insert(scan.key(at).to_owned());
                    }
                    if looks_defined(&scan, at) {
                        let (name, is_bare) =
                            (scan.tokens[at].text, scan.key(at + 1) == "(" && scan.key(at + 2) == ")");
                        *known.defined.entry(name.to_owned()).or_insert(true) &= is_bare;
                    }
                }
            }
            known
        })
    }

    pub fn earlier(&self) -> impl DoubleEndedIterator<Item = &Source> {
        self.companions.earlier.iter().map(|source| &**source)
    }

    pub fn has_parts(&self) -> bool {
        !self.companions.earlier.is_empty()
    }

    /// Whether a legend may explain the word.
    pub fn speaks_of(&self, word: &str) -> bool {
        self.known().inner.contains(&word.to_lowercase())
    }

    /// A student's own notation may define a name in a way that no scan can tell.
    pub fn may_define(&self, name: &str) -> bool {
        name.split(' ').all(|word| self.speaks_of(word) || self.known().heading.contains(&word.to_lowercase()))
    }

    pub fn defines(&self, name: &str) -> bool {
        name.split(' ').all(|word| self.known().defined.contains_key(word))
    }

    /// Whether a line at the margin of an earlier part has this name, as no member's definition is.
    pub fn may_lend(&self, name: &str) -> bool {
        let mut lines = self.earlier().flat_map(|source| source.text.lines());
        self.defines(name) && lines.any(|line| !line.starts_with([' ', '\t']) && line.contains(name))
    }

    pub fn takes_nothing(&self, function: &str) -> bool {
        self.known().defined.get(function) == Some(&true)
    }

    pub fn defined(&self) -> impl Iterator<Item = &str> {
        self.known().defined.keys().map(String::as_str)
    }
}

/// Whether the word that starts a line is more than a command with its arguments.
fn may_head(scan: &Scan, at: usize) -> bool {
    let after = if scan.key(at + 1) == "(" { scan.past(at + 1) } else { at + 1 };
    scan.has_deeper_follower(scan.line_number(at)) || !(scan.starts_line(after) || scan.key(after) == ";")
}

pub fn looks_defined(scan: &Scan, at: usize) -> bool {
    let line = &scan.line_of(at).tokens;
    let is_stored = || scan.outer(at..line.end).any(|later| scan.is(later, &["=", ":=", "←", ":"]));
    let is_listed = scan.starts_line(at) || scan.is_of(at - 1, Class::Word) || scan.is(at - 1, &[",", ";"]);
    let follows_type = !scan.starts_line(at)
        && (scan.is_name(at - 1) || scan.is(at - 1, &["def", "function", "procedure", "функция", "процедура"]));
    // After a type that ends in a sign, such as `vector<int>`.
    let heads_body = scan.key(at + 1) == "("
        && scan.is(scan.past(at + 1), &["{", "=>"])
        && matches!(scan.before(at), ">" | ">>" | ">>>" | "]" | "*" | "&");
    scan.key(line.start) == "алг"
        || heads_body
        || (at == line.start
            && scan.key(at + 1) == "("
            && scan.is(scan.past(at + 1), &[":", "≔"])
            && scan.line_of(at).indent == 0)
        || scan.is(at + 1, &["=", ":=", "←", "≔"])
        || (matches!(scan.before(at), "->" | "→") && at + 1 == line.end)
        || (scan.is(at + 1, &[",", ":"]) && is_listed && scan.enclosing(at).is_none() && is_stored())
        || (scan.is(at + 1, &["(", ";", ",", "[", ":", "{"]) && follows_type && scan.before(at) != "new")
}
