//! The field as a whole: `saved = field` copies it into a table, and `field = saved` writes one back.

use super::Lowering;
use super::usage::COPIERS;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;

impl Lowering<'_> {
    /// Whether this is the lab's field, rather than a variable of the program.
    pub(super) fn is_field(&self, expr: &Expr) -> bool {
        matches!(expr.as_name(), Some(name @ ("field" | "поле")) if !self.usage.get(name).bound)
    }

    pub(super) fn is_field_or_copy(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Call { callee, arguments } if arguments.is_empty() => {
                matches!(&callee.kind, ExprKind::Member { object, name } if self.is_field(object) && COPIERS.contains(&name.text.as_str()))
            }
            _ => self.is_field(expr),
        }
    }
}

/// A variable for one coordinate, and the values that it takes.
fn axis(letter: char, span: Span) -> (Expr, Expr) {
    let size = Expr::new(ExprKind::Builtin(format!("size_{letter}")), span);
    (Expr::name(format!("%{letter}"), span), Expr::builtin("range", vec![size], span))
}

pub fn snapshot(span: Span) -> Expr {
    let (across, upward) = (axis('x', span), axis('y', span));
    let cell = Expr::builtin("get", vec![across.0.clone(), upward.0.clone()], span);
    [upward, across].into_iter().fold(cell, |element, (target, items)| {
        let list =
            Comprehension { kind: ComprehensionKind::List, element, clauses: vec![Clause::For { target, items }] };
        Expr::new(ExprKind::Comprehension(Box::new(list)), span)
    })
}

/// The coordinates of every cell.
pub fn cells(span: Span) -> Expr {
    let axes = [axis('x', span), axis('y', span)];
    let element = Expr::new(ExprKind::Tuple(axes.iter().map(|(name, _)| name.clone()).collect()), span);
    let clauses = axes.into_iter().map(|(target, items)| Clause::For { target, items }).collect();
    Expr::new(
        ExprKind::Comprehension(Box::new(Comprehension { kind: ComprehensionKind::List, element, clauses })),
        span,
    )
}

pub fn restore(table: Expr, span: Span) -> Stmt {
    let (across, upward, saved) = (axis('x', span), axis('y', span), Expr::name("%saved", span));
    let cell = Expr::index(Expr::index(saved.clone(), across.0.clone(), span), upward.0.clone(), span);
    let write = Stmt::expr(Expr::builtin("set", vec![across.0.clone(), upward.0.clone(), cell], span));
    let loops = [upward, across].into_iter().fold(write, |body, (target, items)| {
        Stmt::looped(
            LoopHead::Each { target, declares: Some((Type::Inferred, Binding::Block)), items },
            vec![body],
            span,
        )
    });
    Stmt::new(StmtKind::Block(vec![Stmt::declare(saved, Type::Inferred, Some(table), span), loops]), span)
}
