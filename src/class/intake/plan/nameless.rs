//! Hand-ins whose paths name nobody.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::{Label, Node, Piece, Sort};
use crate::class::intake::listing::Item;
use crate::class::intake::names::{Likeness, PersonName};
use crate::class::intake::words::{fold, words};

/// `lab.zip` beside `Лаба 3.zip` names nobody, but if each holds the same parts, those words tell two hand-ins apart.
pub fn name_the_nameless(labels: &mut [Label], items: &[Item], chains: &[Vec<usize>], nodes: &[Node]) {
    let mut handins: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (item, (label, chain)) in labels.iter().zip(chains).enumerate() {
        if label.pieces.iter().all(|piece| piece.sort == Sort::Serial && piece.depth == 1)
            && label.account.is_none()
            && chain.len() > 1
        {
            handins.entry(chain[1]).or_default().push(item);
        }
    }
    let claims = |top: usize, within: &[usize]| {
        let Node { step, inside, .. } = &nodes[top];
        let parts = &inside.named | &inside.headed;
        let is_report = within.iter().filter_map(|&item| items[item].summary()).all(|summary| summary.is_report);
        let is_whole = parts.len() > 1
            && (step.revision == 0 || step.is_copy)
            && !step.words.is_empty()
            && (step.is_file || step.part.is_none());
        Vec::from_iter(parts.into_iter().filter(|_| is_whole).map(|part| (part, is_report)))
    };
    let mut counts = BTreeMap::new();
    handins
        .iter()
        .flat_map(|(&top, within)| claims(top, within))
        .for_each(|claim| *counts.entry(claim).or_insert(0) += 1);
    for (&top, within) in
        handins.iter().filter(|(top, within)| claims(**top, within).iter().any(|claim| counts[claim] > 1))
    {
        let (step, name) = (&nodes[top].step, &items[within[0]].steps[0]);
        let piece = Piece::at_top(&step.text, name, Sort::Serial, !step.is_file);
        within.iter().for_each(|&item| labels[item].pieces = vec![piece.clone()]);
    }
}

/// Gives them the names that are signed inside. One name that is found nowhere else may be the teacher's, or the only
/// student's, and is left alone. `listed` has the words of the class list.
pub fn read_signatures(labels: &mut [Label], items: &[Item], listed: &BTreeSet<String>) {
    let is_nameless = |label: &Label| {
        label.account.is_none()
            && label.pieces.iter().all(|piece| piece.sort != Sort::Teachers && piece.likeness < Likeness::Capitalised)
            && (label.copied_at.is_some() || label.pieces.iter().all(|piece| piece.sort != Sort::Name))
    };
    // A folder or an archive at the top is one hand-in, unless its files are signed with different names.
    let mut handins: BTreeMap<Option<&String>, Vec<usize>> = BTreeMap::new();
    for item in (0..items.len()).filter(|&item| is_nameless(&labels[item])) {
        handins.entry(items[item].steps.first()).or_default().push(item);
    }
    // A library has an author too, but no part.
    let author = |item: usize| {
        items[item]
            .summary()
            .filter(|summary| labels[item].part.is_some() || !summary.headed.is_empty())?
            .author
            .as_ref()
    };
    let mut signed: Vec<(usize, &String)> = Vec::new();
    for within in handins.into_values() {
        let authors = BTreeSet::from_iter(within.iter().filter_map(|&item| author(item)));
        let only = authors.first().copied().filter(|_| authors.len() == 1);
        signed.extend(within.into_iter().filter_map(|item| Some((item, author(item).or(only)?))));
    }
    let are_several = signed.iter().any(|(_, name)| !PersonName::new(name).may_sign_as(&PersonName::new(signed[0].1)));
    let pieces = labels.iter().flat_map(|label| &label.pieces).filter(|piece| piece.sort == Sort::Name);
    let met: BTreeSet<String> = pieces.flat_map(|piece| piece.key.split(' ')).map(str::to_owned).collect();
    let is_met = |name: &str| words(name).iter().all(|word| met.contains(&word.lower) || listed.contains(&word.lower));
    for (item, name) in signed.into_iter().filter(|(_, name)| are_several || is_met(name)) {
        let piece = Piece { likeness: Likeness::Known, ..Piece::at_top(name, &fold(name), Sort::Name, true) };
        labels[item].pieces.retain(|piece| piece.sort == Sort::Group);
        labels[item].pieces.push(piece);
        labels[item].is_signed = true;
        // A surname alone does not show that a second download is the same student's.
        labels[item].copied_at.take_if(|_| PersonName::new(name).is_full());
    }
}
