//! A row of the table of built-ins, which feeds the compiler, completion and help.

use std::ops::RangeInclusive;

use crate::lang::bytecode::{CellCommand, Formula, Intrinsic, Kinds, Method};
use crate::lang::vm::Native;

/// The upper bound of a built-in that takes any number of arguments.
pub const MANY: usize = usize::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// `name(a, b)`.
    Function,
    /// `a.name(b)`. The receiver is the first argument, and counts in the arity.
    Method,
    /// `a.name`.
    Property,
    /// `name`, computed each time it is read.
    Constant,
}

#[derive(Clone, Copy, Debug)]
pub struct Help {
    pub usage: &'static str,
    pub en: &'static str,
    pub ru: &'static str,
}

/// Rows that share a name are tried in order, so put the narrower one first. A native takes no keyword
/// arguments: a call with one goes on to a prelude function of the same name.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    pub role: Role,
    /// Each may be dotted, as `Math.max` is. One that starts with `__` is hidden from users.
    pub names: &'static [&'static str],
    pub least: usize,
    pub most: usize,
    /// Of a method or property.
    pub receiver: Kinds,
    /// Of the leading arguments, after any receiver.
    pub kinds: &'static [Kinds],
    /// One bit for each argument, receiver included, that arrives as a `Value::Reference`.
    pub references: u32,
    /// `None` for a real name that we do not run.
    pub native: Option<Native>,
    pub intrinsic: Option<Intrinsic>,
    pub quick: Option<CellCommand>,
    pub method: Option<Method>,
    pub is_steady: bool,
    pub help: Option<Help>,
}

type Names = &'static [&'static str];

const fn row(role: Role, names: Names, arity: RangeInclusive<usize>, native: Option<Native>) -> Builtin {
    let (least, most) = (*arity.start(), *arity.end());
    Builtin {
        role,
        names,
        least,
        most,
        receiver: Kinds::ANY,
        kinds: &[],
        references: 0,
        native,
        intrinsic: None,
        quick: None,
        method: None,
        is_steady: false,
        help: None,
    }
}

pub const fn function(names: Names, arity: RangeInclusive<usize>, native: Native) -> Builtin {
    row(Role::Function, names, arity, Some(native))
}

/// `arity` counts the receiver.
pub const fn method(receiver: Kinds, names: Names, arity: RangeInclusive<usize>, native: Native) -> Builtin {
    Builtin { receiver, ..row(Role::Method, names, arity, Some(native)) }
}

pub const fn property(receiver: Kinds, names: Names, native: Native) -> Builtin {
    Builtin { receiver, ..row(Role::Property, names, 1..=1, Some(native)) }
}

pub const fn constant(names: Names, native: Native) -> Builtin {
    row(Role::Constant, names, 0..=0, Some(native))
}

/// Real functions, classes or whole modules that we do not run. Using one is `unsupported`.
pub const fn unsupported(names: Names) -> Builtin {
    row(Role::Function, names, 0..=MANY, None)
}

/// Real methods that we do not run.
pub const fn unsupported_methods(names: Names) -> Builtin {
    row(Role::Method, names, 0..=MANY, None)
}

impl Builtin {
    /// Fits only calls whose leading arguments, after any receiver, are of these kinds.
    pub const fn takes(self, kinds: &'static [Kinds]) -> Self {
        Self { kinds, ..self }
    }

    /// These arguments (bit 0 is the first) are places, for `Vm::load` and `Vm::store`.
    pub const fn by_reference(self, references: u32) -> Self {
        Self { references, ..self }
    }

    /// Promises that the built-in does what this instruction does in the instruction's fast case.
    pub const fn inlined(self, intrinsic: Intrinsic) -> Self {
        Self { intrinsic: Some(intrinsic), ..self }
    }

    /// `inlined`, for a function of one argument.
    pub const fn by_formula(self, formula: Formula) -> Self {
        self.inlined(Intrinsic::Formula(formula))
    }

    /// Lets the hot loop offer a call with whole numbers to `World::quickly` first.
    pub const fn quick(self, quick: CellCommand) -> Self {
        Self { quick: Some(quick), ..self }
    }

    /// Promises that a method does just this with a simple key, or with an item that is there.
    pub const fn known_as(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Promises that a constant keeps its value through a run, so that it is computed once.
    pub const fn steady(self) -> Self {
        Self { is_steady: true, ..self }
    }

    pub const fn help(self, usage: &'static str, en: &'static str, ru: &'static str) -> Self {
        Self { help: Some(Help { usage, en, ru }), ..self }
    }
}

/// One library: rows in Rust, and prelude files in the Python dialect.
///
/// A prelude file is a series of top-level `def`s and `class`es, each parsed and compiled only when a
/// program needs it. Lines that start with `#:` publish the one below them:
///
/// ```text
/// #: method forEach each (list|set, function)
/// #: function Array.forEach
/// def js_for_each(items, action):
/// ```
///
/// The role is `function`, `method`, `property` or `constant`; the names follow; the brackets, if any,
/// give the kinds of the leading arguments, receiver included. Arity and keywords come from the `def`.
/// Prelude code sees every prelude definition by its own name, then Python's library, then all the others.
/// It has Python's meaning, except that text and a string's items follow the user's dialect.
#[derive(Clone, Copy)]
pub struct Shelf {
    pub tables: &'static [&'static [Builtin]],
    pub preludes: &'static [&'static str],
}
