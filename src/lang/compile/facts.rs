//! What is known of a whole unit before any of it is compiled.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::lang::syntax::ast::*;

#[derive(Default)]
pub struct Facts {
    /// Every name that anything gives a meaning to, with how many places do. Ordered, so that a choice among
    /// them is the same on every run.
    pub bound: BTreeMap<String, u32>,
    /// For each function's name, the arguments that it takes by reference.
    pub references: HashMap<String, u32>,
    /// The whole numbers that never change, as the compiler comes to them.
    pub constants: HashMap<String, i64>,
    /// The names that are assigned, or referred to, after a dot.
    pub changed_members: HashSet<String>,
    /// The names that an `import` gives.
    pub imported: HashSet<String>,
    /// Whether any declaration hides inside an expression.
    pub has_inline_declarations: bool,
}

pub fn reference_mask(function: &Function) -> u32 {
    let by_reference =
        |(place, parameter): (usize, &Parameter)| (parameter.passing == Passing::Reference).then(|| 1 << place);
    function.parameters.iter().take(31).enumerate().filter_map(by_reference).sum()
}

/// Calls `found` with each name that a target assigns.
pub fn target_names<'a>(target: &'a Expr, found: &mut impl FnMut(&'a str, &'a Expr)) {
    match &target.kind {
        ExprKind::Name(name) => found(name, target),
        ExprKind::Tuple(items) | ExprKind::List(items) => items.iter().for_each(|item| target_names(item, found)),
        ExprKind::Spread(inner) | ExprKind::Assign { target: inner, .. } => target_names(inner, found),
        ExprKind::Object(entries) => {
            for Entry::Pair(_, inner) | Entry::Spread(inner) in entries {
                target_names(inner, found);
            }
        }
        _ => {}
    }
}

impl Facts {
    pub fn gather(program: &[Stmt]) -> Self {
        let mut facts = Self::default();
        facts.block(program);
        facts
    }

    fn bind(&mut self, name: &str) {
        match self.bound.get_mut(name) {
            Some(count) => *count += 1,
            None => drop(self.bound.insert(name.to_owned(), 1)),
        }
    }

    fn target(&mut self, target: &Expr, value: Option<&Expr>) {
        target_names(target, &mut |name, _| self.bind(name));
        self.members(target);
        if let (Some(name), Some(ExprKind::Lambda(function))) = (target.as_name(), value.map(|value| &value.kind)) {
            self.signature(name, function);
        }
    }

    fn members(&mut self, target: &Expr) {
        match &target.kind {
            ExprKind::Member { name, .. } => _ = self.changed_members.insert(name.text.clone()),
            ExprKind::Tuple(parts) | ExprKind::List(parts) => parts.iter().for_each(|part| self.members(part)),
            _ => {}
        }
    }

    fn signature(&mut self, name: &str, function: &Function) {
        let mask = reference_mask(function) >> u32::from(function.receiver == Receiver::FirstParameter);
        if mask != 0 {
            *self.references.entry(name.to_owned()).or_default() |= mask;
        }
    }
}

impl<'a> Visit<'a> for Facts {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Assign { target, value, .. } => self.target(target, Some(value)),
            ExprKind::Step { target, .. } | ExprKind::Reference(target) => self.target(target, None),
            ExprKind::Declare(declaration) => {
                self.has_inline_declarations = true;
                self.target(&declaration.pattern, None);
            }
            ExprKind::Comprehension(comprehension) => {
                for clause in &comprehension.clauses {
                    if let Clause::For { target, .. } = clause {
                        self.target(target, None);
                    }
                }
            }
            _ => {}
        }
        walk::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Declare(declaration) => self.target(&declaration.pattern, declaration.value.as_ref()),
            StmtKind::Function(function) => self.bind(&function.name.text),
            StmtKind::Class(class) => {
                self.bind(&class.name.text);
                class.fields.iter().for_each(|field| self.bind(&field.name.text));
                for method in &class.methods {
                    self.bind(&method.function.name.text);
                    if method.role == Role::Constructor {
                        self.signature(&class.name.text, &method.function);
                    }
                }
            }
            StmtKind::TypeAlias { name, .. } => self.bind(&name.text),
            StmtKind::Import { alias: Some(name), .. } => {
                self.bind(&name.text);
                self.imported.insert(name.text.clone());
            }
            StmtKind::Enum { name, members, .. } => {
                self.bind(&name.text);
                members.iter().for_each(|(member, _)| self.bind(&member.text));
            }
            StmtKind::Loop(looped) if let LoopHead::Each { target, .. } = &looped.head => self.target(target, None),
            StmtKind::Try { catches, .. } => {
                catches.iter().flat_map(|catch| &catch.variable).for_each(|name| self.bind(&name.text))
            }
            _ => {}
        }
        walk::stmt(self, stmt);
    }

    fn function(&mut self, function: &'a Function) {
        self.signature(&function.name.text, function);
        function.parameters.iter().for_each(|parameter| self.target(&parameter.pattern, None));
        walk::function(self, function);
    }
}
