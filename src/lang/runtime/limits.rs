/// What one run may use. All are counted by the VM, never measured, so they hold alike everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// One for each instruction, and more for a built-in by the size of its work.
    pub steps: u64,
    /// Bytes of live values.
    pub memory: usize,
    /// Calls in progress.
    pub depth: usize,
    /// Bytes printed.
    pub output: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 200_000_000, memory: 64 << 20, depth: 50_000, output: 4 << 20 }
    }
}

/// A program's number as a size or a position. It is the same where `usize` has 32 bits, and at its greatest is past the
/// end of anything that fits in memory.
#[inline]
pub fn size_from(int: i64) -> usize {
    int.clamp(0, i32::MAX.into()) as usize
}
