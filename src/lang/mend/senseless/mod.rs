//! Slips that show in the tokens alone. They are mended before parsing, since many would parse as nonsense.

mod comments;
mod conditions;
mod keywords;
mod separators;

use std::collections::HashMap;
use std::ops::Range;

use super::draft::{Edit, Mend};
use super::familiar::Familiar;
use super::prose::Prose;
use super::scan::{SIGHT, Scan};
use super::{habits, idioms};

/// How many tokens or lines are looked through for a word's other uses.
const FAR_SIGHT: usize = 8 * SIGHT;

struct Finder<'s, 't> {
    scan: &'s Scan<'t>,
    /// C lets a condition assign and a loop be empty, and only in a hand-in is that surely a slip.
    is_hand_in: bool,
    familiar: &'s Familiar,
    own_words: HashMap<&'t str, bool>,
    found: Vec<Mend>,
}

pub fn find(scan: &Scan, is_hand_in: bool, familiar: &Familiar) -> Vec<Mend> {
    let mut finder = Finder { scan, is_hand_in, familiar, own_words: HashMap::new(), found: habits::capitals(scan) };
    for at in 0..scan.tokens.len() {
        finder.keyword(at);
        finder.separator(at);
        finder.comparison(at);
    }
    finder.more_arrows();
    let mut found = finder.found;
    found.extend(idioms::find(scan, is_hand_in));
    if !found.is_empty() {
        let prose = Prose::new(scan, familiar);
        let is_in_prose = |mend: &Mend| {
            let at = scan.token_at(mend.edits[0].place.start);
            let earlier = scan.line_of(at).tokens.start..at;
            prose.is_sentence(scan.line_number(at)) || earlier.rev().take(SIGHT).any(|at| prose.skip_from(at).is_some())
        };
        found.retain(|mend| !is_in_prose(mend));
    }
    found.extend(comments::find(scan, is_hand_in).into_iter().chain(habits::bars(scan)));
    found
}

impl Finder<'_, '_> {
    fn respell(&mut self, at: usize, now: &str) {
        self.found.push(Edit::respell(self.scan, at, now).into());
    }

    fn merge(&mut self, tokens: Range<usize>, now: &str) {
        let place = self.scan.tokens[tokens.start].start..self.scan.tokens[tokens.end - 1].end();
        self.found.push(Edit::new(place, now).into());
    }
}
