//! The .NET library, which C# and PascalABC.NET share.

pub mod arrays;
pub mod console;
pub mod digits;
pub mod format;
pub mod lists;
pub mod numbers;
pub mod parse;
mod regex;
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
    "TimeSpan",
    "Complex",
    "Encoding",
    "StringComparer",
    "BitArray",
    "Enum",
])];

pub const SHELF: Shelf = Shelf {
    tables: &[
        console::ROWS,
        numbers::ROWS,
        format::ROWS,
        parse::ROWS,
        parse::SBYTE,
        parse::BYTE,
        parse::SHORT,
        parse::USHORT,
        parse::INT,
        parse::UINT,
        parse::LONG,
        parse::ULONG,
        regex::ROWS,
        text::ROWS,
        lists::ROWS,
        arrays::ROWS,
        tables::ROWS,
        super::cpp::desugared::ROWS,
        super::managed::checks::ROWS,
        super::managed::enums::ROWS,
        super::managed::singles::ROWS,
        UNSUPPORTED,
    ],
    preludes: &[
        include_str!("lists.prelude"),
        include_str!("queries.prelude"),
        include_str!("totals.prelude"),
        include_str!("decimal.prelude"),
        include_str!("regex.prelude"),
        include_str!("types.prelude"),
        include_str!("dates.prelude"),
        include_str!("tables.prelude"),
        include_str!("unity.prelude"),
    ],
};
