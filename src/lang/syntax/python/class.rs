//! Classes.

use std::collections::BTreeSet;

use super::attributes::{OF_OBJECT, OTHER_HOOKS};
use super::expr::{self, expression, last_word};
use super::stmt::{DOC, documentation, mentions_doc};
use super::{Pair, Result, Rule, records, stmt, unsupported};
use crate::lang::syntax::ast::{
    Block, Class, Expr, ExprKind, Field, Function, Helper, Method, Name, Parameter, Passing, Receiver, Role, Special,
    Stmt, StmtKind, Type, VisitMut, walk_mut,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};

messages! {
    this_parent(name) => "a class that extends `{name}`", "класс, унаследованный от `{name}`";
    this_decorator() => "this decorator on a class or a method", "такой декоратор у класса или метода";
    other_super() => "`super` with the name of another class", "`super` с именем другого класса";
    special_method(name) => "the special method `{name}`", "специальный метод `{name}`";
    statement_in_class() => "this statement directly inside a class", "такой оператор прямо внутри класса";
}

const LIBRARY_CLASSES: &str = "frozenset int float type Flag IntFlag namedtuple deque Counter defaultdict \
    OrderedDict ChainMap UserList UserDict UserString Queue LifoQueue PriorityQueue Fraction Decimal date datetime Thread ?";

/// A variable that is assigned or annotated directly inside a class.
pub struct Attribute {
    pub name: Name,
    pub value: Option<Expr>,
    pub annotated: bool,
}

/// A class as it was written, before we know what kind it is.
pub struct Draft {
    pub name: Name,
    pub parent: Option<Name>,
    pub attributes: Vec<Attribute>,
    pub methods: Vec<Method>,
    pub nested: Block,
    /// The attributes that a data class only hands to its `__post_init__`.
    pub passed_on: Vec<String>,
    /// Its parent is a class of the same block, with a constructor.
    has_own_parent: bool,
    /// The methods, and the attributes that have a value, so far.
    assigned: BTreeSet<String>,
    has_descriptors: bool,
    /// `@abstractmethod` is heeded.
    is_checked: bool,
}

pub fn class(pair: Pair, decorators: &[Expr], out: &mut Block) -> Result<()> {
    let (span, input) = (pair.span(), pair.get_input());
    let starts_again = pair.as_str().contains("self.__init__(");
    let text = pair.as_str();
    let mut parts = pair.into_inner();
    parts.required();
    let name = parts.required().to_name();
    let starts_elsewhere =
        |call: &str| !call.starts_with(')') && !call.starts_with(&name.text) && !call.starts_with("self.__class__");
    if text.split("super(").skip(1).any(starts_elsewhere) && text.matches("class ").count() == 1 {
        return Err(unsupported(other_super(), name.span));
    }
    let mut parents = parts.optional(Rule::call).map_or(Ok(Vec::new()), expr::arguments)?;
    let adds_nothing = |parent: &Expr| match &parent.kind {
        ExprKind::Keyword { value: inner, .. } | ExprKind::Index { object: inner, .. } => {
            matches!(last_word(inner), Some("ABCMeta" | "Generic" | "Protocol"))
        }
        _ => matches!(last_word(parent), Some("object" | "ABC" | "Protocol")),
    };
    parents.retain(|parent| !adds_nothing(parent));
    let names = Vec::from_iter(parents.iter().map(|parent| Name::new(last_word(parent).unwrap_or("?"), parent.span)));
    let parent = match &names[..] {
        [_, .., last] if !last.text.ends_with("Enum") => super::parents::line_up(&name, &names, out)?,
        _ => names.last().cloned(),
    };
    // `Class.__init__(self)` needs the constructor as a method too.
    let starts_again = starts_again || input.contains(&format!("{}.__init__(self", name.text));

    let is_parent = |class: &Class| parent.as_ref().is_some_and(|parent| parent.text == class.name.text);
    let has_constructor = |class: &Class| class.methods.iter().any(|method| method.role == Role::Constructor);
    let mut draft = Draft {
        has_own_parent: out
            .iter()
            .any(|stmt| matches!(&stmt.kind, StmtKind::Class(class) if is_parent(class) && has_constructor(class))),
        name,
        parent,
        attributes: Vec::new(),
        methods: Vec::new(),
        nested: Vec::new(),
        passed_on: Vec::new(),
        assigned: BTreeSet::new(),
        has_descriptors: input.contains("def __get__"),
        is_checked: input.contains("ABC"),
    };
    let members = parts.required().into_inner();
    let is_enum =
        draft.parent.as_ref().is_some_and(|parent| parent.text.ends_with("Enum") || parent.text == "NamedTuple");
    if mentions_doc(input) && !is_enum {
        let first =
            members.peek().filter(|first| first.as_rule() == Rule::assignment).map(|first| expression(first.first()));
        let value = Some(documentation(first.transpose()?.as_ref(), span));
        draft.attributes.push(Attribute { name: Name::new(DOC, span), value, annotated: false });
    }
    for member in members {
        draft.add(member)?;
    }
    let known = |decorator: &&Expr| matches!(last_word(decorator), Some("dataclass" | "total_ordering" | "unique"));
    let wrappers = Vec::from_iter(decorators.iter().filter(|decorator| !known(decorator)));
    if let Some(other) = wrappers.first().filter(|_| is_enum) {
        return Err(unsupported(this_decorator(), other.span));
    }

    draft.iterate_by_next();
    if !text.contains("super(") && !text.contains(".__init__(") && !text.contains("__str__") {
        draft.keep_error_arguments(input);
    }
    draft.inherit_class_methods(out);
    if starts_again && let Some(constructor) = draft.methods.iter().find(|method| method.role == Role::Constructor) {
        draft.methods.push(Method { role: Role::Instance, ..constructor.clone() });
    }
    let is_defined = |name: &str| input.contains(&format!("class {name}"));
    // Only a program that catches errors can find that out.
    let is_unhashable = input.contains("except") && draft.loses_hash(decorators);
    let mut class = match draft.parent.as_ref().map(|parent| parent.text.as_str()) {
        Some("Enum") => return records::enumeration(draft, parents.len() > 1, out),
        Some("IntEnum" | "StrEnum") => return records::enumeration(draft, true, out),
        Some(parent @ ("list" | "dict" | "tuple" | "str" | "set")) => {
            Class { parent: Some(super::parents::container(parent, parents[0].span, out)?), ..draft.into_class() }
        }
        Some("NamedTuple") => return records::named_tuple_class(draft, out),
        Some(parent) if LIBRARY_CLASSES.split_whitespace().any(|known| known == parent) && !is_defined(parent) => {
            return Err(unsupported(this_parent(parent), parents[0].span));
        }
        _ => match decorators.iter().find(|decorator| last_word(decorator) == Some("dataclass")) {
            Some(decorator) => records::data_class(draft, decorator)?,
            None => draft.into_class(),
        },
    };
    if is_unhashable {
        let value = Some(Expr::new(ExprKind::Nil, span));
        class.fields.push(Field { name: Name::new("__hash__", span), ty: Type::Inferred, value, is_static: true });
    }
    let name = Expr::name(&class.name.text, class.name.span);
    out.push(Stmt::new(StmtKind::Class(Box::new(class)), span));
    if !wrappers.is_empty() {
        let wrapped =
            wrappers.into_iter().rfold(name.clone(), |inner, outer| Expr::call(outer.clone(), vec![inner], outer.span));
        out.push(Stmt::expr(Expr::assign(name, None, wrapped)));
    }
    Ok(())
}

impl Draft {
    /// Attributes with a value are shared by all instances.
    pub fn into_class(self) -> Class {
        let shared = self.attributes.into_iter().filter(|attribute| attribute.value.is_some());
        let fields =
            shared.map(|Attribute { name, value, .. }| Field { name, ty: Type::Inferred, value, is_static: true });
        let Self { name, parent, methods, nested, .. } = self;
        Class { name, parent, by_value: false, structural: false, fields: fields.collect(), methods, nested }
    }

    /// Python sets `__hash__` to `None` in a class that has its own equality and no hash.
    fn loses_hash(&self, decorators: &[Expr]) -> bool {
        let compares = self.assigned.contains("__eq__");
        let loses = match decorators.iter().find(|decorator| last_word(decorator) == Some("dataclass")) {
            Some(decorator) => records::loses_hash(decorator, compares),
            None => compares,
        };
        loses
            && !self.assigned.contains("__hash__")
            && self.methods.iter().all(|own| own.function.name.text != "__hash__")
    }

    /// A `@classmethod` starts by giving `cls` its class, so a child needs a copy of its own.
    fn inherit_class_methods(&mut self, earlier: &[Stmt]) {
        let parent = earlier.iter().rev().find_map(|stmt| match &stmt.kind {
            StmtKind::Class(class) if self.parent.as_ref().is_some_and(|parent| parent.text == class.name.text) => {
                Some(class)
            }
            _ => None,
        });
        let Some(parent) = parent else { return };
        for mut method in parent.methods.iter().filter(|method| method.role == Role::Static).cloned() {
            let is_replaced = self.methods.iter().any(|own| own.function.name.text == method.function.name.text);
            if let Some(Stmt {
                kind: StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value, .. }, .. }), ..
            }) = method.function.body.first_mut()
                && value.as_name() == Some(&parent.name.text)
                && value.span.start < target.span.start
                && !is_replaced
            {
                **value = Expr::name(&self.name.text, value.span);
                self.methods.push(method);
            }
        }
    }

    /// An error prints what it was made with, even if its constructor does not hand that to its parent's.
    fn keep_error_arguments(&mut self, program: &str) {
        let is_standard = |parent: &Name| {
            (parent.text.ends_with("Error") || parent.text.ends_with("Exception"))
                && !program.contains(&format!("class {}", parent.text))
        };
        for Method { function, role } in
            self.methods.iter_mut().filter(|_| self.parent.as_ref().is_some_and(is_standard))
        {
            let required = function
                .parameters
                .iter()
                .skip(1)
                .take_while(|own| own.default.is_none() && own.passing == Passing::Value);
            let (span, given) = (function.name.span, Vec::from_iter(required.map(|own| own.pattern.clone())));
            if *role == Role::Constructor && !given.is_empty() {
                function.body.insert(0, Stmt::expr(Expr::call(Expr::new(ExprKind::Super, span), given, span)));
            }
        }
    }

    /// A class with `__next__` is its own iterator, but our loops need a generator.
    fn iterate_by_next(&mut self) {
        if !self.methods.iter().any(|method| method.function.name.text == "__next__") {
            return;
        }
        for method in self.methods.iter_mut().filter(|method| method.role == Role::Special(Special::Iterate)) {
            if let Some(Stmt { kind: StmtKind::Return(Some(iterator)), span }) = method.function.body.last_mut() {
                *iterator = Expr::builtin(Helper::Steps, vec![iterator.clone()], *span);
            }
        }
    }

    fn add(&mut self, member: Pair) -> Result<()> {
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

/// The special methods that the machine or the library finds by their names.
const CALLED_BY_NAME: [&str; 22] = [
    "ne",
    "le",
    "ge",
    "hash",
    "next",
    "post_init",
    "enter",
    "exit",
    "bool",
    "int",
    "float",
    "abs",
    "round",
    "floor",
    "ceil",
    "pos",
    "invert",
    "format",
    "delitem",
    "reversed",
    "inspect",
    "name",
];
/// The same, each also with `r` or `i` before it.
const OPERATORS: [&str; 12] =
    ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor", "lshift", "rshift"];

fn role_by_name(name: &Name) -> Result<Role> {
    let Some(word) = name.text.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")) else {
        return Ok(Role::Instance);
    };
    Ok(Role::Special(match word {
        "init" => return Ok(Role::Constructor),
        "new" => return Ok(Role::Static),
        "eq" => Special::Equal,
        "lt" => Special::Less,
        "gt" => Special::Greater,
        "str" | "repr" => Special::Text,
        "len" => Special::Length,
        "contains" => Special::Contains,
        "iter" => Special::Iterate,
        "getitem" => Special::Index,
        "setitem" => Special::SetIndex,
        "call" => Special::Call,
        "add" => Special::Add,
        "sub" => Special::Subtract,
        "mul" => Special::Multiply,
        "neg" => Special::Negate,
        _ if CALLED_BY_NAME.contains(&word) => return Ok(Role::Instance),
        _ if OF_OBJECT.iter().chain(&OTHER_HOOKS).any(|hook| *hook == name.text) => return Ok(Role::Instance),
        _ if OPERATORS.contains(&word)
            || word.strip_prefix(['r', 'i']).is_some_and(|word| OPERATORS.contains(&word)) =>
        {
            return Ok(Role::Instance);
        }
        _ => return Err(unsupported(special_method(&name.text), name.span)),
    }))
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
