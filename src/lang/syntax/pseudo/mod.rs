//! The lab's pseudo-code, which borrows from every school language at once.
//!
//! `fold` prepares the text, the grammar reads a flat run of items, `blocks` nests them, and the
//! other files lower them. Where one spelling has two meanings, `usage` tells which the program needs.

mod assignment;
mod basic;
mod blocks;
mod comments;
mod create;
mod declaration;
mod division;
mod expression;
mod field;
mod fold;
mod function;
mod items;
mod loops;
mod lua;
mod operand;
mod statement;
mod switch;
mod types;
mod usage;
mod words;

pub use blocks::wants_more;
pub use words::{closes_block, keywords};

use self::usage::Usage;
use super::Context;
use super::ast::{Block, Name};
use super::pairs::{PairExt, PairsExt, parse_rule};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/common.pest"]
#[grammar = "../grammar/pseudo_words.pest"]
#[grammar = "../grammar/pseudo.pest"]
struct Grammar;

type Pair<'i> = pest::iterators::Pair<'i, Rule>;
type Result<T> = std::result::Result<T, Diagnostic>;

pub fn parse(text: &str, context: &mut Context) -> Result<Block> {
    if basic::is_basic(text) { basic::respell(text)?.parse(context, parse_code) } else { parse_code(text, context) }
}

fn parse_code(text: &str, context: &mut Context) -> Result<Block> {
    let folded = fold::fold(text, &mut context.warnings)?;
    let program = parse_rule::<Grammar, _>(Rule::program, &folded)?.required();
    let usage = Usage::of(&program, text);
    let mut lowering = Lowering { text, usage, context, depth: 0, is_lua: lua::is_lua(text) };
    let mut block = lowering.contents(program)?;
    division::settle(&mut block, &mut context.warnings);
    Ok(block)
}

/// Turns the grammar's pairs into the tree.
struct Lowering<'a> {
    /// The student's own spelling. Pairs hold the folded text, which has the same offsets.
    text: &'a str,
    usage: Usage<'a>,
    context: &'a mut Context,
    /// How many blocks are open.
    depth: usize,
    is_lua: bool,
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
