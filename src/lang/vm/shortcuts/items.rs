//! Reading and writing the items of containers.

use super::{SHORT_SEQ, fits};
use crate::lang::bytecode::{KeyMethod, Outside, Rules};
use crate::lang::runtime::{Entry, Handle, Heap, Seq, Table, Value};
use crate::lang::vm::keys::find_simple;

#[inline(always)]
fn slot(seq: &Seq, index: i64) -> usize {
    usize::try_from(index.wrapping_sub(seq.low.into()) as u64).unwrap_or(usize::MAX)
}

#[inline(always)]
fn shifted_item<'a>(heap: &'a Heap, seq: Handle<Seq>, index: &Value, shift: i8) -> Option<&'a Value> {
    let &Value::Int(index) = index else { return None };
    // A sum that overflows is far outside any list, and so is its wrapped value.
    heap.item(seq, |seq| slot(seq, index.wrapping_add(shift.into())))
}

/// An item of a list or a tuple.
#[inline(always)]
pub fn item<'a>(heap: &'a Heap, object: &Value, index: &Value) -> Option<&'a Value> {
    let &(Value::List(seq) | Value::Tuple(seq)) = object else { return None };
    shifted_item(heap, seq, index, 0)
}

/// The item `shift` places from `index` in a list.
#[inline(always)]
pub fn list_item<'a>(heap: &'a Heap, object: &Value, index: &Value, shift: i8) -> Option<&'a Value> {
    let &Value::List(list) = object else { return None };
    shifted_item(heap, list, index, shift)
}

/// The place of an item in a list that takes `value` as it is.
#[inline(always)]
pub fn item_mut(heap: &mut Heap, object: Value, index: Value, value: Value) -> Option<&mut Value> {
    let (Value::List(list), Value::Int(index)) = (object, index) else { return None };
    let list = &mut heap[list];
    let slot = slot(list, index);
    if fits(list.element, value) { list.items.at_mut(slot) } else { None }
}

/// A dictionary's value for a simple key. In JavaScript an index does not reach the entries of a `Map`.
#[inline(always)]
pub fn entry(heap: &Heap, table: Handle<Table>, key: Value) -> Option<Value> {
    // A dictionary that serves as a record is read with the very strings that filled it.
    let entries = Some(&heap[table]).filter(|table| !table.form.by_identity)?;
    if matches!(key, Value::Text(_))
        && entries.is_small()
        && let Some(&value) = entries.field(key)
    {
        return Some(value);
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
        None => add_entry(heap, table, Entry::new(key, value, found.hash.get())),
    }
    Some(())
}

/// A method of a dictionary or a set on a simple key, which is the first of `arguments`.
#[inline(never)]
pub fn by_key(heap: &mut Heap, table: Handle<Table>, method: KeyMethod, arguments: &[Value]) -> Option<Value> {
    let key = *arguments.first()?;
    let found = find_simple(heap, table, key)?;
    match (method, found.slot()) {
        (KeyMethod::Get, Some(slot)) => return Some(heap[table].slots()[slot].value),
        (KeyMethod::Get, None) => return Some(arguments.get(1).copied().unwrap_or(Value::Nil)),
        (KeyMethod::Add, Some(_)) => {}
        (KeyMethod::Add, None) => add_entry(heap, table, Entry::new(key, Value::Nil, found.hash.get())),
        (KeyMethod::Remove, slot) => _ = heap[table].remove(slot?),
    }
    Some(Value::Nil)
}

#[inline(always)]
fn add_entry(heap: &mut Heap, table: Handle<Table>, entry: Entry) {
    heap[table].add(entry);
    heap.bytes += Table::ENTRY_BYTES;
}

/// An item counted from the end of a list, or a letter of an ASCII string.
#[inline(never)]
pub fn other_item(heap: &Heap, rules: &Rules, letters: &[Value; 128], object: Value, index: i64) -> Option<Value> {
    let position = |length: usize| {
        usize::try_from(if index < 0 && rules.outside == Outside::Wraps { index + length as i64 } else { index }).ok()
    };
    match object {
        Value::List(list) | Value::Tuple(list) if heap[list].low == 0 => {
            heap.item(list, |seq| position(seq.items.len()).unwrap_or(usize::MAX)).copied()
        }
        Value::Text(text) => {
            let bytes = heap[text].is_ascii().then(|| heap.text(text))?.as_bytes();
            let offset = position(bytes.len())?.checked_sub(rules.text_base.into())?;
            let byte = *bytes.get(offset)?;
            heap.note_content(text, || offset);
            letter(rules, letters, byte)
        }
        _ => None,
    }
}

/// An ASCII letter as the dialect has it, unless a string must be made for it.
#[inline(always)]
pub fn letter(rules: &Rules, letters: &[Value; 128], byte: u8) -> Option<Value> {
    let made = *letters.get(usize::from(byte))?;
    if rules.has_chars {
        Some(char::from(byte).into())
    } else {
        Some(made).filter(|made| matches!(made, Value::Text(_)))
    }
}

/// A short part of a list, between bounds that count from its start.
#[inline(never)]
pub fn slice(heap: &mut Heap, list: Handle<Seq>, from: &Value, until: &Value) -> Option<Handle<Seq>> {
    let length = heap[list].items.len();
    let bound = |value: &Value, absent: usize| match *value {
        Value::Int(index) => usize::try_from(index).ok().map(|index| index.min(length)),
        Value::Nil => Some(absent),
        _ => None,
    };
    let part = bound(from, 0)?..bound(until, length)?;
    (part.end.checked_sub(part.start)? <= SHORT_SEQ).then(|| heap.make_seq_from(list, part))
}
