//! When a field gets its first value, where a program can tell: in Java and C# a static one waits for the first use of its class,
//! and in C++ any other takes its turn among those after the colon of a constructor.

use std::collections::BTreeSet;

use super::classes::{method, this};
use super::creation::builtin_call;
use super::lifetimes::classes;
use super::method_call;
use super::parents::is_call_of;
use super::scope::Builder;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;

const START: &str = "%start";
const STARTED: &str = "%started";

/// The names that some code mentions, those of types included.
#[derive(Default)]
struct Mentions(BTreeSet<String>);

impl<'a> Visit<'a> for Mentions {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) => _ = self.0.insert(name.clone()),
            ExprKind::New { ty, .. } if let Type::Named(name) = &**ty => _ = self.0.insert(name.text.clone()),
            _ => {}
        }
        walk::expr(self, expr);
    }
}

fn mentions(value: &Expr) -> BTreeSet<String> {
    let mut found = Mentions::default();
    found.expr(value);
    found.0
}

fn has_static(class: &Class, name: &str) -> bool {
    class.fields.iter().any(|field| field.is_static && field.name.text == name)
}

fn is_main(method: &Method) -> bool {
    method.role == Role::Static && matches!(method.function.name.text.as_str(), "main" | "Main")
}

impl Builder<'_> {
    pub fn order_starts(&self, program: &mut Block) {
        let all = classes(program);
        if self.is_cpp() {
            return FirstValues { builder: self, all: &all }.block(program);
        }
        let mut starts = Starts { builder: self, all: &all, late: BTreeSet::new(), inside: Vec::new() };
        let late = all.iter().filter(|class| starts.first_late_field(class).is_some());
        starts.late = late.map(|class| class.name.text.as_str()).collect();
        if !starts.late.is_empty() {
            starts.block(program);
        }
    }
}

/// A class and its ancestors, nearest first.
fn line<'c>(all: &'c [Class], class: &str) -> impl Iterator<Item = &'c Class> + use<'c> {
    let named = |name: &str| all.iter().find(|known| known.name.text == name);
    std::iter::successors(named(class), move |class| named(&class.parent.as_ref()?.text)).take(all.len())
}

struct Starts<'a, 'w> {
    builder: &'a Builder<'w>,
    all: &'a [Class],
    /// The classes that wait.
    late: BTreeSet<&'a str>,
    /// The classes around the current place.
    inside: Vec<String>,
}

impl Starts<'_, '_> {
    /// The first static field whose value runs the program's code or reads another class's variable. An enum never waits.
    fn first_late_field(&self, class: &Class) -> Option<usize> {
        let survey = &self.builder.survey;
        let is_foreign = |name: &String| {
            survey.classes.contains(name)
                || survey.functions.contains(name)
                || !has_static(class, name) && self.all.iter().any(|other| has_static(other, name))
        };
        let can_tell = |field: &Field| {
            field
                .value
                .as_ref()
                .filter(|_| field.is_static && field.name.text != FULL_NAME)
                .is_some_and(|value| field.name.text.starts_with('%') || mentions(value).iter().any(is_foreign))
        };
        class.fields.iter().position(can_tell).filter(|_| !survey.enums.has(&class.name.text))
    }

    /// What starts a class and its ancestors, as far as they wait and pass the test. Java starts the parent first.
    fn starts(&self, class: &str, test: impl Fn(&Class) -> bool, span: Span) -> Block {
        let start = |class: &Class| {
            let owner = Expr::name(&class.name.text, span);
            let waits = Expr::unary(UnaryOp::Not, Expr::member(owner.clone(), Name::new(STARTED, span)), span);
            let branches = vec![(waits, vec![Stmt::expr(method_call(owner, START, Vec::new(), span))])];
            Stmt::new(StmtKind::If { branches, otherwise: Vec::new() }, span)
        };
        let waiting = line(self.all, class).filter(|class| self.late.contains(class.name.text.as_str()) && test(class));
        let mut starts = Vec::from_iter(waiting.map(start));
        if self.builder.is_java() {
            starts.reverse();
        }
        starts
    }

    /// The class with `main` starts there, before any other code.
    fn may_wait(class: &Class) -> bool {
        !class.methods.iter().any(is_main)
    }

    /// What starts the classes whose static fields these bare names may be.
    fn starts_for(&self, names: &BTreeSet<String>, span: Span) -> Block {
        let is_used = |class: &Class| Self::may_wait(class) && names.iter().any(|name| has_static(class, name));
        self.inside.iter().flat_map(|class| self.starts(class, is_used, span)).collect()
    }

    /// What must start before `Class.field` is used.
    fn starts_of_place(&self, place: &Expr) -> Block {
        let ExprKind::Member { object, name } = &place.kind else { return Vec::new() };
        let owner =
            object.as_name().and_then(|class| line(self.all, class).find(|class| has_static(class, &name.text)));
        let is_constant = |field: &Field| {
            field.name.text == name.text
                && self.builder.survey.constants.contains(&name.text)
                && field.value.as_ref().is_some_and(is_literal)
        };
        let owner = owner.filter(|owner| !owner.fields.iter().any(is_constant));
        owner.map_or(Vec::new(), |owner| self.starts(&owner.name.text, Self::may_wait, place.span))
    }

    fn class(&mut self, class: &mut Class) {
        let (span, first) = (class.name.span, self.first_late_field(class));
        let name = class.name.text.clone();
        for own in &mut class.methods {
            let starts = match own.role {
                _ if is_main(own) => self.starts(&name, |_| true, span),
                Role::Static | Role::Constructor => self.starts(&name, Self::may_wait, span),
                _ => Vec::new(),
            };
            let mut names = Mentions::default();
            names.function(&own.function);
            self.function(&mut own.function);
            let others = self.starts_for(&names.0, span).into_iter().filter(|start| !starts.contains(start));
            own.function.body.splice(0..0, [starts.clone(), others.collect()].concat());
        }
        for value in class.fields.iter_mut().filter_map(|field| field.value.as_mut()) {
            let starts = self.starts_for(&mentions(value), span);
            self.expr(value);
            if !matches!(value.kind, ExprKind::Braces(_)) {
                value.rewrite(|value, _| value.after(starts));
            }
        }
        self.block(&mut class.nested);

        let Some(first) = first else { return };
        let store = |name: &str, value| Stmt::expr(Expr::assign(Expr::name(name, span), None, value));
        let mut body = vec![store(STARTED, Expr::new(ExprKind::Bool(true), span))];
        for field in class.fields[first..].iter_mut().filter(|field| field.is_static) {
            body.extend(field.value.take_if(|value| !is_literal(value)).map(|value| store(&field.name.text, value)));
        }
        class.fields.push(Field { name: Name::new(STARTED, span), ty: Type::Bool, value: None, is_static: true });
        class.methods.push(method(Function::new(Name::new(START, span), Vec::new(), body, span), Role::Static));
    }
}

pub fn is_literal(value: &Expr) -> bool {
    matches!(
        value.kind,
        ExprKind::Int(_) | ExprKind::Real(_) | ExprKind::Text(_) | ExprKind::Char(_) | ExprKind::Bool(_)
    )
}

impl VisitMut for Starts<'_, '_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        let StmtKind::Class(class) = &mut stmt.kind else { return walk_mut::stmt(self, stmt) };
        self.inside.push(class.name.text.clone());
        self.class(class);
        self.inside.pop();
    }

    fn expr(&mut self, expr: &mut Expr) {
        let starts = match &mut expr.kind {
            // A place must stay one.
            ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } | ExprKind::Reference(target)
                if let starts @ [_, ..] = &self.starts_of_place(target)[..] =>
            {
                match &mut expr.kind {
                    ExprKind::Assign { value, .. } => self.expr(value),
                    ExprKind::Reference(_) => return,
                    _ => {}
                }
                return expr.rewrite(|store, _| store.after(starts.to_vec()));
            }
            ExprKind::New { ty, .. } if let Type::Named(class) = &**ty => {
                self.starts(&class.text, Self::may_wait, expr.span)
            }
            _ => self.starts_of_place(expr),
        };
        walk_mut::expr(self, expr);
        if !starts.is_empty() {
            expr.rewrite(|value, _| value.after(starts));
        }
    }
}

/// Moves into the constructors of C++ the values of fields that read other fields or run the program's code.
struct FirstValues<'a, 'w> {
    builder: &'a Builder<'w>,
    all: &'a [Class],
}

/// The field that a step after the colon of a constructor fills.
fn filled(step: &Stmt) -> Option<&str> {
    let StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value, .. }, .. }) = &step.kind else { return None };
    let ExprKind::Member { name, .. } = &target.kind else { return None };
    builtin_call(value, Helper::CFirstValue).map(|_| name.text.as_str())
}

impl FirstValues<'_, '_> {
    fn class(&self, class: &mut Class) {
        let (span, owner) = (class.name.span, class.name.text.clone());
        let is_field =
            |name: &String| line(self.all, &owner).flat_map(|class| &class.fields).any(|own| own.name.text == *name);
        let can_tell = |value: &mut Expr| {
            !matches!(value.kind, ExprKind::Braces(_))
                && mentions(value).iter().any(|name| is_field(name) || self.builder.survey.functions.contains(name))
        };
        let has_constructor = class.methods.iter().any(|own| own.role == Role::Constructor);
        let mut moved = Vec::new();
        let order = Vec::from_iter(class.fields.iter().map(|field| field.name.text.clone()));
        for field in
            class.fields.iter_mut().filter(|field| !field.is_static && (has_constructor || class.parent.is_some()))
        {
            let Some(value) = field.value.take_if(can_tell) else { continue };
            // A method of its own keeps the constructor's parameters out of the value.
            let name = Name::new(format!("%first {} of {owner}", field.name.text), value.span);
            let value_of = method_call(this(span), &name.text, Vec::new(), value.span);
            class
                .methods
                .push(method(Function::new(name, Vec::new(), vec![Stmt::returning(value)], span), Role::Instance));
            let first = Expr::builtin(Helper::CFirstValue, vec![value_of], span);
            moved.push(Stmt::expr(Expr::assign(Expr::member(this(span), field.name.clone()), None, first)));
        }
        if !has_constructor && !moved.is_empty() {
            class
                .methods
                .push(method(Function::new(class.name.clone(), Vec::new(), Vec::new(), span), Role::Constructor));
        }
        for body in
            class.methods.iter_mut().filter(|own| own.role == Role::Constructor).map(|own| &mut own.function.body)
        {
            if body.first().is_some_and(|first| is_call_of(first, |callee| *callee == ExprKind::This)) {
                continue;
            }
            let start =
                usize::from(body.first().is_some_and(|first| is_call_of(first, |callee| *callee == ExprKind::Super)));
            let end = start + body[start..].iter().map_while(filled).count();
            let mut steps = body[start..end].to_vec();
            steps.extend(
                moved.iter().filter(|own| body[start..end].iter().all(|step| filled(step) != filled(own))).cloned(),
            );
            steps.sort_by_key(|step| order.iter().position(|field| Some(field.as_str()) == filled(step)));
            body.splice(start..end, steps);
        }
    }
}

impl VisitMut for FirstValues<'_, '_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        walk_mut::stmt(self, stmt);
        if let StmtKind::Class(class) = &mut stmt.kind {
            self.class(class);
        }
    }
}
