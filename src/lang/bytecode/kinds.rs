bitflags::bitflags! {
    /// A set of kinds of value. Overloads are chosen by the kinds of their arguments.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Kinds: u16 {
        /// Null and `undefined`.
        const NIL = 1;
        const BOOL = 1 << 1;
        const INT = 1 << 2;
        const REAL = 1 << 3;
        const CHAR = 1 << 4;
        const TEXT = 1 << 5;
        const LIST = 1 << 6;
        const TUPLE = 1 << 7;
        const DICT = 1 << 8;
        const SET = 1 << 9;
        const OBJECT = 1 << 10;
        const RANGE = 1 << 11;
        const FUNCTION = 1 << 12;
        const GENERATOR = 1 << 13;
        const POINTER = 1 << 14;
        /// A place passed by reference.
        const REFERENCE = 1 << 15;

        const NUMBER = Self::BOOL.bits() | Self::INT.bits() | Self::REAL.bits();
        const STRING = Self::CHAR.bits() | Self::TEXT.bits();
        const SEQUENCE = Self::LIST.bits() | Self::TUPLE.bits() | Self::RANGE.bits();
        const ITERABLE = Self::SEQUENCE.bits() | Self::STRING.bits() | Self::DICT.bits() | Self::SET.bits()
            | Self::GENERATOR.bits();
        const ANY = u16::MAX;
    }
}

impl Kinds {
    /// `|` for the `const` tables of built-ins.
    pub const fn or(self, other: Self) -> Self {
        self.union(other)
    }
}
