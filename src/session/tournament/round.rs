//! One round, which depends on nothing but the roster, the seed and its number.

use super::Tournament;
use super::player::{Player, Sighting};
use super::results::{Deed, Moment, Record, Tally};
use super::rules::{Battle, MAX_BOTS, Refusal};
use crate::base::diagnostic::shorten;
use crate::base::dice::Dice;

/// How many characters of one turn's printing a log keeps.
const MAX_PRINTED: usize = 2000;

/// Each list follows the roster.
pub struct Round {
    pub worths: Vec<f64>,
    pub tallies: Vec<Tally>,
    pub turns: u32,
}

impl Tournament<'_> {
    pub(super) fn round(&self, round: u32, mut record: Option<&mut Record>) -> Round {
        let bots = &self.roster.bots;
        let mut dice = Dice::new(self.seed, round.into());
        let mut uids: Vec<u8> = (0..MAX_BOTS as u8).collect();
        dice.shuffle(&mut uids);
        let mut battle = Battle::new(&uids[..bots.len()]);
        let mut own_seed = || (dice.below(1 << 31) as u64) << 31 | dice.below(1 << 31) as u64;
        let mut players: Vec<_> = bots.iter().map(|bot| Player::new(bot, own_seed(), self.max_steps)).collect();
        let mut tallies: Vec<_> = bots.iter().map(|_| Tally::default()).collect();

        let (mut moves, mut deeds, mut sightings, mut others) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        while !battle.is_over() {
            let turn = battle.turns_played + 1;
            sightings.clear();
            sightings.extend(battle.living.iter().map(|&place| Sighting::of(&battle.fighters[place])));
            moves.clear();
            for (index, &place) in battle.living.iter().enumerate() {
                let fighter = &battle.fighters[place];
                let deed = if fighter.is_stunned {
                    Deed::Stunned
                } else {
                    others.clear();
                    others.extend((0..sightings.len()).filter(|&other| other != index));
                    dice.shuffle(&mut others);
                    match players[place].choose(turn, fighter, others.iter().map(|&other| &sightings[other])) {
                        Ok(Some(wish)) => battle.allow(place, wish).map_or_else(Deed::Refused, Deed::Made),
                        Ok(None) => Deed::Refused(Refusal::NotAMove),
                        Err(error) => Deed::Failed(error),
                    }
                };
                match &deed {
                    Deed::Made(made) => moves.push((place, *made)),
                    Deed::Refused(refusal) => tallies[place].wasted.note(round, turn, refusal),
                    Deed::Failed(error) => tallies[place].errors.note(round, turn, error),
                    Deed::Stunned => {}
                }
                if record.is_some() {
                    deeds.push((place, deed));
                }
            }
            battle.play(&moves);

            let Some(record) = &mut record else { continue };
            for (place, deed) in deeds.drain(..) {
                let is_heard = record.logged == Some(place) && !matches!(deed, Deed::Stunned);
                let printed = shorten(if is_heard { players[place].printed() } else { "" }, MAX_PRINTED).into_owned();
                record.lives[place].push(Moment { deed, printed, fighter: battle.fighters[place].clone() });
            }
        }

        let worths: Vec<_> = battle.fighters.iter().map(|fighter| fighter.worth).collect();
        let best = worths.iter().copied().fold(0.0, f64::max);
        for (tally, fighter) in tallies.iter_mut().zip(&battle.fighters) {
            tally.wins = (fighter.worth == best && best > 0.0).into();
            (tally.kills, tally.survivals) = (fighter.kills.into(), fighter.is_alive().into());
        }
        Round { worths, tallies, turns: battle.turns_played }
    }
}
