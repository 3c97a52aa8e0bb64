//! A keyword that is misspelt.

use std::ops::Range;

use super::Site;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::familiar::looks_defined;
use crate::lang::mend::language::ASSIGNMENTS;
use crate::lang::mend::spelling::{Nearness, nearest};
use crate::lang::syntax::{Dialect, keywords};

const MOST_MISSPELT: usize = 4;
/// Pseudo-code has so many keywords that any shorter word is near one.
const SHORTEST: usize = 5;

/// A misspelt opener or closer may stop the grammar only far below it.
pub fn guess(site: &Site, mends: &mut Vec<Mend>) {
    let scan = site.scan;
    let window = site.window();
    let is_suspect = |&at: &usize| {
        let is_in_reach =
            window.contains(&at) || (scan.language.ignores_case && (scan.starts_line(at) || scan.starts_line(at + 1)));
        let is_stored = scan.is(at + 1, &ASSIGNMENTS) || scan.before(at) == ".";
        is_in_reach && scan.is_name(at) && !is_stored && !site.prose.is_known(at)
    };
    let is_keyword = |at: usize| scan.dialect == Dialect::Pseudo && keywords().binary_search(&scan.key(at)).is_ok();
    let suspects = (0..window.end).rev().filter(is_suspect).filter(|&at| !is_keyword(at));
    let near = suspects.take(200).filter_map(|at| Some((at, nearest(scan.key(at), scan.language.keywords())?)));
    for (at, (nearness, meant)) in near.take(MOST_MISSPELT) {
        let cost = if nearness < Nearness::TwoLetters { 1 } else { 2 };
        mends.extend(meant.into_iter().map(|keyword| Mend::new(Edit::respell(scan, at, keyword), cost)));
    }
    mends.extend(respelt(site, window.start..scan.lines[site.line()].tokens.end));
}

/// For a word of pseudo-code that is near a keyword or near a commoner word, the mend of all its uses.
pub fn respelt(site: &Site, tokens: Range<usize>) -> impl Iterator<Item = Mend> {
    let scan = site.scan;
    let uses = move |word: usize| (0..scan.tokens.len()).filter(move |&at| scan.key(at) == scan.key(word));
    let is_suspect = move |&at: &usize| {
        scan.dialect == Dialect::Pseudo
            && scan.is_name(at)
            && scan.key(at).chars().count() + usize::from(scan.starts_line(at)) >= SHORTEST
            && keywords().binary_search(&scan.key(at)).is_err()
    };
    let mend = move |at: usize| {
        let is_twin = |&other: &usize| scan.starts_line(at) && scan.starts_line(other) && scan.is_name(other);
        let twins = (0..scan.tokens.len()).filter(is_twin).map(|other| scan.key(other));
        let (nearness, meant) = nearest(scan.key(at), keywords().iter().copied().chain(twins))?;
        // Another ending is Russian grammar, and no slip.
        let stem = |word: &str| word.chars().take(scan.key(at).chars().count() - 1).collect::<String>();
        let meant = meant.into_iter().find(|meant| meant.is_ascii() || stem(meant) != stem(scan.key(at)))?;
        let is_stored =
            |at: usize| scan.is(at + 1, &ASSIGNMENTS) || (scan.key(at + 1) == "(" && looks_defined(scan, at));
        let furthest = if scan.key(at).chars().count() < SHORTEST { Nearness::Swap } else { Nearness::OneLetter };
        let is_slip = nearness <= furthest && !uses(at).any(is_stored);
        is_slip.then(|| Mend::of(uses(at).map(|at| Edit::respell(scan, at, meant)).collect(), 2))
    };
    tokens.take(super::LOOK_BACK).filter(is_suspect).filter_map(mend).take(2)
}
