//! The kinds of value that a copy can keep bare, as one whole number with no tag.

use crate::lang::runtime::{Handle, Letter, Value};

/// A [`Kind`] as a type, for handlers to be made of.
pub trait Bare {
    fn bare(value: Value) -> Option<i64>;
    fn value(bare: i64) -> Value;
}

macro_rules! kinds {
    ($($kind:ident, $name:ident: $given:pat => $bared:expr, |$bare:ident| $value:expr;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Kind {
            $($kind,)*
        }

        impl Kind {
            #[inline(always)]
            pub fn split(value: Value) -> Option<(Self, i64)> {
                match value {
                    $($given => Some((Self::$kind, $bared)),)*
                    _ => None,
                }
            }
        }

        $(pub struct $name;

        impl Bare for $name {
            #[inline(always)]
            fn bare(value: Value) -> Option<i64> {
                if let $given = value { Some($bared) } else { None }
            }

            #[inline(always)]
            fn value($bare: i64) -> Value {
                $value
            }
        })*
    };
}

kinds! {
    Int, Ints: Value::Int(int) => int, |int| Value::Int(int);
    Real, Reals: Value::Real(real) => real.get().to_bits() as i64, |bits| f64::from_bits(bits as u64).into();
    Truth, Truths: truth @ (Value::True | Value::False) => matches!(truth, Value::True).into(), |bit| (bit != 0).into();
    Char, Chars: Value::Char(letter) => letter.code(), |code| Value::Char(Letter::coded(code));
    Text, Texts: Value::Text(text) => text.number() as i64, |number| Value::Text(handle(number));
    List, Lists: Value::List(list) => list.number() as i64, |number| Value::List(handle(number));
    Tuple, Tuples: Value::Tuple(tuple) => tuple.number() as i64, |number| Value::Tuple(handle(number));
    Object, Objects: Value::Object(object) => object.number() as i64, |number| Value::Object(handle(number));
}

#[inline(always)]
pub fn handle<T>(bare: i64) -> Handle<T> {
    Handle::numbered(bare as usize)
}

impl Kind {
    pub fn of(value: Value) -> Option<Self> {
        Self::split(value).map(|(kind, _)| kind)
    }
}

/// Works out `$work` with `$name` as the type of a kind.
macro_rules! by_kind {
    ($kind:expr, |$name:ident| $work:expr) => {
        by_kind!($kind, $name, $work, Int Ints, Real Reals, Truth Truths, Char Chars,
            Text Texts, List Lists, Tuple Tuples, Object Objects)
    };
    ($kind:expr, $name:ident, $work:expr, $($variant:ident $bare:ident),*) => {
        match $kind {
            $(Kind::$variant => {
                type $name = $crate::lang::vm::threaded::hot::kinds::$bare;
                $work
            })*
        }
    };
}
pub(super) use by_kind;
