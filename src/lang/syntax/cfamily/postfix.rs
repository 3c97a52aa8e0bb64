//! What follows an operand: members, indices, arguments and method references.

use super::operands::Head;
use super::scope::Builder;
use super::{Built, Pair, Pairs, Rule, method_call, name_of, nil, sequence, unsupported, word, wrap};
use crate::base::source::Span;
use crate::lang::syntax::ast::{
    BinaryOp, CompareOp, Expr, ExprKind, Function, Helper, NULLABLE, Name, Parameter, Passing, Stmt, Type,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::types::Ty;

impl Builder<'_> {
    pub fn postfix<'i>(&mut self, head: Head<'i>, postfix: Pair<'i>, rest: &mut Pairs<'i>) -> Built<Head<'i>> {
        let span = head.expr.span.to(postfix.span());
        let mut generics = None;
        let expr = match postfix.as_rule() {
            Rule::arguments => {
                let arguments = self.arguments(postfix.into_inner())?;
                self.call(head, arguments, span)?
            }
            Rule::index => self.index(head.expr, postfix.into_inner(), span)?,
            Rule::step => self.step(head.expr, word(&postfix), true, span),
            // Static types leave a `shared` creation with the outer object that it was given.
            Rule::inner_new => {
                let mut made = self.creation(postfix.first())?;
                if let ExprKind::New { shared, .. } = &mut made.kind {
                    *shared = true;
                }
                sequence(vec![Stmt::expr(Expr::assign(self.next_outer(span), None, head.expr))], made, span)
            }
            Rule::optional => wrap(ExprKind::Optional, head.expr),
            rule => {
                let mut parts = postfix.into_inner();
                let through_pointer = parts.optional(Rule::access).is_some_and(|access| word(&access) == "->");
                parts.optional(Rule::generics);
                let name = name_of(&parts.required());
                generics = parts.next();
                if rule == Rule::scoped && self.is_java() {
                    self.method_reference(head.expr, name, span)?
                } else if self.is_cpp() && self.library_name(&head.expr) == Some("numeric_limits") {
                    rest.optional(Rule::arguments);
                    self.numeric_limit(head.generics, &name)?
                } else if through_pointer && head.expr.kind != ExprKind::This && !self.is_nullable(&head.expr) {
                    Expr::member(self.pointee(head.expr, false), name)
                } else {
                    self.member(head.expr, name)
                }
            }
        };
        Ok(Head { expr, generics })
    }

    /// An array points at its first item, and a reverse iterator is an object with a pointer in it.
    pub fn pointee(&self, pointer: Expr, may_be_array: bool) -> Expr {
        let span = pointer.span;
        let may_be_array = may_be_array || matches!(self.types.of(&pointer), Ty::Items(..) | Ty::Pointer(_));
        let is_indirect = may_be_array || self.survey.reverses;
        wrap(ExprKind::Deref, if is_indirect { Expr::builtin(Helper::CPointer, vec![pointer], span) } else { pointer })
    }

    /// A nullable value is true when it is there, even if it is 0.
    pub fn tested(&self, value: Expr) -> Expr {
        let span = value.span;
        if self.is_cpp() && self.survey.functions.contains("operator bool") && self.is_object(&value) {
            Expr::cast(Type::Bool, value, span)
        } else if self.survey.has_optionals && self.is_nullable(&value) {
            Expr::compare(CompareOp::NotSame, value, nil(span))
        } else {
            self.stream_tested(value)
        }
    }

    pub fn is_nullable(&self, expr: &Expr) -> bool {
        self.is_of(expr, |name| name.starts_with(NULLABLE))
    }

    fn member(&mut self, object: Expr, name: Name) -> Expr {
        let span = object.span.to(name.span);
        let owner = object.as_name().filter(|owner| !self.is_variable(owner));
        match name.text.as_str() {
            member
                if self.is_cpp()
                    && owner.is_some_and(|owner| self.survey.classes.contains(owner))
                    && !self.survey.enums.owners_of(member).is_empty() =>
            {
                Expr::name(member, span)
            }
            "npos" if self.is_cpp() => Expr::cast(Type::SIZE, Expr::int(-1, span), span),
            "HasValue" if self.is_sharp() => Expr::compare(CompareOp::NotSame, object, nil(span)),
            "Value" if self.is_nullable(&object) => {
                let tuple =
                    self.types.of(&object).name().and_then(|ty| self.aliases.get(&format!("{ty}.Value"))).cloned();
                let value = Expr::builtin(Helper::CPresent, vec![object], span);
                tuple.map_or(value.clone(), |ty| Expr::cast(ty, value, span))
            }
            text if self.survey.static_getters.contains(text)
                && owner.is_some_and(|o| self.survey.classes.contains(o)) =>
            {
                Expr::call(Expr::member(object, name), vec![], span)
            }
            // In C# the names of items belong to the variable's type, which a value may not have met.
            text if let Some(&Some(position)) = self.survey.item_positions.get(text)
                && owner.is_none_or(|owner| {
                    !self.survey.classes.contains(owner)
                        && !self.survey.enums.has(owner)
                        && !owner.starts_with(char::is_uppercase)
                })
                && match self.types.of(&object) {
                    Ty::Tuple(parts) => parts.iter().all(|part| part.0.as_deref() != Some(text)),
                    ty => ty == Ty::Dynamic,
                }
                && !matches!(object.kind, ExprKind::Super | ExprKind::This) =>
            {
                let arguments = vec![object, Expr::text(text, span), Expr::int(position as i64, span)];
                Expr::member(Expr::builtin(Helper::CNamed, arguments, span), name)
            }
            _ => Expr::member(object, name),
        }
    }

    fn index(&mut self, object: Expr, mut parts: Pairs, span: Span) -> Built<Expr> {
        let from_end = |index: Expr| match index.kind {
            ExprKind::Call { callee, mut arguments } if callee.is_helper(Helper::CFromEnd) => Ok(arguments.remove(0)),
            kind => Err(Expr::new(kind, index.span)),
        };
        let mut body = Vec::new();
        let counts_back = self.is_sharp() && parts.clone().any(|part| part.as_str().starts_with("^ "));
        let object = if counts_back { self.hold(object, &mut body) } else { object };
        let length = counts_back.then(|| Expr::builtin("len", vec![object.clone()], span));
        let position = |builder: &mut Self, part: Pair| {
            Ok(match (from_end(builder.chain(part)?), &length) {
                (Ok(back), Some(length)) => Expr::binary(BinaryOp::Subtract, length.clone(), back),
                (Ok(index) | Err(index), _) => index,
            })
        };
        let first = parts.optional(Rule::chain).map(|part| position(self, part)).transpose()?;
        let is_range = parts.optional(Rule::dots).is_some();
        let others = parts.map(|part| position(self, part)).collect::<Built<Vec<Expr>>>()?;
        let indexed = if is_range {
            let (from, to) = (first.map(Box::new), others.into_iter().next().map(Box::new));
            Expr::index(object, Expr::new(ExprKind::Slice { from, to, step: None }, span), span)
        } else if !others.is_empty() && self.is_object(&object) {
            Expr::index(object, Expr::new(ExprKind::Tuple(first.into_iter().chain(others).collect()), span), span)
        } else {
            first.into_iter().chain(others).fold(object, |object, index| Expr::index(object, index, span))
        };
        Ok(if body.is_empty() { indexed } else { sequence(body, indexed, span) })
    }

    /// Java's `Owner::name`, as a lambda.
    fn method_reference(&mut self, owner: Expr, name: Name, span: Span) -> Built<Expr> {
        let [first, rest] = ["%first", "%rest"].map(|name| Expr::name(name, span));
        let spread = wrap(ExprKind::Spread, rest.clone());
        let mut parameters = vec![Parameter { passing: Passing::Rest, ..Parameter::new(rest) }];
        let class = owner.as_name().filter(|owner| !self.is_variable(owner));
        let call = match class {
            // It only tells `toArray` a type.
            Some("[]") if name.text == "new" => return Ok(nil(span)),
            Some(class) if name.text == "new" => {
                let class = Name::new(class, span);
                let ty = super::types::java_container(&class.text);
                let arguments = if ty.is_some() { vec![] } else { vec![spread] };
                self.construct(ty.unwrap_or(Type::Named(class)), arguments, span)?
            }
            Some(class) if !self.is_static_method(class, &name.text) => {
                parameters.insert(0, Parameter::new(first.clone()));
                method_call(first, &name.text, vec![spread], span)
            }
            _ if name.text == "new" => return Err(unsupported("::new", span)),
            _ => Expr::call(Expr::member(owner, name), vec![spread], span),
        };
        Ok(Function::lambda(parameters, vec![Stmt::returning(call)], span))
    }

    fn is_static_method(&self, class: &str, method: &str) -> bool {
        match class {
            "Math" | "Arrays" | "Objects" | "Collections" => true,
            "BigInteger" => method == "valueOf",
            "Integer" | "Long" | "Double" | "Character" => {
                method == "getNumericValue" || !method.ends_with("Value") && method != "compareTo"
            }
            "String" => method == "valueOf",
            _ => self.survey.classes.contains(class) && self.survey.static_functions.contains(method),
        }
    }
}
