//! Pascal's `z := z + [x]` and `z := z - [x]` change a large set in place.

use std::collections::HashSet;

use super::places::is_same_place;
use crate::lang::syntax::ast::*;

/// The set that a statement adds to or takes from, the method that does so, and the other operand.
fn change(stmt: &Stmt) -> Option<(&Expr, &'static str, &Expr)> {
    let StmtKind::Expr(Expr { kind: ExprKind::Assign { target, op: None, value }, .. }) = &stmt.kind else {
        return None;
    };
    let ExprKind::Call { callee, arguments } = &value.kind else { return None };
    match &arguments[..] {
        [set, other] | [other, set] if callee.is_helper(Helper::Union) && is_same_place(target, set) => {
            Some((target, "UnionWith", other))
        }
        [set, other] if callee.is_helper(Helper::Difference) && is_same_place(target, set) => {
            Some((target, "ExceptWith", other))
        }
        _ => None,
    }
}

#[derive(Default)]
struct Survey {
    has_change: bool,
    routines: HashSet<String>,
    mentioned: HashSet<String>,
}

impl<'a> Visit<'a> for Survey {
    fn stmt(&mut self, stmt: &'a Stmt) {
        self.has_change |= change(stmt).is_some();
        walk::stmt(self, stmt);
    }

    fn expr(&mut self, expr: &'a Expr) {
        if let ExprKind::Name(name) | ExprKind::Member { name: Name { text: name, .. }, .. } = &expr.kind {
            self.mentioned.insert(name.clone());
        }
        walk::expr(self, expr);
    }

    fn function(&mut self, function: &'a Function) {
        self.routines.insert(function.name.text.clone());
        walk::function(self, function);
    }
}

fn survey(block: &Block) -> Survey {
    let mut survey = Survey::default();
    survey.block(block);
    survey
}

pub fn change_in_place(program: &mut Block) {
    let whole = survey(program);
    if whole.has_change {
        Rewriter { routines: whole.routines }.block(program);
    }
}

struct Rewriter {
    routines: HashSet<String>,
}

fn is_large(set: &Expr) -> Expr {
    Expr::builtin(Helper::IsLargeSet, vec![set.clone()], set.span)
}

impl VisitMut for Rewriter {
    fn stmt(&mut self, stmt: &mut Stmt) {
        // A loop must not see the changes that its body makes.
        if let StmtKind::Loop(looped) = &mut stmt.kind
            && let LoopHead::Each { items, .. } = &mut looped.head
            && is_same_place(items, items)
            && let body = survey(&looped.body)
            && (body.has_change || !body.mentioned.is_disjoint(&self.routines))
        {
            let copy = Expr::builtin(Helper::Set, vec![items.clone()], items.span);
            *items = Expr::conditional(is_large(items), copy, items.clone());
        }
        walk_mut::stmt(self, stmt);
        if let (Some((set, method, other)), StmtKind::Expr(assignment)) = (change(stmt), &stmt.kind) {
            let callee = Expr::member(set.clone(), Name::new(method, set.span));
            let in_place = Expr::call(callee, vec![other.clone()], assignment.span);
            stmt.kind = StmtKind::Expr(Expr::conditional(is_large(set), in_place, assignment.clone()));
        }
    }
}
