//! Pascal's `SetLength` must leave other names of an array with the old one, so it makes a copy. While an array has no
//! other name it changes in place instead, and growing by one takes constant time.
//!
//! An assignment or a call of the library that gives it one says so during the run. Where the program could give it one in
//! any other way, it is always copied. All variables and fields of one name count as one, which errs on the safe side.

mod calls;

use std::collections::{HashMap, HashSet};

use self::calls::{OwnNames, SPARING, is_harmless};

use super::expr::literal;
use crate::lang::syntax::ast::*;

/// Arrays with more indices than this are not followed through parameters.
const MOST_DEPTH: usize = 8;

/// A variable or a field, and how many indices follow it.
type Place<'a> = (&'a str, usize);

/// The names of all fields.
#[derive(Default)]
struct Fields(HashSet<String>);

impl<'a> Visit<'a> for Fields {
    fn stmt(&mut self, stmt: &'a Stmt) {
        if let StmtKind::Class(class) = &stmt.kind {
            self.0.extend(class.fields.iter().map(|field| field.name.text.clone()));
        }
        walk::stmt(self, stmt);
    }
}

impl Fields {
    fn place<'e>(&self, expr: &'e Expr) -> Option<Place<'e>> {
        match &expr.kind {
            ExprKind::Index { object, index } if !matches!(index.kind, ExprKind::Slice { .. }) => {
                self.place(object).map(|(name, depth)| (name, depth + 1))
            }
            ExprKind::Member { name, .. } if self.0.contains(&name.text) => Some((&name.text, 0)),
            ExprKind::Reference(inner) => self.place(inner),
            _ => Some((expr.as_name()?, 0)),
        }
    }

    /// The array that a call of `SetLength` works on.
    fn resized<'e>(&self, call: &'e Expr) -> Option<Place<'e>> {
        let ExprKind::Call { callee, arguments } = &call.kind else { return None };
        self.place(arguments.first().filter(|_| callee.is_helper(Helper::Resized))?)
    }
}

struct Aliases<'a> {
    fields: &'a Fields,
    /// For each variable, from how many indices on its arrays may get other names unnoticed.
    shared: HashMap<&'a str, usize>,
    routines: Vec<&'a Function>,

    own_names: &'a OwnNames,
    /// A routine's name, a position, and what is passed there.
    arguments: Vec<(&'a str, usize, Option<Place<'a>>)>,
    resized: HashSet<Place<'a>>,
    /// Those, and the places that may hold the same arrays through parameters.
    watched: HashSet<Place<'a>>,
}

struct Rewriter<'a> {
    fields: &'a Fields,
    own_names: &'a OwnNames,
    shared: HashMap<String, usize>,
    watched: HashSet<(String, usize)>,
}

impl Rewriter<'_> {
    fn lent(&self, value: &Expr) -> Option<Expr> {
        let (name, depth) = self.fields.place(value)?;
        self.watched
            .contains(&(name.to_owned(), depth))
            .then(|| Expr::builtin(Helper::Lent, vec![value.clone()], value.span))
    }

    /// A callee and the call inside a chosen one must stay what they are.
    fn parts(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Chosen { call, .. } => self.parts(call),
            ExprKind::Call { callee, arguments } if matches!(callee.kind, ExprKind::Member { .. }) => {
                walk_mut::expr(self, callee);
                arguments.iter_mut().for_each(|argument| self.expr(argument));
            }
            _ => walk_mut::expr(self, expr),
        }
    }

    fn lend(&self, value: &mut Expr) {
        if let Some(lent) = self.lent(value) {
            *value = lent;
        }
    }
}

impl VisitMut for Rewriter<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        let is_own =
            |(name, depth): Place| depth < MOST_DEPTH && self.shared.get(name).is_none_or(|&shared| shared > depth);
        let is_in_place = self.fields.resized(expr).is_some_and(is_own);
        match &mut expr.kind {
            ExprKind::Call { callee, arguments } if is_in_place && arguments.len() == 2 => {
                callee.kind = ExprKind::Builtin(Helper::ResizedInPlace.name().into())
            }
            ExprKind::Assign { op: None, value, .. } => self.lend(value),
            _ => {}
        }
        let kept = self.own_names.kept_by(expr, self.fields).into_iter().flatten().filter(|operand| operand.1);
        let lending = Vec::from_iter(kept.filter_map(|(operand, _)| self.lent(operand)).map(Stmt::expr));
        self.parts(expr);
        expr.rewrite(|call, _| call.after(lending));
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Declare(declaration) if declaration.binding != Binding::Reference => {
                declaration.value.iter_mut().for_each(|value| self.lend(value))
            }
            StmtKind::Return(Some(value)) => self.lend(value),
            _ => {}
        }
        walk_mut::stmt(self, stmt);
    }
}

pub fn resize_in_place(program: &mut Block) {
    let mut fields = Fields::default();
    fields.block(program);
    let mut own_names = OwnNames::default();
    own_names.block(program);
    let own_names = &own_names;
    let (shared, routines, arguments, resized, watched) = Default::default();
    let mut aliases = Aliases { fields: &fields, own_names, shared, routines, arguments, resized, watched };
    aliases.block(program);
    if !aliases.resized.is_empty() {
        aliases.watched = aliases.resized.clone();
        while aliases.follow_calls() {}
        let shared = aliases.shared.into_iter().map(|(name, depth)| (name.to_owned(), depth)).collect();
        let watched = aliases.watched.into_iter().map(|(name, depth)| (name.to_owned(), depth)).collect();
        Rewriter { fields: &fields, own_names, shared, watched }.block(program);
    }
}

impl<'a> Aliases<'a> {
    /// Says whether that is news.
    fn share(&mut self, (name, depth): Place<'a>) -> bool {
        let known = self.shared.entry(name).or_insert(usize::MAX);
        depth < std::mem::replace(known, depth.min(*known))
    }

    /// Goes through the indices of a place whose own array gets no other name. Says whether it is a place.
    fn pass_over(&mut self, mut expr: &'a Expr) -> bool {
        let is_place = self.fields.place(expr).is_some();
        while is_place && let ExprKind::Index { object: inner, .. } | ExprKind::Reference(inner) = &expr.kind {
            if let ExprKind::Index { index, .. } = &expr.kind {
                self.expr(index);
            }
            expr = inner;
        }
        if let (true, ExprKind::Member { object, .. }) = (is_place, &expr.kind)
            && !self.pass_over(object)
        {
            self.expr(object);
        }
        is_place
    }

    /// For an array whose items may get other names.
    fn look_into(&mut self, expr: &'a Expr) {
        match self.fields.place(expr) {
            Some((name, depth)) => _ = (self.pass_over(expr), self.share((name, depth + 1))),
            None => self.expr(expr),
        }
    }

    fn own_call(&mut self, name: &'a str, callee: &'a Expr, arguments: &'a [Expr]) {
        if let ExprKind::Member { object, .. } = &callee.kind {
            self.expr(object);
        }
        for (position, argument) in arguments.iter().enumerate() {
            if literal(argument).is_none() {
                self.arguments.push((name, position, self.fields.place(argument)));
            }
            if !self.pass_over(argument) {
                self.expr(argument);
            }
        }
    }

    /// A parameter and its argument are shared alike. Says whether anything has changed.
    fn follow_calls(&mut self) -> bool {
        let (mut found, mut watched) = (Vec::new(), Vec::new());
        for &(routine, position, argument) in &self.arguments {
            let named = self.routines.iter().filter(|function| function.name.text == routine);
            let parameters =
                Vec::from_iter(named.filter_map(|function| Some((function, function.parameters.get(position)?))));
            found.extend(argument.filter(|_| parameters.is_empty()));
            for (function, parameter) in parameters {
                let (Some(own), Some((name, depth))) = (parameter.pattern.as_name(), argument) else {
                    found.extend(self.fields.place(&parameter.pattern).into_iter().chain(argument));
                    continue;
                };
                found.extend(self.shared.get(own).map(|shared| (name, shared + depth)));
                found.extend(self.shared.get(name).map(|shared| (own, shared.saturating_sub(depth))));
                for inner in 0..MOST_DEPTH.saturating_sub(depth) {
                    let both = [(own, inner), (name, depth + inner)];
                    watched.extend(both.iter().filter(|_| both.iter().any(|place| self.watched.contains(place))));
                }
                let is_other_name = parameter.passing != Passing::Reference
                    && self.watched.contains(&(own, 0))
                    && self.own_names.resizes(function, own);
                found.extend((is_other_name || parameter.passing == Passing::Rest).then_some((own, 0)));
            }
        }
        // A routine that is used as a value can be passed anything.
        let values = self.routines.iter().filter(|function| self.shared.contains_key(function.name.text.as_str()));
        found.extend(
            values
                .flat_map(|function| &function.parameters)
                .filter_map(|parameter| self.fields.place(&parameter.pattern)),
        );
        let news = watched.into_iter().filter(|&place| self.watched.insert(place)).count();
        news + found.into_iter().filter(|&place| self.share(place)).count() > 0
    }
}

impl<'a> Visit<'a> for Aliases<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        if let Some(whole) = self.fields.place(expr) {
            self.pass_over(expr);
            self.share(whole);
            return;
        }
        if let Some(operands) = self.own_names.kept_by(expr, self.fields) {
            for (operand, is_lent) in operands {
                if is_lent { self.look_into(operand) } else { self.expr(operand) }
            }
            return;
        }
        match &expr.kind {
            ExprKind::Assign { target, op: None, value } => {
                if !self.pass_over(target) {
                    self.expr(target);
                }
                self.look_into(value);
            }
            ExprKind::Member { object, name } if is_harmless(&name.text) => self.look_into(object),
            // A method as a value.
            ExprKind::Member { name, .. } => {
                self.share((&name.text, 0));
                walk::expr(self, expr);
            }
            ExprKind::Call { callee, arguments } => {
                self.resized.extend(self.fields.resized(expr));
                let keeps_items = SPARING.iter().any(|&helper| callee.is_helper(helper));
                match (&callee.kind, self.own_names.called(callee)) {
                    _ if keeps_items && arguments.first().is_some_and(|array| self.pass_over(array)) => {
                        arguments[1..].iter().for_each(|argument| self.expr(argument))
                    }
                    (ExprKind::Builtin(name), _) if is_harmless(name) => {
                        arguments.iter().for_each(|argument| self.look_into(argument))
                    }
                    (ExprKind::Name(name), None) if is_harmless(name) => {
                        arguments.iter().for_each(|argument| self.look_into(argument))
                    }
                    (_, Some(name)) => self.own_call(name, callee, arguments),
                    _ => walk::expr(self, expr),
                }
            }
            ExprKind::Chosen { call, definition } if let ExprKind::Call { callee, arguments } = &call.kind => {
                self.own_call(&definition.text, callee, arguments)
            }
            ExprKind::Lambda(function) => {
                function.parameters.iter().for_each(|parameter| self.expr(&parameter.pattern));
                walk::expr(self, expr);
            }
            _ => walk::expr(self, expr),
        }
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Declare(declaration) if declaration.binding != Binding::Reference => {
                declaration.value.iter().for_each(|value| self.look_into(value))
            }
            StmtKind::Return(Some(value)) => self.look_into(value),
            StmtKind::Function(function) => {
                self.routines.push(function);
                self.block(&function.body);
            }
            StmtKind::Loop(looped) if let LoopHead::Each { target, items, .. } = &looped.head => {
                self.expr(target);
                self.look_into(items);
                [&looped.body, &looped.otherwise].into_iter().for_each(|block| self.block(block));
            }
            StmtKind::Class(class) => {
                for Method { function, role } in &class.methods {
                    let is_plain = matches!(role, Role::Instance | Role::Static);
                    self.routines.extend(is_plain.then_some(function));
                    // Some of its calls may not be known for such.
                    let is_followed = |parameter: &&Parameter| {
                        is_plain
                            && (parameter.passing != Passing::Reference
                                || self.own_names.methods.contains(&function.name.text))
                    };
                    for parameter in
                        Vec::from_iter(function.parameters.iter().filter(|parameter| !is_followed(parameter)))
                    {
                        self.expr(&parameter.pattern);
                    }
                    self.block(&function.body);
                }
                class.fields.iter().flat_map(|field| &field.value).for_each(|value| self.expr(value));
                self.block(&class.nested);
            }
            StmtKind::Declare(declaration) => {
                self.expr(&declaration.pattern);
                walk::stmt(self, stmt);
            }
            _ => walk::stmt(self, stmt),
        }
    }
}
