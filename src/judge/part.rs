//! The parts of a task.

use std::fmt;

/// Counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct PartNumber(u8);

impl PartNumber {
    pub const FIRST: Self = Self(1);

    pub fn new(number: usize) -> Option<Self> {
        u8::try_from(number).ok().filter(|&number| number > 0).map(Self)
    }

    /// The first `count` parts.
    pub fn up_to(count: usize) -> impl Iterator<Item = Self> {
        (1..=count).map_while(Self::new)
    }

    pub fn number(self) -> usize {
        self.0.into()
    }

    /// From 0, for tables with a row for each part.
    pub fn index(self) -> usize {
        self.number() - 1
    }
}

impl fmt::Display for PartNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
