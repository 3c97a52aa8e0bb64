//! What a value means in a place of a known type: braces, `default`, and a literal for an array of characters.

use super::creation::{builtin_call, new_value};
use super::scope::Builder;
use super::types::is_scalar;
use super::{Built, nil};
use crate::base::source::Span;
use crate::lang::syntax::ast::{Bounds, Expr, ExprKind, Helper, NULLABLE, Storage, Type};
use crate::lang::types::Ty;

impl Builder<'_> {
    /// Settles the parts of `value` whose meaning depends on the type that it is stored in.
    pub fn fit(&mut self, value: Expr, ty: &Type) -> Built<Expr> {
        let span = value.span;
        let resolved = self.resolve(ty).clone();
        if let Type::Named(name) = &resolved
            && name.text.starts_with(NULLABLE)
        {
            let inner = self.aliases.get(&format!("{}.Value", name.text)).cloned();
            return Ok(match (&value.kind, inner) {
                (ExprKind::Braces(items), _) if items.is_empty() && self.is_cpp() => nil(span),
                _ if builtin_call(&value, Helper::CDefault).is_some() => nil(span),
                (ExprKind::Braces(_), Some(inner)) => Expr::cast(inner.clone(), self.fit(value, &inner)?, span),
                (_, Some(inner @ Type::Tuple(_))) => Expr::cast(inner, value, span),
                (_, Some(inner)) => self.fit(value, &inner)?,
                _ => value,
            });
        }
        match &resolved {
            Type::Held(held) if matches!(&**held, Type::Named(name) if name.text == super::types::STREAM) => {
                return Ok(super::streams::stream_read(value));
            }
            Type::Named(name)
                if name.text.starts_with(Helper::CDuration.name()) && !matches!(value.kind, ExprKind::Braces(_)) =>
            {
                return self.construct(resolved.clone(), vec![value], span);
            }
            _ => {}
        }
        if builtin_call(&value, Helper::CDefault).is_some() {
            return Ok(self.default_of(resolved, span));
        }
        if let Some([Expr { kind: ExprKind::Braces(arguments), .. }, Expr { kind: ExprKind::Braces(members), .. }]) =
            builtin_call(&value, Helper::CUntypedNew)
        {
            let made = self.construct(resolved.clone(), arguments.clone(), span)?;
            return self.with_members(made, &resolved, members.clone(), span);
        }
        let kind = match (value.kind, &resolved) {
            (
                ExprKind::Text(text),
                Type::Array { element, .. } | Type::List { element, storage: Storage::Value, .. },
            ) if **element == Type::Char => {
                ExprKind::Braces(text.chars().chain(['\0']).map(|c| Expr::new(ExprKind::Char(c), span)).collect())
            }
            (ExprKind::Braces(items), Type::Array { element, .. } | Type::List { element, .. }) => {
                let items = self.regroup(items, element, span);
                ExprKind::Braces(items.into_iter().map(|item| self.fit(item, element)).collect::<Built<_>>()?)
            }
            (ExprKind::Braces(items), Type::Named(name)) if self.makers.contains_key(&name.text) => {
                let arguments = match items.is_empty()
                    || [super::types::STREAM, Helper::CDuration.name()].iter().any(|maker| name.text.starts_with(maker))
                {
                    true => items,
                    false => vec![Expr::new(ExprKind::Braces(items), span)],
                };
                return self.construct(resolved.clone(), arguments, span);
            }
            (ExprKind::Braces(items), Type::Named(_))
                if items.iter().any(|item| matches!(item.kind, ExprKind::Keyword { .. })) =>
            {
                return Ok(new_value(resolved, items, false, span));
            }
            (ExprKind::Conditional { condition, then, otherwise }, _) if self.is_sharp() => {
                return Ok(Expr::conditional(*condition, self.fit(*then, ty)?, self.fit(*otherwise, ty)?));
            }
            // `var` keeps the type of its first value, which the compiler does not know.
            (ExprKind::Braces(items), Type::Named(name))
                if self.is_sharp() && self.survey.classes.contains(&name.text) =>
            {
                return Ok(new_value(resolved, items, false, span));
            }
            (kind @ (ExprKind::Int(_) | ExprKind::Name(_)), Type::Array { element, .. })
                if self.is_cpp() && **element == Type::Bool =>
            {
                return self.construct(resolved.clone(), vec![Expr::new(kind, span)], span);
            }
            (ExprKind::Braces(items), _) if is_scalar(&resolved) && items.len() < 2 => {
                return self.construct(resolved, items, span);
            }
            (kind, Type::Text(_)) => return Ok(self.c_text(Expr::new(kind, span))),
            (kind, _) => kind,
        };
        Ok(Expr::new(kind, span))
    }

    /// C++ lets the inner braces of a table be left out, and those of a `std::array` be doubled.
    pub fn regroup(&self, mut items: Vec<Expr>, element: &Type, span: Span) -> Vec<Expr> {
        let is_number = |item: &Expr| {
            matches!(item.kind, ExprKind::Int(_) | ExprKind::Real(_) | ExprKind::Bool(_) | ExprKind::Unary { .. })
        };
        let element = self.resolve(element);
        if !self.is_cpp() {
            return items;
        }
        if let [Expr { kind: ExprKind::Braces(inner), .. }] = &mut items[..] {
            let holds_numbers = match element {
                Type::Tuple(parts) => parts.iter().all(|(_, part)| is_scalar(self.resolve(part))),
                Type::Array { element, .. } => is_scalar(self.resolve(element)),
                Type::Named(name) => self.survey.classes.contains(&name.text),
                _ => false,
            };
            let all_braces = inner.len() > 1 && inner.iter().all(|item| matches!(item.kind, ExprKind::Braces(_)));
            if is_scalar(element) || holds_numbers && all_braces {
                return std::mem::take(inner);
            }
        }
        match element {
            Type::Array { bounds, .. } if !items.is_empty() && items.iter().all(is_number) => {
                let row = match bounds.first() {
                    Some(Bounds::Length(Expr { kind: ExprKind::Int(length @ 1..), .. })) => *length as usize,
                    _ => items.len(),
                };
                items.chunks(row).map(|row| Expr::new(ExprKind::Braces(row.to_vec()), span)).collect()
            }
            _ => items,
        }
    }

    /// A last number is a position after a `string`, but a length after a literal or an array, which then gets the position 0.
    pub fn count_from_start(&self, arguments: &mut Vec<Expr>) {
        if let [.., text, count] = &arguments[..]
            && matches!(self.types.of(count), Ty::Int(_))
            && (matches!(text.kind, ExprKind::Text(_))
                || matches!(self.types.of(text), Ty::Items(_, item) | Ty::Pointer(item) if *item == Ty::Char))
        {
            arguments.insert(arguments.len() - 1, Expr::int(0, count.span));
        }
    }

    pub fn is_char_array(&self, expr: &Expr) -> bool {
        self.may_have_c_texts() && matches!(self.types.of(expr), Ty::Items(_, item) if *item == Ty::Char)
    }

    fn may_have_c_texts(&self) -> bool {
        self.is_cpp() && self.survey.has_char_arrays
    }

    /// The string that an array of `char` holds. Anything else stays as it is.
    pub fn c_text(&self, value: Expr) -> Expr {
        let may_be_one = self.may_have_c_texts()
            && match self.types.of(&value) {
                Ty::Items(_, item) => *item == Ty::Char,
                Ty::Pointer(item) => matches!(*item, Ty::Char | Ty::Dynamic),
                _ => false,
            };
        let span = value.span;
        if may_be_one { Expr::builtin(Helper::CText, vec![value], span) } else { value }
    }

    /// The same, where the other operand is a string.
    pub fn c_text_beside(&self, value: Expr, other: &Expr) -> Expr {
        if self.may_have_c_texts() && self.types.of(other) == Ty::Text { self.c_text(value) } else { value }
    }
}
