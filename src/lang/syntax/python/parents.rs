//! Parents that the one tree has no place for. A class with several gets one line of ancestors, in Python's order, made
//! of copies of them. A class that extends `list` or `dict` gets a parent that holds one.

use super::{Result, unsupported};
use crate::base::source::Span;
use crate::lang::syntax::Context;
use crate::lang::syntax::ast::{Block, Class, Expr, ExprKind, Name, Role, Stmt, StmtKind, VisitMut, walk_mut};
use crate::lang::syntax::rewrite::MoveSpans;

const MOST_ANCESTORS: usize = 16;

messages! {
    these_parents() =>
        "a class with several parents, unless they are plain classes of this block with no fields or methods of the class itself",
        "класс с несколькими родителями, кроме простых классов из этого же блока без полей и методов самого класса";
}

fn class_named<'b>(block: &'b [Stmt], name: &str) -> Option<&'b Class> {
    block.iter().rev().find_map(|stmt| match &stmt.kind {
        StmtKind::Class(class) if class.name.text == name => Some(&**class),
        _ => None,
    })
}

/// The class as it was written, where this is a copy.
fn original(name: &str) -> &str {
    name.split('%').next().unwrap_or(name)
}

/// Adds the copies that `heir` needs to the block, and gives its only parent.
pub fn line_up(heir: &Name, parents: &[Name], block: &mut Block) -> Result<Option<Name>> {
    let refusal = || unsupported(these_parents(), parents[1].span);
    let mut order: Vec<&Class> = Vec::new();
    for parent in parents {
        let mut next = Some(parent);
        for _ in 0..MOST_ANCESTORS {
            let Some(name) = next else { break };
            let class = class_named(block, &name.text).ok_or_else(refusal)?;
            // A shared ancestor comes after all its heirs.
            order.retain(|earlier| original(&earlier.name.text) != original(&name.text));
            order.push(class);
            next = class.parent.as_ref();
        }
        if next.is_some() || order.len() > MOST_ANCESTORS {
            return Err(refusal());
        }
    }
    let (mut above, mut copies): (Option<Name>, Block) = (None, Vec::new());
    for class in order.into_iter().rev() {
        let mut name = class.name.clone();
        if class.parent.as_ref().map(|parent| &parent.text) != above.as_ref().map(|above| &above.text) {
            // A copy would not share these with its original.
            if !class.fields.is_empty()
                || !class.nested.is_empty()
                || class.methods.iter().any(|method| method.role == Role::Static)
            {
                return Err(refusal());
            }
            name.text = format!("{}%{}", original(&name.text), heir.text);
            let copy = Class { name: name.clone(), parent: above, ..class.clone() };
            copies.push(Stmt::new(StmtKind::Class(Box::new(copy)), heir.span));
        }
        above = Some(name);
    }
    block.append(&mut copies);
    Ok(above)
}

/// Keeps the library's names from meaning the program's variables.
struct OfLibrary;

impl VisitMut for OfLibrary {
    fn expr(&mut self, expr: &mut Expr) {
        if let Some(name @ ("list" | "dict" | "len" | "iter" | "repr" | "getattr")) = expr.as_name() {
            expr.kind = ExprKind::Builtin(name.to_owned());
        }
        walk_mut::expr(self, expr);
    }
}

/// The class that stands for `list` or `dict` as a parent. It is added to the block unless it is there.
pub fn container(is_list: bool, span: Span, block: &mut Block) -> Result<Name> {
    let name = Name::new(if is_list { "PyList" } else { "PyDict" }, span);
    if class_named(block, &name.text).is_none() {
        let mut classes = super::parse(include_str!("containers.prelude"), &mut Context::default())?;
        MoveSpans(|_| span).block(&mut classes);
        OfLibrary.block(&mut classes);
        block.append(&mut classes);
    }
    Ok(name)
}
