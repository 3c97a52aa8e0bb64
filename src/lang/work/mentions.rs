//! The names in a piece of code, and what it does to the outside.

use std::collections::BTreeSet;

use crate::lang::syntax::ast::*;
use crate::lang::syntax::{Dialect, Effect, Words};

/// Every language's ways to print and to read have one of these in their names.
const PRINTING: [&str; 6] = ["print", "write", "cout", "вывод", "alert", "puts"];
const READING: [&str; 8] = ["input", "read", "scan", "extract", "getline", "getchar", "prompt", "ввод"];

/// Scopes are not told apart: a name that is bound anywhere counts as bound everywhere.
pub struct Mentions<'a> {
    words: &'static Words,
    skips_functions: bool,
    pub used: BTreeSet<&'a str>,
    pub called: BTreeSet<&'a str>,
    /// What stands after a dot.
    pub members: BTreeSet<&'a str>,
    /// What stands before one.
    owners: BTreeSet<&'a str>,
    pub bound: BTreeSet<&'a str>,
    /// Parameters and declared variables, which surely do not mean anything outside.
    pub declared: BTreeSet<&'a str>,
    /// Assigned, whole or in part, or given a method to run.
    pub changed: Vec<&'a str>,
    pub prints: bool,
    pub reads: bool,
    pub answers: bool,
    /// It changes the world.
    pub acts: bool,
}

impl<'a> Mentions<'a> {
    pub fn new(words: &'static Words) -> Self {
        let none = BTreeSet::new;
        Self {
            words,
            skips_functions: false,
            used: none(),
            called: none(),
            members: none(),
            owners: none(),
            bound: none(),
            declared: none(),
            changed: Vec::new(),
            prints: false,
            reads: false,
            answers: false,
            acts: false,
        }
    }

    pub fn of(block: &'a [Stmt], words: &'static Words) -> Self {
        let mut mentions = Self::new(words);
        mentions.block(block);
        mentions
    }

    /// The names that the code gives no meaning to.
    pub fn free(&self, dialect: Dialect) -> impl Iterator<Item = &'a str> {
        // Elsewhere `score = score(x, y)` calls a function and not the variable.
        let calls_variables = matches!(dialect, Dialect::Python | Dialect::JavaScript);
        // Where a record must be declared, `top = {x, y}` makes none.
        let declares_records = matches!(dialect, Dialect::Cpp | Dialect::Pascal);
        let is_free = move |name: &&str| {
            let needs_more =
                (!calls_variables && self.called.contains(name)) || (declares_records && self.owners.contains(name));
            !self.bound.contains(name) || (needs_more && !self.declared.contains(name))
        };
        self.used.iter().copied().filter(is_free)
    }

    /// The same for what a statement does as it runs, without the functions that it only makes.
    pub fn of_running(stmt: &'a Stmt, words: &'static Words) -> Self {
        let mut mentions = Self { skips_functions: true, ..Self::new(words) };
        mentions.stmt(stmt);
        mentions
    }

    pub fn touches_the_outside(&self) -> bool {
        self.prints || self.reads || self.answers || self.acts
    }

    fn declare(&mut self, name: &'a str) {
        self.bound.insert(name);
        self.declared.insert(name);
    }

    fn target(&mut self, target: &'a Expr, is_declared: bool) {
        match &target.kind {
            ExprKind::Name(name) => {
                self.bound.insert(name);
                self.declared.extend(is_declared.then_some(name.as_str()));
                self.changed.push(name);
            }
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                items.iter().for_each(|item| self.target(item, is_declared))
            }
            ExprKind::Spread(inner) | ExprKind::Assign { target: inner, .. } => self.target(inner, is_declared),
            ExprKind::Object(entries) => {
                entries
                    .iter()
                    .for_each(|(Entry::Pair(_, inner) | Entry::Spread(inner))| self.target(inner, is_declared));
            }
            _ => self.changed.extend(root(target)),
        }
    }

    fn typed(&mut self, ty: &'a Type) {
        match ty {
            Type::Named(name) => _ = self.used.insert(&name.text),
            Type::List { element, .. } | Type::Array { element, .. } => self.typed(element),
            _ => {}
        }
    }

    fn call(&mut self, callee: &'a Expr, arguments: &[Expr]) {
        let name = match &callee.kind {
            ExprKind::Name(name) => {
                self.called.insert(name);
                let command = self.words.command(&name.to_lowercase()).filter(|_| arguments.len() > 1);
                self.acts |= command.is_some_and(|command| matches!(command.effect, Effect::Writes | Effect::Acts));
                name
            }
            ExprKind::Builtin(name) => name,
            ExprKind::Member { object, name } => {
                self.prints |= object.as_name() == Some("console");
                self.changed.extend(root(object));
                &name.text
            }
            _ => return,
        };
        let name = name.to_lowercase();
        self.prints |= PRINTING.iter().any(|word| name.contains(word));
        self.reads |= READING.iter().any(|word| name.contains(word));
    }
}

/// The variable that holds a place such as `a[i].b`.
fn root(place: &Expr) -> Option<&str> {
    match &place.kind {
        ExprKind::Index { object, .. } | ExprKind::Member { object, .. } | ExprKind::Deref(object) => root(object),
        _ => place.as_name(),
    }
}

impl<'a> Visit<'a> for Mentions<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) => {
                self.answers |= self.words.has_effect(&name.to_lowercase(), Effect::Answers);
                self.used.insert(name);
            }
            ExprKind::Member { object, name } => {
                self.members.insert(&name.text);
                self.owners.extend(object.as_name());
            }
            ExprKind::Call { callee, arguments } => self.call(callee, arguments),
            ExprKind::Assign { target, value, .. } => self.target(target, matches!(value.kind, ExprKind::Lambda(_))),
            ExprKind::Step { target, .. } | ExprKind::Reference(target) => self.target(target, false),
            ExprKind::Declare(declaration) => self.target(&declaration.pattern, true),
            ExprKind::New { ty, .. } => self.typed(ty),
            ExprKind::Comprehension(comprehension) => {
                for clause in &comprehension.clauses {
                    if let Clause::For { target, .. } = clause {
                        self.target(target, true);
                    }
                }
            }
            _ => {}
        }
        walk::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Declare(declaration) => {
                self.target(&declaration.pattern, true);
                self.typed(&declaration.ty);
            }
            StmtKind::Class(class) => {
                self.declare(&class.name.text);
                self.used.extend(class.parent.iter().map(|parent| parent.text.as_str()));
                class.fields.iter().for_each(|field| self.declare(&field.name.text));
            }
            StmtKind::TypeAlias { name, .. } | StmtKind::Import { alias: Some(name), .. } => self.declare(&name.text),
            StmtKind::Enum { name, members, .. } => {
                self.declare(&name.text);
                members.iter().for_each(|(member, _)| self.declare(&member.text));
            }
            StmtKind::Loop(looped) if let LoopHead::Each { target, declares, .. } = &looped.head => {
                self.target(target, declares.is_some());
            }
            _ => {}
        }
        walk::stmt(self, stmt);
    }

    fn function(&mut self, function: &'a Function) {
        if self.skips_functions {
            return;
        }
        self.declare(&function.name.text);
        for parameter in &function.parameters {
            self.target(&parameter.pattern, true);
            self.typed(&parameter.ty);
        }
        self.typed(&function.returns);
        walk::function(self, function);
    }
}
