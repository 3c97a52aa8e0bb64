//! The cases that the hot loop settles by itself. Each agrees with the full operation, or gives `None`.
//!
//! None of them takes more than a few steps, whatever its operands.

mod items;
mod members;
mod operators;

pub use items::*;
pub use members::*;
pub use operators::*;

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
            }
            Value::Real(_) => shape == ShapeId::REAL || shape == ShapeId::COPIED,
            Value::Char(_) => shape == ShapeId::CHAR || shape == ShapeId::COPIED,
            Value::True | Value::False => shape == ShapeId::BOOL || shape == ShapeId::COPIED,
            _ => false,
        }
}

/// A number that does not [`fits`], as a variable of this shape stores it.
#[inline(never)]
pub fn converted(shape: ShapeId, &value: &Value) -> Option<Value> {
    match (shape, value) {
        (ShapeId::REAL, Value::Int(int)) => Some((int as f64).into()),
        (ShapeId::SINGLE, Value::Int(int)) => Some(f64::from(int as f32).into()),
        (ShapeId::SINGLE, Value::Real(real)) => Some(f64::from(real.get() as f32).into()),
        (ShapeId::UNSIGNED, Value::Int(int)) => Some(Value::Int((int as u32).into())),
        (ShapeId::CHAR, Value::Int(code @ 0..128)) => Some(char::from(code as u8).into()),
        _ => None,
    }
}
