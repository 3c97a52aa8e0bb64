//! Types for a front end, where what a text means hangs on them: `<<` on a stream, or Pascal's `and` on numbers.
//!
//! A front end has no rules for types of its own. It declares what it has read so far, and asks.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use super::scope::{Scope, Variable};
use super::ty::Ty;
use super::{Setting, Survey, Typer};
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::{Dialect, Words};

/// The variable whose type is the class that is being read.
const THIS: &str = "%this";

pub struct Oracle {
    typer: RefCell<Typer>,
    dialect: Dialect,
}

/// Pascal's names get one spelling only after parsing.
struct Lowercase;

impl VisitMut for Lowercase {
    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Name(name) = &mut expr.kind {
            *name = name.to_lowercase();
        }
        walk_mut::expr(self, expr);
    }

    fn name(&mut self, name: &mut Name) {
        name.text = name.text.to_lowercase();
    }
}

impl Oracle {
    pub fn new(dialect: Dialect, words: &'static Words) -> Self {
        let survey = Survey::of(&[], words);
        let typer = Typer::new(Setting { dialect, is_c: false, words }, survey, true, HashSet::new());
        Self { typer: RefCell::new(typer), dialect }
    }

    /// A copy of a part of the tree, with its names as they are known here.
    fn spelled<T: Clone>(&self, part: &T, respell: impl FnOnce(&mut Lowercase, &mut T)) -> T {
        let mut copy = part.clone();
        if self.dialect == Dialect::Pascal {
            respell(&mut Lowercase, &mut copy);
        }
        copy
    }

    fn key(&self, name: &str) -> String {
        if self.dialect == Dialect::Pascal { name.to_lowercase() } else { name.to_owned() }
    }

    pub fn open_scope(&mut self) {
        self.typer.get_mut().scopes.push(Scope::default());
    }

    pub fn close_scope(&mut self) {
        self.typer.get_mut().scopes.pop();
    }

    pub fn declare(&mut self, pattern: &Expr, ty: Ty) {
        let pattern = self.spelled(pattern, Lowercase::expr);
        self.typer.get_mut().define_here(&pattern, ty);
    }

    pub fn declare_global(&mut self, variable: &Expr, ty: Ty) {
        self.typer.get_mut().define(variable, Variable { ty, ..Variable::default() }, 0);
    }

    pub fn declare_alias(&mut self, name: &str, ty: &Type) {
        let (name, ty) = (self.key(name), self.declared(ty).bounded());
        self.typer.get_mut().types.insert(name, ty);
    }

    /// Says that a name is a class's, before anything else is known of it.
    pub fn announce_class(&mut self, name: &str) {
        let name = self.key(name);
        self.typer.get_mut().types.insert(name.clone(), Ty::Class(name.into()));
    }

    /// It may be declared again once more of it has been read.
    pub fn declare_class(&mut self, class: &Class) {
        if self.dialect != Dialect::Pascal {
            return self.typer.get_mut().learn_class(class);
        }
        let mut stmt = Stmt::new(StmtKind::Class(Box::new(class.clone())), class.name.span);
        Lowercase.stmt(&mut stmt);
        self.typer.get_mut().hoist(&[stmt]);
    }

    /// Declares a function, whose body is not needed, `outward` scopes out from the innermost.
    pub fn declare_function(&mut self, function: &Function, outward: usize) {
        let function = self.spelled(function, Lowercase::function);
        let typer = self.typer.get_mut();
        let (routine, position) = (typer.routine(&function, false), typer.scopes.len() - 1 - outward);
        let namesakes = typer.scopes[position].routines.entry(function.name.text).or_default();
        // It may have been announced.
        namesakes.retain(|other| !other.has_parameters_of(&routine));
        super::scope::add_overload(namesakes, routine);
    }

    /// Brings `this` and the members of a class into the innermost scope.
    pub fn enter_class(&mut self, class: &str) {
        let (class, typer) = (self.key(class), self.typer.get_mut());
        let members = typer.class_scope(&class);
        if let Some(scope) = typer.scopes.last_mut() {
            scope.variables.extend(members.variables);
            scope.routines.extend(members.routines);
            scope.variables.insert(THIS.to_owned(), Variable { ty: Ty::Class(class.into()), ..Variable::default() });
        }
    }

    pub fn is_in_class(&self) -> bool {
        self.is_variable(THIS)
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.typer.borrow().scopes.iter().any(|scope| scope.variables.contains_key(name))
    }

    pub fn set_parent(&mut self, class: &str, parent: &str) {
        if let Some(facts) = self.typer.get_mut().classes.get_mut(class) {
            std::rc::Rc::make_mut(facts).parent = Some(parent.into());
        }
    }

    pub fn is_global(&self, name: &str) -> bool {
        self.typer.borrow().scopes.iter().rposition(|scope| scope.variables.contains_key(name)) == Some(0)
    }

    /// What a declared type stands for.
    pub fn declared(&self, ty: &Type) -> Ty {
        self.typer.borrow_mut().ty(&self.spelled(ty, walk_mut::ty))
    }

    /// The type of an expression at the current place.
    pub fn of(&self, expr: &Expr) -> Ty {
        let (mut expr, mut typer) = (self.spelled(expr, Lowercase::expr), self.typer.borrow_mut());
        typer.class = typer.variable(THIS).and_then(|this| this.ty.name()).map(Rc::from);
        typer.scoped(|typer| typer.expr(&mut expr))
    }

    /// What a pointer points at, which in Pascal may be declared after the pointer's own type.
    pub fn target(&self, pointer: &Ty) -> Ty {
        self.typer.borrow().settled(pointer.indexed())
    }

    pub fn spell(&self, ty: &Ty, span: Span) -> Type {
        self.typer.borrow().spell(ty, span)
    }
}
