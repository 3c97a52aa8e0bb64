//! Python's `keys()`, `values()` and `items()` follow their dictionary. The library gives a copy, which is quicker, so a real
//! view takes its place wherever the value is not used up at once.

use super::facts::Facts;
use crate::lang::syntax::ast::*;

const VIEWS: [&str; 3] = ["keys", "values", "items"];
/// These take an item only when they are asked for one.
const LAZY: [&str; 4] = ["enumerate", "zip", "map", "filter"];
const KEEPING_METHODS: [&str; 3] = ["append", "insert", "setdefault"];

pub fn keep_alive(program: &mut Block, facts: &Facts) {
    Views(facts).block(program);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    AtOnce,
    Later,
    /// It may be the answer to a task.
    Returned,
}

struct Views<'f>(&'f Facts);

fn view(expr: &Expr) -> Option<(&Expr, &str)> {
    let ExprKind::Call { callee, arguments } = &expr.kind else { return None };
    let ExprKind::Member { object, name } = &callee.kind else { return None };
    let is_view = arguments.is_empty() && VIEWS.contains(&name.text.as_str()) && object.kind != ExprKind::Super;
    is_view.then_some((object, &name.text))
}

impl Views<'_> {
    fn used(&mut self, expr: &mut Expr, how: Use) {
        if let Some((mapping, kind)) = view(expr).filter(|_| how != Use::AtOnce) {
            let span = expr.span;
            let is_returned = Expr::new(ExprKind::Bool(how == Use::Returned), span);
            *expr = Expr::builtin(Helper::View, vec![mapping.clone(), Expr::text(kind, span), is_returned], span);
        }
        let later = if how == Use::AtOnce { Use::Later } else { how };
        match &mut expr.kind {
            ExprKind::Call { callee, arguments } => {
                let is_own = |name: &str| self.0.bound.contains_key(name) && !self.0.imported.contains(name);
                let passed = match &callee.kind {
                    ExprKind::Name(name) if is_own(name) => Use::Later,
                    ExprKind::Name(name) if LAZY.contains(&name.as_str()) => how,
                    ExprKind::Member { name, .. }
                        if is_own(&name.text) || KEEPING_METHODS.contains(&name.text.as_str()) =>
                    {
                        Use::Later
                    }
                    _ => Use::AtOnce,
                };
                self.expr(callee);
                arguments.iter_mut().for_each(|argument| self.used(argument, passed));
            }
            ExprKind::Assign { target, op: None, value }
                if !matches!(target.kind, ExprKind::Tuple(_) | ExprKind::List(_)) =>
            {
                self.expr(target);
                self.used(value, Use::Later);
            }
            ExprKind::Comprehension(whole) => {
                let source = if whole.kind == ComprehensionKind::Generator { how } else { Use::AtOnce };
                for clause in &mut whole.clauses {
                    match clause {
                        Clause::For { items, .. } => self.used(items, source),
                        Clause::If(condition) => self.expr(condition),
                    }
                }
                self.used(&mut whole.element, later);
            }
            ExprKind::Compare { first, links } if !matches!(links[..], [(CompareOp::In | CompareOp::NotIn, _), ..]) => {
                self.used(first, Use::Later);
                links.iter_mut().for_each(|(_, operand)| self.used(operand, Use::Later));
            }
            ExprKind::List(items) | ExprKind::Tuple(items) => items.iter_mut().for_each(|item| self.used(item, later)),
            ExprKind::Dict(entries) => {
                for entry in entries {
                    match entry {
                        Entry::Pair(key, value) => [key, value].into_iter().for_each(|part| self.used(part, later)),
                        Entry::Spread(others) => self.expr(others),
                    }
                }
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.expr(condition);
                [then, otherwise].into_iter().for_each(|value| self.used(value, how));
            }
            ExprKind::Logical { left, right, .. } => [left, right].into_iter().for_each(|value| self.used(value, how)),
            ExprKind::Keyword { value, .. } => self.used(value, how),
            ExprKind::Yield { value, .. } => self.used(value, Use::Later),
            _ => walk_mut::expr(self, expr),
        }
    }
}

impl VisitMut for Views<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        self.used(expr, Use::AtOnce);
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Return(Some(value)) => self.used(value, Use::Returned),
            // A loop straight over a view goes through the dictionary itself.
            StmtKind::Loop(looped) => {
                let LoopHead::Each { items, .. } = &mut looped.head else { return walk_mut::stmt(self, stmt) };
                self.used(items, if view(items).is_some() { Use::AtOnce } else { Use::Later });
                [&mut looped.body, &mut looped.otherwise].into_iter().for_each(|block| self.block(block));
            }
            _ => walk_mut::stmt(self, stmt),
        }
    }
}
