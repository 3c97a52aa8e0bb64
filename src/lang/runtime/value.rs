use super::{Big, Bound, Closure, Generator, Handle, Place, Range, Seq, Slice, Str, Table};
use crate::lang::bytecode::Kinds;

/// A tag and a word.
///
/// Every payload is one integer of the same size, even a real's, so that rustc passes and copies a
/// value as two registers. Mixed payloads are copied through memory, and the wide load after two
/// narrow stores stalls the processor. The narrow tag keeps LLVM from joining the two halves again.
///
/// `==` on it means "the very same value"; a program's equality is `Vm::equal`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Value {
    Int(i64),
    False,
    True,
    Real(Real),
    Char(Letter),
    Nil,
    Undefined,
    /// In a variable that has no value yet, and for an argument left out.
    #[default]
    Unset,
    Text(Handle<Str>),
    List(Handle<Seq>),
    Tuple(Handle<Seq>),
    Dict(Handle<Table>),
    Set(Handle<Table>),
    Object(Handle<Table>),
    Range(Handle<Range>),
    Slice(Handle<Slice>),
    /// Means something only to the world that made it, so a program cannot forge one.
    Token(i64),
    /// Indices into the program's tables.
    Function(usize),
    Overloads(usize),
    Class(usize),
    Closure(Handle<Closure>),
    Bound(Handle<Bound>),
    Generator(Handle<Generator>),
    /// Stands for a place: a captured variable or a reference parameter. A program never holds one.
    Reference(Handle<Place>),
    /// A place that a program does hold: a pointer or an iterator.
    Pointer(Handle<Place>),
    /// A whole number that only the whole machine can read: `as_int` and its kin give `None` for it.
    Big(Handle<Big>),
}

const _: () = assert!(size_of::<Value>() == 16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Real(u64);

impl Real {
    #[inline]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter(u64);

impl Letter {
    /// C's `char` may be negative.
    #[inline]
    pub fn coded(code: i64) -> Self {
        Self(code as u64)
    }

    #[inline]
    pub fn code(self) -> i64 {
        self.0 as i64
    }

    #[inline]
    pub fn get(self) -> char {
        char::from_u32(self.0 as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
    }
}

impl Value {
    #[inline(always)]
    pub fn kind(self) -> Kinds {
        match self {
            Value::Int(_) | Value::Big(_) => Kinds::INT,
            Value::False | Value::True => Kinds::BOOL,
            Value::Real(_) => Kinds::REAL,
            Value::Char(_) => Kinds::CHAR,
            Value::Nil | Value::Undefined | Value::Unset => Kinds::NIL,
            Value::Text(_) => Kinds::TEXT,
            Value::List(_) => Kinds::LIST,
            Value::Tuple(_) => Kinds::TUPLE,
            Value::Dict(_) => Kinds::DICT,
            Value::Set(_) => Kinds::SET,
            Value::Object(_) | Value::Slice(_) | Value::Token(_) => Kinds::OBJECT,
            Value::Range(_) => Kinds::RANGE,
            Value::Function(_) | Value::Overloads(_) | Value::Class(_) | Value::Closure(_) | Value::Bound(_) => {
                Kinds::FUNCTION
            }
            Value::Generator(_) => Kinds::GENERATOR,
            Value::Reference(_) => Kinds::REFERENCE,
            Value::Pointer(_) => Kinds::POINTER,
        }
    }

    #[inline(always)]
    pub fn is(self, kinds: Kinds) -> bool {
        kinds.intersects(self.kind())
    }

    #[inline]
    pub fn is_nil(self) -> bool {
        matches!(self, Value::Nil | Value::Undefined | Value::Unset)
    }

    /// Whether it is a number, a character or null that needs nothing on the heap.
    #[inline]
    pub fn is_immediate(self) -> bool {
        self.is(Kinds::NUMBER | Kinds::NIL | Kinds::CHAR) && !matches!(self, Value::Big(_))
    }

    /// A whole number, a boolean or a character's code.
    #[inline(always)]
    pub fn as_int(self) -> Option<i64> {
        if let Value::Int(int) = self {
            return Some(int);
        }
        // Apart, so that the usual case is not a jump through a table.
        std::hint::cold_path();
        match self {
            Value::False => Some(0),
            Value::True => Some(1),
            Value::Char(letter) => Some(letter.0 as i64),
            _ => None,
        }
    }

    /// Any number.
    #[inline]
    pub fn as_real(self) -> Option<f64> {
        match self {
            Value::Real(real) => Some(real.get()),
            _ => self.as_int().map(|int| int as f64),
        }
    }

    /// Any number with no fraction.
    #[inline]
    pub fn as_whole(self) -> Option<i64> {
        match self {
            Value::Real(real) => {
                let whole = real.get() as i64;
                (whole as f64 == real.get() && whole != i64::MAX).then_some(whole)
            }
            _ => self.as_int(),
        }
    }

    /// An `Int` where the number is whole and exact, for a language with one kind of number.
    #[inline]
    pub fn number(real: f64) -> Value {
        let whole = real as i64;
        // The bits tell -0 from 0.
        if (whole as f64).to_bits() == real.to_bits() && whole.unsigned_abs() <= 1 << 53 {
            Value::Int(whole)
        } else {
            real.into()
        }
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        if truth { Value::True } else { Value::False }
    }
}

impl From<i64> for Value {
    #[inline]
    fn from(int: i64) -> Self {
        Value::Int(int)
    }
}

impl From<usize> for Value {
    #[inline]
    fn from(count: usize) -> Self {
        Value::Int(count as i64)
    }
}

impl From<f64> for Value {
    #[inline]
    fn from(real: f64) -> Self {
        Value::Real(Real(real.to_bits()))
    }
}

impl From<char> for Value {
    #[inline]
    fn from(letter: char) -> Self {
        Value::Char(Letter(letter.into()))
    }
}
