//! A linked list keeps a gap where it was last changed, so that a change near there moves only a few items.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Items, Tail};
use crate::lang::runtime::Value;

impl Items {
    #[inline]
    pub fn has_gap(&self) -> bool {
        matches!(self.tail.as_deref(), Some(Tail::Rest(_)))
    }

    /// How many items `splice_at_gap` would go through.
    pub fn distance_to_gap(&self, position: usize) -> usize {
        if self.has_gap() && self.whole.get().is_none() { self.store.len().abs_diff(position) } else { self.len() }
    }

    /// `splice` that leaves the gap where it is, if an end is much nearer. Gives how many items it moved.
    pub fn splice_near_end(&mut self, part: Range<usize>, items: &[Value]) -> Option<usize> {
        let (gap, after) = (self.store.len(), self.len() - part.end);
        let is_near = |moved: usize| moved.saturating_mul(moved) < gap.abs_diff(part.start);
        if part.end < gap && is_near(part.end) {
            let mut front = Vec::from_iter((0..part.end).map(|_| self.remove(0)));
            front.truncate(part.start);
            front.iter().chain(items).rev().for_each(|&item| self.insert(0, item));
            return Some(part.end);
        }
        let start = part.start.checked_sub(gap).filter(|&start| start > 0 && is_near(after))?;
        let rest = self.rest_mut()?;
        rest.drain(start..part.end - gap);
        (start..).zip(items).for_each(|(position, &item)| rest.insert(position, item));
        Some(after * items.len().max(1))
    }

    /// `splice`, which leaves the gap after the new items.
    pub fn splice_at_gap(&mut self, part: Range<usize>, items: &[Value]) {
        self.move_gap(part.end);
        self.before_gap(|front| {
            front.truncate(part.start);
            front.extend_from_slice(items);
        });
    }

    pub(super) fn move_gap(&mut self, position: usize) {
        let mut rest = self.take_rest().unwrap_or_default();
        let (slots, room) = self.slots();
        match (room + position).checked_sub(slots.len()) {
            Some(onward) => slots.extend(rest.drain(..onward)),
            None => slots.drain(room + position..).rev().for_each(|item| rest.push_front(item)),
        }
        self.tail = (!rest.is_empty()).then(|| Box::new(Tail::Rest(rest)));
    }

    /// Changes the items before the gap as a list of their own. With no gap that is all of them.
    #[inline(always)]
    pub(super) fn before_gap<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let rest = if self.rest_mut().is_some() { self.tail.take() } else { None };
        let result = change(self);
        if rest.is_some() {
            self.tail = rest;
        }
        result
    }

    #[inline]
    pub(super) fn rest_mut(&mut self) -> Option<&mut VecDeque<Value>> {
        let Tail::Rest(rest) = self.tail.as_deref_mut()? else { return None };
        self.whole.take();
        Some(rest)
    }

    pub(super) fn take_rest(&mut self) -> Option<VecDeque<Value>> {
        let rest = std::mem::take(self.rest_mut()?);
        self.tail = None;
        Some(rest)
    }
}
