//! Whether a constructor or a destructor does anything that a program could notice.

use crate::lang::syntax::ast::{Class, Expr, ExprKind, Helper, Stmt, StmtKind, Visit, walk};

/// Whether running a method of `class` may show: by printing, by allocating, or by changing what is no part of its object.
pub fn has_effects(body: &[Stmt], class: &Class, depth: usize) -> bool {
    struct Finder<'c> {
        class: &'c Class,
        depth: usize,
        locals: Vec<String>,
        found: bool,
    }
    impl<'a> Visit<'a> for Finder<'_> {
        fn expr(&mut self, expr: &'a Expr) {
            let is_own = |name: &str| {
                self.locals.iter().any(|local| local == name)
                    || self.class.fields.iter().any(|field| field.name.text == name && !field.is_static)
            };
            self.found |= match &expr.kind {
                ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } => {
                    target.as_name().is_some_and(|name| !is_own(name))
                }
                ExprKind::Call { callee, .. }
                    if ![Helper::CPointer, Helper::CFirstValue].into_iter().any(|helper| callee.is_helper(helper))
                        && !matches!(callee.kind, ExprKind::Super) =>
                {
                    let method =
                        self.class.methods.iter().find(|method| callee.as_name() == Some(&method.function.name.text));
                    method.is_none_or(|method| {
                        self.depth > 0 && has_effects(&method.function.body, self.class, self.depth - 1)
                    })
                }
                ExprKind::New { shared, .. } => *shared,
                // `new int`.
                ExprKind::AddressOf(place) => place.as_name().is_some_and(|name| name.starts_with('%')),
                _ => false,
            };
            walk::expr(self, expr);
        }
        fn stmt(&mut self, stmt: &'a Stmt) {
            if let StmtKind::Declare(declared) = &stmt.kind {
                self.locals.extend(declared.pattern.as_name().map(String::from));
            }
            walk::stmt(self, stmt);
        }
    }
    let locals = class
        .methods
        .iter()
        .flat_map(|method| &method.function.parameters)
        .filter_map(|parameter| parameter.pattern.as_name());
    let mut finder = Finder { class, depth, locals: locals.map(String::from).collect(), found: false };
    finder.block(body);
    finder.found
}
