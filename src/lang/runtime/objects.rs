//! The objects on the heap, other than tables.

use num_bigint::BigInt;

use super::slab::{Collected, SmallHandle};
use super::{Items, Table, Value, size_from};
use crate::lang::bytecode::{FunctionId, ShapeId};
use crate::lang::syntax::ast::ListKind;

pub const VALUE_BYTES: usize = size_of::<Value>();
/// What any object costs before its content: its slot and the allocator's own record.
pub const OBJECT_BYTES: usize = 64;
/// A freed object keeps a buffer of up to this many items.
const KEPT_CAPACITY: usize = 16;

/// A whole number of any size.
#[derive(Debug, Default)]
pub struct Big {
    pub number: BigInt,
    /// Its type is a big one by name, so it stays big however small it is.
    pub is_declared: bool,
}

impl Collected for Big {
    fn bytes(&self) -> usize {
        OBJECT_BYTES + (self.number.bits() / 8) as usize
    }

    fn trace(&self, _: &mut impl FnMut(Value)) {}
}

/// What a list is in the real language. The typed arrays come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// A key with its value.
    Entry,
    /// C#'s, in a program that could tell it from an array.
    List,
    Arguments,
    DictKeys,
    DictValues,
    DictItems,
    MapIterator,
    MapEntries,
    SetIterator,
    Int8Array,
    Uint8Array,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    Float32Array,
    Float64Array,
}

impl Label {
    pub fn has_fixed_length(self) -> bool {
        self as u8 >= Self::Int8Array as u8
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Entry => "KeyValuePair",
            Self::List => "List",
            Self::Arguments => "Arguments",
            Self::DictKeys => "dict_keys",
            Self::DictValues => "dict_values",
            Self::DictItems => "dict_items",
            Self::MapIterator => "Map Iterator",
            Self::MapEntries => "Map Entries",
            Self::SetIterator => "Set Iterator",
            Self::Int8Array => "Int8Array",
            Self::Uint8Array => "Uint8Array",
            Self::Int16Array => "Int16Array",
            Self::Uint16Array => "Uint16Array",
            Self::Int32Array => "Int32Array",
            Self::Uint32Array => "Uint32Array",
            Self::Float32Array => "Float32Array",
            Self::Float64Array => "Float64Array",
        }
    }
}

/// What may be done to a list's length without a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    Usual,
    /// Its type has a length, so moving from it leaves its items.
    Fixed,
    /// Pascal's `SetLength` made it, and it has got no second name since.
    Sole,
}

/// A list or a tuple.
#[derive(Debug)]
pub struct Seq {
    pub items: Items,
    /// The index of the first item.
    pub low: i32,
    /// Of a list's items; for a tuple, its own shape.
    pub element: ShapeId,
    pub kind: ListKind,
    /// Copied on assignment. Only such a tuple can change.
    pub by_value: bool,
    /// Some item was never assigned, and JavaScript's array methods skip it.
    pub has_holes: bool,
    pub sizing: Sizing,
    pub label: Option<Label>,
    /// The dictionary that this pair is an entry of. Writing to the pair writes to it.
    /// With a `label`, the list is empty and sends a loop to that dictionary.
    pub owner: Option<SmallHandle<Table>>,
}

const _: () = assert!(size_of::<Seq>() <= 64);

impl Default for Seq {
    fn default() -> Self {
        Self {
            items: Items::default(),
            low: 0,
            element: ShapeId::UNTYPED,
            kind: ListKind::List,
            by_value: false,
            has_holes: false,
            sizing: Sizing::Usual,
            label: None,
            owner: None,
        }
    }
}

impl Seq {
    /// What an item of an array costs until something is written at or after it.
    #[inline]
    pub fn untouched_width(element: ShapeId) -> usize {
        if element == ShapeId::BOOL { 1 } else { 4 }
    }

    /// Where an index points, counted from 0. One before the first item points far past the last.
    #[inline(always)]
    pub fn position(&self, index: i64) -> usize {
        usize::try_from(index.wrapping_sub(self.low.into()) as u64).unwrap_or(usize::MAX)
    }

    /// The bytes of its items.
    #[inline]
    pub fn content_bytes(&self) -> usize {
        let untouched = self.items.untouched_count();
        (self.items.len() - untouched) * self.items.width() + untouched * Self::untouched_width(self.element)
    }

    /// Whether it has nothing to it but its items.
    #[inline]
    pub fn is_plain(&self) -> bool {
        (self.low, self.element, self.kind, self.by_value, self.has_holes)
            == (0, ShapeId::UNTYPED, ListKind::List, false, false)
            && self.owner.is_none()
    }

    /// Fills an empty one. For so few items, a call of `memcpy` would cost more than the copying.
    #[inline(always)]
    pub(super) fn set_few(&mut self, items: &[Value]) {
        let own = self.items.slots().0;
        // A vector's own least room is twice what a pair needs.
        own.reserve_exact(items.len());
        match *items {
            [] => {}
            [a] => own.push(a),
            [a, b] => own.extend([a, b]),
            [a, b, c] => own.extend([a, b, c]),
            [a, b, c, d] => own.extend([a, b, c, d]),
            _ => own.extend_from_slice(items),
        }
    }
}

impl Collected for Seq {
    #[inline]
    fn bytes(&self) -> usize {
        OBJECT_BYTES + self.content_bytes()
    }

    /// A typed array counts by the width that its language gives an item, even where that is less than ours.
    fn spared(&self) -> usize {
        let width = match self.element {
            ShapeId::BOOL => 1,
            ShapeId::INT | ShapeId::UNSIGNED | ShapeId::SINGLE | ShapeId::CHAR => 4,
            ShapeId::BYTE | ShapeId::UNSIGNED_BYTE | ShapeId::SHORT | ShapeId::UNSIGNED_SHORT => 4,
            ShapeId::LONG | ShapeId::SIZE | ShapeId::REAL => 8,
            _ => return 0,
        };
        (self.items.len() - self.items.untouched_count()) * self.items.width().saturating_sub(width)
    }

    #[inline]
    fn shrink(&mut self) {
        if self.kind != ListKind::Queue {
            self.items.pack(self.element);
        }
    }

    #[inline]
    fn trace(&self, found: &mut impl FnMut(Value)) {
        self.items.trace(&mut *found);
        self.owner.map(|owner| Value::Dict(owner.handle())).into_iter().for_each(found);
    }

    #[inline]
    fn release(&mut self) {
        self.items.clear_keeping(KEPT_CAPACITY);
        (self.has_holes, self.sizing, self.label, self.owner) = (false, Sizing::Usual, None, None);
        (self.low, self.element, self.kind, self.by_value) = (0, ShapeId::UNTYPED, ListKind::List, false);
    }
}

/// Whole numbers from `start` up to, but not including, `end`. The step is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub start: i64,
    pub end: i64,
    pub step: i64,
}

impl Default for Range {
    fn default() -> Self {
        Self { start: 0, end: 0, step: 1 }
    }
}

impl Range {
    #[inline]
    pub fn count(self) -> i64 {
        if self.step == 1 {
            return self.end.saturating_sub(self.start).max(0);
        }
        let (step, distance) = (i128::from(self.step), i128::from(self.end) - i128::from(self.start));
        ((distance + step - step.signum()) / step).clamp(0, i64::MAX.into()) as i64
    }

    /// The count, as far as a size can hold it.
    #[inline]
    pub fn length(self) -> usize {
        size_from(self.count())
    }

    /// The item at `index`, which must be less than the length.
    pub fn at(self, index: usize) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(index as i64))
    }

    /// The item at any index. A negative one counts from the end.
    pub fn item(self, index: i64) -> Option<i64> {
        let index = if index < 0 { index + self.count() } else { index };
        (0..self.count()).contains(&index).then(|| self.start.wrapping_add(self.step.wrapping_mul(index)))
    }

    /// The items at some positions, unless working their bounds out overflows.
    pub fn part(self, positions: Range) -> Option<Range> {
        let at = |position: i64| self.start.checked_add(self.step.checked_mul(position)?);
        Some(Range {
            start: at(positions.start)?,
            end: at(positions.end)?,
            step: self.step.checked_mul(positions.step)?,
        })
    }

    pub fn contains(self, number: i64) -> bool {
        let inside = if self.step > 0 {
            (self.start..self.end).contains(&number)
        } else {
            self.end < number && number <= self.start
        };
        inside && number.abs_diff(self.start).is_multiple_of(self.step.unsigned_abs())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Slice {
    pub from: Option<i64>,
    pub to: Option<i64>,
    pub step: Option<i64>,
}

impl Slice {
    /// The positions that it picks out of `length` items. The step must not be 0.
    pub fn positions(self, length: usize) -> Range {
        let (length, step) = (length as i64, self.step.unwrap_or(1));
        let (least, most) = if step > 0 { (0, length) } else { (-1, length - 1) };
        let place = |index: i64| (if index < 0 { index.saturating_add(length) } else { index }).clamp(least, most);
        let (first, last) = if step > 0 { (least, most) } else { (most, least) };
        Range { start: self.from.map_or(first, place), end: self.to.map_or(last, place), step }
    }
}

/// Somewhere that a value can be stored. A tag of its own is quicker to test than one hidden in a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Place {
    Cell(Value),
    Global(u16),
    /// An entry of a dictionary or an object.
    Key {
        table: Value,
        key: Value,
    },
    /// An item of a list, tuple, string, set or dictionary, counted from 0. It may lie outside.
    Position {
        container: Value,
        offset: i64,
    },
}

impl Default for Place {
    fn default() -> Self {
        Place::Cell(Value::Unset)
    }
}

#[derive(Debug, Default)]
pub struct Closure {
    pub function: FunctionId,
    pub cells: Vec<Value>,
}

/// A method with the value that it was read from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bound {
    pub receiver: Value,
    pub callee: Value,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GeneratorState {
    /// Holds the position to go on from.
    Suspended(u32),
    Running,
    #[default]
    Done,
}

#[derive(Debug, Default)]
pub struct Generator {
    /// Once it is done, only what it returned.
    pub registers: Vec<Value>,
    pub state: GeneratorState,
}

macro_rules! collected {
    ($($kind:ty: |$object:ident| $values:expr;)*) => {$(
        impl Collected for $kind {
            fn bytes(&self) -> usize {
                let $object = self;
                OBJECT_BYTES + $values.len() * VALUE_BYTES
            }

            fn trace(&self, found: &mut impl FnMut(Value)) {
                let $object = self;
                $values.iter().copied().for_each(found);
            }
        }
    )*};
}

const NO_VALUES: [Value; 0] = [];

collected! {
    Range: |_range| NO_VALUES;
    Slice: |_slice| NO_VALUES;
    Closure: |closure| closure.cells;
    Bound: |bound| [bound.receiver, bound.callee];
    Generator: |generator| generator.registers;
    Place: |place| match *place {
        Place::Cell(value) | Place::Position { container: value, .. } => [value, Value::Nil],
        Place::Key { table, key } => [table, key],
        Place::Global(_) => [Value::Nil; 2],
    };
}
