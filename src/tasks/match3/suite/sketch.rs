//! Plants a design in a field and fills the rest.

use crate::base::dice::Dice;
use crate::worlds::field::{Cell, Direction, Field, Move};

pub type Size = (usize, usize);

/// Small, and seldom square, so that a width taken for a height shows.
pub fn small_size(dice: &mut Dice, longest: usize) -> Size {
    let mut draw = || (dice.between(3, longest), dice.between(3, longest));
    let size = draw();
    if size.0 == size.1 { draw() } else { size }
}

/// One or two cells wide or high.
pub fn thin_size(dice: &mut Dice) -> Size {
    let (short, long) = (1 + usize::from(dice.one_in(4)), dice.between(1, 10));
    if dice.one_in(2) { (short, long) } else { (long, short) }
}

/// Every colour once, in a random order.
pub fn palette(dice: &mut Dice) -> [u8; Field::COLOURS as usize] {
    let mut palette = [1, 2, 3, 4, 5];
    dice.shuffle(&mut palette);
    palette
}

/// Random balls, lines and all.
pub fn noise(dice: &mut Dice, (width, height): Size, colours: u8) -> Field {
    let palette = palette(dice);
    Field::from_fn(width, height, |_| palette[dice.below(colours.into())])
}

/// A full field with no line. It takes a colour beyond its `colours` only where it must.
pub fn at_rest(dice: &mut Dice, (width, height): Size, colours: u8) -> Field {
    let palette = palette(dice);
    let mut field = Field::empty(width, height);
    for cell in field.cells() {
        let mut order = palette;
        dice.shuffle(&mut order[..colours.into()]);
        paint(&mut field, cell, order);
    }
    field
}

/// Gives `cell` the first of `colours` that makes no line.
pub fn paint(field: &mut Field, cell: Cell, colours: impl IntoIterator<Item = u8>) {
    for colour in colours {
        field[cell] = colour;
        if !field.in_line(cell) {
            return;
        }
    }
}

/// Empties the tops of columns, down to no lower than the cells in `keep`.
pub fn drain(dice: &mut Dice, field: &mut Field, keep: &[Cell]) {
    let deepest = dice.between(1, field.height());
    for x in 0..field.width() as i32 {
        let kept = keep.iter().filter(|cell| cell.x == x).map(|cell| cell.y + 1).max().unwrap_or(0);
        let top = kept.max((field.height() - dice.between(0, deepest)) as i32);
        (top..field.height() as i32).for_each(|y| field[Cell::new(x, y)] = 0);
    }
}

/// How much room is left round a design.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Room {
    /// It touches all four borders.
    None,
    /// It lies in the corner at the origin.
    BottomLeft,
    TopRight,
    Any,
}

/// Equal balls that wait beside the cell that a ball moves to: straight ahead, and on its two sides.
#[derive(Clone, Copy)]
pub struct Arms {
    pub ahead: usize,
    pub sides: [usize; 2],
}

impl Arms {
    /// A field with no line has no arm longer than 2.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..27).map(|code| Self { ahead: code / 9, sides: [code / 3 % 3, code % 3] })
    }

    /// The four ways to complete a plain line of three.
    pub fn threes() -> impl Iterator<Item = Self> {
        Self::all().filter(|arms| arms.balls() == 2 && arms.lines_up())
    }

    pub fn balls(self) -> usize {
        self.ahead + self.sides[0] + self.sides[1]
    }

    pub fn lines_up(self) -> bool {
        self.ahead == 2 || self.sides[0] + self.sides[1] >= 2
    }

    fn cells(self, step: Move) -> impl Iterator<Item = Cell> {
        let sides = match step.direction {
            Direction::Up | Direction::Down => [Direction::Left, Direction::Right],
            Direction::Left | Direction::Right => [Direction::Down, Direction::Up],
        };
        [(step.direction, self.ahead), (sides[0], self.sides[0]), (sides[1], self.sides[1])].into_iter().flat_map(
            move |(direction, length)| {
                std::iter::successors(Some(step.to()), move |cell| Some(cell.step(direction))).skip(1).take(length)
            },
        )
    }
}

/// Balls at chosen places, and the move or cell that they are about.
pub struct Sketch {
    pub balls: Vec<(Cell, u8)>,
    pub focus: Move,
    size: Size,
}

impl Sketch {
    pub fn new(dice: &mut Dice, balls: Vec<(Cell, u8)>, focus: Move, room: Room) -> Self {
        let mut place = |along: fn(Cell) -> i32| {
            let places = || balls.iter().map(|&(cell, _)| along(cell));
            let (low, high) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
            let (before, after) = match room {
                Room::None => (0, 0),
                Room::BottomLeft => (0, dice.between(1, 3)),
                Room::TopRight => (dice.between(1, 3), 0),
                Room::Any => (dice.below(3), dice.below(3)),
            };
            (before as i32 - low, before + (high - low + 1) as usize + after)
        };
        let ((across, width), (up, height)) = (place(|cell| cell.x), place(|cell| cell.y));
        Self { balls, focus, size: (width, height) }.shifted(across, up)
    }

    /// A move whose ball meets `moved`, while the ball that it displaces meets `displaced`.
    pub fn of_move(dice: &mut Dice, direction: Direction, moved: Arms, displaced: Option<Arms>, room: Room) -> Self {
        let [first, second, ..] = palette(dice);
        let step = Move::new(0, 0, direction);
        let mut balls = Vec::with_capacity(16);
        balls.extend([(step.from, first), (step.to(), second)]);
        balls.extend(moved.cells(step).map(|cell| (cell, first)));
        balls.extend(displaced.into_iter().flat_map(|arms| arms.cells(step.reversed())).map(|cell| (cell, second)));
        Self::new(dice, balls, step, room)
    }

    /// Rolls the design over a border, so that it is whole only for a program whose indices wrap round.
    pub fn wrapped(self, dice: &mut Dice) -> Self {
        let (across, up) = (dice.below(self.size.0) as i32, dice.below(self.size.1) as i32);
        if dice.one_in(2) { self.shifted(across, 0) } else { self.shifted(0, up) }
    }

    fn shifted(mut self, across: i32, up: i32) -> Self {
        let (width, height) = (self.size.0 as i32, self.size.1 as i32);
        for cell in self.balls.iter_mut().map(|(cell, _)| cell).chain([&mut self.focus.from]) {
            *cell = Cell::new((cell.x + across).rem_euclid(width), (cell.y + up).rem_euclid(height));
        }
        self
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.balls.iter().map(|&(cell, _)| cell).collect()
    }

    /// The design among other balls, which make no line and add nothing to it.
    pub fn fill(&self, dice: &mut Dice) -> Field {
        let mut planted = Field::empty(self.size.0, self.size.1);
        self.balls.iter().for_each(|&(cell, ball)| planted[cell] = ball);
        let mut field = planted.clone();
        let mut is_taken = planted.clone();
        self.balls.iter().for_each(|&(cell, _)| is_taken[cell] = 1);
        for cell in planted.cells().filter(|&cell| is_taken[cell] == 0) {
            let beside = Direction::ALL.into_iter().filter_map(|direction| planted.get(cell.step(direction)));
            let beside = beside.fold(0_u8, |colours, colour| colours | 1 << colour);
            let colours = palette(dice);
            let those = |touch: u8| colours.into_iter().filter(move |colour| beside >> colour & 1 == touch);
            paint(&mut field, cell, those(0).chain(those(1)));
        }
        field
    }
}
