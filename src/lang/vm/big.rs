//! Whole numbers of any size.
//!
//! One that fits 64 bits is an `Int`, so the hot loop never meets these. The exception is a number of a type that the
//! program asked for by name, such as `BigInteger`: it stays big, and so does whatever is worked out from it.

use std::borrow::Cow;
use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

use super::{Vm, messages};
use crate::lang::bytecode::ErrorKind;
use crate::lang::runtime::{Big, Interrupt, OBJECT_BYTES, Result, Value, size_from};
use crate::lang::syntax::ast::BinaryOp;

/// What any operation costs before its size counts.
const BIG_STEPS: usize = 12;

/// The length in words of 64 bits, whatever the machine's own.
pub fn words(number: &BigInt) -> u64 {
    number.bits() / 64 + 1
}

/// Long factors are split, which beats the school method.
pub fn product_steps(a: u64, b: u64) -> u64 {
    let (shorter, longer) = (a.min(b), a.max(b));
    longer.saturating_mul(shorter.min(8 * shorter.isqrt())) / 2
}

/// What writing a number in decimal costs, or reading it.
pub fn digit_steps(words: u64) -> u64 {
    words.saturating_mul(words / 2 + 30)
}

/// The nearest real to a quotient, even of numbers that are too large for reals themselves.
fn ratio(a: &BigInt, b: &BigInt) -> f64 {
    const SPARE_BITS: i64 = 66;
    let shift = SPARE_BITS + b.bits() as i64 - a.bits() as i64;
    let (quotient, rest) = (a.abs() << shift.max(0)).div_rem(&(b.abs() << (-shift).max(0)));
    let rounded = (quotient | BigInt::from(u8::from(!rest.is_zero()))).to_f64().unwrap_or(0.0);
    let size = libm::scalbn(rounded, (-shift).clamp(-5000, 5000) as i32);
    if a.is_negative() == b.is_negative() { size } else { -size }
}

fn finite(real: f64) -> Result<f64> {
    if real.is_finite() { Ok(real) } else { Err(Interrupt::error(ErrorKind::Overflow, messages::too_large_for_real())) }
}

impl Vm {
    /// An `Int` if it fits one.
    pub fn new_big(&mut self, number: BigInt) -> Result<Value> {
        number.to_i64().map_or_else(|| self.store_big(number, false), |int| Ok(int.into()))
    }

    /// A `BigInteger` or a `BigInt`.
    pub fn new_declared_big(&mut self, number: BigInt) -> Result<Value> {
        self.store_big(number, true)
    }

    /// Declared if `model` is.
    pub fn new_big_like(&mut self, model: Value, number: BigInt) -> Result<Value> {
        if self.is_declared_big(model) { self.new_declared_big(number) } else { self.new_big(number) }
    }

    fn store_big(&mut self, number: BigInt, is_declared: bool) -> Result<Value> {
        self.reserve_bytes(OBJECT_BYTES + 8 * words(&number) as usize)?;
        Ok(Value::Big(self.heap.add(Big { number, is_declared })))
    }

    fn is_declared_big(&self, value: Value) -> bool {
        matches!(value, Value::Big(big) if self.heap[big].is_declared)
    }

    /// Any whole number.
    pub fn big(&self, value: Value) -> Result<BigInt> {
        self.as_big(value).map_or_else(|| self.int(value).map(BigInt::from), |number| Ok(number.into_owned()))
    }

    pub(super) fn as_big(&self, value: Value) -> Option<Cow<'_, BigInt>> {
        match value {
            Value::Big(big) => Some(Cow::Borrowed(&self.heap[big].number)),
            _ => value.as_int().map(|int| Cow::Owned(int.into())),
        }
    }

    pub(super) fn big_as_real(&self, number: &BigInt) -> Result<f64> {
        let real = number.to_f64().unwrap_or(f64::INFINITY);
        if self.user_rules().infinities { Ok(real) } else { finite(real) }
    }

    /// `None` where the result is no whole number.
    pub(super) fn on_bigs(&mut self, op: BinaryOp, a: Value, b: Value) -> Result<Option<Value>> {
        let Some((steps, bits)) = self.as_big(a).zip(self.as_big(b)).and_then(|(a, b)| cost(op, &a, &b)) else {
            return Ok(None);
        };
        if bits / 8 > self.limits.memory as u64 {
            return Err(self.out_of_memory());
        }
        self.charge(BIG_STEPS)?;
        self.charge_long(steps)?;
        let model = if self.is_declared_big(a) { a } else { b };
        let Some((a, b)) = self.as_big(a).zip(self.as_big(b)) else { return Ok(None) };
        let (a, b) = (&*a, &*b);
        let count = || b.to_i64().map_or(size_from(i64::MAX), size_from);
        let result = match op {
            BinaryOp::Add => a + b,
            BinaryOp::Subtract => a - b,
            BinaryOp::Multiply => a * b,
            BinaryOp::Divide => return finite(ratio(a, b)).map(|real| Some(real.into())),
            BinaryOp::DivideFloor => a.div_floor(b),
            BinaryOp::DivideTruncate => a / b,
            BinaryOp::Modulo => a.mod_floor(b),
            BinaryOp::Remainder => a % b,
            // Only 0, 1 and -1 have room for a power past 32 bits.
            BinaryOp::Power => a.pow(b.to_u32().unwrap_or(2 + u32::from(b.is_odd()))),
            BinaryOp::BitAnd => a & b,
            BinaryOp::BitOr => a | b,
            BinaryOp::BitXor => a ^ b,
            BinaryOp::ShiftLeft => a << count(),
            BinaryOp::ShiftRight | BinaryOp::ShiftRightUnsigned => a >> count(),
        };
        self.new_big_like(model, result).map(Some)
    }

    /// The exact order of two numbers of which one is big; the inner `None` is for a NaN.
    pub(super) fn order_bigs(&mut self, a: Value, b: Value) -> Result<Option<Option<Ordering>>> {
        let beside_real = |number: &BigInt, real: f64| match BigInt::from_f64(real.trunc()) {
            Some(whole) => 0.0.partial_cmp(&real.fract()).map(|by_fraction| number.cmp(&whole).then(by_fraction)),
            None => 0.0.partial_cmp(&real),
        };
        let (order, work) = match (self.as_big(a), self.as_big(b), a, b) {
            (Some(a), Some(b), ..) => (Some(a.cmp(&b)), words(&a).min(words(&b)) / 4),
            (Some(a), None, _, Value::Real(b)) => (beside_real(&a, b.get()), 4),
            (None, Some(b), Value::Real(a), _) => (beside_real(&b, a.get()).map(Ordering::reverse), 4),
            _ => return Ok(None),
        };
        self.charge_long(work).map(|()| Some(order))
    }
}

/// The steps of an operation, and the bits of its result where they can far exceed its operands'.
fn cost(op: BinaryOp, a: &BigInt, b: &BigInt) -> Option<(u64, u64)> {
    use BinaryOp::*;
    let (first, second, count) = (words(a), words(b), b.to_u64().unwrap_or(u64::MAX));
    Some(match op {
        Power | ShiftLeft | ShiftRight | ShiftRightUnsigned if b.is_negative() => return None,
        Multiply => (product_steps(first, second), a.bits() + b.bits()),
        DivideFloor | DivideTruncate | Modulo | Remainder => ((first.saturating_sub(second) + 1) * (second + 6) / 2, 0),
        Divide => (4 * (first + second), 0),
        Power if a.bits() > 1 => {
            let bits = a.bits().saturating_mul(count);
            (product_steps(bits / 128 + 8, bits / 128 + 8), bits)
        }
        ShiftLeft if !a.is_zero() => (first, a.bits().saturating_add(count)),
        _ => (first.max(second) / 2, 0),
    })
}
