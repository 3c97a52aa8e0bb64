//! Loops over anything, generators, and unpacking.

use super::cursor::{AFTER_TOP, BEFORE_TOP};
use super::keys::SMALL_SET_ITEM;
use super::{Caller, Vm, messages};
use crate::lang::bytecode::{ErrorKind, Instruction, Kinds, Mixing, Register};
use crate::lang::runtime::{Generator, GeneratorState, Handle, Interrupt, Result, VALUE_BYTES, Value};
use crate::lang::syntax::ast::{ListKind, Special};

/// A running generator's frame starts this far above the generator itself.
const GENERATOR_GAP: usize = 2;

impl Vm {
    /// What `next_item` walks over for a value: mostly the value itself.
    pub fn walkable(&mut self, value: Value) -> Result<Value> {
        let value = self.whole(value)?;
        self.make_all(value)?;
        match value {
            Value::List(_) if let Some(items) = self.items_of_view(value)? => self.new_list(items),
            Value::List(grid) if self.heap[grid].kind == ListKind::Grid => {
                let (rows, mut cells) = (self.heap[grid].items.to_vec(), Vec::new());
                for row in rows {
                    let row = self.deeper(|vm| vm.items(row))?;
                    self.grow(row.len() * VALUE_BYTES)?;
                    cells.extend(row);
                }
                self.new_list(cells)
            }
            Value::List(stack) if self.is_walked_from_top(value) => {
                let items = self.heap[stack].items.iter().rev().copied().collect();
                self.new_list(items)
            }
            Value::Dict(table) | Value::Set(table) => {
                // Finding out may take a look at each item of a small set.
                self.charge(self.heap[table].len().min(SMALL_SET_ITEM as usize) / 4)?;
                if self.goes_by_keys(value) { self.sort_entries(table).map(|()| value) } else { Ok(value) }
            }
            Value::Char(_) => self.new_tuple(vec![value]),
            _ if value.is(Kinds::ITERABLE) => Ok(value),
            _ => match self.call_special(Special::Iterate, &[value])? {
                Some(items) if items.is(Kinds::ITERABLE) => self.walkable(items),
                _ => {
                    let error = Interrupt::error(ErrorKind::Type, messages::not_iterable(self.describe(value)));
                    Err(self.worded(error, super::Mishap::NotIterable(value)))
                }
            },
        }
    }

    pub(super) fn is_walked_from_top(&self, value: Value) -> bool {
        matches!(value, Value::List(stack) if self.heap[stack].kind == ListKind::Stack && self.rules().stacks_from_top)
    }

    /// `walkable`, for a caller that holds nothing unrooted: an object's own `__iter__` may then make garbage freely.
    fn walkable_collecting(&mut self, value: Value) -> Result<Value> {
        let value = self.whole(value)?;
        self.own_items(value).and_then(|items| self.walkable(items))
    }

    /// What an object's `__iter__` gives, or else the value itself.
    pub(super) fn own_items(&mut self, value: Value) -> Result<Value> {
        self.special(value, Special::Iterate).map_or(Ok(value), |method| self.call_collecting(method, None, &[value]))
    }

    /// The next item of a `walkable` value. `position` starts at 0.
    #[inline]
    pub fn next_item(&mut self, items: Value, position: &mut usize) -> Result<Option<Value>> {
        self.charge(1)?;
        let at = *position;
        *position += 1;
        Ok(match items {
            Value::List(seq) | Value::Tuple(seq) => self.heap[seq].items.at(at),
            Value::Range(range) => self.heap[range].item(at as i64).map(Value::Int),
            Value::Text(text) => {
                let Some(letter) = self.heap.text(text).get(at..).and_then(|rest| rest.chars().next()) else {
                    return Ok(None);
                };
                *position = at + letter.len_utf8();
                Some(self.new_letter(letter)?)
            }
            Value::Dict(table) | Value::Set(table) => {
                let Some(slot) = self.next_slot(table, at)? else { return Ok(None) };
                *position = slot + 1;
                let entry = self.heap[table].slots()[slot];
                Some(if self.heap[table].form.pairs { self.new_entry(table, entry) } else { entry.key })
            }
            Value::Generator(generator) => {
                self.budget.unrooted += 1;
                let item = self.advance(generator);
                self.budget.unrooted -= 1;
                item?
            }
            _ => None,
        })
    }

    /// All the items of anything that a loop can go over.
    pub fn items(&mut self, value: Value) -> Result<Vec<Value>> {
        let has_made_nothing = self.budget.bytes_at_native.take() == Some(self.heap.bytes);
        let value =
            if let Value::Object(_) = value { self.taken_at_once(value, None)?.unwrap_or(value) } else { value };
        if let Some(items) = self.items_of_view(value)? {
            return Ok(items);
        }
        let walkable = if has_made_nothing { self.walkable_collecting(value)? } else { self.walkable(value)? };
        match walkable {
            Value::List(seq) | Value::Tuple(seq) => {
                self.charge(self.heap[seq].items.len())?;
                return Ok(self.heap[seq].items.to_vec());
            }
            Value::Generator(generator) if has_made_nothing => return self.drain(generator),
            Value::Generator(_) => {}
            _ => {
                let length = self.length(walkable)?;
                self.reserve(length)?;
            }
        }
        let (mut items, mut position) = (Vec::new(), 0);
        while let Some(item) = self.next_item(walkable, &mut position)? {
            self.grow(VALUE_BYTES)?;
            items.push(item);
        }
        Ok(items)
    }

    /// Runs a generator to its end with the collector on, which is safe while the built-in holds nothing new.
    fn drain(&mut self, generator: Handle<Generator>) -> Result<Vec<Value>> {
        let items = self.heap.make(|_| {});
        self.pinned.push(Value::List(items));
        let drained = (|| {
            while let Some(item) = self.advance(generator)? {
                self.push(items, item)?;
            }
            Ok(std::mem::take(self.heap[items].items.as_vec()))
        })();
        self.pinned.pop();
        drained
    }

    fn advance(&mut self, generator: Handle<Generator>) -> Result<Option<Value>> {
        self.deeper(|vm| {
            vm.charge(10)?;
            if !vm.enter_generator(generator, vm.top(), 0, Caller::HostLoop)? {
                return Ok(None);
            }
            Ok(Some(vm.run_nested()?).filter(|item| *item != Value::Unset))
        })
    }

    pub(super) fn next_instruction(&mut self) -> Result<()> {
        let Instruction::Next { to, state, spare, offset } = self.code().instructions[self.pc - 1] else {
            unreachable!("only `Next` leaves the hot loop this way")
        };
        let items = self.get(state);
        if let Value::Generator(generator) = items {
            return self.enter_generator(generator, self.base + usize::from(spare), to, Caller::Loop).map(drop);
        }
        let next = match items {
            Value::Dict(table) | Value::Set(table) => self.next_entry(items, table, self.get(state + 1))?,
            Value::Object(_) => self.next_by_place(state)?,
            Value::List(stack) if self.get(state + 1) == BEFORE_TOP => {
                self.heap[stack].items.back().map(|top| (top, AFTER_TOP))
            }
            Value::List(_) if self.get(state + 1) == AFTER_TOP => {
                let copy = self.walkable(items)?;
                self.put(state, copy);
                self.next_item(copy, &mut 1)?.map(|item| (item, Value::Int(2)))
            }
            _ => {
                let mut position = self.get(state + 1).as_int().unwrap_or(0) as usize;
                self.next_item(items, &mut position)?.map(|item| (item, position.into()))
            }
        };
        if let Some((item, position)) = next {
            self.put(state + 1, position);
            self.put(to, item);
            self.jump_if(true, offset);
        }
        Ok(())
    }

    pub(super) fn new_generator(&mut self) -> Result<Value> {
        let registers = self.stack[self.base..self.top()].to_vec();
        self.reserve(registers.len() + 8)?;
        Ok(Value::Generator(self.heap.add(Generator { registers, state: GeneratorState::Suspended(self.pc as u32) })))
    }

    /// Pushes a generator's frame above `slot`, unless it is over.
    #[inline]
    fn enter_generator(
        &mut self,
        generator: Handle<Generator>,
        slot: usize,
        to: Register,
        caller: Caller,
    ) -> Result<bool> {
        let pc = match self.heap[generator].state {
            GeneratorState::Suspended(pc) => pc,
            GeneratorState::Done => return Ok(false),
            GeneratorState::Running => return Err(Interrupt::error(ErrorKind::Value, messages::generator_running())),
        };
        self.charge(self.heap[generator].registers.len() / 4)?;
        self.push_frame(slot + GENERATOR_GAP, pc, to, caller)?;
        self.stack[slot] = Value::Generator(generator);
        let generator = &mut self.heap[generator];
        generator.state = GeneratorState::Running;
        self.stack[self.base..][..generator.registers.len()].copy_from_slice(&generator.registers);
        Ok(true)
    }

    pub(super) fn running_generator(&self) -> Handle<Generator> {
        match self.stack[self.base - GENERATOR_GAP] {
            Value::Generator(generator) => generator,
            _ => unreachable!("a generator lies just below its frame"),
        }
    }

    pub(super) fn end_generator(&mut self) {
        let generator = self.running_generator();
        self.heap[generator].state = GeneratorState::Done;
    }

    /// Gives the item if Rust code is waiting for it.
    pub(super) fn yield_item(&mut self, item: Value) -> Result<Option<Value>> {
        let (handle, base, pc) = (self.running_generator(), self.base, self.pc);
        let frame = self.pop_frame();
        let generator = &mut self.heap[handle];
        generator.state = GeneratorState::Suspended(pc as u32);
        let count = generator.registers.len();
        generator.registers.copy_from_slice(&self.stack[base..][..count]);
        if frame.caller == Caller::HostLoop {
            return Ok(Some(item));
        }
        let Instruction::Next { offset, .. } = self.code().instructions[self.pc - 1] else {
            unreachable!("only `Next` resumes a generator for a loop")
        };
        self.put(frame.to, item);
        self.jump_if(true, offset);
        Ok(None)
    }

    /// Puts `before` items in registers; with `after`, a list of the middle ones and the last `after` follow.
    pub(super) fn unpack(&mut self, first: Register, value: Value, before: u8, after: Option<u8>) -> Result<()> {
        let mut items = match value {
            Value::Object(record)
                if self.special(value, Special::Iterate).is_none() && self.rules().mixing != Mixing::Loose =>
            {
                self.pairs(record)?.into_iter().map(|(_, field)| field).collect()
            }
            // JavaScript takes no more than it has names for.
            Value::Object(_)
                if after.is_none()
                    && self.rules().mixing == Mixing::Loose
                    && let Some(first) = self.taken_at_once(value, Some(before.into()))? =>
            {
                self.items(first)?
            }
            _ if after.is_none()
                && self.rules().mixing == Mixing::Loose
                && !value.is(Kinds::GENERATOR | Kinds::OBJECT) =>
            {
                let (items, mut position) = (self.walkable(value)?, 0);
                (0..before).filter_map(|_| self.next_item(items, &mut position).transpose()).collect::<Result<_>>()?
            }
            _ => self.items(value)?,
        };
        let wanted = usize::from(before) + usize::from(after.unwrap_or(0));
        if self.rules().mixing == Mixing::Loose {
            items.resize(if after.is_some() { items.len().max(wanted) } else { wanted }, Value::Undefined);
        }
        if items.len() < wanted || (after.is_none() && items.len() > wanted) {
            let error =
                Interrupt::error(ErrorKind::Value, messages::cannot_unpack(wanted, items.len(), self.brief(value)));
            return Err(self.worded(error, super::Mishap::Unpacking { wanted, given: items.len() }));
        }
        if let Some(after) = after {
            let last = items.split_off(items.len() - usize::from(after));
            let middle = items.split_off(before.into());
            items.push(self.new_list(middle)?);
            items.extend(last);
        }
        self.stack[self.base + usize::from(first)..][..items.len()].copy_from_slice(&items);
        Ok(())
    }

    /// Adds an item to a list or a set, or a key with its value to a dictionary.
    pub fn add_item(&mut self, container: Value, item: Value) -> Result<()> {
        match container {
            Value::Set(set) => self.insert(set, item, Value::Nil).map(drop),
            Value::Dict(table) | Value::Object(table) => match self.items(item)?[..] {
                [key, value] => self.insert(table, key, value).map(drop),
                _ => Err(self.mismatch(messages::a_pair(), item)),
            },
            _ => self.push(self.seq(container)?, item),
        }
    }

    /// Adds all the items, or all the entries, of one value to a container.
    pub fn add_all(&mut self, container: Value, items: Value) -> Result<()> {
        match (container, items) {
            (Value::Dict(table) | Value::Object(table), Value::Dict(other) | Value::Object(other)) => {
                self.pairs(other)?.into_iter().try_for_each(|(key, value)| self.insert(table, key, value).map(drop))
            }
            (Value::Object(table), _)
                if self.rules().mixing == Mixing::Loose && items.is(Kinds::SEQUENCE | Kinds::STRING) =>
            {
                self.items(items)?
                    .into_iter()
                    .enumerate()
                    .try_for_each(|(index, item)| self.insert(table, index.into(), item).map(drop))
            }
            (Value::Object(_), _) if !items.is(Kinds::ITERABLE) => Ok(()),
            _ => self.items(items)?.into_iter().try_for_each(|item| self.add_item(container, item)),
        }
    }
}
