//! The errors of Java and C# that only a program with a `catch` for them can tell from going on: a failed cast, a `null` for a
//! number, and a change to a collection that is read-only or being looped over. Only such a program pays for the checks.

use super::assignments::{after, is_plain_place};
use super::guards::{reorders, resizes};
use super::ty::Ty;
use super::{Typer, pass_through};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

impl Typer {
    pub fn is_managed(&self) -> bool {
        self.is(Dialect::Java) || self.is(Dialect::CSharp)
    }

    pub fn watches_changes(&self) -> bool {
        self.survey.catches_changes && self.is_managed()
    }

    /// Follows the call of a library's method with a look at its receiver, if it may change that.
    pub fn watch_call(&mut self, whole: &mut Expr) {
        let (span, ExprKind::Call { callee, .. }) = (whole.span, &mut whole.kind) else { return };
        let ExprKind::Member { object, name } = &mut callee.kind else { return };
        let method = name.text.clone();
        if self.watches_changes() && (resizes(&method) || reorders(&method) || method == "set") {
            let held = self.temporary(span);
            let kept = Stmt::declare(held.clone(), Type::Opaque, Some(std::mem::replace(object, held.clone())), span);
            whole.rewrite(|call, span| after(vec![kept], changed(call, held, &method), span));
        }
    }

    /// The same, for a function of Java's library. Some make a read-only collection.
    pub fn watch_function(&mut self, whole: &mut Expr, path: &str) {
        let ExprKind::Call { arguments, .. } = &whole.kind else { return };
        let first = arguments.first().filter(|first| is_plain_place(first)).cloned();
        let is_constant = matches!(path.split_once('.'), Some(("List" | "Set" | "Map", "of" | "copyOf")))
            || ["Collections.empty", "Collections.singleton"].iter().any(|start| path.starts_with(start));
        match (path, first) {
            _ if !self.watches_changes() => {}
            ("Collections.sort", Some(list)) => whole.rewrite(|call, _| changed(call, list, "sort")),
            _ if is_constant || path == "Arrays.asList" => whole.rewrite(|made, span| {
                Expr::builtin(Helper::ReadOnly, vec![made, Expr::new(ExprKind::Bool(is_constant), span)], span)
            }),
            _ => {}
        }
    }

    /// The same, for C#'s assignment to an item.
    pub fn watch_store(&mut self, whole: &mut Expr) {
        if let ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } = &whole.kind
            && let ExprKind::Index { object, .. } = &target.kind
            && self.watches_changes()
            && self.is(Dialect::CSharp)
            && is_plain_place(object)
        {
            let items = Expr::clone(object);
            whole.rewrite(|store, _| changed(store, items, "[]"));
        }
    }

    pub fn check_cast(&mut self, value: &mut Expr, given: &Ty, wanted: &Ty) {
        let may_fail = match (given, wanted) {
            (Ty::Class(own), Ty::Class(heir)) => own != heir && self.descent(heir, own).is_some(),
            (Ty::Other(_), Ty::Class(_)) => true,
            _ => {
                given.is_object() && (matches!(wanted, Ty::Class(_) | Ty::Text) || wanted.unboxed().scalar().is_some())
            }
        };
        if !may_fail || !self.survey.catches_all || !self.is_managed() {
            return;
        }
        let (held, tested) = (self.temporary(value.span), self.spell(wanted.unboxed(), value.span));
        value.rewrite(|value, span| {
            let fits = Expr::new(ExprKind::Is { value: Box::new(held.clone()), ty: Box::new(tested) }, span);
            let checked =
                Expr::conditional(fits, held.clone(), Expr::builtin(Helper::FailedCast, vec![held.clone()], span));
            after(vec![Stmt::declare(held, Type::Opaque, Some(value), span)], checked, span)
        });
    }

    pub fn check_unboxing(&self, value: &mut Expr, given: &Ty, wanted: &Ty) {
        if self.survey.catches_nulls
            && self.is(Dialect::Java)
            && matches!(given, Ty::Boxed(_))
            && wanted.scalar().is_some()
        {
            pass_through(value, Helper::Unboxed);
        }
    }
}

fn changed(effect: Expr, items: Expr, method: &str) -> Expr {
    let span = effect.span;
    Expr::builtin(Helper::Changed, vec![effect, items, Expr::text(method, span)], span)
}
