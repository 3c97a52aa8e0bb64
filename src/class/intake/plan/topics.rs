//! Words that only say what a part is about.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::{Label, Node, Piece, Sort};
use super::step::Step;
use crate::class::intake::listing::Item;
use crate::class::intake::names::Likeness;
use crate::class::intake::words::{Parts, Word};
use crate::judge::PartNumber;

/// Where one word is found.
#[derive(Default)]
struct Sightings {
    parts: BTreeSet<Option<PartNumber>>,
    names: BTreeSet<String>,
    is_name: bool,
    /// With its capital it may be a given name that two students share.
    may_be_name: bool,
}

/// A word that goes with one part, whoever hands it in, is that part's topic: `Ivanov_1_move`, `Petrov_1_move`. So are
/// the words in lower case that several students put after their names, on programs with no other sign of a part.
pub fn drop_topics(labels: &mut [Label], items: &[Item], steps: &[Vec<&Step>], parts: &Parts, is_one_each: bool) {
    let part_of = |(label, item): (&Label, &Item)| {
        let headed = item.summary().map(|summary| &summary.headed).filter(|headed| headed.len() == 1);
        label.part.or(headed.and_then(BTreeSet::first).copied())
    };
    let placed = Vec::from_iter(labels.iter().zip(items).map(part_of));
    let mut seen: BTreeMap<&str, Sightings> = BTreeMap::new();
    for (((label, item), steps), &part) in labels.iter().zip(items).zip(steps).zip(&placed) {
        let whole = Vec::from_iter(label.pieces.iter().map(|piece| piece.key.as_str())).join("/");
        let is_loose = !is_one_each && item.summary().is_some_and(|text| text.has_code && text.headed.is_empty());
        for (step, word) in steps.iter().flat_map(|step| step.own_words().map(move |word| (step, word))) {
            let is_piece = label.pieces.iter().any(|piece| piece.key == word.lower && piece.likeness < Likeness::Pair);
            let is_remark = !word.is_capitalised && step.own_words().next().is_some_and(|first| first.is_capitalised);
            let sightings = seen.entry(&word.lower).or_default();
            sightings.parts.insert(part);
            sightings.names.insert(whole.clone());
            sightings.may_be_name |= word.is_capitalised && !is_piece;
            sightings.is_name |= word.is_letter()
                || (!is_piece && Likeness::of(std::slice::from_ref(word)) == Likeness::Known)
                || (part.is_none() && !(is_loose && is_remark));
        }
    }
    seen.retain(|_, word| {
        !word.is_name && word.parts.len() == 1 && word.names.len() > 1 + usize::from(word.may_be_name)
    });
    // One such word may be a student who handed in one part. Topics come in sets.
    let sets = seen.iter().map(|(word, seen)| (&seen.parts, seen.parts.contains(&None).then_some(word)));
    if BTreeSet::from_iter(sets).len() < 2 {
        return;
    }
    let is_topic = |word: &Word, part: Option<PartNumber>| {
        seen.contains_key(word.lower.as_str()) || part.is_some_and(|part| parts.is_in_title(word, part))
    };
    let shorter: Vec<Vec<Piece>> = steps.iter().map(|steps| Label::without(steps, 1, &is_topic).pieces).collect();
    let count = |all: &mut dyn Iterator<Item = &Vec<Piece>>| {
        let keys = all.map(|pieces| Vec::from_iter(pieces.iter().map(|piece| piece.key.clone())));
        BTreeSet::from_iter(keys.zip(&placed).filter(|(_, part)| part.is_some())).len()
    };
    // Never drop a word that tells two programs for one part apart.
    if count(&mut shorter.iter()) == count(&mut labels.iter().map(|label| &label.pieces)) {
        labels.iter_mut().zip(shorter).for_each(|(label, pieces)| label.pieces = pieces);
    }
}

/// `For Mr Smith`, or `Home` and `School`, under the name of one student after another, is nobody. A class has more
/// students than each of them has folders, and nobody hands in one part on so many occasions.
pub fn drop_shared_inner_names(labels: &mut [Label], items: &[Item]) {
    let mut heads: BTreeMap<String, (Likeness, BTreeMap<PartNumber, BTreeSet<String>>)> = BTreeMap::new();
    let mut inner: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (label, item) in labels.iter().zip(items).filter(|(label, _)| label.account.is_none()) {
        let headed = item.summary().into_iter().flat_map(|summary| summary.headed.first().copied());
        let Some(part) = label.part.into_iter().chain(headed).next() else { continue };
        for (head, piece) in label.pieces.iter().zip(label.pieces.iter().skip(1)) {
            if head.sort == Sort::Name && piece.sort == Sort::Name && !head.key.contains(char::is_numeric) {
                let (_, by_part) = heads.entry(piece.key.clone()).or_insert((piece.likeness, BTreeMap::new()));
                by_part.entry(part).or_default().insert(head.key.clone());
                inner.entry(head.key.clone()).or_default().insert(piece.key.clone());
            }
        }
    }
    heads.retain(|_, (likeness, by_part)| {
        by_part.values().any(|heads| {
            if heads.iter().any(|head| 2 * inner[head].len() > heads.len()) {
                return false;
            }
            let fellows = BTreeSet::from_iter(heads.iter().flat_map(|head| &inner[head])).len();
            let is_name = *likeness >= Likeness::Pair;
            heads.len() >= (2 * fellows).max(3 + usize::from(is_name)) && !(is_name && fellows > 1)
        })
    });
    for label in labels {
        let is_dropped = |at: usize| {
            let mut above = heads.get(&label.pieces[at].key).into_iter().flat_map(|(_, by_part)| by_part.values());
            above.any(|heads| heads.contains(&label.pieces[at - 1].key))
        };
        if let Some(at) = (1..label.pieces.len()).find(|&at| is_dropped(at)) {
            label.pieces.remove(at);
        }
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
