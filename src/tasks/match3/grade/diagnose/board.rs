//! A small field as planes of bits, on which a whole search costs little more than reading the field.

use crate::worlds::field::{Cell, Direction, Field};

/// One bit for each cell, in the order of `Field::cells`.
pub type Cells = u128;

#[derive(Clone, Copy)]
pub struct Board {
    width: u32,
    height: u32,
    pub all: Cells,
    /// The cells along each border, by `Direction`.
    borders: [Cells; 4],
    /// One for each bit of a colour.
    planes: [Cells; 3],
}

impl Board {
    pub const LARGEST_AREA: usize = 100;

    pub fn new(field: &Field) -> Self {
        assert!(field.area() <= Self::LARGEST_AREA, "a diagnosis looks only at small fields");
        let (width, height) = (field.width() as u32, field.height() as u32);
        let (bottom, left): (Cells, Cells) = ((0..width).map(|x| 1 << (x * height)).sum(), (1 << height) - 1);
        let borders = [bottom << (height - 1), bottom, left, left << ((width - 1) * height)];
        let mut board = Self { width, height, all: (1 << field.area()) - 1, borders, planes: [0; 3] };
        for (place, cell) in field.cells().enumerate() {
            for (bit, plane) in board.planes.iter_mut().enumerate() {
                *plane |= Cells::from(field[cell] >> bit & 1) << place;
            }
        }
        board
    }

    /// The cell alone, or nothing if it is outside.
    pub fn only(&self, cell: Cell) -> Cells {
        let (x, y) = (cell.x as u32, cell.y as u32);
        if x < self.width && y < self.height { 1 << (x * self.height + y) } else { 0 }
    }

    pub fn ball(&self, cell: Cells) -> u8 {
        self.planes.iter().rev().fold(0, |ball, plane| ball << 1 | u8::from(plane & cell != 0))
    }

    pub fn balls(&self) -> Cells {
        self.planes[0] | self.planes[1] | self.planes[2]
    }

    /// The cells along the borders that `sides` picks, by `Direction`.
    pub fn along(&self, sides: [bool; 4]) -> Cells {
        self.borders.iter().zip(sides).fold(0, |cells, (border, is_picked)| cells | if is_picked { *border } else { 0 })
    }

    /// How many cells a row or a column has.
    pub fn length(&self, axis: Direction) -> u32 {
        if matches!(axis, Direction::Up | Direction::Down) { self.height } else { self.width }
    }

    /// The neighbours of `cells`. With `wraps`, one that is over a border comes back on the other side.
    #[inline]
    pub fn beside(&self, cells: Cells, direction: Direction, wraps: bool) -> Cells {
        let moved = |cells: Cells, direction, by: u32| match direction {
            Direction::Up => cells << by,
            Direction::Down => cells >> by,
            Direction::Left => cells >> (by * self.height),
            Direction::Right => cells << (by * self.height),
        };
        let border = self.borders[direction as usize];
        let inside = moved(cells & !border, direction, 1);
        if wraps { inside | moved(cells & border, direction.opposite(), self.length(direction) - 1) } else { inside }
    }

    /// The cells among `counted` whose next one along `axis` is counted too, and holds the same.
    #[inline]
    pub fn pairs(&self, counted: Cells, axis: Direction, wraps: bool) -> Cells {
        let next = |cells| self.beside(cells, axis.opposite(), wraps);
        self.planes.iter().fold(counted & next(counted), |pairs, &plane| pairs & !(plane ^ next(plane)))
    }

    pub fn swap(&mut self, first: Cells, second: Cells) {
        for plane in &mut self.planes {
            if (*plane & first == 0) != (*plane & second == 0) {
                *plane ^= first | second;
            }
        }
    }

    pub fn clear(&mut self, cells: Cells) {
        self.planes = self.planes.map(|plane| plane & !cells);
    }

    /// Moves by one cell each pile of balls that has room to. Says whether any had.
    pub fn fall_once(&mut self, towards: Direction) -> bool {
        let (balls, above) = (self.balls(), |cells| self.beside(cells, towards.opposite(), false));
        let falling = spread(balls & above(self.all & !balls), |falling| balls & above(falling));
        self.planes = self.planes.map(|plane| plane & !falling | self.beside(plane & falling, towards, false));
        falling != 0
    }

    pub fn fall(&mut self, towards: Direction) {
        while self.fall_once(towards) {}
    }
}

/// `found` with all that `next` leads to from there.
#[inline]
pub fn spread(mut found: Cells, next: impl Fn(Cells) -> Cells) -> Cells {
    loop {
        let more = next(found) & !found;
        if more == 0 {
            return found;
        }
        found |= more;
    }
}

/// Each of the cells alone, in order.
pub fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let first = cells & cells.wrapping_neg();
        cells ^= first;
        (first != 0).then_some(first)
    })
}
