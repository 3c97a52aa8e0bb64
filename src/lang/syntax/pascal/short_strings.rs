//! `string[10]` keeps only so many letters. Its type is any string's here, so what is stored is cut by the name of its place.

use std::collections::HashMap;

use super::{Pairs, Rule, lower};
use crate::lang::syntax::ast::*;

/// The length of each name, if all its declarations agree on one.
#[derive(Default)]
pub struct ShortStrings(HashMap<String, Option<i64>>);

impl ShortStrings {
    pub fn of(program: Pairs, text: &str) -> Self {
        let mut found = Self::default();
        for pair in program.flatten().filter(|pair| matches!(pair.as_rule(), Rule::names | Rule::type_definition)) {
            let names = if pair.as_rule() == Rule::names { Some(pair) } else { pair.into_inner().next() };
            let Some(names) = names else { continue };
            let after = text[names.as_span().end()..].trim_start();
            let Some(declared) = after.strip_prefix([':', '=']) else { continue };
            let ty = declared
                .split([';', ')', '=', '\n'])
                .next()
                .unwrap_or_default()
                .replace(char::is_whitespace, "")
                .to_lowercase();
            let written = ty.strip_prefix("string[").and_then(|rest| rest.split(']').next()?.parse().ok());
            let length = written.or_else(|| *found.0.get(&ty)?);
            for name in lower(&names).split(',') {
                let known = found.0.entry(name.trim().to_owned()).or_insert(length);
                *known = known.filter(|_| *known == length);
            }
        }
        found
    }
}

impl VisitMut for ShortStrings {
    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        if let ExprKind::Assign { target, op: None, value } = &mut expr.kind
            && let ExprKind::Name(name) | ExprKind::Member { name: Name { text: name, .. }, .. } = &target.kind
            && let Some(&Some(length)) = self.0.get(&name.to_lowercase())
        {
            let span = value.span;
            **value =
                Expr::builtin("Copy", vec![Expr::clone(value), Expr::int(1, span), Expr::int(length, span)], span);
        }
    }
}
