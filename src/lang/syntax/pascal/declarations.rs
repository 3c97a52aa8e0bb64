//! The `const`, `type` and `var` sections.

use super::scope::{Declared, Symbol};
use super::{Lowering, Pair, Result, Rule, span_of};
use crate::lang::syntax::ast::{
    Binding, Block, Declaration, Entry, Expr, ExprKind, Helper, Name, Stmt, StmtKind, Storage, Type,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::types::{Holder, Ty};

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
    pub fn constant(&mut self, pair: Pair) -> Result<Stmt> {
        let span = span_of(&pair);
        let mut parts = pair.into_inner();
        let name = name_of(&parts.required());
        let declared = self.optional_type(&mut parts)?;
        let is_typed = declared.is_some();
        let (declared, value, ty) = self.initial(declared, parts.required())?;
        let (number, pattern) = (self.scopes.evaluate(&value), Expr::name(&name.text, name.span));
        self.define_pattern(&pattern, ty);
        if let Some(number) = number.filter(|_| !is_typed) {
            self.scopes.define(&name.text, Symbol::Ordinal(number));
        }
        // In classic Pascal a typed constant is a variable that keeps its value between calls.
        let binding =
            if is_typed && self.classic && !self.routines.is_empty() { Binding::Static } else { Binding::Block };
        let declaration = Declaration { pattern, ty: declared.ty, value: Some(value), binding };
        Ok(Stmt::new(StmtKind::Declare(Box::new(declaration)), span))
    }

    pub fn type_definition(&mut self, pair: Pair) -> Result<()> {
        let mut parts = pair.into_inner();
        let name = name_of(&parts.required());
        let declared = self.written_type(parts.required(), Some(&name))?;
        self.types.declare_alias(&name.text, &declared.ty);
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
        let (declared, value, ty) = match parts.next() {
            Some(value) => self.initial(declared, value).map(|(declared, value, ty)| (declared, Some(value), ty))?,
            None => {
                let declared = declared.unwrap_or_else(Declared::inferred);
                let ty = self.types.declared(&declared.ty);
                (declared, None, ty)
            }
        };
        patterns.iter().for_each(|pattern| self.define_pattern(pattern, ty.clone()));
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
    fn initial(&mut self, declared: Option<Declared>, value: Pair) -> Result<(Declared, Expr, Ty)> {
        let is_bracketed = value.as_str().starts_with('(');
        let mut expr = self.expr(value)?;
        let given = self.types.of(&expr);
        let Some(declared) = declared else {
            let ty = if given == Ty::Text { Type::Text(Storage::Value) } else { Type::Inferred };
            return Ok((Declared::new(ty), expr, given));
        };
        let is_one_item = !matches!(expr.kind, ExprKind::Tuple(_)) && !matches!(given, Ty::Items(..));
        if is_bracketed && is_one_item && matches!(declared.ty, Type::Array { .. }) {
            let span = expr.span;
            expr = Expr::new(ExprKind::Tuple(vec![expr]), span);
        }
        let ty = self.types.declared(&declared.ty);
        Ok((declared, self.fitted(expr, &ty), ty))
    }

    /// Reads a literal as the array, set or record that its destination is.
    pub fn fitted(&self, value: Expr, destination: &Ty) -> Expr {
        let span = value.span;
        let fit_all =
            |items: Vec<Expr>| items.into_iter().map(|item| self.fitted(item, &destination.indexed())).collect();
        let kind = match (value.kind, destination) {
            (items @ ExprKind::List(_), Ty::Items(Holder::Set, _)) => {
                return Expr::builtin(Helper::Set, vec![Expr::new(items, span)], span);
            }
            (ExprKind::Tuple(items), Ty::Items(..)) => ExprKind::Braces(fit_all(items)),
            (ExprKind::List(items), Ty::Items(..)) => ExprKind::List(fit_all(items)),
            (ExprKind::Object(entries), Ty::Class(class)) => {
                let ty = Type::Named(Name::new(&**class, span));
                let arguments = entries.into_iter().filter_map(|entry| self.field_argument(entry, &ty)).collect();
                ExprKind::New { ty: Box::new(ty), arguments, shared: false }
            }
            (ExprKind::Char(letter), Ty::Text) => ExprKind::Text(letter.into()),
            (kind, _) => kind,
        };
        Expr::new(kind, span)
    }

    fn field_argument(&self, entry: Entry, record: &Type) -> Option<Expr> {
        let Entry::Pair(Expr { kind: ExprKind::Text(field), span, .. }, value) = entry else { return None };
        let (name, any) = (Name::new(field, span), Expr::cast(record.clone(), Expr::new(ExprKind::Nil, span), span));
        let value = self.fitted(value, &self.types.of(&Expr::member(any, name.clone())));
        Some(Expr::new(ExprKind::Keyword { name, value: Box::new(value) }, span))
    }
}
