//! `if … then let b = y + 1`, where the rest of the branch never uses `b`.
//!
//! In JavaScript that makes a variable which is lost at once. In Basic or a shell it assigns. The cases show which is meant.

use std::collections::HashSet;

use super::Lowering;
use crate::lang::syntax::ast::*;

messages! {
    declares() => "a declaration in a branch makes a variable of that branch", "объявление в ветке создаёт переменную только для этой ветки";
    assigns() =>
        "a declaration that its branch never uses is an assignment",
        "объявление, которым его ветка не пользуется, — это присваивание";
}

impl Lowering<'_> {
    pub(super) fn settle_scopes(&mut self, program: &mut Block) {
        let mut branches = Branches { rewrites: false, has_idle: false };
        branches.block(program);
        if branches.has_idle && self.ask("idle declarations", [declares(), assigns()]) == 1 {
            Branches { rewrites: true, ..branches }.block(program);
        }
    }
}

struct Branches {
    rewrites: bool,
    has_idle: bool,
}

impl Branches {
    fn branch(&mut self, body: &mut [Stmt]) {
        if body.iter().all(|statement| declared(statement).is_none()) {
            return;
        }
        let mut later = Names::default();
        for statement in body.iter_mut().rev() {
            let idle =
                declared(statement).filter(|(name, _)| name.as_name().is_some_and(|name| !later.0.contains(name)));
            let assignment = idle.map(|(name, value)| Expr::assign(name.clone(), None, value.clone()));
            later.stmt(statement);
            self.has_idle |= assignment.is_some();
            if let Some(assignment) = assignment.filter(|_| self.rewrites) {
                *statement = Stmt::expr(assignment);
            }
        }
    }
}

impl VisitMut for Branches {
    fn stmt(&mut self, statement: &mut Stmt) {
        if let StmtKind::If { branches, otherwise } = &mut statement.kind {
            branches.iter_mut().map(|(_, body)| body).chain([otherwise]).for_each(|body| self.branch(body));
        }
        walk_mut::stmt(self, statement);
    }
}

/// The name and the value of a declaration that gives no type.
fn declared(statement: &Stmt) -> Option<(&Expr, &Expr)> {
    match &statement.kind {
        StmtKind::Group(group) if group.len() == 1 => declared(&group[0]),
        StmtKind::Declare(declaration) if declaration.ty == Type::Inferred => {
            Some((&declaration.pattern, declaration.value.as_ref()?))
        }
        _ => None,
    }
}

#[derive(Default)]
struct Names(HashSet<String>);

impl<'a> Visit<'a> for Names {
    fn expr(&mut self, expr: &'a Expr) {
        self.0.extend(expr.as_name().map(str::to_owned));
        walk::expr(self, expr);
    }
}
