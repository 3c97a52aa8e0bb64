//! What `this` is where no object was given, outside strict mode: the exports at the top level, and in a plain call the
//! global object.

use std::collections::BTreeSet;

use crate::lang::syntax::ast::*;

pub fn undeclared(program: &[Stmt]) -> BTreeSet<String> {
    let mut globals = Globals::default();
    globals.scope(|globals| globals.block(program));
    globals.used
}

pub fn supply_this(program: &mut Block, is_strict: bool) {
    let mut receivers = Receivers { is_strict, globals: undeclared(program), in_function: false, exports: None };
    receivers.block(program);
    if let Some(exports) = receivers.exports {
        let (span, empty) = (exports.span, ExprKind::Object(Vec::new()));
        program.insert(0, Stmt::declare(exports, Type::Inferred, Some(Expr::new(empty, span)), span));
    }
}

struct Receivers {
    is_strict: bool,
    /// The variables that are members of the global object.
    globals: BTreeSet<String>,
    in_function: bool,
    /// The variable for `this` at the top level, once that is mentioned.
    exports: Option<Expr>,
}

impl VisitMut for Receivers {
    fn stmt(&mut self, stmt: &mut Stmt) {
        // A class is always strict.
        if !matches!(stmt.kind, StmtKind::Class(_)) {
            walk_mut::stmt(self, stmt);
        }
    }

    fn function(&mut self, function: &mut Function) {
        let outer = self.in_function;
        self.in_function |= function.receiver == Receiver::This;
        walk_mut::function(self, function);
        self.in_function = outer;
    }

    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            // The global object and the variables are apart here.
            ExprKind::Member { object, name }
                if object.kind == ExprKind::This
                    && self.in_function
                    && !self.is_strict
                    && self.globals.contains(&name.text) =>
            {
                object.rewrite(|this, span| {
                    Expr::logical(LogicalOp::Coalesce, this, Expr::refusal(format!("globalThis.{}", name.text), span))
                });
            }
            ExprKind::This if !self.in_function => {
                *expr = Expr::name("%exports", expr.span);
                self.exports = Some(expr.clone());
            }
            ExprKind::This if !self.is_strict => {
                let global = Expr::builtin(Helper::Global, Vec::new(), expr.span);
                *expr = Expr::logical(LogicalOp::Coalesce, expr.clone(), global);
            }
            _ => walk_mut::expr(self, expr),
        }
    }
}

/// Finds the names that are used where no function around them, nor the top level, declares them.
#[derive(Default)]
struct Globals {
    used: BTreeSet<String>,
    declared: BTreeSet<String>,
}

impl Globals {
    fn scope(&mut self, work: impl FnOnce(&mut Self)) {
        let mut inner = Self::default();
        work(&mut inner);
        self.used.extend(inner.used.difference(&inner.declared).cloned());
    }

    fn declare(&mut self, pattern: &Expr) {
        let mut names = Self::default();
        names.expr(pattern);
        self.declared.append(&mut names.used);
    }
}

impl<'a> Visit<'a> for Globals {
    fn expr(&mut self, expr: &'a Expr) {
        self.used.extend(expr.as_name().map(String::from));
        walk::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Declare(declared) => self.declare(&declared.pattern),
            StmtKind::Loop(looped) if let LoopHead::Each { target, declares: Some(_), .. } = &looped.head => {
                self.declare(target)
            }
            StmtKind::Try { catches, .. } => {
                self.declared.extend(catches.iter().filter_map(|catch| Some(catch.variable.as_ref()?.text.clone())))
            }
            StmtKind::Function(function) => _ = self.declared.insert(function.name.text.clone()),
            _ => {}
        }
        walk::stmt(self, stmt);
    }

    fn function(&mut self, function: &'a Function) {
        self.scope(|inner| {
            function.parameters.iter().for_each(|parameter| inner.declare(&parameter.pattern));
            walk::function(inner, function);
        });
    }
}
