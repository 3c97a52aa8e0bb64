//! The steps that a large heap costs when it is read out of order.
//!
//! Such a read can take as long as fifty instructions. Following every read would slow all programs down, so short
//! samples of a run stand for the rest.

use crate::lang::runtime::{Heap, mix_hashes};

/// A heap up to this size is taken to fit the cache.
const CACHED_BYTES: usize = 1 << 20;
const SAMPLE_STEPS: u64 = 1 << 14;
/// On average.
const REST_STEPS: u64 = 30 * SAMPLE_STEPS;
/// How many rests a long one is worth.
const LONG_REST: u64 = 4;
/// A run of up to this many steps pays for no misses.
pub(super) const LEAST_REST_STEPS: u64 = REST_STEPS / 2;
/// The collector marks this many bytes in the time of a step.
const MARKED_BYTES: usize = 32;

/// What the running slice of steps is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Slice {
    #[default]
    None,
    Rest,
    /// The model has missed a rest's reads, so its first misses stand for themselves alone.
    WarmUp,
    Sample,
    /// What follows a sample whose misses took less than its instructions, and the steps to pay at its end.
    LongRest(u64),
}

impl Slice {
    /// Becomes the next slice, and gives the steps owed for the misses of this one, which took `steps`.
    pub fn close(&mut self, heap: &mut Heap, steps: u64) -> u64 {
        let (seen, price) = (heap.cache.take_misses(), miss_steps(heap));
        let unseen = match *self {
            Self::Sample => seen * REST_STEPS / steps.max(SAMPLE_STEPS).max(seen) * price,
            Self::LongRest(owed) => owed,
            _ => 0,
        };
        *self = match *self {
            Self::Rest | Self::LongRest(_) if heap.bytes > CACHED_BYTES => Self::WarmUp,
            Self::WarmUp => Self::Sample,
            Self::Sample if unseen < REST_STEPS => Self::LongRest((LONG_REST - 1) * unseen),
            _ => Self::Rest,
        };
        seen * price + unseen
    }

    /// Starts the slice after `taken` steps, and gives its length.
    pub fn open(self, heap: &mut Heap, taken: u64) -> u64 {
        let rests = match self {
            Self::WarmUp | Self::Sample => {
                heap.cache.watch();
                return SAMPLE_STEPS;
            }
            Self::LongRest(_) => LONG_REST,
            _ => 1,
        };
        heap.cache.is_watching = false;
        // Even rests could keep in step with a loop, and show every sample the same reads.
        rests * (LEAST_REST_STEPS + u64::from(mix_hashes(1, taken as u32)) % REST_STEPS)
    }
}

/// The steps owed for a collection that left the heap as it is, and jumped this often from one object to a distant one.
pub(super) fn collection_steps(heap: &Heap, jumps: u64) -> u64 {
    if heap.bytes <= CACHED_BYTES { 0 } else { (heap.bytes / MARKED_BYTES) as u64 + jumps * miss_steps(heap) }
}

/// The larger the heap, the farther from the processor it lies.
fn miss_steps(heap: &Heap) -> u64 {
    (heap.bytes as u64 >> 18).min(56)
}
