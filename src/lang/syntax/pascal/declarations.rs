//! The `const`, `type` and `var` sections.

use super::scope::{Declared, KnownType, Symbol, Typed};
use super::{Lowering, Pair, Result, Rule, span_of};
use crate::lang::syntax::ast::{
    Binding, Block, Declaration, Entry, Expr, ExprKind, Helper, Name, Stmt, StmtKind, Type,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};

/// What follows `var`, or stands in a record.
pub struct Variables {
    /// Names, or one tuple of names.
    pub patterns: Vec<Expr>,
    pub declared: Declared,
    pub value: Option<Expr>,
}

pub fn name_of(pair: &Pair) -> Name {
    Name::new(pair.as_str().trim_start_matches('&'), pair.span())
}

/// A name, or a tuple of names.
pub fn pattern(pair: Pair) -> Expr {
    let span = pair.span();
    match pair.as_rule() {
        Rule::pattern | Rule::var_pattern => Expr::new(ExprKind::Tuple(pair.into_inner().map(pattern).collect()), span),
        _ => Expr::name(name_of(&pair).text, span),
    }
}

impl Lowering<'_> {
    pub fn define_pattern(&mut self, pattern: &Expr, shape: KnownType) {
        match &pattern.kind {
            ExprKind::Name(name) => self.scopes.define(name, Symbol::Variable(shape)),
            ExprKind::Tuple(parts) => {
                parts.iter().enumerate().for_each(|(index, part)| self.define_pattern(part, shape.part(index)));
            }
            _ => {}
        }
    }

    pub fn constant(&mut self, pair: Pair) -> Result<Stmt> {
        let span = span_of(&pair);
        let mut parts = pair.into_inner();
        let name = name_of(&parts.required());
        let declared = self.optional_type(&mut parts)?;
        let is_typed = declared.is_some();
        let (declared, value) = self.initial(declared, parts.required())?;
        let symbol = match self.scopes.evaluate(&value) {
            Some(number) if !is_typed => Symbol::Ordinal(number, declared.shape),
            _ => Symbol::Variable(declared.shape),
        };
        self.scopes.define(&name.text, symbol);
        // In classic Pascal a typed constant is a variable that keeps its value between calls.
        let binding =
            if is_typed && self.classic && !self.routines.is_empty() { Binding::Static } else { Binding::Block };
        let pattern = Expr::name(name.text, name.span);
        let declaration = Declaration { pattern, ty: declared.ty, value: Some(value), binding };
        Ok(Stmt::new(StmtKind::Declare(Box::new(declaration)), span))
    }

    pub fn type_definition(&mut self, pair: Pair) -> Result<()> {
        let mut parts = pair.into_inner();
        let name = name_of(&parts.required());
        let declared = self.type_of(parts.required(), Some(&name))?;
        self.scopes.define(&name.text, Symbol::Type(declared));
        Ok(())
    }

    pub fn variables(&mut self, pair: Pair) -> Result<Variables> {
        let mut parts = pair.into_inner();
        let names = parts.required();
        let patterns = match names.as_rule() {
            Rule::names => names.into_inner().map(pattern).collect(),
            _ => vec![pattern(names)],
        };
        let declared = self.optional_type(&mut parts)?;
        let (declared, value) = match parts.next() {
            Some(value) => self.initial(declared, value).map(|(declared, value)| (declared, Some(value)))?,
            None => (declared.unwrap_or_else(Declared::inferred), None),
        };
        patterns.iter().for_each(|pattern| self.define_pattern(pattern, declared.shape.clone()));
        Ok(Variables { patterns, declared, value })
    }

    pub fn declare_variables(&mut self, pair: Pair, block: &mut Block) -> Result<()> {
        let span = span_of(&pair);
        let Variables { patterns, declared, mut value } = self.variables(pair)?;
        for pattern in patterns {
            // In `var a, b := 0` the later names start as the one before them.
            let next = value.is_some().then(|| pattern.clone());
            block.push(Stmt::declare(pattern, declared.ty.clone(), std::mem::replace(&mut value, next), span));
        }
        Ok(())
    }

    /// A variable's first value, and its type, which the value gives when none is written.
    fn initial(&mut self, declared: Option<Declared>, value: Pair) -> Result<(Declared, Expr)> {
        let is_bracketed = value.as_str().starts_with('(');
        let Typed { mut expr, shape } = self.expr(value)?;
        let Some(declared) = declared else {
            let ty = match shape {
                KnownType::Text => Type::Text(crate::lang::syntax::ast::Storage::Value),
                _ => Type::Inferred,
            };
            return Ok((Declared::new(ty, shape), expr));
        };
        let is_one_item = !matches!(expr.kind, ExprKind::Tuple(_)) && !matches!(shape, KnownType::Items(_));
        if is_bracketed && is_one_item && matches!(declared.ty, Type::Array { .. }) {
            let span = expr.span;
            expr = Expr::new(ExprKind::Tuple(vec![expr]), span);
        }
        let value = self.fitted(expr, &declared.shape);
        Ok((declared, value))
    }

    /// Reads a literal as the array, set or record that its destination is.
    pub fn fitted(&self, value: Expr, destination: &KnownType) -> Expr {
        let span = value.span;
        let fit_all = |items: Vec<Expr>| items.into_iter().map(|item| self.fitted(item, &destination.item())).collect();
        let kind = match (value.kind, destination) {
            (ExprKind::Tuple(items), KnownType::Items(_)) => ExprKind::Braces(fit_all(items)),
            (ExprKind::List(items), KnownType::Items(_)) => ExprKind::List(fit_all(items)),
            (items @ ExprKind::List(_), KnownType::Set(_)) => {
                return Expr::builtin(Helper::Set, vec![Expr::new(items, span)], span);
            }
            (ExprKind::Object(entries), KnownType::Class(class)) => ExprKind::New {
                ty: Box::new(Type::Named(Name::new(&**class, span))),
                arguments: entries.into_iter().filter_map(|entry| self.field_argument(entry, destination)).collect(),
                shared: false,
            },
            (ExprKind::Char(letter), KnownType::Text) => ExprKind::Text(letter.into()),
            (kind, _) => kind,
        };
        Expr::new(kind, span)
    }

    fn field_argument(&self, entry: Entry, record: &KnownType) -> Option<Expr> {
        let Entry::Pair(Expr { kind: ExprKind::Text(field), span, .. }, value) = entry else { return None };
        let value = match self.class_of(record)?.members.get(&field.to_lowercase()) {
            Some(Symbol::Variable(shape)) => self.fitted(value, shape),
            _ => value,
        };
        Some(Expr::new(ExprKind::Keyword { name: Name::new(field, span), value: Box::new(value) }, span))
    }
}
