//! Cases for parts 2 and 3.

use super::sketch::{self, Room, Sketch};
use super::{Builder, LARGE};
use crate::base::dice::Dice;
use crate::tasks::match3::Input;
use crate::worlds::field::{Cell, Direction, Field, Move, Part};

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
