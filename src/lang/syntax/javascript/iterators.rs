//! The library gives an array for `keys()`, `values()` and `entries()`. One that is kept becomes a real iterator, which is used up
//! and follows its collection.

use super::calls::NAMESPACES;
use crate::lang::syntax::ast::*;

pub fn keep(program: &mut Block) {
    Kept.block(program);
}

/// The `items` and the name of the method in `items.keys()` and its kin.
pub fn parts(call: &Expr) -> Option<(&Expr, &Name)> {
    let ExprKind::Call { callee, arguments } = &call.kind else { return None };
    let ExprKind::Member { object, name } = &callee.kind else { return None };
    let is_value = object.kind != ExprKind::Super && !object.as_name().is_some_and(|name| NAMESPACES.contains(&name));
    (arguments.is_empty() && ["keys", "values", "entries"].contains(&name.text.as_str()) && is_value)
        .then_some((object, name))
}

struct Kept;

impl Kept {
    fn value(value: &mut Expr) {
        let Some((items, name)) = parts(value).filter(|(items, _)| !matches!(items.kind, ExprKind::Optional(_))) else {
            return;
        };
        let (span, held) = (value.span, Expr::name("%items", value.span));
        let body = vec![Stmt::declare(held.clone(), Type::Inferred, Some(items.clone()), span)];
        let listed = Expr::call(Expr::member(held.clone(), name.clone()), Vec::new(), span);
        let real = Expr::builtin(Helper::KeptIterator, vec![held, Expr::text(&name.text, span)], span);
        *value = Expr::logical(LogicalOp::Coalesce, real, listed).after(body);
    }
}

/// How often a name is used.
struct Mentions<'a>(&'a str, usize);

impl<'a> Visit<'a> for Mentions<'_> {
    fn expr(&mut self, expr: &'a Expr) {
        self.1 += usize::from(expr.as_name() == Some(self.0));
        walk::expr(self, expr);
    }
}

/// The name of an iterator that the statement at `place` declares, if the block uses it just once.
fn used_once(block: &[Stmt], place: usize) -> Option<String> {
    let StmtKind::Declare(declared) = &block[place].kind else { return None };
    let name = declared.pattern.as_name().filter(|_| declared.binding != Binding::Function)?;
    let mut mentions = declared.value.as_ref().and_then(parts).map(|_| Mentions(name, 0))?;
    block[..place].iter().chain(&block[place + 1..]).for_each(|stmt| mentions.stmt(stmt));
    (mentions.1 == 1).then(|| name.to_owned())
}

impl VisitMut for Kept {
    /// Nothing can tell how far a loop that is an iterator's only use has got, so that loop need not keep count.
    fn block(&mut self, block: &mut [Stmt]) {
        for place in 0..block.len() {
            let Some(name) = used_once(block, place) else { continue };
            for stmt in &mut block[place..] {
                if let StmtKind::Loop(looped) = &mut stmt.kind
                    && let LoopHead::Each { items, .. } = &mut looped.head
                    && items.as_name() == Some(&name)
                {
                    items.rewrite(|iterator, span| Expr::builtin(Helper::UsedUp, vec![iterator], span));
                }
            }
        }
        block.iter_mut().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        walk_mut::stmt(self, stmt);
        match &mut stmt.kind {
            StmtKind::Declare(declared) if declared.pattern.as_name().is_some() => {
                declared.value.iter_mut().for_each(Self::value)
            }
            StmtKind::Return(Some(value)) => Self::value(value),
            _ => {}
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        match &mut expr.kind {
            ExprKind::Assign { value, .. } => Self::value(value),
            ExprKind::Call { callee, arguments } => {
                let is_printed =
                    matches!(&callee.kind, ExprKind::Member { object, .. } if object.as_name() == Some("console"));
                if is_printed || callee.as_name().is_some() || callee.is_helper(Helper::In) {
                    arguments.iter_mut().for_each(Self::value);
                }
            }
            _ => {}
        }
    }
}
