//! The three points that the task leaves open.

use super::Part;
use crate::base::diagnostic::{Diagnostic, did_you_mean};

messages! {
    not_a_pin(given) => "`{given}` is not a reading: write NAME=VALUE, such as `score=total`",
        "`{given}` — не трактовка: нужно ИМЯ=ЗНАЧЕНИЕ, например `score=total`";
    unknown_reading(name) => "there is no reading `{name}`: there are `pop`, `score` and `into-empty`",
        "трактовки `{name}` нет: есть `pop`, `score` и `into-empty`";
    unknown_value(name, value, values) => "the reading `{name}` cannot be `{value}`: it is one of {values}",
        "трактовка `{name}` не может быть `{value}`: возможны {values}";
}

/// What part 2 pops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pop {
    /// The whole combination.
    #[default]
    Chain,
    /// Only the lines through the given cell.
    Cross,
}

/// What a swap that makes two combinations scores in part 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Score {
    #[default]
    Largest,
    Total,
}

/// Whether a ball may move into an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IntoEmpty {
    /// Yes, if it is then in a line.
    #[default]
    Swap,
    Never,
    /// In part 5 always, and balls fall before the first pop. In other parts this is `Swap`.
    Fall,
}

const POPS: [(Pop, &str); 2] = [(Pop::Chain, "chain"), (Pop::Cross, "cross")];
const SCORES: [(Score, &str); 2] = [(Score::Largest, "largest"), (Score::Total, "total")];
const INTO_EMPTY: [(IntoEmpty, &str); 3] =
    [(IntoEmpty::Swap, "swap"), (IntoEmpty::Never, "never"), (IntoEmpty::Fall, "fall")];

/// One way to settle every open point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub pop: Pop,
    pub score: Score,
    pub into_empty: IntoEmpty,
}

impl Reading {
    /// The points that matter in `part`, each as `NAME=VALUE`.
    pub fn names(self, part: Part) -> Vec<String> {
        let pop = format!("pop={}", POPS[self.pop as usize].1);
        let score = format!("score={}", SCORES[self.score as usize].1);
        let into_empty = format!("into-empty={}", INTO_EMPTY[self.into_empty as usize].1);
        match part {
            Part::One | Part::Five => vec![into_empty],
            Part::Two => vec![pop],
            Part::Three => Vec::new(),
            Part::Four => vec![score, into_empty],
        }
    }
}

/// The points that a teacher has pinned. The others may be read in any way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Readings {
    pub pop: Option<Pop>,
    pub score: Option<Score>,
    pub into_empty: Option<IntoEmpty>,
}

impl Readings {
    pub const NAMES: [&str; 3] = ["pop", "score", "into-empty"];

    pub fn pin(&mut self, name: &str, value: &str) -> Result<(), Diagnostic> {
        match name {
            "pop" => self.pop = Some(choose(name, value, &POPS)?),
            "score" => self.score = Some(choose(name, value, &SCORES)?),
            "into-empty" | "into_empty" => self.into_empty = Some(choose(name, value, &INTO_EMPTY)?),
            _ => return Err(Diagnostic::error(unknown_reading(name)).with_hint(did_you_mean(name, Self::NAMES))),
        }
        Ok(())
    }

    /// Pins what `--reading` flags say: `NAME=VALUE`, or several with commas between them.
    pub fn with_flags(mut self, flags: &[String]) -> Result<Self, Diagnostic> {
        for pin in flags.iter().flat_map(|flag| flag.split(',')) {
            let (name, value) = pin.split_once('=').ok_or_else(|| Diagnostic::error(not_a_pin(pin)))?;
            self.pin(name.trim(), value.trim())?;
        }
        Ok(self)
    }

    /// The pins, each as `NAME=VALUE`.
    pub fn flags(self) -> Vec<String> {
        let pop = self.pop.map(|pop| format!("pop={}", POPS[pop as usize].1));
        let score = self.score.map(|score| format!("score={}", SCORES[score as usize].1));
        let into_empty = self.into_empty.map(|rule| format!("into-empty={}", INTO_EMPTY[rule as usize].1));
        [pop, score, into_empty].into_iter().flatten().collect()
    }

    /// The reading that the solver and the built-ins follow.
    pub fn first(self) -> Reading {
        Reading {
            pop: self.pop.unwrap_or_default(),
            score: self.score.unwrap_or_default(),
            into_empty: self.into_empty.unwrap_or_default(),
        }
    }

    pub fn admits(self, reading: Reading) -> bool {
        self.pop.is_none_or(|pop| pop == reading.pop)
            && self.score.is_none_or(|score| score == reading.score)
            && self.into_empty.is_none_or(|rule| rule == reading.into_empty)
    }

    /// Every allowed reading that differs from the others in `part`, starting with the first.
    pub fn allowed(self, part: Part) -> Vec<Reading> {
        let mut allowed = vec![self.first()];
        if self.into_empty.is_none() && matches!(part, Part::One | Part::Four | Part::Five) {
            allowed.push(Reading { into_empty: IntoEmpty::Never, ..allowed[0] });
            allowed.extend((part == Part::Five).then_some(Reading { into_empty: IntoEmpty::Fall, ..allowed[0] }));
        }
        if self.pop.is_none() && part == Part::Two {
            allowed.push(Reading { pop: Pop::Cross, ..allowed[0] });
        }
        if self.score.is_none() && part == Part::Four {
            allowed.extend(allowed.clone().into_iter().map(|reading| Reading { score: Score::Total, ..reading }));
        }
        allowed
    }
}

fn choose<T: Copy>(name: &str, value: &str, choices: &[(T, &str)]) -> Result<T, Diagnostic> {
    let words = || choices.iter().map(|(_, word)| *word);
    choices.iter().find(|(_, word)| *word == value).map(|(choice, _)| *choice).ok_or_else(|| {
        let listed = words().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ");
        Diagnostic::error(unknown_value(name, value, listed)).with_hint(did_you_mean(value, words()))
    })
}
