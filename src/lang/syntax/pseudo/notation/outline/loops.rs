//! Reads the heads that share one shape as a loop: finds its counters, and what they run through.

use std::collections::BTreeMap;

use super::super::lessons::{Lesson, literals};
use super::super::own::is_signature;
use super::super::pattern::Element;
use super::super::token::{self, Kind, Token};
use super::super::{entries, vocabulary};
use super::Head;
use super::pieces::Piece;
use crate::lang::syntax::Effect;

const MOST_SHAPES: usize = 30;
const MOST_USES: usize = 40;
const MOST_PIECES: usize = 20;
const OTHER_STATEMENTS: [&str; 7] = ["function", "var", "let", "const", "return", "switch", "case"];
/// The grammar's words that may be in a loop's head.
#[rustfmt::skip]
const LOOP_WORDS: [&str; 27] = [
    "for", "each", "loop", "repeat", "cycle", "do", "times", "in", "of", "from", "to", "downto", "until", "below", "step",
    "into", "as", "and", "not", "inclusive", "exclusive", "descending", "begin", "end", "let", "size", "length",
];

/// The roles that a head may have, the likeliest first, each with its template.
pub type Readings = Vec<(&'static str, String)>;

/// Heads with the same glue in the same places.
pub struct Shape<'a> {
    pub pieces: Vec<Piece<'a>>,
    /// Each head, with its values.
    pub uses: Vec<(Head<'a>, Vec<&'a [Token]>)>,
}

pub fn lessons<'a>(heads: impl Iterator<Item = Head<'a>>, known: &[Lesson], includes_end: Option<bool>) -> Vec<Lesson> {
    let mut shapes: BTreeMap<Vec<&str>, Shape> = BTreeMap::new();
    for head in heads {
        let Some(pieces) = head.sheet.pieces(head.tokens()).filter(|pieces| pieces.len() <= MOST_PIECES) else {
            continue;
        };
        let key = |piece: &Piece<'a>| if let Piece::Glue(glue) = *piece { &*glue.key } else { "" };
        let value = |piece: &Piece<'a>| if let Piece::Value(value) = *piece { Some(value) } else { None };
        let (key, values) = (pieces.iter().map(key).collect(), pieces.iter().filter_map(value).collect());
        let uses = &mut shapes.entry(key).or_insert(Shape { pieces, uses: Vec::new() }).uses;
        uses.extend((uses.len() < MOST_USES).then_some((head, values)));
    }
    let shapes: Vec<_> = shapes.into_values().filter(|shape| !shape.lead().is_empty()).collect();
    let lesson = |shape: &Shape<'a>| {
        let kin: Vec<_> = shapes.iter().filter(|other| other.lead()[0].key == shape.lead()[0].key).collect();
        let (counters, mut readings) = shape.readings(&kin, includes_end)?;
        let is_habit = kin.iter().map(|other| other.uses.len()).sum::<usize>() > 1
            || known.iter().any(|lesson| lesson.words[0].key == shape.lead()[0].key);
        let example = shape.uses[0].0;
        if !is_habit && !shape.has_own_word() {
            return None;
        }
        if example.sheet.can_read(example.tokens()) {
            readings = shape.known_but_short(&counters, &kin, includes_end)?;
        }
        let words = if readings[0].0 == "up-to" {
            shape.glue().filter(|glue| glue.is_word()).cloned().collect()
        } else {
            Vec::new()
        };
        let words = if words.is_empty() { shape.lead() } else { words };
        Some(Lesson { is_doubtful: !is_habit, ..Lesson::outlined(&words, shape.pattern(&counters), readings) })
    };
    shapes.iter().take(4 * MOST_SHAPES).filter_map(lesson).take(MOST_SHAPES).collect()
}

impl<'a> Shape<'a> {
    pub fn glue(&self) -> impl Iterator<Item = &'a Token> {
        self.pieces.iter().filter_map(|piece| if let Piece::Glue(glue) = *piece { Some(glue) } else { None })
    }

    /// The glue that follows so many values.
    pub fn glue_after(&self, values: usize) -> Vec<&'a Token> {
        let run = self.pieces.split(|piece| matches!(piece, Piece::Value(_))).nth(values).unwrap_or(&[]);
        run.iter().filter_map(|piece| if let Piece::Glue(glue) = *piece { Some(glue) } else { None }).collect()
    }

    /// The words or signs by which the student knows the loop.
    fn lead(&self) -> Vec<Token> {
        let is_bracket = |glue: &&&Token| glue.opens() || glue.closes();
        let runs = (0..3).map(|values| self.glue_after(values));
        let mut leads =
            runs.map(|run| Vec::from_iter(run.iter().filter(|glue| !is_bracket(glue)).map(|&glue| glue.clone())));
        leads.find(|lead| !lead.is_empty()).unwrap_or_default()
    }

    pub fn speaks_of(&self, meaning: &str) -> bool {
        let sheet = self.uses[0].0.sheet;
        let in_russian = |glue: &'a Token| Token { russian: Some(sheet.in_russian(glue).into()), ..glue.clone() };
        entries::speaks_of(&Vec::from_iter(self.glue().map(in_russian)), meaning)
    }

    /// The value that each use has in one place.
    pub fn values(&self, place: usize) -> impl Iterator<Item = &'a [Token]> {
        self.uses.iter().map(move |(_, values)| values[place])
    }

    pub fn has_size(&self, value: &[Token]) -> bool {
        let world = self.uses[0].0.sheet.world;
        value.iter().any(|word| world.spelling(&word.key).is_some_and(|name| world.is_size(name)))
    }

    /// A known loop that is miswritten once has none, and is for the mender.
    fn has_own_word(&self) -> bool {
        let sheet = self.uses[0].0.sheet;
        let strange = || self.glue().filter(|glue| glue.is_word() && !vocabulary::is_in_core(sheet.in_russian(glue)));
        let keywords = || vocabulary::keywords().iter().copied().filter(|word| word.chars().count() > 1);
        let is_loop = |first| matches!(sheet.usual.role(first), "for" | "loop" | "repeat" | "cycle" | "do" | "each");
        let is_led = matches!(self.pieces[0], Piece::Glue(first) if !is_loop(first));
        let is_slip = |word: &Token| keywords().any(|known| strsim::osa_distance(known, &word.key) == 1);
        strange().any(|word| !is_slip(word)) || (is_led && strange().next().is_none())
    }

    fn is_counter(&self, place: usize) -> bool {
        let is_name = |(head, values): &(Head, Vec<&[Token]>)| matches!(values[place], [name] if name.is_word() && head.sheet.world.spelling(&name.key).is_none());
        let new = self.uses.iter().filter(|(head, values)| head.is_new(&values[place][0])).count();
        self.uses.iter().all(is_name) && new * 3 >= self.uses.len()
    }

    fn is_used_below(&self, place: usize) -> bool {
        let is_used =
            |(head, values): &&(Head, Vec<&[Token]>)| head.body().iter().any(|word| word.key == values[place][0].key);
        self.uses.iter().filter(is_used).count() * 2 > self.uses.len()
    }

    fn is_comma_after(&self, values: usize) -> bool {
        self.glue_after(values).iter().all(|glue| glue.is_any(&[",", ";", "и", "and"]))
    }

    /// Whether the heads define a function, assign, or are two loops on one line.
    fn is_something_else(&self) -> bool {
        let (example, sheet) = (self.uses[0].0, self.uses[0].0.sheet);
        let first = &example.tokens()[0];
        let may_define = |(head, _): &(Head, _)| head.is_outermost() && is_signature(head.tokens());
        let is_defined = |glue: &Token| example.is_outermost() && sheet.own.is_called(glue) && !glue.is("range");
        let is_function =
            |glue: &Token| (sheet.own.is_function(glue) || is_defined(glue)) && !std::ptr::eq(glue, first);
        let is_other_word = |glue: &'a Token| {
            let is_glue = !vocabulary::is_canonical(&glue.key) || LOOP_WORDS.contains(&&*glue.key);
            let starts_other = OTHER_STATEMENTS.contains(&sheet.usual.role(glue)) || vocabulary::is_type(&glue.key);
            !is_glue || (std::ptr::eq(glue, first) && starts_other)
        };
        let is_bare = self.glue().all(|glue| glue.is_any(&["=", ":=", ",", ":", "(", ")", "[", "]", "|"]));
        // `a = make(n) { … }` has values side by side, and no range has such ends with nothing between.
        let is_unjoined = |pair: &[Piece]| matches!(pair, [Piece::Value(one), Piece::Value(other)] if one.len() > 1 || other[0].is("{"));
        self.uses.iter().all(may_define)
            || self.pieces.windows(2).any(is_unjoined)
            || is_bare
            || (first.is_word() && example.tokens().get(1).is_some_and(Token::assigns))
            || self.glue().any(|glue| is_function(glue) || is_other_word(glue))
            || self.glue().skip(1).any(|glue| glue.is_word() && glue.key == first.key)
    }

    /// The places of the counters, and how the head may be read.
    fn readings(&self, kin: &[&Self], includes_end: Option<bool>) -> Option<(Vec<usize>, Readings)> {
        let (example, count) = (self.uses[0].0, self.uses[0].1.len());
        let sheet = example.sheet;
        if self.is_something_else() {
            return None;
        }
        let counters: Vec<_> = (0..count).filter(|&place| self.is_counter(place)).collect();
        let is_pair =
            counters.starts_with(&[0, 1]) && self.is_comma_after(1) && self.is_used_below(0) && self.is_used_below(1);
        let only = |role, template: &str| vec![(role, template.to_owned())];
        Some(match (count, &counters[..]) {
            (1, []) => {
                let is_counted = self.values(0).any(|value| self.has_size(value) && self.is_number(value));
                (Vec::new(), is_counted.then(|| only("times", "repeat $1 times"))?)
            }
            (1, [_]) => (counters, self.lone_counter()?),
            (2, _) if is_pair => {
                (counters, (!sheet.world.sizes.is_empty()).then(|| only("cells", "for $1, $2 in __cells"))?)
            }
            (2, [counter, ..]) => (vec![*counter], self.one_value(&[(*counter, 1 - counter)])?),
            (3, _) if is_pair && !self.is_comma_after(2) && !self.values(2).any(|value| self.is_number(value)) => {
                (vec![0, 1], only("each", "for $1, $2 in $3"))
            }
            (4, [0, ..]) if counters.contains(&2) && self.values(1).any(|value| self.has_size(value)) => {
                (vec![0, 2], self.one_value(&[(0, 1), (2, 3)])?)
            }
            (3 | 4, [0, ..]) => (vec![0], self.ranges(&[(0, 1..count)], kin, includes_end)?),
            (3 | 4, [.., last]) if *last == count - 1 => {
                (vec![*last], self.ranges(&[(*last, 0..*last)], kin, includes_end)?)
            }
            (6, [0, ..]) if counters.contains(&3) => {
                (vec![0, 3], self.ranges(&[(0, 1..3), (3, 4..6)], kin, includes_end)?)
            }
            _ => return None,
        })
    }

    pub fn is_number(&self, value: &[Token]) -> bool {
        match value {
            [first, ..] if first.opens() => false,
            [_, open, ..] if open.opens() => false,
            _ => value.iter().any(|token| token.kind == Kind::Number || token.computes()) || self.has_size(value),
        }
    }

    /// A counter with nothing to run through takes what its block uses it for.
    fn lone_counter(&self) -> Option<Readings> {
        let world = self.uses[0].0.sheet.world;
        let mut votes = [0; 3];
        for (head, values) in &self.uses {
            let (name, body) = (&values[0][0], head.body());
            for at in 0..body.len() {
                let place = match &body[at..] {
                    [first, sign, last, ..]
                        if first.key == name.key && sign.compares() && world.is_direction(&last.key) =>
                    {
                        Some(2)
                    }
                    [called, open, ..]
                        if open.is("(")
                            && (head.sheet.own.is_function(called) || world.command(&called.key).is_some()) =>
                    {
                        let arguments = &body[at + 2..token::after_group(body, at + 1).map_or(at + 2, |end| end - 1)];
                        let place = arguments
                            .split(|comma| comma.is_any(&[",", ";"]))
                            .position(|one| matches!(one, [only] if only.key == name.key));
                        place
                            .filter(|&place| {
                                place < 2 || (place == 2 && !world.has_effect(&called.key, Effect::Writes))
                            })
                            .filter(|_| arguments.len() > 1)
                    }
                    _ => None,
                };
                place.into_iter().for_each(|place| votes[place] += 1);
            }
        }
        let place = (0..3).find(|&place| votes[place] > 0 && votes[place] * 4 >= votes.iter().sum::<usize>() * 3)?;
        let has_words = self.glue().any(|glue| glue.is_word());
        let reading = match world.sizes.get(place) {
            _ if place == 2 => ("directions", "for $1 in __directions".to_owned()),
            Some(size) if has_words && self.speaks_of("descending") => {
                ("lines", format!("for $1 from {size} - 1 downto 0"))
            }
            Some(size) if has_words => ("lines", format!("for $1 from 0 below {size}")),
            _ => return None,
        };
        let is_definition =
            self.uses.len() == 1 && self.uses[0].0.is_outermost() && self.glue().any(|glue| glue.opens());
        (!is_definition).then(|| vec![reading])
    }

    /// Each counter comes with the place of a list, or of a number of turns.
    fn one_value(&self, counters: &[(usize, usize)]) -> Option<Readings> {
        let ((counter, place), sheet) = (counters[0], self.uses[0].0.sheet);
        let is_list = |value: &[Token]| {
            (value[0].opens() || sheet.is_word(&value[0])) && value.iter().any(|comma| comma.is_any(&[",", ";"]))
        };
        let is_compared = self.glue_after(1).iter().all(|glue| glue.is("="));
        let is_word = |value: &[Token]| value.len() == 1 && sheet.is_word(&value[0]);
        let each = |form: &str| {
            let specs = counters.iter().map(|(counter, place)| format!("${} {form} ${}", counter + 1, place + 1));
            format!("for {}", specs.collect::<Vec<_>>().join(", "))
        };
        if self.values(place).any(is_word) || (is_compared && !self.values(place).all(is_list)) {
            return None;
        }
        if self.values(place).any(|value| self.is_number(value)) && !self.values(place).any(is_list) {
            let is_evident = self.values(place).any(|value| self.has_size(value))
                || (self.is_used_below(counter) && !self.uses[0].0.is_outermost());
            return is_evident.then(|| vec![("up-to", each("from 0 below")), ("from-one", each("from 1 to"))]);
        }
        self.is_used_below(counter).then(|| vec![("each", each("in"))])
    }

    fn pattern(&self, counters: &[usize]) -> Vec<Element> {
        let sheet = self.uses[0].0.sheet;
        let starts_well = matches!(self.pieces[0], Piece::Glue(first) if !first.is_word() || !matches!(sheet.role(first), "in" | "from" | "to" | "of" | "and"));
        let mut pattern = Vec::from_iter((!starts_well).then(|| Element::read("<start>")));
        let mut values = 0;
        for piece in &self.pieces {
            match piece {
                Piece::Glue(glue) => pattern.extend(literals(std::slice::from_ref(glue))),
                Piece::Value(_) => {
                    pattern.push(Element::read(if counters.contains(&values) { "$name" } else { "$sum" }));
                    values += 1;
                }
            }
        }
        // Too short a head may be only the start of a condition.
        if values < 3 || !starts_well {
            pattern.extend(["!=|==|!=|<|>|<=|>=|<>|+|-|*|..|...|~", "<opens>"].map(Element::read));
        }
        pattern
    }
}
