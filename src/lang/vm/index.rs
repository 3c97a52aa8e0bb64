//! `object[index]`: reading, writing and deleting.

use super::{Vm, messages};
use crate::lang::bytecode::{ErrorKind, Kinds, Mixing, Outside, Shape, ShapeId};
use crate::lang::runtime::{
    Handle, Interrupt, Items, Label, Missing, Range, Result, Seq, Table, VALUE_BYTES, Value, size_from,
};
use crate::lang::syntax::ast::{ListKind, Special};

impl Vm {
    /// The first index, and the number of items, of a list, tuple, string or range.
    fn extent(&mut self, object: Value) -> Result<(i64, usize)> {
        let low = match object {
            Value::List(seq) | Value::Tuple(seq) => self.heap[seq].low.into(),
            Value::Text(_) | Value::Char(_) => self.rules().text_base.into(),
            Value::Range(_) => 0,
            _ => {
                let error = Interrupt::error(ErrorKind::Type, messages::not_indexable(self.describe(object)));
                return Err(self.worded(error, super::Mishap::NotIndexed(object)));
            }
        };
        Ok((low, self.length(object)?))
    }

    /// Where an index points, counted from 0. It may lie outside.
    pub(super) fn offset_of(&mut self, object: Value, index: Value) -> Result<i64> {
        let (low, length) = self.extent(object)?;
        let offset = self.int(index)?.saturating_sub(low);
        Ok(if offset < 0 && low == 0 && self.rules().outside == Outside::Wraps {
            offset + length as i64
        } else {
            offset
        })
    }

    /// Where an index points, or the error that says which indices there are.
    pub fn position(&mut self, object: Value, index: Value) -> Result<usize> {
        if let (Value::List(list), Value::Int(index)) = (object, index)
            && self.heap[list].low == 0
            && (index as u64) < self.heap[list].items.len() as u64
        {
            return Ok(index as usize);
        }
        let (offset, (low, length)) = (self.offset_of(object, index)?, self.extent(object)?);
        usize::try_from(offset).ok().filter(|&position| position < length).ok_or_else(|| {
            let message = match length {
                0 => messages::index_of_empty(self.brief(index), self.kind_name(object)),
                _ => messages::index_outside(self.brief(index), low, low + (length as i64 - 1)),
            };
            self.worded(Interrupt::error(ErrorKind::Index, message), super::Mishap::Index { object, index, length })
        })
    }

    /// Whether a forgiving language reads this as some item, rather than giving `undefined`.
    fn has_item(&mut self, object: Value, index: Value) -> bool {
        let whole =
            index.as_whole().filter(|_| !index.is(Kinds::BOOL)).or_else(|| self.as_short_str(index)?.parse().ok());
        object.is(Kinds::SEQUENCE | Kinds::STRING)
            && whole
                .is_some_and(|whole| whole >= 0 && self.length(object).is_ok_and(|length| size_from(whole) < length))
    }

    pub fn index(&mut self, object: Value, index: Value) -> Result<Value> {
        let gives_undefined = self.rules().outside == Outside::Undefined && !object.is_nil();
        match (object, index) {
            (Value::Dict(dict), _) if !gives_undefined => self.entry_value(dict, index),
            (Value::Object(_), _) if let Some(item) = self.call_special(Special::Index, &[object, index])? => Ok(item),
            (Value::Object(table), _) => {
                let key = self.member_key(index)?;
                let found = match self.lookup(table, key)? {
                    None if gives_undefined => match self.inherited(object, key)? {
                        None => Some(self.unless_built_in(Value::Undefined, object, key)?),
                        inherited => inherited,
                    },
                    found => found,
                };
                found.ok_or_else(|| self.no_key(index))
            }
            (Value::Pointer(_), _) => {
                let place = self.refer_to_index(object, index)?;
                self.load(place)
            }
            (_, Value::Slice(slice)) => {
                let positions = self.heap[slice].positions(self.extent(object)?.1);
                if let Value::Range(range) = object
                    && self.user_rules().mixing == Mixing::Strict
                    && let Some(part) = self.heap[range].part(positions)
                {
                    return Ok(Value::Range(self.heap.add(part)));
                }
                self.select(object, positions)
            }
            (Value::Range(range), Value::Int(index)) if let Some(item) = self.heap[range].item(index) => {
                Ok(item.into())
            }
            (Value::List(_), Value::Tuple(_)) if self.rules().forgiving => {
                self.items(index)?.into_iter().try_fold(object, |row, index| self.deeper(|vm| vm.index(row, index)))
            }
            (Value::Text(text), _) if self.rules().terminated_text && index == self.heap[text].length().into() => {
                Ok('\0'.into())
            }
            _ if gives_undefined && !self.has_item(object, index) => {
                let key = self.member_key(index)?;
                self.check_keyed(object, key)?;
                if self.as_str(key) == Some("length") && object.is(Kinds::LIST | Kinds::STRING) {
                    self.length(object).map(Value::from)
                } else {
                    self.extra(object, key).and_then(|found| self.unless_built_in(found, object, key))
                }
            }
            _ => {
                let position = self.position(object, index)?;
                self.item_at(object, position)
            }
        }
    }

    /// The item at a position known to be inside.
    pub fn item_at(&mut self, object: Value, position: usize) -> Result<Value> {
        match object {
            Value::List(seq) | Value::Tuple(seq) => {
                self.heap.note_item(seq, position);
                self.make_items(seq, position)?;
                Ok(self.heap[seq].items.at(position).unwrap_or_default())
            }
            Value::Range(range) => Ok(self.heap[range].at(position).into()),
            Value::Text(text) => {
                self.charge(if self.heap[text].is_ascii() { 0 } else { position.min(8) / 2 })?;
                self.heap.note_content(text, || position);
                self.new_letter(self.heap.letter_at(text, position).unwrap_or_default())
            }
            _ => Ok(object),
        }
    }

    fn entry_value(&mut self, dict: Handle<Table>, key: Value) -> Result<Value> {
        if let Some(value) = self.lookup(dict, key)? {
            return Ok(value);
        }
        let form = self.heap[dict].form;
        let value = match form.missing {
            Missing::Absent | Missing::Inherits(_) => return Err(self.no_key(key)),
            Missing::Gives(value) => return Ok(value),
            Missing::Calls(make) => self.call(make, &[])?,
            Missing::AddsDefault => self.default_of(form.value)?,
        };
        self.insert(dict, key, value)?;
        // Storing may have copied it.
        Ok(self.lookup(dict, key)?.unwrap_or(value))
    }

    pub fn no_key(&self, key: Value) -> Interrupt {
        self.worded(Interrupt::error(ErrorKind::Key, messages::no_key(self.brief(key))), super::Mishap::Key(key))
    }

    /// The items of a list, tuple, range or string at these positions, which must be inside.
    pub fn select(&mut self, object: Value, positions: Range) -> Result<Value> {
        let count = positions.length();
        let picked = (0..count).map(|index| positions.at(index) as usize);
        if object.is(Kinds::STRING) {
            let (first, last) = (size_from(positions.start), size_from(positions.at(count.saturating_sub(1))));
            let covered = if count == 0 { 0..0 } else { first.min(last)..first.max(last) + 1 };
            if positions.step == 1
                && let Some(part) = self.shared_part(object, covered.clone(), false)?
            {
                return Ok(part);
            }
            let (part, stride) = (self.part_of_text(object, covered)?, size_from(positions.step.saturating_abs()));
            self.charge(if positions.step == 1 { 0 } else { part.len() })?;
            let selected = match positions.step {
                1 => part,
                0.. => part.chars().step_by(stride).collect(),
                _ => part.chars().rev().step_by(stride).collect(),
            };
            return self.new_text(&selected);
        }
        self.reserve(count)?;
        self.make_all(object)?;
        let selected = self.heap.make_from(|heap, selected: &mut Seq| match object {
            Value::List(seq) | Value::Tuple(seq) if positions.step == 1 => {
                selected.items = heap[seq].items.part(positions.start as usize..positions.start as usize + count).into()
            }
            Value::List(seq) | Value::Tuple(seq) => {
                selected.items.extend(picked.filter_map(|position| heap[seq].items.at(position)))
            }
            Value::Range(range) => selected.items.extend(picked.map(|position| Value::Int(heap[range].at(position)))),
            _ => {}
        });
        Ok(if matches!(object, Value::Tuple(_)) { Value::Tuple(selected) } else { Value::List(selected) })
    }

    pub fn set_index(&mut self, object: Value, index: Value, value: Value) -> Result<()> {
        let rules = *self.rules();
        match (object, index) {
            // `+=` has changed it in place.
            (Value::Dict(dict), _)
                if matches!(value, Value::Text(text) if self.heap[text].by_value)
                    && self.lookup(dict, index)? == Some(value) =>
            {
                Ok(())
            }
            (Value::Dict(dict), _) if rules.mixing != Mixing::Loose => self.insert(dict, index, value).map(drop),
            (Value::Object(_), _) if self.call_special(Special::SetIndex, &[object, index, value])?.is_some() => Ok(()),
            (Value::Object(table), _) => {
                let key = self.member_key(index)?;
                self.set_field(table, key, value)
            }
            (Value::Pointer(_), _) => {
                let place = self.refer_to_index(object, index)?;
                self.store(place, value)
            }
            (Value::List(list), Value::Slice(slice)) => {
                self.set_slice(list, self.heap[slice].positions(self.heap[list].items.len()), value)
            }
            (Value::List(_), Value::Tuple(path)) if rules.forgiving && !self.heap[path].items.is_empty() => {
                let path = self.items(index)?;
                let (last, rows) = (path[path.len() - 1], &path[..path.len() - 1]);
                let row = rows.iter().try_fold(object, |row, &index| self.index(row, index))?;
                self.deeper(|vm| vm.set_index(row, last, value))
            }
            (Value::List(list), _) if rules.forgiving && index == self.heap[list].items.len().into() => {
                self.push(list, value)
            }
            _ if rules.outside == Outside::Undefined && !object.is_nil() => match (object, self.member_key(index)?) {
                (Value::List(list), Value::Int(position @ 0..)) => {
                    let position = size_from(position);
                    if position >= self.heap[list].items.len()
                        && self.heap[list].label.is_some_and(Label::has_fixed_length)
                    {
                        return Ok(());
                    }
                    self.heap[list].has_holes |= position > self.heap[list].items.len();
                    self.resize(list, self.heap[list].items.len().max(position + 1), Value::Undefined)?;
                    self.set_item_at(object, position, value)
                }
                (_, key) => self.set_extra(object, key, value),
            },
            _ => {
                let is_listed = object.is(Kinds::LIST) && index.is(Kinds::INT);
                let position = self
                    .position(object, index)
                    .map_err(|error| if is_listed { self.worded(error, super::Mishap::StoredIndex) } else { error })?;
                self.set_item_at(object, position, value)
            }
        }
    }

    /// Cuts a list, or pads it with `filler` as its declared type stores that.
    pub fn resize(&mut self, list: Handle<Seq>, length: usize, filler: Value) -> Result<()> {
        self.heap[list].items.truncate(length);
        let added = length - self.heap[list].items.len();
        let element = self.heap[list].element;
        if added == length && added > 0 && filler.is_immediate() && element != ShapeId::UNTYPED {
            let filler = self.conform(filler, element)?;
            if filler.is_immediate() {
                self.reserve_untouched(element, length)?;
                self.heap[list].items = Items::filled(element, filler, length);
                self.heap.bytes += self.heap[list].content_bytes();
                return Ok(());
            }
        }
        self.reserve(added)?;
        (0..added).try_for_each(|_| self.push(list, filler))
    }

    /// Writes at a position known to be inside.
    pub fn set_item_at(&mut self, object: Value, position: usize, value: Value) -> Result<()> {
        let (seq, shape) = match object {
            Value::List(list) => (list, self.heap[list].element),
            Value::Tuple(tuple)
                if self.heap[tuple].by_value
                    || self.user_rules().mixing == Mixing::Numeric
                    || self.rules().forgiving =>
            {
                match self.code().shape(self.heap[tuple].element) {
                    Shape::Tuple { items, .. } => {
                        (tuple, items.get(position).map_or_else(Default::default, |item| item.1))
                    }
                    _ => (tuple, Default::default()),
                }
            }
            Value::Text(text) if self.heap[text].mutable => {
                let letter = self.conform(value, ShapeId::CHAR)?;
                let letter = self.string(letter)?.into_owned();
                return self.splice_text(object, position..position + 1, &letter);
            }
            _ => return Err(self.unchangeable(object)),
        };
        self.make_items(seq, position)?;
        // `+=` may have changed it in place.
        let is_there = value.is(Kinds::TEXT) && self.heap[seq].items.at(position) == Some(value);
        let value = if is_there { value } else { self.conform(value, shape)? };
        if self.heap[seq].items.try_set(position, value).is_none() {
            let (bytes, untouched) = (self.heap[seq].content_bytes(), self.heap[seq].items.untouched_count());
            self.heap[seq].items.set(position, value);
            let items = &self.heap[seq].items;
            let touched = (untouched - items.untouched_count()) * items.width();
            self.heap.bytes += self.heap[seq].content_bytes().saturating_sub(bytes);
            self.reserve_bytes(0)?;
            self.charge(touched / (2 * VALUE_BYTES))?;
        }
        if let (Some(dict), &[key, value]) = (self.heap[seq].owner, self.heap[seq].items.unpacked()) {
            self.insert(dict.handle(), key, value)?;
        }
        Ok(())
    }

    fn set_slice(&mut self, list: Handle<Seq>, positions: Range, value: Value) -> Result<()> {
        let (items, count) = (self.items(value)?, positions.length());
        self.grow(items.len() * VALUE_BYTES)?;
        let moved = if items.len() == count {
            count
        } else {
            self.heap[list].items.len().saturating_sub(size_from(positions.start))
        };
        self.charge(moved / 4)?;
        let target = &mut self.heap[list].items;
        if positions.step == 1 {
            // A generator may have shortened the list meanwhile.
            let start = (positions.start as usize).min(target.len());
            target.splice(start..(start + count).min(target.len()), &items);
        } else if items.len() == count {
            for (index, item) in items.into_iter().enumerate() {
                if let Some(place) = target.get_mut(positions.at(index) as usize) {
                    *place = item;
                }
            }
        } else {
            return Err(Interrupt::error(
                ErrorKind::Value,
                messages::cannot_unpack(count, items.len(), self.brief(value)),
            ));
        }
        Ok(())
    }

    pub fn delete_index(&mut self, object: Value, index: Value) -> Result<()> {
        match (object, index) {
            (Value::Dict(table) | Value::Set(table), _) => {
                self.remove(table, index)?.map(drop).ok_or_else(|| self.no_key(index))
            }
            (Value::Object(_), _) if self.call_named("__delitem__", &[object, index])?.is_some() => Ok(()),
            (Value::Object(table), _) if self.heap[table].form.frozen => Ok(()),
            (Value::Object(table), _) => {
                let key = self.member_key(index)?;
                self.remove(table, key).map(drop)
            }
            (Value::List(list), _) => {
                let length = self.heap[list].items.len();
                let doomed = match index {
                    Value::Slice(slice) => self.heap[slice].positions(length),
                    _ => self.position(object, index).map(|position| Range {
                        start: position as i64,
                        end: position as i64 + 1,
                        step: 1,
                    })?,
                };
                if doomed.step == 1 {
                    let part = doomed.start as usize..doomed.start as usize + doomed.length();
                    if part == (0..1) || self.heap[list].kind == ListKind::Deque {
                        return self.splice(list, part, &[]);
                    }
                    self.heap[list].items.drain(part);
                    return self.charge((length - doomed.start as usize) / 4);
                }
                let (items, mut positions) = (&mut self.heap[list].items, 0..);
                items.as_vec().retain(|_| positions.next().is_some_and(|position| !doomed.contains(position)));
                self.charge(4 * length)
            }
            _ => Err(Interrupt::error(ErrorKind::Type, messages::cannot_change(self.describe(object)))),
        }
    }
}
