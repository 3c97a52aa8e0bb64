//! One bot's round, turn by turn.

use serde_json::{Value, json};

use super::data::number;
use super::table::aligned;
use super::{Report, text};
use crate::base::diagnostic::{Text, safe_line};
use crate::session::tournament::results::{Deed, Moment, Record};
use crate::session::tournament::rules::{Move, Skill};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Moves,
    /// Also HP, gold and levels, as each turn left them.
    Full,
}

impl Report<'_> {
    pub fn log(&self, record: &Record, bot: usize, detail: Detail) -> String {
        let say = |text: Text| text.get(self.lang).to_owned();
        let row = |turn, figures: [String; 5], deed| {
            let figures = figures.into_iter().filter(|_| detail == Detail::Full);
            std::iter::once(turn).chain(figures).chain([deed]).collect::<Vec<_>>()
        };
        let headings = [Text::new("HP", "HP"), text::shield(), text::gold(), text::worth(), text::levels()];
        let mut rows = vec![row(say(text::turn()), headings.map(say), say(text::action()))];
        for (turn, Moment { deed, printed, fighter }) in (1..).zip(&record.lives[bot]) {
            let levels = Skill::ALL.map(|skill| fighter.level(skill).to_string()).join("/");
            let [hp, shield, gold, worth] =
                [fighter.hp, fighter.shield, fighter.gold, fighter.worth].map(|figure| figure.to_string());
            let death = if fighter.is_alive() { String::new() } else { format!("; {}", say(text::died())) };
            rows.push(row(format!("{turn}"), [hp, shield, gold, worth, levels], self.describe(deed) + &death));
            let quoted = |line| row(String::new(), Default::default(), format!("> {}", safe_line(line)));
            rows.extend(printed.lines().map(quoted));
        }
        let heading = say(text::log_heading(&self.roster.bots[bot].name, record.round));
        format!("{heading}\n{}\n\n", aligned(&rows, rows[0].len() - 1).join("\n"))
    }

    pub(super) fn log_json(&self, record: &Record, bot: usize, detail: Detail) -> Value {
        let turn = |(turn, Moment { deed, printed, fighter }): (u32, &Moment)| {
            let mut entry = json!({"turn": turn, "move": null, "target": null, "lost": null, "printed": printed});
            match deed {
                Deed::Made(made) => {
                    let (name, target) = self.move_words(*made);
                    (entry["move"], entry["target"]) = (json!(name), json!(target));
                }
                Deed::Refused(_) => entry["lost"] = json!("wasted"),
                Deed::Failed(_) => entry["lost"] = json!("error"),
                Deed::Stunned => entry["lost"] = json!("stunned"),
            }
            if detail == Detail::Full {
                let figures =
                    [("hp", fighter.hp), ("shield", fighter.shield), ("gold", fighter.gold), ("worth", fighter.worth)];
                figures.into_iter().for_each(|(name, figure)| entry[name] = number(figure));
                entry["levels"] = Skill::ALL.into_iter().map(|skill| (skill.name(), fighter.level(skill))).collect();
            }
            entry
        };
        let turns: Vec<_> = (1..).zip(&record.lives[bot]).map(turn).collect();
        json!({"bot": self.roster.bots[bot].name, "round": record.round, "turns": turns})
    }

    fn describe(&self, deed: &Deed) -> String {
        let said = match deed {
            Deed::Made(made) => match self.move_words(*made) {
                (name, Some(target)) => return format!("{name} {target}"),
                (name, None) => return name.to_owned(),
            },
            Deed::Refused(refusal) => text::lost(text::refusal(*refusal)),
            Deed::Failed(error) => text::lost(error.one_line(self.lang)),
            Deed::Stunned => text::stunned(),
        };
        said.get(self.lang).to_owned()
    }

    /// The move's function, and the bot or skill that it names.
    fn move_words(&self, made: Move) -> (&str, Option<&str>) {
        match made {
            Move::Heal => ("heal", None),
            Move::Shield => ("shield", None),
            Move::Farm => ("farm", None),
            Move::Attack(target) => ("attack", Some(&self.roster.bots[target].name)),
            Move::Stun(target) => ("stun", Some(&self.roster.bots[target].name)),
            Move::Upgrade(skill) => ("upgrade", Some(skill.name())),
        }
    }
}
