//! Which of several functions a call means, by the static types of its arguments.

use std::rc::Rc;

use super::Typer;
use super::callbacks::is_interface;
use super::scope::Routine;
use super::ty::{Ty, Width};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::Passing;

/// How far an argument is from its parameter. The least sum wins.
type Cost = usize;

const PROMOTION: Cost = 1;
const CONVERSION: Cost = 10;
/// A template or `Object` loses to an exact match. In C++ it beats any conversion.
const TEMPLATE: Cost = 1;
const OBJECT: Cost = 100;
const CONSTRUCTION: Cost = 200;
/// What breaks a tie costs less than this, and any other cost counts so many times.
const TIE: Cost = 32;
const LAST_RESORT: Cost = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    At(Cost),
    /// Only the run can tell.
    Unsure,
    Never,
}

/// A number's place in the order of widening.
fn rank(ty: &Ty) -> Option<Cost> {
    Some(match ty {
        Ty::Int(Width { bits, signed }) => 2 * bits.ilog2() as Cost + Cost::from(!signed),
        Ty::Char => 9,
        Ty::Big => 16,
        Ty::Single => 17,
        Ty::Real => 18,
        Ty::Decimal => 19,
        _ => return None,
    })
}

impl Typer {
    /// The one that fits best, if the types tell.
    pub fn best(&self, routines: &[Rc<Routine>], arguments: &[Ty]) -> Option<Rc<Routine>> {
        let mut fitting: Vec<(Fit, &Rc<Routine>)> = routines
            .iter()
            .filter(|routine| routine.takes(arguments.len()))
            .map(|routine| (self.fit_of_all(routine, arguments), routine))
            .filter(|(fit, _)| *fit != Fit::Never)
            .collect();
        fitting.sort_by_key(|(fit, _)| if let Fit::At(cost) = fit { Some(*cost) } else { None });
        match fitting[..] {
            [(_, only)] => Some(Rc::clone(only)),
            [(Fit::At(first), best), (Fit::At(second), _), ..] if first < second => Some(Rc::clone(best)),
            _ => None,
        }
    }

    fn fit_of_all(&self, routine: &Routine, arguments: &[Ty]) -> Fit {
        let rest = routine.parameters.iter().position(|parameter| parameter.1 == Passing::Rest);
        let fits = arguments.iter().enumerate().map(|(at, given)| {
            let (wanted, passing) = &routine.parameters[at.min(rest.unwrap_or(at))];
            match self.fit(given, wanted) {
                _ if *passing == Passing::Rest && *wanted == Ty::Dynamic => Fit::At(0),
                Fit::Never if *passing == Passing::Rest => self.fit(given, &wanted.item()),
                Fit::At(1..) if *passing == Passing::Reference && wanted.scalar().is_some() => Fit::Never,
                fit => fit,
            }
        });
        // Java spreads only where nothing else fits, and C# wherever that fits better. The narrowest items break a tie.
        let spreading = rest.map_or(0, |rest| {
            let last = if self.is(Dialect::CSharp) { 1 } else { LAST_RESORT };
            last + rank(&routine.parameters[rest].0.item()).unwrap_or(TIE - 2)
        });
        fits.fold(Fit::At(spreading), |so_far, next| match (so_far, next) {
            (Fit::Never, _) | (_, Fit::Never) => Fit::Never,
            (Fit::At(so_far), Fit::At(next)) => Fit::At(so_far + TIE * next),
            _ => Fit::Unsure,
        })
    }

    fn fit(&self, given: &Ty, wanted: &Ty) -> Fit {
        let is_cpp = self.is(Dialect::Cpp);
        match (given, wanted) {
            (Ty::Dynamic, _) => Fit::Unsure,
            _ if given == wanted => Fit::At(0),
            _ if is_interface(wanted) && (is_interface(given) || matches!(given, Ty::Class(_))) => {
                Fit::At(self.distance_to(given, wanted).unwrap_or(2 * OBJECT))
            }
            (_, Ty::Class(_)) if is_interface(given) => Fit::At(8 * OBJECT),
            _ if is_interface(given) && (wanted.is_object() || *wanted == Ty::Dynamic) => Fit::At(OBJECT),
            (Ty::Other(_), _) => Fit::Unsure,
            (_, Ty::Dynamic | Ty::Other(_)) => Fit::At(if is_cpp { TEMPLATE } else { OBJECT }),
            (_, Ty::Boxed(inner)) if **inner == Ty::Dynamic => Fit::At(OBJECT),
            (_, Ty::Boxed(inner)) if **inner == *given => Fit::At(OBJECT / 2),
            // Only code that would not compile passes an object as anything else.
            _ if given.is_object() => Fit::At(8 * OBJECT),
            (Ty::Boxed(inner), _) => match self.fit(inner, wanted) {
                Fit::At(cost) => Fit::At(cost + 2 * OBJECT),
                fit => fit,
            },
            (Ty::Null, _) if wanted.scalar().is_none() => Fit::At(CONVERSION),
            (Ty::Class(own), Ty::Class(other)) => self.descent(own, other).map_or(Fit::Never, Fit::At),
            (Ty::Items(_, own) | Ty::Pointer(own), Ty::Items(_, other) | Ty::Pointer(other)) => {
                let is_alike = std::mem::discriminant(given) == std::mem::discriminant(wanted)
                    && !matches!((given, wanted), (Ty::Items(own, _), Ty::Items(other, _)) if own != other);
                match self.fit_of_items(own, other) {
                    Fit::At(cost) => Fit::At(cost + Cost::from(!is_alike)),
                    fit => fit,
                }
            }
            (Ty::Map(_, own), Ty::Map(_, other)) => self.fit_of_items(own, other),
            (Ty::Tuple(own), Ty::Tuple(other)) if own.len() == other.len() => Fit::Unsure,
            (Ty::Text, Ty::Pointer(item)) | (Ty::Pointer(item) | Ty::Items(_, item), Ty::Text)
                if is_cpp && **item == Ty::Char =>
            {
                Fit::At(CONVERSION)
            }
            (Ty::Pointer(_), Ty::Bool) if is_cpp => Fit::At(CONVERSION - 1),
            (Ty::Char, Ty::Text) if self.is_algol() => Fit::At(CONVERSION),
            (_, Ty::Class(_)) if is_cpp && !matches!(given, Ty::Pointer(_)) => Fit::At(CONSTRUCTION),
            _ => self.fit_of_numbers(given, wanted),
        }
    }

    /// The items of a container are never converted.
    fn fit_of_items(&self, given: &Ty, wanted: &Ty) -> Fit {
        if given != wanted && given.scalar().is_some() && wanted.scalar().is_some() {
            Fit::Never
        } else {
            self.fit(given, wanted)
        }
    }

    fn fit_of_numbers(&self, given: &Ty, wanted: &Ty) -> Fit {
        if self.promoted(given).is_none() {
            return Fit::Never;
        }
        if self.is(Dialect::Cpp) {
            return match wanted.scalar() {
                None => Fit::Never,
                _ if self.promoted(given).as_ref() == Some(wanted) || (given, wanted) == (&Ty::Single, &Ty::Real) => {
                    Fit::At(PROMOTION + TEMPLATE)
                }
                _ => Fit::At(CONVERSION),
            };
        }
        match (rank(given), rank(wanted)) {
            (_, _) if *wanted == Ty::Char => Fit::Never,
            // Free Pascal would sooner narrow a whole number than make it a real.
            (Some(from), Some(to))
                if self.widens_all && matches!((given, wanted), (Ty::Int(_), Ty::Single | Ty::Real)) =>
            {
                Fit::At(5 * OBJECT + to - from)
            }
            (Some(from), Some(to)) if from < to => Fit::At(to - from),
            // Pascal narrows any whole number, and the others a constant.
            (Some(_), Some(_)) if matches!((given, wanted), (Ty::Int(_), Ty::Int(_))) => Fit::At(4 * OBJECT),
            _ => Fit::Never,
        }
    }
}
