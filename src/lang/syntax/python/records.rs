//! Classes that Python's library makes: data classes, named tuples and enumerations.
//!
//! What they gain is written out as Python and parsed.

use super::class::{Attribute, Draft};
use super::expr::{keyword, last_word};
use super::{Result, stmt, unsupported};
use crate::base::source::Span;
use crate::lang::syntax::ast::{
    Block, Class, Expr, ExprKind, Field, Function, Helper, Method, Name, Parameter, Role, Stmt, StmtKind, Type,
    VisitMut,
};
use crate::lang::syntax::rewrite::MoveSpans;

messages! {
    without_option(option) => "`dataclass({option}=False)`", "`dataclass({option}=False)`";
    computed_fields() =>
        "a `namedtuple` whose fields are not written out",
        "`namedtuple`, поля которого не перечислены явно";
}

/// Parses the members of a class, and puts them all at `span`.
pub fn members(text: &str, span: Span) -> Result<Vec<Method>> {
    let mut program = super::plain(&format!("class _:{text}")).map_err(|error| error.at(span))?;
    MoveSpans(|_| span).block(&mut program);
    Ok(match program.remove(0).kind {
        StmtKind::Class(class) => class.methods,
        _ => Vec::new(),
    })
}

/// Adds the methods that the class does not define itself.
fn complete(class: &mut Class, text: &str) -> Result<()> {
    for method in members(text, class.name.span)? {
        let taken = |own: &Method| match own.role {
            Role::Special(_) => own.role == method.role,
            _ => own.function.name.text == method.function.name.text,
        };
        if !class.methods.iter().any(taken) {
            class.methods.push(method);
        }
    }
    Ok(())
}

fn class_statement(class: Class) -> Stmt {
    Stmt { span: class.name.span, kind: StmtKind::Class(Box::new(class)) }
}

/// A class whose annotated attributes are its fields, and their names.
fn with_fields(mut draft: Draft) -> (Class, Vec<String>) {
    let own: Vec<_> = draft.attributes.extract_if(.., |attribute| attribute.annotated).collect();
    let names = own.iter().map(|attribute| attribute.name.text.clone()).collect();
    let mut class = Class { structural: true, ..draft.into_class() };
    class.fields.extend(own.into_iter().map(|Attribute { name, value, .. }| Field {
        name,
        ty: Type::Inferred,
        value: value.and_then(default_value),
        is_static: false,
    }));
    (class, names)
}

/// Looks inside `field(default=…)` and `field(default_factory=…)`.
fn default_value(value: Expr) -> Option<Expr> {
    if !matches!(value.kind, ExprKind::Call { .. }) || last_word(&value) != Some("field") {
        return Some(value);
    }
    let made = keyword(&value, "default_factory").map(|factory| Expr::call(factory.clone(), Vec::new(), value.span));
    made.or_else(|| keyword(&value, "default").cloned())
}

fn as_tuple(object: &str, names: &[String]) -> String {
    format!("({})", names.iter().map(|name| format!("{object}.{name},")).collect::<String>())
}

/// Whether a data class with this decorator, and perhaps its own `__eq__`, gets no hash.
pub fn loses_hash(decorator: &Expr, compares: bool) -> bool {
    let is_set = |option, to| keyword(decorator, option).is_some_and(|setting| setting.kind == ExprKind::Bool(to));
    !is_set("unsafe_hash", true) && if is_set("eq", false) { compares } else { !is_set("frozen", true) }
}

pub fn data_class(draft: Draft, decorator: &Expr) -> Result<Class> {
    let is_off = |attribute: &Attribute, option| {
        let setting = attribute.value.as_ref().and_then(|value| keyword(value, option));
        setting.is_some_and(|setting| setting.kind == ExprKind::Bool(false))
    };
    let having = |option| -> Vec<String> {
        let chosen = draft.attributes.iter().filter(|attribute| attribute.annotated && !is_off(attribute, option));
        chosen.map(|attribute| attribute.name.text.clone()).collect()
    };
    let (mut compared, passed, mut shown) = (having("compare"), having("init"), having("repr"));
    let passed_on = draft.passed_on.clone();
    for fields in [&mut compared, &mut shown] {
        fields.retain(|name| !passed_on.contains(name));
    }
    let is_set = |option, to| keyword(decorator, option).is_some_and(|setting| setting.kind == ExprKind::Bool(to));
    if let Some(option) = ["init", "repr"].into_iter().find(|option| is_set(option, false)) {
        return Err(unsupported(without_option(option), decorator.span));
    }
    let (mut class, names) = with_fields(draft);
    class.structural = !is_set("eq", false);
    if shown != names {
        let fields = Vec::from_iter(shown.iter().map(|name| format!("{name}={{self.{name}!r}}"))).join(", ");
        let written = format!("\n def __repr__(self): return f'{}({fields})'", class.name.text);
        complete(&mut class, &written)?;
    }
    let (own, other) = (as_tuple("self", &compared), as_tuple("other", &compared));
    if is_set("order", true) {
        complete(&mut class, &format!("\n def __lt__(self, other): return {own} < {other}"))?;
    }
    if compared != names {
        let same_class = format!("isinstance(other, {})", class.name.text);
        complete(&mut class, &format!("\n def __eq__(self, other): return {same_class} and {own} == {other}"))?;
    }
    let has = |name: &str| class.methods.iter().any(|method| method.function.name.text == name);
    let (finishes, checks) = (has("__post_init__"), has("__setattr__"));
    if finishes || checks || passed != names {
        let handed = String::from_iter(passed_on.iter().map(|name| format!("self.__dict__.pop('{name}'),")));
        let last = if finishes { format!("self.__post_init__({handed})") } else { "pass".to_owned() };
        add_constructor(&mut class, &passed, &last)?;
    }
    Ok(class)
}

/// A constructor that takes the fields and then runs `last`.
fn add_constructor(class: &mut Class, names: &[String], last: &str) -> Result<()> {
    let has_default =
        |name: &String| class.fields.iter().any(|field| field.name.text == *name && field.value.is_some());
    let (mut parameters, mut body) = (String::new(), String::new());
    for name in names {
        if has_default(name) {
            parameters += &format!(", {name}=None");
            body += &format!("\n  if {name} is not None: self.{name} = {name}");
        } else {
            parameters += &format!(", {name}");
            body += &format!("\n  self.{name} = {name}");
        }
    }
    complete(class, &format!("\n def __init__(self{parameters}):{body}\n  {last}"))
}

/// `Point = namedtuple('Point', 'x y')`.
pub fn named_tuple_call(target: &Expr, value: &Expr) -> Result<Option<Stmt>> {
    let (Some(name), ExprKind::Call { arguments, .. }, Some("namedtuple")) =
        (target.as_name(), &value.kind, last_word(value))
    else {
        return Ok(None);
    };
    let text = |item: &Expr| match &item.kind {
        ExprKind::Text(text) => Some(text.clone()),
        _ => None,
    };
    let written = arguments.get(1).and_then(|fields| match &fields.kind {
        ExprKind::List(items) | ExprKind::Tuple(items) => {
            Some(items.iter().map(text).collect::<Option<Vec<_>>>()?.join(" "))
        }
        _ => text(fields),
    });
    let written = written.ok_or_else(|| unsupported(computed_fields(), value.span))?;
    let words = written.split([' ', ',']).filter(|word| !word.is_empty());
    let mut fields: Vec<_> = words.map(|word| (Name::new(word, value.span), None)).collect();
    if let Some(ExprKind::List(defaults) | ExprKind::Tuple(defaults)) = keyword(value, "defaults").map(|all| &all.kind)
    {
        for (field, default) in fields.iter_mut().rev().zip(defaults.iter().rev()) {
            field.1 = Some(default.clone());
        }
    }
    Ok(Some(tuple_maker(Name::new(name, target.span), fields)))
}

/// A function that makes a real tuple with named items.
fn tuple_maker(name: Name, fields: Vec<(Name, Option<Expr>)>) -> Stmt {
    let span = name.span;
    let variable = |field: &Name| Expr::name(&field.text, field.span);
    let ty = Type::Tuple(fields.iter().map(|(field, _)| (Some(field.text.clone()), Type::Opaque)).collect());
    let tuple = Expr::new(ExprKind::Tuple(fields.iter().map(|(field, _)| variable(field)).collect()), span);
    let parameters =
        fields.into_iter().map(|(field, default)| Parameter { default, ..Parameter::new(variable(&field)) });
    let body = vec![Stmt::returning(Expr::cast(ty, tuple, span))];
    stmt::function_statement(Function::new(name, parameters.collect(), body, span))
}

/// With methods it has to be a class, which acts as a tuple as far as a class can.
pub fn named_tuple_class(mut draft: Draft, out: &mut Block) -> Result<()> {
    if draft.methods.is_empty() {
        let fields = draft.attributes.into_iter().map(|attribute| (attribute.name, attribute.value));
        out.push(tuple_maker(draft.name, fields.collect()));
        return Ok(());
    }
    draft.parent = None;
    let (mut class, names) = with_fields(draft);
    let (own, count) = (as_tuple("self", &names), names.len());
    let text = format!(
        "
 def __iter__(self): yield from {own}
 def __getitem__(self, index): return {own}[index]
 def __len__(self): return {count}
 def __lt__(self, other): return {own} < (*other,)"
    );
    complete(&mut class, &text)?;
    out.push(class_statement(class));
    Ok(())
}

/// The name of an enumeration stands for one object, which holds the members and can be iterated,
/// indexed and called. With `plain_values` the members are the values themselves.
pub fn enumeration(mut draft: Draft, plain_values: bool, out: &mut Block) -> Result<()> {
    let name = draft.name.clone();
    let span = name.span;
    let lowercase_auto = draft.parent.take().is_some_and(|parent| parent.text == "StrEnum");
    let attributes = std::mem::take(&mut draft.attributes);
    let statics: Vec<_> = draft.methods.extract_if(.., |method| method.role == Role::Static).collect();
    let member_class = Name::new(format!("%{}", name.text), span);

    let mut member = Class { name: member_class.clone(), ..draft.into_class() };
    let shown = &name.text;
    complete(&mut member, &format!("\n def __str__(self): return '{shown}.' + self.name"))?;
    let written = format!("\n def __repr__(self): return f'<{shown}.{{self.name}}: {{self.value!r}}>'");
    member.methods.extend(
        members(&written, member.name.span)?.into_iter().map(|method| Method { role: Role::Instance, ..method }),
    );
    let takes_value = member.methods.iter().any(|method| method.role == Role::Constructor);
    out.push(class_statement(member));

    let variable = |name: &Name| Expr::name(&name.text, name.span);
    out.push(Stmt::expr(Expr::assign(variable(&name), None, Expr::builtin(Helper::Enumeration, Vec::new(), span))));
    for Method { function, .. } in statics {
        let place = Expr::member(variable(&name), function.name);
        out.push(Stmt::expr(Expr::assign(place, None, Function::lambda(function.parameters, function.body, span))));
    }
    let mut previous = 0;
    for Attribute { name: label, value, .. } in attributes {
        let Some(mut value) = value else { continue };
        if last_word(&value) == Some("auto") {
            value = if lowercase_auto {
                Expr::text(label.text.to_lowercase(), span)
            } else {
                Expr::int(previous + 1, span)
            };
        }
        if let ExprKind::Int(number) = value.kind {
            previous = number.min(i64::MAX - 1);
        }
        let passed = match &value.kind {
            _ if !takes_value => Vec::new(),
            ExprKind::Tuple(items) => items.clone(),
            _ => vec![value.clone()],
        };
        let object = if plain_values {
            Expr::new(ExprKind::Nil, span)
        } else {
            Expr::call(variable(&member_class), passed, span)
        };
        let add = Expr::member(variable(&name), Name::new("_add_", span));
        let added = Expr::call(add, vec![Expr::text(&label.text, span), value, object], span);
        out.push(Stmt::expr(Expr::assign(Expr::member(variable(&name), label), None, added)));
    }
    Ok(())
}
