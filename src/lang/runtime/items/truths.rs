//! A long list of truth values as a whole, which is C++'s `bitset`.

use super::store::Store;
use super::{Items, Tail};
use crate::lang::runtime::Value;

impl Items {
    /// The stored ones, if they are packed, and how many copies of which follow them.
    fn truths(&self) -> Option<(&[bool], usize, bool)> {
        let Store::Truths(stored) = &self.store else { return None };
        match self.tail.as_deref() {
            None => Some((stored, 0, false)),
            Some(&Tail::Copies { count, filler }) => Some((stored, count, filler == Value::True)),
            Some(Tail::Rest(_)) => None,
        }
    }

    pub fn has_packed_truths(&self) -> bool {
        self.truths().is_some()
    }

    pub fn count_true(&self) -> usize {
        let Some((stored, count, filler)) = self.truths() else {
            return self.values().filter(|&item| item == Value::True).count();
        };
        // Sums of bytes are worked out many at a time.
        let in_block = |block: &[bool]| usize::from(block.iter().fold(0u8, |sum, &bit| sum.wrapping_add(bit.into())));
        stored.chunks(128).map(in_block).sum::<usize>() + if filler { count } else { 0 }
    }

    pub fn to_truths(&self) -> Vec<bool> {
        match self.truths() {
            Some((stored, count, filler)) => [stored, &vec![filler; count]].concat(),
            None => self.values().map(|item| item == Value::True).collect(),
        }
    }

    pub fn of_truths(truths: Vec<bool>) -> Self {
        Self { store: Store::Truths(truths), ..Self::default() }
    }
}
