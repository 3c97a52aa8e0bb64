//! What each part is given and what it answers.

use std::fmt;

use crate::base::diagnostic::{Diagnostic, Text};
use crate::worlds::field::{Cell, Direction, Field, Move, Part};

messages! {
    needs_a_move(given) => "part 1 takes a move, such as `0 4 up`, and `{given}` is not one",
        "части 1 нужен ход, например `0 4 up`, а `{given}` — не ход";
    directions() => "the directions are `up`, `down`, `left` and `right`", "направления: `up`, `down`, `left` и `right`";
    needs_a_cell(given) => "part 2 takes a cell, such as `2 3`, and `{given}` is not one",
        "части 2 нужна клетка, например `2 3`, а `{given}` — не клетка";
    needs_nothing(part, given) => "part {part} takes no input, but it was given `{given}`",
        "части {part} ввод не нужен, а передано `{given}`";
    not_at_rest(part) => "part {part} starts from a field with no line and no hanging ball, and this field has one",
        "часть {part} начинается с поля без рядов и без висящих шариков, а на этом поле они есть";
    needs_input(part, example) => "part {part} needs its input, such as `--input \"{example}\"`",
        "части {part} нужен ввод, например `--input \"{example}\"`";
    legal() => "yes, the move is legal", "да, ход возможен";
    illegal() => "no, the move is not legal", "нет, ход невозможен";
    field_left() => "the field that is left", "оставшееся поле";
    best_move(step, score) => "move {step}, score {score}", "ход {step}, очков: {score}";
    no_move() => "no legal move", "ходов нет";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    None,
    Cell(Cell),
    Move(Move),
}

impl Input {
    /// Reads the values with anything between them: `0 4 up`, `(0, 4, "up")`, `x=0 y=4 dir=вверх`.
    pub fn parse(part: Part, text: &str) -> Result<Self, Diagnostic> {
        let is_label = |word: &str| ["x", "y", "dir", "direction"].contains(&word.to_lowercase().as_str());
        let words = text.split(|letter: char| letter.is_whitespace() || ",;:=()[]\"'".contains(letter));
        let words: Vec<&str> = words.filter(|word| !word.is_empty() && !is_label(word)).collect();
        let cell = |x: &str, y: &str| Some(Cell::new(x.parse().ok()?, y.parse().ok()?));
        let input = match (part, words.as_slice()) {
            (Part::One, [x, y, direction]) => cell(x, y)
                .zip(Direction::from_word(direction))
                .map(|(from, direction)| Self::Move(Move { from, direction })),
            (Part::Two, [x, y]) => cell(x, y).map(Self::Cell),
            (Part::Three | Part::Four | Part::Five, []) => Some(Self::None),
            _ => None,
        };
        let given: String = text.trim().chars().take(40).collect();
        input.ok_or_else(|| match part {
            Part::One => Diagnostic::error(needs_a_move(given)).with_hint(directions()),
            Part::Two => Diagnostic::error(needs_a_cell(given)),
            _ => Diagnostic::error(needs_nothing(part, given)),
        })
    }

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

impl Case {
    /// A case as a command gives it.
    pub fn new(part: Part, field: Field, input: Option<&str>) -> Result<Self, Diagnostic> {
        if part.takes_input() && input.is_none() {
            return Err(Diagnostic::error(needs_input(part, if part == Part::One { "0 4 up" } else { "2 3" })));
        }
        let input = Input::parse(part, input.unwrap_or_default())?;
        if let Input::Cell(cell) = input
            && !field.contains(cell)
        {
            return Err(Diagnostic::error(field.outside(cell.x.into(), cell.y.into())));
        }
        Ok(Self { part, field, input })
    }

    /// Says so if the field is not one that this part can start from.
    pub fn warning(&self) -> Option<Diagnostic> {
        let must_rest = matches!(self.part, Part::One | Part::Four | Part::Five);
        (must_rest && !self.field.is_at_rest()).then(|| Diagnostic::warning(not_at_rest(self.part)))
    }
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

    /// A field stands for the number of balls gone from `start`.
    pub fn to_json(&self, start: &Field) -> serde_json::Value {
        match self {
            Self::Legal(legal) => (*legal).into(),
            Self::Field(field) => start.cells().filter(|&cell| start[cell] != 0 && field[cell] == 0).count().into(),
            Self::Best { step, score } => {
                serde_json::json!({"x": step.from.x, "y": step.from.y, "dir": step.direction.name(), "score": score})
            }
            Self::NoMove => serde_json::Value::Null,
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
