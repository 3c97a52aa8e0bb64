//! JavaScript, from school programs to golfed contest bots.
//!
//! Operators that no other language has become calls to hidden names of `stdlib::javascript`.

mod arguments;
mod calls;
mod constructors;
mod create;
mod expressions;

mod extensions;
mod functions;
mod iterators;
mod literals;
mod modules;
mod sloppy;
mod statements;
mod strict;
mod text;

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::Context;
use super::ast::{Block, Expr, Stmt, Type};
use super::pairs::{PairsExt, parse_rule};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::Helper;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/common.pest"]
#[grammar = "grammar/javascript.pest"]
struct Grammar;

type Pair<'i> = pest::iterators::Pair<'i, Rule>;
type Result<T> = std::result::Result<T, Diagnostic>;

pub fn parse(text: &str, context: &mut Context) -> Result<Block> {
    let statements = parse_rule::<Grammar, _>(Rule::program, text)?.required().into_inner();
    let mut reader =
        Reader { text, context, uses: Uses::default(), phrases: OnceCell::new(), temporaries: 0, has_callbacks: false };
    let mut program = reader.statements(statements.filter(|pair| pair.as_rule() != Rule::EOI))?;
    constructors::make_classes(&mut program);
    strict::guard_stores(&mut program, text);
    iterators::keep(&mut program);
    if text.contains("this") {
        sloppy::supply_this(&mut program, text.contains("use strict"));
    }
    if reader.has_callbacks {
        program.push(Stmt::expr(Expr::builtin(Helper::RunCallbacks, Vec::new(), Span::new(text.len(), text.len()))));
    }
    Ok(program)
}

/// Turns pairs into the tree.
struct Reader<'a> {
    text: &'a str,
    /// Every run of three words or signs in the text, gathered when first asked for.
    phrases: OnceCell<BTreeSet<[&'a str; 3]>>,
    context: &'a mut Context,
    uses: Uses,
    temporaries: u32,
    /// Whether something may wait for the program's last line, as a `readline` handler does.
    has_callbacks: bool,
}

/// What the `function` being read has mentioned so far. Arrows count towards the one around them.
#[derive(Clone, Copy, Default)]
struct Uses {
    this: bool,
    arguments: bool,
}

impl Reader<'_> {
    /// Whether these words and signs, three at most, follow one another anywhere in the text.
    fn says(&self, phrase: &[&str]) -> bool {
        let phrases = self.phrases.get_or_init(|| {
            let is_sign = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '$');
            let pieces = self.text.split_inclusive(is_sign).flat_map(|piece| {
                let word = piece.trim_end_matches(is_sign);
                [word, piece[word.len()..].trim()]
            });
            let tokens: Vec<_> = pieces.filter(|token| !token.is_empty()).chain(["", ""]).collect();
            tokens.windows(3).map(|run| [run[0], run[1], run[2]]).collect()
        });
        let first: [&str; 3] = std::array::from_fn(|at| phrase.get(at).copied().unwrap_or_default());
        phrases.range(first..).next().is_some_and(|found| found.starts_with(phrase))
    }

    fn temporary(&mut self, span: Span) -> Expr {
        self.temporaries += 1;
        Expr::name(format!("%{}", self.temporaries), span)
    }

    /// Adds a variable that holds `value` to `block`, and gives the variable.
    fn keep(&mut self, value: Expr, block: &mut Block) -> Expr {
        let variable = self.temporary(value.span);
        block.push(Stmt::declare(variable.clone(), Type::Inferred, Some(value), variable.span));
        variable
    }
}
