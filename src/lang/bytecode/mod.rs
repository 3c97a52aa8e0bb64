//! What the compiler makes and the VM runs. No dialect is named here.

mod code;
#[cfg(test)]
mod disassemble;
mod instruction;
mod kinds;
mod raised;
mod rules;
mod shape;

pub use code::*;
pub use instruction::{
    CELL_REACH, CellCommand, Formula, ITEM_REACH, Instruction, Intrinsic, MOST_FIELDS, Method, Offset, RECORD_REACH,
    Register, Stepping,
};
pub use kinds::Kinds;
pub use raised::Raised;
pub use rules::*;
pub use shape::{Shape, ShapeId};
