//! The lab solved under a wrong idea of its rules, to compare a program's answers with.

use std::collections::BTreeSet;

use crate::match3::{AXES, Case, Cell, Direction, Field, Input, IntoEmpty, Move, Part, Pop, Reading, Score};
use crate::match3::{Answer, Solution};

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

type Cells = BTreeSet<Cell>;

impl Belief {
    pub fn solve(self, case: &Case, reading: Reading) -> Solution {
        let mut field = case.field.clone();
        let popped = match (case.part, case.input) {
            (Part::Four | Part::Five, _) => return self.best(field, case.part, reading),
            (_, Input::Move(step)) => return Solution::Only(Answer::Legal(self.is_legal(field, step, reading))),
            (_, Input::Cell(cell)) => self.combination(&field, cell, reading.pop),
            (_, Input::None) => self.all_lines(&field),
        };
        field.clear(&Vec::from_iter(popped));
        Solution::Only(Answer::Field(field))
    }

    fn neighbour(self, field: &Field, cell: Cell, direction: Direction) -> Cell {
        let next = cell.step(direction);
        match self {
            Self::Wraps => Cell::new(next.x.rem_euclid(field.width() as i32), next.y.rem_euclid(field.height() as i32)),
            _ => next,
        }
    }

    fn line(self, field: &Field, cell: Cell, axis: Direction) -> Cells {
        let is_seen = |cell| !matches!(self, Self::BlindTo(sides) if is_along(field, cell, sides));
        let counts = field.get(cell).is_some_and(|ball| ball != 0 || matches!(self, Self::ZerosLineUp { .. }));
        if !counts || !is_seen(cell) || matches!(self, Self::OneAxis(only) if only != axis) {
            return Cells::new();
        }
        let reach = if self == Self::ShortArms { 2 } else { field.width().max(field.height()) };
        let arm = |direction| {
            let cells = std::iter::successors(Some(cell), move |&cell| Some(self.neighbour(field, cell, direction)));
            cells.take(reach + 1).take_while(|&next| field.get(next) == Some(field[cell]) && is_seen(next))
        };
        let line: Cells = arm(axis).chain(arm(axis.opposite())).collect();
        if line.len() >= if self == Self::PairsPop { 2 } else { 3 } { line } else { Cells::new() }
    }

    fn combination(self, field: &Field, cell: Cell, pop: Pop) -> Cells {
        let [row, column] = AXES.map(|axis| self.line(field, cell, axis));
        let cross = &row | &column;
        match self {
            Self::FloodFill { needs_line: true } if cross.is_empty() => cross,
            Self::FloodFill { .. } => Some(touching(field, cell)).filter(|group| group.len() >= 3).unwrap_or_default(),
            Self::ClearsFirst(Direction::Right) if !row.is_empty() => row,
            Self::ClearsFirst(Direction::Up) if !column.is_empty() => column,
            Self::LongerLineOnly if row.len() >= column.len() => row,
            Self::LongerLineOnly => column,
            Self::ClearsFirst(_) | Self::ShortArms => cross,
            _ if pop == Pop::Cross => cross,
            _ => spread(cross, |cell| AXES.into_iter().flat_map(move |axis| self.line(field, cell, axis))),
        }
    }

    fn all_lines(self, field: &Field) -> Cells {
        let mut popped = Cells::new();
        for cell in field.cells().filter(|&cell| self.starts_at(field, cell)) {
            if !popped.contains(&cell) {
                popped.extend(self.combination(field, cell, Pop::Chain));
            }
        }
        popped
    }

    fn starts_at(self, field: &Field, cell: Cell) -> bool {
        !matches!(self, Self::Skips(sides) if is_along(field, cell, sides))
    }

    /// Makes the move, if it can be made at all, and gives the cells in which lines are looked for.
    fn make(self, field: &mut Field, step: Move, reading: Reading) -> Option<Vec<Cell>> {
        let (from, to) = (step.from, self.neighbour(field, step.from, step.direction));
        let (ball, other) = (field.get(from)?, field.get(to)?);
        if ball == 0 || (other == 0 && reading.into_empty == IntoEmpty::Never) {
            return None;
        }
        (field[from], field[to]) = (other, ball);
        Some(match self {
            Self::OnlyMovedBall(_) => vec![to],
            Self::ZerosLineUp { anywhere: true } => field.cells().collect(),
            _ => vec![from, to],
        })
    }

    fn is_legal(self, mut field: Field, step: Move, reading: Reading) -> bool {
        let cells = self.make(&mut field, step, reading).unwrap_or_default();
        cells.into_iter().any(|cell| match self {
            Self::ChainedEquality => field[cell] != 0 && chain_holds(&field, cell),
            _ => !self.combination(&field, cell, Pop::Cross).is_empty(),
        })
    }

    fn best(self, mut field: Field, part: Part, reading: Reading) -> Solution {
        let mut cells: Vec<Cell> = field.cells().filter(|&cell| self.starts_at(&field, cell)).collect();
        let directions = match &self {
            Self::SwapsStay { by_rows, directions } => {
                cells.sort_by_key(|cell| if *by_rows { cell.y } else { cell.x });
                directions.to_vec()
            }
            Self::OnlyMovedBall(directions) => directions.to_vec(),
            Self::MovesAlong(axis) => vec![*axis, axis.opposite()],
            Self::Skips(_) => AXES.to_vec(),
            _ => Direction::ALL.to_vec(),
        };
        let steps =
            cells.into_iter().flat_map(|from| directions.iter().map(move |&direction| Move { from, direction }));
        Solution::best_of(steps.filter_map(|step| {
            let mut after = field.clone();
            let cells = self.make(&mut after, step, reading)?;
            if matches!(self, Self::SwapsStay { .. }) {
                field.clone_from(&after);
            }
            if part == Part::Four {
                return Some((step, self.score(&after, &cells, reading) as i64));
            }
            if reading.into_empty == IntoEmpty::Fall && after[step.from] == 0 {
                after.fall();
            } else if !matches!(self, Self::SwapsStay { .. }) && self.score(&after, &cells, reading) == 0 {
                return None;
            }
            Some((step, self.cascade(after) as i64))
        }))
    }

    fn score(self, field: &Field, cells: &[Cell], reading: Reading) -> usize {
        let sizes = cells.iter().map(|&cell| self.count(field, &self.combination(field, cell, Pop::Chain)));
        if reading.score == Score::Total { sizes.sum() } else { sizes.max().unwrap_or(0) }
    }

    fn count(self, field: &Field, popped: &Cells) -> usize {
        let is_centre = |cell: &&Cell| AXES.into_iter().all(|axis| !self.line(field, **cell, axis).is_empty());
        popped.len() + if self == Self::CentreTwice { popped.iter().filter(is_centre).count() } else { 0 }
    }

    fn cascade(self, mut field: Field) -> usize {
        let finder = if matches!(self, Self::Skips(_)) { Self::Waves(0) } else { self };
        let mut total = 0;
        for _ in 0..if let Self::Waves(most) = self { most } else { field.area() } {
            let popped = finder.all_lines(&field);
            if popped.is_empty() {
                break;
            }
            total += self.count(&field, &popped);
            field.clear(&Vec::from_iter(popped));
            match self {
                Self::FallsUp => {
                    field = upside_down(&field);
                    field.fall();
                    field = upside_down(&field);
                }
                Self::FallsOneCell => field.cells().for_each(|from| {
                    if field.is_hole(from) {
                        field.swap(Move { from, direction: Direction::Up });
                    }
                }),
                _ => field.fall(),
            }
        }
        total
    }
}

fn is_along(field: &Field, cell: Cell, sides: [bool; 4]) -> bool {
    Direction::ALL.into_iter().any(|side| sides[side as usize] && !field.contains(cell.step(side)))
}

fn spread<Next: Iterator<Item = Cell>>(mut found: Cells, next: impl Fn(Cell) -> Next) -> Cells {
    let mut waiting = Vec::from_iter(found.iter().copied());
    while let Some(cell) = waiting.pop() {
        waiting.extend(next(cell).filter(|&other| found.insert(other)));
    }
    found
}

fn touching(field: &Field, start: Cell) -> Cells {
    let Some(ball) = field.get(start).filter(|&ball| ball != 0) else { return Cells::new() };
    let beside = |cell: Cell| Direction::ALL.into_iter().map(move |direction| cell.step(direction));
    spread(Cells::from([start]), |cell| beside(cell).filter(|&other| field.get(other) == Some(ball)))
}

/// Tries each window of three through `cell` as C++ reads the chain, with -1 outside the field.
fn chain_holds(field: &Field, cell: Cell) -> bool {
    AXES.into_iter().any(|axis| {
        let (across, up) = axis.offset();
        let at = |shift: i32| field.get(Cell::new(cell.x + shift * across, cell.y + shift * up)).map_or(-1, i32::from);
        (-2..=0).any(|first| i32::from(at(first) == at(first + 1)) == at(first + 2))
    })
}

pub fn upside_down(field: &Field) -> Field {
    let top = field.height() as i32 - 1;
    Field::from_fn(field.width(), field.height(), |cell| field[Cell::new(cell.x, top - cell.y)])
}
