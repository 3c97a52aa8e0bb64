//! JavaScript's built-in objects, and the parts of Node and the browser that read and print.

mod arrays;
mod callbacks;
mod collections;
mod console;
mod frozen;
mod inspect;
mod json;
mod members;
mod numbers;
mod objects;
mod prototypes;
mod regex;
mod strings;

use super::{Builtin, Shelf, unsupported, unsupported_methods};
use crate::lang::runtime::{Result, Value};
use crate::lang::vm::Vm;

pub const SHELF: Shelf = Shelf {
    tables: &[
        arrays::ROWS,
        callbacks::ROWS,
        collections::ROWS,
        console::ROWS,
        frozen::ROWS,
        json::ROWS,
        numbers::ROWS,
        objects::ROWS,
        prototypes::ROWS,
        regex::ROWS,
        strings::ROWS,
        UNSUPPORTED,
    ],
    preludes: &[
        include_str!("callbacks.prelude"),
        include_str!("node.prelude"),
        include_str!("promises.prelude"),
        include_str!("dates.prelude"),
        include_str!("objects.prelude"),
        include_str!("descriptors.prelude"),
        include_str!("text.prelude"),
    ],
};

#[rustfmt::skip]
const UNSUPPORTED: &[Builtin] = &[unsupported(&[
    "ArrayBuffer", "BigInt64Array", "BigUint64Array", "Uint8ClampedArray", "SharedArrayBuffer", "Atomics", "Buffer", "DataView",
    "Function", "Intl", "Proxy", "Reflect", "Iterator", "WeakRef", "FinalizationRegistry", "WebAssembly", "URL", "URLSearchParams",
    "TextEncoder", "TextDecoder", "AbortController", "EventTarget", "XMLHttpRequest", "confirm", "document", "navigator", "eval",
    "fetch", "global", "globalThis", "localStorage", "sessionStorage", "require", "window", "crypto", "atob", "btoa", "escape",
    "unescape", "encodeURI", "decodeURI", "encodeURIComponent", "decodeURIComponent", "__dirname", "__filename",
    "Object.defineProperty", "Object.defineProperties", "Object.prototype", "Object.seal", "Symbol.for", "Symbol.iterator",
    "Symbol.asyncIterator", "Symbol.toPrimitive", "Error.prototype",
]), unsupported_methods(&[
    "copyWithin", "toLocaleString", "toLocaleTimeString", "toLocaleDateString", "normalize", "subarray", "isWellFormed", "union",
    "intersection", "difference", "isSubsetOf", "isSupersetOf", "isDisjointFrom", "symmetricDifference", "propertyIsEnumerable",
    "return", "throw", "take", "drop", "toArray", "lastIndex",
])];

/// An argument that a call may leave out.
fn argument(arguments: &[Value], position: usize) -> Value {
    given(arguments, position).unwrap_or(Value::Undefined)
}

fn given(arguments: &[Value], position: usize) -> Option<Value> {
    arguments.get(position).copied().filter(|&value| value != Value::Undefined)
}

/// `Number(value)`.
#[inline]
fn real(vm: &mut Vm, value: Value) -> Result<f64> {
    match value {
        Value::Int(int) => Ok(int as f64),
        Value::Real(real) => Ok(real.get()),
        _ => vm.number_from(value).and_then(|number| vm.real(number)),
    }
}

/// A number without its fraction; 0 for what is no number.
fn whole(vm: &mut Vm, value: Value) -> Result<i64> {
    real(vm, value).map(|real| real as i64)
}

/// A place among `length` items, counted from the end if negative, and kept inside.
fn place(vm: &mut Vm, value: Option<Value>, length: usize, default: usize) -> Result<usize> {
    let Some(value) = value else { return Ok(default) };
    let (place, length) = (whole(vm, value)?, length as i64);
    Ok((if place < 0 { place + length } else { place }).clamp(0, length) as usize)
}

/// What two arguments such as `slice`'s mark out of `length` items.
fn stretch(vm: &mut Vm, ends: &[Value], length: usize) -> Result<std::ops::Range<usize>> {
    let start = place(vm, given(ends, 0), length, 0)?;
    Ok(start..place(vm, given(ends, 1), length, length)?.max(start))
}

fn position_or_absent(position: Option<usize>) -> Value {
    position.map_or(Value::Int(-1), Value::from)
}

/// JavaScript's truth, whatever the rules of the calling code.
fn truthy(vm: &Vm, value: Value) -> bool {
    match value {
        Value::Real(real) => real.get() != 0.0 && !real.get().is_nan(),
        Value::Text(text) => vm.heap[text].length() > 0,
        Value::Big(big) => vm.heap[big].number.bits() > 0,
        _ => !value.is_nil() && value.as_int() != Some(0),
    }
}

/// Fails once a text that is being built outgrows the memory limit.
fn check_room(vm: &mut Vm, text: &str) -> Result<()> {
    if text.len() > vm.limits.memory { vm.reserve_bytes(text.len()) } else { Ok(()) }
}
