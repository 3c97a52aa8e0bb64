//! `sizeof`, `memset` and `memcpy`, which count in bytes what is really a list of values.

use crate::lang::bytecode::{ClassId, ErrorKind, Kinds, Shape, ShapeId};
use crate::lang::runtime::{Handle, Interrupt, Result, Seq, Value};
use crate::lang::stdlib::{Builtin, function};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::Vm;

messages! {
    past_the_end() => "this goes past the end of the array", "это действие выходит за конец массива";
    different_rows() =>
        "copying bytes between tables with rows of different lengths is not supported",
        "копирование байтов между таблицами с разной длиной строк не поддерживается";
}

const POINTER_BYTES: usize = 8;
/// A row is filled or copied at once, much faster than a loop could.
const CELLS_PER_STEP: usize = 4;

pub const ROWS: &[Builtin] = &[
    function(&[Helper::CSizeof.name()], 1..=1, |vm, arguments| {
        size_of(vm, arguments[0], ShapeId::UNTYPED).map(Value::from)
    }),
    function(&[Helper::CFillTable.name()], 4..=4, fill_table),
    function(&[Helper::CCopyTable.name()], 3..=3, copy_table),
    // `(old, new)`: the new array takes as many of the old one's items as fit.
    function(&[Helper::CRealloc.name()], 2..=2, |vm, arguments| {
        let kept = if arguments[0].is_nil() { Vec::new() } else { vm.items(arguments[0])? };
        for (at, item) in kept.into_iter().take(vm.length(arguments[1])?).enumerate() {
            vm.set_index(arguments[1], at.into(), item)?;
        }
        Ok(arguments[1])
    }),
    // `(object, class)`: what is left of an heir when it is copied into a variable of its ancestor.
    function(&[Helper::CSliced.name()], 2..=2, |vm, arguments| {
        let copy = vm.shallow_copy(arguments[0])?;
        if let (Value::Object(object), Value::Class(class)) = (copy, arguments[1]) {
            (vm.heap[object].form.class, vm.heap[object].form.by_value) = (class as ClassId, true);
        }
        Ok(copy)
    }),
    function(&["memset"], 3..=3, set_bytes),
    function(&["memcpy", "memmove"], 3..=3, copy_bytes),
    function(&["memcmp"], 3..=3, compare_bytes),
];

fn size_of(vm: &mut Vm, value: Value, shape: ShapeId) -> Result<usize> {
    vm.charge(1)?;
    Ok(match (value, vm.code().shape(shape)) {
        (_, Shape::Int { bits, .. }) => usize::from(bits / 8),
        (Value::Int(_), _) | (_, Shape::Single) => 4,
        (Value::True | Value::False | Value::Char(_), _) => 1,
        (Value::List(list), _) => vm.heap[list].items.len() * item_size(vm, list)?,
        (Value::Text(_), Shape::Text { .. }) => 4 * POINTER_BYTES,
        (Value::Tuple(_), _) => parts_size(vm, value)?,
        (Value::Object(object), _) if vm.heap[object].form.by_value => parts_size(vm, value)?,
        _ => POINTER_BYTES,
    })
}

fn item_size(vm: &mut Vm, list: Handle<Seq>) -> Result<usize> {
    match (vm.heap[list].items.front(), vm.heap[list].element) {
        (None, _) | (_, ShapeId::UNTYPED) => Ok(POINTER_BYTES),
        (Some(first), element) => vm.deeper(|vm| size_of(vm, first, element)).map(|size| size.max(1)),
    }
}

/// The keys of a pair's or a struct's parts, with their values.
fn parts(vm: &mut Vm, whole: Value) -> Result<Vec<(Value, Value)>> {
    match whole {
        Value::Object(object) => vm.pairs(object),
        _ => Ok((0..).map(Value::Int).zip(vm.items(whole)?).collect()),
    }
}

fn parts_size(vm: &mut Vm, whole: Value) -> Result<usize> {
    let (mut size, mut widest) = (0usize, 1);
    for (part, shape) in shaped_parts(vm, whole)? {
        let step = vm.deeper(|vm| alignment(vm, part, shape))?;
        size = size.next_multiple_of(step).saturating_add(vm.deeper(|vm| size_of(vm, part, shape))?);
        widest = widest.max(step);
    }
    Ok(size.next_multiple_of(widest).max(1))
}

fn shaped_parts(vm: &mut Vm, whole: Value) -> Result<Vec<(Value, ShapeId)>> {
    let fields =
        if let Value::Object(object) = whole { &vm.code().class(vm.heap[object].form.class).fields[..] } else { &[] };
    let shapes =
        Vec::from_iter(fields.iter().map(|field| field.1)).into_iter().chain(std::iter::repeat(ShapeId::UNTYPED));
    Ok(parts(vm, whole)?.into_iter().map(|(_, part)| part).zip(shapes).collect())
}

/// What the address of such a value is a multiple of.
fn alignment(vm: &mut Vm, value: Value, shape: ShapeId) -> Result<usize> {
    let inner = match value {
        Value::List(list) => Vec::from_iter(vm.heap[list].items.front().map(|first| (first, vm.heap[list].element))),
        Value::Tuple(_) => shaped_parts(vm, value)?,
        Value::Object(object) if vm.heap[object].form.by_value => shaped_parts(vm, value)?,
        _ => return Ok(size_of(vm, value, shape)?.clamp(1, POINTER_BYTES)),
    };
    inner.into_iter().try_fold(1, |widest, (part, shape)| Ok(widest.max(vm.deeper(|vm| alignment(vm, part, shape))?)))
}

/// The array that a pointer is in, and its position. A pointer to a whole array counts as the array.
fn array_at(vm: &mut Vm, pointer: Value) -> Result<Option<(Handle<Seq>, usize)>> {
    let pointer = if vm.pointee(pointer).is_some() { pointer } else { vm.load(pointer)? };
    Ok(match vm.pointee(pointer) {
        Some((array @ Value::List(list), offset)) => vm.make_all(array).map(|()| Some((list, offset as usize)))?,
        _ => None,
    })
}

/// How many whole items from `start` on these bytes cover, and how many bytes are left over.
fn covered(vm: &mut Vm, list: Handle<Seq>, start: usize, bytes: usize) -> Result<(usize, usize)> {
    let size = item_size(vm, list)?;
    if start.saturating_add(bytes.div_ceil(size)) > vm.heap[list].items.len() {
        return Err(Interrupt::error(ErrorKind::Index, past_the_end()));
    }
    vm.charge(bytes / size / CELLS_PER_STEP)?;
    Ok((bytes / size, bytes % size))
}

/// What `old` becomes when each of its bytes is `byte`.
fn of_bytes(vm: &mut Vm, old: Value, shape: ShapeId, byte: u8) -> Result<Value> {
    let wide = i64::from_ne_bytes([byte; 8]);
    match old {
        Value::Int(_) => vm.conform(
            wide.into(),
            if matches!(vm.code().shape(shape), Shape::Int { .. }) { shape } else { ShapeId::INT },
        ),
        Value::True | Value::False => Ok((byte != 0).into()),
        Value::Char(_) => Ok(char::from(byte).into()),
        Value::Real(_) => Ok(f64::from_bits(wide as u64).into()),
        Value::List(list) if shape != ShapeId::UNTYPED => {
            let bytes = size_of(vm, old, shape)?;
            vm.deeper(|vm| set_items(vm, list, 0, bytes, byte)).map(|()| old)
        }
        Value::Tuple(_) | Value::Object(_) if shape != ShapeId::UNTYPED => {
            for (key, part) in parts(vm, old)? {
                let new = vm.deeper(|vm| of_bytes(vm, part, ShapeId::COPIED, byte))?;
                vm.set_index(old, key, new)?;
            }
            Ok(old)
        }
        _ => vm.default_of(if shape == ShapeId::COPIED { ShapeId::UNTYPED } else { shape }),
    }
}

fn set_items(vm: &mut Vm, list: Handle<Seq>, start: usize, bytes: usize, byte: u8) -> Result<()> {
    let ((count, left_over), element) = (covered(vm, list, start, bytes)?, vm.heap[list].element);
    for at in start..start + count {
        let Some(old) = vm.heap[list].items.at(at) else { break };
        let new = of_bytes(vm, old, element, byte)?;
        if new.is(Kinds::NUMBER | Kinds::CHAR | Kinds::NIL) {
            vm.heap[list].items.fill_part(at..start + count, new);
            break;
        }
        vm.heap[list].items.set(at, new);
    }
    match vm.heap[list].items.at(start + count) {
        Some(Value::List(row)) if left_over > 0 => vm.deeper(|vm| set_items(vm, row, 0, left_over, byte)),
        _ => Ok(()),
    }
}

fn set_bytes(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (byte, bytes) = (vm.int(arguments[1])? as u8, super::containers::size(vm, arguments[2])?);
    match array_at(vm, arguments[0])? {
        Some((list, start)) => set_items(vm, list, start, bytes, byte)?,
        None => {
            let old = vm.load(arguments[0])?;
            let new = of_bytes(vm, old, ShapeId::COPIED, byte)?;
            if new != old {
                vm.store(arguments[0], new)?;
            }
        }
    }
    Ok(arguments[0])
}

type Start = (Handle<Seq>, usize);

fn copy_items(vm: &mut Vm, (target, to): Start, (source, from): Start, bytes: usize) -> Result<()> {
    if item_size(vm, target)? != item_size(vm, source)? {
        return Err(Interrupt::unsupported(different_rows()));
    }
    let (count, left_over) = covered(vm, target, to, bytes)?;
    covered(vm, source, from, bytes)?;
    let items = vm.heap[source].items.part(from..from + count + usize::from(left_over > 0));
    if items.first().is_none_or(|first| first.is(Kinds::NUMBER | Kinds::CHAR)) {
        vm.heap[target].items.set_part(to, &items[..count]);
        return Ok(());
    }
    let size = item_size(vm, source)?;
    for (at, item) in items.into_iter().enumerate() {
        let bytes = if at < count { size } else { left_over };
        match (vm.heap[target].items.get(to + at), item) {
            (Some(&Value::List(row)), Value::List(other))
                if source != target && vm.heap[target].element != ShapeId::UNTYPED =>
            {
                vm.deeper(|vm| copy_items(vm, (row, 0), (other, 0), bytes))?;
            }
            _ => vm.set_index(Value::List(target), (to + at).into(), item)?,
        }
    }
    Ok(())
}

fn copy_bytes(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let bytes = super::containers::size(vm, arguments[2])?;
    match (array_at(vm, arguments[0])?, array_at(vm, arguments[1])?) {
        (Some(target), Some(source)) => copy_items(vm, target, source, bytes)?,
        (Some(_), None) if arguments[1].is(Kinds::TEXT) => {
            let string = super::cstring::c_string(vm, arguments[1])?;
            super::cstring::store(vm, arguments[0], &string)?;
        }
        _ => {
            let value = vm.load(arguments[1]).and_then(|value| vm.copied(value))?;
            vm.store(arguments[0], value)?;
        }
    }
    Ok(arguments[0])
}

fn compare_bytes(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let bytes = super::containers::size(vm, arguments[2])?;
    let mut side = |pointer: Value| match array_at(vm, pointer)? {
        Some((list, start)) => {
            let (count, _) = covered(vm, list, start, bytes)?;
            vm.new_list(vm.heap[list].items.part(start..start + count))
        }
        None => vm.load(pointer),
    };
    let (first, second) = (side(arguments[0])?, side(arguments[1])?);
    Ok((vm.order(first, second)? as i64).into())
}

/// `(table, first cell, end, value)`: `fill` through all the rows at once.
fn fill_table(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let mut left = super::iterators::cursor(vm, arguments[2])?.offset as usize;
    for row in vm.items(arguments[0])? {
        let row = vm.seq(row)?;
        let value = vm.conform(arguments[3], vm.heap[row].element)?;
        let count = left.min(vm.heap[row].items.len());
        vm.charge(1 + count / CELLS_PER_STEP)?;
        for at in 0..count {
            let item = vm.copied(value)?;
            vm.heap[row].items.set(at, item);
        }
        left -= count;
    }
    Ok(Value::Nil)
}

/// `(target, source, end)`: `copy` through all the rows at once.
fn copy_table(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let end = super::iterators::cursor(vm, arguments[2])?;
    let bytes = end.offset.saturating_mul(item_size(vm, vm.seq(end.container)?)? as i64);
    copy_bytes(vm, &[arguments[0], arguments[1], bytes.into()])
}
