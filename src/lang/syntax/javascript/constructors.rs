//! Classes in the old style: a function called with `new`, and methods put on its `prototype`.
//!
//! Where a program does no more than that they become classes, whose methods are quicker to call. Otherwise they stay
//! functions, with real prototypes.

use std::collections::{BTreeMap, BTreeSet};

use super::functions::{empty_class, method};

use crate::lang::syntax::ast::*;

pub fn make_classes(program: &mut Block) {
    super::extensions::add_to_built_ins(program);
    let mut survey = Survey::of(program);
    if survey.constructed.intersection(&survey.functions).next().is_some() {
        let mut converted = program.clone();
        Converter(&survey.constructed).block(&mut converted);
        let left = Survey::of(&converted);
        if !left.mentions_prototypes && left.borrowed.is_disjoint(&survey.constructed) {
            (*program, survey) = (converted, left);
        }
    }
    Prototypes(&survey.functions).block(program);
}

/// Turns `new`, `instanceof` and `__proto__` into calls, where they concern these functions and no class.
struct Prototypes<'a>(&'a BTreeSet<String>);

impl Prototypes<'_> {
    fn function_named(&self, ty: &Type) -> Option<Expr> {
        let Type::Named(name) = ty else { return None };
        self.0.contains(&name.text).then(|| Expr::name(&name.text, name.span))
    }
}

fn prototype_holder(expr: &Expr) -> Option<Expr> {
    let ExprKind::Member { object, name } = &expr.kind else { return None };
    (name.text == "__proto__").then(|| (**object).clone())
}

impl VisitMut for Prototypes<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        let span = expr.span;
        match &expr.kind {
            ExprKind::New { ty, arguments, .. } if let Some(maker) = self.function_named(ty) => {
                *expr = Expr::builtin(Helper::Construct, [&[maker], &arguments[..]].concat(), span);
            }
            ExprKind::Is { value, ty } if let Some(maker) = self.function_named(ty) => {
                *expr = Expr::builtin(Helper::Instanceof, vec![(**value).clone(), maker], span);
            }
            ExprKind::Assign { target, op: None, value } if let Some(object) = prototype_holder(target) => {
                *expr = Expr::builtin("Object.setPrototypeOf", vec![object, (**value).clone()], span);
            }
            // Its members are not there to be read.
            ExprKind::Member { object, .. } if prototype_owner(object) == Some("Object") => return,
            _ if prototype_owner(expr) == Some("Object") => {
                *expr = Expr::builtin(Helper::ObjectPrototype, Vec::new(), span)
            }
            _ if let Some(object) = prototype_holder(expr) => {
                *expr = Expr::builtin("Object.getPrototypeOf", vec![object], span)
            }
            _ => {}
        }
        walk_mut::expr(self, expr);
    }
}

#[derive(Default)]
struct Survey {
    /// The names that follow `new`.
    constructed: BTreeSet<String>,
    functions: BTreeSet<String>,
    /// The names that are used as values.
    borrowed: BTreeSet<String>,
    mentions_prototypes: bool,
}

impl Survey {
    fn of(program: &[Stmt]) -> Self {
        let mut survey = Self::default();
        survey.block(program);
        survey
    }
}

impl<'a> Visit<'a> for Survey {
    fn stmt(&mut self, stmt: &'a Stmt) {
        self.functions.extend(declared_function(stmt).map(|(name, _)| name.text));
        walk::stmt(self, stmt);
    }

    fn expr(&mut self, expr: &'a Expr) {
        if let ExprKind::New { ty, .. } = &expr.kind
            && let Type::Named(name) = &**ty
        {
            self.constructed.insert(name.text.clone());
        }
        // `for…in` lists a prototype's methods, and not a class's.
        self.mentions_prototypes |= expr.is_helper(Helper::Keys);
        if let ExprKind::Member { name, .. } = &expr.kind {
            self.mentions_prototypes |=
                matches!(&*name.text, "prototype" | "__proto__" | "constructor" | "getPrototypeOf");
        }
        self.borrowed.extend(expr.as_name().map(String::from));
        walk::expr(self, expr);
    }
}

struct Converter<'a>(&'a BTreeSet<String>);

impl VisitMut for Converter<'_> {
    fn block(&mut self, block: &mut [Stmt]) {
        let mut classes = BTreeMap::new();
        for (at, stmt) in block.iter_mut().enumerate() {
            if let Some(class) = self.class_of(stmt) {
                classes.insert(class.name.text.clone(), at);
                stmt.kind = StmtKind::Class(Box::new(class));
            }
        }
        for at in 0..block.len() {
            if let Some((owner, methods)) = prototype_methods(&block[at])
                && let Some(&declared) = classes.get(owner)
                && let StmtKind::Class(class) = &mut block[declared].kind
            {
                class.methods.extend(methods);
                block[at].kind = StmtKind::Group(Vec::new());
            }
        }
        block.iter_mut().for_each(|stmt| self.stmt(stmt));
    }
}

fn declared_function(stmt: &Stmt) -> Option<(Name, &Function)> {
    match &stmt.kind {
        StmtKind::Function(function) => Some((function.name.clone(), function)),
        StmtKind::Declare(declared) => match &declared.value.as_ref()?.kind {
            ExprKind::Lambda(function) => {
                Some((Name::new(declared.pattern.as_name()?, declared.pattern.span), function))
            }
            _ => None,
        },
        _ => None,
    }
}

impl Converter<'_> {
    fn class_of(&self, stmt: &Stmt) -> Option<Class> {
        let (name, function) = declared_function(stmt)?;
        // One that never says `this` builds and returns its own object.
        if function.receiver != Receiver::This || !self.0.contains(&name.text) {
            return None;
        }
        let methods = vec![named_method(Name::new("constructor", name.span), function)];
        Some(Class { methods, ..empty_class(name) })
    }
}

/// Reads `Owner.prototype.name = function…` or `Owner.prototype = { name: function… }`.
fn prototype_methods(stmt: &Stmt) -> Option<(&str, Vec<Method>)> {
    let StmtKind::Expr(Expr { kind: ExprKind::Assign { target, op: None, value }, .. }) = &stmt.kind else {
        return None;
    };
    match (&target.kind, &value.kind) {
        (ExprKind::Member { object, name }, ExprKind::Lambda(function)) => {
            Some((prototype_owner(object)?, vec![named_method(name.clone(), function)]))
        }
        (_, ExprKind::Object(entries)) => {
            let method = |entry: &Entry| {
                let Entry::Pair(key, value) = entry else { return None };
                let (ExprKind::Text(name), ExprKind::Lambda(function)) = (&key.kind, &value.kind) else { return None };
                Some(named_method(Name::new(name, key.span), function))
            };
            Some((prototype_owner(target)?, entries.iter().map(method).collect::<Option<_>>()?))
        }
        _ => None,
    }
}

pub fn prototype_owner(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Member { object, name } if name.text == "prototype" => object.as_name(),
        _ => None,
    }
}

fn named_method(name: Name, function: &Function) -> Method {
    method(Function { name, ..function.clone() })
}
