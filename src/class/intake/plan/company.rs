//! Among students lie a teacher's files, and folders that only hold other students.

use super::branch::Work;
use super::crowd::Child;
use super::labels::{Piece, Sort};
use crate::class::intake::names::{Likeness, is_surname, may_name_a_thing, names_a_thing};
use crate::class::intake::words::words;

/// How the students of one folder hand in.
pub struct Company {
    usual: Likeness,
    /// Some hand in one file with their name on it.
    takes_lone_files: bool,
}

/// How much like names those of this folder's students are.
fn usual_likeness(children: &[Child]) -> Likeness {
    // Among bare surnames, one with no telling ending is like the others.
    let most = |child: &Child| if child.piece.key.contains(' ') { Likeness::Pair } else { Likeness::Capitalised };
    let is_any_read = children.iter().any(|child| child.work.has_parts());
    let has_work = |child: &&Child| if is_any_read { child.work.has_parts() } else { child.work.has_files };
    let students = children.iter().filter(has_work).filter(|child| child.piece.sort == Sort::Name);
    let mut all: Vec<Likeness> = students.map(|child| child.piece.likeness.min(most(child))).collect();
    all.sort();
    all.get(all.len().saturating_sub(1) / 2).copied().unwrap_or(Likeness::Word)
}

impl Company {
    pub fn of(children: &[Child], work: &Work) -> Self {
        let is_one_file =
            |child: &Child| !child.piece.is_folder && !child.piece.precedes_part && child.work.has_parts();
        Self {
            usual: usual_likeness(children),
            takes_lone_files: children.iter().any(is_one_file) || !work.has_parts(),
        }
    }

    /// `name` is the best one at or under `piece`, under which `people` others were found.
    pub fn has_student(&self, piece: &Piece, name: &Piece, work: &Work, people: usize) -> bool {
        let usual = self.usual;
        // `mark scheme` only begins as a name does.
        let is_plain_words =
            name.text.contains(' ') && words(&name.text).iter().all(|word| !word.is_capitalised && !is_surname(word));
        // `Todo.txt` among students' folders is no hand-in, though `Okafor.txt` among their reports is.
        let is_note = work.has_files
            && !(work.has_more_than_words || self.takes_lone_files || name.is_folder)
            && (name.likeness < Likeness::Known || is_plain_words);
        let is_like_the_others = name.likeness >= Likeness::Pair
            || name.has_initial()
            || (!name.is_phrase() && (name.likeness == usual || (name.likeness > usual && usual > Likeness::Number)));
        let is_capitalised = name.likeness >= Likeness::Capitalised;
        // `shulga.py` may be all that somebody sent.
        let is_unknown_word = matches!(&words(&name.text)[..], [only] if !only.is_digits() && only.lower.chars().count() > 3 && !may_name_a_thing(only));
        match name.sort {
            _ if is_note => false,
            _ if piece.sort == Sort::Teachers && name.likeness < Likeness::Pair => false,
            Sort::Name if name.is_thing => false,
            Sort::Name if !work.has_code() && words(&name.text).iter().all(names_a_thing) => false,
            Sort::Name if people > 0 => work.has_parts() && (people < 3 || name.likeness == Likeness::Known),
            Sort::Name | Sort::Serial | Sort::Group
                if work.has_parts() || (work.has_code() && (name.is_folder || name.likeness == Likeness::Number)) =>
            {
                people == 0
            }
            // Those who are unlike the class are looked at again later.
            Sort::Name if name.is_folder && (work.has_unread || (work.has_files && is_capitalised)) => true,
            Sort::Name if work.has_loose_code && !name.is_phrase() && (is_capitalised || name.precedes_lab) => true,
            Sort::Name if (work.has_scan || work.has_loose_code) && is_unknown_word => true,
            Sort::Name => is_like_the_others && (work.has_files || name.is_folder || name.likeness == Likeness::Known),
            _ => false,
        }
    }
}
