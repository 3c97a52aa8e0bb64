//! What a parsed program does with each of its names.

use std::collections::HashMap;

use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::{Effect, Words};

#[derive(Default)]
pub struct Use {
    /// Where it is declared as a variable or given a value.
    pub stores: Vec<Span>,
    pub is_declared: bool,
    /// It names a function, a class, a type or the like.
    pub is_defined: bool,
    pub is_class: bool,
    pub is_method: bool,
    /// It names only functions that take nothing.
    pub takes_nothing: bool,
    pub is_read: bool,
    pub is_called: bool,
    /// It is a coordinate, or something is added to it.
    pub is_number: bool,
}

impl Use {
    pub fn is_bound(&self) -> bool {
        self.is_defined || !self.stores.is_empty()
    }
}

/// What is done with the value of an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose<'a> {
    Called,
    /// It is tested, computed with, or is a statement by itself. A function is of no use there.
    Computed,
    /// It is the only argument of this function.
    Converted(&'a str),
    Stored(&'a str),
    Passed,
}

/// A name with the members that follow it, or members that follow some other value.
pub struct Path<'a> {
    pub root: Option<(&'a str, Span)>,
    pub members: Vec<&'a Name>,
    pub purpose: Purpose<'a>,
}

pub struct Survey<'a> {
    words: &'static Words,
    pub names: HashMap<&'a str, Use>,
    pub paths: Vec<Path<'a>>,
    /// Modules imported under their own names.
    pub modules: Vec<&'a str>,
    /// Targets that take `input()` as it is.
    pub raw_inputs: Vec<&'a Expr>,
    /// `input(x, y)`, or a command as the target of an assignment.
    pub pseudo_call: Option<Span>,
}

impl<'a> Survey<'a> {
    pub fn of(program: &'a [Stmt], words: &'static Words) -> Self {
        let (names, paths, modules, raw_inputs) = Default::default();
        let mut survey = Self { words, names, paths, modules, raw_inputs, pseudo_call: None };
        survey.block(program);
        survey
    }

    pub fn is_bound(&self, name: &str) -> bool {
        self.names.get(name).is_some_and(Use::is_bound)
    }

    fn entry(&mut self, name: &'a str) -> &mut Use {
        self.names.entry(name).or_default()
    }

    fn define(&mut self, name: &'a Name) {
        self.entry(&name.text).is_defined = true;
    }

    fn note_arity(&mut self, function: &'a Function) {
        let entry = self.entry(&function.name.text);
        let mut given = function.parameters.iter().filter(|parameter| parameter.pattern.as_name() != Some("self"));
        entry.takes_nothing = given.next().is_none() && (entry.takes_nothing || !entry.is_defined);
        entry.is_defined = true;
    }

    fn store(&mut self, target: &'a Expr, declares: bool) {
        match &target.kind {
            ExprKind::Name(name) => {
                let entry = self.entry(name);
                entry.stores.push(target.span);
                entry.is_declared |= declares;
            }
            ExprKind::Tuple(items) | ExprKind::List(items) => items.iter().for_each(|item| self.store(item, declares)),
            ExprKind::Object(entries) => {
                entries.iter().for_each(|(Entry::Pair(_, item) | Entry::Spread(item))| self.store(item, declares));
            }
            ExprKind::Spread(inner) => self.store(inner, declares),
            ExprKind::Assign { target, value, .. } => {
                self.store(target, declares);
                self.expr(value);
            }
            ExprKind::Call { callee, .. }
                if callee.as_name().is_some_and(|name| self.words.has_effect(name, Effect::Reads)) =>
            {
                self.pseudo_call = Some(target.span);
            }
            _ => self.expr(target),
        }
    }

    fn declaration(&mut self, declaration: &'a Declaration) {
        self.store(&declaration.pattern, true);
        walk::ty(self, &declaration.ty);
        let purpose = declaration.pattern.as_name().map_or(Purpose::Computed, Purpose::Stored);
        declaration.value.iter().for_each(|value| self.value(value, purpose));
    }

    fn value(&mut self, expr: &'a Expr, purpose: Purpose<'a>) {
        match &expr.kind {
            ExprKind::Name(_) | ExprKind::Member { .. } => self.path(expr, purpose),
            ExprKind::Call { callee, arguments } => self.call(callee, arguments),
            ExprKind::Assign { target, value, .. } => {
                self.store(target, false);
                self.value(value, target.as_name().map_or(Purpose::Passed, Purpose::Stored));
                if matches!(&value.kind, ExprKind::Call { callee, .. } if callee.as_name() == Some("input")) {
                    self.raw_inputs.push(target);
                }
            }
            ExprKind::Step { target, .. } => self.store(target, false),
            ExprKind::Reference(target) => {
                self.store(target, false);
                self.expr(target);
            }
            ExprKind::Declare(declaration) => self.declaration(declaration),
            ExprKind::Comprehension(comprehension) => {
                for clause in &comprehension.clauses {
                    match clause {
                        Clause::For { target, items } => {
                            self.store(target, true);
                            self.value(items, Purpose::Computed);
                        }
                        Clause::If(condition) => self.value(condition, Purpose::Computed),
                    }
                }
                self.expr(&comprehension.element);
            }
            ExprKind::Binary { op, left, right } => {
                if let (BinaryOp::Add | BinaryOp::Subtract, Some(name)) = (op, left.as_name()) {
                    self.entry(name).is_number |= !matches!(right.kind, ExprKind::Text(_));
                }
                [left, right].into_iter().for_each(|operand| self.value(operand, Purpose::Computed));
            }
            ExprKind::Compare { first, links } => {
                let may_be_functions = matches!(links[..], [(CompareOp::Same | CompareOp::NotSame | CompareOp::Equal | CompareOp::NotEqual, ref other)] if !matches!(other.kind, ExprKind::Int(_) | ExprKind::Bool(_)));
                let purpose = if may_be_functions { Purpose::Passed } else { Purpose::Computed };
                std::iter::once(&**first)
                    .chain(links.iter().map(|link| &link.1))
                    .for_each(|operand| self.value(operand, purpose));
            }
            ExprKind::Logical { left, right, .. } if purpose == Purpose::Computed => {
                [left, right].into_iter().for_each(|operand| self.value(operand, purpose));
            }
            ExprKind::Unary { operand, .. } => self.value(operand, Purpose::Computed),
            _ => walk::expr(self, expr),
        }
    }

    fn path(&mut self, mut expr: &'a Expr, purpose: Purpose<'a>) {
        let mut members = Vec::new();
        while let ExprKind::Member { object, name } = &expr.kind {
            members.push(name);
            expr = object;
        }
        members.reverse();
        match expr.as_name() {
            Some(name) => {
                let entry = self.entry(name);
                entry.is_read = true;
                entry.is_called |= purpose == Purpose::Called && members.is_empty();
            }
            None => self.expr(expr),
        }
        self.paths.push(Path { root: expr.as_name().map(|name| (name, expr.span)), members, purpose });
    }

    fn call(&mut self, callee: &'a Expr, arguments: &'a [Expr]) {
        self.value(callee, Purpose::Called);
        let called = match &callee.kind {
            ExprKind::Name(name) | ExprKind::Member { name: Name { text: name, .. }, .. } => name,
            _ => "",
        };
        let names = || arguments.iter().filter_map(Expr::as_name);
        let coordinates = self.words.command(called).filter(|_| callee.as_name().is_some());
        for name in names().take(coordinates.map_or(0, |command| command.coordinates)) {
            self.entry(name).is_number = true;
        }
        if matches!(callee.as_name(), Some("input" | "read")) && names().count() > 1 && !self.is_bound(called) {
            self.pseudo_call = Some(callee.span);
        }
        let purpose = if arguments.len() == 1 { Purpose::Converted(called) } else { Purpose::Passed };
        arguments.iter().for_each(|argument| self.value(argument, purpose));
    }
}

impl<'a> Visit<'a> for Survey<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        self.value(expr, Purpose::Passed);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Expr(expr) => return self.value(expr, Purpose::Computed),
            StmtKind::Declare(declaration) => return self.declaration(declaration),
            StmtKind::If { branches, otherwise } => {
                for (condition, body) in branches {
                    self.value(condition, Purpose::Computed);
                    self.block(body);
                }
                return self.block(otherwise);
            }
            StmtKind::Loop(looped) => {
                match &looped.head {
                    LoopHead::Each { target, declares, items } => {
                        self.store(target, declares.is_some());
                        self.value(items, Purpose::Computed);
                    }
                    LoopHead::While(condition) => self.value(condition, Purpose::Computed),
                    _ => return walk::stmt(self, stmt),
                }
                self.block(&looped.body);
                return self.block(&looped.otherwise);
            }
            StmtKind::Function(function) => self.note_arity(function),
            StmtKind::Class(class) => {
                self.define(&class.name);
                self.entry(&class.name.text).is_class = true;
                for method in class.methods.iter().filter(|method| matches!(method.role, Role::Static | Role::Instance))
                {
                    self.note_arity(&method.function);
                    self.entry(&method.function.name.text).is_method = true;
                }
                for field in &class.fields {
                    self.define(&field.name);
                    self.entry(&field.name.text).takes_nothing = false;
                }
            }
            StmtKind::Import { path, alias: Some(alias) } if path.text == alias.text => self.modules.push(&alias.text),
            StmtKind::TypeAlias { name, .. } | StmtKind::Import { alias: Some(name), .. } => self.define(name),
            StmtKind::Enum { name, members, .. } => {
                std::iter::once(name).chain(members.iter().map(|member| &member.0)).for_each(|name| self.define(name));
            }
            StmtKind::Try { catches, .. } => {
                catches.iter().flat_map(|catch| &catch.variable).for_each(|name| self.define(name));
            }
            _ => {}
        }
        walk::stmt(self, stmt);
    }

    fn function(&mut self, function: &'a Function) {
        self.define(&function.name);
        for parameter in &function.parameters {
            self.store(&parameter.pattern, true);
            // The caller sees what is stored in it.
            parameter
                .pattern
                .as_name()
                .into_iter()
                .for_each(|name| self.entry(name).is_read |= parameter.passing == Passing::Reference);
            walk::ty(self, &parameter.ty);
            parameter.default.iter().for_each(|default| self.expr(default));
        }
        self.block(&function.body);
    }
}
