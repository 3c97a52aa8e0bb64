//! Counts what a move pops in part 5, quickly enough to try every move of a large field.
//!
//! On a tall field one fall lines up several new rows, so most moves start an avalanche. A column is therefore
//! kept as three planes of bits, one for each bit of a colour, and is compared 64 cells at a time. A wave looks
//! only at the columns that the wave before it changed.

use std::array::from_fn;

use crate::worlds::field::{Cell, Field, Move};

/// One bit for each cell of a column, from the bottom.
type Bits<const WORDS: usize> = [u64; WORDS];

#[derive(Clone, Copy)]
struct Column<const WORDS: usize>([Bits<WORDS>; 3]);

impl<const WORDS: usize> Column<WORDS> {
    fn put(&mut self, y: usize, ball: u8) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            plane[y / 64] = plane[y / 64] & !(1 << (y % 64)) | u64::from(ball >> bit & 1) << (y % 64);
        }
    }

    #[inline]
    fn balls(&self) -> Bits<WORDS> {
        from_fn(|word| self.0[0][word] | self.0[1][word] | self.0[2][word])
    }

    /// The heights at which both columns hold the same ball.
    #[inline]
    fn matches(&self, other: &Self) -> Bits<WORDS> {
        let balls = self.balls();
        let differ = |plane: usize, word: usize| self.0[plane][word] ^ other.0[plane][word];
        from_fn(|word| balls[word] & !(differ(0, word) | differ(1, word) | differ(2, word)))
    }

    #[inline]
    fn upright_lines(&self) -> Bits<WORDS> {
        let pairs = self.matches(&Self([lowered(&self.0[0]), lowered(&self.0[1]), lowered(&self.0[2])]));
        let next_pairs = lowered(&pairs);
        let feet: Bits<WORDS> = from_fn(|word| pairs[word] & next_pairs[word]);
        let middles = raised(&feet);
        let heads = raised(&middles);
        from_fn(|word| feet[word] | middles[word] | heads[word])
    }

    /// Takes the popped balls out and closes every gap. Says whether a ball fell.
    #[inline]
    fn collapse(&mut self, popped: &Bits<WORDS>) -> bool {
        for plane in &mut self.0 {
            *plane = from_fn(|word| plane[word] & !popped[word]);
        }
        let balls = self.balls();
        let mut ball_above = false;
        let mut fell = false;
        for word in (0..WORDS).rev() {
            let under_a_ball = if ball_above { !0 } else { u64::MAX.unbounded_shr(balls[word].leading_zeros()) };
            ball_above |= balls[word] != 0;
            let mut gaps = under_a_ball & !balls[word];
            fell |= gaps != 0;
            while gaps != 0 {
                let below = (1 << gaps.ilog2()) - 1;
                gaps &= below;
                self.close_gap(word, below);
            }
        }
        fell
    }

    /// Lowers by one cell everything but the words under `word` and its own bits in `below`.
    #[inline]
    fn close_gap(&mut self, word: usize, below: u64) {
        let kept: Bits<WORDS> = from_fn(|other| {
            if other < word {
                !0
            } else if other == word {
                below
            } else {
                0
            }
        });
        for plane in &mut self.0 {
            let lower = lowered(plane);
            *plane = from_fn(|word| plane[word] & kept[word] | lower[word] & !kept[word]);
        }
    }
}

/// The heights at which three columns side by side hold the same ball.
#[inline]
fn rows_across<const WORDS: usize>(three: &[Column<WORDS>]) -> Bits<WORDS> {
    let (first, second) = (three[0].matches(&three[1]), three[1].matches(&three[2]));
    from_fn(|word| first[word] & second[word])
}

#[inline]
fn lowered<const WORDS: usize>(bits: &Bits<WORDS>) -> Bits<WORDS> {
    from_fn(|word| bits[word] >> 1 | if word + 1 < WORDS { bits[word + 1] << 63 } else { 0 })
}

#[inline]
fn raised<const WORDS: usize>(bits: &Bits<WORDS>) -> Bits<WORDS> {
    from_fn(|word| bits[word] << 1 | if word > 0 { bits[word - 1] >> 63 } else { 0 })
}

/// Plays moves on one field, which is at most `64 * WORDS` cells high.
#[derive(Clone)]
pub struct Simulator<'a, const WORDS: usize> {
    field: &'a Field,
    start: Vec<Column<WORDS>>,
    /// The columns that have a gap, or the start of a line, before any move. A field at rest has none.
    restless: Vec<usize>,
    columns: Vec<Column<WORDS>>,
    popped: Vec<Bits<WORDS>>,
    /// In order, the columns to look at in this wave, and those that it may change.
    changed: Vec<usize>,
    affected: Vec<usize>,
    /// Words of columns looked at so far.
    pub work: u64,
}

impl<'a, const WORDS: usize> Simulator<'a, WORDS> {
    pub fn new(field: &'a Field) -> Self {
        let mut start = vec![Column([[0; WORDS]; 3]); field.width()];
        for (column, balls) in start.iter_mut().zip(field.balls.chunks(field.height().max(1))) {
            balls.iter().enumerate().for_each(|(y, &ball)| column.put(y, ball));
        }
        let is_restless = |&x: &usize| {
            let mut column = start[x];
            let starts_a_row = start.get(x..x + 3).is_some_and(|three| rows_across(three) != [0; WORDS]);
            starts_a_row || column.upright_lines() != [0; WORDS] || column.collapse(&[0; WORDS])
        };
        let restless = (0..field.width()).filter(is_restless).collect();
        let (columns, popped) = (start.clone(), vec![[0; WORDS]; field.width()]);
        let [changed, affected] = [(); 2].map(|()| Vec::with_capacity(field.width() + 2));
        Self { field, start, restless, columns, popped, changed, affected, work: 0 }
    }

    /// How many balls the move pops in all its waves.
    pub fn count(&mut self, step: Move, fall_first: bool) -> u32 {
        let (from, to) = (step.from, step.to());
        self.put(from, self.field[to]);
        self.put(to, self.field[from]);
        self.changed.clone_from(&self.restless);
        self.changed.extend([from.x as usize, to.x as usize]);
        self.changed.sort_unstable();
        self.changed.dedup();
        if fall_first {
            for &x in &self.changed {
                self.columns[x].collapse(&[0; WORDS]);
            }
        }

        let (mut first, mut last) = (usize::MAX, 0);
        let mut total = 0;
        while !self.changed.is_empty() {
            self.find_lines();
            first = first.min(self.affected[0]);
            last = last.max(self.affected[self.affected.len() - 1]);
            match self.pop_and_fall(total == 0) {
                0 => break,
                popped => total += popped,
            }
        }
        self.columns[first..=last].copy_from_slice(&self.start[first..=last]);
        total
    }

    fn put(&mut self, cell: Cell, ball: u8) {
        self.columns[cell.x as usize].put(cell.y as usize, ball);
    }

    fn find_lines(&mut self) {
        let width = self.columns.len();
        let mut next_triple = 0;
        self.affected.clear();
        for &x in &self.changed {
            add(&mut self.popped[x], &self.columns[x].upright_lines());
            for left in next_triple.max(x.saturating_sub(2))..(x + 1).min(width.saturating_sub(2)) {
                let rows = rows_across(&self.columns[left..left + 3]);
                self.popped[left..left + 3].iter_mut().for_each(|popped| add(popped, &rows));
            }
            next_triple = x + 1;
            let unlisted = self.affected.last().map_or(0, |last| last + 1);
            self.affected.extend(unlisted.max(x.saturating_sub(2))..(x + 3).min(width));
        }
        self.work += (self.affected.len() * WORDS) as u64;
    }

    fn pop_and_fall(&mut self, is_first_wave: bool) -> u32 {
        let mut count = 0;
        self.changed.clear();
        for &x in &self.affected {
            let popped = std::mem::replace(&mut self.popped[x], [0; WORDS]);
            // A column that lost nothing has a gap only if the move, or the field itself, left one.
            if popped == [0; WORDS] && !is_first_wave {
                continue;
            }
            count += popped.iter().map(|word| word.count_ones()).sum::<u32>();
            if self.columns[x].collapse(&popped) {
                self.changed.push(x);
            }
        }
        count
    }
}

#[inline]
fn add<const WORDS: usize>(bits: &mut Bits<WORDS>, more: &Bits<WORDS>) {
    *bits = from_fn(|word| bits[word] | more[word]);
}
