//! Pseudo-code's own library. It is searched before all the others, so it settles the names that the
//! languages disagree on.

mod input;
mod names;
mod structures;

use super::Shelf;

pub const SHELF: Shelf = Shelf {
    tables: &[names::STRUCTURES, names::PROPERTIES, names::OTHERS],
    preludes: &[
        include_str!("callbacks.prelude"),
        include_str!("lua.prelude"),
        include_str!("go.prelude"),
        include_str!("php.prelude"),
        include_str!("flavours.prelude"),
        include_str!("methods.prelude"),
    ],
};
