//! The rules of Gold Battle.

pub use crate::worlds::arena::Skill;
use crate::worlds::arena::{Wish, cost};

pub const MAX_TURNS: u32 = 1000;
/// There are this many UIDs, from 0.
pub const MAX_BOTS: usize = 100;
pub const FULL_HP: f64 = 100.0;
const STARTING_GOLD: f64 = 25.0;
const FARMING_HP: f64 = 2.0;

/// A target is a place in [`Battle::fighters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Heal,
    Shield,
    Farm,
    Attack(usize),
    Stun(usize),
    Upgrade(Skill),
}

/// Why a move is not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotAMove,
    NoSuchTarget,
    OwnTarget,
    NoSuchSkill,
    TooDear,
}

/// Gold and worth are whole, but held as reals: a chain of kill rewards can outgrow 64 bits.
#[derive(Clone, Debug, PartialEq)]
pub struct Fighter {
    pub uid: u8,
    pub hp: f64,
    pub shield: f64,
    pub gold: f64,
    pub worth: f64,
    levels: [u32; 4],
    pub is_stunned: bool,
    pub kills: u32,
}

impl Fighter {
    fn new(uid: u8) -> Self {
        let (hp, gold) = (FULL_HP, STARTING_GOLD);
        Self { uid, hp, shield: 0.0, gold, worth: 0.0, levels: [0; 4], is_stunned: false, kills: 0 }
    }

    pub fn is_alive(&self) -> bool {
        self.hp > 0.0
    }

    pub fn level(&self, skill: Skill) -> u32 {
        self.levels[skill as usize]
    }

    /// The HP, damage, shield or gold that a skill's move gives.
    fn strength(&self, skill: Skill) -> f64 {
        let per_level = match skill {
            Skill::Heal => 1.0,
            Skill::Attack => 1.25,
            Skill::Shield => 1.5,
            Skill::Farm => 2.0,
        };
        per_level * f64::from(self.level(skill)) + 5.0
    }

    fn price(&self, skill: Skill) -> f64 {
        cost(self.level(skill).into())
    }

    fn earn(&mut self, gold: f64) {
        self.gold += gold;
        self.worth += gold;
    }

    fn take_hit(&mut self, damage: f64) {
        let absorbed = damage.min(self.shield);
        self.shield -= absorbed;
        self.hp -= damage - absorbed;
    }
}

/// One round in progress.
pub struct Battle {
    pub fighters: Vec<Fighter>,
    /// The places of the living, in order.
    pub living: Vec<usize>,
    pub turns_played: u32,
}

impl Battle {
    pub fn new(uids: &[u8]) -> Self {
        let fighters = uids.iter().copied().map(Fighter::new).collect();
        Self { fighters, living: (0..uids.len()).collect(), turns_played: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.turns_played == MAX_TURNS || self.living.len() < 2
    }

    /// The move that the fighter at `actor` asks for, if it can be made.
    pub fn allow(&self, actor: usize, wish: Wish) -> Result<Move, Refusal> {
        let fighter = &self.fighters[actor];
        let target = |uid| match self.living.iter().find(|&&place| Some(self.fighters[place].uid) == uid) {
            Some(&place) if place == actor => Err(Refusal::OwnTarget),
            Some(&place) => Ok(place),
            None => Err(Refusal::NoSuchTarget),
        };
        match wish {
            Wish::Heal => Ok(Move::Heal),
            Wish::Shield => Ok(Move::Shield),
            Wish::Farm => Ok(Move::Farm),
            Wish::Attack(uid) => target(uid).map(Move::Attack),
            Wish::Stun(uid) => target(uid).map(Move::Stun),
            Wish::Upgrade(None) => Err(Refusal::NoSuchSkill),
            Wish::Upgrade(Some(skill)) if fighter.gold < fighter.price(skill) => Err(Refusal::TooDear),
            Wish::Upgrade(Some(skill)) => Ok(Move::Upgrade(skill)),
        }
    }

    /// Plays one turn. Each move comes with its maker's place, and their order changes nothing.
    pub fn play(&mut self, moves: &[(usize, Move)]) {
        let fighters = &mut self.fighters;
        fighters.iter_mut().for_each(|fighter| fighter.is_stunned = false);
        let makers = |wanted| moves.iter().filter(move |(_, made)| *made == wanted).map(|(actor, _)| *actor);

        for actor in makers(Move::Heal) {
            fighters[actor].hp = (fighters[actor].hp + fighters[actor].strength(Skill::Heal)).min(FULL_HP);
        }
        for &(actor, made) in moves {
            let fighter = &mut fighters[actor];
            match made {
                Move::Attack(target) => {
                    let damage = fighter.strength(Skill::Attack);
                    fighters[target].take_hit(damage);
                }
                Move::Farm => {
                    fighter.earn(fighter.strength(Skill::Farm));
                    fighter.hp -= FARMING_HP;
                }
                Move::Stun(target) => fighters[target].is_stunned = true,
                Move::Upgrade(skill) => {
                    fighter.gold -= fighter.price(skill);
                    fighter.levels[skill as usize] += 1;
                }
                Move::Heal | Move::Shield => {}
            }
        }
        for actor in makers(Move::Shield) {
            fighters[actor].shield += fighters[actor].strength(Skill::Shield);
        }
        self.pay_for_kills(moves);
        self.turns_played += 1;
    }

    fn pay_for_kills(&mut self, moves: &[(usize, Move)]) {
        let fighters = &mut self.fighters;
        // All rewards are worked out before any is paid, so that none feeds another.
        let mut rewards = Vec::new();
        for &(actor, made) in moves {
            if let Move::Attack(target) = made
                && !fighters[target].is_alive()
            {
                rewards.push((actor, (fighters[target].worth / 2.0).ceil()));
            }
        }
        for (actor, reward) in rewards {
            fighters[actor].earn(reward);
            fighters[actor].kills += 1;
        }
        self.living.retain(|&place| fighters[place].is_alive());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fighters with these HP and worths.
    fn battle(fighters: &[(f64, f64)]) -> Battle {
        let mut battle = Battle::new(&[7, 8, 9][..fighters.len()]);
        for (fighter, &(hp, worth)) in battle.fighters.iter_mut().zip(fighters) {
            (fighter.hp, fighter.worth) = (hp, worth);
        }
        battle
    }

    #[test]
    fn a_kill_that_leaves_exactly_zero_pays_every_attacker() {
        let mut battle = battle(&[(12.0, 100.0), (50.0, 0.0), (50.0, 0.0)]);
        battle.play(&[(0, Move::Farm), (1, Move::Attack(0)), (2, Move::Attack(0))]);
        assert_eq!(battle.living, [1, 2]);
        assert_eq!([0, 1, 2].map(|place| battle.fighters[place].worth), [105.0, 53.0, 53.0]);
    }

    #[test]
    fn mutual_kills_pay_from_the_worth_before_rewards() {
        let mut battle = battle(&[(5.0, 100.0), (1.0, 40.0)]);
        battle.play(&[(0, Move::Attack(1)), (1, Move::Attack(0))]);
        assert!(battle.is_over());
        assert_eq!([0, 1].map(|place| battle.fighters[place].worth), [120.0, 90.0]);
    }

    #[test]
    fn a_heal_comes_before_attacks_and_a_shield_after() {
        let mut battle = battle(&[(1.0, 0.0), (98.0, 0.0)]);
        battle.play(&[(1, Move::Attack(0)), (0, Move::Heal)]);
        assert_eq!(battle.fighters[0].hp, 1.0);
        battle.play(&[(1, Move::Shield), (0, Move::Attack(1))]);
        assert_eq!((battle.fighters[1].hp, battle.fighters[1].shield), (93.0, 5.0));
        battle.play(&[(1, Move::Farm)]);
        assert_eq!((battle.fighters[1].hp, battle.fighters[1].shield), (91.0, 5.0));
    }

    #[test]
    fn stuns_last_one_turn_and_do_not_add_up() {
        let mut battle = battle(&[(50.0, 0.0); 3]);
        battle.play(&[(1, Move::Stun(0)), (2, Move::Stun(0))]);
        assert!(battle.fighters[0].is_stunned);
        battle.play(&[]);
        assert!(!battle.fighters[0].is_stunned);
    }
}
