//! Making lists, and reading and writing the items of containers.

use std::hint::cold_path;

use super::stretch::{Flow, Registers, Stretch, general, or_general};
use crate::lang::bytecode::Register;
use crate::lang::runtime::Value::{self, Dict, Int, List, Set, Text, Tuple};
use crate::lang::runtime::{Handle, Seq, VALUE_BYTES};
use crate::lang::syntax::ast::ListKind;
use crate::lang::vm::shortcuts::*;

impl<const WATCHED: bool> Stretch<'_, WATCHED> {
    #[inline(always)]
    pub fn global(&self, global: u8) -> Value {
        self.globals[usize::from(global)]
    }

    /// A sum that overflows is far outside any list, and so is its wrapped value.
    #[inline(always)]
    pub fn list_item(&self, list: Handle<Seq>, index: i64, shift: i8) -> Option<Value> {
        let seq = self.heap.unnoted(list);
        let position = seq.position(index.wrapping_add(shift.into()));
        let item = seq.items.at(position)?;
        if WATCHED {
            self.heap.note_item(list, position);
        }
        Some(item)
    }

    /// What `object` holds `shift` places from `index`. A reference stands for what it refers to.
    #[inline(always)]
    pub fn item(&mut self, object: &Value, index: &Value, shift: i8) -> Option<Value> {
        let object = self.container(object)?;
        if let (List(list) | Tuple(list), Int(index)) = (object, *index)
            && let Some(item) = self.list_item(list, index, shift)
        {
            return Some(item);
        }
        let (item, steps) = item_otherwise(self.heap, self.rules(), self.letters, object, *index, shift)?;
        self.pay(steps);
        Some(item)
    }

    #[inline(always)]
    fn container(&self, &value: &Value) -> Option<Value> {
        if let List(_) = value {
            return Some(value);
        }
        cold_path();
        self.referent(value)
    }

    /// An item of a list that can itself be indexed.
    #[inline(always)]
    pub fn row(&self, rows: &Value, &index: &Value, shift: i8) -> Option<Value> {
        let List(rows) = self.container(rows)? else { return None };
        let (seq, Int(index)) = (self.heap.unnoted(rows), index) else { return None };
        let position = seq.position(index.wrapping_add(shift.into()));
        let row = *seq.items.row(position)?;
        if WATCHED {
            self.heap.note_item(rows, position);
        }
        Some(row)
    }

    #[inline(always)]
    pub fn cell(&mut self, row: Option<Value>, index: &Value, shift: i8) -> Option<Value> {
        let item = self.item(&row?, index, shift)?;
        self.pay(1);
        Some(item)
    }

    /// Goes to the full code of a `Try…` instruction, which then has cost nothing.
    #[inline(always)]
    pub fn miss(&mut self, lead: u8) -> Flow {
        self.go(lead);
        self.pay(-1);
        Ok(())
    }

    #[inline(always)]
    pub fn tried<const REACH: u8>(&mut self, to: &mut Value, item: Option<Value>, lead: u8) -> Flow {
        let Some(item) = item else { return self.miss(lead) };
        *to = item;
        self.go(REACH);
        Ok(())
    }

    /// Stores in a list that takes the value as it is.
    #[inline(always)]
    fn set_plainly(&mut self, object: Value, index: Value, shift: i8, value: Value) -> Option<()> {
        let (List(list), Int(index)) = (self.container(&object)?, index) else { return None };
        set_plainly(self.get_mut(list), index.wrapping_add(shift.into()), value)
    }

    /// Gives the steps that it took.
    #[inline(always)]
    fn set_otherwise(&mut self, object: Value, index: &Value, shift: i8, value: &Value) -> Option<i64> {
        let (object, around) = (self.referent(object)?, (&self.program.code, self.rules()));
        set_otherwise(self.heap, around, object, (*index, shift), *value)
    }

    #[inline(always)]
    pub fn set_index(&mut self, object: &Value, index: &Value, value: &Value) -> Flow {
        if let Dict(table) = *object {
            or_general(set_entry(self.heap, table, *index, *value))?;
            return self.allocated();
        }
        if self.set_plainly(*object, *index, 0, *value).is_some() {
            return Ok(());
        }
        let steps = or_general(self.set_otherwise(*object, index, 0, value))?;
        self.pay(steps);
        self.grown()
    }

    #[inline(always)]
    pub fn try_set<const REACH: u8>(
        &mut self,
        object: Option<Value>,
        index: &Value,
        shift: i8,
        value: &Value,
        lead: u8,
    ) -> Flow {
        if let Some(object) = object {
            if self.set_plainly(object, *index, shift, *value).is_some() {
                self.go(REACH);
                return Ok(());
            }
            if let Some(steps) = self.set_otherwise(object, index, shift, value) {
                self.go(REACH);
                self.pay(steps);
                return self.grown();
            }
        }
        self.miss(lead)
    }

    #[inline(always)]
    pub fn new_seq(
        &mut self,
        r: &mut Registers,
        to: Register,
        first: Register,
        count: u8,
        kind: fn(Handle<Seq>) -> Value,
    ) -> Flow {
        let seq = self.heap.make_seq(r.row(first, count));
        self.give_new(&mut r[to], kind(seq))
    }

    #[inline(always)]
    pub fn slice(
        &mut self,
        r: &mut Registers,
        to: Register,
        object: Register,
        from: Register,
        until: Register,
    ) -> Flow {
        let List(list) = r[object] else { return general() };
        let part = or_general(slice(self.heap, list, r[from], r[until]))?;
        self.give_new(&mut r[to], List(part))
    }

    #[inline(always)]
    pub fn append(&mut self, list: Value, item: &Value, is_new: bool) -> Flow {
        let List(list) = list else { return general() };
        let seq = self.get_mut(list);
        if fits(seq.element, *item) {
            seq.items.push(*item);
        } else {
            let element = seq.element;
            let item = or_general(converted(self.heap, &self.program.code, element, *item, !is_new))?;
            self.heap[list].items.push(item);
            self.pay(ALLOCATION_STEPS);
        }
        self.heap.bytes += VALUE_BYTES;
        self.grown()
    }

    #[inline(always)]
    pub fn pop_last(&mut self, list: Value) -> Flow<Value> {
        let List(list) = list else { return general() };
        let list = self.get_mut(list);
        or_general(if list.kind == ListKind::List { list.items.pop() } else { None })
    }

    #[inline(always)]
    pub fn unpack(&mut self, r: &mut Registers, first: Register, from: Register, count: u8) -> Flow {
        let (List(from) | Tuple(from)) = r[from] else { return general() };
        match self.get(from).items[..] {
            [a, b] if count == 2 => (r[first], r[first.wrapping_add(1)]) = (a, b),
            ref items if items.len() == usize::from(count) => r.row(first, count).copy_from_slice(items),
            _ => return general(),
        }
        Ok(())
    }

    #[inline(always)]
    pub fn length(&self, a: Value) -> Flow<Value> {
        Ok(Value::from(match a {
            List(list) | Tuple(list) => self.get(list).items.len(),
            Dict(table) | Set(table) => self.get(table).len(),
            Text(text) => self.get(text).length(),
            Value::Object(view) => or_general(length_of_view(self.heap, view))?,
            _ => return general(),
        }))
    }

    #[inline(always)]
    pub fn count(&self, a: Value) -> Flow<Value> {
        match a {
            List(list) if self.get(list).kind != ListKind::Grid => Ok(self.get(list).items.len().into()),
            Text(text) if self.rules().has_chars => Ok(self.get(text).length().into()),
            Value::Object(view) => or_general(length_of_view(self.heap, view)).map(Value::from),
            _ => general(),
        }
    }
}
