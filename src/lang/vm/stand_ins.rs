//! A view of a large collection, such as Java's `subList`, is an object of the prelude that answers the cheap questions
//! by itself. For anything else the library gets the copy that its `_whole_` makes.

use super::Vm;
use super::call::Arguments;
use crate::lang::bytecode::Code;
use crate::lang::runtime::{Result, Value};

const WHOLE: &str = "_whole_";

pub(super) fn has_stand_ins(code: &Code) -> bool {
    code.classes.iter().flat_map(|class| &class.members).any(|member| code.name(member.0) == WHOLE)
}

impl Vm {
    /// What a stand-in stands for, and any other value itself.
    #[inline]
    pub(super) fn whole(&mut self, value: Value) -> Result<Value> {
        if self.has_stand_ins { Ok(self.call_named(WHOLE, &[value])?.unwrap_or(value)) } else { Ok(value) }
    }

    /// `whole` of each, if the program itself hands a stand-in to the library. The prelude knows what it does.
    pub(super) fn wholes(&mut self, values: &[Value]) -> Result<Option<Vec<Value>>> {
        if !self.is_handing_over(values) {
            return Ok(None);
        }
        values.iter().map(|&value| self.whole(value)).collect::<Result<_>>().map(Some)
    }

    fn is_handing_over(&self, values: &[Value]) -> bool {
        self.has_stand_ins
            && values.iter().any(|&value| self.member_named(value, WHOLE).is_some())
            && self.code().function_at(self.pc.saturating_sub(1)).source.is_some()
    }

    /// Does that for the arguments in these places. Says whether there was any.
    pub(super) fn make_whole(&mut self, arguments: Arguments, places: std::ops::Range<usize>) -> Result<bool> {
        let Arguments { first, count, .. } = arguments;
        if !self.is_handing_over(&self.stack[first..][places.clone()]) {
            return Ok(false);
        }
        // The method's frame may lie over staged arguments.
        let mut values = self.stack[first..][..count].to_vec();
        for value in &mut values[places] {
            *value = self.whole(*value)?;
        }
        self.stack[first..][..count].copy_from_slice(&values);
        Ok(true)
    }
}
