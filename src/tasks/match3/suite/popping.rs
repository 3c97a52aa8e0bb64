//! Cases for parts 2 and 3.

use std::collections::BTreeSet;

use super::sketch::{self, Room, Sketch};
use super::{Builder, LARGE};
use crate::base::dice::Dice;
use crate::tasks::match3::Input;
use crate::worlds::field::{AXES, Cell, Direction, Field, Move, Part};

/// Rows of a picture. `@` is the given cell and `o` a ball of its colour; `+` is another colour, `0` is empty.
type Picture = &'static str;

const POPPED: [(&str, Picture); 24] = [
    ("line", "@oo"),
    ("line", "o@o"),
    ("line", "@ooo"),
    ("line", "o@oo"),
    ("line", "@oooo"),
    ("line", "oo@oo"),
    ("long", "@oooooo"),
    ("long", "ooo@ooooo"),
    ("corner", "@oo/o../o.."),
    ("tee", "o@o/.o./.o."),
    ("cross", ".o./o@o/.o."),
    ("cross", "..o../..o../oo@oo/..o../..o.."),
    ("arm", "oo@/o../o.."),
    ("arm", "ooo/.o./.@."),
    ("aitch", "o.o/o@o/o.o"),
    ("spiral", "@oo../..o../..ooo/....o/....o"),
    ("block", "@oo/ooo/ooo"),
    ("touching", "@oo/o.."),
    ("touching", ".o./o@o"),
    ("touching", "oo@../..o../.oo.."),
    ("parallel", "o@o/ooo"),
    ("gap", "oo@+ooo"),
    ("gap", "o@o0oo"),
    ("neighbour", "+++/o@o"),
];

const NOT_POPPED: [(&str, Picture); 6] = [
    ("pair", "@o+o"),
    ("pair", "o@0o"),
    ("square", "@o/oo"),
    ("zigzag", "o@./.oo"),
    ("beside", "ooo/.@."),
    ("beside", "@+++"),
];

pub fn design(builder: &mut Builder) {
    let part = builder.part;
    let case = move |field: Field, cell| Some((field, if part == Part::Two { Input::Cell(cell) } else { Input::None }));
    for (purpose, picture) in POPPED.into_iter().chain(NOT_POPPED) {
        for (turns, room) in
            [Room::None, Room::None, Room::None, Room::None, Room::Any, Room::Any].into_iter().enumerate()
        {
            builder.add(purpose, 1, |dice| {
                let sketch = drawn(dice, picture, turns, room);
                case(sketch.fill(dice), sketch.focus.from)
            });
        }
    }
    for picture in ["@oo", "o@o", "o@ooo", "oo@oo/..o../..o.."] {
        builder.add("wrapped", 6, |dice| {
            let turns = dice.below(4);
            let sketch = drawn(dice, picture, turns, Room::Any);
            let mut whole = sketch.fill(dice);
            let count = whole.combination(sketch.focus.from, Default::default()).len();
            let sketch = sketch.wrapped(dice);
            let mut field = sketch.fill(dice);
            let is_cut = field.combination(sketch.focus.from, Default::default()).len() < count;
            case(field, sketch.focus.from).filter(|_| is_cut)
        });
    }

    // Mostly a cell in a line, since leaving the field alone is the easy answer.
    let any_cell = move |dice: &mut Dice, field: Field| {
        let cells = if dice.one_in(4) { field.cells().collect() } else { field.lines() };
        case(field, dice.pick(&cells)?)
    };
    builder.add("random", 50, |dice| {
        let (size, colours) = (sketch::small_size(dice, 9), dice.between(2, 4) as u8);
        let field = sketch::noise(dice, size, colours);
        any_cell(dice, field)
    });
    builder.add("empty", 24, |dice| {
        let field = with_holes(dice);
        any_cell(dice, field)
    });
    builder.add("empty-cell", 6, |dice| {
        let field = with_holes(dice);
        let cell = dice.pick(&field.cells().filter(|&cell| field[cell] == 0).collect::<Vec<_>>())?;
        case(field, cell)
    });
    builder.add("thin", 16, |dice| {
        let size = sketch::thin_size(dice);
        let field = sketch::noise(dice, size, 2);
        any_cell(dice, field)
    });
    for size in [(1, 1), (2, 2), (5, 4)] {
        builder.add("one-colour", 1, |dice| case(sketch::noise(dice, size, 1), Cell::new(0, 0)));
    }
    for size in LARGE {
        builder.add("large", 2, |dice| {
            let field = sketch::noise(dice, size, 3);
            any_cell(dice, field)
        });
    }
    for axis in AXES {
        builder.add("apart", 12, |dice| {
            let field = with_threes(dice, axis)?;
            let cell = dice.pick(&field.lines())?;
            case(field, cell)
        });
    }
}

const THREES_APART: usize = 4;

/// Whether a field has four lines of three, clear of the border and of balls of their colour, and spread over it.
/// Anyone who tries the task gets it right, and nobody who looks at one row, one column or the first line found.
pub fn has_lines_apart(field: &Field) -> bool {
    let (lined, mut field) = (field.lines(), field.clone());
    let is_inside = |field: &Field, cell: Cell| Direction::ALL.iter().all(|&way| field.contains(cell.step(way)));
    let touches = |field: &Field, cell: Cell| {
        Direction::ALL
            .iter()
            .any(|&way| field.get(cell.step(way)) == Some(field[cell]) && !lined.contains(&cell.step(way)))
    };
    let spread = |along: fn(&Cell) -> i32| lined.iter().map(along).collect::<BTreeSet<_>>().len();
    let (across, up) = (spread(|cell| cell.x), spread(|cell| cell.y));
    lined.len() == 3 * THREES_APART
        && across.min(up) >= 4
        && across.max(up) >= 6
        && !lined.iter().any(|&cell| touches(&field, cell))
        && lined.iter().all(|&cell| is_inside(&field, cell) && field.combination(cell, Default::default()).len() == 3)
}

/// Lines of three along one axis: two at the near end of it, and two at the far end.
fn with_threes(dice: &mut Dice, axis: Direction) -> Option<Field> {
    let (length, breadth) = (dice.between(8, 9), dice.between(6, 7));
    let place = |along: usize, across: usize| match axis {
        Direction::Right => Cell::new(along as i32, across as i32),
        _ => Cell::new(across as i32, along as i32),
    };
    let size = place(length, breadth);
    let mut field = sketch::at_rest(dice, (size.x as usize, size.y as usize), Field::COLOURS);
    let mut lanes = Vec::from_iter(1..breadth - 1);
    dice.shuffle(&mut lanes);
    let mut lined = Vec::new();
    for (index, (&lane, colour)) in lanes.iter().zip(sketch::palette(dice)).take(THREES_APART).enumerate() {
        let start = if index.is_multiple_of(2) { 1 } else { length - 4 };
        for cell in (start..start + 3).map(|along| place(along, lane)) {
            field[cell] = colour;
            lined.push(cell);
        }
    }
    for cell in field.cells().filter(|cell| !lined.contains(cell)) {
        let beside = Direction::ALL.map(|way| cell.step(way));
        if beside.iter().any(|other| lined.contains(other) && field[*other] == field[cell]) {
            let is_apart = |colour: &u8| beside.iter().all(|&other| field.get(other) != Some(*colour));
            field[cell] = sketch::palette(dice).into_iter().find(is_apart)?;
        }
    }
    Some(field).filter(has_lines_apart)
}

/// The picture turned by quarters, and perhaps mirrored.
fn drawn(dice: &mut Dice, picture: Picture, turns: usize, room: Room) -> Sketch {
    let [colour, other, ..] = sketch::palette(dice);
    let mirror = if dice.one_in(2) { -1 } else { 1 };
    let mut balls = Vec::new();
    let mut focus = Move::new(0, 0, Direction::Up);
    for (y, row) in (0..).zip(picture.split('/')) {
        for (x, sign) in (0..).zip(row.chars()).filter(|(_, sign)| *sign != '.') {
            let cell = (0..turns).fold(Cell::new(x, y * mirror), |cell, _| Cell::new(-cell.y, cell.x));
            let ball = match sign {
                '+' => other,
                '0' => 0,
                _ => colour,
            };
            balls.push((cell, ball));
            if sign == '@' {
                focus.from = cell;
            }
        }
    }
    Sketch::new(dice, balls, focus, room)
}

/// Empty cells anywhere, as an earlier pop leaves them, or only on top.
fn with_holes(dice: &mut Dice) -> Field {
    let (size, colours) = (sketch::small_size(dice, 8), dice.between(2, 3) as u8);
    let mut field = sketch::noise(dice, size, colours);
    if dice.one_in(2) {
        sketch::drain(dice, &mut field, &[]);
    } else {
        field.clear(&field.cells().filter(|_| dice.one_in(4)).collect::<Vec<_>>());
    }
    field
}
