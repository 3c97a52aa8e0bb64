//! Counted loops whose body changes the counter. Compilers refuse them, but the writer means the change to count.

use crate::base::source::Span;
use crate::lang::syntax::ast::{
    BinaryOp, Binding, Block, CompareOp, Expr, ExprKind, LoopHead, Stmt, Type, UnaryOp, Visit, walk,
};

/// Finds an assignment to a name.
struct Changes {
    name: String,
    assigned: bool,
}

impl Changes {
    fn is_counter(&self, expr: &Expr) -> bool {
        expr.as_name().is_some_and(|name| name.to_lowercase() == self.name)
    }
}

impl<'a> Visit<'a> for Changes {
    fn expr(&mut self, expr: &'a Expr) {
        self.assigned |= matches!(&expr.kind, ExprKind::Assign { target, .. } if self.is_counter(target));
        walk::expr(self, expr);
    }
}

/// A loop over `items`, which steps its counter by hand if it is over a range and the body assigns to the counter.
pub fn counted_loop(target: Expr, declares: Option<(Type, Binding)>, items: Expr, body: Block, span: Span) -> Stmt {
    let (ExprKind::Range { from, to, step }, Some(name)) = (&items.kind, target.as_name()) else {
        return Stmt::looped(LoopHead::Each { target, declares, items }, body, span);
    };
    let mut changes = Changes { name: name.to_lowercase(), assigned: false };
    changes.block(&body);
    let step = step.as_deref().cloned().unwrap_or_else(|| Expr::int(1, span));
    let test = match &step.kind {
        ExprKind::Int(1..) => Some(CompareOp::LessEqual),
        ExprKind::Int(..=-1) => Some(CompareOp::GreaterEqual),
        ExprKind::Unary { op: UnaryOp::Negate, operand } if matches!(operand.kind, ExprKind::Int(1..)) => {
            Some(CompareOp::GreaterEqual)
        }
        _ => None,
    };
    let Some(test) = test.filter(|_| changes.assigned && !matches!(from.kind, ExprKind::Char(_))) else {
        return Stmt::looped(LoopHead::Each { target, declares, items }, body, span);
    };

    let (last, first) = (Expr::name("%last", to.span), Expr::clone(from));
    let start = match declares {
        Some((ty, _)) => Stmt::declare(target.clone(), ty, Some(first), span),
        None => Stmt::expr(Expr::assign(target.clone(), None, first)),
    };
    let init = vec![Stmt::declare(last.clone(), Type::Inferred, Some(Expr::clone(to)), span), start];
    let condition = Some(Expr::compare(test, target.clone(), last));
    let step = vec![Stmt::expr(Expr::assign(target, Some(BinaryOp::Add), step))];
    Stmt::looped(LoopHead::For { init, condition, step }, body, span)
}
