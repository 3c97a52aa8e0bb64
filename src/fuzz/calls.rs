//! Random calls of each dialect's built-ins.
//!
//! Every front end builds the same tree, so the calls are written in Python whatever the dialect.

use std::sync::Arc;

use super::targets::{Input, Seeds, execute};
use crate::base::dice::Dice;
use crate::base::source::Source;
use crate::lang::stdlib::{self, Body, Listing, Role};
use crate::lang::syntax::{self, Dialect, ParseOptions, Parsed};

const VALUES: &[&str] = &[
    "0",
    "1",
    "-1",
    "3",
    "100",
    "10**6",
    "9223372036854775807",
    "-9223372036854775807 - 1",
    "0.5",
    "-1e308",
    "1e308 * 10",
    "True",
    "None",
    "''",
    "'a'",
    "'up left'",
    "'ёж 12'",
    "'%5d {0:>3} {}'",
    "[]",
    "[3, 1, 2]",
    "[[1, 2], [3, 4]]",
    "['b', 'a']",
    "(1, 2)",
    "{1, 2}",
    "{'a': 1}",
    "range(5)",
    "(i for i in [1, 2])",
    "lambda *a: 1",
    "lambda *a: a",
    "v0",
    "v0",
    "v1",
    "v1",
    "v2",
    "v2",
];

/// Whether Python can spell a call of it.
pub fn is_callable(listing: &Listing) -> bool {
    !listing.is_unsupported() && !listing.name.contains(['$', ' ', '?'])
}

pub fn arity(listing: &Listing, dice: &mut Dice) -> usize {
    match listing.body {
        Body::Row(row) => dice.between(row.least, row.most.min(row.least + 3)),
        Body::Prelude { .. } => dice.between(1, 3),
    }
}

/// A call with `count` of the values, of which there is at least one.
pub fn written(listing: &Listing, count: usize, values: &[&str]) -> String {
    match listing.role {
        Role::Function => format!("{}({})", listing.name, values[..count].join(", ")),
        Role::Method => format!("({}).{}({})", values[0], listing.name, values[1..].join(", ")),
        Role::Property => format!("({}).{}", values[0], listing.name),
        Role::Constant => listing.name.to_owned(),
    }
}

pub fn parse_as(dialect: Dialect, python: &str) -> Option<Parsed> {
    let options = ParseOptions { dialect: Some(Dialect::Python), ..ParseOptions::default() };
    let parsed = syntax::parse(&Arc::new(Source::new("calls", python)), &options).ok()?;
    Some(Parsed { dialect, ..parsed })
}

/// `v0` to `v2` carry results into later calls.
pub fn make(_: &Seeds, dice: &mut Dice) -> Input {
    let dialect = Dialect::ALL[dice.below(Dialect::ALL.len())];
    let mut text = "v0 = [1, 2, 3]\nv1 = 'text'\nv2 = {}\n".to_owned();
    let libraries = stdlib::libraries(dialect);
    for _ in 0..20 {
        let listings = libraries[dice.below(libraries.len().min(2))].listings();
        let Some(listing) = dice.pick(listings).filter(is_callable) else { continue };
        let count = arity(&listing, dice);
        let values: Vec<&str> = (0..count.max(1)).filter_map(|_| dice.pick(VALUES)).collect();
        let call = written(&listing, count, &values);
        text += &format!("try:\n    v{} = {call}\nexcept Exception:\n    pass\n", dice.below(3));
    }
    Input { name: format!("calls.{}", dialect.name()), bytes: text.into_bytes() }
}

pub fn run(input: &Input) {
    let dialect = input.name.rsplit('.').next().and_then(Dialect::from_name).expect("it is named for its dialect");
    parse_as(dialect, &String::from_utf8_lossy(&input.bytes)).iter().for_each(execute);
}
