//! Every instruction in full, for the cases that the hot loop leaves.

use super::call::Arguments;
use super::{Caller, Given, Vm, messages};
use crate::base::diagnostic::Severity;
use crate::lang::bytecode::{
    ErrorKind, FunctionId, Instruction, Kinds, Offset, OverloadsId, PLAIN_CLASS, Platform, Raised, Register, Shape,
    SiteId, Stepping,
};
use crate::lang::runtime::{
    Cause, Closure, Entry, Fault, FaultKind, Interrupt, Place, Range, Result, Slice, Table, Value,
};
use crate::lang::syntax::ast::{BinaryOp, CompareOp};

/// What leaving the hot loop costs, in steps.
const GENERAL_STEPS: usize = 6;

impl Vm {
    /// Runs the instruction before `pc`. Gives a value when a frame made for Rust code returns or yields.
    #[inline(never)]
    pub(super) fn run_general(&mut self) -> Result<Option<Value>> {
        use Instruction::*;

        self.charge(GENERAL_STEPS)?;
        let instruction = self.instructions[self.pc - 1];
        let quotient = |floor| if floor { BinaryOp::DivideFloor } else { BinaryOp::DivideTruncate };
        let modulo = |floor| if floor { BinaryOp::Modulo } else { BinaryOp::Remainder };
        let int = |int: i32| Value::Int(int.into());
        macro_rules! set {
            ($to:expr, $value:expr) => {{
                let value = $value;
                self.put($to, value.into());
            }};
        }
        macro_rules! branch {
            ($op:ident, $a:expr, $b:expr, $when:expr, $offset:expr) => {{
                let truth = self.compare(CompareOp::$op, self.get($a), $b)?;
                self.jump_if(truth == $when, $offset);
            }};
        }

        match instruction {
            Move { .. }
            | LoadInt { .. }
            | LoadConstant { .. }
            | Clear { .. }
            | SetGlobal { .. }
            | ToPointer { .. }
            | ReferToGlobal { .. }
            | Jump { .. }
            | JumpIfNil { .. }
            | JumpIfGiven { .. }
            | CountUp { .. }
            | CountBy { .. }
            | TryItem { .. }
            | TryCell { .. }
            | TryGlobalItem { .. }
            | TryGlobalCell { .. }
            | TrySetItem { .. }
            | TrySetGlobalItem { .. }
            | TrySetCell { .. }
            | TrySetGlobalCell { .. }
            | NewCell { .. }
            | TryReturnEach { .. }
            | TryRecord { .. }
            | Next { .. }
            | Yield { .. }
            | CallNative { .. } => {
                unreachable!("the hot loop runs every case of {instruction:?}")
            }
            CheckSet { register } => return Err(self.unset_register(register)),
            GetGlobal { global, .. } => return Err(self.unset(&self.code().globals[usize::from(global)])),
            JumpIfGlobalSet { global, offset } => {
                self.jump_if(self.globals[usize::from(global)] != Value::Unset, offset)
            }
            LoadGiven { to, position } => set!(to, self.given_value(position)?),

            Load { to, reference } => set!(to, self.load_set(reference)?),
            Store { reference, from } => match self.get(reference) {
                place @ Value::Reference(_) => self.store(place, self.get(from))?,
                _ => self.put(reference, self.get(from)),
            },
            StoreThrough { reference, from } => self.store_through(self.get(reference), self.get(from))?,

            ReferToIndex { to, object, index } => set!(to, self.refer_to_index(self.get(object), self.get(index))?),
            ReferToMember { to, object, site } => {
                let object = self.owner_in(object)?;
                set!(to, self.refer_to_member(object, site)?)
            }
            ReferToItem { register, state } => {
                if let Some(reference) = self.refer_to_item(self.get(state), self.get(state + 1)) {
                    self.put(register, reference);
                }
            }

            ToReference { to, from, .. } => set!(to, self.refer_to_index(self.get(from), Value::Int(0))?),

            Add { to, a, b, in_place } => set!(to, self.operate(BinaryOp::Add, self.get(a), self.get(b), in_place)?),
            AddRounded { to, a, b } => set!(to, self.binary(BinaryOp::Add, self.get(a), self.get(b))?),
            MultiplyRounded { to, a, b } => set!(to, self.binary(BinaryOp::Multiply, self.get(a), self.get(b))?),
            MaskInt { to, a, b } => set!(to, self.binary(BinaryOp::BitAnd, self.get(a), int(b))?),
            ShiftRightInt { to, a, b } => set!(to, self.binary(BinaryOp::ShiftRight, self.get(a), int(b))?),
            Binary { to, a, b, op, in_place } => set!(to, self.operate(op, self.get(a), self.get(b), in_place)?),
            Subtract { to, a, b, in_place } => {
                set!(to, self.operate(BinaryOp::Subtract, self.get(a), self.get(b), in_place)?)
            }
            Multiply { to, a, b, in_place } => {
                set!(to, self.operate(BinaryOp::Multiply, self.get(a), self.get(b), in_place)?)
            }
            Divide { to, a, b } => set!(to, self.binary(BinaryOp::Divide, self.get(a), self.get(b))?),
            Quotient { to, a, b, floor } => set!(to, self.binary(quotient(floor), self.get(a), self.get(b))?),
            Modulo { to, a, b, floor } => set!(to, self.binary(modulo(floor), self.get(a), self.get(b))?),
            AddInt { to, a, b, in_place } => set!(to, self.operate(BinaryOp::Add, self.get(a), int(b), in_place)?),
            SubtractInt { to, a, b } => set!(to, self.binary(BinaryOp::Subtract, self.get(a), int(b))?),
            MultiplyInt { to, a, b, in_place } => {
                set!(to, self.operate(BinaryOp::Multiply, self.get(a), int(b), in_place)?)
            }
            QuotientInt { to, a, b, floor } => set!(to, self.binary(quotient(floor), self.get(a), int(b))?),
            ModuloInt { to, a, b, floor } => set!(to, self.binary(modulo(floor), self.get(a), int(b))?),
            Unary { to, a, op } => set!(to, self.unary(op, self.get(a))?),
            Add32 { to, a, b } => set!(to, self.in_32_bits(BinaryOp::Add, self.get(a), self.get(b))?),
            Subtract32 { to, a, b } => set!(to, self.in_32_bits(BinaryOp::Subtract, self.get(a), self.get(b))?),
            Multiply32 { to, a, b } => set!(to, self.in_32_bits(BinaryOp::Multiply, self.get(a), self.get(b))?),
            Shift32 { to, a, b, left } => set!(to, self.shifted(self.get(a), self.get(b), left)?),
            AddInt32 { to, a, b } => set!(to, self.in_32_bits(BinaryOp::Add, self.get(a), int(b))?),
            MultiplyInt32 { to, a, b } => set!(to, self.in_32_bits(BinaryOp::Multiply, self.get(a), int(b))?),
            Step { to, a, by } => set!(to, self.step(self.get(a), by.into())?),

            JumpIf { a, when, offset } => {
                let truth = self.truth(self.get(a))?;
                self.jump_if(truth == when, offset);
            }
            JumpIfLess { a, b, when, offset } => branch!(Less, a, self.get(b), when, offset),
            JumpIfLessEqual { a, b, when, offset } => branch!(LessEqual, a, self.get(b), when, offset),
            JumpIfGreater { a, b, when, offset } => branch!(Greater, a, self.get(b), when, offset),
            JumpIfGreaterEqual { a, b, when, offset } => branch!(GreaterEqual, a, self.get(b), when, offset),
            JumpIfEqual { a, b, when, offset } => branch!(Equal, a, self.get(b), when, offset),
            JumpIfSame { a, b, when, offset } => branch!(Same, a, self.get(b), when, offset),
            JumpIfIn { a, b, when, offset } => branch!(In, a, self.get(b), when, offset),
            JumpIfLessInt { a, b, when, offset } => branch!(Less, a, int(b.into()), when, offset),
            JumpIfLessEqualInt { a, b, when, offset } => branch!(LessEqual, a, int(b.into()), when, offset),
            JumpIfGreaterInt { a, b, when, offset } => branch!(Greater, a, int(b.into()), when, offset),
            JumpIfGreaterEqualInt { a, b, when, offset } => branch!(GreaterEqual, a, int(b.into()), when, offset),
            JumpIfEqualInt { a, b, when, offset } => branch!(Equal, a, int(b.into()), when, offset),

            StartCount { counter, state, inclusive, offset } => self.start_count(counter, state, inclusive, offset)?,
            StartFromZero { counter, state, offset } => {
                self.put(state, Value::Int(0));
                self.put(state + 2, Value::Int(1));
                self.start_count(counter, state, false, offset)?;
            }
            // The test that follows then runs by itself.
            StepUp { counter, by, how, .. }
            | StepUpToGlobal { counter, by, how, .. }
            | StepUpToInt { counter, by, how, .. }
            | StepDownToInt { counter, by, how, .. } => {
                let (count, amount) = (self.get(counter), int(by.into()));
                let next = match how {
                    Stepping::In32Bits => self.in_32_bits(BinaryOp::Add, count, amount)?,
                    Stepping::Step => self.step(count, by.into())?,
                    Stepping::InPlace => self.operate(BinaryOp::Add, count, amount, true)?,
                };
                self.put(counter, next);
            }
            StartEach { state, offset } => {
                let (items, position) = self.start_of_loop(self.get(state))?;
                set!(state, items);
                self.put(state + 1, position);
                self.jump_if(true, offset);
            }

            NewList { .. } | NewTuple { .. } => unreachable!("the hot loop makes every list and tuple"),
            NewSet { to } => set!(to, Value::Set(self.new_table())),
            NewDict { to } => set!(to, Value::Dict(self.new_table())),
            NewObject { to, first, count } => set!(to, self.object_from(first, count)),
            NewRange { to, first } => {
                let range = self.range_in(first, true)?;
                set!(to, Value::Range(self.heap.add(range)));
            }
            NewSlice { to, first } => {
                set!(to, self.new_slice([first, first + 1, first + 2].map(|part| self.get(part)))?)
            }
            NewArray { to, first, shape, is_variable } => {
                set!(to, self.new_array([0, 1, 2].map(|part| self.get(first + part)), shape, is_variable)?);
            }
            NewDefault { to, shape } => set!(to, self.default_of(shape)?),
            NewEmpty { to, shape } => set!(to, self.empty_of(shape)?),
            Insert { container, item } => self.add_item(self.get(container), self.get(item))?,
            Extend { container, items } => {
                // Both are in registers, so a generator may run with the collector on.
                self.budget.bytes_at_native = Some(self.heap.bytes);
                let extended = self.add_all(self.get(container), self.get(items));
                self.budget.bytes_at_native = None;
                extended?;
            }
            Fill { array, items } => set!(array, self.fill(self.get(array), self.get(items))?),
            ToTuple { register } => {
                if let Value::List(list) = self.get(register) {
                    self.put(register, Value::Tuple(list));
                }
            }
            Share { register } => self.set_by_value(self.get(register), false),
            Join { to, first, count } => {
                set!(to, self.joined(first, count)?);
            }
            Unpack { first, from, count, .. } => self.unpack(first, self.get(from), count, None)?,
            UnpackRest { first, from, before, after } => self.unpack(first, self.get(from), before, Some(after))?,
            Conform { to, from, shape, copy } => set!(to, self.convert(self.get(from), shape, copy)?),
            NewBlank { to, shape } => {
                let Shape::Record { class, .. } = *self.code().shape(shape) else {
                    unreachable!("only a class has constructors")
                };
                set!(to, Value::Object(self.blank_object(class)?))
            }
            Is { to, from, shape } => set!(to, self.is_of(self.get(from), shape)),

            GetIndex { to, object, index } => set!(to, self.index(self.get(object), self.get(index))?),
            GetIndexInt { to, object, index } => set!(to, self.index(self.get(object), int(index))?),
            GetSlice { to, object, from, until } => {
                let slice = self.new_slice([self.get(from), self.get(until), Value::Nil])?;
                set!(to, self.index(self.get(object), slice)?);
            }
            SetIndex { object, index, from } => self.set_index(self.get(object), self.get(index), self.get(from))?,
            DeleteIndex { object, index } => self.delete_index(self.get(object), self.get(index))?,
            GetMember { to, object, site, .. } => {
                let object = self.owner_in(object)?;
                self.get_member_instruction(to, object, site)?
            }
            SetMember { object, from, site, .. } => {
                let object = self.owner_in(object)?;
                self.set_member(object, site, self.get(from))?
            }

            CallExact { to, first, entry } => {
                self.enter_at(entry, self.base + usize::from(first), to, Caller::Instruction)?;
            }
            Call { to, callee, first, count, .. } => {
                self.call_for(self.get(callee), self.arguments(to, first, count))?
            }
            CallQuick { to, a, b, c, command, native } => {
                let arguments = [a, b, c].map(|register| self.get(register));
                set!(to, self.run_native(native, &arguments[..command.arity()])?);
            }
            GetSteady { to, native } => {
                self.steady[usize::from(native)] = self.run_native(native, &[])?;
                self.put(to, self.steady[usize::from(native)]);
            }
            CallMethod { to, first, count, site, .. } => self.call_method(site, self.arguments(to, first, count))?,
            CallSpread { to, first } => {
                let arguments = self.spread_arguments(to, &[], first + 1)?;
                self.call_for(self.get(first), arguments)?;
            }
            CallMethodSpread { to, first, site } => {
                let arguments = self.spread_arguments(to, &[self.get(first)], first + 1)?;
                self.call_method(site, arguments)?;
            }
            CallableOr { register, constant } => {
                let held = Some(self.peek(self.get(register))).filter(|held| held.is(Kinds::FUNCTION));
                self.put(register, held.unwrap_or(self.constants[usize::from(constant)]));
            }
            Length { to, a, otherwise } | Abs { to, a, otherwise } | Apply { to, a, otherwise, .. } => {
                self.call_instead(to, otherwise, &[self.get(a)])?
            }
            Min { to, a, b, otherwise } | Max { to, a, b, otherwise } => {
                self.call_instead(to, otherwise, &[self.get(a), self.get(b)])?;
            }
            Append { to, list, item, otherwise, .. } => {
                self.method_instead(to, otherwise, &[self.get(list), self.get(item)])?
            }
            Count { to, a, otherwise, called: false } => self.get_member_instruction(to, self.get(a), otherwise)?,
            Count { to, a: list, otherwise, .. } | PopLast { to, list, otherwise } => {
                self.method_instead(to, otherwise, &[self.get(list)])?
            }

            NewClosure { to, function } => set!(to, self.new_closure(function)?),
            Return { from } => return Ok(self.leave_function(self.get(from))),
            ReturnConstant { constant } => return Ok(self.leave_function(self.constants[usize::from(constant)])),
            Suspend => {
                let generator = self.new_generator()?;
                return Ok(self.leave_function(generator));
            }
            Throw { from } => return Err(self.throw(self.get(from))),
            Fail { failure } => {
                let (kind, diagnostic) = self.code().failures[usize::from(failure)].clone();
                let unsupported = diagnostic.severity == Severity::Unsupported;
                let known_as = (kind == crate::lang::bytecode::ErrorKind::Type)
                    .then(|| super::wording::CONSTANT_ASSIGNED.to_owned());
                let kind = if unsupported { FaultKind::Unsupported } else { FaultKind::Error(kind) };
                return Err(Interrupt(Box::new(Cause::Fault(
                    Fault { kind, diagnostic, known_as, raised: None },
                    None,
                ))));
            }
        }
        Ok(None)
    }

    pub(super) fn jump_if(&mut self, taken: bool, offset: Offset) {
        if taken {
            self.pc = self.pc.wrapping_add_signed(offset as isize);
        }
    }

    fn arguments(&self, to: Register, first: Register, count: u8) -> Arguments {
        Arguments {
            first: self.base + usize::from(first),
            count: count.into(),
            keywords: None,
            to,
            caller: Caller::Instruction,
        }
    }

    fn call_instead(&mut self, to: Register, overloads: OverloadsId, values: &[Value]) -> Result<()> {
        let arguments = self.stage(values, to, Caller::Instruction)?;
        self.call_for(Value::Overloads(overloads.into()), arguments)
    }

    fn method_instead(&mut self, to: Register, site: SiteId, values: &[Value]) -> Result<()> {
        let arguments = self.stage(values, to, Caller::Instruction)?;
        self.call_method(site, arguments)
    }

    fn given_value(&mut self, position: u8) -> Result<Value> {
        match self.given.get(usize::from(position)).cloned() {
            Some(Given::Int(int)) => Ok(int.into()),
            Some(Given::Text(text)) => self.new_text(&text),
            None => Ok(Value::Unset),
        }
    }

    fn load_set(&mut self, reference: Register) -> Result<Value> {
        match self.load(self.get(reference))? {
            Value::Unset => Err(self.unset_register(reference)),
            value => Ok(value),
        }
    }

    /// The value whose member is wanted, which a register may hold a reference to.
    fn owner_in(&mut self, register: Register) -> Result<Value> {
        if matches!(self.get(register), Value::Reference(_)) { self.load_set(register) } else { Ok(self.get(register)) }
    }

    fn unset_register(&self, register: Register) -> Interrupt {
        let function = self.code().function_at(self.pc - 1);
        let place = self.pc as u32 - 1 - function.entry;
        let mut variables = function.variables.iter();
        let name = variables
            .rfind(|variable| variable.register == register && variable.live.contains(&place))
            .map_or("", |variable| &variable.name);
        let error = self.unset(name);
        let is_outer =
            (function.signature.names.len()..).take(function.captures.len()).any(|own| own == usize::from(register));
        match function.rules.platform {
            Platform::Python if is_outer => error.known_as(format!(
                "cannot access free variable '{name}' where it is not associated with a value in enclosing scope"
            )),
            Platform::Python if !function.name.is_empty() => error
                .raised_as(Raised::UnboundLocal)
                .known_as(format!("cannot access local variable '{name}' where it is not associated with a value")),
            _ => error,
        }
    }

    /// The range whose start, end and step lie in three registers.
    fn range_in(&mut self, first: Register, inclusive: bool) -> Result<Range> {
        let step = self.int(self.get(first + 2))?;
        if step == 0 {
            return Err(Interrupt::error(ErrorKind::Value, messages::zero_step()));
        }
        let start = self.int(self.get(first))?;
        let end = match self.get(first + 1) {
            // `for i from 0 to n / 2` runs while `i` has not passed the end.
            Value::Real(end) if inclusive => (if step > 0 { end.get().floor() } else { end.get().ceil() }) as i64,
            end => self.bound(end)?,
        };
        Ok(Range { start, end: end.saturating_add(if inclusive { step.signum() } else { 0 }), step })
    }

    fn start_count(&mut self, counter: Register, state: Register, inclusive: bool, offset: Offset) -> Result<()> {
        let range = self.range_in(state, inclusive)?;
        self.put(state + 1, range.end.into());
        self.put(state + 2, range.step.into());
        if range.length() > 0 {
            self.put(counter, range.start.into());
        }
        self.jump_if(range.length() == 0, offset);
        Ok(())
    }

    fn new_slice(&mut self, [from, to, step]: [Value; 3]) -> Result<Value> {
        let part = |part: Value| Some(part).filter(|part| !part.is_nil()).map(|part| self.bound(part)).transpose();
        let slice = Slice { from: part(from)?, to: part(to)?, step: part(step)? };
        if slice.step == Some(0) {
            return Err(Interrupt::error(ErrorKind::Value, messages::zero_step()));
        }
        Ok(Value::Slice(self.heap.add(slice)))
    }

    fn object_from(&mut self, first: Register, count: u8) -> Value {
        let object = self.new_object(PLAIN_CLASS);
        for pair in 0..count {
            let (key, value) = (self.get(first + 2 * pair), self.get(first + 2 * pair + 1));
            let Value::Text(name) = key else { unreachable!("the compiler gives names as keys") };
            let hash = self.heap.text_hash(name);
            self.heap[object].add(Entry::new(key, value, hash));
        }
        self.heap.bytes += usize::from(count) * Table::ENTRY_BYTES;
        Value::Object(object)
    }

    fn new_closure(&mut self, id: FunctionId) -> Result<Value> {
        let function = &self.code().functions[usize::from(id)];
        let mut cells: Vec<Value> = function.captures.iter().map(|&register| self.get(register)).collect();
        if function.captures_copies {
            for cell in cells.iter_mut().filter(|cell| matches!(cell, Value::Reference(_))) {
                let value = self.load(*cell)?;
                let value = self.copied(value)?;
                *cell = Value::Reference(self.heap.add(Place::Cell(value)));
            }
        }
        self.charge(cells.len() + GENERAL_STEPS)?;
        Ok(Value::Closure(self.heap.add(Closure { function: id, cells })))
    }

    fn unset(&self, name: &str) -> Interrupt {
        let error = Interrupt::error(ErrorKind::Name, messages::unset(name)).with_hint(messages::unset_hint());
        self.worded(error, super::Mishap::Undefined(name))
    }
}
