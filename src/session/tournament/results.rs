//! What a tournament comes to.

use super::rules::{Fighter, Move, Refusal};
use crate::base::diagnostic::Diagnostic;

pub struct Results {
    pub rounds: u32,
    pub seed: u64,
    /// The mean length of a round.
    pub turns: f64,
    /// Best first.
    pub standings: Vec<Standing>,
}

pub struct Standing {
    /// The bot's place in the roster.
    pub bot: usize,
    /// The mean over the rounds.
    pub worth: f64,
    /// Half the width of the mean's 95% interval. One round gives none.
    pub margin: Option<f64>,
    /// The rounds played cannot tell this bot from the one below it.
    pub level_with_next: bool,
    pub tally: Tally,
}

/// One bot's counts over any number of rounds.
#[derive(Default)]
pub struct Tally {
    /// Rounds that nobody ended with more worth.
    pub wins: u32,
    pub kills: u64,
    pub survivals: u32,
    /// Turns lost to an error or a limit.
    pub errors: Losses<Diagnostic>,
    /// Turns lost to a move that could not be made.
    pub wasted: Losses<Refusal>,
}

impl Tally {
    pub fn add(&mut self, later: Tally) {
        self.wins += later.wins;
        self.kills += later.kills;
        self.survivals += later.survivals;
        self.errors.add(later.errors);
        self.wasted.add(later.wasted);
    }
}

pub struct Losses<Cause> {
    pub count: u64,
    pub first: Option<Loss<Cause>>,
}

/// Rounds and turns count from 1.
pub struct Loss<Cause> {
    pub round: u32,
    pub turn: u32,
    pub cause: Cause,
}

impl<Cause> Default for Losses<Cause> {
    fn default() -> Self {
        Self { count: 0, first: None }
    }
}

impl<Cause: Clone> Losses<Cause> {
    pub fn note(&mut self, round: u32, turn: u32, cause: &Cause) {
        self.count += 1;
        self.first.get_or_insert_with(|| Loss { round, turn, cause: cause.clone() });
    }

    fn add(&mut self, later: Self) {
        self.count += later.count;
        self.first = self.first.take().or(later.first);
    }
}

/// What a bot did with a turn.
#[derive(Clone)]
pub enum Deed {
    Made(Move),
    Refused(Refusal),
    Failed(Diagnostic),
    Stunned,
}

/// One round in full, for the log and the charts.
pub struct Record {
    pub round: u32,
    /// The one bot whose printing is kept.
    pub logged: Option<usize>,
    /// For each bot of the roster, the turns that it began alive.
    pub lives: Vec<Vec<Moment>>,
}

pub struct Moment {
    pub deed: Deed,
    pub printed: String,
    /// As the turn left it.
    pub fighter: Fighter,
}
