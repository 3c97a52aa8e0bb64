//! A tournament's results for people and for scripts.

mod chart;
mod data;
mod log;
mod page;
mod table;
mod text;

pub use log::Detail;

use super::results::{Results, Standing};
use super::roster::{Bot, Roster};
use crate::base::diagnostic::Lang;

pub struct Report<'a> {
    pub roster: &'a Roster,
    pub results: &'a Results,
    pub lang: Lang,
}

impl Report<'_> {
    /// Each standing with its rank, from 1, and its bot.
    fn ranking(&self) -> impl Iterator<Item = (usize, &Bot, &Standing)> {
        (1..).zip(&self.results.standings).map(|(rank, standing)| (rank, &self.roster.bots[standing.bot], standing))
    }

    /// The share of rounds that a bot lived through, from 0 to 1.
    fn survival(&self, standing: &Standing) -> f64 {
        f64::from(standing.tally.survivals) / f64::from(self.results.rounds)
    }
}
