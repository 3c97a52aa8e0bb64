//! Runs a program over many cases, at a bounded cost however often it hangs.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Run, Verdict};
use crate::base::diagnostic::Diagnostic;

/// Rationed, a run has this many times the largest share of its steps that any finished run took.
const RATION: f64 = 8.0;
/// A program that runs past a limit on most cases is given up on, once it has wasted this many times its full runs.
const MOST_WASTE: f64 = 4.0;

/// How much a task spends on a program that hangs.
#[derive(Clone, Copy)]
pub struct Patience {
    /// How many runs may go past a limit before the steps are rationed.
    pub full_runs: usize,
    /// The smallest ration.
    pub least_share: f64,
    /// A program that finishes none of this many cases is given up on.
    pub hopeless: usize,
}

/// One case, run and validated.
pub trait Trial {
    fn run(&self) -> &Run;

    fn verdict(&self) -> Verdict;

    /// The fault, or why the answer is not clear.
    fn error(&self) -> Option<&Diagnostic>;

    /// Whether it is one of the few cases that test size and speed.
    fn is_large(&self) -> bool;

    fn passed(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }
}

/// The trials of all the cases, or of the first ones if the program is given up on.
///
/// `attempt` runs a case with a share of its usual steps. After a few runs past a limit, that share is a
/// ration. The ration grows as runs finish, and the runs that it cut short are then made again, so that hanging on
/// some cases costs those cases wherever they stand.
pub fn run_cases<'a, Case, T: Trial>(
    cases: &'a [Case],
    patience: Patience,
    mut attempt: impl FnMut(&'a Case, f64) -> T,
) -> Vec<T> {
    let mut rations = Rations {
        patience,
        has_answered: false,
        taken: 0.0,
        finished: 0,
        past_a_limit: 0,
        waste: 0.0,
        largest_share: 0.0,
    };
    let mut trials: Vec<(T, f64)> = Vec::with_capacity(cases.len());
    for case in cases {
        trials.push(rations.spend(|share| attempt(case, share)));
        if (rations.finished == 0 && trials.len() >= patience.hopeless) || rations.is_spent() {
            break;
        }
    }
    while !rations.is_spent() {
        let is_cut_short = |(trial, share): &(T, f64)| {
            trial.verdict() == Verdict::StepLimit && *share < 1.0 && rations.share() >= (2.0 * share).min(1.0)
        };
        let Some(at) = trials.iter().position(is_cut_short) else { break };
        rations.past_a_limit -= 1;
        trials[at] = rations.spend(|share| attempt(&cases[at], share));
    }
    trials.into_iter().map(|(trial, _)| trial).collect()
}

struct Rations {
    patience: Patience,
    has_answered: bool,
    /// The shares taken by runs that finished, added up.
    taken: f64,
    finished: usize,
    past_a_limit: usize,
    /// The shares given to runs that went past a limit, added up.
    waste: f64,
    largest_share: f64,
}

impl Rations {
    fn share(&self) -> f64 {
        if self.waste < self.patience.full_runs as f64 {
            1.0
        } else {
            (RATION * self.largest_share).clamp(self.patience.least_share, 1.0)
        }
    }

    fn spend<T: Trial>(&mut self, attempt: impl FnOnce(f64) -> T) -> (T, f64) {
        let share = self.share();
        let trial = attempt(share);
        if trial.verdict().is_limit() {
            self.past_a_limit += 1;
            self.waste += share;
        } else {
            let Run { steps, allowed_steps, .. } = *trial.run();
            let taken = share * steps as f64 / allowed_steps.max(1) as f64;
            self.finished += 1;
            self.largest_share = self.largest_share.max(taken);
            self.has_answered |= trial.error().is_none();
            self.taken += taken;
        }
        (trial, share)
    }

    fn is_spent(&self) -> bool {
        let full_runs = self.patience.full_runs as f64;
        let mostly_hangs = self.past_a_limit > self.finished && self.waste >= MOST_WASTE * full_runs;
        mostly_hangs || (!self.has_answered && self.taken >= full_runs)
    }
}

/// A construct that we do not run outweighs all else, since then the failure is ours.
pub fn commonest_failure<T: Trial>(trials: &[T]) -> Option<Verdict> {
    let failures = || trials.iter().filter(|trial| !trial.passed()).map(T::verdict);
    // On a ration of steps a run cannot reach the other limits, so the first limit stands for all.
    let limit = failures().find(|verdict| verdict.is_limit());
    let mut failures =
        Vec::from_iter(failures().map(|verdict| limit.filter(|_| verdict.is_limit()).unwrap_or(verdict)));
    failures.sort_unstable();
    failures
        .chunk_by(|a, b| a == b)
        .max_by_key(|same| (same[0] == Verdict::Unsupported, same.len()))
        .map(|same| same[0])
}

/// How one reading of a program does on a part's trial cases.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    /// The share of the trial cases earned, as a part's score counts it.
    pub score: f64,
    /// The share that it answers at all.
    pub answered: f64,
    /// Equal for readings that give the same answers.
    pub conduct: u64,
}

impl Fit {
    /// `answer` is what a trial said, if it said anything.
    pub fn of<'a, T: Trial, Answer: Hash>(
        trials: &'a [T],
        score: f64,
        answer: impl Fn(&'a T) -> Option<Answer>,
    ) -> Self {
        let mut conduct = DefaultHasher::new();
        trials.iter().for_each(|trial| answer(trial).hash(&mut conduct));
        let answered = trials.iter().filter(|trial| trial.error().is_none()).count() as f64;
        Self { score, answered: answered / trials.len().max(1) as f64, conduct: conduct.finish() }
    }
}
