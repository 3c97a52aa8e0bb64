//! A member of an enum of Java or C# is its own name during the run. Whatever could tell it from that string, or from its
//! namesake in another enum, is refused when it meets such a name.

use super::Typer;
use super::ty::{Holder, Ty};
use crate::lang::syntax::ast::{Expr, Helper};

/// A call has room for no more.
const MOST_NAMES: usize = 64;

impl Typer {
    pub fn enum_members(&self, ty: &Ty) -> Option<&[String]> {
        let Ty::Other(name) = ty else { return None };
        self.enums.get(name).map(Vec::as_slice)
    }

    /// The strings that a value of one type and a value of another may both be.
    fn shared_names(&self, a: &Ty, b: &Ty) -> Vec<&String> {
        match (self.enum_members(a), self.enum_members(b)) {
            (Some(own), Some(others)) if a != b => own.iter().filter(|name| others.contains(name)).collect(),
            (Some(names), None) | (None, Some(names)) if [a, b].contains(&&Ty::Text) => names.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Guards an operation that tells `value`, of the type `own`, from what has the type `other`.
    pub fn guard_names(&self, value: &mut Expr, own: &Ty, other: &Ty, operation: &str) {
        let possible = |ty: &Ty| if ty.is_object() { self.boxed.clone() } else { vec![ty.clone()] };
        let mut names = Vec::new();
        for own in possible(own).iter().filter(|_| !self.survey.uses_world) {
            possible(other).iter().for_each(|other| names.extend(self.shared_names(own, other)));
        }
        for some in names.chunks(MOST_NAMES) {
            value.rewrite(|value, span| {
                let texts = std::iter::once(operation).chain(some.iter().map(|name| name.as_str()));
                let arguments = std::iter::once(value).chain(texts.map(|text| Expr::text(text, span)));
                Expr::builtin(Helper::UnlessNamed, arguments.collect(), span)
            });
        }
    }

    /// [`Self::guard_names`] for a method of the library. `given` starts with the receiver's type.
    pub fn guard_names_in(&self, method: &str, object: &mut Expr, arguments: &mut [Expr], given: &[Ty]) {
        match (arguments, given) {
            ([], [own]) if matches!(method, "GetType" | "getClass") && own.is_object() => {
                self.guard_names(object, own, &Ty::Text, method)
            }
            ([sought], [own, ty]) if method.eq_ignore_ascii_case("equals") => self.guard_names(sought, ty, own, method),
            ([sought, ..], [own @ (Ty::Map(key, _) | Ty::Items(_, key)), ty, ..]) => {
                let is_set = matches!(own, Ty::Map(..) | Ty::Items(Holder::Set, _));
                if super::boxes::searches(method) || is_set && method.eq_ignore_ascii_case("add") {
                    self.guard_names(sought, ty, key, method);
                }
            }
            _ => {}
        }
    }
}
