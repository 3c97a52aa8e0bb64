//! Gives top-level names the spelling that they have in the linked program.

use std::collections::BTreeMap;

use crate::lang::syntax::ast::*;

pub type Renames = BTreeMap<String, String>;

pub fn rename(block: &mut [Stmt], renames: &Renames) {
    Renamer(renames).block(block);
}

/// A local of the same name is renamed with all its uses, which changes nothing.
struct Renamer<'a>(&'a Renames);

impl Renamer<'_> {
    fn respell(&self, name: &mut String) {
        if let Some(linked) = self.0.get(name) {
            name.clone_from(linked);
        }
    }
}

impl VisitMut for Renamer<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Name(name) = &mut expr.kind {
            self.respell(name);
        }
        walk_mut::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Function(function) => self.respell(&mut function.name.text),
            StmtKind::Class(class) => self.respell(&mut class.name.text),
            StmtKind::Outer { names, .. } => names.iter_mut().for_each(|name| self.respell(&mut name.text)),
            _ => {}
        }
        walk_mut::stmt(self, stmt);
    }
}
