//! The standard libraries of C and C++.

mod bits;
mod containers;
mod cstring;
pub mod desugared;
mod heap;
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
        heap::ROWS,
        iterators::ROWS,
        streams::ROWS,
        cstring::ROWS,
        memory::ROWS,
        bits::ROWS,
        maths::ROWS,
    ],
    preludes: &[include_str!("algorithm.prelude"), include_str!("objects.prelude")],
};
