//! Lines, combinations, legal moves and gravity.

use super::{Cell, Direction, Field, IntoEmpty, Move, Pop};

/// A row and a column, each as the direction in which it grows.
pub const AXES: [Direction; 2] = [Direction::Right, Direction::Up];
const SHORTEST_LINE: usize = 3;

/// While a combination is traced, the spare bits of a cell say that its row or its column has been followed.
const BALL_BITS: u8 = 0x0f;
const FOLLOWED: [u8; 2] = [0x10, 0x20];

/// One step of a cascade.
#[derive(Clone, Debug)]
pub struct Wave {
    pub before: Field,
    pub popped: Vec<Cell>,
}

impl Field {
    /// How many balls equal to the one in `cell` follow it in `direction`, counted up to `most`.
    #[inline]
    pub fn arm(&self, cell: Cell, direction: Direction, most: usize) -> usize {
        let ball = self[cell] & BALL_BITS;
        let mut next = cell.step(direction);
        let mut length = 0;
        while length < most && self.get(next).is_some_and(|other| other & BALL_BITS == ball) {
            length += 1;
            next = next.step(direction);
        }
        length
    }

    #[inline]
    fn in_line_along(&self, cell: Cell, axis: Direction) -> bool {
        self.arm(cell, axis, 2) + self.arm(cell, axis.opposite(), 2) + 1 >= SHORTEST_LINE
    }

    #[inline]
    pub fn in_line(&self, cell: Cell) -> bool {
        self[cell] != 0 && (self.in_line_along(cell, Direction::Right) || self.in_line_along(cell, Direction::Up))
    }

    /// Every ball that is in a line.
    pub fn lines(&self) -> Vec<Cell> {
        self.cells().filter(|&cell| self.in_line(cell)).collect()
    }

    /// The cells that popping at `cell` would empty. The field is as it was when this returns.
    pub fn combination(&mut self, cell: Cell, pop: Pop) -> Vec<Cell> {
        if !self.in_line(cell) {
            return Vec::new();
        }
        let mut found = vec![cell];
        let mut done = 0;
        while done < found.len() && (done == 0 || pop == Pop::Chain) {
            let from = found[done];
            done += 1;
            for (axis, followed) in AXES.into_iter().zip(FOLLOWED) {
                if self[from] & followed == 0 && self.in_line_along(from, axis) {
                    self.follow(from, axis, followed, &mut found);
                }
            }
        }
        found.iter().for_each(|&cell| self[cell] &= BALL_BITS);
        found
    }

    fn follow(&mut self, from: Cell, axis: Direction, followed: u8, found: &mut Vec<Cell>) {
        self[from] |= followed;
        for direction in [axis, axis.opposite()] {
            let mut cell = from;
            for _ in 0..self.arm(from, direction, usize::MAX) {
                cell = cell.step(direction);
                if self[cell] & !BALL_BITS == 0 {
                    found.push(cell);
                }
                self[cell] |= followed;
            }
        }
    }

    pub fn clear(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self[cell] = 0);
    }

    /// Whether both cells of the move are in the field.
    #[inline]
    pub fn holds(&self, step: Move) -> bool {
        self.contains(step.from) && self.contains(step.to())
    }

    #[inline]
    pub fn swap(&mut self, step: Move) {
        let (from, to) = (step.from, step.to());
        (self[from], self[to]) = (self[to], self[from]);
    }

    /// Whether a move that the field holds has a ball at one end only.
    pub fn is_into_empty(&self, step: Move) -> bool {
        (self[step.from] == 0) != (self[step.to()] == 0)
    }

    /// The answer to part 1. The field is as it was when this returns.
    pub fn is_legal(&mut self, step: Move, into_empty: IntoEmpty) -> bool {
        let (Some(ball), Some(other)) = (self.get(step.from), self.get(step.to())) else { return false };
        if ball == 0 || ball == other || (other == 0 && into_empty == IntoEmpty::Never) {
            return false;
        }
        self.swap(step);
        let legal = self.in_line(step.from) || self.in_line(step.to());
        self.swap(step);
        legal
    }

    /// Every swap that changes the field, once each, named from a ball.
    pub fn swaps(&self) -> impl Iterator<Item = Move> {
        self.cells()
            .flat_map(|from| AXES.map(|direction| Move { from, direction }))
            .filter(|step| self.get(step.to()).is_some_and(|other| other != self[step.from]))
            .map(|step| if self[step.from] == 0 { step.reversed() } else { step })
    }

    pub fn fall(&mut self) {
        for x in 0..self.width() as i32 {
            let mut floor = 0;
            for y in 0..self.height() as i32 {
                let ball = std::mem::take(&mut self[Cell::new(x, y)]);
                if ball != 0 {
                    self[Cell::new(x, floor)] = ball;
                    floor += 1;
                }
            }
        }
    }

    /// Whether the cell is empty and has a ball right above it.
    pub fn is_hole(&self, cell: Cell) -> bool {
        self[cell] == 0 && self.get(cell.step(Direction::Up)).is_some_and(|ball| ball != 0)
    }

    /// No ball hangs in the air and none is in a line: how parts 1, 4 and 5 start.
    pub fn is_at_rest(&self) -> bool {
        !self.cells().any(|cell| self.is_hole(cell) || self.in_line(cell))
    }

    /// Makes the move and plays its cascade out, a wave for each item.
    pub fn play(&mut self, step: Move, into_empty: IntoEmpty) -> impl Iterator<Item = Wave> {
        self.swap(step);
        if into_empty == IntoEmpty::Fall && self.is_into_empty(step) {
            self.fall();
        }
        std::iter::from_fn(|| {
            let wave = Some(self.lines()).filter(|popped| !popped.is_empty());
            let wave = wave.map(|popped| Wave { before: self.clone(), popped })?;
            self.clear(&wave.popped);
            self.fall();
            Some(wave)
        })
    }
}
