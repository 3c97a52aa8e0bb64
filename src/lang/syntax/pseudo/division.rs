//! `/` gives a real, except where its result is used as an index or a coordinate.
//!
//! A student who knows C writes `y = i / size_x` and means a whole number. A real would be an error
//! in such a place, so dropping the fraction there changes no program that works without it.

use std::collections::{HashMap, HashSet};

use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::Words;
use crate::lang::syntax::ast::*;

messages! {
    drops_fraction() =>
        "this `/` drops the fraction, because its result is used as a whole number",
        "здесь `/` отбрасывает дробную часть, потому что результат нужен целым";
    drops_fraction_hint() => "write `div` to say so", "чтобы не было сомнений, пишите `div`";
}

/// How many assignments and calls the need for a whole number is followed through.
const ROUNDS: usize = 6;

pub fn settle(program: &mut Block, world: &'static Words, warnings: &mut Vec<Diagnostic>) {
    let mut pass = Pass { world, ..Pass::default() };
    for _ in 0..ROUNDS {
        let known = pass.whole.len();
        pass.block(program);
        if !pass.saw_division || pass.whole.len() == known {
            break;
        }
    }
    warnings.append(&mut pass.warnings);
}

#[derive(Default)]
struct Pass {
    world: &'static Words,
    /// Variables that hold indices or coordinates.
    whole: HashSet<String>,
    parameters: HashMap<String, Vec<String>>,
    saw_division: bool,
    warnings: Vec<Diagnostic>,
}

impl Pass {
    fn need_whole(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Name(name) => _ = self.whole.insert(name.clone()),
            ExprKind::Binary { op: op @ BinaryOp::Divide, left, .. } => {
                *op = BinaryOp::DivideTruncate;
                self.need_whole(left);
                self.warnings
                    .push(Diagnostic::warning(drops_fraction()).with_hint(drops_fraction_hint()).at(expr.span));
            }
            ExprKind::Binary { op: BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Modulo, left, right } => {
                self.need_whole(left);
                self.need_whole(right);
            }
            ExprKind::Tuple(items) => items.iter_mut().for_each(|item| self.need_whole(item)),
            _ => {}
        }
    }

    fn store(&mut self, target: &Expr, value: &mut Expr) {
        match (&target.kind, &mut value.kind) {
            (ExprKind::Name(name), _) if self.whole.contains(name) => self.need_whole(value),
            (ExprKind::Tuple(targets), ExprKind::Tuple(values)) => {
                targets.iter().zip(values).for_each(|(target, value)| self.store(target, value));
            }
            _ => {}
        }
    }
}

impl VisitMut for Pass {
    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Binary { op: BinaryOp::Divide, .. } => self.saw_division = true,
            ExprKind::Index { index, .. } => self.need_whole(index),
            ExprKind::Range { from, to, .. } => [from, to].into_iter().for_each(|end| self.need_whole(end)),
            ExprKind::Assign { target, op: op @ Some(BinaryOp::Divide), .. } => {
                self.saw_division = true;
                if target.as_name().is_some_and(|name| self.whole.contains(name)) {
                    *op = Some(BinaryOp::DivideTruncate);
                }
            }
            ExprKind::Assign { target, value, .. } => self.store(target, value),
            ExprKind::Call { callee, arguments } => {
                let (ExprKind::Name(called) | ExprKind::Builtin(called)) = &callee.kind else {
                    return walk_mut::expr(self, expr);
                };
                for (position, argument) in arguments.iter_mut().enumerate() {
                    let needed = match self.parameters.get(called) {
                        Some(names) => names.get(position).is_some_and(|name| self.whole.contains(name)),
                        None => {
                            called == "range"
                                || self.world.command(called).is_some_and(|command| command.coordinates > 0)
                        }
                    };
                    if needed {
                        self.need_whole(argument);
                    }
                }
            }
            _ => {}
        }
        walk_mut::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        if let StmtKind::Declare(declaration) = &mut stmt.kind
            && declaration.ty == Type::Inferred
            && let Some(value) = &mut declaration.value
        {
            self.store(&declaration.pattern, value);
        }
        walk_mut::stmt(self, stmt);
    }

    fn function(&mut self, function: &mut Function) {
        let names = function.parameters.iter().map(|parameter| parameter.pattern.as_name().unwrap_or("").to_owned());
        self.parameters.insert(function.name.text.clone(), names.collect());
        walk_mut::function(self, function);
    }
}
