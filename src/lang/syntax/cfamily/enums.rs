//! Enums. In C++ a member is a number. In C# and Java it is a constant that knows its name too.
//! A Java enum with members of its own becomes a class.

use std::collections::HashMap;

use super::creation::{builtin_call, new_value};
use super::scope::Builder;
use super::types::{list_of, named};
use super::{Built, Pair, Rule, name_of, take_all, unsupported, word};
use crate::base::source::Span;
use crate::lang::syntax::ast::{
    BinaryOp, Block, CompareOp, Entry, Expr, ExprKind, Field, Function, Helper, ListKind, Method, Name, Parameter,
    Receiver, Role, Special, Stmt, StmtKind, Storage, Type,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::types::Ty;

struct Enum {
    members: Vec<String>,
    is_class: bool,
}

#[derive(Default)]
pub struct Enums {
    by_name: HashMap<String, Enum>,
    owners_by_member: HashMap<String, Vec<String>>,
}

impl Enums {
    pub fn gather(&mut self, enumeration: &Pair) {
        let Some(name) = enumeration.clone().into_inner().find(|part| part.as_rule() == Rule::name) else { return };
        let name = word(&name);
        let mut found = Enum { members: Vec::new(), is_class: false };
        for part in enumeration.clone().into_inner() {
            found.is_class |= matches!(part.as_rule(), Rule::definition | Rule::constructor);
            if part.as_rule() == Rule::enum_member {
                let member = word(&part.first()).to_owned();
                self.owners_by_member.entry(member.clone()).or_default().push(name.to_owned());
                found.members.push(member);
            }
        }
        self.by_name.insert(name.to_owned(), found);
    }

    fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn owners_of(&self, member: &str) -> &[String] {
        self.owners_by_member.get(member).map_or(&[], Vec::as_slice)
    }

    fn is_plain(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(|found| !found.is_class)
    }
}

impl Builder<'_> {
    pub fn enumeration(&mut self, pair: Pair, specifiers: &[Pair]) -> Built<Block> {
        let (span, mut parts) = (pair.span(), pair.into_inner());
        let scoped = parts.optional(Rule::class_kind).is_some() || !self.is_cpp();
        let name = parts.optional(Rule::name).map_or_else(|| Name::new(self.fresh_name(), span), |name| name_of(&name));
        let interface = parts.optional(Rule::plain_type).map(|parent| word(&parent).to_owned());
        self.implementations.extend(interface.filter(|_| self.is_java()).map(|own| (name.text.clone(), own)));
        let listed = take_all(&mut parts, Rule::enum_member);
        if self.survey.enums.by_name.get(&name.text).is_some_and(|found| found.is_class) {
            return Ok(vec![self.enum_class(name, listed, parts.collect(), span)?]);
        }
        let mut members = Vec::new();
        for member in listed {
            let mut inner = member.into_inner();
            let member = name_of(&inner.required());
            let value = inner.optional(Rule::chain).map(|value| self.chain(value)).transpose()?;
            if !scoped {
                self.remember(&Expr::name(&member.text, span), &Type::INT);
            }
            members.push((member, value));
        }
        // All enums are known by their bare names, whatever class they are in.
        let latest = self.survey.enums.by_name.get(&name.text).filter(|_| !self.is_cpp());
        if latest.is_some_and(|latest| !latest.members.iter().eq(members.iter().map(|(own, _)| &own.text))) {
            return Err(unsupported(format!("enum {0} {{ … }} enum {0} {{ … }}", name.text), name.span));
        }
        let mut block =
            vec![Stmt::new(StmtKind::Enum { name: name.clone(), members, scoped, by_name: !self.is_cpp() }, span)];
        block.extend(self.trailing(Type::Named(name), specifiers, parts)?);
        Ok(block)
    }

    fn enum_class(&mut self, name: Name, listed: Vec<Pair>, body: Vec<Pair>, span: Span) -> Built<Stmt> {
        // The members are made before `main`, and not at their first use.
        let may_print = |word: &str| word == "System" || self.survey.static_functions.contains(word);
        let prints =
            |member: &&Pair| member.as_rule() == Rule::constructor && member.as_str().split_whitespace().any(may_print);
        if let Some(constructor) = body.iter().find(prints) {
            return Err(unsupported(format!("{}(…) {{ System.out… }}", name.text), constructor.span()));
        }
        let mut class = self.class_from(name.clone(), None, Vec::new(), body)?;
        let this = |field: &str| Expr::member(Expr::new(ExprKind::This, span), Name::new(field, span));
        let field = |name, ty, value, is_static| Field { name, ty, value, is_static };
        let mut fields = vec![
            field(Name::new("%name", span), Type::Opaque, None, false),
            field(Name::new("%ordinal", span), Type::INT, None, false),
        ];
        let mut all = Vec::new();
        for (ordinal, member) in listed.into_iter().enumerate() {
            let mut inner = member.into_inner();
            let member = name_of(&inner.required());
            let arguments =
                inner.optional(Rule::arguments).map(|list| self.arguments(list.into_inner())).transpose()?;
            if let Some(body) = inner.next() {
                return Err(unsupported(format!("{}(…) {{ … }}", member.text), body.span()));
            }
            let mut body = Vec::new();
            let made =
                self.hold(new_value(Type::Named(name.clone()), arguments.unwrap_or_default(), false, span), &mut body);
            for (field, value) in
                [("%name", Expr::text(&member.text, span)), ("%ordinal", Expr::int(ordinal as i64, span))]
            {
                body.push(Stmt::expr(Expr::assign(Expr::member(made.clone(), Name::new(field, span)), None, value)));
            }
            all.push((Expr::text(&member.text, span), Expr::name(&member.text, span)));
            fields.push(field(member, Type::Opaque, Some(super::sequence(body, made, span)), true));
        }
        class.fields.splice(0..0, fields);
        let values = Expr::new(ExprKind::List(all.iter().map(|(_, value)| value.clone()).collect()), span);
        let names = Expr::new(ExprKind::List(all.iter().map(|(name, _)| name.clone()).collect()), span);
        let table =
            Expr::new(ExprKind::Dict(all.into_iter().map(|(key, value)| Entry::Pair(key, value)).collect()), span);
        let given = Expr::name("%given", span);
        let known = Expr::builtin(Helper::CEnumParse, vec![names, given.clone()], span);
        let difference = Expr::binary(
            BinaryOp::Subtract,
            this("%ordinal"),
            Expr::member(given.clone(), Name::new("%ordinal", span)),
        );
        for (method, role, parameter, value) in [
            ("values", Role::Static, None, values),
            ("valueOf", Role::Static, Some(given.clone()), Expr::index(table, known, span)),
            ("name", Role::Instance, None, this("%name")),
            ("ordinal", Role::Instance, None, this("%ordinal")),
            ("toString", Role::Special(Special::Text), None, this("%name")),
            ("compareTo", Role::Special(Special::Compare), Some(given), difference),
        ] {
            if class.methods.iter().all(|own| own.function.name.text != method) {
                let parameters = parameter.into_iter().map(Parameter::new).collect();
                let mut function =
                    Function::new(Name::new(method, span), parameters, vec![Stmt::returning(value)], span);
                function.receiver = if role == Role::Static { Receiver::None } else { Receiver::This };
                class.methods.push(Method { function, role });
            }
        }
        Ok(Stmt::new(StmtKind::Class(Box::new(class)), span))
    }

    /// The type of `value`, which may name a member of an enum.
    pub fn value_type(&self, value: &Expr) -> Ty {
        match &value.kind {
            ExprKind::Member { object, .. }
                if let Some(owner) = object.as_name().filter(|owner| self.survey.enums.is_plain(owner)) =>
            {
                Ty::Other(owner.into())
            }
            _ => self.types.of(value),
        }
    }

    /// The enum that `value` is known to belong to.
    fn enum_of(&self, value: &Expr) -> Option<String> {
        let ty = (!self.is_cpp() && !self.survey.enums.is_empty()).then(|| self.value_type(value))?;
        ty.name().filter(|owner| self.survey.enums.is_plain(owner)).map(String::from)
    }

    /// The number of `value` if it turns out to be a member of an enum, and otherwise itself.
    pub fn ordinal(&self, value: Expr) -> Expr {
        let span = value.span;
        if self.survey.enums.is_empty() { value } else { Expr::builtin(Helper::COrdinal, vec![value], span) }
    }

    pub fn enum_as_number(&self, value: Expr) -> Expr {
        if self.enum_of(&value).is_some() { self.ordinal(value) } else { value }
    }

    /// Whether this is an enum of the lab's directions.
    pub fn is_direction(&self, ty: &Type) -> bool {
        let Type::Named(name) = self.resolve(ty) else { return false };
        let members = self.survey.enums.by_name.get(&name.text).map_or(&[][..], |found| &found.members);
        let directions = self.context.words().directions;
        let is_first = |member: &str| directions.first().is_some_and(|first| member.eq_ignore_ascii_case(first));
        members.len() <= directions.len() + 1 && members.iter().any(|member| is_first(member))
    }

    /// Lets such a parameter take the word that the judge passes.
    pub fn direction_parameter(&mut self, parameter: &mut Parameter) -> Option<Stmt> {
        let Type::Named(owner) = self.resolve(&parameter.ty).clone() else { return None };
        let (variable, span) = (parameter.pattern.clone(), parameter.pattern.span);
        let pick = |other: Expr, member: &String| {
            let is_it = Expr::compare(CompareOp::Equal, variable.clone(), Expr::text(member.to_lowercase(), span));
            Expr::conditional(is_it, Expr::member(Expr::name(&owner.text, span), Name::new(member, span)), other)
        };
        let value = self.survey.enums.by_name.get(&owner.text)?.members.iter().fold(variable.clone(), pick);
        parameter.ty = Type::Inferred;
        Some(Stmt::expr(Expr::assign(variable, None, value)))
    }

    /// `Enum.Parse`, `Dir.values()` and their relatives.
    pub fn enum_call(
        &mut self,
        object: &Expr,
        method: &Name,
        generics: Option<Pair>,
        arguments: &[Expr],
        span: Span,
    ) -> Built<Option<Expr>> {
        if self.is_cpp() || self.survey.enums.is_empty() {
            return Ok(None);
        }
        let is_plain = |name: &&str| self.survey.enums.is_plain(name);
        let of_result;
        let (owner, arguments) = match (object.as_name(), arguments) {
            (Some("Enum"), [first, rest @ ..]) if first.as_name().filter(is_plain).is_some() => (first.as_name(), rest),
            (Some("Enum"), _) => {
                let written = generics.and_then(|generics| generics.into_inner().next()).map(|ty| word(&ty));
                let result = arguments.last().filter(|last| matches!(last.kind, ExprKind::Reference(_)));
                of_result = result.and_then(|result| self.enum_of(result));
                (written.or(of_result.as_deref()), arguments)
            }
            (name, _) => (name, arguments),
        };
        let owner = owner.filter(is_plain).map(String::from);
        let names = owner.map(|owner| Expr::name(owner, span));
        // `ignoreCase:` and `out` are in their own places whether or not they are named.
        let unnamed = |argument: &Expr| {
            if let ExprKind::Keyword { value, .. } = &argument.kind { (**value).clone() } else { argument.clone() }
        };
        let parse = |names, arguments: &[Expr]| [names].into_iter().chain(arguments.iter().map(unnamed)).collect();
        Ok(match (method.text.as_str(), names) {
            ("values" | "GetValues", Some(names)) => {
                let item = named(names.as_name().unwrap_or_default(), span);
                Some(Expr::cast(list_of(ListKind::List, item, Storage::Shared), names, span))
            }
            ("valueOf" | "Parse", Some(names)) => {
                Some(Expr::builtin(Helper::CEnumParse, parse(names, arguments), span))
            }
            (query @ ("IsDefined" | "GetName" | "GetNames"), Some(names)) => {
                Some(Expr::builtin(format!("__enum_{query}"), parse(names, arguments), span))
            }
            ("TryParse", Some(names)) => Some(Expr::builtin(Helper::CEnumTryParse, parse(names, arguments), span)),
            ("ordinal", None) if self.is_java() && builtin_call(object, Helper::COrdinal).is_none() => {
                let has_classes = self.survey.enums.by_name.values().any(|found| found.is_class);
                (!has_classes || self.enum_of(object).is_some()).then(|| self.ordinal(object.clone()))
            }
            _ => None,
        })
    }
}
