//! Draws why an answer is right.

use super::{Answer, Case, Input};
use crate::base::diagnostic::{Lang, Text};
use crate::base::drawing::{Drawing, Grid, side_by_side};
use crate::worlds::field::{Cell, Field, Move, Part, Pop, Reading};

messages! {
    the_move(step) => "move {step}", "ход {step}";
    after_the_move(count) => "after it: {count} in line", "после него в ряду: {count}";
    before() => "before", "до";
    after(count) => "after: {count} popped", "после, лопнуло: {count}";
    wave(number, count) => "wave {number}: {count} pop", "волна {number}, лопается: {count}";
    at_rest(total) => "at rest: {total} in all", "в конце, всего: {total}";
}

const COLUMNS: usize = 80;

pub fn explain(case: &Case, answer: &Answer, reading: Reading, lang: Lang, colour: bool) -> Drawing {
    let steps = steps(case, answer, reading).into_iter();
    side_by_side(steps.map(|(title, grid)| grid.draw(colour).titled(title.get(lang))), COLUMNS)
}

/// The steps from the case to its right `answer`: the move and each wave, or the field before and after.
pub fn steps(case: &Case, answer: &Answer, reading: Reading) -> Vec<(Text, Grid)> {
    let start = &case.field;
    let mut steps = Vec::new();
    let mut draw = |field: &Field, marked: &[Cell], title: Text| steps.push((title, field.grid(marked)));
    match (answer, case.input) {
        (Answer::Best { step, score }, _) if case.part == Part::Five => {
            draw(start, &answer.cells(start), the_move(step));
            let mut field = start.clone();
            for (index, step) in field.play(*step, reading.into_empty).enumerate() {
                draw(&step.before, &step.popped, wave(index + 1, step.popped.len()));
            }
            draw(&field, &[], at_rest(score));
        }
        (&Answer::Best { step, .. }, _) | (_, Input::Move(step)) => {
            draw(start, &[step.from, step.to()], the_move(step));
            if start.holds(step) {
                let (field, lined_up) = swapped(start, step);
                draw(&field, &lined_up, after_the_move(lined_up.len()));
            }
        }
        (Answer::Field(left), _) => {
            let popped = answer.cells(start);
            draw(start, &if case.part == Part::Two { case.input.cells() } else { popped.clone() }, before());
            draw(left, &popped, after(popped.len()));
        }
        _ => draw(start, &[], answer.describe()),
    }
    steps
}

fn swapped(start: &Field, step: Move) -> (Field, Vec<Cell>) {
    let mut field = start.clone();
    field.swap(step);
    let mut lined_up = [step.from, step.to()].map(|cell| field.combination(cell, Pop::Chain)).concat();
    lined_up.sort_unstable();
    lined_up.dedup();
    (field, lined_up)
}
