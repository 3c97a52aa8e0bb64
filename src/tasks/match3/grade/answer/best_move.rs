//! Reads a move and its score.

use std::ops::Range;

use super::Unclear;
use super::tokens::{self, Token};
use crate::base::diagnostic::Text;
use crate::tasks::match3::Answer;
use crate::worlds::field::{Direction, Move};

messages! {
    several_moves() => "it names more than one move", "в нём больше одного хода";
    no_direction() => "it has no direction: up, down, left or right", "в нём нет направления: up, down, left или right";
    too_few_numbers() => "it needs three numbers: x, y and the score", "в нём должно быть три числа: x, y и очки";
    too_many_numbers() => "it has more numbers than x, y and the score", "в нём есть числа помимо x, y и очков";
}

/// How to read numbers that neither labels nor the direction's place tell apart. A program has one order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    /// `x y score dir` and `dir score x y`, where `score x y dir` and `dir x y score` are usual. With no direction
    /// word, the score comes first.
    pub unusual: bool,
    /// With no direction word, the second pair of numbers is `dx dy`, where the other cell is usual.
    pub offset: bool,
}

impl Order {
    pub fn all() -> impl Iterator<Item = Self> {
        [false, true].into_iter().flat_map(|offset| [false, true].map(|unusual| Self { unusual, offset }))
    }
}

const SCORE_WORDS: [&str; 16] = [
    "score",
    "points",
    "pts",
    "count",
    "total",
    "balls",
    "popped",
    "очки",
    "очков",
    "очка",
    "счет",
    "баллы",
    "баллов",
    "шариков",
    "шаров",
    "ochki",
];
const NO_MOVE_WORDS: [&str; 12] =
    ["none", "null", "nil", "undefined", "no", "not", "nothing", "false", "impossible", "нет", "не", "невозможно"];

struct Line<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    numbers: usize,
}

pub fn read(lines: &[&str], order: Order) -> Result<Answer, Unclear> {
    let lines: Vec<Line> = lines
        .iter()
        .map(|text| {
            let tokens = without_wave_count(tokens::split(text));
            Line { text, numbers: tokens.iter().filter_map(Token::number).count(), tokens }
        })
        .collect();
    let lines = &lines[answer_lines(&lines)];
    let tokens: Vec<Token> =
        lines.iter().flat_map(|line| line.tokens.iter().cloned().chain([Token::Sign('\n')])).collect();
    let said = || lines.iter().map(|line| line.text).collect::<Vec<_>>().join(" ");
    understand(&tokens, order).map_err(|why| Unclear::new(&said(), why))
}

/// The last line with a direction, and as many of its neighbours as it takes to have three numbers.
fn answer_lines(lines: &[Line]) -> Range<usize> {
    let end = lines.len();
    let says_something = |line: &Line| line.numbers > 0 || says_no_move(&line.tokens);
    let last = lines.iter().rposition(says_something).unwrap_or(end - 1);
    let anchor = lines.iter().rposition(|line| !directions(&line.tokens).is_empty());
    let Some(anchor) = anchor.filter(|&anchor| anchor >= last || !says_no_move(&lines[last].tokens)) else {
        let numbers_from = |start: usize| lines[start..=last].iter().map(|line| line.numbers).sum::<usize>();
        let two_cells = (last.saturating_sub(4)..=last).rev().find(|&start| numbers_from(start) == 5);
        return two_cells.filter(|_| !says_no_move(&lines[last].tokens)).unwrap_or(last)..last + 1;
    };
    let numbers = |range: &Range<usize>| lines[range.clone()].iter().map(|line| line.numbers).sum::<usize>();
    let ends = (anchor + 1..=end.min(anchor + 7)).rev();
    let ranges = ends.flat_map(|end| (anchor.saturating_sub(6)..=anchor).rev().map(move |start| start..end));
    let is_plain = |range: &Range<usize>| {
        let others = range.clone().filter(|&at| at != anchor);
        // A number as long as this is a row of the field, printed beside the answer.
        let is_a_row = |token: &Token| token.number().is_some_and(|number| number > 999);
        others.map(|at| &lines[at].tokens).all(|tokens| directions(tokens).is_empty() && !tokens.iter().any(is_a_row))
    };
    let whole = |range: &Range<usize>| numbers(range) == 3 && is_plain(range);
    let alone = anchor..anchor + 1;
    if numbers(&alone) >= 3 {
        // Two cells on one line may have their score on the next.
        return if numbers(&alone) == 4 && numbers(&(anchor..end)) == 5 { anchor..end } else { alone };
    }
    let reaches_the_end = ranges.clone().find(|range| range.end > last && whole(range));
    reaches_the_end.or_else(|| ranges.filter(whole).min_by_key(|range| range.end)).unwrap_or(anchor..end)
}

fn without_wave_count(mut tokens: Vec<Token>) -> Vec<Token> {
    let is_waves = |word: &str| ["waves", "cascades", "волн", "волны", "каскадов", "каскада"].contains(&word);
    if let Some(at) = tokens.iter().position(|token| token.word().is_some_and(is_waves))
        && let Some(count) = labelled_number(&tokens, at)
    {
        tokens.remove(count);
    }
    tokens
}

/// The place of the number that the word at `at` labels, as in `score: 5` or `5 points`, unless that is in doubt.
fn labelled_number(tokens: &[Token], at: usize) -> Option<usize> {
    let before = at.checked_sub(1).filter(|&before| tokens[before].number().is_some());
    match (before, number_after(tokens, at)) {
        (Some(_), Some(_)) => None,
        (before, after) => before.or(after),
    }
}

fn number_after(tokens: &[Token], at: usize) -> Option<usize> {
    let next = at + 1 + tokens[at + 1..].iter().position(|token| !token.is_one_of(":=->"))?;
    tokens[next].number().map(|_| next)
}

fn says_no_move(tokens: &[Token]) -> bool {
    let denies = |clause: &[Token]| clause.iter().filter_map(Token::word).any(|word| NO_MOVE_WORDS.contains(&word));
    tokens.split(|token| token.is_one_of(",.;:!")).any(|clause| denies(clause) && !tokens::is_farewell(clause))
}

/// Each direction with its place. Letters and loose words such as `top` count only where no plain word does.
fn directions(tokens: &[Token]) -> Vec<(usize, Direction)> {
    let mut found: Vec<(bool, usize, Direction)> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let word = match token {
            Token::Word(word) => word.clone(),
            Token::Sign(sign) => sign.to_string(),
            Token::Number(_) => continue,
        };
        let is_plain = word.chars().count() > 1 && !["top", "bottom"].contains(&word.as_str());
        let names_the_next = |next: &Token| next.is_one_of(":=") || (word.len() > 1 && next.word().is_some());
        let is_label = word.is_ascii() && tokens.get(at + 1).is_some_and(names_the_next);
        if let Some(direction) = Direction::from_word(&word).filter(|_| is_plain || !is_label) {
            found.push((is_plain, at, direction));
        }
    }
    let any_plain = found.iter().any(|(is_plain, ..)| *is_plain);
    found
        .into_iter()
        .filter(|(is_plain, ..)| *is_plain == any_plain)
        .map(|(_, at, direction)| (at, direction))
        .collect()
}

/// The places of numbers labelled `x` and `y`, `best_x` and `best_y`, or as a column and a row.
fn labelled_cell(tokens: &[Token]) -> Option<[usize; 2]> {
    let labels = || (0..tokens.len()).filter_map(|at| Some((tokens[at].word()?, number_after(tokens, at)?)));
    labels().find_map(|(word, x)| {
        let partners: &[String] = &match word {
            "col" | "column" | "столбец" => ["row", "строка", "ряд"].map(String::from).to_vec(),
            _ => {
                let (at, letter) = word.char_indices().rfind(|(_, letter)| !letter.is_ascii_digit())?;
                let (stem, number) = (&word[..at], &word[at + letter.len_utf8()..]);
                "xх".contains(letter).then(|| ['y', 'у'].map(|letter| format!("{stem}{letter}{number}")).to_vec())?
            }
        };
        labels().find(|(word, _)| partners.iter().any(|partner| partner == word)).map(|(_, y)| [x, y])
    })
}

fn labelled_score(tokens: &[Token]) -> Option<usize> {
    let labels = (0..tokens.len()).filter(|&at| tokens[at].word().is_some_and(|word| SCORE_WORDS.contains(&word)));
    let mut scores: Vec<usize> = labels.filter_map(|at| labelled_number(tokens, at)).collect();
    scores.dedup();
    (scores.len() == 1).then(|| scores[0])
}

fn understand(tokens: &[Token], order: Order) -> Result<Answer, Text> {
    let places: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].number().is_some()).collect();
    let value = |at: usize| tokens[at].number().unwrap_or_default();
    let directions = directions(tokens);
    let direction = directions.first().copied();
    if directions.iter().any(|other| Some(other.1) != direction.map(|first| first.1)) {
        return Err(several_moves());
    }
    let nothing_scored = places.iter().all(|&at| value(at) <= 0);
    if direction.is_none() && nothing_scored && (says_no_move(tokens) || !places.is_empty()) {
        return Ok(Answer::NoMove);
    }
    let cells_wanted = match (places.len(), direction) {
        (3, Some(_)) => 2,
        (5, _) => 4,
        (_, None) => return Err(no_direction()),
        (..3, _) => return Err(too_few_numbers()),
        _ if directions.len() > 1 => return Err(several_moves()),
        _ => return Err(too_many_numbers()),
    };

    let cell = labelled_cell(tokens);
    let unlabelled =
        cell.filter(|_| cells_wanted == 2).and_then(|cell| places.iter().copied().find(|at| !cell.contains(at)));
    let score = unlabelled.or_else(|| labelled_score(tokens)).unwrap_or_else(|| {
        let score_first = match direction.map(|(at, _)| places.partition_point(|&place| place < at)) {
            Some(before) if before == places.len() => !order.unusual,
            Some(before) if before > 0 => before % 2 == 1,
            _ => order.unusual,
        };
        if score_first { places[0] } else { places[cells_wanted] }
    });
    let coordinate = |at: usize| value(at).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    let mut rest: Vec<usize> = places.iter().copied().filter(|&at| at != score).collect();
    if let Some(cell) = cell.filter(|cell| !cell.contains(&score)) {
        rest.retain(|at| !cell.contains(at));
        rest.splice(..0, cell);
    }
    let rest: Vec<i32> = rest.into_iter().map(coordinate).collect();
    let mut steps = Direction::ALL.into_iter().map(|direction| Move::new(rest[0], rest[1], direction));
    let step = steps.find(|step| {
        let other = if order.offset { step.direction.offset() } else { (step.to().x, step.to().y) };
        direction.is_none_or(|(_, named)| named == step.direction) && (rest.len() == 2 || (rest[2], rest[3]) == other)
    });
    let step = step.ok_or_else(|| if direction.is_some() { too_many_numbers() } else { no_direction() })?;
    Ok(Answer::Best { step, score: value(score) })
}
