//! What lies outside a program: the field, the screen or the arena.

use std::any::Any;

use crate::lang::bytecode::CellCommand;
use crate::lang::runtime::Value;

/// A world's built-ins reach it through `Vm::world`, as its own type.
pub trait World: Any {
    /// The usual case of a built-in that is marked `quick`, which the hot loop runs without leaving.
    /// `Unset` leaves the call to the built-in itself. Otherwise `Get` gives a whole number.
    fn quickly(&mut self, _command: CellCommand, _x: i64, _y: i64, _value: i64) -> Value {
        Value::Unset
    }
}
