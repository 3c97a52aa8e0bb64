//! Whether the names under a branch are different people, or one person's files.
//!
//! Two names that hand in the same part are two people, unless they lie in a folder that is plainly one person's.

use std::collections::BTreeMap;

use super::branch::{Branch, Work};
use super::labels::{Piece, Sort};
use super::row::Row;
use crate::class::intake::names::{Likeness, PersonName};
use crate::judge::PartNumber;

/// What a branch is taken for before its children are looked at.
#[derive(Clone, Copy)]
pub enum Prior<'a> {
    /// Named for a class, or holding a course site's download.
    Class,
    /// What the teacher pointed at, which is more often a class than not.
    Top,
    Unknown,
    /// At or under this name, which is plainly a person's.
    Person(&'a Piece),
}

impl<'a> Prior<'a> {
    /// From a branch to its child `piece`, which `is_only` if it holds all of the branch's code.
    pub fn passed_down(self, branch: &Branch<'a>, piece: &'a Piece, is_root: bool, is_only: bool) -> Self {
        let has_code = branch.own_work.has_code();
        // Code right in a named folder shows that what lies deeper is its project's, unless that is plainly not so.
        let holder = branch.piece.filter(|own| !is_root && own.sort == Sort::Name && has_code);
        let is_plain = piece.likeness < Likeness::Pair && piece.sort != Sort::Group;
        match (self, piece.sort) {
            (Self::Unknown, _) if is_plain && holder.is_some() => holder.map_or(self, Self::Person),
            (Self::Person(owner), _)
                if (!is_root && (is_plain || owner.likeness >= Likeness::Pair))
                    || owner.name().fits(&piece.name())
                    || (is_plain && !piece.is_folder) =>
            {
                self
            }
            (_, Sort::Name) if piece.likeness >= Likeness::Pair => Self::Person(piece),
            (Self::Unknown, Sort::Late) if has_code => Self::Unknown,
            (_, Sort::Group | Sort::Late) if piece.is_folder => Self::Class,
            (Self::Class, Sort::Group) => Self::Class,
            (Self::Top, Sort::Group) if !has_code => Self::Class,
            (Self::Class | Self::Top, Sort::Serial) if !has_code => Self::Top,
            (Self::Top, _) if is_only && piece.is_folder => Self::Top,
            _ => Self::Unknown,
        }
    }
}

pub struct Child<'a> {
    pub piece: &'a Piece,
    pub work: &'a Work,
    /// Several people were found under it.
    pub is_collection: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Stays,
    Leaves,
    /// Kept apart, but it may belong with the others.
    LeavesInDoubt,
}

pub struct Family<'a> {
    pub piece: Option<&'a Piece>,
    pub prior: Prior<'a>,
    pub is_root: bool,
    /// The files that lie in the branch itself, with no name of their own.
    pub own: &'a Work,
    pub children: Vec<Child<'a>>,
    /// The students around the branch.
    pub row: &'a Row,
}

impl Family<'_> {
    /// One for each child.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let all = |verdict: Verdict| vec![verdict; self.children.len()];
        let mut verdicts = match self.prior {
            Prior::Class => all(self.as_class()),
            Prior::Top => all(self.as_top()),
            Prior::Unknown => self.piece.map_or_else(|| all(self.as_top()), |owner| self.as_owned(owner)),
            Prior::Person(owner) => self.as_owned(owner),
        };
        self.part_tails(&mut verdicts);
        verdicts
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &Child<'_>> {
        // `Group 1` with the parts right in it is a team.
        let is_team = |child: &Child| child.piece.sort == Sort::Group && child.work.has_parts();
        // A folder that holds only empty ones, named for people, has those who handed in nothing.
        let is_empty = !self.own.has_files && !self.children.iter().any(|child| child.work.has_files);
        let is_absent =
            move |child: &Child| is_empty && child.piece.is_folder && child.piece.likeness == Likeness::Known;
        self.children.iter().filter(move |child| {
            (child.piece.sort == Sort::Name && (child.work.has_files || is_absent(child))) || is_team(child)
        })
    }

    /// Those among `children` that hand in a part which another of them does, in the same form unless `in_any_form`.
    pub(super) fn rivals<'c>(children: impl Iterator<Item = &'c Child<'c>>, in_any_form: bool) -> Vec<&'c Child<'c>> {
        let claims = |child: &Child| {
            let programs = if in_any_form { child.work.parts() } else { child.work.programs.clone() };
            let reports = child.work.reports.iter().filter(|_| !in_any_form).map(|&part| (part, true));
            Vec::from_iter(programs.into_iter().map(|part| (part, false)).chain(reports))
        };
        let children: Vec<&Child> = children.collect();
        let mut counts = BTreeMap::new();
        children.iter().flat_map(|child| claims(child)).for_each(|claim| *counts.entry(claim).or_insert(0) += 1);
        children.into_iter().filter(|child| claims(child).iter().any(|claim| counts[claim] > 1)).collect()
    }

    pub(super) fn serial_rivals(&self) -> Vec<&Child<'_>> {
        let serials = self.children.iter().filter(|child| child.piece.sort == Sort::Serial);
        match self.own.has_parts() || self.children.iter().any(|child| child.work.has_parts()) {
            true => Self::rivals(serials, true),
            false => serials.filter(|child| child.work.has_loose_code).collect(),
        }
    }

    pub(super) fn has_collection(&self) -> bool {
        self.children.iter().any(|child| child.is_collection)
    }

    /// Only `1_check.py` and the like keep such a folder from being a class.
    fn as_class(&self) -> Verdict {
        let is_somebody = |child: &Child| {
            child.piece.is_folder || !child.piece.follows_part || child.piece.likeness >= Likeness::Capitalised
        };
        if self.names().any(|child| {
            is_somebody(child)
                && (child.work.has_parts() || !self.own.has_parts() || child.piece.likeness > Likeness::Word)
        }) {
            return Verdict::Leaves;
        }
        self.as_top()
    }

    fn as_top(&self) -> Verdict {
        let likeness = self.piece.map(|piece| piece.likeness);
        let is_bare = !self.own.has_code();
        let rivals = Self::rivals(self.names(), true);
        let is_plain_rival = |child: &&Child| {
            child.piece.is_folder || !child.piece.follows_part || child.piece.likeness > Likeness::Word
        };
        let is_report_and_program = rivals.len() == 2
            && Self::rivals(self.names(), false).is_empty()
            && rivals.iter().all(|child| child.piece.likeness == Likeness::Word && !child.piece.is_folder);
        let is_all_unread = is_bare && !self.children.iter().any(|child| child.work.has_code());
        let stands_alone = |child: &&Child| {
            let piece = child.piece;
            let is_partless = !piece.follows_part && !piece.precedes_part;
            let is_loose = child.work.has_loose_code && !child.work.has_parts();
            piece.sort == Sort::Name
                && ((is_partless && (piece.is_folder || (is_all_unread && child.work.has_files)))
                    || is_loose
                    || (child.work.has_files && !piece.follows_part && piece.likeness >= Likeness::Capitalised))
        };
        let standing = Vec::from_iter(self.children.iter().filter(stands_alone));
        // Beside `legal.py` and `best move.py`, `wipe.py` is nobody either.
        let topical = standing.iter().filter(|child| child.piece.is_topical && !child.work.has_parts()).count();
        let standing = if topical > 1 && 2 * topical >= standing.len() { 0 } else { standing.len() };
        let is_above = |child: &Child| {
            child.piece.is_folder
                && child.work.has_parts()
                && Some(child.piece.likeness) > likeness.max(Some(Likeness::Word))
        };
        let signs_several = |child: &Child| child.piece.precedes_part && child.work.programs.len() > 1;
        let is_named = |child: &&Child| child.piece.likeness >= Likeness::Pair;
        let serials = self.serial_rivals().len();
        match () {
            () if self.has_collection() || are_two_people(self.names().filter(is_named)) => Verdict::Leaves,
            () if is_bare && self.are_titles() => {
                if self.names().any(|child| child.piece.is_topical) {
                    Verdict::Stays
                } else {
                    Verdict::LeavesInDoubt
                }
            }
            () if self.fill_own_gaps() => Verdict::Stays,
            () if rivals.len() == 2 && standing < 3 && rivals.iter().all(|child| child.piece.is_phrase()) => {
                Verdict::LeavesInDoubt
            }
            () if rivals.len() > 2
                || (rivals.len() == 2 && rivals.iter().all(is_plain_rival) && !is_report_and_program) =>
            {
                Verdict::Leaves
            }
            () if is_bare
                && (standing > 2
                    || (standing == 2 && likeness.is_none_or(|likeness| likeness < Likeness::Capitalised))) =>
            {
                Verdict::Leaves
            }
            () if is_bare && (standing == 2 || (rivals.len() == 2 && !is_report_and_program)) => Verdict::LeavesInDoubt,
            () if is_bare && self.names().count() > 1 && self.names().any(signs_several) => Verdict::Leaves,
            () if serials > 2 && is_bare => Verdict::Leaves,
            () if serials > 2 || (serials == 2 && is_bare) => Verdict::LeavesInDoubt,
            () if self.own.has_parts() && self.names().any(is_above) => Verdict::LeavesInDoubt,
            () => Verdict::Stays,
        }
    }

    /// `Swap.py`, `Burst.py`, `Sweep.py`: three students do not hand in one part each, and each another.
    fn are_titles(&self) -> bool {
        let authors = Vec::from_iter(self.names().filter(|child| child.work.has_parts()));
        let is_title = |child: &&Child| {
            let Piece { likeness, follows_part, precedes_part, .. } = *child.piece;
            child.work.parts().len() == 1
                && (Likeness::Word..Likeness::Known).contains(&likeness)
                && !(follows_part || precedes_part)
        };
        authors.len() > 2 && authors.iter().all(is_title) && Self::rivals(authors.into_iter(), true).is_empty()
    }

    /// `fast2.py` and `slow2.py` beside `1.py` and `3.py`.
    fn fill_own_gaps(&self) -> bool {
        let own = self.own.parts();
        let is_filler = |child: &Child| child.piece.likeness == Likeness::Word && child.work.parts().is_disjoint(&own);
        own.contains(&PartNumber::FIRST) && Self::rivals(self.names(), true).len() == 2 && self.names().all(is_filler)
    }

    /// In `Ivanov_1_Anna` and `Ivanov_1_Boris` the name goes on after the part, and no folder says that it is one's.
    fn part_tails(&self, verdicts: &mut [Verdict]) {
        let Some(head) = self.piece.filter(|head| head.sort == Sort::Name && !self.is_root) else { return };
        if matches!(self.prior, Prior::Person(owner) if owner.depth < head.depth) {
            return;
        }
        let is_remark = |piece: &Piece| {
            piece.likeness == Likeness::Word
                && head.likeness >= Likeness::Capitalised
                && head.text.starts_with(char::is_uppercase)
        };
        let is_tail = |child: &&Child| {
            child.piece.depth == head.depth
                && child.piece.sort == Sort::Name
                && !(is_remark(child.piece) && child.piece.follows_part)
        };
        let rivals = Self::rivals(self.children.iter().filter(is_tail), true);
        for (child, verdict) in
            self.children.iter().zip(verdicts).filter(|(child, verdict)| is_tail(child) && **verdict == Verdict::Stays)
        {
            let is_rival = rivals.iter().any(|rival| std::ptr::eq(*rival, child));
            let is_owns_rival =
                child.piece.likeness != Likeness::Word && !child.work.parts().is_disjoint(&self.own.parts());
            if is_rival || is_owns_rival {
                *verdict =
                    if rivals.len() > 2 && !self.own.has_code() { Verdict::Leaves } else { Verdict::LeavesInDoubt };
            }
        }
    }
}

/// Whether two of these cannot be one person.
pub fn are_two_people<'c>(children: impl IntoIterator<Item = &'c Child<'c>>) -> bool {
    let names: Vec<PersonName> = children.into_iter().take(8).map(|child| child.piece.name()).collect();
    let are_two =
        |one: &PersonName, other: &PersonName| one != other && (!one.fits(other) || one.is_numbered_unlike(other));
    names.iter().any(|one| names.iter().any(|other| are_two(one, other)))
}
