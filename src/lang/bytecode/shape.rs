use super::ClassId;
use crate::lang::syntax::ast::{ListKind, Storage};

/// An index into `Code::shapes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShapeId(pub u16);

impl ShapeId {
    pub const UNTYPED: Self = Self(0);
    pub const COPIED: Self = Self(1);
    pub const INT: Self = Self(2);
    pub const LONG: Self = Self(3);
    pub const REAL: Self = Self(4);
    pub const BOOL: Self = Self(5);
    pub const CHAR: Self = Self(6);
    pub const SIZE: Self = Self(7);
    pub const UNSIGNED: Self = Self(8);
    pub const SINGLE: Self = Self(9);
    pub const BYTE: Self = Self(10);
    pub const UNSIGNED_BYTE: Self = Self(11);
    pub const SHORT: Self = Self(12);
    pub const UNSIGNED_SHORT: Self = Self(13);

    /// Of a number of up to 64 bits, a truth value or a character.
    #[inline]
    pub fn is_scalar(self) -> bool {
        (Self::INT.0..=Self::UNSIGNED_SHORT.0).contains(&self.0)
    }
}

/// A declared type, with its names resolved. Containers carry the shapes of their items.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Takes any value as it is.
    Untyped,
    /// Takes any value, and copies it if it is of a value type.
    Copied,
    Int {
        bits: u8,
        signed: bool,
    },
    /// `BigInteger`.
    Big,
    /// A real with the precision of `float`.
    Single,
    Real,
    Bool,
    Char,
    Text(Storage),
    /// `length` is that of an array whose bounds are constants.
    List {
        kind: ListKind,
        element: ShapeId,
        storage: Storage,
        low: i32,
        length: Option<u32>,
    },
    Set {
        element: ShapeId,
        sorted: bool,
        storage: Storage,
    },
    /// With `pairs`, a loop over it gives keys with their values.
    Map {
        key: ShapeId,
        value: ShapeId,
        sorted: bool,
        pairs: bool,
        storage: Storage,
    },
    Tuple {
        items: Vec<(Option<String>, ShapeId)>,
        by_value: bool,
    },
    /// `nullable`: a variable starts as null rather than as a new object.
    Record {
        class: ClassId,
        nullable: bool,
    },
}

impl Shape {
    /// The shapes that `ShapeId`'s constants name, in order.
    pub const FIXED: [Shape; 14] = [
        Shape::Untyped,
        Shape::Copied,
        Shape::Int { bits: 32, signed: true },
        Shape::Int { bits: 64, signed: true },
        Shape::Real,
        Shape::Bool,
        Shape::Char,
        Shape::Int { bits: 64, signed: false },
        Shape::Int { bits: 32, signed: false },
        Shape::Single,
        Shape::Int { bits: 8, signed: true },
        Shape::Int { bits: 8, signed: false },
        Shape::Int { bits: 16, signed: true },
        Shape::Int { bits: 16, signed: false },
    ];
}
