//! Words that only say what a part is about.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::{Label, Piece};
use super::step::Step;
use crate::class::intake::names::Likeness;
use crate::class::intake::words::{Parts, Word};
use crate::judge::PartNumber;

/// A word that goes with one part, whoever hands it in, is that part's topic: `Ivanov_1_move`, `Petrov_1_move`.
pub fn drop_topics(labels: &mut [Label], steps: &[Vec<&Step>], parts: &Parts) {
    let mut seen: BTreeMap<&str, (BTreeSet<Option<PartNumber>>, BTreeSet<String>)> = BTreeMap::new();
    for (label, steps) in labels.iter().zip(steps) {
        let whole = Vec::from_iter(label.pieces.iter().map(|piece| piece.key.as_str())).join("/");
        for word in steps.iter().flat_map(|step| step.own_words()) {
            let (parts, names) = seen.entry(&word.lower).or_default();
            // A capital may be a first name that two students share.
            let is_piece = label.pieces.iter().any(|piece| piece.key == word.lower && piece.likeness < Likeness::Pair);
            parts.insert(label.part.filter(|_| !word.is_letter() && (!word.is_capitalised || is_piece)));
            names.insert(whole.clone());
        }
    }
    seen.retain(|_, (parts, names)| parts.len() == 1 && !parts.contains(&None) && names.len() > 1);
    // One such word may be a student who handed in one part. Topics come in sets.
    if BTreeSet::from_iter(seen.values().map(|(parts, _)| parts)).len() < 2 {
        return;
    }
    let is_topic = |word: &Word, part| seen.contains_key(word.lower.as_str()) || parts.is_in_title(word, part);
    let shorter: Vec<Vec<Piece>> = steps.iter().map(|steps| Label::without(steps, 1, &is_topic).pieces).collect();
    let count = |all: &mut dyn Iterator<Item = &Vec<Piece>>| {
        let keys = all.map(|pieces| Vec::from_iter(pieces.iter().map(|piece| piece.key.clone())));
        BTreeSet::from_iter(keys.zip(labels.iter().map(|label| label.part))).len()
    };
    // Never drop a word that tells two programs for one part apart.
    if count(&mut shorter.iter()) == count(&mut labels.iter().map(|label| &label.pieces)) {
        labels.iter_mut().zip(shorter).for_each(|(label, pieces)| label.pieces = pieces);
    }
}
