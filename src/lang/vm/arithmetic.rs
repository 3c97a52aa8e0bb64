//! Operators on every kind of value.

use super::{Vm, messages};
use crate::lang::bytecode::{ErrorKind, Kinds, Mixing, Overflow, ShapeId};
use crate::lang::runtime::{Handle, Interrupt, Missing, OBJECT_BYTES, Result, Seq, Str, Table, Value, size_from};
use crate::lang::syntax::ast::{BinaryOp, Special, UnaryOp};

fn divides(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, Divide | DivideFloor | DivideTruncate | Modulo | Remainder)
}

/// The wrapped result and whether it overflowed, or `None` where the result is not whole.
fn on_ints(op: BinaryOp, a: i64, b: i64) -> Option<(i64, bool)> {
    let rounds_down = || a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
    let exact = |result| Some((result, false));
    match op {
        BinaryOp::Add => Some(a.overflowing_add(b)),
        BinaryOp::Subtract => Some(a.overflowing_sub(b)),
        BinaryOp::Multiply => Some(a.overflowing_mul(b)),
        BinaryOp::Divide => None,
        BinaryOp::DivideFloor if rounds_down() => exact(a / b - 1),
        BinaryOp::DivideFloor | BinaryOp::DivideTruncate => Some(a.overflowing_div(b)),
        BinaryOp::Modulo if rounds_down() => exact(a % b + b),
        BinaryOp::Modulo | BinaryOp::Remainder => exact(a.wrapping_rem(b)),
        BinaryOp::Power => (b >= 0).then(|| a.overflowing_pow(if b < 128 { b } else { 128 + b % 2 } as u32)),
        BinaryOp::BitAnd => exact(a & b),
        BinaryOp::BitOr => exact(a | b),
        BinaryOp::BitXor => exact(a ^ b),
        BinaryOp::ShiftLeft => {
            let shifted = a.wrapping_shl(b as u32);
            (b >= 0).then(|| (shifted, a != 0 && (b > 63 || shifted >> b != a)))
        }
        BinaryOp::ShiftRight => (b >= 0).then(|| (a >> b.min(63), false)),
        BinaryOp::ShiftRightUnsigned => exact(match i32::try_from(a) {
            Ok(narrow) => (narrow as u32).wrapping_shr(b as u32).into(),
            Err(_) => (a as u64).wrapping_shr(b as u32) as i64,
        }),
    }
}

pub(super) fn on_reals(op: BinaryOp, a: f64, b: f64) -> Option<f64> {
    Some(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide | BinaryOp::DivideTruncate => a / b,
        BinaryOp::DivideFloor => ((a - on_reals(BinaryOp::Modulo, a, b)?) / b).round(),
        BinaryOp::Modulo if a % b != 0.0 && (a < 0.0) != (b < 0.0) => a % b + b,
        BinaryOp::Modulo | BinaryOp::Remainder => a % b,
        BinaryOp::Power => libm::pow(a, b),
        _ => return None,
    })
}

/// Python has no infinite power of finite numbers, and a root of a negative number is complex there.
fn check_power(base: f64, power: f64) -> Result<()> {
    match power {
        _ if power.is_finite() => Ok(()),
        _ if power.is_nan() => Err(Interrupt::unsupported(messages::complex_power())),
        _ if base == 0.0 => Err(Interrupt::error(ErrorKind::ZeroDivision, messages::division_by_zero())),
        _ => Err(Interrupt::error(ErrorKind::Overflow, messages::too_large_for_real())),
    }
}

impl Vm {
    pub fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Result<Value> {
        self.operate(op, a, b, false)
    }

    /// With `in_place`, a container on the left takes the result itself, as `+=` has it.
    pub(super) fn operate(&mut self, op: BinaryOp, a: Value, b: Value, in_place: bool) -> Result<Value> {
        let mixing = self.rules().mixing;
        if mixing == Mixing::Loose {
            return self.loose_binary(op, a, b);
        }
        let numeric = if mixing == Mixing::Numeric { Kinds::NUMBER | Kinds::CHAR } else { Kinds::NUMBER };
        let result = if a.is(numeric) && b.is(numeric) {
            self.on_numbers(op, a, b)?
        } else {
            self.on_others(op, a, b, in_place)?
        };
        result.ok_or_else(|| {
            let is_text_with_number = [(a, b), (b, a)].iter().any(|(a, b)| a.is(Kinds::TEXT) && b.is(Kinds::NUMBER));
            let message = messages::bad_operands(op.sign(), self.describe(a), self.describe(b));
            let error =
                Interrupt::error(ErrorKind::Type, message).with_hint(is_text_with_number.then(messages::convert_hint));
            self.worded(error, super::Mishap::Operands { op, left: a, right: b })
        })
    }

    pub(super) fn on_numbers(&mut self, op: BinaryOp, a: Value, b: Value) -> Result<Option<Value>> {
        let ints = a.as_int().zip(b.as_int());
        let has_big = matches!((a, b), (Value::Big(_), _) | (_, Value::Big(_)));
        let are_whole = !a.is(Kinds::REAL) && !b.is(Kinds::REAL);
        let gives_infinity = self.rules().infinities && (!are_whole || (op == BinaryOp::Divide && !has_big));
        if divides(op) && !gives_infinity && !self.truth(b)? {
            let error = Interrupt::error(ErrorKind::ZeroDivision, messages::division_by_zero());
            return Err(self.worded(error, super::Mishap::ZeroDivision { op, is_whole: are_whole }));
        }
        if has_big && let Some(result) = self.on_bigs(op, a, b)? {
            return Ok(Some(result));
        }
        let is_bitwise = matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor);
        Ok(match ints.and_then(|(a, b)| on_ints(op, a, b)) {
            Some((result, _)) if is_bitwise && a.is(Kinds::BOOL) && b.is(Kinds::BOOL) => Some((result != 0).into()),
            Some((_, true)) if self.rules().overflow == Overflow::Grows => self.on_bigs(op, a, b)?,
            Some((_, true)) if self.rules().overflow == Overflow::Fails => return Err(super::scalars::overflow()),
            Some((result, _)) => Some(result.into()),
            None => {
                self.charge(20)?;
                let (a, b) = (self.real(a)?, self.real(b)?);
                // Node has a way of its own, which is nearer to that of `libm`.
                let is_exact_power = op == BinaryOp::Power && self.user_rules().mixing != Mixing::Loose;
                let result = if is_exact_power { Some(crate::lang::runtime::power(a, b)) } else { on_reals(op, a, b) };
                if op == BinaryOp::Power && a.is_finite() && b.is_finite() && self.user_rules().mixing == Mixing::Strict
                {
                    result.map_or(Ok(()), |power| check_power(a, power))?;
                }
                result.map(Value::from)
            }
        })
    }

    fn on_others(&mut self, op: BinaryOp, a: Value, b: Value, in_place: bool) -> Result<Option<Value>> {
        use BinaryOp::{Add, BitOr, Multiply, Subtract};
        use Value::{Dict, Int, List, Object, Pointer, Set, Text, Tuple};

        let mixing = self.rules().mixing;
        let textual = if mixing == Mixing::Numeric { Kinds::TEXT } else { Kinds::STRING };
        let joins =
            if mixing == Mixing::Strict { a.is(textual) && b.is(textual) } else { a.is(textual) || b.is(textual) };
        Ok(Some(match (op, a, b) {
            (Add | Subtract, Pointer(_), _) | (Add | Subtract, List(_), Int(_) | Pointer(_))
                if mixing == Mixing::Numeric =>
            {
                return Ok(self.pointer_arithmetic(op, a, b));
            }
            _ if let Some(bits) = self.as_bits(a) => return self.on_bits(op, bits, b),
            (Add, List(list), _) if in_place => {
                if mixing == Mixing::Strict || b.is(Kinds::SEQUENCE | Kinds::GENERATOR) {
                    self.add_all(a, b)?
                } else {
                    self.push(list, b)?
                }
                a
            }
            (Add, Set(_), _) if in_place && mixing == Mixing::Joining && !b.is(Kinds::SET | Kinds::LIST) => {
                self.add_item(a, b).map(|()| a)?
            }
            (Add, ..) if joins => self.concatenate(a, b, in_place)?,
            (Add, List(first), List(second)) => List(self.chain(first, second)?),
            (Add, Tuple(first), Tuple(second)) => Tuple(self.chain(first, second)?),
            (Add, List(first) | Tuple(first), List(second) | Tuple(second)) if self.rules().forgiving => {
                List(self.chain(first, second)?)
            }
            (Multiply, List(list), _) if in_place && b.is(Kinds::NUMBER) => {
                let repeated = self.repeat(a, b)?;
                self.heap[list].items = self.items(repeated)?.into();
                a
            }
            (Multiply, List(_) | Tuple(_) | Text(_) | Value::Char(_), _) if b.is(Kinds::NUMBER) => self.repeat(a, b)?,
            (Multiply, _, List(_) | Tuple(_) | Text(_) | Value::Char(_)) if a.is(Kinds::NUMBER) => self.repeat(b, a)?,
            (_, Set(first), Set(second)) => return self.on_sets(op, first, second, in_place),
            // Pascal writes a set as a list.
            (_, Set(first), List(_)) if mixing == Mixing::Joining => {
                let second = self.new_table();
                self.add_all(Set(second), b)?;
                return self.on_sets(op, first, second, in_place);
            }
            (Add | Subtract | BitOr | BinaryOp::BitAnd, Dict(first), Dict(second))
                if mixing == Mixing::Strict
                    && [first, second]
                        .iter()
                        .all(|&table| matches!(self.heap[table].form.missing, Missing::Gives(_))) =>
            {
                self.on_counters(op, first, second)?
            }
            (Subtract | BitOr | BinaryOp::BitAnd, List(_), List(_) | Set(_)) if self.rules().forgiving => {
                self.on_lists(op, a, b)?
            }
            (BitOr, Dict(_), Dict(_)) => {
                let merged = if in_place { a } else { self.shallow_copy(a)? };
                self.add_all(merged, b).map(|()| merged)?
            }
            (BinaryOp::Modulo, Text(_), _) if mixing == Mixing::Strict => {
                return Err(Interrupt::unsupported(messages::unsupported_operands(op.sign(), self.kind_name(a))));
            }
            (_, Object(_), _) | (_, _, Object(_)) => return self.on_objects(op, a, b, in_place),
            _ => return Ok(None),
        }))
    }

    /// Lists combined as sets, as Ruby's are. A difference keeps what is repeated.
    fn on_lists(&mut self, op: BinaryOp, a: Value, b: Value) -> Result<Value> {
        let (kept, mut items) = (self.new_list(Vec::new())?, self.items(a)?);
        if op == BinaryOp::BitOr {
            items.extend(self.items(b)?);
        }
        for item in items {
            let is_kept = match op {
                BinaryOp::Subtract => !self.contains(b, item)?,
                _ => (op == BinaryOp::BitOr || self.contains(b, item)?) && !self.contains(kept, item)?,
            };
            if is_kept {
                self.add_item(kept, item)?;
            }
        }
        Ok(kept)
    }

    fn chain(&mut self, first: Handle<Seq>, second: Handle<Seq>) -> Result<Handle<Seq>> {
        [first, second].into_iter().try_for_each(|list| self.make_items(list, usize::MAX))?;
        self.reserve(self.heap[first].items.len() + self.heap[second].items.len())?;
        Ok(self.heap.make_from(|heap, chained: &mut Seq| {
            chained.items = [first, second].map(|part| &heap[part].items[..]).concat().into();
        }))
    }

    fn repeat(&mut self, value: Value, times: Value) -> Result<Value> {
        let times = size_from(self.int(times)?);
        if let Some(text) = self.as_string(value).map(String::from) {
            self.charge(text.len() / 16)?;
            self.reserve_bytes(text.len().saturating_mul(times).saturating_add(OBJECT_BYTES))?;
            return Ok(Value::Text(self.heap.make(|new: &mut Str| new.push_str(&text.repeat(times)))));
        }
        let seq = self.seq(value)?;
        self.make_all(value)?;
        self.reserve(self.heap[seq].items.len().saturating_mul(times))?;
        let repeated = self.heap.make_from(|heap, repeated: &mut Seq| match heap[seq].items[..] {
            [only] => repeated.items.extend(std::iter::repeat_n(only, times)),
            ref items => repeated.items = items.repeat(times).into(),
        });
        Ok(if matches!(value, Value::List(_)) { Value::List(repeated) } else { Value::Tuple(repeated) })
    }

    pub fn unary(&mut self, op: UnaryOp, mut value: Value) -> Result<Value> {
        if op == UnaryOp::Not {
            return Ok((!self.truth(value)?).into());
        }
        if let Value::Big(big) = value {
            let number = &self.heap[big].number;
            let result = match op {
                UnaryOp::Negate => -number,
                UnaryOp::BitNot => !number,
                _ => return Ok(value),
            };
            return self.new_big_like(value, result);
        }
        if self.rules().mixing == Mixing::Loose {
            value = self.number_from(value)?;
        }
        let own = match op {
            UnaryOp::Negate => self.call_special(Special::Negate, &[value])?,
            _ => self.call_named(if op == UnaryOp::Plus { "__pos__" } else { "__invert__" }, &[value])?,
        };
        match (op, value) {
            _ if let Some(result) = own => Ok(result),
            (UnaryOp::BitNot, _) => self.binary(BinaryOp::BitXor, value, Value::Int(-1)),
            (_, Value::Dict(counter)) if matches!(self.heap[counter].form.missing, Missing::Gives(_)) => {
                self.signed_counts(op, counter)
            }
            (UnaryOp::Plus, Value::Real(_)) => Ok(value),
            (_, Value::Real(real)) => Ok((-real.get()).into()),
            (UnaryOp::Plus, _) => self.int(value).map(Value::Int),
            (_, Value::Int(0)) if self.rules().mixing == Mixing::Loose => Ok((-0.0).into()),
            _ => {
                self.real(value)?;
                self.binary(BinaryOp::Subtract, Value::Int(0), value)
            }
        }
    }

    /// `+counter` and `-counter` keep the counts that come out positive.
    fn signed_counts(&mut self, op: UnaryOp, counter: Handle<Table>) -> Result<Value> {
        let missing = self.heap[counter].form.missing;
        let kept = self.heap.make(|kept: &mut Table| kept.form.missing = missing);
        for (item, count) in self.pairs(counter)? {
            let count = self.deeper(|vm| vm.unary(op, count))?;
            if self.is_less(Value::Int(0), count)? {
                self.insert(kept, item, count)?;
            }
        }
        Ok(Value::Dict(kept))
    }

    /// `++` and `--`.
    pub(super) fn step(&mut self, value: Value, by: i64) -> Result<Value> {
        match value {
            Value::Char(_) => self.convert(Value::Int(self.int(value)? + by), ShapeId::CHAR, false),
            Value::Big(_) => Ok(self.on_bigs(BinaryOp::Add, value, by.into())?.unwrap_or(value)),
            _ if self.rules().mixing == Mixing::Loose => self.binary(BinaryOp::Subtract, value, Value::Int(-by)),
            Value::Text(_) => Err(self.mismatch(messages::a_number(), value)),
            _ => self.binary(BinaryOp::Add, value, by.into()),
        }
    }
}
