//! In Java and C# a collection must not change its size during a loop over it. In C++ a set or a map may grow, but a loop
//! here would meet the new items out of their order.

use std::collections::HashSet;

use super::assignments::{after, is_plain_place};
use super::ty::{Holder, Ty};
use super::{Typer, take};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

const RESIZING: &str = "add addAll addFirst addLast put putAll putIfAbsent offer push pop poll remove removeAll \
    removeIf retainAll removeFirst removeLast clear Add AddRange Insert Remove RemoveAt RemoveAll RemoveRange Clear \
    merge compute computeIfAbsent computeIfPresent offerFirst offerLast pollFirst pollLast InsertRange ExceptWith \
    Push Pop Enqueue Dequeue TryAdd UnionWith __c_remove_value insert emplace erase push_front pop_front";
/// The members that give a collection's items as they are asked for.
const VIEWS: [&str; 7] = ["keySet", "entrySet", "values", "Keys", "Values", "Where", "Select"];

/// The variable or the field that a place lies in.
pub fn holder(place: &Expr) -> Option<&str> {
    match &place.kind {
        ExprKind::Name(name) => Some(name),
        ExprKind::Member { name, .. } => Some(&name.text),
        ExprKind::Index { object, .. } => holder(object),
        _ => None,
    }
}

pub fn resizes(method: &str) -> bool {
    RESIZING.split_whitespace().any(|known| known == method)
}

pub fn reorders(method: &str) -> bool {
    matches!(method, "sort" | "replaceAll" | "Sort" | "Reverse")
}

/// What some code may do to collections.
#[derive(Default)]
pub struct Resizes {
    /// The holders that it calls a method on which adds or removes.
    called_on: HashSet<String>,
    /// Those that it stores an item in, which adds to a dictionary.
    stored_in: HashSet<String>,
    callees: HashSet<String>,
}

impl Resizes {
    pub fn of(block: &[Stmt]) -> Self {
        let mut found = Self::default();
        found.block(block);
        found
    }

    pub fn include(&self, name: &str, ty: &Ty) -> bool {
        self.called_on.contains(name) || matches!(ty, Ty::Map(..)) && self.stored_in.contains(name)
    }
}

impl<'a> Visit<'a> for Resizes {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Call { callee, .. } => match &callee.kind {
                ExprKind::Member { object, name } if resizes(&name.text) => {
                    self.called_on.extend(holder(object).map(String::from))
                }
                _ => self.callees.extend(holder(callee).map(String::from)),
            },
            ExprKind::Assign { target, op: None, .. } if matches!(target.kind, ExprKind::Index { .. }) => {
                self.stored_in.extend(holder(target).map(String::from))
            }
            _ => {}
        }
        walk::expr(self, expr);
    }
}

/// Whether some code assigns to an item of the container of this name.
pub fn stores_in(block: &[Stmt], container: &str) -> bool {
    struct Finder<'c>(&'c str, bool);
    impl<'a> Visit<'a> for Finder<'_> {
        fn expr(&mut self, expr: &'a Expr) {
            if let ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } = &expr.kind {
                self.1 |= matches!(&target.kind, ExprKind::Index { object, .. } if object.as_name() == Some(self.0));
            }
            walk::expr(self, expr);
        }
    }
    let mut finder = Finder(container, false);
    finder.block(block);
    finder.1
}

/// The collection that a loop's items come from.
fn source(items: &mut Expr) -> &mut Expr {
    let is_view = |expr: &Expr| matches!(&expr.kind, ExprKind::Member { name, .. } if VIEWS.contains(&&*name.text));
    let is_called = matches!(&items.kind, ExprKind::Call { callee, .. } if is_view(callee));
    if !is_called && !is_view(items) {
        return items;
    }
    match &mut items.kind {
        ExprKind::Call { callee, .. } => source(callee),
        ExprKind::Member { object, .. } => object,
        _ => unreachable!("a view is a member or its call"),
    }
}

impl Typer {
    /// Makes a loop check its collection in each round, where its body may change that.
    pub fn guard_size(&mut self, stmt: &mut Stmt) {
        let StmtKind::Loop(looped) = &mut stmt.kind else { return };
        let Loop { head: LoopHead::Each { items, .. }, body, otherwise } = &mut **looped else { return };
        let (span, collection) = (items.span, source(items));
        let counts_changes =
            self.watches_changes() && collection.as_name().is_none_or(|name| self.variable(name).is_some());
        let changing = if counts_changes { None } else { self.changing_type(collection, body) };
        if !counts_changes && changing.is_none() {
            return;
        }
        let (held, noted) = (self.temporary(span), self.temporary(span));
        let measure =
            || Expr::builtin(if counts_changes { Helper::Changes.name() } else { "len" }, vec![held.clone()], span);
        let check = match changing {
            None => Stmt::expr(Expr::builtin(Helper::CheckChanges, vec![held.clone(), noted.clone()], span)),
            Some(ty) => {
                // Since .NET Core, a dictionary or a set may lose items.
                let op =
                    if !is_table(&ty) || self.is(Dialect::Java) { CompareOp::NotEqual } else { CompareOp::Greater };
                let failure = Stmt::expr(match self.is(Dialect::Cpp) {
                    true => Expr::refusal("for (… : s) s.insert(…)", span),
                    false => Expr::builtin(Helper::ResizedInLoop, vec![held.clone()], span),
                });
                let branches = vec![(Expr::compare(op, measure(), noted.clone()), vec![failure])];
                Stmt::new(StmtKind::If { branches, otherwise: Vec::new() }, span)
            }
        };
        // Java asks whether an item is left before it checks, and C# checks first.
        if self.is(Dialect::CSharp) {
            otherwise.push(check.clone());
        }
        body.insert(0, check);
        let first = [(&held, take(collection)), (&noted, measure())]
            .map(|(variable, value)| Stmt::expr(Expr::assign(variable.clone(), None, value)));
        *collection = after(first.into(), held.clone(), span);
        let mut group = Vec::from([held, noted].map(|variable| Stmt::declare(variable, Type::Opaque, None, span)));
        group.push(Stmt::new(std::mem::replace(&mut stmt.kind, StmtKind::Group(Vec::new())), stmt.span));
        stmt.kind = StmtKind::Group(group);
    }

    /// The type of a collection, if a loop over it with this body must mind its size.
    fn changing_type(&mut self, collection: &Expr, body: &[Stmt]) -> Option<Ty> {
        let name = holder(collection).filter(|_| !self.is_algol() && is_plain_place(collection))?;
        let (ty, within) = (self.expr(&mut collection.clone()), Resizes::of(body));
        let is_own = |callee: &String| self.members.contains(callee) || self.routines(callee).is_some();
        let may_change =
            self.resizes.include(name, &ty) && (within.include(name, &ty) || within.callees.iter().any(is_own));
        (may_change && (is_table(&ty) || matches!(ty, Ty::Items(..)) && !self.is(Dialect::Cpp))).then_some(ty)
    }
}

fn is_table(ty: &Ty) -> bool {
    matches!(ty, Ty::Map(..) | Ty::Items(Holder::Set, _))
}
