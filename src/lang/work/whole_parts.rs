//! "Run the algorithm of part 3": an earlier part's whole program becomes a function of this one.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Mentions, lender};
use crate::base::source::{Source, Span};
use crate::lang::syntax::ast::*;
use crate::lang::syntax::rewrite::MoveSpans;
use crate::lang::syntax::{Dialect, Effect, ParseOptions, Parsed, Words};

messages! {
    runs_whole(part) =>
        "the whole program of part {part} is run here, and it may not be clear which variables the two share",
        "здесь выполняется вся программа части {part}, и может быть неясно, какие переменные у них общие";
}

/// What the tables of words make of such a sentence.
const CALL: &str = "__part";
const RESULT: &str = "%result";

/// Finds the calls, and gives each the name of its function.
#[derive(Default)]
struct Calls(BTreeMap<i64, Span>);

impl VisitMut for Calls {
    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Call { callee, arguments } = &expr.kind
            && let (Some(CALL), [Expr { kind: ExprKind::Int(part), .. }]) = (callee.as_name(), &arguments[..])
        {
            self.0.entry(*part).or_insert(expr.span);
            *expr = Expr::call(Expr::name(name_of(*part), expr.span), Vec::new(), expr.span);
        }
        walk_mut::expr(self, expr);
    }
}

fn name_of(part: i64) -> String {
    format!("part {part}")
}

/// A part that cannot be taken in is left as an undefined name.
pub fn take_in(parsed: &mut Parsed, options: &ParseOptions) {
    let mut calls = Calls::default();
    if parsed.dialect == Dialect::Pseudo {
        calls.block(&mut parsed.program);
    }
    for (part, span) in calls.0 {
        let Some(mut body) = program_of(part, &parsed.source, options) else { continue };
        MoveSpans(|_| span).block(&mut body);
        // What only that part assigns is there to be read afterwards.
        let (own, theirs) = (Mentions::of(&parsed.program, parsed.words), Mentions::of(&body, parsed.words));
        let left = theirs.bound.iter().filter(|name| own.used.contains(*name) && !own.bound.contains(*name));
        let names: Vec<_> = left.map(|name| Name::new(*name, span)).collect();
        let start = |name: &str| Stmt::expr(Expr::assign(Expr::name(name, span), None, Expr::int(0, span)));
        let mut added: Block = names.iter().map(|name| start(&name.text)).collect();
        // What both assign, such as a loop's counter, is not shared.
        let local =
            |name: &&str| Stmt::declare(Expr::name(*name, span), Type::Inferred, Some(Expr::int(0, span)), span);
        let locals: Block =
            theirs.bound.intersection(&own.bound).filter(|name| !theirs.declared.contains(*name)).map(local).collect();
        body.splice(0..0, locals);
        Endings(parsed.words).block(&mut body);
        body.splice(0..0, [Stmt::new(StmtKind::Outer { names, global: true }, span), start(RESULT)]);
        body.push(Stmt::returning(Expr::name(RESULT, span)));
        let function = Function::new(Name::new(name_of(part), span), Vec::new(), body, span);
        added.push(Stmt::new(StmtKind::Function(Box::new(function)), span));
        parsed.program.splice(0..0, added);
        parsed.assumptions.doubts.push(runs_whole(part));
    }
}

/// The statements of a part in pseudo-code that needs no input. Its functions are lent as usual.
fn program_of(part: i64, borrower: &Arc<Source>, options: &ParseOptions) -> Option<Block> {
    let earlier = &options.companions.earlier;
    let source = earlier.get(usize::try_from(part).ok()?.checked_sub(1)?)?;
    let is_whole = |other: &Parsed| other.dialect == Dialect::Pseudo && other.assumptions.gaps.is_empty();
    let mut other = lender::read(source, borrower, options).ok().filter(is_whole)?;
    other.program.retain(|statement| !matches!(statement.kind, StmtKind::Function(_) | StmtKind::Class(_)));
    (!other.program.is_empty() && !Mentions::of(&other.program, other.words).reads).then_some(other.program)
}

/// Makes a result of what the part prints or answers, and a return of its end.
struct Endings(&'static Words);

impl VisitMut for Endings {
    fn stmt(&mut self, stmt: &mut Stmt) {
        let (called, arguments) = match &stmt.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Call { callee, arguments }, .. }) => (&callee.kind, &arguments[..]),
            StmtKind::Expr(word) => (&word.kind, &[][..]),
            _ => return walk_mut::stmt(self, stmt),
        };
        let (ExprKind::Name(called) | ExprKind::Builtin(called)) = called else { return };
        let (result, ends) =
            (Expr::name(RESULT, stmt.span), called == "exit" || self.0.has_effect(called, Effect::Answers));
        if ends || called == "print" {
            let kept = arguments.last().map(|value| Stmt::expr(Expr::assign(result.clone(), None, value.clone())));
            stmt.kind = StmtKind::Group(kept.into_iter().chain(ends.then(|| Stmt::returning(result))).collect());
        }
    }

    fn function(&mut self, _: &mut Function) {}
}
