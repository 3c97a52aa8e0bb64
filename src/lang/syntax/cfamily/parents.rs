//! Several parents in C++. A later parent that serves nothing else is made the heir of the one before it, and its constructors
//! become methods, which those of the class with all the parents call.

use super::classes::{find_class, method, this};
use super::scope::Builder;
use super::{Built, method_call, unsupported};
use crate::base::source::Span;
use crate::lang::syntax::ast::*;

/// A class that is now the heir of another.
pub struct Adopted {
    class: Name,
    parent: Name,
    /// The class that has them both as parents.
    heir: String,
}

fn constructor_of(class: &str) -> String {
    format!("%construct {class}")
}

pub fn is_call_of(stmt: &Stmt, test: impl Fn(&ExprKind) -> bool) -> bool {
    matches!(&stmt.kind, StmtKind::Expr(Expr { kind: ExprKind::Call { callee, .. }, .. }) if test(&callee.kind))
}

impl Builder<'_> {
    /// Gives the only parent that the class is left with.
    pub fn line_up(&mut self, heir: &Name, parents: &[Name], text: &str) -> Built<Option<Name>> {
        for pair in parents.windows(2) {
            let (parent, class) = (pair[0].clone(), pair[1].clone());
            let tokens =
                Vec::from_iter(text.split_whitespace().map(|token| token.trim_end_matches(super::marks::TYPE)));
            let has_objects = tokens.windows(3).any(|run| {
                run[1] == class.text
                    && (matches!(run[0], "new" | "‹") && run[2] != "*" || run[2].starts_with(char::is_alphabetic))
            });
            let has_other_ties = self
                .survey
                .bases
                .iter()
                .any(|(own, base)| *own == class.text || *base == class.text && *own != heir.text);
            if has_objects || has_other_ties || !self.is_cpp() {
                return Err(unsupported("class A : B, C", class.span));
            }
            self.types.set_parent(&class.text, &parent.text);
            self.adopted.push(Adopted { class, parent, heir: heir.text.clone() });
        }
        Ok(parents.last().cloned())
    }

    /// The call that stands for `Parent(arguments)` after the colon of a constructor, if that is a later parent.
    pub fn adopted_call(&self, name: &Name, arguments: &[Expr], span: Span) -> Option<Expr> {
        let is_adopted = self.adopted.iter().any(|adopted| adopted.class.text == name.text);
        is_adopted.then(|| method_call(this(span), &constructor_of(&name.text), arguments.to_vec(), span))
    }

    pub fn adopt_parents(&mut self, program: &mut Block) {
        for Adopted { class: name, parent, heir } in std::mem::take(&mut self.adopted).into_iter().rev() {
            let (span, called) = (name.span, constructor_of(&name.text));
            let Some(class) = find_class(program, &name.text) else { continue };
            class.parent = Some(parent);
            if class.methods.iter().all(|own| own.role != Role::Constructor) {
                class
                    .methods
                    .push(method(Function::new(name.clone(), Vec::new(), Vec::new(), span), Role::Constructor));
            }
            for own in class.methods.iter_mut().filter(|own| own.role == Role::Constructor) {
                (own.role, own.function.name.text) = (Role::Instance, called.clone());
            }
            let Some(heir) = find_class(program, &heir) else { continue };
            if heir.methods.iter().all(|own| own.role != Role::Constructor) {
                heir.methods.push(method(
                    Function::new(heir.name.clone(), Vec::new(), Vec::new(), heir.name.span),
                    Role::Constructor,
                ));
            }
            for body in
                heir.methods.iter_mut().filter(|own| own.role == Role::Constructor).map(|own| &mut own.function.body)
            {
                let is_it = |callee: &ExprKind| matches!(callee, ExprKind::Member { name, .. } if name.text == called);
                let written = body.iter().position(|stmt| is_call_of(stmt, is_it)).map(|at| body.remove(at));
                if !body.iter().any(|stmt| is_call_of(stmt, |callee| *callee == ExprKind::This)) {
                    let at = usize::from(
                        body.first().is_some_and(|first| is_call_of(first, |callee| *callee == ExprKind::Super)),
                    );
                    body.insert(
                        at,
                        written.unwrap_or_else(|| Stmt::expr(method_call(this(span), &called, Vec::new(), span))),
                    );
                }
            }
        }
    }
}
