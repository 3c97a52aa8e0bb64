//! References, pointers and iterators.

use super::{Vm, messages};
use crate::lang::bytecode::{ErrorKind, Kinds};
use crate::lang::runtime::{Entry, Handle, Interrupt, Label, Place, Result, Seq, Table, Value};
use crate::lang::syntax::ast::{BinaryOp, Special};

impl Vm {
    /// A pointer to the item at `offset` of a list, string, set or dictionary.
    pub fn new_pointer(&mut self, container: Value, offset: i64) -> Value {
        Value::Pointer(self.heap.add(Place::Position { container, offset }))
    }

    /// The container and offset of a pointer. A list or a string points at its own start.
    pub fn pointee(&self, pointer: Value) -> Option<(Value, i64)> {
        match pointer {
            Value::Pointer(place) | Value::Reference(place) => match self.heap[place] {
                Place::Position { container, offset } => Some((container, offset)),
                _ => None,
            },
            Value::List(_) | Value::Text(_) => Some((pointer, 0)),
            _ => None,
        }
    }

    /// What a reference holds, as far as that can be seen without running anything.
    pub fn peek(&self, value: Value) -> Value {
        let Value::Reference(place) = value else { return value };
        match self.heap[place] {
            Place::Cell(value) => value,
            Place::Global(global) => self.globals[usize::from(global)],
            Place::Position { container: Value::List(seq) | Value::Tuple(seq), offset } => {
                usize::try_from(offset).ok().and_then(|at| self.heap[seq].items.at(at)).unwrap_or_default()
            }
            Place::Key { table: Value::Dict(table) | Value::Object(table), key } => {
                super::shortcuts::entry(&self.heap, table, key).unwrap_or(Value::Unset)
            }
            _ => Value::Unset,
        }
    }

    /// Whether an argument fits a parameter's kinds. A reference also passes as what it holds.
    #[inline]
    pub(super) fn passes_as(&self, value: Value, kinds: Kinds) -> bool {
        value.is(kinds)
            || (matches!(value, Value::Reference(_))
                && (self.peek(value) == Value::Unset || self.peek(value).is(kinds)))
    }

    /// What a reference or a pointer refers to. Any other value stands for itself.
    pub fn load(&mut self, value: Value) -> Result<Value> {
        let (Value::Reference(place) | Value::Pointer(place)) = value else { return Ok(value) };
        match self.heap[place] {
            Place::Cell(value) => Ok(value),
            Place::Global(global) => Ok(self.globals[usize::from(global)]),
            Place::Key { table, key } => self.index(table, key),
            Place::Position { container: text @ Value::Text(_), offset } if self.rules().terminated_text => {
                self.index(text, offset.into())
            }
            Place::Position { container, offset } => {
                let position = self.inside(container, offset)?;
                match container {
                    Value::Set(set) => Ok(self.entry_at(set, position)?.map_or(Value::Nil, |entry| entry.key)),
                    Value::Dict(dict) => {
                        Ok(self.entry_at(dict, position)?.map_or(Value::Nil, |entry| self.new_entry(dict, entry)))
                    }
                    _ => self.item_at(container, position),
                }
            }
        }
    }

    /// Writes through a reference or a pointer.
    pub fn store(&mut self, reference: Value, value: Value) -> Result<()> {
        let (Value::Reference(place) | Value::Pointer(place)) = reference else {
            return Err(Interrupt::error(ErrorKind::Type, messages::not_a_place(self.describe(reference))));
        };
        match self.heap[place] {
            Place::Cell(_) => self.heap[place] = Place::Cell(value),
            Place::Global(global) => self.globals[usize::from(global)] = value,
            Place::Key { table, key } => self.set_index(table, key, value)?,
            Place::Position { container, offset } => {
                let position = self.inside(container, offset)?;
                self.set_item_at(container, position, value)?;
            }
        }
        Ok(())
    }

    /// `*pointer = value`.
    pub(super) fn store_through(&mut self, pointer: Value, value: Value) -> Result<()> {
        // `+=` has changed it in place.
        if value.is(Kinds::TEXT) && self.peek(pointer) == value {
            return Ok(());
        }
        match (pointer, self.copied(value)?) {
            (Value::Object(_), copy @ Value::Object(_)) => self.add_all(pointer, copy),
            (Value::List(_), copy) => self.set_index(pointer, Value::Int(0), copy),
            (_, copy) => self.store(pointer, copy),
        }
    }

    fn inside(&mut self, container: Value, offset: i64) -> Result<usize> {
        let length = self.length(container)?;
        let position = usize::try_from(offset).ok().filter(|&position| position < length);
        position.ok_or_else(|| Interrupt::error(ErrorKind::Index, messages::pointer_outside(offset, length)))
    }

    /// A dictionary's key with its value, as a pair whose second item writes through to the dictionary.
    pub fn new_entry(&mut self, dict: Handle<Table>, entry: Entry) -> Value {
        Value::Tuple(self.heap.make(|pair: &mut Seq| {
            pair.items.extend([entry.key, entry.value]);
            (pair.owner, pair.label) = (Some(dict.small()), Some(Label::Entry));
        }))
    }

    /// The place of the item that a loop has just taken, if writing there means anything.
    pub(super) fn refer_to_item(&mut self, container: Value, next: Value) -> Option<Value> {
        let Value::Int(next) = next else { return None };
        let offset = match container {
            Value::List(_) => next - 1,
            Value::Text(text) if self.heap[text].is_ascii() => next - 1,
            Value::Text(text) => self.heap.text(text).get(..next as usize)?.chars().count() as i64 - 1,
            _ => return None,
        };
        Some(Value::Reference(self.heap.add(Place::Position { container, offset })))
    }

    pub(super) fn refer_to_index(&mut self, object: Value, index: Value) -> Result<Value> {
        let place = match (object, self.pointee(object)) {
            // A structured binding names a record's fields by their places.
            (Value::Object(record), _) if let Some(field) = self.field_at(record, index) => {
                Place::Key { table: object, key: field }
            }
            (Value::Dict(_) | Value::Object(_), _) => Place::Key { table: object, key: index },
            (Value::Pointer(_), Some((container, offset))) => {
                Place::Position { container, offset: offset.saturating_add(self.int(index)?) }
            }
            (Value::Pointer(place), None) if index == Value::Int(0) => return Ok(Value::Reference(place)),
            (Value::List(_), _) if index.is(Kinds::TUPLE) => Place::Key { table: object, key: index },
            _ => Place::Position { container: object, offset: self.offset_of(object, index)? },
        };
        Ok(Value::Reference(self.heap.add(place)))
    }

    fn field_at(&self, record: Handle<Table>, index: Value) -> Option<Value> {
        let fields = &self.code().class(self.heap[record].form.class).fields;
        let (name, _) = fields.get(usize::try_from(index.as_int()?).ok()?)?;
        self.special(Value::Object(record), Special::Index).is_none().then(|| self.constants[usize::from(*name)])
    }

    pub(super) fn pointer_distance(&self, a: Value, b: Value) -> Option<i64> {
        let ((first, from), (second, to)) = self.pointee(a).zip(self.pointee(b))?;
        (first == second).then(|| from.saturating_sub(to))
    }

    pub(super) fn pointer_arithmetic(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        match (self.pointee(a), b.as_int()) {
            (Some((container, offset)), Some(by)) if op == BinaryOp::Add => {
                Some(self.new_pointer(container, offset.saturating_add(by)))
            }
            (Some((container, offset)), Some(by)) => Some(self.new_pointer(container, offset.saturating_sub(by))),
            _ if op == BinaryOp::Subtract => self.pointer_distance(a, b).map(Value::Int),
            _ => None,
        }
    }
}
