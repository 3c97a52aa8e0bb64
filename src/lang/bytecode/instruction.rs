use super::{ConstantId, FunctionId, OverloadsId, ShapeId, SiteId};
use crate::lang::syntax::ast::{BinaryOp, UnaryOp};

/// A slot in the running function's window of 256.
pub type Register = u8;
/// A jump, counted from the next instruction.
pub type Offset = i32;

/// A built-in whose commonest case has an instruction of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    Length,
    Abs,
    Min,
    Max,
    /// A method that adds at the end of a list and gives nothing of use.
    Append,
    /// A method that removes and gives the last item of a plain list.
    PopLast,
    Formula(Formula),
}

/// A built-in of one argument, as far as all dialects that have it agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    /// Of a number that is not negative, as a real.
    Root,
    Square,
    /// These two give whole numbers.
    Floor,
    Truncated,
    IsOdd,
    /// Of a character, or of a string of one.
    Code,
    /// Of an ASCII character.
    IsDigit,
    /// The same, as 0 or 1.
    CountDigit,
}

/// A method whose usual case the hot loop knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    /// Of a dictionary or a set: gives the key's value, or else the next argument, or else null.
    Get,
    /// Adds the key, and gives null.
    Add,
    /// Removes a key that is there, and gives null.
    Remove,
    Has,
    /// `Has`, as 0 or 1.
    Count,

    /// Of a list.
    IsEmpty,
    First,
    Last,
    TakeFirst,
    TakeLast,
    /// `TakeFirst` of a queue, and `TakeLast` of any other.
    Take,
    /// Adds at the end, and gives true.
    Push,
    /// The item at an index inside a list, or the character at one inside a string.
    Item,

    /// Negative, zero or positive, as one number or string comes before another, with it or after it. It may be a function.
    Order,
}

/// The instruction that a `Step…` one has taken the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stepping {
    /// `AddInt32`.
    In32Bits,
    Step,
    /// `AddInt`.
    InPlace,
}

/// How many instructions a `Try…` one for an item, and one for a cell of a table, skip. Were that read from the
/// instruction, the processor would have to wait for it to find the next.
pub const ITEM_REACH: u8 = 4;
pub const CELL_REACH: u8 = 7;
pub const RECORD_REACH: u8 = 2;
/// `TryRecord` takes no more.
pub const MOST_FIELDS: usize = 8;

/// A world's command on one cell, which the hot loop can ask for directly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellCommand {
    Get,
    Set,
    Pop,
}

impl CellCommand {
    pub fn arity(self) -> usize {
        if self == Self::Set { 3 } else { 2 }
    }
}

/// Below, a bare field name means the register that it holds, and `K` is the constants.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instruction {
    Move { to: Register, from: Register },                      // to = from
    LoadInt { to: Register, value: i32 },                       // to = value
    LoadConstant { to: Register, constant: ConstantId },        // to = K[constant]
    Clear { first: Register, count: u8 },                       // first.. = unset
    CheckSet { register: Register },                            // fail if register is unset
    GetGlobal { to: Register, global: u16 },                    // to = global; fail if unset
    SetGlobal { from: Register, global: u16 },                  // global = from
    JumpIfGlobalSet { global: u16, offset: Offset },            // jump unless global is unset
    LoadGiven { to: Register, position: u8 },                   // to = the case's input value, or unset

    NewCell { register: Register },                             // register = a new reference to its value
    Load { to: Register, reference: Register },                 // to = what reference refers to
    Store { reference: Register, from: Register },              // what reference refers to = from
    StoreThrough { reference: Register, from: Register },       // *reference = from; an object stands for its own place
    ReferToGlobal { to: Register, global: u16 },                // to = &global
    ReferToIndex { to: Register, object: Register, index: Register },   // to = &object[index]
    ReferToMember { to: Register, object: Register, site: SiteId },     // to = &object.site
    ReferToItem { register: Register, state: Register },        // register = &the loop's current item, if it has a place
    ToPointer { register: Register },                           // a reference becomes a pointer
    ToReference { to: Register, from: Register, decays: bool }, // a pointer becomes a reference; so may an array, to its first item

    Add { to: Register, a: Register, b: Register, in_place: bool },     // to = a + b; a list may grow in place
    AddRounded { to: Register, a: Register, b: Register },      // the same, where whole numbers are exact only to 53 bits
    Subtract { to: Register, a: Register, b: Register, in_place: bool }, // to = a - b
    Multiply { to: Register, a: Register, b: Register, in_place: bool }, // to = a * b
    MultiplyRounded { to: Register, a: Register, b: Register },
    Divide { to: Register, a: Register, b: Register },          // to = a / b, as reals
    Quotient { to: Register, a: Register, b: Register, floor: bool },   // to = a // b, or truncated
    Modulo { to: Register, a: Register, b: Register, floor: bool },     // to = a % b, with b's sign or a's
    AddInt { to: Register, a: Register, b: i32, in_place: bool },       // the same five, with a number for b
    SubtractInt { to: Register, a: Register, b: i32 },
    MultiplyInt { to: Register, a: Register, b: i32, in_place: bool },
    QuotientInt { to: Register, a: Register, b: i32, floor: bool },
    ModuloInt { to: Register, a: Register, b: i32, floor: bool },
    MaskInt { to: Register, a: Register, b: i32 },              // to = a & b, in all 64 bits
    ShiftRightInt { to: Register, a: Register, b: i32 },        // to = a >> b, by under 32
    Binary { to: Register, a: Register, b: Register, op: BinaryOp, in_place: bool }, // to = a op b
    Unary { to: Register, a: Register, op: UnaryOp },           // to = op a
    Step { to: Register, a: Register, by: i8 },                 // to = a + by; a character stays one

    Add32 { to: Register, a: Register, b: Register },           // to = a + b, as an `int` stores it
    Subtract32 { to: Register, a: Register, b: Register },
    Multiply32 { to: Register, a: Register, b: Register },
    Shift32 { to: Register, a: Register, b: Register, left: bool },     // by the low five bits of b
    AddInt32 { to: Register, a: Register, b: i32 },
    MultiplyInt32 { to: Register, a: Register, b: i32 },

    Jump { offset: Offset },
    JumpIf { a: Register, when: bool, offset: Offset },         // jump if a's truth == when
    JumpIfNil { a: Register, when: bool, offset: Offset },      // jump if (a is null or undefined) == when
    JumpIfGiven { a: Register, offset: Offset },                // jump unless a is unset or undefined
    JumpIfLess { a: Register, b: Register, when: bool, offset: Offset },    // jump if (a < b) == when
    JumpIfLessEqual { a: Register, b: Register, when: bool, offset: Offset },
    JumpIfGreater { a: Register, b: Register, when: bool, offset: Offset },
    JumpIfGreaterEqual { a: Register, b: Register, when: bool, offset: Offset },
    JumpIfEqual { a: Register, b: Register, when: bool, offset: Offset },
    JumpIfSame { a: Register, b: Register, when: bool, offset: Offset },
    JumpIfIn { a: Register, b: Register, when: bool, offset: Offset },
    JumpIfLessInt { a: Register, b: i8, when: bool, offset: Offset },       // the same, with a number for b
    JumpIfLessEqualInt { a: Register, b: i8, when: bool, offset: Offset },
    JumpIfGreaterInt { a: Register, b: i8, when: bool, offset: Offset },
    JumpIfGreaterEqualInt { a: Register, b: i8, when: bool, offset: Offset },
    JumpIfEqualInt { a: Register, b: i8, when: bool, offset: Offset },

    // A counted loop keeps its start, end and step in three registers from `state`.
    StartCount { counter: Register, state: Register, inclusive: bool, offset: Offset }, // jump if empty, or counter = start
    StartFromZero { counter: Register, state: Register, offset: Offset },   // the same from 0 by 1, with only the end given
    CountUp { counter: Register, end: Register, offset: Offset },       // if counter + 1 < end, step and jump
    CountBy { counter: Register, end: Register, offset: Offset },       // the same by the step, either way
    // counter += by, and the jump of the test that follows, which is left in place for unusual cases.
    StepUp { counter: Register, by: i8, how: Stepping, end: Register, slack: u8, offset: i16 },    // if counter < end + slack
    StepUpToGlobal { counter: Register, by: i8, how: Stepping, end: u8, slack: u8, offset: i16 },
    StepUpToInt { counter: Register, by: i8, how: Stepping, end: i16, offset: i16 },
    StepDownToInt { counter: Register, by: i8, how: Stepping, end: i16, offset: i16 },
    // Any other keeps its items and its position in two.
    StartEach { state: Register, offset: Offset },              // position = 0, and jump
    Next { to: Register, state: Register, spare: Register, offset: Offset }, // if an item is left, to = it and jump; a generator runs above spare

    NewList { to: Register, first: Register, count: u8 },       // to = [first..]
    NewTuple { to: Register, first: Register, count: u8 },      // to = (first..)
    NewSet { to: Register },
    NewDict { to: Register },
    NewObject { to: Register, first: Register, count: u8 },     // to = {first: first + 1, ..}, keys distinct
    NewRange { to: Register, first: Register },                 // to = first..first + 1, step first + 2
    NewSlice { to: Register, first: Register },                 // to = first:first + 1:first + 2
    NewArray { to: Register, first: Register, shape: ShapeId, is_variable: bool }, // to = copies of first + 2, from first to first + 1
    NewDefault { to: Register, shape: ShapeId },                // to = what a variable of shape starts as
    NewEmpty { to: Register, shape: ShapeId },                  // the same, but never null
    NewBlank { to: Register, shape: ShapeId },                  // to = an object whose constructor has yet to run
    Insert { container: Register, item: Register },             // add item to a list or set being built
    Extend { container: Register, items: Register },            // add all items to a container being built
    Fill { array: Register, items: Register },                  // overwrite array from its start
    ToTuple { register: Register },                             // a list just built becomes a tuple
    Share { register: Register },                               // register is never copied from now on
    Join { to: Register, first: Register, count: u8 },          // to = the text of first.. joined
    Unpack { first: Register, from: Register, count: u8, is_last_use: bool },   // first.. = from's items
    UnpackRest { first: Register, from: Register, before: u8, after: u8 }, // the same, with a list between
    Conform { to: Register, from: Register, shape: ShapeId, copy: bool },   // to = from, as shape stores it
    Is { to: Register, from: Register, shape: ShapeId },        // to = from is of shape

    GetIndex { to: Register, object: Register, index: Register },       // to = object[index]
    GetIndexInt { to: Register, object: Register, index: i32 },
    GetSlice { to: Register, object: Register, from: Register, until: Register },   // to = object[from:until]
    SetIndex { object: Register, index: Register, from: Register },     // object[index] = from
    DeleteIndex { object: Register, index: Register },
    GetMember { to: Register, object: Register, name: ConstantId, site: SiteId },   // to = object.name; object may be a reference
    SetMember { object: Register, from: Register, name: ConstantId, site: SiteId }, // object.name = from

    // Arguments lie in `count` registers from `first`, and become the callee's first registers.
    CallExact { to: Register, first: Register, entry: u32 },    // to = the function at entry, with all it takes
    CallNative { to: Register, first: Register, count: u8, native: u16 },
    CallQuick { to: Register, a: Register, b: Register, c: Register, command: CellCommand, native: u16 }, // arguments stay where they are
    GetSteady { to: Register, native: u16 },                    // to = a built-in constant, computed once in a run
    Call { to: Register, callee: Register, first: Register, count: u8, refers: bool },  // `refers`: some argument is a reference
    CallMethod { to: Register, first: Register, count: u8, refers: bool, site: SiteId },    // first is the receiver
    CallSpread { to: Register, first: Register },               // to = first(*first + 1, **first + 2)
    CallMethodSpread { to: Register, first: Register, site: SiteId },
    CallableOr { register: Register, constant: ConstantId },    // unless it can be called, register = K[constant]
    // Intrinsics, each with the ordinary call to make in any other case.
    Length { to: Register, a: Register, otherwise: OverloadsId },
    Count { to: Register, a: Register, otherwise: SiteId, called: bool },   // `Length` as a member
    Abs { to: Register, a: Register, otherwise: OverloadsId },
    Apply { to: Register, a: Register, formula: Formula, otherwise: OverloadsId },
    Min { to: Register, a: Register, b: Register, otherwise: OverloadsId },
    Max { to: Register, a: Register, b: Register, otherwise: OverloadsId },
    Append { to: Register, list: Register, item: Register, is_new: bool, otherwise: SiteId },   // a new item needs no copy
    PopLast { to: Register, list: Register, otherwise: SiteId },

    NewClosure { to: Register, function: FunctionId },          // to = function, with the cells that it captures
    Return { from: Register },
    ReturnConstant { constant: ConstantId },
    Suspend,                                                    // return a generator that goes on from here
    Yield { from: Register },
    Throw { from: Register },
    Fail { failure: u16 },                                      // raise an error that the compiler foresaw

    // Each of these skips its reach, or else only the `lead` of it, so that the rest does the same in full.
    // `object` may be a reference.
    TryItem { to: Register, object: Register, index: Register, shift: i8, lead: u8 },   // to = object[index + shift]
    TryCell { to: Register, object: Register, indices: [Register; 2], shifts: [i8; 2], lead: u8 },  // the same, twice over
    TrySetItem { object: Register, index: Register, shift: i8, from: Register, lead: u8 },  // object[index + shift] = from
    TrySetCell { object: Register, indices: [Register; 2], shifts: [i8; 2], from: Register, lead: u8 },
    TryGlobalItem { to: Register, global: u8, index: Register, shift: i8, lead: u8 },   // the same four, of a global
    TryGlobalCell { to: Register, global: u8, indices: [Register; 2], shifts: [i8; 2], lead: u8 },
    TrySetGlobalItem { global: u8, index: Register, shift: i8, from: Register, lead: u8 },
    TrySetGlobalCell { global: u8, indices: [Register; 2], shifts: [i8; 2], from: Register, lead: u8 },
    TryReturnEach { first: Register, count: u8 },               // return first.. to a caller that unpacks them at once
    TryRecord { to: Register, first: Register, count: u8, shape: ShapeId },  // to = a record or a tuple of first..
}

const _: () = assert!(size_of::<Instruction>() == 8);

impl Instruction {
    pub fn offset_mut(&mut self) -> Option<&mut Offset> {
        use Instruction::*;
        match self {
            Jump { offset }
            | JumpIf { offset, .. }
            | JumpIfNil { offset, .. }
            | JumpIfGiven { offset, .. }
            | JumpIfGlobalSet { offset, .. }
            | JumpIfLess { offset, .. }
            | JumpIfLessEqual { offset, .. }
            | JumpIfGreater { offset, .. }
            | JumpIfGreaterEqual { offset, .. }
            | JumpIfEqual { offset, .. }
            | JumpIfSame { offset, .. }
            | JumpIfIn { offset, .. }
            | JumpIfLessInt { offset, .. }
            | JumpIfLessEqualInt { offset, .. }
            | JumpIfGreaterInt { offset, .. }
            | JumpIfGreaterEqualInt { offset, .. }
            | JumpIfEqualInt { offset, .. }
            | StartCount { offset, .. }
            | StartFromZero { offset, .. }
            | StartEach { offset, .. }
            | CountUp { offset, .. }
            | CountBy { offset, .. }
            | Next { offset, .. } => Some(offset),
            _ => None,
        }
    }

    /// The `lead` and the reach of a `Try…` instruction.
    pub fn lead_mut(&mut self) -> Option<(&mut u8, u8)> {
        use Instruction::*;
        match self {
            TryItem { lead, .. } | TryGlobalItem { lead, .. } => Some((lead, ITEM_REACH)),
            TrySetItem { lead, .. } | TrySetGlobalItem { lead, .. } => Some((lead, ITEM_REACH)),
            TryCell { lead, .. } | TryGlobalCell { lead, .. } => Some((lead, CELL_REACH)),
            TrySetCell { lead, .. } | TrySetGlobalCell { lead, .. } => Some((lead, CELL_REACH)),
            _ => None,
        }
    }
}
