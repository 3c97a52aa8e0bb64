//! Short names for the world's sizes, such as `W = size_x - 1`. Once given, in code or in prose, they hold for all parts.

use std::collections::BTreeMap;

use super::token::{self, Kind, Token};
use super::{lessons, vocabulary};
use crate::lang::syntax::{Gloss, Words};

const LONGEST_LINE: usize = 1000;

/// By name as spelt. A name that is given two values has none.
#[derive(Debug, Default)]
pub struct Constants(BTreeMap<String, Option<String>>);

impl Constants {
    pub fn of(texts: &[String], world: &Words) -> Self {
        let mut constants = BTreeMap::new();
        let has_size = |line: &&str| line.len() < LONGEST_LINE && world.sizes.iter().any(|size| line.contains(size));
        let is_flush = |line: &&str| !line.starts_with("    ");
        for line in texts.iter().flat_map(|text| text.lines()).filter(has_size).filter(is_flush).map(token::plain) {
            for (name, value) in (0..line.len()).flat_map(|at| definitions(&line[at..], world)) {
                constants.entry(name).or_insert_with(|| Some(value.clone())).take_if(|known| *known != value);
            }
        }
        Self(constants)
    }

    /// Defines those that a text uses and never sets.
    pub fn supply(&self, tokens: &mut Vec<Token>) -> Vec<Gloss> {
        let supply = |(name, value): (&String, &Option<String>)| {
            let (value, first) = (value.as_ref()?, tokens.iter().find(|word| *word.text == **name)?);
            let is_set = |three: &[Token]| {
                let is_target = three[1].starts_statement
                    || three[0].is_any(&[",", "for", "each", "read", "var", "let", "into"])
                    || vocabulary::is_type(&three[0].key);
                *three[1].text == **name && is_target && (three[2].assigns() || !three[0].is(","))
            };
            if tokens.windows(3).any(is_set) {
                return None;
            }
            let definition = token::made(&format!("{name} = {value}"), first.span);
            let line = Token { step: None, ..tokens[0].with_margin("") };
            tokens.splice(..0, [line].into_iter().chain(definition));
            Some(Gloss { word: name.clone(), meaning: lessons::as_word(value) })
        };
        self.0.iter().filter_map(supply).collect()
    }
}

/// Also «W и H это size_x и size_y».
fn definitions(tokens: &[Token], world: &Words) -> Vec<(String, String)> {
    let joins = |joint: &Token| joint.is_any(&[",", "и", "and"]);
    match tokens {
        [one, joint, other, link, first, between, second, ..]
            if joins(joint)
                && joins(between)
                && link.is_any(&["это", "-", "are"])
                && world.is_size(&first.key)
                && world.is_size(&second.key) =>
        {
            [(one, first), (other, second)].map(|(name, size)| (name.text.to_string(), size.text.to_string())).into()
        }
        _ => Vec::from_iter(definition(tokens, world)),
    }
}

/// Reads `W = size_x - 1` and `N = size_x * size_y`.
fn definition(tokens: &[Token], world: &Words) -> Option<(String, String)> {
    let [name, sign, rest @ ..] = tokens else { return None };
    let is_term = |term: &Token| term.kind == Kind::Number || world.is_size(&term.key);
    let links = rest.get(1..)?.chunks_exact(2).take_while(|link| link[0].computes() && is_term(&link[1])).count();
    let (value, after) = rest.split_at(1 + 2 * links);
    let is_name = name.is_word() && world.spelling(&name.key).is_none() && world.input_position(&name.key).is_none();
    let ends = after.first().is_none_or(|next| next.is_any(&[",", ";", ".", ")", "и", "and", "-"]));
    (is_name
        && sign.is_any(&["=", ":=", "<-", "←"])
        && world.is_size(&value[0].key)
        && ends
        && !after.get(1).is_some_and(|next| world.is_size(&next.key)))
    .then(|| (name.text.to_string(), token::written(value)))
}
