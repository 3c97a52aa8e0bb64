//! The type of a library call's result, from what [`results`](super::results) says of its name and from the types of its arguments.

use std::rc::Rc;

use super::arithmetic::cast;
use super::results::Gives;
use super::ty::{Holder, Ty, Width};
use super::{Typer, pass_through};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{Expr, ExprKind, LogicalOp};

impl Typer {
    /// Gives a call its type, and converts its result where the library's own may be of another.
    pub fn finish(&mut self, call: &mut Expr, gives: Gives, given: &[Ty]) -> Ty {
        let result = self.result(gives, given);
        self.has_decimals |= result == Ty::Decimal;
        match (gives, result.scalar()) {
            (Gives::Total, _) if result == Ty::INT && self.is(Dialect::CSharp) => pass_through(call, "Convert.ToInt32"),
            (Gives::ItemOrDefault, Some(ty)) if result != Ty::Decimal => call.rewrite(|item, span| {
                Expr::logical(LogicalOp::Coalesce, item, Expr::cast(ty, Expr::int(0, span), span))
            }),
            _ => {}
        }
        let needs_conversion = match gives {
            Gives::Widest | Gives::Floating => match result {
                Ty::Single => true,
                Ty::Real => !given.iter().all(|ty| matches!(ty.unboxed(), Ty::Real | Ty::Single)),
                // The least `int` is its own size in Java.
                Ty::Int(_) => {
                    given.iter().any(|ty| *ty.unboxed() == Ty::Char) || given == [Ty::INT] && self.is(Dialect::Java)
                }
                _ => false,
            },
            Gives::Found => result == Ty::SIZE,
            Gives::Single | Gives::Third => true,
            Gives::ItemOrOther | Gives::Folded => result == Ty::Real,
            Gives::Square => result == Ty::INT,
            Gives::Mean => result == Ty::Single,
            Gives::Total => result == Ty::Single || result == Ty::Real || result == Ty::INT && self.is(Dialect::Java),
            _ => false,
        };
        if needs_conversion && let Some(ty) = result.scalar() {
            cast(call, ty);
        }
        result
    }

    /// `given` are the types of the receiver, if there is one, and of the arguments.
    pub fn result(&self, gives: Gives, given: &[Ty]) -> Ty {
        let first = given.first().cloned().unwrap_or_default();
        let mapped = || if let Some(Ty::Function(result)) = given.get(1) { Ty::clone(result) } else { Ty::Dynamic };
        let selected = || if given.len() > 1 { mapped() } else { first.item() };
        let list_of = |item: &Rc<Ty>| Ty::Items(Holder::List, Rc::clone(item));
        match (gives, &first) {
            (Gives::Bool, _) => Ty::Bool,
            (Gives::Char, _) => Ty::Char,
            (Gives::Whole(bits, signed), _) => Ty::Int(Width { bits, signed }),
            (Gives::Boxed(bits), _) => Ty::Boxed(Rc::new(Ty::Int(Width { bits, signed: true }))),
            (Gives::Big, _) => Ty::Big,
            (Gives::Single, _) => Ty::Single,
            (Gives::Real, _) => Ty::Real,
            (Gives::Decimal, _) => Ty::Decimal,
            (Gives::Text, _) => Ty::Text,
            (Gives::Texts, _) => Ty::list_of(Ty::Text),
            (Gives::Chars, _) => Ty::list_of(Ty::Char),
            (Gives::Wholes, _) => Ty::list_of(Ty::INT),
            (Gives::First, _) => first,
            (Gives::Item | Gives::ItemOrDefault | Gives::ItemOrOther, _) => first.item(),
            (Gives::Optional(item), Ty::Items(_, own)) => Ty::Items(
                Holder::Optional,
                item.map_or_else(|| Rc::clone(own), |item| Rc::new(self.result(*item, &[]))),
            ),
            (Gives::Items | Gives::Mapped, Ty::Items(Holder::Optional, _)) => Ty::Dynamic,
            (Gives::Key, _) => first.item().part(0),
            (Gives::Third, _) => given.get(2).filter(|ty| ty.scalar().is_some()).cloned().unwrap_or_default(),
            (Gives::Numbers(item), _) => Ty::list_of(self.result(*item, &[])),
            (Gives::Folded, _) => match given {
                [_, _] if !self.is(Dialect::Java) => first.item(),
                [_, _, _] if self.is(Dialect::Java) => first.item(),
                [_, start, Ty::Function(next)] if *start == **next => start.clone(),
                _ => Ty::Dynamic,
            },
            (Gives::Queued, Ty::Items(_, item)) => Ty::Items(Holder::Queue, Rc::clone(item)),
            (Gives::Mapped, Ty::Items(_, item)) if self.is(Dialect::Java) && item.scalar().is_some() => first,
            (Gives::Boxes | Gives::Mapped, Ty::Items(..)) if self.is(Dialect::Java) => Ty::list_of(match selected() {
                number if number.scalar().is_some() => Ty::Boxed(Rc::new(number)),
                other => other,
            }),
            (Gives::Indexed, _) => first.indexed(),
            (Gives::Part(position), _) => first.part(position),
            (Gives::Items, Ty::Items(..) | Ty::Map(..) | Ty::Text) => Ty::list_of(first.item()),
            (Gives::Keys, Ty::Map(key, _)) => Ty::Items(Holder::Set, Rc::clone(key)),
            (Gives::Values, Ty::Map(_, value)) => list_of(value),
            (Gives::Cursor | Gives::Found, Ty::Items(..) | Ty::Map(..)) | (Gives::Cursor, Ty::Text) => {
                Ty::Pointer(Rc::new(first.item()))
            }
            (Gives::Cursor, Ty::Pointer(_)) => first,
            (Gives::Found, Ty::Text) | (Gives::Count, Ty::Items(..) | Ty::Map(..)) => Ty::SIZE,
            (Gives::Mapped, Ty::Items(..) | Ty::Map(..) | Ty::Text) if given.len() == 2 => Ty::list_of(mapped()),
            (Gives::Extreme, _) => selected(),
            (Gives::Total, _) => self.promoted(&selected()).unwrap_or_default(),
            (Gives::Mean, _) => match self.promoted(&selected()) {
                Some(exact @ (Ty::Decimal | Ty::Single)) => exact,
                Some(Ty::Int(_) | Ty::Real) => Ty::Real,
                _ => Ty::Dynamic,
            },
            (Gives::Floating, _)
                if self.is(Dialect::Cpp)
                    && !self.setting.is_c
                    && given.iter().all(|ty| *ty == Ty::Single)
                    && !given.is_empty() =>
            {
                Ty::Single
            }
            (Gives::Floating, _) if first.is_vague() && self.has_decimals => Ty::Dynamic,
            (Gives::Floating, _) => Ty::Real,
            (Gives::Widest, _) => self.widest(given),
            (Gives::Rounded, _) if given.len() > 1 => Ty::Real,
            (Gives::Rounded, Ty::Decimal) => Ty::Dynamic,
            (Gives::Square, Ty::Int(Width { bits: ..=32, signed: true })) if self.widens_all => Ty::INT,
            (Gives::Rounded, _) | (Gives::Square, Ty::Int(_)) => Ty::LONG,
            (Gives::Square, Ty::Big | Ty::Real) | (Gives::Cut, Ty::Text | Ty::Items(..)) => first,
            (Gives::Cut, Ty::Char) => Ty::Text,
            (Gives::Listed(holder), Ty::Items(..)) if given.len() == 1 => Ty::Items(holder, Rc::new(first.item())),
            (Gives::Listed(holder), _) if !first.is_vague() => Ty::Items(holder, Rc::new(self.shared(given))),
            (Gives::Listed(holder), _) => Ty::Items(holder, Rc::default()),
            (Gives::Constants(holder), _) => match self.shared(given) {
                Ty::Text => Ty::Items(holder, Rc::new(Ty::Text)),
                number if number.scalar().is_some() => Ty::Items(holder, Rc::new(Ty::Boxed(Rc::new(number)))),
                _ => Ty::Dynamic,
            },
            (Gives::Combined(holder), _) => {
                Ty::Items(holder, Rc::new(self.shared(&Vec::from_iter(given.iter().map(Ty::item)))))
            }
            (Gives::Filled, _) if let Some((item, sizes @ [_, ..])) = given.split_last() => {
                sizes.iter().skip(1).fold(Ty::list_of(item.clone()), |row, _| Ty::Items(Holder::Grid, Rc::new(row)))
            }
            _ => Ty::Dynamic,
        }
    }

    pub fn widest(&self, given: &[Ty]) -> Ty {
        let unknown = Expr::new(ExprKind::Nil, Default::default());
        match given {
            [first, second] if first == second && !self.is(Dialect::Java) => first.clone(),
            [only] => self.promoted(only).unwrap_or_default(),
            _ => {
                let join = |so_far: Ty, next: Ty| self.common([&unknown; 2], &[so_far, next]).unwrap_or_default();
                given.iter().cloned().reduce(join).unwrap_or_default()
            }
        }
    }
}
