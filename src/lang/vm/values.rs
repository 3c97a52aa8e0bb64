//! Making values, and reading arguments, for built-ins.

use std::borrow::Cow;
use std::ops::Range;

use num_traits::{Signed, ToPrimitive, Zero};

use super::{Vm, messages};
use crate::base::diagnostic::Text;
use crate::lang::bytecode::{ClassId, ErrorKind, Mixing, ShapeId};
use crate::lang::runtime::{Handle, Interrupt, OBJECT_BYTES, Result, Seq, Str, Table, VALUE_BYTES, Value, size_from};
use crate::lang::syntax::ast::{ListKind, Special};

/// What getting a buffer from the system, and giving it back, costs.
const BUFFER_STEPS: usize = 6;
/// How many items fit a processor's cache, roughly. Shifting that many is one quick move.
const CACHED_ITEMS: usize = 1 << 16;
const ITEMS_SHIFTED_PER_STEP: usize = 16;
const ITEMS_PASSED_PER_STEP: usize = 8;
/// Fewer items after a change in a linked list are simply shifted.
const LEAST_AFTER_GAP: usize = 64;

impl Vm {
    pub fn new_text(&mut self, text: &str) -> Result<Value> {
        if let &[letter] = text.as_bytes() {
            let letter = usize::from(letter);
            if self.letters[letter] == Value::Unset {
                self.letters[letter] = Value::Text(self.heap.make(|new: &mut Str| new.push_str(text)));
            }
            return Ok(self.letters[letter]);
        }
        self.reserve_bytes(OBJECT_BYTES + text.len())?;
        let new = self.heap.make(|new: &mut Str| new.push_str(text));
        Ok(Value::Text(self.heap.intern(new)))
    }

    /// A string that can change in place. With `by_value`, assignment copies it.
    pub fn new_mutable_text(&mut self, text: &str, by_value: bool) -> Result<Value> {
        self.reserve_bytes(OBJECT_BYTES + text.len())?;
        Ok(Value::Text(self.heap.make(|new: &mut Str| {
            new.push_str(text);
            (new.mutable, new.by_value) = (true, by_value);
        })))
    }

    /// An item of a string, as the dialect has it: a character or a one-letter string.
    pub fn new_letter(&mut self, letter: char) -> Result<Value> {
        if self.rules().has_chars { Ok(letter.into()) } else { self.new_text(letter.encode_utf8(&mut [0; 4])) }
    }

    pub fn new_list(&mut self, items: Vec<Value>) -> Result<Value> {
        self.new_seq(Seq { items: items.into(), ..Seq::default() }).map(Value::List)
    }

    pub fn new_tuple(&mut self, items: Vec<Value>) -> Result<Value> {
        self.new_seq(Seq { items: items.into(), ..Seq::default() }).map(Value::Tuple)
    }

    pub fn new_seq(&mut self, seq: Seq) -> Result<Handle<Seq>> {
        self.charge(BUFFER_STEPS)?;
        self.reserve_bytes(OBJECT_BYTES + seq.items.len() * VALUE_BYTES)?;
        Ok(self.heap.add(seq))
    }

    /// A two-item tuple.
    pub fn new_pair(&mut self, first: Value, second: Value) -> Value {
        Value::Tuple(self.heap.make_seq(&[first, second]))
    }

    /// An empty table, to wrap as a `Dict` or a `Set`.
    pub fn new_table(&mut self) -> Handle<Table> {
        self.heap.make(|_| {})
    }

    /// An object with no members yet.
    pub fn new_object(&mut self, class: ClassId) -> Handle<Table> {
        self.heap.make(|object: &mut Table| object.form.class = class)
    }

    pub fn new_error(&mut self, class: ClassId, message: &str) -> Result<Value> {
        let (error, key, message) = (self.new_object(class), self.new_text("message")?, self.new_text(message)?);
        self.insert(error, key, message)?;
        Ok(Value::Object(error))
    }

    /// Adds at the end of a list, as its declared type stores it.
    #[inline]
    pub fn push(&mut self, list: Handle<Seq>, item: Value) -> Result<()> {
        let item = self.conform(item, self.heap[list].element)?;
        self.grow(VALUE_BYTES)?;
        self.heap[list].items.push(item);
        Ok(())
    }

    /// Puts items that already have the list's shape in the place of a part, and pays for those that move.
    pub fn splice(&mut self, list: Handle<Seq>, part: Range<usize>, new: &[Value]) -> Result<()> {
        self.grow(new.len() * VALUE_BYTES)?;
        let Seq { items, kind, element, .. } = &mut self.heap[list];
        let (length, untouched, width) = (items.len(), items.untouched_count(), items.width());
        let after = length - part.end;
        let steps = match (&part, new) {
            (Range { start: 0, end: 0 }, &[item]) => {
                items.insert(0, item);
                0
            }
            (Range { start: 0, end: 1 }, []) => {
                items.remove(0);
                0
            }
            _ if after == 0 => {
                items.truncate(part.start);
                new.iter().for_each(|&item| items.push(item));
                0
            }
            _ if items.has_gap()
                && let Some(passed) = items.splice_near_end(part.clone(), new) =>
            {
                passed
            }
            _ if items.has_gap() || (*kind == ListKind::Deque && after >= LEAST_AFTER_GAP) => {
                let passed = items.distance_to_gap(part.start);
                items.splice_at_gap(part, new);
                passed / ITEMS_PASSED_PER_STEP
            }
            _ => {
                items.splice(part, new);
                match after {
                    ..=CACHED_ITEMS => after / ITEMS_SHIFTED_PER_STEP,
                    _ if *element == ShapeId::UNTYPED => after / 2,
                    _ => after / ITEMS_PASSED_PER_STEP,
                }
            }
        };
        let unpacked = length * items.width().saturating_sub(width);
        self.grow(unpacked)?;
        self.charge(steps + untouched / ITEMS_PASSED_PER_STEP)
    }

    /// The error for an argument of the wrong kind. `expected` is a phrase such as "a list".
    #[cold]
    pub fn mismatch(&self, expected: Text, value: Value) -> Interrupt {
        Interrupt::error(ErrorKind::Type, messages::mismatch(expected, self.describe(value)))
    }

    /// A whole number. Outside Python a whole real will do, and in JavaScript a numeric string.
    #[inline]
    pub fn int(&self, value: Value) -> Result<i64> {
        if let Value::Int(int) = value { Ok(int) } else { self.int_from_other(value) }
    }

    fn int_from_other(&self, value: Value) -> Result<i64> {
        if let Value::Big(big) = value {
            return self.heap[big].number.to_i64().ok_or_else(|| Interrupt::unsupported(messages::too_large_here()));
        }
        let whole = match self.user_rules().mixing {
            Mixing::Strict => value.as_int(),
            Mixing::Loose => value.as_whole().or_else(|| self.as_short_str(value)?.trim().parse().ok()),
            Mixing::Joining | Mixing::Numeric => value.as_whole(),
        };
        whole.ok_or_else(|| {
            let is_numeric_text = self.as_short_str(value).is_some_and(|text| text.trim().parse::<i64>().is_ok());
            self.mismatch(messages::a_whole_number(), value).with_hint(is_numeric_text.then(messages::convert_hint))
        })
    }

    #[inline]
    pub fn real(&self, value: Value) -> Result<f64> {
        match (value.as_real(), value) {
            (Some(real), _) => Ok(real),
            (None, Value::Big(big)) => self.big_as_real(&self.heap[big].number),
            _ => Err(self.mismatch(messages::a_number(), value)),
        }
    }

    /// The end of a range or a slice. No run gets as far as a big one, so the greatest `Int` will do for it.
    pub fn bound(&self, value: Value) -> Result<i64> {
        let Value::Big(big) = value else { return self.int(value) };
        let number = &self.heap[big].number;
        Ok(number.to_i64().unwrap_or(if number.is_negative() { -i64::MAX } else { i64::MAX }))
    }

    /// A string or a character.
    pub fn string(&self, value: Value) -> Result<Cow<'_, str>> {
        self.as_string(value).ok_or_else(|| self.mismatch(messages::a_string(), value))
    }

    pub fn as_string(&self, value: Value) -> Option<Cow<'_, str>> {
        match value {
            Value::Char(letter) => Some(letter.get().to_string().into()),
            _ => self.as_str(value).map(Cow::Borrowed),
        }
    }

    #[inline]
    pub fn as_str(&self, value: Value) -> Option<&str> {
        if let Value::Text(text) = value { Some(self.heap.text(text)) } else { None }
    }

    /// A string that is short enough to be a number, and so to be read without paying for it.
    pub fn as_short_str(&self, value: Value) -> Option<&str> {
        self.as_str(value).filter(|text| text.len() < 64)
    }

    /// A list or a tuple.
    #[inline]
    pub fn seq(&self, value: Value) -> Result<Handle<Seq>> {
        match value {
            Value::List(seq) | Value::Tuple(seq) => Ok(seq),
            _ => Err(self.mismatch(messages::a_list(), value)),
        }
    }

    /// A dictionary, a set or an object.
    #[inline]
    pub fn table(&self, value: Value) -> Result<Handle<Table>> {
        match value {
            Value::Dict(table) | Value::Set(table) | Value::Object(table) => Ok(table),
            _ => Err(self.mismatch(messages::a_dictionary(), value)),
        }
    }

    pub fn length(&mut self, value: Value) -> Result<usize> {
        Ok(match value {
            Value::List(seq) | Value::Tuple(seq) => self.heap[seq].items.len(),
            Value::Dict(table) | Value::Set(table) => self.heap[table].len(),
            Value::Text(text) => self.heap[text].length(),
            Value::Range(range) => self.heap[range].length(),
            Value::Char(_) => 1,
            _ => match self.call_special(Special::Length, &[value])? {
                Some(length) => size_from(self.int(length)?),
                None => {
                    let error = Interrupt::error(ErrorKind::Type, messages::no_length(self.describe(value)));
                    return Err(self.worded(error, super::Mishap::NoLength(value)));
                }
            },
        })
    }

    /// By the running function's rules.
    pub fn truth(&mut self, value: Value) -> Result<bool> {
        let (empty_is_false, loose) = (self.rules().empty_is_false, self.rules().mixing == Mixing::Loose);
        Ok(match value {
            Value::Nil | Value::Undefined | Value::Unset => false,
            Value::Real(real) => real.get() != 0.0 && !(loose && real.get().is_nan()),
            Value::Text(text) => self.heap[text].length() > 0,
            Value::Big(big) => !self.heap[big].number.is_zero(),
            Value::List(_) | Value::Tuple(_) | Value::Dict(_) | Value::Set(_) | Value::Range(_) if empty_is_false => {
                self.length(value)? > 0
            }
            Value::Object(_) if empty_is_false && let Some(truth) = self.call_named("__bool__", &[value])? => {
                truth == Value::True
            }
            Value::Object(_) if empty_is_false && self.special(value, Special::Length).is_some() => {
                self.length(value)? > 0
            }
            _ => value.as_int() != Some(0),
        })
    }

    /// A new container with the same items and the same declared type. Items of a value type are copied too.
    pub fn shallow_copy(&mut self, value: Value) -> Result<Value> {
        self.make_all(value)?;
        Ok(match value {
            Value::List(list) if self.heap[list].is_plain() => self.copy_of_items(list)?,
            Value::List(seq) | Value::Tuple(seq) => {
                self.charge(BUFFER_STEPS)?;
                let untouched = self.heap[seq].items.untouched_count();
                self.reserve_untouched(self.heap[seq].element, untouched)?;
                self.reserve_bytes((self.heap[seq].items.len() - untouched) * self.heap[seq].items.width())?;
                let mut copy = Seq { items: self.heap[seq].items.clone(), owner: None, ..self.heap[seq] };
                if (copy.element != ShapeId::UNTYPED || copy.by_value)
                    && (copy.items.has_gap() || !copy.items.unpacked().iter().all(|item| item.is_immediate()))
                {
                    for item in copy.items.iter_mut() {
                        *item = self.copied_part(*item)?;
                    }
                }
                let copy = self.heap.add(copy);
                self.lend(Value::List(copy));
                if matches!(value, Value::List(_)) { Value::List(copy) } else { Value::Tuple(copy) }
            }
            Value::Dict(table) => Value::Dict(self.copy_table(table, Self::copied_part)?),
            Value::Set(table) => Value::Set(self.copy_table(table, Self::copied_part)?),
            Value::Object(table) => Value::Object(self.copy_table(table, Self::copied_part)?),
            Value::Text(text) if self.heap[text].by_value && self.heap[text].length() > Str::SHORT => {
                self.own_text(value)?
            }
            Value::Text(text) if self.heap[text].mutable => {
                let (content, by_value) = (self.heap.text(text).to_owned(), self.heap[text].by_value);
                self.new_mutable_text(&content, by_value)?
            }
            _ => value,
        })
    }

    /// A plain list of the same items.
    pub fn copy_of_items(&mut self, seq: Handle<Seq>) -> Result<Value> {
        let length = self.heap[seq].items.len();
        self.reserve(length)?;
        Ok(Value::List(self.heap.make_seq_from(seq, 0..length)))
    }

    /// `pass` gives the copy each value of a declared type.
    pub(super) fn copy_table(
        &mut self,
        table: Handle<Table>,
        pass: fn(&mut Self, Value) -> Result<Value>,
    ) -> Result<Handle<Table>> {
        self.reserve_bytes(2 * OBJECT_BYTES + self.heap[table].slots().len() * Table::ENTRY_BYTES)?;
        let mut copy = self.heap[table].clone();
        if copy.form.value != ShapeId::UNTYPED || copy.form.by_value {
            for slot in 0..copy.slots().len() {
                // A field with no shape is a pointer or a reference.
                if self.code().class(copy.form.class).fields.get(slot).is_some_and(|field| field.1 == ShapeId::UNTYPED)
                {
                    continue;
                }
                *copy.value_mut(slot) = pass(self, copy.slots()[slot].value)?;
            }
        }
        Ok(self.heap.add(copy))
    }
}
