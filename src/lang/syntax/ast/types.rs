use super::{Expr, Name};

/// The name of the type of a nullable number, and how that of any other nullable value starts. A store converts nothing.
pub const NULLABLE: &str = "%nullable";
/// Stands before the name of an enum of C# in a second name, which a member called like the enum does not hide.
pub const ENUM: &str = "%enum ";
/// How the name of any of C#'s types of functions starts.
pub const DELEGATE: &str = "%delegate";
/// How the name of the type of an interface starts.
pub const INTERFACE: &str = "%interface ";
/// Stands before the name of a class or an interface, in that of an alias for a tuple whose items are named after its parents.
pub const PARENTS: &str = "%parents ";
/// Stands before the name of a type of functions, in that of an alias for the tuple of their parameters and their result.
pub const SIGNATURE: &str = "%signature ";
/// The nullable numbers whose types matter to arithmetic.
pub const NULLABLE_NUMBERS: [(&str, Type); 5] = [
    ("%nullable int", Type::INT),
    ("%nullable long", Type::LONG),
    ("%nullable float", Type::Single),
    ("%nullable double", Type::Real),
    ("%nullable decimal", Type::Decimal),
];
/// Ends the name of a type parameter of a generic function.
pub const TYPE_PARAMETER: char = 'ᵗ';

/// A declared type. Nothing is checked before the run: a type converts what is stored in its
/// variable, says whether to copy it, and gives the value to start from.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// No type, `auto` or `var`: converts nothing, but a value type is still copied.
    Inferred,
    /// Never converted or copied, and null at first: a pointer, a function, an interface.
    Opaque,
    /// Stored as `Opaque` is. In C++ an array that is a parameter is one too.
    Pointer(Box<Type>),
    /// Stored as `Opaque` is, but known to be of this type: `const T&`, Java's `Integer` or `List<String>`.
    Held(Box<Type>),
    /// A store wraps round to this width.
    Int {
        bits: u8,
        signed: bool,
    },
    /// `BigInteger`.
    Big,
    /// `float`: a store rounds to its precision.
    Single,
    Real,
    /// Exact in decimal digits. A store converts nothing, and the pass of static types does.
    Decimal,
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
    pub const SIZE: Type = Type::Int { bits: 64, signed: false };

    /// Whether a store leaves any value as it is.
    pub fn is_opaque(&self) -> bool {
        matches!(self, Type::Opaque | Type::Pointer(_) | Type::Held(_))
    }

    pub fn pointer(self) -> Type {
        Type::Pointer(Box::new(self))
    }

    pub fn held(self) -> Type {
        Type::Held(Box::new(self))
    }
}

/// The tuple item that a member's name stands for in some language.
pub fn tuple_position(name: &str) -> Option<u8> {
    match name.to_ascii_lowercase().as_str() {
        "first" | "key" => Some(0),
        "second" | "value" => Some(1),
        name => name.strip_prefix("item")?.parse::<u8>().ok()?.checked_sub(1),
    }
}
