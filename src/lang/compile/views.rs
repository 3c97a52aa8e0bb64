//! The library gives a copy for a view of a dictionary, such as `keySet()`. Where a view is only counted, searched or
//! begun, something cheaper stands in for it. Elsewhere a view of a large collection becomes an object that looks into it
//! (see `vm::stand_ins`), unless all its items are wanted at once anyway.

use super::facts::Facts;
use crate::lang::bytecode::Platform;
use crate::lang::syntax::ast::*;
use std::collections::HashSet;

/// No part of a list up to this long is worth a helper's call.
const SHORT_PART: i64 = 127;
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
fn spare_copy(expr: &mut Expr, facts: &Facts) {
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
        (_, Some("len" | "bool")) => replace(only, Helper::ViewedTable, facts),
        (_, Some("iter")) => replace(only, Helper::LiveView, facts),
        (_, Some("reversed")) => replace(only, Helper::View, facts),
        (ExprKind::Member { name, .. }, _) if name.text == "isdisjoint" => {
            replace(receiver_mut(callee), Helper::View, facts)
        }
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

/// `items.stream().map(…)` goes through a collection itself, with no stream between.
fn spare_stream(expr: &mut Expr, facts: &Facts) {
    const FIRST_STAGES: [&str; 5] = ["filter", "map", "mapToInt", "mapToLong", "mapToObj"];
    let ExprKind::Call { callee, arguments } = &expr.kind else { return };
    let (Some((stream, stage)), [function]) = (member(callee), &arguments[..]) else { return };
    if let Some((items, "stream")) = member(stream)
        && FIRST_STAGES.contains(&stage)
        && !facts.bound.contains_key("stream")
        && is_value(items, facts)
    {
        let filters = Expr::new(ExprKind::Bool(stage == "filter"), expr.span);
        *expr = Expr::builtin(Helper::Streamed, vec![items.clone(), function.clone(), filters], expr.span);
    }
}

fn may_stop_early(body: &Block) -> bool {
    struct Exits(bool);
    impl<'a> Visit<'a> for Exits {
        fn stmt(&mut self, stmt: &'a Stmt) {
            self.0 |= matches!(stmt.kind, StmtKind::Break(_) | StmtKind::Return(_));
            walk::stmt(self, stmt);
        }
    }

    let mut exits = Exits(false);
    exits.block(body);
    exits.0
}

/// Whether it is a value, rather than the name of a class or a module.
fn is_value(expr: &Expr, facts: &Facts) -> bool {
    match &expr.kind {
        ExprKind::Member { object, .. } => is_value(object, facts),
        ExprKind::Name(name) => facts.bound.contains_key(name),
        ExprKind::Super | ExprKind::Optional(_) | ExprKind::Spread(_) => false,
        _ => true,
    }
}

fn is_capital(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Name(name) | ExprKind::Member { name: Name { text: name, .. }, .. } if name.starts_with(char::is_uppercase))
}

/// It is shown each statement and each expression before their parts.
pub struct Views<'a> {
    facts: &'a Facts,
    platform: Platform,
    /// The expressions whose copies are as good as anything.
    copied: HashSet<(usize, usize)>,
}

impl<'a> Views<'a> {
    pub fn new(facts: &'a Facts, platform: Platform) -> Self {
        Self { facts, platform, copied: HashSet::new() }
    }

    fn keep_copy(&mut self, expr: &Expr) {
        if matches!(
            expr.kind,
            ExprKind::Member { .. } | ExprKind::Call { .. } | ExprKind::Do { .. } | ExprKind::Cast { .. }
        ) {
            self.copied.insert((expr.span.start as usize, expr.span.end as usize));
        }
    }

    pub fn stmt(&mut self, stmt: &mut Stmt) {
        match (&mut stmt.kind, self.platform) {
            (StmtKind::Loop(looped), Platform::Java | Platform::DotNet | Platform::Node) => {
                let Loop { head: LoopHead::Each { items, .. }, body, .. } = &mut **looped else { return };
                if !may_stop_early(body) {
                    self.keep_copy(items);
                } else if self.platform != Platform::Node {
                    replace(items, Helper::LiveView, self.facts);
                }
            }
            (StmtKind::Loop(looped), Platform::Python) => {
                if let LoopHead::While(condition) = &mut looped.head {
                    replace(condition, Helper::ViewedTable, self.facts);
                }
            }
            (StmtKind::If { branches, .. }, Platform::Python) => {
                branches.iter_mut().for_each(|(condition, _)| replace(condition, Helper::ViewedTable, self.facts))
            }
            _ => {}
        }
    }

    pub fn expr(&mut self, expr: &mut Expr) {
        match (&mut expr.kind, self.platform) {
            (_, Platform::Own) => return,
            (ExprKind::Unary { op: UnaryOp::Not, operand }, Platform::Python) => {
                replace(operand, Helper::ViewedTable, self.facts)
            }

            _ => spare_copy(expr, self.facts),
        }
        if self.platform == Platform::Java {
            spare_stream(expr, self.facts);
        }
        if self.platform != Platform::Python {
            self.look_into(expr);
            self.note_copies(expr);
        }
    }

    fn note_copies(&mut self, expr: &Expr) {
        let is_own = |callee: &Expr| match &callee.kind {
            ExprKind::Member { name: Name { text: name, .. }, .. } | ExprKind::Name(name) => {
                self.facts.bound.contains_key(name)
            }
            _ => false,
        };
        match &expr.kind {
            ExprKind::Call { callee, .. } if callee.is_helper(Helper::Streamed) => {}
            ExprKind::Call { callee, arguments } if !is_own(callee) => {
                arguments.iter().for_each(|argument| self.keep_copy(argument))
            }
            ExprKind::New { arguments, .. } => arguments.iter().for_each(|argument| self.keep_copy(argument)),
            ExprKind::Spread(items) | ExprKind::Logical { op: LogicalOp::Coalesce, right: items, .. } => {
                self.keep_copy(items)
            }
            ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } | ExprKind::Reference(target) => {
                self.keep_copy(target)
            }
            ExprKind::Member { object, name } if self.platform == Platform::Node && name.text != "next" => {
                self.keep_copy(object)
            }
            ExprKind::Call { callee, .. } => self.keep_copy(callee),
            _ => {}
        }
    }

    /// Puts a helper before a view. That gives null for a small collection, and for anything but a collection.
    fn look_into(&self, whole: &mut Expr) {
        let span = whole.span;
        let (member, arguments, is_called) = match &mut whole.kind {
            _ if self.copied.contains(&(span.start as usize, span.end as usize)) => return,
            ExprKind::Call { callee, arguments } => (&mut callee.kind, &mut arguments[..], true),
            member => (member, &mut [][..], false),
        };
        let ExprKind::Member { object, name } = member else { return };
        let (helper, is_method) = match (self.platform, name.text.as_str(), arguments.len()) {
            // It may be a member of an enum.
            (_, name, _) if self.facts.bound.contains_key(name) && is_capital(object) => return,
            (Platform::DotNet, "Keys" | "Values", _) if !is_called => (Helper::TableView, true),
            _ if !is_called => return,
            (Platform::Java, "keySet" | "values" | "entrySet", 0) => (Helper::TableView, true),
            (Platform::Java, "subList", 2) => (Helper::SubList, true),
            (Platform::Java, "reversed", 0) => (Helper::ReversedList, true),
            (Platform::Java, "asList", 1) => (Helper::ArrayAsList, false),
            (Platform::Java, "nCopies", 2) => (Helper::RepeatedItem, false),
            (Platform::Node, "keys" | "values" | "entries", 0) => (Helper::LazyEntries, true),
            _ => return,
        };
        if is_value(object, self.facts) != is_method {
            return;
        }
        let (mut body, mut operands) = (Vec::new(), Vec::new());
        for (place, operand) in is_method.then_some(&mut **object).into_iter().chain(arguments).enumerate() {
            let held = Expr::name(format!("%viewed{place}@{}:{}", span.start, span.end), operand.span);
            body.push(Stmt::declare(held.clone(), Type::Opaque, Some(std::mem::replace(operand, held.clone())), span));
            operands.push(held);
        }
        operands
            .extend([Helper::TableView, Helper::LazyEntries].contains(&helper).then(|| Expr::text(&name.text, span)));
        let is_long = (helper == Helper::SubList).then(|| {
            let length = Expr::binary(BinaryOp::Subtract, operands[2].clone(), operands[1].clone());
            Expr::compare(CompareOp::Greater, length, Expr::int(SHORT_PART, span))
        });
        let mut value = Expr::logical(LogicalOp::Coalesce, Expr::builtin(helper, operands, span), whole.clone());
        if let Some(is_long) = is_long {
            value = Expr::conditional(is_long, value, whole.clone());
        }
        *whole = Expr::new(ExprKind::Do { body, value: Box::new(value) }, span);
    }
}
