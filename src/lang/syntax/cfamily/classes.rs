//! Classes, structs and records.

use super::calls::CALL_OPERATOR;
use super::declarations::has;
use super::functions::Defined;
use super::overloading::{index_setter, operator_role};
use super::scope::Builder;
use super::{Built, Pair, Rule, name_of, take_all, unsupported, word};
use crate::base::source::Span;
use crate::lang::syntax::ast::FULL_NAME;
use crate::lang::syntax::ast::{
    Block, Class, DESTRUCTOR, Expr, ExprKind, Field, Function, Helper, Method, Name, Parameter, Receiver, Role,
    Special, Stmt, StmtKind, Type, Visit, walk,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};

/// A member that is written outside its class.
pub enum Outside {
    Method(Box<Defined>),
    Field {
        class: Name,
        name: Name,
        value: Option<Expr>,
    },
    /// A free operator, as a method of its first operand's class.
    Operator {
        class: String,
        method: Method,
    },
}

pub fn this(span: Span) -> Expr {
    Expr::new(ExprKind::This, span)
}

pub fn method(mut function: Function, role: Role) -> Method {
    function.receiver = if role == Role::Static { Receiver::None } else { Receiver::This };
    Method { function, role }
}

/// Whether running a method of `class` may show: by printing, by allocating, or by changing what is no part of its object.
pub fn has_effects(body: &[Stmt], class: &Class, depth: usize) -> bool {
    struct Finder<'c> {
        class: &'c Class,
        depth: usize,
        locals: Vec<String>,
        found: bool,
    }
    impl<'a> Visit<'a> for Finder<'_> {
        fn expr(&mut self, expr: &'a Expr) {
            let is_own = |name: &str| {
                self.locals.iter().any(|local| local == name)
                    || self.class.fields.iter().any(|field| field.name.text == name && !field.is_static)
            };
            self.found |= match &expr.kind {
                ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } => {
                    target.as_name().is_some_and(|name| !is_own(name))
                }
                ExprKind::Call { callee, .. }
                    if ![Helper::CPointer, Helper::CFirstValue].into_iter().any(|helper| callee.is_helper(helper))
                        && !matches!(callee.kind, ExprKind::Super) =>
                {
                    let method =
                        self.class.methods.iter().find(|method| callee.as_name() == Some(&method.function.name.text));
                    method.is_none_or(|method| {
                        self.depth > 0 && has_effects(&method.function.body, self.class, self.depth - 1)
                    })
                }
                ExprKind::New { shared, .. } => *shared,
                // `new int`.
                ExprKind::AddressOf(place) => place.as_name().is_some_and(|name| name.starts_with('%')),
                _ => false,
            };
            walk::expr(self, expr);
        }
        fn stmt(&mut self, stmt: &'a Stmt) {
            if let StmtKind::Declare(declared) = &stmt.kind {
                self.locals.extend(declared.pattern.as_name().map(String::from));
            }
            walk::stmt(self, stmt);
        }
    }
    let locals = class
        .methods
        .iter()
        .flat_map(|method| &method.function.parameters)
        .filter_map(|parameter| parameter.pattern.as_name());
    let mut finder = Finder { class, depth, locals: locals.map(String::from).collect(), found: false };
    finder.block(body);
    finder.found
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
        let is_generic = parts.optional(Rule::generics).is_some();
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
        self.fill_fields_after_parent(&mut class);
        class.by_value = self.is_cpp() || kind.ends_with("struct");
        class.structural |= is_record;
        if kind == "interface" {
            let defaults = class.methods.extract_if(.., |method| method.role != Role::Static).collect();
            self.default_methods.insert(name.text.clone(), defaults);
        }
        self.types.declare_class(&class);
        let mut block = vec![Stmt::new(StmtKind::Class(Box::new(class)), span)];
        block.extend(self.trailing(Type::Named(name), specifiers, parts)?);
        Ok(block)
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

    /// Gives each class the code of its interfaces, where it has none of its own.
    pub fn lend_default_methods(&mut self, program: &mut Block) {
        for (name, interface) in std::mem::take(&mut self.implementations) {
            let mut lent = self.default_methods.get(&interface).cloned().unwrap_or_default();
            let Some(class) = find_class(program, &name) else { continue };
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

    fn class_member(&mut self, class: &mut Class, member: Pair) -> Built<()> {
        let span = member.span();
        match member.as_rule() {
            Rule::definition | Rule::constructor => {}
            Rule::static_block => {
                let body = self.inside(|builder| builder.body(member.first()))?;
                let value = Some(super::sequence(body, super::nil(span), span));
                class.fields.push(Field {
                    name: Name::new(self.fresh_name(), span),
                    ty: Type::Opaque,
                    value,
                    is_static: true,
                });
                return Ok(());
            }
            Rule::block => {
                let body = self.inside(|builder| builder.body(member))?;
                self.run_with_fields(class, body, span);
                return Ok(());
            }
            Rule::compact_constructor => {
                let body =
                    self.inside(|builder| builder.body(member.into_inner().next_back().expect("it has a block")))?;
                let constructor = class.methods.first_mut().filter(|first| first.role == Role::Constructor);
                constructor.ok_or_else(|| unsupported("Name { … }", span))?.function.body.splice(0..0, body);
                return Ok(());
            }
            _ => {
                let stmt = self.statement(member)?;
                class.nested.extend(matches!(stmt.kind, StmtKind::TypeAlias { .. }).then_some(stmt));
                return Ok(());
            }
        }
        let mut parts = member.clone().into_inner();
        let specifiers = take_all(&mut parts, Rule::specifier);
        let defined = parts.required();
        let is_static = has(&specifiers, "static") || self.is_sharp() && defined.as_str().starts_with("const ");
        if has(&specifiers, "virtual") && defined.as_str().starts_with('~') {
            self.survey.virtual_methods.insert(format!("~{}", class.name.text));
        }
        match defined.as_rule() {
            Rule::function if has(&specifiers, "friend") => {
                let functions = self.free_function(defined)?;
                self.preamble.extend(functions);
            }
            Rule::function => {
                if let Some(mut defined) = self.function(defined, Some(&class.name))? {
                    defined.function.is_virtual &= !(self.is_java() && has(&specifiers, "private"));
                    self.add_method(class, defined, is_static)?;
                }
            }
            Rule::property if has(&specifiers, "abstract") => {}
            Rule::property => {
                self.property(class, defined, is_static)?;
                if has(&specifiers, "virtual") || has(&specifiers, "override") {
                    super::properties::open_to_heirs(class, span);
                }
            }
            _ => {
                for stmt in self.definition(member)? {
                    match stmt.kind {
                        StmtKind::Declare(declared) => {
                            let name = Name::new(declared.pattern.as_name().unwrap_or_default(), declared.pattern.span);
                            if declared.ty == Type::Inferred.pointer()
                                && super::refusals::names_node_iterator(defined.as_str())
                            {
                                return Err(unsupported(
                                    format!("iterator {}::{}", class.name.text, name.text),
                                    name.span,
                                ));
                            }
                            self.add_field(
                                class,
                                Field { name: name.clone(), ty: declared.ty, value: declared.value, is_static },
                            );
                        }
                        StmtKind::Class(ref inner) if self.is_java() && !is_static => {
                            self.inner_classes.insert(inner.name.text.clone());
                            class.nested.push(stmt);
                        }
                        _ => class.nested.push(stmt),
                    }
                }
            }
        }
        Ok(())
    }

    fn add_method(&mut self, class: &mut Class, defined: Defined, is_static: bool) -> Built<()> {
        let Defined { mut function, has_type, moves, twin, .. } = defined;
        let (name, span) = (function.name.clone(), function.span);
        let count = function.parameters.len();
        let role = match (name.text.as_str(), count) {
            (destructor, _) if destructor.starts_with('~') && self.is_cpp() => {
                function.name.text = DESTRUCTOR.to_owned();
                class.methods.push(method(function, Role::Instance));
                return Ok(());
            }
            (destructor, _) if destructor.starts_with('~') => {
                let has_effect = has_effects(&function.body, class, 2);
                return if has_effect {
                    Err(unsupported(destructor.replace(' ', "") + "()", name.span))
                } else {
                    Ok(())
                };
            }
            (_, 0) if !has_type && is_static && name.text == class.name.text => {
                let value = Some(Expr::call(Function::lambda(vec![], function.body, span), vec![], span));
                class.fields.push(Field {
                    name: Name::new(self.fresh_name(), span),
                    ty: Type::Opaque,
                    value,
                    is_static,
                });
                return Ok(());
            }
            _ if !has_type && name.text == class.name.text => Role::Constructor,
            (operator, _) if operator.starts_with("operator ") && is_static => {
                self.free_operator(&function, Some(&class.name))?;
                Role::Static
            }
            (operator, _) if operator.starts_with("operator ") => match operator_role(&name, count)? {
                Some(special) => Role::Special(special),
                None => Role::Instance,
            },
            _ if is_static => Role::Static,
            ("toString" | "ToString", 0) => Role::Special(Special::Text),
            ("compareTo" | "CompareTo", 1) => Role::Special(Special::Compare),
            ("compare" | "Compare", 2) if !self.is_cpp() => Role::Special(Special::Call),
            // What it gives may be an iterator of the program's own.
            ("iterator" | "GetEnumerator", 0) => {
                let iterator = super::method_call(this(span), &name.text, Vec::new(), span);
                let body = vec![Stmt::returning(Expr::builtin(Helper::CStepped, vec![iterator], span))];
                let items = Function::new(Name::new("%items", span), Vec::new(), body, span);
                class.methods.push(method(items, Role::Special(Special::Iterate)));
                Role::Instance
            }

            ("equals" | "Equals", 1) if !self.is_cpp() && !self.survey.functions.contains("operator ==") => {
                Role::Special(Special::Equal)
            }
            _ => Role::Instance,
        };
        let copies = (name.text == "operator =" || role == Role::Constructor)
            && matches!(&function.parameters[..], [only] if self.is_class(&only.ty, &class.name));
        if self.is_cpp() && copies {
            let shows = class.fields.iter().any(|field| field.ty.is_opaque()) || has_effects(&function.body, class, 2);
            self.moves.has_own_copies = true;
            // A container copies its items without it, and such an object is never moved.
            match (shows, moves) {
                (true, true) => return Err(unsupported(format!("{0}({0} &&)", class.name.text), name.span)),
                (false, true) => return Ok(()),
                (true, false) if self.survey.held.contains(&class.name.text) => {
                    return Err(unsupported(format!("{0}(const {0} &), vector<{0}>", class.name.text), name.span));
                }
                _ => {}
            }
        }
        if let Some(twin) = twin {
            class.methods.extend((role == Role::Special(Special::Index)).then(|| index_setter(&function)));
            class.methods.push(method(twin, if is_static { Role::Static } else { Role::Instance }));
        }
        class.methods.extend(self.plain_operator(&function, &class.name));
        // A `const` overload, or a record's own accessor, replaces nothing and adds nothing.
        let same = |other: &Method| {
            other.function.name.text == name.text
                && (count == 0 && other.function.parameters.is_empty()
                    || role == Role::Special(Special::Index)
                    || name.text == CALL_OPERATOR && other.function.parameters.len() == count)
        };
        class.methods.retain(|other| !same(other));
        class.methods.push(method(function, role));
        Ok(())
    }

    fn is_class(&self, ty: &Type, class: &Name) -> bool {
        matches!(self.resolve(ty), Type::Named(name) if name.text == class.text)
    }

    pub fn move_members_inside(&mut self, program: &mut Block) -> Built<()> {
        while !self.outside.is_empty() {
            for member in std::mem::take(&mut self.outside) {
                let owner = match &member {
                    Outside::Method(defined) => defined.owner.clone().expect("it was written with its class"),
                    Outside::Field { class, .. } => class.clone(),
                    Outside::Operator { class, method } => Name::new(class, method.function.name.span),
                };
                let class = find_class(program, &owner.text)
                    .ok_or_else(|| unsupported(format!("{}::", owner.text), owner.span))?;
                match member {
                    Outside::Method(defined) => {
                        let is_static = self.survey.static_functions.contains(&defined.function.name.text);
                        self.add_method(class, *defined, is_static)?;
                    }
                    Outside::Field { name, value, .. } => {
                        let field = class.fields.iter_mut().find(|field| field.name.text == name.text);
                        field.into_iter().zip(value).for_each(|(field, value)| field.value = Some(value));
                    }
                    Outside::Operator { method, .. } => class.methods.push(method),
                }
            }
        }
        Ok(())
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
