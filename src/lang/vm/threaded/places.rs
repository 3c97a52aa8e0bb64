//! Variables, references and fields, and storing as a declared type.

use super::Lesson;
use super::turn::{Handler, Op, Turn};
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::bytecode::{ClassId, Overflow, RECORD_REACH, Register, Shape, ShapeId, SiteId};
use crate::lang::runtime::Value::{self, Int, List, Object, Pointer, Real, Reference, Text, Unset};
use crate::lang::runtime::{Entry, Handle, Place, Table};
use crate::lang::vm::shortcuts::*;

/// Where the container or the object that `a` names is.
pub trait Holder {
    fn value(turn: &Turn) -> Option<Value>;
}

pub struct Local;
pub struct Global;
pub struct Referred;

impl Holder for Local {
    #[inline(always)]
    fn value(turn: &Turn) -> Option<Value> {
        Some(turn.a())
    }
}

impl Holder for Global {
    #[inline(always)]
    fn value(turn: &Turn) -> Option<Value> {
        turn.global(turn.op.a)
    }
}

impl Holder for Referred {
    /// It may be `Unset`. What is no reference stands for itself.
    #[inline(always)]
    fn value(turn: &Turn) -> Option<Value> {
        let Reference(place) = turn.a() else { return Some(turn.a()) };
        match *turn.object(place)? {
            Place::Cell(value) => Some(value),
            Place::Global(global) => turn.global(global),
            Place::Position { container: List(list), offset } => {
                turn.object(list)?.items.row(offset.try_into().ok()?).copied()
            }
            _ => None,
        }
    }
}

pub fn choose(lesson: &Lesson, instruction: Instruction) -> Option<Op> {
    let op = |run, to, a, b| Op { run, to, a, b, ..lesson.blank };
    let at = |run, to, index: u16| Op { target: index.into(), ..op(run, to, 0, 0) };
    Some(match instruction {
        Move { to, from } => match lesson.vm.instructions.get(lesson.blank.position as usize + 1) {
            Some(&Move { to: c, from: b }) => Op { c, ..op(handler!(move_two), to, from, b) },
            _ => op(handler!(|turn| turn.give(turn.a())), to, from, 0),
        },
        LoadInt { to, value } => {
            Op { number: value.into(), ..op(handler!(|turn| turn.give(Int(turn.op.number))), to, 0, 0) }
        }
        LoadConstant { to, constant } => {
            at(handler!(|turn| turn.give(*turn.vm.constants.get(turn.op.target as usize)?)), to, constant)
        }
        Clear { first, count: 1 } => op(handler!(|turn| turn.give(Unset)), first, 0, 0),
        CheckSet { register } => op(handler!(|turn| set(turn.a()).and_then(|_| turn.next())), 0, register, 0),
        GetGlobal { to, global } => {
            at(handler!(|turn| turn.give(set(turn.global(turn.op.target as usize)?)?)), to, global)
        }
        SetGlobal { from, global } => at(handler!(set_global), from, global),
        GetSteady { to, native } => {
            at(handler!(|turn| turn.give(set(*turn.vm.steady.get(turn.op.target as usize)?)?)), to, native)
        }

        NewCell { register } => op(handler!(|turn| refer(turn, Place::Cell(turn.a()))), register, register, 0),
        ReferToGlobal { to, global } => {
            at(handler!(|turn| refer(turn, Place::Global(turn.op.target as u16))), to, global)
        }
        ReferToIndex { to, object, index } => op(handler!(refer_to_item), to, object, index),
        Load { to, reference } => op(handler!(load), to, reference, 0),
        Store { reference, from } => op(handler!(store), 0, reference, from),
        StoreThrough { reference, from } => op(handler!(store_through), 0, reference, from),
        ToPointer { register } => {
            let run =
                handler!(|turn| if let Reference(place) = turn.a() { turn.give(Pointer(place)) } else { turn.next() });
            op(run, register, register, 0)
        }
        ToReference { to, from, decays } => Op { flag: decays, ..op(handler!(to_reference), to, from, 0) },
        Conform { to, from, shape, copy } => Op {
            a: from,
            number: shape.0.into(),
            flag: copy,
            ..at(conformer(lesson, lesson.value(from), shape, copy), to, shape.0)
        },

        NewBlank { to, shape } => at(handler!(blank), to, shape.0),
        TryRecord { to, first, count, shape } => {
            Op { a: first, number: count.into(), ..at(handler!(record), to, shape.0) }
        }

        GetMember { to, object, site, .. } => {
            let run = by_holder(lesson, object, [handler!(get_field::<Local>), handler!(get_field::<Referred>)]);
            Op { run, to, ..at_field(lesson, object, site)?.0 }
        }
        SetMember { object, from, name, site } => {
            let Some((op, fields)) = at_field(lesson, object, site) else {
                return Some(Op { a: object, ..at(handler!(new_field), from, name) });
            };
            if fields.form.value == ShapeId::UNTYPED {
                let run = by_holder(lesson, object, [handler!(set_field::<Local>), handler!(set_field::<Referred>)]);
                return Some(Op { run, to: from, ..op });
            }
            let (_, shape) = lesson.vm.code().class(fields.form.class).fields.get(usize::from(op.b))?;
            let run = by_holder(lesson, object, [field_setter::<Local>(*shape), field_setter::<Referred>(*shape)]);
            Op { run, to: from, target: u32::from(shape.0) << ClassId::BITS | u32::from(fields.form.class), ..op }
        }
        _ => return None,
    })
}

#[inline(always)]
fn set(value: Value) -> Option<Value> {
    if matches!(value, Unset) { None } else { Some(value) }
}

/// Arguments are mostly moved into place several in a row.
#[inline(always)]
fn move_two(turn: &mut Turn) -> Option<()> {
    turn.give(turn.a())?;
    turn.put(turn.op.c, turn.b());
    turn.next()
}

#[inline(always)]
fn set_global(turn: &mut Turn) -> Option<()> {
    let (global, value) = (turn.op.target as usize, turn.get(turn.op.to));
    *turn.vm.globals.get_mut(global)? = value;
    turn.next()
}

#[inline(always)]
fn refer(turn: &mut Turn, place: Place) -> Option<()> {
    let place = turn.heap().add(place);
    turn.give_made(Reference(place), ALLOCATION_STEPS)
}

#[inline(always)]
fn refer_to_item(turn: &mut Turn) -> Option<()> {
    let (container @ List(list), Int(index)) = (turn.a(), turn.b()) else { return None };
    let list = turn.object(list)?;
    let offset = Some(list.position(index)).filter(|&offset| offset < list.items.len())?;
    refer(turn, Place::Position { container, offset: offset as i64 })
}

#[inline(always)]
fn load(turn: &mut Turn) -> Option<()> {
    let value = match (Referred::value(turn), turn.a()) {
        (None, Reference(place)) => referred(turn.heap(), place),
        (value, _) => value?,
    };
    turn.give(set(value)?)
}

#[inline(always)]
fn store(turn: &mut Turn) -> Option<()> {
    let (Reference(place), value) = (turn.a(), turn.b()) else { return None };
    let Place::Cell(cell) = turn.heap().find_mut(place)? else { return store_through(turn) };
    *cell = value;
    turn.next()
}

#[inline(always)]
fn store_through(turn: &mut Turn) -> Option<()> {
    let (reference, value, vm) = (turn.a(), turn.b(), &mut *turn.vm);
    store_simple(&mut vm.heap, &mut vm.globals, reference, value)?;
    turn.next()
}

#[inline(always)]
fn to_reference(turn: &mut Turn) -> Option<()> {
    match turn.a() {
        Pointer(place) => turn.give(Reference(place)),
        List(_) if turn.op.flag => None,
        other => turn.give(other),
    }
}

#[inline(always)]
fn blank(turn: &mut Turn) -> Option<()> {
    let (shape, vm) = (ShapeId(turn.op.target as u16), &mut *turn.vm);
    let object = new_blank(&mut vm.heap, &vm.program.code, shape)?;
    turn.give_made(object, ALLOCATION_STEPS)
}

#[inline(always)]
fn record(turn: &mut Turn) -> Option<()> {
    let (op, vm) = (turn.op, &mut *turn.vm);
    let given = turn.window[usize::from(op.a)..].get(..op.number as usize)?;
    let record = new_record(&mut vm.heap, &vm.program.code, ShapeId(op.target as u16), given)?;
    turn.put(op.to, record);
    turn.skip(RECORD_REACH, ALLOCATION_STEPS)?;
    turn.grown()
}

/// The register `a`, if the shape in `number` takes it as it is. `flag` asks for a copy.
pub struct Kept;

impl Holder for Kept {
    #[inline(always)]
    fn value(turn: &Turn) -> Option<Value> {
        let shape = ShapeId(turn.op.number as u16);
        Some(turn.a()).filter(|&value| is_kept(&turn.vm.heap, turn.vm.code(), shape, value, turn.op.flag))
    }
}

/// The register `a`, as a `long` takes a whole number where numbers wrap.
pub struct Bits;

impl Holder for Bits {
    #[inline(always)]
    fn value(turn: &Turn) -> Option<Value> {
        super::numbers::bits_of(turn, turn.a()).map(Int)
    }
}

fn conformer(lesson: &Lesson, value: Value, shape: ShapeId, copy: bool) -> Handler {
    #[inline(always)]
    fn keep(turn: &mut Turn, shape: ShapeId) -> Option<()> {
        if fits(shape, turn.a()) { turn.give(turn.a()) } else { None }
    }

    let wraps = lesson.vm.user_rules().overflow == Overflow::Wraps;
    match (shape, value) {
        (ShapeId::SIZE, Int(_) | Value::Big(_)) if wraps => handler!(conform_unsigned),
        (ShapeId::LONG, Value::Big(_)) if wraps && !lesson.is_mixed => handler!(|turn| turn.give(Bits::value(turn)?)),
        _ if lesson.is_mixed => handler!(conform),
        (ShapeId::INT, Int(_)) if wraps => {
            handler!(|turn| if let Int(int) = turn.a() { turn.give(Int((int as i32).into())) } else { None })
        }
        (ShapeId::UNSIGNED, Int(_)) => {
            handler!(|turn| if let Int(int) = turn.a() { turn.give(Int((int as u32).into())) } else { None })
        }
        (_, Object(_)) if !copy && matches!(lesson.vm.code().shape(shape), Shape::Record { .. } | Shape::Copied) => {
            handler!(|turn| if let Object(object) = turn.a() { turn.give(Object(object)) } else { None })
        }
        _ if is_kept(&lesson.vm.heap, lesson.vm.code(), shape, value, copy) => {
            handler!(|turn| turn.give(Kept::value(turn)?))
        }
        (ShapeId::INT, Int(_)) => handler!(|turn| keep(turn, ShapeId::INT)),
        (ShapeId::LONG | ShapeId::COPIED, Int(_)) => {
            handler!(|turn| if let Int(int) = turn.a() { turn.give(Int(int)) } else { None })
        }
        (ShapeId::REAL | ShapeId::COPIED, Real(_)) => {
            handler!(|turn| if let Real(real) = turn.a() { turn.give(Real(real)) } else { None })
        }
        (ShapeId::REAL, Int(_)) => {
            handler!(|turn| if let Int(int) = turn.a() { turn.give((int as f64).into()) } else { None })
        }
        (ShapeId::BOOL | ShapeId::CHAR, _) if fits(shape, value) => {
            handler!(|turn| keep(turn, ShapeId(turn.op.target as u16)))
        }
        _ => handler!(conform),
    }
}

#[inline(always)]
fn conform_unsigned(turn: &mut Turn) -> Option<()> {
    match turn.a() {
        Int(negative @ ..0) => {
            let stored = new_unsigned(turn.heap(), negative as u64);
            turn.give_made(stored, ALLOCATION_STEPS)
        }
        value if super::numbers::bits_of(turn, value).is_some() => turn.give(value),
        _ => conform(turn),
    }
}

#[inline(always)]
fn conform(turn: &mut Turn) -> Option<()> {
    let (value, shape, copy) = (turn.a(), ShapeId(turn.op.target as u16), turn.op.flag);
    if fits(shape, value) {
        return turn.give(value);
    }
    let vm = &mut *turn.vm;
    let (stored, steps) = conformed(&mut vm.heap, &vm.program.code, shape, value, copy)?;
    turn.give_made(stored, steps)
}

fn by_holder(lesson: &Lesson, object: Register, [local, referred]: [Handler; 2]) -> Handler {
    if lesson.is_mixed || matches!(lesson.value(object), Reference(_)) { referred } else { local }
}

/// An op with the object in `a`, the slot of its field in `b` and the field's name in `number`, and that object.
fn at_field<'a>(lesson: &Lesson<'a>, object: Register, site: SiteId) -> Option<(Op, &'a Table)> {
    let Object(fields) = lesson.vm.peek(lesson.value(object)) else { return None };
    let name @ Text(text) = lesson.vm.constants[usize::from(lesson.vm.code().sites[usize::from(site)].name)] else {
        return None;
    };
    let fields = &lesson.vm.heap[fields];
    Some((Op { a: object, b: fields.field_slot(name)? as u8, number: text.number() as i64, ..lesson.blank }, fields))
}

#[inline(always)]
fn owner<H: Holder>(turn: &Turn) -> Option<Handle<Table>> {
    if let Object(object) = H::value(turn)? { Some(object) } else { None }
}

#[inline(always)]
pub fn field<'t>(fields: &'t Table, op: &Op) -> Option<&'t Entry> {
    fields
        .slots()
        .get(usize::from(op.b))
        .filter(|entry| matches!(entry.key, Text(name) if name.number() == op.number as usize))
}

#[inline(always)]
fn get_field<H: Holder>(turn: &mut Turn) -> Option<()> {
    turn.give(field(turn.object(owner::<H>(turn)?)?, turn.op)?.value)
}

#[inline(always)]
fn set_field_if<H: Holder>(turn: &mut Turn, takes: impl FnOnce(&Table, Value) -> bool) -> Option<()> {
    let (object, value, op) = (owner::<H>(turn)?, turn.get(turn.op.to), turn.op);
    let fields = turn.heap().find_mut(object).filter(|fields| takes(fields, value) && field(fields, op).is_some())?;
    *fields.value_mut(op.b.into()) = value;
    turn.next()
}

#[inline(always)]
fn set_field<H: Holder>(turn: &mut Turn) -> Option<()> {
    set_field_if::<H>(turn, |fields, _| fields.form.value == ShapeId::UNTYPED)
}

/// As a constructor mostly does, where fields are not declared. `target` holds the name's constant.
#[inline(always)]
fn new_field(turn: &mut Turn) -> Option<()> {
    let (object, value, name, vm) = (owner::<Local>(turn)?, turn.get(turn.op.to), turn.op.target as u16, &mut *turn.vm);
    let (key, fields) = (*vm.constants.get(usize::from(name))?, vm.heap.find_mut(object)?);
    if let Some(slot) = fields.field_slot(key).filter(|_| fields.form.value == ShapeId::UNTYPED) {
        *fields.value_mut(slot) = value;
        return turn.next();
    }
    add_field(&mut vm.heap, &vm.program.code, object, (name, key), value)?;
    turn.pay(ALLOCATION_STEPS);
    turn.next()?;
    turn.grown()
}

/// `target` holds the field's shape and its class.
fn field_setter<H: Holder>(shape: ShapeId) -> Handler {
    #[inline(always)]
    fn set_declared<H: Holder>(turn: &mut Turn, shape: ShapeId) -> Option<()> {
        let class = turn.op.target as ClassId;
        set_field_if::<H>(turn, |fields, value| fields.form.class == class && !fields.form.frozen && fits(shape, value))
    }

    match shape {
        ShapeId::INT => handler!(|turn| set_declared::<H>(turn, ShapeId::INT)),
        _ => handler!(|turn| set_declared::<H>(turn, ShapeId((turn.op.target >> ClassId::BITS) as u16))),
    }
}
