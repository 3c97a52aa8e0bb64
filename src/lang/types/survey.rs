//! What a program does anywhere, which decides the checks that it gets.

use std::collections::HashSet;

use super::guards::{reorders, resizes};
use crate::lang::syntax::Words;
use crate::lang::syntax::ast::*;

/// The classes of errors that take nearly any other.
const WIDE: [&str; 4] = ["Exception", "RuntimeException", "SystemException", "Throwable"];
const OF_CHANGES: [&str; 2] = ["ConcurrentModificationException", "InvalidOperationException"];
/// Stands for any bare name that is called, since it may hold a lambda.
const ANY_VARIABLE: &str = "";
/// The methods that go through a collection.
const WALKING: [&str; 4] = ["next", "forEach", "ForEach", "MoveNext"];

#[derive(Clone, Copy, Default)]
pub struct Survey {
    /// Then the world may hand it its input, and its strings need not be the objects that they seem.
    pub uses_world: bool,
    pub removes_by_iterator: bool,
    pub has_lambdas: bool,
    /// It has a `catch` that takes any error.
    pub catches_all: bool,
    pub catches_nulls: bool,
    /// It could catch the error of a change to a collection.
    pub catches_changes: bool,
}

impl Survey {
    pub fn of(program: &[Stmt], words: &'static Words) -> Self {
        let (found, own, tried) = Default::default();
        let mut surveyor = Surveyor { words, found, own, tried, is_trying: false };
        surveyor.block(program);
        let calls_own = !surveyor.own.is_disjoint(&surveyor.tried);
        Self { catches_changes: surveyor.found.catches_changes || calls_own, ..surveyor.found }
    }
}

struct Surveyor<'a> {
    words: &'static Words,
    found: Survey,
    /// The names of the program's functions, and of what it can call through a variable.
    own: HashSet<&'a str>,
    /// The names that stand under a `try` which would catch the error of a change.
    tried: HashSet<&'a str>,
    is_trying: bool,
}

impl<'a> Visit<'a> for Surveyor<'a> {
    fn name(&mut self, name: &'a Name) {
        self.tried.extend(self.is_trying.then_some(&*name.text));
    }

    fn function(&mut self, function: &'a Function) {
        self.found.has_lambdas |= function.name.text.is_empty();
        match &*function.name.text {
            "" => self.own.extend([ANY_VARIABLE, "run", "accept", "apply", "Invoke"]),
            name => _ = self.own.insert(name),
        }
        walk::function(self, function);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        let was_trying = self.is_trying;
        match &stmt.kind {
            StmtKind::Try { catches, .. } => {
                let takes = |classes: &[&str]| {
                    catches.iter().flat_map(|catch| &catch.types).any(|name| classes.contains(&&*name.text))
                };
                let takes_all = takes(&WIDE) || catches.iter().any(|catch| catch.types.is_empty());
                self.found.catches_all |= takes_all;
                self.found.catches_nulls |= takes_all || takes(&["NullPointerException"]);
                self.is_trying |= takes_all || takes(&OF_CHANGES);
            }
            StmtKind::Loop(looped) => {
                self.found.catches_changes |= was_trying && matches!(looped.head, LoopHead::Each { .. })
            }
            _ => {}
        }
        walk::stmt(self, stmt);
        self.is_trying = was_trying;
    }

    fn expr(&mut self, expr: &'a Expr) {
        self.tried.extend(expr.as_name().filter(|_| self.is_trying));
        if let ExprKind::Call { callee, arguments } = &expr.kind {
            self.found.uses_world |=
                callee.as_name().is_some_and(|name| self.words.command(&name.to_lowercase()).is_some());
            self.tried.extend(callee.as_name().filter(|_| self.is_trying).map(|_| ANY_VARIABLE));
            if let ExprKind::Member { name: Name { text: method, .. }, .. } = &callee.kind {
                self.found.removes_by_iterator |= arguments.is_empty() && method == "remove";
                self.found.catches_changes |= self.is_trying
                    && (resizes(method) || reorders(method) || method == "set" || WALKING.contains(&&**method));
            }
        }
        walk::expr(self, expr);
    }
}
