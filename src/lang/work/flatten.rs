//! Lays a program out as one definition or statement after another, so that each can be lent alone.

use crate::lang::syntax::ast::*;

/// Whether a text has a class that derives from this one.
pub fn extends(text: &str, class: &str) -> bool {
    let heads = text.lines().filter_map(|line| line.split_once("class ").or_else(|| line.split_once("struct ")));
    heads
        .flat_map(|(_, head)| head.split(|sign: char| !sign.is_alphanumeric() && sign != '_').skip(1))
        .any(|word| word == class)
}

/// Opens groups and classes. Each part has its own `class Program`, so static members are lent alone. So are all those of a
/// class that `is_inherited` by another part, which names them with no object.
pub fn flatten(block: Block, is_inherited: &dyn Fn(&str) -> bool, flat: &mut Block) {
    for stmt in block {
        match stmt.kind {
            StmtKind::Group(inner) => flatten(inner, is_inherited, flat),
            StmtKind::Class(ref class) => {
                flatten(class.nested.clone(), is_inherited, flat);
                let is_open = is_inherited(&class.name.text);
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
