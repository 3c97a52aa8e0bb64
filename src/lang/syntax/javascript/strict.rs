//! In strict mode, which a class always has, a store that `Object.freeze` and its kin forbid is an error.

use crate::lang::syntax::ast::*;

const FREEZING: [&str; 5] = ["freeze", "seal", "preventExtensions", "defineProperty", "defineProperties"];

pub fn guard_stores(program: &mut Block, text: &str) {
    if FREEZING.iter().any(|call| text.contains(call)) {
        Stores { is_strict: text.contains("use strict") }.block(program);
    }
}

struct Stores {
    is_strict: bool,
}

impl VisitMut for Stores {
    fn stmt(&mut self, stmt: &mut Stmt) {
        let outer = self.is_strict;
        self.is_strict |= matches!(&stmt.kind, StmtKind::Class(class) if !class.name.text.starts_with("%Object"));
        walk_mut::stmt(self, stmt);
        self.is_strict = outer;
    }

    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        let (ExprKind::Assign { target, .. } | ExprKind::Step { target, .. }) = &mut expr.kind else { return };
        let (object, key) = match &mut target.kind {
            ExprKind::Member { object, name } => (object, Expr::text(&name.text, name.span)),
            // Any other key could not be worked out twice.
            ExprKind::Index { object, index } if matches!(index.kind, ExprKind::Name(_) | ExprKind::Text(_)) => {
                (object, Expr::clone(index))
            }
            ExprKind::Index { object, index } => (object, Expr::int(0, index.span)),
            _ => return,
        };
        let is_class = object.kind == ExprKind::Super
            || object.as_name().is_some_and(|name| name == "module" || name == "process");
        if self.is_strict && !is_class {
            object.rewrite(|object, span| Expr::builtin(Helper::StrictStore, vec![object, key], span));
        }
    }
}
