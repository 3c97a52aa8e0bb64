//! The cases that the hot loop settles by itself. Each agrees with the full operation, or gives `None`.
//!
//! None of them takes more than a few steps, whatever its operands.

mod items;
mod members;
mod operators;
mod typed;

pub use items::*;
pub use members::*;
pub use operators::*;
pub use typed::*;

use crate::lang::bytecode::ShapeId;
use crate::lang::runtime::Value;

/// The most items that a shortcut copies or compares.
const SHORT_SEQ: usize = 16;

/// Whether a container of this shape takes the value as it is.
#[inline(always)]
pub fn fits(shape: ShapeId, value: Value) -> bool {
    shape == ShapeId::UNTYPED
        || match value {
            Value::Int(int) => {
                (shape == ShapeId::INT && int as i32 as i64 == int)
                    || shape == ShapeId::LONG
                    || shape == ShapeId::COPIED
                    || (shape == ShapeId::SIZE && int >= 0)
                    || (shape == ShapeId::UNSIGNED && int >> 32 == 0)
                    || fits_narrow(shape, int)
            }
            Value::Real(_) => shape == ShapeId::REAL || shape == ShapeId::COPIED,
            Value::Char(_) => shape == ShapeId::CHAR || shape == ShapeId::COPIED,
            Value::True | Value::False => shape == ShapeId::BOOL || shape == ShapeId::COPIED,
            _ => false,
        }
}

#[inline(always)]
fn fits_narrow(shape: ShapeId, int: i64) -> bool {
    match shape {
        ShapeId::BYTE => i8::try_from(int).is_ok(),
        ShapeId::UNSIGNED_BYTE => u8::try_from(int).is_ok(),
        ShapeId::SHORT => i16::try_from(int).is_ok(),
        ShapeId::UNSIGNED_SHORT => u16::try_from(int).is_ok(),
        _ => false,
    }
}
