//! A change that leaves a collection its size still ends a loop over it, in Java and C#. For a program that could catch that
//! error, the loop's statements spoil the size that was noted, so that its next round fails.

use super::assignments::is_plain_place;
use crate::lang::syntax::ast::*;

/// The methods that change a list whatever they are given.
const CHANGING: [&str; 10] = ["add", "addLast", "offer", "Add", "Insert", "Enqueue", "Push", "Sort", "Reverse", "push"];

/// Goes through the body of a loop.
pub struct Changes {
    /// The variable with the collection.
    pub held: Expr,
    /// The variable with its size at the start.
    pub size: Expr,
    /// The test that it has another size now.
    pub is_resized: Expr,
    pub is_table: bool,
    pub is_java: bool,
}

fn when(condition: Expr, effect: Expr) -> Stmt {
    let span = effect.span;
    Stmt::new(StmtKind::If { branches: vec![(condition, vec![Stmt::expr(effect)])], otherwise: Vec::new() }, span)
}

impl Changes {
    fn is_held(&self, place: &Expr) -> Option<Expr> {
        (!self.is_table && is_plain_place(place))
            .then(|| Expr::compare(CompareOp::Same, place.clone(), self.held.clone()))
    }

    fn spoil(&self) -> Expr {
        Expr::assign(self.size.clone(), None, Expr::int(-1, self.size.span))
    }

    /// What notes a change that the size need not show.
    fn note(&self, effect: &Expr) -> Option<Stmt> {
        match &effect.kind {
            ExprKind::Call { callee, arguments } if let ExprKind::Member { object, name } = &callee.kind => {
                // Only some of Java's lists mind these.
                if self.is_java && matches!(&*name.text, "sort" | "replaceAll") && object.as_name() != Some("Arrays") {
                    let list = if object.as_name() == Some("Collections") { arguments.first()? } else { object };
                    let refusal = Expr::refusal(format!("for (… : list) list.{}(…)", name.text), effect.span);
                    return Some(when(self.is_held(list)?, refusal));
                }
                let is_class = matches!(object.as_name(), Some("Array" | "Collections"));
                let is_held = self.is_held(object).filter(|_| CHANGING.contains(&&*name.text) && !is_class)?;
                Some(when(is_held, self.spoil()))
            }
            ExprKind::Assign { target, .. } | ExprKind::Step { target, .. }
                if !self.is_java
                    && let ExprKind::Index { object, .. } = &target.kind =>
            {
                let is_list = Expr::builtin(Helper::IsList, vec![self.held.clone()], effect.span);
                Some(when(Expr::logical(LogicalOp::And, is_list, self.is_held(object)?), self.spoil()))
            }
            _ => None,
        }
    }
}

impl VisitMut for Changes {
    fn expr(&mut self, _: &mut Expr) {}

    fn function(&mut self, _: &mut Function) {}

    fn stmt(&mut self, stmt: &mut Stmt) {
        let StmtKind::Expr(effect) = &stmt.kind else { return walk_mut::stmt(self, stmt) };
        let resizes = match &effect.kind {
            ExprKind::Call { callee, .. } => !matches!(callee.kind, ExprKind::Builtin(_)),
            ExprKind::Assign { target, .. } => self.is_table && matches!(target.kind, ExprKind::Index { .. }),
            kind => matches!(kind, ExprKind::Chosen { .. }),
        };
        let (changed, resized) = (self.note(effect), resizes.then(|| when(self.is_resized.clone(), self.spoil())));
        if changed.is_some() || resized.is_some() {
            stmt.kind = StmtKind::Group([Some(stmt.clone()), changed, resized].into_iter().flatten().collect());
        }
    }
}
