//! The five parts of the lab, which unlock the commands one after another.

use std::fmt;

use crate::base::diagnostic::Text;

messages! {
    no_such_part(given) => "there is no part `{given}`: the parts are 1 to 5", "части `{given}` нет: части нумеруются от 1 до 5";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    /// Is this move legal?
    One,
    /// Pop the combination through this cell.
    Two,
    /// Pop every combination.
    Three,
    /// Find the move that makes the largest combination.
    Four,
    /// Find the move that pops most, with gravity.
    Five,
}

impl Part {
    pub const ALL: [Self; 5] = [Self::One, Self::Two, Self::Three, Self::Four, Self::Five];

    /// From 0, for tables with a row for each part.
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn number(self) -> usize {
        self.index() + 1
    }

    pub fn from_number(number: usize) -> Option<Self> {
        Self::ALL.get(number.checked_sub(1)?).copied()
    }

    pub fn takes_input(self) -> bool {
        self <= Self::Two
    }

    /// Whether the field left behind is what is judged.
    pub fn leaves_field(self) -> bool {
        matches!(self, Self::Two | Self::Three)
    }

    pub fn parse(text: &str) -> Result<Self, Text> {
        text.trim().parse().ok().and_then(Self::from_number).ok_or_else(|| no_such_part(text))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.number().fmt(formatter)
    }
}
