//! Answers in a program's own terms: its word for yes or for no, and its numbers for the directions.

use std::borrow::Cow;

use super::tokens::{self, Token};
use crate::tasks::match3::grade::input::Words;
use crate::worlds::field::Direction;

/// How a text that cannot be understood as it stands is put into usual words.
#[derive(Clone, Debug, Default)]
pub enum OwnWords {
    #[default]
    None,
    /// The program says this whenever it does not give the other answer.
    Phrase(Vec<Token>, bool),
    /// The numbers of up, down, left and right, in an answer such as `x y dir score`.
    Numbers(Words),
}

impl OwnWords {
    /// From what was said in the runs that were not understood, and the answers of the others.
    ///
    /// Which is yes and which is no is thus never taken from the right answers.
    pub fn phrase<'a>(unclear: impl IntoIterator<Item = &'a str>, understood: &[bool]) -> Option<Self> {
        let mut phrases = unclear.into_iter().map(last_line);
        let (phrase, &other) = (phrases.next().filter(|phrase| !phrase.is_empty())?, understood.first()?);
        let is_twofold = phrases.all(|next| next == phrase) && !understood.contains(&!other);
        is_twofold.then_some(Self::Phrase(phrase, !other))
    }

    pub fn translate<'a>(&self, said: Cow<'a, str>) -> Cow<'a, str> {
        match self {
            Self::Phrase(phrase, means) if last_line(&said) == *phrase => means.to_string().into(),
            Self::Numbers(numbers) if let Some([x, y, direction, score]) = four_numbers(&said) => {
                let named = Direction::ALL.into_iter().find(|&named| numbers[named as usize] == direction.to_string());
                named.map_or(said, |named| format!("{x} {y} {} {score}", named.name()).into())
            }
            _ => said,
        }
    }
}

fn last_line(said: &str) -> Vec<Token> {
    let line = said.trim().lines().next_back().unwrap_or_default();
    tokens::split(&line[..line.floor_char_boundary(super::LONGEST_LINE)])
}

/// All the numbers of a short text, if there are just four.
pub fn four_numbers(said: &str) -> Option<[i64; 4]> {
    let tokens = (said.len() <= super::LONGEST_LINE).then(|| tokens::split(said))?;
    Vec::from_iter(tokens.iter().filter_map(Token::number)).try_into().ok()
}
