//! Operands: names, calls, indices and members.

use super::declarations::name_of;
use super::operators::{is_array, method_call};
use super::scope::{Declared, Symbol};
use super::{Grammar, Lowering, Pair, Pairs, Result, Rule, span_of};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::Command;
use crate::lang::syntax::ast::{BinaryOp, Expr, ExprKind, Helper, Name, Type, VisitMut};
use crate::lang::syntax::limits::check_chain;
use crate::lang::syntax::pairs::{PairExt, PairsExt, parse_rule};
use crate::lang::syntax::rewrite::MoveSpans;
use crate::lang::types::{Holder, Ty};

messages! {
    empty_index() => "an index is missing here", "здесь пропущен индекс";
}

impl Lowering<'_> {
    pub fn expr(&mut self, pair: Pair) -> Result<Expr> {
        let mut parts = pair.into_inner();
        let first = parts.required();
        if first.as_rule() == Rule::lambda {
            return self.lambda(first);
        }
        let value = self.chain(first)?;
        if parts.is_empty() { Ok(value) } else { self.conditional(value, parts) }
    }

    pub fn conditional(&mut self, condition: Expr, mut parts: Pairs) -> Result<Expr> {
        let (then, otherwise) = (self.expr(parts.required())?, self.expr(parts.required())?);
        Ok(Expr::conditional(condition, then, otherwise))
    }

    /// An expression that is assigned to, where a function's name means its result.
    pub fn target(&mut self, pair: Pair) -> Result<Expr> {
        match lone_operand(&pair) {
            Some(operand) => self.path(operand.into_inner(), true),
            None => self.expr(pair),
        }
    }

    /// Reads a piece of the text that the grammar took whole.
    pub fn fragment(&mut self, span: Span) -> Result<Expr> {
        let whole = self.text;
        let shift = |inner: Span| Span { start: inner.start + span.start, end: inner.end + span.start };
        let earlier = self.context.warnings.len();
        self.text = &whole[span.range()];
        let lowered = parse_rule::<Grammar, _>(Rule::fragment, self.text)
            .and_then(|mut pairs| self.expr(pairs.required().first()));
        self.text = whole;
        self.context.warnings[earlier..].iter_mut().for_each(|warning| warning.span = warning.span.map(shift));
        let mut value = lowered.map_err(|error| {
            let place = error.span.map_or(span, shift);
            error.at(place)
        })?;
        MoveSpans(shift).expr(&mut value);
        Ok(value)
    }

    pub fn operand(&mut self, pair: Pair) -> Result<Expr> {
        check_chain(&pair)?;
        let mut parts = pair.into_inner();
        let prefixes: Vec<Pair> = std::iter::from_fn(|| parts.optional(Rule::prefix)).collect();
        let value = self.path(parts, false)?;
        Ok(prefixes.iter().rev().fold(value, |value, sign| self.prefixed(sign, value)))
    }

    /// A primary and what follows it.
    fn path(&mut self, mut parts: Pairs, is_target: bool) -> Result<Expr> {
        let mut first = parts.required();
        // `System.Math.Abs` is `Math.Abs`.
        if first.as_str().eq_ignore_ascii_case("system")
            && self.scopes.find("system").is_none()
            && let Some(word) = parts.optional(Rule::member).and_then(|member| member.into_inner().last())
        {
            first = word;
        }
        let mut value = match first.as_rule() {
            Rule::name | Rule::word => self.named(name_of(&first), &mut parts, is_target)?,
            Rule::generic_name => self.generic(first, &mut parts)?,
            Rule::inherited => self.inherited(first, &mut parts)?,
            _ => self.primary(first)?,
        };
        while let Some(part) = parts.next() {
            let span = value.span.to(span_of(&part));
            value = match part.as_rule() {
                Rule::arguments => Expr::call(value, self.arguments(Some(part), None)?, span),
                Rule::indices => part.into_inner().try_fold(value, |object, index| self.index(object, index, span))?,
                Rule::as_type => {
                    let ty = part.into_inner().nth(1).expect("a type follows `as`");
                    Expr::cast(self.written_type(ty, None)?.ty.held(), value, span)
                }
                Rule::member => self.member(value, part, &mut parts)?,
                _ => Expr::new(ExprKind::Deref(Box::new(value)), span),
            };
        }
        Ok(value)
    }

    pub fn is_routine(&self, name: &str) -> bool {
        matches!(self.scopes.find(name), Some(Symbol::Routine(_)))
    }

    fn named(&mut self, name: Name, rest: &mut Pairs, is_target: bool) -> Result<Expr> {
        let plain = Expr::name(&name.text, name.span);
        if let Some(declared) = self.type_named(&name.text).filter(|_| !is_target)
            && let Some(value) = self.through_type(&declared, name.span, rest)?
        {
            return Ok(value);
        }
        match self.scopes.find(&name.text).cloned() {
            Some(Symbol::Variable | Symbol::Ordinal(_) | Symbol::Type(_)) => Ok(plain),
            Some(Symbol::Place(mut place)) => {
                MoveSpans(|_| name.span).expr(&mut place);
                Ok(place)
            }
            Some(Symbol::Routine(signature)) => match rest.optional(Rule::arguments) {
                Some(arguments) => self.call(plain, Some(arguments), &signature),
                None => Ok(self.result_by_name(&name, is_target).unwrap_or(plain)),
            },
            None if is_target && rest.peek().is_none() => Ok(plain),
            None => self.library_name(name, rest),
        }
    }

    fn library_name(&mut self, name: Name, rest: &mut Pairs) -> Result<Expr> {
        let key = name.text.to_lowercase();
        if let Ok(value) = key.parse() {
            return Ok(Expr::new(ExprKind::Bool(value), name.span));
        }
        if key == "exception"
            && let Some(made) = self.through_type(&Declared::new(Type::Named(name.clone())), name.span, rest)?
        {
            return Ok(made);
        }
        let written = rest.optional(Rule::arguments);
        let span = written.as_ref().map_or(name.span, |arguments| name.span.to(arguments.span()));
        let arguments: Vec<Pair> = written.iter().cloned().flat_map(Pair::into_inner).collect();
        // School's `Dec('ff', 16)` gives a value, and the standard one is a command.
        let is_school = key == "dec" && arguments.len() == 2 && self.command_end != Some(span.end);
        if !is_school && let Some(value) = self.intrinsic(&key, &arguments, span)? {
            return Ok(value);
        }
        let shows = self.context.words().command(&key).is_some_and(Command::may_take_words)
            || matches!(key.as_str(), "print" | "println" | "format" | "writelnformat");
        let value = |argument| self.argument(argument).map(|value| if shows { self.shown(value) } else { value });
        let values = arguments.into_iter().map(value).collect::<Result<_>>()?;
        let callee = Expr::name(name.text, name.span);
        Ok(if written.is_some() { Expr::call(callee, values, span) } else { callee })
    }

    /// `T(x)`, `T.Create(…)` or `Colour.Red`, if that is what follows a type's name.
    fn through_type(&mut self, declared: &Declared, start: Span, rest: &mut Pairs) -> Result<Option<Expr>> {
        let Some(next) = rest.peek() else { return Ok(None) };
        let span = start.to(span_of(&next));
        let mut inside = next.clone().into_inner();
        let expr = match next.as_rule() {
            Rule::arguments if inside.len() == 1 => {
                rest.next();
                Expr::cast(declared.ty.clone(), self.argument(inside.required())?, span)
            }
            Rule::member => {
                let word = inside.required().as_str().to_lowercase();
                let ty = self.types.declared(&declared.ty);
                let constructors = self.class_of(&ty).map_or(&[][..], |facts| &facts.constructors);
                if self.members_of_enum(&ty).is_some() && self.scopes.find(&word).is_some() {
                    rest.next();
                    Expr::name(word, span)
                } else if word == "create" || constructors.contains(&word) {
                    rest.next();
                    let arguments = self.arguments(rest.optional(Rule::arguments), None)?;
                    Expr::new(ExprKind::New { ty: Box::new(declared.ty.clone()), arguments, shared: false }, span)
                } else {
                    return Ok(None);
                }
            }
            _ => return Ok(None),
        };
        Ok(Some(expr))
    }

    fn generic(&mut self, pair: Pair, rest: &mut Pairs) -> Result<Expr> {
        let name = name_of(&pair.clone().first());
        let declared = self.written_type(pair, None)?;
        if !self.types.declared(&declared.ty).is_vague()
            && let Some(made) = self.through_type(&declared, name.span, rest)?
        {
            return Ok(made);
        }
        self.named(name, rest, false)
    }

    fn inherited(&mut self, pair: Pair, rest: &mut Pairs) -> Result<Expr> {
        let span = span_of(&pair);
        let arguments = self.arguments(rest.optional(Rule::arguments), None)?;
        let facts = match self.scopes.find("self") {
            Some(Symbol::Place(this)) => self.class_of(&self.types.of(this)).filter(|facts| facts.has_parent),
            _ => None,
        };
        let (Some(facts), Some(name)) = (facts, pair.into_inner().next()) else {
            return Ok(Expr::new(ExprKind::Nil, span));
        };
        let (parent, key) = (Expr::new(ExprKind::Super, span), name.as_str().to_lowercase());
        let is_constructor = key == "create" || facts.constructors.contains(&key);
        let callee = if is_constructor { parent } else { Expr::member(parent, name_of(&name)) };
        Ok(Expr::call(callee, arguments, span))
    }

    fn call(&mut self, callee: Expr, written: Option<Pair>, signature: &[Ty]) -> Result<Expr> {
        let span = written.as_ref().map_or(callee.span, |arguments| callee.span.to(arguments.span()));
        let arguments = self.arguments(written, Some(signature))?;
        Ok(Expr::call(callee, arguments, span))
    }

    pub fn arguments(&mut self, written: Option<Pair>, signature: Option<&[Ty]>) -> Result<Vec<Expr>> {
        let mut arguments = Vec::new();
        for (index, argument) in written.into_iter().flat_map(Pair::into_inner).enumerate() {
            let value = self.argument(argument)?;
            arguments.push(match signature.and_then(|signature| signature.get(index)) {
                Some(ty)
                    if ty.name() == Some(super::types::CONSOLE)
                        && value.as_name().is_some_and(|name| !name.eq_ignore_ascii_case("stderr")) =>
                {
                    Expr::new(ExprKind::Nil, value.span)
                }
                Some(ty @ Ty::Items(Holder::Set, _)) => self.fitted(value, ty),
                _ => value,
            });
        }
        Ok(arguments)
    }

    /// An argument, with its keyword or its `:width:digits`.
    pub fn argument(&mut self, pair: Pair) -> Result<Expr> {
        let span = span_of(&pair);
        let mut parts = pair.into_inner();
        let keyword = parts.optional(Rule::name);
        let mut value = self.expr(parts.required())?;
        if !parts.is_empty() {
            let is_member = self.members_of_enum(&self.types.of(&value)).is_some();
            let mut arguments = vec![self.shown(value)];
            for part in parts {
                arguments.push(self.expr(part)?);
            }
            let name = match self.classic {
                // Free Pascal puts the spaces after a member of an enumeration.
                true if is_member => Helper::PaddedName,
                true => Helper::ClassicText,
                false => Helper::Text,
            };
            value = Expr::builtin(name, arguments, span);
        }
        if let Some(keyword) = keyword {
            value = Expr::new(ExprKind::Keyword { name: name_of(&keyword), value: Box::new(value) }, span);
        }
        Ok(value)
    }

    fn member(&mut self, object: Expr, pair: Pair, rest: &mut Pairs) -> Result<Expr> {
        let mut parts = pair.into_inner();
        let is_optional = parts.optional(Rule::maybe).is_some();
        let name = parts.required().to_name();
        let (key, span) = (name.text.to_lowercase(), object.span.to(name.span));
        if is_optional {
            let object = Expr::new(ExprKind::Optional(Box::new(object)), span);
            return Ok(Expr::new(ExprKind::OptionalChain(Box::new(Expr::member(object, name))), span));
        }
        let ty = self.types.of(&object);
        match self.class_of(&ty).and_then(|facts| facts.members.get(&key)).cloned() {
            Some(Symbol::Variable) => return Ok(Expr::member(object, name)),
            Some(Symbol::Routine(signature)) => {
                return self.call(Expr::member(object, name), rest.optional(Rule::arguments), &signature);
            }
            _ if key == "free" && !ty.is_vague() => {
                rest.optional(Rule::arguments);
                return Ok(Expr::new(ExprKind::Nil, span));
            }
            _ => {}
        }
        let written = rest.optional(Rule::arguments);
        let span = written.as_ref().map_or(span, |arguments| span.to(arguments.span()));
        let is_called = written.is_some();
        let mut arguments = self.arguments(written, None)?;
        if self.extensions.contains(&key) {
            arguments.insert(0, object);
            return Ok(Expr::call(Expr::name(name.text, name.span), arguments, span));
        }
        let object = if matches!(key.as_str(), "tostring" | "print" | "println") { self.shown(object) } else { object };
        if key == "reverse" && arguments.is_empty() && self.command_end != Some(span.end) {
            return Ok(method_call(object, Helper::Reversed.name(), arguments, span));
        }
        let member = Expr::member(object, name);
        Ok(if is_called { Expr::call(member, arguments, span) } else { member })
    }

    fn index(&mut self, object: Expr, index: Pair, span: Span) -> Result<Expr> {
        // Each position of `from:to:step`, with whether it counts from the end.
        let mut positions = vec![None];
        for part in index.into_inner() {
            if part.as_rule() == Rule::colon {
                positions.push(None);
            } else {
                let mut parts = part.into_inner();
                let from_end = parts.optional(Rule::from_end).is_some();
                positions.pop();
                positions.push(Some((self.expr(parts.required())?, from_end)));
            }
        }
        if positions.len() > 1 {
            let mut arguments = vec![object];
            positions.resize_with(3, || None);
            for position in positions {
                let from_end = position.as_ref().is_some_and(|(_, from_end)| *from_end);
                arguments.push(position.map_or(Expr::new(ExprKind::Nil, span), |(value, _)| value));
                arguments.push(Expr::new(ExprKind::Bool(from_end), span));
            }
            return Ok(Expr::builtin(Helper::Slice, arguments, span));
        }

        let (index, from_end) = positions.pop().flatten().ok_or_else(|| Diagnostic::error(empty_index()).at(span))?;
        let index = match self.types.of(&index) {
            _ if from_end && object.as_name().is_none() => {
                return Ok(Expr::builtin(Helper::FromEnd, vec![object, index], span));
            }
            _ if from_end => {
                let past_last =
                    Expr::binary(BinaryOp::Add, Expr::builtin("High", vec![object.clone()], span), Expr::int(1, span));
                Expr::binary(BinaryOp::Subtract, past_last, index)
            }
            Ty::Char | Ty::Bool if is_array(&self.types.of(&object)) => Expr::builtin("Ord", vec![index], span),
            _ => index,
        };
        Ok(Expr::index(object, index, span))
    }
}

/// The operand that is all of an expression, if it has no prefix.
pub fn lone_operand<'i>(expr: &Pair<'i>) -> Option<Pair<'i>> {
    let only_child = |pair: Pair<'i>| Some(pair.into_inner()).filter(|parts| parts.len() == 1)?.next();
    let operand = only_child(only_child(expr.clone())?)?;
    (operand.as_rule() == Rule::operand && operand.clone().first().as_rule() != Rule::prefix).then_some(operand)
}
