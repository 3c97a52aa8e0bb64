//! Parents that the one tree has no place for. A class with several gets one line of ancestors, in Python's order, made
//! of copies of them. A class that extends `list`, `tuple`, `dict`, `set` or `str` gets a parent that holds one.

use super::{Result, unsupported};
use crate::base::source::Span;
use crate::lang::syntax::ast::{Block, Class, Expr, ExprKind, Field, Name, Role, Stmt, StmtKind, VisitMut, walk_mut};
use crate::lang::syntax::rewrite::MoveSpans;

const MOST_ANCESTORS: usize = 16;

messages! {
    these_parents() =>
        "a class with several parents, unless they are plain classes of this block with no static methods or classes inside",
        "класс с несколькими родителями, кроме простых классов из этого же блока без статических методов и вложенных классов";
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
            if class.fields.iter().any(|field| !field.is_static)
                || !class.nested.is_empty()
                || class.methods.iter().any(|method| method.role == Role::Static)
            {
                return Err(refusal());
            }
            name.text = format!("{}%{}", original(&name.text), heir.text);
            let mut copy = Class { name: name.clone(), parent: above, ..class.clone() };
            // The front end's own fields are reached through the original's name.
            let is_written = |field: &Field| field.name.text != super::stmt::DOC && !field.name.text.starts_with('%');
            for field in std::mem::take(&mut copy.fields).into_iter().filter(is_written) {
                let (owner, field) =
                    (original(&name.text), field.name.private_to(&name.text).unwrap_or(field.name.text));
                let accessors = format!(
                    "
 @property
 def {field}(self): return {owner}.{field}
 @{field}.setter
 def {field}(self, value): self.__dict__['{field}'] = value"
                );
                copy.methods.extend(super::records::members(&accessors, heir.span)?);
            }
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
        if let Some(name @ ("list" | "tuple" | "hash" | "dict" | "str" | "set" | "len" | "iter" | "repr" | "getattr")) =
            expr.as_name()
        {
            expr.kind = ExprKind::Builtin(name.to_owned());
        }
        walk_mut::expr(self, expr);
    }
}

/// The class that stands for a container as a parent. It is added to the block unless it is there.
pub fn container(kind: &str, span: Span, block: &mut Block) -> Result<Name> {
    let name = Name::new(format!("Py{}{}", kind[..1].to_uppercase(), &kind[1..]), span);
    for wanted in ["PyContainer", &name.text] {
        if class_named(block, wanted).is_none() {
            let text = include_str!("containers.prelude")
                .split("\n\n\n")
                .find(|class| class.starts_with(&format!("class {wanted}")));
            let mut class = super::plain(text.unwrap_or_default())?;
            MoveSpans(|_| span).block(&mut class);
            OfLibrary.block(&mut class);
            block.append(&mut class);
        }
    }
    Ok(name)
}
