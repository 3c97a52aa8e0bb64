//! An operand and what follows it: members, indices, calls, `new`.

use super::expressions::step;
use super::{Pair, Reader, Result, Rule, text};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

/// Objects whose functions pay no heed to `this`.
pub const NAMESPACES: [&str; 6] = ["Math", "String", "Object", "Array", "Number", "console"];

impl Reader<'_> {
    pub(super) fn operand(&mut self, pair: Pair) -> Result<Expr> {
        let mut parts = pair.into_inner();
        let asynchronous = parts.optional(Rule::asynchronous);
        let head = parts.required();
        if let Some(arrow) = parts.optional(Rule::arrow) {
            return self.arrow(head, arrow, asynchronous.is_some());
        }
        let mut span = head.span();
        if asynchronous.is_some() {
            return Err(Diagnostic::error(text::arrow_expected()).at(span));
        }

        let mut value = self.primary(head)?;
        let mut is_optional = false;
        for suffix in parts {
            self.warn_of_joined_lines(span, &suffix);
            span = span.to(suffix.span());
            value = match suffix.as_rule() {
                Rule::property => Expr::member(value, suffix.to_name()),
                Rule::computed_index => match self.index(suffix.first())? {
                    Expr { kind: ExprKind::Text(key), span, .. } if key == "constructor" => {
                        Expr::member(value, Name::new(key, span))
                    }
                    index => Expr::index(value, index, span),
                },
                Rule::list => self.call(value, suffix, span)?,
                Rule::step => step(value, &suffix, true)?,
                Rule::optional => {
                    is_optional = true;
                    Expr::new(ExprKind::Optional(Box::new(value)), span)
                }
                // Golfers write ``list.join`,` `` for `list.join(",")`.
                _ if !suffix.as_str().contains("${")
                    && matches!(&value.kind, ExprKind::Member { name, .. } if name.text != "raw") =>
                {
                    Expr::call(value, vec![self.primary(suffix)?], span)
                }
                _ => Expr::call(value, self.tag_arguments(suffix)?, span),
            };
        }
        Ok(if is_optional { Expr::new(ExprKind::OptionalChain(Box::new(value)), span) } else { value })
    }

    fn warn_of_joined_lines(&mut self, before: Span, suffix: &Pair) {
        let start = suffix.as_span().start();
        let is_bracket = matches!(suffix.as_rule(), Rule::computed_index | Rule::list);
        if is_bracket && self.text[before.end as usize..start].contains('\n') {
            let warning = Diagnostic::warning(text::continues_previous_line()).with_hint(text::add_semicolon());
            self.context.warnings.push(warning.at(Span::new(start, start + 1)));
        }
    }

    fn index(&mut self, expression: Pair) -> Result<Expr> {
        if expression.clone().into_inner().len() > 1 {
            let warning = Diagnostic::warning(text::comma_in_index()).with_hint(text::index_twice());
            self.context.warnings.push(warning.at(expression.span()));
        }
        self.expression(expression)
    }

    fn call(&mut self, callee: Expr, list: Pair, span: Span) -> Result<Expr> {
        if callee.as_name() == Some("create") && !self.says(&["function", "create"]) && !self.says(&["create", "="]) {
            return self.create(list, span);
        }
        let arguments = self.items(list)?;
        if let (Some("require"), [Expr { kind: ExprKind::Text(module), .. }]) = (callee.as_name(), &arguments[..]) {
            return self.module(module, span);
        }
        if let ExprKind::Index { object, index } = &callee.kind
            && matches!(self.text.get(index.span.range()), Some("Symbol.iterator" | "Symbol.asyncIterator"))
        {
            return Ok(Expr::builtin(Helper::Iterator, vec![*object.clone()], span));
        }
        if matches!(self.text.get(callee.span.range()), Some("Object.prototype.toString.call" | "toString.call"))
            && arguments.len() == 1
        {
            return Ok(Expr::builtin(Helper::Tag, arguments, span));
        }
        Ok(match self.borrowed_method(&callee, &arguments) {
            Some((method, arguments)) => Expr::call(method, arguments, span),
            None => Expr::call(self.with_receiver(callee), arguments, span),
        })
    }

    /// `object[key](…)` is a method call too.
    fn with_receiver(&mut self, callee: Expr) -> Expr {
        let span = callee.span;
        match callee.kind {
            ExprKind::Index { ref object, ref index }
                if let ExprKind::Text(name) = &index.kind
                    && name.starts_with(char::is_alphabetic) =>
            {
                Expr::member(*object.clone(), Name::new(name, index.span))
            }
            ExprKind::Index { object, index } if self.says(&["this"]) => {
                let mut body = Vec::new();
                let receiver = self.keep(*object, &mut body);
                let method = Expr::index(receiver.clone(), *index, span);
                let value = Box::new(Expr::builtin(Helper::Bound, vec![method, receiver], span));
                Expr::new(ExprKind::Do { body, value }, span)
            }
            _ => callee,
        }
    }

    /// The plain call that `owner.method.apply(receiver, …)` or `.call` stands for. Built-in methods are
    /// not values, so `Array.prototype.slice.call(a)` has to become `a.slice()`.
    fn borrowed_method(&self, callee: &Expr, arguments: &[Expr]) -> Option<(Expr, Vec<Expr>)> {
        let ExprKind::Member { object: function, name: how } = &callee.kind else { return None };
        if let (Some("Array"), "apply", [_, items]) = (function.as_name(), how.text.as_str(), arguments) {
            return Some((Expr::new(ExprKind::Builtin("Array.from".to_owned()), callee.span), vec![items.clone()]));
        }
        let ExprKind::Member { object: owner, name: method } = &function.kind else { return None };
        if !matches!(how.text.as_str(), "call" | "apply") {
            return None;
        }
        let (receiver, rest) = arguments.split_first()?;
        let source = |expr: &Expr| self.text.get(expr.span.range());
        let callee = match &owner.kind {
            ExprKind::Name(name) if name == "Object" && method.text == "hasOwnProperty" => {
                return Some((
                    Expr::new(ExprKind::Builtin("Object.hasOwn".to_owned()), callee.span),
                    arguments.to_vec(),
                ));
            }
            ExprKind::Name(name) if NAMESPACES.contains(&name.as_str()) => (**function).clone(),
            ExprKind::Member { object, name }
                if name.text == "prototype" && NAMESPACES.contains(&object.as_name()?) && method.text != "toString" =>
            {
                Expr::member(receiver.clone(), method.clone())
            }
            ExprKind::List(_) | ExprKind::Object(_) => Expr::member(receiver.clone(), method.clone()),
            _ if source(owner) == source(receiver) => (**function).clone(),
            _ => return None,
        };
        let spread = |list: &Expr| Expr::new(ExprKind::Spread(Box::new(list.clone())), list.span);
        Some((callee, if how.text == "call" { rest.to_vec() } else { rest.iter().take(1).map(spread).collect() }))
    }

    /// `new Class(arguments)`.
    pub(super) fn construction(&mut self, pair: Pair) -> Result<Expr> {
        let span = pair.span();
        let mut parts = pair.into_inner();
        let mut path = parts.required().into_inner();
        let head = self.primary(path.required())?;
        let class = path.fold(head, |object, property| Expr::member(object, property.to_name()));
        let arguments = parts.next().map(|list| self.items(list)).transpose()?.unwrap_or_default();
        let Some(name) = class.as_name() else { return Ok(Expr::call(class, arguments, span)) };
        // Such an object is not equal to its value, and is true whatever it holds.
        if ["String", "Number", "Boolean"].contains(&name) {
            return Ok(Expr::builtin(Helper::Unsupported, vec![Expr::text(format!("new {name}"), span)], span));
        }
        let ty = Box::new(Type::Named(Name::new(name, class.span)));
        Ok(Expr::new(ExprKind::New { ty, arguments, shared: false }, span))
    }
}
