//! `__new__`. In a family of classes that has one, `__init__` is a plain method, and the constructor calls the two.

use std::collections::BTreeSet;

use super::ancestry::Ancestry;
use super::{Result, unsupported};
use crate::base::source::Span;
use crate::lang::syntax::ast::*;

pub const NEW: &str = "__new__";
const INIT: &str = "__init__";

messages! {
    new_with_fields() => "`__new__` in a `dataclass`", "`__new__` в `dataclass`";
}

pub fn call_new(program: &mut Block, text: &str) -> Result<()> {
    if !text.contains(NEW) && !text.contains("tuple") && !text.contains("(str)") {
        return Ok(());
    }
    let ancestry = Ancestry::of(program);
    let roots = ancestry.definers(NEW).filter_map(|class| ancestry.root(class)).collect();
    let mut creation = Creation { ancestry: &ancestry, roots, class: None, refused: None };
    creation.block(program);
    creation.refused.map_or(Ok(()), |span| Err(unsupported(new_with_fields(), span)))
}

struct Creation<'a> {
    ancestry: &'a Ancestry,
    roots: BTreeSet<&'a str>,
    /// The class of such a family that is being read.
    class: Option<String>,
    refused: Option<Span>,
}

/// A constructor gives back whatever its first parameter holds in the end.
fn constructor(span: Span) -> Method {
    let values = ["%made", "%given", "%named"].map(|name| Expr::name(name, span));
    let passings = [Passing::Value, Passing::Rest, Passing::Keywords];
    let parameters =
        values.iter().zip(passings).map(|(name, passing)| Parameter { passing, ..Parameter::new(name.clone()) });
    let made = Expr::assign(values[0].clone(), None, Expr::builtin(Helper::Instantiate, values.to_vec(), span));
    let function = Function::new(Name::new(INIT, span), parameters.collect(), vec![Stmt::expr(made)], span);
    Method { function: Function { receiver: Receiver::FirstParameter, ..function }, role: Role::Constructor }
}

impl VisitMut for Creation<'_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        let StmtKind::Class(class) = &mut stmt.kind else { return walk_mut::stmt(self, stmt) };
        let root = self.ancestry.root(&class.name.text).filter(|root| self.roots.contains(root));
        if let Some(root) = root {
            if class.fields.iter().any(|field| !field.is_static) {
                self.refused = Some(class.name.span);
            }
            class.methods.retain(|method| method.role != Role::Instance || method.function.name.text != INIT);
            for method in class.methods.iter_mut().filter(|method| method.role == Role::Constructor) {
                method.role = Role::Instance;
            }
            class.methods.extend((root == class.name.text).then(|| constructor(class.name.span)));
        }
        let outer = std::mem::replace(&mut self.class, root.map(|_| class.name.text.clone()));
        walk_mut::stmt(self, stmt);
        self.class = outer;
    }

    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        let (Some(class), span) = (&self.class, expr.span) else { return };
        match &mut expr.kind {
            ExprKind::Call { callee, .. } if callee.kind == ExprKind::Super => {
                if self.ancestry.inherits(class, INIT).is_some() {
                    **callee = Expr::member(Expr::new(ExprKind::Super, span), Name::new(INIT, span));
                } else if self.ancestry.root(class) != Some(class) {
                    expr.kind = ExprKind::Nil;
                }
            }
            ExprKind::Member { object, name }
                if name.text == NEW
                    && (object.kind == ExprKind::Super || matches!(object.as_name(), Some("tuple" | "str"))) =>
            {
                match self.ancestry.inherits(class, NEW) {
                    Some(ancestor) => **object = Expr::name(ancestor, object.span),
                    None => expr.kind = ExprKind::Builtin(format!("object.{NEW}")),
                }
            }
            _ => {}
        }
    }
}
