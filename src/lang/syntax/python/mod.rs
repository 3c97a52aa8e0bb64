//! Python. The libraries' preludes are written in it too.

mod ancestry;
mod attributes;
mod class;
mod creation;
mod expr;
mod heirs;
pub mod indent;
mod layout;
mod leaving;
mod members;
mod names;
mod operators;
mod parents;
mod pattern;
mod records;
mod special;
mod stmt;
mod strings;

use pest::iterators;
use pest_derive::Parser;

use super::Context;
use super::ast::{Block, Expr};
use super::pairs::parse_rule;
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Span;

#[derive(Parser)]
#[grammar = "grammar/common.pest"]
#[grammar = "grammar/python.pest"]
struct Grammar;

type Pair<'i> = iterators::Pair<'i, Rule>;
type Pairs<'i> = iterators::Pairs<'i, Rule>;
type Result<T> = std::result::Result<T, Diagnostic>;

messages! {
    not_supported(what) => "{what} is not supported", "не поддерживается: {what}";
}

pub fn parse(text: &str, context: &mut Context) -> Result<Block> {
    let (marked, fault) = layout::mark_blocks(text);
    let Some(fault) = fault else {
        return marked.parse(context, |marked, _| {
            let mut program = stmt::block(parse_rule::<Grammar, _>(Rule::program, marked)?)?;
            strings::find_held_formats(&mut program);
            heirs::settle(&mut program, marked);
            creation::call_new(&mut program, marked)?;
            attributes::call_hooks(&mut program, marked);
            names::tell_apart(&mut program, marked);
            leaving::raise_exits(&mut program, marked).map(|()| program)
        });
    };
    // The lines above a fault of layout may hold an earlier error, which is often its cause.
    let lines_end = marked.text().rfind('\n').unwrap_or(0);
    let earlier = parse_rule::<Grammar, _>(Rule::program, marked.text()).err();
    let Some(mut error) = earlier.filter(|error| error.reached.is_some_and(|at| at as usize <= lines_end)) else {
        return Err(fault);
    };
    marked.restore_diagnostic(&mut error);
    Err(error)
}

/// A piece of our own Python, which goes through the passes later with the program that it is added to.
fn plain(text: &str) -> Result<Block> {
    let (marked, _) = layout::mark_blocks(text);
    marked.parse(&mut Context::default(), |marked, _| stmt::block(parse_rule::<Grammar, _>(Rule::program, marked)?))
}

fn unsupported(what: Text, span: Span) -> Diagnostic {
    Diagnostic::unsupported(not_supported(what)).at(span)
}

/// A variable of our own. Its place in the text makes it unique.
fn temporary(purpose: &str, span: Span) -> Expr {
    Expr::name(format!("%{purpose}{}", span.start), span)
}
