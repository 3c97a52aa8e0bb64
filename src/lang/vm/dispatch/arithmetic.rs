//! Operators on numbers. Each tries two whole numbers, then reals, then one shortcut.

use std::hint::cold_path;

use super::stretch::{Flow, Registers, Stretch, general, or_general};
use crate::lang::bytecode::{Overflow, Register, ShapeId};
use crate::lang::runtime::Value::{self, Int, Real};
use crate::lang::syntax::ast::BinaryOp;
use crate::lang::vm::shortcuts::*;

impl<const WATCHED: bool> Stretch<'_, WATCHED> {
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
        let (result, steps) = or_general(operated::<O>(self.heap, self.rules(), r[a], b, in_place))?;
        r[to] = result;
        self.worked(steps)
    }

    #[inline(always)]
    pub fn in_32_bits<O: Operator>(&self, a: Value, b: Value) -> Flow<Value> {
        let exact = match (a, b) {
            (Int(a), Int(b)) => O::wrapping(a, b),
            _ => {
                cold_path();
                if let Some((a, b)) = wholes(self.rules(), a, b) {
                    O::wrapping(a, b)
                } else {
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
    pub fn remainder(&mut self, a: &Value, b: Value, floor: bool) -> Flow<Value> {
        let Int(b @ 1..) = b else { return general() };
        if let Int(a) = *a {
            let rest = divide(a, b, floor).1;
            if a < 0 && rest == 0 && !floor && !has_wide_numbers(self.rules()) {
                return Ok((-0.0).into());
            }
            return Ok(Int(rest));
        }
        let a = or_general(as_unsigned(self.heap, self.rules(), *a))?;
        self.pay(QUICK_STEPS);
        Ok(Int((a % b as u64) as i64))
    }

    #[inline(always)]
    pub fn on_whole(a: Value, work: impl FnOnce(i64) -> i64) -> Flow<Value> {
        if let Int(a) = a { Ok(Int(work(a))) } else { general() }
    }

    #[inline(always)]
    pub fn negated(&self, a: Value) -> Flow<Value> {
        match a {
            Int(0) if !has_wide_numbers(self.rules()) => Ok((-0.0).into()),
            _ => or_general(on_number(a, i64::checked_neg, |a| -a)),
        }
    }

    #[inline(always)]
    pub fn inverted(&self, a: Value) -> Flow<Value> {
        if has_wide_numbers(self.rules()) { Self::on_whole(a, |a| !a) } else { general() }
    }

    #[inline(always)]
    pub fn binary(&mut self, r: &mut Registers, to: Register, a: Register, b: Register, op: BinaryOp) -> Flow {
        if let (Int(a), Int(b)) = (r[a], r[b]) {
            let (program, pc) = (self.program, self.pc);
            r[to] = Int(or_general(on_bits(op, a, b, move || has_wide_numbers(&program.code.function_at(pc).rules)))?);
            return Ok(());
        }
        if let (Real(a), Int(2), BinaryOp::Power) = (r[a], r[b], op) {
            r[to] = or_general(Some(a.get() * a.get()).filter(|square| square.is_normal()))?.into();
            return Ok(());
        }
        let result = or_general(on_unsigned(self.heap, self.rules(), op, r[a], r[b]))?;
        self.give_new(&mut r[to], result)
    }
}
