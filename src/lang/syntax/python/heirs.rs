//! What depends on a class's whole line of ancestors: which method gives its text, whether it is abstract, and whose field an
//! assignment through it changes.

use std::collections::{BTreeMap, BTreeSet};

use crate::lang::syntax::ast::*;

/// What stands before the name of a method in that of the field which marks it as abstract.
pub const ABSTRACT: &str = "%abstract ";

pub fn settle(program: &mut Block, text: &str) {
    if !text.contains("class ") {
        return;
    }
    let mut stores = Stores::default();
    stores.block(program);
    // Only a program that catches the error can be valid and still make it.
    let catches = text.contains("except");
    let has_fixed_fields = catches && (text.contains("frozen=True") || text.contains("__slots__"));
    Heirs { known: BTreeMap::new(), stores: stores.0, catches, has_fixed_fields }.block(program);
}

/// Each `name.field = …`.
#[derive(Default)]
struct Stores(BTreeSet<(String, String)>);

impl<'a> Visit<'a> for Stores {
    fn expr(&mut self, expr: &'a Expr) {
        if let ExprKind::Assign { target, .. } = &expr.kind
            && let ExprKind::Member { object, name } = &target.kind
            && let Some(owner) = object.as_name()
        {
            self.0.insert((owner.to_owned(), name.text.clone()));
        }
        walk::expr(self, expr);
    }
}

/// What a class has or inherits.
#[derive(Clone, Default)]
struct Inherited {
    has_str: bool,
    abstract_methods: BTreeSet<String>,
    /// The class that has each shared field.
    owners: BTreeMap<String, String>,
}

struct Heirs {
    known: BTreeMap<String, Inherited>,
    stores: BTreeSet<(String, String)>,
    catches: bool,
    has_fixed_fields: bool,
}

impl Heirs {
    fn class(&mut self, class: &mut Class) {
        let (name, span) = (class.name.text.clone(), class.name.span);
        let mut own =
            class.parent.as_ref().and_then(|parent| self.known.get(&parent.text)).cloned().unwrap_or_default();
        own.has_str |= class.methods.iter().any(|method| method.function.name.text == "__str__");
        for method in &mut class.methods {
            own.abstract_methods.remove(&method.function.name.text);
            if own.has_str && method.function.name.text == "__repr__" {
                method.role = Role::Instance;
            }
        }
        for field in class.fields.iter().filter(|field| field.is_static) {
            own.abstract_methods.remove(&field.name.text);
            own.owners.insert(field.name.text.clone(), name.clone());
        }
        let marks = class.fields.extract_if(.., |field| field.name.text.starts_with(ABSTRACT));
        own.abstract_methods.extend(marks.map(|mark| mark.name.text[ABSTRACT.len()..].to_owned()));
        // A field that the ancestor never changes can be the heir's own from the start.
        for (field, owner) in &mut own.owners {
            let is_stored = |class: &str| self.stores.contains(&(class.to_owned(), field.clone()));
            if is_stored(&name) && !is_stored(owner) && !is_stored("cls") {
                let value = Some(Expr::member(Expr::name(&*owner, span), Name::new(field, span)));
                class.fields.push(Field { name: Name::new(field, span), ty: Type::Inferred, value, is_static: true });
                owner.clone_from(&name);
            }
        }
        self.known.insert(name, own);
    }
}

impl VisitMut for Heirs {
    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Class(class) => self.class(class),
            // It would be refused, where here an object takes any field.
            StmtKind::Try { body, catches, .. } if self.has_fixed_fields && !catches.is_empty() => {
                for stmt in body {
                    if let StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value, .. }, span, .. }) =
                        &mut stmt.kind
                        && matches!(&target.kind, ExprKind::Member { object, .. } if object.as_name() != Some("self"))
                    {
                        **value = Expr::builtin(
                            Helper::Unsupported,
                            vec![Expr::text("frozen=True, __slots__", *span)],
                            *span,
                        );
                    }
                }
            }
            _ => {}
        }
        walk_mut::stmt(self, stmt);
    }

    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        let (span, ExprKind::Call { callee, .. }) = (expr.span, &expr.kind) else { return };
        let Some((class, own)) = callee.as_name().and_then(|name| self.known.get_key_value(name)) else { return };
        if self.catches && !own.abstract_methods.is_empty() {
            let names = Vec::from_iter(own.abstract_methods.iter().map(|name| format!("'{name}'")));
            let words = format!(
                "Can't instantiate abstract class {class} without an implementation for abstract method{} {}",
                if names.len() > 1 { "s" } else { "" },
                names.join(", ")
            );
            let error = Expr::call(Expr::name("TypeError", span), vec![Expr::text(words, span)], span);
            let (body, value) =
                (vec![Stmt::new(StmtKind::Throw(Some(error)), span)], Box::new(Expr::new(ExprKind::Nil, span)));
            *expr = Expr::new(ExprKind::Do { body, value }, span);
        }
    }
}
