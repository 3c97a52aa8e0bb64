//! Imports that name another of the student's own files.

use std::collections::BTreeMap;

use super::lender::Lender;
use crate::lang::syntax::ast::*;

#[derive(Default)]
pub struct Imported {
    /// For a name as the program now spells it, its lender and its name there.
    pub names: BTreeMap<String, (usize, String)>,
    /// The lenders of `from … import *`.
    pub opened: Vec<usize>,
    modules: BTreeMap<String, usize>,
}

/// Takes those imports out of a program, and makes each `module.name` one name.
pub fn take(program: &mut Block, lenders: &[Lender]) -> Imported {
    let mut taker = Taker { lenders, imported: Imported::default() };
    taker.block(program);
    taker.imported
}

struct Taker<'l, 'a> {
    lenders: &'l [Lender<'a>],
    imported: Imported,
}

impl VisitMut for Taker<'_, '_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        let StmtKind::Import { path, alias } = &stmt.kind else { return walk_mut::stmt(self, stmt) };
        let path = path.text.trim_start_matches('.');
        let (module, member) = path.split_once('.').unwrap_or((path, ""));
        let Some(lender) = self.lenders.iter().rposition(|lender| lender.is_named(module)) else { return };
        match alias {
            None => self.imported.opened.push(lender),
            Some(alias) if member.is_empty() => _ = self.imported.modules.insert(alias.text.clone(), lender),
            Some(alias) => _ = self.imported.names.insert(alias.text.clone(), (lender, member.to_owned())),
        }
        stmt.kind = StmtKind::Group(Vec::new());
    }

    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Member { object, name } = &expr.kind
            && let Some((module, &lender)) = object.as_name().and_then(|name| self.imported.modules.get_key_value(name))
        {
            let whole = format!("{module}.{}", name.text);
            self.imported.names.insert(whole.clone(), (lender, name.text.clone()));
            expr.kind = ExprKind::Name(whole);
        }
        walk_mut::expr(self, expr);
    }
}
