//! Refuses what `Object.freeze` and its kin would make fail: a change to a frozen array, and in strict mode one that may be caught.

use std::collections::BTreeSet;

use crate::lang::syntax::ast::*;

const FREEZING: [&str; 5] = ["freeze", "seal", "preventExtensions", "defineProperty", "defineProperties"];
const CHANGING: [&str; 8] = ["push", "pop", "shift", "unshift", "splice", "sort", "reverse", "fill"];

pub fn guard(program: &mut Block, text: &str) {
    if FREEZING.iter().any(|call| text.contains(call)) {
        Changes { is_strict: text.contains("use strict"), frozen: BTreeSet::new(), is_caught: false }.block(program);
    }
}

struct Changes {
    is_strict: bool,
    /// The variables that have been frozen so far.
    frozen: BTreeSet<String>,
    is_caught: bool,
}

/// What a call freezes.
fn frozen_by(call: &Expr) -> Option<&Expr> {
    let ExprKind::Call { callee, arguments } = &call.kind else { return None };
    let ExprKind::Member { object, name } = &callee.kind else { return None };
    arguments.first().filter(|_| object.as_name() == Some("Object") && FREEZING.contains(&name.text.as_str()))
}

impl VisitMut for Changes {
    fn stmt(&mut self, stmt: &mut Stmt) {
        let was_caught = self.is_caught;
        match &stmt.kind {
            StmtKind::Declare(declared) if declared.value.as_ref().and_then(frozen_by).is_some() => {
                self.frozen.extend(declared.pattern.as_name().map(String::from))
            }
            StmtKind::Try { .. } => self.is_caught = true,
            _ => {}
        }
        walk_mut::stmt(self, stmt);
        self.is_caught = was_caught;
    }

    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        self.frozen.extend(frozen_by(expr).and_then(Expr::as_name).map(String::from));
        let changed = match &mut expr.kind {
            ExprKind::Call { callee, .. } => match &mut callee.kind {
                ExprKind::Member { object, name } if CHANGING.contains(&name.text.as_str()) => object,
                _ => return,
            },
            ExprKind::Assign { target, .. } => match &mut target.kind {
                ExprKind::Index { object, index } if matches!(index.kind, ExprKind::Int(_)) => object,
                ExprKind::Index { object, .. } | ExprKind::Member { object, .. }
                    if self.is_strict && self.is_caught =>
                {
                    object
                }
                _ => return,
            },
            _ => return,
        };
        if let Some(name) = changed.as_name().filter(|name| self.frozen.contains(*name)) {
            let span = changed.span;
            **changed = Expr::builtin(
                Helper::Unsupported,
                vec![Expr::text(format!("Object.freeze({name}); {name}… = …"), span)],
                span,
            );
        }
    }
}
