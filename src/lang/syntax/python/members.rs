//! The statements directly inside a class: its attributes, and its methods with their decorators.

use super::class::{Attribute, Draft, class, this_decorator};
use super::expr::{expression, last_word};
use super::special::role_by_name;
use super::{Pair, Result, Rule, records, stmt, unsupported};
use crate::lang::syntax::ast::{
    Expr, ExprKind, Function, Method, Name, Parameter, Passing, Receiver, Role, Stmt, StmtKind, VisitMut, walk_mut,
};
use crate::lang::syntax::pairs::PairExt;

messages! {
    statement_in_class() => "this statement directly inside a class", "такой оператор прямо внутри класса";
}

impl Draft {
    pub fn add(&mut self, member: Pair) -> Result<()> {
        match member.as_rule() {
            Rule::pass_statement => Ok(()),
            Rule::assignment => self.add_attributes(member),
            Rule::function | Rule::class | Rule::decorated => match stmt::undecorated(member)? {
                (decorators, inner) if inner.as_rule() == Rule::class => {
                    class(inner, &decorators, &mut self.nested)?;
                    let is_wrapped = matches!(self.nested.last().map(|last| &last.kind), Some(StmtKind::Expr(_)));
                    decorators
                        .first()
                        .filter(|_| is_wrapped)
                        .map_or(Ok(()), |first| Err(unsupported(this_decorator(), first.span)))
                }
                (decorators, inner) => self.add_method(stmt::function(inner)?, &decorators),
            },
            _ => Err(unsupported(statement_in_class(), member.span())),
        }
    }

    fn add_attributes(&mut self, assignment: Pair) -> Result<()> {
        let span = assignment.span();
        let (mut sides, mut annotation) = (Vec::new(), None);
        for part in assignment.into_inner() {
            match part.as_rule() {
                Rule::annotation => annotation = Some(part.as_str()),
                Rule::update => return Err(unsupported(statement_in_class(), span)),
                _ => sides.push(expression(part)?),
            }
        }
        let value = if annotation.is_some() && sides.len() == 1 { None } else { sides.pop() };
        let annotated = annotation.is_some_and(|annotation| !annotation.contains("ClassVar"));
        if annotation.is_some_and(|annotation| annotation.contains("InitVar")) {
            self.passed_on.extend(sides.iter().filter_map(Expr::as_name).map(String::from));
        }
        match (sides.as_slice(), value) {
            ([], Some(Expr { kind: ExprKind::Text(_) | ExprKind::Nil, .. })) => Ok(()),
            ([Expr { kind: ExprKind::Tuple(names), .. }], Some(Expr { kind: ExprKind::Tuple(values), .. }))
                if names.len() == values.len() =>
            {
                names.iter().zip(values).try_for_each(|(name, value)| self.add_attribute(name, Some(value), false))
            }
            ([first, others @ ..], value) => {
                self.add_attribute(first, value, annotated)?;
                others.iter().try_for_each(|other| self.add_attribute(other, Some(first.clone()), false))
            }
            _ => Err(unsupported(statement_in_class(), span)),
        }
    }

    fn add_attribute(&mut self, target: &Expr, mut value: Option<Expr>, annotated: bool) -> Result<()> {
        let name = target.as_name().ok_or_else(|| unsupported(statement_in_class(), target.span))?;
        // Another name for a method, as in `__radd__ = __add__`.
        let is_named = |method: &&Method| value.as_ref().and_then(Expr::as_name) == Some(&method.function.name.text);
        if let Some(Method { function, role }) = self.methods.iter().rfind(is_named).cloned() {
            let name = Name::new(name, target.span);
            let role = if matches!(role, Role::Instance | Role::Special(_)) { role_by_name(&name)? } else { role };
            self.methods.push(Method { function: Function { name, ..function }, role });
            return Ok(());
        }
        if let Some(value) = &mut value {
            QualifyAttributes(self).expr(value);
            self.assigned.insert(name.to_owned());
        }
        if name != "__slots__" {
            self.attributes.push(Attribute { name: Name::new(name, target.span), value, annotated });
        }
        Ok(())
    }

    fn add_method(&mut self, mut function: Function, decorators: &[Expr]) -> Result<()> {
        let (mut role, mut wrappers) = (role_by_name(&function.name)?, Vec::new());
        for decorator in decorators {
            match last_word(decorator) {
                Some("staticmethod") => role = Role::Static,
                Some("classmethod") if !function.parameters.is_empty() => {
                    let class = Expr::name(&self.name.text, decorator.span);
                    let binding = Expr::assign(function.parameters.remove(0).pattern, None, class);
                    function.body.insert(0, Stmt::expr(binding));
                    role = Role::Static;
                }
                Some("property") => role = Role::Getter,
                Some("setter") => role = Role::Setter,
                Some("abstractmethod") if self.is_checked => {
                    let name = Name::new(format!("{}{}", super::heirs::ABSTRACT, function.name.text), decorator.span);
                    self.attributes.push(Attribute {
                        name,
                        value: Some(Expr::new(ExprKind::Nil, decorator.span)),
                        annotated: false,
                    });
                }
                Some("abstractmethod" | "override") => {}
                Some("cached_property") => {
                    let name = function.name.text.clone();
                    function.name.text = format!("_compute_{name}_");
                    let kept = format!(
                        "\n @property\n def {name}(self): return self.__dict__.setdefault('{name}', self._compute_{name}_())"
                    );
                    self.methods.extend(records::members(&kept, decorator.span)?);
                }
                // It may stand for the whole attribute, and not only for its calls.
                Some(word) if self.has_descriptors && word.starts_with(char::is_uppercase) => {
                    return Err(unsupported(this_decorator(), decorator.span));
                }
                Some("getter" | "deleter" | "register") => return Err(unsupported(this_decorator(), decorator.span)),
                _ => wrappers.push(decorator.clone()),
            }
        }
        if let Some(wrapper) = wrappers.first() {
            let is_enum = self.parent.as_ref().is_some_and(|parent| parent.text.ends_with("Enum"));
            if is_enum || !matches!(role, Role::Instance | Role::Special(_) | Role::Constructor) {
                return Err(unsupported(this_decorator(), wrapper.span));
            }
            function = self.wrapped(function, wrappers);
        }
        // Without `self` it can only be called on the class, as Python allows.
        if role == Role::Instance && function.parameters.is_empty() {
            role = Role::Static;
        }
        if role != Role::Static {
            function.receiver = Receiver::FirstParameter;
        }
        for default in function.parameters.iter_mut().filter_map(|parameter| parameter.default.as_mut()) {
            QualifyAttributes(self).expr(default);
        }
        // Otherwise the call names its class, which need not be the next in line.
        if let Some(parent) = self.parent.as_ref().filter(|_| !self.has_own_parent) {
            CallParentConstructor(&parent.text).block(&mut function.body);
        }
        self.assigned.insert(function.name.text.clone());
        self.methods.push(Method { function, role });
        Ok(())
    }

    /// Keeps a method with its decorators in a field of the class, and gives a method that calls that.
    fn wrapped(&mut self, function: Function, decorators: Vec<Expr>) -> Function {
        let (name, span) = (function.name.clone(), function.span);
        let field = Name::new(format!("%{}", name.text), name.span);
        let plain = Expr::new(ExprKind::Lambda(Box::new(function)), span);
        let value = decorators.into_iter().rfold(plain, |inner, mut decorator| {
            QualifyAttributes(self).expr(&mut decorator);
            Expr::call(decorator, vec![inner], span)
        });
        self.attributes.push(Attribute { name: field.clone(), value: Some(value), annotated: false });
        let [own, given, named] = ["%self", "%given", "%named"].map(|name| Expr::name(name, span));
        let parameters = [(&own, Passing::Value), (&given, Passing::Rest), (&named, Passing::Keywords)]
            .map(|(name, passing)| Parameter { passing, ..Parameter::new(name.clone()) });
        let rest = ExprKind::Spread(Box::new(given));
        let keywords = ExprKind::Keyword { name: Name::new("", span), value: Box::new(named) };
        let arguments = vec![own, Expr::new(rest, span), Expr::new(keywords, span)];
        let call = Expr::call(Expr::member(Expr::name(&self.name.text, span), field), arguments, span);
        let body = if name.text == "__init__" { Stmt::expr(call) } else { Stmt::returning(call) };
        Function::new(name, parameters.into(), vec![body], span)
    }
}

/// In a class's body, but not in its methods, the attributes so far are known by their bare names.
struct QualifyAttributes<'a>(&'a Draft);

impl VisitMut for QualifyAttributes<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        match expr.as_name() {
            Some(name) if self.0.assigned.contains(name) => {
                *expr = Expr::member(Expr::name(&self.0.name.text, expr.span), Name::new(name, expr.span));
            }
            _ => walk_mut::expr(self, expr),
        }
    }

    fn function(&mut self, _: &mut Function) {}
}

/// Turns `Parent.__init__(self, …)` into `super().__init__(…)`.
struct CallParentConstructor<'a>(&'a str);

impl VisitMut for CallParentConstructor<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Call { callee, arguments } = &mut expr.kind
            && let ExprKind::Member { object, name } = &callee.kind
            && name.text == "__init__"
            && object.as_name() == Some(self.0)
            && !arguments.is_empty()
        {
            arguments.remove(0);
            **callee = Expr::new(ExprKind::Super, callee.span);
        }
    }
}
