//! The reference answers to the five parts.

use rayon::prelude::*;

use super::cascade::Simulator;
use super::{Answer, Case, Field, Input, IntoEmpty, Move, Part, Pop, Reading, Score};
use crate::diagnostic::Diagnostic;

messages! {
    too_much_work(width, height, moves) =>
        "this field is too large to search: it is {width} by {height}, and its {moves} moves each disturb much of it",
        "это поле слишком велико для перебора: его размер {width} на {height}, и каждый ход (их {moves}) затрагивает большую его часть";
    try_a_smaller_field() => "a random field of up to about 300 by 300 can be solved",
        "случайное поле решается при размере примерно до 300 на 300";
}

/// Under a minute of one core, in words of columns for part 5 or in balls for part 4.
const MOST_WORK: u64 = 3_000_000_000;
/// With more moves than this, a sample is tried first to foresee the work, and then all cores share it.
const MANY_MOVES: usize = 512;
const SAMPLE: usize = 64;

/// Every right answer to a case under one reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    Only(Answer),
    Moves { score: i64, moves: Vec<Move> },
}

impl Solution {
    pub fn answer(&self) -> Answer {
        match self {
            Self::Only(answer) => answer.clone(),
            Self::Moves { score, moves } => Answer::Best { step: moves[0], score: *score },
        }
    }

    pub fn accepts(&self, answer: &Answer) -> bool {
        match (self, answer) {
            (Self::Only(Answer::NoMove), Answer::Best { score, .. }) => *score == 0,
            (Self::Only(right), _) => right == answer,
            (Self::Moves { score: best, moves }, Answer::Best { step, score }) => {
                best == score && moves.iter().any(|other| other.canonical() == step.canonical())
            }
            (Self::Moves { .. }, _) => false,
        }
    }

    /// The moves that score most, if any scores.
    pub fn best_of(scored: impl IntoIterator<Item = (Move, i64)>) -> Self {
        let (mut best, mut moves) = (1, Vec::new());
        for (step, score) in scored {
            if score > best {
                best = score;
                moves.clear();
            }
            if score == best {
                moves.push(step);
            }
        }
        if moves.is_empty() { Self::Only(Answer::NoMove) } else { Self::Moves { score: best, moves } }
    }
}

/// Fails only on a field so large and lively that the search would take minutes.
pub fn solve(case: &Case, reading: Reading) -> Result<Solution, Diagnostic> {
    let mut field = case.field.clone();
    let popped = match (case.part, case.input) {
        (Part::Four | Part::Five, _) => return scored_moves(&field, case.part, reading).map(Solution::best_of),
        (_, Input::Move(step)) => return Ok(Solution::Only(Answer::Legal(field.is_legal(step, reading.into_empty)))),
        (_, Input::Cell(cell)) if field.contains(cell) => field.combination(cell, reading.pop),
        (_, Input::Cell(_)) => Vec::new(),
        (_, Input::None) => field.lines(),
    };
    field.clear(&popped);
    Ok(Solution::Only(Answer::Field(field)))
}

/// Every move that pops something, with its score in part 5, or else in part 4.
pub fn scored_moves(field: &Field, part: Part, reading: Reading) -> Result<Vec<(Move, i64)>, Diagnostic> {
    let falls = part == Part::Five && reading.into_empty == IntoEmpty::Fall;
    let mut scratch = field.clone();
    let allowed = |&step: &Move| (falls && field.is_into_empty(step)) || scratch.is_legal(step, reading.into_empty);
    let moves: Vec<Move> = field.swaps().filter(allowed).collect();
    let scores = match (part, field.height()) {
        (Part::Five, ..=64) => cascade_scores::<1>(field, &moves, falls),
        (Part::Five, ..=128) => cascade_scores::<2>(field, &moves, falls),
        (Part::Five, ..=256) => cascade_scores::<4>(field, &moves, falls),
        (Part::Five, ..=512) => cascade_scores::<8>(field, &moves, falls),
        (Part::Five, _) => cascade_scores::<{ Field::MAX_SIDE.div_ceil(64) }>(field, &moves, falls),
        _ => score_all(&moves, field.clone(), |field, step| {
            let [first, second] = combination_sizes(field, step);
            (if reading.score == Score::Total { first + second } else { first.max(second) }, (first + second) as u64)
        }),
    };
    let scores = scores.ok_or_else(|| {
        Diagnostic::error(too_much_work(field.width(), field.height(), moves.len())).with_hint(try_a_smaller_field())
    })?;
    let scored = moves.into_iter().zip(scores).filter(|(_, score)| *score > 0);
    Ok(scored.map(|(step, score)| (named_from_its_ball(&mut scratch, step), score)).collect())
}

/// The combinations that the moved ball and the displaced ball make.
fn combination_sizes(field: &mut Field, step: Move) -> [i64; 2] {
    field.swap(step);
    let sizes = [step.to(), step.from].map(|cell| field.combination(cell, Pop::Chain).len() as i64);
    field.swap(step);
    sizes
}

/// People name a swap from the ball that makes the longer line.
fn named_from_its_ball(field: &mut Field, step: Move) -> Move {
    field.swap(step);
    let [moved, displaced] = [step.to(), step.from].map(|cell| field.combination(cell, Pop::Cross).len());
    field.swap(step);
    if displaced > moved { step.reversed() } else { step }
}

fn cascade_scores<const WORDS: usize>(field: &Field, moves: &[Move], falls: bool) -> Option<Vec<i64>> {
    score_all(moves, Simulator::<WORDS>::new(field), |simulator, step| {
        let score = simulator.count(step, falls && field.is_into_empty(step));
        (score.into(), std::mem::take(&mut simulator.work))
    })
}

/// `score` gives a move's score and the work that it took. `None` means too much work.
fn score_all<State: Clone + Send + Sync>(
    moves: &[Move],
    mut state: State,
    score: impl Fn(&mut State, Move) -> (i64, u64) + Sync,
) -> Option<Vec<i64>> {
    if moves.len() <= MANY_MOVES {
        return Some(moves.iter().map(|&step| score(&mut state, step).0).collect());
    }
    let stride = moves.len() / SAMPLE;
    let mut foreseen = 0;
    for &step in moves.iter().step_by(stride) {
        foreseen += score(&mut state, step).1 * stride as u64;
        if foreseen > MOST_WORK {
            return None;
        }
    }
    Some(moves.par_iter().with_min_len(SAMPLE).map_with(state, |state, &step| score(state, step).0).collect())
}
