//! Cuts a failed case down to one that a student can follow by hand.

use crate::tasks::match3::{Case, Input, suite};
use crate::worlds::field::{Cell, Field, Move};

/// Cuts rows and columns away for as long as the case stays valid and `fails`.
pub fn shrink(mut case: Case, fails: &mut impl FnMut(&Case) -> bool) -> Case {
    loop {
        let Some(smaller) = smaller_cases(&case).find(|case| suite::is_valid(case) && fails(case)) else { return case };
        case = smaller;
    }
}

/// Halves first, which makes short work of a large field, then each single column and row, then both at once.
fn smaller_cases(case: &Case) -> impl Iterator<Item = Case> {
    let (width, height) = (case.field.width() as i32, case.field.height() as i32);
    let cuts = |size: i32| {
        let halves = [size / 2..size, 0..size / 2].into_iter().filter(move |_| size > 3);
        let singles = [size - 1, 0].into_iter().chain(1..size - 1).map(|at| at..at + 1);
        halves.chain(singles).filter(move |_| size > 1)
    };
    let edges = |size: i32| [0..1, size - 1..size].into_iter().filter(move |_| size > 1);
    let corners = edges(width).flat_map(move |columns| edges(height).map(move |rows| (columns.clone(), rows)));
    let cuts = cuts(width).map(|columns| (columns, 0..0)).chain(cuts(height).map(|rows| (0..0, rows))).chain(corners);
    cuts.filter_map(|(columns, rows)| without(case, columns, rows))
}

fn without(case: &Case, columns: std::ops::Range<i32>, rows: std::ops::Range<i32>) -> Option<Case> {
    let (across, up) = (columns.end - columns.start, rows.end - rows.start);
    let old = |at: i32, start: i32, length: i32| if at < start { at } else { at + length };
    let field = Field::from_fn(case.field.width() - across as usize, case.field.height() - up as usize, |cell| {
        case.field[Cell::new(old(cell.x, columns.start, across), old(cell.y, rows.start, up))]
    });
    let new = |cell: Cell| {
        let moved = |at: i32, end: i32, length: i32| if at < end { at } else { at - length };
        let is_kept = !columns.contains(&cell.x) && !rows.contains(&cell.y);
        is_kept.then(|| Cell::new(moved(cell.x, columns.end, across), moved(cell.y, rows.end, up)))
    };
    let input = match case.input {
        Input::None => Input::None,
        Input::Cell(cell) => Input::Cell(new(cell)?),
        Input::Move(step) => Input::Move(Move { from: new(step.from)?, ..step }),
    };
    Some(Case { part: case.part, field, input })
}
