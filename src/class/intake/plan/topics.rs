//! Words that only say what a part is about.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::{Label, Node, Piece};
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

/// A word of a part's title is a name's where it goes with other parts too, or names the folder that the part lies in:
/// `Student One_2.py` beside `Student One_1.py`, and `Ann Best/part4.py`.
pub fn keep_names_in_titles(nodes: &mut [Node], chains: &[Vec<usize>], parts: &Parts) {
    // A name comes first, or is all that there is.
    let keys = |step: &Step| {
        let own = Vec::from_iter(step.own_words().map(|word| word.lower.clone()));
        [own.first().cloned().unwrap_or_default(), own.join(" ")]
    };
    let mut handed_in: BTreeMap<String, BTreeSet<PartNumber>> = BTreeMap::new();
    for chain in chains {
        let part = chain.iter().rev().find_map(|&node| nodes[node].step.part);
        for key in chain.iter().flat_map(|&node| keys(&nodes[node].step)) {
            handed_in.entry(key).or_default().extend(part);
        }
    }
    for Node { step, inside, .. } in nodes {
        let [first, whole] = keys(step);
        let is_above_part = step.part.is_none() && !inside.named.is_empty();
        for word in step.words.iter_mut().filter(|word| parts.is_in_any_title(word)) {
            let mut handed_in = handed_in.get(if word.lower == first { &first } else { &whole }).into_iter().flatten();
            word.is_name |=
                (is_above_part && word.is_capitalised) || handed_in.any(|&part| !parts.is_in_title(word, part));
        }
    }
}
