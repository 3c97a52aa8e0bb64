//! Pascal's `SetLength` must leave other names of an array with the old one, so it makes a copy. Where the whole program
//! shows that there can be no other name, the array changes in place, and growing by one takes constant time.
//!
//! All variables of one name count as one, which errs on the safe side.

use std::collections::HashMap;

use super::expr::literal;
use crate::lang::syntax::ast::*;

/// Library functions and members that keep no hold of an array.
const HARMLESS: &str = "length high low count assigned copy sort reverse sum min max print println indexof contains";

/// A variable, and how many indices follow it.
type Place<'a> = (&'a str, usize);

fn place(expr: &Expr) -> Option<Place<'_>> {
    match &expr.kind {
        ExprKind::Index { object, index } if !matches!(index.kind, ExprKind::Slice { .. }) => {
            place(object).map(|(name, depth)| (name, depth + 1))
        }
        ExprKind::Reference(inner) => place(inner),
        _ => Some((expr.as_name()?, 0)),
    }
}

/// The array that a call of this helper works on.
fn subject(call: &Expr, helper: Helper) -> Option<Place<'_>> {
    let ExprKind::Call { callee, arguments } = &call.kind else { return None };
    place(arguments.first().filter(|_| callee.is_helper(helper))?)
}

fn is_harmless(name: &str) -> bool {
    HARMLESS.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

#[derive(Default)]
struct Aliases<'a> {
    /// For each variable, from how many indices on its arrays may have other names.
    shared: HashMap<&'a str, usize>,
    routines: Vec<&'a Function>,
    /// A routine's name, a position, and what is passed there.
    arguments: Vec<(&'a str, usize, Option<Place<'a>>)>,
    resized: Vec<Place<'a>>,
}

pub fn resize_in_place(program: &mut Block) {
    struct Rewriter(HashMap<String, usize>);
    impl VisitMut for Rewriter {
        fn expr(&mut self, expr: &mut Expr) {
            let is_own = |(name, depth): Place| self.0.get(name).is_none_or(|&shared| shared > depth);
            if subject(expr, Helper::Resized).is_some_and(is_own)
                && let ExprKind::Call { callee, arguments } = &mut expr.kind
                && arguments.len() == 2
            {
                callee.kind = ExprKind::Builtin(Helper::ResizedInPlace.name().into());
            }
            walk_mut::expr(self, expr);
        }
    }

    let mut aliases = Aliases::default();
    aliases.block(program);
    if !aliases.resized.is_empty() {
        while aliases.follow_calls() {}
        let shared = aliases.shared.into_iter().map(|(name, depth)| (name.to_owned(), depth)).collect();
        Rewriter(shared).block(program);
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
        let is_place = place(expr).is_some();
        while is_place && let ExprKind::Index { object: inner, .. } | ExprKind::Reference(inner) = &expr.kind {
            if let ExprKind::Index { index, .. } = &expr.kind {
                self.expr(index);
            }
            expr = inner;
        }
        is_place
    }

    /// For an array whose items may get other names.
    fn look_into(&mut self, expr: &'a Expr) {
        match place(expr) {
            Some((name, depth)) => _ = (self.pass_over(expr), self.share((name, depth + 1))),
            None => self.expr(expr),
        }
    }

    /// A parameter and its argument are shared alike. Says whether anything has changed.
    fn follow_calls(&mut self) -> bool {
        let mut found = Vec::new();
        for &(routine, position, argument) in &self.arguments {
            let named = self.routines.iter().filter(|function| function.name.text == routine);
            let parameters = Vec::from_iter(named.filter_map(|function| function.parameters.get(position)));
            found.extend(argument.filter(|_| parameters.is_empty()));
            for parameter in parameters {
                let (Some(own), Some((name, depth))) = (parameter.pattern.as_name(), argument) else {
                    found.extend(place(&parameter.pattern).into_iter().chain(argument));
                    continue;
                };
                found.extend(self.shared.get(own).map(|shared| (name, shared + depth)));
                found.extend(self.shared.get(name).map(|shared| (own, shared.saturating_sub(depth))));
                let is_other_name = parameter.passing != Passing::Reference && self.resized.contains(&(own, 0));
                found.extend((is_other_name || parameter.passing == Passing::Rest).then_some((own, 0)));
            }
        }
        // A routine that is used as a value can be passed anything.
        let values = self.routines.iter().filter(|function| self.shared.contains_key(function.name.text.as_str()));
        found
            .extend(values.flat_map(|function| &function.parameters).filter_map(|parameter| place(&parameter.pattern)));
        found.into_iter().filter(|&place| self.share(place)).count() > 0
    }
}

impl<'a> Visit<'a> for Aliases<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        if let Some(whole) = place(expr) {
            self.pass_over(expr);
            self.share(whole);
            return;
        }
        match &expr.kind {
            ExprKind::Assign { target, op: None, value } => {
                let is_itself =
                    [Helper::Resized, Helper::CountedFromZero].iter().any(|&own| subject(value, own).is_some());
                let is_new = matches!(&value.kind, ExprKind::Nil | ExprKind::New { .. });
                if !((is_itself || is_new) && self.pass_over(target)) {
                    self.expr(target);
                }
                self.expr(value);
            }
            ExprKind::Member { object, name } if is_harmless(&name.text) => self.look_into(object),
            ExprKind::Call { callee, arguments } => {
                self.resized.extend(subject(expr, Helper::Resized));
                let keeps_items = [Helper::Resized, Helper::CountedFromZero, Helper::Renumber];
                let keeps_items = keeps_items.iter().any(|&helper| callee.is_helper(helper));
                match (&callee.kind, callee.as_name()) {
                    _ if keeps_items && arguments.first().is_some_and(|array| self.pass_over(array)) => {
                        arguments[1..].iter().for_each(|argument| self.expr(argument))
                    }
                    (ExprKind::Builtin(name), _) if is_harmless(name) => {
                        arguments.iter().for_each(|argument| self.look_into(argument))
                    }
                    (_, Some(name)) if is_harmless(name) && !self.routines.iter().any(|own| own.name.text == name) => {
                        arguments.iter().for_each(|argument| self.look_into(argument))
                    }
                    (_, Some(name)) => {
                        for (position, argument) in arguments.iter().enumerate() {
                            if literal(argument).is_none() {
                                self.arguments.push((name, position, place(argument)));
                            }
                            if !self.pass_over(argument) {
                                self.expr(argument);
                            }
                        }
                    }
                    _ => walk::expr(self, expr),
                }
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
            StmtKind::Declare(declaration)
                if declaration.value.as_ref().is_none_or(|value| matches!(value.kind, ExprKind::New { .. })) =>
            {
                declaration.value.iter().for_each(|value| self.expr(value))
            }
            StmtKind::Function(function) => {
                self.routines.push(function);
                self.block(&function.body);
            }
            StmtKind::Loop(looped) if let LoopHead::Each { target, items, .. } = &looped.head => {
                self.expr(target);
                self.look_into(items);
                [&looped.body, &looped.otherwise].into_iter().for_each(|block| self.block(block));
            }
            // A field is reached in other ways than by its bare name, and a method is called in others.
            StmtKind::Class(class) => {
                class.fields.iter().for_each(|field| _ = self.share((&field.name.text, 0)));
                let parameters = class.methods.iter().flat_map(|method| &method.function.parameters);
                parameters.for_each(|parameter| self.expr(&parameter.pattern));
                walk::stmt(self, stmt);
            }
            StmtKind::Declare(declaration) => {
                self.expr(&declaration.pattern);
                walk::stmt(self, stmt);
            }
            _ => walk::stmt(self, stmt),
        }
    }
}
