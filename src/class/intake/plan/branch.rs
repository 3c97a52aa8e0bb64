//! The labels of a pile as a tree, with the work that lies under each branch.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::{Label, Piece};
use crate::judge::PartNumber;

/// What some files amount to.
#[derive(Clone, Debug, Default)]
pub struct Work {
    pub programs: BTreeSet<PartNumber>,
    /// A report usually repeats the programs beside it, so the two are no rivals.
    pub reports: BTreeSet<PartNumber>,
    /// Code that nothing gives a part to, and that no other file imports.
    pub has_loose_code: bool,
    /// A photo, a PDF or the like, named for no part.
    pub has_unread: bool,
    /// Such a file that is no drawing or screenshot, and so may well be a page of somebody's work.
    pub has_scan: bool,
    /// Anything but words that we have read and found no code in.
    pub has_more_than_words: bool,
    /// Anything that a student might hand in, read or not.
    pub has_files: bool,
}

impl Work {
    pub fn add(&mut self, other: &Self) {
        self.programs.extend(&other.programs);
        self.reports.extend(&other.reports);
        self.has_loose_code |= other.has_loose_code;
        self.has_unread |= other.has_unread;
        self.has_scan |= other.has_scan;
        self.has_more_than_words |= other.has_more_than_words;
        self.has_files |= other.has_files;
    }

    pub fn sum<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = Self::default();
        all.into_iter().for_each(|work| sum.add(work));
        sum
    }

    pub fn parts(&self) -> BTreeSet<PartNumber> {
        &self.programs | &self.reports
    }

    pub fn has_parts(&self) -> bool {
        !self.programs.is_empty() || !self.reports.is_empty()
    }

    pub fn has_code(&self) -> bool {
        self.has_parts() || self.has_loose_code
    }

    /// Whether both hand in one part, or may.
    pub fn overlaps(&self, other: &Self) -> bool {
        let is_unknown = |work: &Self| work.has_files && !work.has_parts();
        !self.parts().is_disjoint(&other.parts())
            || (is_unknown(self) && other.has_files)
            || (is_unknown(other) && self.has_files)
    }
}

#[derive(Default)]
pub struct Branch<'a> {
    /// The root may have none.
    pub piece: Option<&'a Piece>,
    /// The files whose labels end here.
    pub own: Vec<usize>,
    pub own_work: Work,
    /// With its children's.
    pub work: Work,
    pub children: BTreeMap<&'a str, Branch<'a>>,
}

impl<'a> Branch<'a> {
    pub fn insert(&mut self, item: usize, label: &'a Label, work: &Work) {
        let rank = |piece: &Piece| (piece.is_folder, piece.text.starts_with(char::is_uppercase));
        let mut branch = self;
        for piece in &label.pieces {
            branch.work.add(work);
            branch = branch.children.entry(&piece.key).or_default();
            if branch.piece.is_none_or(|known| rank(piece) > rank(known)) {
                branch.piece = Some(piece);
            }
        }
        branch.work.add(work);
        branch.own_work.add(work);
        branch.own.push(item);
    }
}
