//! The standard libraries of C and C++.

mod containers;
mod cstring;
pub mod desugared;
mod iterators;
pub mod maths;
mod memory;
mod printf;
pub mod streams;
pub mod strings;

use super::Shelf;

pub const SHELF: Shelf = Shelf {
    tables: &[
        desugared::ROWS,
        strings::ROWS,
        containers::ROWS,
        iterators::ROWS,
        streams::ROWS,
        cstring::ROWS,
        memory::ROWS,
        maths::ROWS,
    ],
    preludes: &[include_str!("algorithm.prelude"), include_str!("objects.prelude")],
};
