//! References, fields, and storing as a declared type.

use std::hint::cold_path;

use super::stretch::{Flow, Registers, Stretch, general, or_general};
use crate::lang::bytecode::{ClassId, ConstantId, RECORD_REACH, Register, ShapeId, SiteId};
use crate::lang::runtime::Value::{self, Int, List, Object, Reference, Text};
use crate::lang::runtime::{Handle, Place, Str, Table};
use crate::lang::vm::shortcuts::*;
use std::cell::Cell;

/// Where a member was found last time. It changes no result and no step count.
#[derive(Clone, Copy)]
pub struct KnownField {
    name: Handle<Str>,
    slot: u8,
    /// A class that declares it, with its slot and its shape there.
    declared: Option<(ClassId, u8, ShapeId)>,
}

impl KnownField {
    pub fn new(name: Value) -> Self {
        let Text(name) = name else { unreachable!("a member's name is a string") };
        Self { name, slot: 0, declared: None }
    }

    /// Looks for the field, to find it at once from now on.
    #[inline(never)]
    fn learn(&mut self, object: &Table) -> Option<usize> {
        object.field_slot(Text(self.name)).inspect(|&slot| self.slot = slot as u8)
    }
}

impl<const WATCHED: bool> Stretch<'_, WATCHED> {
    #[inline(always)]
    pub fn refer(&mut self, r: &mut Registers, to: Register, place: impl FnOnce(&Registers) -> Option<Place>) -> Flow {
        let place = self.heap.add(or_general(place(r))?);
        self.give_new(&mut r[to], Reference(place))
    }

    #[inline(always)]
    pub fn place_of_item(&self, container: Value, index: Value) -> Option<Place> {
        let (List(list), Int(index)) = (container, index) else { return None };
        let (list, offset) = (self.get(list), self.get(list).position(index));
        (offset < list.items.len()).then_some(Place::Position { container, offset: offset as i64 })
    }

    /// What a reference refers to, if that has a value. Anything else stands for itself.
    #[inline(always)]
    pub fn referent(&self, value: Value) -> Option<Value> {
        let Reference(place) = value else { return Some(value) };
        let value = match *self.get(place) {
            Place::Cell(value) => value,
            Place::Global(global) => self.globals[usize::from(global)],
            Place::Position { container: List(list), offset }
                if let Some(&item) = self.get(list).items.row(offset.try_into().ok()?) =>
            {
                if WATCHED {
                    self.heap.note_item(list, offset as usize);
                }
                item
            }
            _ => referred(self.heap, place),
        };
        (!matches!(value, Value::Unset)).then_some(value)
    }

    #[inline(always)]
    pub fn store(&mut self, reference: &Value, value: &Value) -> Flow {
        let Reference(place) = *reference else { return general() };
        let Place::Cell(cell) = self.get_mut(place) else { return self.store_through(reference, value) };
        *cell = *value;
        Ok(())
    }

    #[inline(always)]
    pub fn store_through(&mut self, reference: &Value, value: &Value) -> Flow {
        or_general(store_simple(self.heap, self.globals, *reference, *value))
    }

    #[inline(always)]
    pub fn conform(&mut self, r: &mut Registers, to: Register, from: Register, shape: ShapeId, copy: bool) -> Flow {
        if fits(shape, r[from]) {
            r[to] = r[from];
            return Ok(());
        }
        cold_path();
        let (stored, steps) = or_general(conformed(self.heap, &self.program.code, shape, r[from], copy))?;
        r[to] = stored;
        self.worked(steps)
    }

    #[inline(always)]
    pub fn blank(&mut self, to: &mut Value, shape: ShapeId) -> Flow {
        let object = or_general(new_blank(self.heap, &self.program.code, shape))?;
        self.give_new(to, object)
    }

    #[inline(always)]
    pub fn try_record(&mut self, r: &mut Registers, to: Register, first: Register, count: u8, shape: ShapeId) -> Flow {
        let given = Cell::from_mut(r.row(first, count)).as_slice_of_cells();
        let Some(record) = new_record(self.heap, &self.program.code, shape, given) else { return self.miss(0) };
        self.go(RECORD_REACH);
        self.give_new(&mut r[to], record)
    }

    #[inline(always)]
    fn object(&self, value: Value) -> Flow<Handle<Table>> {
        if let Object(object) = value {
            return Ok(object);
        }
        if let Some(Object(object)) = self.referent(value) { Ok(object) } else { general() }
    }

    #[inline(always)]
    pub fn field(&mut self, object: Value, site: SiteId) -> Flow<Value> {
        let object = self.object(object)?;
        let fields = if WATCHED { &self.heap[object] } else { self.heap.unnoted(object) };
        let known = &mut self.known_fields[usize::from(site)];
        if let Some(value) = fields.field_at(known.slot, known.name) {
            return Ok(value);
        }
        cold_path();
        Ok(fields.slots()[or_general(known.learn(fields))?].value)
    }

    #[inline(always)]
    pub fn set_field(&mut self, object: Value, name: ConstantId, site: SiteId, value: &Value) -> Flow {
        let object = self.object(object)?;
        let fields = if WATCHED { &mut self.heap[object] } else { self.heap.unnoted_mut(object) };
        let (known, code) = (&mut self.known_fields[usize::from(site)], &self.program.code);
        let is_typed = fields.form.value != ShapeId::UNTYPED;
        let slot = match known.declared {
            _ if !is_typed => Some(known.slot),
            Some((class, slot, shape)) if class == fields.form.class && !fields.form.frozen && fits(shape, *value) => {
                Some(slot)
            }
            _ => None,
        };
        if let Some(slot) = slot
            && let Some(field) = fields.field_at_mut(slot, known.name)
        {
            *field = *value;
            return Ok(());
        }
        cold_path();
        if !is_typed {
            if let Some(slot) = known.learn(fields) {
                *fields.value_mut(slot) = *value;
                return Ok(());
            }
            or_general(add_field(self.heap, code, object, (name, Text(known.name)), *value))?;
            return self.allocated();
        }
        if fields.form.frozen {
            return general();
        }
        let (_, slot, shape) = *known.declared.insert(or_general(declared_field(code, fields, Text(known.name)))?);
        // `+=` may have changed it in place.
        if fits(shape, *value) || fields.slots()[usize::from(slot)].value == *value {
            *fields.value_mut(slot.into()) = *value;
            return Ok(());
        }
        let value = or_general(converted(self.heap, code, shape, *value, true))?;
        *self.heap[object].value_mut(slot.into()) = value;
        self.pay(2 * QUICK_STEPS);
        self.grown()
    }
}
