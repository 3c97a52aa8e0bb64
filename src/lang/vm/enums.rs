//! A member of an enum of Java or C# is a string of its name, since that is how it prints. A mark keeps it apart from every other
//! string, and leads to its enum and its number.

use super::Vm;
use crate::lang::bytecode::Constant;
use crate::lang::runtime::{Str, Value};

impl Vm {
    /// The value of the constant that comes next.
    pub(super) fn new_enum_member(&mut self, name: &str) -> Value {
        let mark = self.constants.len() as u16 + 1;
        Value::Text(self.heap.make(|new: &mut Str| {
            new.push_str(name);
            new.member = mark;
        }))
    }

    /// The name of a member's enum, and its number.
    #[inline]
    pub fn enum_member(&self, value: Value) -> Option<(&str, i64)> {
        let Value::Text(text) = value else { return None };
        match &self.code().constants[usize::from(self.heap[text].member.checked_sub(1)?)] {
            Constant::Member { owner, number, .. } => Some((owner, *number)),
            _ => None,
        }
    }

    pub fn enum_number(&self, value: Value) -> Option<i64> {
        self.enum_member(value).map(|(_, number)| number)
    }
}
