//! Gold Battle: a tournament of bots that each run on a machine of their own.

mod player;
mod report;
mod results;
mod roster;
mod round;
mod rules;
mod statistics;

use std::num::NonZeroU64;

pub use self::report::{Detail, Report};
pub use self::results::{Record, Results};
use self::results::{Standing, Tally};
pub use self::roster::{BUNDLED, Entrant, Roster};
use self::statistics::Worths;
use crate::base::parallel;

/// Rounds are played this many at a time and added up in order, so the threads cannot change a sum.
const BATCH: usize = 512;

pub struct Tournament<'a> {
    pub roster: &'a Roster,
    pub seed: u64,
    /// For one bot in one turn.
    pub max_steps: u64,
}

impl Tournament<'_> {
    pub const USUAL_STEPS: NonZeroU64 = NonZeroU64::new(200_000).unwrap();

    pub fn play(&self, rounds: u32, after_round: impl Fn() + Sync) -> Results {
        let bots = self.roster.bots.len();
        let (mut worths, mut turns) = (Worths::new(bots), 0);
        let mut tallies: Vec<_> = std::iter::repeat_with(Tally::default).take(bots).collect();
        for first in (1..=rounds).step_by(BATCH) {
            let batch = first..=first.saturating_add(BATCH as u32 - 1).min(rounds);
            let play = |number| {
                let round = self.round(number, None);
                after_round();
                round
            };
            for round in parallel::map(batch, play) {
                worths.add_round(&round.worths);
                turns += u64::from(round.turns);
                tallies.iter_mut().zip(round.tallies).for_each(|(tally, later)| tally.add(later));
            }
        }

        let standing = |(bot, tally)| Standing {
            bot,
            worth: worths.mean(bot),
            margin: worths.margin(bot),
            level_with_next: false,
            tally,
        };
        let mut standings: Vec<_> = tallies.into_iter().enumerate().map(standing).collect();
        standings.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        for next in 1..bots {
            standings[next - 1].level_with_next = !worths.differ(standings[next - 1].bot, standings[next].bot);
        }
        Results { rounds, seed: self.seed, turns: turns as f64 / f64::from(rounds), standings }
    }

    /// Plays one round again and keeps every turn, with what the `logged` bot prints.
    pub fn record(&self, round: u32, logged: Option<usize>) -> Record {
        let mut record = Record { round, logged, lives: self.roster.bots.iter().map(|_| Vec::new()).collect() };
        self.round(round, Some(&mut record));
        record
    }
}
