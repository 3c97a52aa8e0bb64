//! What a student's texts say of the names that stand after a dot.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::token::{self, Token};
use super::vocabulary;

/// The parent that marks a class as more methods for one that exists.
pub const ITSELF: &str = "__itself";
const MOST_FIELDS: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Members {
    /// For each tuple's label: the tuple's length, and the label's place in it.
    places: HashMap<Arc<str>, BTreeSet<(i64, i64)>>,
    assigned: HashSet<Arc<str>>,
    /// Methods of what is no class of the text that has them.
    added: HashSet<Arc<str>>,
    /// Methods of a class that are defined with no brackets.
    bare: HashSet<Arc<str>>,
}

/// What stands between the bracket at `open` and its partner.
fn inside(tokens: &[Token], open: usize) -> &[Token] {
    token::after_group(tokens, open).map_or(&[], |end| &tokens[open + 1..end - 1])
}

/// The tokens outside all brackets. An opening one stands for its group.
fn outer(tokens: &[Token]) -> impl Iterator<Item = &Token> {
    let next = |&at: &usize| Some(token::after_group(tokens, at).unwrap_or(at + 1));
    std::iter::successors(Some(0), next).map_while(|at| tokens.get(at))
}

/// The names in `x: Int, y: Int` or in `int x, int y`.
fn labels(tokens: &[Token]) -> Option<Vec<&Token>> {
    let tokens: Vec<_> = outer(tokens).filter(|token| !token.is_newline()).collect();
    tokens
        .split(|token| token.is(","))
        .map(|piece| match *piece {
            [name, colon, _, ..] if name.is_word() && colon.is(":") => Some(name),
            [ty, name] if vocabulary::is_type(&ty.key) && name.is_word() => Some(name),
            _ => None,
        })
        .collect()
}

/// The names in the body of a structure, whichever side of them their types stand.
fn fields(body: &[Token]) -> Vec<&Token> {
    let is_name =
        |token: &&Token| token.is_word() && !vocabulary::is_type(&token.key) && !vocabulary::is_canonical(&token.key);
    let pieces = body.split(|token| token.is_newline() || token.is_any(&[",", ";"]));
    pieces.filter_map(|piece| piece.iter().find(is_name)).collect()
}

impl Members {
    /// Each text comes as it was written, with its types, and as it was read, in the grammar's words.
    pub fn of<'a>(texts: impl Iterator<Item = (&'a [Token], &'a [Token])>) -> Self {
        let mut members = Self::default();
        texts.for_each(|(written, read)| members.note(written, read));
        members
    }

    fn note(&mut self, written: &[Token], read: &[Token]) {
        // Braces with no type before them make a list, which may stand for a structure.
        let has_lists =
            read.windows(2).any(|pair| pair[1].is("{") && pair[0].is_any(&["{", "[", "(", ",", "=", "return"]));
        for (at, three) in written.windows(3).enumerate() {
            if has_lists && three[0].is("struct") {
                let body = inside(written, at + 1 + usize::from(three[1].is_word()));
                self.note_places(&if body.iter().any(|token| token.is("(")) { Vec::new() } else { fields(body) });
            }
            if three[1].is("(") && (three[1].is_spaced || !three[0].is_word()) {
                self.note_places(&labels(inside(written, at + 1)).unwrap_or_default());
            }
            if three[0].is(".") && (three[2].assigns() || three[2].is_any(&["++", "--"])) {
                self.assigned.insert(Arc::clone(&three[1].text));
            }
        }

        let is_class = |name: &Token| {
            read.windows(4)
                .any(|head| head[0].is_any(&["class", "record"]) && head[1].text == name.text && !head[3].is(ITSELF))
        };
        for (at, word) in read.iter().enumerate().filter(|(_, word)| word.is_any(&["class", "record", "enum"])) {
            let Some(name) = read.get(at + 1).filter(|_| !read[at.saturating_sub(1)].is("enum")) else { continue };
            let head = read[at..].iter().take_while(|token| !token.is("{") && !token.is_newline()).count();
            let body = match read.get(at + head) {
                Some(brace) if brace.is("{") => inside(read, at + head),
                _ => indented(&read[at + head..]),
            };
            let methods = body.windows(3).filter(|three| three[0].is("function") && three[1].is_word());
            let extends = read[at..at + head].iter().any(|parent| parent.is(ITSELF));
            if word.is("enum") || (extends && !is_class(name)) {
                let parameters = read[at..at + head]
                    .windows(2)
                    .filter(|pair| pair[0].is_any(&["(", ","]) && word.is("enum") && read[at + head - 1].is(")"));
                self.added.extend(methods.chain(parameters).map(|named| Arc::clone(&named[1].text)));
            } else {
                self.bare.extend(methods.filter(|three| !three[2].is("(")).map(|three| Arc::clone(&three[1].text)));
            }
        }
    }

    fn note_places(&mut self, names: &[&Token]) {
        if (2..=MOST_FIELDS).contains(&names.len()) {
            for (place, name) in (0..).zip(names) {
                self.places.entry(Arc::clone(&name.text)).or_default().insert((names.len() as i64, place));
            }
        }
    }

    pub fn places(&self, label: &str) -> impl Iterator<Item = (i64, i64)> {
        self.places.get(label).into_iter().flatten().copied()
    }

    pub fn is_assigned(&self, name: &str) -> bool {
        self.assigned.contains(name)
    }

    pub fn is_added(&self, name: &str) -> bool {
        self.added.contains(name)
    }

    pub fn is_bare_method(&self, name: &str) -> bool {
        self.bare.contains(name)
    }
}

/// The lines up to the next one with no margin.
fn indented(tokens: &[Token]) -> &[Token] {
    let ends = |pair: &[Token]| pair[0].is_newline() && pair[0].indent() == 0 && !pair[1].is_newline();
    &tokens[..tokens.windows(2).take(token::SIGHT).position(ends).unwrap_or(tokens.len().min(token::SIGHT))]
}
