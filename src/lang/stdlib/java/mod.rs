//! The standard library of Java.

mod big;
mod collections;
mod format;
mod io;
mod numbers;
mod strings;

use super::Shelf;

pub const SHELF: Shelf = Shelf {
    tables: &[
        super::cpp::desugared::ROWS,
        super::managed::checks::ROWS,
        super::managed::enums::ROWS,
        super::managed::singles::ROWS,
        io::ROWS,
        strings::ROWS,
        numbers::ROWS,
        collections::ROWS,
        format::ROWS,
        big::ROWS,
    ],
    preludes: &[
        include_str!("util.prelude"),
        include_str!("streams.prelude"),
        include_str!("text.prelude"),
        include_str!("decimal.prelude"),
        include_str!("lang.prelude"),
        include_str!("time.prelude"),
        include_str!("formats.prelude"),
        include_str!("ordered.prelude"),
        include_str!("threads.prelude"),
    ],
};
