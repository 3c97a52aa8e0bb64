//! Python's built-ins, the methods of its types, and the modules that school programs import.

mod builtins;
mod containers;
pub mod formatting;
mod heap;
mod modules;
pub mod objects;
mod patterns;
mod strings;

use super::Shelf;

pub const SHELF: Shelf = Shelf {
    tables: &[
        builtins::ROWS,
        objects::ROWS,
        containers::ROWS,
        strings::ROWS,
        formatting::ROWS,
        heap::ROWS,
        modules::ROWS,
        patterns::ROWS,
    ],
    preludes: &[
        include_str!("prelude/builtins.prelude"),
        include_str!("prelude/containers.prelude"),
        include_str!("prelude/functions.prelude"),
        include_str!("prelude/iterators.prelude"),
        include_str!("prelude/numbers.prelude"),
        include_str!("prelude/patterns.prelude"),
        include_str!("prelude/evaluate.prelude"),
        include_str!("prelude/exact.prelude"),
        include_str!("prelude/dates.prelude"),
        include_str!("prelude/calendar.prelude"),
        include_str!("prelude/bytes.prelude"),
        include_str!("prelude/complex.prelude"),
        include_str!("prelude/statistics.prelude"),
        include_str!("prelude/text.prelude"),
        include_str!("prelude/addresses.prelude"),
        include_str!("prelude/attributes.prelude"),
        include_str!("prelude/json.prelude"),
    ],
};
