//! Calls and returns, which slide the window of registers up to the callee's arguments and back.

use super::stretch::{Flow, NativeCall, Registers, Stretch, general, or_general};
use crate::lang::bytecode::{CellCommand, Instruction, Register, SiteId, Target};
use crate::lang::runtime::Value::{self, Dict, Int, Set};
use crate::lang::runtime::{Handle, Table};
use crate::lang::vm::shortcuts::*;
use crate::lang::vm::{Caller, Frame};

impl<const WATCHED: bool> Stretch<'_, WATCHED> {
    #[inline(always)]
    pub fn enter<'s>(
        &mut self,
        stack: &'s mut [Value],
        to: Register,
        first: Register,
        entry: u32,
    ) -> Flow<Registers<'s>> {
        let base = *self.base + usize::from(first);
        if self.frames.len() >= self.limits.depth {
            return general();
        }
        let registers = or_general(Registers::at(stack, base))?;
        self.frames.push(Frame { pc: self.pc as u32 + 1, base: *self.base as u32, to, caller: Caller::Instruction });
        *self.base = base;
        if WATCHED && self.is_traced {
            registers.0[self.program.code.function_at(entry as usize).locals()].fill(Value::Unset);
        }
        self.move_to(entry);
        self.jump(0).map(|()| registers)
    }

    /// `go`, to a position that does not depend on this one.
    #[inline(always)]
    fn move_to(&mut self, position: u32) {
        let short = (position as usize).wrapping_sub(1);
        self.deadline += short as i64 - self.pc as i64;
        self.pc = short;
    }

    #[inline(always)]
    fn return_to<'s>(&mut self, stack: &'s mut [Value], base: u32, pc: u32) -> Registers<'s> {
        self.frames.pop();
        *self.base = base as usize;
        self.move_to(pc);
        Registers::at(stack, *self.base).expect("the caller had this window")
    }

    #[inline(always)]
    pub fn give_back<'s>(&mut self, stack: &'s mut [Value], result: Value) -> Flow<Registers<'s>> {
        let Some(&Frame { pc, base, to, caller: Caller::Instruction }) = self.frames.last() else { return general() };
        let mut registers = self.return_to(stack, base, pc);
        registers[to] = result;
        Ok(registers)
    }

    /// Returns several values, if the caller unpacks them at once.
    #[inline(always)]
    pub fn give_each<'s>(&mut self, stack: &'s mut [Value], first: Register, count: u8) -> Registers<'s> {
        if let Some(&frame @ Frame { caller: Caller::Instruction, .. }) = self.frames.last()
            && let Instruction::Unpack { first: target, from, count: wanted, is_last_use: true } =
                self.instructions[frame.pc as usize]
            && (from, wanted) == (frame.to, count)
        {
            let (from, to) = (*self.base + usize::from(first), frame.base as usize + usize::from(target));
            if count == 2 {
                (stack[to], stack[to + 1]) = (stack[from], stack[from + 1]);
            } else {
                stack.copy_within(from..from + usize::from(count), to);
            }
            return self.return_to(stack, frame.base, frame.pc + 1);
        }
        Registers::at(stack, *self.base).expect("the function had this window")
    }

    /// Puts a closure's cells after its arguments, and gives its entry.
    #[inline(always)]
    pub fn prepare_call(
        &mut self,
        r: &mut Registers,
        to: Register,
        callee: Register,
        first: Register,
        count: u8,
    ) -> Flow<u32> {
        let code = &self.program.code;
        let (function, cells) = match r[callee] {
            Value::Function(function) => (function, &[][..]),
            Value::Closure(closure) => (self.get(closure).function.into(), self.get(closure).cells.as_slice()),
            Value::Overloads(overloads) => {
                let flow = match or_general(first_overload(&code.overloads[overloads], r.row(first, count)))? {
                    Target::Native(native) => self.leave_for(NativeCall { to, first, count, native }),
                    Target::Function(function)
                        if let function = &code.functions[usize::from(function)]
                            && function.signature.exact == Some(count) =>
                    {
                        Ok(function.entry)
                    }
                    _ => return general(),
                };
                self.pay(TABLE_STEPS);
                return flow;
            }
            _ => return general(),
        };
        let function = &code.functions[function];
        let count = or_general(taken_as_they_are(function, count))?;
        let after = r.0.get_mut(usize::from(first) + usize::from(count)..);
        let after = or_general(after.and_then(|after| after.get_mut(..cells.len())))?;
        after.iter_mut().zip(cells).for_each(|(register, &cell)| *register = cell);
        Ok(function.entry)
    }

    #[inline(always)]
    pub fn method_entry(&mut self, object: Handle<Table>, site: SiteId, count: u8) -> Flow<u32> {
        let object = if WATCHED { &self.heap[object] } else { self.heap.unnoted(object) };
        let entry = plain_method(&self.program.code, self.constants, self.known_methods, object, (site, count));
        or_general(entry)
    }

    #[inline(always)]
    pub fn call_library_method(
        &mut self,
        r: &mut Registers,
        to: Register,
        first: Register,
        count: u8,
        site: SiteId,
    ) -> Flow {
        let direct = or_general(direct_method(&self.program.code, site, r[first]))?;
        if let Some(method) = direct.method {
            let (result, steps) = match r[first] {
                Dict(table) | Set(table) if count > 1 => {
                    let default = if count > 2 { r[first.wrapping_add(2)] } else { Value::Nil };
                    (by_key(self.heap, table, method, r[first.wrapping_add(1)], default), ALLOCATION_STEPS)
                }
                receiver => (by_position(self.heap, method, receiver, r[first.wrapping_add(1)]), QUICK_STEPS),
            };
            if let Some(result) = result {
                r[to] = result;
                self.pay(steps);
                return self.grown();
            }
        }
        self.leave_for(NativeCall { to, first, count, native: direct.native })
    }

    #[inline(always)]
    pub fn command(&mut self, command: CellCommand, a: Value, b: Value, c: Value) -> Flow<Value> {
        let (Int(a), Int(b), Int(c)) = (a, b, c) else { return general() };
        let result = self.world.quickly(command, a, b, c);
        if matches!(result, Value::Unset) {
            return general();
        }
        self.pay(QUICK_STEPS);
        Ok(result)
    }
}
