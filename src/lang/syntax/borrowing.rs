//! Finds what parses in a real language but can only work as pseudo-code.

use std::collections::{HashMap, HashSet};

use super::Dialect;
use super::ast::*;
use super::detect::Candidate;
use crate::base::source::Span;

/// Names that pseudo-code has, and that neither Python nor JavaScript does.
const NAMES: &str = "create push enqueue dequeue top peek append add empty is_empty isEmpty contains size length swap \
    TRUE FALSE println истина ложь длина размер добавить вывод ввод вывести печать создать макс мин";
const NOT_IN_PYTHON: &str = "true false null nil read";
const NOT_IN_JAVASCRIPT: &str = "True False None range len max min abs sum";
const NOT_PYTHON_MEMBERS: &str =
    "size length push push_back isEmpty is_empty contains top peek front enqueue dequeue Count Add добавить длина";

pub fn find(program: &[Stmt], candidate: &Candidate) -> Option<Span> {
    let mut survey = Survey::default();
    survey.block(program);
    let (is_python, is_javascript) = (candidate.dialect == Dialect::Python, candidate.dialect == Dialect::JavaScript);
    let is_declared = |name: &str| survey.declared.contains(&name.to_lowercase());
    let is_unbound = |name: &str| !is_declared(name) && !survey.assigned.contains_key(name);
    let unbound_among = |list: &'static str, uses: &HashMap<&str, Span>| {
        list.split_whitespace().filter(|name| is_unbound(name)).find_map(|name| uses.get(name).copied())
    };

    let foreign = if is_python {
        let name = unbound_among(NAMES, &survey.used).or_else(|| unbound_among(NOT_IN_PYTHON, &survey.used));
        name.or_else(|| unbound_among(NOT_PYTHON_MEMBERS, &survey.members))
    } else if is_javascript {
        unbound_among(NAMES, &survey.used).or_else(|| unbound_among(NOT_IN_JAVASCRIPT, &survey.used))
    } else {
        None
    };
    let reads_into =
        survey.reads_into.filter(|_| (is_python || is_javascript) && is_unbound("input") && is_unbound("read"));
    let indexed_field = survey.indexed_field.filter(|_| is_unbound("field"));

    // The compiler supplies the task's own inputs in every dialect.
    let needs_declarations = !(is_python || (is_javascript && candidate.is_claimed));
    let is_known =
        |name: &str| name.starts_with(['%', '_']) || matches!(name, "x" | "y" | "dir" | "знач") || is_declared(name);
    let undeclared = survey.assigned.iter().filter(|(name, _)| needs_declarations && !is_known(name));
    let undeclared = undeclared.map(|(_, (span, _))| *span).min_by_key(|span| span.start);

    let is_untyped =
        |name: &str| survey.numeric.contains(name) && survey.assigned.get(name).is_some_and(|(_, count)| *count == 1);
    let untyped = survey.raw_inputs.iter().find(|(name, _)| is_python && !candidate.by_extension && is_untyped(name));
    let chain = survey.chain.filter(|_| !is_python && !candidate.is_claimed);
    foreign.or(reads_into).or(indexed_field).or(undeclared).or(untyped.map(|(_, span)| *span)).or(chain)
}

#[derive(Default)]
struct Survey<'a> {
    /// In lower case, for the dialects that ignore it.
    declared: HashSet<String>,
    /// Where each name is first assigned, and how often.
    assigned: HashMap<&'a str, (Span, usize)>,
    used: HashMap<&'a str, Span>,
    members: HashMap<&'a str, Span>,
    /// Variables that take `input()` as it is.
    raw_inputs: Vec<(&'a str, Span)>,
    numeric: HashSet<&'a str>,
    /// `a == b == c`, read as two comparisons.
    chain: Option<Span>,
    /// `input(x, y)`.
    reads_into: Option<Span>,
    /// `field[x][y]`, or `field(x, y)` as a target.
    indexed_field: Option<Span>,
}

impl<'a> Survey<'a> {
    fn bind(&mut self, target: &'a Expr, declares: bool) {
        match &target.kind {
            ExprKind::Name(name) if declares => _ = self.declared.insert(name.to_lowercase()),
            ExprKind::Name(name) => self.assigned.entry(name).or_insert((target.span, 0)).1 += 1,
            ExprKind::Member { name, .. } => _ = self.declared.insert(name.text.to_lowercase()),
            ExprKind::Tuple(items) | ExprKind::List(items) => items.iter().for_each(|item| self.bind(item, declares)),
            ExprKind::Object(entries) => {
                entries.iter().for_each(|(Entry::Pair(_, item) | Entry::Spread(item))| self.bind(item, declares));
            }
            ExprKind::Spread(inner) | ExprKind::Assign { target: inner, .. } => self.bind(inner, declares),
            _ => {}
        }
    }

    fn call(&mut self, called: &str, arguments: &'a [Expr], span: Span) {
        let names = arguments.iter().filter_map(Expr::as_name);
        match called {
            "get" | "field" | "set" | "pop" | "move" => self.numeric.extend(names.take(2)),
            "input" | "read" if names.clone().count() > 1 => self.reads_into = Some(span),
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Survey<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) => _ = self.used.entry(name).or_insert(expr.span),
            ExprKind::Member { object, name } => {
                self.members.entry(&name.text).or_insert(name.span);
                return self.expr(object);
            }
            ExprKind::Assign { target, value, .. } => {
                self.bind(target, false);
                if matches!(&target.kind, ExprKind::Call { callee, .. } if matches!(callee.as_name(), Some("field" | "get")))
                {
                    self.indexed_field = Some(target.span);
                }
                if let (Some(name), ExprKind::Call { callee, .. }) = (target.as_name(), &value.kind)
                    && callee.as_name() == Some("input")
                {
                    self.raw_inputs.push((name, expr.span));
                }
            }
            ExprKind::Declare(declaration) => self.bind(&declaration.pattern, true),
            ExprKind::Comprehension(comprehension) => {
                for clause in &comprehension.clauses {
                    if let Clause::For { target, .. } = clause {
                        self.bind(target, true);
                    }
                }
            }
            ExprKind::Call { callee, arguments } => self.call(callee.as_name().unwrap_or(""), arguments, expr.span),
            ExprKind::Binary { op: BinaryOp::Add | BinaryOp::Subtract, left, right }
                if !matches!(right.kind, ExprKind::Text(_)) =>
            {
                self.numeric.extend(left.as_name());
            }
            ExprKind::Index { object, .. } if object.as_name() == Some("field") => self.indexed_field = Some(expr.span),
            ExprKind::Compare { first, links } if super::traps::is_broken_chain(first, links) => {
                self.chain = Some(expr.span)
            }
            _ => {}
        }
        walk::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Declare(declaration) => self.bind(&declaration.pattern, true),
            StmtKind::Loop(looped) => {
                if let LoopHead::Each { target, declares, .. } = &looped.head {
                    self.bind(target, declares.is_some());
                }
            }
            StmtKind::Import { path, alias: None } if path.text == "operator" => {
                self.declared.insert("add".to_owned());
            }
            _ => {}
        }
        walk::stmt(self, stmt);
    }

    fn function(&mut self, function: &'a Function) {
        function.parameters.iter().for_each(|parameter| self.bind(&parameter.pattern, true));
        walk::function(self, function);
    }

    fn name(&mut self, name: &'a Name) {
        self.declared.insert(name.text.to_lowercase());
    }
}
