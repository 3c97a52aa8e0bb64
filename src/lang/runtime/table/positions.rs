//! The positions of a table's entries, and searching by them.

use super::Table;
use crate::lang::runtime::Value;
use crate::lang::runtime::ranks::Ranks;

/// A binary search under way.
pub struct Descent {
    /// How many entries are known to come before the place.
    pub passed: usize,
    end: usize,
    slot: usize,
}

/// Positions. With no tree they are slots, which `Vm::rank_entries` sees to.
impl Table {
    pub fn is_ranked(&self) -> bool {
        self.ranks.is_some()
    }

    /// Takes the first `known` slots to be in order.
    pub fn start_ranking(&mut self, known: usize) {
        let live = (0..known as u32).filter(|&slot| self.entries[slot as usize].key != Value::Unset);
        self.ranks = Some(Box::new(Ranks::new(known, &Vec::from_iter(live))));
    }

    /// The first slot that has no place in the tree yet, with its key.
    pub fn first_unranked(&self) -> Option<(usize, Value)> {
        let slot = self.ranks.as_ref()?.covered();
        self.entries.get(slot).map(|entry| (slot, entry.key))
    }

    /// Places that slot, unless a program's own comparison has changed the table meanwhile.
    pub fn rank_slot(&mut self, slot: usize, rank: Option<usize>) {
        if let Some((_, key)) = self.first_unranked().filter(|&(first, _)| first == slot)
            && let Some(ranks) = &mut self.ranks
        {
            ranks.cover_next(rank.filter(|_| key != Value::Unset));
        }
    }

    pub fn slot_at(&self, position: usize) -> Option<usize> {
        let slot = self.ranks.as_ref().map_or(Some(position), |ranks| ranks.slot_at(position))?;
        self.entries.get(slot).filter(|entry| entry.key != Value::Unset).map(|_| slot)
    }

    pub fn rank_of(&self, slot: usize) -> usize {
        self.ranks.as_ref().map_or(slot, |ranks| ranks.rank_of(slot))
    }

    pub fn start_descent(&self) -> Descent {
        let (end, slot) =
            self.ranks.as_ref().map_or((self.len(), self.len() / 2), |ranks| (ranks.count(), ranks.root()));
        Descent { passed: 0, end, slot }
    }

    /// The key to compare with next, unless the search is over.
    pub fn key_under(&self, descent: &Descent) -> Option<Value> {
        self.entries.get(descent.slot).filter(|_| descent.passed < descent.end).map(|entry| entry.key)
    }

    pub fn descend(&self, descent: &mut Descent, later: bool) {
        let rank = self.ranks.as_ref().map_or(descent.slot, |ranks| descent.passed + ranks.before(descent.slot));
        if later {
            descent.passed = rank + 1
        } else {
            descent.end = rank
        }
        let middle = descent.passed.midpoint(descent.end);
        descent.slot = self.ranks.as_ref().map_or(middle, |ranks| ranks.child(descent.slot, later));
    }
}
