//! Pseudo-code, which borrows from every school language at once.
//!
//! `notation` turns the student's words into the grammar's, the grammar reads a flat run of items,
//! `blocks` nests them, and the other files lower them. Where one spelling has two meanings, `usage`
//! tells which the program needs.

mod assignment;
mod blocks;
mod counting;
mod create;
mod declaration;
mod division;
mod expression;
mod extensions;
mod field;
mod foreign;
mod function;
mod items;
mod loops;
mod members;
mod notation;
mod operand;
mod render;
mod results;
mod scopes;
mod statement;
mod switch;
mod types;
mod usage;
mod variables;
mod words;

use std::sync::Arc;

pub use blocks::wants_more;
pub use notation::{Notation, Studies, is_prime, is_schematic, keywords, without_guides};
pub use words::closes_block;

use self::notation::{Canonical, Flavours, Habit};
use self::usage::Usage;
use super::ast::{Block, Name};
use super::limits::nested_too_deeply;
use super::pairs::{PairExt, PairsExt, parse_rule};
use super::{Context, Dialect, Effect, Words, clean};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/common.pest"]
#[grammar = "../grammar/pseudo_words.pest"]
#[grammar = "../grammar/pseudo.pest"]
struct Grammar;

type Pair<'i> = pest::iterators::Pair<'i, Rule>;
type Result<T> = std::result::Result<T, Diagnostic>;

/// How much of the rest of a student's work is searched for their notation.
const MOST_COMPANIONS: usize = 12;
const LARGEST_COMPANION: usize = 32 << 10;

pub fn parse(text: &str, context: &mut Context) -> Result<Block> {
    let notation = notation_of(text, context);
    let mut canonical = notation.read(text, &context.options.answers, context.words());
    if canonical.is_exhausted {
        return Err(nested_too_deeply(Span::default()));
    }
    context.warnings.append(&mut canonical.warnings);
    context.assumptions.has_flavour = !canonical.flavours.is_empty();
    context.assumptions.glosses.append(&mut canonical.assumptions.glosses);
    context.assumptions.questions.append(&mut canonical.assumptions.questions);
    context.assumptions.doubts.append(&mut canonical.assumptions.doubts);
    let (spelt, folded) = render::render(text, &canonical)?;
    spelt.parse(context, |canonical_text, context| {
        lower(canonical_text, &folded, &canonical, &notation, context)
            .map_err(|error| render::in_own_words(error, &spelt, text))
    })
}

/// Worked out at the first parse, and kept while the mender tries its edits.
fn notation_of(text: &str, context: &mut Context) -> Arc<Notation> {
    if let Some(notation) = &context.notation {
        return Arc::clone(notation);
    }
    let companions = context.options.companions.clone();
    let sources =
        companions.earlier.iter().chain(&companions.beside).filter(|other| other.text.len() <= LARGEST_COMPANION);
    let cleaned: Vec<_> =
        sources.take(MOST_COMPANIONS).map(|other| clean::clean(&other.text, Dialect::Pseudo, context)).collect();
    let texts: Vec<_> = std::iter::once(text).chain(cleaned.iter().map(|other| other.text())).collect();
    let notation = Arc::new(Notation::of(&texts, &companions.studies, context.options.is_strict, context.words()));
    Arc::clone(context.notation.insert(notation))
}

fn lower(text: &str, folded: &str, canonical: &Canonical, notation: &Notation, context: &mut Context) -> Result<Block> {
    let program = parse_rule::<Grammar, _>(Rule::program, folded)?.required();
    let (world, flavours) = (context.words(), &canonical.flavours);
    let mut usage = Usage::of(&program, text, world);
    canonical.own.bare_functions.iter().for_each(|name| usage.borrow_bare_function(name));
    let mut lowering = Lowering { text, usage, context, depth: 0, function: None, loops: 0, flavours, notation, world };
    let mut block = lowering.contents(program)?;
    lowering.settle_extensions(&mut block);
    lowering.settle_members(&mut block);
    lowering.settle_counting(&mut block);
    lowering.settle_scopes(&mut block);
    lowering.settle_variables(&mut block);
    division::settle(&mut block, world, &mut context.warnings);
    Ok(block)
}

/// Turns the grammar's pairs into the tree.
struct Lowering<'a> {
    /// With names and strings as the student spelt them. Pairs hold the folded text, which has the same offsets.
    text: &'a str,
    usage: Usage<'a>,
    context: &'a mut Context,
    /// How many blocks are open.
    depth: usize,
    /// The name of the function that is being lowered, which is empty for a lambda.
    function: Option<String>,
    /// How many loops and switches are open in it.
    loops: usize,
    flavours: &'a Flavours,
    notation: &'a Notation,
    world: &'static Words,
}

impl<'a> Lowering<'a> {
    fn spelling(&self, pair: &Pair) -> &'a str {
        spelling(self.text, pair)
    }

    fn name(&self, pair: &Pair) -> Name {
        Name::new(self.spelling(pair), pair.span())
    }

    fn warn(&mut self, message: Text, hint: impl Into<Option<Text>>, span: Span) {
        self.context.warnings.push(Diagnostic::warning(message).with_hint(hint).at(span));
    }

    fn is_called_for_value(&self, function: &str) -> bool {
        self.usage.get(function).is_called_for_value() || self.notation.is_valued_elsewhere(function)
    }

    fn counts_from_one(&self) -> bool {
        self.flavours.has(Habit::TablesFromOne)
    }

    /// Whether a name is the world's command with this effect, and not the program's own.
    fn is_command(&self, name: &str, effect: Effect) -> bool {
        self.world.has_effect(name, effect) && !self.usage.get(name).bound
    }
}

fn spelling<'a>(text: &'a str, pair: &Pair) -> &'a str {
    let written = &text[pair.span().range()];
    written.strip_prefix("std::").unwrap_or(written)
}

/// The place of a pair, without the blanks and comments that follow it.
fn place(pair: &Pair) -> Span {
    let start = pair.as_span().start();
    Span::new(start, start + pair.as_str().trim_end().len())
}

fn children<'i>(pair: &Pair<'i>, rule: Rule) -> impl Iterator<Item = Pair<'i>> + use<'i> {
    pair.clone().into_inner().filter(move |child| child.as_rule() == rule)
}

fn child<'i>(pair: &Pair<'i>, rule: Rule) -> Option<Pair<'i>> {
    children(pair, rule).next()
}

fn has(pair: &Pair, rule: Rule) -> bool {
    child(pair, rule).is_some()
}

/// A child that the grammar promises.
fn part<'i>(pair: &Pair<'i>, rule: Rule) -> Pair<'i> {
    child(pair, rule).expect("the grammar gives this rule such a child")
}
