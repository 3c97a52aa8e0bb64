//! Operators and tests on numbers.

use std::hint::cold_path;
use std::marker::PhantomData;

use super::{divide, is_exact_as_real, reals};
use crate::lang::bytecode::{Formula, Mixing, Rules};
use crate::lang::runtime::Heap;
use crate::lang::runtime::Value::{self, Char, Int, Real};
use crate::lang::syntax::ast::BinaryOp;

pub trait Operator {
    const OP: BinaryOp;

    /// `None` on overflow.
    fn exact(a: i64, b: i64) -> Option<i64>;
    fn wrapping(a: i64, b: i64) -> i64;
    fn real(a: f64, b: f64) -> f64;
}

macro_rules! operators {
    ($($name:ident: $op:ident, $exact:ident, $wrapping:ident, $sign:tt;)*) => {$(
        pub struct $name;

        impl Operator for $name {
            const OP: BinaryOp = BinaryOp::$op;

            #[inline(always)]
            fn exact(a: i64, b: i64) -> Option<i64> {
                a.$exact(b)
            }

            #[inline(always)]
            fn wrapping(a: i64, b: i64) -> i64 {
                a.$wrapping(b)
            }

            #[inline(always)]
            fn real(a: f64, b: f64) -> f64 {
                a $sign b
            }
        }
    )*};
}

operators! {
    Sum: Add, checked_add, wrapping_add, +;
    Difference: Subtract, checked_sub, wrapping_sub, -;
    Product: Multiply, checked_mul, wrapping_mul, *;
}

/// Where whole numbers are exact only to 53 bits.
pub struct Rounded<O>(PhantomData<O>);

impl<O: Operator> Operator for Rounded<O> {
    const OP: BinaryOp = O::OP;

    #[inline(always)]
    fn exact(a: i64, b: i64) -> Option<i64> {
        let is_minus_zero = |result| O::OP == BinaryOp::Multiply && result == 0 && (a | b) < 0;
        O::exact(a, b).filter(|&result| is_exact_as_real(result) && !is_minus_zero(result))
    }

    #[inline(always)]
    fn wrapping(a: i64, b: i64) -> i64 {
        O::wrapping(a, b)
    }

    #[inline(always)]
    fn real(a: f64, b: f64) -> f64 {
        O::real(a, b)
    }
}

pub trait Test {
    fn holds<T: PartialOrd>(a: T, b: T) -> bool;
}

macro_rules! tests {
    ($($name:ident $sign:tt),*) => {$(
        pub struct $name;

        impl Test for $name {
            #[inline(always)]
            fn holds<T: PartialOrd>(a: T, b: T) -> bool {
                a $sign b
            }
        }
    )*};
}

tests!(Less <, LessEqual <=, Greater >, GreaterEqual >=, Equal ==);

/// A test on two numbers or two characters.
#[inline(always)]
pub fn holds<T: Test>(a: Value, b: Value) -> Option<bool> {
    if let (Int(a), Int(b)) = (a, b) {
        return Some(T::holds(a, b));
    }
    cold_path();
    if let (Char(a), Char(b)) = (a, b) {
        Some(T::holds(a.code(), b.code()))
    } else {
        super::comparable_reals(a, b).map(|(a, b)| T::holds(a, b))
    }
}

/// A test of a number or a character against a small number.
#[inline(always)]
pub fn holds_with<T: Test>(a: Value, b: i64) -> Option<bool> {
    if let Int(a) = a {
        return Some(T::holds(a, b));
    }
    cold_path();
    match a {
        Real(a) => Some(T::holds(a.get(), b as f64)),
        Char(a) => Some(T::holds(a.code(), b)),
        _ => None,
    }
}

/// Two whole numbers, where a character and a truth value may be such too.
#[inline(always)]
pub fn wholes(rules: &Rules, a: Value, b: Value) -> Option<(i64, i64)> {
    let are_ints = matches!((a, b), (Int(_), Int(_)));
    if are_ints || rules.mixing == Mixing::Numeric { Some((a.as_int()?, b.as_int()?)) } else { None }
}

#[inline(always)]
pub fn stepped(a: Value, by: i8) -> Option<Value> {
    match a {
        Int(a) => a.checked_add(by.into()).map(Int),
        Real(a) => Some((a.get() + f64::from(by)).into()),
        _ => None,
    }
}

#[inline(always)]
pub fn shifted_32(a: Value, b: Value, left: bool) -> Option<Value> {
    let (Int(a), Int(b)) = (a, b) else { return None };
    Some(Int(if left { ((a << (b & 31)) as i32).into() } else { a >> (b & 31) }))
}

#[inline(always)]
pub fn ratio(a: Value, b: Value) -> Option<Value> {
    let (a, b) = match (a, b) {
        (Int(a), Int(b)) => (a as f64, b as f64),
        _ => reals(a, b)?,
    };
    (b != 0.0).then(|| (a / b).into())
}

#[inline(always)]
pub fn quotient(a: Value, b: Value, floor: bool) -> Option<Value> {
    if let (Int(a), Int(b @ 1..)) = (a, b) {
        return Some(Int(divide(a, b, floor).0));
    }
    cold_path();
    reals(a, b).filter(|&(_, b)| b != 0.0 && !floor).map(|(a, b)| (a / b).into())
}

#[inline(always)]
pub fn on_number(a: Value, whole: impl FnOnce(i64) -> Option<i64>, real: impl FnOnce(f64) -> f64) -> Option<Value> {
    match a {
        Int(a) => whole(a).map(Int),
        Real(a) => Some(real(a.get()).into()),
        _ => None,
    }
}

#[inline(always)]
pub fn extreme<const GREATEST: bool>(a: Value, b: Value) -> Option<Value> {
    if let (Int(a), Int(b)) = (a, b) {
        return Some(Int(if GREATEST { a.max(b) } else { a.min(b) }));
    }
    cold_path();
    // Dialects differ over a NaN and over the two zeros.
    match (a, b) {
        (Real(x), Real(y)) if x.get() < y.get() => Some(if GREATEST { b } else { a }),
        (Real(x), Real(y)) if x.get() > y.get() => Some(if GREATEST { a } else { b }),
        _ => None,
    }
}

#[inline(always)]
pub fn applied(heap: &Heap, formula: Formula, a: Value) -> Option<Value> {
    Some(match (formula, a) {
        (Formula::Root, Int(a @ 0..)) => (a as f64).sqrt().into(),
        (Formula::Root, Real(a)) if a.get() >= 0.0 => a.get().sqrt().into(),
        (Formula::Square, _) => on_number(a, |a| a.checked_mul(a), |a| a * a)?,
        (Formula::Floor | Formula::Truncated, Int(_)) => a,
        (Formula::Floor, Real(a)) => Int(floor(a.get())?),
        (Formula::Truncated, Real(a)) => Int(truncated(a.get())?),
        (Formula::IsOdd, Int(a)) => (a & 1 != 0).into(),
        (Formula::Code, Char(a)) if (0..0xd800).contains(&a.code()) => Int(a.code()),
        (Formula::Code, Value::Text(text)) if heap.find(text)?.length() == 1 => {
            Int(u32::from(heap.letter_at(text, 0)?).into())
        }
        (Formula::IsDigit, Char(a)) if a.get().is_ascii() => a.get().is_ascii_digit().into(),
        (Formula::CountDigit, Char(a)) if a.get().is_ascii() => Int(a.get().is_ascii_digit().into()),
        _ => return None,
    })
}

/// Of a real that every type of whole number has room for.
#[inline(always)]
pub fn truncated(real: f64) -> Option<i64> {
    (real.abs() < 2e9).then_some(real as i64)
}

/// JavaScript keeps the sign of a zero.
#[inline(always)]
pub fn floor(real: f64) -> Option<i64> {
    let cut = (real.abs() < 9e15 && real.to_bits() != (-0f64).to_bits()).then_some(real as i64)?;
    Some(cut - i64::from(cut as f64 > real))
}
