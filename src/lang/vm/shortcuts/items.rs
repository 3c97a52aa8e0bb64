//! Reading and writing the items of containers.

use super::{ALLOCATION_STEPS, SHORT_SEQ, TABLE_STEPS, converted, fits};
use crate::lang::bytecode::{Code, Method, Outside, Rules, Shape};
use crate::lang::runtime::{Entry, Handle, Heap, Seq, Table, VALUE_BYTES, Value};
use crate::lang::syntax::ast::ListKind;
use crate::lang::vm::keys::find_simple;

/// A dictionary's value for a simple key. In JavaScript an index does not reach the entries of a `Map`.
#[inline(never)]
pub fn entry(heap: &Heap, table: Handle<Table>, key: Value) -> Option<Value> {
    // A dictionary that serves as a record is read with the very strings that filled it.
    let entries = Some(&heap[table]).filter(|table| !table.form.by_identity)?;
    if matches!(key, Value::Text(_))
        && entries.is_small()
        && let Some(slot) = entries.field_slot(key)
    {
        return Some(entries.slots()[slot].value);
    }
    let slot = find_simple(heap, table, key)?.slot()?;
    Some(entries.slots()[slot].value)
}

/// Stores under a simple key of a dictionary.
#[inline(never)]
pub fn set_entry(heap: &mut Heap, table: Handle<Table>, key: Value, value: Value) -> Option<()> {
    let found = find_simple(heap, table, key)
        .filter(|_| fits(heap[table].form.value, value) && !heap[table].form.by_identity)?;
    match found.slot() {
        Some(slot) => *heap[table].value_mut(slot) = value,
        None => add_entry(heap, table, Entry::new(key, value, found.hash.get()))?,
    }
    Some(())
}

/// A method of a dictionary or a set on a simple key.
#[inline(always)]
pub fn by_key(heap: &mut Heap, table: Handle<Table>, method: Method, key: Value, default: Value) -> Option<Value> {
    let found = find_simple(heap, table, key)?;
    match (method, found.slot()) {
        (Method::Get, Some(slot)) => return Some(heap[table].slots()[slot].value),
        (Method::Get, None) => return Some(default),
        (Method::Add, Some(_)) => {}
        (Method::Add, None) => add_entry(heap, table, Entry::new(key, Value::Nil, found.hash.get()))?,
        (Method::Remove, slot) => _ = heap[table].remove(slot?),
        (Method::Has, slot) => return Some(slot.is_some().into()),
        (Method::Count, slot) => return Some(Value::Int(slot.is_some().into())),
        _ => return None,
    }
    Some(Value::Nil)
}

/// Gives up on a key that must be copied or converted first.
#[inline(always)]
fn add_entry(heap: &mut Heap, table: Handle<Table>, entry: Entry) -> Option<()> {
    let can_change = match entry.key {
        Value::Text(text) => heap[text].mutable,
        _ => false,
    };
    if can_change || !fits(heap[table].form.key, entry.key) {
        return None;
    }
    heap[table].add(entry);
    heap.bytes += Table::ENTRY_BYTES;
    Some(())
}

/// A method of a list or a string. `argument` means nothing to one that takes none.
#[inline(always)]
pub fn by_position(heap: &mut Heap, method: Method, receiver: Value, argument: Value) -> Option<Value> {
    let Value::List(handle) = receiver else {
        let (Value::Text(text), Method::Item, Value::Int(index)) = (receiver, method, argument) else { return None };
        let position = index.try_into().ok()?;
        heap.note_content(text, || position);
        let bytes = heap[text].is_ascii().then(|| heap.text(text))?.as_bytes();
        return bytes.get(position).map(|&byte| char::from(byte).into());
    };
    let list = &mut heap[handle];
    let take_first = |list: &mut Seq| (!list.items.is_empty()).then(|| list.items.remove(0));
    match (method, argument) {
        (Method::IsEmpty, _) => Some(list.items.is_empty().into()),
        (Method::First, _) => list.items.front(),
        (Method::Last, _) => list.items.back(),
        (Method::TakeFirst, _) => take_first(list),
        (Method::Take, _) if list.kind == ListKind::Queue => take_first(list),
        (Method::Take | Method::TakeLast, _) => list.items.pop(),
        (Method::Item, Value::Int(index)) => {
            let position = list.position(index);
            list.items.at(position).inspect(|_| heap.note_item(handle, position))
        }
        (Method::Push, _) if fits(list.element, argument) => {
            list.items.push(argument);
            heap.bytes += VALUE_BYTES;
            Some(Value::True)
        }
        _ => None,
    }
}

/// Whether a loop takes just the items that a list has stored, in their order.
#[inline(always)]
pub fn is_walked_as_it_is(seq: &Seq) -> bool {
    seq.kind == ListKind::List && seq.label.is_none() && seq.items.pattern().is_none()
}

/// Stores in a list that takes the value as it is.
#[inline(always)]
pub fn set_plainly(list: &mut Seq, index: i64, value: Value) -> Option<()> {
    if fits(list.element, value) { list.items.try_set(list.position(index), value) } else { None }
}

/// Any other store, `shift` places from `index`. Gives the steps that it took.
#[inline(never)]
pub fn set_otherwise(
    heap: &mut Heap,
    (code, rules): (&Code, &Rules),
    object: Value,
    (index, shift): (Value, i8),
    value: Value,
) -> Option<i64> {
    if let Value::Dict(table) = object {
        return set_entry(heap, table, Some(index).filter(|_| shift == 0)?, value).map(|()| ALLOCATION_STEPS);
    }
    let index = shifted_index(index, shift)?;
    if let Value::List(list) = object
        && set_plainly(&mut heap[list], index, value).is_some()
    {
        return Some(1);
    }
    set_other_item(heap, code, rules, object, index, value).map(|()| ALLOCATION_STEPS)
}

#[inline(always)]
fn shifted_index(index: Value, shift: i8) -> Option<i64> {
    match index {
        Value::Int(index) => index.checked_add(shift.into()),
        Value::Char(letter) if shift == 0 => Some(letter.code()),
        _ => None,
    }
}

/// Stores what a list must convert or copy first, a number in a pair, or an ASCII letter in an ASCII string.
fn set_other_item(heap: &mut Heap, code: &Code, rules: &Rules, object: Value, index: i64, value: Value) -> Option<()> {
    match (object, value) {
        (Value::List(list), _) => {
            let (position, element) = (heap[list].position(index), heap[list].element);
            // `+=` may have changed a string in place.
            heap[list].items.at(position).filter(|old| *old != value || !matches!(old, Value::Text(_)))?;
            let value = converted(heap, code, element, value, true)?;
            heap[list].items.try_set(position, value)
        }
        (Value::Tuple(tuple), value) if heap[tuple].by_value && heap[tuple].owner.is_none() => {
            let (position, Shape::Tuple { items, .. }) = (heap[tuple].position(index), code.shape(heap[tuple].element))
            else {
                return None;
            };
            items.get(position).filter(|item| fits(item.1, value))?;
            heap[tuple].items.try_set(position, value)
        }
        (Value::Text(text), Value::Char(letter)) if heap[text].mutable => {
            let position = index.checked_sub(rules.text_base.into())?.try_into().ok()?;
            heap[text].set_ascii(position, u8::try_from(letter.code()).ok()?)
        }
        _ => None,
    }
}

/// Any item but one inside a list at a whole number, with the steps that it took.
#[inline(never)]
pub fn item_otherwise(
    heap: &Heap,
    rules: &Rules,
    letters: &[Value; 128],
    object: Value,
    index: Value,
    shift: i8,
) -> Option<(Value, i64)> {
    match (object, index) {
        (Value::Text(text), Value::Int(index))
            if let Ok(position) = index.wrapping_add(i64::from(shift) - i64::from(rules.text_base)).try_into()
                && let Some(byte) = heap.ascii_at(text, position) =>
        {
            heap.note_object(text);
            heap.note_content(text, || position);
            Some((letter(rules.has_chars, letters, byte)?, 1))
        }
        (Value::Dict(table), _) if shift == 0 => Some((entry(heap, table, index)?, TABLE_STEPS)),
        _ => Some((other_item(heap, rules, letters, object, index, shift)?, TABLE_STEPS)),
    }
}

/// An item counted from the end of a list or indexed by a character, or a letter of a long ASCII string.
fn other_item(
    heap: &Heap,
    rules: &Rules,
    letters: &[Value; 128],
    object: Value,
    index: Value,
    shift: i8,
) -> Option<Value> {
    let index = shifted_index(index, shift)?;
    let position = |length: usize| {
        usize::try_from(if index < 0 && rules.outside == Outside::Wraps { index + length as i64 } else { index }).ok()
    };
    match object {
        Value::List(list) | Value::Tuple(list) => {
            let seq = &heap[list];
            let position = if seq.low == 0 { position(seq.items.len())? } else { seq.position(index) };
            seq.items.at(position).inspect(|_| heap.note_item(list, position))
        }
        Value::Text(text) => {
            let bytes = heap[text].is_ascii().then(|| heap.text(text))?.as_bytes();
            let offset = position(bytes.len())?.checked_sub(rules.text_base.into())?;
            let byte = *bytes.get(offset)?;
            heap.note_content(text, || offset);
            letter(rules.has_chars, letters, byte)
        }
        _ => None,
    }
}

/// An ASCII letter as the dialect has it, unless a string must be made for it.
#[inline(always)]
pub fn letter(has_chars: bool, letters: &[Value; 128], byte: u8) -> Option<Value> {
    let made = *letters.get(usize::from(byte))?;
    if has_chars { Some(char::from(byte).into()) } else { matches!(made, Value::Text(_)).then_some(made) }
}

/// A short part of a list, between bounds that count from its start.
#[inline(never)]
pub fn slice(heap: &mut Heap, list: Handle<Seq>, from: Value, until: Value) -> Option<Handle<Seq>> {
    let length = Some(&heap[list].items).filter(|items| items.pattern().is_none())?.len();
    let bound = |value: Value, absent: usize| match value {
        Value::Int(index) => usize::try_from(index).ok().map(|index| index.min(length)),
        Value::Nil => Some(absent),
        _ => None,
    };
    let part = bound(from, 0)?..bound(until, length)?;
    (part.end.checked_sub(part.start)? <= SHORT_SEQ).then(|| heap.make_seq_from(list, part))
}
