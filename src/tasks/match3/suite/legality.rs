//! Cases for part 1. Most of the illegal moves are near misses.

use super::sketch::{self, Arms, Room, Sketch};
use super::{Builder, LARGE};
use crate::base::dice::Dice;
use crate::tasks::match3::Input;
use crate::worlds::field::{Direction, Field, IntoEmpty, Move};

pub fn design(builder: &mut Builder) {
    for direction in Direction::ALL {
        for arms in Arms::threes() {
            lines_of_three(builder, direction, arms, false);
            lines_of_three(builder, direction, arms, true);
        }
        builder.add("shape", 4, |dice| {
            let larger: Vec<Arms> = Arms::all().filter(|arms| arms.lines_up() && arms.balls() > 2).collect();
            let (moved, displaced) = (dice.pick(&larger)?, dice.pick(&larger).filter(|_| dice.one_in(3)));
            let sketch = Sketch::of_move(dice, direction, moved, displaced, Room::Any);
            let step = if dice.one_in(2) { sketch.focus } else { sketch.focus.reversed() };
            judged(sketch.fill(dice), step, true)
        });
        builder.add("bent", 4, |dice| {
            let short: Vec<Arms> = Arms::all().filter(|arms| !arms.lines_up()).collect();
            let (moved, displaced) = (dice.pick(&short)?, dice.pick(&short));
            let sketch = Sketch::of_move(dice, direction, moved, displaced, Room::Any);
            judged(sketch.fill(dice), sketch.focus, false)
        });
        off_the_field(builder, direction);
    }
    for legal in [true, false] {
        random(builder, legal);
    }
    builder.add("into-empty", 12, |dice| {
        let field = drained(dice);
        let steps = field.swaps_where(|step| field.is_into_empty(step));
        Some((field, Input::Move(dice.pick(&steps)?)))
    });
}

fn lines_of_three(builder: &mut Builder, direction: Direction, arms: Arms, displaced: bool) {
    let named = |step: Move| if displaced { step.reversed() } else { step };
    for room in [Room::None, Room::Any] {
        builder.add(if displaced { "displaced" } else { "line" }, 1, |dice| {
            let sketch = Sketch::of_move(dice, direction, arms, None, room);
            judged(sketch.fill(dice), named(sketch.focus), true)
        });
    }
    builder.add("near-miss", 1, |dice| {
        let mut sketch = Sketch::of_move(dice, direction, arms, None, Room::Any);
        sketch.balls.remove(dice.between(2, 3));
        judged(sketch.fill(dice), named(sketch.focus), false)
    });
    builder.add("wrapped", 1, |dice| {
        let sketch = Sketch::of_move(dice, direction, arms, None, Room::Any).wrapped(dice);
        let field = Some(sketch.fill(dice)).filter(|field| field.holds(sketch.focus))?;
        judged(field, named(sketch.focus), false)
    });
}

fn off_the_field(builder: &mut Builder, direction: Direction) {
    for arms in Arms::threes() {
        builder.add("border", 1, |dice| {
            let sketch = Sketch::of_move(dice, direction, arms, None, Room::Any).wrapped(dice);
            let field = Some(sketch.fill(dice)).filter(|field| !field.holds(sketch.focus))?;
            judged(field, sketch.focus, false)
        });
    }
    for far_end in [false, true] {
        builder.add("corner", 1, |dice| {
            let size = sketch::small_size(dice, 6);
            let field = sketch::at_rest(dice, size, 3);
            let mut steps = field.cells().map(|from| Move { from, direction }).filter(|&step| !field.holds(step));
            let step = if far_end { steps.last() } else { steps.next() }?;
            judged(field, step, false)
        });
    }
}

fn random(builder: &mut Builder, legal: bool) {
    let case = |dice: &mut Dice, field: Field| some_move(dice, &field, legal).map(|step| (field, Input::Move(step)));
    builder.add("random", if legal { 44 } else { 24 }, |dice| {
        let (size, colours) = (sketch::small_size(dice, 9), dice.between(2, 5) as u8);
        let field = sketch::at_rest(dice, size, colours);
        case(dice, field)
    });
    builder.add("empty", 20, |dice| {
        let field = drained(dice);
        case(dice, field)
    });
    builder.add("thin", 10, |dice| {
        let size = sketch::thin_size(dice);
        let field = sketch::at_rest(dice, size, 2);
        case(dice, field)
    });
    for size in LARGE {
        builder.add("large", 2, |dice| {
            let field = sketch::at_rest(dice, size, 4);
            case(dice, field)
        });
    }
}

fn drained(dice: &mut Dice) -> Field {
    let (size, colours) = (sketch::small_size(dice, 7), dice.between(2, 4) as u8);
    let mut field = sketch::at_rest(dice, size, colours);
    sketch::drain(dice, &mut field, &[]);
    field
}

fn judged(field: Field, step: Move, legal: bool) -> Option<(Field, Input)> {
    (field.is_legal(step, IntoEmpty::Swap) == legal).then_some((field, Input::Move(step)))
}

/// A move of a ball, within the field, that is legal or is not.
pub fn some_move(dice: &mut Dice, field: &Field, legal: bool) -> Option<Move> {
    let balls = field.cells().filter(|&cell| field[cell] != 0);
    let steps = balls.flat_map(|from| Direction::ALL.map(|direction| Move { from, direction }));
    let steps = steps.filter(|&step| field.holds(step) && field.is_legal(step, IntoEmpty::Swap) == legal);
    dice.pick(&steps.collect::<Vec<_>>())
}
