//! The field world: the lab's commands, and the field that they act on.

mod commands;
mod draw;
mod file;
mod grid;
mod part;
mod reading;
mod rules;
mod words;

pub use commands::LIBRARY;
pub use grid::{Cell, Direction, Field, Move};
pub use part::Part;
pub use reading::{IntoEmpty, Pop, Reading, Readings, Score};
pub use rules::{AXES, Wave};
pub use words::WORDS;

/// Something that a program did with the field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Read(Cell),
    Write {
        cell: Cell,
        old: u8,
        new: u8,
    },
    /// A call of `move`, which swapped only if it was `made`.
    Move {
        step: Move,
        made: bool,
    },
    /// A call of `pop` that popped something.
    Pop {
        cells: Vec<Cell>,
        ball: u8,
    },
}

impl Event {
    pub fn apply(&self, field: &mut Field) {
        match self {
            Self::Write { cell, new, .. } => field[*cell] = *new,
            Self::Move { step, made: true } => field.swap(*step),
            Self::Pop { cells, .. } => field.clear(cells),
            Self::Read(_) | Self::Move { made: false, .. } => {}
        }
    }
}

/// One run's field. Make a new one for each run.
pub struct FieldWorld {
    pub field: Field,
    /// Decides which commands are unlocked; `None` unlocks all.
    pub part: Option<Part>,
    /// While this is `Some`, every event is added to it. The host may take the events at any time.
    pub log: Option<Vec<Event>>,
    /// Whether the program has looked at the field or its size.
    pub touched: bool,
    reading: Reading,
    last_move: Option<Move>,
    /// A checksum of the changes since the last move, which is 0 when they have all been taken back.
    drift: u64,
}

impl FieldWorld {
    pub fn new(field: Field, part: Option<Part>, reading: Reading) -> Self {
        Self { field, part, log: None, touched: false, reading, last_move: None, drift: 0 }
    }

    #[inline(always)]
    fn record(&mut self, event: impl FnOnce() -> Event) {
        self.touched = true;
        if let Some(log) = &mut self.log {
            log.push(event());
        }
    }

    /// `None` outside the field.
    #[inline]
    fn cell(&self, x: i64, y: i64) -> Option<Cell> {
        let inside = (x as u64) < self.field.width() as u64 && (y as u64) < self.field.height() as u64;
        inside.then(|| Cell::new(x as i32, y as i32))
    }

    #[inline(always)]
    fn read(&mut self, cell: Cell) -> u8 {
        self.record(|| Event::Read(cell));
        self.field[cell]
    }

    #[inline(always)]
    fn write(&mut self, cell: Cell, new: u8) {
        let old = self.change(cell, new);
        self.record(|| Event::Write { cell, old, new });
    }

    #[inline(always)]
    fn change(&mut self, cell: Cell, new: u8) -> u8 {
        let old = std::mem::replace(&mut self.field[cell], new);
        if self.last_move.is_none() || old == new {
            return old;
        }
        let place = ((cell.x as u64) << 32 | (cell.y as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let weight = (place ^ place >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        self.drift = self.drift.wrapping_add(weight.wrapping_mul(u64::from(new).wrapping_sub(old.into())));
        old
    }

    fn try_move(&mut self, step: Move) -> bool {
        let undoes = self.drift == 0 && self.last_move == Some(step.canonical());
        // Balls must be able to drop even where a move into an empty cell is pinned as illegal.
        let may_enter = self.reading.into_empty != IntoEmpty::Never || step.direction == Direction::Down;
        let enters = may_enter && self.field.get(step.to()) == Some(0) && self.field.get(step.from) > Some(0);
        let made = undoes || enters || self.field.is_legal(step, self.reading.into_empty);
        if made {
            self.field.swap(step);
            (self.last_move, self.drift) = ((!undoes).then(|| step.canonical()), 0);
        }
        self.record(|| Event::Move { step, made });
        made
    }

    #[inline]
    fn pop(&mut self, cell: Cell) -> usize {
        // The `pop` reading is about part 2. In later parts a combination is always the whole of it.
        let reading = if self.part.is_some() { Pop::Chain } else { self.reading.pop };
        let (ball, cells) = (self.field[cell], self.field.combination(cell, reading));
        let count = cells.len();
        for &cell in &cells {
            self.change(cell, 0);
        }
        self.record(|| if count == 0 { Event::Read(cell) } else { Event::Pop { cells, ball } });
        count
    }
}
