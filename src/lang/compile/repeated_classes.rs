//! In Python and JavaScript a class statement makes a new class each time that it runs, and here it is always the same one.
//! Where a program could tell, the second run is refused.

use std::collections::HashSet;

use super::facts::Facts;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;

/// The variable with the places of the class statements that have run.
const MADE: &str = "%classes made";

pub fn guard(program: &mut Block, facts: &Facts) {
    let mut values = Values::default();
    values.block(program);
    let mut guard = Guard { facts, values, may_repeat: false, is_needed: false };
    guard.block(program);
    if guard.is_needed {
        let span = Span::default();
        program.insert(
            0,
            Stmt::declare(
                Expr::name(MADE, span),
                Type::Opaque,
                Some(Expr::new(ExprKind::List(Vec::new()), span)),
                span,
            ),
        );
    }
}

/// How a program gets hold of classes, other than to call them.
#[derive(Default)]
struct Values {
    names: HashSet<String>,
    /// It asks an object for its class.
    has_any: bool,
}

impl<'a> Visit<'a> for Values {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Call { callee, arguments } if let Some(name) = callee.as_name() => {
                self.has_any |= name == "type";
                return arguments.iter().for_each(|argument| self.expr(argument));
            }
            ExprKind::Member { object, name } => {
                self.has_any |= matches!(name.text.as_str(), "__class__" | "constructor" | "prototype");
                if object.as_name().is_some() {
                    return;
                }
            }
            ExprKind::Name(name) => _ = self.names.insert(name.clone()),
            ExprKind::Is { ty, .. } if let Type::Named(name) = &**ty => _ = self.names.insert(name.text.clone()),
            _ => {}
        }
        walk::expr(self, expr);
    }
}

struct Guard<'f> {
    facts: &'f Facts,
    values: Values,
    /// The current place is in a function or a loop.
    may_repeat: bool,
    is_needed: bool,
}

impl Guard<'_> {
    fn can_tell(&self, class: &Class) -> bool {
        let varies = |field: &Field| {
            let is_literal = field.value.as_ref().is_none_or(|value| super::expr::literal(value).is_some());
            field.is_static
                && !field.name.text.starts_with('%')
                && (!is_literal || self.facts.changed_members.contains(&field.name.text))
        };
        let is_written = !class.name.text.starts_with("%Object") && !class.name.text.starts_with("Py");
        is_written
            && (self.values.has_any || self.values.names.contains(&class.name.text) || class.fields.iter().any(varies))
    }

    fn repeating(&mut self, work: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.may_repeat, true);
        work(self);
        self.may_repeat = outer;
    }
}

impl VisitMut for Guard<'_> {
    fn function(&mut self, function: &mut Function) {
        self.repeating(|guard| walk_mut::function(guard, function));
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        match stmt.kind {
            StmtKind::Loop(_) => self.repeating(|guard| walk_mut::stmt(guard, stmt)),
            _ => walk_mut::stmt(self, stmt),
        }
        if let StmtKind::Class(class) = &stmt.kind
            && self.may_repeat
            && self.can_tell(class)
        {
            let span = class.name.span;
            let arguments = vec![
                Expr::name(MADE, span),
                Expr::int(span.start.into(), span),
                Expr::text(class.name.written(), span),
            ];
            stmt.kind =
                StmtKind::Group(vec![Stmt::expr(Expr::builtin(Helper::FirstTime, arguments, span)), stmt.clone()]);
            self.is_needed = true;
        }
    }
}
