//! Walks a function in the order that it runs, noting each use of a name.

use std::collections::{HashMap, HashSet};

use super::{References, Usage, Use};
use crate::base::source::Span;
use crate::lang::compile::facts::target_names;
use crate::lang::compile::meaning::Undeclared;
use crate::lang::syntax::ast::*;

pub fn usage_of(parameters: &[Parameter], body: &[Stmt], undeclared: Undeclared, references: References) -> Usage {
    let mut walker = Walker {
        undeclared,
        references,
        usage: Usage::default(),
        flow: Flow::default(),
        declared: HashMap::new(),
        trail: Vec::new(),
    };
    for parameter in parameters {
        walk::ty(&mut walker, &parameter.ty);
        parameter.default.iter().for_each(|default| walker.expr(default));
        walker.declare(&parameter.pattern);
    }
    walker.block(body);
    walker.usage
}

/// Which undeclared names certainly have a value here.
#[derive(Default)]
struct Flow<'a> {
    set: HashSet<&'a str>,
    /// The same in order, so that a branch can be undone.
    order: Vec<&'a str>,
    unreachable: bool,
    /// For each loop around: where `order` stood, and what every `break` so far has had set.
    loops: Vec<(usize, Gained<'a>)>,
}

/// What a branch sets, or `None` if it never comes out at its end.
type Gained<'a> = Option<HashSet<&'a str>>;

fn either<'a>(first: Gained<'a>, second: Gained<'a>) -> Gained<'a> {
    match (first, second) {
        (Some(first), Some(second)) => Some(&first & &second),
        (first, second) => first.or(second),
    }
}

struct Walker<'a, 'r> {
    undeclared: Undeclared,
    references: References<'r>,
    usage: Usage,
    flow: Flow<'a>,
    /// How many declarations of each name are in scope.
    declared: HashMap<&'a str, u32>,
    trail: Vec<&'a str>,
}

fn is_blank(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Nil | ExprKind::Bool(false) | ExprKind::Int(0 | -1) => true,
        ExprKind::Unary { op: UnaryOp::Negate, operand } => matches!(operand.kind, ExprKind::Int(_)),
        ExprKind::Text(text) => text.is_empty(),
        ExprKind::List(items) => items.is_empty(),
        ExprKind::Dict(entries) => entries.is_empty(),
        _ => false,
    }
}

impl<'a> Walker<'a, '_> {
    fn entry(&mut self, name: &str, span: Span) -> &mut Use {
        if !self.usage.names.contains_key(name) {
            self.usage.names.insert(name.to_owned(), Use { span, ..Use::default() });
        }
        self.usage.names.get_mut(name).expect("it was just inserted")
    }

    fn is_declared(&self, name: &str) -> bool {
        self.declared.get(name).is_some_and(|&count| count > 0)
    }

    fn declare_name(&mut self, name: &'a str) {
        *self.declared.entry(name).or_default() += 1;
        self.trail.push(name);
    }

    fn declare(&mut self, pattern: &'a Expr) {
        self.pattern_parts(pattern);
        target_names(pattern, &mut |name, _| self.declare_name(name));
    }

    /// Visits what a target reads: indices, objects and defaults.
    fn pattern_parts(&mut self, target: &'a Expr) {
        match &target.kind {
            ExprKind::Name(_) => {}
            ExprKind::Tuple(items) | ExprKind::List(items) => items.iter().for_each(|item| self.pattern_parts(item)),
            ExprKind::Spread(inner) => self.pattern_parts(inner),
            ExprKind::Assign { target, value, .. } => {
                self.expr(value);
                self.pattern_parts(target);
            }
            ExprKind::Object(entries) => {
                for entry in entries {
                    if let Entry::Pair(key, _) = entry {
                        self.expr(key);
                    }
                    let (Entry::Pair(_, inner) | Entry::Spread(inner)) = entry;
                    self.pattern_parts(inner);
                }
            }
            _ => self.expr(target),
        }
    }

    fn write(&mut self, name: &'a str, span: Span, is_computed: bool) {
        let is_declared = self.is_declared(name);
        let usage = self.entry(name, span);
        usage.writes += 1;
        usage.computed |= is_computed;
        usage.assigned |= !is_declared;
        if !is_declared && self.flow.set.insert(name) {
            self.flow.order.push(name);
        }
    }

    fn assign(&mut self, target: &'a Expr, is_computed: bool) {
        self.pattern_parts(target);
        target_names(target, &mut |name, expr| self.write(name, expr.span, is_computed));
    }

    /// A place that something else may read or write later.
    fn refer(&mut self, place: &'a Expr) {
        let named = if let ExprKind::Declare(declaration) = &place.kind { &declaration.pattern } else { place };
        if !std::ptr::eq(named, place) || named.as_name().is_none() {
            self.expr(place);
        }
        if let Some(name) = named.as_name() {
            let is_declared = self.is_declared(name);
            let usage = self.entry(name, named.span);
            (usage.referenced, usage.computed) = (true, true);
            usage.writes += 1;
            usage.read |= !is_declared;
        }
    }

    fn bind(&mut self, pattern: &'a Expr, binding: Binding, is_computed: bool) {
        if binding == Binding::Function {
            target_names(pattern, &mut |name, expr| {
                let is_declared = self.is_declared(name);
                self.entry(name, expr.span).declared_for_function |= !is_declared;
            });
            return self.assign(pattern, is_computed);
        }
        self.declare(pattern);
        target_names(pattern, &mut |name, expr| self.entry(name, expr.span).computed |= is_computed);
    }

    fn declaration(&mut self, declaration: &'a Declaration) {
        walk::ty(self, &declaration.ty);
        match &declaration.value {
            Some(value) if declaration.binding == Binding::Reference => self.refer(value),
            Some(value) => self.expr(value),
            // JavaScript's bare `var` gives no value.
            None if declaration.binding == Binding::Function && self.undeclared == Undeclared::Global => {
                return target_names(&declaration.pattern, &mut |name, expr| {
                    let is_declared = self.is_declared(name);
                    self.entry(name, expr.span).declared_for_function |= !is_declared;
                });
            }
            None => {}
        }
        self.bind(
            &declaration.pattern,
            declaration.binding,
            declaration.value.as_ref().is_some_and(|value| !is_blank(value)),
        );
        if declaration.binding == Binding::Function && declaration.value.is_none() {
            target_names(&declaration.pattern, &mut |name, expr| self.entry(name, expr.span).writes -= 1);
        }
    }

    fn scoped(&mut self, work: impl FnOnce(&mut Self)) {
        let mark = self.trail.len();
        work(self);
        for name in self.trail.split_off(mark) {
            self.declared.entry(name).and_modify(|count| *count -= 1);
        }
    }

    /// Walks code that may not run, and undoes what it sets.
    fn branch(&mut self, work: impl FnOnce(&mut Self)) -> Gained<'a> {
        let (mark, was_unreachable) = (self.flow.order.len(), self.flow.unreachable);
        work(self);
        let gained: HashSet<_> = self.flow.order.drain(mark..).collect();
        gained.iter().for_each(|name| _ = self.flow.set.remove(name));
        (!std::mem::replace(&mut self.flow.unreachable, was_unreachable)).then_some(gained)
    }

    fn branch_block(&mut self, block: &'a [Stmt]) -> Gained<'a> {
        self.branch(|walker| walker.scoped(|walker| walker.block(block)))
    }

    fn gain(&mut self, gained: Gained<'a>) {
        match gained {
            Some(names) => self.flow.order.extend(names.into_iter().filter(|name| self.flow.set.insert(name))),
            None => self.flow.unreachable = true,
        }
    }

    fn looped(&mut self, looped: &'a Loop) {
        match &looped.head {
            LoopHead::While(first) | LoopHead::Times(first) | LoopHead::Each { items: first, .. } => self.expr(first),
            LoopHead::For { init, condition, .. } => {
                let assigned_first = init.iter().filter_map(|stmt| match &stmt.kind {
                    StmtKind::Expr(Expr { kind: ExprKind::Assign { target, op: None, .. }, .. }) => Some(target),
                    _ => None,
                });
                self.block(init);
                assigned_first.for_each(|target| self.count_loop(target));
                condition.iter().for_each(|condition| self.expr(condition));
            }
            LoopHead::DoWhile(_) => {}
        }
        self.flow.loops.push((self.flow.order.len(), None));
        let at_end = self.branch(|walker| {
            let mut counter = None;
            if let LoopHead::Each { target, declares, .. } = &looped.head {
                match declares {
                    Some((_, binding)) => walker.bind(target, *binding, true),
                    None => walker.assign(target, true),
                }
                walker.count_loop(target);
                counter = target.as_name().map(|name| (name, target.span, walker.usage.of(name).writes));
            }
            walker.block(&looped.body);
            if let Some((_, span, _)) = counter.filter(|&(name, _, writes)| walker.usage.of(name).writes != writes) {
                walker.usage.disturbed_counters.insert(span);
            }
            match &looped.head {
                LoopHead::DoWhile(condition) => walker.expr(condition),
                LoopHead::For { step, .. } => walker.block(step),
                _ => {}
            }
        });
        let (_, at_breaks) = self.flow.loops.pop().expect("it was pushed above");
        match &looped.head {
            LoopHead::While(Expr { kind: ExprKind::Bool(true) | ExprKind::Int(1), .. })
            | LoopHead::For { condition: None, .. } => {
                self.gain(at_breaks.or_else(|| Some(HashSet::new())));
            }
            LoopHead::DoWhile(_) => self.gain(either(at_end, at_breaks).or_else(|| Some(HashSet::new()))),
            _ => drop(self.branch_block(&looped.otherwise)),
        }
    }

    fn count_loop(&mut self, target: &'a Expr) {
        target_names(target, &mut |name, expr| {
            let is_declared = self.is_declared(name);
            let usage = self.entry(name, expr.span);
            usage.counts_a_loop |= !is_declared;
            usage.computed = true;
        });
    }

    /// A jump out of the innermost loop, or with `far` out of any.
    fn leave_loop(&mut self, far: bool) {
        let Flow { loops, order, unreachable, .. } = &mut self.flow;
        for (start, gained) in loops.iter_mut().rev().take(if far { usize::MAX } else { 1 }) {
            *gained = either(gained.take(), Some(order[*start..].iter().take(64).copied().collect()));
        }
        *unreachable = true;
    }
}

impl<'a> Visit<'a> for Walker<'a, '_> {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) if !self.is_declared(name) => {
                let is_early = !self.flow.set.contains(name.as_str());
                let usage = self.entry(name, expr.span);
                usage.read = true;
                usage.read_early |= is_early;
                self.usage.early_reads.extend(is_early.then_some(expr.span));
            }
            ExprKind::Assign { target, op, value } => {
                self.expr(value);
                if op.is_some() && target.as_name().is_some() {
                    self.expr(target);
                }
                self.assign(target, op.is_some() || !is_blank(value));
            }
            ExprKind::Step { target, .. } => {
                if target.as_name().is_some() {
                    self.expr(target);
                }
                self.assign(target, true);
            }
            ExprKind::Declare(declaration) => self.declaration(declaration),
            ExprKind::Reference(place) | ExprKind::AddressOf(place) => self.refer(place),
            ExprKind::Do { .. } => self.scoped(|walker| walk::expr(walker, expr)),
            ExprKind::Logical { left, right, .. } => {
                self.expr(left);
                self.branch(|walker| walker.expr(right));
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.expr(condition);
                let gained =
                    either(self.branch(|walker| walker.expr(then)), self.branch(|walker| walker.expr(otherwise)));
                self.gain(gained);
            }
            ExprKind::Call { arguments, .. } | ExprKind::New { arguments, .. } => {
                let mask = (self.references)(expr);
                match &expr.kind {
                    ExprKind::Call { callee, .. } => match &callee.kind {
                        ExprKind::Member { object, .. } if mask & 1 != 0 => self.refer(object),
                        ExprKind::Name(name) if self.undeclared == Undeclared::ByUse && !self.is_declared(name) => {
                            self.entry(name, callee.span).called = true
                        }
                        _ => self.expr(callee),
                    },
                    ExprKind::New { ty, .. }
                        if let Type::Named(name) = &**ty
                            && !self.is_declared(&name.text) =>
                    {
                        self.entry(&name.text, name.span).read = true;
                    }
                    ExprKind::New { ty, .. } => walk::ty(self, ty),
                    _ => {}
                }
                for (place, argument) in arguments.iter().enumerate() {
                    if place < 31 && mask >> (place + 1) & 1 != 0 { self.refer(argument) } else { self.expr(argument) }
                }
            }
            ExprKind::Yield { value, .. } => {
                self.usage.yields = true;
                self.expr(value);
            }
            _ => walk::expr(self, expr),
        }
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Declare(declaration) => self.declaration(declaration),
            StmtKind::Function(function) => {
                match self.undeclared {
                    Undeclared::Local => self.write(&function.name.text, function.name.span, true),
                    // A variable may share the function's name.
                    Undeclared::ByUse => {}
                    Undeclared::Global | Undeclared::OuterOrLocal => self.declare_name(&function.name.text),
                }
                self.function(function);
            }
            StmtKind::Class(class) => {
                self.block(&class.nested);
                class.methods.iter().for_each(|method| self.function(&method.function));
                // Field values are worked out in a function of their own.
                let values = class.fields.iter().map(|field| {
                    Stmt::declare(
                        Expr::name("%field", field.name.span),
                        field.ty.clone(),
                        field.value.clone(),
                        field.name.span,
                    )
                });
                self.absorb(&[], &values.collect::<Vec<_>>());
            }
            // Its bounds are worked out wherever it is used.
            StmtKind::TypeAlias { name, ty } => {
                self.absorb(&[], &[Stmt::declare(Expr::name("%type", name.span), ty.clone(), None, name.span)])
            }
            StmtKind::Outer { names, global } => {
                names.iter().for_each(|name| self.entry(&name.text, name.span).declared_outer = Some(*global));
            }
            StmtKind::Block(block) => self.scoped(|walker| walker.block(block)),
            StmtKind::If { branches, otherwise } => {
                let mut gained = None;
                for (place, (condition, body)) in branches.iter().enumerate() {
                    if place == 0 {
                        self.expr(condition)
                    } else {
                        drop(self.branch(|walker| walker.expr(condition)))
                    }
                    gained = either(gained, self.branch_block(body));
                }
                gained = either(gained, self.branch_block(otherwise));
                self.gain(gained);
            }
            StmtKind::Loop(looped) => self.scoped(|walker| walker.looped(looped)),
            StmtKind::Switch { subject, arms, falls_through } => self.scoped(|walker| {
                walker.expr(subject);
                let mut gained = (*falls_through || arms.iter().all(|arm| !arm.values.is_empty())).then(HashSet::new);
                for arm in arms {
                    arm.values.iter().for_each(|value| walker.expr(value));
                    gained = either(gained, walker.branch(|walker| walker.block(&arm.body)));
                }
                walker.gain(gained);
            }),
            StmtKind::Labelled { body, .. } => {
                self.flow.unreachable = false;
                self.branch(|walker| walker.stmt(body));
            }
            StmtKind::Try { body, catches, otherwise, finally } => {
                let mut gained = self.branch(|walker| {
                    [body, otherwise].into_iter().for_each(|block| walker.scoped(|walker| walker.block(block)))
                });
                for catch in catches {
                    self.scoped(|walker| {
                        catch.variable.iter().for_each(|name| walker.declare_name(&name.text));
                        gained = either(gained.take(), walker.branch_block(&catch.body));
                    });
                }
                self.branch_block(finally);
                self.gain(gained);
            }
            StmtKind::Break(label) => self.leave_loop(label.is_some()),
            StmtKind::Continue(_) | StmtKind::Goto(_) => self.flow.unreachable = true,
            StmtKind::Return(value) | StmtKind::Throw(value) => {
                if let Some(value) = value {
                    self.expr(value);
                    target_names(value, &mut |name, expr| self.entry(name, expr.span).returned = true);
                }
                self.flow.unreachable = true;
            }
            StmtKind::Delete(Expr { kind: ExprKind::Name(name), span, .. }) => {
                // A cell or a global notices every read after this.
                self.write(name, *span, true);
                self.entry(name, *span).referenced = true;
            }
            _ => walk::stmt(self, stmt),
        }
    }

    fn function(&mut self, function: &'a Function) {
        self.absorb(&function.parameters, &function.body);
    }
}

impl Walker<'_, '_> {
    /// Takes in what a nested function needs from this one.
    fn absorb(&mut self, parameters: &[Parameter], body: &[Stmt]) {
        let inner = Usage::of_function(parameters, body, self.undeclared, self.references);
        for (name, used) in inner.free(self.undeclared) {
            let is_declared = self.is_declared(name);
            let usage = self.entry(name, used.span);
            usage.captured = true;
            usage.writes += used.writes;
            usage.declared_global_inside |= used.declared_outer == Some(true) || used.declared_global_inside;
            usage.wanted_inside |= used.read_early || (used.wanted_inside && !used.assigned);
            if !is_declared {
                usage.used_inside = true;
                usage.assigned_inside |= used.assigned || used.assigned_inside;
            }
        }
    }
}
