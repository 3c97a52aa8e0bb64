//! The start of a loop, and the end of each round.

use super::stretch::{Flow, Leave, Registers, Stretch, general, or_general};
use crate::lang::bytecode::{Offset, Register, Stepping};
use crate::lang::runtime::Value::{self, Dict, Int, List, Set, Text, Tuple};
use crate::lang::vm::cursor::Cursor;
use crate::lang::vm::shortcuts::*;
use std::hint::cold_path;

impl<const WATCHED: bool> Stretch<'_, WATCHED> {
    #[inline(always)]
    pub fn start_count(
        &mut self,
        r: &mut Registers,
        counter: Register,
        state: Register,
        inclusive: bool,
        offset: Offset,
    ) -> Flow {
        let (end, step) = (state.wrapping_add(1), state.wrapping_add(2));
        let (Int(start), Int(last), Int(by)) = (r[state], r[end], r[step]) else { return general() };
        let limit = or_general(last.checked_add(if inclusive { by.signum() } else { 0 }).filter(|_| by != 0))?;
        r[end] = Int(limit);
        if if by > 0 { start < limit } else { start > limit } {
            r[counter] = Int(start);
        } else {
            self.go(offset);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn start_from_zero(&mut self, r: &mut Registers, counter: Register, state: Register, offset: Offset) -> Flow {
        match r[state.wrapping_add(1)] {
            Int(1..) => r[counter] = Int(0),
            Int(_) => self.go(offset),
            _ => return general(),
        }
        Ok(())
    }

    #[inline(always)]
    pub fn count_up(&mut self, end: Value, counter: &mut Value, offset: Offset) -> Flow {
        if let (Int(end), Int(count)) = (end, counter)
            && count.wrapping_add(1) < end
        {
            *count = count.wrapping_add(1);
            return self.jump(offset);
        }
        cold_path();
        Ok(())
    }

    #[inline(always)]
    pub fn count_by(&mut self, r: &mut Registers, counter: Register, end: Register, offset: Offset) -> Flow {
        if let (Int(count), Int(end), Int(by)) = (r[counter], r[end], r[end.wrapping_add(1)])
            && let Some(next) = count.checked_add(by)
            && if by > 0 { next < end } else { next > end }
        {
            r[counter] = Int(next);
            return self.jump(offset);
        }
        Ok(())
    }

    /// Steps a counter, and does the work of the `test_length` instructions that follow. In an unusual case it leaves
    /// them to run.
    #[inline(always)]
    pub fn step_and_test(
        &mut self,
        end: Value,
        counter: &mut Value,
        (by, how): (i8, Stepping),
        goes_on: impl FnOnce(i64, i64) -> bool,
        (test_length, offset): (i64, i16),
    ) -> Flow {
        if let (Int(end), Int(count)) = (end, &mut *counter)
            && let next = count.wrapping_add(by.into())
            && i64::from(next as i32) == next
        {
            *count = next;
            if WATCHED && self.is_traced {
                // The test is a statement of its own.
                self.pay(-test_length);
            } else if goes_on(next, end) {
                return self.jump(offset);
            } else {
                cold_path();
                self.go(test_length);
            }
            return Ok(());
        }
        *counter = match how {
            Stepping::In32Bits => self.in_32_bits::<Sum>(*counter, Int(by.into()))?,
            _ => or_general(stepped(*counter, by))?,
        };
        Ok(())
    }

    #[inline(always)]
    pub fn start_each(&mut self, r: &mut Registers, state: Register, offset: Offset) -> Flow {
        match r[state] {
            List(list) | Tuple(list) if is_walked_as_it_is(self.get(list)) => {}
            Value::Range(_) | Value::Generator(_) | Text(_) => {}
            _ => return general(),
        }
        r[state.wrapping_add(1)] = Int(0);
        self.go(offset);
        Ok(())
    }

    #[inline(always)]
    pub fn next(&mut self, r: &mut Registers, to: Register, state: Register, offset: Offset) -> Flow {
        let position = state.wrapping_add(1);
        let Int(at) = r[position] else { return Err(Leave::Next) };
        let item = if let List(list) | Tuple(list) = r[state] {
            let Some(item) = self.get(list).items.at(at as usize) else { return Ok(()) };
            item
        } else {
            cold_path();
            let (item, steps) = match r[state] {
                Text(text) if let Some(&byte) = self.heap.text(text).as_bytes().get(at as usize) => {
                    (letter(self.rules().has_chars, self.letters, byte), QUICK_STEPS)
                }
                Text(_) => (None, QUICK_STEPS),
                Dict(table) if let Some(pair) = Cursor(at).plain_pair(self.get(table)) => {
                    (r[position], r[to]) = (Int(at + 1), Tuple(self.heap.make_seq(&pair)));
                    self.go(offset);
                    self.pay(TABLE_STEPS);
                    self.grown()?;
                    return self.jump(0);
                }
                Dict(table) | Set(table) if let Some(item) = Cursor(at).plain_item(self.get(table)) => {
                    (Some(item), QUICK_STEPS)
                }
                _ => (None, TABLE_STEPS),
            };
            self.pay(steps);
            item.ok_or(Leave::Next)?
        };
        (r[position], r[to]) = (Int(at + 1), item);
        self.jump(offset)
    }

    #[inline(always)]
    pub fn leave_to_yield(&mut self) -> Flow {
        self.pay(TABLE_STEPS);
        Err(Leave::Yield)
    }
}
