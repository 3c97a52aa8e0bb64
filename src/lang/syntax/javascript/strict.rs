//! In strict mode, which a class always has, a store that `Object.freeze` and its kin forbid is an error, and so is
//! one to an undeclared name.

use std::collections::BTreeSet;

use crate::lang::syntax::ast::*;

const FREEZING: [&str; 5] = ["freeze", "seal", "preventExtensions", "defineProperty", "defineProperties"];

pub fn guard_stores(program: &mut Block, text: &str) {
    if FREEZING.iter().any(|call| text.contains(call)) {
        Stores { is_strict: text.contains("use strict") }.block(program);
    }
    if text.contains("catch") {
        let (undeclared, is_strict) = (super::sloppy::undeclared(program), text.contains("use strict"));
        Names { undeclared, is_strict, may_be_caught: false }.block(program);
    }
}

fn is_class(stmt: &Stmt) -> bool {
    matches!(&stmt.kind, StmtKind::Class(class) if !class.name.text.starts_with("%Object"))
}

struct Names {
    undeclared: BTreeSet<String>,
    is_strict: bool,
    /// This place is inside a `try` or a function.
    may_be_caught: bool,
}

impl Names {
    fn check(&self, target: &Expr) -> Option<Stmt> {
        if let ExprKind::Tuple(parts) | ExprKind::List(parts) = &target.kind {
            return parts.iter().find_map(|part| self.check(part));
        }
        let name = target.as_name().filter(|name| self.undeclared.contains(*name) && !name.starts_with('%'))?;
        let call = Expr::builtin(Helper::StrictName, vec![Expr::text(name, target.span)], target.span);
        (self.is_strict && self.may_be_caught).then(|| Stmt::expr(call))
    }
}

impl VisitMut for Names {
    fn stmt(&mut self, stmt: &mut Stmt) {
        let outer = (self.is_strict, self.may_be_caught);
        self.is_strict |= is_class(stmt);
        self.may_be_caught |= matches!(stmt.kind, StmtKind::Try { .. });
        walk_mut::stmt(self, stmt);
        if let StmtKind::Loop(looped) = &mut stmt.kind
            && let LoopHead::Each { target, declares: None, .. } = &looped.head
            && let Some(check) = self.check(target)
        {
            looped.body.insert(0, check);
        }
        (self.is_strict, self.may_be_caught) = outer;
    }

    fn function(&mut self, function: &mut Function) {
        let outer = std::mem::replace(&mut self.may_be_caught, true);
        walk_mut::function(self, function);
        self.may_be_caught = outer;
    }

    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        if let ExprKind::Assign { target, op: None, value } = &mut expr.kind
            && let Some(check) = self.check(target)
        {
            value.rewrite(|value, _| value.after(vec![check]));
        }
    }
}

struct Stores {
    is_strict: bool,
}

impl VisitMut for Stores {
    fn stmt(&mut self, stmt: &mut Stmt) {
        let outer = self.is_strict;
        self.is_strict |= is_class(stmt);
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
