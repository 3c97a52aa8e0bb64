//! A variable that is a misspelling of another, though nothing is undefined.

use super::{Fix, MOST_UNKNOWN, Names};
use crate::base::source::Span;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::shelves::VALUES;
use crate::lang::mend::spelling::{Nearness, nearest};
use crate::lang::syntax::Dialect;

impl<'s> Names<'s, '_> {
    /// `Best = score` beside `best`: a variable that is stored once and never read is its twin misspelt.
    pub(super) fn never_read(&self) -> Vec<Fix> {
        let names = &self.survey.names;
        let is_lone = |name: &str| self.scan.tokens.iter().filter(|token| token.text == name).count() == 1;
        let is_dead = |name: &str| {
            names[name].stores.len() == 1 && !names[name].is_defined && (!names[name].is_read || is_lone(name))
        };
        let mut dead: Vec<_> = names
            .keys()
            .copied()
            .filter(|name| self.is_hand_in && name.chars().count() >= 3 && is_dead(name))
            .collect();
        dead.sort_unstable();
        let twin = |name: &'s str| {
            let place: Span = names[name].stores[0];
            // Nothing can be added to a variable that never had a value.
            let is_changed = self.scan.is(self.scan.token_at(place.end as usize), &["++", "--", "+=", "-="]);
            let read = names.iter().filter(|(other, used)| {
                (used.is_read || is_changed)
                    && **other != name
                    && (!used.is_defined || self.scan.dialect == Dialect::Pascal)
                    && (used.is_bound() || !self.shelves.has(other, VALUES))
            });
            let (nearness, meant) = nearest(name, read.map(|(other, _)| *other))?;
            let is_same_name = self.scan.dialect == Dialect::Pascal && meant[0].to_lowercase() == name.to_lowercase();
            let is_long = name.chars().count() > 4;
            let furthest = if is_changed || is_long { Nearness::OneLetter } else { Nearness::Swap };
            let is_slip =
                nearness <= furthest && !is_same_name && !self.familiar.defines(name) && self.survey.is_bound(meant[0]);
            let is_written = self.scan.text.get(place.range()) == Some(name);
            let spelt = |now: &str| Mend::from(Edit::new(place.range(), now)).guessed(!is_changed);
            // Another ending may make another name, as in `score` and `scores`, so the text as written stays a rival.
            let may_stay = nearness == Nearness::OneLetter && name.chars().last() != meant[0].chars().last();
            let rival = (may_stay && !is_changed).then(|| spelt(name));
            (is_slip && is_written).then(|| Fix::new([spelt(meant[0])].into_iter().chain(rival).collect()))
        };
        dead.into_iter().take(MOST_UNKNOWN).filter_map(twin).collect()
    }
}
