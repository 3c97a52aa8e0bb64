//! Conditions and their jumps.

use std::cmp::Ordering;
use std::hint::cold_path;

use super::stretch::{Flow, Stretch, general, or_general};
use crate::lang::bytecode::Offset;
use crate::lang::runtime::Value::{self, Char, Dict, Int, Set};
use crate::lang::vm::keys::find_simple;
use crate::lang::vm::shortcuts::*;

impl<const WATCHED: bool> Stretch<'_, WATCHED> {
    #[inline(always)]
    pub fn branch<T: Test>(&mut self, a: &Value, b: &Value, when: bool, offset: Offset) -> Flow {
        if let Some(truth) = holds::<T>(*a, *b) {
            return self.jump_if(truth == when, offset);
        }
        let order = or_general(short_order(self.heap, self.rules(), *a, *b))?;
        self.pay(QUICK_STEPS);
        self.jump_if(T::holds(order, Ordering::Equal) == when, offset)
    }

    #[inline(always)]
    pub fn branch_with<T: Test>(&mut self, a: Value, b: i8, when: bool, offset: Offset) -> Flow {
        self.jump_if(or_general(holds_with::<T>(a, b.into()))? == when, offset)
    }

    #[inline(always)]
    pub fn branch_on_equal(&mut self, a: &Value, b: &Value, when: bool, offset: Offset) -> Flow {
        if let (Int(a), Int(b)) = (*a, *b) {
            return self.jump_if((a == b) == when, offset);
        }
        if let (Char(a), Char(b)) = (*a, *b) {
            return self.jump_if((a == b) == when, offset);
        }
        cold_path();
        if let Some(truth) = plainly_equal(self.heap, *a, *b) {
            return self.jump_if(truth == when, offset);
        }
        let truth = or_general(equal_numbers(self.heap, self.rules(), *a, *b))?;
        self.pay(TABLE_STEPS);
        self.jump_if(truth == when, offset)
    }

    #[inline(always)]
    pub fn branch_on_same(&mut self, a: Value, b: Value, when: bool, offset: Offset) -> Flow {
        self.jump_if(or_general(plainly_same(self.heap, a, b))? == when, offset)
    }

    #[inline(always)]
    pub fn branch_on_key(&mut self, key: Value, table: Value, when: bool, offset: Offset) -> Flow {
        let (Dict(table) | Set(table)) = table else { return general() };
        let found = or_general(find_simple(self.heap, table, key))?;
        self.pay(TABLE_STEPS);
        self.jump_if(found.slot().is_some() == when, offset)
    }

    #[inline(always)]
    pub fn branch_on_truth(&mut self, a: Value, when: bool, offset: Offset) -> Flow {
        let (program, pc) = (self.program, self.pc);
        let truth = plain_truth(self.heap, a, move || program.code.function_at(pc).rules.empty_is_false);
        self.jump_if(or_general(truth)? == when, offset)
    }
}
