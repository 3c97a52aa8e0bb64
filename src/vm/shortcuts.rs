//! The cases that the hot loop settles by itself. Each agrees with the full operation, or gives `None`.

use super::keys::find_simple;
use crate::bytecode::{Candidate, Code, Member, Outside, ShapeId, SiteId, Target};
use crate::runtime::{Entry, Handle, Heap, Seq, Str, Table, Value};

/// Two numbers of which at least one is real.
#[inline(always)]
pub fn reals(&a: &Value, &b: &Value) -> Option<(f64, f64)> {
    match (a, b) {
        (Value::Real(a), Value::Real(b)) => Some((a.get(), b.get())),
        (Value::Real(a), Value::Int(b)) => Some((a.get(), b as f64)),
        (Value::Int(a), Value::Real(b)) => Some((a as f64, b.get())),
        _ => None,
    }
}

/// A product that a real would hold exactly too, so that it is right in every dialect.
#[inline(always)]
pub fn product(a: i64, b: i64) -> Option<i64> {
    a.checked_mul(b).filter(|product| (product.wrapping_add(1 << 53) as u64) < 1 << 54)
}

/// The quotient and remainder by a positive divisor.
#[inline(always)]
pub fn divide(a: i64, b: i64, floor: bool) -> (i64, i64) {
    let (quotient, remainder) = (a / b, a % b);
    if remainder < 0 && floor { (quotient - 1, remainder + b) } else { (quotient, remainder) }
}

/// Equality where it needs no rules.
#[inline(always)]
pub fn plainly_equal(heap: &Heap, a: Value, b: Value) -> Option<bool> {
    match (a, b) {
        (Value::Text(a), Value::Text(b)) if a == b => Some(true),
        (Value::Text(a), Value::Text(b)) if heap[a].length() < 32 => Some(heap[a].as_str() == heap[b].as_str()),
        (Value::True | Value::False, Value::True | Value::False) | (Value::Char(_), Value::Char(_)) => Some(a == b),
        _ => reals(&a, &b).map(|(a, b)| a == b),
    }
}

/// Whether a container of this shape takes the value as it is.
#[inline(always)]
pub fn fits(shape: ShapeId, value: Value) -> bool {
    shape == ShapeId::UNTYPED
        || match value {
            Value::Int(int) => {
                (shape == ShapeId::INT && int as i32 as i64 == int)
                    || shape == ShapeId::LONG
                    || shape == ShapeId::COPIED
            }
            Value::True | Value::False => shape == ShapeId::BOOL || shape == ShapeId::COPIED,
            _ => false,
        }
}

#[inline(always)]
pub fn slot(seq: &Seq, index: i64) -> usize {
    usize::try_from(index.wrapping_sub(seq.low.into()) as u64).unwrap_or(usize::MAX)
}

/// Copies a whole number as a tag and a word.
///
/// Arithmetic writes the two apart, and one wide read of what was just written that way stalls the processor.
#[inline(always)]
pub fn copy(to: &mut Value, value: Value) {
    match value {
        Value::Int(int) => *to = Value::Int(int),
        other => *to = other,
    }
}

/// Stores under a simple key of a dictionary.
#[inline(never)]
pub fn set_entry(heap: &mut Heap, &object: &Value, &key: &Value, &value: &Value) -> Option<()> {
    let Value::Dict(table) = object else { return None };
    match find_simple(heap, table, key).filter(|_| fits(heap[table].form.value, value))? {
        (_, Some(slot)) => *heap[table].value_mut(slot) = value,
        (hash, None) => {
            heap[table].add(Entry { key, value, hash });
            heap.bytes += Table::ENTRY_BYTES;
        }
    }
    Some(())
}

/// A dictionary's value for a simple key, an item counted from the end of a list, or a letter of an ASCII string.
#[inline(never)]
pub fn other_item(
    heap: &Heap,
    code: &Code,
    pc: usize,
    letters: &[Value; 128],
    &object: &Value,
    &index: &Value,
) -> Option<Value> {
    if let Value::Dict(table) = object {
        return Some(heap[table].slots()[find_simple(heap, table, index)?.1?].value);
    }
    let (Value::Int(index), rules) = (index, &code.function_at(pc).rules) else { return None };
    let position = |length: usize| {
        usize::try_from(if index < 0 && rules.outside == Outside::Wraps { index + length as i64 } else { index }).ok()
    };
    match object {
        Value::List(list) | Value::Tuple(list) if heap[list].low == 0 => {
            let items = &heap[list].items;
            items.get(position(items.len())?).copied()
        }
        Value::Text(text) if heap[text].is_ascii() => {
            let bytes = heap[text].as_str().as_bytes();
            let byte = *bytes.get(position(bytes.len())?.checked_sub(rules.text_base.into())?)?;
            if rules.has_chars {
                Some(char::from(byte).into())
            } else {
                letters.get(usize::from(byte)).copied().filter(|letter| *letter != Value::Unset)
            }
        }
        _ => None,
    }
}

/// The entry of an object's method that has no overloads and takes exactly these arguments.
#[inline(never)]
pub fn plain_method(code: &Code, constants: &[Value], object: &Table, site: SiteId, count: u8) -> Option<u32> {
    let name = code.sites[usize::from(site)].name;
    let &(_, Member::Method(method)) = code.class(object.form.class).members.iter().find(|member| member.0 == name)?
    else {
        return None;
    };
    let [Candidate { target: Target::Function(function), .. }] = code.overloads[usize::from(method)].candidates[..]
    else {
        return None;
    };
    let function = &code.functions[usize::from(function)];
    let is_hidden = object.find_interned(constants[usize::from(name)]).is_some();
    (function.signature.exact == Some(count) && !is_hidden).then_some(function.entry)
}

/// Two short strings that cannot change, joined.
#[inline(never)]
pub fn joined(heap: &mut Heap, &a: &Value, &b: &Value) -> Option<Value> {
    const SHORT: usize = 64;

    let (Value::Text(a), Value::Text(b)) = (a, b) else { return None };
    if heap[a].mutable || heap[a].length() + heap[b].length() > SHORT {
        return None;
    }
    Some(Value::Text(join(heap, a, b)))
}

#[inline]
pub fn join(heap: &mut Heap, a: Handle<Str>, b: Handle<Str>) -> Handle<Str> {
    heap.make_from(|heap, text: &mut Str| text.set_joined(&heap[a], &heap[b]))
}
