//! The field as a whole: `saved = field` copies it into a table, and `field = saved` writes one back.

use super::Lowering;
use super::usage::COPIERS;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::{Effect, Words};

impl Lowering<'_> {
    /// Whether this is the world's field, rather than a variable of the program.
    pub(super) fn is_field(&self, expr: &Expr) -> bool {
        expr.as_name().is_some_and(|name| Some(name) == name_of(self.world) && !self.usage.get(name).bound)
    }

    /// Whether this is a command that reads a cell, which square brackets call as round ones do.
    pub(super) fn reads_cells(&self, expr: &Expr) -> bool {
        expr.as_name().is_some_and(|name| self.is_command(name, Effect::Reads))
    }

    /// Takes a cell apart where it stands for both coordinates, as in `get(cell)` and `set(cell, 0)`.
    pub(super) fn spread_cell(&self, called: &str, arguments: &mut Vec<Expr>) {
        let Some(command) = self
            .world
            .command(called)
            .filter(|_| !self.usage.get(called).bound && !self.notation.is_defined_elsewhere(called))
        else {
            return;
        };
        let Some(cell) =
            arguments.first().filter(|_| command.coordinates == 2 && arguments.len() + 1 == *command.arguments.start())
        else {
            return;
        };
        let is_cell = match &cell.kind {
            // `pop(stack)` is the container's own.
            ExprKind::Name(name) => {
                let facts = self.usage.get(name);
                facts.bound
                    && !(facts.given_number
                        || facts.given_nothing
                        || facts.pushed_to
                        || facts.added_to
                        || facts.kind.is_some())
                    && (command.effect != Effect::Acts || arguments.len() > 1 || (facts.is_made && !facts.given_items))
            }
            ExprKind::Tuple(_) => true,
            ExprKind::Index { .. } | ExprKind::Member { .. } | ExprKind::Binary { .. } => {
                command.effect != Effect::Acts || arguments.len() > 1
            }
            _ => false,
        };
        if is_cell {
            let coordinates = ["x", "y"].map(|axis| Expr::member(cell.clone(), Name::new(axis, cell.span)));
            arguments.splice(..1, coordinates);
        }
    }

    pub(super) fn is_field_or_copy(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Call { callee, arguments } if arguments.is_empty() => {
                matches!(&callee.kind, ExprKind::Member { object, name } if self.is_field(object) && COPIERS.contains(&name.text.as_str()))
            }
            _ => self.is_field(expr),
        }
    }
}

/// The reading command that also names the field as a whole. The usual one comes before it.
pub fn name_of(world: &Words) -> Option<&'static str> {
    world.commands.iter().rfind(|command| command.effect == Effect::Reads).map(|command| command.name)
}

/// Calls the world's usual command for an effect. Only a world that has a field gets here.
pub fn command(world: &Words, effect: Effect, arguments: Vec<Expr>, span: Span) -> Expr {
    Expr::builtin(world.named_for(effect).unwrap_or_default(), arguments, span)
}

/// For each coordinate, a variable and the values that it takes.
fn axes(world: &Words, span: Span) -> [(Expr, Expr); 2] {
    [0, 1].map(|axis| {
        let size = world.sizes.get(axis).map_or(ExprKind::Int(0), |size| ExprKind::Builtin((*size).to_owned()));
        (Expr::name(format!("%axis{axis}"), span), Expr::builtin("range", vec![Expr::new(size, span)], span))
    })
}

pub fn snapshot(world: &Words, span: Span) -> Expr {
    let [across, upward] = axes(world, span);
    let cell = command(world, Effect::Reads, vec![across.0.clone(), upward.0.clone()], span);
    [upward, across].into_iter().fold(cell, |element, (target, items)| {
        let list =
            Comprehension { kind: ComprehensionKind::List, element, clauses: vec![Clause::For { target, items }] };
        Expr::new(ExprKind::Comprehension(Box::new(list)), span)
    })
}

/// The coordinates of every cell.
pub fn cells(world: &Words, span: Span) -> Expr {
    let axes = axes(world, span);
    let element = Expr::new(ExprKind::Tuple(axes.iter().map(|(name, _)| name.clone()).collect()), span);
    let clauses = axes.into_iter().map(|(target, items)| Clause::For { target, items }).collect();
    Expr::new(
        ExprKind::Comprehension(Box::new(Comprehension { kind: ComprehensionKind::List, element, clauses })),
        span,
    )
}

pub fn restore(world: &Words, table: Expr, span: Span) -> Stmt {
    let ([across, upward], saved) = (axes(world, span), Expr::name("%saved", span));
    let cell = Expr::index(Expr::index(saved.clone(), across.0.clone(), span), upward.0.clone(), span);
    let write = Stmt::expr(command(world, Effect::Writes, vec![across.0.clone(), upward.0.clone(), cell], span));
    let loops = [upward, across].into_iter().fold(write, |body, (target, items)| {
        Stmt::looped(
            LoopHead::Each { target, declares: Some((Type::Inferred, Binding::Block)), items },
            vec![body],
            span,
        )
    });
    Stmt::new(StmtKind::Block(vec![Stmt::declare(saved, Type::Inferred, Some(table), span), loops]), span)
}
