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
}

impl Slice {
    /// The steps owed for the misses of a slice that took `steps`.
    pub fn close(self, heap: &mut Heap, steps: u64) -> u64 {
        let seen = heap.cache.take_misses();
        let unseen = if self == Self::Sample { seen * REST_STEPS / steps.max(SAMPLE_STEPS).max(seen) } else { 0 };
        (seen + unseen) * miss_steps(heap)
    }

    /// Becomes the slice that follows `taken` steps, and gives its length.
    pub fn advance(&mut self, heap: &mut Heap, taken: u64) -> u64 {
        *self = match *self {
            Self::Rest if heap.bytes > CACHED_BYTES => Self::WarmUp,
            Self::WarmUp => Self::Sample,
            _ => Self::Rest,
        };
        if *self == Self::Rest {
            heap.cache.is_watching = false;
            // Even rests could keep in step with a loop, and show every sample the same reads.
            return LEAST_REST_STEPS + u64::from(mix_hashes(1, taken as u32)) % REST_STEPS;
        }
        heap.cache.watch();
        SAMPLE_STEPS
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
