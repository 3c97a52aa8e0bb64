//! `std::move`. By itself it does nothing: only the variable, parameter or container that it is handed to takes the items.

use std::collections::{HashMap, HashSet};

use super::scope::Builder;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::types::Ty;

/// The methods of containers that keep their last argument.
const KEEPERS: &[&str] = &["push_back", "push_front", "push", "emplace_back", "emplace_front"];

/// An object that holds others deeper than this is copied, if any class copies in its own way.
const DEEPEST: u32 = 4;

#[derive(Default)]
pub struct Moves {
    /// Where the values stand that were given to `move`, and their types.
    offered: Vec<(Span, Ty)>,
    /// Moving a constant copies it. The latest declaration of a name decides.
    constants: HashSet<String>,
    /// The classes that copy or end their objects in their own way, so that those are not moved.
    pub own_copiers: HashSet<String>,
    /// Those that declare how they are moved, which is taken to be field by field.
    pub own_movers: HashSet<String>,
    /// The types of each class's parent and fields.
    parts: HashMap<String, Vec<Type>>,
    /// For the name of each function, method and class, which parameters take their own copies in all that have it.
    parameters: HashMap<String, Vec<bool>>,
    /// For each such name, whether all that have it give a container by value.
    makers: HashMap<String, bool>,
    /// The variables and parameters that end with the function being gone through. Returning one moves it.
    locals: HashMap<String, bool>,
    /// That function returns a value, and no reference.
    returns_copies: bool,
}

impl Moves {
    pub fn declare(&mut self, pattern: &Expr, is_constant: bool) {
        match &pattern.kind {
            ExprKind::Tuple(parts) => parts.iter().for_each(|part| self.declare(part, is_constant)),
            _ if is_constant => self.constants.extend(pattern.as_name().map(String::from)),
            _ => _ = pattern.as_name().map(|name| self.constants.remove(name)),
        }
    }

    fn can_change(&self, place: &Expr) -> bool {
        match &place.kind {
            ExprKind::Index { object, .. } | ExprKind::Deref(object) => self.can_change(object),
            ExprKind::Member { object, name } => name.text != "first" && self.can_change(object),
            ExprKind::Call { callee, .. } => {
                matches!(&callee.kind, ExprKind::Member { name, .. } if ["back", "front"].contains(&name.text.as_str()))
                    && self.can_change(callee)
            }
            _ => place.as_name().is_some_and(|name| !self.constants.contains(name)),
        }
    }

    fn may_move(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Items(..) | Ty::Map(..) | Ty::Text => true,
            Ty::Class(class) => self.may_move_class(class, DEEPEST),
            Ty::Tuple(items) => items.iter().all(|item| item.1.scalar().is_some() || self.may_move(&item.1)),
            _ => self.own_copiers.is_empty(),
        }
    }

    fn may_move_class(&self, class: &str, depth: u32) -> bool {
        let copies = self.own_copiers.contains(class) && !self.own_movers.contains(class);
        let parts = self.parts.get(class).filter(|_| depth > 0 && !copies);
        self.own_copiers.is_empty()
            || parts.is_some_and(|parts| parts.iter().all(|ty| self.may_move_part(ty, depth - 1)))
    }

    fn may_move_part(&self, ty: &Type, depth: u32) -> bool {
        match ty {
            Type::Named(class) => self.may_move_class(&class.text, depth),
            Type::Array { element, .. } => self.may_move_part(element, depth),
            Type::Tuple(items) => items.iter().all(|item| self.may_move_part(&item.1, depth)),
            _ => *ty != Type::Inferred || self.own_copiers.is_empty(),
        }
    }

    fn take(&self, value: &mut Expr) {
        let is_offered = |(span, ty): &(Span, Ty)| *span == value.span && self.may_move(ty);
        if self.offered.iter().any(is_offered) && !matches!(value.kind, ExprKind::Assign { .. }) {
            moved(value);
        }
    }

    /// Whether it is a lambda that ends with `return move(…)`.
    fn is_moving_lambda(&self, value: &Expr) -> bool {
        match &value.kind {
            ExprKind::Do { value, .. } => self.is_moving_lambda(value),
            ExprKind::Lambda(function)
                if let Some(StmtKind::Return(Some(result))) = function.body.last().map(|last| &last.kind) =>
            {
                !function.returns.is_opaque() && self.offered.iter().any(|offered| offered.0 == result.span)
            }
            _ => false,
        }
    }

    /// Whether it is a container that one of the program's functions has just given, and so nobody's.
    fn is_made(&self, value: &Expr) -> bool {
        let ExprKind::Call { callee, .. } = &value.kind else { return false };
        let (ExprKind::Name(name) | ExprKind::Member { name: Name { text: name, .. }, .. }) = &callee.kind else {
            return false;
        };
        self.makers.get(name) == Some(&true) && !["front", "back", "top", "at"].contains(&name.as_str())
    }

    /// `otherwise` says whether a callee that is not the program's keeps its arguments.
    fn pass(&self, callee: &str, arguments: &mut [Expr], otherwise: bool) {
        for (place, argument) in arguments.iter_mut().enumerate() {
            if self.parameters.get(callee).map_or(otherwise, |own| own.get(place) == Some(&true)) {
                self.take(argument);
            }
        }
    }

    fn note_local(&mut self, pattern: &Expr, ty: &Type, is_own: bool) {
        let may_move = match ty {
            Type::Text(_) | Type::List { .. } | Type::Set { .. } | Type::Map { .. } => true,
            Type::Named(_) | Type::Tuple(_) | Type::Inferred => self.may_move_part(ty, DEEPEST),
            _ => false,
        };
        if let Some(name) = pattern.as_name() {
            *self.locals.entry(name.to_owned()).or_insert(true) &= is_own && may_move;
        }
    }

    pub fn carry_out(mut self, program: &mut Block) {
        if !self.offered.is_empty() {
            Visit::block(&mut self, program);
            VisitMut::block(&mut self, program);
        }
    }
}

fn moved(value: &mut Expr) {
    *value = Expr::builtin(Helper::CMoved, vec![value.clone()], value.span);
}

impl<'a> Visit<'a> for Moves {
    fn stmt(&mut self, stmt: &'a Stmt) {
        if let StmtKind::Class(class) = &stmt.kind {
            if class.methods.iter().any(|method| method.function.name.text == DESTRUCTOR) {
                self.own_copiers.insert(class.name.text.clone());
            }
            let fields = class.fields.iter().filter(|field| !field.is_static).map(|field| field.ty.clone());
            self.parts.insert(
                class.name.text.clone(),
                class.parent.clone().map(Type::Named).into_iter().chain(fields).collect(),
            );
        }
        if let StmtKind::Declare(declared) = &stmt.kind
            && let (Some(name), Some(value)) = (declared.pattern.as_name(), &declared.value)
        {
            *self.makers.entry(name.to_owned()).or_insert(true) &= self.is_moving_lambda(value);
        }
        walk::stmt(self, stmt);
    }

    fn function(&mut self, function: &'a Function) {
        let makes = matches!(
            function.returns,
            Type::List { .. } | Type::Set { .. } | Type::Map { .. } | Type::Text(Storage::Value)
        );
        *self.makers.entry(function.name.text.clone()).or_insert(true) &= makes;
        let known = self.parameters.entry(function.name.text.clone()).or_default();
        known.resize(known.len().max(function.parameters.len()), true);
        for (is_own, parameter) in known.iter_mut().zip(&function.parameters) {
            *is_own &= parameter.passing == Passing::Value && !parameter.ty.is_opaque();
        }
        walk::function(self, function);
    }
}

impl VisitMut for Moves {
    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        match &mut expr.kind {
            ExprKind::Assign { op: None, value, .. } if self.is_made(value) => moved(value),
            ExprKind::Assign { op: None, value, .. } => self.take(value),
            ExprKind::Braces(parts) | ExprKind::Tuple(parts) => parts.iter_mut().for_each(|part| self.take(part)),
            ExprKind::New { ty, arguments, .. } => {
                if let Type::Named(class) = &**ty {
                    self.pass(&class.text, arguments, false)
                }
            }
            ExprKind::Call { callee, arguments } => match &callee.kind {
                ExprKind::Member { name, .. } => {
                    let keeps = KEEPERS.contains(&name.text.as_str()) && arguments.len() == 1;
                    match &mut arguments[..] {
                        [item] if keeps && !self.parameters.contains_key(&name.text) && self.is_made(item) => {
                            moved(item)
                        }
                        _ => self.pass(&name.text, arguments, keeps),
                    }
                }
                // As in `vector<int> b(move(a))`.
                _ if let ([_, given], true, _) | ([given], _, true) =
                    (&mut arguments[..], callee.is_helper(Helper::CFilled), callee.is_helper(Helper::CString)) =>
                {
                    let is_container = |ty: &Ty| matches!(ty, Ty::Items(..) | Ty::Map(..) | Ty::Text);
                    if self.offered.iter().any(|(span, ty)| *span == given.span && is_container(ty)) {
                        *expr = Expr::builtin(Helper::CMoved, vec![given.clone()], expr.span);
                    }
                }
                _ => self.pass(callee.as_name().unwrap_or("%"), arguments, false),
            },
            _ => {}
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        // What a block declares may hide a global only until its end.
        let is_scope = !matches!(stmt.kind, StmtKind::Declare(_) | StmtKind::Group(_));
        let outer = is_scope.then(|| self.locals.clone());
        if let StmtKind::Loop(looped) = &stmt.kind
            && let LoopHead::Each { target, .. } = &looped.head
        {
            self.locals.extend(target.as_name().map(|name| (name.to_owned(), false)));
        }
        walk_mut::stmt(self, stmt);
        match &mut stmt.kind {
            StmtKind::Declare(declared) => {
                self.note_local(&declared.pattern, &declared.ty, declared.binding == Binding::Block);
                if declared.binding != Binding::Reference && !declared.ty.is_opaque() {
                    declared.value.iter_mut().for_each(|value| self.take(value));
                }
            }
            StmtKind::Return(Some(value)) if value.as_name().and_then(|name| self.locals.get(name)) == Some(&true) => {
                moved(value)
            }
            StmtKind::Return(Some(value)) if self.returns_copies => self.take(value),
            _ => {}
        }
        self.locals = outer.unwrap_or_else(|| std::mem::take(&mut self.locals));
    }

    fn function(&mut self, function: &mut Function) {
        let outer = std::mem::take(&mut self.locals);
        for parameter in &function.parameters {
            self.note_local(&parameter.pattern, &parameter.ty, parameter.passing == Passing::Value);
        }
        let returned_copies = std::mem::replace(&mut self.returns_copies, !function.returns.is_opaque());
        walk_mut::function(self, function);
        (self.locals, self.returns_copies) = (outer, returned_copies);
    }
}

impl Builder<'_> {
    pub fn offer(&mut self, value: Expr) -> Expr {
        let ty = self.types.of(&value);
        let holds_more = matches!(
            ty,
            Ty::Items(..) | Ty::Map(..) | Ty::Text | Ty::Class(_) | Ty::Tuple(_) | Ty::Other(_) | Ty::Dynamic
        );
        if holds_more && self.moves.can_change(&value) {
            self.moves.offered.push((value.span, ty));
        }
        value
    }
}
