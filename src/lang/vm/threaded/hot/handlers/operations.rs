//! Arithmetic on bare numbers. Each gives up where its result would depend on the dialect.

use std::marker::PhantomData;

use super::Source;
use crate::lang::bytecode::{Register, ShapeId};
use crate::lang::runtime::Value;
use crate::lang::syntax::ast::BinaryOp;
use crate::lang::vm::shortcuts::{Operator, divide, fits, floor, on_bits, truncated};
use crate::lang::vm::threaded::hot::kinds::{Bare, Chars, Ints, Reals, Truths};
use crate::lang::vm::threaded::numbers::divided_by_constant;
use crate::lang::vm::threaded::turn::Turn;

pub trait Operation {
    type Kind: Bare;

    /// `after` is what the slot after `b` holds, which for a constant divisor is its reciprocal.
    fn apply(a: i64, b: i64, after: i64) -> Option<i64>;

    #[inline(always)]
    fn with_slot(turn: &Turn, a: i64, b: Register) -> Option<i64> {
        Self::apply(a, turn.slot(b), turn.vm.hot.slots[usize::from(b) + 1])
    }
}

/// An operation on the slots `a` and `b`.
pub struct Of<O>(PhantomData<O>);

impl<O: Operation> Source for Of<O> {
    type Kind = O::Kind;

    #[inline(always)]
    fn get(turn: &Turn) -> Option<i64> {
        O::with_slot(turn, turn.slot(turn.op.a), turn.op.b)
    }
}

/// The slot `a` as a value of this kind.
pub struct Same<K>(PhantomData<K>);

impl<K: Bare> Source for Same<K> {
    type Kind = K;

    #[inline(always)]
    fn get(turn: &Turn) -> Option<i64> {
        Some(turn.slot(turn.op.a))
    }
}

/// A kind that can take part in an operation on reals.
pub trait Numeric {
    fn real(bare: i64) -> f64;
}

impl Numeric for Ints {
    #[inline(always)]
    fn real(bare: i64) -> f64 {
        bare as f64
    }
}

impl Numeric for Reals {
    #[inline(always)]
    fn real(bare: i64) -> f64 {
        f64::from_bits(bare as u64)
    }
}

#[inline(always)]
fn bits(real: f64) -> Option<i64> {
    Some(real.to_bits() as i64)
}

macro_rules! operations {
    ($($name:ident $(<$($type:ident: $bound:ident $(= $usual:ty)?),*>)? -> $kind:ty = |$a:pat_param, $b:pat_param $(, $after:ident)?| $result:expr;)*) => {$(
        pub struct $name$(<$($type $(= $usual)?),*>(PhantomData<($($type,)*)>))?;

        impl$(<$($type: $bound),*>)? Operation for $name$(<$($type),*>)? {
            type Kind = $kind;

            #[inline(always)]
            fn apply($a: i64, $b: i64, _after: i64) -> Option<i64> {
                $(let $after = _after;)?
                $result
            }
        }
    )*};
}

operations! {
    Mirrored<O: Operation> -> O::Kind = |a, b| O::apply(b, a, 0);

    Exact<O: Operator> -> Ints = |a, b| O::exact(a, b);
    Exact32<O: Operator> -> Ints = |a, b| i32::try_from(O::wrapping(a, b)).ok().map(i64::from);
    Wrapping<O: Operator> -> Ints = |a, b| Some(O::wrapping(a, b));
    Wrapping32<O: Operator> -> Ints = |a, b| Some((O::wrapping(a, b) as i32).into());

    FloorQuotient -> Ints = |a, b| (b > 0).then(|| divide(a, b, true).0);
    FloorRemainder -> Ints = |a, b| (b > 0).then(|| divide(a, b, true).1);
    CutQuotient -> Ints = |a, b| (b > 0).then(|| a / b);
    CutRemainder -> Ints = |a, b| (b > 0).then(|| a % b);
    ConstantQuotient -> Ints = |a, b, reciprocal| (a >= 0).then(|| divided_by_constant(a, b, reciprocal).0);
    ConstantRemainder -> Ints = |a, b, reciprocal| (a >= 0).then(|| divided_by_constant(a, b, reciprocal).1);
    // The same two for a power of two, which is given as its exponent and as a mask.
    HighBits -> Ints = |a, b| (a >= 0).then(|| a >> (b & 31));
    LowBits -> Ints = |a, b| (a >= 0).then_some(a & b);

    BitAnd -> Ints = |a, b| Some(a & b);
    BitOr -> Ints = |a, b| Some(a | b);
    BitXor -> Ints = |a, b| Some(a ^ b);
    ShiftLeft -> Ints = |a, b| on_bits(BinaryOp::ShiftLeft, a, b, || true);
    ShiftRight -> Ints = |a, b| on_bits(BinaryOp::ShiftRight, a, b, || true);
    ShiftLeft32 -> Ints = |a, b| Some(((a << (b & 31)) as i32).into());
    ShiftRight32 -> Ints = |a, b| Some(a >> (b & 31));

    Least -> Ints = |a, b| Some(a.min(b));
    Greatest -> Ints = |a, b| Some(a.max(b));
    Magnitude -> Ints = |a, _| a.checked_abs();
    Fitting -> Ints = |a, shape| fits(ShapeId(shape as u16), Value::Int(a)).then_some(a);

    OnReals<O: Operator, A: Numeric = Reals, B: Numeric = Reals> -> Reals = |a, b| bits(O::real(A::real(a), B::real(b)));
    Ratio<A: Numeric, B: Numeric> -> Reals = |a, b| bits(A::real(a) / B::real(b)).filter(|_| B::real(b) != 0.0);
    AsReal -> Reals = |a, _| bits(a as f64);
    Root<A: Numeric> -> Reals = |a, _| bits(A::real(a).sqrt()).filter(|_| A::real(a) >= 0.0);
    Floor -> Ints = |a, _| floor(Reals::real(a));
    Truncated -> Ints = |a, _| truncated(Reals::real(a));
    AnyBits -> Truths = |a, mask| Some((a & mask != 0).into());
    AsLetter -> Chars = |a, _| (0..128).contains(&a).then_some(a);
    RealOpposite -> Reals = |a, _| bits(-Reals::real(a));
    RealMagnitude -> Reals = |a, _| bits(Reals::real(a).abs());
}
