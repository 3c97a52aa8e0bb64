//! Classes.

use std::collections::BTreeSet;

use super::expr::{self, expression, last_word};
use super::stmt::{DOC, documentation, mentions_doc};
use super::{Pair, Result, Rule, records, unsupported};
use crate::lang::syntax::ast::{
    Block, Class, Expr, ExprKind, Field, Helper, Method, Name, Passing, Role, Special, Stmt, StmtKind, Type,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};

messages! {
    this_parent(name) => "a class that extends `{name}`", "класс, унаследованный от `{name}`";
    this_decorator() => "this decorator on a class or a method", "такой декоратор у класса или метода";
    reflected_in_heir(name) => "`{name}` in a class that extends another", "`{name}` в классе, унаследованном от другого";
    other_super() => "`super` with the name of another class", "`super` с именем другого класса";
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
    pub has_own_parent: bool,
    /// The methods, and the attributes that have a value, so far.
    pub assigned: BTreeSet<String>,
    pub has_descriptors: bool,
    /// `@abstractmethod` is heeded.
    pub is_checked: bool,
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

    // Python would try it before the parent's own operator.
    let reflected = draft.methods.iter().map(|own| &own.function.name).find(|name| super::special::is_reflected(name));
    if let Some(name) =
        reflected.filter(|_| draft.parent.as_ref().is_some_and(|own| input.contains(&format!("class {}", own.text))))
    {
        return Err(unsupported(reflected_in_heir(&name.text), name.span));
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
}
