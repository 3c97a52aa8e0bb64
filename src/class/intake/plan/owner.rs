//! A named folder is one student's, or a shelf for several. The better claim wins, the folder's or that of the names in
//! it, and where the claims are equal the teacher is asked.

use super::crowd::{Child, Family, Prior, Verdict, are_two_people};
use super::labels::{Piece, Sort};
use super::row::Claim;
use crate::class::intake::names::{Likeness, PersonName, is_everyday, is_lone_given_name};
use crate::class::intake::words::words;

/// Past this many, files for one part are not one student's versions.
const MAX_VERSIONS: usize = 5;
/// Deeper than this, folders of code with no parts in it are a project's libraries.
const MAX_SHELF_DEPTH: usize = 2;

struct Contest<'a> {
    family: &'a Family<'a>,
    owner: &'a Piece,
    claim: Claim,
    /// The names under the owner's that are not the same name again.
    names: Vec<&'a Child<'a>>,
    /// An everyday word after a part's number is a title, and so are the words beside it.
    has_titles: bool,
    /// No code lies in the folder under no name but the owner's.
    is_bare: bool,
}

impl Family<'_> {
    pub(super) fn as_owned(&self, owner: &Piece) -> Vec<Verdict> {
        let owner_name = owner.name();
        // `Lee and Fox/` with `Lee_1.py` and `Fox_1.py` in it.
        let is_half =
            |child: &&Child| child.piece.name().is_within(&owner_name) && !is_lone_given_name(&child.piece.text);
        let is_shared = are_two_people(Self::rivals(self.names().filter(is_half), false));
        let is_other = |child: &&Child| {
            // `Smith Checker` says no more than `Smith`.
            let telling = words(&child.piece.text).into_iter().filter(|word| !is_everyday(word));
            let (name, bare) =
                (child.piece.name(), PersonName::new(&Vec::from_iter(telling.map(|word| word.lower)).join(" ")));
            let is_same = name.is_within(&owner_name) || bare.is_within(&owner_name) || owner_name.is_login_with(&name);
            !is_same || is_shared || name.is_numbered_unlike(&owner_name)
        };
        let holds_code = matches!(self.prior, Prior::Person(_)) && owner.likeness < Likeness::Pair;
        let mut names = Vec::from_iter(self.names().filter(is_other));
        let has_titles =
            !owner.is_everyday() && names.iter().any(|child| child.piece.is_everyday() && child.piece.follows_part);
        let claim = if holds_code { Claim::Sure } else { self.row.claim(owner) };
        // `Game` and `Design` are no two people. If they hand in the same part, they may be two who gave no name.
        let rivals = Self::rivals(names.iter().copied(), false);
        let is_somebody = claim == Claim::Sure || owner.likeness >= Likeness::Pair;
        let are_versions = match rivals.len() {
            0 => true,
            1 | 2 => is_somebody,
            _ => claim >= Claim::Peer && rivals.iter().all(|child| child.piece.is_everyday()),
        };
        if !owner.is_everyday() && are_versions {
            names.retain(|child| !child.piece.is_everyday());
        }
        let contest = Contest { family: self, owner, claim, names, has_titles, is_bare: !self.own.has_code() };
        let all = contest.verdict();
        let verdict = |(index, child): (usize, &Child)| {
            let Child { piece, work, .. } = child;
            let is_stranger = piece.sort == Sort::Name
                && piece.likeness == Likeness::Known
                && !is_lone_given_name(&piece.text)
                && !piece.name().shares_a_word(&owner_name)
                && is_other(&child);
            let others =
                self.children.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, other)| other.work);
            let is_rival =
                || std::iter::once(self.own).chain(others).any(|other| !other.parts().is_disjoint(&work.parts()));
            let is_owned = contest.claim == Claim::Sure || owner.likeness >= Likeness::Pair;
            if all == Verdict::Stays && is_owned && is_stranger && is_rival() { Verdict::LeavesInDoubt } else { all }
        };
        self.children.iter().enumerate().map(verdict).collect()
    }
}

impl<'a> Contest<'a> {
    fn verdict(&self) -> Verdict {
        let rivals = Family::rivals(self.names.iter().copied(), self.family.is_root);
        let sure = self.those(|child| self.claim_of(child) == Claim::Sure);
        let may_be_shelf = self.is_bare || self.owner.likeness < Likeness::Pair || rivals.len() > 2;
        match () {
            () if may_be_shelf && are_two_people(sure) => Verdict::Leaves,
            () if self.is_bare && self.family.has_collection() => Verdict::Leaves,
            () if are_two_people(rivals.iter().copied()) => self.of_rivals(&rivals),
            () if self.is_bare && (self.has_signed_files() || self.has_names_for_titles()) => Verdict::LeavesInDoubt,
            () if self.family.serial_rivals().len() > MAX_VERSIONS && self.claim < Claim::Sure => {
                Verdict::LeavesInDoubt
            }
            () => Verdict::Stays,
        }
    }

    fn those(&self, is_wanted: impl Fn(&Child) -> bool) -> Vec<&'a Child<'a>> {
        self.names.iter().copied().filter(|child| is_wanted(child)).collect()
    }

    fn claim_of(&self, child: &Child) -> Claim {
        match self.family.row.claim(child.piece) {
            Claim::Sure => Claim::Sure,
            _ if child.piece.is_topical && !child.work.has_unread => Claim::None,
            Claim::Weak if child.piece.likeness == Likeness::Pair => Claim::Peer,
            claim => claim,
        }
    }

    fn best_claim(&self, children: &[&Child]) -> Claim {
        children.iter().map(|child| self.claim_of(child)).max().unwrap_or(Claim::None)
    }

    /// They hand in the same part.
    fn of_rivals(&self, rivals: &[&Child]) -> Verdict {
        let (inner, is_named) = (self.best_claim(rivals), self.owner.likeness >= Likeness::Pair);
        let are_whole = rivals.iter().all(|child| child.piece.is_folder || child.work.parts().len() > 1);
        let signed = rivals.iter().filter(|child| !child.piece.follows_part).count();
        // A teacher's name, or a title in capitals, looks like a student's too, but has no classmates beside it.
        let has_classmates = !self.family.row.is_empty();
        // A few names under what is written as a student's name is may be that student's versions.
        let may_be_student = has_classmates && self.owner.is_folder && self.claim >= Claim::Peer;
        let may_be_versions = may_be_student && inner < Claim::Sure && rivals.len() <= MAX_VERSIONS;
        let crowd = if may_be_versions { Verdict::LeavesInDoubt } else { Verdict::Leaves };
        if !self.is_bare {
            return match rivals.len() {
                _ if !are_whole || (is_named && !self.family.is_root) => Verdict::Stays,
                3.. => crowd,
                _ if inner > Claim::None && !is_named => Verdict::LeavesInDoubt,
                _ => Verdict::Stays,
            };
        }
        let is_owned = self.claim > inner && (self.claim == Claim::Sure || is_named || !self.owner.is_folder);
        let is_phrase = self.claim == Claim::None && self.owner.text.contains(' ') && !self.owner.is_topical;
        // One student does not put two different words before each of several parts.
        let signs_several = |child: &&Child| child.piece.precedes_part && child.work.programs.len() > 1;
        match signed {
            _ if is_owned && self.owner.is_folder && rivals.iter().all(signs_several) => Verdict::LeavesInDoubt,
            0 | 1 if is_owned => Verdict::Stays,
            _ if is_owned && has_classmates && (signed == 2 || inner == Claim::None) => Verdict::Stays,
            _ if is_owned && has_classmates => Verdict::LeavesInDoubt,
            _ if inner >= Claim::Peer && is_phrase => Verdict::Leaves,
            _ if self.owner.is_everyday() && rivals.iter().all(|child| self.claim_of(child) > Claim::None) => {
                Verdict::Leaves
            }
            _ if inner == Claim::Sure && self.claim < Claim::Sure => Verdict::Leaves,
            _ if rivals.len() > 2 && (inner > Claim::None || are_whole) => crowd,
            _ => Verdict::LeavesInDoubt,
        }
    }

    /// Whether names that share no part, or whose parts are not known, may be different people's.
    fn has_signed_files(&self) -> bool {
        let has_parts = self.family.children.iter().any(|child| child.work.has_parts());
        let is_loose = |child: &Child| child.work.has_loose_code && !has_parts;
        let has_one_author = self.family.children.iter().filter(|child| child.work.has_parts()).count() == 1;
        let signed = self.those(|child| {
            if has_one_author && !child.work.has_parts() && self.is_enclosure(child) {
                return false;
            }
            let is_project = child.piece.is_folder && child.piece.depth <= MAX_SHELF_DEPTH && is_loose(child);
            // Pictures and students may be numbered, but a shelf and the scans on it are named.
            let is_numbered = [self.owner, child.piece].iter().any(|piece| piece.key.contains(char::is_numeric));
            let is_scan = child.work.has_unread && self.claim == Claim::None && !is_numbered;
            let claim = self.claim_of(child);
            let stands_out =
                child.piece.likeness >= Likeness::Capitalised || claim > self.claim || child.work.has_unread;
            !child.piece.follows_part
                && (child.work.has_parts() || child.work.has_unread || is_loose(child))
                && (is_project || is_scan || (claim > Claim::None && stands_out))
        });
        // Three students do not hand in one part each, and each the next.
        let mut parts = Vec::from_iter(signed.iter().flat_map(|child| child.work.parts()).map(|part| part.number()));
        parts.sort_unstable();
        let are_titles = signed.len() > 2 && parts.into_iter().eq(1..=signed.len());
        let is_plain_word = self.owner.likeness == Likeness::Word && self.claim < Claim::Sure && has_parts;
        self.owner.is_folder
            && !are_titles
            && !self.speaks_of_task()
            && (self.best_claim(&signed) >= self.claim || is_plain_word)
            && are_two_people(signed)
    }

    /// `Design.pdf` beside `Game.py`: whether what cannot be read goes with the only program in a student's folder.
    fn is_enclosure(&self, child: &Child) -> bool {
        let claim = self.claim_of(child);
        let is_written_alike = child.piece.likeness == self.owner.likeness;
        let may_be_name = child.work.has_scan
            && !child.piece.is_repeated
            && (claim > self.claim || (claim == self.claim && is_written_alike));
        claim < Claim::Sure && !may_be_name
    }

    /// `1 Try Swap` is built as `1 Ann Lee` is.
    fn has_names_for_titles(&self) -> bool {
        let titles = self.those(|child| {
            let claim = self.claim_of(child);
            child.piece.follows_part
                && (child.piece.likeness >= Likeness::Pair || claim > self.claim.max(Claim::Weak))
                && claim >= self.claim
        });
        titles.len() == 2 && self.names.len() == 2 && !self.speaks_of_task() && are_two_people(titles)
    }

    /// Nobody is called `Best Move`, and beside that `Clear All` is nobody either.
    fn speaks_of_task(&self) -> bool {
        self.has_titles || self.names.iter().any(|child| child.piece.is_topical && self.claim_of(child) == Claim::None)
    }
}
