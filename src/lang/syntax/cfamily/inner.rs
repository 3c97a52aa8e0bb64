//! What a class of Java or C# takes from around it, and when its fields get their values.

use std::collections::BTreeSet;

use super::classes::{method, this};
use super::scope::Builder;
use super::{method_call, nil};
use crate::base::source::Span;
use crate::lang::syntax::ast::*;

/// The names that a class mentions, other than its own members.
fn foreign_names(class: &Class) -> BTreeSet<String> {
    struct Names(BTreeSet<String>);
    impl<'a> Visit<'a> for Names {
        fn expr(&mut self, expr: &'a Expr) {
            match &expr.kind {
                ExprKind::Name(name) | ExprKind::Member { name: Name { text: name, .. }, .. }
                    if expr.as_name().is_some() || name == "this" =>
                {
                    self.0.insert(name.clone());
                }
                _ => walk::expr(self, expr),
            }
        }
    }
    let mut names = Names(BTreeSet::new());
    class.methods.iter().for_each(|method| names.function(&method.function));
    class.fields.iter().filter_map(|field| field.value.as_ref()).for_each(|value| names.expr(value));
    let own = class.fields.iter().map(|field| &field.name).chain(class.methods.iter().map(|own| &own.function.name));
    own.for_each(|name| _ = names.0.remove(&name.text));
    names.0
}

impl Builder<'_> {
    pub fn next_outer(&mut self, span: Span) -> Expr {
        self.global(NEXT_OUTER, Type::Opaque, |_| nil(span), span)
    }

    /// Gives a class a field for the object around it, if it may use that. Static types fill it and go through it.
    pub fn link_to_outer(&mut self, class: &mut Class, outer: &Name) {
        let is_member = |name: &String| {
            name == "this"
                || self.fields.get(&outer.text).is_some_and(|fields| fields.contains_key(name))
                || self.survey.functions.contains(name) && !self.survey.static_functions.contains(name)
        };
        if foreign_names(class).iter().any(is_member) {
            let (name, ty) = (Name::new(OUTER, class.name.span), Type::Named(outer.clone()));
            let value = Some(self.next_outer(name.span));
            class.fields.insert(0, Field { name, ty, value, is_static: false });
        }
    }

    /// An anonymous class keeps copies of the local variables that it uses, which Java lets nobody change. Gives the statements
    /// that hand them over.
    pub fn capture_locals(&mut self, class: &mut Class) -> Block {
        let (span, mut before) = (class.name.span, Vec::new());
        for name in foreign_names(class) {
            if !self.is_variable(&name)
                || name.starts_with('%')
                || self.fields.values().any(|fields| fields.contains_key(&name))
            {
                continue;
            }
            let local = Expr::name(&name, span);
            let ty = self.types.spell(&self.types.of(&local), span);
            let ty = if super::types::is_scalar(&ty) { ty } else { Type::Opaque };
            let passed = self.global(&format!("%captured {name}"), Type::Opaque, |_| nil(span), span);
            before.push(Stmt::expr(Expr::assign(passed.clone(), None, local)));
            class.fields.insert(0, Field { name: Name::new(name, span), ty, value: Some(passed), is_static: false });
        }
        before
    }

    /// In Java an heir's fields get their values after the parent's constructor has run. Only a method that it calls can tell that of a
    /// literal.
    pub fn fill_fields_after_parent(&self, class: &mut Class) {
        let is_constant = |value: &Expr| {
            matches!(
                value.kind,
                ExprKind::Int(_) | ExprKind::Real(_) | ExprKind::Text(_) | ExprKind::Bool(_) | ExprKind::Nil
            )
        };
        let is_seen =
            |field: &Field| self.survey.constructors_call && !self.survey.constants.contains(&field.name.text);
        let can_tell = |field: &Field| {
            !field.is_static && field.value.as_ref().is_some_and(|value| !is_constant(value) || is_seen(field))
        };
        let has_parent = class.parent.as_ref().is_some_and(|parent| self.survey.classes.contains(&parent.text));
        if !self.is_java() || !has_parent || !class.fields.iter().any(can_tell) {
            return;
        }
        let (span, name) = (class.name.span, format!("%fields {}", class.name.text));
        let stores = class.fields.iter_mut().filter(|field| !field.is_static).filter_map(|field| {
            Some(Stmt::expr(Expr::assign(Expr::member(this(span), field.name.clone()), None, field.value.take()?)))
        });
        let filling = Function::new(Name::new(&name, span), Vec::new(), stores.collect(), span);
        if class.methods.iter().all(|own| own.role != Role::Constructor) {
            class
                .methods
                .push(method(Function::new(class.name.clone(), Vec::new(), Vec::new(), span), Role::Constructor));
        }
        for body in
            class.methods.iter_mut().filter(|own| own.role == Role::Constructor).map(|own| &mut own.function.body)
        {
            let calls = |kind| body.iter().position(|stmt| super::parents::is_call_of(stmt, |callee| *callee == kind));
            if let (None, parent) = (calls(ExprKind::This), calls(ExprKind::Super)) {
                body.insert(
                    parent.map_or(0, |at| at + 1),
                    Stmt::expr(method_call(this(span), &name, Vec::new(), span)),
                );
            }
        }
        class.methods.push(method(filling, Role::Instance));
    }

    /// Java's `{ … }` among the members runs with the values of the fields.
    pub fn run_with_fields(&mut self, class: &mut Class, body: Block, span: Span) {
        let name = Name::new(self.fresh_name(), span);
        let value = Some(method_call(this(span), &format!("{} block", name.text), Vec::new(), span));
        let function = Function::new(Name::new(format!("{} block", name.text), span), Vec::new(), body, span);
        class.methods.push(method(function, Role::Instance));
        class.fields.push(Field { name, ty: Type::Opaque, value, is_static: false });
    }
}
