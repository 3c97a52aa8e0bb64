//! Finds the words that close a student's blocks, though the tables give them another meaning.

use std::collections::BTreeMap;

use super::lessons::Lesson;
use super::spelling;
use super::token::{self, Token};
use super::vocabulary::{self, core_role};

const MOST_WORDS: usize = 4;

/// A line that has only words.
struct Place {
    /// Whether the margin falls back to it, and no block follows it.
    falls: bool,
    is_flush: bool,
    is_last: bool,
    /// Whether the line above has the same words, and the same margin.
    is_repeated: bool,
}

pub fn lessons(texts: &[&[Token]]) -> Vec<Lesson> {
    let mut phrases: BTreeMap<_, (&[Token], Vec<Place>)> = BTreeMap::new();
    for text in texts {
        let lines: Vec<_> = token::lines(text).filter(|line| line.len() > 1).collect();
        for (at, line) in lines.iter().enumerate().skip(1) {
            let (words, indent, above) = (&line[1..], line[0].indent(), lines[at - 1]);
            if words.len() > MOST_WORDS || !words.iter().all(Token::is_word) {
                continue;
            }
            let next = lines.get(at + 1);
            let place = Place {
                falls: indent < above[0].indent() && next.is_none_or(|next| next[0].indent() <= indent),
                is_flush: indent == 0,
                is_last: next.is_none(),
                is_repeated: indent == above[0].indent() && above.len() == 2 && above[1].key == words[0].key,
            };
            phrases.entry(token::fold(&token::written(words))).or_insert((words, Vec::new())).1.push(place);
        }
    }
    let closers = phrases.into_values().filter(|(words, places)| closes(words, places));
    closers.map(|(words, _)| Lesson::new(words, &["end"])).collect()
}

/// «Дальше» cannot go on with a loop where there is none, and nobody leaves a loop twice in a row.
fn closes(words: &[Token], places: &[Place]) -> bool {
    let role =
        |word: &Token| core_role(spelling::in_russian(&word.key).map_or(&word.key, |russian| russian)).to_owned();
    let always_falls = places.len() > 1 && places.iter().all(|place| place.falls);
    match words {
        [word] if matches!(&*role(word), "continue" | "break" | "хватит") => {
            let is_outside_loops =
                places.iter().any(|place| place.is_flush) && !places.iter().all(|place| place.is_last);
            (always_falls && is_outside_loops) || places.iter().any(|place| place.is_repeated)
        }
        [first, .., last] => always_falls && !vocabulary::is_keyword(&first.key) && role(last) == "end",
        _ => false,
    }
}
