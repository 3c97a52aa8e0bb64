//! Storing a number, a character or a string in a variable of a declared type.

use num_bigint::BigInt;

use super::{Vm, messages};
use crate::lang::bytecode::{ErrorKind, Mixing, Overflow, Shape, ShapeId};
use crate::lang::runtime::{Interrupt, Letter, Result, Value};
use crate::lang::syntax::ast::{BinaryOp, Storage};

/// A `char` of C holds one of these letters whole, as it does in a Russian code page.
const CYRILLIC: std::ops::Range<i64> = 0x400..0x500;

messages! {
    too_large() => "integer overflow: the number is too large for its type", "целочисленное переполнение: число не помещается в свой тип";
}

#[cold]
pub(super) fn overflow() -> Interrupt {
    Interrupt::error(ErrorKind::Overflow, too_large())
}

impl Vm {
    /// A whole number with only its lowest bits. Past 63 of them it is a big one.
    pub fn wrapped(&mut self, whole: Value, bits: u8, signed: bool) -> Result<Value> {
        let low = match whole {
            Value::Big(big)
                if (bits, signed) == (64, false)
                    && !self.heap[big].is_declared
                    && u64::try_from(&self.heap[big].number).is_ok() =>
            {
                return Ok(whole);
            }
            Value::Big(_) => u128::try_from(self.big(whole)? & BigInt::from(u128::MAX)).unwrap_or(0) as i128,
            _ => self.int(whole)?.into(),
        };
        let spare = 128 - u32::from(bits.clamp(1, 128));
        let (with_sign, without) = ((low << spare) >> spare, (low << spare) as u128 >> spare);
        if self.user_rules().overflow == Overflow::Fails && with_sign != low {
            return Err(overflow());
        }
        match (bits, signed) {
            (65.., true) => self.new_declared_big(with_sign.into()),
            (65.., false) => self.new_declared_big(without.into()),
            (_, true) => Ok(Value::Int(with_sign as i64)),
            (_, false) => i64::try_from(without).map_or_else(|_| self.new_big(without.into()), |int| Ok(int.into())),
        }
    }

    pub(super) fn in_32_bits(&mut self, op: BinaryOp, a: Value, b: Value) -> Result<Value> {
        let result = self.binary(op, a, b)?;
        self.convert(result, ShapeId::INT, false)
    }

    pub(super) fn shifted(&mut self, a: Value, count: Value, left: bool) -> Result<Value> {
        let count = self.binary(BinaryOp::BitAnd, count, Value::Int(31))?;
        if left { self.in_32_bits(BinaryOp::ShiftLeft, a, count) } else { self.binary(BinaryOp::ShiftRight, a, count) }
    }

    /// A real without its fraction. One beyond a type of 32 or 64 bits gives the nearest number of that type.
    fn truncated(&mut self, real: f64, bits: u8, signed: bool) -> Result<Value> {
        match (bits, signed) {
            _ if self.user_rules().overflow == Overflow::Fails => Ok(Value::Int(real as i64)),
            (..32, _) | (32, true) => Ok(Value::Int((real as i32).into())),
            (32, false) | (64, true) => Ok(Value::Int(real as i64)),
            _ => self.new_big((real as i128).into()),
        }
    }

    fn letter_coded(&self, code: i64) -> Option<Value> {
        let rules = self.user_rules();
        Some(Value::Char(Letter::coded(match rules.mixing {
            Mixing::Numeric if rules.terminated_text && !CYRILLIC.contains(&code) => (code as i8).into(),
            Mixing::Numeric => (code as u16).into(),
            _ => return char::from_u32(code as u32).map(Value::from),
        })))
    }

    pub(super) fn convert_scalar(&mut self, value: Value, id: ShapeId, copy: bool) -> Result<Value> {
        let text = self.as_short_str(value).map(str::trim);
        let (converted, expected): (Option<Value>, fn() -> _) = match *self.code().shape(id) {
            Shape::Int { bits, signed } => {
                let whole = match value {
                    Value::Big(_) => Some(value),
                    Value::Real(real) => Some(self.truncated(real.get(), bits, signed)?),
                    _ => value.as_int().or_else(|| text?.parse().ok()).map(Value::Int),
                };
                (whole.map(|whole| self.wrapped(whole, bits, signed)).transpose()?, messages::a_whole_number)
            }
            Shape::Big => {
                let number = match value {
                    Value::Big(big) if self.heap[big].is_declared => return Ok(value),
                    Value::Real(real) => num_traits::FromPrimitive::from_f64(real.get().trunc()),
                    Value::Text(_) => text.and_then(|text| text.parse().ok()),
                    _ => Some(self.big(value)?),
                };
                (number.map(|number| self.new_declared_big(number)).transpose()?, messages::a_whole_number)
            }
            Shape::Single | Shape::Real => {
                let real = if let Value::Big(_) = value {
                    Some(self.real(value)?)
                } else {
                    value.as_real().or_else(|| text?.parse().ok())
                };
                (
                    real.map(|real| if id == ShapeId::SINGLE { f64::from(real as f32) } else { real }.into()),
                    messages::a_number,
                )
            }
            Shape::Bool => return self.truth(value).map(Value::from),
            Shape::Char => {
                let letter = match value {
                    Value::Char(_) => Some(value),
                    Value::Real(real) => self.letter_coded(real.get() as i64),
                    Value::Big(_) => self.wrapped(value, 32, true)?.as_int().and_then(|code| self.letter_coded(code)),
                    _ => value.as_int().and_then(|code| self.letter_coded(code)),
                };
                (letter.or_else(|| self.as_str(value)?.chars().next().map(Value::from)), messages::a_character)
            }
            Shape::Text(storage) => {
                let in_place = storage == Storage::Value;
                return match value {
                    Value::Text(_) if !(in_place && copy) || self.claim(value) => Ok(value),
                    _ if in_place => self.own_text(value),
                    _ => self.text(value).and_then(|text| self.new_text(&text)),
                };
            }

            _ => return Ok(value),
        };
        converted.ok_or_else(|| self.mismatch(expected(), value))
    }
}
