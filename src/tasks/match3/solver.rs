//! The reference answers to the five parts.

use super::cascade::Simulator;
use super::{Answer, Case, Input};
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel;
use crate::worlds::field::{Cell, Field, IntoEmpty, Move, Part, Pop, Reading, Score};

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
        (Part::Four | Part::Five, _) => {
            let mut best = Solution::best_of(scored_swaps(&field, case.part, reading)?);
            if let Solution::Moves { moves, .. } = &mut best {
                moves.iter_mut().for_each(|step| *step = named_from_its_ball(&mut field, *step));
            }
            return Ok(best);
        }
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
    let (mut scored, mut scratch) = (scored_swaps(field, part, reading)?, field.clone());
    scored.iter_mut().for_each(|(step, _)| *step = named_from_its_ball(&mut scratch, *step));
    Ok(scored)
}

/// `scored_moves`, each named from either of its ends.
pub fn scored_swaps(field: &Field, part: Part, reading: Reading) -> Result<Vec<(Move, i64)>, Diagnostic> {
    let falls = part == Part::Five && reading.into_empty == IntoEmpty::Fall;
    let moves = if falls {
        field.swaps_where(|step| field.is_into_empty(step) || field.is_legal(step, reading.into_empty))
    } else {
        field.legal_moves(reading.into_empty)
    };
    let scores = match (part, field.height()) {
        (Part::Five, ..=64) => cascade_scores::<1>(field, &moves, falls),
        (Part::Five, ..=128) => cascade_scores::<2>(field, &moves, falls),
        (Part::Five, ..=256) => cascade_scores::<4>(field, &moves, falls),
        (Part::Five, ..=512) => cascade_scores::<8>(field, &moves, falls),
        (Part::Five, _) => cascade_scores::<{ Field::MAX_SIDE.div_ceil(64) }>(field, &moves, falls),
        _ => score_all(&moves, (field.clone(), Vec::new()), |(field, found), step| {
            let sizes = combination_sizes(field, step, Pop::Chain, found);
            (reading.score.of(sizes), Score::Total.of(sizes) as u64)
        }),
    };
    let scores = scores.ok_or_else(|| {
        Diagnostic::error(too_much_work(field.width(), field.height(), moves.len())).with_hint(try_a_smaller_field())
    })?;
    Ok(moves.into_iter().zip(scores).filter(|(_, score)| *score > 0).collect())
}

/// Whether a move scores more than any other under the default reading, on a field up to 64 high.
///
/// It stops at the first rival, which makes it much quicker than `solve` at saying no.
pub fn is_only_best(field: &Field, part: Part, step: Move) -> bool {
    let Reading { score, into_empty, .. } = Reading::default();
    let beats_all = |score_of: &mut dyn FnMut(Move) -> i64| {
        let top = score_of(step);
        let is_rival = |other: Move| other.canonical() != step.canonical() && score_of(other) >= top;
        !field.any_swap(
            #[inline(always)]
            |other| field.is_legal(other, into_empty),
            is_rival,
        )
    };
    if !field.is_legal(step, into_empty) {
        return false;
    }
    if part == Part::Five {
        let mut simulator = Simulator::<1>::new(field);
        return beats_all(&mut |step| simulator.count(step, false).into());
    }
    let (mut scratch, mut found) = (field.clone(), Vec::with_capacity(16));
    beats_all(&mut |step| score.of(combination_sizes(&mut scratch, step, Pop::Chain, &mut found)))
}

impl Score {
    fn of(self, [first, second]: [i64; 2]) -> i64 {
        if self == Score::Total { first + second } else { first.max(second) }
    }
}

/// The combinations that the moved ball and the displaced ball make.
fn combination_sizes(field: &mut Field, step: Move, pop: Pop, found: &mut Vec<Cell>) -> [i64; 2] {
    field.swap(step);
    let mut size_at = |cell| {
        field.trace_combination(cell, pop, found);
        found.len() as i64
    };
    let sizes = [size_at(step.to()), size_at(step.from)];
    field.swap(step);
    sizes
}

/// People name a swap from the ball that makes the longer line.
fn named_from_its_ball(field: &mut Field, step: Move) -> Move {
    let [moved, displaced] = combination_sizes(field, step, Pop::Cross, &mut Vec::new());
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
    /// Each piece of the work copies the state.
    const PIECES: usize = 32;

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
    let pieces = parallel::map(moves.chunks(moves.len().div_ceil(PIECES)), |moves| {
        let mut state = state.clone();
        Vec::from_iter(moves.iter().map(|&step| score(&mut state, step).0))
    });
    Some(pieces.concat())
}
