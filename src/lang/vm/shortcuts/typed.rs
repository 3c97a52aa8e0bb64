//! What code with declared types does most: conversions, copies of small values, and references.

use super::{ALLOCATION_STEPS, SHORT_SEQ, as_unsigned_of, new_unsigned};
use crate::lang::bytecode::{ClassId, Code, Kinds, MOST_FIELDS, Overflow, Shape, ShapeId};
use crate::lang::runtime::{Handle, Heap, Place, Seq, Table, Value};
use crate::lang::syntax::ast::Storage;
use std::cell::Cell;

/// What each of `Shape::FIXED` takes as it is: the least and the greatest whole number, and other kinds.
const TAKES: [(i64, i64, Kinds); Shape::FIXED.len()] = {
    const fn only(kinds: Kinds) -> (i64, i64, Kinds) {
        (1, 0, kinds)
    }
    const fn whole(bits: u32, signed: bool) -> (i64, i64, Kinds) {
        let greatest = i64::MAX >> (64 - bits - !signed as u32);
        (if signed { !greatest } else { 0 }, greatest, Kinds::empty())
    }
    [
        (i64::MIN, i64::MAX, Kinds::ANY),
        (i64::MIN, i64::MAX, Kinds::REAL.or(Kinds::CHAR).or(Kinds::BOOL)),
        whole(32, true),
        whole(64, true),
        only(Kinds::REAL),
        only(Kinds::BOOL),
        only(Kinds::CHAR),
        whole(63, false),
        whole(32, false),
        only(Kinds::empty()),
        whole(8, true),
        whole(8, false),
        whole(16, true),
        whole(16, false),
    ]
};

/// Whether a container of this shape takes the value as it is.
#[inline(always)]
pub fn fits(shape: ShapeId, value: Value) -> bool {
    if shape == ShapeId::UNTYPED {
        return true;
    }
    let Some(&(least, greatest, kinds)) = TAKES.get(usize::from(shape.0)) else { return false };
    if let Value::Int(int) = value { least <= int && int <= greatest } else { value.is(kinds) }
}

/// Whether something on the heap already has a shape, and is not to be copied.
#[inline(always)]
pub fn is_kept(heap: &Heap, code: &Code, shape: ShapeId, value: Value, copy: bool) -> bool {
    match (value, code.shapes.get(usize::from(shape.0))) {
        (Value::Object(object), Some(Shape::Record { .. } | Shape::Copied)) => {
            !copy || heap.find(object).is_some_and(|object| !object.form.by_value)
        }
        (Value::List(list), Some(&Shape::List { element, storage, .. })) => heap.find(list).is_some_and(|list| {
            let has_shape = list.element == element && list.by_value == (storage == Storage::Value);
            has_shape && element != ShapeId::UNTYPED && !(copy && list.by_value)
        }),
        (Value::Tuple(tuple), Some(&Shape::Tuple { by_value, .. })) => {
            !(copy && by_value) && heap.find(tuple).is_some_and(|tuple| tuple.element == shape)
        }
        (Value::Text(_), Some(&Shape::Text(storage))) => !(copy && storage == Storage::Value),
        _ => false,
    }
}

/// `converted`, with the steps that it took.
#[inline(always)]
pub fn conformed(heap: &mut Heap, code: &Code, shape: ShapeId, value: Value, copy: bool) -> Option<(Value, i64)> {
    if is_kept(heap, code, shape, value, copy) {
        return Some((value, 0));
    }
    let bytes = heap.bytes;
    let stored = converted(heap, code, shape, value, copy)?;
    Some((stored, if heap.bytes == bytes { 0 } else { ALLOCATION_STEPS }))
}

/// A value as a variable of this shape stores it.
#[inline(never)]
pub fn converted(heap: &mut Heap, code: &Code, shape: ShapeId, value: Value, copy: bool) -> Option<Value> {
    let is_copied = match value {
        Value::List(list) | Value::Tuple(list) => heap[list].by_value || heap[list].owner.is_some(),
        Value::Object(object) => heap[object].form.by_value,
        Value::Text(text) => heap[text].by_value,
        Value::Nil | Value::Pointer(_) | Value::Closure(_) => false,
        Value::Int(_) | Value::Big(_) if let Some(wrapped) = wrapped(heap, code, shape, value) => return Some(wrapped),
        _ => return converted_number(shape, value),
    };
    let has_shape = match (code.shape(shape), value) {
        (Shape::Copied, _) | (Shape::Record { .. }, Value::Object(_) | Value::Nil) => true,
        (Shape::Text(storage), Value::Text(_)) if *storage != Storage::Value || !copy => return Some(value),
        (&Shape::List { element, storage, .. }, Value::List(list)) => {
            heap[list].element == element && element != ShapeId::UNTYPED && is_copied == (storage == Storage::Value)
        }
        (&Shape::Tuple { by_value, .. }, Value::Tuple(tuple))
            if (heap[tuple].element == shape || heap[tuple].owner.is_some()) && !(by_value && copy) =>
        {
            return Some(value);
        }
        (&Shape::Tuple { ref items, by_value }, Value::List(given) | Value::Tuple(given)) => {
            let count = fitting(heap, given, items.iter().map(|item| item.1)).filter(|&count| count == items.len())?;
            let tuple = heap.make_seq_from(given, 0..count);
            (heap[tuple].element, heap[tuple].by_value) = (shape, by_value);
            return Some(Value::Tuple(tuple));
        }
        (Shape::Record { .. }, Value::List(given)) if heap[given].items.len() <= MOST_FIELDS => {
            let mut fields = heap[given].items.to_vec();
            return new_record(heap, code, shape, Cell::from_mut(&mut fields[..]).as_slice_of_cells());
        }
        _ => false,
    };
    if has_shape && copy && is_copied { flat_copy(heap, value) } else { has_shape.then_some(value) }
}

/// How many items a short list has, if each fits its shape.
fn fitting(heap: &Heap, given: Handle<Seq>, mut shapes: impl Iterator<Item = ShapeId>) -> Option<usize> {
    let items = Some(&heap[given].items).filter(|items| items.len() <= SHORT_SEQ)?;
    items.iter().all(|&item| shapes.next().is_some_and(|shape| fits(shape, item))).then_some(items.len())
}

/// A record whose class has no code of its own for making one, or a tuple, from the values of all its few fields.
#[inline(never)]
pub fn new_record(heap: &mut Heap, code: &Code, shape: ShapeId, given: &[Cell<Value>]) -> Option<Value> {
    match given.len() {
        2 => record_in(&mut [Value::Nil; 2], heap, code, shape, given),
        3 => record_in(&mut [Value::Nil; 3], heap, code, shape, given),
        count => record_in([Value::Nil; MOST_FIELDS].get_mut(..count)?, heap, code, shape, given),
    }
}

/// `values` is room for as many as are given. Where that number is known, no loop is left.
#[inline(always)]
fn record_in(
    values: &mut [Value],
    heap: &mut Heap,
    code: &Code,
    shape: ShapeId,
    given: &[Cell<Value>],
) -> Option<Value> {
    #[inline(always)]
    fn convert(values: &mut [Value], given: &[Cell<Value>], shapes: impl Iterator<Item = ShapeId>) -> Option<()> {
        for ((value, given), shape) in values.iter_mut().zip(given).zip(shapes) {
            *value = if fits(shape, given.get()) { given.get() } else { converted_number(shape, given.get())? };
        }
        Some(())
    }

    match *code.shape(shape) {
        Shape::Record { class: id, .. } => {
            let class = Some(code.class(id)).filter(|class| class.is_plain() && class.fields.len() == given.len())?;
            convert(values, given, class.fields.iter().map(|field| field.1))?;
            // That would be a copy.
            (!matches!(values, [Value::Object(_)])).then(|| Value::Object(heap.make_object(id, values)))
        }
        Shape::Tuple { ref items, by_value } if items.len() == given.len() => {
            convert(values, given, items.iter().map(|item| item.1))?;
            let tuple = heap.make_seq(values);
            let seq = heap.unnoted_mut(tuple);
            (seq.element, seq.by_value) = (shape, by_value);
            Some(Value::Tuple(tuple))
        }
        _ => None,
    }
}

/// An object that is ready for its constructor at once.
#[inline(never)]
pub fn new_blank(heap: &mut Heap, code: &Code, shape: ShapeId) -> Option<Value> {
    let Shape::Record { class: id, .. } = *code.shape(shape) else { return None };
    let class = code.class(id);
    (class.initialiser.is_none() && class.fields.len() <= MOST_FIELDS).then(|| Value::Object(heap.make_object(id, &[])))
}

/// A copy of a small tuple or object that holds nothing on the heap.
fn flat_copy(heap: &mut Heap, value: Value) -> Option<Value> {
    match value {
        Value::Tuple(tuple) if heap[tuple].items.len() <= SHORT_SEQ => {
            let Seq { ref items, element, by_value, label, .. } = heap[tuple];
            let count = items.iter().all(|item| item.is_immediate()).then_some(items.len())?;
            let copy = heap.make_seq_from(tuple, 0..count);
            (heap[copy].element, heap[copy].by_value, heap[copy].label) = (element, by_value, label);
            Some(Value::Tuple(copy))
        }
        Value::Object(object) if heap[object].is_small() => {
            let is_flat = heap[object].slots().iter().all(|entry| entry.value.is_immediate());
            is_flat.then(|| Value::Object(heap.copy_object(object)))
        }
        _ => None,
    }
}

/// A whole number of up to 64 bits, with only the bits that a shape has room for.
#[inline]
fn wrapped(heap: &mut Heap, code: &Code, shape: ShapeId, value: Value) -> Option<Value> {
    if code.functions[usize::from(code.main)].rules.overflow != Overflow::Wraps {
        return None;
    }
    let bits = as_unsigned_of(heap, value)?;
    match (shape, value) {
        (ShapeId::INT, _) => Some(Value::Int((bits as i32).into())),
        (ShapeId::LONG, _) => Some(Value::Int(bits as i64)),
        (ShapeId::UNSIGNED, _) => Some(Value::Int((bits as u32).into())),
        (ShapeId::SIZE, Value::Big(_)) => Some(value),
        (ShapeId::SIZE, _) => Some(new_unsigned(heap, bits)),
        _ => None,
    }
}

#[inline(never)]
pub fn converted_number(shape: ShapeId, value: Value) -> Option<Value> {
    match (shape, value) {
        (ShapeId::REAL, Value::Int(int)) => Some((int as f64).into()),
        (ShapeId::SINGLE, Value::Int(int)) => Some(f64::from(int as f32).into()),
        (ShapeId::SINGLE, Value::Real(real)) => Some(f64::from(real.get() as f32).into()),
        (ShapeId::UNSIGNED, Value::Int(int)) => Some(Value::Int((int as u32).into())),
        (ShapeId::BOOL, Value::Int(int)) => Some((int != 0).into()),
        (ShapeId::CHAR, Value::Int(code @ 0..128)) => Some(char::from(code as u8).into()),
        (ShapeId::INT | ShapeId::LONG, Value::Real(real)) if real.get().abs() < 2e9 => {
            Some(Value::Int(real.get() as i64))
        }
        (ShapeId::INT | ShapeId::LONG, Value::Char(_) | Value::True | Value::False) => value.as_int().map(Value::Int),
        _ => None,
    }
}

/// The class, slot and shape of a declared field.
#[inline(never)]
pub fn declared_field(code: &Code, object: &Table, name: Value) -> Option<(ClassId, u8, ShapeId)> {
    let slot = object.field_slot(name)?;
    code.class(object.form.class).fields.get(slot).map(|field| (object.form.class, slot as u8, field.1))
}

/// What an item holds, or `Unset`.
#[inline(never)]
pub fn referred(heap: &Heap, place: Handle<Place>) -> Value {
    let found = match heap[place] {
        Place::Position { container: Value::List(seq) | Value::Tuple(seq), offset } => {
            usize::try_from(offset).ok().and_then(|at| heap[seq].items.at(at).inspect(|_| heap.note_item(seq, at)))
        }
        _ => None,
    };
    found.unwrap_or_default()
}

/// Stores a number or a character in a variable or an item of a list.
#[inline(never)]
pub fn store_simple(heap: &mut Heap, globals: &mut [Value], reference: Value, value: Value) -> Option<()> {
    let (Value::Reference(place), Value::Int(_) | Value::Real(_) | Value::Char(_) | Value::True | Value::False) =
        (reference, value)
    else {
        return None;
    };
    match heap[place] {
        Place::Cell(_) => heap[place] = Place::Cell(value),
        Place::Global(global) => globals[usize::from(global)] = value,
        Place::Position { container: Value::List(list), offset } if fits(heap[list].element, value) => {
            heap[list].items.try_set(offset.try_into().ok()?, value)?
        }
        _ => return None,
    }
    Some(())
}
