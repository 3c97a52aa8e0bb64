//! Cases for parts 4 and 5. A designed move is the only best one, so a program that overlooks it fails.

use super::sketch::{self, Arms, Room, Size, Sketch};
use super::{Builder, LARGE};
use crate::base::dice::Dice;
use crate::tasks::match3::solver::is_only_best;
use crate::tasks::match3::{Input, Solution};
use crate::worlds::field::{AXES, Wave};
use crate::worlds::field::{Cell, Direction, Field, IntoEmpty, Move, Part, Pop, Reading, Readings};

pub fn design(builder: &mut Builder) {
    let part = builder.part;
    let larger: Vec<Arms> = Arms::all().filter(|arms| arms.lines_up() && arms.balls() > 2).collect();
    let lining_up: Vec<Arms> = Arms::all().filter(|arms| arms.lines_up()).collect();
    for direction in Direction::ALL {
        for arms in Arms::threes() {
            for room in [Room::None, Room::BottomLeft, Room::TopRight] {
                builder.add("line", 1, |dice| planted(dice, part, direction, (arms, None), room));
            }
        }
        // Part 5 finds lines anywhere on the field, so it needs each shape from one side only.
        for (_, &arms) in larger.iter().enumerate().filter(|(at, _)| part == Part::Four || at % 4 == direction as usize)
        {
            builder.add("shape", 1, |dice| {
                let room = dice.pick(&[Room::None, Room::Any])?;
                planted(dice, part, direction, (arms, None), room)
            });
        }
        builder.add("two-at-once", if part == Part::Four { 5 } else { 2 }, |dice| {
            let arms = (dice.pick(&lining_up)?, dice.pick(&lining_up));
            planted(dice, part, direction, arms, Room::Any)
        });
        for off_the_field in [false, true] {
            builder.add("wrapped", if part == Part::Four { 3 } else { 2 }, |dice| {
                let arms = dice.pick(&larger)?;
                let sketch = Sketch::of_move(dice, direction, arms, None, Room::Any).wrapped(dice);
                let field = sketch.fill(dice);
                let is_cut = !field.is_legal(sketch.focus, IntoEmpty::Swap);
                (is_cut && field.holds(sketch.focus) != off_the_field).then_some((field, Input::None))
            });
        }
    }
    random(builder);
    if part == Part::Five {
        cascades(builder);
    }
}

fn planted(
    dice: &mut Dice,
    part: Part,
    direction: Direction,
    (moved, displaced): (Arms, Option<Arms>),
    room: Room,
) -> Option<(Field, Input)> {
    let sketch = Sketch::of_move(dice, direction, moved, displaced, room);
    let mut field = sketch.fill(dice);
    if dice.one_in(6) {
        sketch::drain(dice, &mut field, &sketch.cells());
    }
    is_only_best(&field, part, sketch.focus).then_some((field, Input::None))
}

fn random(builder: &mut Builder) {
    let longest = if builder.part == Part::Four { 8 } else { 6 };
    let field = |dice: &mut Dice| {
        let (size, colours) = (sketch::small_size(dice, longest), dice.between(3, 5) as u8);
        sketch::at_rest(dice, size, colours)
    };
    builder.add("random", 24, |dice| Some((field(dice), Input::None)));
    builder.add("empty", 24, |dice| {
        let mut field = field(dice);
        sketch::drain(dice, &mut field, &[]);
        Some((field, Input::None))
    });
    builder.add("thin", 12, |dice| {
        let size = sketch::thin_size(dice);
        Some((sketch::at_rest(dice, size, 2), Input::None))
    });
    for &size in &LARGE[..if builder.part == Part::Four { 2 } else { 1 }] {
        builder.add("large", 1, |dice| Some((calm(dice, size), Input::None)));
    }
}

/// A large field with few legal moves, which keeps a search by brute force short.
fn calm(dice: &mut Dice, size: Size) -> Field {
    const MOST_MOVES: usize = 8;
    let mut field = sketch::at_rest(dice, size, Field::COLOURS);
    loop {
        let legal = field.legal_moves(IntoEmpty::Swap);
        if legal.len() <= MOST_MOVES {
            return field;
        }
        // The last in the list are spared, so that the best move is far from the origin.
        for step in &legal[..legal.len() - MOST_MOVES / 2] {
            let cell = if dice.one_in(2) { step.from } else { step.to() };
            sketch::paint(&mut field, cell, sketch::palette(dice));
        }
    }
}

fn cascades(builder: &mut Builder) {
    let mut add = |purpose, count, sizes: &[Size], wanted: fn(&[Wave]) -> bool| {
        builder.add(purpose, count, |dice| {
            let (size, colours) = (dice.pick(sizes)?, dice.between(2, 4) as u8);
            let field = sketch::at_rest(dice, size, colours);
            let step = only_best(&field, Part::Five)?;
            let waves: Vec<Wave> = field.clone().play(step, IntoEmpty::Swap).collect();
            wanted(&waves).then_some((field, Input::None))
        });
    };
    let small = [(3, 4), (3, 6), (4, 3), (4, 5), (5, 3), (5, 4), (6, 3)];
    add("cascade", 20, &small, |waves| waves.len() >= 2);
    add("cascade", 12, &small, |waves| waves.len() >= 3);
    add("deep", 6, &[(4, 7), (5, 6), (6, 5)], |waves| waves.len() >= 5);
    add("deep", 2, &[(4, 11), (5, 9)], |waves| waves.len() >= 8);
    add("column", 4, &[(1, 8), (1, 10), (2, 7), (2, 8)], |waves| waves.len() >= 2);
    add("long", 4, &[(7, 3), (8, 3), (2, 9)], |waves| waves.iter().any(|wave| longest_line(wave) >= 6));
    add("late-cross", 6, &small, |waves| waves[1..].iter().any(has_crossing));
    add("late-pair", 6, &small, |waves| waves[1..].iter().any(has_two_combinations));
    add("long-fall", 4, &[(3, 8), (4, 8)], |waves| waves.windows(2).any(|pair| falls_far(&pair[0], &pair[1])));
}

fn line_length(field: &Field, cell: Cell, axis: Direction) -> usize {
    field.arm(cell, axis) + field.arm(cell, axis.opposite()) + 1
}

fn longest_line(wave: &Wave) -> usize {
    wave.popped.iter().flat_map(|&cell| AXES.map(|axis| line_length(&wave.before, cell, axis))).max().unwrap_or(0)
}

fn has_crossing(wave: &Wave) -> bool {
    wave.popped.iter().any(|&cell| AXES.into_iter().all(|axis| line_length(&wave.before, cell, axis) >= 3))
}

fn has_two_combinations(wave: &Wave) -> bool {
    wave.before.clone().combination(wave.popped[0], Pop::Chain).len() < wave.popped.len()
}

/// Whether a ball that pops in `next` has just fallen by four cells or more.
fn falls_far(wave: &Wave, next: &Wave) -> bool {
    next.popped
        .iter()
        .any(|cell| wave.popped.iter().filter(|gone| gone.x == cell.x && gone.y <= cell.y + 3).count() >= 4)
}

fn scored(field: &Field, part: Part, reading: Reading) -> Vec<(Move, i64)> {
    crate::tasks::match3::scored_swaps(field, part, reading).unwrap_or_default()
}

fn only_best(field: &Field, part: Part) -> Option<Move> {
    match Solution::best_of(scored(field, part, Reading::default())) {
        Solution::Moves { moves, .. } if moves.len() == 1 => Some(moves[0]),
        _ => None,
    }
}

/// There is a legal move under every reading, and no trap for a program that tries only some of the moves into
/// an empty cell, as one does that calls `move` up and right only: any such move that can win is a best one.
pub fn is_fair(field: &Field, part: Part) -> bool {
    let best = |scored: &[(Move, i64)]| scored.iter().map(|&(_, score)| score).max();
    let never = |reading| best(&scored(field, part, Reading { into_empty: IntoEmpty::Never, ..reading }));
    if field.is_full() {
        return !field.legal_moves(IntoEmpty::Never).is_empty();
    }
    let mut readings = Readings::default().allowed(part).into_iter();
    readings.all(|reading| {
        let scored = scored(field, part, reading);
        let (Some(floor), Some(top)) = (never(reading), best(&scored)) else { return false };
        scored.iter().all(|&(step, score)| !field.is_into_empty(step) || score < floor || score == top)
    })
}
