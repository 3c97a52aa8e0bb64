//! Declared types: converting and copying on a store, and the values that variables start with.

use super::shortcuts::{converted, fits};
use super::{Vm, messages};
use crate::lang::bytecode::{ErrorKind, Kinds, Shape, ShapeId};
use crate::lang::runtime::{
    Form, Handle, Interrupt, Items, Missing, OBJECT_BYTES, Result, Seq, Sizing, Str, Table, Value, size_from,
};
use crate::lang::syntax::ast::Storage;

const MOST_UNOWNED: usize = 8;

/// The form of a table declared with this shape.
fn form_of(shape: &Shape) -> Form {
    match *shape {
        Shape::Set { element, sorted, storage } => {
            Form { key: element, sorted, by_value: storage == Storage::Value, ..Form::default() }
        }
        Shape::Map { key, value, sorted, pairs, storage } => {
            let by_value = storage == Storage::Value;
            let missing = if by_value { Missing::AddsDefault } else { Missing::Absent };
            Form { key, value, sorted, pairs, by_value, missing, ..Form::default() }
        }
        _ => Form::default(),
    }
}

impl Vm {
    /// A value as a variable or an item of this shape stores it.
    #[inline]
    pub fn conform(&mut self, value: Value, shape: ShapeId) -> Result<Value> {
        if fits(shape, value) { Ok(value) } else { self.convert(value, shape, true) }
    }

    /// A copy of a value of a value type; anything else itself.
    #[inline]
    pub fn copied(&mut self, value: Value) -> Result<Value> {
        let by_value = match value {
            Value::List(seq) | Value::Tuple(seq) => self.heap[seq].by_value || self.heap[seq].owner.is_some(),
            Value::Dict(table) | Value::Set(table) | Value::Object(table) => self.heap[table].form.by_value,
            Value::Text(text) => self.heap[text].by_value,
            _ => false,
        };
        if by_value && !self.claim(value) { self.deeper(|vm| vm.shallow_copy(value)) } else { Ok(value) }
    }

    /// Empties a container or a string of a value type, or those in a record, and gives a new one with what it held.
    pub fn moved_out(&mut self, value: Value) -> Result<Value> {
        let moved = self.emptied(value)?;
        if moved != value {
            // One that nobody has claimed by now never will be.
            self.heap.unowned.drain(..self.heap.unowned.len().saturating_sub(MOST_UNOWNED));
            self.heap.unowned.push(moved);
        }
        Ok(moved)
    }

    /// Gives the value itself if it cannot be moved.
    fn emptied(&mut self, value: Value) -> Result<Value> {
        self.reserve_bytes(OBJECT_BYTES)?;
        let heap = &mut self.heap;
        Ok(match value {
            Value::List(list)
                if heap[list].by_value && heap[list].owner.is_none() && heap[list].sizing != Sizing::Fixed =>
            {
                let Seq { element, kind, .. } = heap[list];
                Value::List(heap.exchange(list, Seq { element, kind, by_value: true, ..Seq::default() }))
            }
            Value::Dict(table) | Value::Set(table) if heap[table].form.by_value => {
                let mut empty = Table::default();
                empty.form = heap[table].form;
                let table = heap.exchange(table, empty);
                if value.is(Kinds::SET) { Value::Set(table) } else { Value::Dict(table) }
            }
            Value::Text(text) if heap[text].by_value => {
                let mut empty = Str::default();
                (empty.mutable, empty.by_value) = (true, true);
                Value::Text(heap.exchange(text, empty))
            }
            Value::Object(record) if heap[record].form.by_value => {
                Value::Object(self.copy_table(record, Self::moved_part)?)
            }
            Value::Tuple(tuple) if heap[tuple].by_value && heap[tuple].owner.is_none() => {
                let items = self.items(value)?.into_iter().map(|item| self.moved_part(item)).collect::<Result<_>>()?;
                Value::Tuple(self.new_seq(Seq { items, ..self.heap[tuple] })?)
            }
            _ => value,
        })
    }

    fn moved_part(&mut self, part: Value) -> Result<Value> {
        let moved = if part.is_immediate() { part } else { self.deeper(|vm| vm.emptied(part))? };
        if moved == part { self.copied(part) } else { Ok(moved) }
    }

    /// `copied`, for an item or a field of what is being copied.
    pub(super) fn copied_part(&mut self, part: Value) -> Result<Value> {
        self.lend(part);
        self.copied(part)
    }

    /// Notes that an array is getting another name.
    pub fn lend(&mut self, value: Value) {
        if let Value::List(list) = value
            && self.heap[list].sizing == Sizing::Sole
        {
            self.heap[list].sizing = Sizing::Usual;
        }
    }

    /// Whether a value has just been moved. Whoever asks first keeps it.
    pub(super) fn claim(&mut self, value: Value) -> bool {
        let place = self.heap.unowned.iter().position(|unowned| *unowned == value);
        place.map(|place| self.heap.unowned.remove(place)).is_some()
    }

    pub fn set_by_value(&mut self, value: Value, by_value: bool) {
        match value {
            Value::List(seq) | Value::Tuple(seq) => self.heap[seq].by_value = by_value,
            Value::Dict(table) | Value::Set(table) | Value::Object(table) => self.heap[table].form.by_value = by_value,
            _ => {}
        }
    }

    /// Without `copy`, a value that already has the shape is passed on as it is.
    pub(super) fn convert(&mut self, value: Value, id: ShapeId, copy: bool) -> Result<Value> {
        if let Some(stored) = converted(&mut self.heap, &self.program.code, id, value, copy) {
            return self.charge_conversion(value, stored).map(|()| stored);
        }
        let kept = |vm: &mut Vm| if copy { vm.copied(value) } else { Ok(value) };
        let braces = if let Value::List(list) = value { Some(&self.heap[list].items) } else { None };
        match *self.code().shape(id) {
            Shape::Untyped => Ok(value),
            Shape::Copied => kept(self),
            // A typed language has no name for a world's own values.
            _ if matches!(value, Value::Unset | Value::Token(_)) => Ok(value),
            Shape::List { storage: Storage::Shared, .. } if value.is_nil() => self.empty_of(id),
            _ if value.is_nil() => Ok(value),
            Shape::Int { .. }
            | Shape::Big
            | Shape::Single
            | Shape::Real
            | Shape::Bool
            | Shape::Char
            | Shape::Text(_)
                if braces.is_some() =>
            {
                match braces.map(|items| &items[..]) {
                    Some([]) => self.empty_of(id),
                    Some(&[only]) => self.deeper(|vm| vm.convert(only, id, copy)),
                    _ => self.convert_scalar(value, id, copy),
                }
            }
            Shape::Int { .. }
            | Shape::Big
            | Shape::Single
            | Shape::Real
            | Shape::Bool
            | Shape::Char
            | Shape::Text(_) => self.convert_scalar(value, id, copy),
            Shape::List { .. } => self.deeper(|vm| vm.convert_list(value, id, copy)),
            Shape::Set { .. } | Shape::Map { .. } => self.deeper(|vm| vm.convert_table(value, id, copy)),
            Shape::Tuple { .. } => self.deeper(|vm| vm.convert_tuple(value, id, copy)),
            Shape::Record { class, .. } if value.is(Kinds::LIST | Kinds::TUPLE) => {
                let fields = self.items(value)?;
                self.call(Value::Class(class.into()), &fields)
            }
            Shape::Record { .. } => kept(self),
        }
    }

    fn charge_conversion(&mut self, given: Value, stored: Value) -> Result<()> {
        if stored == given || stored.is_immediate() { Ok(()) } else { self.reserve_bytes(OBJECT_BYTES) }
    }

    fn convert_list(&mut self, value: Value, id: ShapeId, copy: bool) -> Result<Value> {
        let Shape::List { kind, element, storage, low, length } = *self.code().shape(id) else { return Ok(value) };
        let by_value = storage == Storage::Value;
        let (list, low) = match value {
            Value::List(list) => {
                let seq = &self.heap[list];
                let is_typed = seq.element != ShapeId::UNTYPED;
                if seq.element == element && seq.by_value == by_value && (is_typed || seq.kind == kind) {
                    return if copy { self.copied(value) } else { Ok(value) };
                }
                if is_typed && !(by_value && copy) {
                    return Ok(value);
                }
                let low = if is_typed { seq.low } else { low };
                (if by_value && copy { None } else { Some(list) }, low)
            }
            // An array of characters serves as a string.
            Value::Text(_) if element == ShapeId::CHAR && by_value => {
                let text = self.text(value)?;
                return self.new_mutable_text(&text, true);
            }
            Value::Tuple(_) | Value::Range(_) | Value::Generator(_) | Value::Set(_) => (None, low),
            _ => return Ok(value),
        };
        let mut items = self.items(value)?;
        for item in &mut items {
            *item = self.conform(*item, element)?;
        }
        let sizing = if length.is_some() { Sizing::Fixed } else { Sizing::Usual };
        let length = length.map_or(0, |length| length as usize);
        self.reserve(length)?;
        while items.len() < length {
            items.push(self.default_of(element)?);
        }
        let seq = Seq { items: items.into(), low, element, kind, by_value, sizing, ..Seq::default() };
        // A shared list takes the type itself, so that its other names see the same list.
        match list {
            Some(list) => {
                self.heap[list] = Seq { by_value: self.heap[list].by_value, ..seq };
                Ok(value)
            }
            None => self.new_seq(seq).map(Value::List),
        }
    }

    fn convert_table(&mut self, value: Value, id: ShapeId, copy: bool) -> Result<Value> {
        let form = form_of(self.code().shape(id));
        match value {
            Value::Dict(table) | Value::Set(table) => {
                let own = self.heap[table].form;
                if (own.key, own.value, own.by_value) == (form.key, form.value, form.by_value)
                    && form.key != ShapeId::UNTYPED
                {
                    return if copy { self.copied(value) } else { Ok(value) };
                }
                if !(form.by_value && copy) {
                    self.heap[table].form.pairs |= form.pairs;
                    return Ok(value);
                }
            }
            _ if !value.is(Kinds::SEQUENCE | Kinds::GENERATOR) => return Ok(value),
            _ => {}
        }
        let table = self.empty_of(id)?;
        self.add_all(table, value).map(|()| table)
    }

    fn convert_tuple(&mut self, value: Value, id: ShapeId, copy: bool) -> Result<Value> {
        let Shape::Tuple { ref items, by_value } = *self.code().shape(id) else { return Ok(value) };
        let shapes: Vec<ShapeId> = items.iter().map(|item| item.1).collect();
        let (Value::List(seq) | Value::Tuple(seq)) = value else { return Ok(value) };
        if value.is(Kinds::TUPLE)
            && (self.heap[seq].element == id || self.heap[seq].owner.is_some())
            && !(by_value && copy)
        {
            return Ok(value);
        }
        let given = self.items(value)?;
        if !given.is_empty() && given.len() != shapes.len() {
            return Err(Interrupt::error(
                ErrorKind::Value,
                messages::cannot_unpack(shapes.len(), given.len(), self.brief(value)),
            ));
        }
        let mut items = Vec::with_capacity(shapes.len());
        for (position, shape) in shapes.into_iter().enumerate() {
            items.push(match given.get(position) {
                Some(&item) => self.conform(item, shape)?,
                None => self.default_of(shape)?,
            });
        }
        self.new_seq(Seq { items: items.into(), element: id, by_value, ..Seq::default() }).map(Value::Tuple)
    }

    /// What a variable or an item of this shape starts as.
    pub fn default_of(&mut self, id: ShapeId) -> Result<Value> {
        match *self.code().shape(id) {
            Shape::Text(Storage::Nullable)
            | Shape::List { storage: Storage::Nullable, .. }
            | Shape::Set { storage: Storage::Nullable, .. }
            | Shape::Map { storage: Storage::Nullable, .. }
            | Shape::Record { nullable: true, .. } => Ok(Value::Nil),
            _ => self.empty_of(id),
        }
    }

    /// A new, empty value of this shape.
    pub fn empty_of(&mut self, id: ShapeId) -> Result<Value> {
        let shape = self.code().shape(id);
        Ok(match *shape {
            Shape::Untyped => Value::Nil,
            // A template's parameter, which in school programs is a number.
            Shape::Big | Shape::Int { bits: 65.., .. } => self.new_declared_big(0.into())?,
            Shape::Copied | Shape::Int { .. } => Value::Int(0),
            Shape::Single | Shape::Real => 0.0.into(),
            Shape::Bool => Value::False,
            Shape::Char => '\0'.into(),
            Shape::Text(Storage::Value) => self.new_mutable_text("", true)?,
            Shape::Text(_) => self.new_text("")?,
            Shape::List { element, low, length, .. } => {
                let length = length.unwrap_or(0);
                let item = if length > 0 { self.deeper(|vm| vm.default_of(element))? } else { Value::Nil };
                let high = i64::from(low) + i64::from(length) - 1;
                self.new_array([i64::from(low).into(), high.into(), item], id, false)?
            }
            Shape::Set { .. } | Shape::Map { .. } => {
                let (form, is_set) = (form_of(shape), matches!(shape, Shape::Set { .. }));
                let table = self.heap.make(|table: &mut Table| table.form = form);
                if is_set { Value::Set(table) } else { Value::Dict(table) }
            }
            Shape::Tuple { .. } => {
                let nothing = self.new_list(Vec::new())?;
                self.convert(nothing, id, true)?
            }
            Shape::Record { class, .. } => self.call(Value::Class(class.into()), &[])?,
        })
    }

    /// An array with both bounds included, and its own copy of `item` in each cell. A variable's may make those later.
    pub(super) fn new_array(&mut self, [low, high, item]: [Value; 3], id: ShapeId, is_variable: bool) -> Result<Value> {
        let Shape::List { kind, element, storage, .. } = *self.code().shape(id) else {
            unreachable!("an array has a list's shape")
        };
        let (low, high) = (self.int(low)?, self.int(high)?);
        let length = high.saturating_sub(low).saturating_add(1);
        let (Ok(low), 0..) = (i32::try_from(low), length) else {
            return Err(Interrupt::error(ErrorKind::Value, messages::bad_size(length)));
        };
        let length = size_from(length);
        let items = if item.is_immediate() {
            self.reserve_untouched(element, length)?;
            Items::filled(element, item, length)
        } else if is_variable && let Some(items) = self.patterned(item, length)? {
            self.reserve_bytes(length.saturating_mul(Seq::untouched_width(element)))?;
            items
        } else {
            self.reserve(length)?;
            (0..length).map(|_| self.distinct_copy(item)).collect::<Result<_>>()?
        };
        Ok(Value::List(self.heap.add(Seq {
            items,
            low,
            element,
            kind,
            by_value: storage == Storage::Value,
            sizing: if length > 0 { Sizing::Fixed } else { Sizing::Usual },
            ..Seq::default()
        })))
    }

    /// A copy of a default that shares no container with it.
    pub(super) fn distinct_copy(&mut self, value: Value) -> Result<Value> {
        let copy = self.deeper(|vm| vm.shallow_copy(value))?;
        if let Value::List(list) = copy
            && self.heap[list].items.front().is_some_and(|item| item.is(Kinds::LIST | Kinds::DICT | Kinds::SET))
            && !self.heap[list].by_value
        {
            for position in 0..self.heap[list].items.len() {
                self.heap[list].items[position] = self.deeper(|vm| vm.distinct_copy(vm.heap[list].items[position]))?;
            }
        }
        Ok(copy)
    }

    /// An array with its first items given. As in C, the braces around rows may be left out.
    pub(super) fn fill(&mut self, array: Value, items: Value) -> Result<Value> {
        let Value::List(list) = array else { return Ok(items) };
        if items.is(Kinds::TEXT) {
            let text = self.text(items)?;
            return self.new_mutable_text(&text, true);
        }
        let mut given = self.items(items)?.into_iter().peekable();
        self.fill_from(list, &mut given)?;
        match given.count() {
            0 => Ok(array),
            extra => {
                let length = self.heap[list].items.len();
                Err(Interrupt::error(
                    ErrorKind::Value,
                    messages::cannot_unpack(length, length + extra, self.brief(items)),
                ))
            }
        }
    }

    fn fill_from(
        &mut self,
        list: Handle<Seq>,
        given: &mut std::iter::Peekable<std::vec::IntoIter<Value>>,
    ) -> Result<()> {
        for position in 0..self.heap[list].items.len() {
            let (Some(cell), Some(&next)) = (self.heap[list].items.at(position), given.peek()) else { break };
            let item = match cell {
                Value::List(row)
                    if !self.heap[row].items.is_empty() && !next.is(Kinds::ITERABLE.difference(Kinds::CHAR)) =>
                {
                    self.deeper(|vm| vm.fill_from(row, given))?;
                    continue;
                }
                Value::List(row) if !self.heap[row].items.is_empty() => self.deeper(|vm| vm.fill(cell, next))?,
                _ => next,
            };
            given.next();
            self.set_item_at(Value::List(list), position, item)?;
        }
        Ok(())
    }

    pub(super) fn is_of(&self, value: Value, id: ShapeId) -> bool {
        value.is(match *self.code().shape(id) {
            Shape::Untyped | Shape::Copied => Kinds::NIL.complement(),
            Shape::Int { .. } | Shape::Big => Kinds::INT, Shape::Single | Shape::Real => Kinds::REAL,
            Shape::Bool => Kinds::BOOL,
            Shape::Char => Kinds::CHAR,
            Shape::Text(_) => Kinds::TEXT,
            Shape::List { .. } => Kinds::LIST,
            Shape::Set { .. } => Kinds::SET,
            Shape::Map { .. } => Kinds::DICT,
            Shape::Tuple { .. } => Kinds::TUPLE,
            Shape::Record { class, .. } => {
                return matches!(value, Value::Object(object) if self.code().descends(self.heap[object].form.class, class));
            }
        })
    }
}
