//! The five parts, with what each is given and what it answers.

use std::fmt;

use super::{Cell, Field, Move};
use crate::diagnostic::Text;

messages! {
    no_such_part(given) => "there is no part `{given}`: the parts are 1 to 5", "части `{given}` нет: части нумеруются от 1 до 5";
    legal() => "yes, the move is legal", "да, ход возможен";
    illegal() => "no, the move is not legal", "нет, ход невозможен";
    field_left() => "the field that is left", "оставшееся поле";
    best_move(step, score) => "move {step}, score {score}", "ход {step}, очков: {score}";
    no_move() => "no legal move", "ходов нет";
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

    pub fn parse(text: &str) -> Result<Self, Text> {
        text.trim().parse().ok().and_then(Self::from_number).ok_or_else(|| no_such_part(text))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.number().fmt(formatter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    None,
    Cell(Cell),
    Move(Move),
}

impl Input {
    /// The cells that a drawing should mark.
    pub fn cells(self) -> Vec<Cell> {
        match self {
            Self::None => Vec::new(),
            Self::Cell(cell) => vec![cell],
            Self::Move(step) => vec![step.from, step.to()],
        }
    }
}

/// As `--input` takes it.
impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Cell(cell) => cell.fmt(formatter),
            Self::Move(step) => step.fmt(formatter),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub part: Part,
    pub field: Field,
    pub input: Input,
}

/// A result of some part, right or wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    Legal(bool),
    Field(Field),
    Best { step: Move, score: i64 },
    NoMove,
}

impl Answer {
    /// One line of text. A field is only named, and is for the caller to draw.
    pub fn describe(&self) -> Text {
        match self {
            Self::Legal(true) => legal(),
            Self::Legal(false) => illegal(),
            Self::Field(_) => field_left(),
            Self::Best { step, score } => best_move(step, score),
            Self::NoMove => no_move(),
        }
    }

    /// The cells to mark when this answer to a case with the field `start` is drawn.
    pub fn cells(&self, start: &Field) -> Vec<Cell> {
        match self {
            Self::Field(field) => field.differences(start),
            Self::Best { step, .. } => vec![step.from, step.to()],
            Self::Legal(_) | Self::NoMove => Vec::new(),
        }
    }
}
