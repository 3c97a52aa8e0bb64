//! The members of a class, each with the role that its name gives it.

use super::calls::CALL_OPERATOR;
use super::classes::{find_class, method, this};
use super::declarations::has;
use super::effects::has_effects;
use super::functions::Defined;
use super::overloading::{index_setter, operator_role};
use super::scope::Builder;
use super::{Built, Pair, Rule, take_all, unsupported};
use crate::lang::syntax::ast::{
    Block, Class, DESTRUCTOR, Expr, Field, Function, Helper, Method, Name, Role, Special, Stmt, StmtKind, Type,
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

impl Builder<'_> {
    pub fn class_member(&mut self, class: &mut Class, member: Pair) -> Built<()> {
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
            self.moves.own_copiers.insert(class.name.text.clone());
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
