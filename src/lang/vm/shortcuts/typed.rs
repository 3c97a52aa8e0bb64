//! What code with declared types does most: conversions, copies of small values, and references.

use super::{ALLOCATION_STEPS, SHORT_SEQ, as_unsigned_of, new_unsigned};
use crate::lang::bytecode::{ClassId, Code, Kinds, Overflow, Shape, ShapeId};
use crate::lang::runtime::{Entry, Handle, Heap, Place, Seq, Table, Value};
use crate::lang::syntax::ast::Storage;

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

/// `converted`, with the steps that it took.
#[inline(always)]
pub fn conformed(
    heap: &mut Heap,
    code: &Code,
    constants: &[Value],
    shape: ShapeId,
    value: Value,
    copy: bool,
) -> Option<(Value, i64)> {
    if let Value::Object(object) = value
        && matches!(code.shape(shape), Shape::Record { .. } | Shape::Copied)
        && !(copy && heap[object].form.by_value)
    {
        return Some((value, 0));
    }
    let bytes = heap.bytes;
    let stored = converted(heap, code, constants, shape, value, copy)?;
    Some((stored, if heap.bytes == bytes { 0 } else { ALLOCATION_STEPS }))
}

/// A value as a variable of this shape stores it.
#[inline(never)]
pub fn converted(
    heap: &mut Heap,
    code: &Code,
    constants: &[Value],
    shape: ShapeId,
    value: Value,
    copy: bool,
) -> Option<Value> {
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
        (&Shape::Record { class, .. }, Value::List(given)) => return record(heap, code, constants, class, given),
        _ => false,
    };
    if has_shape && copy && is_copied { flat_copy(heap, value) } else { has_shape.then_some(value) }
}

/// How many items a short list has, if each fits its shape.
fn fitting(heap: &Heap, given: Handle<Seq>, mut shapes: impl Iterator<Item = ShapeId>) -> Option<usize> {
    let items = Some(&heap[given].items).filter(|items| items.len() <= SHORT_SEQ)?;
    items.iter().all(|&item| shapes.next().is_some_and(|shape| fits(shape, item))).then_some(items.len())
}

/// An object of a class with no code of its own for making one, from the values of all its fields.
fn record(heap: &mut Heap, code: &Code, constants: &[Value], id: ClassId, given: Handle<Seq>) -> Option<Value> {
    let class =
        Some(code.class(id)).filter(|class| class.constructor.or(class.initialiser).is_none() && !class.is_error)?;
    let count = fitting(heap, given, class.fields.iter().map(|field| field.1))?;
    if count != class.fields.len() || matches!(heap[given].items[..], [Value::Object(_)]) {
        return None;
    }
    let object = blank(heap, code, constants, id);
    for slot in 0..count {
        *heap[object].value_mut(slot) = heap[given].items[slot];
    }
    Some(Value::Object(object))
}

/// An object whose numbers are zeros and whose other fields are null.
pub fn blank(heap: &mut Heap, code: &Code, constants: &[Value], id: ClassId) -> Handle<Table> {
    let class = code.class(id);
    heap.make_from(|heap, object: &mut Table| {
        (object.form.class, object.form.by_value) = (id, class.by_value);
        object.reserve(class.fields.len());
        for &(name, shape) in &class.fields {
            let key @ Value::Text(text) = constants[usize::from(name)] else { unreachable!("a name is a string") };
            let zero = match shape {
                ShapeId::UNTYPED | ShapeId::COPIED => Value::Nil,
                ShapeId::REAL | ShapeId::SINGLE => 0.0.into(),
                ShapeId::BOOL => Value::False,
                ShapeId::CHAR => '\0'.into(),
                _ if shape.is_scalar() => Value::Int(0),
                _ => Value::Nil,
            };
            object.add(Entry::new(key, zero, heap.text_hash(text)));
            if shape != ShapeId::UNTYPED {
                object.form.value = ShapeId::COPIED;
            }
        }
    })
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
            is_flat.then(|| Value::Object(heap.make_from(|heap, copy: &mut Table| copy.copy_small(&heap[object]))))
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
