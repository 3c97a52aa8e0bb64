//! The seeded cases: the lab's examples, designed cases, random ones, and last a few large ones.

mod best_move;
mod legality;
mod popping;
mod sketch;

use std::collections::HashSet;

pub use self::popping::has_lines_apart;
use super::{Case, Input};
use crate::base::dice::Dice;
use crate::worlds::field::{Cell, Direction, Field, Part};

/// The course's own examples (github.com/octo-gone/ifmsh-labs, lab 3). Part 2 borrows the field of part 3.
const LAB: [(Part, &str, &[&str]); 6] = [
    (
        Part::One,
        "553235 112251 452453 144323 351431 144244",
        &["2 5 right", "5 4 right", "3 1 down", "1 1 left", "5 0 up"],
    ),
    (Part::Two, "324333 441145 345214 525323 335141 313342", &["4 5", "2 1", "0 0"]),
    (Part::Three, "324333 441145 345214 525323 335141 313342", &[""]),
    (Part::Four, "554554 125452 254341 122121 554214 141315", &[""]),
    (Part::Five, "43412 12214 15255 34353 13241", &[""]),
    (Part::Five, "542443 521315 134532 142522 223433 134512", &[""]),
];

/// The size of the lab's own fields, which any program can take.
const LAB_SIZE: sketch::Size = (6, 6);
/// Sizes of the large fields. They cost a student's search the most, so they are few.
const LARGE: [(usize, usize); 2] = [(12, 30), (30, 12)];
pub const LARGE_AREA: usize = 200;

pub struct Designed {
    /// What the case is there for, in a word that can be part of a file name.
    pub purpose: &'static str,
    pub case: Case,
}

struct Builder {
    part: Part,
    dice: Dice,
    cases: Vec<Designed>,
    seen: HashSet<Case>,
}

impl Builder {
    /// Adds `count` new cases from `make`, which gives `None` for a draw that is not what it wants.
    fn add(&mut self, purpose: &'static str, count: usize, mut make: impl FnMut(&mut Dice) -> Option<(Field, Input)>) {
        const DRAWS: usize = 400;
        let wanted = self.cases.len() + count;
        for _ in 0..DRAWS * count {
            let Some((field, input)) = make(&mut self.dice) else { continue };
            let case = Case { part: self.part, field, input };
            if is_valid(&case) && self.seen.insert(case.clone()) {
                self.cases.push(Designed { purpose, case });
            }
            if self.cases.len() == wanted {
                break;
            }
        }
    }
}

pub fn generate(part: Part, seed: u64) -> Vec<Designed> {
    let dice = Dice::new(seed, part.number() as u64);
    let mut builder = Builder { part, dice, cases: Vec::new(), seen: HashSet::new() };
    match part {
        Part::One => legality::design(&mut builder),
        Part::Two | Part::Three => popping::design(&mut builder),
        Part::Four | Part::Five => best_move::design(&mut builder),
    }
    // Mixed, so that the first few cases already say much about a program.
    builder.dice.shuffle(&mut builder.cases);
    builder.cases.sort_by_key(|designed| designed.case.field.area() >= LARGE_AREA);
    lab_examples(part).chain(builder.cases).collect()
}

fn lab_examples(part: Part) -> impl Iterator<Item = Designed> {
    LAB.into_iter().filter(move |example| example.0 == part).flat_map(move |(_, rows, inputs)| {
        inputs.iter().map(move |input| {
            let field = Field::from_rows("lab", rows).expect("the lab's fields are well formed");
            let input = Input::parse(part, input).expect("the lab's inputs are well formed");
            Designed { purpose: "lab", case: Case { part, field, input } }
        })
    })
}

/// Whether a case keeps the task's promises, so that a program may be held to it.
pub fn is_valid(case: &Case) -> bool {
    let field = &case.field;
    match (case.part, case.input) {
        (Part::Four | Part::Five, _) => field.is_at_rest() && best_move::is_fair(field, case.part),
        (_, Input::Move(step)) => field.is_at_rest() && field.get(step.from).is_some_and(|ball| ball != 0),
        (_, Input::Cell(cell)) => field.contains(cell),
        (_, Input::None) => true,
    }
}

/// A 6 by 6 case to try a program on.
pub fn sample(part: Part, seed: u64) -> Case {
    let mut dice = Dice::new(seed, 0);
    loop {
        let field = if part.leaves_field() {
            with_lines(&mut dice, LAB_SIZE)
        } else {
            Some(sketch::at_rest(&mut dice, LAB_SIZE, Field::COLOURS))
        };
        if let Some(case) = field.and_then(|field| with_input(part, field, &mut dice)).filter(is_valid) {
            return case;
        }
    }
}

/// A few plain cases, the same for every seed, on which to learn how a program reads and answers.
pub fn probes(part: Part) -> Vec<Case> {
    plain_cases(part, 0, [32, 8, 3, 5, 5][part.index()])
}

/// Cases of the lab's own size with something to find. In part 1 half the moves are legal.
pub fn plain_cases(part: Part, seed: u64, count: usize) -> Vec<Case> {
    let mut builder = Builder { part, dice: Dice::new(seed, 0), cases: Vec::new(), seen: HashSet::new() };
    for index in 0..count {
        builder.add("plain", 1, |dice| match part {
            Part::One => {
                let field = sketch::at_rest(dice, LAB_SIZE, 4);
                let step = legality::some_move(dice, &field, (index / 4).is_multiple_of(2))?;
                (step.direction == Direction::ALL[index % 4]).then_some((field, Input::Move(step)))
            }
            Part::Two | Part::Three => {
                let field = with_lines(dice, LAB_SIZE)?;
                with_input(part, field, dice).map(|case| (case.field, case.input))
            }
            Part::Four | Part::Five => Some((sketch::at_rest(dice, LAB_SIZE, 4), Input::None)),
        });
    }
    builder.cases.into_iter().map(|designed| designed.case).collect()
}

/// The case of `field` with a seeded input, which has something to find if it can. A field of no balls has no move.
pub fn with_input(part: Part, field: Field, dice: &mut Dice) -> Option<Case> {
    let input = match part {
        Part::One => {
            let legal = dice.one_in(2);
            let step = legality::some_move(dice, &field, legal);
            Input::Move(step.or_else(|| legality::some_move(dice, &field, !legal))?)
        }
        Part::Two => Input::Cell(dice.pick(&field.lines()).unwrap_or(Cell::new(0, 0))),
        _ => Input::None,
    };
    Some(Case { part, field, input })
}

fn with_lines(dice: &mut Dice, size: sketch::Size) -> Option<Field> {
    Some(sketch::noise(dice, size, 4)).filter(|field| !field.lines().is_empty())
}
