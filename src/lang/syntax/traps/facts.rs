//! What a program does with its names, as far as the traps depend on it.

use std::collections::{HashMap, HashSet};

use crate::base::source::Span;
use crate::lang::syntax::Words;
use crate::lang::syntax::ast::*;

/// What the whole program does with each name.
#[derive(Default)]
pub struct Facts<'a> {
    words: &'static Words,
    pub lists: HashSet<&'a str>,
    /// Assigned a number or another computed value.
    pub variables: HashSet<&'a str>,
    /// The most indices through which each name is assigned, and the last place where it is.
    pub changed: HashMap<&'a str, (usize, Span)>,
    pub added_to: HashSet<&'a str>,
    /// Used as an index or a coordinate.
    pub whole: HashSet<&'a str>,
}

/// The variable that a statement gives a value, and the value.
pub fn stored(stmt: &Stmt) -> Option<(&str, &Expr)> {
    match &stmt.kind {
        StmtKind::Declare(declaration) => Some((declaration.pattern.as_name()?, declaration.value.as_ref()?)),
        StmtKind::Expr(Expr { kind: ExprKind::Assign { target, op: None, value }, .. }) => {
            Some((target.as_name()?, value))
        }
        _ => None,
    }
}

pub fn callee_name(expr: &Expr) -> Option<(&str, &[Expr])> {
    let ExprKind::Call { callee, arguments } = &expr.kind else { return None };
    match &callee.kind {
        ExprKind::Name(name) | ExprKind::Builtin(name) | ExprKind::Member { name: Name { text: name, .. }, .. } => {
            Some((name, arguments))
        }
        _ => None,
    }
}

/// The expressions in `expr` that must be whole numbers.
pub fn whole_places<'a>(expr: &'a Expr, words: &Words) -> &'a [Expr] {
    match (&expr.kind, callee_name(expr)) {
        (ExprKind::Index { index, .. }, _) => std::slice::from_ref(index),
        (_, Some(("range", arguments))) => arguments,
        (_, Some((name, arguments))) if words.command(name).is_some_and(|command| command.coordinates > 0) => arguments,
        _ => &[],
    }
}

impl<'a> Facts<'a> {
    pub fn new(words: &'static Words) -> Self {
        Self { words, ..Self::default() }
    }

    fn change(&mut self, target: &'a Expr) {
        if let ExprKind::Tuple(targets) | ExprKind::List(targets) = &target.kind {
            return targets.iter().for_each(|target| self.change(target));
        }
        let (mut root, mut depth) = (target, 0);
        while let ExprKind::Index { object, index } = &root.kind {
            (root, depth) =
                (object, depth + if let ExprKind::Tuple(indices) = &index.kind { indices.len() } else { 1 });
        }
        if let Some(name) = root.as_name().filter(|_| depth > 0) {
            let entry = self.changed.entry(name).or_default();
            *entry = (entry.0.max(depth), target.span);
        }
    }
}

impl<'a> Visit<'a> for Facts<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        self.whole.extend(whole_places(expr, self.words).iter().filter_map(Expr::as_name));
        match &expr.kind {
            ExprKind::Assign { target, .. } => self.change(target),
            ExprKind::Member { object, name } if name.text == "add" => self.added_to.extend(object.as_name()),
            _ => {}
        }
        walk::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        if let Some((name, value)) = stored(stmt) {
            let is_list = matches!(value.kind, ExprKind::List(_) | ExprKind::Comprehension(_) | ExprKind::New { .. })
                || callee_name(value).is_some_and(|(name, _)| [Helper::Filled.name(), "from", "fill"].contains(&name))
                || matches!(&value.kind, ExprKind::Binary { left, .. } if matches!(left.kind, ExprKind::List(_)));
            if is_list {
                self.lists.insert(name);
            } else if !matches!(value.kind, ExprKind::Text(_) | ExprKind::Lambda(_)) {
                self.variables.insert(name);
            }
        }
        walk::stmt(self, stmt);
    }
}
