//! The lab solved under a wrong idea of its rules, to compare a program's answers with.

use super::board::{Board, Cells, each, spread};
use crate::tasks::match3::{Answer, Solution};
use crate::tasks::match3::{Case, Input};
use crate::worlds::field::Direction::{Down, Right, Up};
use crate::worlds::field::{AXES, Cell, Direction, Field, IntoEmpty, Move, Part, Pop, Reading, Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Belief {
    /// Only the ball that was moved can line up. In parts 4 and 5 the moves tried are those that go these ways.
    OnlyMovedBall([Direction; 2]),
    /// Empty cells make lines too, through the swapped cells or anywhere.
    ZerosLineUp {
        anywhere: bool,
    },
    /// The ball where two lines cross counts for both.
    CentreTwice,
    /// Of two lines that cross, only the longer counts.
    LongerLineOnly,
    /// Every touching ball of the colour belongs, with or without a line to start from.
    FloodFill {
        needs_line: bool,
    },
    /// Lines run along this axis only.
    OneAxis(Direction),
    /// Once the line along this axis is cleared, the other is no longer seen.
    ClearsFirst(Direction),
    /// Two balls are a line.
    PairsPop,
    /// A line reaches at most two cells from the ball.
    ShortArms,
    /// Lines go on over a border.
    Wraps,
    /// The cells along some borders, by `Direction`, are not part of any line.
    BlindTo([bool; 4]),
    /// The search for a combination or a move never starts along some borders.
    Skips([bool; 4]),
    /// Only moves along this axis are tried.
    MovesAlong(Direction),
    /// A cascade ends after this many waves.
    Waves(usize),
    FallsUp,
    FallsOneCell,
    /// `a == b == c` compares the truth of `a == b` with `c`.
    ChainedEquality,
    /// Each swap stays while the next is tried, in this order of cells and directions.
    SwapsStay {
        by_rows: bool,
        directions: &'static [Direction],
    },
}

impl Belief {
    /// The field must fit a `Board`.
    pub fn solve(self, case: &Case, reading: Reading) -> Solution {
        let board = Board::new(&case.field);
        let popped = match (case.part, case.input) {
            (Part::Four | Part::Five, _) => return self.best(board, case, reading),
            (_, Input::Move(step)) => return Solution::Only(Answer::Legal(self.is_legal(board, step, reading))),
            (_, Input::Cell(cell)) => Lines::new(self, &board).combination(board.only(cell), reading.pop),
            (_, Input::None) => Lines::new(self, &board).all(self.starts(&board)),
        };
        let left = |cell| if popped & board.only(cell) == 0 { case.field[cell] } else { 0 };
        Solution::Only(Answer::Field(Field::from_fn(case.field.width(), case.field.height(), left)))
    }

    /// Where the search for a combination or a move starts.
    fn starts(self, board: &Board) -> Cells {
        if let Self::Skips(sides) = self { board.all & !board.along(sides) } else { board.all }
    }

    /// Makes the move, if it can be made at all, and gives the cells in which lines are looked for.
    #[inline]
    fn make(self, board: &mut Board, step: Move, reading: Reading) -> Option<[Cells; 2]> {
        let from = board.only(step.from);
        let to = board.beside(from, step.direction, matches!(self, Self::Wraps));
        let enterable = if reading.into_empty == IntoEmpty::Never { board.balls() } else { board.all };
        if from & board.balls() == 0 || to & enterable == 0 {
            return None;
        }
        board.swap(from, to);
        Some(match self {
            Self::OnlyMovedBall(_) => [to, 0],
            Self::ZerosLineUp { anywhere: true } => [board.all, 0],
            _ => [from, to],
        })
    }

    fn is_legal(self, mut board: Board, step: Move, reading: Reading) -> bool {
        let Some(cells) = self.make(&mut board, step, reading) else { return false };
        if self == Self::ChainedEquality {
            return [step.from, step.to()].into_iter().any(|cell| chain_holds(&board, cell));
        }
        Lines::new(self, &board).score(cells, reading) > 0
    }

    fn best(self, mut board: Board, case: &Case, reading: Reading) -> Solution {
        let starts = self.starts(&board);
        let mut cells: Vec<Cell> = case.field.cells().filter(|&cell| starts & board.only(cell) != 0).collect();
        let directions = match &self {
            Self::SwapsStay { by_rows, directions } => {
                cells.sort_by_key(|cell| if *by_rows { cell.y } else { cell.x });
                directions.to_vec()
            }
            Self::OnlyMovedBall(directions) => directions.to_vec(),
            Self::MovesAlong(axis) => vec![*axis, axis.opposite()],
            Self::Skips(_) => AXES.to_vec(),
            // With no empty cell to enter and no border to cross, a swap is the same from either end.
            _ if board.balls() == board.all && self != Self::Wraps => AXES.to_vec(),
            _ => Direction::ALL.to_vec(),
        };
        let stays = matches!(self, Self::SwapsStay { .. });
        let steps =
            cells.into_iter().flat_map(|from| directions.iter().map(move |&direction| Move { from, direction }));
        Solution::best_of(steps.filter_map(|step| {
            let mut after = board;
            let cells = self.make(&mut after, step, reading)?;
            if stays {
                board = after;
            }
            if case.part == Part::Four {
                return Some((step, Lines::new(self, &after).score(cells, reading).into()));
            }
            if reading.into_empty == IntoEmpty::Fall && after.only(step.from) & after.balls() == 0 {
                after.fall(Down);
            } else if !stays && Lines::new(self, &after).score(cells, reading) == 0 {
                return None;
            }
            Some((step, self.cascade(after).into()))
        }))
    }

    fn cascade(self, mut board: Board) -> u32 {
        let mut total = 0;
        for _ in 0..if let Self::Waves(most) = self { most } else { board.all.count_ones() as usize } {
            let lines = Lines::new(self, &board);
            let popped = lines.all(board.all);
            if popped == 0 {
                break;
            }
            total += lines.count(popped);
            board.clear(popped);
            match self {
                Self::FallsUp => board.fall(Up),
                Self::FallsOneCell => _ = board.fall_once(Down),
                _ => board.fall(Down),
            }
        }
        total
    }
}

/// The lines of one board, as a belief sees them. Each array goes by `AXES`.
struct Lines<'a> {
    belief: Belief,
    board: &'a Board,
    wraps: [bool; 2],
    /// The cells that hold the same as the next one along the axis.
    pairs: [Cells; 2],
    /// The cells that are in a line along the axis.
    lined: [Cells; 2],
}

impl<'a> Lines<'a> {
    #[inline]
    fn new(belief: Belief, board: &'a Board) -> Self {
        let counted = match belief {
            Belief::ZerosLineUp { .. } => board.all,
            Belief::BlindTo(sides) => board.balls() & !board.along(sides),
            _ => board.balls(),
        };
        let along = |axis: Direction| {
            // A shorter row would meet itself.
            let wraps = matches!(belief, Belief::Wraps) && board.length(axis) > 2;
            let pairs = board.pairs(counted, axis, wraps);
            let next = |cells| board.beside(cells, axis, wraps);
            let lined = match belief {
                Belief::OneAxis(only) if only != axis => 0,
                Belief::PairsPop => pairs | next(pairs),
                _ => {
                    let middles = pairs & next(pairs);
                    middles | next(middles) | board.beside(middles, axis.opposite(), wraps)
                }
            };
            (wraps, pairs, lined)
        };
        let (row, column) = (along(Right), along(Up));
        Self { belief, board, wraps: [row.0, column.0], pairs: [row.1, column.1], lined: [row.2, column.2] }
    }

    /// The neighbours along an axis that hold the same as `cells`.
    #[inline]
    fn touching(&self, cells: Cells, axis: usize) -> Cells {
        let (direction, pairs, wraps) = (AXES[axis], self.pairs[axis], self.wraps[axis]);
        self.board.beside(cells & pairs, direction, wraps)
            | self.board.beside(cells, direction.opposite(), wraps) & pairs
    }

    fn line(&self, cell: Cells, axis: usize) -> Cells {
        let (start, next) = (cell & self.lined[axis], |cells| self.touching(cells, axis));
        if matches!(self.belief, Belief::ShortArms) { start | next(start | next(start)) } else { spread(start, next) }
    }

    /// The cells from which anything can pop.
    #[inline]
    fn lively(&self) -> Cells {
        match self.belief {
            Belief::FloodFill { needs_line: false } => self.board.balls(),
            _ => self.lined[0] | self.lined[1],
        }
    }

    fn combination(&self, cell: Cells, pop: Pop) -> Cells {
        if cell & self.lively() == 0 {
            return 0;
        }
        let (row, column) = (self.line(cell, 0), self.line(cell, 1));
        match self.belief {
            Belief::FloodFill { .. } => {
                let group = spread(cell, |cells| self.touching(cells, 0) | self.touching(cells, 1));
                if group.count_ones() >= 3 { group } else { 0 }
            }
            Belief::ClearsFirst(Right) if row != 0 => row,
            Belief::ClearsFirst(Up) if column != 0 => column,
            Belief::LongerLineOnly if row.count_ones() >= column.count_ones() => row,
            Belief::LongerLineOnly => column,
            Belief::ClearsFirst(_) | Belief::ShortArms => row | column,
            _ if pop == Pop::Cross => row | column,
            _ => spread(row | column, |cells| {
                self.touching(cells & self.lined[0], 0) | self.touching(cells & self.lined[1], 1)
            }),
        }
    }

    /// What pops when each of `starts` is tried in turn.
    fn all(&self, starts: Cells) -> Cells {
        each(starts & self.lively()).fold(0, |popped, cell| {
            if popped & cell == 0 { popped | self.combination(cell, Pop::Chain) } else { popped }
        })
    }

    #[inline]
    fn score(&self, cells: [Cells; 2], reading: Reading) -> u32 {
        if (cells[0] | cells[1]) & self.lively() == 0 {
            return 0;
        }
        let cells = cells.into_iter().flat_map(|cells| each(cells & self.lively()));
        let sizes = cells.map(|cell| self.count(self.combination(cell, Pop::Chain)));
        if reading.score == Score::Total { sizes.sum() } else { sizes.max().unwrap_or(0) }
    }

    fn count(&self, popped: Cells) -> u32 {
        let twice = if matches!(self.belief, Belief::CentreTwice) { self.lined[0] & self.lined[1] } else { 0 };
        popped.count_ones() + (popped & twice).count_ones()
    }
}

/// Tries each window of three through a ball as C++ reads the chain, with -1 outside the field.
fn chain_holds(board: &Board, cell: Cell) -> bool {
    let ball = |cell| Some(board.only(cell)).filter(|&only| only != 0).map_or(-1, |only| i32::from(board.ball(only)));
    ball(cell) != 0
        && AXES.into_iter().any(|axis| {
            let (across, up) = axis.offset();
            let at = |shift: i32| ball(Cell::new(cell.x + shift * across, cell.y + shift * up));
            (-2..=0).any(|first| i32::from(at(first) == at(first + 1)) == at(first + 2))
        })
}
