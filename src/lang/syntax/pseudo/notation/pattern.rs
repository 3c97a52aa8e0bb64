//! What a phrase's pattern is made of, and how it is matched.

use std::ops::Range;
use std::sync::Arc;

use strum::EnumString;

use super::scene::Scene;
use super::token::{self, Kind, Token};
use crate::base::source::Span;

/// Takes tokens that the template can put back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Hole {
    Word,
    Name,
    Names,
    Number,
    Text,
    Variable,
    Function,
    Called,
    Title,
    Bare,
    Class,
    Type,
    Plain,
    Simple,
    Unknown,
    Operand,
    Place,
    Sum,
    Any,
    Lines,
    Head,
    Rest,
    Line,
    Group,
    Indented,
    Slot,
    Slots,
    Speech,
    Saying,
    Prose,
    Fresh,
    Table,
    Odd,
    Question,
    Code,
}

/// Takes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Test {
    Tight,
    Spaced,
    Top,
    First,
    Flush,
    Outdented,
    Indented,
    Eol,
    End,
    Opens,
    Value,
    Statement,
    Condition,
    Counter,
    Written,
    Start,
    Common,
    Leading,
    Inner,
    Wanted,
    Implicit,
    Switched,
    Action,
    Labelled,
}

#[derive(Clone, Debug)]
pub enum Element {
    /// Any one of these.
    Literal(Vec<Arc<str>>),
    /// The same, but kept as a hole is.
    Kept(Vec<Arc<str>>),
    Hole(Hole),
    Test(Test),
    Optional(Box<Element>),
    /// What must follow, or must not.
    Ahead(Box<Element>, bool),
}

impl Element {
    pub fn read(text: &str) -> Self {
        let is_sign = !text.contains(char::is_alphabetic) && token::plain(text).len() == 1;
        // `&=` and `!=` are signs, so a look ahead for `=` lists another sign with it.
        let inner = |text| Box::new(Self::read(text));
        if is_sign {
            Self::Literal(vec![text.into()])
        } else if let Some(text) = text.strip_prefix('&') {
            Self::Ahead(inner(text), true)
        } else if let Some(text) = text.strip_prefix('!').filter(|text| !text.starts_with('|')) {
            Self::Ahead(inner(text), false)
        } else if let Some(text) = text.strip_suffix('?').filter(|text| !text.ends_with('|')) {
            Self::Optional(inner(text))
        } else if let Some(words) = text.strip_prefix("$=") {
            Self::Kept(alternatives(words))
        } else if let Some(name) = text.strip_prefix('$').filter(|name| !name.starts_with('|')) {
            Self::Hole(name.parse().unwrap_or_else(|_| panic!("a table has the unknown hole `{text}`")))
        } else if let Some(test) = text.strip_prefix('<').and_then(|text| text.strip_suffix('>')?.parse().ok()) {
            Self::Test(test)
        } else {
            Self::Literal(alternatives(text))
        }
    }

    pub fn words(&self) -> Option<&[Arc<str>]> {
        match self {
            Self::Literal(words) | Self::Kept(words) => Some(words),
            Self::Optional(inner) | Self::Ahead(inner, _) => inner.words(),
            _ => None,
        }
    }

    /// Whether it must take a token.
    pub fn is_needed(&self) -> bool {
        matches!(self, Self::Literal(_) | Self::Kept(_) | Self::Hole(_))
    }

    pub fn hole(&self) -> Option<Hole> {
        match self {
            Self::Hole(hole) => Some(*hole),
            Self::Kept(_) => Some(Hole::Any),
            Self::Optional(inner) => inner.hole(),
            _ => None,
        }
    }
}

/// Reads `пока|повтор(ять,яй,)`.
fn alternatives(text: &str) -> Vec<Arc<str>> {
    let mut words = Vec::new();
    for word in text.split('|') {
        match word.strip_suffix(')').and_then(|word| word.split_once('(')).filter(|(stem, _)| !stem.is_empty()) {
            Some((stem, endings)) => words.extend(endings.split(',').map(|ending| format!("{stem}{ending}").into())),
            None => words.push(if word == "\\n" { "\n" } else { word }.into()),
        }
    }
    words
}

/// The name that a string such as «Сумма двух» stands for.
fn title(text: &Token) -> String {
    let words = text.text.split(|sign| !token::is_word_character(sign)).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

pub fn spells(token: &Token, words: &[Arc<str>]) -> bool {
    words.iter().any(|word| *word == token.key || token.russian.as_ref() == Some(word))
}

#[derive(Default)]
pub struct Match {
    pub end: usize,
    pub holes: Vec<(Hole, Range<usize>)>,
}

impl Match {
    /// How many of the first tokens are the pattern's own words or signs.
    pub fn leading(&self) -> usize {
        self.holes.first().map_or(self.end, |(_, taken)| taken.start)
    }
}

impl Scene<'_> {
    pub fn matches(&self, pattern: &[Element], at: usize) -> Option<Match> {
        let mut holes = Vec::new();
        self.walk(pattern, at, &mut holes).map(|end| Match { end, holes })
    }

    fn walk(&self, pattern: &[Element], at: usize, holes: &mut Vec<(Hole, Range<usize>)>) -> Option<usize> {
        let Some((element, rest)) = pattern.split_first() else { return Some(at) };
        if let Element::Literal(words) = element {
            self.tokens.get(at).filter(|token| spells(token, words) && !self.is_surely_variable(at))?;
            return self.walk(rest, at + 1, holes);
        }
        let earlier = holes.len();
        self.ends(element, at).into_iter().find_map(|end| {
            self.spend(1 + end - at)?;
            holes.truncate(earlier);
            holes.extend(element.hole().map(|hole| (hole, at..end)));
            self.walk(rest, end, holes)
        })
    }

    /// Where an element may end, the likeliest first.
    fn ends(&self, element: &Element, at: usize) -> Vec<usize> {
        let only_if = |holds: bool, end: usize| if holds { vec![end] } else { Vec::new() };
        match element {
            Element::Literal(words) | Element::Kept(words) => {
                let is_spelt = self.tokens.get(at).is_some_and(|token| spells(token, words));
                only_if(is_spelt && !(self.is_worlds(&self.tokens[at]) && self.is_surely_variable(at)), at + 1)
            }
            Element::Hole(hole) => self.hole_ends(*hole, at),
            Element::Test(test) => only_if(self.passes(*test, at), at),
            // A word that a phrase could do without is not taken from the program's variables.
            Element::Optional(inner)
                if inner.words().is_some()
                    && self
                        .tokens
                        .get(at)
                        .is_some_and(|word| word.text.chars().count() > 2 && self.own.is_variable(word)) =>
            {
                vec![at]
            }
            Element::Optional(inner) => [self.ends(inner, at), vec![at]].concat(),
            Element::Ahead(inner, wanted) => only_if(self.ends(inner, at).is_empty() != *wanted, at),
        }
    }

    fn passes(&self, test: Test, at: usize) -> bool {
        let token = self.tokens.get(at);
        match test {
            Test::Tight => token.is_some_and(|token| !token.is_spaced),
            Test::Spaced => token.is_none_or(|token| token.is_spaced),
            Test::Written => token.is_some_and(|token| !token.is_made),
            Test::Common => true,
            Test::Leading => self.before.is_some_and(Token::is_newline),
            Test::Inner => self.before.is_some_and(|last| last.may_end_value() || last.is(",")),
            Test::Wanted => self.wants_value,
            Test::Implicit => self.has_implicit_parameter(at),
            Test::Start => self.is_start,
            Test::Indented => self.is_indented,
            Test::Switched => self.is_switched,
            Test::Labelled => self.tokens.get(at + 1).is_some_and(|colon| colon.is(":")),
            Test::Action => self.is_action(at),
            Test::Flush => self.indent == 0 && self.before.is_some_and(Token::is_newline),
            Test::Top => self.is_top,
            Test::First => self.is_first,
            Test::Outdented => self.is_outdented,
            Test::Eol => token.is_none_or(Token::is_newline),
            Test::End => self.ends_statement(at),
            Test::Opens => self.opens_block(at),
            Test::Value => self.starts_value(at),
            Test::Statement => self.starts_statement(at),
            Test::Condition => self.tokens[at..self.head_end(at)].iter().any(|token| self.is_logic(token)),
            Test::Counter => self.is_counter(at),
        }
    }

    fn hole_ends(&self, hole: Hole, at: usize) -> Vec<usize> {
        let Some(token) = self.tokens.get(at) else { return Vec::new() };
        let one = |holds: bool| holds.then_some(at + 1);
        let end = match hole {
            Hole::Operand => return self.operand_ends(at),
            Hole::Place if self.is_name(token) => return self.operand_ends(at),
            Hole::Place => None,
            Hole::Any => return self.balanced_ends(at, false),
            Hole::Simple if self.starts_simple_statement(at) => return self.balanced_ends(at, false),
            Hole::Simple => None,
            Hole::Lines => return self.balanced_ends(at, true),
            Hole::Odd => one(token.is_odd()),
            Hole::Table => one(self.own.is_created(token) && !self.own.is_function(token)),
            Hole::Word => one(token.is_word()),
            Hole::Fresh => one(self.is_name(token) && !self.own.is_assigned(token)),
            Hole::Question => self.question_end(at),
            Hole::Name => one(self.is_name(token)),
            Hole::Number => one(token.kind == Kind::Number),
            Hole::Text | Hole::Code => one(token.kind == Kind::Text),
            Hole::Variable => one(self.own.is_variable(token) && !self.own.is_function(token)),
            Hole::Function => {
                let is_command =
                    self.vocabulary.world.spelling(&token.key).and_then(|name| self.vocabulary.world.command(name));
                let is_other = self.own.is_variable(token) || self.own.classes.contains(&token.text);
                one((self.own.is_function(token) || is_command.is_some()) && !is_other)
            }
            Hole::Called => one(self.own.is_called(token)),
            Hole::Title => one(token.kind == Kind::Text && title(token).starts_with(char::is_alphabetic)),
            Hole::Bare => one(token.is_word()),
            Hole::Class => one(self.own.classes.contains(&token.text)),
            Hole::Plain => one(self.is_plain(token)),
            Hole::Type => one(super::vocabulary::is_type(&token.key)),
            Hole::Unknown => one(token.is_word() && !token.is_made && !self.is_known(token) && !self.is_used(at)),
            Hole::Prose => self.prose_end(at),
            Hole::Saying => self.saying_end(at),
            Hole::Names => self.names_end(at),
            Hole::Sum => self.sum_end(at),
            Hole::Head => Some(self.head_end(at)),
            Hole::Rest => Some(self.statement_end(at)),
            Hole::Line => Some(self.line_end(at)),
            Hole::Group => token::after_group(self.tokens, at),
            Hole::Indented => Some(self.indented_end(at)),
            Hole::Slot if token.opens() => token::after_group(self.tokens, at),
            Hole::Slot => return self.hole_ends(Hole::Place, at),
            Hole::Slots => self.slots(at).last().map(|last| last.end),
            Hole::Speech => token::after_group(self.tokens, at).filter(|_| token.is("[")),
        };
        end.filter(|end| *end > at).into_iter().collect()
    }

    /// What a hole puts into the template.
    pub fn content(&self, hole: Hole, taken: Range<usize>) -> Vec<Token> {
        let tokens = &self.tokens[taken.clone()];
        match (hole, tokens) {
            (Hole::Slot, [open, inside @ .., _]) if open.opens() => match inside {
                [name @ .., arrow] if !name.is_empty() && arrow.is_any(&["v", "▼"]) => name.to_vec(),
                _ => inside.to_vec(),
            },
            (Hole::Bare, [name]) if name.text.len() > 1 => {
                vec![Token::new(Kind::Word, name.text.strip_prefix('_').unwrap_or(&name.text), name.span, true)]
            }
            (Hole::Code, [text]) => {
                let code = token::plain(&text.text.trim_matches('"').replace('\'', "\""));
                code.into_iter().map(|inner| Token { span: text.span, ..inner }).collect()
            }
            (Hole::Title, [text]) => vec![Token::new(Kind::Word, &title(text), text.span, true)],
            (Hole::Slots, [first, ..]) => {
                let unwrapped = |slot: Range<usize>| match &self.tokens[slot] {
                    [open, inside @ .., _] if open.is("(") => inside.to_vec(),
                    other => other.to_vec(),
                };
                let slots: Vec<_> = self.slots(taken.start).into_iter().map(unwrapped).collect();
                slots.join(&token::made(",", first.span)[..])
            }
            (Hole::Speech, [open, inside @ .., close]) => {
                if let [name, arrow] = inside
                    && arrow.is_any(&["v", "▼"])
                {
                    return vec![name.clone()];
                }
                let is_value = |only: &Token| {
                    only.kind != Kind::Sign && (!only.is_word() || self.own.is_variable(only) || self.is_worlds(only))
                };
                if matches!(inside, [only] if is_value(only)) {
                    return inside.to_vec();
                }
                let words = if inside.is_empty() { " ".to_owned() } else { token::written(inside) };
                vec![quoted(&words, open.span.to(close.span))]
            }
            (Hole::Saying, [first, .., last]) => vec![quoted(&token::written(tokens), first.span.to(last.span))],
            _ => tokens.to_vec(),
        }
    }
}

fn quoted(words: &str, span: Span) -> Token {
    Token::new(Kind::Text, &format!("\"{}\"", words.replace(['"', '\\'], "")), span, true)
}
