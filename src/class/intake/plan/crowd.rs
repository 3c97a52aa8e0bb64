//! Whether the names under a branch are different people, or one person's files.
//!
//! Two names that hand in the same part are two people, unless they lie in a folder that is plainly one person's.

use std::collections::BTreeMap;

use super::branch::Work;
use super::labels::{Piece, Sort};
use super::person::{Likeness, PersonName};

/// Past this many, serial numbers are not one student's versions.
const MAX_VERSIONS: usize = 5;
/// Deeper than this, folders of code with no parts in it are a project's libraries.
const MAX_SHELF_DEPTH: usize = 2;

/// What a branch is taken for before its children are looked at.
#[derive(Clone, Copy)]
pub enum Prior<'a> {
    /// Named for a class, or holding a course site's download.
    Class,
    /// What the teacher pointed at, which is more often a class than not.
    Top,
    Unknown,
    /// A folder beside others that have one student's programs right in them.
    Peer,
    /// At or under this name, which is plainly a person's.
    Person(&'a Piece),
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
}

impl Family<'_> {
    /// One for each child.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let all = |verdict: Verdict| vec![verdict; self.children.len()];
        let mut verdicts = match self.prior {
            Prior::Class => all(self.as_class()),
            Prior::Top => all(self.as_top()),
            Prior::Unknown | Prior::Peer => all(self.as_unknown()),
            Prior::Person(owner) => self.as_person(owner),
        };
        self.part_tails(&mut verdicts);
        verdicts
    }

    fn names(&self) -> impl Iterator<Item = &Child<'_>> {
        // `Group 1` with the parts right in it is a team.
        let is_team = |child: &Child| child.piece.sort == Sort::Group && child.work.has_parts();
        self.children
            .iter()
            .filter(move |child| (child.piece.sort == Sort::Name && child.work.has_files) || is_team(child))
    }

    /// Those among `children` that hand in a part which another of them does, in the same form unless `in_any_form`.
    fn rivals<'c>(children: impl Iterator<Item = &'c Child<'c>>, in_any_form: bool) -> Vec<&'c Child<'c>> {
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

    fn serial_rivals(&self) -> Vec<&Child<'_>> {
        Self::rivals(self.children.iter().filter(|child| child.piece.sort == Sort::Serial), true)
    }

    /// Whether two of the children, at least this much like names, cannot be one person.
    fn has_two_people(&self, least: Likeness) -> bool {
        let names: Vec<PersonName> = self
            .names()
            .filter(|child| child.piece.likeness >= least)
            .take(8)
            .map(|child| child.piece.name())
            .collect();
        let are_two =
            |one: &PersonName, other: &PersonName| one != other && (!one.fits(other) || one.is_numbered_unlike(other));
        names.iter().any(|one| names.iter().any(|other| are_two(one, other)))
    }

    fn has_collection(&self) -> bool {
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
        let standing = self.children.iter().filter(stands_alone).count();
        let is_above = |child: &Child| {
            child.piece.is_folder
                && child.work.has_parts()
                && Some(child.piece.likeness) > likeness.max(Some(Likeness::Word))
        };
        let signs_several = |child: &Child| child.piece.precedes_part && child.work.programs.len() > 1;
        let serials = self.serial_rivals().len();
        match () {
            () if self.has_collection() || self.has_two_people(Likeness::Pair) => Verdict::Leaves,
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

    fn as_unknown(&self) -> Verdict {
        let is_bare = !self.own.has_code();
        let rivals = Self::rivals(self.names(), false);
        let are_capitalised = rivals.iter().all(|child| child.piece.likeness >= Likeness::Capitalised);
        let is_loose = |child: &&Child| {
            child.work.has_loose_code
                && !child.work.has_parts()
                && (child.piece.likeness >= Likeness::Capitalised
                    || (child.piece.is_folder && child.piece.depth <= MAX_SHELF_DEPTH))
        };
        let loose = self.names().filter(is_loose).count();
        let is_signed = |child: &&Child| {
            child.work.has_parts()
                && child.piece.likeness == Likeness::Capitalised
                && !child.piece.follows_part
                && !child.piece.key.contains(' ')
        };
        let signed = self.names().filter(is_signed).count();
        let are_whole = rivals.iter().all(|child| child.piece.is_folder || child.work.parts().len() > 1);
        let is_peer = matches!(self.prior, Prior::Peer);
        let may_be_one = !self.has_collection() && self.names().all(|child| child.piece.likeness < Likeness::Surname);
        let is_plainly_ones = self.piece.is_some_and(|piece| {
            piece.likeness > Likeness::Capitalised
                || (piece.likeness == Likeness::Capitalised && (!piece.is_folder || self.speaks_of_task()))
        });
        let are_titles = may_be_one && self.stand_as_titles(&rivals);
        match () {
            () if self.has_two_people(Likeness::Surname) => Verdict::Leaves,
            () if are_titles && self.speaks_of_task() => Verdict::Stays,
            () if is_bare && self.has_two_people(Likeness::Pair) => {
                let is_doubtful = are_titles || (may_be_one && is_peer && self.names().count() < 3);
                if is_doubtful { Verdict::LeavesInDoubt } else { Verdict::Leaves }
            }
            () if is_peer && are_titles => Verdict::Stays,
            () if is_bare && self.has_collection() => Verdict::Leaves,
            () if rivals.len() > 2 && (is_bare || are_whole) && (are_capitalised || are_whole) => Verdict::Leaves,
            () if rivals.len() > 1 && !self.has_two_people(Likeness::Number) => Verdict::Stays,
            () if rivals.len() > 1 && (is_bare || (are_capitalised && are_whole)) => Verdict::LeavesInDoubt,
            () if is_bare && loose > 1 && !self.children.iter().any(|child| child.work.has_parts()) => {
                Verdict::LeavesInDoubt
            }
            () if is_bare && signed > 1 && !is_plainly_ones => Verdict::LeavesInDoubt,
            () if self.serial_rivals().len() > MAX_VERSIONS => Verdict::LeavesInDoubt,
            () => Verdict::Stays,
        }
    }

    /// `Check Move` is built as `Ann Lee` is, but titles come after the number of a part, and one to a part.
    fn stand_as_titles(&self, rivals: &[&Child]) -> bool {
        let is_title = |child: &Child| child.piece.follows_part && child.work.parts().len() == 1;
        self.names().all(is_title) && rivals.iter().all(|rival| rival.piece.name().fits(&rivals[0].piece.name()))
    }

    /// Nobody is called `Best Move`, and beside that `Clear All` is nobody either.
    fn speaks_of_task(&self) -> bool {
        self.names().any(|child| child.piece.is_topical)
    }

    /// A teacher's name, or a title in capitals, looks like a student's too.
    fn as_person(&self, owner: &Piece) -> Vec<Verdict> {
        let (owner_name, is_bare) = (owner.name(), !self.own.has_code());
        let is_other = |child: &&Child| {
            !child.piece.name().is_within(&owner_name) || child.piece.name().is_numbered_unlike(&owner_name)
        };
        let rivals = Self::rivals(self.names().filter(is_other), self.is_root);
        let is_whole = |child: &&&Child| child.piece.is_folder || child.work.parts().len() > 1;
        let least =
            if self.is_root || owner.likeness < Likeness::Surname { Likeness::Number } else { Likeness::Capitalised };
        let whole_rivals = rivals.iter().filter(is_whole).filter(|child| child.piece.likeness >= least).count();
        let named_rivals = rivals.iter().filter(|child| child.piece.likeness >= Likeness::Pair).count();
        let surnames = self.names().filter(is_other).filter(|child| child.piece.likeness == Likeness::Surname).count();
        let is_class =
            (is_bare || named_rivals > 2) && (named_rivals > 1 || surnames > 1) && self.has_two_people(Likeness::Pair);
        let many = rivals.iter().filter(|child| child.piece.likeness >= least).count();
        let signed = rivals.iter().filter(|child| child.piece.precedes_part && child.piece.likeness >= least).count();
        let all = match () {
            () if is_class
                || (is_bare && self.has_collection())
                || (self.is_root && (whole_rivals > 2 || (is_bare && many > 2))) =>
            {
                Verdict::Leaves
            }
            () if is_bare && (whole_rivals > 1 || signed > 1 || many > 2) && self.has_two_people(least) => {
                Verdict::LeavesInDoubt
            }
            () => Verdict::Stays,
        };
        let verdict = |(index, child): (usize, &Child)| {
            let is_stranger = child.piece.sort == Sort::Name
                && child.piece.likeness == Likeness::Surname
                && child.work.has_parts()
                && !child.piece.name().shares_a_word(&owner_name)
                && is_other(&child);
            let others =
                self.children.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, other)| other.work);
            let is_rival =
                || std::iter::once(self.own).chain(others).any(|work| !work.parts().is_disjoint(&child.work.parts()));
            if all == Verdict::Stays && is_stranger && is_rival() { Verdict::LeavesInDoubt } else { all }
        };
        self.children.iter().enumerate().map(verdict).collect()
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
