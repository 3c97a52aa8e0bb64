//! Arithmetic.

use std::hint::cold_path;

use super::Lesson;
use super::turn::{Handler, InB, Number, Op, Operand, Turn};
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::bytecode::{Formula, Mixing, Overflow, Register};
use crate::lang::runtime::Value::{self, Int, Real};
use crate::lang::syntax::ast::{BinaryOp, UnaryOp};
use crate::lang::vm::shortcuts::*;

pub fn choose(lesson: &Lesson, instruction: Instruction) -> Option<Op> {
    let op = |run, to, a, b| Op { run, to, a, b, ..lesson.blank };
    let with = |run, to, a, number: i32| Op { number: number.into(), ..op(run, to, a, 0) };
    let is_wide = has_wide_numbers(lesson.rules);
    Some(match instruction {
        Add { to, a, b, in_place } => operator::<Sum>(lesson, to, a, b, in_place),
        AddRounded { to, a, b } => operator::<Rounded<Sum>>(lesson, to, a, b, false),
        Subtract { to, a, b, .. } => operator::<Difference>(lesson, to, a, b, false),
        Multiply { to, a, b, in_place } => operator::<Product>(lesson, to, a, b, in_place),
        MultiplyRounded { to, a, b } => operator::<Rounded<Product>>(lesson, to, a, b, false),
        AddInt { to, a, b, in_place } => operator_with::<Sum>(lesson, to, a, b, in_place),
        SubtractInt { to, a, b } => operator_with::<Difference>(lesson, to, a, b, false),
        MultiplyInt { to, a, b, in_place } if is_wide => operator_with::<Product>(lesson, to, a, b, in_place),
        MultiplyInt { to, a, b, in_place } => operator_with::<Rounded<Product>>(lesson, to, a, b, in_place),
        Step { to, a, by } => Op { by, ..op(handler!(|turn| turn.give(stepped(turn.a(), turn.op.by)?)), to, a, 0) },

        Add32 { to, a, b } => op(narrow::<Sum, InB>(lesson, a, lesson.value(b)), to, a, b),
        Subtract32 { to, a, b } => op(narrow::<Difference, InB>(lesson, a, lesson.value(b)), to, a, b),
        Multiply32 { to, a, b } => op(narrow::<Product, InB>(lesson, a, lesson.value(b)), to, a, b),
        AddInt32 { to, a, b } => with(narrow::<Sum, Number>(lesson, a, Int(0)), to, a, b),
        MultiplyInt32 { to, a, b } => with(narrow::<Product, Number>(lesson, a, Int(0)), to, a, b),
        Shift32 { to, a, b, left: true } => {
            op(handler!(|turn| turn.give(shifted_32(turn.a(), turn.b(), true)?)), to, a, b)
        }
        Shift32 { to, a, b, .. } => op(handler!(|turn| turn.give(shifted_32(turn.a(), turn.b(), false)?)), to, a, b),

        Divide { to, a, b } => op(handler!(|turn| turn.give(ratio(turn.a(), turn.b())?)), to, a, b),
        Quotient { to, a, b, floor } => Op { flag: floor, ..op(handler!(any_quotient::<InB>), to, a, b) },
        // In JavaScript what a negative number leaves over may be -0, and so is the negation of 0.
        Modulo { to, a, b, .. } if !is_wide => op(
            handler!(|turn| on_wholes::<InB>(turn, |a, b| (a >= 0 && b > 0).then(|| divide(a, b, false).1))),
            to,
            a,
            b,
        ),
        ModuloInt { to, a, b: b @ 1.., floor } if !is_wide => {
            by_constant(op(handler!(unsigned_remainder), to, a, 0), b, floor)
        }
        Unary { to, a, op: UnaryOp::Negate } if !is_wide => op(
            handler!(|turn| turn.give(on_number(turn.a(), |a| a.checked_neg().filter(|_| a != 0), |a| -a)?)),
            to,
            a,
            0,
        ),
        Modulo { to, a, b, floor } => Op { flag: floor, ..op(handler!(remainder), to, a, b) },
        QuotientInt { to, a, b: b @ 1.., floor } if !lesson.is_mixed && matches!(lesson.value(a), Int(_)) => {
            by_constant(op(handler!(|turn| turn.give(Int(divided(turn)?.0))), to, a, 0), b, floor)
        }
        QuotientInt { to, a, b, floor } => Op { flag: floor, ..with(handler!(any_quotient::<Number>), to, a, b) },
        ModuloInt { to, a, b: b @ 1.., floor } => {
            by_constant(op(handler!(|turn| turn.give(Int(divided(turn)?.1))), to, a, 0), b, floor)
        }

        MaskInt { to, a, b } => with(handler!(|turn| on_wholes::<Number>(turn, |a, b| Some(a & b))), to, a, b),
        ShiftRightInt { to, a, b } => {
            with(handler!(|turn| on_wholes::<Number>(turn, |a, b| Some(a >> (b & 31)))), to, a, b)
        }
        Binary { to, a, b, op: sign, .. } => Op { flag: is_wide, ..op(bits(sign)?, to, a, b) },
        Unary { to, a, op: UnaryOp::Negate } => {
            op(handler!(|turn| turn.give(on_number(turn.a(), i64::checked_neg, |a| -a)?)), to, a, 0)
        }
        Unary { to, a, op: UnaryOp::BitNot } if is_wide => {
            op(handler!(|turn| on_wholes::<Number>(turn, |a, _| Some(!a))), to, a, 0)
        }
        Abs { to, a, .. } => op(handler!(|turn| turn.give(on_number(turn.a(), i64::checked_abs, f64::abs)?)), to, a, 0),
        Apply { to, a, formula, .. } => op(by_formula(formula), to, a, 0),
        Min { to, a, b, .. } => op(handler!(|turn| turn.give(extreme::<false>(turn.a(), turn.b())?)), to, a, b),
        Max { to, a, b, .. } => op(handler!(|turn| turn.give(extreme::<true>(turn.a(), turn.b())?)), to, a, b),
        _ => return None,
    })
}

fn operator<O: Operator>(lesson: &Lesson, to: Register, a: Register, b: Register, in_place: bool) -> Op {
    Op { run: by_kinds::<O, InB>(lesson, lesson.value(a), lesson.value(b)), to, a, b, flag: in_place, ..lesson.blank }
}

fn operator_with<O: Operator>(lesson: &Lesson, to: Register, a: Register, b: i32, in_place: bool) -> Op {
    Op {
        run: by_kinds::<O, Number>(lesson, lesson.value(a), Int(0)),
        to,
        a,
        number: b.into(),
        flag: in_place,
        ..lesson.blank
    }
}

fn by_kinds<O: Operator, B: Operand>(lesson: &Lesson, a: Value, b: Value) -> Handler {
    match (a, b) {
        (Int(_) | Value::Big(_), Int(_) | Value::Big(_) | Value::Char(_))
            if lesson.rules.overflow == Overflow::Wraps && (lesson.is_mixed || !matches!((a, b), (Int(_), Int(_)))) =>
        {
            match lesson.rules.mixing {
                Mixing::Numeric => handler!(on_64_bits::<O, B, true>),
                _ => handler!(on_64_bits::<O, B, false>),
            }
        }
        _ if lesson.is_mixed => handler!(on_any::<O, B>),
        (Int(_), Int(_)) if lesson.rules.overflow == Overflow::Wraps => {
            handler!(|turn| on_wholes::<B>(turn, |a, b| Some(O::wrapping(a, b))))
        }
        (Int(_), Int(_)) => handler!(|turn| on_wholes::<B>(turn, O::exact)),
        (Real(_), Real(_)) => handler!(|turn| B::reals(turn).and_then(|(a, b)| turn.give(O::real(a, b).into()))),
        (Int(_) | Real(_), Int(_) | Real(_)) => {
            handler!(|turn| reals(turn.a(), B::value(turn)).and_then(|(a, b)| turn.give(O::real(a, b).into())))
        }
        _ => handler!(on_any::<O, B>),
    }
}

#[inline(always)]
fn on_wholes<B: Operand>(turn: &mut Turn, work: impl FnOnce(i64, i64) -> Option<i64>) -> Option<()> {
    let (a, b) = B::wholes(turn)?;
    turn.give(Int(work(a, b)?))
}

#[inline(always)]
fn on_any<O: Operator, B: Operand>(turn: &mut Turn) -> Option<()> {
    if on_wholes::<B>(turn, O::exact).is_some() {
        return Some(());
    }
    let (a, b, in_place) = (turn.a(), B::value(turn), turn.op.flag);
    if let Some((a, b)) = reals(a, b) {
        return turn.give(O::real(a, b).into());
    }
    let (heap, rules) = turn.heap_and_rules();
    let (result, steps) = operated::<O>(heap, rules, a, b, in_place)?;
    turn.give_made(result, steps)
}

/// The bits of a whole number, where numbers wrap and a big one is unsigned.
#[inline(always)]
pub fn bits_of(turn: &Turn, value: Value) -> Option<i64> {
    match value {
        Int(int) => Some(int),
        Value::Big(big) => {
            u64::try_from(&turn.object(big).filter(|big| !big.is_declared)?.number).ok().map(u64::cast_signed)
        }
        _ => None,
    }
}

/// As a hash is worked out.
#[inline(always)]
fn on_64_bits<O: Operator, B: Operand, const TAKES_LETTERS: bool>(turn: &mut Turn) -> Option<()> {
    let (a, b) = (turn.a(), B::value(turn));
    let second = if TAKES_LETTERS && matches!(b, Value::Char(_)) { b.as_int() } else { bits_of(turn, b) };
    let (Some(first), Some(second)) = (bits_of(turn, a), second) else {
        cold_path();
        return on_any::<O, B>(turn);
    };
    let bits = O::wrapping(first, second);
    if matches!(a, Value::Big(_)) || matches!(b, Value::Big(_)) {
        let result = new_unsigned(turn.heap(), bits as u64);
        turn.give_made(result, ALLOCATION_STEPS)
    } else {
        turn.give(Int(bits))
    }
}

/// For a result that is stored as an `int`.
fn narrow<O: Operator, B: Operand>(lesson: &Lesson, a: Register, b: Value) -> Handler {
    let are_ints = matches!((lesson.value(a), b), (Int(_), Int(_))) && !lesson.is_mixed;
    match (lesson.rules.overflow, lesson.rules.mixing) {
        (Overflow::Wraps, Mixing::Numeric) if !are_ints => {
            handler!(|turn| turn.give(Int((O::wrapping(turn.a().as_int()?, B::value(turn).as_int()?) as i32).into())))
        }
        (Overflow::Wraps, _) => handler!(|turn| on_wholes::<B>(turn, |a, b| Some((O::wrapping(a, b) as i32).into()))),
        _ => handler!(|turn| on_wholes::<B>(turn, |a, b| i32::try_from(O::wrapping(a, b)).ok().map(i64::from))),
    }
}

#[inline(always)]
fn any_quotient<B: Operand>(turn: &mut Turn) -> Option<()> {
    turn.give(quotient(turn.a(), B::value(turn), turn.op.flag)?)
}

#[inline(always)]
fn remainder(turn: &mut Turn) -> Option<()> {
    let floor = turn.op.flag;
    on_wholes::<InB>(turn, |a, b| (b > 0).then(|| divide(a, b, floor).1))
}

#[inline(always)]
fn unsigned_remainder(turn: &mut Turn) -> Option<()> {
    let Int(0..) = turn.a() else { return None };
    turn.give(Int(divided(turn)?.1))
}

/// Dividing takes several times as long as multiplying by this, which is a share of 2⁶⁴.
pub fn reciprocal(divisor: i64) -> i64 {
    (u64::MAX / divisor as u64) as i64
}

fn by_constant(op: Op, divisor: i32, floor: bool) -> Op {
    Op { number: reciprocal(divisor.into()), target: divisor as u32, flag: floor, ..op }
}

/// The quotient and the remainder, for an op that `by_constant` made.
#[inline(always)]
fn divided(turn: &Turn) -> Option<(i64, i64)> {
    let (Int(a), b @ 1..) = (turn.a(), i64::from(turn.op.target)) else { return None };
    if a < 0 {
        cold_path();
        return Some(divide(a, b, turn.op.flag));
    }
    Some(divided_by_constant(a, b, turn.op.number))
}

/// `a` is not negative.
#[inline(always)]
pub fn divided_by_constant(a: i64, b: i64, reciprocal: i64) -> (i64, i64) {
    // It is at most one too small.
    let guess = ((a as u64 as u128 * u128::from(reciprocal as u64)) >> 64) as i64;
    let rest = a.wrapping_sub(guess.wrapping_mul(b));
    if rest < b { (guess, rest) } else { (guess + 1, rest - b) }
}

fn by_formula(formula: Formula) -> Handler {
    macro_rules! among {
        ($($name:ident)|*) => {
            match formula {
                $(Formula::$name => handler!(|turn| turn.give(applied(&turn.vm.heap, Formula::$name, turn.a())?)),)*
            }
        };
    }

    among!(Root | Square | Floor | Truncated | IsOdd | Code | IsDigit | CountDigit)
}

fn bits(sign: BinaryOp) -> Option<Handler> {
    #[inline(always)]
    fn apply(turn: &mut Turn, sign: BinaryOp) -> Option<()> {
        let op = turn.op;
        on_wholes::<InB>(turn, |a, b| on_bits(sign, a, b, || op.flag))
    }

    Some(match sign {
        BinaryOp::BitAnd => handler!(|turn| apply(turn, BinaryOp::BitAnd)),
        BinaryOp::BitOr => handler!(|turn| apply(turn, BinaryOp::BitOr)),
        BinaryOp::BitXor => handler!(|turn| apply(turn, BinaryOp::BitXor)),
        BinaryOp::ShiftLeft => handler!(|turn| apply(turn, BinaryOp::ShiftLeft)),
        BinaryOp::ShiftRight => handler!(|turn| apply(turn, BinaryOp::ShiftRight)),
        BinaryOp::Power => handler!(|turn| apply(turn, BinaryOp::Power)),
        _ => return None,
    })
}
