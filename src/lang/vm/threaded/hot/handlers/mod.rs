//! The handlers that only copies have. In their ops `a`, `b`, `c` and `d` mostly name slots, and `to` a register with its slot.
//!
//! Most are put together from a [`Source`], which works a value out, and a [`Sink`], which says what else is done with it.

mod control;
mod operations;
mod spots;

pub use self::control::*;
pub use self::operations::*;
pub use self::spots::*;
use super::kinds::{Bare, Ints, Reals};
use crate::lang::bytecode::Register;
use crate::lang::vm::shortcuts::{Difference, Equal, Greater, Less, Product, Sum, Test};
use crate::lang::vm::threaded::turn::{Handler, Turn};

pub trait Source {
    type Kind: Bare;

    fn get(turn: &Turn) -> Option<i64>;
}

#[derive(Clone, Copy)]
pub enum Sink {
    /// Nothing but keeping it in `to`.
    Keep,
    /// Jumps by its order with the slot `d`.
    Jump(Order),
    /// Works on it and the slot `d`, and keeps that in the register that `target` names. It says whether that is `to`.
    Then(Then, bool),
}

/// The operations that often come second.
#[derive(Clone, Copy)]
pub enum Then {
    Sum,
    Sum32,
    Difference,
    Difference32,
    /// The slot less the first result, as in the next one and in `RealRest`.
    Rest,
    Rest32,
    Product,
    BitAnd,
    Remainder,
    Least,
    Greatest,
    RealSum,
    RealDifference,
    RealRest,
    RealProduct,
    /// Only copies the slot `d`, whatever came first.
    Copy,
}

impl Then {
    /// The same with its operands the other way round.
    pub fn mirrored(self) -> Option<Self> {
        Some(match self {
            Self::Difference => Self::Rest,
            Self::Difference32 => Self::Rest32,
            Self::RealDifference => Self::RealRest,
            Self::Remainder | Self::Rest | Self::Rest32 | Self::RealRest => return None,
            commutes => commutes,
        })
    }
}

/// Whether one whole number is less than, equal to or greater than another, or with `when` false is not.
#[derive(Clone, Copy)]
pub struct Order {
    pub is: std::cmp::Ordering,
    pub when: bool,
}

impl Order {
    pub fn mirrored(self) -> Self {
        Self { is: self.is.reverse(), ..self }
    }
}

/// A source with the sinks that it has handlers for. Each such pair is code, so only common sources have many.
#[derive(Clone, Copy)]
pub struct Making {
    sinks: fn(Sink) -> Option<Handler>,
    /// What it is when it follows another.
    pub then: Option<Then>,
}

impl Making {
    pub fn alone<S: Source>() -> Self {
        Self { sinks: keeping::<S>, then: None }
    }

    pub fn tested<S: Source>() -> Self {
        Self { sinks: jumping::<S>, then: None }
    }

    pub fn whole<S: Source<Kind = Ints>>() -> Self {
        Self { sinks: with_wholes::<S>, then: None }
    }

    pub fn real<S: Source<Kind = Reals>>() -> Self {
        Self { sinks: with_reals::<S>, then: None }
    }

    pub fn or_second(self, then: Then) -> Self {
        Self { then: Some(then), ..self }
    }

    pub fn handler(self, sink: Sink) -> Option<Handler> {
        (self.sinks)(sink)
    }
}

/// A handler for an order, in which `$act` has its test and its `when` as its last generic arguments.
macro_rules! by_order {
    ($order:expr, $act:ident $(, $source:ty)?) => {
        match ($order.is, $order.when) {
            (std::cmp::Ordering::Less, true) => handler!($act::<$($source,)? Less, true>),
            (std::cmp::Ordering::Less, false) => handler!($act::<$($source,)? Less, false>),
            (std::cmp::Ordering::Equal, true) => handler!($act::<$($source,)? Equal, true>),
            (std::cmp::Ordering::Equal, false) => handler!($act::<$($source,)? Equal, false>),
            (std::cmp::Ordering::Greater, true) => handler!($act::<$($source,)? Greater, true>),
            (std::cmp::Ordering::Greater, false) => handler!($act::<$($source,)? Greater, false>),
        }
    };
}

pub fn comparison(order: Order) -> Handler {
    by_order!(order, compare)
}

fn keeping<S: Source>(sink: Sink) -> Option<Handler> {
    matches!(sink, Sink::Keep).then_some(handler!(keep::<S>))
}

fn jumping<S: Source>(sink: Sink) -> Option<Handler> {
    if let Sink::Jump(order) = sink { Some(by_order!(order, keep_and_compare, S)) } else { keeping::<S>(sink) }
}

fn with_wholes<S: Source>(sink: Sink) -> Option<Handler> {
    Some(match sink {
        Sink::Then(Then::Sum, replaces) => both::<S, Exact<Sum>>(replaces),
        Sink::Then(Then::Sum32, replaces) => both::<S, Exact32<Sum>>(replaces),
        Sink::Then(Then::Difference, replaces) => both::<S, Exact<Difference>>(replaces),
        Sink::Then(Then::Difference32, replaces) => both::<S, Exact32<Difference>>(replaces),
        Sink::Then(Then::Rest, replaces) => both::<S, Mirrored<Exact<Difference>>>(replaces),
        Sink::Then(Then::Rest32, replaces) => both::<S, Mirrored<Exact32<Difference>>>(replaces),
        Sink::Then(Then::BitAnd, replaces) => both::<S, BitAnd>(replaces),
        Sink::Then(Then::Product, replaces) => both::<S, Exact<Product>>(replaces),
        Sink::Then(Then::Remainder, replaces) => both::<S, ConstantRemainder>(replaces),
        Sink::Then(Then::Least, replaces) => both::<S, Least>(replaces),
        Sink::Then(Then::Greatest, replaces) => both::<S, Greatest>(replaces),
        Sink::Then(Then::Copy, _) => handler!(keep_and_copy::<S>),
        _ => return jumping::<S>(sink),
    })
}

fn with_reals<S: Source>(sink: Sink) -> Option<Handler> {
    Some(match sink {
        Sink::Then(Then::RealSum, replaces) => both::<S, OnReals<Sum>>(replaces),
        Sink::Then(Then::RealDifference, replaces) => both::<S, OnReals<Difference>>(replaces),
        Sink::Then(Then::RealRest, replaces) => both::<S, Mirrored<OnReals<Difference>>>(replaces),
        Sink::Then(Then::RealProduct, replaces) => both::<S, OnReals<Product>>(replaces),
        _ => return keeping::<S>(sink),
    })
}

fn both<S: Source, O: Operation>(replaces: bool) -> Handler {
    if replaces { handler!(keep_both::<S, O, true>) } else { handler!(keep_both::<S, O, false>) }
}

impl Turn<'_, '_> {
    #[inline(always)]
    fn slot(&self, slot: Register) -> i64 {
        self.vm.hot.slots[usize::from(slot)]
    }

    #[inline(always)]
    fn fill(&mut self, slot: Register, bare: i64) {
        self.vm.hot.slots[usize::from(slot)] = bare;
    }

    #[inline(always)]
    fn keep<K: Bare>(&mut self, register: Register, bare: i64) {
        self.fill(register, bare);
        self.put(register, K::value(bare));
    }

    #[inline(always)]
    fn leap_if(&mut self, is_taken: bool) -> Option<()> {
        if is_taken { self.leap() } else { self.onward() }
    }
}

#[inline(always)]
fn keep<S: Source>(turn: &mut Turn) -> Option<()> {
    turn.keep::<S::Kind>(turn.op.to, S::get(turn)?);
    turn.onward()
}

#[inline(always)]
fn compare<T: Test, const WHEN: bool>(turn: &mut Turn) -> Option<()> {
    turn.leap_if(T::holds(turn.slot(turn.op.a), turn.slot(turn.op.b)) == WHEN)
}

#[inline(always)]
fn keep_and_compare<S: Source, T: Test, const WHEN: bool>(turn: &mut Turn) -> Option<()> {
    let result = S::get(turn)?;
    turn.keep::<S::Kind>(turn.op.to, result);
    turn.leap_if(T::holds(result, turn.slot(turn.op.d)) == WHEN)
}

#[inline(always)]
fn keep_both<S: Source, O: Operation, const REPLACES: bool>(turn: &mut Turn) -> Option<()> {
    let first = S::get(turn)?;
    let second = O::with_slot(turn, first, turn.op.d)?;
    if !REPLACES {
        turn.keep::<S::Kind>(turn.op.to, first);
    }
    turn.keep::<O::Kind>(turn.op.target as Register, second);
    turn.onward()
}

#[inline(always)]
fn keep_and_copy<S: Source>(turn: &mut Turn) -> Option<()> {
    turn.keep::<S::Kind>(turn.op.to, S::get(turn)?);
    turn.keep::<Ints>(turn.op.target as Register, turn.slot(turn.op.d));
    turn.onward()
}
