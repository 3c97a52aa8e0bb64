//! The .NET library, which C# and PascalABC.NET share.

pub mod arrays;
pub mod console;
pub mod format;
pub mod lists;
pub mod numbers;
pub mod tables;
pub mod text;

use super::{Builtin, Shelf, unsupported};

const UNSUPPORTED: &[Builtin] = &[unsupported(&[
    "File",
    "Directory",
    "StreamReader",
    "StreamWriter",
    "DateTime",
    "Stopwatch",
    "Thread",
    "Task",
    "Parallel",
    "Regex",
    "BigInteger",
    "BitArray",
    "Enum",
])];

pub const SHELF: Shelf = Shelf {
    tables: &[
        console::ROWS,
        numbers::ROWS,
        format::ROWS,
        text::ROWS,
        lists::ROWS,
        arrays::ROWS,
        tables::ROWS,
        super::cpp::desugared::ROWS,
        UNSUPPORTED,
    ],
    preludes: &[include_str!("lists.prelude"), include_str!("queries.prelude"), include_str!("totals.prelude")],
};
