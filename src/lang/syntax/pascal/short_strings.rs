//! `string[10]` keeps only so many letters. Its type is any string's here, so what is stored is cut by the declaration of its place.

use std::collections::HashMap;

use super::{Pairs, Rule, lower};
use crate::base::source::Span;
use crate::lang::syntax::ast::*;

/// No declaration is looked through further for its type.
const MOST_BYTES: usize = 400;

#[derive(Clone)]
struct Length {
    /// A number, or the name of a constant.
    letters: String,
    /// It is that of an array's items.
    is_of_items: bool,
}

type Lengths = HashMap<String, Option<Length>>;

pub struct ShortStrings<'t> {
    text: &'t str,
    types: Lengths,
    fields: Lengths,
    /// The variables of the program, and then those of each routine around the current place.
    scopes: Vec<Lengths>,
    result: Option<Length>,
}

impl<'t> ShortStrings<'t> {
    pub fn of(program: Pairs, text: &'t str) -> Self {
        let mut found =
            Self { text, types: Lengths::new(), fields: Lengths::new(), scopes: vec![Lengths::new()], result: None };
        let definitions = program.flatten().filter(|pair| pair.as_rule() == Rule::type_definition);
        for name in definitions.filter_map(|definition| definition.into_inner().next()) {
            let length =
                found.after(name.as_span().end()).trim_start().strip_prefix('=').and_then(|ty| found.length_in(ty));
            found.types.insert(lower(&name), length);
        }
        found
    }

    fn after(&self, at: usize) -> &'t str {
        self.text.get(at..self.text.floor_char_boundary(at + MOST_BYTES)).unwrap_or_default()
    }

    /// Of the type that this text starts with.
    fn length_in(&self, text: &str) -> Option<Length> {
        let ty = text.split([';', ')', '=', ':']).next()?.to_lowercase();
        let words = Vec::from_iter(
            ty.split(|sign: char| sign.is_whitespace() || "[]".contains(sign)).filter(|word| !word.is_empty()),
        );
        let is_array = matches!(words[..], ["array", ..] | ["packed", "array", ..]);
        let item = if is_array { words.rsplit(|word| *word == "of").next()? } else { &words };
        match *item {
            ["string", letters, ..] if ty.replace(' ', "").contains("string[") => {
                Some(Length { letters: letters.to_owned(), is_of_items: is_array })
            }
            ["shortstring", ..] => Some(Length { letters: "255".to_owned(), is_of_items: is_array }),
            [name, ..] => {
                self.types.get(name)?.clone().map(|own| Length { is_of_items: own.is_of_items || is_array, ..own })
            }
            [] => None,
        }
    }

    /// Of the name that a declaration has here, which others may follow before the colon.
    fn declared_at(&self, name: Span) -> Option<Length> {
        let rest = self
            .after(name.end as usize)
            .trim_start_matches(|sign: char| sign.is_alphanumeric() || sign.is_whitespace() || ",_".contains(sign));
        self.length_in(rest.strip_prefix(':')?)
    }

    fn declare(&mut self, pattern: &Expr) -> Option<Length> {
        let length = self.declared_at(pattern.span);
        self.scopes.last_mut()?.insert(pattern.as_name()?.to_lowercase(), length.clone());
        length
    }

    fn length_of(&self, place: &Expr) -> Option<Length> {
        match &place.kind {
            ExprKind::Name(name) => self
                .scopes
                .iter()
                .rev()
                .chain([&self.fields])
                .find_map(|scope| scope.get(&name.to_lowercase()))?
                .clone(),
            ExprKind::Member { name, .. } => self.fields.get(&name.text.to_lowercase())?.clone(),
            _ => None,
        }
    }

    fn stored_in(&self, mut place: &Expr) -> Option<Length> {
        let is_item = matches!(place.kind, ExprKind::Index { .. });
        while let ExprKind::Index { object, .. } = &place.kind {
            place = object;
        }
        self.length_of(place).filter(|length| length.is_of_items == is_item)
    }
}

impl Length {
    fn cut(&self, value: &mut Expr) {
        value.rewrite(|value, span| {
            let count =
                self.letters.parse().map_or_else(|_| Expr::name(&self.letters, span), |count| Expr::int(count, span));
            Expr::builtin("Copy", vec![value, Expr::int(1, span), count], span)
        });
    }
}

impl VisitMut for ShortStrings<'_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        if let StmtKind::Class(class) = &stmt.kind {
            for field in &class.fields {
                let length = self.declared_at(field.name.span);
                self.fields.insert(field.name.text.to_lowercase(), length);
            }
        }
        walk_mut::stmt(self, stmt);
        let (length, value) = match &mut stmt.kind {
            StmtKind::Declare(declared) => (self.declare(&declared.pattern), &mut declared.value),
            StmtKind::Return(value) => (self.result.clone(), value),
            _ => return,
        };
        match (length, value) {
            (Some(length), Some(Expr { kind: ExprKind::Braces(items), .. })) => {
                items.iter_mut().filter(|item| matches!(item.kind, ExprKind::Text(_))).for_each(|item| length.cut(item))
            }
            (Some(length), Some(value)) if !length.is_of_items => length.cut(value),
            _ => {}
        }
    }

    fn function(&mut self, function: &mut Function) {
        let heading = self.after(function.name.span.end as usize).trim_start();
        let rest = if heading.starts_with('(') { heading.split_once(')').map_or("", |parts| parts.1) } else { heading };
        let result = rest.trim_start().strip_prefix(':').and_then(|ty| self.length_in(ty));
        let outer = std::mem::replace(&mut self.result, result);
        self.scopes.push(Lengths::new());
        for Parameter { pattern, passing, .. } in &function.parameters {
            if self.declare(pattern).is_some_and(|length| !length.is_of_items) && *passing != Passing::Reference {
                function.body.insert(0, Stmt::expr(Expr::assign(pattern.clone(), None, pattern.clone())));
            }
        }
        walk_mut::function(self, function);
        self.scopes.pop();
        self.result = outer;
    }

    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        if let ExprKind::Assign { target, op, value } = &mut expr.kind
            && let Some(length) = self.stored_in(target)
        {
            if let Some(op) = op.take() {
                value.rewrite(|value, _| Expr::binary(op, Expr::clone(target), value));
            }
            length.cut(value);
        }
    }
}
