//! Understands what a program said. A reading never depends on the right answer, so hedging cannot pay.

mod best_move;
mod closing;
mod own_words;
mod tokens;
mod yes_no;

pub use best_move::Order;
pub use closing::Closing;
pub use own_words::{OwnWords, four_numbers};

use crate::base::diagnostic::{Diagnostic, Text, shorten};
use crate::tasks::match3::Answer;
use crate::worlds::field::Part;

messages! {
    said_nothing() => "the program ended without an answer", "программа завершилась без ответа";
    cannot_understand(said, why) => "the answer `{said}` cannot be judged: {why}", "ответ `{said}` нельзя проверить: {why}";
    give_yes_or_no() => "end with `stop(true)` or `stop(false)`, on every path through the program",
        "завершите программу командой `stop(true)` или `stop(false)`, во всех ветках";
    give_a_move() => "end with `stop(x, y, dir, score)`, where `dir` is up, down, left or right",
        "завершите программу командой `stop(x, y, dir, score)`, где `dir` — up, down, left или right";
}

/// An answer is looked for in this many of the last printed lines, and in this many characters of each.
const MOST_LINES: usize = 200;
const LONGEST_LINE: usize = 2000;

/// Reads the answer to part 1, 4 or 5 from the end of `text`.
pub fn read(part: Part, text: &str, order: Order) -> Result<Answer, Diagnostic> {
    let lines = text.lines().rev().map(str::trim).filter(|line| !line.is_empty()).take(MOST_LINES);
    let mut lines: Vec<&str> = lines.map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)]).collect();
    lines.reverse();
    let answer = match part {
        _ if lines.is_empty() => Err(said_nothing()),
        Part::One => yes_no::read(&lines).map(Answer::Legal).map_err(Unclear::explain),
        _ => best_move::read(&lines, order).map_err(Unclear::explain),
    };
    let hint = || if part == Part::One { give_yes_or_no() } else { give_a_move() };
    answer.map_err(|message| Diagnostic::error(message).with_hint(hint()))
}

/// The words that could not be understood, and why.
struct Unclear {
    said: String,
    why: Text,
}

impl Unclear {
    fn new(said: &str, why: Text) -> Self {
        Self { said: shorten(said, 80).into_owned(), why }
    }

    fn explain(self) -> Text {
        cannot_understand(self.said, self.why)
    }
}
