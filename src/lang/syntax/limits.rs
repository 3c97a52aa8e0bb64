//! Limits on the shape of a program, which keep every pass over it within the native stack.

use pest::RuleType;
use pest::iterators::{Pair, Pairs};

use super::ast::{Expr, ExprKind, Stmt, Visit, walk};
use super::pairs::PairExt;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;

pub const MAX_SOURCE_BYTES: usize = 512 << 10;
/// Brackets, blocks and statements inside one another.
pub const MAX_NESTING: usize = 300;
pub const MAX_CHAIN: usize = 1000;
pub const MAX_EXPRESSION_DEPTH: u32 = 1200;
/// Several grammar rules open for each level of brackets or blocks; this lets 100 levels through.
const MAX_RULE_DEPTH: usize = 1500;

messages! {
    too_large(limit) => "the program is larger than {limit} KiB", "программа больше {limit} КиБ";
    too_deep() => "the program is nested too deeply", "в программе слишком глубокая вложенность";
    chain_too_long(limit) =>
        "this expression has more than {limit} operators in a row",
        "в этом выражении больше {limit} операций подряд";
    split_it() => "split it into several steps", "разбейте это место на несколько шагов";
}

pub fn check_size(text: &str) -> Result<(), Diagnostic> {
    // The last line break may be ours.
    if text.strip_suffix('\n').unwrap_or(text).len() > MAX_SOURCE_BYTES {
        return Err(Diagnostic::limit(too_large(MAX_SOURCE_BYTES >> 10)));
    }
    Ok(())
}

pub fn nested_too_deeply(span: Span) -> Diagnostic {
    Diagnostic::limit(too_deep()).at(span).with_hint(split_it())
}

/// Call this on a run of operands and operators before `PrattParser`, which recurses without a guard.
pub fn check_chain<R: RuleType>(chain: &Pair<R>) -> Result<(), Diagnostic> {
    if chain.clone().into_inner().len() > 2 * MAX_CHAIN + 1 {
        return Err(Diagnostic::limit(chain_too_long(MAX_CHAIN)).at(chain.span()).with_hint(split_it()));
    }
    Ok(())
}

pub(super) fn check_rule_depth<R: RuleType>(pairs: &Pairs<R>) -> Result<(), Diagnostic> {
    let mut depth = 0;
    for token in pairs.clone().tokens() {
        match token {
            pest::Token::Start { pos, .. } if depth == MAX_RULE_DEPTH => {
                return Err(nested_too_deeply(Span::new(pos.pos(), pos.pos())));
            }
            pest::Token::Start { .. } => depth += 1,
            pest::Token::End { .. } => depth -= 1,
        }
    }
    Ok(())
}

pub fn check_expression_depth(program: &[Stmt]) -> Result<(), Diagnostic> {
    struct Finder(Option<Span>);
    impl<'a> Visit<'a> for Finder {
        fn expr(&mut self, expr: &'a Expr) {
            if matches!(expr.kind, ExprKind::TooDeep) {
                self.0.get_or_insert(expr.span);
            }
            walk::expr(self, expr);
        }
    }

    let mut finder = Finder(None);
    finder.block(program);
    finder.0.map_or(Ok(()), |span| Err(nested_too_deeply(span)))
}
