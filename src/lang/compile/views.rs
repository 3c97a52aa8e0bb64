//! The library gives a copy for a view of a dictionary, such as `keySet()`. Where a view is only counted, searched or
//! begun, something cheaper stands in for it.

use super::facts::Facts;
use crate::lang::syntax::ast::*;

const KEYS: [&str; 3] = ["keys", "keySet", "Keys"];
const OTHERS: [&str; 4] = ["values", "Values", "items", "entrySet"];

/// The dictionary and the name of its view, unless the program may have a member of that name.
fn view<'e>(expr: &'e Expr, facts: &Facts) -> Option<(&'e Expr, &'e str)> {
    let (object, name) =
        member(expr).filter(|(object, name)| is_place(object, facts) && !facts.bound.contains_key(*name))?;
    let is_called = matches!(expr.kind, ExprKind::Call { .. });
    ((KEYS.contains(&name) || OTHERS.contains(&name)) && is_called == name.starts_with(char::is_lowercase))
        .then_some((object, name))
}

/// `object.name` or `object.name()`.
fn member(expr: &Expr) -> Option<(&Expr, &str)> {
    match &expr.kind {
        ExprKind::Call { callee, arguments }
            if arguments.is_empty() && matches!(callee.kind, ExprKind::Member { .. }) =>
        {
            member(callee)
        }
        ExprKind::Member { object, name } => Some((object, &name.text)),
        _ => None,
    }
}

fn receiver_mut(expr: &mut Expr) -> &mut Expr {
    match &mut expr.kind {
        ExprKind::Call { callee, .. } => receiver_mut(callee),
        ExprKind::Member { object, .. } => object,
        _ => unreachable!("it is a member or its call"),
    }
}

/// Whether it can be worked out twice, and is the program's own rather than a module.
fn is_place(expr: &Expr, facts: &Facts) -> bool {
    match &expr.kind {
        ExprKind::Member { object, .. } => object.kind == ExprKind::This || is_place(object, facts),
        _ => expr.as_name().is_some_and(|name| facts.bound.contains_key(name)),
    }
}

/// What a helper gives for a view, or the view itself where that gives null.
fn stand_in(helper: Helper, whole: &Expr, facts: &Facts) -> Option<Expr> {
    let (table, name) = view(whole, facts)?;
    let name = (helper != Helper::ViewedTable).then(|| Expr::text(name, whole.span));
    let cheap = Expr::builtin(helper, [table.clone()].into_iter().chain(name).collect(), whole.span);
    Some(Expr::logical(LogicalOp::Coalesce, cheap, whole.clone()))
}

fn replace(whole: &mut Expr, helper: Helper, facts: &Facts) {
    if let Some(cheap) = stand_in(helper, whole, facts) {
        *whole = cheap;
    }
}

/// Rewrites one use of a view.
pub fn spare_copy(expr: &mut Expr, facts: &Facts) {
    let table = |whole: &Expr| stand_in(Helper::ViewedTable, whole, facts);
    let is_called = matches!(expr.kind, ExprKind::Call { .. });
    match member(expr) {
        Some((whole, "size" | "Count")) if let Some(table) = table(whole) => {
            *expr = Expr::builtin("len", vec![table], expr.span)
        }
        Some((cursor, "next")) if is_called && matches!(member(cursor), Some((_, "iterator"))) => {
            replace(receiver_mut(receiver_mut(expr)), Helper::StartOfView, facts)
        }
        Some((_, "next" | "First" | "Any")) if is_called => replace(receiver_mut(expr), Helper::StartOfView, facts),
        _ => {}
    }
    let ExprKind::Call { callee, arguments } = &mut expr.kind else { return };
    let [only] = &mut arguments[..] else { return };
    match (&callee.kind, callee.as_name().filter(|name| !facts.bound.contains_key(*name))) {
        (_, Some("len")) => replace(only, Helper::ViewedTable, facts),
        (_, Some("iter")) => replace(only, Helper::LiveView, facts),
        (ExprKind::Member { object, name }, _)
            if ["contains", "Contains"].contains(&name.text.as_str())
                && view(object, facts).is_some_and(|(_, name)| KEYS.contains(&name))
                && let Some(table) = table(object) =>
        {
            *expr = Expr::new(Expr::compare(CompareOp::In, only.clone(), table).kind, expr.span);
        }
        _ => {}
    }
}

/// Makes a loop over a view that may stop early go through the dictionary itself.
pub fn spare_copy_in_loop(looped: &mut Loop, facts: &Facts) {
    struct Exits(bool);
    impl<'a> Visit<'a> for Exits {
        fn stmt(&mut self, stmt: &'a Stmt) {
            self.0 |= matches!(stmt.kind, StmtKind::Break(_) | StmtKind::Return(_));
            walk::stmt(self, stmt);
        }
    }

    if let LoopHead::Each { items, .. } = &mut looped.head
        && view(items, facts).is_some()
    {
        let mut exits = Exits(false);
        exits.block(&looped.body);
        if exits.0 {
            replace(items, Helper::LiveView, facts);
        }
    }
}
