//! `__getattr__`, `__setattr__` and descriptors. In a program that has any, each attribute is reached through the library,
//! which calls them. No other program pays for that.

use super::ancestry::Ancestry;
use crate::lang::syntax::ast::*;

/// The methods that `object` has too.
pub const OF_OBJECT: [&str; 3] = ["__getattribute__", "__setattr__", "__delattr__"];
pub const OTHER_HOOKS: [&str; 5] = ["__getattr__", "__get__", "__set__", "__delete__", "__set_name__"];
const BY_NAME: [&str; 4] = ["getattr", "setattr", "hasattr", "delattr"];
/// With the imported names, these start a path in the library.
const TYPES: [&str; 8] = ["object", "int", "float", "str", "list", "tuple", "dict", "set"];

pub fn call_hooks(program: &mut Block, text: &str) {
    let has_property = text.contains("= property(") || text.contains("=property(");
    if !has_property && !OF_OBJECT.iter().chain(&OTHER_HOOKS).any(|hook| text.contains(&format!("def {hook}"))) {
        return;
    }
    let ancestry = Ancestry::of(program);
    Hooks { ancestry, class: None, paths: TYPES.map(String::from).into() }.block(program);
}

struct Hooks {
    ancestry: Ancestry,
    class: Option<String>,
    paths: Vec<String>,
}

impl Hooks {
    fn is_attribute(&self, object: &Expr, name: &Name) -> bool {
        let mut root = object;
        while let ExprKind::Member { object, .. } = &root.kind {
            root = object;
        }
        let is_path = root.as_name().is_some_and(|root| self.paths.iter().any(|path| path == root));
        !(is_path || object.kind == ExprKind::Super || name.text.ends_with("__") || name.text.starts_with('%'))
    }

    /// `owner.name` as an item, which can be read, assigned and deleted.
    fn item(&self, owner: Expr, name: &Name) -> Expr {
        let span = owner.span.to(name.span);
        let key = self.class.as_ref().and_then(|class| name.private_to(class)).unwrap_or_else(|| name.text.clone());
        Expr::index(Expr::builtin(Helper::Attributes, vec![owner], span), Expr::text(key, name.span), span)
    }

    fn target(&mut self, target: &mut Expr) {
        match &mut target.kind {
            ExprKind::Tuple(items) | ExprKind::List(items) => items.iter_mut().for_each(|item| self.target(item)),
            ExprKind::Spread(rest) => self.target(rest),
            ExprKind::Member { object, name } if self.is_attribute(object, name) => {
                self.expr(object);
                *target = self.item((**object).clone(), name);
            }
            _ => walk_mut::expr(self, target),
        }
    }
}

impl VisitMut for Hooks {
    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Import { alias: Some(alias), .. } => self.paths.push(alias.text.clone()),
            StmtKind::Delete(target) => self.target(target),
            StmtKind::Class(class) => {
                let outer = self.class.replace(class.name.text.clone());
                class.methods.iter_mut().for_each(|method| self.function(&mut method.function));
                self.block(&mut class.nested);
                self.class = outer;
                // The last field's value tells the others their names.
                let (span, owner) = (class.name.span, &class.name.text);
                let shared = class.fields.iter().filter(|field| field.is_static).map(|field| &field.name);
                let names = shared.map(|name| Expr::text(name.private_to(owner).unwrap_or(name.text.clone()), span));
                let arguments = std::iter::once(Expr::name(owner, span)).chain(names).collect();
                let value = Some(Expr::builtin(Helper::NameAttributes, arguments, span));
                class.fields.push(Field {
                    name: Name::new("%named", span),
                    ty: Type::Inferred,
                    value,
                    is_static: true,
                });
            }
            _ => walk_mut::stmt(self, stmt),
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        let span = expr.span;
        match &mut expr.kind {
            ExprKind::Assign { target, value, .. } => {
                self.target(target);
                self.expr(value);
            }
            ExprKind::Name(name) if BY_NAME.contains(&name.as_str()) => {
                *expr = Expr::builtin(Helper::Hooked, vec![Expr::text(name.as_str(), span)], span);
            }
            ExprKind::Member { object, name } if self.is_attribute(object, name) => {
                self.expr(object);
                let owner = Expr::name("%owner", span);
                let body = vec![Stmt::declare(owner.clone(), Type::Opaque, Some((**object).clone()), span)];
                let is_hooked = Expr::builtin(Helper::HasHooks, vec![owner.clone()], span);
                let value =
                    Expr::conditional(is_hooked, self.item(owner.clone(), name), Expr::member(owner, name.clone()));
                *expr = Expr::new(ExprKind::Do { body, value: Box::new(value) }, span);
            }
            ExprKind::Call { callee, arguments } => {
                if let ExprKind::Member { object, name } = &callee.kind
                    && object.kind == ExprKind::Super
                    && OF_OBJECT.contains(&name.text.as_str())
                    && self.class.as_ref().is_some_and(|class| self.ancestry.inherits(class, &name.text).is_none())
                {
                    callee.kind = ExprKind::Builtin(format!("object.{}", name.text));
                    arguments.insert(0, Expr::new(ExprKind::This, span));
                }
                walk_mut::expr(self, expr);
            }
            _ => walk_mut::expr(self, expr),
        }
    }
}
