//! Names that the compiler would take for one thing: two classes that are called alike, a class whose name is given to something
//! else, and a function's variable that hides the global one from a function inside it.

use std::collections::BTreeMap;

use crate::lang::syntax::ast::*;

pub fn tell_apart(program: &mut Block, text: &str) {
    if text.contains("class ") {
        let mut bindings = Bindings::default();
        bindings.block(program);
        bindings.0.retain(|_, (classes, all)| *classes > 0 && *all > 1);
        let versions = bindings.0.into_keys().map(|name| (name, 0)).collect();
        Classes { versions, inside: Vec::new() }.block(program);
    }
    if text.contains("global ") {
        Globals.block(program);
    }
}

/// How many classes, and how many things in all, get each name in one scope.
#[derive(Default)]
struct Bindings(BTreeMap<String, (usize, usize)>);

impl Bindings {
    fn target(&mut self, target: &Expr) {
        match &target.kind {
            ExprKind::Name(name) => self.0.entry(name.clone()).or_default().1 += 1,
            ExprKind::Tuple(parts) | ExprKind::List(parts) => parts.iter().for_each(|part| self.target(part)),
            ExprKind::Spread(rest) => self.target(rest),
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Bindings {
    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Class(class) => {
                let (classes, all) = self.0.entry(class.name.text.clone()).or_default();
                (*classes, *all) = (*classes + 1, *all + 1);
                return;
            }
            StmtKind::Loop(looped) if let LoopHead::Each { target, .. } = &looped.head => self.target(target),
            _ => {}
        }
        walk::stmt(self, stmt);
    }

    fn expr(&mut self, expr: &'a Expr) {
        if let ExprKind::Assign { target, .. } = &expr.kind {
            self.target(target);
        }
        walk::expr(self, expr);
    }

    fn function(&mut self, _: &'a Function) {}
}

/// Numbers the classes of each such name, and makes the name a variable. Only a class's own code, a parent's place and `except`
/// name the class itself.
struct Classes {
    /// The number of the latest class of each name.
    versions: BTreeMap<String, usize>,
    inside: Vec<String>,
}

impl Classes {
    fn number(&self, name: &mut String) {
        if let Some(version @ 1..) = self.versions.get(name) {
            *name = format!("{name}{}{version}", Name::VERSION);
        }
    }
}

impl VisitMut for Classes {
    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Try { catches, .. } => {
                catches.iter_mut().flat_map(|clause| &mut clause.types).for_each(|class| self.number(&mut class.text))
            }
            StmtKind::Class(class) => {
                class.parent.iter_mut().for_each(|parent| self.number(&mut parent.text));
                let (span, written) = (class.name.span, class.name.text.clone());
                if let Some(version) = self.versions.get_mut(&written) {
                    *version += 1;
                    self.number(&mut class.name.text);
                    let named = Expr::assign(Expr::name(&written, span), None, Expr::name(&class.name.text, span));
                    self.inside.push(written);
                    walk_mut::stmt(self, stmt);
                    self.inside.pop();
                    let class = Stmt::new(std::mem::replace(&mut stmt.kind, StmtKind::Group(Vec::new())), stmt.span);
                    stmt.kind = StmtKind::Group(vec![class, Stmt::expr(named)]);
                    return;
                }
            }
            _ => {}
        }
        walk_mut::stmt(self, stmt);
    }

    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Name(name) if self.inside.contains(name) => self.number(name),
            _ => walk_mut::expr(self, expr),
        }
    }
}

/// The names in the `global` and `nonlocal` statements of some code, each with whether it is `global`.
fn declared_outer(body: &[Stmt], goes_inside: bool) -> Vec<(String, bool)> {
    struct Found(Vec<(String, bool)>, bool);
    impl<'a> Visit<'a> for Found {
        fn stmt(&mut self, stmt: &'a Stmt) {
            if let StmtKind::Outer { names, global } = &stmt.kind {
                self.0.extend(names.iter().map(|name| (name.text.clone(), *global)));
            }
            walk::stmt(self, stmt);
        }

        fn function(&mut self, function: &'a Function) {
            if self.1 {
                walk::function(self, function);
            }
        }
    }
    let mut found = Found(Vec::new(), goes_inside);
    found.block(body);
    found.0
}

struct Globals;

impl VisitMut for Globals {
    fn function(&mut self, function: &mut Function) {
        let (mut locals, own) = (Bindings::default(), declared_outer(&function.body, false));
        function.parameters.iter().for_each(|parameter| locals.target(&parameter.pattern));
        locals.block(&function.body);
        for (name, is_global) in declared_outer(&function.body, true) {
            if is_global && locals.0.remove(&name).is_some() && own.iter().all(|(other, _)| *other != name) {
                walk_mut::function(&mut Local(name), function);
            }
        }
        walk_mut::function(self, function);
    }
}

/// Gives a local variable another name, outside the functions that mean the global one.
struct Local(String);

impl VisitMut for Local {
    fn function(&mut self, function: &mut Function) {
        if !declared_outer(&function.body, false).contains(&(self.0.clone(), true)) {
            walk_mut::function(self, function);
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        if let StmtKind::Outer { names, .. } = &mut stmt.kind {
            names.iter_mut().filter(|name| name.text == self.0).for_each(|name| name.text.push('·'));
        }
        walk_mut::stmt(self, stmt);
    }

    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Name(name) if *name == self.0 => name.push('·'),
            _ => walk_mut::expr(self, expr),
        }
    }
}
