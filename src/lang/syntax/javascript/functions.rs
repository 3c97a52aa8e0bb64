//! Functions, arrows and classes.

use super::expressions::{BUILT_IN_CLASSES, target};
use super::{Pair, Reader, Result, Rule, text};
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

impl Reader<'_> {
    pub(super) fn function(&mut self, pair: Pair) -> Result<Function> {
        let span = pair.span();
        let mut parts = pair.into_inner();
        let asynchronous = parts.optional(Rule::asynchronous).is_some();
        let is_generator = parts.optional(Rule::star).is_some();
        let name = parts.optional(Rule::name).map_or(Name::new("", span), |name| name.to_name());
        Ok(Function { span, ..self.callable(name, parts.required(), title(asynchronous, is_generator))? })
    }

    /// The parameters and body of a function that has its own `this` and `arguments`.
    pub(super) fn callable(&mut self, name: Name, pair: Pair, title: Title) -> Result<Function> {
        let asynchronous = matches!(title, Title::Async | Title::AsyncGenerator);
        let span = name.span.to(pair.span());
        let mut parts = pair.into_inner();
        let outer = std::mem::take(&mut self.uses);
        let parameters = self.parameters(parts.required())?;
        let body = self.statements(parts.required().into_inner())?;
        let uses = std::mem::replace(&mut self.uses, outer);

        let mut function =
            Function { title, ..Function::new(name, parameters, self.promised(body, asynchronous, span), span) };
        if uses.this {
            function.receiver = Receiver::This;
        }
        if uses.arguments {
            super::arguments::gather(&mut function, self.says(&["use", "strict"]));
        }
        Ok(function)
    }

    pub(super) fn arrow(&mut self, head: Pair, arrow: Pair, asynchronous: bool) -> Result<Expr> {
        let span = head.span().to(arrow.span());
        let parameters = match head.as_rule() {
            Rule::name => vec![Parameter::new(Expr::name(head.as_str(), head.span()))],
            _ => self.parameters(head)?,
        };
        let body = match arrow.first() {
            block if block.as_rule() == Rule::block => self.statements(block.into_inner())?,
            value => vec![Stmt::returning(self.chain(value)?)],
        };
        let function = Function::new(Name::new("", span), parameters, self.promised(body, asynchronous, span), span);
        Ok(value_of(Function { title: title(asynchronous, false), ..function }))
    }

    /// The body of an `async` function becomes a generator that yields what it awaits.
    fn promised(&mut self, mut body: Block, asynchronous: bool, span: Span) -> Block {
        self.has_callbacks |= asynchronous;
        if !asynchronous {
            return body;
        }
        let mut awaits = Awaits { call: self.temporary(span), has_own_yield: false };
        let unchanged = body.clone();
        awaits.block(&mut body);
        if awaits.has_own_yield {
            return unchanged;
        }
        let steps = Function::lambda(vec![Parameter::new(awaits.call)], body, span);
        vec![Stmt::returning(Expr::builtin(Helper::Async, vec![steps], span))]
    }

    fn parameters(&mut self, list: Pair) -> Result<Vec<Parameter>> {
        let parameter = |item: Expr| {
            Ok(match item.kind {
                ExprKind::Spread(rest) => Parameter { passing: Passing::Rest, ..Parameter::new(target(*rest)?) },
                ExprKind::Assign { target, op: None, value } => {
                    Parameter { default: Some(*value), ..Parameter::new(*target) }
                }
                _ => Parameter::new(target(item)?),
            })
        };
        self.items(list)?.into_iter().map(parameter).collect()
    }

    pub(super) fn class(&mut self, pair: Pair) -> Result<Class> {
        let span = pair.span();
        let mut parts = pair.into_inner();
        let name = parts.optional(Rule::name).map_or(Name::new(NO_NAME, span), |name| name.to_name());
        let mut class = empty_class(name);
        class.parent = parts.optional(Rule::parent).map(|parent| parent.first().to_name());
        let outer = self.uses;
        for member in parts.filter(|part| part.as_rule() == Rule::class_member) {
            self.class_member(member, &mut class)?;
        }
        self.uses = outer;
        match &class.parent {
            Some(parent) if BUILT_IN_CLASSES.contains(&parent.text.as_str()) && !parent.text.ends_with("Error") => {
                return Err(text::unsupported(text::built_in_parent(&parent.text), parent.span));
            }
            // Without this, arguments would fill the fields.
            None if class.methods.iter().all(|method| method.role != Role::Constructor) => {
                class.methods.push(method(Function::new(Name::new("constructor", span), Vec::new(), Vec::new(), span)));
            }
            Some(_) => fill_fields_after_parent(&mut class, span),
            None => {}
        }
        Ok(class)
    }

    pub(super) fn class_member(&mut self, pair: Pair, class: &mut Class) -> Result<()> {
        let span = pair.span();
        let mut parts = pair.into_inner();
        let Some(modifiers) = parts.optional(Rule::modifiers) else {
            let mut body = self.statements(parts.required().into_inner())?;
            ThisAsClass(&class.name.text).block(&mut body);
            let value = Some(Expr::new(ExprKind::Do { body, value: Box::new(Expr::new(ExprKind::Nil, span)) }, span));
            let name = Name::new(format!("%block{}", span.start), span);
            class.fields.push(Field { name, ty: Type::Inferred, value, is_static: true });
            return Ok(());
        };
        let has = |word| has_modifier(&modifiers, word);
        let key = parts.required();
        let name = match self.key(key.clone())?.kind {
            ExprKind::Text(name) => Name::new(name, key.span()),
            _ if key.as_str() == ITERATOR => key.to_name(),
            _ => return Err(text::unsupported(text::computed_members(), key.span())),
        };
        let Some(callable) = parts.optional(Rule::callable) else {
            let value = parts.optional(Rule::chain).map(|value| self.chain(value)).transpose()?;
            let value = value.map(|value| named(value, Some(&name.text)));
            class.fields.push(Field { name, ty: Type::Inferred, value, is_static: has("static") });
            return Ok(());
        };
        let mut method = method(self.callable(name, callable, title(has("async"), has("*")))?);
        match (has("static"), has("get"), has("set")) {
            (false, false, false) => {}
            (true, false, false) => method.role = Role::Static,
            (false, true, _) => method.role = Role::Getter,
            (false, _, true) => method.role = Role::Setter,
            _ => return Err(text::unsupported(text::static_accessors(), span)),
        }
        if method.role == Role::Special(Special::Iterate)
            && let Some(Stmt { kind: StmtKind::Return(Some(iterator)), span }) = method.function.body.last_mut()
        {
            *iterator = Expr::builtin(Helper::Stepped, vec![iterator.clone()], *span);
        }
        if method.role == Role::Static {
            method.function.receiver = Receiver::None;
            ThisAsClass(&class.name.text).block(&mut method.function.body);
        }
        class.methods.push(method);
        Ok(())
    }
}

/// An heir's fields appear when `super(…)` has returned.
fn fill_fields_after_parent(class: &mut Class, span: Span) {
    if class.fields.iter().all(|field| field.is_static) {
        return;
    }
    if class.methods.iter().all(|method| method.role != Role::Constructor) {
        let given = Expr::name("%given", span);
        let spread = Expr::new(ExprKind::Spread(Box::new(given.clone())), span);
        let body = vec![Stmt::expr(Expr::call(Expr::new(ExprKind::Super, span), vec![spread], span))];
        let parameters = vec![Parameter { passing: Passing::Rest, ..Parameter::new(given) }];
        class.methods.push(method(Function::new(Name::new("constructor", span), parameters, body, span)));
    }
    let calls_parent = |stmt: &Stmt| matches!(&stmt.kind, StmtKind::Expr(Expr { kind: ExprKind::Call { callee, .. }, .. }) if callee.kind == ExprKind::Super);
    let mut constructors = class.methods.iter_mut().filter(|method| method.role == Role::Constructor);
    let Some(body) = constructors.next().map(|constructor| &mut constructor.function.body) else { return };
    let Some(at) = body.iter().position(calls_parent) else { return };
    // A method of their own keeps the constructor's parameters out of their values.
    let (this, name) = (Expr::new(ExprKind::This, span), Name::new(format!("%fields{}", span.start), span));
    body.insert(at + 1, Stmt::expr(Expr::call(Expr::member(this.clone(), name.clone()), Vec::new(), span)));
    let stores = class.fields.extract_if(.., |field| !field.is_static).map(|Field { name, value, .. }| {
        Stmt::expr(Expr::assign(
            Expr::member(this.clone(), name),
            None,
            value.unwrap_or(Expr::new(ExprKind::Undefined, span)),
        ))
    });
    let filling = Function::new(name, Vec::new(), stores.collect(), span);
    class.methods.push(method(filling));
}

const NO_NAME: &str = "%class";
pub const ITERATOR: &str = "[Symbol.iterator]";

pub fn title(is_async: bool, is_generator: bool) -> Title {
    match (is_async, is_generator) {
        (false, false) => Title::Plain,
        (true, false) => Title::Async,
        (false, true) => Title::Generator,
        (true, true) => Title::AsyncGenerator,
    }
}

pub fn has_modifier(modifiers: &Pair, word: &str) -> bool {
    modifiers.clone().into_inner().any(|modifier| modifier.as_str() == word)
}

pub fn empty_class(name: Name) -> Class {
    let (fields, methods, nested) = Default::default();
    Class { name, parent: None, by_value: false, structural: false, fields, methods, nested }
}

pub fn class_value(class: Class, span: Span) -> Expr {
    let value = Box::new(Expr::name(&class.name.text, span));
    Expr::new(ExprKind::Do { body: vec![Stmt::new(StmtKind::Class(Box::new(class)), span)], value }, span)
}

/// A function as a method of instances, in the role that its name gives it.
pub fn method(function: Function) -> Method {
    let role = match function.name.text.as_str() {
        "constructor" => Role::Constructor,
        "toString" => Role::Special(Special::Text),
        ITERATOR => Role::Special(Special::Iterate),
        _ => Role::Instance,
    };
    Method { function: Function { receiver: Receiver::This, ..function }, role }
}

/// A function expression. Its name, if it has one, is known only inside it.
pub fn value_of(function: Function) -> Expr {
    struct Mention<'n>(&'n str, bool);
    impl<'a> Visit<'a> for Mention<'_> {
        fn expr(&mut self, expr: &'a Expr) {
            self.1 |= expr.as_name() == Some(self.0);
            walk::expr(self, expr);
        }
    }

    let (span, mut mention) = (function.span, Mention(&function.name.text, false));
    if !function.name.text.is_empty() {
        mention.function(&function);
    }
    if !mention.1 {
        return Expr::new(ExprKind::Lambda(Box::new(function)), span);
    }
    let value = Box::new(Expr::name(&function.name.text, function.name.span));
    Expr::new(ExprKind::Do { body: vec![Stmt::new(StmtKind::Function(Box::new(function)), span)], value }, span)
}

/// In a static method `this` is the class.
struct ThisAsClass<'a>(&'a str);

impl VisitMut for ThisAsClass<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        match expr.kind {
            ExprKind::This => expr.kind = ExprKind::Name(self.0.to_owned()),
            _ => walk_mut::expr(self, expr),
        }
    }

    fn function(&mut self, function: &mut Function) {
        if function.receiver == Receiver::None {
            walk_mut::function(self, function);
        }
    }
}

/// A generator takes no values in and gives no result, so both pass through the object `call`.
struct Awaits {
    call: Expr,
    has_own_yield: bool,
}

impl VisitMut for Awaits {
    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        self.has_own_yield |= matches!(expr.kind, ExprKind::Yield { .. });
        if let ExprKind::Call { callee, arguments } = &mut expr.kind
            && callee.is_helper(Helper::Await)
        {
            let pause = Expr::new(ExprKind::Yield { value: Box::new(arguments.remove(0)), all: false }, expr.span);
            let value = Box::new(Expr::builtin(Helper::Resumed, vec![self.call.clone()], expr.span));
            *expr = Expr::new(ExprKind::Do { body: vec![Stmt::expr(pause)], value }, expr.span);
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        walk_mut::stmt(self, stmt);
        if let StmtKind::Return(result) = &mut stmt.kind
            && let Some(result) = result.take()
        {
            let place = Expr::member(self.call.clone(), Name::new("returned", stmt.span));
            stmt.kind = StmtKind::Group(vec![
                Stmt::expr(Expr::assign(place, None, result)),
                Stmt::new(StmtKind::Return(None), stmt.span),
            ]);
        }
    }

    fn function(&mut self, _: &mut Function) {}
}

/// A function or a class with no name takes that of the variable or the member that it is first given to.
pub fn named(mut value: Expr, name: Option<&str>) -> Expr {
    match (&mut value.kind, name) {
        (ExprKind::Lambda(function), Some(name)) if function.name.text.is_empty() => {
            name.clone_into(&mut function.name.text)
        }
        (ExprKind::Do { body, value: own }, Some(name)) if own.as_name() == Some(NO_NAME) => {
            Renamed(name).block(body);
            own.kind = ExprKind::Name(name.to_owned());
        }
        _ => {}
    }
    value
}

/// Gives a name to a class that had none.
struct Renamed<'a>(&'a str);

impl VisitMut for Renamed<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Name(name) if name == NO_NAME => self.0.clone_into(name),
            _ => walk_mut::expr(self, expr),
        }
    }

    fn name(&mut self, name: &mut Name) {
        if name.text == NO_NAME {
            self.0.clone_into(&mut name.text);
        }
    }
}
