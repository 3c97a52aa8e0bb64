//! `std::move`. By itself it does nothing: only the variable, parameter or container that it is handed to takes the items.

use std::collections::{HashMap, HashSet};

use super::scope::Builder;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::types::Ty;

/// The methods of containers that keep their last argument.
const KEEPERS: &[&str] = &["push_back", "push_front", "push", "emplace_back", "emplace_front"];

#[derive(Default)]
pub struct Moves {
    /// Where the values stand that were given to `move`, and whether each may be an object of the program's.
    offered: Vec<(Span, bool)>,
    /// Moving a constant copies it. The latest declaration of a name decides.
    constants: HashSet<String>,
    /// A class of the program copies or ends its objects in its own way, so those are not moved.
    pub has_own_copies: bool,
    /// For the name of each function, method and class, which parameters take their own copies in all that have it.
    parameters: HashMap<String, Vec<bool>>,
    /// The variables and parameters that end with the function being gone through. Returning one moves it.
    locals: HashMap<String, bool>,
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

    fn take(&self, value: &mut Expr) {
        let is_offered = |&(span, is_object): &(Span, bool)| span == value.span && !(is_object && self.has_own_copies);
        if self.offered.iter().any(is_offered) && !matches!(value.kind, ExprKind::Assign { .. }) {
            moved(value);
        }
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
            Type::Named(_) | Type::Tuple(_) | Type::Inferred => !self.has_own_copies,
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
    fn function(&mut self, function: &'a Function) {
        self.has_own_copies |= function.name.text == DESTRUCTOR;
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
                    self.pass(&name.text, arguments, keeps)
                }
                // As in `vector<int> b(move(a))`.
                _ if let ([_, given], true, _) | ([given], _, true) =
                    (&mut arguments[..], callee.is_helper(Helper::CFilled), callee.is_helper(Helper::CString)) =>
                {
                    if self.offered.contains(&(given.span, false)) {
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
            _ => {}
        }
        self.locals = outer.unwrap_or_else(|| std::mem::take(&mut self.locals));
    }

    fn function(&mut self, function: &mut Function) {
        let outer = std::mem::take(&mut self.locals);
        for parameter in &function.parameters {
            self.note_local(&parameter.pattern, &parameter.ty, parameter.passing == Passing::Value);
        }
        walk_mut::function(self, function);
        self.locals = outer;
    }
}

impl Builder<'_> {
    pub fn offer(&mut self, value: Expr) -> Expr {
        let is_object = match self.types.of(&value) {
            Ty::Items(..) | Ty::Map(..) | Ty::Text => false,
            Ty::Class(_) | Ty::Tuple(_) | Ty::Other(_) | Ty::Dynamic => true,
            _ => return value,
        };
        if self.moves.can_change(&value) {
            self.moves.offered.push((value.span, is_object));
        }
        value
    }
}
