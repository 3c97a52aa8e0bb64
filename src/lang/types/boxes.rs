//! What is stored as an `Object`. A value does not know whether it was an `int` or a `long`, so in a program that stores both,
//! whatever could tell them apart is refused.

use super::Typer;
use super::arithmetic::cast;
use super::ty::{Holder, Ty};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{CompareOp, Expr, ExprKind, Helper, Type};

/// The methods of collections that compare their first argument with items or keys.
const SEARCHES: &str = "contains containsKey indexOf lastIndexOf remove get getOrDefault put putIfAbsent merge \
    Contains ContainsKey IndexOf Remove TryGetValue";

pub fn searches(method: &str) -> bool {
    SEARCHES.split_whitespace().any(|known| known == method)
}

/// Whether values of these two types can be equal here, and never are as objects.
fn are_confused(a: &Ty, b: &Ty) -> bool {
    a != b
        && (a.scalar().is_some() && b.scalar().is_some()
            || matches!((a, b), (Ty::Char, Ty::Text) | (Ty::Text, Ty::Char)))
}

/// Whether values of these two types are of one kind here.
fn look_alike(a: &Ty, b: &Ty) -> bool {
    a != b && matches!((a, b), (Ty::Int(_), Ty::Int(_)) | (Ty::Single | Ty::Real, Ty::Single | Ty::Real))
}

/// Refuses the value if it is of the same kind as any of these types.
fn refuse_kinds<'t>(value: &mut Expr, types: impl Iterator<Item = &'t Ty>, operation: &str) {
    let sample = |ty: &Ty| match ty {
        Ty::Int(_) => Some(ExprKind::Int(0)),
        Ty::Single | Ty::Real => Some(ExprKind::Real(0.0)),
        Ty::Char => Some(ExprKind::Char(' ')),
        _ => None,
    };
    let samples = Vec::from_iter(types.filter_map(sample).map(|kind| Expr::new(kind, value.span)));
    if !samples.is_empty() {
        value.rewrite(|value, span| {
            Expr::builtin(Helper::UnlessNumber, [vec![value, Expr::text(operation, span)], samples].concat(), span)
        });
    }
}

impl Typer {
    /// Prepares a value to be stored as an object.
    pub fn put_in_box(&mut self, value: &mut Expr, given: &Ty) {
        let own = given.unboxed();
        if (own.scalar().is_some() || *own == Ty::Text) && !self.boxed.contains(own) {
            self.boxed.push(own.clone());
        }
        match own {
            // From now on it can hardly be used but to be printed.
            Ty::Single => self.show(value, own),
            Ty::Class(_) if self.is(Dialect::CSharp) => cast(value, Type::Inferred),
            _ => {}
        }
    }

    /// [`Self::expr`] for a value that goes into a place of this type, which may be an array of objects.
    pub fn expr_for(&mut self, value: &mut Expr, wanted: &Ty) -> Ty {
        match &mut value.kind {
            ExprKind::Braces(items) if matches!(wanted, Ty::Items(..)) && wanted.item().is_object() => {
                for item in items {
                    let given = self.expr_for(item, &wanted.indexed());
                    self.put_in_box(item, &given);
                }
                Ty::Dynamic
            }
            _ => self.callback_for(value, wanted),
        }
    }

    /// Boxes what a method of the library stores, and guards what it compares. `given` starts with the receiver's type.
    pub fn guard_boxes(&mut self, method: &str, arguments: &mut [Expr], given: &[Ty]) {
        let (key, item) = match &given[0] {
            Ty::Map(key, value) => (&**key, &**value),
            Ty::Items(_, item) => (&**item, &**item),
            own => (own, own),
        };
        let is_keyed = matches!(given[0], Ty::Map(..) | Ty::Items(Holder::Set, _));
        let stores = ["add", "Add", "put", "set", "push", "offer", "Push", "Enqueue", "Insert"].contains(&method);
        let compares = method.eq_ignore_ascii_case("equals") || stores && is_keyed || searches(method);
        let is_position = !is_keyed && matches!(method, "get" | "remove") && matches!(given.get(1), Some(Ty::Int(_)));
        if let ([first, ..], [_, sought, ..]) = (&mut *arguments, given)
            && compares
            && !is_position
        {
            match (key.is_object(), sought.is_object()) {
                (true, _) if stores => {
                    self.guard_comparison(first, sought, None, method);
                    self.put_in_box(first, sought);
                }
                (true, _) => self.guard_comparison(first, sought, None, method),
                (false, true) => self.guard_comparison(first, sought, Some(key.unboxed()), method),
                (false, false) => {}
            }
        }
        if let ([.., last], [_, .., stored]) = (arguments, given)
            && stores
            && item.is_object()
        {
            self.put_in_box(last, stored);
        }
    }

    /// `value` is compared with something of the type `other`, or with any object.
    fn guard_comparison(&self, value: &mut Expr, own: &Ty, other: Option<&Ty>, operation: &str) {
        let possible = |ty: Option<&Ty>| {
            ty.filter(|ty| !ty.is_vague()).map_or(self.boxed.clone(), |ty| vec![ty.unboxed().clone()])
        };
        let (values, others) = (possible(Some(own)), possible(other));
        // `equals` knows a real or a character from a whole number.
        let clash = if self.is(Dialect::Java) && operation == "equals" { look_alike } else { are_confused };
        let doubtful = values.iter().filter(|ty| others.iter().any(|other| clash(ty, other)));
        refuse_kinds(value, doubtful.filter(|_| !self.survey.uses_world), operation);
    }

    /// `value is T`, whose value has been read.
    pub fn type_test(&mut self, whole: &mut Expr, given: &Ty) {
        let ExprKind::Is { value, ty } = &mut whole.kind else { return };
        let tested = self.ty(ty);
        let operation = if self.is(Dialect::Java) { "instanceof" } else { "is" };
        if let Some(test) = self.member_test(value, &tested) {
            *whole = test;
        } else if tested.is_object() && self.is(Dialect::CSharp) {
            *whole = Expr::compare(CompareOp::NotSame, super::take(value), Expr::new(ExprKind::Nil, whole.span));
        } else if given.is_vague() && self.boxed.iter().any(|boxed| look_alike(boxed, &tested)) {
            refuse_kinds(value, [&tested].into_iter(), operation);
        }
    }

    /// A `float` of C# has only its printed digits once it has been an object.
    pub fn guard_unboxing(&self, value: &mut Expr, given: &Ty, wanted: &Ty) {
        if given.is_object() && *wanted == Ty::Single && self.is(Dialect::CSharp) {
            *value = Expr::refusal("(float) object", value.span);
        }
    }
}
