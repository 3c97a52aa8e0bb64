//! How the items of a list lie in memory.

use crate::lang::bytecode::ShapeId;
use crate::lang::runtime::{Letter, Value};

/// A value of one kind, without its tag.
pub trait Item: Copy {
    fn of(value: Value) -> Option<Self>;
    fn value(self) -> Value;
    /// Those of a store of this kind.
    fn slots(store: &Store) -> Option<&[Self]>;
    fn slots_mut(store: &mut Store) -> Option<&mut [Self]>;
}

/// A character's code.
#[derive(Clone, Copy, Debug)]
pub struct Code(i32);

macro_rules! items {
    ($($kind:ty, $slots:ident in $store:pat => $given:pat => $packed:expr, |$item:ident| $value:expr;)*) => {$(
        impl Item for $kind {
            #[inline(always)]
            fn of(value: Value) -> Option<Self> {
                if let Some($given) = Some(value) { $packed } else { None }
            }

            #[inline(always)]
            fn value(self) -> Value {
                let $item = self;
                $value
            }

            #[inline(always)]
            fn slots(store: &Store) -> Option<&[Self]> {
                if let $store = store { Some($slots) } else { None }
            }

            #[inline(always)]
            fn slots_mut(store: &mut Store) -> Option<&mut [Self]> {
                if let $store = store { Some($slots) } else { None }
            }
        }
    )*};
}

items! {
    Value, values in Store::Values { values, .. } =>
        any => Some(any), |any| any;
    i32, ints in Store::Ints(ints) =>
        Value::Int(int) => int.try_into().ok(), |int| Value::Int(int.into());
    i64, longs in Store::Longs(longs) =>
        Value::Int(int) => Some(int), |int| Value::Int(int);
    f64, reals in Store::Reals(reals) =>
        Value::Real(real) => Some(real.get()), |real| real.into();
    bool, truths in Store::Truths(truths) =>
        truth @ (Value::True | Value::False) => Some(matches!(truth, Value::True)), |truth| truth.into();
    Code, codes in Store::Letters(codes) =>
        Value::Char(letter) => letter.code().try_into().ok().map(Code), |code| Value::Char(Letter::coded(code.0.into()));
}

#[derive(Clone, Debug, strum::EnumDiscriminants)]
#[strum_discriminants(name(Packing))]
#[repr(u8)]
pub enum Store {
    /// `was_packed` keeps a list from going back and forth.
    Values {
        was_packed: bool,
        values: Vec<Value>,
    },
    Ints(Vec<i32>),
    Longs(Vec<i64>),
    Reals(Vec<f64>),
    Truths(Vec<bool>),
    Letters(Vec<Code>),
    /// The slots before `start` are room for a queue to move through.
    Queue {
        start: u32,
        slots: Vec<Value>,
    },
}

/// Works out `$work` with the store's own vector, and with the slot of its first item if that is asked for.
macro_rules! with_slots {
    ($store:expr, |$slots:ident| $work:expr) => {
        with_slots!($store, |$slots, _start| $work)
    };
    ($store:expr, |$slots:ident, $start:ident| $work:expr) => {{
        let $start = 0;
        match $store {
            Store::Values { values: $slots, .. } => $work,
            Store::Ints($slots) => $work,
            Store::Longs($slots) => $work,
            Store::Reals($slots) => $work,
            Store::Truths($slots) => $work,
            Store::Letters($slots) => $work,
            Store::Queue { start, slots: $slots } => {
                let $start = *start as usize;
                $work
            }
        }
    }};
}
pub(super) use with_slots;

impl Store {
    #[inline(always)]
    pub fn of(values: Vec<Value>) -> Self {
        Self::Values { was_packed: false, values }
    }

    /// An empty one that packs items of this shape, if any does.
    pub fn packing(shape: ShapeId) -> Option<Self> {
        Some(match shape {
            ShapeId::INT | ShapeId::SHORT | ShapeId::UNSIGNED_SHORT | ShapeId::BYTE | ShapeId::UNSIGNED_BYTE => {
                Self::Ints(Vec::new())
            }
            ShapeId::LONG | ShapeId::SIZE | ShapeId::UNSIGNED => Self::Longs(Vec::new()),
            ShapeId::REAL | ShapeId::SINGLE => Self::Reals(Vec::new()),
            ShapeId::BOOL => Self::Truths(Vec::new()),
            ShapeId::CHAR => Self::Letters(Vec::new()),
            _ => return None,
        })
    }

    pub fn kind(&self) -> Packing {
        self.into()
    }

    /// The bytes of one item.
    #[inline]
    pub fn width(&self) -> usize {
        fn of<T>(_: &[T]) -> usize {
            size_of::<T>()
        }
        with_slots!(self, |slots| of(slots))
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        match self {
            Self::Queue { start, slots } => slots.len() - *start as usize,
            _ => with_slots!(self, |slots| slots.len()),
        }
    }

    /// Adds copies of a value, if it is of the store's kind.
    pub fn pad(&mut self, value: Value, count: usize) -> Option<()> {
        with_slots!(self, |slots| slots.resize(slots.len() + count, Item::of(value)?));
        Some(())
    }
}
