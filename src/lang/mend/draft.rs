//! Edits, and the text that they make of a program.

use std::ops::Range;

use super::messages;
use super::scan::Scan;
use crate::base::diagnostic::{Text, shorten};
use crate::base::source::Span;
use crate::lang::syntax::Repair;
use crate::lang::syntax::rewrite::Rewritten;
use crate::lang::syntax::tokens::Class;

/// How much a mend says against the text being in the dialect that needs it. A plain slip weighs 1.
pub mod weight {
    /// Another language's constant or built-in.
    pub const FOREIGN_WORD: usize = 3;
    /// No number of slips weighs more, so slips alone never take a file from the language that it claims.
    pub const ALL_SLIPS: usize = 12;
    /// What may be a whole statement of another language.
    pub const STATEMENT: usize = 20;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub place: Range<usize>,
    pub now: String,
    /// Said in place of the usual words for what was added, removed or replaced.
    pub note: Option<Text>,
}

impl Edit {
    pub fn new(place: Range<usize>, now: impl Into<String>) -> Self {
        Self { place, now: now.into(), note: None }
    }

    pub fn insert(at: usize, now: impl Into<String>) -> Self {
        Self::new(at..at, now)
    }

    /// Puts something in a token's place, with blanks where two words would run together.
    pub fn respell(scan: &Scan, at: usize, now: &str) -> Self {
        let place = scan.tokens[at].range();
        let is_letter = |character: char| character.is_alphanumeric();
        if now.is_empty() {
            let blank = scan.is_of(at, Class::Word) && scan.text[place.end..].starts_with(' ');
            return Self::new(place.start..place.end + usize::from(blank), "");
        }
        let before = if now.starts_with(is_letter) && scan.touches(at) && scan.ends_operand(at - 1) { " " } else { "" };
        let after = if now.ends_with(is_letter) && scan.text[place.end..].starts_with(is_letter) { " " } else { "" };
        Self::new(place, format!("{before}{now}{after}"))
    }

    pub fn noting(self, note: Text) -> Self {
        Self { note: Some(note), ..self }
    }

    pub fn repair(&self, text: &str) -> Repair {
        let (was, now) = (shorten(text[self.place.clone()].trim(), 40), self.now.trim());
        let is_remark = self.note.is_some() && (now.is_empty() || now.starts_with(['#', '/', '|']));
        let message = self.note.clone().unwrap_or_else(|| match (was.is_empty(), now.is_empty()) {
            (true, _) => messages::missing(now),
            (_, true) => messages::spare(was),
            _ => messages::read_as(was, now),
        });
        Repair { span: Span::new(self.place.start, self.place.end), now: self.now.clone(), message, is_remark }
    }
}

/// The edits that undo one slip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mend {
    /// In the order of the text.
    pub edits: Vec<Edit>,
    /// How unlikely the slip is, from 1. Mends that differ by 1 count as equally small.
    pub cost: u32,
    /// The writer may have meant something else.
    pub is_guess: bool,
    /// How much the slip says against the text being in this language.
    pub weight: usize,
}

impl Mend {
    pub fn new(edit: Edit, cost: u32) -> Self {
        Self::of(vec![edit], cost)
    }

    pub fn of(edits: Vec<Edit>, cost: u32) -> Self {
        Self { edits, cost, is_guess: false, weight: 1 }
    }

    pub fn guessed(self, is_guess: bool) -> Self {
        Self { is_guess, ..self }
    }

    pub fn weighing(self, weight: usize) -> Self {
        Self { weight, ..self }
    }
}

impl From<Edit> for Mend {
    fn from(edit: Edit) -> Self {
        Self::new(edit, 1)
    }
}

/// An edit of the first text, with the number of the step that made it.
#[derive(Clone, Debug)]
pub struct Placed {
    pub edit: Edit,
    pub step: usize,
    pub is_guess: bool,
    pub weight: usize,
}

/// A text with edits that do not overlap.
#[derive(Clone)]
pub struct Draft<'t> {
    pub base: &'t str,
    /// In the order of the text.
    pub placed: Vec<Placed>,
}

impl<'t> Draft<'t> {
    pub fn new(base: &'t str) -> Self {
        Self { base, placed: Vec::new() }
    }

    pub fn written(&self) -> Rewritten<'t> {
        let mut written = Rewritten::new(self.base);
        let mut done = 0;
        for Placed { edit, .. } in &self.placed {
            written.keep(done..edit.place.start);
            written.replace(edit.place.clone(), &edit.now);
            done = edit.place.end;
        }
        written.keep(done..self.base.len());
        written
    }

    /// Makes mends, each with its step, whose places are in this draft's own text.
    ///
    /// An edit is left out if it meets another. There is no draft if all are.
    pub fn with<'m>(&self, mends: impl IntoIterator<Item = (&'m Mend, usize)>) -> Option<Self> {
        let each = |(mend, step): (&'m Mend, usize)| mend.edits.iter().map(move |edit| (edit, mend, step));
        let mut edits: Vec<_> = mends.into_iter().flat_map(each).collect();
        edits.sort_by_key(|(edit, ..)| (edit.place.start, edit.place.end));
        edits.dedup_by(|(later, ..), (earlier, ..)| later == earlier);

        let mut placed: Vec<Placed> = Vec::with_capacity(self.placed.len() + edits.len());
        let mut older = self.placed.iter().peekable();
        // What the older edits passed so far have put in and taken out.
        let (mut added, mut removed) = (0, 0);
        for (edit, mend, step) in edits {
            while let Some(Placed { edit: old, .. }) = older.peek().copied()
                && old.place.start + added - removed + old.now.len() <= edit.place.start
            {
                (added, removed) = (added + old.now.len(), removed + old.place.len());
                placed.extend(older.next().cloned());
            }
            let place = edit.place.start + removed - added..edit.place.end + removed - added;
            let meets_next = older.peek().is_some_and(|next| next.edit.place.start < place.end);
            if !meets_next && placed.last().is_none_or(|last| last.edit.place.end <= place.start) {
                let edit = Edit { place, ..edit.clone() };
                placed.push(Placed { edit, step, is_guess: mend.is_guess, weight: mend.weight });
            }
        }
        placed.extend(older.cloned());
        (placed.len() > self.placed.len()).then_some(Self { base: self.base, placed })
    }

    /// This draft with an edit of the first text, in the place of all that it meets.
    pub fn overwritten(&self, edit: Edit, step: usize) -> Self {
        let before = self.placed.iter().filter(|old| old.edit.place.start < edit.place.start);
        let before = before.filter(|old| old.edit.place.end <= edit.place.start);
        let after = self.placed.iter().filter(|old| old.edit.place.start > edit.place.end);
        let own = Placed { edit: edit.clone(), step, is_guess: false, weight: 0 };
        Self { base: self.base, placed: before.chain([&own]).chain(after).cloned().collect() }
    }

    /// This draft with the edits of one step taken from another draft.
    pub fn swapping(&self, step: usize, other: &Self) -> Option<Self> {
        let kept = self.placed.iter().filter(|placed| placed.step != step);
        let mut placed: Vec<_> = kept.cloned().collect();
        for taken in other.placed.iter().filter(|placed| placed.step == step) {
            let start = taken.edit.place.start;
            let is_before =
                |kept: &Placed| kept.edit.place.start < start || (kept.edit.place.end == start && kept.step <= step);
            placed.insert(placed.iter().take_while(|kept| is_before(kept)).count(), taken.clone());
        }
        let is_apart = placed.windows(2).all(|pair| pair[0].edit.place.end <= pair[1].edit.place.start);
        is_apart.then_some(Self { base: self.base, placed })
    }

    /// Where a step's first edit is in the first text.
    pub fn place_of(&self, step: usize) -> Option<usize> {
        self.placed.iter().find(|placed| placed.step == step).map(|placed| placed.edit.place.start)
    }
}
