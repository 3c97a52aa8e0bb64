//! The built-ins: a library for each language, and one that they all share.

#[cfg(test)]
mod audit;
mod builtin;
mod catalog;
mod prelude;
mod real;

pub mod common;
pub mod cpp;
pub mod dotnet;
pub mod java;
pub mod javascript;
pub mod kumir;
mod managed;
pub mod pascal;
pub mod pseudo;
pub mod python;

pub use builtin::*;
pub use catalog::{Body, Library, Listing};
pub use prelude::Definition;
pub use real::is_real;

use crate::lang::syntax::Dialect;

static COMMON: Library = Library::new(common::SHELF);
static CPP: Library = Library::new(cpp::SHELF);
static DOTNET: Library = Library::new(dotnet::SHELF);
static JAVA: Library = Library::new(java::SHELF);
static JAVASCRIPT: Library = Library::new(javascript::SHELF);
static KUMIR: Library = Library::new(kumir::SHELF);
static PASCAL: Library = Library::new(pascal::SHELF);
static PSEUDO: Library = Library::new(pseudo::SHELF);
static PYTHON: Library = Library::new(python::SHELF);

/// The libraries that a dialect searches, in order.
///
/// A real language never borrows from another: `remove(1)` means one thing in Java and another in
/// Python, and an honest `unsupported` is better than the wrong one. Pascal and KuMir end with the
/// operations of the structures that pseudo-code's `create` makes.
pub fn libraries(dialect: Dialect) -> Vec<&'static Library> {
    match dialect {
        Dialect::Pseudo => vec![&PSEUDO, &PYTHON, &COMMON, &JAVASCRIPT, &CPP, &DOTNET, &JAVA, &PASCAL, &KUMIR],
        Dialect::Python => vec![&PYTHON, &COMMON],
        Dialect::Cpp => vec![&CPP, &COMMON],
        Dialect::CSharp => vec![&DOTNET, &COMMON],
        Dialect::Java => vec![&JAVA, &COMMON],
        Dialect::JavaScript => vec![&JAVASCRIPT, &COMMON],
        Dialect::Pascal => vec![&PASCAL, &DOTNET, &COMMON, &PSEUDO],
        Dialect::Kumir => vec![&KUMIR, &COMMON, &PSEUDO],
    }
}

/// Whether pseudo-code finds a name, given in lower case, in some language's library.
pub fn is_in_pseudo(folded: &str) -> bool {
    libraries(Dialect::Pseudo).iter().any(|library| !library.find_folded(folded).is_empty())
}

/// The libraries that prelude code searches when it serves a program in `dialect`.
pub fn prelude_libraries(dialect: Dialect) -> Vec<&'static Library> {
    [libraries(Dialect::Python), libraries(dialect), libraries(Dialect::Pseudo)].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::syntax::ast::Helper;

    #[test]
    fn every_helper_is_in_a_library() {
        let libraries = libraries(Dialect::Pseudo);
        let listed =
            Vec::from_iter(libraries.iter().flat_map(|library| library.listings()).map(|listing| listing.name));
        let missing = Vec::from_iter(Helper::ALL.iter().filter(|helper| !listed.contains(&helper.name())));
        assert!(missing.is_empty(), "{missing:?}");
    }
}
