//! Classes in the old style: a function called with `new`, and methods put on its `prototype`.

use std::collections::{BTreeMap, BTreeSet};

use super::functions::{empty_class, method};
use super::{Result, text};
use crate::source::Span;
use crate::syntax::ast::*;

pub fn make_classes(program: &mut Block) -> Result<()> {
    let mut survey = Survey::default();
    survey.block(program);
    if !survey.constructed.is_empty() {
        Converter(&survey.constructed).block(program);
    }
    let mut left = Survey::default();
    left.block(program);
    left.prototype.map_or(Ok(()), |span| Err(text::unsupported(text::prototypes(), span)))
}

#[derive(Default)]
struct Survey {
    /// The names that follow `new`.
    constructed: BTreeSet<String>,
    prototype: Option<Span>,
}

impl<'a> Visit<'a> for Survey {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::New { ty, .. } => {
                if let Type::Named(name) = &**ty {
                    self.constructed.insert(name.text.clone());
                }
            }
            ExprKind::Member { name, .. } if matches!(name.text.as_str(), "prototype" | "__proto__") => {
                self.prototype.get_or_insert(expr.span);
            }
            _ => {}
        }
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

impl Converter<'_> {
    fn class_of(&self, stmt: &Stmt) -> Option<Class> {
        let (name, function) = match &stmt.kind {
            StmtKind::Function(function) => (function.name.clone(), function),
            StmtKind::Declare(declared) => match &declared.value.as_ref()?.kind {
                ExprKind::Lambda(function) => (Name::new(declared.pattern.as_name()?, declared.pattern.span), function),
                _ => return None,
            },
            _ => return None,
        };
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

fn prototype_owner(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Member { object, name } if name.text == "prototype" => object.as_name(),
        _ => None,
    }
}

fn named_method(name: Name, function: &Function) -> Method {
    method(Function { name, ..function.clone() })
}
