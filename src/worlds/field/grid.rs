//! The rectangle of balls, and places and moves in it.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::base::diagnostic::Text;

messages! {
    outside_across(x, width, last) => "x is {x}, but the field is {width} wide: x goes from 0 to {last}",
        "x равен {x}, но ширина поля — {width}: x меняется от 0 до {last}";
    outside_upwards(y, height, last) => "y is {y}, but the field is {height} high: y goes from 0 to {last}",
        "y равен {y}, но высота поля — {height}: y меняется от 0 до {last}";
}

/// A place that may be outside the field. `y` grows upwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        let (across, up) = direction.offset();
        // The largest coordinate and the least are both outside any field.
        Self { x: self.x.wrapping_add(across), y: self.y.wrapping_add(up) }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// Reads a direction in English or Russian, in any letter case, or its first letter or arrow.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::from_lower_case(word).or_else(|| Self::from_lower_case(&word.trim().to_lowercase()))
    }

    pub fn from_lower_case(word: &str) -> Option<Self> {
        Some(match word {
            "up" | "u" | "top" | "upward" | "upwards" | "↑" | "вверх" | "верх" | "наверх" | "vverh" => {
                Self::Up
            }
            "down" | "d" | "bottom" | "downward" | "downwards" | "↓" | "вниз" | "низ" | "vniz" => Self::Down,
            "left" | "l" | "←" | "влево" | "лево" | "налево" | "vlevo" => Self::Left,
            "right" | "r" | "→" | "вправо" | "право" | "направо" | "vpravo" => Self::Right,
            _ => return None,
        })
    }

    #[inline]
    pub fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (0, 1),
            Self::Down => (0, -1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }

    #[inline]
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    pub from: Cell,
    pub direction: Direction,
}

impl Move {
    pub fn new(x: i32, y: i32, direction: Direction) -> Self {
        Self { from: Cell::new(x, y), direction }
    }

    #[inline]
    pub fn to(self) -> Cell {
        self.from.step(self.direction)
    }

    /// The same swap, named from the other cell.
    pub fn reversed(self) -> Self {
        Self { from: self.to(), direction: self.direction.opposite() }
    }

    /// The one name of this swap that goes up or right.
    pub fn canonical(self) -> Self {
        if matches!(self.direction, Direction::Up | Direction::Right) { self } else { self.reversed() }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.from, self.direction.name())
    }
}

/// A cell holds a ball, 1 to [`Field::COLOURS`], or 0. Indexing by a cell outside the field is a bug of the caller.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    width: usize,
    height: usize,
    /// Column by column from the bottom, which is the way that balls fall.
    pub balls: Vec<u8>,
}

impl Field {
    pub const COLOURS: u8 = 5;
    pub const MAX_SIDE: usize = 1000;

    pub fn empty(width: usize, height: usize) -> Self {
        Self { width, height, balls: vec![0; width * height] }
    }

    pub fn from_fn(width: usize, height: usize, mut ball: impl FnMut(Cell) -> u8) -> Self {
        let mut field = Self::empty(width, height);
        field.cells().for_each(|cell| field[cell] = ball(cell));
        field
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn area(&self) -> usize {
        self.balls.len()
    }

    pub fn is_full(&self) -> bool {
        !self.balls.contains(&0)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as usize) < self.width && (cell.y as usize) < self.height
    }

    /// The cell's content, or `None` outside the field.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u8> {
        self.contains(cell).then(|| self[cell])
    }

    /// The same for coordinates of any size.
    #[inline(always)]
    pub fn ball_at(&self, x: u64, y: u64) -> Option<u8> {
        if x >= self.width as u64 || y >= self.height as u64 {
            return None;
        }
        self.balls.get(x as usize * self.height + y as usize).copied()
    }

    /// Why a place is not in the field.
    pub fn outside(&self, x: i64, y: i64) -> Text {
        if (0..self.width as i64).contains(&x) {
            outside_upwards(y, self.height, self.height - 1)
        } else {
            outside_across(x, self.width, self.width - 1)
        }
    }

    /// Every cell, column by column.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let height = self.height as i32;
        (0..self.width as i32).flat_map(move |x| (0..height).map(move |y| Cell::new(x, y)))
    }

    /// The cells whose content is not what it is in `other`.
    pub fn differences(&self, other: &Field) -> Vec<Cell> {
        self.cells().filter(|&cell| other.get(cell) != Some(self[cell])).collect()
    }

    /// Rows of digits, top row first, as files and JSON have them.
    pub fn rows(&self) -> Vec<String> {
        let row = |y| (0..self.width as i32).map(|x| char::from(b'0' + self[Cell::new(x, y)])).collect();
        (0..self.height as i32).rev().map(row).collect()
    }
}

impl Index<Cell> for Field {
    type Output = u8;

    #[inline]
    fn index(&self, cell: Cell) -> &u8 {
        &self.balls[cell.x as usize * self.height + cell.y as usize]
    }
}

impl IndexMut<Cell> for Field {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut u8 {
        &mut self.balls[cell.x as usize * self.height + cell.y as usize]
    }
}

/// The text of a field file.
impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.rows().iter().try_for_each(|row| writeln!(formatter, "{row}"))
    }
}
