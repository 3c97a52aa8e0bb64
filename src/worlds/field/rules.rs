//! Lines, combinations, legal moves and gravity.

use super::{Cell, Direction, Field, IntoEmpty, Move, Pop};

/// A row and a column, each as the direction in which it grows.
pub const AXES: [Direction; 2] = [Direction::Right, Direction::Up];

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
    /// How many balls equal to the one in `cell` follow it in `direction`.
    #[inline]
    pub fn arm(&self, cell: Cell, direction: Direction) -> usize {
        let ball = self[cell] & BALL_BITS;
        let mut next = cell.step(direction);
        let mut length = 0;
        while self.get(next).is_some_and(|other| other & BALL_BITS == ball) {
            length += 1;
            next = next.step(direction);
        }
        length
    }

    #[inline(always)]
    fn in_line_along(&self, cell: Cell, axis: Direction) -> bool {
        let (x, y, height) = (cell.x as usize, cell.y as usize, self.height());
        let (along, length, stride) = if axis == Direction::Up { (y, height, 1) } else { (x, self.width(), height) };
        let here = x * height + y;
        let is_same = |other: usize| (self.balls[other] ^ self.balls[here]) & BALL_BITS == 0;
        let before = |distance: usize| along >= distance && is_same(here - distance * stride);
        let after = |distance: usize| along + distance < length && is_same(here + distance * stride);
        if before(1) { after(1) || before(2) } else { after(1) && after(2) }
    }

    #[inline(always)]
    pub fn in_line(&self, cell: Cell) -> bool {
        self[cell] != 0 && (self.in_line_along(cell, Direction::Right) || self.in_line_along(cell, Direction::Up))
    }

    /// Every ball that is in a line.
    pub fn lines(&self) -> Vec<Cell> {
        self.cells().filter(|&cell| self.in_line(cell)).collect()
    }

    /// The cells that popping at `cell` would empty. The field is as it was when this returns.
    pub fn combination(&mut self, cell: Cell, pop: Pop) -> Vec<Cell> {
        let mut found = Vec::new();
        self.trace_combination(cell, pop, &mut found);
        found
    }

    /// `combination`, into a list that serves many calls.
    pub fn trace_combination(&mut self, cell: Cell, pop: Pop, found: &mut Vec<Cell>) {
        found.clear();
        if !self.in_line(cell) {
            return;
        }
        found.reserve(8);
        found.push(cell);
        let mut done = 0;
        while done < found.len() && (done == 0 || pop == Pop::Chain) {
            let from = found[done];
            done += 1;
            for (axis, followed) in AXES.into_iter().zip(FOLLOWED) {
                if self[from] & followed == 0 && self.in_line_along(from, axis) {
                    self.follow(from, axis, followed, found);
                }
            }
        }
        found.iter().for_each(|&cell| self[cell] &= BALL_BITS);
    }

    fn follow(&mut self, from: Cell, axis: Direction, followed: u8, found: &mut Vec<Cell>) {
        self[from] |= followed;
        for direction in [axis, axis.opposite()] {
            let mut cell = from;
            for _ in 0..self.arm(from, direction) {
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

    /// The answer to part 1.
    #[inline(always)]
    pub fn is_legal(&self, step: Move, into_empty: IntoEmpty) -> bool {
        let (Some(ball), Some(other)) = (self.get(step.from), self.get(step.to())) else { return false };
        if ball == 0 || ball == other || (other == 0 && into_empty == IntoEmpty::Never) {
            return false;
        }
        self.lands_in_line(step, ball) || (other != 0 && self.lands_in_line(step.reversed(), other))
    }

    /// Whether a ball that makes the move finds two like it ahead, or at its sides.
    #[inline(always)]
    fn lands_in_line(&self, step: Move, ball: u8) -> bool {
        let (Cell { x, y }, (across, up)) = (step.to(), step.direction.offset());
        let at = |ahead: i32, aside: i32| Cell::new(x + ahead * across + aside * up, y + ahead * up + aside * across);
        let at_sides = match self.has(at(0, 1), ball) {
            true => self.has(at(0, -1), ball) || self.has(at(0, 2), ball),
            false => self.has(at(0, -1), ball) && self.has(at(0, -2), ball),
        };
        at_sides || (self.has(at(1, 0), ball) && self.has(at(2, 0), ball))
    }

    #[inline(always)]
    fn has(&self, cell: Cell, ball: u8) -> bool {
        self.ball_at(cell.x as u64, cell.y as u64) == Some(ball)
    }

    pub fn legal_moves(&self, into_empty: IntoEmpty) -> Vec<Move> {
        self.swaps_where(
            #[inline(always)]
            |step| self.is_legal(step, into_empty),
        )
    }

    /// The wanted swaps among those of `any_swap`.
    #[inline(always)]
    pub fn swaps_where(&self, is_wanted: impl Fn(Move) -> bool) -> Vec<Move> {
        let mut wanted = Vec::with_capacity(16);
        self.any_swap(is_wanted, |step| {
            wanted.push(step);
            false
        });
        wanted
    }

    /// Whether a wanted swap passes `test`. Each swap that changes the field is tried once, named from a ball.
    #[inline(always)]
    pub fn any_swap(&self, is_wanted: impl Fn(Move) -> bool, mut test: impl FnMut(Move) -> bool) -> bool {
        for x in 0..self.width() as i32 {
            for y in 0..self.height() as i32 {
                // Each direction gets its own copy of `is_wanted`, with its offsets known.
                if self.wanted_swap(Move::new(x, y, Direction::Right), &is_wanted).is_some_and(&mut test)
                    || self.wanted_swap(Move::new(x, y, Direction::Up), &is_wanted).is_some_and(&mut test)
                {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn wanted_swap(&self, step: Move, is_wanted: &impl Fn(Move) -> bool) -> Option<Move> {
        match (self[step.from], self.get(step.to())?) {
            (0, 1..) if is_wanted(step.reversed()) => Some(step.reversed()),
            (ball @ 1.., other) if other != ball && is_wanted(step) => Some(step),
            _ => None,
        }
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
