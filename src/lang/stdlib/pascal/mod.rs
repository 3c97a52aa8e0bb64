//! Pascal's standard units, and what PascalABC.NET adds to .NET.

mod arrays;
mod crt;
pub mod input;
mod numbers;
pub mod output;
mod sets;
pub mod text;

use super::common::nothing;
use super::{Builtin, Shelf, constant, function, unsupported};
use crate::lang::runtime::{Interrupt, Value};

const SYSTEM: &[Builtin] = &[
    function(&["Halt"], 0..=1, |_, _| Err(Interrupt::exit())),
    // Memory is collected, and the seed is the run's.
    function(&["Dispose", "FreeAndNil", "Randomize", "Flush"], 0..=1, nothing),
    // Input that cannot be read stops the program, so none has failed yet.
    constant(&["IOResult"], |_, _| Ok(Value::Int(0))),
    unsupported(&["SizeOf", "GetMem", "FreeMem", "Now", "Milliseconds", "ParamStr", "ReadLines", "ReadAllText"]),
    unsupported(&[
        "ReadAllLines",
        "TStringList",
        "BinFormat",
        "TrueTable",
        "TrueTablePrint",
        "CalcIP",
        "Addr32",
        "ReplaceLast",
        "ReplaceMany",
        "SwapSubstr",
        "Translate",
        "ArrRandomReal",
        "SeqRandomReal",
        "MatrRandomReal",
        "Random2",
        "Random3",
        "ReadBoolean",
        "ReadlnBoolean",
        "Sinh",
        "Cosh",
        "Tanh",
        "LogN",
        "Cplx",
        "Frc",
        "Hi",
        "Lo",
        "FormatFloat",
        "FloatToStrF",
        "IntToHex",
        "LastPos",
        "LLst",
        "TypeName",
    ]),
];

pub const SHELF: Shelf = Shelf {
    tables: &[SYSTEM, crt::ROWS, input::ROWS, output::ROWS, numbers::ROWS, text::ROWS, arrays::ROWS, sets::ROWS],
    preludes: &[
        include_str!("arrays.prelude"),
        include_str!("sequences.prelude"),
        include_str!("school.prelude"),
        include_str!("text.prelude"),
    ],
};
