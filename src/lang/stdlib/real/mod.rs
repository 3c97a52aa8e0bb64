//! Names that the real libraries have and ours lack. Such a name is no slip, however near it is to one of ours.
//!
//! They are kept off the shelves, since pseudo-code searches all of those and owes nothing to a real library.

use crate::lang::syntax::Dialect;

/// Whether the language has a function, a class or a member of this name.
pub fn is_real(dialect: Dialect, name: &str) -> bool {
    let names = match dialect {
        Dialect::Python => include_str!("python.txt"),
        Dialect::JavaScript => include_str!("javascript.txt"),
        Dialect::Cpp => include_str!("cpp.txt"),
        Dialect::CSharp => include_str!("csharp.txt"),
        Dialect::Java => include_str!("java.txt"),
        Dialect::Pascal => include_str!("pascal.txt"),
        Dialect::Pseudo | Dialect::Kumir => return false,
    };
    names
        .split_ascii_whitespace()
        .any(|real| real == name || dialect == Dialect::Pascal && real.eq_ignore_ascii_case(name))
}
