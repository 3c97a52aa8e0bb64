//! The rules written as plainly as they can be, to check the real solver against.

use std::collections::BTreeSet;

pub type Place = (i32, i32);

/// Indexed `[x][y]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Board(pub Vec<Vec<u8>>);

pub const DIRECTIONS: [(&str, Place); 4] = [("up", (0, 1)), ("down", (0, -1)), ("left", (-1, 0)), ("right", (1, 0))];

impl Board {
    pub fn rows(&self) -> Vec<String> {
        (0..self.0[0].len()).rev().map(|y| self.0.iter().map(|column| column[y].to_string()).collect()).collect()
    }

    pub fn at(&self, (x, y): Place) -> Option<u8> {
        self.0.get(usize::try_from(x).ok()?)?.get(usize::try_from(y).ok()?).copied()
    }

    pub fn places(&self) -> Vec<Place> {
        (0..self.0.len() as i32).flat_map(|x| (0..self.0[0].len() as i32).map(move |y| (x, y))).collect()
    }

    fn put(&mut self, (x, y): Place, ball: u8) {
        self.0[x as usize][y as usize] = ball;
    }

    fn lines(&self) -> Vec<BTreeSet<Place>> {
        let mut lines = Vec::new();
        for (x, y) in self.places().into_iter().filter(|&place| self.at(place) != Some(0)) {
            for (across, up) in [(1, 0), (0, 1)] {
                let same = |place: &Place| self.at(*place) == self.at((x, y));
                let line: BTreeSet<Place> = (0..).map(|k| (x + k * across, y + k * up)).take_while(same).collect();
                if line.len() >= 3 && !same(&(x - across, y - up)) {
                    lines.push(line);
                }
            }
        }
        lines
    }

    pub fn all_lines(&self) -> BTreeSet<Place> {
        self.lines().into_iter().flatten().collect()
    }

    pub fn combination(&self, place: Place, chain: bool) -> BTreeSet<Place> {
        let lines = self.lines();
        let through = |cells: &BTreeSet<Place>| -> BTreeSet<Place> {
            lines.iter().filter(|line| !line.is_disjoint(cells)).flatten().copied().collect()
        };
        let mut found = through(&BTreeSet::from([place]));
        while chain && through(&found) != found {
            found = through(&found);
        }
        found
    }

    pub fn without(&self, places: &BTreeSet<Place>) -> Self {
        let mut board = self.clone();
        places.iter().for_each(|&place| board.put(place, 0));
        board
    }

    fn fallen(mut self) -> Self {
        self.0.iter_mut().for_each(|column| column.sort_by_key(|&ball| ball == 0));
        self
    }

    /// What is left when everything has popped and fallen, and how many balls went.
    pub fn cascade(mut self) -> (Self, usize) {
        let mut total = 0;
        while !self.all_lines().is_empty() {
            total += self.all_lines().len();
            self = self.without(&self.all_lines()).fallen();
        }
        (self, total)
    }

    pub fn at_rest(self) -> Self {
        self.fallen().cascade().0
    }

    /// The score of a move in part 4 or 5, which is 0 if it is not legal.
    pub fn score(&self, from: Place, (across, up): Place, part: usize, total: bool, into_empty: &str) -> usize {
        let to = (from.0 + across, from.1 + up);
        let (Some(ball), Some(other)) = (self.at(from), self.at(to)) else { return 0 };
        if ball == 0 || ball == other || (other == 0 && into_empty == "never") {
            return 0;
        }
        let mut board = self.clone();
        board.put(from, other);
        board.put(to, ball);
        if part == 5 && other == 0 && into_empty == "fall" {
            return board.fallen().cascade().1;
        }
        let (first, second) = (board.combination(from, true).len(), board.combination(to, true).len());
        match part {
            5 if first + second > 0 => board.cascade().1,
            _ if total => first + second,
            _ => first.max(second),
        }
    }
}
