//! The students that plainly lie side by side in a folder. They show how names are written in this pile.

use std::collections::BTreeSet;

use super::branch::Branch;
use super::labels::{Piece, Sort};
use crate::class::intake::names::{Likeness, PersonName};
use crate::class::intake::words::words;

/// How good a claim some words have to be a student's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    None,
    /// They have the capitals of one, or an initial.
    Weak,
    /// They are written as the students' names around them are.
    Peer,
    /// They are a known name, or are one of those students'.
    Sure,
}

#[derive(Default)]
pub struct Row {
    names: BTreeSet<PersonName>,
    /// Of the names that we would not know for names. Among known ones, any other word stands out.
    shapes: BTreeSet<Shape>,
}

/// For each word, whether it has a capital and whether it is a number.
type Shape = Vec<(bool, bool)>;

fn shape(piece: &Piece) -> Shape {
    words(&piece.text).iter().map(|word| (word.is_capitalised, word.is_digits())).collect()
}

impl Row {
    pub fn under(branch: &Branch) -> Self {
        let mut row = Self::default();
        let named = branch.children.values().filter_map(|child| Some((child, child.piece?)));
        let named = named.filter(|(child, piece)| {
            piece.sort == Sort::Name && !piece.is_thing && !piece.is_everyday() && child.work.has_parts()
        });
        // One or two folders named for people may be teachers'.
        let are_many = named.clone().filter(|(_, piece)| piece.likeness == Likeness::Known).count() > 2;
        for (child, piece) in named {
            let is_known = piece.likeness == Likeness::Known;
            let is_coded = piece.likeness == Likeness::Number && child.children.len() == 1;
            let claims: usize = child.children.values().map(|inner| inner.work.parts().len()).sum();
            let has_each_part_once = claims == child.work.parts().len();
            if child.own_work.has_parts() || (is_known && are_many) || ((is_known || is_coded) && has_each_part_once) {
                row.names.insert(piece.name().unordered());
                row.shapes.extend((!is_known).then(|| shape(piece)));
            }
        }
        row
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn claim(&self, piece: &Piece) -> Claim {
        match piece.likeness {
            Likeness::Known => Claim::Sure,
            _ if !piece.key.starts_with(char::is_numeric) && self.names.contains(&piece.name().unordered()) => {
                Claim::Sure
            }
            _ if piece.is_thing || piece.is_everyday() => Claim::None,
            _ if self.shapes.contains(&shape(piece)) => Claim::Peer,
            Likeness::Pair => Claim::Weak,
            Likeness::Word if piece.has_initial() => Claim::Weak,
            // `From email` and `Ряд 2` are phrases.
            Likeness::Capitalised if shape(piece).iter().all(|(is_capitalised, _)| *is_capitalised) => Claim::Weak,
            _ => Claim::None,
        }
    }
}
