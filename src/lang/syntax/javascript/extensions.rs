//! What a program adds to a built-in prototype. It is kept in a variable and can be called. Any other way to meet it is refused.

use std::collections::BTreeSet;

use super::calls::NAMESPACES;
use super::constructors::prototype_owner;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;

pub fn add_to_built_ins(program: &mut Block) {
    let mut extensions = Extensions::default();
    extensions.block(program);
    if !extensions.names.is_empty() {
        Uses(&extensions).block(program);
    }
}

fn variable(name: &str, span: Span) -> Expr {
    Expr::name(format!("%{name}"), span)
}

#[derive(Default)]
struct Extensions {
    names: BTreeSet<String>,
    owners: BTreeSet<String>,
}

impl VisitMut for Extensions {
    fn stmt(&mut self, stmt: &mut Stmt) {
        if let StmtKind::Expr(Expr { kind: ExprKind::Assign { target, op: None, .. }, .. }) = &mut stmt.kind
            && let ExprKind::Member { object, name } = &target.kind
            && let Some(owner @ ("Array" | "String" | "Number" | "Set" | "Map" | "Object")) = prototype_owner(object)
        {
            self.owners.insert(owner.to_owned());
            self.names.insert(name.text.clone());
            **target = variable(&name.text, target.span);
        }
        walk_mut::stmt(self, stmt);
    }
}

struct Uses<'a>(&'a Extensions);

impl Uses<'_> {
    fn is_added(&self, member: &Expr) -> bool {
        matches!(&member.kind, ExprKind::Member { object, name }
            if self.0.names.contains(&name.text) && !object.as_name().is_some_and(|owner| NAMESPACES.contains(&owner)))
    }

    /// Makes `value.name(…)` fall back on the extension of that name.
    fn call(callee: &mut Expr) {
        let (span, ExprKind::Member { object, name }) = (callee.span, &mut callee.kind) else { return };
        let (receiver, extension) = (Expr::name("%this", span), variable(&name.text, span));
        let value = std::mem::replace(&mut **object, receiver.clone());
        let body = vec![Stmt::declare(receiver.clone(), Type::Inferred, Some(value), span)];
        let method = Expr::logical(LogicalOp::Coalesce, callee.clone(), extension);
        *callee = Expr::builtin(Helper::Bound, vec![method, receiver], span).after(body);
    }

    /// `for…in` would list what was added.
    fn guard_keys(&self, listed: &mut Expr) {
        listed.rewrite(|listed, span| {
            let held = Expr::name("%listed", span);
            let refuse = |otherwise, owner: &String| {
                let is_heir = Expr::builtin(Helper::Instanceof, vec![held.clone(), Expr::text(owner, span)], span);
                Expr::conditional(is_heir, Expr::refusal(format!("{owner}.prototype.… = …; for…in"), span), otherwise)
            };
            self.0.owners.iter().fold(held.clone(), refuse).after(vec![Stmt::declare(
                held,
                Type::Inferred,
                Some(listed),
                span,
            )])
        });
    }
}

impl VisitMut for Uses<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        let (span, is_read) = (expr.span, self.is_added(expr));
        let refusal = |name: &str| Expr::refusal(format!("prototype.{name}"), span);
        match &mut expr.kind {
            ExprKind::Call { callee, arguments } if self.is_added(callee) => {
                walk_mut::expr(self, callee);
                arguments.iter_mut().for_each(|argument| self.expr(argument));
                Self::call(callee);
            }
            ExprKind::Call { callee, arguments } if callee.is_helper(Helper::Keys) => {
                self.expr(&mut arguments[0]);
                self.guard_keys(&mut arguments[0]);
            }
            ExprKind::Call { callee, arguments }
                if callee.is_helper(Helper::In)
                    && let ExprKind::Text(name) = &arguments[0].kind
                    && self.0.names.contains(name) =>
            {
                *expr = refusal(name)
            }
            ExprKind::Index { index, .. }
                if let ExprKind::Text(name) = &index.kind
                    && self.0.names.contains(name) =>
            {
                **index = refusal(name)
            }
            ExprKind::Assign { target, op: None, value } => {
                walk_mut::expr(self, target);
                self.expr(value);
            }
            ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } if self.is_added(target) => {
                *expr = refusal("…")
            }
            ExprKind::Member { object, name } if is_read => {
                let missing = refusal(&name.text);
                self.expr(object);
                expr.rewrite(|own, _| Expr::logical(LogicalOp::Coalesce, own, missing));
            }
            _ => walk_mut::expr(self, expr),
        }
    }
}
