//! Classes, structs and records.

use super::declarations::has;
use super::scope::Builder;
use super::starts::is_literal;
use super::{Built, Pair, Rule, name_of, unsupported, word};
use crate::base::source::Span;
use crate::lang::syntax::ast::FULL_NAME;
use crate::lang::syntax::ast::{
    Block, Class, Expr, ExprKind, Field, Function, Method, Name, Parameter, Receiver, Role, Special, Stmt, StmtKind,
    Type,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};

pub fn this(span: Span) -> Expr {
    Expr::new(ExprKind::This, span)
}

pub fn method(mut function: Function, role: Role) -> Method {
    function.receiver = if role == Role::Static { Receiver::None } else { Receiver::This };
    Method { function, role }
}

impl Builder<'_> {
    pub fn class(&mut self, pair: Pair, specifiers: &[Pair]) -> Built<Block> {
        let (span, input, mut parts) = (pair.span(), pair.get_input(), pair.into_inner());
        let kind = word(&parts.required());
        let given = parts.optional(Rule::name).map(|name| name_of(&name));
        // `typedef struct { … } Point;` takes its name from the end.
        let last = parts.clone().find(|part| part.as_rule() == Rule::declarator).filter(|_| has(specifiers, "typedef"));
        let name = given.or(last.map(|last| name_of(&last))).unwrap_or_else(|| Name::new(self.fresh_name(), span));
        if kind != "interface" {
            self.survey.classes.insert(name.text.clone());
            self.types.announce_class(&name.text);
        }
        let generics = parts.optional(Rule::generics);
        let is_generic = generics.is_some();
        let full_name = (!is_generic).then(|| format!("{}{}", self.path, name.text));
        let components =
            parts.optional(Rule::parameters).map(|list| self.scoped(|builder| builder.parameters(list))).transpose()?;
        let bases = parts.optional(Rule::bases).into_iter().flat_map(Pair::into_inner);
        if let Some(base) = bases.clone().find(|base| word(base) == "Thread")
            && !self.survey.classes.contains("Thread")
            && input.split_whitespace().any(|word| word == "start")
        {
            return Err(unsupported("Thread", base.span()));
        }
        let parents = bases.filter(|part| part.as_rule() == Rule::path).filter_map(|path| {
            let parent = name_of(&path.into_inner().rfind(|part| part.as_rule() == Rule::name)?);
            if self.survey.interfaces.contains(&parent.text) {
                self.implementations.push((name.text.clone(), parent.text.clone()));
            }
            let is_error = ["exception", "error"].iter().any(|ending| parent.text.to_lowercase().ends_with(ending));
            (is_error || self.survey.classes.contains(&parent.text)).then_some(parent)
        });
        let parents = Vec::from_iter(parents);
        let parent = self.line_up(&name, &parents, input)?;
        let body = parts.find(|part| part.as_rule() == Rule::class_body);
        if body.is_none() && components.is_none() {
            return Ok(Vec::new());
        }
        let is_record = kind.starts_with("record");
        let members = body.into_iter().flat_map(Pair::into_inner).collect();
        let components = components.unwrap_or_default();
        let shown =
            (is_record && (self.is_java() || !components.is_empty())).then(|| self.record_text(&name, &components));
        let mut class = self.within(&format!("{}+", name.text), |builder| {
            builder.class_from(name.clone(), parent, components, members)
        })?;
        if class.methods.iter().all(|own| own.role != Role::Special(Special::Text)) {
            class.methods.extend(shown);
        }
        if self.is_sharp() {
            let value = full_name.map(|name| Expr::text(name, span));
            class.fields.push(Field { name: Name::new(FULL_NAME, span), ty: Type::Opaque, value, is_static: true });
        }
        generics.into_iter().for_each(|parameters| self.widen_parameters(&mut class, parameters));
        self.fill_fields_after_parent(&mut class);
        class.by_value = self.is_cpp() || kind.ends_with("struct");
        class.structural |= is_record;
        if kind == "interface" {
            class.fields.iter_mut().for_each(|field| field.is_static |= self.is_java());
            let defaults = class.methods.extract_if(.., |method| method.role != Role::Static).collect();
            self.default_methods.insert(name.text.clone(), defaults);
        }
        self.types.declare_class(&class);
        let mut block = vec![Stmt::new(StmtKind::Class(Box::new(class)), span)];
        block.extend(self.trailing(Type::Named(name), specifiers, parts)?);
        Ok(block)
    }

    /// Where the only whole number that a type parameter of Java stands for is `Long`, no member of that type overflows an `int`.
    fn widen_parameters(&self, class: &mut Class, parameters: Pair) {
        for (at, parameter) in parameters.into_inner().enumerate() {
            let given = self.survey.given_numbers.get(&(class.name.text.clone(), at));
            if !self.is_java() || !given.is_some_and(|given| given.len() == 1 && given.contains("Long")) {
                continue;
            }
            let results = class.methods.iter_mut().map(|own| &mut own.function.returns);
            for ty in class.fields.iter_mut().map(|field| &mut field.ty).chain(results) {
                if matches!(ty, Type::Named(name) if word(&parameter).split(' ').next() == Some(&name.text)) {
                    *ty = Type::LONG.held();
                }
            }
        }
    }

    /// What a record prints as: `Move[x=1, y=2]` in Java, and `Move { X = 1, Y = 2 }` in C#.
    fn record_text(&self, record: &Name, components: &[Parameter]) -> Method {
        let span = record.span;
        let [function, open, sign, close] =
            if self.is_java() { ["toString", "[", "=", "]"] } else { ["ToString", " { ", " = ", " }"] };
        let mut parts = vec![Expr::text(format!("{}{open}", record.text), span)];
        for (at, name) in components.iter().filter_map(|component| component.pattern.as_name()).enumerate() {
            parts.push(Expr::text(format!("{}{name}{sign}", if at == 0 { "" } else { ", " }), span));
            parts.push(Expr::member(this(span), Name::new(name, span)));
        }
        parts.push(Expr::text(close, span));
        let body = vec![Stmt::returning(Expr::new(ExprKind::Format(parts), span))];
        method(Function::new(Name::new(function, span), vec![], body, span), Role::Special(Special::Text))
    }

    /// Java's `new Parent(arguments) { … }`.
    pub fn anonymous_class(
        &mut self,
        parent: Option<Name>,
        mut lent: Vec<Method>,
        arguments: Vec<Expr>,
        body: Pair,
    ) -> Built<Expr> {
        let (span, name) = (body.span(), Name::new(self.fresh_name(), body.span()));
        let mut class = self.class_from(name.clone(), parent, Vec::new(), body.into_inner().collect())?;
        lent.retain(|method| class.methods.iter().all(|own| own.function.name.text != method.function.name.text));
        class.methods.append(&mut lent);
        let mut before = self.capture_locals(&mut class);
        if let Some(outer) = self.owner.clone() {
            self.link_to_outer(&mut class, &outer);
        }
        before.push(Stmt::new(StmtKind::Class(Box::new(class)), span));
        let made = super::creation::new_value(Type::Named(name), arguments, false, span);
        Ok(super::sequence(before, made, span))
    }

    /// Gives each class the code and the constants of its interfaces, where it has none of its own.
    pub fn lend_default_methods(&mut self, program: &mut Block) {
        for (name, interface) in std::mem::take(&mut self.implementations) {
            let mut lent = self.default_methods.get(&interface).cloned().unwrap_or_default();
            let fields = find_class(program, &interface).map(|own| own.fields.clone()).unwrap_or_default();
            let Some(class) = find_class(program, &name) else { continue };
            for constant in fields.into_iter().filter(|field| field.value.as_ref().is_some_and(is_literal)) {
                if self.is_java() && class.fields.iter().all(|own| own.name.text != constant.name.text) {
                    class.fields.insert(0, Field { is_static: true, ..constant });
                }
            }
            lent.retain(|method| class.methods.iter().all(|own| own.function.name.text != method.function.name.text));
            match self.default_methods.get_mut(&name) {
                Some(inherited) => drop(inherited.splice(0..0, lent)),
                None => class.methods.extend(lent),
            }
        }
    }

    /// `components` are the parameters after the name of a record.
    pub fn class_from(
        &mut self,
        name: Name,
        parent: Option<Name>,
        components: Vec<Parameter>,
        members: Vec<Pair>,
    ) -> Built<Class> {
        let (fields, methods, nested) = Default::default();
        let mut class = Class { name, parent, by_value: false, structural: false, fields, methods, nested };
        let in_function = std::mem::replace(&mut self.in_function, false);
        let outer = self.owner.replace(class.name.clone());
        // Fields go first, since a method may use one that is declared below it.
        let has_code = |member: &Pair| match member.as_rule() {
            Rule::definition => {
                member.clone().into_inner().any(|part| matches!(part.as_rule(), Rule::function | Rule::property))
            }
            rule => matches!(rule, Rule::constructor | Rule::compact_constructor),
        };
        let (code, data): (Vec<Pair>, Vec<Pair>) = members.into_iter().partition(has_code);
        let built = self.scoped(|builder| {
            builder.components(&mut class, components);
            data.into_iter().try_for_each(|member| builder.class_member(&mut class, member))?;
            builder.types.declare_class(&class);
            code.into_iter().try_for_each(|member| builder.class_member(&mut class, member))
        });
        (self.in_function, self.owner) = (in_function, outer);
        for stmt in &mut class.nested {
            if let StmtKind::Class(inner) = &mut stmt.kind
                && self.inner_classes.contains(&inner.name.text)
            {
                self.link_to_outer(inner, &class.name);
            }
        }
        built.map(|()| class)
    }

    pub fn add_field(&mut self, class: &mut Class, field: Field) {
        self.remember(&Expr::name(&field.name.text, field.name.span), &field.ty);
        self.fields.entry(class.name.text.clone()).or_default().insert(field.name.text.clone(), field.ty.clone());
        class.fields.push(field);
    }

    fn components(&mut self, class: &mut Class, components: Vec<Parameter>) {
        let span = class.name.span;
        let mut body = Vec::new();
        for component in &components {
            let name = Name::new(component.pattern.as_name().unwrap_or_default(), component.pattern.span);
            let field = Expr::member(this(span), name.clone());
            body.push(Stmt::expr(Expr::assign(field.clone(), None, component.pattern.clone())));
            if self.is_java() {
                class.methods.push(method(
                    Function::new(name.clone(), vec![], vec![Stmt::returning(field)], span),
                    Role::Instance,
                ));
            }
            self.add_field(class, Field { name, ty: component.ty.clone(), value: None, is_static: false });
        }
        if !components.is_empty() {
            class
                .methods
                .insert(0, method(Function::new(class.name.clone(), components, body, span), Role::Constructor));
        }
    }
}

pub fn find_class<'b>(block: &'b mut Block, name: &str) -> Option<&'b mut Class> {
    block.iter_mut().find_map(|stmt| match &mut stmt.kind {
        StmtKind::Class(class) => {
            if class.name.text == name {
                Some(&mut **class)
            } else {
                find_class(&mut class.nested, name)
            }
        }
        _ => None,
    })
}
