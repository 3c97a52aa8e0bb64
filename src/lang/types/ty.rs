//! A static type, and how it is read from a declared one.

use std::rc::Rc;

use super::Typer;
use crate::base::source::Span;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{ListKind, Name, Storage, Type};

const MOST_PARTS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ty {
    /// Not known before the run.
    #[default]
    Dynamic,
    Null,
    Bool,
    Char,
    Int(Width),
    Big,
    Single,
    Real,
    Decimal,
    Text,
    Items(Holder, Rc<Ty>),
    Map(Rc<Ty>, Rc<Ty>),
    Tuple(Rc<[(Option<String>, Ty)]>),
    /// An iterator too.
    Pointer(Rc<Ty>),
    /// Java's `Integer` and its kin.
    Boxed(Rc<Ty>),
    Class(Rc<str>),
    /// With what it gives.
    Function(Rc<Ty>),
    /// A name that is no class of the program: an enum, a class of the library, a template's parameter.
    Other(Rc<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Width {
    pub bits: u8,
    pub signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// Its items have positions.
    List,
    Queue,
    /// C++'s `list`.
    Linked,
    Set,
    /// Java's `Optional`.
    Optional,
    /// C#'s `int[,]`, whose items are its rows, though a loop visits its cells.
    Grid,
    /// Pascal's `array of`, which is a reference, and is `nil` while it is empty.
    Dynamic,
    /// Pascal's `[1, 2]`, a set or an array as its use decides.
    Brackets,
}

impl Width {
    pub const INT: Self = Self { bits: 32, signed: true };
    pub const LONG: Self = Self { bits: 64, signed: true };
    pub const SIZE: Self = Self { bits: 64, signed: false };

    /// Whether the number is of this width, and is stored as it is.
    pub fn holds(self, int: i64) -> bool {
        match (self.bits, self.signed) {
            (65.., _) => false,
            (64, signed) => signed || int >= 0,
            (bits, true) => matches!(int >> (bits - 1), 0 | -1),
            (bits, false) => int >> bits == 0,
        }
    }

    pub fn declared(self) -> Type {
        Type::Int { bits: self.bits, signed: self.signed }
    }
}

impl Ty {
    pub const INT: Self = Self::Int(Width::INT);
    pub const LONG: Self = Self::Int(Width::LONG);
    pub const SIZE: Self = Self::Int(Width::SIZE);

    pub fn list_of(item: Self) -> Self {
        Self::Items(Holder::List, Rc::new(item))
    }

    pub fn pair(first: Self, second: Self) -> Self {
        Self::Tuple(Rc::new([(None, first), (None, second)]))
    }

    /// `Object`.
    pub fn is_object(&self) -> bool {
        matches!(self, Self::Boxed(inner) if **inner == Self::Dynamic)
    }

    pub fn unboxed(&self) -> &Self {
        if let Self::Boxed(inner) = self { inner } else { self }
    }

    /// What an index gives.
    pub fn indexed(&self) -> Self {
        match self {
            Self::Text => Self::Char,
            Self::Items(_, item) | Self::Pointer(item) | Self::Map(_, item) => Self::clone(item),
            _ => Self::Dynamic,
        }
    }

    /// What a loop gives.
    pub fn item(&self) -> Self {
        match self {
            Self::Map(key, value) => Self::pair(Self::clone(key), Self::clone(value)),
            Self::Items(Holder::Grid, row) => row.item(),
            _ => self.indexed(),
        }
    }

    /// One item of a tuple.
    pub fn part(&self, position: usize) -> Self {
        match self {
            Self::Tuple(parts) => parts.get(position).map(|part| part.1.clone()).unwrap_or_default(),
            Self::Items(..) => self.indexed(),
            _ => Self::Dynamic,
        }
    }

    /// The declared type that converts to this one, if it is a number, a character or a truth value.
    pub fn scalar(&self) -> Option<Type> {
        Some(match self {
            Self::Bool => Type::Bool,
            Self::Char => Type::Char,
            Self::Int(width) => width.declared(),
            Self::Big => Type::Big,
            Self::Single => Type::Single,
            Self::Real => Type::Real,
            Self::Decimal => Type::Decimal,
            _ => return None,
        })
    }

    /// Itself, unless it has so many parts that comparing it would take long. Names for types can double one at each step.
    pub fn bounded(self) -> Self {
        fn fits(ty: &Ty, room: &mut usize) -> bool {
            let Some(left) = room.checked_sub(1) else { return false };
            *room = left;
            match ty {
                Ty::Items(_, inner) | Ty::Pointer(inner) | Ty::Boxed(inner) | Ty::Function(inner) => fits(inner, room),
                Ty::Map(key, value) => fits(key, room) && fits(value, room),
                Ty::Tuple(parts) => parts.iter().all(|part| fits(&part.1, room)),
                _ => true,
            }
        }
        if fits(&self, &mut { MOST_PARTS }) { self } else { Self::Dynamic }
    }

    /// Of a class, an enum or the like.
    pub fn name(&self) -> Option<&str> {
        if let Self::Class(name) | Self::Other(name) = self { Some(name) } else { None }
    }

    /// Whether arithmetic of C++ on such a value would go wrong without its type, other than by a signed overflow.
    pub fn needs_type(&self) -> bool {
        matches!(self, Self::Single | Self::Int(Width { bits: 32.., signed: false }))
    }

    pub fn is_vague(&self) -> bool {
        matches!(self.unboxed(), Self::Dynamic | Self::Other(_))
    }
}

impl Typer {
    /// A declared type for values of this one. It knows no bounds, and no kind of list or order of a set.
    pub fn spell(&self, ty: &Ty, span: Span) -> Type {
        let storage = if self.is(Dialect::Cpp) { Storage::Value } else { Storage::Nullable };
        let inner = |ty: &Ty| Box::new(self.spell(ty, span));
        match ty {
            Ty::Text => Type::Text(storage),
            Ty::Items(Holder::Set, item) => Type::Set { element: inner(item), sorted: true, storage },
            Ty::Items(_, item) => Type::List { kind: ListKind::List, element: inner(item), storage },
            Ty::Map(key, value) => Type::Map { key: inner(key), value: inner(value), sorted: true, storage },
            Ty::Tuple(parts) => Type::Tuple(parts.iter().map(|(name, part)| (name.clone(), *inner(part))).collect()),
            Ty::Pointer(target) => Type::Pointer(inner(target)),
            Ty::Boxed(held) => Type::Held(inner(held)),
            Ty::Class(name) | Ty::Other(name) => Type::Named(Name::new(&**name, span)),
            scalar => scalar.scalar().unwrap_or(Type::Inferred),
        }
    }

    pub fn ty(&mut self, declared: &Type) -> Ty {
        match declared {
            Type::Inferred | Type::Opaque => Ty::Dynamic,
            &Type::Int { bits, signed } => Ty::Int(Width { bits, signed }),
            Type::Big => Ty::Big,
            Type::Single => {
                self.has_singles |= self.is(Dialect::Java) || self.is(Dialect::CSharp);
                Ty::Single
            }
            Type::Real => Ty::Real,
            Type::Decimal => {
                self.has_decimals = true;
                Ty::Decimal
            }
            Type::Bool => Ty::Bool,
            Type::Char => Ty::Char,
            Type::Text(_) => Ty::Text,
            Type::List { kind, element, storage } => {
                let holder = match kind {
                    ListKind::List if *storage == Storage::Shared && self.is(Dialect::Pascal) => Holder::Dynamic,
                    ListKind::Queue => Holder::Queue,
                    ListKind::Grid => Holder::Grid,
                    ListKind::Deque if self.is(Dialect::Cpp) => Holder::Linked,
                    _ => Holder::List,
                };
                Ty::Items(holder, Rc::new(self.ty(element)))
            }
            Type::Array { bounds, element, storage } => {
                let is_grid = *storage != Storage::Value;
                let holder = if is_grid { Holder::Grid } else { Holder::List };
                let row = Ty::list_of(self.ty(element));
                bounds.iter().skip(1).fold(row, |row, _| Ty::Items(holder, Rc::new(row)))
            }
            Type::Set { element, .. } => Ty::Items(Holder::Set, Rc::new(self.ty(element))),
            Type::Map { key, value, .. } => Ty::Map(Rc::new(self.ty(key)), Rc::new(self.ty(value))),
            Type::Tuple(items) => Ty::Tuple(items.iter().map(|(name, item)| (name.clone(), self.ty(item))).collect()),
            Type::Pointer(target) => Ty::Pointer(Rc::new(self.ty(target))),
            Type::Held(inner) => match self.ty(inner) {
                inner if self.is(Dialect::Java) && (inner.scalar().is_some() || inner == Ty::Dynamic) => {
                    Ty::Boxed(Rc::new(inner))
                }
                inner => inner,
            },
            Type::Named(name) => {
                self.types.get(&name.text).cloned().unwrap_or_else(|| match (&*name.text, self.setting.dialect) {
                    ("object" | "Object", Dialect::CSharp) | ("Number", Dialect::Java) => Ty::Boxed(Rc::default()),
                    (other, _) => Ty::Other(other.into()),
                })
            }
        }
    }
}
