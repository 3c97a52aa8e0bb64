//! What code with declared types does most: conversions that change nothing, fields, and references.

use super::{fits, item, item_mut};
use crate::lang::bytecode::{Code, Mixing, Rules, Shape, ShapeId};
use crate::lang::runtime::{Handle, Heap, Place, Table, Value};
use crate::lang::syntax::ast::Storage;

/// A value that does not [`fits`], as a variable of this shape stores it.
#[inline(never)]
pub fn converted(heap: &Heap, code: &Code, shape: ShapeId, &value: &Value, copy: bool) -> Option<Value> {
    let is_copied = match value {
        Value::List(list) | Value::Tuple(list) => heap[list].by_value || heap[list].owner.is_some(),
        Value::Object(object) => heap[object].form.by_value,
        Value::Text(text) => heap[text].by_value,
        Value::Nil | Value::Pointer(_) | Value::Closure(_) => false,
        _ => return converted_number(shape, value),
    };
    let has_shape = match (code.shape(shape), value) {
        (Shape::Copied, _) | (Shape::Record { .. }, Value::Object(_) | Value::Nil) => true,
        (Shape::Text(storage), Value::Text(_)) => *storage != Storage::Value || !copy,
        (&Shape::List { element, storage, .. }, Value::List(list)) => {
            heap[list].element == element && element != ShapeId::UNTYPED && is_copied == (storage == Storage::Value)
        }
        _ => false,
    };
    (has_shape && !(copy && is_copied)).then_some(value)
}

#[inline(never)]
pub fn converted_number(shape: ShapeId, value: Value) -> Option<Value> {
    match (shape, value) {
        (ShapeId::REAL, Value::Int(int)) => Some((int as f64).into()),
        (ShapeId::SINGLE, Value::Int(int)) => Some(f64::from(int as f32).into()),
        (ShapeId::SINGLE, Value::Real(real)) => Some(f64::from(real.get() as f32).into()),
        (ShapeId::UNSIGNED, Value::Int(int)) => Some(Value::Int((int as u32).into())),
        (ShapeId::CHAR, Value::Int(code @ 0..128)) => Some(char::from(code as u8).into()),
        (ShapeId::INT | ShapeId::LONG, Value::Real(real)) if real.get().abs() < 2e9 => {
            Some(Value::Int(real.get() as i64))
        }
        (ShapeId::INT | ShapeId::LONG, Value::Char(_) | Value::True | Value::False) => value.as_int().map(Value::Int),
        _ => None,
    }
}

/// Two whole numbers, where a character and a truth value are such too.
#[inline(never)]
pub fn as_wholes(rules: &Rules, a: &Value, b: &Value) -> Option<(i64, i64)> {
    a.as_int().zip(b.as_int()).filter(|_| rules.mixing == Mixing::Numeric)
}

/// A declared field that takes this value as it is.
#[inline(never)]
pub fn typed_field<'a>(
    heap: &'a mut Heap,
    code: &Code,
    object: Handle<Table>,
    name: Value,
    value: &Value,
) -> Option<&'a mut Value> {
    let fields = &mut heap[object];
    let slot = fields.slots().iter().take(MOST_FIELDS).position(|entry| entry.key == name)?;
    let &(_, shape) = code.class(fields.form.class).fields.get(slot)?;
    if fits(shape, *value) { fields.field_mut(name) } else { None }
}

/// No more are looked through.
const MOST_FIELDS: usize = 8;

/// What a global or an item of a list holds.
#[inline(never)]
pub fn referred(heap: &Heap, globals: &[Value], place: Handle<Place>) -> Option<Value> {
    let value = match heap[place] {
        Place::Global(global) => globals[usize::from(global)],
        Place::Position { container: list @ Value::List(seq), offset } if heap[seq].low == 0 => {
            *item(heap, &list, &offset.into())?
        }
        _ => return None,
    };
    (value != Value::Unset).then_some(value)
}

/// Stores a number or a character in a variable or an item of a list.
#[inline(never)]
pub fn store_simple(heap: &mut Heap, globals: &mut [Value], &reference: &Value, &value: &Value) -> Option<()> {
    let (Value::Reference(place), Value::Int(_) | Value::Real(_) | Value::Char(_) | Value::True | Value::False) =
        (reference, value)
    else {
        return None;
    };
    match heap[place] {
        Place::Cell(_) => heap[place] = Place::Cell(value),
        Place::Global(global) => globals[usize::from(global)] = value,
        Place::Position { container: list @ Value::List(seq), offset } if heap[seq].low == 0 => {
            *item_mut(heap, list, offset.into(), value)? = value
        }
        _ => return None,
    }
    Some(())
}
