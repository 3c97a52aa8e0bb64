//! Names the misconception behind a program's failures, from its behaviour alone.
//!
//! A false diagnosis is worse than none, so a mistake is named only when it accounts for nearly every failure.

mod belief;
mod board;
mod conduct;
mod mistake;

pub use mistake::Mistake;

use self::belief::Belief;
use self::board::Board;
use super::session::{Session, Trial};
use crate::judge::{Trial as _, Verdict};
use crate::tasks::match3::{self, Answer, Case, Input};
use crate::worlds::field::Direction::{Down, Left, Right, Up};
use crate::worlds::field::{AXES, Cell, Direction, Field, Move, Part, Reading, Readings};

/// Fewer failures than this could fit a theory by chance.
const FEWEST_FAILURES: usize = 3;
const TINY_AREA: usize = 25;
const LOGGED_RUNS: usize = 8;

/// A case that the program answered.
#[derive(Clone, Copy)]
struct Sample<'a> {
    trial: &'a Trial<'a>,
    case: &'a Case,
    answer: &'a Answer,
}

struct Evidence<'a> {
    readings: Readings,
    wrong: Vec<Sample<'a>>,
    right: Vec<Sample<'a>>,
}

pub fn diagnose(session: &mut Session, trials: &[Trial], verdict: Verdict) -> Option<Mistake> {
    let failed: Vec<&Trial> = trials.iter().filter(|trial| trial.verdict() == verdict).collect();
    let part = failed.first()?.test.case.part;
    if trials.iter().any(|trial| trial.test.is_overruled) {
        return None;
    }
    let mut smallest = failed.clone();
    smallest.sort_by_key(|trial| trial.test.case.field.area());
    if failed.len() < FEWEST_FAILURES {
        return None;
    }
    if is_square_only(trials) {
        return Some(Mistake::SquareOnly);
    }
    match verdict {
        Verdict::RuntimeError => {
            let outside = failed.iter().filter(|trial| trial.run.left_the_field()).count();
            is_nearly_all(outside, failed.len()).then_some(Mistake::ForgotBorder)
        }
        Verdict::StepLimit => {
            let case = Some(&smallest[0].test.case).filter(|case| case.field.area() <= TINY_AREA)?;
            let mistake = conduct::of_endless_run(&case.field, &session.log(case));
            session.runner.has_default_steps().then_some(if part == Part::Five { mistake } else { Mistake::Endless })
        }
        Verdict::WrongAnswer => {
            let evidence = Evidence::new(trials, session.readings);
            evidence.constant().or_else(|| evidence.of_belief(part)).or_else(|| evidence.of_slip(part)).or_else(|| {
                let cases =
                    smallest.iter().map(|trial| &trial.test.case).take(LOGGED_RUNS).filter(|_| part >= Part::Four);
                let found: Vec<_> = cases.map(|case| conduct::of_search(&case.field, &session.log(case))).collect();
                let is_usual = |mistake: &Mistake| {
                    3 * found.iter().filter(|other| **other == Some(*mistake)).count() >= 2 * found.len()
                };
                found.iter().flatten().copied().find(is_usual).or_else(|| evidence.of_half_an_answer())
            })
        }
        _ => None,
    }
}

fn is_nearly_all(count: usize, all: usize) -> bool {
    10 * count >= 9 * all
}

fn is_square_only(trials: &[Trial]) -> bool {
    let is_square = |trial: &&Trial| trial.test.case.field.width() == trial.test.case.field.height();
    let (square, other): (Vec<&Trial>, Vec<&Trial>) = trials.iter().partition(is_square);
    let failures = other.iter().filter(|trial| !trial.passed).count();
    // The chance that so many failures would all miss the square fields is under one in a thousand.
    square.iter().all(|trial| trial.passed) && failures * square.len() >= 7 * other.len().max(1)
}

impl<'a> Evidence<'a> {
    fn new(trials: &'a [Trial], readings: Readings) -> Self {
        // Larger fields add time and no evidence.
        let samples = trials.iter().filter(|trial| trial.test.case.field.area() <= Board::LARGEST_AREA);
        let samples = samples
            .filter_map(|trial| Some(Sample { trial, case: &trial.test.case, answer: trial.answer.as_ref().ok()? }));
        // Most theories fall at the first few samples, which had better be the cheap ones.
        let mut samples = Vec::from_iter(samples);
        samples.sort_by_key(|sample| sample.case.field.area());
        let (right, wrong) = samples.into_iter().partition(|sample| sample.trial.passed);
        Self { readings, wrong, right }
    }

    /// How many samples `predicts` gets wrong, if that is few enough for a second, rare bug to account for.
    fn misses(&self, predicts: impl Fn(Sample) -> bool) -> Option<usize> {
        let count = |samples: &[Sample], allowed: usize| {
            let misses = samples.iter().filter(|&&sample| !predicts(sample)).take(allowed + 1).count();
            (misses <= allowed).then_some(misses)
        };
        let allowed = self.wrong.len() / 12;
        let unexplained = count(&self.wrong, allowed).filter(|_| self.wrong.len() >= FEWEST_FAILURES)?;
        Some(unexplained + count(&self.right, allowed)?)
    }

    fn every_failure(&self, holds: impl Fn(Sample) -> bool) -> bool {
        self.wrong.len() >= FEWEST_FAILURES && self.wrong.iter().all(|&sample| holds(sample))
    }

    fn constant(&self) -> Option<Mistake> {
        let mut samples = self.wrong.iter().chain(&self.right);
        if samples.clone().all(|sample| matches!(sample.answer, Answer::Field(field) if *field == sample.case.field)) {
            let shows_it = self.wrong.iter().filter(|sample| shows_right_field(sample.trial)).count();
            return Some(if is_nearly_all(shows_it, self.wrong.len()) {
                Mistake::PopsACopy
            } else {
                Mistake::Untouched
            });
        }
        let first = samples.next()?.answer;
        samples.all(|sample| sample.answer == first).then_some(Mistake::SameAnswer)
    }

    fn of_belief(&self, part: Part) -> Option<Mistake> {
        let fits = |belief: Belief, sample: Sample| {
            sample
                .trial
                .test
                .distinct_readings()
                .any(|reading| belief.solve(sample.case, reading).accepts(sample.answer))
        };
        let scored = beliefs(part)
            .into_iter()
            .filter_map(|(belief, mistake)| Some((self.misses(|sample| fits(belief, sample))?, mistake)));
        let exact = scored.min_by_key(|(misses, _)| *misses).map(|(_, mistake)| mistake);
        // An index wraps round on one side only, and in some checks only, so only the failures are compared.
        exact.or_else(|| {
            self.every_failure(|sample| fits(Belief::Wraps, sample) || wraps_its_move(sample)).then_some(Mistake::Wraps)
        })
    }

    /// Mistakes that change the input or the answer in a fixed way.
    fn of_slip(&self, part: Part) -> Option<Mistake> {
        let readings = self.readings.allowed(part);
        let solves = |case: &Case, answer: &Answer| {
            readings.iter().any(|&reading| match3::solve(case, reading).is_ok_and(|right| right.accepts(answer)))
        };
        let slips = [Mistake::UpsideDown, Mistake::Mirrored, Mistake::Transposed, Mistake::FromOne];
        let slip = slips.into_iter().flat_map(|slip| [(slip, false), (slip, true)]).find(|&(slip, whole)| {
            let predicts = |Sample { case, answer, .. }: Sample| {
                let moved = |step| slipped(slip, whole, step, &case.field);
                match (case.input, answer) {
                    (Input::Move(step), _) => solves(&Case { input: Input::Move(moved(step)), ..case.clone() }, answer),
                    (Input::Cell(from), _) => solves(
                        &Case { input: Input::Cell(moved(Move { from, direction: Up }).from), ..case.clone() },
                        answer,
                    ),
                    (_, &Answer::Best { step, score }) => solves(case, &Answer::Best { step: moved(step), score }),
                    _ => false,
                }
            };
            self.misses(predicts).is_some()
        });
        let fits = |predicts: &dyn Fn(Sample) -> bool| self.misses(predicts).is_some();
        let leaves = |sample: Sample, field: Field| *sample.answer == Answer::Field(field);
        slip.map(|(slip, _)| slip).or_else(|| match part {
            Part::One => {
                fits(&|sample| !sample.trial.passed || sample.trial.test.is_open()).then_some(Mistake::Inverted)
            }
            Part::Two if fits(&|sample| solves(&Case { input: Input::None, ..sample.case.clone() }, sample.answer)) => {
                Some(Mistake::PopsEverything)
            }
            Part::Two | Part::Three
                if self.every_failure(|sample| fallen(sample).any(|field| leaves(sample, field))) =>
            {
                Some(Mistake::Falls)
            }
            Part::Two | Part::Three => self.every_failure(pops_threes_only).then_some(Mistake::OnlyThree),
            Part::Four | Part::Five => None,
        })
    }

    /// Said only of a program that is nearly always wrong, since a rarer fault could be in the search itself.
    fn of_half_an_answer(&self) -> Option<Mistake> {
        type Scored = (Move, i64);
        let is_mended_by = |sample: Sample, mend: fn(Scored, Scored) -> Scored| {
            let &Answer::Best { step, score } = sample.answer else { return false };
            sample.trial.test.answers().any(|right| {
                let Answer::Best { step: best, score: top } = right else { return false };
                let (step, score) = mend((step, score), (best, top));
                sample.trial.test.accepts(&Answer::Best { step, score }, self.readings)
            })
        };
        if self.wrong.len() < self.right.len() {
            None
        } else if self.every_failure(|sample| is_mended_by(sample, |given, right| (given.0, right.1))) {
            Some(Mistake::WrongScore)
        } else {
            self.every_failure(|sample| is_mended_by(sample, |given, right| (right.0, given.1)))
                .then_some(Mistake::WrongMove)
        }
    }
}

/// The beliefs that can show in `part`. Of two that fit equally well the earlier is named.
fn beliefs(part: Part) -> Vec<(Belief, Mistake)> {
    let mut beliefs = vec![(Belief::PairsPop, Mistake::PairsPop)];
    beliefs.extend([true, false].map(|needs_line| (Belief::FloodFill { needs_line }, Mistake::FloodFill)));
    beliefs.extend(AXES.map(|axis| (Belief::OneAxis(axis), Mistake::OneAxis)));
    let borders = (1..16).map(|bits| [1, 2, 4, 8].map(|bit| bits & bit != 0));
    beliefs.extend(borders.clone().map(|sides| (Belief::BlindTo(sides), Mistake::SkipsBorder)));
    if part >= Part::Three {
        beliefs.extend(borders.map(|sides| (Belief::Skips(sides), Mistake::SkipsBorder)));
    }
    if part.leaves_field() {
        beliefs.extend(AXES.map(|axis| (Belief::ClearsFirst(axis), Mistake::OneOfTwoLines)));
        beliefs.push((Belief::ShortArms, Mistake::OnlyThree));
    } else {
        beliefs.extend([false, true].map(|anywhere| (Belief::ZerosLineUp { anywhere }, Mistake::Zeros)));
        beliefs.extend([AXES, [Left, Down]].map(|tried| (Belief::OnlyMovedBall(tried), Mistake::DisplacedBall)));
    }
    if matches!(part, Part::Two | Part::Four) {
        beliefs.push((Belief::LongerLineOnly, Mistake::OneOfTwoLines));
    }
    if part == Part::One {
        beliefs.push((Belief::ChainedEquality, Mistake::ChainedEquality));
    }
    if part >= Part::Four {
        const ORDERS: [&[Direction]; 4] =
            [&[Up, Right], &[Right, Up], &[Up, Down, Left, Right], &[Right, Left, Up, Down]];
        beliefs.push((Belief::CentreTwice, Mistake::CentreTwice));
        beliefs.extend(AXES.map(|axis| (Belief::MovesAlong(axis), Mistake::OneAxis)));
        let stays =
            |directions| [false, true].map(|by_rows| (Belief::SwapsStay { by_rows, directions }, Mistake::SwapStays));
        beliefs.extend(ORDERS.into_iter().flat_map(stays));
    }
    if part == Part::Five {
        beliefs.extend([1, 2].map(|waves| (Belief::Waves(waves), Mistake::OneWave)));
        beliefs.extend([(Belief::FallsUp, Mistake::UpsideDown), (Belief::FallsOneCell, Mistake::ShortFall)]);
    }
    beliefs
}

/// The move that a program means by `step`. A slip in the `whole` of it touches both the cell and the direction.
fn slipped(slip: Mistake, whole: bool, Move { from: Cell { x, y }, direction }: Move, field: &Field) -> Move {
    let turned = |turns: [Direction; 4]| turns[direction as usize];
    match slip {
        Mistake::UpsideDown if whole => {
            Move::new(x, (field.height() as i32 - 1).saturating_sub(y), turned([Down, Up, Left, Right]))
        }
        Mistake::UpsideDown => Move::new(x, y, turned([Down, Up, Left, Right])),
        Mistake::Mirrored => Move::new(x, y, turned([Up, Down, Right, Left])),
        Mistake::Transposed if whole => Move::new(y, x, turned([Right, Left, Down, Up])),
        Mistake::Transposed => Move::new(y, x, direction),
        _ => Move::new(x.saturating_sub(1), y.saturating_sub(1), direction),
    }
}

/// Whether the move given goes off the field and would be legal if it came back on the other side.
fn wraps_its_move(Sample { case, answer, .. }: Sample) -> bool {
    let &Answer::Best { step, .. } = answer else { return false };
    let case = Case { part: Part::One, field: case.field.clone(), input: Input::Move(step) };
    !case.field.holds(step) && Belief::Wraps.solve(&case, Reading::default()).accepts(&Answer::Legal(true))
}

fn right_fields<'a>(trial: &'a Trial) -> impl Iterator<Item = Field> + 'a {
    trial.test.answers().filter_map(|answer| if let Answer::Field(field) = answer { Some(field) } else { None })
}

fn fallen(sample: Sample<'_>) -> impl Iterator<Item = Field> {
    right_fields(sample.trial).map(|mut field| {
        field.fall();
        field
    })
}

/// Whether only balls that should go have gone, in whole threes.
fn pops_threes_only(sample: Sample) -> bool {
    let gone = sample.answer.cells(&sample.case.field);
    let in_threes =
        if sample.case.part == Part::Two { gone.len() == 3 } else { !gone.is_empty() && gone.len().is_multiple_of(3) };
    in_threes && right_fields(sample.trial).any(|right| gone.iter().all(|&cell| right[cell] == 0))
}

/// Whether the program handed over or printed the right field, by columns or by rows from either end.
fn shows_right_field(trial: &Trial) -> bool {
    let said = trial.run.given.iter().chain([&trial.run.output]);
    let digits: String = said.flat_map(|text| text.chars()).filter(char::is_ascii_digit).collect();
    right_fields(trial).any(|field| {
        let by_columns: String = field.cells().map(|cell| char::from(b'0' + field[cell])).collect();
        let rows = field.rows();
        [by_columns, rows.concat(), rows.into_iter().rev().collect()].iter().any(|form| digits.contains(form))
    })
}
