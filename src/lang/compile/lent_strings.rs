//! Passing a string takes constant time in Pascal and KuMir. Here a string changes in place, so a parameter can do
//! without a copy of its own only if nothing can change it while the function runs.

use super::scope::Symbol;
use super::unit::Unit;
use crate::base::source::Span;
use crate::lang::bytecode::{Shape, ShapeId};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

/// The names that a function's body mentions, and those of which it assigns a part or the whole.
#[derive(Default)]
struct Mentions<'a> {
    names: Vec<&'a str>,
    changed: Vec<&'a str>,
}

impl<'a> Visit<'a> for Mentions<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        self.names.extend(expr.as_name());
        if let ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } = &expr.kind {
            self.target(target);
        }
        walk::expr(self, expr);
    }
}

impl<'a> Mentions<'a> {
    fn target(&mut self, target: &'a Expr) {
        match &target.kind {
            ExprKind::Index { object: inner, .. } | ExprKind::Cast { value: inner, .. } => self.target(inner),
            ExprKind::Tuple(parts) => parts.iter().for_each(|part| self.target(part)),
            // A field, or what a pointer points at, may be any string.
            _ => self.changed.push(target.as_name().unwrap_or_default()),
        }
    }
}

impl Unit<'_> {
    /// The parameters that can use the caller's very strings. It is asked before any of them is defined.
    pub fn lent_strings<'f>(&mut self, function: &'f Function) -> Vec<&'f str> {
        if !matches!(self.meaning.dialect, Dialect::Pascal | Dialect::Kumir) || function.receiver != Receiver::None {
            return Vec::new();
        }
        let mut mentions = Mentions::default();
        mentions.block(&function.body);
        let (mut strings, mut own) = (Vec::new(), vec![function.name.text.as_str()]);
        for parameter in &function.parameters {
            let (shape, name) = (self.shape(&parameter.ty), parameter.pattern.as_name().unwrap_or_default());
            let is_string = matches!(self.compiler.pool.code.shape(shape), Shape::Text(_));
            let is_changed = mentions.changed.contains(&name) || self.builder().usage.of(name).referenced;
            match parameter.passing {
                Passing::Value | Passing::Shared if is_string => strings.extend((!is_changed).then_some(name)),
                _ if !self.holds_only_numbers(shape) => return Vec::new(),
                _ => {}
            }
            own.push(name);
        }
        let is_harmless = |name: &&str| match self.lookup(name) {
            _ if own.contains(name) => true,
            Some(Symbol::Variable(variable)) => !variable.is_function && self.holds_only_numbers(variable.shape),
            Some(Symbol::Functions(_) | Symbol::Class(_) | Symbol::Member { .. }) => false,
            _ => true,
        };
        if mentions.names.iter().all(is_harmless) && !mentions.changed.contains(&"") { strings } else { Vec::new() }
    }

    /// `substr` of a C++ `string_view`, which during the run may be the very string that it looks at.
    pub fn part_of_view(&mut self, object: &Expr, method: &Name, arguments: &[Expr], span: Span) -> Option<Expr> {
        if self.meaning.dialect != Dialect::Cpp || method.text != "substr" {
            return None;
        }
        let shape = if let ExprKind::Cast { ty, .. } = &object.kind { self.shape(ty) } else { self.shape_of(object)? };
        (*self.compiler.pool.code.shape(shape) == Shape::Text(Storage::Shared))
            .then(|| Expr::builtin(Helper::CViewedPart, [object].into_iter().chain(arguments).cloned().collect(), span))
    }

    fn holds_only_numbers(&self, shape: ShapeId) -> bool {
        self.element_of(shape).map_or(shape.is_scalar(), |element| self.holds_only_numbers(element))
    }
}
