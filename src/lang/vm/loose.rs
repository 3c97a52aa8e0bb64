//! Operators under `Mixing::Loose`, where every operand converts.

use std::cmp::Ordering;

use super::arithmetic::on_reals;
use super::{Vm, messages};
use crate::lang::bytecode::{ErrorKind, Kinds};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::syntax::ast::BinaryOp;

const PRIMITIVE: Kinds = Kinds::NIL.or(Kinds::NUMBER).or(Kinds::STRING);

/// The low 32 bits of a number's whole part.
fn low_bits(number: Value) -> i32 {
    match number {
        Value::Real(real) => (real.get() % 4_294_967_296.0) as i64 as i32,
        _ => number.as_int().unwrap_or(0) as i32,
    }
}

fn parse_number(text: &str) -> f64 {
    let text = text.trim();
    let in_radix =
        |prefix, radix| u64::from_str_radix(text.strip_prefix(prefix)?, radix).ok().map(|whole| whole as f64);
    // Rust would read `inf` and `nan` as well.
    let is_decimal = !text.contains(['n', 'N']) || text.trim_start_matches(['+', '-']) == "Infinity";
    let decimal = || text.parse().ok().filter(|_| is_decimal);
    if text.is_empty() {
        0.0
    } else {
        in_radix("0x", 16).or_else(|| in_radix("0b", 2)).or_else(decimal).unwrap_or(f64::NAN)
    }
}

impl Vm {
    fn primitive(&mut self, value: Value) -> Result<Value> {
        if value.is(PRIMITIVE) {
            return Ok(value);
        }
        if let Some(own) = self.call_member("valueOf", &[value])?.filter(|own| own.is(PRIMITIVE)) {
            return Ok(own);
        }
        let text = self.text(value)?;
        self.new_text(&text)
    }

    /// JavaScript's `Number(value)`: an `Int` or a `Real`.
    pub fn number_from(&mut self, value: Value) -> Result<Value> {
        Ok(match self.primitive(value)? {
            real @ Value::Real(_) => real,
            big @ Value::Big(_) => Value::number(self.real(big)?),
            Value::Nil => Value::Int(0),
            Value::Text(text) => {
                self.charge(self.heap[text].length())?;
                Value::number(parse_number(self.heap.text(text)))
            }
            other => other.as_int().map_or(f64::NAN.into(), Value::Int),
        })
    }

    pub(super) fn loose_binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Result<Value> {
        // Only a date would rather be added as text.
        if op == BinaryOp::Add && [a, b].into_iter().any(|operand| self.member_named(operand, "toISOString").is_some())
        {
            return self.concatenate(a, b, false);
        }
        let (a, b) = (self.primitive(a)?, self.primitive(b)?);
        if op == BinaryOp::Add && (a.is(Kinds::STRING) || b.is(Kinds::STRING)) {
            return self.concatenate(a, b, false);
        }
        if let (Value::Big(_), _) | (_, Value::Big(_)) = (a, b) {
            let op = if op == BinaryOp::Divide { BinaryOp::DivideTruncate } else { op };
            let result = if let (Value::Big(_), Value::Big(_)) = (a, b) { self.on_numbers(op, a, b)? } else { None };
            return result.ok_or_else(|| Interrupt::error(ErrorKind::Type, messages::mixed_big()));
        }
        let (a, b) = (self.number_from(a)?, self.number_from(b)?);
        if let Some(result) = on_reals(op, self.real(a)?, self.real(b)?) {
            return self.charge(10).map(|()| Value::number(result));
        }
        let (a, b) = (low_bits(a), low_bits(b));
        Ok(Value::Int(match op {
            BinaryOp::BitAnd => (a & b).into(),
            BinaryOp::BitOr => (a | b).into(),
            BinaryOp::BitXor => (a ^ b).into(),
            BinaryOp::ShiftLeft => a.wrapping_shl(b as u32).into(),
            BinaryOp::ShiftRight => a.wrapping_shr(b as u32).into(),
            _ => (a as u32).wrapping_shr(b as u32).into(),
        }))
    }

    pub(super) fn loose_order(&mut self, a: Value, b: Value) -> Result<Option<Ordering>> {
        let (mut a, mut b) = (self.primitive(a)?, self.primitive(b)?);
        if ![Kinds::STRING, Kinds::NUMBER].into_iter().any(|kinds| a.is(kinds) && b.is(kinds)) {
            (a, b) = (self.number_from(a)?, self.number_from(b)?);
        }
        self.partial_order(a, b)
    }

    pub(super) fn loose_equal(&mut self, a: Value, b: Value) -> Result<bool> {
        if a.is_nil() || b.is_nil() {
            return Ok(a.is_nil() == b.is_nil());
        }
        if !a.is(PRIMITIVE) && !b.is(PRIMITIVE) {
            return Ok(a == b);
        }
        Ok(self.loose_order(a, b)? == Some(Ordering::Equal))
    }
}
