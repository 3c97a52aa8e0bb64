//! Fetches each instruction and hands it to its method.

use std::convert::Infallible;

use super::stretch::{Flow, Leave, NativeCall, Registers, Stretch, general, or_general};
use crate::lang::bytecode::Instruction::*;
use crate::lang::bytecode::{CELL_REACH, ITEM_REACH, Register};
use crate::lang::runtime::Place;
use crate::lang::runtime::Value::{self, Int};
use crate::lang::syntax::ast::UnaryOp;
use crate::lang::vm::shortcuts::*;

/// What an instruction asks of the loop, which alone can move the window of registers.
enum Window {
    Stays,
    Enters { to: Register, first: Register, entry: u32, steps: i64 },
    Returns(Register),
    ReturnsConstant(u16),
    ReturnsEach { first: Register, count: u8 },
}

/// Inlines `work` only after it has been optimised by itself. Inlined at once into a loop, each temporary's unused bytes
/// would be carried from one round to the next: some 200 variables, which a browser copies at every instruction.
#[inline(always)]
fn optimised_apart<T>(mut work: impl FnMut() -> T) -> T {
    fn call<T>(work: &mut dyn FnMut() -> T) -> T {
        work()
    }
    call(&mut work)
}

impl<const WATCHED: bool> Stretch<'_, WATCHED> {
    #[inline(always)]
    pub fn run(&mut self, stack: &mut [Value]) -> Flow<Infallible> {
        let mut r = Registers::at(stack, *self.base).expect("entering a function makes room for its window");
        loop {
            if WATCHED
                && self.is_traced
                && !std::mem::take(&mut self.is_announced)
                && self.program.code.origins[self.pc].statement.is_some()
            {
                return Err(Leave::Announce);
            }
            let window = optimised_apart(
                #[inline(always)]
                || self.step(Registers(r.0)),
            );
            match window? {
                Window::Stays => {}
                Window::Enters { to, first, entry, steps } => {
                    r = self.enter(stack, to, first, entry)?;
                    self.pay(steps);
                }
                Window::Returns(from) => {
                    let result = r[from];
                    r = self.give_back(stack, result)?;
                }
                Window::ReturnsConstant(constant) => {
                    r = self.give_back(stack, self.constants[usize::from(constant)])?
                }
                Window::ReturnsEach { first, count } => r = self.give_each(stack, first, count),
            }
            self.pc += 1;
            if !WATCHED && !self.runs_on {
                return Err(Leave::Done);
            }
        }
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn step(&mut self, mut r: Registers) -> Flow<Window> {
        let int = |int: i32| Int(int.into());
        let set = |value: Value| if matches!(value, Value::Unset) { general() } else { Ok(value) };
        match *or_general(self.instructions.get(self.pc))? {
            Move { to, from } => r[to] = r[from],
            LoadInt { to, value } => r[to] = int(value),
            LoadConstant { to, constant } => r[to] = self.constants[usize::from(constant)],
            Clear { first, count } => r.row(first, count).fill(Value::Unset),
            CheckSet { register } => _ = set(r[register])?,
            GetGlobal { to, global } => r[to] = set(self.globals[usize::from(global)])?,
            SetGlobal { from, global } => self.globals[usize::from(global)] = r[from],
            GetSteady { to, native } => r[to] = set(self.steady[usize::from(native)])?,

            NewCell { register } => self.refer(&mut r, register, |r| Some(Place::Cell(r[register])))?,
            ReferToGlobal { to, global } => self.refer(&mut r, to, |_| Some(Place::Global(global)))?,
            ReferToIndex { to, object, index } => {
                let place = self.place_of_item(r[object], r[index]);
                self.refer(&mut r, to, |_| place)?
            }
            Load { to, reference } => r[to] = or_general(self.referent(r[reference]))?,
            Store { reference, from } => self.store(&r[reference], &r[from])?,
            StoreThrough { reference, from } => self.store_through(&r[reference], &r[from])?,
            ToPointer { register } => {
                if let Value::Reference(place) = r[register] {
                    r[register] = Value::Pointer(place);
                }
            }
            ToReference { to, from, decays } => match r[from] {
                Value::Pointer(place) => r[to] = Value::Reference(place),
                Value::List(_) if decays => return general(),
                other => r[to] = other,
            },
            Conform { to, from, shape, copy } => self.conform(&mut r, to, from, shape, copy)?,
            NewBlank { to, shape } => self.blank(&mut r[to], shape)?,
            TryRecord { to, first, count, shape } => self.try_record(&mut r, to, first, count, shape)?,
            GetMember { to, object, site, .. } => r[to] = self.field(r[object], site)?,
            SetMember { object, from, name, site } => self.set_field(r[object], name, site, &r[from])?,

            Add { to, a, b, in_place } => self.operate::<Sum>(&mut r, to, a, b, in_place)?,
            AddRounded { to, a, b } => self.operate::<Rounded<Sum>>(&mut r, to, a, b, false)?,
            Subtract { to, a, b, .. } => self.operate::<Difference>(&mut r, to, a, b, false)?,
            Multiply { to, a, b, in_place } => self.operate::<Product>(&mut r, to, a, b, in_place)?,
            MultiplyRounded { to, a, b } => self.operate::<Rounded<Product>>(&mut r, to, a, b, false)?,
            AddInt { to, a, b, in_place } => self.operate_with::<Sum>(&mut r, to, a, b, in_place)?,
            SubtractInt { to, a, b } => self.operate_with::<Difference>(&mut r, to, a, b, false)?,
            MultiplyInt { to, a, b, in_place } => self.operate_with::<Product>(&mut r, to, a, b, in_place)?,
            Step { to, a, by } => r[to] = or_general(stepped(r[a], by))?,
            Add32 { to, a, b } => r[to] = self.in_32_bits::<Sum>(r[a], r[b])?,
            Subtract32 { to, a, b } => r[to] = self.in_32_bits::<Difference>(r[a], r[b])?,
            Multiply32 { to, a, b } => r[to] = self.in_32_bits::<Product>(r[a], r[b])?,
            AddInt32 { to, a, b } => r[to] = self.in_32_bits::<Sum>(r[a], int(b))?,
            MultiplyInt32 { to, a, b } => r[to] = self.in_32_bits::<Product>(r[a], int(b))?,
            Shift32 { to, a, b, left } => r[to] = or_general(shifted_32(r[a], r[b], left))?,
            Divide { to, a, b } => r[to] = or_general(ratio(r[a], r[b]))?,
            Quotient { to, a, b, floor } => r[to] = or_general(quotient(r[a], r[b], floor))?,
            QuotientInt { to, a, b, floor } => r[to] = or_general(quotient(r[a], int(b), floor))?,
            Modulo { to, a, b, floor } => r[to] = self.remainder(&r[a], r[b], floor)?,
            ModuloInt { to, a, b, floor } => r[to] = self.remainder(&r[a], int(b), floor)?,
            MaskInt { to, a, b } => r[to] = Self::on_whole(r[a], |a| a & i64::from(b))?,
            ShiftRightInt { to, a, b } => r[to] = Self::on_whole(r[a], |a| a >> (b & 31))?,
            Binary { to, a, b, op, .. } => self.binary(&mut r, to, a, b, op)?,
            Unary { to, a, op: UnaryOp::Negate } => r[to] = self.negated(r[a])?,
            Unary { to, a, op: UnaryOp::BitNot } => r[to] = self.inverted(r[a])?,
            Abs { to, a, .. } => r[to] = or_general(on_number(r[a], i64::checked_abs, f64::abs))?,
            Apply { to, a, formula, .. } => r[to] = or_general(applied(self.heap, formula, r[a]))?,
            Min { to, a, b, .. } => r[to] = or_general(extreme::<false>(r[a], r[b]))?,
            Max { to, a, b, .. } => r[to] = or_general(extreme::<true>(r[a], r[b]))?,

            Jump { offset } => self.jump(offset)?,
            JumpIf { a, when, offset } => self.branch_on_truth(r[a], when, offset)?,
            JumpIfNil { a, when, offset } => self.jump_if(r[a].is_nil() == when, offset)?,
            JumpIfGiven { a, offset } => self.jump_if(!matches!(r[a], Value::Unset | Value::Undefined), offset)?,
            JumpIfLess { a, b, when, offset } => self.branch::<Less>(&r[a], &r[b], when, offset)?,
            JumpIfLessEqual { a, b, when, offset } => self.branch::<LessEqual>(&r[a], &r[b], when, offset)?,
            JumpIfGreater { a, b, when, offset } => self.branch::<Greater>(&r[a], &r[b], when, offset)?,
            JumpIfGreaterEqual { a, b, when, offset } => self.branch::<GreaterEqual>(&r[a], &r[b], when, offset)?,
            JumpIfLessInt { a, b, when, offset } => self.branch_with::<Less>(r[a], b, when, offset)?,
            JumpIfLessEqualInt { a, b, when, offset } => self.branch_with::<LessEqual>(r[a], b, when, offset)?,
            JumpIfGreaterInt { a, b, when, offset } => self.branch_with::<Greater>(r[a], b, when, offset)?,
            JumpIfGreaterEqualInt { a, b, when, offset } => self.branch_with::<GreaterEqual>(r[a], b, when, offset)?,
            JumpIfEqualInt { a, b, when, offset } => self.branch_with::<Equal>(r[a], b, when, offset)?,
            JumpIfEqual { a, b, when, offset } => self.branch_on_equal(&r[a], &r[b], when, offset)?,
            JumpIfSame { a, b, when, offset } => self.branch_on_same(r[a], r[b], when, offset)?,
            JumpIfIn { a, b, when, offset } => self.branch_on_key(r[a], r[b], when, offset)?,

            StartCount { counter, state, inclusive, offset } => self.start_count(&mut r, counter, state, inclusive, offset)?,
            StartFromZero { counter, state, offset } => self.start_from_zero(&mut r, counter, state, offset)?,
            CountUp { counter, end, offset } => self.count_up(r[end], &mut r[counter], offset)?,
            CountBy { counter, end, offset } => self.count_by(&mut r, counter, end, offset)?,
            StepUp { counter, by, how, end, slack, offset } => {
                self.step_and_test(r[end], &mut r[counter], (by, how), |next, end| next - i64::from(slack) < end, (1, offset))?
            }
            StepUpToGlobal { counter, by, how, end, slack, offset } => {
                let end = self.globals[usize::from(end)];
                self.step_and_test(end, &mut r[counter], (by, how), |next, end| next - i64::from(slack) < end, (2, offset))?
            }
            StepUpToInt { counter, by, how, end, offset } => {
                self.step_and_test(int(end.into()), &mut r[counter], (by, how), |next, end| next < end, (1, offset))?
            }
            StepDownToInt { counter, by, how, end, offset } => {
                self.step_and_test(int(end.into()), &mut r[counter], (by, how), |next, end| next > end, (1, offset))?
            }
            StartEach { state, offset } => self.start_each(&mut r, state, offset)?,
            Next { to, state, offset, .. } => self.next(&mut r, to, state, offset)?,
            Yield { .. } => self.leave_to_yield()?,

            NewList { to, first, count } => self.new_seq(&mut r, to, first, count, Value::List)?,
            NewTuple { to, first, count } => self.new_seq(&mut r, to, first, count, Value::Tuple)?,
            Insert { container, item } => self.append(r[container], &r[item], false)?,
            Append { list, item, is_new, .. } => self.append(r[list], &r[item], is_new)?,
            PopLast { to, list, .. } => r[to] = self.pop_last(r[list])?,
            Unpack { first, from, count, .. } => self.unpack(&mut r, first, from, count)?,
            Length { to, a, .. } => r[to] = self.length(r[a])?,
            Count { to, a, .. } => r[to] = self.count(r[a])?,
            GetSlice { to, object, from, until } => self.slice(&mut r, to, object, from, until)?,
            GetIndex { to, object, index } => r[to] = or_general(self.item(&r[object], &r[index], 0))?,
            GetIndexInt { to, object, index } => r[to] = or_general(self.item(&r[object], &int(index), 0))?,
            SetIndex { object, index, from } => self.set_index(&r[object], &r[index], &r[from])?,
            TryItem { to, object, index, shift, lead } => {
                let item = self.item(&r[object], &r[index], shift);
                self.tried::<ITEM_REACH>(&mut r[to], item, lead)?
            }
            TryGlobalItem { to, global, index, shift, lead } => {
                let item = self.item(&self.global(global), &r[index], shift);
                self.tried::<ITEM_REACH>(&mut r[to], item, lead)?
            }
            TryCell { to, object, indices: [x, y], shifts: [down, right], lead } => {
                let item = self.cell(self.row(&r[object], &r[x], down), &r[y], right);
                self.tried::<CELL_REACH>(&mut r[to], item, lead)?
            }
            TryGlobalCell { to, global, indices: [x, y], shifts: [down, right], lead } => {
                let item = self.cell(self.row(&self.global(global), &r[x], down), &r[y], right);
                self.tried::<CELL_REACH>(&mut r[to], item, lead)?
            }
            TrySetItem { object, index, shift, from, lead } => {
                self.try_set::<ITEM_REACH>(Some(r[object]), &r[index], shift, &r[from], lead)?
            }
            TrySetGlobalItem { global, index, shift, from, lead } => {
                self.try_set::<ITEM_REACH>(Some(self.global(global)), &r[index], shift, &r[from], lead)?
            }
            TrySetCell { object, indices: [x, y], shifts: [down, right], from, lead } => {
                self.try_set::<CELL_REACH>(self.row(&r[object], &r[x], down), &r[y], right, &r[from], lead)?
            }
            TrySetGlobalCell { global, indices: [x, y], shifts: [down, right], from, lead } => {
                self.try_set::<CELL_REACH>(self.row(&self.global(global), &r[x], down), &r[y], right, &r[from], lead)?
            }

            CallExact { to, first, entry } => return Ok(Window::Enters { to, first, entry, steps: 0 }),
            Call { to, callee, first, count, refers: false } => {
                let entry = self.prepare_call(&mut r, to, callee, first, count)?;
                return Ok(Window::Enters { to, first, entry, steps: 0 });
            }
            CallMethod { to, first, count, site, refers: false } => match r[first] {
                Value::Object(object) => {
                    let entry = self.method_entry(object, site, count)?;
                    return Ok(Window::Enters { to, first, entry, steps: QUICK_STEPS });
                }
                _ => self.call_library_method(&mut r, to, first, count, site)?,
            },
            CallNative { to, first, count, native } => self.leave_for(NativeCall { to, first, count, native })?,
            CallQuick { to, a, b, c, command, .. } => r[to] = self.command(command, r[a], r[b], r[c])?,
            Return { from } => return Ok(Window::Returns(from)),
            ReturnConstant { constant } => return Ok(Window::ReturnsConstant(constant)),
            TryReturnEach { first, count } => return Ok(Window::ReturnsEach { first, count }),

            // With no catch-all, the jump table needs no range check.
            JumpIfGlobalSet { .. } | LoadGiven { .. } | ReferToMember { .. } | ReferToItem { .. } | Unary { .. }
            | NewSet { .. } | NewDict { .. } | NewObject { .. } | NewRange { .. } | NewSlice { .. } | NewArray { .. }
            | NewDefault { .. } | NewEmpty { .. } | NewClosure { .. } | Extend { .. } | Fill { .. }
            | ToTuple { .. } | Share { .. } | Join { .. } | UnpackRest { .. } | Is { .. } | DeleteIndex { .. }
            | Call { .. } | CallMethod { .. } | CallSpread { .. } | CallMethodSpread { .. } | CallableOr { .. }
            | Suspend | Throw { .. } | Fail { .. } => return general(),
        }
        Ok(Window::Stays)
    }
}
