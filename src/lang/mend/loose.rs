//! For a hand-in that breaks a rule of its language as it runs: lifts the rules that pseudo-code does not have.
//!
//! The compiler lifts those about values and about Python's scopes. Those of declarations are lifted here.

use std::collections::HashSet;

use crate::lang::syntax::ast::*;

/// `strays` are the places of the names that are used where no declaration reaches.
pub fn loosen(program: &mut Block, strays: &HashSet<u32>) {
    let mut finder = Strays { places: strays, names: HashSet::new() };
    finder.block(program);
    Loosener(finder.names).block(program);
}

struct Strays<'p> {
    places: &'p HashSet<u32>,
    names: HashSet<String>,
}

impl<'a> Visit<'a> for Strays<'_> {
    fn expr(&mut self, expr: &'a Expr) {
        self.names.extend(expr.as_name().filter(|_| self.places.contains(&expr.span.start)).map(str::to_owned));
        walk::expr(self, expr);
    }
}

struct Loosener(HashSet<String>);

impl Loosener {
    fn rebind(&self, pattern: &Expr, binding: &mut Binding) {
        let strays = pattern.as_name().is_some_and(|name| self.0.contains(name));
        *binding = match *binding {
            Binding::Block | Binding::Constant if strays => Binding::Function,
            Binding::Constant => Binding::Block,
            other => other,
        };
    }
}

impl VisitMut for Loosener {
    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Declare(declaration) => self.rebind(&declaration.pattern, &mut declaration.binding),
            StmtKind::Loop(looped) => {
                if let LoopHead::Each { target, declares: Some((_, binding)), .. } = &mut looped.head {
                    self.rebind(target, binding);
                }
            }
            _ => {}
        }
        walk_mut::stmt(self, stmt);
    }
}
