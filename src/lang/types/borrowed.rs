//! What looks into a container that may change: C++'s iterators and Java's views.

use super::assignments::{after, is_plain_place};
use super::ty::{Holder, Ty};
use super::{Typer, take};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{BinaryOp, Expr, ExprKind, Helper, Stmt, Type};

/// No more variables than this are kept on their items.
const MOST_FOLLOWED: usize = 16;

const VIEWS: [&str; 4] = ["subList", "keySet", "entrySet", "values"];
/// The methods, and the functions of `Collections`, that change a collection.
const CHANGES: [&str; 15] = [
    "add",
    "addAll",
    "clear",
    "sort",
    "set",
    "remove",
    "removeIf",
    "removeAll",
    "retainAll",
    "replaceAll",
    "reverse",
    "shuffle",
    "swap",
    "fill",
    "rotate",
];

impl Typer {
    /// An iterator is a position here. One into a list, a set or a map must stay on its item when others come and go,
    /// so each variable that may hold one is moved after such a call.
    pub fn keep_iterators(&mut self, whole: &mut Expr, given: &[Ty]) {
        let span = whole.span;
        let ExprKind::Call { callee, arguments } = &mut whole.kind else { return };
        let ExprKind::Member { object, name } = &callee.kind else { return };
        let is_at_iterator = match (name.text.as_str(), given) {
            _ if !self.is(Dialect::Cpp) || !is_plain_place(object) => return,
            ("insert" | "erase", [Ty::Items(Holder::Linked, _), _, ..])
            | ("erase", [Ty::Items(Holder::Set, _) | Ty::Map(..), Ty::Pointer(_), ..]) => true,
            ("push_front" | "pop_front" | "push_back", [Ty::Items(Holder::Linked, _), ..]) => false,
            _ => return,
        };
        let locals =
            self.scopes[self.frames.last().map_or(0, |frame| frame.scope)..].iter().flat_map(|scope| &scope.variables);
        let mut followed: Vec<String> = locals
            .filter(|(_, variable)| matches!(variable.ty, Ty::Pointer(_)))
            .map(|(name, _)| name.clone())
            .collect();
        followed.sort_unstable();
        followed.dedup();
        followed.truncate(MOST_FOLLOWED);
        if followed.is_empty() {
            return;
        }
        let container = Expr::clone(object);
        let size = || Expr::builtin("size", vec![container.clone()], span);
        let [before, at, result] = [(); 3].map(|()| self.temporary(span));
        let place = match name.text.as_str() {
            _ if is_at_iterator => std::mem::replace(&mut arguments[0], at.clone()),
            "push_back" => size(),
            _ => Expr::int(0, span),
        };
        let held = [(&at, place), (&before, size()), (&result, take(whole))];
        let mut body =
            Vec::from(held.map(|(variable, value)| Stmt::declare(variable.clone(), Type::Opaque, Some(value), span)));
        for variable in followed.into_iter().map(|name| Expr::name(name, span)) {
            let growth = Expr::binary(BinaryOp::Subtract, size(), before.clone());
            let moved =
                Expr::builtin(Helper::CFollow, vec![variable.clone(), container.clone(), at.clone(), growth], span);
            body.push(Stmt::expr(Expr::assign(variable, None, moved)));
        }
        *whole = after(body, result, span);
    }

    /// The method that gave this view of a collection, which in Java writes through and here is a copy.
    pub fn view(&self, expr: &Expr) -> Option<&'static str> {
        match &expr.kind {
            _ if !self.is(Dialect::Java) => None,
            ExprKind::Name(name) => self.variable(name)?.view,
            ExprKind::Call { callee, .. } if let ExprKind::Member { name, .. } = &callee.kind => {
                VIEWS.into_iter().find(|view| *view == name.text && !self.members.contains(*view))
            }
            _ => None,
        }
    }

    /// A call that would change a collection through a view becomes one that is unsupported.
    pub fn refusal(&self, operand: &Expr, operation: &str) -> Option<Expr> {
        let view = self.view(operand)?;
        let changes = CHANGES.contains(&operation) || operation == "iterator" && self.survey.removes_by_iterator;
        let construct = Expr::text(format!("{view}().{operation}()"), operand.span);
        changes.then(|| Expr::builtin(Helper::Unsupported, vec![construct], operand.span))
    }
}
