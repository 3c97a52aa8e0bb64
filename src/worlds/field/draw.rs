//! A field as a picture.

use std::collections::BTreeSet;

use super::{Cell, Field};
use crate::base::drawing::{Drawing, Grid, Tile};

const LARGEST_DRAWN_SIDE: usize = 100;

impl Field {
    pub fn is_small_enough_to_draw(&self) -> bool {
        self.width().max(self.height()) <= LARGEST_DRAWN_SIDE
    }

    pub fn grid(&self, marked: &[Cell]) -> Grid {
        let marked: BTreeSet<Cell> = marked.iter().copied().collect();
        let tile = |cell: Cell| Tile { digit: self[cell], is_marked: marked.contains(&cell) };
        let row = |y| (0..self.width() as i32).map(|x| tile(Cell::new(x, y))).collect();
        Grid((0..self.height() as i32).map(row).collect())
    }

    pub fn draw(&self, marked: &[Cell], colour: bool) -> Drawing {
        self.grid(marked).draw(colour)
    }
}
