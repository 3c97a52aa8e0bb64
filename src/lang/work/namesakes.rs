//! Another part may have a collection whose name is also a command's, as «Поле» is. Nothing can go through a command.

use crate::base::source::Source;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::{Parsed, Words};

/// Gives such a name back the student's spelling where it is gone through or looked in, if that spelling `is_lent`.
pub fn restore(parsed: &mut Parsed, is_lent: &mut dyn FnMut(&str) -> bool) {
    Namesakes { source: &parsed.source, words: parsed.words, is_lent }.block(&mut parsed.program);
}

struct Namesakes<'a> {
    source: &'a Source,
    words: &'static Words,
    is_lent: &'a mut dyn FnMut(&str) -> bool,
}

impl Namesakes<'_> {
    fn collection(&mut self, items: &mut Expr) {
        if let ExprKind::Name(name) = &mut items.kind
            && self.words.command(name).is_some()
            && let Some(written) = self.source.text.get(items.span.range())
            && written != name
            && (self.is_lent)(written)
        {
            written.clone_into(name);
        }
    }
}

impl VisitMut for Namesakes<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Compare { links, .. } => {
                let looks_in = links.iter_mut().filter(|(op, _)| matches!(op, CompareOp::In | CompareOp::NotIn));
                looks_in.for_each(|(_, items)| self.collection(items));
            }
            ExprKind::Comprehension(comprehension) => {
                for clause in &mut comprehension.clauses {
                    if let Clause::For { items, .. } = clause {
                        self.collection(items);
                    }
                }
            }
            _ => {}
        }
        walk_mut::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        if let StmtKind::Loop(looped) = &mut stmt.kind
            && let LoopHead::Each { items, .. } = &mut looped.head
        {
            self.collection(items);
        }
        walk_mut::stmt(self, stmt);
    }
}
