//! `exit()` raises `SystemExit`, which shows only in a program that has a `finally` or catches everything. Any other just ends.

use super::expr::last_word;
use super::{Result, unsupported};
use crate::base::source::Span;
use crate::lang::syntax::ast::*;

const EXIT: &str = "SystemExit";

messages! {
    yield_before_finally() => "`yield` inside a `try` with a `finally`", "`yield` внутри `try` с `finally`";
}

pub fn raise_exits(program: &mut Block, text: &str) -> Result<()> {
    if !text.contains("try") && !text.contains("with ") {
        return Ok(());
    }
    let mut survey = Survey::default();
    survey.block(program);
    // Python runs the `finally` of a generator that is dropped half way, and we do not see when it is.
    if let Some(span) = survey.guarded_yield.filter(|_| !text.contains("contextmanager")) {
        return Err(unsupported(yield_before_finally(), span));
    }
    if survey.exits && survey.would_notice && !survey.has_own_exit {
        Exits.block(program);
    }
    Ok(())
}

fn is_exit(callee: &Expr) -> bool {
    match &callee.kind {
        ExprKind::Name(name) | ExprKind::Builtin(name) => name == "exit" || name == "quit",
        ExprKind::Member { object, name } => name.text == "exit" && last_word(object) == Some("sys"),
        _ => false,
    }
}

fn takes_exit(catch: &Catch) -> bool {
    catch.types.is_empty() || catch.types.iter().any(|name| name.text == EXIT || name.text == "BaseException")
}

#[derive(Default)]
struct Survey {
    exits: bool,
    would_notice: bool,
    has_own_exit: bool,
    is_guarded: bool,
    guarded_yield: Option<Span>,
}

impl<'a> Visit<'a> for Survey {
    fn stmt(&mut self, stmt: &'a Stmt) {
        let was_guarded = self.is_guarded;
        match &stmt.kind {
            StmtKind::Try { catches, finally, .. } => {
                self.would_notice |= !finally.is_empty() || catches.iter().any(takes_exit);
                self.is_guarded |= !finally.is_empty();
            }
            StmtKind::Function(function) => self.has_own_exit |= matches!(&*function.name.text, "exit" | "quit"),
            _ => {}
        }
        walk::stmt(self, stmt);
        self.is_guarded = was_guarded;
    }

    fn function(&mut self, function: &'a Function) {
        let was_guarded = std::mem::take(&mut self.is_guarded);
        walk::function(self, function);
        self.is_guarded = was_guarded;
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Call { callee, .. } => self.exits |= is_exit(callee),
            ExprKind::Yield { .. } if self.is_guarded => self.guarded_yield = Some(expr.span),
            _ => {}
        }
        walk::expr(self, expr);
    }
}

struct Exits;

impl VisitMut for Exits {
    fn stmt(&mut self, stmt: &mut Stmt) {
        walk_mut::stmt(self, stmt);
        // Here `except Exception` takes every error, so this one passes it by first.
        if let StmtKind::Try { catches, .. } = &mut stmt.kind
            && !catches.first().is_none_or(takes_exit)
        {
            let types = vec![Name::new(EXIT, stmt.span)];
            let passes_on = || (None, vec![Stmt::new(StmtKind::Throw(None), stmt.span)]);
            let own = catches.iter().find(|catch| takes_exit(catch));
            let (variable, body) = own.map_or_else(passes_on, |own| (own.variable.clone(), own.body.clone()));
            catches.insert(0, Catch { types, variable, body });
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        if let ExprKind::Call { callee, .. } = &mut expr.kind
            && is_exit(callee)
        {
            callee.kind = ExprKind::Builtin(Helper::Leave.name().to_owned());
        }
    }
}
