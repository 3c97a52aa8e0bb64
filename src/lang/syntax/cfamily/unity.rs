//! A script for Unity, which the engine enters and whose fields are set in its editor.

use crate::lang::syntax::Words;
use crate::lang::syntax::ast::*;

/// In the order that the engine calls them.
const EVENTS: [&str; 3] = ["Awake", "OnEnable", "Start"];

/// Gives the last script a `Main`. A field named as an input of the task becomes that input.
pub fn start(program: &mut Block, words: &Words) {
    let has = |class: &Class, event: &str| class.methods.iter().any(|method| method.function.name.text == event);
    let mut classes = program.iter_mut().rev().filter_map(|stmt| match &mut stmt.kind {
        StmtKind::Class(class) => Some(class),
        _ => None,
    });
    let Some(script) = classes.find(|class| EVENTS.iter().any(|event| has(class, event))) else { return };
    script.fields.retain(|field| field.value.is_some() || words.input_position(&field.name.text).is_none());

    let span = script.name.span;
    let object = Expr::name("%script", span);
    let made = ExprKind::New { ty: Box::new(Type::Named(script.name.clone())), arguments: Vec::new(), shared: false };
    let mut body = vec![Stmt::declare(object.clone(), Type::Inferred, Some(Expr::new(made, span)), span)];
    let events = EVENTS.into_iter().filter(|event| has(script, event));
    body.extend(events.map(|event| Stmt::expr(super::method_call(object.clone(), event, Vec::new(), span))));
    let main = Function::new(Name::new("Main", span), Vec::new(), body, span);
    program.push(Stmt::new(StmtKind::Function(Box::new(main)), span));
}
