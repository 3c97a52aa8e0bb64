//! The names in scope, and what is known of the program's functions and classes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::Typer;
use super::borrowed::View;
use super::instances::{Bound, deduce, names_type_parameter};
use super::ty::Ty;
use crate::base::source::Span;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{
    Class, Expr, ExprKind, Function, Name, Passing, Role, Stmt, StmtKind, Type, Visit, walk,
};

/// No line of ancestors is followed further.
const MOST_ANCESTORS: usize = 50;
/// No more functions of one name are weighed.
const MOST_OVERLOADS: usize = 32;

#[derive(Clone, Default)]
pub struct Scope {
    pub variables: HashMap<String, Variable>,
    pub routines: HashMap<String, Vec<Rc<Routine>>>,
}

#[derive(Clone, Default)]
pub struct Variable {
    pub ty: Ty,
    /// Where it was declared, if only its first value makes it a whole number.
    pub inferred_at: Option<Span>,
    /// A counter that starts at 0 or above and only rises.
    pub is_natural: bool,
    /// Each object has its own.
    pub is_field: bool,
    /// It is a field, and not a property with code.
    pub is_stored: bool,
    /// It is a function's own object, and no other's.
    pub is_own: bool,
    /// It is a function's list of the remaining arguments.
    pub is_rest: bool,
    /// It holds a lambda of C++ that does arithmetic on its `auto` parameters at these positions.
    pub open_parameters: Vec<usize>,
    /// No compiler would find a type for it.
    pub is_untyped: bool,
    pub view: Option<View>,
}

/// A function whose body is being read.
pub struct Frame {
    pub declared: Ty,
    /// It gives an object, and not a reference to one.
    pub gives_copy: bool,
    /// What all its `return`s so far give.
    pub given: Option<Ty>,
    /// The position of its outermost scope.
    pub scope: usize,
}

pub struct Routine {
    /// Its name, with the place of its whole definition.
    pub definition: Name,
    pub parameters: Vec<(Ty, Passing)>,
    pub least: usize,
    /// Learnt from the body where it is not declared.
    pub result: RefCell<Ty>,
    pub is_virtual: bool,
    pub takes_this: bool,
    /// It is generic, and its body names a type parameter.
    pub converts: bool,
}

impl Routine {
    /// Whether only a copy for the types of these arguments would do what it really does.
    pub fn needs_copy(&self, given: &[Ty], explicit: Option<&Ty>) -> bool {
        let mut bound = Bound::new();
        self.parameters.iter().zip(given).for_each(|((wanted, _), given)| deduce(wanted, given, &mut bound));
        self.converts && bound.values().chain(explicit).any(|ty| ty.scalar().is_some())
    }

    pub fn result(&self) -> Ty {
        self.result.borrow().clone()
    }

    pub fn takes(&self, count: usize) -> bool {
        let has_rest = self.parameters.last().is_some_and(|last| last.1 == Passing::Rest);
        count >= self.least && (has_rest || count <= self.parameters.len())
    }

    pub fn has_parameters_of(&self, other: &Self) -> bool {
        self.parameters.iter().map(|own| &own.0).eq(other.parameters.iter().map(|other| &other.0))
    }
}

#[derive(Clone, Default)]
pub struct ClassFacts {
    pub parent: Option<Rc<str>>,
    /// Its own, without those that it inherits.
    pub members: Scope,
    pub constructors: Vec<Rc<Routine>>,
}

/// The statements of a block, and those in its groups and classes.
fn declarations<'a>(block: &'a [Stmt], found: &mut Vec<&'a Stmt>) {
    for stmt in block {
        match &stmt.kind {
            StmtKind::Group(inner) => declarations(inner, found),
            StmtKind::Class(class) => {
                found.push(stmt);
                declarations(&class.nested, found);
            }
            _ => found.push(stmt),
        }
    }
}

impl Typer {
    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(Scope::default());
        let result = work(self);
        self.scopes.pop();
        result
    }

    /// Learns the classes inside functions too, since their methods may override others.
    pub fn learn_local_classes(&mut self, program: &[Stmt]) {
        struct Finder<'t>(&'t mut Typer);
        impl<'a> Visit<'a> for Finder<'_> {
            fn stmt(&mut self, stmt: &'a Stmt) {
                if let StmtKind::Class(class) = &stmt.kind
                    && !self.0.classes.contains_key(class.name.text.as_str())
                {
                    self.0.learn_class(class);
                }
                walk::stmt(self, stmt);
            }
        }
        Finder(self).block(program);
    }

    /// Learns what a block's statements may use before its definition.
    pub fn hoist(&mut self, block: &[Stmt]) {
        let mut statements = Vec::new();
        declarations(block, &mut statements);
        for stmt in &statements {
            if let StmtKind::Class(class) = &stmt.kind {
                self.types.insert(class.name.text.clone(), Ty::Class(class.name.text[..].into()));
            }
        }
        for stmt in &statements {
            if let StmtKind::TypeAlias { name, ty } = &stmt.kind {
                let ty = self.ty(ty).bounded();
                self.types.insert(name.text.clone(), ty);
            }
        }
        let innermost = self.scopes.len() - 1;
        for stmt in statements {
            match &stmt.kind {
                StmtKind::Class(class) => self.learn_class(class),
                StmtKind::Enum { name, members, by_name: true, .. } if !self.is_algol() => {
                    self.enums.insert(name.text[..].into(), members.iter().map(|(own, _)| own.text.clone()).collect());
                }
                StmtKind::Function(function) => {
                    let routine = self.routine(function, false);
                    add_overload(
                        self.scopes[innermost].routines.entry(function.name.text.clone()).or_default(),
                        routine,
                    );
                }
                StmtKind::Declare(declaration) if innermost == 0 => {
                    let ty = self.ty(&declaration.ty);
                    self.define(&declaration.pattern, Variable { ty, ..Variable::default() }, 0);
                }
                _ => {}
            }
        }
    }

    pub fn routine(&mut self, function: &Function, takes_this: bool) -> Rc<Routine> {
        let parameters = function.parameters.iter();
        let routine = Rc::new(Routine {
            definition: Name::new(&function.name.text, function.span),
            least: parameters.clone().filter(|each| each.default.is_none() && each.passing != Passing::Rest).count(),
            parameters: parameters.map(|each| (self.ty(&each.ty), each.passing)).collect(),
            result: RefCell::new(self.ty(&function.returns)),
            is_virtual: function.is_virtual,
            takes_this,
            converts: takes_this && self.is(Dialect::CSharp) && names_type_parameter(&function.body),
        });
        self.instances.note(&routine);
        routine
    }

    pub fn learn_class(&mut self, class: &Class) {
        let parent = class.parent.as_ref().map(|parent| parent.text[..].into());
        let mut facts = ClassFacts { parent, ..ClassFacts::default() };
        let mut fields: Vec<(&Name, &Type, bool)> =
            class.fields.iter().map(|field| (&field.name, &field.ty, !field.is_static)).collect();
        for method in &class.methods {
            let (name, routine) = (&method.function.name, self.routine(&method.function, method.role != Role::Static));
            match method.role {
                Role::Constructor => add_overload(&mut facts.constructors, routine),
                Role::Getter => fields.push((name, &method.function.returns, true)),
                Role::Setter => {}
                _ => add_overload(facts.members.routines.entry(name.text.clone()).or_default(), routine),
            }
            self.members.insert(name.text.clone());
        }
        for (name, declared, is_field) in fields {
            facts.members.variables.insert(
                name.text.clone(),
                Variable {
                    ty: self.ty(declared),
                    is_field,
                    is_stored: is_field && class.fields.iter().any(|field| field.name == *name),
                    ..Variable::default()
                },
            );
            self.members.insert(name.text.clone());
        }
        self.classes.insert(class.name.text[..].into(), Rc::new(facts));
    }

    /// Declares the names of a pattern in the scope at `position`.
    pub fn define(&mut self, pattern: &Expr, variable: Variable, position: usize) {
        match &pattern.kind {
            ExprKind::Name(name) => drop(
                self.scopes[position]
                    .variables
                    .insert(name.clone(), Variable { ty: variable.ty.bounded(), ..variable }),
            ),
            ExprKind::Tuple(parts) | ExprKind::List(parts) => {
                for (at, part) in parts.iter().enumerate() {
                    self.define(part, Variable { ty: variable.ty.part(at), ..Variable::default() }, position);
                }
            }
            _ => {}
        }
    }

    pub fn define_here(&mut self, pattern: &Expr, ty: Ty) {
        self.define(pattern, Variable { ty, ..Variable::default() }, self.scopes.len() - 1);
    }

    /// The innermost scope that gives the name any meaning.
    pub fn scope_of(&self, name: &str) -> Option<&Scope> {
        self.scopes.iter().rev().find(|scope| scope.variables.contains_key(name) || scope.routines.contains_key(name))
    }

    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.scope_of(name)?.variables.get(name)
    }

    /// The functions that a call of this name may mean. Only in Java does a variable hide none.
    pub fn routines(&self, name: &str) -> Option<&Vec<Rc<Routine>>> {
        if self.is(Dialect::Java) {
            return self.scopes.iter().rev().find_map(|scope| scope.routines.get(name));
        }
        self.scope_of(name)?.routines.get(name)
    }

    /// A class and its ancestors, nearest first.
    pub fn lineage<'a>(&'a self, class: &str) -> impl Iterator<Item = (&'a Rc<str>, &'a Rc<ClassFacts>)> + use<'a> {
        let parent = |(_, facts): &(_, &'a Rc<ClassFacts>)| self.classes.get_key_value(facts.parent.as_ref()?);
        std::iter::successors(self.classes.get_key_value(class), parent).take(MOST_ANCESTORS)
    }

    /// How many generations lie between a class and its ancestor.
    pub fn descent(&self, class: &str, ancestor: &str) -> Option<usize> {
        self.lineage(class).position(|(name, _)| &**name == ancestor)
    }

    pub fn field(&self, class: &str, name: &str) -> Option<Ty> {
        self.lineage(class).find_map(|(_, facts)| facts.members.variables.get(name)).map(|field| field.ty.clone())
    }

    /// The type of a field of any class, where all that have one by this name agree. Outside Java, where a tuple or an anonymous
    /// object may have such a member too, it must be an enum or the like.
    pub fn field_of_any(&self, name: &str) -> Ty {
        let mut types =
            self.classes.values().filter_map(|facts| facts.members.variables.get(name)).map(|field| &field.ty);
        let first =
            types.next().filter(|first| matches!(first, Ty::Other(_)) || self.is(Dialect::Java) && name != "length");
        first.filter(|&first| types.all(|other| other == first)).cloned().unwrap_or_default()
    }

    /// Looks again at a name that meant nothing yet where it was used.
    pub fn settled(&self, ty: Ty) -> Ty {
        match &ty {
            Ty::Other(name) => self.types.get(&**name).cloned().unwrap_or(ty),
            _ => ty,
        }
    }

    /// Whether `Class::name` is a field of the object whose method is being read.
    pub fn inherits_field(&self, class: &str, name: &str) -> bool {
        self.class.as_ref().is_some_and(|own| self.descent(own, class).is_some())
            && self
                .lineage(class)
                .find_map(|(_, facts)| facts.members.variables.get(name))
                .is_some_and(|field| field.is_field)
    }

    /// The methods of a name that a class has. In C++ its own hide all that it would inherit.
    pub fn methods(&self, class: &str, name: &str) -> Vec<Rc<Routine>> {
        let groups = self.lineage(class).filter_map(|(_, facts)| facts.members.routines.get(name));
        let mut found: Vec<Rc<Routine>> = Vec::new();
        for group in groups.take(if self.is(Dialect::Cpp) { 1 } else { MOST_ANCESTORS }) {
            let nearer = found.len();
            for method in group {
                if !found[..nearer].iter().any(|own| own.has_parameters_of(method)) {
                    add_overload(&mut found, Rc::clone(method));
                }
            }
        }
        found
    }

    /// Every member that the methods of a class can name.
    pub fn class_scope(&self, class: &str) -> Scope {
        let mut scope = Scope::default();
        for (_, facts) in self.lineage(class) {
            for (name, field) in &facts.members.variables {
                scope.variables.entry(name.clone()).or_insert_with(|| field.clone());
            }
            for name in facts.members.routines.keys() {
                scope.routines.entry(name.clone()).or_insert_with(|| self.methods(class, name));
            }
        }
        scope
    }
}

pub fn add_overload(group: &mut Vec<Rc<Routine>>, routine: Rc<Routine>) {
    if group.len() == MOST_OVERLOADS {
        group.remove(0);
    }
    group.push(routine);
}
