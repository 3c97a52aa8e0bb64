//! `int a = 0, b`, `var x: integer`, `let [a, b] = p`, `цел таб t[0:n]`.

use super::types::{Kind, Written};
use super::{Lowering, Pair, Result, Rule, child, children, has, place};
use crate::base::diagnostic::{Diagnostic, did_you_mean};
use crate::lang::syntax::ast::*;
use crate::lang::syntax::pairs::PairExt;

messages! {
    unknown_word(word) => "`{word}` is not a command or a type", "`{word}` — не команда и не тип";
    unknown_word_hint() =>
        "a call needs brackets, and a comment starts with `//` or `#`",
        "для вызова нужны скобки, а комментарий начинается с `//` или `#`";
}

impl Lowering<'_> {
    pub(super) fn declaration(&mut self, pair: Pair) -> Result<Stmt> {
        let span = place(&pair);
        let declarators: Vec<_> = children(&pair, Rule::declarator).collect();
        let leading = child(&pair, Rule::ty);
        if let Some(ty) = &leading {
            self.check_type_word(ty, declarators.iter().any(|declarator| has(declarator, Rule::initial)))?;
        }
        let mut statements = Vec::new();
        let mut waiting: Vec<Pair> = Vec::new();
        for declarator in declarators {
            // In `a, b: integer` and `var a, b = p` the last name speaks for those before it.
            let (ty, initial) = (child(&declarator, Rule::ty).or(leading.clone()), child(&declarator, Rule::initial));
            let closes_group = initial.is_some() || has(&declarator, Rule::ty);
            waiting.push(declarator);
            if closes_group {
                self.declare_group(&std::mem::take(&mut waiting), ty.as_ref(), initial, &mut statements)?;
            }
        }
        self.declare_group(&waiting, leading.as_ref(), None, &mut statements)?;
        Ok(Stmt::new(StmtKind::Group(statements), span))
    }

    /// `dx[4] = {0, 1, 0, -1}` and `seen[w][h] = {0}`, which declare as in C but name no type.
    pub(super) fn untyped_array(&mut self, target: &Expr, values: &Pair) -> Result<Option<Stmt>> {
        let (mut name, mut sizes) = (target, Vec::new());
        while let ExprKind::Index { object, index } = &name.kind {
            sizes.insert(0, Bounds::Length((**index).clone()));
            name = object;
        }
        let Some(facts) = name.as_name().map(|name| self.usage.get(name)) else { return Ok(None) };
        if sizes.is_empty() || facts.bound || !values.as_str().starts_with(['{', '[']) {
            return Ok(None);
        }
        let (value, span) = (self.values(values.clone())?, target.span.to(place(values)));
        let ExprKind::List(items) = &value.kind else { return Ok(None) };
        let is_whole = matches!(sizes[0], Bounds::Length(Expr { kind: ExprKind::Int(size), .. }) if i64::try_from(items.len()) == Ok(size));
        let is_size = |size: &Bounds| matches!(size, Bounds::Length(size) if self.is_constant_size(size));
        let value = match () {
            _ if is_whole && items.len() > 1 && facts.item_assignments == 1 => value,
            _ if is_zero_fill(&value)
                && facts.first_mention == name.span.start as usize
                && sizes.iter().all(is_size) =>
            {
                Written::default().with_bounds(sizes).start(span)
            }
            _ => return Ok(None),
        };
        if let Some(facts) = name.as_name().and_then(|name| self.usage.known(name)) {
            (facts.bound, facts.is_made, facts.given_items) = (true, true, true);
        }
        Ok(Some(Stmt::expr(Expr::assign(name.clone(), None, value))))
    }

    fn is_constant_size(&self, size: &Expr) -> bool {
        match &size.kind {
            ExprKind::Int(size) => *size > 1,
            ExprKind::Name(name) => self.world.is_size(name) || !name.contains(char::is_lowercase),
            ExprKind::Binary { left, .. } => self.is_constant_size(left),
            _ => false,
        }
    }

    /// Refuses `retrun x`, which has the shape of a declaration.
    pub(super) fn check_type_word(&self, ty: &Pair, has_value: bool) -> Result<()> {
        let word = ty.clone().first();
        let spelt = self.spelling(&word);
        if Kind::named(spelt).is_some() || self.usage.get(spelt).is_class || ty.as_str().contains(['<', '[']) {
            return Ok(());
        }
        let slip = did_you_mean(spelt, super::keywords().iter().copied());
        if slip.is_none() && has_value && spelt.starts_with(|first: char| first.is_ascii_uppercase()) {
            return Ok(());
        }
        Err(Diagnostic::error(unknown_word(spelt)).with_hint(slip.unwrap_or_else(unknown_word_hint)).at(word.span()))
    }

    fn declare_group(
        &mut self,
        group: &[Pair],
        ty: Option<&Pair>,
        initial: Option<Pair>,
        into: &mut Vec<Stmt>,
    ) -> Result<()> {
        let Some((last, earlier)) = group.split_last() else { return Ok(()) };
        let mut values = initial.map(|initial| self.expressions(initial.into_inner())).transpose()?.unwrap_or_default();
        let is_computed = |value: &Expr| {
            matches!(
                value.kind,
                ExprKind::Call { .. }
                    | ExprKind::Index { .. }
                    | ExprKind::Name(_)
                    | ExprKind::Tuple(_)
                    | ExprKind::List(_)
            )
        };
        // In Lua the values go to the first names.
        if self.counts_from_one() && !values.is_empty() && !values.last().is_some_and(is_computed) {
            values.resize(group.len().max(values.len()), Expr::new(ExprKind::Nil, place(last)));
        }
        let unpacks = values.len() == group.len() || (ty.is_none() && values.len() == 1 && is_computed(&values[0]));
        if !earlier.is_empty() && unpacks {
            let span = place(&group[0]).to(place(last));
            let pattern =
                Expr::new(ExprKind::Tuple(group.iter().map(|one| self.pattern(one.clone().first())).collect()), span);
            let value = self.value_for(&pattern, super::assignment::tuple_of(values, span));
            into.push(Stmt::declare(pattern, Type::Inferred, Some(value), span));
            return Ok(());
        }
        // `int a = 1, b` goes on with another name, where `var p = 1, 2` makes a pair.
        let more_names =
            if ty.is_some() && values.len() > 1 && values[1..].iter().all(|value| value.as_name().is_some()) {
                values.split_off(1)
            } else {
                Vec::new()
            };
        for declarator in earlier {
            into.push(self.declarator(declarator, ty, None)?);
        }
        let value = (!values.is_empty()).then(|| super::assignment::tuple_of(values, place(last)));
        into.push(self.declarator(last, ty, value)?);
        for name in more_names {
            let (written, span) = (self.optional_type(ty)?, name.span);
            let ty =
                written.kind.map_or(Type::Inferred, |kind| self.stored_as(kind, name.as_name().unwrap_or_default()));
            into.push(Stmt::declare(name, ty, Some(written.start(span)), span));
        }
        Ok(())
    }

    /// An `int` that is only kept and handed on may hold a direction, which one who knows C takes for a number.
    fn stored_as(&self, kind: Kind, name: &str) -> Type {
        let is_number = self.usage.get(name).used_as_number || self.usage.divides || self.usage.has_reals;
        if kind == Kind::Whole && !is_number { Type::Inferred } else { kind.declared() }
    }

    fn optional_type(&mut self, ty: Option<&Pair>) -> Result<Written> {
        Ok(ty.map(|ty| self.written_type(ty)).transpose()?.unwrap_or_default())
    }

    fn declarator(&mut self, declarator: &Pair, ty: Option<&Pair>, value: Option<Expr>) -> Result<Stmt> {
        let span = place(declarator);
        let written = self.optional_type(ty)?;
        let written = self.with_dimensions(written, declarator)?;
        let name = declarator.clone().first();
        let spelt = self.spelling(&name);
        self.usage.entry(spelt).kind = written.kind;
        let pattern = self.pattern(name);
        let declared = written
            .kind
            .filter(|_| pattern.as_name().is_some())
            .map_or(Type::Inferred, |kind| self.stored_as(kind, spelt));
        let value = value
            .map(Ok)
            .or_else(|| child(declarator, Rule::braced).map(|braced| self.expression(braced)))
            .transpose()?;
        let class = ty
            .and_then(|ty| children(ty, Rule::type_word).last())
            .filter(|word| self.usage.get(self.spelling(word)).is_class);
        let (class, item_class) = if written.kind.is_none() { (class, None) } else { (None, class) };
        let arguments =
            child(declarator, Rule::arguments).map(|list| self.expressions(list.into_inner())).transpose()?;
        // The items of `days[1:3] = {…}` go to the declared indices.
        if let ([Bounds::Between(..)], Some(Expr { kind: ExprKind::List(items) | ExprKind::Tuple(items), .. })) =
            (&written.bounds[..], &value)
        {
            let ty = Type::Array {
                bounds: written.bounds.clone(),
                element: Box::new(Type::Inferred),
                storage: Storage::Shared,
            };
            return Ok(Stmt::declare(pattern, ty, Some(Expr::new(ExprKind::Braces(items.clone()), span)), span));
        }
        let value = match (value, class) {
            (Some(value), _) if !written.bounds.is_empty() && is_zero_fill(&value) => written.start(span),
            (Some(Expr { kind: ExprKind::List(fields), .. }), Some(class)) => {
                Expr::call(self.variable(&class), fields, span)
            }
            (Some(value), _) => self.value_for(&pattern, value),
            (None, None)
                if !written.bounds.is_empty()
                    && let Some(class) = item_class =>
            {
                each_made(Expr::call(self.variable(&class), Vec::new(), span), written.bounds)
            }
            (None, Some(class)) => Expr::call(self.variable(&class), arguments.unwrap_or_default(), span),
            (None, None) if self.counts_from_one() && ty.is_none() && written.bounds.is_empty() => {
                Expr::new(ExprKind::Nil, span)
            }
            // The type is the student's own name for an array, or there is none.
            (None, None) if written.kind.is_none() && arguments.is_none() && self.usage.get(spelt).item_assigned => {
                super::variables::growing_table(self.usage.get(spelt), span)
            }
            (None, None) => construct(written, arguments.unwrap_or_default(), span),
        };
        Ok(Stmt::declare(pattern, declared, Some(value), span))
    }

    /// A name, or names in brackets that take a value apart.
    pub(super) fn pattern(&self, pair: Pair) -> Expr {
        if pair.as_rule() == Rule::name {
            return Expr::name(self.spelling(&pair), pair.span());
        }
        let span = place(&pair);
        super::assignment::tuple_of(pair.into_inner().map(|inner| self.pattern(inner)).collect(), span)
    }
}

/// `vector<int>(n, 1)`, `new int[w][h]`, `new Stack()`.
pub fn construct(written: Written, mut arguments: Vec<Expr>, span: crate::base::source::Span) -> Expr {
    match (written.kind, arguments.len()) {
        (_, 0) => written.start(span),
        (Some(Kind::Matrix), 2) => Expr::builtin(Helper::Filled, [vec![Expr::int(0, span)], arguments].concat(), span),
        (Some(Kind::Array | Kind::List(_)), 2) => {
            Expr::builtin(Helper::Filled, arguments.into_iter().rev().collect(), span)
        }
        (Some(Kind::Array | Kind::List(crate::lang::syntax::ast::ListKind::List)), _) => {
            Expr::builtin("array", arguments, span)
        }
        (Some(kind), _) if kind.is_container() => kind.start(arguments.pop(), span),
        _ => arguments.swap_remove(0),
    }
}

/// An array in which every item is made anew.
fn each_made(item: Expr, bounds: Vec<Bounds>) -> Expr {
    let span = item.span;
    bounds.into_iter().rfold(item, |element, bound| {
        let length = match bound {
            Bounds::Length(length) => length,
            Bounds::Between(_, last) => super::expression::offset(last, 1),
        };
        let clauses =
            vec![Clause::For { target: Expr::name("%item", span), items: Expr::builtin("range", vec![length], span) }];
        Expr::new(
            ExprKind::Comprehension(Box::new(Comprehension { kind: ComprehensionKind::List, element, clauses })),
            span,
        )
    })
}

/// C's `= {}` and `= {0}`.
fn is_zero_fill(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Dict(entries) => entries.is_empty(),
        ExprKind::List(items) => items.len() == 1 && is_zero_fill(&items[0]),
        kind => matches!(kind, ExprKind::Int(0) | ExprKind::Bool(false)),
    }
}
