//! In a file with several parts, a later part may use a function or a table that an earlier one defines.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::names::is_among;
use crate::base::source::Source;
use crate::lang::syntax::ast::{Expr, ExprKind, Function, Stmt, StmtKind, Visit, walk};
use crate::lang::syntax::{ParseOptions, parse};

/// A part that uses one of these means its own entry point or the built-in command.
const NEVER_BORROWED: &str = "main move pop get set field stop";

struct Definition {
    /// Counted from 0.
    lines: Range<usize>,
    uses: Names,
}

/// What one program defines at its top level, and the names that it uses.
#[derive(Default)]
pub struct Definitions {
    defined: BTreeMap<String, Definition>,
    names: Names,
}

impl Definitions {
    /// A program that does not parse lends and borrows nothing.
    pub fn of(source: &Arc<Source>) -> Self {
        let mut found = Self::default();
        let Ok(parsed) = parse(source, &ParseOptions::default()) else { return found };
        found.names.block(&parsed.program);
        for stmt in &parsed.program {
            let Some(name) = defined_name(stmt).filter(|name| !is_among(name, NEVER_BORROWED)) else { continue };
            let end = stmt.span.start + source.slice(stmt.span).trim_end().len() as u32;
            let mut uses = Names::default();
            uses.stmt(stmt);
            let lines = source.line_of(stmt.span.start) - 1..source.line_of(end);
            found.defined.insert(name.to_owned(), Definition { lines, uses });
        }
        found
    }

    /// The lines of the `earlier` programs that define what this one uses and lacks. The nearest definition wins.
    pub fn wanted_from(&self, earlier: &[Definitions]) -> Vec<Range<usize>> {
        let mut wanted: Vec<&String> = self.names.free().collect();
        let mut seen = BTreeSet::new();
        let mut lines = Vec::new();
        while let Some(name) = wanted.pop() {
            let definition = earlier.iter().rev().find_map(|program| program.defined.get(name));
            if let Some(definition) = definition.filter(|_| !self.defined.contains_key(name) && seen.insert(name)) {
                lines.push(definition.lines.clone());
                wanted.extend(definition.uses.free());
            }
        }
        lines
    }
}

/// A function, a class, or a table written out in full. Other variables hold one part's own input and results.
fn defined_name(stmt: &Stmt) -> Option<&str> {
    let (target, value) = match &stmt.kind {
        StmtKind::Function(function) => return Some(&function.name.text),
        StmtKind::Class(class) => return Some(&class.name.text),
        StmtKind::Declare(declared) => (&declared.pattern, declared.value.as_ref()?),
        StmtKind::Expr(Expr { kind: ExprKind::Assign { target, op: None, value }, .. }) => (&**target, &**value),
        _ => return None,
    };
    let is_table = match &value.kind {
        ExprKind::List(items) | ExprKind::Tuple(items) | ExprKind::Braces(items) => !items.is_empty(),
        ExprKind::Dict(entries) | ExprKind::Object(entries) => !entries.is_empty(),
        other => matches!(other, ExprKind::Lambda(_)),
    };
    match &target.kind {
        ExprKind::Name(name) if is_table => Some(name),
        _ => None,
    }
}

#[derive(Default)]
struct Names {
    used: BTreeSet<String>,
    /// Given a value somewhere, in any scope.
    bound: BTreeSet<String>,
}

impl Names {
    fn free(&self) -> impl Iterator<Item = &String> {
        self.used.difference(&self.bound)
    }

    fn bind(&mut self, pattern: &Expr) {
        match &pattern.kind {
            ExprKind::Name(name) => self.bound.extend([name.clone()]),
            ExprKind::Tuple(items) | ExprKind::List(items) => items.iter().for_each(|item| self.bind(item)),
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Names {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) => self.used.extend([name.clone()]),
            ExprKind::Assign { target, .. } => self.bind(target),
            _ => {}
        }
        walk::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        if let StmtKind::Declare(declared) = &stmt.kind {
            self.bind(&declared.pattern);
        }
        walk::stmt(self, stmt);
    }

    fn function(&mut self, function: &'a Function) {
        self.bound.insert(function.name.text.clone());
        function.parameters.iter().for_each(|parameter| self.bind(&parameter.pattern));
        walk::function(self, function);
    }
}
