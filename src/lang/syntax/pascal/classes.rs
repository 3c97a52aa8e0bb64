//! Records and classes.

use std::collections::HashMap;
use std::rc::Rc;

use super::declarations::{Variables, name_of};
use super::routines::Header;
use super::scope::{ClassFacts, Declared, Symbol};
use super::{Lowering, Pair, Result, Rule, lower, span_of};
use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::ast::{
    Block, Class, Expr, ExprKind, Field, Function, Method, Name, Parameter, Receiver, Role, Special, Stmt, StmtKind,
    Type,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};

messages! {
    variant_records() => "a record with a `case` part is not supported", "записи с вариантной частью `case` не поддерживаются";
    operator_overloading(name) => "defining `{name}` is not supported", "определение `{name}` не поддерживается";
    unknown_class(name) => "there is no class or record `{name}` for this method",
        "для этого метода нет класса или записи `{name}`";
}

impl Lowering<'_> {
    /// Lowers a `record` or a `class`. Its definition joins `unnamed_types`.
    pub fn class(&mut self, name: Name, pair: Pair) -> Result<Declared> {
        let (span, key) = (span_of(&pair), name.text.to_lowercase());
        let declared = Declared::new(Type::Named(name.clone()));
        self.types.announce_class(&key);
        self.scopes.define(&key, Symbol::Type(declared.clone()));
        let (fields, methods, nested) = (Vec::new(), Vec::new(), Vec::new());
        let mut class = Class { name, parent: None, by_value: false, structural: false, fields, methods, nested };
        let mut facts = ClassFacts::default();
        let mut members = None;
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::record_word => class.by_value = true,
                Rule::class_word => class.by_value = lower(&part) == "object",
                Rule::class_mark => class.structural |= lower(&part) == "auto",
                Rule::named_type if class.parent.is_none() => {
                    let parent = self.written_type(part, None)?;
                    match (self.class_of(&self.types.declared(&parent.ty)), parent.ty) {
                        (Some(inherited), Type::Named(parent)) => {
                            facts = ClassFacts { has_parent: true, ..inherited.clone() };
                            class.parent = Some(parent);
                        }
                        (None, Type::Named(parent)) if parent.text.to_lowercase().ends_with("exception") => {
                            facts.has_parent = true;
                            class.parent = Some(parent);
                        }
                        _ => {}
                    }
                }
                Rule::members => members = Some(part),
                _ => {}
            }
        }
        if let Some(members) = members {
            self.scoped(|this| this.members(members, &mut class, facts))?;
            self.unnamed_types.push(Stmt::new(StmtKind::Class(Box::new(class)), span));
        }
        Ok(declared)
    }

    fn members(&mut self, members: Pair, class: &mut Class, mut facts: ClassFacts) -> Result<()> {
        let (mut headers, mut properties) = (Vec::new(), Vec::new());
        for member in members.into_inner() {
            match member.as_rule() {
                Rule::field => {
                    let mut parts = member.into_inner();
                    let is_static = parts.optional(Rule::static_word).is_some();
                    let Variables { patterns, declared, value } = self.variables(parts.required())?;
                    for pattern in patterns {
                        let name = Name::new(pattern.as_name().unwrap_or_default(), pattern.span);
                        facts.members.insert(name.text.to_lowercase(), Symbol::Variable);
                        class.fields.push(Field { name, ty: declared.ty.clone(), value: value.clone(), is_static });
                    }
                }
                Rule::method => {
                    let header = self.header(member)?;
                    let key = header.name.text.to_lowercase();
                    if header.is_constructor {
                        facts.constructors.push(key);
                    } else {
                        facts.members.insert(key, Symbol::Routine(Rc::clone(&header.signature)));
                    }
                    headers.push(header);
                }
                Rule::property => {
                    let mut parts = member.into_inner();
                    let name = parts.nth(1).map(|name| name_of(&name)).expect("a property has a name");
                    let declared = self.written_type(parts.required(), None)?;
                    facts.members.insert(name.text.to_lowercase(), Symbol::Variable);
                    properties.push((name, declared.ty, parts));
                }
                Rule::variant_part => return Err(Diagnostic::unsupported(variant_records()).at(member.span())),
                _ => {}
            }
        }
        let key = class.name.text.to_lowercase();
        self.classes.insert(key.clone(), facts);
        let mut outline = class.clone();
        let methods = headers.iter().filter(|header| !header.is_constructor);
        outline.methods.extend(methods.map(|header| Method { function: header.outline(), role: Role::Instance }));
        let field = |(name, ty, _): &(Name, Type, _)| Field {
            name: name.clone(),
            ty: ty.clone(),
            value: None,
            is_static: false,
        };
        outline.fields.extend(properties.iter().map(field));
        self.types.declare_class(&outline);
        self.enter_class(&key, class.name.span);
        for header in headers {
            class.methods.extend(self.method(header)?);
        }
        for (name, ty, parts) in properties {
            self.property(name, ty, parts, class)?;
        }
        Ok(())
    }

    /// Brings a class's members and `Self` into the current scope.
    fn enter_class(&mut self, key: &str, span: crate::base::source::Span) {
        for (name, symbol) in self.classes.get(key).into_iter().flat_map(|facts| &facts.members) {
            self.scopes.define(name, symbol.clone());
        }
        self.types.enter_class(key);
        self.scopes.define("self", Symbol::Place(Expr::new(ExprKind::This, span)));
    }

    fn method(&mut self, header: Header) -> Result<Option<Method>> {
        let key = header.name.text.to_lowercase();
        let role = match key.as_str() {
            _ if header.is_constructor => Role::Constructor,
            _ if key.starts_with("operator") && !key.ends_with(char::is_alphanumeric) => {
                return Err(Diagnostic::unsupported(operator_overloading(&header.name.text)).at(header.name.span));
            }
            _ if header.is_static => Role::Static,
            "tostring" => Role::Special(Special::Text),
            "compareto" => Role::Special(Special::Compare),
            _ => Role::Instance,
        };
        let receiver = if role == Role::Static { Receiver::None } else { Receiver::This };
        Ok(self.function(header)?.map(|function| Method { function: Function { receiver, ..function }, role }))
    }

    fn property(&mut self, name: Name, ty: Type, mut parts: super::Pairs, class: &mut Class) -> Result<()> {
        let (span, mut has_accessors) = (name.span, false);
        while let Some(word) = parts.optional(Rule::accessor_word) {
            has_accessors = true;
            let code = parts.required();
            let mut body = Vec::new();
            let (parameters, role) = if lower(&word) == "read" {
                body.push(Stmt::returning(self.expr(code.first())?));
                (Vec::new(), Role::Getter)
            } else {
                let (value, place) = (Expr::name("value", span), Expr::name(code.as_str().trim(), span));
                match self.scopes.find(code.as_str().trim()) {
                    Some(Symbol::Routine(_)) => body.push(Stmt::expr(Expr::call(place, vec![value.clone()], span))),
                    Some(_) => body.push(Stmt::expr(Expr::assign(place, None, value.clone()))),
                    None => self.statement(code, &mut body)?,
                }
                (vec![Parameter::new(value)], Role::Setter)
            };
            let function = Function { receiver: Receiver::This, ..Function::new(name.clone(), parameters, body, span) };
            class.methods.push(Method { function, role });
        }
        if !has_accessors {
            let value = parts.next().map(|value| self.expr(value)).transpose()?;
            class.fields.push(Field { name, ty, value, is_static: false });
        }
        Ok(())
    }

    pub fn outside_method(&mut self, owner: Name, header: Header) -> Result<()> {
        let method = self.scoped(|this| {
            this.enter_class(&owner.text.to_lowercase(), header.name.span);
            this.method(header)
        })?;
        self.outside_methods.extend(method.map(|method| (owner, method)));
        Ok(())
    }

    pub fn attach_outside_methods(self, program: &mut Block) -> Result<()> {
        let mut classes = HashMap::new();
        for stmt in program {
            if let StmtKind::Class(class) = &mut stmt.kind {
                classes.insert(class.name.text.to_lowercase(), class);
            }
        }
        for (owner, method) in self.outside_methods {
            let class = classes.get_mut(&owner.text.to_lowercase());
            class.ok_or_else(|| Diagnostic::error(unknown_class(&owner.text)).at(owner.span))?.methods.push(method);
        }
        Ok(())
    }
}
