//! The calls under way.

use std::ops::Deref;

use crate::lang::bytecode::Register;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Caller {
    Instruction,
    /// A loop that resumed a generator.
    Loop,
    /// Rust code, waiting in `run_call`.
    Host,
    /// Rust code that resumed a generator.
    HostLoop,
}

/// Where a call returns to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub pc: u32,
    pub base: u32,
    pub to: Register,
    pub caller: Caller,
}

/// A stack that keeps the places of frames that have ended. It never has more than the limit on depth allows, so for a
/// call that finds a place one check is enough.
#[derive(Default)]
pub(super) struct Frames {
    places: Vec<Frame>,
    depth: usize,
}

impl Frames {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.depth
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.depth == 0
    }

    #[inline(always)]
    pub fn last(&self) -> Option<&Frame> {
        self.places.get(self.depth.wrapping_sub(1))
    }

    /// The place of the next frame, if calls have been this deep before. `advance` takes it.
    #[inline(always)]
    pub fn next_place(&mut self) -> Option<&mut Frame> {
        self.places.get_mut(self.depth)
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        self.depth += 1;
    }

    /// Drops the frame that `last` has given.
    #[inline(always)]
    pub fn retreat(&mut self) {
        self.depth -= 1;
    }

    #[inline(always)]
    pub fn push(&mut self, frame: Frame) {
        match self.next_place() {
            Some(place) => *place = frame,
            None => self.places.push(frame),
        }
        self.advance();
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Frame> {
        self.last().copied().inspect(|_| self.retreat())
    }

    /// The next run may have another limit.
    pub fn forget_places(&mut self) {
        self.places.truncate(self.depth);
    }
}

impl Deref for Frames {
    type Target = [Frame];

    fn deref(&self) -> &[Frame] {
        &self.places[..self.depth]
    }
}
