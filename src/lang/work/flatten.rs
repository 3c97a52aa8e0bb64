//! Lays a program out as one definition or statement after another, so that each can be lent alone.

use std::collections::BTreeSet;

use super::Mentions;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::{Dialect, Parsed};

/// Whether a text has a class that derives from this one.
pub fn extends(text: &str, class: &str) -> bool {
    let heads = text.lines().filter_map(|line| line.split_once("class ").or_else(|| line.split_once("struct ")));
    let mut parents =
        heads.flat_map(|(_, head)| head.split(|sign: char| !sign.is_alphanumeric() && sign != '_').skip(1));
    parents.any(|parent| parent == class)
}

/// Opens groups and classes. Each part has its own `class Program`, so static members are lent alone.
///
/// So are all the members of a class that only wraps the program, or that `is_inherited`: a later part names them with no object.
pub fn flatten(parsed: &mut Parsed, is_inherited: &dyn Fn(&str) -> bool) {
    let has_implicit_this = matches!(parsed.dialect, Dialect::Cpp | Dialect::CSharp | Dialect::Java);
    let mut made = BTreeSet::new();
    for stmt in parsed.program.iter().filter(|_| has_implicit_this) {
        // The `Main` that starts a Unity script is ours, and has the place of the script's name.
        let is_itself = |name: &str| {
            matches!(&stmt.kind, StmtKind::Class(class) if class.name.text == name)
                || parsed.source.text.get(stmt.span.range()) == Some(name)
        };
        let used = Mentions::of(std::slice::from_ref(stmt), parsed.words).used;
        made.extend(used.into_iter().filter(|name| !is_itself(name)).map(str::to_owned));
    }
    let is_open = |class: &Class| {
        has_implicit_this
            && class.methods.iter().all(|method| method.role != Role::Constructor)
            && (!made.contains(&class.name.text) || is_inherited(&class.name.text))
    };
    let mut flat = Vec::new();
    lay_out(std::mem::take(&mut parsed.program), &is_open, &mut flat);
    parsed.program = flat;
}

fn lay_out(block: Block, is_open: &dyn Fn(&Class) -> bool, flat: &mut Block) {
    for stmt in block {
        match stmt.kind {
            StmtKind::Group(inner) => lay_out(inner, is_open, flat),
            StmtKind::Class(ref class) => {
                // What is nested in a class is there to be made.
                lay_out(class.nested.clone(), &|_| false, flat);
                let is_open = is_open(class);
                for field in class.fields.iter().filter(|field| field.is_static || is_open) {
                    let (Name { text, span }, value) = (&field.name, field.value.clone());
                    flat.push(Stmt::declare(Expr::name(text, *span), field.ty.clone(), value, *span));
                }
                let is_lent = |role: Role| role == Role::Static || (role == Role::Instance && is_open);
                for method in class.methods.iter().filter(|method| is_lent(method.role)) {
                    flat.push(Stmt::new(StmtKind::Function(Box::new(method.function.clone())), method.function.span));
                }
                flat.push(stmt);
            }
            _ => flat.push(stmt),
        }
    }
}
