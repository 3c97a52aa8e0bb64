//! A name after a dot that its value need not have: a tuple's label, a method with no brackets, an extension.

use super::Lowering;
use super::extensions::function_name;
use super::notation::Habit;
use crate::lang::syntax::ast::*;

/// Methods of the library that are called even where their brackets are left out.
#[rustfmt::skip]
const PLAIN_METHODS: [&str; 30] = [
    "items", "entries", "indices", "min", "max", "sum", "sort", "sorted", "reverse", "reversed", "clear", "copy", "clone", "split",
    "strip", "trim", "lower", "popleft", "pop_front", "pop_back", "dequeue", "shift", "distinct", "uniq", "flatten", "any", "abs",
    "toInt", "to_i", "minmax",
];

impl Lowering<'_> {
    pub(super) fn settle_members(&self, program: &mut Block) {
        Members(self).block(program);
    }

    /// Whether `(x: 1, y: 2)` with these names is a tuple, as in Swift, and not a record.
    pub(super) fn are_labels<'n>(&self, mut names: impl Iterator<Item = &'n str>) -> bool {
        self.flavours.has(Habit::TupleFields) && names.all(|name| !self.notation.members().is_assigned(name))
    }

    /// What `owner.name` gives if the owner has no such field.
    fn instead_of_field(&self, owner: Expr, name: &Name) -> Option<Expr> {
        let (members, span) = (self.notation.members(), owner.span.to(name.span));
        let places: Vec<_> = members.places(&name.text).collect();
        Some(match places[..] {
            _ if members.is_added(&name.text) => {
                Expr::call(Expr::name(function_name(&name.text), name.span), vec![owner], span)
            }
            [] if PLAIN_METHODS.contains(&name.text.as_str()) => {
                Expr::call(Expr::member(owner, name.clone()), Vec::new(), span)
            }
            [] => return None,
            [(_, first), ..] if places.iter().all(|(_, place)| *place == first) => {
                // The library already knows `x` and `y` in their usual places.
                if matches!((name.text.as_str(), first), ("x", 0) | ("y", 1)) {
                    return None;
                }
                Expr::index(owner, Expr::int(first, name.span), span)
            }
            _ => {
                let numbers = places
                    .iter()
                    .flat_map(|&(length, place)| [length, place])
                    .map(|number| Expr::int(number, name.span));
                Expr::builtin(Helper::Labelled, std::iter::once(owner).chain(numbers).collect(), span)
            }
        })
    }

    fn read_member(&self, object: &Expr, name: &Name) -> Option<Expr> {
        let span = object.span.to(name.span);
        // `Math.max` is a path in the library.
        let is_value = |name: &str| {
            let facts = self.usage.get(name);
            (facts.bound && !facts.is_class) || name == "this" || self.notation.is_made_elsewhere(name)
        };
        if object.as_name().is_some_and(|name| !is_value(name)) {
            return None;
        }
        if self.notation.members().is_bare_method(&name.text) {
            return Some(Expr::call(Expr::member(object.clone(), name.clone()), Vec::new(), span));
        }
        let is_simple = matches!(object.kind, ExprKind::Name(_) | ExprKind::This);
        let owner = if is_simple { object.clone() } else { Expr::name(format!("%owner{}", span.end), object.span) };
        let instead = self.instead_of_field(owner.clone(), name)?;
        let has_field = Expr::builtin(Helper::HasField, vec![owner.clone(), Expr::text(&name.text, name.span)], span);
        let value = Expr::conditional(has_field, Expr::member(owner.clone(), name.clone()), instead);
        if is_simple {
            return Some(value);
        }
        let body = vec![Stmt::declare(owner, Type::Inferred, Some(object.clone()), span)];
        Some(Expr::new(ExprKind::Do { body, value: Box::new(value) }, span))
    }
}

struct Members<'l, 'a>(&'l Lowering<'a>);

impl Members<'_, '_> {
    /// A member that is assigned or called stays as it is.
    fn place(&mut self, place: &mut Expr) {
        match &mut place.kind {
            ExprKind::Member { object, .. } => self.expr(object),
            ExprKind::Tuple(places) | ExprKind::List(places) => places.iter_mut().for_each(|place| self.place(place)),
            _ => self.expr(place),
        }
    }
}

impl VisitMut for Members<'_, '_> {
    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Assign { target, value, .. } => {
                self.place(target);
                self.expr(value);
            }
            ExprKind::Step { target, .. } => self.place(target),
            ExprKind::Call { callee, arguments } => {
                self.place(callee);
                arguments.iter_mut().for_each(|argument| self.expr(argument));
                if let ExprKind::Member { object, name } = &callee.kind
                    && self.0.notation.members().is_added(&name.text)
                {
                    arguments.insert(0, (**object).clone());
                    **callee = Expr::name(function_name(&name.text), name.span);
                }
            }
            ExprKind::Member { object, name } => {
                self.expr(object);
                if let Some(read) = self.0.read_member(object, name) {
                    *expr = read;
                }
            }
            _ => walk_mut::expr(self, expr),
        }
    }
}
