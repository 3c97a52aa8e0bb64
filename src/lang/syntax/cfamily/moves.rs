//! `std::move`. By itself it does nothing: only the assignment or the container that it is handed to takes the items.

use std::collections::HashSet;

use super::scope::Builder;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::types::{Holder, Ty};

/// The methods of containers that keep their last argument.
const KEEPERS: &[&str] = &["push_back", "push_front", "push", "emplace_back", "emplace_front"];

#[derive(Default)]
pub struct Moves {
    /// Where the containers and strings stand that were given to `move`.
    offered: Vec<Span>,
    /// Moving a constant copies it. The latest declaration of a name decides.
    constants: HashSet<String>,
    /// A `std::array` keeps its items, and looks like a `vector` here.
    pub has_arrays: bool,
    /// A class of the program has such a method, which may take a reference.
    has_own_keepers: bool,
}

impl Moves {
    pub fn declare(&mut self, pattern: &Expr, is_constant: bool) {
        match &pattern.kind {
            ExprKind::Tuple(parts) => parts.iter().for_each(|part| self.declare(part, is_constant)),
            _ if is_constant => self.constants.extend(pattern.as_name().map(String::from)),
            _ => _ = pattern.as_name().map(|name| self.constants.remove(name)),
        }
    }

    fn can_change(&self, place: &Expr) -> bool {
        match &place.kind {
            ExprKind::Index { object, .. } | ExprKind::Deref(object) => self.can_change(object),
            ExprKind::Member { object, name } => name.text != "first" && self.can_change(object),
            ExprKind::Call { callee, .. } => {
                matches!(&callee.kind, ExprKind::Member { name, .. } if ["back", "front"].contains(&name.text.as_str()))
                    && self.can_change(callee)
            }
            _ => place.as_name().is_some_and(|name| !self.constants.contains(name)),
        }
    }

    fn take(&self, value: &mut Expr) {
        if self.offered.contains(&value.span) && !matches!(value.kind, ExprKind::Assign { .. }) {
            *value = Expr::builtin(Helper::CMoved, vec![value.clone()], value.span);
        }
    }

    pub fn carry_out(mut self, program: &mut Block) {
        if !self.offered.is_empty() {
            self.has_own_keepers = program.iter().any(|stmt| {
                matches!(&stmt.kind, StmtKind::Class(class)
                    if class.methods.iter().any(|method| KEEPERS.contains(&method.function.name.text.as_str())))
            });
            self.block(program);
        }
    }
}

impl VisitMut for Moves {
    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        match &mut expr.kind {
            ExprKind::Assign { op: None, value, .. } => self.take(value),
            ExprKind::Call { callee, arguments } if arguments.len() == 1 && !self.has_own_keepers => {
                if matches!(&callee.kind, ExprKind::Member { name, .. } if KEEPERS.contains(&name.text.as_str())) {
                    self.take(&mut arguments[0]);
                }
            }
            _ => {}
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        walk_mut::stmt(self, stmt);
        if let StmtKind::Declare(declared) = &mut stmt.kind
            && declared.binding != Binding::Reference
            && !declared.ty.is_opaque()
            && let Some(value) = &mut declared.value
        {
            self.take(value);
        }
    }
}

impl Builder<'_> {
    pub fn offer(&mut self, value: Expr) -> Expr {
        let has_items = match self.types.of(&value) {
            Ty::Items(Holder::List, _) => !self.moves.has_arrays,
            ty => matches!(ty, Ty::Items(..) | Ty::Map(..) | Ty::Text),
        };
        if has_items && self.moves.can_change(&value) {
            self.moves.offered.push(value.span);
        }
        value
    }
}
