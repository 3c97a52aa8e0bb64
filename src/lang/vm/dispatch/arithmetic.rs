//! Operators on numbers. Each tries two whole numbers, then reals, then one shortcut.

use std::hint::cold_path;
use std::marker::PhantomData;

use super::stretch::{Flow, QUICK_STEPS, Registers, Stretch, general, or_general};
use crate::lang::bytecode::{Mixing, Overflow, Register, ShapeId};
use crate::lang::runtime::Value::{self, Int, Real};
use crate::lang::syntax::ast::BinaryOp;
use crate::lang::vm::shortcuts::*;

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
        O::exact(a, b).filter(|&result| is_exact_as_real(result))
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

impl<const QUICK: bool> Stretch<'_, QUICK> {
    #[inline(always)]
    pub fn operate<O: Operator>(
        &mut self,
        r: &mut Registers,
        to: Register,
        a: Register,
        b: Register,
        in_place: bool,
    ) -> Flow {
        if let Int(a) = r[a] {
            if let Int(b) = r[b]
                && let Some(result) = O::exact(a, b)
            {
                r[to] = Int(result);
                return Ok(());
            }
        } else if let (Real(a), Real(b)) = (r[a], r[b]) {
            r[to] = O::real(a.get(), b.get()).into();
            return Ok(());
        }
        cold_path();
        self.operate_on_others::<O>(r, to, a, r[b], in_place)
    }

    #[inline(always)]
    pub fn operate_with<O: Operator>(
        &mut self,
        r: &mut Registers,
        to: Register,
        a: Register,
        b: i32,
        in_place: bool,
    ) -> Flow {
        if let Int(a) = r[a]
            && let Some(result) = O::exact(a, b.into())
            && (O::OP != BinaryOp::Multiply || is_exact_as_real(result) || has_wide_numbers(self.rules()))
        {
            r[to] = Int(result);
            return Ok(());
        }
        cold_path();
        self.operate_on_others::<O>(r, to, a, Int(b.into()), in_place)
    }

    #[inline(always)]
    fn operate_on_others<O: Operator>(
        &mut self,
        r: &mut Registers,
        to: Register,
        a: Register,
        b: Value,
        in_place: bool,
    ) -> Flow {
        if let Some((a, b)) = reals(r[a], b) {
            r[to] = O::real(a, b).into();
            return Ok(());
        }
        if let (BinaryOp::Add, Value::Text(first)) = (O::OP, r[a]) {
            let result = or_general(joined(self.heap, first, b, in_place))?;
            return self.give_new(&mut r[to], result);
        }
        self.unusual()?;
        let rules = self.rules();
        if let Some((a, b)) = self.wholes(r[a], b)
            && rules.overflow == Overflow::Wraps
        {
            r[to] = Int(O::wrapping(a, b));
            return Ok(());
        }
        let result = or_general(on_heap(self.heap, rules, O::OP, &r[a], b, in_place))?;
        self.give_new(&mut r[to], result)
    }

    /// Two whole numbers, where a character and a truth value may be such too.
    #[inline(always)]
    fn wholes(&self, a: Value, b: Value) -> Option<(i64, i64)> {
        let are_ints = matches!((a, b), (Int(_), Int(_)));
        if are_ints || self.rules().mixing == Mixing::Numeric { Some((a.as_int()?, b.as_int()?)) } else { None }
    }

    #[inline(always)]
    pub fn step(a: Value, by: i8) -> Flow<Value> {
        match a {
            Int(a) => or_general(a.checked_add(by.into())).map(Int),
            Real(a) => Ok((a.get() + f64::from(by)).into()),
            _ => general(),
        }
    }

    #[inline(always)]
    pub fn in_32_bits<O: Operator>(&self, a: Value, b: Value) -> Flow<Value> {
        let exact = match (a, b) {
            (Int(a), Int(b)) => O::wrapping(a, b),
            _ => {
                cold_path();
                if let Some((a, b)) = self.wholes(a, b) {
                    O::wrapping(a, b)
                } else {
                    self.unusual()?;
                    let (a, b) = or_general(reals(a, b))?;
                    return or_general(converted_number(ShapeId::INT, O::real(a, b).into()));
                }
            }
        };
        let narrow = i64::from(exact as i32);
        if narrow != exact {
            cold_path();
            if self.rules().overflow != Overflow::Wraps {
                return general();
            }
        }
        Ok(Int(narrow))
    }

    #[inline(always)]
    pub fn shift_32(a: Value, b: Value, left: bool) -> Flow<Value> {
        let (Int(a), Int(b)) = (a, b) else { return general() };
        Ok(Int(if left { ((a << (b & 31)) as i32).into() } else { a >> (b & 31) }))
    }

    #[inline(always)]
    pub fn ratio(a: Value, b: Value) -> Flow<Value> {
        let (a, b) = match (a, b) {
            (Int(a), Int(b)) => (a as f64, b as f64),
            _ => or_general(reals(a, b))?,
        };
        if b == 0.0 { general() } else { Ok((a / b).into()) }
    }

    #[inline(always)]
    pub fn quotient(a: Value, b: Value, floor: bool) -> Flow<Value> {
        if let (Int(a), Int(b @ 1..)) = (a, b) {
            return Ok(Int(divide(a, b, floor).0));
        }
        cold_path();
        or_general(reals(a, b).filter(|&(_, b)| b != 0.0 && !floor)).map(|(a, b)| (a / b).into())
    }

    #[inline(always)]
    pub fn remainder(&mut self, a: &Value, b: Value, floor: bool) -> Flow<Value> {
        let Int(b @ 1..) = b else { return general() };
        if let Int(a) = *a {
            return Ok(Int(divide(a, b, floor).1));
        }
        self.unusual()?;
        let a = or_general(as_unsigned(self.heap, self.rules(), a))?;
        self.pay(QUICK_STEPS);
        Ok(Int((a % b as u64) as i64))
    }

    #[inline(always)]
    pub fn on_whole(a: Value, work: impl FnOnce(i64) -> i64) -> Flow<Value> {
        if let Int(a) = a { Ok(Int(work(a))) } else { general() }
    }

    #[inline(always)]
    pub fn inverted(&self, a: Value) -> Flow<Value> {
        if has_wide_numbers(self.rules()) { Self::on_whole(a, |a| !a) } else { general() }
    }

    #[inline(always)]
    pub fn binary(&mut self, r: &mut Registers, to: Register, a: Register, b: Register, op: BinaryOp) -> Flow {
        if let (Int(a), Int(b)) = (r[a], r[b]) {
            let (program, pc) = (self.program, self.pc);
            r[to] = Int(or_general(on_bits(op, a, b, move || &program.code.function_at(pc).rules))?);
            return Ok(());
        }
        self.unusual()?;
        if let (Real(a), Int(2), BinaryOp::Power) = (r[a], r[b], op) {
            r[to] = or_general(Some(a.get() * a.get()).filter(|square| square.is_normal()))?.into();
            return Ok(());
        }
        let result = or_general(on_unsigned(self.heap, self.rules(), op, r[a], r[b]))?;
        self.give_new(&mut r[to], result)
    }

    #[inline(always)]
    pub fn on_number(a: Value, whole: fn(i64) -> Option<i64>, real: fn(f64) -> f64) -> Flow<Value> {
        match a {
            Int(a) => or_general(whole(a)).map(Int),
            Real(a) => Ok(real(a.get()).into()),
            _ => general(),
        }
    }

    #[inline(always)]
    pub fn extreme<const GREATEST: bool>(a: Value, b: Value) -> Flow<Value> {
        if let (Int(a), Int(b)) = (a, b) {
            return Ok(Int(if GREATEST { a.max(b) } else { a.min(b) }));
        }
        cold_path();
        // Dialects differ over a NaN and over the two zeros.
        match (a, b) {
            (Real(x), Real(y)) if x.get() < y.get() => Ok(if GREATEST { b } else { a }),
            (Real(x), Real(y)) if x.get() > y.get() => Ok(if GREATEST { a } else { b }),
            _ => general(),
        }
    }
}
