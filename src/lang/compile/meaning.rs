//! What the same tree means in each dialect.

use crate::lang::bytecode::{Containers, Mixing, Outside, Overflow, Platform, Reals, Rules, Style};
use crate::lang::syntax::Dialect;

/// What an assignment in a function does with a name that the function has not declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undeclared {
    /// Makes a local, as in Python.
    Local,
    /// Goes to the outer variable, or makes a global, as in JavaScript.
    Global,
    /// Goes to the outer variable, or makes a local.
    OuterOrLocal,
    /// Either, by how the name is used: see `Use::means_outer`.
    ByUse,
}

/// What `and` and `or` give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    Operand,
    Boolean,
    /// A boolean from booleans, and bits from numbers.
    Bitwise,
}

#[derive(Clone, Copy, Debug)]
pub struct Meaning {
    pub dialect: Dialect,
    pub rules: Rules,
    pub undeclared: Undeclared,
    pub logic: Logic,
    pub ignores_case: bool,
    /// Some types are copied on assignment.
    pub copies: bool,
    /// A function's name alone calls it.
    pub bare_calls: bool,
    /// Functions are told apart by their arguments, and from variables of the same name.
    pub overloads: bool,
    /// A call means the program's function even where a variable has the same name.
    pub separates_functions: bool,
    /// A method names its class's members without `this`.
    pub implicit_members: bool,
    /// Static fields get their values before the statements around the class run.
    pub early_statics: bool,
    /// An array with several bounds is one table rather than a list of lists.
    pub grids: bool,
    /// An assignment works out its value before its target.
    pub value_first: bool,
    /// The library is far larger than ours, so a name that we lack may be right.
    pub vast_library: bool,
}

impl Meaning {
    pub fn of(dialect: Dialect) -> Self {
        let style = |truth, nil, reals, containers| Style { truth, nil, reals, containers };
        let (lower, title) = (["false", "true"], ["False", "True"]);
        let scripted = Meaning {
            dialect,
            rules: Rules::STRICT,
            undeclared: Undeclared::Local,
            logic: Logic::Operand,
            ignores_case: false,
            copies: false,
            bare_calls: false,
            overloads: false,
            separates_functions: false,
            implicit_members: false,
            early_statics: false,
            grids: false,
            value_first: true,
            vast_library: false,
        };
        let typed = |mixing, style| Meaning {
            rules: Rules {
                mixing,
                outside: Outside::Error,
                overflow: if dialect == Dialect::Kumir { Overflow::Fails } else { Overflow::Wraps },
                empty_is_false: false,
                infinities: true,
                has_chars: true,
                terminated_text: dialect == Dialect::Cpp,
                stacks_from_top: matches!(dialect, Dialect::CSharp | Dialect::Pascal),
                collates: dialect == Dialect::CSharp,
                style,
                ..Rules::STRICT
            },
            undeclared: Undeclared::OuterOrLocal,
            logic: Logic::Boolean,
            copies: true,
            overloads: true,
            implicit_members: true,
            vast_library: true,
            ..scripted
        };
        let managed = |style| {
            let typed = typed(Mixing::Numeric, style);
            let platform = if dialect == Dialect::Java { Platform::Java } else { Platform::DotNet };
            Meaning {
                rules: Rules { compares_content: false, platform, ..typed.rules },
                early_statics: true,
                separates_functions: dialect == Dialect::Java,
                value_first: false,
                ..typed
            }
        };
        let algol = |style| {
            let typed = typed(Mixing::Joining, style);
            Meaning { rules: Rules { text_base: 1, ..typed.rules }, bare_calls: true, ..typed }
        };
        match dialect {
            Dialect::Python => Meaning {
                rules: Rules { loops_fix_size: true, platform: Platform::Python, ..Rules::STRICT },
                ..scripted
            },
            Dialect::Pseudo => Meaning {
                rules: Rules {
                    mixing: Mixing::Joining,
                    forgiving: true,
                    style: style(lower, "null", Reals::Bare, Containers::Quoted),
                    ..Rules::STRICT
                },
                undeclared: Undeclared::ByUse,
                separates_functions: true,
                overloads: true,
                implicit_members: true,
                ..scripted
            },
            Dialect::JavaScript => Meaning {
                rules: Rules {
                    platform: Platform::Node,
                    mixing: Mixing::Loose,
                    outside: Outside::Undefined,
                    overflow: Overflow::BecomesReal,
                    empty_is_false: false,
                    compares_content: false,
                    infinities: true,
                    style: style(lower, "null", Reals::Bare, Containers::Joined),
                    ..Rules::STRICT
                },
                undeclared: Undeclared::Global,
                value_first: false,
                ..scripted
            },
            Dialect::Cpp => typed(Mixing::Numeric, style(["0", "1"], "0", Reals::Significant(6), Containers::Spaced)),
            Dialect::CSharp => Meaning { grids: true, ..managed(style(title, "", Reals::DotNet, Containers::Spaced)) },
            Dialect::Java => {
                Meaning { copies: false, ..managed(style(lower, "null", Reals::Java, Containers::Entries)) }
            }
            Dialect::Pascal => Meaning {
                logic: Logic::Bitwise,
                ignores_case: true,
                grids: true,
                ..algol(style(title, "nil", Reals::DotNet, Containers::Tight))
            },
            Dialect::Kumir => algol(style(["нет", "да"], "", Reals::Kumir, Containers::Tight)),
        }
    }

    /// With what pseudo-code allows and the dialect does not.
    pub fn loose(dialect: Dialect) -> Self {
        let (own, pseudo) = (Self::of(dialect), Self::of(Dialect::Pseudo));
        match dialect {
            Dialect::Python => Meaning { dialect, rules: Rules { style: own.rules.style, ..pseudo.rules }, ..pseudo },
            _ => Meaning { rules: Rules { forgiving: true, ..own.rules }, ..own },
        }
    }

    /// Python's, with the text and the characters of the dialect that the prelude serves.
    pub fn of_prelude(served: Dialect) -> Self {
        let Rules { style, has_chars, stacks_from_top, .. } = Self::of(served).rules;
        Meaning { rules: Rules { style, has_chars, stacks_from_top, ..Rules::STRICT }, ..Self::of(Dialect::Python) }
    }

    /// Calls take any number of arguments, and what has no value is `undefined`.
    pub fn is_lenient(&self) -> bool {
        self.rules.outside == Outside::Undefined
    }

    /// A function exists from the start of its block rather than from its definition.
    pub fn hoists(&self) -> bool {
        self.undeclared != Undeclared::Local
    }
}
