use super::{Expr, Name};

/// A declared type. Nothing is checked before the run: a type converts what is stored in its
/// variable, says whether to copy it, and gives the value to start from.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// No type, `auto` or `var`: converts nothing, but a value type is still copied.
    Inferred,
    /// Never converted or copied, and null at first: a pointer, a function, an interface.
    Opaque,
    /// A store wraps round to this width.
    Int {
        bits: u8,
        signed: bool,
    },
    Real,
    Bool,
    Char,
    /// `Storage::Value` makes a string that can change in place, as in C++ and Pascal.
    Text(Storage),
    List {
        kind: ListKind,
        element: Box<Type>,
        storage: Storage,
    },
    /// A list whose size is part of the declaration. Several bounds make a table of rows.
    Array {
        bounds: Vec<Bounds>,
        element: Box<Type>,
        storage: Storage,
    },
    Set {
        element: Box<Type>,
        sorted: bool,
        storage: Storage,
    },
    /// With `Storage::Value`, reading an absent key adds it with the default value, as in C++.
    Map {
        key: Box<Type>,
        value: Box<Type>,
        sorted: bool,
        storage: Storage,
    },
    /// Items can be named. In a dialect that copies values, a typed tuple can change in place.
    Tuple(Vec<(Option<String>, Type)>),
    /// A class, enum or alias of the program. Any other name acts as `Inferred`.
    Named(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    /// Copied on assignment, and empty at first.
    Value,
    /// Shared on assignment, and empty at first.
    Shared,
    /// Shared on assignment, and null at first.
    Nullable,
}

/// What a list was declared as. It tells a method such as `pop` which end to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ListKind {
    List,
    Stack,
    Queue,
    Deque,
    /// C#'s `int[,]`: its rows belong to it, and a loop over it visits the cells.
    Grid,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Bounds {
    /// From 0, with this many items.
    Length(Expr),
    /// Both ends included.
    Between(Expr, Expr),
}

impl Type {
    pub const INT: Type = Type::Int { bits: 32, signed: true };
    pub const LONG: Type = Type::Int { bits: 64, signed: true };
}
