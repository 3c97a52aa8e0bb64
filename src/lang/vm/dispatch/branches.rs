//! Conditions and their jumps.

use std::cmp::Ordering;
use std::hint::cold_path;

use super::stretch::{Flow, QUICK_STEPS, Stretch, TABLE_STEPS, general, or_general};
use crate::lang::bytecode::Offset;
use crate::lang::runtime::Value::{self, Char, Class, Dict, False, Int, List, Real, Set, True, Tuple};
use crate::lang::vm::keys::find_simple;
use crate::lang::vm::shortcuts::*;

pub trait Test {
    fn holds<T: PartialOrd>(a: T, b: T) -> bool;
}

macro_rules! tests {
    ($($name:ident $sign:tt),*) => {$(
        pub struct $name;

        impl Test for $name {
            #[inline(always)]
            fn holds<T: PartialOrd>(a: T, b: T) -> bool {
                a $sign b
            }
        }
    )*};
}

tests!(Less <, LessEqual <=, Greater >, GreaterEqual >=, Equal ==);

impl<const QUICK: bool> Stretch<'_, QUICK> {
    #[inline(always)]
    pub fn branch<T: Test>(&mut self, a: &Value, b: &Value, when: bool, offset: Offset) -> Flow {
        if let (Int(a), Int(b)) = (*a, *b) {
            return self.jump_if(T::holds(a, b) == when, offset);
        }
        cold_path();
        let truth = if let Some((a, b)) = reals(*a, *b) {
            T::holds(a, b)
        } else if let (Char(a), Char(b)) = (*a, *b) {
            T::holds(a.code(), b.code())
        } else {
            self.unusual()?;
            let order = or_general(short_order(self.heap, self.rules(), a, b))?;
            self.pay(QUICK_STEPS);
            T::holds(order, Ordering::Equal)
        };
        self.jump_if(truth == when, offset)
    }

    #[inline(always)]
    pub fn branch_with<T: Test>(&mut self, a: Value, b: i8, when: bool, offset: Offset) -> Flow {
        if let Int(a) = a {
            return self.jump_if(T::holds(a, b.into()) == when, offset);
        }
        cold_path();
        let truth = match a {
            Real(a) => T::holds(a.get(), b.into()),
            Char(a) => T::holds(a.code(), b.into()),
            _ => return general(),
        };
        self.jump_if(truth == when, offset)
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
        self.unusual()?;
        let truth = or_general(equal_numbers(self.heap, self.rules(), a, b))?;
        self.pay(TABLE_STEPS);
        self.jump_if(truth == when, offset)
    }

    #[inline(always)]
    pub fn branch_on_same(&mut self, a: Value, b: Value, when: bool, offset: Offset) -> Flow {
        let truth = match (a, b) {
            (Int(a), Int(b)) => a == b,
            (Class(a), Class(b)) => a == b,
            (Int(_), True | False) => false,
            (Value::Object(a), Value::Object(b)) => a == b,
            (Int(_) | List(_) | Tuple(_), Class(_)) => false,
            _ => or_general(plainly_equal(self.heap, a, b))?,
        };
        self.jump_if(truth == when, offset)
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
        if let True | False = a {
            return self.jump_if(matches!(a, True) == when, offset);
        }
        if let Int(int) = a {
            return self.jump_if((int != 0) == when, offset);
        }
        cold_path();
        let truth = match a {
            Value::Nil | Value::Undefined => false,
            List(list) | Tuple(list) => !self.get(list).items.is_empty() || !self.rules().empty_is_false,
            Dict(table) | Set(table) => !self.get(table).is_empty() || !self.rules().empty_is_false,
            Value::Text(text) => self.get(text).length() > 0,
            Char(letter) => letter.code() != 0,
            Value::Object(_) if !self.rules().empty_is_false => true,
            Value::Token(_) | Value::Function(_) | Value::Closure(_) => true,
            _ => return general(),
        };
        self.jump_if(truth == when, offset)
    }
}
