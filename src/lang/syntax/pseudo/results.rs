//! What a function gives when it does not say `return`.

use super::assignment::tuple_of;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;

/// The variables whose value a function gives when it has no `return`.
const RESULTS: [&str; 5] = ["знач", "result", "Result", "результат", "Результат"];

/// Returns a value that ends the body, as Rust and Ruby do. A call counts only in a function that
/// `declares_result`.
pub fn give_last_value(body: &mut Block, declares_result: bool) {
    take_last_value(body, declares_result, &Stmt::returning);
}

/// The last value of statements that stand inside an expression. A `return` among them is still the function's.
pub fn as_value(mut body: Block, span: Span) -> Expr {
    let value = Expr::name(format!("%value{}", span.start), span);
    take_last_value(&mut body, true, &|last| Stmt::expr(Expr::assign(value.clone(), None, last)));
    body.insert(0, Stmt::declare(value.clone(), Type::Inferred, Some(Expr::new(ExprKind::Nil, span)), span));
    Expr::new(ExprKind::Do { body, value: Box::new(value) }, span)
}

fn take_last_value(body: &mut Block, declares_result: bool, take: &dyn Fn(Expr) -> Stmt) {
    let Some(last) = body.last_mut() else { return };
    match &mut last.kind {
        StmtKind::If { branches, otherwise } => {
            branches
                .iter_mut()
                .map(|(_, branch)| branch)
                .chain([otherwise])
                .for_each(|branch| take_last_value(branch, declares_result, take));
        }
        StmtKind::Switch { arms, falls_through: false, .. } if declares_result => {
            arms.iter_mut().for_each(|arm| take_last_value(&mut arm.body, true, take));
        }
        StmtKind::Block(inner) if declares_result => take_last_value(inner, true, take),
        StmtKind::Expr(value) => {
            let is_value = match value.kind {
                ExprKind::Compare { .. }
                | ExprKind::Logical { .. }
                | ExprKind::Binary { .. }
                | ExprKind::Unary { .. } => true,
                ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Index { .. } | ExprKind::Conditional { .. } => true,
                ExprKind::Assign { .. } | ExprKind::Step { .. } | ExprKind::Yield { .. } => false,
                _ => declares_result,
            };
            if is_value {
                *last = take(value.clone());
            }
        }
        _ => {}
    }
}

/// Returns `result`, `знач` or the function's own name where the body assigns it and returns nothing.
pub fn give_result(name: &Name, body: &mut Block) {
    struct Search<'a> {
        own_name: &'a str,
        assigned: Option<String>,
        returns_value: bool,
        is_outer: bool,
    }
    impl<'a> Visit<'a> for Search<'_> {
        fn expr(&mut self, expr: &'a Expr) {
            if let ExprKind::Assign { target, .. } = &expr.kind
                && let Some(name) = target.as_name().filter(|name| *name == self.own_name || RESULTS.contains(name))
                && (self.assigned.is_none() || name == self.own_name)
            {
                self.assigned = Some(name.to_owned());
            }
            walk::expr(self, expr);
        }

        fn stmt(&mut self, stmt: &'a Stmt) {
            self.returns_value |= matches!(stmt.kind, StmtKind::Return(Some(_)));
            self.is_outer |= matches!(stmt.kind, StmtKind::Outer { .. });
            walk::stmt(self, stmt);
        }

        fn function(&mut self, _: &'a Function) {}
    }

    let mut search = Search { own_name: &name.text, assigned: None, returns_value: false, is_outer: false };
    search.block(body);
    // Pascal's `exit(0)` may stand beside the function's own name.
    let is_result = |assigned: &String| !search.is_outer && (!search.returns_value || *assigned == name.text);
    let Some(assigned) = search.assigned.filter(is_result) else { return };
    let result = Expr::name(if assigned == name.text { "%result" } else { &assigned }, name.span);
    Rewrite { assigned: &assigned, result: result.clone() }.block(body);
    if assigned == name.text {
        body.insert(0, Stmt::declare(result.clone(), Type::Inferred, Some(Expr::int(0, name.span)), name.span));
    }
    body.push(Stmt::returning(result));
}

/// Returns the variables that the head names, as Go and MATLAB do. They start at 0.
pub fn give_named(results: Expr, body: &mut Block) {
    let span = results.span;
    let count = if let ExprKind::Tuple(names) = &results.kind { names.len() } else { 1 };
    let zeros = tuple_of(vec![Expr::int(0, span); count], span);
    Rewrite { assigned: "", result: results.clone() }.block(body);
    body.insert(0, Stmt::declare(results.clone(), Type::Inferred, Some(zeros), span));
    body.push(Stmt::returning(results));
}

/// Gives bare returns the result, and moves the function's own name to a variable.
struct Rewrite<'a> {
    assigned: &'a str,
    result: Expr,
}
impl VisitMut for Rewrite<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Call { arguments, callee } if callee.as_name().is_some() => {
                arguments.iter_mut().for_each(|argument| self.expr(argument))
            }
            ExprKind::Name(name) if name == self.assigned => expr.kind = self.result.kind.clone(),
            _ => walk_mut::expr(self, expr),
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Return(value @ None) => *value = Some(self.result.clone()),
            _ => walk_mut::stmt(self, stmt),
        }
    }

    fn function(&mut self, _: &mut Function) {}
}
