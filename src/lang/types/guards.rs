//! In Java and C# a collection must not change its size during a loop over it. In C++ a set or a map may grow, but a loop
//! here would meet the new items out of their order.

use std::collections::HashSet;

use super::assignments::{after, is_plain_place};
use super::changes::Changes;
use super::ty::{Holder, Ty};
use super::{Typer, take};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

const RESIZING: &str = "add addAll addFirst addLast put putAll putIfAbsent offer push pop poll remove removeAll \
    removeIf retainAll removeFirst removeLast clear Add AddRange Insert Remove RemoveAt RemoveAll RemoveRange Clear \
    Push Pop Enqueue Dequeue TryAdd UnionWith __c_remove_value insert emplace erase push_front pop_front";
const VIEWS: [&str; 5] = ["keySet", "entrySet", "values", "Keys", "Values"];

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

/// What some code may do to collections.
#[derive(Default)]
pub struct Resizes {
    /// The holders that it calls a method on which adds or removes.
    called_on: HashSet<String>,
    /// Those that it stores an item in, which adds to a dictionary.
    stored_in: HashSet<String>,
    callees: HashSet<String>,
    /// It sorts or reverses something.
    reorders: bool,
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
                ExprKind::Member { name, .. } if matches!(&*name.text, "sort" | "replaceAll" | "Sort" | "Reverse") => {
                    self.reorders = true;
                    self.callees.insert(name.text.clone());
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
    /// Makes a loop check the size of its collection in each round, where its body may change that.
    pub fn guard_size(&mut self, stmt: &mut Stmt) {
        let StmtKind::Loop(looped) = &mut stmt.kind else { return };
        let Loop { head: LoopHead::Each { items, .. }, body, otherwise } = &mut **looped else { return };
        let (span, collection) = (items.span, source(items));
        if self.is_algol() || !is_plain_place(collection) {
            return;
        }
        let (ty, Some(name)) = (self.expr(&mut collection.clone()), holder(collection)) else { return };
        let is_table = matches!(ty, Ty::Map(..) | Ty::Items(Holder::Set, _));
        if !(is_table || matches!(ty, Ty::Items(..)) && !self.is(Dialect::Cpp)) {
            return;
        }
        let within = Resizes::of(body);
        let is_own = |callee: &String| self.members.contains(callee) || self.routines(callee).is_some();
        let may_change =
            self.resizes.include(name, &ty) && (within.include(name, &ty) || within.callees.iter().any(is_own));
        let may_rewrite = within.reorders || self.is(Dialect::CSharp) && within.stored_in.contains(name);
        let is_exact = (self.survey.catches_changes || self.survey.catches_all && (may_change || may_rewrite))
            && !self.survey.uses_world
            && !self.is(Dialect::Cpp);
        if !may_change && !self.survey.catches_changes && !is_exact {
            return;
        }
        let (held, size) = (self.temporary(span), self.temporary(span));
        let length = || Expr::builtin("len", vec![held.clone()], span);
        // Since .NET Core, a dictionary or a set may lose items.
        let op = if !is_table || self.is(Dialect::Java) { CompareOp::NotEqual } else { CompareOp::Greater };
        let failure = Stmt::expr(match self.is(Dialect::Cpp) {
            true => Expr::refusal("for (… : s) s.insert(…)", span),
            false => Expr::builtin(Helper::ResizedInLoop, vec![held.clone()], span),
        });
        let is_resized = Expr::compare(op, length(), size.clone());
        let branches = vec![(is_resized.clone(), vec![failure])];
        if is_exact {
            let (held, size, is_java) = (held.clone(), size.clone(), self.is(Dialect::Java));
            let mut changes = Changes { held, size, is_resized, is_table, is_java };
            changes.block(body);
        }
        let check = Stmt::new(StmtKind::If { branches, otherwise: Vec::new() }, span);
        // Java asks whether an item is left before it checks, and C# checks first.
        if self.is(Dialect::CSharp) {
            otherwise.push(check.clone());
        }
        body.insert(0, check);
        let noted = [(&held, take(collection)), (&size, length())]
            .map(|(variable, value)| Stmt::expr(Expr::assign(variable.clone(), None, value)));
        *collection = after(noted.into(), held.clone(), span);
        let mut group = Vec::from([held, size].map(|variable| Stmt::declare(variable, Type::Opaque, None, span)));
        group.push(Stmt::new(std::mem::replace(&mut stmt.kind, StmtKind::Group(Vec::new())), stmt.span));
        stmt.kind = StmtKind::Group(group);
    }
}
